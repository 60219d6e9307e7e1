//! Random games, loaded at run time and rolled, against the reference.

use std::collections::BTreeMap;

use loot_table::{LootRng, PityMap, Property, Roll, Table, Tables};
use num_traits::ToPrimitive;
use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};

use crate::random_odds::load;
use crate::reference::game::{Args, Counters, Game, Row};
use crate::reference::generate::{Size, args, games, games_of_size, refusals};
use crate::reference::haul::{Stack, Stacks};
use crate::reference::naive::{Outcome, outcomes};
use crate::reference::sequence::{Origin, Sequence};
use crate::reference::setup::Setup;
use crate::support::{is_plausible, scaled, scripted};

fn copied<'a>(properties: impl Iterator<Item = Property<'a>>) -> Stacks {
    let copy = |property: Property<'a>| Stack {
        item: property.item().into(),
        quantity: property.quantity(),
        properties: copied(property.properties()),
    };
    properties.map(copy).collect()
}

/// `roll` gives only items, and `roll_stacks` all that there is to know of them.
#[derive(Clone, Copy, Debug)]
enum Method {
    Roll,
    RollStacks,
    BoundRoll,
    BoundRollStacks,
}

impl Method {
    fn call<F: Fn(&&'static str) -> bool>(
        self,
        roll: Roll<'_, &'static str, F>,
        setup: &Setup,
        state: &mut PityMap,
        rng: &mut impl Rng,
    ) -> (Stacks, Vec<Origin>) {
        let (mut all, mut origins) = (Stacks::new(), Vec::new());
        let mut bare = |item: &str, quantity| {
            all.push(Stack { item: item.into(), quantity, properties: Vec::new() });
        };
        let mut whole = Vec::new();
        let full = |stack: loot_table::Stack<'_>| {
            let (item, quantity) = (stack.item().into(), stack.quantity());
            let copy = Stack { item, quantity, properties: copied(stack.properties()) };
            assert!(["A", "C", "E"].iter().all(|name| stack.property(name) == copy.property(name)));
            whole.push(copy);
            let path = stack.path().map(String::from).collect();
            origins.push(Origin { path, guaranteed: stack.guaranteed() });
        };
        let roll = if setup.rescales { roll.rescale() } else { roll };
        match (self, setup.counters.is_some()) {
            (Self::Roll, true) => roll.pity(state).roll(rng, bare).unwrap(),
            (Self::Roll, false) => roll.without_pity().roll(rng, bare).unwrap(),
            (Self::RollStacks, true) => roll.pity(state).roll_stacks(rng, full).unwrap(),
            (Self::RollStacks, false) => roll.without_pity().roll_stacks(rng, full).unwrap(),
            (Self::BoundRoll, true) => {
                let drops = roll.bind().unwrap().drops(rng, state);
                drops.into_iter().for_each(|(item, quantity)| bare(item, quantity));
            }
            (Self::BoundRoll, false) => roll.bind().unwrap().roll_without_pity(rng, bare),
            (Self::BoundRollStacks, with_pity) => {
                let roll = if with_pity { roll } else { roll.without_pity() };
                roll.bind().unwrap().roll_stacks(rng, state, full);
            }
        }
        all.extend(whole);
        (all, origins)
    }
}

fn roll(table: Table<'_>, setup: &Setup, rng: &mut impl Rng) -> Outcome {
    roll_by(Method::RollStacks, table, setup, rng).0
}

fn roll_by(
    method: Method,
    table: Table<'_>,
    setup: &Setup,
    rng: &mut impl Rng,
) -> (Outcome, Vec<Origin>) {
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
    let (stacks, origins) = match late {
        [] => method.call(roll, setup, &mut state, rng),
        refused => {
            let roll = roll.filter(|item| refused.iter().all(|name| name != item));
            method.call(roll, setup, &mut state, rng)
        }
    };
    let moved = state.counters().filter(|(_, misses)| *misses != 0);
    let counters = moved.map(|(name, misses)| (name.into(), misses)).collect();
    ((stacks, setup.counters.as_ref().map(|_| counters)), origins)
}

const GAMES: usize = 250;

