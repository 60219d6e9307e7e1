//! Patches: layers that change a game's syntax tree before it is checked.
//!
//! Only the finished game is checked in full. A layer's assertions take just the tables that they
//! can roll, and earlier stages are put together again only to find the cause of an error.

mod blame;
mod everywhere;
mod history;
mod items;
mod rows;

use loot_compiler::check::check;
use loot_compiler::model::Model;
use loot_compiler::syntax::ast::{Name, Source};
use loot_compiler::{Diagnostic, Emitted, Report, judge, plan, plan_and_judge};

use crate::game::{Compiled, Game};
use crate::mentions::{Renamer, rename};
use crate::tree::Tree;
use history::{History, Stage};

/// Reads, checks and plans a game that has patches.
pub(crate) fn compile(game: &Game, renamer: Option<Renamer<'_>>) -> Compiled {
    // One tree reads every layer, so that the limits hold for the sum.
    let (mut tree, mut history, mut unread_columns) =
        (Tree::default(), History::default(), Vec::new());
    for layer in game.layers() {
        unread_columns.extend(tree.read_all(&layer.files, unread_columns.len() as u32));
        rename(&mut tree.source, renamer);
        let wildcards = history.push(&mut tree.source, &mut tree.report);
        everywhere::remove(&mut history, &wildcards, &tree.source.allowed, &mut tree.report);
    }
    let Tree { source, mut report, .. } = tree;
    let last = game.patches.len();
    let patched = (report.error_count() == 0).then(|| history.game(last, Some(&mut report)));
    let Some(patched) = patched.filter(|_| report.error_count() == 0) else {
        let diagnostics = report.into_errors();
        return Compiled { model: Model::default(), emitted: None, diagnostics, unread_columns };
    };

    let (assertions, allowed) = (history.assertions[last].clone(), source.allowed.clone());
    let model = check(Source { assertions, allowed, ..patched }, &mut report);
    let emitted = plan_and_judge(&model, &mut report);
    let (denied, diagnostics): (Vec<_>, Vec<_>) = report
        .into_diagnostics()
        .into_iter()
        .partition(|found| emitted.is_some() && blame::is_denied_lint(found));
    let outcome = match emitted {
        Some(_) => earlier_failures(game, &history, last),
        None => Err(blame::errors(game, &history, last, &model, &diagnostics, &blame::hard_errors)),
    };
    let (emitted, diagnostics) = match outcome {
        Ok(mut all) => {
            all.extend(diagnostics);
            if !denied.is_empty() {
                let find = |tables| blame::denied_lints(tables, &source.allowed);
                all.extend(blame::errors(game, &history, last, &model, &denied, &find));
            }
            all.sort_by_key(|diagnostic| diagnostic.span);
            (emitted, all)
        }
        Err(errors) => (None, errors),
    };
    Compiled { model, emitted, diagnostics, unread_columns }
}

/// Judges the assertions of each layer before `last` on the game as that layer leaves it. The error
/// is for tables that are not sound at that stage.
fn earlier_failures(
    game: &Game,
    history: &History,
    last: Stage,
) -> Result<Vec<Diagnostic>, Vec<Diagnostic>> {
    let mut failures = Vec::new();
    for (stage, assertions) in history.assertions[..last].iter().enumerate() {
        if assertions.is_empty() {
            continue;
        }
        let roots = Vec::from_iter(assertions.iter().map(|assertion| &*assertion.table.text));
        let source = Source { assertions: assertions.clone(), ..history.part(stage, &roots) };
        let Trial { model, emitted, mut report } = trial(source);
        let Some(emitted) = emitted else {
            let errors = report.into_errors();
            return Err(blame::errors(game, history, stage, &model, &errors, &blame::hard_errors));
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
    let model = check(source, &mut report);
    let emitted = plan(&model, &mut report);
    Trial { model, emitted, report }
}

/// Compiles tables on the side, without assertions, and gives every error, denied lints too.
/// `allowed` is what whole files allow.
fn refusals(source: Source, allowed: &[Name]) -> (Model, Vec<Diagnostic>) {
    let source = Source { allowed: allowed.to_vec(), assertions: Vec::new(), ..source };
    let mut report = Report::default();
    let model = check(source, &mut report);
    plan_and_judge(&model, &mut report);
    (model, report.into_diagnostics().into_iter().filter(Diagnostic::is_error).collect())
}
