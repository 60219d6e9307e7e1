//! `cargo loot diff`: the edits between two versions of the tables, then their effects.
//!
//! The edits come from the models alone, so none depends on finding arguments that show it.

mod change;
mod edits;
mod effects;
mod json;
mod matching;
mod meaning;
mod parts;
mod print;
mod properties;
mod reach;
mod revision;
mod side;
mod trials;
mod turns;
mod versions;
mod worth;

use loot_compiler::{did_you_mean, printable, quoted};

use self::edits::Edit;
use self::effects::Effects;
use self::matching::Version;
use self::revision::Checkout;
use self::side::Side;
use self::versions::Versions;
use crate::cli::Diff;
use crate::error::{Error, Result};
use crate::output::{Log, Output};
use crate::project::Inputs;
use crate::project::paths::identity;
use crate::{arguments, game};

/// All that a comparison found.
struct Review<'a> {
    versions: &'a Versions,
    edits: Vec<Edit>,
    effects: Effects,
    /// How many tables were asked about.
    compared: usize,
    /// How many of those have an edit or an effect.
    changed: usize,
}

impl Review<'_> {
    /// Whether a figure moved where a roll meets this edit. `None` where there is nothing to tell
    /// by: the table is in one version only, or its figures are unknown.
    fn has_effect(&self, number: usize) -> Option<bool> {
        let pair = self.edits[number].pair;
        let is_unknown = self.effects.unknown.iter().any(|unknown| unknown.pair == pair);
        match self.effects.shown.contains(&number) {
            false if is_unknown || self.versions.both(pair).is_none() => None,
            is_shown => Some(is_shown),
        }
    }
}

pub fn run(command: &Diff, out: &mut Output) -> Result {
    let versions = &open(command, out)?;
    let handles = versions.old.tables.iter().chain(&versions.new.tables);
    arguments::refuse_unknown(&command.settings.args, handles.filter_map(|table| table.handle))?;
    let wanted = match &command.table {
        Some(name) => vec![find(versions, name)?],
        None => (0..versions.pairs.len()).collect(),
    };
    let edits = edits::of(versions, &versions.rolled_by(&wanted));
    let prices = crate::answers::read_prices(&command.values)?;
    let mut effects =
        effects::find(versions, &edits, &wanted, &command.settings.args, prices.as_ref())?;
    effects.worths.iter_mut().for_each(|worths| worths.finish(versions, out));

    let mut is_changed = vec![false; versions.pairs.len()];
    let (edited, moved) = (edits.iter(), effects.found.iter());
    let revalued = effects.worths.iter().flat_map(|worths| &worths.changes);
    let moved = moved.map(|effect| effect.pair).chain(revalued.map(|change| change.pair));
    for pair in edited.map(|edit| edit.pair).chain(moved) {
        is_changed[pair] = true;
    }
    // The one table that was asked about has changed if anything beneath it has.
    let changed = match command.table {
        Some(_) => usize::from(!edits.is_empty()),
        None => is_changed.into_iter().filter(|&is_changed| is_changed).count(),
    };
    let review = Review { versions, edits, effects, compared: wanted.len(), changed };
    if command.json { json::write(&review, out) } else { print::write(&review, command, out) }
}

fn open(command: &Diff, out: &mut Output) -> Result<Versions> {
    let inputs = command.mods.over(&command.paths);
    let game = match &command.paths[..] {
        [old, new] if identity(old) == identity(new) => &command.paths[..1],
        paths => paths,
    };
    if command.base.is_none() && game.len() < 2 && !inputs.patches.is_empty() {
        let patched = command.mods.over(game);
        let old =
            Side::open(Version::Old, &Inputs { are_patches_off: true, ..patched.clone() }, out)?;
        return Ok(Versions::pair(old, Side::open(Version::New, &patched, out)?));
    }
    let (old, new) = match (&command.base, &command.paths[..]) {
        (Some(revision), _) => Checkout::of(revision, &inputs, out)?.sides(out)?,
        (None, [old, new]) => (
            Side::open(Version::Old, &command.mods.over(std::slice::from_ref(old)), out)?,
            Side::open(Version::New, &command.mods.over(std::slice::from_ref(new)), out)?,
        ),
        (None, _) => {
            return Err(Error::Misuse(
                "name two versions, as in `diff old.json new.json`, a git revision, as in `diff --base main`, or a mod, as in `diff --patch mods/eels`".into(),
            ));
        }
    };
    let (named, advice) = match command.base {
        Some(_) => (Vec::new(), "name it by a relative path inside the repository"),
        None => (
            command.paths.iter().map(|path| identity(path)).collect(),
            "use `--base REV` to read the old one from git",
        ),
    };
    let mods: Vec<_> = inputs.patches.iter().map(|path| identity(path)).collect();
    for (file, shown) in &new.files {
        let is_meant = named.contains(file) || mods.iter().any(|own| file.starts_with(own));
        if old.files.contains_key(file) && !is_meant {
            let shown = printable(&shown.display().to_string());
            out.warning(&format!("both sides read {shown}, so no edit to it can show: {advice}"));
        }
    }
    Ok(Versions::pair(old, new))
}

/// The pair that goes by this name in either version.
fn find(versions: &Versions, name: &str) -> Result<usize> {
    let labels = || {
        let sides = [&versions.new, &versions.old].into_iter();
        sides.flat_map(|side| side.tables.iter().map(move |table| (side, table)))
    };
    if let Some((side, table)) = labels().find(|(_, table)| table.label == name) {
        return Ok(side.pair_of[&table.place]);
    }
    let meant = game::suggest_table(name, labels().map(|(_, table)| table.label.as_str()));
    Err(Error::Misuse(format!(
        "neither version has a table {}{}",
        quoted(name),
        did_you_mean(meant)
    )))
}
