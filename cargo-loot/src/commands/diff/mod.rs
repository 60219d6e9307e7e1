//! `cargo loot diff`: opens the two versions, and prints their review.

mod git;
mod revision;

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use loot_compiler::quoted;

use self::revision::Checkout;
use crate::answers::read_prices;
use crate::diff::{DiffQuestion, Review, Versions};
use crate::error::{Error, Result};
use crate::game::Game;
use crate::output::{Log, Output};
use crate::project::Inputs;
use crate::project::paths::{identity, shown};
use crate::{arguments, cli, render};

pub fn run(command: &cli::Diff, out: &mut Output) -> Result {
    let games = open_both(command, out)?;
    let handles = games
        .iter()
        .flat_map(|game| game.all_tables().iter().filter_map(|table| game.handle(table.id)));
    let given = &command.settings.args;
    arguments::refuse_unknown(given, handles)?;
    let prices = read_prices(command.values.sheet.as_deref())?;
    let question = DiffQuestion { table: command.table.as_deref(), given, prices: prices.as_ref() };
    let versions = Versions::pair(&games[0], &games[1]);
    let review = Review::of(&versions, &question)?;
    for unknown in review.effects.worths.iter().flat_map(|worths| &worths.unknown) {
        let table = quoted(versions.label(unknown.pair));
        out.warning(&format!("the worth of {table} was not worked out: {}", unknown.reason));
    }
    match command.json {
        true => render::diff::json::print(&review, out),
        false => render::diff::text::print(&review, command, out),
    }
}

/// Reads the old version. Its warnings are either repeated in the new one or mended.
fn open_old(inputs: &Inputs, out: &mut Output) -> Result<Game> {
    let game = Game::open(inputs)?;
    game.require_tables(out)?;
    game.require_plans(out)?;
    // The edits can still be listed when a link cannot be followed.
    out.messages(&game.link_problems());
    Ok(game)
}

fn open_new(inputs: &Inputs, out: &mut Output) -> Result<Game> {
    open_old(inputs, out).inspect(|game| out.first_warnings(&game.warnings()))
}

/// The old version, and the new one.
fn open_both(command: &cli::Diff, out: &mut Output) -> Result<[Game; 2]> {
    let inputs = command.mods.over(&command.paths);
    let game = match &command.paths[..] {
        [old, new] if identity(old) == identity(new) => &command.paths[..1],
        paths => paths,
    };
    if command.base.is_none() && game.len() < 2 && !inputs.patches.is_empty() {
        let patched = command.mods.over(game);
        let plain = Inputs { are_patches_off: true, ..patched.clone() };
        return Ok([open_old(&plain, out)?, open_new(&patched, out)?]);
    }
    match (&command.base, &command.paths[..]) {
        (Some(revision), _) => Checkout::of(revision, &inputs, &command.mods.selection)?.games(out),
        (None, paths @ [_, _]) => {
            let old = open_old(&command.mods.over(&paths[..1]), out)?;
            let new = open_new(&command.mods.over(&paths[1..]), out)?;
            let (old_files, advice) =
                (files(&old), "use `--base REV` to read the old one from git");
            warn_of_shared_files(&old_files, &new, [paths, &inputs.patches], advice, out);
            Ok([old, new])
        }
        (None, _) => Err(Error::Misuse(
            "name two versions, as in `diff old.json new.json`, a git revision, as in \
             `diff --base main`, or a mod, as in `diff --patch mods/eels`"
                .into(),
        )),
    }
}

/// The identities of a game's files.
fn files(game: &Game) -> BTreeSet<PathBuf> {
    game.files().map(identity).collect()
}

/// Warns of each file that both versions read, unless the user `named` it or its mod.
fn warn_of_shared_files(
    old_files: &BTreeSet<PathBuf>,
    new: &Game,
    [named, mods]: [&[PathBuf]; 2],
    advice: &str,
    out: &mut Output,
) {
    let new_files: BTreeMap<_, _> = new.files().map(|path| (identity(path), path)).collect();
    for (file, path) in new_files.iter().filter(|(file, _)| old_files.contains(*file)) {
        let is_meant = named.iter().any(|named| identity(named) == *file)
            || mods.iter().any(|folder| file.starts_with(identity(folder)));
        if !is_meant {
            let path = shown(path);
            out.warning(&format!("both sides read {path}, so no edit to it can show: {advice}"));
        }
    }
}
