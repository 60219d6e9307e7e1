//! Patches: layers that change a game's syntax tree before it is checked.
//!
//! Only the finished game is checked in full. A layer's assertions take just the tables that they
//! can roll, and earlier stages are put together again only to find the cause of an error.

mod blame;
mod history;
mod rows;

use history::{History, Stage};

use loot_compiler::model::Model;
use loot_compiler::syntax::ast::Source;
use loot_compiler::{Diagnostic, Emitted, Report, check, judge, plan};

use super::mentions::{Renamer, rename};
use super::{Compiled, Game, read_all};

/// Reads, checks and plans a game that has patches.
pub(super) fn compile(game: &Game, renamer: Option<Renamer<'_>>) -> Compiled {
    // One source reads every layer, so that the limits hold for the sum.
    let (mut source, mut report) = (Source::default(), Report::default());
    let (mut history, mut unread_columns) = (History::default(), Vec::new());
    for layer in game.layers() {
        let first = unread_columns.len() as u32;
        unread_columns.extend(read_all(&layer.files, first, &mut source, &mut report));
        rename(&mut source, renamer);
        history.push(&mut source, &mut report);
    }
    if report.error_count() > 0 {
        let diagnostics = report.into_errors();
        return Compiled { model: Model::default(), emitted: None, diagnostics, unread_columns };
    }

    let last = game.patches.len();
    let finished = Source {
        assertions: history.assertions[last].clone(),
        allowed: source.allowed,
        ..history.game(last, Some(&mut report))
    };
    let model = check::check(finished, &mut report);
    let emitted = loot_compiler::plan_and_judge(&model, &mut report);
    let failures = match emitted {
        Some(_) => earlier_failures(&history, last).map(|failures| (failures, report)),
        None => Err(Broken::new(&history, last, &model, report)),
    };
    let (emitted, diagnostics) = match failures {
        Ok((failures, report)) => {
            let mut diagnostics = [failures, report.into_diagnostics()].concat();
            diagnostics.sort_by_key(|diagnostic| diagnostic.span);
            (emitted, diagnostics)
        }
        Err(Broken { culprit, errors }) => {
            let own = blame::errors_of(game, &history, culprit);
            (None, if own.is_empty() { errors } else { own })
        }
    };
    Compiled { model, emitted, diagnostics, unread_columns }
}

/// Tables that have errors where they must be sound.
struct Broken {
    culprit: Stage,
    errors: Vec<Diagnostic>,
}

impl Broken {
    fn new(history: &History, stage: Stage, model: &Model, report: Report) -> Self {
        let errors = report.into_errors();
        Self { culprit: blame::culprit(history, stage, model, &errors), errors }
    }
}

/// Judges the assertions of each layer before `last` on the game as that layer leaves it.
fn earlier_failures(history: &History, last: Stage) -> Result<Vec<Diagnostic>, Broken> {
    let mut failures = Vec::new();
    for (stage, assertions) in history.assertions[..last].iter().enumerate() {
        if assertions.is_empty() {
            continue;
        }
        let roots = Vec::from_iter(assertions.iter().map(|assertion| &*assertion.table.text));
        let source = Source { assertions: assertions.clone(), ..history.part(stage, &roots) };
        let Trial { model, emitted, mut report } = trial(source);
        let Some(emitted) = emitted else {
            return Err(Broken::new(history, stage, &model, report));
        };
        judge(&model, &emitted, &mut report);
        failures.extend(report.into_errors());
    }
    Ok(failures)
}

/// Tables that were checked and planned on the side, with no look for warnings about their odds.
struct Trial {
    model: Model,
    emitted: Option<Emitted>,
    report: Report,
}

fn trial(source: Source) -> Trial {
    let mut report = Report::default();
    let model = check::check(source, &mut report);
    let emitted = plan(&model, &mut report);
    Trial { model, emitted, report }
}
