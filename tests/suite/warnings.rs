//! Warnings about names, how they are allowed, and the two ends of a conflict.

use loot_compiler::{Diagnostic, Lint, Span};
use loot_files::{File, Format};

fn inline(source: &str) -> Vec<Diagnostic> {
    loot_files::include::compile(source.parse().unwrap(), env!("CARGO_MANIFEST_DIR").as_ref())
        .diagnostics
}

fn sheet(text: &str) -> Vec<Diagnostic> {
    let file = File::new("t.csv", Format::Sheet, text.as_bytes());
    loot_files::compile(&file.into()).diagnostics
}

#[track_caller]
fn assert_warnings(found: Vec<Diagnostic>, expected: &[Lint]) {
    let lints: Vec<_> = found.iter().map(|diagnostic| diagnostic.lint).collect();
    assert_eq!(lints, expected.iter().copied().map(Some).collect::<Vec<_>>(), "{found:#?}");
}

#[test]
fn a_warning_is_allowed_by_its_entry_or_anything_around_it() {
    let allow = "#[allow(loot::never_drops)]";
    let source = |[everywhere, table, outer, entry, sibling]: [&str; 5]| {
        format!(
            "{everywhere} {table} enum T {{ {outer} A: 1 => table!<{entry} B: 0%, {sibling} C: 1> }}"
        )
    };
    for allowed in [
        ["#![allow(loot::never_drops)]", "", "", "", ""],
        ["", allow, "", "", ""],
        ["", "", allow, "", ""],
        ["", "", "", allow, ""],
        ["", "", "", "#[allow(dead_code, loot::never_drops, reason = \"later\")]", ""],
    ] {
        assert_warnings(inline(&source(allowed)), &[]);
    }
    for missed in [["", "", "", "", allow], ["", "#[allow(loot::cut_chance)]", "", "", ""]] {
        assert_warnings(inline(&source(missed)), &[Lint::NeverDrops]);
    }
    let named = format!("{allow} enum T {{ A: 1 => U }} enum U {{ B: 0%, C: 1 }}");
    assert_warnings(inline(&named), &[Lint::NeverDrops]);
}

#[test]
fn an_include_allows_a_warning_in_its_file_alone() {
    let include = "include \"ui/warns.csv\"; enum Own { A: 0%, B: 1 }";
    assert_warnings(inline(include), &[Lint::NeverDrops, Lint::NeverDrops, Lint::RepeatedRow]);
    let allowed = format!("#[allow(loot::never_drops, loot::repeated_row)] {include}");
    assert_warnings(inline(&allowed), &[Lint::NeverDrops]);
}

#[test]
fn allowed_warnings_do_not_crowd_out_the_others() {
    let zeros: String = (0..600).map(|at| format!("E{at}: 0%,")).collect();
    let source =
        format!("#[allow(loot::never_drops)] enum T {{ {zeros} A: 1 }} enum U {{ B: 0%, C: 1 }}");
    assert_warnings(inline(&source), &[Lint::NeverDrops]);
    assert_eq!(inline(&format!("{zeros} A: 1")).len(), 500);
}

#[test]
fn an_unknown_warning_gets_a_suggestion() {
    let found = inline("#[allow(loot::never_drop)] A: 0%, B: 1");
    assert!(found[0].message.ends_with("did you mean `never_drops`?"), "{found:?}");
    assert_warnings(found, &[Lint::UnknownWarning, Lint::NeverDrops]);
    assert!(inline("#[deny(loot::never_drops)] A: 1")[0].is_error());
}

#[test]
fn an_item_has_a_tables_name_only_if_that_table_drops_it() {
    let camp = "enum Camp { Goblin: 1, Coin: 1 }";
    let found = inline(&format!("{camp} struct Goblin {{ Ear }}"));
    assert!(found[0].message.ends_with("add `=> Goblin`"), "{found:?}");
    assert_warnings(found, &[Lint::ItemNamedLikeTable]);
    assert_warnings(
        sheet("table,name,weight\nCamp,goblin,1\nGoblin,Ear,1"),
        &[Lint::ItemNamedLikeTable],
    );
    for rightly in [
        "struct Goblin { Goblin: 1% }",
        "struct Goblin { Pets: 1% => Pet } enum Pet { Goblin: 1 }",
        "struct Goblin { Ear } type Item = Thing;",
    ] {
        assert_warnings(inline(&format!("{camp} {rightly}")), &[]);
    }
}

