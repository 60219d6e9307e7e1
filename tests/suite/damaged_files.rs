//! A file that is broken, cut off, in a code page or nearly ours never just loses its tables.

use loot_table::odds::Odds;
use loot_table::{LootRng, ProblemKind, Tables};
use serde_json::Value;

use crate::folder_cases::{LISTED, REFUSED, SOUND};
use crate::folders::Folder;
use crate::reference::generate::games;

const JSON: &str = r#"{ "$schema": "loot.schema.json", "comment": "Winter",
  "const": { "RARE": 250 },
  "types": { "Biome": ["Lake", "Sea"] },
  "tables": {
    "Hoard": { "params": ["biome: Biome"], "all_of": [
      { "name": "Épée", "with": [{ "name": "Keen", "chance": "10%" }] },
      { "name": "Pearl", "chance": "1/RARE", "if": "biome is Sea", "pity": [{ "by": 300 }] },
      { "name": "Gems", "one_of": [{ "name": "Ruby", "weight": 12 }, { "name": "Opal", "weight": 35 }] } ] } },
  "patch": { "Fish": { "remove": ["Cod"], "add": [{ "name": "Eel", "weight": 25 }] } },
  "assert": ["chance(Fish, Eel) == 25/26"] }"#;

/// Its declarations, each of which is sound with those before it.
const LOOT: [&str; 6] = [
    "// Winter\nconst RARE = 250;",
    "\ntype Biome = Lake | Sea;",
    "\n/* Gems */ enum Gem { Ruby: 12, \"Tiger's Eye\": 35 }",
    "\n#[allow(loot::never_drops)]\nstruct Hoard(biome: Biome) {\n    Épée { Keen: 10% },\n    \
     #[pity(by = 300)] Pearl: 1/RARE if (biome is Sea),\n    Gems[2] => Gem,\n    Crown: 1%,\n}",
    "\npatch Fish { remove Cod; Eel: 25 }",
    "\nassert chance(Fish, Eel) == 25/26;",
];

#[test]
fn a_file_in_a_folder_is_an_error_unless_it_is_plainly_something_else() {
    for &(name, bytes, complaint) in REFUSED {
        let folder = Folder::new("refused", &[SOUND]);
        folder.write(name, bytes);
        let error = folder.error();
        assert!(error.starts_with(name) && error.contains(complaint), "{complaint}: {error}");
        std::fs::remove_file(folder.0.join(name)).unwrap();
        assert_eq!(chance_of(&folder.load().unwrap(), "Fish", "Cod"), "3/4");
    }
    for &(name, bytes) in LISTED {
        let folder = Folder::new("listed", &[SOUND]);
        folder.write(name, bytes);
        let shown = String::from_utf8_lossy(bytes);
        assert_eq!(folder.skipped(), [format!("{name}: it holds no tables")], "{shown}");
    }
}

#[test]
fn every_file_that_cannot_be_opened_is_named() {
    let folder = Folder::new("unopened", &[SOUND, ("a.ods", "PK"), ("b.xls", "")]);
    assert_eq!(folder.load().unwrap_err().problems().len(), 2);
}

