//! The answers that a report saves. The browser tests open the page.

use std::io::Read;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

use crate::Folder;

fn unpacked(html: &str) -> String {
    let script = html.split_once("<script id=\"saved\"").unwrap().1.split_once('>').unwrap().1;
    let packed = BASE64_STANDARD.decode(script.split_once('<').unwrap().0).unwrap();
    let mut lines = String::new();
    flate2::read::GzDecoder::new(&packed[..]).read_to_string(&mut lines).unwrap();
    lines
}

impl Folder {
    /// The lines that are saved in the report of these paths.
    pub fn saved(&self, words: &str) -> String {
        unpacked(&self.out(&format!("report {words} -o -")))
    }
}

#[track_caller]
fn find(lines: &str, key: Value) -> Value {
    let line = lines.lines().find_map(|line| line.strip_prefix(&format!("{key}\t")));
    serde_json::from_str(line.unwrap_or_else(|| panic!("{key} is not saved"))).unwrap()
}

fn saved(name: &str, text: &str) -> String {
    Folder::with(&[(name, text)]).saved(name)
}

fn wait(lines: &str, table: &str, item: &str) -> Value {
    find(lines, json!(["curve", find(lines, json!(["wait", [table, true, []], item]))]))
}

#[test]
fn pity_is_charted_by_path() {
    let lines = saved(
        "t.csv",
        "table,name,weight,subtable,pity_by\n\
         Banner,Five,1%,FiveStar,9\nBanner,Four,rest,FourStar,\n\
         FiveStar,Featured,1,,2\nFiveStar,Standard,1,,\n\
         FourStar,Featured,1,,2\nFourStar,Standard,1,,",
    );
    assert_eq!(wait(&lines, "Banner", "Five.Featured")["worst_case"], 18);
    assert_ne!(wait(&lines, "Banner", "Four.Featured"), wait(&lines, "Banner", "Featured"));
}

#[test]
fn an_item_with_another_source_keeps_its_own_curve() {
    let lines = saved(
        "t.csv",
        "table,name,weight,subtable,pity_by\n\
         Boss,Gem,1,,10\nBoss,Bag,9,Pouch,\nPouch,Gem,1,,2\nPouch,Coin,1,,",
    );
    let worst = |item| wait(&lines, "Boss", item)["worst_case"].take();
    assert_eq!([worst("Boss.Gem"), worst("Gem")], [10, 2]);
}

#[test]
fn equal_chances_share_a_curve() {
    let lines = saved("t.loot", "enum T { A: 1, B: 1, C: 2 }");
    let curve = |item| find(&lines, json!(["wait", ["T", true, []], item]));
    assert!(curve("A") == curve("B") && curve("A") != curve("C"));
    // 1 - 0.75^n first reaches 90% at 9.
    assert_eq!(wait(&lines, "T", "B")["rolls_for_90"], 9);
}

#[test]
fn tables_are_shown_where_their_items_drop() {
    let lines = saved(
        "t.loot",
        "enum Deep(level: u32, boss: bool) { Coin: 9, Crown: 1 if (level >= 40 && boss) }
         enum Outer(depth: u32) { Down: 1 => Deep(depth * 2, true) }
         enum Ore(silk: bool) { Block: 1 if silk, Gem: 1 if (!silk), Nothing: rest }
         enum Party(players: u8) { Nothing: ([9, 4, 1][players - 1]), Rune: 1 }",
    );
    let shown = |table| find(&lines, json!(["defaults", table]));
    assert_eq!(shown("Deep"), json!(["level=40", "boss=true"]));
    assert_eq!(shown("Outer"), json!(["depth=20"]));
    let ore = find(&lines, json!(["table", ["Ore", true, ["silk=false"]]]));
    assert_eq!(ore["items"]["columns"]["drops_at"], json!([["silk=true"], null]));
    let sweep = find(&lines, json!(["sweep", ["Party", true, []], "players"]));
    assert_eq!(sweep["values"], json!([1, 2, 3]));
    assert_eq!(sweep["items"][0]["chances_text"], json!(["10%", "20%", "50%"]));
}

#[test]
fn an_error_leaves_a_page_with_the_other_tables_and_no_local_path() {
    let tables =
        "enum Good { A: 1, B: 3 }\nenum Bad { C: 1 => Absent }\nenum Above { D: 1 => Bad }";
    let (game, elsewhere) = (Folder::with(&[("t.loot", tables)]), Folder::with(&[]));
    let ran = elsewhere.command("report -o -").arg(game.0.path().join("t.loot")).output().unwrap();
    assert_eq!(ran.status.code(), Some(1));
    let lines = unpacked(&String::from_utf8(ran.stdout).unwrap());
    assert!(!lines.contains(game.0.path().file_name().unwrap().to_str().unwrap()));
    let problem = find(&lines, json!(["game"]))["problems"][0].take();
    assert!(problem["place"].as_str().unwrap().starts_with("t.loot:2:"), "{problem}");
    let table = |id| find(&lines, json!(["table", [id, true, []]]));
    assert_eq!(table("Good")["items"]["columns"]["chance_text"], json!(["25%", "75%"]));
    assert!(table("Bad")["error"].is_string() && table("Above")["error"].is_string());
}

#[test]
fn a_mistyped_argument_is_refused() {
    let folder = Folder::with(&[("t.csv", "table,params,name,weight\nT,luck: i32,Gem,1")]);
    let ran = folder.run("report t.csv --arg lukc=50 -o -");
    assert_eq!((ran.status, ran.out.as_str()), (2, ""));
    assert!(ran.err.contains("did you mean `luck`?"), "{}", ran.err);
}

#[test]
fn a_rest_row_is_shown_where_no_weight_takes_its_share() {
    let lines = saved(
        "t.loot",
        "#[allow(loot::weight_takes_rest)]
        enum Zombie(burning: bool) { Baked: 1 if (!burning), Ash: 1% if (!burning), Potato: rest }",
    );
    let zombie = find(&lines, json!(["table", ["Zombie", true, ["burning=false"]]]));
    assert_eq!(zombie["items"]["columns"]["drops_at"], json!([null, null, ["burning=true"]]));
}
