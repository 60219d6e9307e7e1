//! The checker accepts exactly the random games that the reference calls legal.

use std::collections::BTreeMap;

use loot_compiler::rust::Invocation;
use loot_table::{LoadError, Tables};

use crate::reference::game::Game;
use crate::reference::generate::{Size, games_with_slips};
use crate::reference::legality::{Fault, Form, faults};

/// `errors` gives what the product says of a game, unless the form cannot spell it. Returns how
/// often each rule was the only one broken, with `None` for legal games.
fn assert_agreement(
    form: Form,
    games: impl Iterator<Item = Game>,
    errors: impl Fn(&Game) -> Option<Vec<String>>,
) -> BTreeMap<Option<Fault>, usize> {
    let (mut counts, mut disagreements) = (BTreeMap::new(), Vec::new());
    for game in games {
        let faults = faults(&game, form);
        let Some(errors) = errors(&game) else { continue };
        if errors.is_empty() != faults.is_empty() {
            disagreements.push(format!("{faults:?} against {errors:?} in\n{}", game.inline()));
        }
        // A second fault would hide a rule that the checker lacks.
        if faults.len() <= 1 {
            *counts.entry(faults.first().copied()).or_default() += 1;
        }
    }
    disagreements.sort_by_key(String::len);
    assert!(disagreements.is_empty(), "{}", disagreements.join("\n"));
    counts
}

fn drafts(seed: u64, small: usize) -> impl Iterator<Item = Game> {
    let sizes = [(Size::Small, small), (Size::Wide, small / 4), (Size::Deep, small / 10)];
    sizes.into_iter().flat_map(move |(size, count)| games_with_slips(seed, size).take(count))
}

fn load_errors(loaded: Result<Tables, LoadError>) -> Vec<String> {
    loaded.err().iter().map(LoadError::to_string).collect()
}

#[test]
fn inline_games_are_refused_only_if_illegal() {
    let counts = assert_agreement(Form::Inline, drafts(1, 1_200), |game| {
        let compile = |text: String| Invocation::compile(text.parse().unwrap());
        let errors = |compiled: Invocation| {
            let is_accepted = compiled.emitted.is_some();
            let messages = compiled.diagnostics.iter().map(|found| compiled.message(found));
            (!is_accepted).then(|| messages.collect())
        };
        Some(game.invocations().into_iter().map(compile).filter_map(errors).collect())
    });
    assert!(counts[&None] > 400, "{counts:?}");
    let unseen =
        Vec::from_iter(Fault::ALL.iter().filter(|rule| !counts.contains_key(&Some(**rule))));
    assert!(unseen.is_empty(), "no game breaks only {unseen:?}: {counts:?}");
}

#[test]
fn json_games_are_refused_only_if_illegal() {
    let errors = |game: &Game| Some(load_errors(Tables::from_json(game.json())));
    let counts = assert_agreement(Form::File, drafts(2, 700), errors);
    assert!(counts[&None] > 200 && counts.len() > 14, "{counts:?}");
}

#[test]
fn loot_games_are_refused_only_if_illegal() {
    let load = |game: &Game| Tables::builder().text("a.loot", game.loot()).build();
    let counts = assert_agreement(Form::File, drafts(4, 700), |game| Some(load_errors(load(game))));
    assert!(counts[&None] > 200 && counts.len() > 14, "{counts:?}");
}

#[test]
fn sheet_games_are_refused_only_if_illegal() {
    let errors = |game: &Game| Some(load_errors(Tables::from_csv(game.sheet()?)));
    let counts = assert_agreement(Form::File, drafts(3, 1_000), errors);
    assert!(counts[&None] > 100 && counts.len() > 10, "{counts:?}");
}
