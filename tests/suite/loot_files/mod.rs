//! `.loot` files.

mod errors;
mod limits;
mod patches;

use loot_table::odds::Odds;
use loot_table::{LootRng, PityMap, Tables, include_tables, loot_table};

use crate::reference::generate::games;
use crate::support::{rolls, scaled, stacks};

#[derive(Clone, Copy)]
pub enum Biome {
    Jungle,
}

loot_table! { include "suite/loot_files/arena.loot"; }

#[track_caller]
fn load(text: impl AsRef<[u8]>) -> Tables {
    Tables::builder().text("a.loot", text).build().unwrap()
}

#[track_caller]
fn error(text: impl AsRef<[u8]>) -> String {
    Tables::builder().text("a.loot", text).build().unwrap_err().to_string()
}

fn drops(tables: &Tables, name: &str) -> Vec<Vec<(&'static str, u32)>> {
    drops_in("Jungle", tables, name)
}

fn drops_in(biome: &str, tables: &Tables, name: &str) -> Vec<Vec<(&'static str, u32)>> {
    let mut pity = PityMap::new();
    let table = tables.get(name).unwrap();
    let roll = || table.arg("luck", 2).arg("deep", true).arg("biome", biome);
    rolls(50, |rng| stacks(roll().pity(&mut pity), rng))
}

fn chance(tables: &Tables, table: &str, item: &str) -> String {
    let rates = Odds::of(tables.get(table).unwrap()).items().unwrap();
    rates.item(item).unwrap().chance.fraction().unwrap().to_string()
}

#[test]
fn a_file_drops_the_same_included_baked_and_loaded() {
    let baked = include_tables!("suite/loot_files/arena.loot");
    let loaded = Tables::load("suite/loot_files/arena.loot").unwrap();
    assert!(loaded.warnings().is_empty());
    for name in ["Chest", "cave troll"] {
        assert_eq!(drops(baked, name), drops(&loaded, name));
    }
    let mut luck = Luck::default();
    let included = rolls(50, |rng| match Chest::roll(rng, &mut luck, 2, Biome::Jungle) {
        Chest::Gold(quantity) => vec![("Gold", quantity)],
        Chest::Vine => vec![("Vine", 1)],
        Chest::ThirdAge => vec![("3rd age \"hat\"", 1)],
        Chest::Unreleased => vec![("Unreleased", 1)],
        Chest::Relic => vec![("Relic", 1)],
    });
    assert_eq!(included, drops(&loaded, "Chest"));
    assert!(CaveTroll::roll(&mut LootRng::new(1)).items().count() >= 2);
}

#[test]
fn random_games_drop_the_same_as_json() {
    for game in games(13, true).take(scaled(100)) {
        let (json, root) = (Tables::from_json(game.json()).unwrap(), game.root_name());
        let [loot, json] = [load(game.loot()), json].map(|it| drops_in("Swamp", &it, &root));
        assert_eq!(loot, json, "{}", game.loot());
    }
}

#[test]
fn entries_alone_make_the_table_loot() {
    assert_eq!(chance(&load("const N = 3; Gold: N, Gem: 1"), "Loot", "Gold"), "3/4");
}

#[test]
fn names_are_read_as_rust_reads_them() {
    for (written, name) in [
        (r#""a \"b\" \\ \'c\' \x41\u{e9}\u{1_F600}""#, "a \"b\" \\ 'c' Aé😀"),
        ("\"long \\\r\n    name\"", "long name"),
        (r##"r#"a "b" \n"#"##, r#"a "b" \n"#),
        (r#"r"a\b""#, r"a\b"),
        (r#""http://a /* b */ “c”""#, "http://a /* b */ “c”"),
        ("r#type", "type"),
        ("E\u{301}pe\u{301}e", "Épée"),
        ("स्वर्ण", "स्वर्ण"),
    ] {
        assert_eq!(chance(&load(format!("{written}: 1, r: 3")), "Loot", name), "1/4");
    }
}

#[test]
fn a_file_reads_the_same_however_it_is_saved() {
    let clean = "// Chests\nenum Chest {\n    Gold: 3, // common\n    Gem: 1,\n}\n";
    let utf16 = format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        format!("\u{feff}{clean}"),
        clean.replace('\n', "\r\n"),
        clean.replace('\n', "\r"),
        clean.replace(' ', "\u{a0}"),
        clean.replace(' ', "\t"),
        format!("{clean}\u{feff}// joined from two files, with no last line end"),
    ];
    for bytes in texts.map(String::into_bytes).into_iter().chain([utf16]) {
        assert_eq!(chance(&load(bytes), "Chest", "Gem"), "1/4");
    }
}

#[test]
fn files_may_name_pity_states_that_loading_has_no_use_for() {
    let tables = Tables::builder()
        .text("a.loot", "pity Luck; enum A { X: 1 }")
        .text("b.loot", "pity Fate; enum B { Y: 1 => A }");
    assert_eq!(chance(&tables.build().unwrap(), "B", "X"), "1/1");
}
