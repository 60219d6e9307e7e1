//! `cargo loot export`.

use serde_json::{Value, json};

use crate::{Folder, HOSTILE};

const GAME: &str = r#"loot_table! { pity Luck;
    struct Boss(level: u8) {
        #[pity(by = 2)] Egg: 25%,
        "Old sword" { Keen: 20%, Gem { Flawless: 10% }: 50% }: 50% if (level >= 9),
        Purse => Bag,
    }
    struct Bag cap 1 { Gold(2..=6): 1/3 }
}"#;

fn game() -> Folder {
    Folder::with(&[("game.rs", GAME)])
}

#[test]
fn json_has_all_that_a_disclosure_needs() {
    let document = game().json("export game.rs");
    assert_eq!(document, game().json("odds game.rs --all"));
    let [boss, bag] = [0, 1].map(|at| &document["tables"][at]);
    assert_eq!((&boss["args"], &boss["chosen_args"]), (&json!({ "level": 9 }), &json!(["level"])));
    assert_eq!(boss["items"], game().json("odds game.rs --arg level=9")["items"]);
    assert_eq!(boss["caps"], json!([{ "table": "Bag", "cap": 1 }]));
    let egg = &boss["pity"][0];
    assert_eq!((&egg["base_chance"], &egg["exact"]), (&json!(0.25), &json!("4/7")));
    assert_eq!(egg["rule"], "25% (1/4) before pity, certain on roll 2");
    let properties = boss["properties"].as_array().unwrap().iter();
    assert_eq!(
        properties
            .map(|own| json!([own["name"], own["exact"], own["share_of_stacks"]]))
            .collect::<Value>(),
        json!([
            ["Old sword { Gem }", "1/4", 0.5],
            ["Old sword { Gem { Flawless } }", "1/40", 0.05],
            ["Old sword { Keen }", "1/10", 0.2],
        ])
    );
    assert_eq!((&bag["nothing_exact"], &bag["is_root"]), (&json!("2/3"), &json!(false)));

    let swept = game().json("export game.rs --arg level=8..=9");
    let args: Value =
        swept["tables"].as_array().unwrap().iter().map(|own| own["args"].clone()).collect();
    assert_eq!(args, json!([{ "level": 8 }, { "level": 9 }, {}]));
}

#[test]
fn markdown_and_csv_say_the_same() {
    let markdown = game().out("export game.rs --markdown");
    let csv = game().out("export game.rs --csv");
    for (in_markdown, in_csv) in [
        ("| 2 to 6 | 1/3 |", ",item,,,,,,1,3,2,6,"),
        ("- Egg: 25% (1/4) before pity, certain on roll 2", "before pity, certain on roll 2\"\n"),
        ("- Bag: one roll gives at most 1 stack", "Bag: one roll gives at most 1 stack\n"),
        (r"level \= 9, where no value was given for level.", "\nBoss,level = 9,Egg,"),
        (r"| Old sword \{ Keen \} | 10% | 1/10 | 20% |", "Old sword { Keen },0.1,"),
    ] {
        assert!(markdown.contains(in_markdown), "{in_markdown}: {markdown}");
        assert!(csv.contains(in_csv), "{in_csv}: {csv}");
    }
}

#[test]
fn names_stay_text() {
    let folder = Folder::with(&[("t.json", &HOSTILE.replace("</title>", "=</title>"))]);
    for command in ["export", "list", "sources --item =1+1", "export --values prices.csv"] {
        std::fs::write(folder.0.path().join("prices.csv"), "name,value\nOther,1").unwrap();
        let markdown = folder.out(&format!("{command} t.json --markdown"));
        let unescaped = markdown.replace("\\<", "").replace("\\*", "").replace("\\|", "");
        assert!(
            !unescaped.contains(['<', '*', '\x1b']) && !unescaped.contains("a|b"),
            "{markdown}"
        );
        let csv = folder.out(&format!("{command} t.json --csv"));
        for row in csv::Reader::from_reader(csv.as_bytes()).records() {
            assert!(row.unwrap().iter().all(|cell| !cell.starts_with('=')), "{csv}");
        }
    }
}

#[test]
fn names_stay_text_whatever_separates_the_cells() {
    let game = r#"{ "tables": { "t;=1+1;": { "one_of": [
        { "name": "a;=1+1", "weight": 1 },
        { "name": "b;\"@x;-1;", "weight": 1 },
        { "name": "c\t=1+1", "weight": 1 } ] } } }"#;
    let folder = Folder::with(&[("t.json", game)]);
    for command in ["export", "odds", "list", "sources --item a;=1+1"] {
        let csv = folder.out(&format!("{command} t.json --csv"));
        assert!(csv.contains(";'=1+1"), "{csv}");
        for separator in *b",;\t" {
            let mut reader = csv::ReaderBuilder::new();
            let reader = reader.delimiter(separator).flexible(true).from_reader(csv.as_bytes());
            let rows: Vec<_> = reader.into_records().map(Result::unwrap).collect();
            for cell in rows.iter().flatten() {
                assert!(!cell.trim_start_matches('"').starts_with(['=', '@', '-']), "{csv}");
            }
        }
    }
}

#[test]
fn a_table_that_fails_keeps_its_place_and_loses_no_other() {
    let folder = Folder::with(&[
        ("a.loot", "enum Small(level: i8) { A: (1 + level) }"),
        ("bad.loot", "enum Bad { A: 1 => Absent }"),
        ("game.rs", GAME),
    ]);
    let ran = folder.run("export . --json --arg level=200");
    let document: Value = ran.out.parse().unwrap();
    let tables = document["tables"].as_array().unwrap().iter();
    let mut failed: Vec<_> =
        tables.map(|own| (own["table"].as_str().unwrap(), own["error"].is_string())).collect();
    failed.sort_unstable();
    assert_eq!(failed, [("Bad", true), ("Bag", false), ("Boss", false), ("Small", true)]);
    assert_eq!(ran.status, 1);
}

#[test]
fn an_item_that_needs_other_arguments_is_listed_with_them() {
    let folder = Folder::with(&[(
        "t.loot",
        "struct Ore(silk: bool) { Gem if (!silk), Block: 25% if silk }",
    )]);
    let block = &folder.json("export t.loot")["tables"][0]["elsewhere"][0];
    assert_eq!((&block["exact"], &block["args"]), (&json!("1/4"), &json!({ "silk": true })));
    assert!(folder.lines("export t.loot").contains(&"Block 25% 0.25 1/4 silk = true".into()));
    assert_eq!(folder.json("export t.loot --arg silk=false")["tables"][0]["elsewhere"], json!([]));
}
