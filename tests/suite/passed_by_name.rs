//! `..` among arguments. The random games also use it, in every form.

use loot_compiler::rust::Invocation;
use loot_table::{Definition, Entry, Tables, loot_table};

use crate::support::{rolls, stacks};

#[derive(Clone, Copy)]
enum Biome {
    Cave,
    Swamp,
}

loot_table! {
    struct Short(level: u8, wet: bool, biome: Biome) {
        Same => Gear(..),
        More => all!<Sword { Forged => Gear(Swamp, ..) }>,
        None => Plain(..),
    }
    struct Long(level: u8, wet: bool, biome: Biome) {
        Same => Gear(biome, level, wet),
        More => all!<Sword { Forged => Gear(Swamp, level, wet) }>,
        None => Plain,
    }
    struct Gear(biome: Biome, level: u8, wet: bool) {
        Nails(1..=level), Rust if wet, Moss: 50% if (biome is Swamp),
    }
    enum Plain { Lint: 1 }
}

#[test]
fn it_drops_as_the_arguments_written_out() {
    for (level, wet, biome) in [(9, true, Biome::Cave), (3, false, Biome::Swamp)] {
        let short = rolls(30, |rng| Short::roll(rng, level, wet, biome));
        let long = rolls(30, |rng| Long::roll(rng, level, wet, biome));
        for (short, long) in short.iter().zip(&long) {
            assert_eq!(short.same, long.same);
            assert_eq!(Vec::from_iter(short.items()), Vec::from_iter(long.items()));
        }
    }
}

#[test]
fn every_file_has_it() {
    let json = r#"{ "tables": { "Orc": { "params": ["b: u8", "a: u8"],
        "all_of": [{ "name": "Bag", "table": "Bag", "args": ["a + 1", ".."] }] } } }"#;
    for (name, text) in [
        ("orc.loot", "struct Orc(b: u8, a: u8) { Bag => Bag(a + 1, ..,) }"),
        ("orc.json", json),
        (
            "orc.csv",
            "table,kind,params,name,subtable,args\nOrc,all_of,b: u8; a: u8,Bag,Bag,a + 1; ..\n",
        ),
    ] {
        let bag = "struct Bag(a: u8, b: u8) { A(a), B(b) }";
        let tables = Tables::builder().text("bag.loot", bag).text(name, text).build().unwrap();
        let orc = tables.get("Orc").unwrap();
        let drops = rolls(1, |rng| stacks(orc.arg("a", 2).arg("b", 7), rng));
        assert_eq!(drops, [[("A", 3), ("B", 7)]], "{name}");
    }
}

#[test]
fn a_definition_has_it() {
    let orc = Definition::all_of([Entry::table("Bag", "Bag").arg(3).arg("..")]).param("b: u8");
    let builder = Tables::builder().text("bag.loot", "struct Bag(a: u8, b: u8) { A(a), B(b) }");
    let tables = builder.table("Orc", orc).build().unwrap();
    let drops = rolls(1, |rng| stacks(tables.get("Orc").unwrap().arg("b", 7), rng));
    assert_eq!(drops, [[("A", 3), ("B", 7)]]);
}

#[test]
fn a_slip_gives_one_error_that_says_what_to_write() {
    for (text, says) in [
        ("struct Orc(a: u8) { X => Bag(..) }", "has no `b` for `Bag`: declare `b: u8`"),
        (
            "struct Orc(a: u8, b: i32) { X => Bag(..) }",
            "`b`, whose type is `i32` here and `u8` in `Bag`",
        ),
        ("struct Orc(a: u8, b: bool) { X => Bag(..) }", "`b`, whose type is `bool`"),
        ("struct Orc(a: u8, b: u8) { X => Bag(.., 1) }", "it comes last"),
        ("struct Orc(a: u8, b: u8) { X => Bag(.., ..) }", "it comes last"),
        ("struct Orc(a: u8, b: u8) { X => Bag(1, 2, 3, ..) }", "takes 2 arguments, not 3"),
        ("struct Orc(a: u8, b: u8) { X => other::Bag(..) }", "write each argument out"),
        ("assert chance(Bag(1, ..), A) == 100%;", "write values for `b`"),
    ] {
        let text = format!("struct Bag(a: u8, b: u8) {{ A(a), B(b) }} {text}");
        let found = Invocation::compile(text.parse().unwrap()).diagnostics;
        assert!(matches!(&found[..], [error] if error.message.contains(says)), "{text}: {found:?}");
    }
}

#[test]
fn a_constant_is_never_passed() {
    let text = "const b = 1; struct Bag(b: u8) { B(b) } struct Orc { X => Bag(..) }";
    let error = Tables::builder().text("orc.loot", text).build().unwrap_err();
    assert!(error.to_string().contains("this table has no `b`"), "{error}");
}
