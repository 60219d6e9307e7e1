//! Ranges on parameters, and the enum types that files declare.

use loot_table::odds::Odds;
use loot_table::{Arg, RollErrorKind, Tables, loot_table};

use crate::parameters::Biome;
use crate::support::{rolls, scripted, stacks};

loot_table! {
    const TOP = 5;
    struct Pouch(level: i64 in -2..=TOP) { Coin(level + 3) }
    struct Far(seed: i64 in 5_000_000_000..=5_000_000_009) { Coin(seed - 4_999_999_999) }
    struct Carrier(depth: u8) { Pouch => Pouch(10 * depth) }
    // Neither would be legal for every `i32`.
    enum Find(luck: i32 in -3..=10) { Rare: (4 + luck), Junk: (11 - luck) }
    struct Picks(count: i32 in 0..=3) { Finds[count] => Find(0) }
}
mod linked {
    loot_table::loot_table! { pub(super) struct Mule(depth: u8) { Pouch => super::Pouch(10 * depth) } }
}

fn load(name: &str, text: &str) -> Result<Tables, String> {
    Tables::builder().text(name, text).build().map_err(|error| error.to_string())
}

#[test]
fn a_typed_or_passed_argument_is_clamped_to_its_range() {
    let rng = &mut scripted(&[], 0);
    assert_eq!([-9, -2, 0, 5, 6].map(|level| Pouch::roll(rng, level).coin), [1, 1, 3, 8, 8]);
    assert_eq!([0, 5_000_000_004, i64::MAX].map(|seed| Far::roll(rng, seed).coin), [1, 5, 10]);
    assert_eq!(stacks(Far::table().arg("seed", 5_000_000_004i64), rng), [("Coin", 5)]);
    assert_eq!((Carrier::roll(rng, 7).pouch.coin, linked::Mule::roll(rng, 7).pouch.coin), (8, 8));
    for table in [Carrier::table(), linked::Mule::table()] {
        assert_eq!(stacks(table.arg("depth", 7), rng), [("Coin", 8)]);
        let rate = Odds::of(table).arg("depth", 7).rate("Coin").unwrap();
        assert_eq!(rate.mean_quantity.to_f64(), 8.0);
    }
    let _: loot_table::Drops<Find, 3> = Picks::roll(rng, 1_000).finds;
}

#[test]
fn a_handle_refuses_an_argument_outside_its_range() {
    let error = Find::table().arg("luck", 11).roll(&mut scripted(&[], 0), |_, _| {}).unwrap_err();
    assert_eq!(error.to_string(), "`luck` of `Find` takes an integer from -3 to 10");
    assert!(Odds::of(Find::table()).arg("luck", -4).items().is_err());
}

#[test]
fn a_faulty_range_or_type_says_what_to_write() {
    for (text, words) in [
        ("enum T(n: u8 in 9..=3) { A: 1 }", "as `3..=9`"),
        ("enum T(n: u8 in 0..=256) { A: 1 }", "only holds 0 to 255"),
        ("enum T(n: u8 in 0..10) { A: 1 }", "..="),
        ("enum T(n: u8 in 5) { A: 1 }", "`in` takes a range"),
        ("enum T(n: u8 in 0..=1.5) { A: 1 }", "not a whole number"),
        ("enum T(n: bool in 0..=1) { A: 1 }", "only an integer parameter"),
        ("enum T(n: u8 in 1..=9) { A: 1 } enum U { T: 1 => T(0) }", "takes 1 to 9, and this is 0"),
        ("type Kind = Wand | Rod; enum T(k: Kind) { A: 1 if (k is Wnad), B: 1 }", "mean `Wand`?"),
        (
            "type Kind = Wand; enum T(k: Kind) { A: 1 } enum U { T: 1 => T(Axe) }",
            "no variant `Axe`",
        ),
        ("type Kind = Wand; enum T(k: Kind) { A: 1 } assert chance(T(Axe), A) > 1%;", "`Axe`"),
        ("type Kind = Wand | Wand; enum T { A: 1 }", "listed twice"),
        ("type Kind = Wand, Rod; enum T(k: Kind) { A: 1 }", "`|` between"),
        ("type Kind = Wand; type Kind = Rod; enum T { A: 1 }", "different variants"),
    ] {
        let error = load("a.loot", text).unwrap_err();
        assert!(error.contains(words) && !error.contains("errors"), "{text}: {error}");
    }
}

