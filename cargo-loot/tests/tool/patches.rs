//! `--patch`, and the mods that a search comes upon.

use crate::Folder;
use crate::folders::MANIFEST;

fn game(others: &[(&str, &str)]) -> Folder {
    let files = [
        MANIFEST,
        ("src/lib.rs", ""),
        ("game/fish.loot", "enum Fish { Cod: 3, Carp: 1 }"),
        ("game/lake.loot", "enum Lake { Catch: 1 => Fish, Boot: 1 }"),
        ("game/mine.loot", "enum Mine { Ore: 1 }"),
        ("mods/eels/eels.loot", "enum Eels { Eel: 1 }"),
        ("mods/eels/fish.loot", "patch Fish { remove Cod; Eels: 5 => Eels }"),
        ("mods/winter.loot", "enum Fish { Cod: 1, Pike: 1 }"),
    ];
    Folder::with(&[&files, others].concat())
}

#[test]
fn patches_apply_in_turn_on_every_command() {
    let edited = "enum Lake { Catch: 1 => Fish, Boot: 1 } enum Mine { Ore: 1 }
        enum Fish { Pike: 1, Eels: 5 => Eels } enum Eels { Eel: 1 }";
    let (folder, edited) = (game(&[]), Folder::with(&[("all.loot", edited)]));
    let mods = "--patch mods/winter.loot --patch mods/eels";
    for command in ["odds --json", "roll --seed 3 -n 30", "simulate -n 50"] {
        let expected = edited.out(&format!("{command} --table Lake all.loot"));
        assert_eq!(folder.out(&format!("{command} --table Lake game {mods}")), expected);
        assert_eq!(folder.out(&format!("{command} --table Lake {mods}")), expected);
    }
    assert_eq!(
        folder.out(&format!("check {mods}")),
        "checked 4 tables in 6 files: 0 errors, 0 warnings\n"
    );
    assert!(folder.saved(&format!("game {mods}")).contains("Pike"));
    let reversed = folder.out("odds game -t Lake --patch mods/eels --patch mods/winter.loot");
    assert!(reversed.contains("Cod") && !reversed.contains("Eel"));
}

#[test]
fn a_search_sets_mods_aside() {
    let folder = game(&[]);
    let ran = folder.run("check --deny-warnings");
    assert_eq!(ran.status, 0, "{}", ran.err);
    let notes =
        ran.err.lines().filter(|line| line.starts_with("note: mods") && line.contains("--patch"));
    assert_eq!(notes.count(), 2, "{}", ran.err);
    assert_eq!(folder.out("odds --table Fish"), folder.out("odds game/fish.loot"));
    let named = folder.run("check mods/eels/fish.loot");
    assert!(named.status == 1 && named.err.contains("check GAME --patch"), "{}", named.err);
}

#[test]
fn a_bad_mod_is_never_passed_over() {
    for bad in ["patch Fsh { Eel: 1 }", "patch Fish { Eel: ", "patch Fish { Eel: 1 => Lake }"] {
        let ran = game(&[("bad.loot", bad)]).run("odds game --table Mine --patch bad.loot");
        assert!(
            ran.status == 1 && ran.out.is_empty() && ran.err.contains("bad.loot"),
            "{}",
            ran.err
        );
    }
    assert_eq!(game(&[]).run("check game --patch absent").status, 2);
    let twice =
        game(&[("game/sea.loot", "enum Mine { Salt: 1 }"), ("m.loot", "enum Mine { Tin: 1 }")]);
    assert!(twice.run("odds -t Fish --patch m.loot").err.contains("private to each"));
    assert!(twice.run("check game --patch m.loot").err.contains("two tables named `Mine`"));
}

#[test]
fn a_fault_elsewhere_leaves_the_patched_tables() {
    let folder = game(&[("game/imp.loot", "enum Imp { A: 150% => Fish }")]);
    assert!(folder.out("odds game --table Lake --patch mods/eels").contains("Eel"));
}

#[test]
fn private_names_stay_apart_under_a_mod() {
    let folder = Folder::with(&[
        MANIFEST,
        ("game/bat.loot", "enum Common { Wing: 1 } enum Bat { Junk: 1 => Common }"),
        ("game/cave.loot", "enum Common { Rock: 1 } enum Cave { Junk: 1 => Common }"),
        ("bats.loot", "patch Cave { Foe: 1 => Bat }"),
    ]);
    let odds = folder.out("odds --table Cave --patch bats.loot --csv");
    assert!(odds.contains("Rock,0.5") && odds.contains("Wing,0.5"), "{odds}");
}

#[test]
fn diff_shows_what_a_mod_changes() {
    let folder = game(&[("next/fish.loot", "enum Fish { Cod: 3, Carp: 2 }")]);
    let ran = folder.run("diff game --patch mods/eels");
    assert!(ran.out.contains("Cod: removed") && ran.out.contains("Lake"), "{}", ran.out);
    assert_eq!(ran.err, "");
    assert_eq!(folder.out("diff game game --patch mods/eels"), ran.out);
    assert_eq!(game(&[]).out("diff --patch mods/eels"), ran.out);
    let both = folder.run("diff game/fish.loot next/fish.loot --patch mods/eels");
    assert!(
        both.out.starts_with("1 edit") && both.out.contains("Eel") && both.err.is_empty(),
        "{}{}",
        both.out,
        both.err
    );
}

#[test]
fn a_patch_of_every_table_reaches_files_that_it_does_not_name() {
    let folder = game(&[
        ("game/net.loot", "struct Net { Haul => table!<Cod: 50%, Weed: 50%> }"),
        ("no_cod.loot", "patch _ { remove Cod; }"),
    ]);
    for game in ["game ", ""] {
        let ran = folder.run(&format!("check {game}--patch no_cod.loot --deny-warnings"));
        assert_eq!(ran.status, 0, "{}", ran.err);
        let odds = |table| folder.out(&format!("odds {game}-t {table} --patch no_cod.loot --csv"));
        assert!(odds("Lake").contains("Carp,0.5") && !odds("Lake").contains("Cod"));
        assert!(odds("Net").contains("Weed,0.5") && !odds("Net").contains("Cod,0.5"));
        let diff = folder.out(&format!("diff {game}--patch no_cod.loot"));
        assert!(
            diff.contains("Cod: removed") && diff.contains("Net") && !diff.contains("Mine"),
            "{diff}"
        );
    }
}
