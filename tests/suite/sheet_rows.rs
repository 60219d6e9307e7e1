//! No row of a sheet is lost or changed in silence, however the sheet is sorted, cut or widened.

use std::collections::BTreeMap;

use loot_table::odds::Odds;
use loot_table::{LootRng, Tables};
use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use crate::xlsx;

/// The order of their rows has no bearing on their odds. `Bag` has no row that says its kind.
const SHEETS: [&str; 3] = [
    "name,table,weight\nGold,Boss,60\nSword,Boss,3\nzinc,Boss,12\nNail,Bag,1\nGem,Bag,25\n",
    "table,kind,name,chance,weight,quantity,subtable,notes\n\
     const NAILS = 12,,,,,,,\n\
     Boss,all_of,,,,,,\n\
     Boss,,Bones,,,,,\n\
     Boss,,Crown,\"1/1,250\",,,,\"rare, \"\"royal\"\"\"\n\
     Boss,,Purse,50%,,,Bag,\n\
     Bag,,Nail,,NAILS,2-12,,\n\
     Bag,,Épée,,30,,,\n",
    "roll,table,name\n01-50,Boss,Copper\n51-99,Boss,Silver\n00,Boss,Crown\n",
];

/// The chance and the mean quantity of each item of each table.
type Figures = BTreeMap<(String, String), [String; 2]>;

fn figures(tables: &Tables) -> Figures {
    let mut figures = Figures::new();
    for table in tables.iter() {
        for item in Odds::of(table).items().unwrap().iter() {
            let exact = [&item.chance, &item.mean_quantity].map(|it| it.fraction().unwrap());
            figures.insert((table.name().into(), item.name.to_string()), exact);
        }
    }
    figures
}

fn read(sheet: impl AsRef<[u8]>) -> Option<Figures> {
    Tables::from_csv(sheet).ok().as_ref().map(figures)
}

#[track_caller]
fn assert_refused(sheet: &str, complaint: &str) {
    let error = Tables::from_csv(sheet).unwrap_err();
    assert!(error.problems()[0].to_string().contains(complaint), "{sheet}\n{error}");
}

#[test]
fn a_shuffled_sheet_has_the_same_odds_if_its_header_is_first_and_is_refused_if_not() {
    let mut rng = LootRng::new(19);
    for sheet in SHEETS {
        let (whole, header) = (read(sheet).unwrap(), sheet.lines().next().unwrap());
        let mut rows = Vec::from_iter(sheet.lines());
        rows.sort_by_key(|row| row.to_lowercase());
        for _ in 0..150 {
            let text = rows.join("\n") + "\n";
            let expected = (rows[0] == header).then(|| whole.clone());
            assert_eq!(read(&text), expected, "{text}");
            let book = xlsx::from_csv(&[("Drops", &text)]);
            let loaded = Tables::builder().text("drops.xlsx", book).build();
            assert_eq!(loaded.ok().as_ref().map(figures), expected, "{text}");
            rows.shuffle(&mut rng);
        }
    }
}

#[test]
fn a_sheet_that_is_cut_is_refused_unless_its_last_row_has_every_cell() {
    for sheet in SHEETS {
        for end in 0..sheet.len() {
            let Some(found) = read(&sheet.as_bytes()[..end]) else { continue };
            let (kept, lost) = sheet.split_at(end);
            let lost = lost.split('\n').next().unwrap();
            let is_between_rows = kept.ends_with('\n') || lost.is_empty();
            // Of the cells that have commas, only the notes are last in their row.
            let is_in_last_cell = !lost.contains(',') || lost.starts_with("\"rare");
            assert!(is_between_rows || is_in_last_cell, "{kept}");
            assert_eq!(read(format!("{kept}\n")), Some(found));
        }
    }
    for cut in ["table,kind,name,chance\nBoss,all_of,Crown", "table,name,weight\nBoss,Crown,\"1"] {
        assert_refused(cut, "cut off");
    }
    let ended = read("table,kind,name,chance\nBoss,all_of,Crown\n").unwrap();
    assert_eq!(Some(ended), read("table,kind,name\nBoss,all_of,Crown"));
}

