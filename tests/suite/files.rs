//! JSON files, and the three ways in.

use std::error::Error;

use loot_table::odds::Odds;
use loot_table::{LoadError, PityMap, ProblemKind, Tables, include_tables, loot_table};

use crate::support::{rolls, stacks};

loot_table! {
    pity Luck;
    include "../examples/assets/loot.json";
    include "../examples/assets/monsters.csv";
    struct Raid { Leader => Wyrm, Minions[2] => Goblin }
}

#[test]
fn included_baked_and_loaded_tables_agree() {
    let mut luck = Luck::default();
    let typed = rolls(300, |rng| Wyrm::roll(rng, &mut luck).items().collect::<Vec<_>>());
    let loaded = Tables::load("../examples/assets/loot.json").unwrap();
    for tables in [include_tables!("../examples/assets/loot.json"), &loaded] {
        let (wyrm, mut pity) = (tables.get("Wyrm").unwrap(), PityMap::new());
        assert_eq!(rolls(300, |rng| stacks(wyrm.pity(&mut pity), rng)), typed);
        assert_eq!(Odds::of(wyrm).items(), Odds::of(Wyrm::table()).items());
        assert_eq!(
            tables.iter().map(|table| table.name()).collect::<Vec<_>>(),
            ["Wyrm", "Chest", "Gem", "Mine"]
        );
        assert!(tables.get("Raid").is_none());
    }
}

#[test]
fn inline_tables_can_roll_included_ones() {
    assert_eq!(Odds::of(Raid::table()).rate("Bones").unwrap().mean_quantity.to_f64(), 2.0);
}

fn one_of(entries: &str) -> String {
    format!(r#"{{ "tables": {{ "T": {{ "one_of": [{entries}] }} }} }}"#)
}

#[test]
fn numbers_are_read_from_their_text() {
    let json = one_of(
        r#"{ "name": "A", "weight": 0.1 }, { "name": "B", "weight": 9007199254740993 }, { "name": "C", "weight": 2e-1 }"#,
    );
    let tables = Tables::from_json(json).unwrap();
    let chance = Odds::of(tables.get("T").unwrap()).rate("A").unwrap().chance;
    assert_eq!(chance.fraction().unwrap(), "1/90071992547409933");
}

#[test]
fn a_repeated_row_adds_up_with_a_warning() {
    let tables = Tables::from_csv("table,name,weight\nT,A,1\nT,B,2\nT,A,1").unwrap();
    assert_eq!(Odds::of(tables.get("T").unwrap()).rate("A").unwrap().chance.to_f64(), 0.5);
    let [warning] = tables.warnings() else { panic!("{:?}", tables.warnings()) };
    assert!(
        warning.line() == Some(4) && warning.message().starts_with("this repeats an earlier row")
    );
}

#[test]
fn all_faults_come_in_one_run_with_their_places() {
    let json = r#"{ "tables": {
  "Chest": { "one_of": [
    { "name": "Gold", "wieght": 3 },
    { "name": "Gem", "weight": -1 },
    { "name": "Bag", "weight": 0, "table": "Bga" } ] },
  "Bag": { "all_of": [
    { "name": "Pet", "chance": 0.6 },
    { "name": "Ore", "quantity": "5..=3", "quantity": 1 } ] } } }"#;
    let expected = "\
JSON:3:23: table `Chest`, entry `Gold`: unknown key `wieght`: did you mean `weight`?
JSON:4:32: table `Chest`, entry `Gem`: a weight cannot be negative, and this is -1: write `0` for never
JSON:5:44: table `Chest`, entry `Bag`: there is no table `Bga`: did you mean `Bag`?
JSON:7:32: table `Bag`, entry `Pet`: the chance `0.6` could mean 0.6% or 60%: write it with `%`
JSON:8:34: table `Bag`, entry `Ore`: this range runs backwards: write `3..=5`
JSON:8:43: table `Bag`, entry `Ore`: the key `quantity` is given twice: remove one (the first is here: JSON:8:22)";
    assert_eq!(Tables::from_json(json).unwrap_err().to_string(), expected);
}

