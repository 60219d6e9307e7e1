//! What any Rust programmer expects of the public types.

use std::cell::Cell;
use std::collections::{BTreeSet, HashSet};
use std::hash::{BuildHasher, RandomState};
use std::panic::{RefUnwindSafe, UnwindSafe};

use loot_table::odds::Odds;
use loot_table::{
    Filtered, Items, LootRng, PityMap, RollError, RollErrorKind, Table, Tables, WeightErrorKind,
    Weighted, Weights, include_tables, loot_table,
};

loot_table! {
    pity Luck;
    enum Gem { Ruby: 1, Opal(1..=3): 3, Jade: 1% }
    enum Mine(luck: u8) { #[pity(by = 9)] Ore: 1%, Stone: rest }
}

mod twin {
    loot_table::loot_table! { pub enum Gem { Ruby: 1 } }
    pub mod again {
        loot_table::loot_table! { pub enum Gem { Ruby: 1 } }
    }
}

#[test]
fn handles_compare_by_where_they_were_declared() {
    assert_eq!(Gem::table(), std::hint::black_box(Gem::table as fn() -> _)());
    let all = [Gem::table(), Mine::table(), twin::Gem::table(), twin::again::Gem::table()];
    assert_eq!(all.iter().chain(&all).collect::<HashSet<_>>().len(), 4);
}

#[test]
fn tables_clone_and_iterate() {
    let (baked, loaded) = (
        include_tables!("../examples/assets/loot.json"),
        Tables::load("../examples/assets/loot.json").unwrap(),
    );
    let copy = loaded.clone();
    drop(loaded);
    let mut names = Vec::new();
    for table in &copy {
        assert_eq!(Some(table), copy.get(table.name()));
        names.push(table.name());
    }
    assert_eq!(names, baked.clone().iter().map(|table| table.name()).collect::<Vec<_>>());
    assert!(names.len() == copy.iter().len() && names.contains(&"Wyrm"));
}

#[test]
fn entries_sort_in_source_order() {
    let sorted: BTreeSet<_> = [GemEntry::Jade, GemEntry::Ruby, GemEntry::Opal].into();
    assert_eq!(Vec::from_iter(sorted), GemEntry::ALL);
}

loot_table! {
    enum Find { Gem: 1 => self::Gem, Ring { Size(1..=2) }: 1, Type(0..=1): 1 }
    struct Pack { Rope, Type(0..=1): 50%, Find => Find, Lamp: 50%, Axe { Edge(1..=2) }, Gems[0..=1] => self::Gem }
    struct Odd { Nothing: 50%, Bow(1..=2) { Reach(1..=2) }: 50% }
}

#[test]
fn results_print_as_a_derive_would() {
    let (find, axe) = (Find::Ring(FindRing { size: 2 }), PackAxe { edge: 1 });
    let pack = Pack { r#type: Some(0), find, lamp: true, axe, gems: Default::default() };
    assert_eq!(
        format!("{pack:?}"),
        "Pack { type: Some(0), find: Ring(FindRing { size: 2 }), lamp: true, axe: PackAxe { edge: 1 }, gems: [] }"
    );
    assert_eq!(format!("{axe:#03?}"), "PackAxe {\n    edge: 001,\n}");
    assert_eq!(
        format!("{:?}", [Find::Gem(Gem::Opal(3)), Find::Type(0)]),
        "[Gem(Opal(3)), Type(0)]"
    );
    let odd = Odd { nothing: true, bow: Some(OddBow { quantity: 2, reach: 1 }) };
    assert_eq!(
        format!("{odd:?}"),
        "Odd { nothing: true, bow: Some(OddBow { quantity: 2, reach: 1 }) }"
    );
}

#[test]
fn results_that_differ_hash_apart() {
    let (mut rng, state) = (LootRng::new(1), RandomState::new());
    let packs: HashSet<_> = (0..2_000).map(|_| Pack::roll(&mut rng)).collect();
    // An empty stack hashes like none.
    let packs: Vec<_> = packs.iter().filter(|pack| pack.r#type != Some(0)).collect();
    let hashes: HashSet<_> = packs.iter().map(|pack| state.hash_one(pack)).collect();
    assert!(packs.len() > 200 && hashes.len() == packs.len());
}

#[test]
fn errors_tell_their_kind() {
    let ask = |rolled: Result<(), RollError>| {
        let error = rolled.unwrap_err();
        (error.kind(), error.table(), error.name())
    };
    let (rng, mine) = (&mut LootRng::new(1), Mine::table());
    assert_eq!(
        ask(mine.roll(rng, |_, _| {})),
        (RollErrorKind::MissingArgument, "Mine", Some("luck"))
    );
    assert_eq!(
        ask(mine.arg("luck", -1).roll(rng, |_, _| {})),
        (RollErrorKind::UnfitArgument, "Mine", Some("luck"))
    );
    assert_eq!(
        ask(mine.arg("luck", 1).roll(rng, |_, _| {})),
        (RollErrorKind::MissingPity, "Mine", None)
    );

    let refusal = |entry, weight: f64| Gem::weights().set(entry, weight).unwrap_err().kind();
    assert_eq!(refusal(GemEntry::Ruby, -1.0), WeightErrorKind::Invalid);
    assert_eq!(refusal(GemEntry::Ruby, 1e300), WeightErrorKind::Limit);
    assert_eq!(refusal(GemEntry::Jade, 1.0), WeightErrorKind::UnfitEntry);
}

#[test]
fn a_prepared_filter_rolls_in_the_ways_that_a_table_does() {
    let (rng, mut drops) = (&mut LootRng::new(1), Vec::new());
    Gem::table().prepare_filter(|&gem| gem == "Ruby").roll_into(rng, &mut drops).unwrap();
    let stones = Mine::table().prepare_filter(|&item| item == "Stone");
    stones.without_pity().arg("luck", 0).roll_into(rng, &mut drops).unwrap();
    assert_eq!(drops, [("Ruby", 1), ("Stone", 1)]);
}

/// Checked by compiling. A handle is covariant in its items, and can cross `catch_unwind`.
const _: () = {
    let _: for<'a> fn(&'a Tables) -> Option<Table<'a, &'a str>> = |tables| tables.get("Gem");
    let _: for<'a> fn(Odds<'a>) -> Odds<'a, &'a str> = |odds| odds;
    const fn unwind_safe<T: UnwindSafe + RefUnwindSafe>() {}
    unwind_safe::<(Tables, Table<'_, Cell<u8>>, loot_table::LoadError)>();
};

/// Checked by compiling. An item type need not be `Send` for its table to be.
const _: () = {
    const fn shareable<T: Send + Sync>() {}
    shareable::<(Tables, Table<'_, std::rc::Rc<u8>>, Filtered<'_, std::rc::Rc<u8>>)>();
    shareable::<(LootRng, Luck, PityMap, Weights<Gem>, Weighted<u8>, Items<Gem, &str>, RollError)>(
    );
};