#[test]
fn a_stray_column_is_reported_unless_it_is_marked() {
    let cells = ["", "5", "1/8", "Very rare", "FALSE", "all_of", "#FFD700", "#old", "#NV", "2d6"];
    let mut rng = LootRng::new(19);
    for sheet in SHEETS {
        for _ in 0..150 {
            let heading =
                *["rarity", "type", "colour", "", "notes", "# rarity"].choose(&mut rng).unwrap();
            let (is_first, mut is_filled) = (rng.random(), false);
            let mut text = String::new();
            for (at, row) in sheet.lines().enumerate() {
                let cell = if at == 0 { heading } else { cells.choose(&mut rng).unwrap() };
                is_filled |= at > 0 && !cell.is_empty();
                text +=
                    &if is_first { format!("{cell},{row}\n") } else { format!("{row},{cell}\n") };
            }
            let is_marked = heading == "notes" || heading.starts_with('#');
            match Tables::from_csv(&text) {
                Ok(tables) => {
                    assert_eq!(Some(figures(&tables)), read(sheet), "{text}");
                    assert!(is_marked || !is_filled || !tables.warnings().is_empty(), "{text}");
                }
                Err(error) => assert!(is_first || !is_marked, "{text}\n{error}"),
            }
        }
    }
}

#[test]
fn a_header_is_found_below_any_number_of_sorted_rows() {
    let rows = String::from_iter((0..300).map(|at| format!("Item {at},Boss,1\n")));
    let sorted = format!("{rows}name,table,weight\nSword,Boss,3\n");
    assert_refused(&sorted, "row 1: this row stands above the header");
    let titled = format!("# Boss,Boss,2026\n{}", SHEETS[0]);
    assert_refused(&titled[2..], "start the row with `#` if it is a title");
    assert_eq!(read(titled), read(SHEETS[0]));
}

#[test]
fn a_value_that_starts_with_a_hash_is_no_comment() {
    let sheet = |first: &str| format!("# colour,table,name,weight\n{first},T,A,1\n,T,B,3\n");
    for first in ["#FFD700", "#old"] {
        assert_refused(&sheet(first), "could be a value, or leave its row out");
    }
    assert_eq!(read(sheet("# old")).unwrap(), read("table,name,weight\n#T,A,1\nT,B,3").unwrap());
    assert_eq!(read(sheet("#00FF00")).unwrap(), read(sheet("")).unwrap());
    for row in ["#NV,A,1", "#Н/Д,A,1", "T,#NV,1", "T,Err:502,1", "Fehler:522,A,1"] {
        assert_refused(&format!("table,name,weight\n{row}\nT,B,3"), "is a spreadsheet's error");
    }
}

#[test]
fn a_sheet_with_no_column_of_tables_is_named_after_its_file() {
    let load = |name: &str, bytes: &[u8]| Tables::builder().text(name, bytes).build();
    let sheet = "Boss drops\nname,weight\nconst GOLD = 60,\nGold,GOLD\nSword,3\n";
    let expected = read("table,name,weight\nBoss,Gold,60\nBoss,Sword,3").unwrap();
    assert_eq!(figures(&load("loot/Boss.csv", sheet.as_bytes()).unwrap()), expected);
    assert_eq!(
        figures(&load("Boss.xlsx", &xlsx::from_csv(&[("Sheet1", sheet)])).unwrap()),
        expected
    );
    assert_refused(sheet, "no `table` column");
    for sheet in ["Gold,60\nname,weight\nSword,3\n", "Bones,,\nname,kind,chance\nSword,all_of,3%\n"]
    {
        assert!(
            load("Boss.csv", sheet.as_bytes())
                .unwrap_err()
                .to_string()
                .contains("above the header")
        );
    }
}

#[test]
fn a_list_in_a_name_gets_a_warning() {
    let warnings = |allow: &str| {
        let tables =
            Tables::from_csv(format!("table,name,weight,allow\nT,Sword; Shield,1,{allow}"))
                .unwrap();
        Vec::from_iter(tables.warnings().iter().filter_map(|warning| warning.warning_name()))
    };
    assert_eq!((warnings(""), warnings("list_in_name")), (vec!["list_in_name"], vec![]));
}
