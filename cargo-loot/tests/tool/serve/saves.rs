//! What a save does to a running server.

use std::fs;

use serde_json::Value;

use super::{Server, chest, gem};
use crate::Folder;

/// Makes an edit, and gives the game once the version has moved.
#[track_caller]
pub fn after<T>(server: &Server, edit: impl FnOnce() -> std::io::Result<T>) -> Value {
    let version = server.ask("game")["version"].clone();
    edit().unwrap();
    let moved = server.ask(&format!("changes?version={version}"));
    assert_ne!(moved["version"], version, "the save went unseen");
    let game = server.ask("game");
    assert_ne!(game["version"], version);
    game
}

fn names(game: &Value) -> Vec<&str> {
    let tables = game["tables"].as_array().unwrap();
    let mut names: Vec<_> = tables.iter().map(|table| table["name"].as_str().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn a_named_file_is_followed_however_it_is_saved() {
    let folder = Folder::with(&[("chest.loot", &chest(4))]);
    let (server, path) = (folder.serve("chest.loot"), folder.0.path().join("chest.loot"));
    after(&server, || fs::write(&path, chest(5)));
    assert_eq!(gem(&server), "1/5");
    for odds in [6, 8] {
        let draft = path.with_extension("tmp");
        after(&server, || fs::write(&draft, chest(odds)).and_then(|()| fs::rename(&draft, &path)));
        assert_eq!(gem(&server), format!("1/{odds}"));
    }
    assert_eq!(after(&server, || fs::remove_file(&path))["stale"], true);
    assert_eq!(gem(&server), "1/8");
    assert_eq!(after(&server, || fs::write(&path, chest(9)))["stale"], false);
    assert_eq!(gem(&server), "1/9");
}

#[test]
fn files_come_and_go_in_a_folder() {
    let folder = Folder::with(&[("loot/chest.loot", &chest(4)), ("next/chest.loot", &chest(7))]);
    let (server, path) = (folder.serve("loot"), |name| folder.0.path().join(name));
    let add = || {
        fs::create_dir(path("loot/more"))?;
        fs::write(path("loot/more/urn.loot"), "enum Urn { Ash: 1 }")
    };
    assert_eq!(names(&after(&server, add)), ["Chest", "Urn"]);
    assert_eq!(names(&after(&server, || fs::remove_file(path("loot/more/urn.loot")))), ["Chest"]);

    after(&server, || {
        fs::rename(path("loot"), path("old")).and_then(|()| fs::rename(path("next"), path("loot")))
    });
    assert_eq!(gem(&server), "1/7");
    after(&server, || fs::write(path("loot/chest.loot"), chest(9)));
    assert_eq!(gem(&server), "1/9");
}

#[test]
fn patches_and_prices_are_followed() {
    let prices = |gem| format!("name,value\nGem,{gem}\nCoin,0\n");
    let folder = Folder::with(&[
        ("chest.loot", &chest(4)),
        ("mods/rich.loot", &chest(2)),
        ("shop/prices.csv", &prices(10)),
    ]);
    let server = folder.serve("chest.loot --patch mods --values shop/prices.csv");
    let worth = || server.ask("table?table=Chest")["worth"]["mean"].take();
    assert_eq!(worth(), "5");
    after(&server, || fs::write(folder.0.path().join("mods/rich.loot"), chest(8)));
    assert_eq!(worth(), "1.25");
    after(&server, || fs::write(folder.0.path().join("shop/prices.csv"), prices(80)));
    assert_eq!(worth(), "10");
    let game =
        after(&server, || fs::write(folder.0.path().join("shop/prices.csv"), "name,value\nGem,x"));
    assert!(game["problems"][0]["message"].as_str().unwrap().contains("prices.csv"), "{game}");
    assert_eq!(worth(), "10");
}

#[test]
fn a_package_wakes_for_its_rust_and_not_for_builds_or_reads() {
    let source = |odds| format!("loot_table::loot_table! {{ {} }}", chest(odds));
    let folder = Folder::with(&[
        ("Cargo.toml", "[package]\nname = 'game'\nedition = '2021'\n[workspace]"),
        ("src/lib.rs", &source(4)),
    ]);
    let (server, path) = (folder.serve(""), |name| folder.0.path().join(name));
    let saved = after(&server, || fs::write(path("src/lib.rs"), source(5)));
    assert_eq!(gem(&server), "1/5");

    fs::create_dir_all(path("target/debug")).unwrap();
    for name in ["target/debug/out.rs", "target/out.rs", "src/.lib.rs.swp", "notes.md"] {
        fs::write(path(name), source(9)).unwrap();
    }
    fs::read(path("src/lib.rs")).unwrap();
    // Events come in order, so all of those have been judged by the time that this save is seen.
    let game = after(&server, || fs::write(path("src/lib.rs"), source(6)));
    assert_eq!(game["version"], saved["version"].as_u64().unwrap() + 1);
    assert_eq!((names(&game), gem(&server)), (vec!["Chest"], "1/6".into()));
}

#[test]
fn an_error_is_shown_from_the_start_and_over_the_last_good_figures() {
    const BROKEN: &str = "enum Chest {\nGem: 1 => Absent }";
    let folder = Folder::with(&[("chest.loot", BROKEN)]);
    let (server, path) = (folder.serve("chest.loot"), folder.0.path().join("chest.loot"));
    let is_located = |game: &Value| {
        game["problems"][0]["place"].as_str().is_some_and(|place| place.starts_with("chest.loot:2"))
    };
    assert!(is_located(&server.ask("game")), "{}", server.ask("game"));

    assert_eq!(after(&server, || fs::write(&path, chest(4)))["problems"], serde_json::json!([]));
    let game = after(&server, || fs::write(&path, BROKEN));
    assert!(is_located(&game) && game["stale"] == true, "{game}");
    assert_eq!(gem(&server), "1/4");

    after(&server, || fs::write(&path, chest(2)));
    let items = server.ask("table?table=Chest")["items"].take();
    let gem = items.as_array().unwrap().iter().find(|item| item["name"] == "Gem").unwrap();
    assert_eq!([&gem["was"], &gem["chance"]], ["▲ was 25%", "50%"]);
}

#[cfg(unix)]
#[test]
fn a_link_is_followed_to_its_file() {
    let folder = Folder::with(&[("elsewhere/real.loot", &chest(4))]);
    let real = folder.0.path().join("elsewhere/real.loot");
    std::os::unix::fs::symlink(&real, folder.0.path().join("chest.loot")).unwrap();
    let server = folder.serve("chest.loot");
    after(&server, || fs::write(&real, chest(5)));
    assert_eq!(gem(&server), "1/5");
}

#[test]
fn no_slip_makes_the_tables_of_a_file_vanish() {
    const JSON: &str = r#"{ "tables": { "Urn": { "one_of": [{ "name": "Ash", "weight": 1 }] } } }"#;
    const SHEET: &str = "table,name,weight\nBox,Nail,1\n";
    const RUST: &str = "loot_table::loot_table! { enum Bag { Coin: 1 } }";
    let files =
        [("urn.json", JSON), ("box.csv", SHEET), ("bag.rs", RUST), ("chest.loot", &chest(4))];
    let folder = Folder::with(&files);
    let server = folder.serve(".");
    for (file, from, to) in [
        (0, r#""tables":"#, r#""tables""#),
        (0, "tables", "tabels"),
        (0, JSON, ""),
        (1, "table,", "tabel,"),
        (1, ",name,", ",nmae,"),
        (2, "} }", "}"),
        (3, "enum", "enmu"),
        (3, "}", ""),
    ] {
        let ((name, text), path) = (files[file], folder.0.path().join(files[file].0));
        let game = after(&server, || fs::write(&path, text.replace(from, to)));
        assert_eq!(names(&game), ["Bag", "Box", "Chest", "Urn"], "{to}");
        let problem = &game["problems"][0];
        assert!(game["stale"] == true && problem["severity"] == "error", "{game}");
        assert!(problem["place"].as_str().is_some_and(|place| place.contains(name)), "{problem}");
        assert_eq!(after(&server, || fs::write(&path, text))["stale"], false);
    }
}
