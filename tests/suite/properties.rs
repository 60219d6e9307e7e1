//! Random games, loaded at run time, against the reference.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use loot_table::odds::{Odds, Target};
use loot_table::{LootRng, PityMap, Roll, Table, Tables};
use num_traits::ToPrimitive;
use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};

use crate::reference::Q;
use crate::reference::game::{Args, Counters, Game};
use crate::reference::generate::{Size, args, games, games_of_size, refusals};
use crate::reference::naive::{Outcome, figures, outcomes};
use crate::reference::sequence::Sequence;
use crate::reference::setup::Setup;
use crate::support::{is_plausible, scripted, stacks};

fn roll(table: Table<'_>, setup: &Setup, rng: &mut impl Rng) -> Outcome {
    let Args { luck, deep, biome } = setup.args;
    let mut state = PityMap::new();
    setup.counters.iter().flatten().for_each(|(name, misses)| state.set(name, *misses));
    // A filter is given, prepared, or partly each, by how many items it refuses.
    let (early, late) = setup.refused.split_at(match setup.refused.len() {
        count if count % 3 == 0 => count / 2,
        count if count % 3 == 1 => count,
        _ => 0,
    });
    let prepared = table.prepare_filter(|item| early.iter().all(|name| name != item));
    let roll: Roll<'_> = if early.is_empty() { table.into() } else { (&prepared).into() };
    let roll = roll.arg("luck", luck).arg("deep", deep).arg("biome", biome);
    let roll = if setup.counters.is_some() { roll.pity(&mut state) } else { roll.without_pity() };
    let stacks = match late {
        [] => stacks(roll, rng),
        refused => stacks(roll.filter(|item| refused.iter().all(|name| name != item)), rng),
    };
    let moved = state.counters().filter(|(_, misses)| *misses != 0);
    let counters = moved.map(|(name, misses)| (name.into(), misses)).collect();
    let stacks = stacks.into_iter().map(|(name, quantity)| (name.into(), quantity)).collect();
    (stacks, setup.counters.as_ref().map(|_| counters))
}

pub fn odds(table: Table<'_>, args: Args) -> Odds<'_> {
    Odds::of(table).arg("luck", args.luck).arg("deep", args.deep).arg("biome", args.biome)
}

pub fn load(game: &Game) -> Tables {
    Tables::from_json(game.json()).unwrap()
}

#[test]
fn random_games_use_every_feature() {
    let texts: Vec<_> = games(1, true).take(250).map(|game| game.inline()).collect();
    for feature in [
        "unique", "steady", "reset_by", "step", "by =", "rest", "table!<", "all!<", "=> T0(",
        " is ", "%", ")/(", "Nothing",
    ] {
        assert!(texts.iter().filter(|text| text.contains(feature)).count() >= 10, "{feature}");
    }
}

/// Rolls both ways from the same words, and moves the counters of `setup`.
fn assert_same_roll<'a>(
    table: Table<'_>,
    game: &'a Game,
    sequence: &mut Sequence<'a>,
    setup: &mut Setup,
    rng: &mut LootRng,
) {
    let (before, mut same_rng) = (setup.clone(), rng.clone());
    let ours = roll(table, setup, rng);
    let stacks = sequence.roll(game.root(), setup, &mut same_rng);
    assert_eq!(ours, (stacks, setup.counters.clone()), "{}{before:?}", game.inline());
    assert_eq!(*rng, same_rng, "the words drawn differ in {}{before:?}", game.inline());
}

#[test]
fn drops_follow_the_documented_sequence() {
    let mut rng = LootRng::new(1);
    for game in games(1, true).take(250) {
        let (tables, mut sequence) = (load(&game), Sequence::new(&game));
        let table = tables.get(&game.root_name()).unwrap();
        let mut setup =
            Setup { counters: rng.random_ratio(3, 4).then(Counters::new), ..Setup::default() };
        for _ in 0..12 {
            setup.args = args(&mut rng);
            assert_same_roll(table, &game, &mut sequence, &mut setup, &mut rng);
        }
    }
}

fn assert_filtered_sequence(size: Size, count: usize) {
    let mut rng = LootRng::new(10);
    for game in games_of_size(10, size).take(count) {
        let (tables, mut sequence) = (load(&game), Sequence::new(&game));
        let table = tables.get(&game.root_name()).unwrap();
        let mut counters = Counters::new();
        for refused in refusals(&game, &mut rng) {
            let mut setup = Setup { refused, ..Setup::default() };
            setup.counters = rng.random_ratio(3, 4).then(|| counters.clone());
            for _ in 0..5 {
                setup.args = args(&mut rng);
                assert_same_roll(table, &game, &mut sequence, &mut setup, &mut rng);
            }
            counters = setup.counters.unwrap_or(counters);
        }
    }
}

