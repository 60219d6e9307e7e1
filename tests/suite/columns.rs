//! Columns of a sheet that go by another name, or are not read.

use loot_table::odds::Odds;
use loot_table::{Problem, ProblemKind, Table, Tables, loot_table};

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

/// The lints of a sheet, whether they refuse it or not.
fn lints(sheet: &str) -> Vec<Problem> {
    Tables::from_csv(sheet).map_or_else(|error| error.problems().into(), |it| it.warnings().into())
}

/// The message of a sheet's one problem, which is an unread column.
#[track_caller]
fn unread(sheet: &str) -> String {
    let [problem] = &lints(sheet)[..] else { panic!("{sheet}\n{:?}", lints(sheet)) };
    assert_eq!(
        (problem.warning_name(), problem.line()),
        (Some("unread_column"), Some(1)),
        "{problem}"
    );
    problem.message().into()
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
        ("chance ‰", "10"),
        ("Chance (per 1000)", "10"),
        ("per 10000", "100"),
        ("rate /200", "2"),
        ("1 in", "100"),
        ("One in…", "100"),
        ("odds (1 in N)", "100"),
        ("1 in", "1%"),
        ("chance", "10‰"),
    ] {
        let sheet = beside_weight(heading, cell);
        assert_eq!((crown(&sheet).as_str(), warnings(&sheet)), ("1/100", vec![]), "{sheet}");
    }
}

#[test]
fn a_bare_certainty_is_refused_and_always_drops_as_a_row_without_odds() {
    loot_table! { struct Boss { Crown, Gem: 50% } }
    let sheet = |cell| beside_weight("drop rate", cell) + "\nBoss,all_of,Gem,50%,\n";
    for (cell, doubt) in [("1", "could mean 1% or 100%"), ("100", "could mean 100% or 1/100")] {
        let [problem] = &lints(&sheet(cell))[..] else { panic!("{cell}") };
        let place = (problem.kind(), problem.line(), problem.column());
        assert_eq!(place, (ProblemKind::Invalid, Some(2), Some(5)));
        assert!(problem.message().contains(doubt), "{problem}");
    }
    // Release 0.1 did not read such a cell.
    let edited = load(&sheet("Always"));
    let drops = |table: Table<'_>| rolls(200, |rng| table.drops(rng).unwrap());
    assert_eq!(drops(edited.get("Boss").unwrap()), drops(Boss::table()));
}

#[test]
fn a_heading_gives_the_unit_of_its_chances() {
    for (heading, cell, chance) in [
        ("chance ‰", "90", "9/100"),
        ("chance per 1000", "90", "9/100"),
        ("per mille", "2.5", "1/400"),
        ("chance per 1000", "40 + 50", "9/100"),
        ("1 in", "500", "1/500"),
        ("one in", "16,384", "1/16384"),
    ] {
        let sheet = format!("table,kind,name,{heading}\nBoss,all_of,Crown,\"{cell}\"");
        assert_eq!((crown(&sheet).as_str(), warnings(&sheet)), (chance, vec![]), "{sheet}");
    }
    assert!(Tables::from_csv("table,kind,name,1 in\nBoss,all_of,Crown,0").is_err());
}

#[test]
fn an_unread_column_gets_its_best_fix_and_keeps_its_drops_if_marked_or_allowed() {
    let drops = |sheet: &str| {
        let tables = load(&format!("{sheet}\nBoss,all_of,Gem,50%\n"));
        assert_eq!(tables.warnings(), [], "{sheet}");
        rolls(50, |rng| stacks(tables.get("Boss").unwrap().arg("unused", 0), rng))
    };
    let plain = drops(&beside_weight("notes", ""));
    for (heading, cell, fix) in [
        ("rarity", "Very rare", "under `chance` if they are odds"),
        ("rarity", "5", "under `chance` if they are odds"),
        ("rarity", "#REF!", "under `chance` if they are odds"),
        ("Häufigkeit", "2,5 %", "under `chance` if they are odds"),
        ("drop rate", "Rare", "under `chance`,"),
        ("type", "all_of", "under `kind`"),
        ("enabled", "FALSE", "under `if`"),
        ("item", "Hat", "under `name`"),
        ("", "1%", "column E (no heading)"),
    ] {
        let message = unread(&beside_weight(heading, cell));
        assert!(
            message.contains(fix) && message.contains(&format!("row 2 has `{cell}`")),
            "{message}"
        );
        assert_eq!(drops(&beside_weight(&format!("# {heading}"), cell)), plain);
        let allowed = beside_weight(&format!("{heading},allow"), cell) + ",unread_column";
        assert_eq!(drops(&allowed), plain);
    }
    for heading in ["note", "Notes", "comment", "COMMENTS", "Description"] {
        assert_eq!(drops(&beside_weight(heading, "5%")), plain);
    }
    for (heading, cell) in [("rarity", "-"), ("drop rate", "Always"), ("drop rate", "100%")] {
        assert_eq!(drops(&beside_weight(heading, cell)), plain);
    }
}

#[test]
fn no_filled_cell_escapes() {
    for (sheet, advice) in [
        ("table,name,weight,x\nT,A,1,\n,,,5\n", "row 3 has `5`"),
        ("table,name,weight\nT,A,1\n,,,,5\n", "column E (no heading)"),
        ("table,name,weight,x\nconst N = 2,,,3\nT,A,N,\n", "row 2 has `3`"),
        ("table,name,weight,drop rate\nT,A,1,25%\nT,B,3,75%", "keep a row's odds in one cell"),
        ("table,name,weight,drop rate\nT,A,,25%\nT,B,3,75%", "other rows take their odds from it"),
        ("table,name,weight,allow\nT,A,1,yes\nT,B,1,members only", "(`allow`)"),
    ] {
        assert!(unread(sheet).contains(advice), "{}", unread(sheet));
    }
}

#[test]
fn a_column_may_number_the_rows() {
    let sheet = |heading: &str, [a, b, c]: [&str; 3]| {
        format!("{heading},table,name,weight\n{a},T,A,1\n# ,T,Old,1\n{b},T,B,1\n{c},T,C,1")
    };
    for (heading, cells) in [
        ("no.", ["1", "2", "3"]),
        ("row", ["1", "3", "4"]),
        ("ID", ["7", "8", "9"]),
        ("", ["0", "1", "2"]),
    ] {
        assert_eq!(lints(&sheet(heading, cells)), []);
    }
    for cells in
        [["3", "4", "5"], ["1", "2", ""], ["1", "2", "4"], ["1", "1", "1"], ["2", "1", "3"]]
    {
        unread(&sheet("stars", cells));
    }
    unread("table,kind,name,rarity\nT,all_of,A,1\nT,,B,2");
}

#[test]
fn a_synonym_is_read_only_where_the_column_itself_is_absent() {
    let both = "table,item,name,weight,allow\nBoss,Hat,Crown,1,unread_column\nBoss,Hat,Rock,3,";
    assert_eq!(crown(both), "1/4");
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
