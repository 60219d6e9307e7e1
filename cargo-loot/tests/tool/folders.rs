//! Data files that share their names.

use loot_table::Tables;

use crate::Folder;
use crate::folder_cases::{LISTED, REFUSED, SOUND};

const BOSS: (&str, &str) = ("game/boss.loot", "enum Boss { Jewel: SHARE => Gem, Coin: 1 }");
const GEMS: (&str, &str) = ("game/parts/gems.csv", "table,name,weight\nGem,Ruby,1\nGem,Opal,2");
const RATES: (&str, &str) = ("game/rates.loot", "const SHARE = 3;");
const RAT: (&str, &str) = ("game/rat.loot", "enum Rat { Tail: 1, Jewel: 1 => Gem }");
pub const MANIFEST: (&str, &str) = ("Cargo.toml", "[package]\nname = \"game\"\nedition = \"2021\"");

#[test]
fn a_folder_is_the_same_game_as_one_file() {
    let whole = format!("{} {} enum Gem {{ Ruby: 1, Opal: 2 }}", RATES.1, BOSS.1);
    let lock = ("game/~$gems.csv", "table,name,weight\nGem,Junk,1");
    let folder = Folder::with(&[BOSS, GEMS, RATES, lock, ("whole.loot", &whole)]);
    #[cfg(unix)]
    for (target, link) in [("..", "game/parts/up"), ("parts", "game/twice")] {
        std::os::unix::fs::symlink(target, folder.0.path().join(link)).unwrap();
    }
    for command in ["odds --json", "roll --seed 7 -n 30", "simulate -n 50"] {
        let [split, whole] =
            ["game", "whole.loot"].map(|at| folder.out(&format!("{command} {at}")));
        assert_eq!(split, whole);
    }
    let checked = folder.run("check game");
    assert_eq!(checked.err + &checked.out, "checked 2 tables in 3 files: 0 errors, 0 warnings\n");
    assert_eq!(folder.out("diff whole.loot game"), "0 of 2 tables changed\n");
    assert!(folder.saved("game").contains("gems.csv"));
    assert!(folder.run("check game/boss.loot").err.contains("name the folder of both"));
}

#[test]
fn a_name_in_two_files_of_a_package_is_private_to_each() {
    let with_own = |table: &str, item: &str, share: u8, row: &str| {
        format!(
            "const RATE = {share}; enum Common {{ {item}: 1 }}
             enum {table} {{ Junk: RATE => Common, {row} }}"
        )
    };
    let (bat, cave) =
        (with_own("Bat", "Wing", 1, "Fang: 1"), with_own("Cave", "Rock", 3, "Foe: 1 => Bat"));
    let files = [MANIFEST, ("bat.loot", &*bat), ("cave.loot", &*cave)];
    let flat = ("flat.loot", "enum Cave { Rock: 6, Wing: 1, Fang: 1 }");
    let folder = Folder::with(&files);
    let expected = Folder::with(&[flat]).out("odds flat.loot --item Rock --item Wing");
    assert_eq!(folder.out("odds . --table Cave --item Rock --item Wing"), expected);
    assert!(folder.run("check .").err.contains("a game cannot load them together"));
    let ran = folder.run("odds . --table Common");
    assert!(ran.status == 2 && ran.err.contains("in bat.loot and cave.loot"), "{}", ran.err);

    for third in ["enum Imp { A: 1 => Common }", "enum Imp { A: RATE }"] {
        let folder = Folder::with(&[files[0], files[1], files[2], ("imp.loot", third)]);
        let ran = folder.run("check .");
        let lines: Vec<_> = ran.err.lines().collect();
        let at = lines.iter().position(|line| line.starts_with("error: imp.loot:1:")).unwrap();
        assert!(lines[at].contains("private to each"), "{}", ran.err);
        assert!(lines[at + 1].starts_with("  bat.loot:1:"), "{}", ran.err);
        assert!(lines[at + 2].starts_with("  cave.loot:1:"), "{}", ran.err);
        assert!(ran.out.contains(" 1 error"), "{}", ran.err);
        assert_eq!(folder.out("odds . --table Cave --item Rock --item Wing"), expected);
    }
}

#[test]
fn a_fault_takes_only_the_tables_that_need_its_file() {
    for (fault, message) in [
        ("enum Imp { A: 1 => Gme }", "did you mean `Gem`?"),
        ("enum Imp { A: 150% => Gem }", "100%"),
        ("enum Imp { A: 1 => Gem } assert chance(Imp, Ruby) > 90%;", "90%"),
    ] {
        let user = ("game/lair.loot", "enum Lair { Foe: 1 => Imp }");
        let folder = Folder::with(&[BOSS, GEMS, RATES, RAT, user, ("game/imp.loot", fault)]);
        let checked = folder.run("check game");
        assert!(
            checked.out.contains(" 1 error") && checked.err.contains(message),
            "{}",
            checked.err
        );
        for (table, status) in [("Boss", 0), ("Gem", 0), ("Rat", 0), ("Imp", 1), ("Lair", 1)] {
            let ran = folder.run(&format!("odds game --table {table}"));
            assert_eq!(
                (ran.status, ran.err.contains(message)),
                (status, status == 1),
                "{table}: {}",
                ran.err
            );
        }
    }
}

