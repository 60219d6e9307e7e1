//! Amounts, first match, caps, properties and `or_better`, as JSON and sheets spell them.

use loot_table::odds::Odds;
use loot_table::{LootRng, PityMap, Table, Tables, loot_table};

loot_table! {
    pity Luck;
    const FLINT = [10, 7, 4, 1];
    struct Boss(level: u8) cap 3 {
        Gold(2d6 - 1): (if level in 3..=7 { 50.5 } else { 10 })%,
        Sword(1..=2) { Affix[0..=2 unique] => Affix(level) },
        Rubble[min(1d2 + level, 3)] => Gravel(level),
    }
    first enum Gravel(level: u8) { Flint(3d6 * 10): 1/(FLINT[level]), Gravel(9..=36) }
    enum Affix(level: u8) { Flaming(1 + binomial(level, 1/3)): (0.5 * level), Keen: 2, Heavy: 1 }
    enum Banner { Six: 1%, Five: 2%, Twin: 20%, #[pity(by = 4, reset_by = [Twin], or_better = [Six, Five])] Four: 5%, Three: rest }
}

const JSON: &str = r#"{
  "tables": {
    "Boss": { "params": ["level: u8"], "cap": 3, "all_of": [
      { "name": "Gold", "quantity": "2d6-1", "chance": "(if level in 3..=7 { 50.5 } else { 10 })%" },
      { "name": "Sword", "quantity": "1..=2", "with": [{ "name": "Affix", "rolls": "0..=2 unique", "table": "Affix", "args": ["level"] }] },
      { "name": "Rubble", "rolls": "min(1d2 + level, 3)", "table": "Gravel", "args": ["level"] } ] },
    "Gravel": { "params": ["level: u8"], "first_of": [
      { "name": "Flint", "quantity": "3d6 * 10", "chance": "1/(FLINT[level])" }, { "name": "Gravel", "quantity": "9..=36" } ] },
    "Affix": { "params": ["level: u8"], "one_of": [
      { "name": "Flaming", "quantity": "1 + binomial(level, 1/3)", "weight": "0.5 * level" },
      { "name": "Keen", "weight": 2 }, { "name": "Heavy", "weight": 1 } ] },
    "Banner": { "one_of": [
      { "name": "Six", "chance": "1%" }, { "name": "Five", "chance": "2%" }, { "name": "Twin", "chance": "20%" },
      { "name": "Four", "chance": "5%", "pity": { "by": 4, "reset_by": ["Twin"], "or_better": ["Six", "Five"] } },
      { "name": "Three", "weight": "rest" } ] } },
  "const": { "FLINT": [10, 7, 4, 1] },
  "assert": ["chance(Boss(0), Sword { Keen, Heavy }) == 1/3"] }"#;

const SHEET: &str = "\
table|kind|params|name|weight|quantity|rolls|subtable|args|pity_by|pity_reset_by
const FLINT = [10, 7, 4, 1]
Boss|all_of cap 3|level: u8|Gold|(if level in 3..=7 { 50.5 } else { 10 })%|2d6-1
Boss|all_of||Sword||1-2|0-2 unique|with Affix|level
Boss|||Rubble|||min(1d2 + level, 3)|Gravel|level
Gravel|first_of|level: u8|Flint|1/(FLINT[level])|3d6 * 10
Gravel|||Gravel||9-36
Affix||level: u8|Flaming|0.5 * level|1 + binomial(level, 1/3)
Affix|||Keen|2
Affix|||Heavy|1
Banner|||Six|1%
Banner|||Five|2%
Banner|||Twin|20%
Banner|||Four|5%|||||4|Twin; Six, Five or better
Banner|||Three|rest
";

fn drops(boss: Table<'_>, banner: Table<'_>) -> Vec<String> {
    let (rng, mut pity, mut drops) = (&mut LootRng::new(1), PityMap::new(), Vec::new());
    for level in (0..10).cycle().take(500) {
        boss.arg("level", level)
            .roll_stacks(rng, |stack| {
                let properties = ["Flaming", "Keen", "Heavy"].map(|name| stack.property(name));
                drops.push(format!("{} {} {properties:?}", stack.item(), stack.quantity()));
            })
            .unwrap();
        banner.pity(&mut pity).roll(rng, |item, _| drops.push(item.into())).unwrap();
    }
    drops
}

#[track_caller]
fn assert_as_inline(tables: Result<Tables, loot_table::LoadError>) {
    let tables = tables.unwrap_or_else(|error| panic!("{error}"));
    let [boss, banner] = ["Boss", "Banner"].map(|name| tables.get(name).unwrap());
    assert!(drops(boss, banner) == drops(Boss::table(), Banner::table()));
}

