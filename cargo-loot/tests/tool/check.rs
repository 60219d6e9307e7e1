//! Warnings, and what `check` says of the files and columns that it does not read.

use crate::Folder;

const GOOD: (&str, &str) = ("good.csv", "table,name,weight\nGood,A,1");
const REPEATS: &str =
    "table,name,weight,subtable\nBoss,Jewel,1,Gem\nGem,Ruby,1,\nGem,Ruby,1,\nRat,Tail,1,";

#[test]
fn a_warning_has_its_name_and_both_ends() {
    let inline = "loot_table! {\n    enum Gem { Ruby: 1 }\n    enum Boss { Gem: 1 }\n}";
    let folder = Folder::with(&[("t.csv", REPEATS), ("t.rs", inline)]);
    for (file, name, here, there) in [
        ("t.csv", " [repeated_row]", "t.csv, row 4", "t.csv, row 3"),
        ("t.rs", " [item_named_like_table]", "t.rs:3:17", "t.rs:2:10"),
    ] {
        let err = folder.run(&format!("check {file}")).err;
        let lines: Vec<_> = err.lines().collect();
        assert!(lines[0].starts_with(&format!("warning: {here}")), "{err}");
        assert!(lines[0].ends_with(name), "{err}");
        assert!(lines.len() == 2 && lines[1].starts_with(&format!("  {there}")), "{err}");
    }
}

#[test]
fn warnings_fail_only_when_denied() {
    let folder = Folder::with(&[
        ("t.csv", REPEATS),
        ("fine/allowed.rs", "loot_table! { A: 1, #[allow(loot::never_drops)] B: 0% }"),
        ("fine/template.rs", "macro_rules! m { ($w:literal) => { loot_table! { A: $w } } }"),
        ("fine/settings.json", "{}"),
    ]);
    let (plain, denied) = (folder.run("check t.csv"), folder.run("check t.csv --deny-warnings"));
    assert_eq!((plain.status, denied.status), (0, 1));
    assert_eq!(plain.out, denied.out);
    assert!(denied.err.contains("error: `--deny-warnings` refuses 1 warning"), "{}", denied.err);
    let fine = folder.out("check fine --deny-warnings");
    assert_eq!(fine, "checked 1 table in 1 file: 0 errors, 1 warning\n");
}

#[test]
fn other_files_are_listed_as_skipped_unless_quiet() {
    let folder = Folder::with(&[GOOD, ("settings.json", r#"{ "volume": 3 }"#), ("map.png", "")]);
    let ran = folder.run("check .");
    assert_eq!(ran.err, "note: settings.json: skipped, as it holds no tables\n");
    let quiet = folder.run("check . -q");
    assert_eq!((quiet.status, quiet.out, quiet.err), (0, ran.out, String::new()));
    assert_eq!(folder.run("check . settings.json").status, 1, "a named file must hold tables");
}

#[test]
fn unread_columns_are_listed_in_included_sheets_too() {
    let folder = Folder::with(&[
        ("t.csv", "table,name,weight,# artist,notes\nT,A,1,Ann,a.png"),
        ("t.rs", r#"loot_table! { include "t.csv"; }"#),
    ]);
    for path in ["t.csv", "t.rs", "."] {
        let err = folder.run(&format!("check {path}")).err;
        assert_eq!(err, "note: t.csv: 2 columns not read: D (`# artist`), E (`notes`)\n");
    }
}

#[test]
fn other_commands_show_the_warnings_that_bear_on_their_tables() {
    let linked = "mod gems { loot_table! { pub enum Gem { Ruby: 1, Opal: 0% } } }
        loot_table! { enum Boss { Jewel: 1 => gems::Gem } enum Rat { Tail: 1 } }";
    let folder = Folder::with(&[("t.csv", REPEATS), ("t.rs", linked)]);
    for (file, name) in [("t.csv", "[repeated_row]"), ("t.rs", "[never_drops]")] {
        for command in ["odds", "roll --seed 1", "simulate -n 9"] {
            let ran = folder.run(&format!("{command} {file} --table Boss"));
            assert!(ran.status == 0 && ran.err.contains(name), "{}", ran.err);
            assert!(!ran.out.contains(name));
            assert_eq!(folder.run(&format!("{command} {file} --table Rat")).err, "");
        }
        assert!(folder.run(&format!("report {file} -o -")).err.contains(name));
    }
}

#[test]
fn only_check_shows_every_warning() {
    let rows: String = (0..14).map(|row| format!("\nT,Item {row},0")).collect();
    let folder = Folder::with(&[("t.csv", &format!("table,name,weight\nT,Coin,1{rows}"))]);
    assert_eq!(folder.run("check t.csv").err.matches("[never_drops]").count(), 14);
    let err = folder.run("odds t.csv").err;
    assert_eq!(err.matches("[never_drops]").count(), 10);
    assert!(err.ends_with("4 more warnings: `cargo loot check` shows every one\n"), "{err}");
}

#[test]
fn advice_spells_out_the_control_characters_of_a_name() {
    for (text, advice) in [
        (r#"enum T { "a\u{202e}b", B: 1 }"#, r#"`"a\u{202e}b": 10`"#),
        (r#"enum T { "a\u{202e}b": 1 } enum "a\u{202e}b" { B: 1 }"#, r#"`=> "a\u{202e}b"`"#),
    ] {
        let messages = Folder::with(&[("t.loot", text)]).run("check t.loot").err;
        assert!(messages.contains(advice) && !messages.contains('\u{202e}'), "{messages}");
    }
}