const FORMATS: [(&str, &str); 3] = [
    (
        "a.loot",
        "type Biome = Plains | Jungle | Swamp;
         enum T(luck: i8 in 1..=3, biome: Biome) {
             Vine: (luck) if (biome is Jungle | Swamp), Moss: 1 if (biome is Swamp), Hay: 1 if (biome is Plains),
         }",
    ),
    (
        "a.json",
        r#"{ "types": { "Biome": ["Plains", "Jungle", "Swamp"] }, "tables": { "T": {
            "params": ["luck: i8 in 1..=3", "biome: crate::Biome"], "one_of": [
                { "name": "Vine", "weight": "luck", "if": "biome is Jungle | Swamp" },
                { "name": "Moss", "weight": 1, "if": "biome is Swamp" },
                { "name": "Hay", "weight": 1, "if": "biome is Plains" }] } } }"#,
    ),
    (
        "a.csv",
        "table,params,name,weight,if\ntype Biome = Plains | Jungle | Swamp,,,,\n\
         T,luck: i8 in 1..=3; biome: Biome,Vine,luck,biome is Jungle | Swamp\n\
         T,,Moss,1,biome is Swamp\nT,,Hay,1,biome is Plains\n",
    ),
];

#[test]
fn guards_that_cover_a_declared_type_need_no_fallback_and_no_other_variant_is_taken() {
    for (name, text) in FORMATS {
        let tables = load(name, text).unwrap();
        let table = tables.get("T").unwrap();
        let mut odds = Odds::of(table).arg("luck", 3).arg("biome", Arg::variant(&Biome::Swamp));
        assert_eq!(odds.rate("Vine").unwrap().chance.fraction().unwrap(), "3/4");
        for (biome, words) in [
            ("Swmap".into(), "the type `Biome` does not declare"),
            (Arg::variant(&Some(1)), "the type `Biome` does not declare"),
            ("Biome::Jungle".into(), "has the variant `Jungle`: write exactly that"),
        ] {
            let mut roll = table.arg("luck", 1).arg("biome", biome);
            let error = roll.roll(&mut scripted(&[], 0), |_, _| {}).unwrap_err();
            assert_eq!(error.kind(), RollErrorKind::UnfitArgument);
            assert!(error.to_string().contains(words), "{error}");
        }
    }
}

#[test]
fn a_mod_can_declare_a_type_again_with_more_variants() {
    let patch =
        "type Biome = Plains | Jungle | Swamp | Moon; patch T { Dust: 1 if (biome is Moon) }";
    let tables = Tables::builder().text(FORMATS[1].0, FORMATS[1].1).patch_text("b.loot", patch);
    let tables = tables.build().unwrap();
    let roll = || tables.get("T").unwrap().arg("luck", 1).arg("biome", "Moon");
    assert_eq!(rolls(1, |rng| stacks(roll(), rng)), [[("Dust", 1)]]);
}

/// `golden.rs` shows that the files drop as released once they have the line.
#[test]
fn a_released_file_without_its_type_is_told_the_line_to_add() {
    for (name, text, line) in [
        (
            "a.json",
            include_str!("../travel/golden.json"),
            r#""types": { "Biome": ["Jungle", "Swamp"] }"#,
        ),
        ("a.csv", include_str!("../travel/golden.csv"), "type Biome = Jungle | Swamp"),
        ("a.loot", include_str!("loot_files/arena.loot"), "type Biome = Jungle;"),
    ] {
        let released: String = text.split_inclusive('\n').filter(|it| !it.contains(line)).collect();
        assert!(released.len() < text.len());
        let error = load(name, &released).unwrap_err();
        assert!(error.contains(&format!("`{line}`")), "{error}");
    }
}
