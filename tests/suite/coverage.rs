//! A pick is legal if it has an entry to give at all its arguments.

use loot_compiler::model::{Finding, Search};
use loot_compiler::rust::Invocation;
use loot_table::odds::Odds;
use loot_table::{LootRng, loot_table};

fn compile(source: &str) -> Invocation {
    Invocation::compile(source.parse().unwrap())
}

fn errors(source: &str) -> Vec<String> {
    let found = compile(source).diagnostics.into_iter();
    found.filter(|found| found.is_error()).map(|error| error.message).collect()
}

#[test]
fn a_pick_that_always_has_an_entry_is_legal() {
    for table in [
        "(mf: u16) { Rare: (100 + mf), Magic: (400 + mf) }",
        "(depth: i64) { A: 1 if (depth <= 5), B: 1 if (depth > 5) }",
        "(depth: u8) { A: 1 if (depth in 0..=9), B: 1 if (depth == 10), C: 1 if (10 < depth) }",
        "(depth: i32, mf: u32) { A: (1 + mf) if (2 * depth < 777), B: 1 if (2 * depth >= 777) }",
        "(deep: bool) { A: 1 if deep, B: rest if (!deep) }",
        "(deep: bool) { A: 1/3 if deep, B: 2/3, C: 1/3 if (!deep) }",
        "(biome: Biome) { A: 1 if (biome is Sea | Bog), B: 1 if (!(biome is Sea)) }",
        "(luck: i32) { A: (luck), B: (1 - luck) }",
        "(luck: i32) { A: (luck)%, B: (100 - luck)% }",
        "(luck: i32) { A: ([0, 1, 0][luck]), B: ([2, 0, 5][luck]) }",
        "(level: u8, need: u8) { A: 1 if (level >= need), B: 1 if (level < need) }",
        "(mf: u8) { #[pity(steady)] A: 5%, B: (1 + mf) }",
    ] {
        assert_eq!(errors(&format!("pity Luck; enum T{table}")), [""; 0], "{table}");
    }
}

#[test]
fn a_gap_or_a_table_past_the_search_is_an_error() {
    for table in [
        "(mf: i32) { Rare: (100 + mf), Magic: (400 + mf) }",
        "(depth: i64) { A: 1 if (depth < 5), B: 1 if (depth > 5) }",
        "(depth: u8) { A: 1 if (depth < 255) }",
        "(depth: u32) { A: 1 if (3 * depth != 3_000_003) }",
        "(a: bool, b: bool) { A: 1 if a, B: 1 if (!a && b) }",
        "(biome: Biome) { A: 1 if (biome is Sea), B: 1 if (biome is Bog) }",
        "(luck: i32) { A: (luck), B: (0 - luck) }",
        "(luck: i32) { A: (luck)%, B: (99 - luck)% }",
        "(deep: bool) { A: 1/3 if deep, B: 2/3, C: 0.333333333333333333333333/1 if (!deep) }",
        "(level: i32, need: i32) { A: 1 if (level >= need), B: 1 if (level < need) }",
    ] {
        let errors = errors(&format!("enum T{table}"));
        assert!(matches!(&errors[..], [only] if only.contains("may have no entry")), "{table}");
    }
}

#[test]
fn unique_may_ask_for_the_entries_that_are_always_there() {
    let source = |picks: u32| {
        format!(
            "enum T(n: u8) {{ A: (1 + n), B: 1 if (n < 9), C: 1 if (n >= 9), D: (n) }}
             struct S(n: u8) {{ Picks[{picks} unique] => T(n) }}"
        )
    };
    assert_eq!(errors(&source(2)), [""; 0]);
    assert!(errors(&source(3))[0].contains("can always give only 2"));
}

#[test]
fn a_search_finds_the_plainest_arguments() {
    let compiled =
        compile("struct T(n: i32, deep: bool, biome: B) { A if (7 * n > 500 && biome is Sea) }");
    let guard = compiled.model.tables[0].rows[0].guard.as_ref().unwrap();
    let params = compiled.model.params(0);
    let Finding::Found(region) = Search::default().find(params, &[guard], &|it| it.holds(guard))
    else {
        panic!("the guard can hold");
    };
    assert_eq!(region.arguments(&|_| 3), [72, 0, 3]);
}

loot_table! {
    enum Find(mf: u16) { Rare: (100 + mf), Magic: (400 + mf) }
    enum Ore(depth: i32) { Tin: 1 if (depth <= 5), Gold: 1 if (depth > 5) }
}

#[test]
fn such_tables_have_their_odds_and_drops() {
    let rare = Odds::of(Find::table()).arg("mf", 50).rate("Rare").unwrap().chance;
    assert_eq!(rare.fraction().unwrap(), "1/4");
    let mut rng = LootRng::new(1);
    assert_eq!([5, 6].map(|depth| Ore::roll(&mut rng, depth)), [Ore::Tin, Ore::Gold]);
    for (depth, expected) in [(5, &[][..]), (6, &[("Gold", 1)])] {
        let mut drops = Vec::new();
        let mut roll = Ore::table().arg("depth", depth).filter(|item| *item != "Tin");
        roll.roll_into(&mut rng, &mut drops).unwrap();
        assert_eq!(drops, expected);
    }
}