#[test]
fn filtered_drops_follow_the_documented_sequence() {
    assert_filtered_sequence(Size::Small, 150);
    assert_filtered_sequence(Size::Wide, 150);
}

#[test]
fn filtered_drops_of_deep_games_follow_the_documented_sequence() {
    assert_filtered_sequence(Size::Deep, 80);
    assert_filtered_sequence(Size::Tangled, 40);
}

#[test]
fn filtered_drops_of_long_tables_follow_the_documented_sequence() {
    assert_filtered_sequence(Size::Long, 20);
}

#[test]
fn extreme_words_and_arguments_follow_the_documented_sequence() {
    let mut rng = LootRng::new(2);
    for game in games(2, true).take(150) {
        let (tables, mut sequence) = (load(&game), Sequence::new(&game));
        let table = tables.get(&game.root_name()).unwrap();
        let some = refusals(&game, &mut rng).choose(&mut rng).unwrap().clone();
        for luck in [i32::MIN, 0, i32::MAX] {
            for (word, refused) in
                [0, u32::MAX].map(|word| [(word, &[][..]), (word, &some)]).concat()
            {
                let args = Args { luck, deep: true, biome: "Swamp" };
                let setup =
                    Setup { args, counters: Some(Counters::new()), refused: refused.into() };
                let ours = roll(table, &setup, &mut scripted(&[], word)).0;
                let expected =
                    sequence.roll(game.root(), &mut setup.clone(), &mut scripted(&[], word));
                assert_eq!(ours, expected, "{}{setup:?}, on {word}", game.inline());
            }
        }
    }
}

#[test]
fn rolls_match_the_naive_roller_with_pity_and_filters() {
    const ROLLS: usize = 1_500;
    let mut rng = LootRng::new(3);
    let cases = games(3, false).filter_map(|game| {
        let counter = |number| (format!("C{number}"), rng.random_range(0..5));
        let counters = (0..4).map(counter).filter(|(_, misses)| *misses != 0).collect();
        let refused = game.items().into_iter().filter(|_| rng.random_ratio(1, 4)).collect();
        let setup = Setup {
            args: args(&mut rng),
            counters: rng.random_ratio(3, 4).then_some(counters),
            refused,
        };
        Some((
            outcomes(&game, game.root(), &setup, 150).filter(|outcomes| outcomes.len() > 1)?,
            game,
            setup,
        ))
    });
    let mut rng = LootRng::new(4);
    for (expected, game, setup) in cases.take(150) {
        let tables = load(&game);
        let table = tables.get(&game.root_name()).unwrap();
        let mut seen: BTreeMap<_, _> =
            expected.keys().map(|outcome| (outcome.clone(), 0)).collect();
        (0..ROLLS).for_each(|_| *seen.entry(roll(table, &setup, &mut rng)).or_default() += 1);
        for (outcome, hits) in seen {
            let chance = expected.get(&outcome).map_or(0.0, |chance| chance.to_f64().unwrap());
            assert!(
                is_plausible(hits, ROLLS, chance),
                "{hits} of {outcome:?} at {chance}\n{}{setup:?}",
                game.inline()
            );
        }
    }
}

#[test]
fn exact_odds_match_brute_force() {
    let mut rng = LootRng::new(5);
    let cases = games(5, false).filter_map(|game| {
        let setup = Setup { args: args(&mut rng), ..Setup::default() };
        Some((
            outcomes(&game, game.root(), &setup, 400).filter(|outcomes| outcomes.len() > 2)?,
            game,
            setup.args,
        ))
    });
    for (outcomes, game, args) in cases.take(200) {
        let tables = load(&game);
        let mut odds = odds(tables.get(&game.root_name()).unwrap(), args).without_pity();
        let mut rates = odds.items().unwrap().to_vec();
        rates.extend(rates.clone().iter().map(|rate| odds.rate(rate.name).unwrap()));
        rates.push(odds.rate(Target::AnyItem).unwrap());
        for rate in rates {
            let ours = [rate.chance, rate.mean_quantity, rate.mean_stacks];
            let ours = ours.map(|figure| figure.fraction().unwrap().parse::<Q>().unwrap());
            let expected = figures(&outcomes, |name| [name, "_"].contains(&rate.name));
            assert_eq!(ours, expected, "{} in {}{args:?}", rate.name, game.inline());
        }
    }
}

/// For each state of the counters, the outcomes of one roll. Counts stop at 12, where no small
/// game's pity grows any more.
pub type Chain = BTreeMap<Counters, BTreeMap<Outcome, Q>>;

