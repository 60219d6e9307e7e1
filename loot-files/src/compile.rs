//! Many files, compiled as one.

use std::collections::HashSet;

use loot_compiler::check::check;
use loot_compiler::{Emitted, Report, plan_and_judge};

use crate::error::LoadError;
use crate::game::{Compiled, Game};
use crate::mentions::{Renamer, rename};
use crate::problem::{Problem, ProblemKind};
use crate::tree::Tree;
use crate::{limits, patch};

/// Reads, checks and plans a game.
pub fn compile(game: &Game) -> Compiled {
    compile_renamed(game, None)
}

/// Compiles a game with other names for some tables and constants, which keeps namesakes apart.
pub fn compile_renamed(game: &Game, renamer: Option<Renamer<'_>>) -> Compiled {
    if !game.patches.is_empty() {
        return patch::compile(game, renamer);
    }
    compile_base(game, |tree| rename(&mut tree.source, renamer))
}

/// Compiles a game without its patches, as `edit` leaves its syntax tree.
fn compile_base(game: &Game, edit: impl FnOnce(&mut Tree)) -> Compiled {
    let mut tree = Tree::default();
    let unread_columns = tree.read_all(&game.base.files, 0);
    edit(&mut tree);
    let model = check(tree.source, &mut tree.report);
    let emitted = plan_and_judge(&model, &mut tree.report);
    Compiled { model, emitted, diagnostics: tree.report.into_diagnostics(), unread_columns }
}

/// The tables of a game with no plan that have no error and roll none that has, without the
/// assertions. `None` unless each error is known to lie in one table, and there are no patches.
pub fn compile_sound_part(game: &Game, whole: &Compiled) -> Option<Compiled> {
    let tables = &whole.model.tables;
    let mut faulty = HashSet::new();
    for error in whole.diagnostics.iter().filter(|found| found.is_error()) {
        let path = &error.context.as_ref().filter(|_| game.patches.is_empty())?.table;
        let at_fault = tables.iter().filter(|table| table.path == *path);
        let owners: Vec<_> = at_fault.map(|table| &tables[table.owner].name.text).collect();
        owners.first()?;
        faulty.extend(owners);
    }
    for _ in 0..limits::DEPTH {
        for table in tables {
            let mut beneath = table.rows.iter().flat_map(|row| row.inner_tables());
            if beneath.any(|inner| faulty.contains(&tables[tables[inner].owner].name.text)) {
                faulty.insert(&tables[table.owner].name.text);
            }
        }
    }
    let part = compile_base(game, |Tree { source, report, .. }| {
        *report = Report::default();
        source.tables.retain(|table| !faulty.contains(&table.name.text));
        source.assertions.clear();
    });
    part.emitted.is_some().then(|| Compiled { diagnostics: Vec::new(), ..part })
}

/// The plan of a game that has no errors, and its warnings.
pub fn load(game: &Game) -> Result<(Emitted, Vec<Problem>), LoadError> {
    let compiled = compile(game);
    game.require_tables(&compiled)?;
    let Compiled { emitted, diagnostics, .. } = compiled;
    let (warnings, errors): (Vec<_>, Vec<_>) = diagnostics
        .iter()
        .map(|diagnostic| game.locate(diagnostic))
        .partition(|problem| problem.kind() == ProblemKind::Warning);
    match emitted {
        Some(emitted) if errors.is_empty() => Ok((emitted, warnings)),
        Some(_) => Err(LoadError::new(errors.into_iter().map(Problem::despite_plan).collect())),
        None => Err(LoadError::new(errors)),
    }
}
