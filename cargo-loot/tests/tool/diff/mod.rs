mod base;
mod edits;
mod effects;
mod kinds;
mod random;
mod surroundings;

use serde_json::Value;

use crate::{Folder, HOSTILE};

/// A folder with `old.rs` and `new.rs`, each of which holds one `loot_table!`.
fn versions(old: &str, new: &str) -> Folder {
    let [old, new] = [old, new].map(|body| format!("loot_table! {{ {body} }}"));
    Folder::with(&[("old.rs", &old), ("new.rs", &new)])
}

/// The JSON for replacing `from` with `to` in `body`.
#[track_caller]
fn review(body: &str, from: &str, to: &str) -> Value {
    assert!(body.contains(from), "{from}");
    versions(body, &body.replace(from, to)).out("diff old.rs new.rs --json").parse().unwrap()
}

/// Each edit, like `Chest/Gold: odds 1 -> 2`.
fn edits_of(review: &Value) -> Vec<String> {
    let line = |edit: &Value| {
        let [table, entry, what, old, new] =
            ["table", "entry", "what", "old", "new"].map(|key| edit[key].as_str().unwrap_or("-"));
        format!("{table}/{entry}: {what} {old} -> {new}")
    };
    review["edits"].as_array().unwrap().iter().map(line).collect()
}

#[test]
fn diff_shows_dilution_through_a_shared_table() {
    let old =
        "table,name,weight,subtable\nBoss,Jewel,1,Gem\nBoss,Coin,1,\nGem,Ruby,1,\nRat,Tail,1,";
    let folder = Folder::with(&[("old.csv", old), ("new.csv", &format!("{old}\nGem,Opal,3,"))]);
    let printed = folder.out("diff old.csv new.csv --markdown");
    assert!(
        printed.contains("### Boss") && printed.contains("| Ruby | 50% | 12.5% | -75% |"),
        "{printed}"
    );
    assert!(
        printed.contains("| Opal | 0% | 37.5% | new |") && !printed.contains("Coin"),
        "{printed}"
    );
    assert!(printed.ends_with("2 of 3 tables changed\n"));
    assert_eq!(folder.out("diff old.csv old.csv"), "0 of 3 tables changed\n");
}

#[test]
fn misuse_is_refused_with_advice() {
    let table = "enum Mine(luck: u8) { Ore: (1 + luck), Stone: 9 }";
    let folder = versions(table, table);
    for (words, complaint) in [
        ("diff old.rs new.rs --arg lukc=50", "did you mean `luck`?"),
        ("diff old.rs new.rs --arg luck=300", "0 to 255"),
        ("diff old.rs new.rs --table Mien", "did you mean `Mine`?"),
        ("diff old.rs", "name two versions"),
        ("diff old.rs new.rs --json --markdown", "cannot be used with"),
    ] {
        let ran = folder.run(words);
        assert!(ran.status == 2 && ran.err.contains(complaint), "{words}: {}", ran.err);
    }
}

#[test]
fn names_stay_text() {
    let edited = HOSTILE.replace("\"weight\": ", "\"weight\": 1");
    let folder = Folder::with(&[("old.json", HOSTILE), ("new.json", &edited)]);
    let markdown = folder.out("diff old.json new.json --markdown");
    assert_eq!(markdown.matches('<').count(), markdown.matches("\\<").count(), "{markdown}");
    assert!(folder.out("diff old.json new.json").contains(r"\u{1b}[31m: odds 3 -> 13"));
}

#[test]
fn the_manual_shows_real_output() {
    let page = include_str!("../../../../docs/diff.md");
    let blocks = |language: &str| -> Vec<&str> {
        let fence = format!("```{language}\n");
        page.split(&fence).skip(1).map(|rest| rest.split_once("```").unwrap().0).collect()
    };
    let side = |other: char| -> String {
        let kept = blocks("diff")[0].lines().filter(|line| !line.starts_with(other));
        kept.map(|line| format!("{}\n", &line[1..])).collect()
    };
    let folder = Folder::with(&[("old.rs", &side('+')), ("new.rs", &side('-'))]);
    assert_eq!(folder.out("diff old.rs new.rs"), blocks("text")[0]);
}