#[test]
fn another_programs_json_is_skipped_at_any_size() {
    let tiles = format!(r#"{{ "tiles": [{}0] }}"#, format!("{:999}0,", "").repeat(34_000));
    let folder = Folder::new("vast", &[SOUND, ("map.json", &tiles)]);
    assert_eq!(folder.skipped(), ["map.json: it holds no tables"]);
    std::fs::remove_dir_all(folder.0).unwrap();
}

#[test]
fn a_workbook_with_macros_is_read() {
    let folder = Folder::new("macros", &[]);
    folder.write("t.xlsm", crate::xlsx::from_csv(&[("Drops", "table,name,weight\nT,A,1\nT,B,2")]));
    assert_eq!(chance_of(&folder.load().unwrap(), "T", "A"), "1/3");
}

fn chance_of(tables: &Tables, table: &str, item: &str) -> String {
    Odds::of(tables.get(table).unwrap()).rate(item).unwrap().chance.fraction().unwrap()
}

#[test]
fn other_encodings_are_refused_by_line_and_drop_as_before_once_saved_as_utf8() {
    for (name, text) in [
        ("t.csv", "table,name,weight\r\nT,Axe,3\r\nT,Épée,1"),
        ("t.loot", "enum T {\rAxe: 3,\rÉpée: 1 }"),
        (
            "t.json",
            "{\"tables\": {\"T\": {\"one_of\": [\n{\"name\": \"Axe\", \"weight\": 3},\n{\"name\": \"Épée\", \"weight\": 1}]}}}",
        ),
    ] {
        let load = |bytes: Vec<u8>| Tables::builder().text(name, bytes).build();
        let marked = format!("\u{feff}{text}");
        for (bytes, line) in [
            (text.chars().map(|c| c as u8).collect(), 3),
            (text.encode_utf16().flat_map(u16::to_le_bytes).collect(), 1),
            (text.encode_utf16().flat_map(u16::to_be_bytes).collect(), 1),
            (marked.chars().flat_map(|c| u32::from(c).to_le_bytes()).collect(), 1),
        ] {
            let error = load(bytes).unwrap_err();
            let start = format!("{name}: line {line} is not UTF-8 text: save the file as UTF-8");
            assert!(error.to_string().starts_with(&start), "{error}");
            assert_eq!(error.kind(), ProblemKind::Format);
        }
        for bytes in [text.into(), marked.encode_utf16().flat_map(u16::to_be_bytes).collect()] {
            assert_eq!(chance_of(&load(bytes).unwrap(), "T", "Épée"), "1/4");
        }
    }
}

/// A mod's folder, in which the file `name` stands beside a sound one.
struct Mod(Folder, &'static str);

impl Mod {
    fn new(folder: &str, name: &'static str) -> Self {
        Self(Folder::new(folder, &[("sound.loot", "enum Eels { Elver: 1 }")]), name)
    }

    /// The drops of every table with that file's content, unless it is refused.
    fn drops(&self, bytes: &[u8]) -> Option<Vec<(&'static str, u32)>> {
        self.0.write(self.1, bytes);
        let tables = Tables::builder().text(SOUND.0, SOUND.1).patch_path(&self.0.0).build().ok()?;
        assert_eq!(tables.skipped(), [], "{}", String::from_utf8_lossy(bytes));
        let (rng, mut drops) = (&mut LootRng::new(1), Vec::new());
        for table in tables.iter().flat_map(|table| [table; 100]) {
            table.arg("biome", "Sea").without_pity().roll_into(rng, &mut drops).unwrap();
        }
        Some(drops)
    }
}

#[test]
fn json_that_is_cut_at_any_byte_is_refused() {
    let winter = Mod::new("cut_json", "winter.json");
    assert!(winter.drops(JSON.as_bytes()).is_some());
    let random = games(5, true).map(|game| game.json()).filter(|json| json.len() < 1_000).take(3);
    for text in random.chain([JSON.into()]) {
        for end in 0..text.trim_end().len() {
            assert_eq!(winter.drops(&text.as_bytes()[..end]), None, "{end} of {text}");
        }
    }
}

#[test]
fn a_loot_file_that_is_cut_at_any_byte_is_refused_or_has_only_whole_declarations() {
    let (winter, text) = (Mod::new("cut_loot", "winter.loot"), LOOT.concat());
    for whole in 0..=LOOT.len() {
        let start = LOOT[..whole].concat().len();
        let expected = winter.drops(&text.as_bytes()[..start]);
        assert_eq!(expected.is_some(), whole > 0);
        for end in start + 1..start + LOOT.get(whole).map_or(0, |next| next.len()) {
            let rest = String::from_utf8_lossy(&text.as_bytes()[start..end]);
            let drops = winter.drops(&text.as_bytes()[..end]);
            assert!(drops.is_none() || drops == expected, "{rest}");
        }
    }
}

#[test]
fn a_last_constant_needs_its_semicolon_or_a_line_end() {
    let game = Tables::builder().text("t.loot", "enum T { A: 1, B: N }");
    let load = |text: &str| game.clone().text("n.loot", text).build();
    assert!(load("const N = 25").unwrap_err().to_string().contains("cut off: add the `;`"));
    for text in ["const N = 25;", "const N = 25\n", "const N = 25 // rare"] {
        assert_eq!(chance_of(&load(text).unwrap(), "T", "A"), "1/26");
    }
}

/// A pointer to each object in `value`.
fn objects(value: &Value, at: String, found: &mut Vec<String>) {
    for (key, inner) in value.as_object().into_iter().flatten() {
        objects(inner, format!("{at}/{key}"), found);
    }
    for (key, inner) in value.as_array().into_iter().flatten().enumerate() {
        objects(inner, format!("{at}/{key}"), found);
    }
    found.extend(value.is_object().then_some(at));
}

#[test]
fn a_stray_key_at_any_level_is_refused_and_a_comment_changes_nothing() {
    let (winter, whole) = (Mod::new("stray_json", "winter.json"), JSON.parse::<Value>().unwrap());
    let (expected, mut places) = (winter.drops(whole.to_string().as_bytes()), Vec::new());
    objects(&whole, String::new(), &mut places);
    assert!(expected.is_some() && places.len() == 15, "{places:?}");
    for place in places {
        let with = |key: &str, value: &Value| {
            let mut file = whole.clone();
            file.pointer_mut(&place).unwrap()[key] = value.clone();
            winter.drops(file.to_string().as_bytes())
        };
        for value in ["1", "null", "\"x y\"", "[]", "{}", r#"{ "$ref": 1 }"#] {
            let value: Value = value.parse().unwrap();
            for key in ["Version", "$ref", "weight "] {
                // A name of one's own can make a constant, which is unused.
                let drops = with(key, &value);
                assert!(drops.is_none() || place == "/const" && drops == expected, "{place}/{key}");
            }
        }
        assert_eq!(with("comment", &"text".into()), expected, "{place}");
    }
}

#[test]
fn a_stray_setting_anywhere_in_a_loot_file_is_refused_or_changes_nothing() {
    let (winter, text) = (Mod::new("stray_loot", "winter.loot"), LOOT.concat());
    let expected = winter.drops(text.as_bytes());
    for (at, _) in text.match_indices([' ', '\n']) {
        for stray in [" version = 1, ", " version = 1; ", " #[version] "] {
            let changed = [&text[..at], stray, &text[at..]].concat();
            let is_in_name = text[..at].ends_with("Tiger's");
            let drops = winter.drops(changed.as_bytes());
            assert!(drops.is_none() || drops == expected || is_in_name, "{changed}");
        }
    }
}
