//! `--base`, on scratch repositories.

use std::process::Command;

use serde_json::Value;

use super::edits_of;
use crate::Folder;

const ORES: &str = "table,name,weight\nOre,Tin,1\nOre,Iron,1";
const GEMS: &str = "loot_table! { pub enum Gem { Ruby: 1, Opal: 1 } }";
const MAIN: &str = "mod gems;
    loot_table! { include \"assets/ores.csv\"; struct Boss { Jewel => gems::Gem, Vein => Ore } }";
const MANIFEST: &str = "[package]\nname = \"game\"\nedition = \"2021\"";

pub fn git(folder: &Folder, words: &str) -> String {
    let mut git = Command::new("git");
    git.args(["-c", "user.name=test", "-c", "user.email=test", "-c", "commit.gpgSign=false"]);
    let output = git.args(words.split(' ')).current_dir(folder.0.path()).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

pub fn write(folder: &Folder, name: &str, text: &str) {
    std::fs::write(folder.0.path().join(name), text).unwrap();
}

/// A package in the folder `game` of a repository.
fn committed() -> Folder {
    let folder = Folder::with(&[
        ("game/Cargo.toml", MANIFEST),
        ("game/src/main.rs", MAIN),
        ("game/src/gems.rs", GEMS),
        ("game/assets/ores.csv", ORES),
        ("game/assets/fish.csv", "table,name,weight\nFish,Cod,1"),
    ]);
    for words in ["init -b main", "add .", "commit -m start"] {
        git(&folder, words);
    }
    folder
}

fn review_in_package(folder: &Folder, paths: &str) -> Value {
    let mut command = folder.command(&format!("diff --json --base main{paths}"));
    let output = command.current_dir(folder.0.path().join("game")).output().unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stderr), "");
    serde_json::from_slice(&output.stdout).unwrap()
}

#[test]
fn includes_and_links_come_from_the_revision() {
    let folder = committed();
    assert_eq!(review_in_package(&folder, "")["tables_changed"], 0);
    write(&folder, "game/assets/ores.csv", &ORES.replace("Tin,1", "Tin,3"));
    write(&folder, "game/src/gems.rs", &GEMS.replace("Ruby: 1", "Ruby: 4"));
    let status = git(&folder, "status --porcelain");
    let absolute = format!(" {}", folder.0.path().join("game/src/main.rs").display());
    for paths in ["", " .", " ..", " src/main.rs", " ../game/src", &absolute] {
        let review = review_in_package(&folder, paths);
        let mut edits = edits_of(&review);
        edits.sort();
        assert_eq!(edits, ["Gem/Ruby: odds 1 -> 4", "Ore/Tin: odds 1 -> 3"], "{paths}");
        let changes = review["changes"].as_array().unwrap().iter();
        assert_eq!(changes.filter(|change| change["table"] == "Boss").count(), 4, "{paths}");
    }
    assert_eq!(git(&folder, "status --porcelain"), status);
}

#[test]
fn a_file_may_be_in_one_version_only() {
    let folder = committed();
    std::fs::remove_file(folder.0.path().join("game/assets/fish.csv")).unwrap();
    write(&folder, "game/assets/herbs.csv", "table,name,weight\nHerb,Sage,2");
    let added = "Herb/-: added - -> one_of with 1 row (Sage)";
    let removed = "Fish/-: removed one_of with 1 row (Cod) -> -";
    assert_eq!(edits_of(&review_in_package(&folder, " assets")), [added, removed]);
    assert_eq!(edits_of(&review_in_package(&folder, " assets/herbs.csv")), [added]);
    assert_eq!(edits_of(&review_in_package(&folder, " assets/fish.csv")), [removed]);
}

#[test]
fn a_revision_is_never_an_option() {
    let folder = committed();
    for (words, complaint) in [
        ("diff --base mian game", "git has no revision `mian`"),
        ("diff --base=--all game", "git has no revision `--all`"),
        ("diff --base=--index-output=written game", "git has no revision"),
        ("diff --base main game/missing.csv", "cannot read game/missing.csv"),
        ("diff --base main ..", "outside this git repository"),
    ] {
        let ran = folder.run(words);
        assert!(ran.status == 2 && ran.err.contains(complaint), "{words}: {}", ran.err);
    }
    assert_eq!(git(&folder, "status --porcelain"), "");
}

#[test]
fn a_fault_in_the_revision_is_said_to_be_there() {
    let folder = committed();
    write(&folder, "game/assets/ores.csv", &ORES.replace("Tin,1", "Tin,-1"));
    git(&folder, "commit -am broken");
    write(&folder, "game/assets/ores.csv", ORES);
    let ran = folder.run("diff --base main game/assets/ores.csv");
    assert!(ran.status == 1 && ran.err.contains("from revision `main`"), "{}", ran.err);
}

#[test]
fn without_it_a_file_that_both_sides_include_is_warned_of() {
    let source = "loot_table! { include \"ores.csv\"; }";
    let files =
        [("Cargo.toml", MANIFEST), ("old.rs", source), ("new.rs", source), ("ores.csv", ORES)];
    let ran = Folder::with(&files).run("diff old.rs new.rs");
    assert!(
        ran.err.contains("both sides read ores.csv") && ran.err.contains("--base"),
        "{}",
        ran.err
    );
}

#[test]
fn each_version_has_its_own_copy_of_a_mod() {
    let folder = committed();
    let edits = || edits_of(&review_in_package(&folder, " --patch eels.loot"));
    write(&folder, "game/eels.loot", "patch Fish { Eel: 1 }");
    assert!(matches!(&edits()[..], [only] if only.starts_with("Fish/Eel: added")));
    git(&folder, "add .");
    git(&folder, "commit -m eels");
    write(&folder, "game/eels.loot", "patch Fish { Eel: 2 }");
    assert_eq!(edits(), ["Fish/Eel: odds 1 -> 2"]);
}
