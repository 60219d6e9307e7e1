//! The grammar of `patch`.

use loot_compiler::rust::Invocation;
use loot_table::{LoadError, Tables};

use super::{chance, drops, load};

const GAME: &str = r#"
    enum Fish { Cod: 6, "Sea Bass": 3, remove: 1 }
    struct "Old Net"(deep: bool) { patch, r#if: 50% }"#;

fn patched(patch: &str) -> Result<Tables, LoadError> {
    Tables::builder().text("game.loot", GAME).patch_text("mod.loot", patch).build()
}

#[test]
fn a_patch_equals_the_table_edited() {
    for (patch, entries) in [
        ("remove Cod; Eels: 5 => Eels", r#""Sea Bass": 3, remove: 1, Eels: 5 => Eels"#),
        (r#"Koi: 2, remove Cod, "Sea Bass";"#, "remove: 1, Koi: 2"),
        ("remove Cod; remove remove", r#""Sea Bass": 3"#),
        (
            "remove remove; remove(2): 4, add: 1, #[pity(by = 3)] patch: 1%",
            r#"Cod: 6, "Sea Bass": 3, remove(2): 4, add: 1, #[pity(by = 3)] patch: 1%"#,
        ),
    ] {
        let eels = "enum Eels { Eel: 1, Moray: 1 }";
        let modded = patched(&format!("{eels} patch Fish {{ {patch} }}")).unwrap();
        let edited = load(format!("{eels} enum Fish {{ {entries} }}"));
        assert_eq!(drops(&modded, "Fish"), drops(&edited, "Fish"), "{patch}");
    }
}

#[test]
fn its_words_are_still_names() {
    let modded = patched(r#"patch "Old Net" { remove if; remove if deep, remove }"#).unwrap();
    assert_eq!(drops(&modded, "Old Net")[0], [("patch", 1), ("remove", 1), ("remove", 1)]);
    let bare = load("patch: 1, remove { patch }: 1, Net: 2 => patch, enum patch { Cod: 1 }");
    assert_eq!(chance(&bare, "Loot", "Cod"), "1/2");
}

#[test]
fn slips_say_what_to_write() {
    for (patch, says) in [
        ("patch Fish { remove Cod, Eel: 5 }", "ends with `;`"),
        ("patch Fish { remove Cod, Eel }", "ends with `;`"),
        ("patch Fish { remove Sea Bass; }", "takes only names"),
        ("patch Fish { remove Rare.Cod; }", "the table's own rows"),
        ("patch Fish { add Eel: 5 }", "leave out `add`"),
        ("patch Fish { Eel: 5 remove Cod; }", "missing `,`"),
        ("patch enum Fish { Eel: 5 }", "with no keyword"),
        ("patch Fish cap 2 { Eel: 5 }", "declare it again"),
        ("ptach Fish { Eel: 5 }", "expected `patch`"),
    ] {
        let error = patched(patch).unwrap_err().to_string();
        assert!(error.starts_with("mod.loot:1:") && error.contains(says), "{patch}: {error}");
    }
}

#[test]
fn an_invocation_has_no_patches() {
    let tokens = "enum Fish { Cod: 1 } patch Fish { Eel: 1 }".parse().unwrap();
    let [error] = &Invocation::compile(tokens).diagnostics[..] else { panic!() };
    assert!(error.message.contains("put it in a `.loot` file"));
}