fn respelt(text: &str, from: &str, to: &str) -> String {
    assert!(text.contains(from), "{from}");
    text.replace(from, to)
}

#[test]
fn json_gives_the_drops_of_the_inline_tables() {
    assert_as_inline(Tables::from_json(JSON));
    assert_as_inline(Tables::from_json(respelt(JSON, "[10, 7, 4, 1]", "\"[10, 7, 4, 1]\"")));
}

#[test]
fn a_sheet_gives_them_however_it_is_typed() {
    for (from, to) in [
        ("", ""),
        ("all_of cap 3", "All of, Cap: 3"),
        ("|all_of|", "|all_of cap 3|"),
        ("first_of", "First Of"),
        ("2d6-1", "2D6 – 1"),
        ("3d6 * 10", "3d6x10"),
        ("3d6 * 10", "3D6 × 10"),
        ("with Affix", "With\u{a0}Affix"),
        ("1/(FLINT[level])", "1 in (FLINT[level])"),
        ("1/(FLINT[level])", "1/([10,7,4,1][level])"),
        ("0.5 * level", "if level in 0..=9 { 0.5 * level } else { 0 }"),
        ("Twin; Six, Five or better", "Six or better; Five Or Better, Twin"),
        ("4, 1]\n", "4, 1];\n"),
    ] {
        assert_as_inline(Tables::from_csv(respelt(SHEET, from, to)));
    }
}

#[test]
fn a_slip_gets_one_error() {
    let json = [
        ("\"cap\": 3", "\"cap\": [3]", "expected a number or a string"),
        ("\"first_of\"", "\"firstof\"", "`first_of`"),
        ("[10, 7, 4, 1]", "[10, \"7\"]", "expected a number, found a string"),
        ("[10, 7, 4, 1]", "[10], \"PET\": \"1/5000\"", "write the chance like `1/PET`"),
        ("[10, 7, 4, 1]", "[10], \"a b\": 1", "`a b` cannot name a constant"),
        ("== 1/3", "== 1/4", "1/3"),
    ]
    .map(|(from, to, complaint)| (Tables::from_json(respelt(JSON, from, to)), complaint));
    let sheet = [
        ("|all_of|", "|all_of cap 4|", "another cap"),
        ("|all_of|", "|all_of cap|", "as in `all_of cap 6`"),
        ("with Affix", "with Afix", "`Affix`"),
        ("2d6-1", "1-2d6", "could be a range or a minus"),
        ("[10, 7, 4, 1]", "[1,500, 7]", "could be part of a number"),
    ]
    .map(|(from, to, complaint)| (Tables::from_csv(respelt(SHEET, from, to)), complaint));
    for (tables, complaint) in json.into_iter().chain(sheet) {
        let error = tables.expect_err(complaint);
        assert!(error.problems().len() == 1 && error.to_string().contains(complaint), "{error}");
    }
}

#[test]
fn a_point_in_an_expression_follows_the_sheet() {
    let sheet =
        |other| format!("table;params;name;weight\nT;luck: u8;A;1.500 * luck\nT;;B;{other}");
    let error = Tables::from_csv(sheet("2,5")).unwrap_err().to_string();
    assert!(error.contains("write `1500` or `1.5000`"), "{error}");
    let tables = Tables::from_csv(sheet("2.5")).unwrap();
    let rate = Odds::of(tables.get("T").unwrap()).arg("luck", 1).rate("A").unwrap();
    assert_eq!(rate.chance.fraction().unwrap(), "3/8");
}

#[test]
fn a_name_goes_before_a_phrase() {
    let sheet = "\
table,name,weight,subtable,pity_by,pity_reset_by,allow
T,Jacks or better,1,with luck,,
T,Jacks,1,,,
T,Pair,2,,3,Jacks or better,pity_takes_from_rarer
with luck,Coin,1,,,
luck,Clover,1,,,,";
    let json = r#"{ "tables": {
      "T": { "allow": ["pity_takes_from_rarer"], "one_of": [
        { "name": "Jacks or better", "weight": 1, "table": "with luck" }, { "name": "Jacks", "weight": 1 },
        { "name": "Pair", "weight": 2, "pity": { "by": 3, "reset_by": ["Jacks or better"] } } ] },
      "with luck": { "one_of": [{ "name": "Coin", "weight": 1 }] } } }"#;
    let [sheet, json] = [Tables::from_csv(sheet), Tables::from_json(json)]
        .map(|tables| Odds::of(tables.unwrap().get("T").unwrap()).items().unwrap());
    assert!(sheet.item("Coin").is_some());
    assert_eq!(sheet, json);
}