pub fn capped(counters: &Option<Counters>) -> Counters {
    counters.iter().flatten().map(|(name, misses)| (name.clone(), *misses.min(&12))).collect()
}

pub fn chain(game: &Game, args: Args) -> Option<Chain> {
    let (mut chain, mut pending) = (Chain::new(), vec![Counters::new()]);
    while let Some(state) = pending.pop().filter(|_| chain.len() < 40) {
        if let Entry::Vacant(slot) = chain.entry(state) {
            let setup = Setup { args, counters: Some(slot.key().clone()), refused: Vec::new() };
            let outcomes = slot.insert(outcomes(game, game.root(), &setup, 40)?);
            pending.extend(outcomes.keys().map(|(_, counters)| capped(counters)));
        }
    }
    (2..40).contains(&chain.len()).then_some(chain)
}

#[test]
fn pity_odds_match_a_chain_built_by_brute_force() {
    let mut rng = LootRng::new(6);
    let cases =
        games(6, false).filter(|game| !game.inline().contains("steady")).filter_map(|game| {
            let args = args(&mut rng);
            Some((chain(&game, args)?, game, args))
        });
    for (chain, game, args) in cases.take(50) {
        let tables = load(&game);
        let mut odds = odds(tables.get(&game.root_name()).unwrap(), args);
        let number = |state: &Counters| chain.keys().position(|known| known == state).unwrap();
        let moves: Vec<_> = (chain.values().enumerate())
            .flat_map(|(from, outcomes)| outcomes.iter().map(move |outcome| (from, outcome)))
            .map(|(from, ((stacks, to), chance))| {
                (from, number(&capped(to)), stacks, chance.to_f64().unwrap())
            })
            .collect();
        // Staying put half the time keeps the long run the same, and damps cycles.
        let follow = |rolls: u32, stay: f64, ends: &dyn Fn(&str) -> bool| {
            let mut standing = vec![0.0; chain.len()];
            standing[0] = 1.0;
            for _ in 0..rolls {
                let mut next: Vec<_> = standing.iter().map(|chance| chance * stay).collect();
                for (from, to, _, chance) in
                    moves.iter().filter(|step| !step.2.iter().any(|stack| ends(&stack.0)))
                {
                    next[*to] += (1.0 - stay) * standing[*from] * chance;
                }
                standing = next;
            }
            standing
        };
        let long_run = follow(1_500, 0.5, &|_| false);
        for rate in &odds.items().unwrap() {
            let mut expected = [0.0; 3];
            for (outcomes, share) in chain.values().zip(&long_run) {
                for (sum, figure) in
                    expected.iter_mut().zip(figures(outcomes, |name| name == rate.name))
                {
                    *sum += share * figure.to_f64().unwrap();
                }
            }
            let within_six = 1.0 - follow(6, 0.0, &|name| name == rate.name).iter().sum::<f64>();
            let ours = [&rate.chance, &rate.mean_quantity, &rate.mean_stacks]
                .map(|figure| figure.to_f64());
            let waited = (odds.wait(rate.name).unwrap().chance_within(6), within_six);
            for (ours, expected) in ours.into_iter().zip(expected).chain([waited]) {
                assert!(
                    (ours - expected).abs() < 1e-9,
                    "{}: {ours} for {expected} in {}{args:?}",
                    rate.name,
                    game.inline()
                );
            }
        }
    }
}

#[test]
fn the_roller_agrees_with_the_odds_on_large_games() {
    let mut rng = LootRng::new(7);
    for game in games(7, true).take(60) {
        let tables = load(&game);
        let mut odds = odds(tables.get(&game.root_name()).unwrap(), args(&mut rng)).without_pity();
        let mut simulation = odds.simulation().unwrap();
        simulation.run(&mut rng, 3_000);
        for tally in simulation.tallies() {
            let is_right = is_plausible(tally.hits as usize, 3_000, tally.expected.chance.to_f64());
            assert!(is_right, "{simulation}{}", game.inline());
        }
    }
}

#[test]
fn a_sheet_gives_the_same_drops_as_json() {
    let mut rng = LootRng::new(8);
    for (sheet, game) in games(8, true).filter_map(|game| Some((game.sheet()?, game))).take(100) {
        let forms = [load(&game), Tables::from_csv(&sheet).unwrap()];
        for seed in 0..10 {
            let setup = Setup {
                args: args(&mut rng),
                counters: Some(Counters::new()),
                refused: Vec::new(),
            };
            let [json, csv] = forms.each_ref().map(|tables| {
                roll(tables.get(&game.root_name()).unwrap(), &setup, &mut LootRng::new(seed))
            });
            assert_eq!(json, csv, "{sheet}");
        }
    }
}