#[test]
fn names_that_look_alike_are_found() {
    for (one, other, difference) in [
        ("Ruby", "ruby", "in case,"),
        ("Ruby", "Ruby ", "in spaces,"),
        ("Ruby", "Ru\u{200b}by", "in spaces,"),
        ("Rune sword", "RuneSword", "in case and spaces,"),
        ("\u{c9}p\u{e9}e", "E\u{301}pe\u{301}e", "in Unicode form,"),
    ] {
        let found = inline(&format!("enum T {{ \"{one}\": 1 }} enum U {{ \"{other}\": 1 }}"));
        assert!(found[0].message.contains(difference), "{found:?}");
        assert_warnings(found, &[Lint::SimilarNames]);
    }
    for source in [
        "\"Nothing \": 1, A: 1",
        "enum Gem { A: 1 } enum GEM { A: 1 }",
        "pity P; enum T { #[pity(by = 9, counter = Luck)] A: 1, B: 9 } enum U { #[pity(by = 9, counter = luck)] A: 1, B: 9 }",
    ] {
        assert_warnings(inline(source), &[Lint::SimilarNames]);
    }
    let variants = "table,params,name,weight,if\nT,b: Biome,A,1,b is Bog\nT,,B,1,b is BOG\nT,,C,1,\ntype Biome = Bog | BOG,,,,\n";
    assert_warnings(sheet(variants), &[Lint::SimilarNames]);
    assert_warnings(inline("enum T { nothing: 1, Ruby: 1 } enum U { NOTHING: 1, Ruby: 1 }"), &[]);
}

#[test]
fn rows_of_one_name_may_differ_in_a_file_and_retired_names_are_known() {
    let rows = "table,name,weight,subtable\nU,B,1,\nT,A,1,\nT,A,2,U";
    assert_warnings(sheet(rows), &[]);
    assert_warnings(inline("#[allow(loot::mixed_payloads, loot::legacy_encoding)] A: 1"), &[]);
    let allowing = "table,name,weight,allow\nT,A,1,mixed_payloads\nT,B,1,legacy_encoding\n";
    assert_warnings(sheet(allowing), &[]);
}

#[test]
fn other_words_for_nothing_are_found_in_files() {
    for word in ["none", "Empty", "NoDrop", "no drop", "null"] {
        let found = sheet(&format!("table,name,weight\nT,A,1\nT,{word},9\nU,{word},1"));
        assert!(found[0].message.ends_with("write `Nothing`"), "{found:?}");
        assert_warnings(found, &[Lint::SimilarNames]);
    }
    assert_warnings(inline("A: 1, Empty: 9"), &[]);
}

#[test]
fn numbers_and_properties_are_not_mistaken_for_tables() {
    assert_warnings(sheet("table,name,weight\n7,12,1\n12,40,1"), &[]);
    let source = |table| format!("enum T {{ Gun {{ Ammo: 50% }}: 1 }} enum {table} {{ Shell: 1 }}");
    assert_warnings(inline(&source("ammo")), &[]);
    assert_warnings(inline(&source("Ammo")), &[Lint::ItemNamedLikeTable]);
}

#[test]
fn rows_of_one_name_with_other_braces_are_offered_a_group() {
    let found = inline("enum T { Fire { Low }: 3, Fire { High }: 1, Ice: 1 }");
    assert!(found[0].message.contains("`#[group(..)]`"), "{found:?}");
}

#[test]
fn pity_tells_two_rows_apart() {
    let found = inline("#[pity(by = 3, reset_by = [A])] A: 2, A: 2, B: 9");
    assert!(!found.iter().any(Diagnostic::is_error), "{found:?}");
}

#[test]
fn a_conflict_has_its_other_end() {
    // Each `@` stands before the token where an end starts.
    for marked in [
        "@ A : 1 , B : 1 , @ A : 1",
        "enum @ T { A : 1 } enum @ T { A : 1 }",
        "const @ X = 1 ; const @ X = 2 ; A : X",
        "enum T ( @ x : i32 , @ x : i32 ) { A : 1 }",
        "const @ x = 1 ; enum T ( @ x : i32 ) { A : 1 }",
        "@ Ruby : 1 , @ ruby : 2",
        "enum @ TA { B : 1 } enum T { @ A : 1 = > table ! < B : 1 > }",
        "A : @ rest , B : @ rest",
        "A : @ 5 , B : @ rest",
        "@ A : 1 , @ A ( 2 ) : 1",
        "@ # [ pity ( by = 2 , counter = C ) ] A : 1 , @ # [ pity ( by = 2 , counter = C ) ] B : 1",
        "# [ pity ( @ by = 2 , @ by = 3 ) ] A : 1",
        "pity @ P ; pity @ Q ; A : 1",
        "type Item = @ I ; type Item = @ J ; A : 1",
        "enum T { @ Ruby : 1 } enum U { @ ruby : 1 }",
    ] {
        let marks = marked.split(' ').enumerate().filter(|(_, word)| *word == "@");
        let expected: Vec<_> =
            marks.zip(0..).map(|((at, _), earlier)| at as u32 - earlier).collect();
        let found = inline(&marked.replace('@', ""));
        let [only] = &found[..] else { panic!("{marked}: {found:?}") };
        let ends = only.other_ends.iter().map(|end| end.span).chain([only.span]);
        let starts = ends.map(|span| match span {
            Span::Tokens { first, .. } => first,
            Span::File { .. } => unreachable!(),
        });
        assert_eq!(starts.collect::<Vec<_>>(), expected, "{marked}");
    }
}
