use loot_compiler::rust::Invocation;
use loot_table::Tables;

use super::{error, load};

/// Each text has one error, at the column given.
#[track_caller]
fn assert_errors(cases: &[(&str, u32, &str)]) {
    let wrong =
        cases.iter().map(|case| (case, error(case.0))).filter(|((_, column, says), error)| {
            !error.starts_with(&format!("a.loot:1:{column}: "))
                || !error.contains(says)
                || error.lines().count() > 1
        });
    let wrong: Vec<_> = wrong.collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn errors_give_their_line_column_table_and_entry() {
    for line_end in ["\n", "\r\n", "\r"] {
        let text = "/* one\ntwo */ enum Chest {\n  \"Épée\": 3, Gem 1,\n  Ore: -1 }";
        let error = Tables::builder().text("a.loot", text.replace('\n', line_end)).build();
        let error = error.unwrap_err();
        let places =
            error.problems().iter().map(|at| (at.line(), at.column(), at.table(), at.entry()));
        let expected = [(3, 18, "Gem"), (4, 8, "Ore")]
            .map(|(line, column, entry)| (Some(line), Some(column), Some("Chest"), Some(entry)));
        assert_eq!(Vec::from_iter(places), expected);
    }
}

#[test]
fn each_rust_part_is_refused() {
    assert_errors(&[
        ("type Item = crate::Item; enum A { X: 1 }", 1, "call `with_items`"),
        ("enum A { #[item(Item::X)] X: 1 }", 10, "`#[item]` has no place"),
        ("#[derive(Hash)] enum A { X: 1 }", 1, "`#[derive]` has no place"),
        ("#[allow(dead_code)] enum A { X: 1 }", 1, "`#[allow(loot::repeated_row)]`"),
        ("#![allow(dead_code)] enum A { X: 1 }", 1, "`#![allow(loot::..)]`"),
        ("enum A { #[cfg(test)] X: 1 }", 10, "use a guard"),
        ("enum A { #[serde::skip] X: 1 }", 10, "the attributes are"),
        ("enum A { #[pitty(by = 3)] X: 1 }", 10, "did you mean `pity`?"),
        ("enum A { X: 1 => crate::gems::Gem }", 18, "write `Gem`"),
        ("enum A { X: crate::RARE }", 13, "write `RARE`"),
        ("enum A { X: 1 } assert chance(other::B, X) > 1%;", 31, "write `B`"),
        ("enum A(b: Option<u8>) { X: 1 }", 17, "after the parameter's type"),
        ("include \"b.loot\"; enum A { X: 1 => B }", 1, "put both in one folder"),
        ("use crate::Biome; enum A { X: 1 }", 1, "this is Rust"),
        ("loot_table! { enum A { X: 1 } }", 1, "keep only what is inside"),
        (r#"{ "tables": {} }"#, 1, "looks like JSON"),
    ]);
}

#[test]
fn slips_in_the_text_are_named() {
    assert_errors(&[
        ("“Iron Sword”: 1", 1, "straight double quotes"),
        ("\"Iron Sword”: 1", 1, "not a curly one"),
        ("'Iron Sword': 1", 1, "straight double quotes"),
        ("Wizard's: 1", 7, "straight double quotes"),
        ("\"Iron: 1,\n\"Gold\": 2", 1, "not closed on its line"),
        ("r#\"Iron\": 1", 1, "not closed on its line"),
        (r#""a\b": 1"#, 1, "for a backslash"),
        (r#""\u{d800}": 1"#, 1, "a character's code"),
        (r#""\xff": 1"#, 1, "a character's code"),
        ("# don't (\nA: 1", 1, "a comment starts with `//`"),
        ("A: 1 /* a /* b */", 6, "add `*/`"),
        ("A(1–3): 1", 4, "for a range, `..=`"),
        ("A： 1", 2, "write `:`"),
        ("Go\u{200b}ld: 1", 3, "invisible character here, U+200B"),
        ("A: 1\u{1a}", 5, "U+001A"),
        ("⚔: 1", 1, "a name in quotes"),
        ("enum A { X: 1", 8, "this `{` is never closed"),
        ("enum A { X(2: 1 }", 17, "(this `(` is still open: a.loot:1:11)"),
    ]);
    assert!(error("// Nothing yet\n").starts_with("a.loot: this file has no tables"));
}

#[test]
fn advice_is_that_of_inline_tables() {
    for text in [
        "enum A { X, Y: 1 }",
        "enum A { X: 10% }",
        "enum A { X: luck }",
        "enum A { Nothing(2): 1, Y: 1 }",
        "enum A { X: 1 => B } enum B(n: u8) { Y: 1 }",
        "first enum A { X, Y }",
        "struct A { X[2]: 10% }",
        "struct A { X[2](3) }",
        "struct A { X: 3 }",
        "struct A { Nothing { Y } }",
        "struct A { X {} }",
    ] {
        let inline = Invocation::compile(text.parse().unwrap()).diagnostics;
        let problems = match Tables::builder().text("a.loot", text).build() {
            Ok(tables) => tables.warnings().to_vec(),
            Err(error) => error.problems().to_vec(),
        };
        let advice = |message: &str| message.split_once(": ").unwrap().1.to_owned();
        assert_eq!(advice(problems[0].message()), advice(&inline[0].message), "{text}");
    }
    assert_errors(&[("enum A { X: RARE }", 13, "write `const RARE = ..;`, or")]);
}

#[test]
fn a_repeated_row_is_a_warning_that_can_be_allowed() {
    assert_eq!(load("A: 1, A: 1").warnings()[0].warning_name(), Some("repeated_row"));
    for text in [
        "#![allow(loot::repeated_row)] enum T { A: 1, A: 1 }",
        "#[allow(loot::repeated_row)] enum T { A: 1, A: 1 }",
        "enum T { A: 1, #[allow(loot::repeated_row)] A: 1 }",
    ] {
        assert!(load(text).warnings().is_empty(), "{text}");
    }
}
