//! The answers that a report holds. The browser tests open the page.

use std::collections::BTreeMap;
use std::io::Read;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

use crate::Folder;

const GAME: &str = "
    enum Meat(on_fire: bool, smelts: bool) { Cooked: 1 if (on_fire || smelts), Raw: 1 if (!on_fire && !smelts) }
    struct Cow(on_fire: bool, smelts: bool, looting: u8 in 0..=3) { Beef => Meat(..), Hide(0..=(2 + looting)) }
    enum Wish { #[pity(by = 3)] Star: 10%, A: 1, B: 2, C: 2 }
    struct Hay { Needle: 1/123456789012 }";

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

/// Each answer by its question.
fn held(lines: &str) -> BTreeMap<&str, Value> {
    let lines: Vec<_> = lines.lines().map(|line| line.split_once('\t').unwrap()).collect();
    let answer =
        |text: &str| text.parse().map_or(text, |line: usize| lines[line].1).parse().unwrap();
    lines.iter().map(|&(question, text)| (question, in_rows(answer(text)))).collect()
}

fn in_rows(value: Value) -> Value {
    match value {
        Value::Array(all) => all.into_iter().map(in_rows).collect(),
        Value::Object(all) if all.contains_key("columns") => {
            let mut rows = Vec::new();
            for (field, runs) in all["columns"].as_object().unwrap() {
                let runs = runs.as_array().unwrap().chunks(2);
                let cells = runs.flat_map(|run| {
                    vec![in_rows(run[0].clone()); run[1].as_u64().unwrap() as usize]
                });
                for (at, cell) in cells.enumerate() {
                    rows.resize(rows.len().max(at + 1), json!({}));
                    rows[at][field] = cell;
                }
            }
            rows.into()
        }
        Value::Object(all) => all.into_iter().map(|(field, it)| (field, in_rows(it))).collect(),
        other => other,
    }
}

#[test]
fn each_answer_is_the_servers() {
    let folder = Folder::with(&[("t.loot", GAME), ("prices.csv", "name,value\nHide,3\nStar,7\n")]);
    for words in ["t.loot", "t.loot --arg looting=3 --arg smelts=true --values prices.csv"] {
        let (lines, server) = (folder.saved(words), folder.serve(words));
        let held = held(&lines);
        for (question, answer) in &held {
            let mut served: Value = server.get(&format!("/api/{question}")).body.parse().unwrap();
            served.as_object_mut().unwrap().remove("version");
            assert_eq!(*answer, served, "{words}: {question}");
        }
        for kind in [
            "summary", "table", "item", "pity", "rate", "wait", "total", "collect", "sweep", "roll",
        ] {
            assert!(held.keys().any(|question| question.starts_with(kind)), "{kind}");
        }
        assert_eq!(held["item?arg=on_fire%3Dfalse&item=Cooked"]["sources"][0]["chance"], "100%");
        let hide = &held["item?item=Hide"]["sources"][0];
        assert_eq!(hide["mean"], if words.contains("--arg") { "2.5" } else { "1" });
        assert_eq!(held["table?table=Hay"]["rarest"]["one_in"], "1 in 123,456,789,012");
    }
}

#[test]
fn the_same_tables_give_the_same_bytes() {
    let [first, second] =
        [(); 2].map(|()| Folder::with(&[("t.loot", GAME)]).out("report t.loot -o -"));
    assert!(first == second);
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
    let held = held(&lines);
    let problem = &held["game?"]["problems"][0];
    assert!(problem["place"].as_str().unwrap().starts_with("t.loot:2:"), "{problem}");
    assert_eq!(held["table?table=Good"]["items"][1]["chance"], "25%");
    assert!(
        held["table?table=Bad"]["error"].is_string()
            && held["table?table=Above"]["error"].is_string()
    );
}

#[test]
fn a_mistyped_argument_is_refused() {
    let folder = Folder::with(&[("t.csv", "table,params,name,weight\nT,luck: i32,Gem,1")]);
    let ran = folder.run("report t.csv --arg lukc=50 -o -");
    assert_eq!((ran.status, ran.out.as_str()), (2, ""));
    assert!(ran.err.contains("did you mean `luck`?"), "{}", ran.err);
}