#[test]
fn each_slip_in_json_gets_one_message() {
    let entry = r#"{ "name": "A", "weight": 1 }"#;
    for (json, complaint) in [
        (String::new(), "is empty"),
        ("[]".into(), "expected an object with `tables`"),
        ("{}".into(), "has no `tables`"),
        (one_of(&format!("{entry},")), "remove the `,`"),
        (one_of(&format!("{entry} // note")), "use a `\"comment\"` key"),
        (one_of(entry) + "{}", "not valid JSON"),
        (one_of(""), "this table is empty"),
        (one_of(r#"{ "weight": 1 }"#), "no `name`"),
        (one_of(r#"{ "name": "A" }"#), "has no odds"),
        (one_of(r#"{ "name": "A", "weight": null }"#), "found `null`"),
        (one_of(r#"{ "name": "A", "weight": 1, "chance": "5%" }"#), "not both"),
        (one_of(r#"{ "name": "A", "weight": "luck" }"#), "add it to `params`"),
        (one_of(r#"{ "name": "A", "weight": 1, "table": "T" }"#), "T -> T"),
        (one_of(r#"{ "name": "A", "chance": "127/128" }"#), "127/128"),
        (
            format!(
                r#"{{ "tables": {{ "T": {{ "one_of": [{entry}] }}, "T": {{ "one_of": [{entry}] }} }} }}"#
            ),
            "two tables named `T`",
        ),
        (
            one_of(entry).replacen('{', r#"{ "assert": ["chance(T, A) < 5%"],"#, 1),
            "assertion failed",
        ),
    ] {
        let error = Tables::from_json(&json).unwrap_err();
        assert!(
            error.problems().len() == 1 && error.to_string().contains(complaint),
            "{json}\n{error}"
        );
    }
}

#[test]
fn pity_survives_a_reload_and_the_tables_a_failed_one() {
    let path = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("reloaded.csv");
    let save =
        |rows: &str| std::fs::write(&path, format!("table,name,chance,pity_by\n{rows}")).unwrap();
    let mut pity = PityMap::new();
    let mut roll = |tables: &Tables| {
        rolls(1, |rng| stacks(tables.get("T").unwrap().pity(&mut pity), rng)[0].0)[0]
    };

    save("T,Crown,0%,4\nT,Rock,rest,");
    let mut tables = Tables::load(&path).unwrap();
    assert_eq!(roll(&tables), "Rock");
    save("T,Crown,0%,4\nT,Mud,99%,");
    assert!(tables.reload(&path).unwrap_err().to_string().contains("reloaded.csv, row 2"));
    assert_eq!(roll(&tables), "Rock");
    save("T,Mud,rest,\nT,Crown,0%,4");
    tables.reload(&path).unwrap();
    assert_eq!([roll(&tables), roll(&tables)], ["Mud", "Crown"]);
}

#[test]
fn a_file_that_cannot_be_read_is_named() {
    for (path, complaint) in [
        ("missing.json", "cannot read"),
        ("callers", "this folder holds no tables"),
        ("Cargo.toml", "ends in `.json`"),
    ] {
        let error = Tables::load(path).unwrap_err().to_string();
        assert!(error.starts_with(path) && error.contains(complaint), "{error}");
    }
}

#[test]
fn an_error_tells_its_kind_its_place_and_its_cause() {
    fn is_ordinary<T: Clone + Eq + Send + Sync + std::panic::UnwindSafe + 'static>(_: &T) {}
    let missing = Tables::load("missing.json").unwrap_err();
    is_ordinary::<LoadError>(&missing);
    let cause = missing.source().unwrap().downcast_ref::<std::io::Error>().unwrap();
    assert_eq!((missing.kind(), cause.kind()), (ProblemKind::Io, std::io::ErrorKind::NotFound));
    assert_eq!(missing.problems()[0].file(), "missing.json");
    assert_eq!(missing, Tables::load("missing.json").unwrap_err());

    assert_eq!(Tables::load("Cargo.toml").unwrap_err().kind(), ProblemKind::Format);
    assert_eq!(Tables::from_csv(b"PK\x03\x04").unwrap_err().kind(), ProblemKind::Format);
    let failing = one_of(r#"{ "name": "A", "weight": 1 }"#).replacen(
        '{',
        r#"{ "assert": ["chance(T, A) < 5%"],"#,
        1,
    );
    assert_eq!(Tables::from_json(failing).unwrap_err().kind(), ProblemKind::Assertion);

    let error = Tables::from_csv("table,name,weight\nBag,A,1\nbag,B,1").unwrap_err();
    let [problem] = error.problems() else { panic!("{error}") };
    assert!(error.source().is_none() && problem.warning_name().is_none());
    assert_eq!((problem.kind(), problem.file()), (ProblemKind::Invalid, "CSV"));
    assert_eq!((problem.line(), problem.column()), (Some(3), Some(1)));
    assert_eq!((problem.table(), problem.entry()), (Some("bag"), Some("B")));
    assert_eq!(problem.other_ends()[0].line(), Some(2));
    assert!(error.to_string().ends_with("(the earlier spelling is here: CSV, row 2, column A)"));
}

#[test]
fn a_comment_is_a_table_if_it_holds_entries() {
    let table = r#"{ "params": [], "comment": { "a": [{}] }, "all_of": [{ "name": "A" }] }"#;
    for key in ["comment", "$schema"] {
        for (value, is_table) in [
            (table, true),
            (r#""a note""#, false),
            (r#"["one_of", [{}]]"#, false),
            (r#"{ "one_of": "picks one", "example": { "one_of": [{}] } }"#, false),
        ] {
            let json = format!(r#"{{ "tables": {{ "{key}": {value}, "T": {table} }} }}"#);
            assert_eq!(Tables::from_json(&json).unwrap().get(key).is_some(), is_table, "{json}");
        }
    }
}

#[test]
fn allow_silences_an_entry_a_table_or_the_file() {
    let json = r#"{ FILE "tables": { "T": { TABLE "one_of": [
        { "name": "A", "weight": 1 }, { ENTRY "name": "A", "weight": 1 } ] } } }"#;
    for place in ["FILE", "TABLE", "ENTRY", "nowhere"] {
        let json = json.replace(place, r#""allow": ["repeated_row"],"#);
        let json = json.replace("FILE", "").replace("TABLE", "").replace("ENTRY", "");
        let tables = Tables::from_json(&json).unwrap();
        assert_eq!(tables.warnings().len(), usize::from(place == "nowhere"), "{json}");
    }
}
