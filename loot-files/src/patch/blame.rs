//! Finding the layer that caused an error, which may well show in a file of another.

use std::collections::{HashMap, HashSet};

use loot_compiler::model::Model;
use loot_compiler::syntax::ast::{Name, Source};
use loot_compiler::{Diagnostic, OtherEnd, Span, printable, quoted};

use super::history::{History, Stage};
use super::{Trial, refusals, trial};
use crate::game::Game;

/// How many layers are undone one at a time, before the search goes by halves.
const SINGLE_STEPS: usize = 8;

/// For the path of each table, the named table that it is written in.
fn owners(model: &Model) -> HashMap<&str, &str> {
    model.tables.iter().map(|table| (&*table.path, &*model.tables[table.owner].name.text)).collect()
}

fn owner<'a>(error: &Diagnostic, owners: &HashMap<&str, &'a str>) -> Option<&'a str> {
    owners.get(&*error.context.as_ref()?.table).copied()
}

/// Compiles tables on the side, and gives their errors of one sort.
pub(super) type Finder<'a> = &'a dyn Fn(Source) -> (Model, Vec<Diagnostic>);

/// The errors that leave tables without a plan.
pub(super) fn hard_errors(source: Source) -> (Model, Vec<Diagnostic>) {
    let Trial { model, report, .. } = trial(source);
    (model, report.into_errors())
}

/// Whether this is a lint that refuses a table. One about a file needs no search for its cause.
pub(super) fn is_denied_lint(found: &Diagnostic) -> bool {
    found.is_error() && found.lint.is_some() && found.context.is_some()
}

/// The lints that refuse tables. `allowed` is what whole files allow.
pub(super) fn denied_lints(source: Source, allowed: &[Name]) -> (Model, Vec<Diagnostic>) {
    let (model, errors) = refusals(source, allowed);
    (model, errors.into_iter().filter(is_denied_lint).collect())
}

/// What to report for `model`, which is the game after `stage` or a part of it, and has errors
/// among its `diagnostics` that `find` finds: the errors of the layer that caused them.
pub(super) fn errors(
    game: &Game,
    history: &History,
    stage: Stage,
    model: &Model,
    diagnostics: &[Diagnostic],
    find: Finder<'_>,
) -> Vec<Diagnostic> {
    let errors: Vec<_> = diagnostics.iter().filter(|found| found.is_error()).cloned().collect();
    let owners = owners(model);
    let faulty: Vec<_> = errors.iter().filter_map(|error| owner(error, &owners)).collect();
    // Some faults, like a limit on the sum, take tables that do not roll each other.
    let all = Vec::from_iter(owners.values().copied());
    let roots = [faulty, all].into_iter().find(|roots| is_broken(history, stage, roots, find));
    // If the tables are sound, the fault lies in the layer's own assertions.
    let culprit = roots.map_or(stage, |roots| broken_since(history, stage, &roots, find));
    let caused = errors_of(game, history, culprit, find);
    if caused.is_empty() { errors } else { caused }
}

fn is_broken(history: &History, stage: Stage, roots: &[&str], find: Finder<'_>) -> bool {
    !find(history.part(stage, roots)).1.is_empty()
}

/// The layer that found `roots` sound and left them broken. It looks from the end, because an
/// earlier fault may have been mended since.
fn broken_since(history: &History, mut stage: Stage, roots: &[&str], find: Finder<'_>) -> Stage {
    for _ in 0..SINGLE_STEPS {
        stage = history.changes(stage, roots).map(|(layer, _)| layer).max().unwrap_or(0);
        if stage == 0 || !is_broken(history, stage - 1, roots, find) {
            return stage;
        }
        stage -= 1;
    }
    Vec::from_iter(0..stage).partition_point(|&earlier| !is_broken(history, earlier, roots, find))
}

/// The errors that the layer `stage` brings. Each lies in it, or has another end there.
fn errors_of(game: &Game, history: &History, stage: Stage, find: Finder<'_>) -> Vec<Diagnostic> {
    let mut source = history.game(stage, None);
    source.assertions.clone_from(&history.assertions[stage]);
    let (model, mut errors) = find(source);
    let Some(before) = stage.checked_sub(1) else { return errors };

    let (_, earlier) = find(history.game(before, None));
    let earlier: HashSet<_> = earlier.iter().map(|error| (error.span, &error.message)).collect();
    let is_new = |error: &Diagnostic| !earlier.contains(&(error.span, &error.message));
    if errors.iter().any(is_new) {
        errors.retain(is_new);
    }

    let (owners, patch) = (owners(&model), printable(&game.patches[before].name));
    let first_file = game.layers().take(stage).map(|layer| layer.files.len() as u32).sum();
    let mut causes = HashMap::new();
    for error in errors.iter_mut().filter(|error| game.layer_of(error.span) != Some(stage)) {
        let table = owner(error, &owners);
        let cause = causes.entry(table).or_insert_with(|| {
            let mut changes = history.changes(stage, table.as_slice());
            let label = format!("caused by the patch `{patch}`");
            match changes.find(|(layer, _)| *layer == stage) {
                Some((_, name)) => OtherEnd {
                    span: name.span,
                    label: format!("{label}, which changes {} here", quoted(&name.text)),
                },
                None => OtherEnd { span: Span::whole_file(first_file), label },
            }
        });
        error.other_ends.push(cause.clone());
    }
    errors
}