#[test]
fn random_games_use_every_feature() {
    let texts: Vec<_> = games(1, true).take(GAMES).map(|game| game.inline()).collect();
    for feature in [
        "unique",
        "steady",
        "reset_by",
        "step",
        "by =",
        "rest",
        "table!<",
        "all!<",
        "=> T0(",
        " is ",
        "%",
        ")/(",
        "Nothing",
        "first enum",
        "first!<",
        " cap ",
        "or_better",
        "i8",
        "d6",
        "dice(",
        "binomial(",
        "div(",
        "(if ",
        "][",
        "luck in ",
        " || ",
        "(1.5 * ",
        ")%",
        ") { ",
        "{ With => T",
    ] {
        assert!(texts.iter().filter(|text| text.contains(feature)).count() >= 5, "{feature}");
    }
    let parts: [fn(&Row) -> bool; 2] =
        [|row| row.modifier.quantity.is_some(), |row| row.modifier.properties.is_some()];
    for has_part in parts {
        assert!(games(1, true).take(GAMES).filter(|game| game.rows().any(has_part)).count() >= 10);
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
    let (before, start) = (setup.clone(), rng.clone());
    let about = || format!("{}{before:?}", game.inline());
    let (stacks, origins) = sequence.roll(game.root(), setup, rng);
    let bare = |stack: &Stack| Stack { properties: Vec::new(), ..stack.clone() };
    let plain = ((stacks.iter().map(bare).collect(), setup.counters.clone()), Vec::new());
    let full = ((stacks, setup.counters.clone()), origins);
    for (method, expected) in [
        (Method::Roll, &plain),
        (Method::RollStacks, &full),
        (Method::BoundRoll, &plain),
        (Method::BoundRollStacks, &full),
    ] {
        let mut same_rng = start.clone();
        let ours = roll_by(method, table, &before, &mut same_rng);
        assert_eq!(ours, *expected, "{method:?} of {}", about());
        assert!(*rng == same_rng, "{method:?} draws other words in {}", about());
    }
}

#[test]
fn drops_follow_the_documented_sequence() {
    let mut rng = LootRng::new(1);
    for game in games(1, true).take(scaled(GAMES)) {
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
    for game in games_of_size(10, size).take(scaled(count)) {
        let (tables, mut sequence) = (load(&game), Sequence::new(&game));
        let table = tables.get(&game.root_name()).unwrap();
        let mut counters = Counters::new();
        for refused in refusals(&game, &mut rng) {
            let mut setup = Setup { refused, rescales: rng.random_ratio(1, 3), ..Setup::default() };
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
    for game in games(2, true).take(scaled(150)) {
        let (tables, mut sequence) = (load(&game), Sequence::new(&game));
        let table = tables.get(&game.root_name()).unwrap();
        let some = refusals(&game, &mut rng).choose(&mut rng).unwrap().clone();
        for luck in [i32::MIN, 0, i32::MAX] {
            for (word, refused) in
                [0, u32::MAX].map(|word| [(word, &[][..]), (word, &some)]).concat()
            {
                let args = Args { luck, deep: true, biome: "Swamp" };
                let setup = Setup {
                    args,
                    counters: Some(Counters::new()),
                    refused: refused.into(),
                    ..Setup::default()
                };
                let ours = roll(table, &setup, &mut scripted(&[], word)).0;
                let expected =
                    sequence.roll(game.root(), &mut setup.clone(), &mut scripted(&[], word)).0;
                assert_eq!(ours, expected, "{}{setup:?}, on {word}", game.inline());
                let bound =
                    roll_by(Method::BoundRollStacks, table, &setup, &mut scripted(&[], word));
                assert_eq!(bound.0.0, expected, "bound: {}{setup:?}, on {word}", game.inline());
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
            rescales: rng.random(),
        };
        Some((
            outcomes(&game, game.root(), &setup, 150).filter(|outcomes| outcomes.len() > 1)?,
            game,
            setup,
        ))
    });
    let mut rng = LootRng::new(4);
    for (expected, game, setup) in cases.take(scaled(150)) {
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
fn a_sheet_gives_the_same_drops_as_json() {
    let mut rng = LootRng::new(8);
    for (sheet, game) in
        games(8, true).filter_map(|game| Some((game.sheet()?, game))).take(scaled(100))
    {
        let forms = [load(&game), Tables::from_csv(&sheet).unwrap()];
        for seed in 0..10 {
            let setup =
                Setup { args: args(&mut rng), counters: Some(Counters::new()), ..Setup::default() };
            let [json, csv] = forms.each_ref().map(|tables| {
                roll(tables.get(&game.root_name()).unwrap(), &setup, &mut LootRng::new(seed))
            });
            assert_eq!(json, csv, "{sheet}");
        }
    }
}