#[test]
fn files_that_are_sound_only_apart_pass_only_in_a_package() {
    let folder = Folder::with(&[
        MANIFEST,
        ("game/a.loot", r#"enum A { #[pity(by = 9, counter = "B.Egg")] Egg: 1%, Dust: rest }"#),
        ("game/b.loot", "enum B { #[pity(by = 9)] Egg: 1%, Dust: rest }"),
    ]);
    assert!(folder.out("check .").contains("2 tables in 2 files: 0 errors"));
    let is_loaded = Tables::load(folder.0.path().join("game")).is_ok();
    assert_eq!(folder.run("check game").status == 0, is_loaded);
}

/// A package whose folder `game` has a sound file and one more.
fn game_with(name: &str, bytes: &[u8]) -> Folder {
    let name = format!("game/{name}");
    let sound = (&*format!("game/{}", SOUND.0), SOUND.1);
    let folder = Folder::with(&[MANIFEST, sound, ("game/.gitignore", "/x.json"), (&name, "")]);
    std::fs::write(folder.0.path().join(name), bytes).unwrap();
    folder
}

#[test]
fn every_command_refuses_the_folders_that_the_loader_refuses() {
    for &(name, bytes, complaint) in REFUSED {
        let folder = game_with(name, bytes);
        let error = Tables::load(folder.0.path().join("game")).unwrap_err();
        let message = error.problems()[0].message();
        for command in ["check game", "odds game -t Fish", "list game", "diff game/fish.loot game"]
        {
            let ran = folder.run(command);
            assert!(
                ran.status == 1 && ran.err.contains(message),
                "{command}, {complaint}: {}",
                ran.err
            );
        }
    }
    for only in [("game/n.loot", "const N = 1;"), ("game/n.json", "{}")] {
        let folder = Folder::with(&[only]);
        assert!(Tables::load(folder.0.path().join("game")).is_err());
        assert_ne!(folder.run("check game").status, 0);
    }
}

#[test]
fn check_passes_the_folders_that_the_loader_accepts_and_lists_the_same_files() {
    for &(name, bytes) in LISTED {
        let folder = game_with(name, bytes);
        assert_eq!(Tables::load(folder.0.path().join("game")).unwrap().skipped().len(), 1);
        let ran = folder.run("check game");
        let note = format!("note: game/{name}: skipped, as it holds no tables\n");
        assert_eq!((ran.status, ran.err), (0, note));
    }
}

#[test]
fn a_damaged_file_in_a_package_is_an_error_in_every_command() {
    for (name, text) in [("x.csv", "tabel,name,weight\nT,A,1"), ("x.loot", ""), ("x.ods", "PK")] {
        let folder = game_with(name, text.as_bytes());
        for command in ["check", "odds -t Fish", "roll -t Fish --seed 1", "export"] {
            let ran = folder.run(command);
            assert!(ran.status == 1 && ran.err.contains(name), "{command}: {}", ran.err);
        }
    }
}

#[test]
fn named_folders_are_each_a_game_and_can_use_each_other() {
    let demo = [("demo/rat.loot", RAT.1), ("demo/gems.loot", "enum Gem { Glass: 1 }")];
    let user = ("more/lair.loot", "enum Lair { Foe: 1 => Boss }");
    let folder = Folder::with(&[BOSS, GEMS, RATES, demo[0], demo[1], user]);
    assert!(folder.out("check demo game more").starts_with("checked 5 tables in 6 files"));
    assert_eq!(folder.out("export game demo -t Rat --csv"), folder.out("export demo -t Rat --csv"));
    assert_eq!(folder.run("check more").status, 1);
}

#[test]
fn a_folder_that_rust_names_is_listed_once() {
    let user = ("more/lair.loot", "enum Lair { Foe: 1 => Boss }");
    for source in [r#"loot_table! { include "game"; }"#, r#"include_tables!("game");"#] {
        let watch = ("build.rs", r#"fn main() { println!("cargo::rerun-if-changed=game"); }"#);
        let source = ("src/lib.rs", source);
        let folder = Folder::with(&[MANIFEST, watch, source, BOSS, GEMS, RATES, user]);
        assert!(folder.out("check").starts_with("checked 3 tables"));
        assert!(folder.out("check src/lib.rs").starts_with("checked 2 tables"));
        assert_eq!(folder.out("odds --table Boss"), folder.out("odds game"));
        assert!(folder.out("odds --table Lair").contains("Ruby"));

        std::fs::write(folder.0.path().join("game/again.loot"), "enum Gem { Jet: 1 }").unwrap();
        assert!(folder.run("check src/lib.rs").err.contains("two tables named `Gem`"));
    }
}

#[test]
fn a_package_can_hold_two_games() {
    let demo = [("demo/rat.loot", RAT.1), ("demo/gems.loot", "enum Gem { Glass: 1 }")];
    let folder = Folder::with(&[MANIFEST, ("src/lib.rs", ""), BOSS, GEMS, RATES, demo[0], demo[1]]);
    assert_eq!(folder.out("odds --table Boss"), folder.out("odds game"));
    assert_eq!(folder.out("odds --table Rat"), folder.out("odds demo"));
}

#[test]
fn a_search_finds_workbooks() {
    let folder = Folder::with(&[]);
    std::fs::write(folder.0.path().join("game.xlsx"), include_bytes!("workbooks/game.xlsx"))
        .unwrap();
    assert_eq!(folder.out("check ."), folder.out("check game.xlsx"));
}
