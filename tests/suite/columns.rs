//! Columns of a sheet that go by another name, or are not read.

use loot_table::Tables;
use loot_table::odds::Odds;

use crate::support::{rolls, stacks};

fn load(sheet: &str) -> Tables {
    Tables::from_csv(sheet).unwrap_or_else(|error| panic!("{error}\n{sheet}"))
}

fn crown(sheet: &str) -> String {
    let rate = Odds::of(load(sheet).get("Boss").unwrap()).rate("Crown").unwrap();
    rate.chance.fraction().unwrap()
}

fn warnings(sheet: &str) -> Vec<&'static str> {
    load(sheet).warnings().iter().filter_map(|warning| warning.warning_name()).collect()
}

/// A row with no odds, and one more cell.
fn beside_weight(heading: &str, cell: &str) -> String {
    format!("table,kind,name,weight,{heading}\nBoss,all_of,Crown,,\"{cell}\"")
}

#[test]
fn odds_under_a_synonym_are_read_where_a_row_has_none() {
    for (heading, cell) in [
        ("drop rate", "1%"),
        ("Probability", "1 in 100"),
        ("odds", "1/100"),
        ("Drop rate (%)", "1"),
        ("percent", "1,0"),
        ("probability 0–1", "0.01"),
    ] {
        let sheet = beside_weight(heading, cell);
        assert_eq!((crown(&sheet).as_str(), warnings(&sheet)), ("1/100", vec![]), "{sheet}");
    }
}

#[test]
fn odds_under_any_other_heading_are_an_error_that_names_it() {
    for (heading, cell) in [
        ("rarity", "1/128"),
        ("rarity", "Rare (1/128)"),
        ("%", "1%"),
        ("%", "1"),
        ("spawn chance", "0.01"),
        ("Häufigkeit", "2,5 %"),
        ("Häufigkeit", "1/1.000"),
        ("how often", "5 percent"),
        ("how often", "~1 in 5,000"),
    ] {
        let error = Tables::from_csv(beside_weight(heading, cell)).unwrap_err();
        let [problem] = error.problems() else { panic!("{error}") };
        assert!(problem.message().contains(&format!("`{cell}` in column E (`{heading}`)")));
        let as_notes = beside_weight(&format!("# {heading}"), cell);
        assert_eq!((crown(&as_notes).as_str(), warnings(&as_notes)), ("1/1", vec![]));
    }
    let unheaded = Tables::from_csv(beside_weight("", "1%")).unwrap_err();
    assert!(unheaded.to_string().contains("column E (no heading)"));
}

#[test]
fn a_cell_that_is_not_odds_leaves_the_drops_alone() {
    let drops = |sheet: &str| {
        let tables = load(&format!("{sheet}\nBoss,all_of,Gem,50%"));
        rolls(50, |rng| stacks(tables.get("Boss").unwrap().arg("unused", 0), rng))
    };
    for (heading, cell, is_warned) in [
        ("drop rate", "100%", false),
        ("rarity", "Always", false),
        ("notes", "was 5% before the winter patch", false),
        ("added", "2026-01-08", false),
        ("drop rate", "Rare", true),
        ("rarity", "0", true),
        ("rarity", "#REF!", true),
        ("mass", "0.5", true),
        ("markup", "150%", true),
    ] {
        let sheet = beside_weight(heading, cell);
        assert_eq!(drops(&sheet), drops(&beside_weight("notes", "")), "{sheet}");
        assert_eq!(warnings(&sheet).len(), usize::from(is_warned), "{sheet}");
    }
}

#[test]
fn other_data_gets_one_warning_and_no_meaning() {
    let sheet = |heading: &str, cell: &str| {
        format!("table,name,weight,{heading}\nBoss,Crown,1,{cell}\nBoss,Rock,3,{cell}\nBag,Gem,1,")
    };
    for (heading, cell) in [
        ("stack size", "10-50"),
        ("stack size", "2d6"),
        ("drop_chance", "5%"),
        ("hard pity", "90"),
        ("name2", "Sword"),
        ("weight2", "4"),
        ("needs", "level >= 20"),
        ("leads to", "Bag"),
    ] {
        let tables = load(&sheet(heading, cell));
        let [warning] = tables.warnings() else { panic!("{heading}: {:?}", tables.warnings()) };
        assert_eq!((warning.line(), warning.column()), (Some(1), Some(4)));
        assert!(warning.to_string().ends_with("[unread_column]"));
        assert!(
            warning
                .message()
                .contains(&format!("(`{heading}`) is not read, but row 2 has `{cell}`"))
        );
        assert_eq!(crown(&sheet(heading, cell)), "1/4");
        assert_eq!(warnings(&sheet(&format!("#{heading}"), cell)), [""; 0]);
    }
    assert_eq!(warnings("id,table,name,weight\n1,T,A,1\n2,T,B,1\n3,T,C,1"), [""; 0]);
}

#[test]
fn a_synonym_stays_notes_beside_the_column_itself() {
    assert_eq!(crown("table,item,name,weight\nBoss,Hat,Crown,1\nBoss,Hat,Rock,3"), "1/4");
    assert_eq!(crown("loot table,item,drop rate\nBoss,Crown,25%\nBoss,Rock,rest"), "1/4");
}

#[test]
fn fractions_of_one_drop_as_their_percentages_do() {
    let drops = |sheet: &str| {
        let tables = load(sheet);
        rolls(200, |rng| stacks(tables.get("T").unwrap().arg("unused", 0), rng))
    };
    let percent = drops("table,name,chance\nT,A,30%\nT,B,0.5%\nT,C,1/8\nT,D,rest");
    for heading in ["chance 0-1", "Chance (0–1)"] {
        assert_eq!(
            drops(&format!("table,name,{heading}\nT,A,0.3\nT,B,5E-03\nT,C,1/8\nT,D,rest")),
            percent
        );
    }
    assert!(Tables::from_csv("table,kind,name,chance01\nT,all_of,A,0.3").is_err());
}

#[test]
fn allow_silences_an_entry_a_table_or_the_sheet() {
    let twice = "table,name,weight,allow\nT,A,1,\nT,A,1,CELL\nU,A,1,\nU,A,1,\n";
    let with = |cell: &str, row: &str| warnings(&(twice.replace("CELL", cell) + row));
    assert_eq!(with("", ""), ["repeated_row"; 2]);
    assert_eq!(with("cut_chance; repeated_row", ""), ["repeated_row"]);
    assert_eq!(with("", "U,,,repeated_row"), ["repeated_row"]);
    assert_eq!(with("", ",,,repeated_row"), [""; 0]);
    assert!(with("repeated_rows", "").contains(&"unknown_warning"));
    assert_eq!(warnings("table,name,weight,price,allow\nT,A,1,5,unread_column"), [""; 0]);
}

#[test]
fn an_allow_column_of_other_text_is_notes() {
    assert_eq!(
        warnings("table,name,weight,allow,allow\nT,A,1,yes,\nT,B,1,members only,no"),
        [""; 0]
    );
}
