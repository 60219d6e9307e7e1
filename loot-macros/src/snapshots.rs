//! A few expansions, formatted, so that a change to generated code shows in a diff.
//!
//! `SNAPSHOTS=overwrite cargo test -p loot-macros` records them again.

use std::fs;
use std::path::Path;

use loot_compiler::rust::{Invocation, refuse_includes};
use proc_macro2::{Group, Literal, TokenStream, TokenTree};
use quote::quote;

/// The plan's bytes are data, and would bury the code.
fn without_plan(tokens: TokenStream) -> TokenStream {
    let elide = |token| match token {
        TokenTree::Group(group) => {
            Group::new(group.delimiter(), without_plan(group.stream())).into()
        }
        TokenTree::Literal(literal) if literal.to_string().starts_with("b\"") => {
            Literal::byte_string(b"..").into()
        }
        other => other,
    };
    tokens.into_iter().map(elide).collect()
}

#[track_caller]
fn assert_snapshot(name: &str, input: &str) {
    let invocation = Invocation::compile(input.parse().unwrap());
    assert!(invocation.diagnostics.is_empty(), "{:?}", invocation.diagnostics);
    let expansion = crate::expand::expand(&invocation, quote!(loot_table::__private));
    let code = prettyplease::unparse(&syn::parse2(without_plan(expansion)).unwrap());
    let heading: String = input.trim().lines().map(|line| format!("// {line}\n")).collect();
    let text = format!("{heading}\n{code}");

    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("snapshots/{name}.rs"));
    if std::env::var_os("SNAPSHOTS").is_some_and(|mode| mode == "overwrite") {
        fs::write(&path, &text).unwrap();
    }
    let recorded = fs::read_to_string(&path).unwrap_or_default();
    let same_lines = recorded.lines().zip(text.lines()).take_while(|(old, new)| old == new).count();
    assert_eq!(
        text.lines().nth(same_lines),
        recorded.lines().nth(same_lines),
        "line {} of {} differs: record it with SNAPSHOTS=overwrite, and read the diff",
        same_lines + 1,
        path.display(),
    );
}

#[test]
fn a_flat_enum() {
    assert_snapshot("flat_enum", "pub enum Gem { Ruby: 1, Opal: 2, Nothing: 5 }");
}

#[test]
fn a_struct_with_rolls() {
    let input = "
pub struct Dragon {
    Gold(100..=250),
    Gems[1..=3] => table!<Ruby: 1, Opal: 2>,
    Pet: 1/5000,
}";
    assert_snapshot("struct_with_rolls", input);
}

#[test]
fn parameters() {
    let input = "
pub enum Fishing(luck: i32, open_water: bool) {
    Treasure: (5 + 2 * luck) if open_water,
    Fish(1..=(1 + luck)): 85,
}";
    assert_snapshot("parameters", input);
}

#[test]
fn pity() {
    let input = "
pub pity Luck;
pub enum Banner {
    #[pity(from = 74, step = 6%, by = 90)]
    FiveStar: 0.6%,
    ThreeStar: rest,
}";
    assert_snapshot("pity", input);
}

#[test]
fn properties_under_a_cap() {
    let input = "
pub first enum Gear(level: u8) {
    Sword(1..=2) { Damage(2d4 + level), Affixes[0..=2 unique] => table!<Keen: (level), Nothing: 9> }: 10%,
    Gold(3d6),
}
pub struct Countess cap 3 { Gem => gems::Gem(2, true), Items[5] => Gear(30) }";
    assert_snapshot("properties_under_a_cap", input);
}

/// `tests/editor/check.py` checks the spans, which only a compiler has.
#[test]
fn an_editor_gets_every_use_of_a_name_despite_errors() {
    let input = "
const BASE = 4;
enum Gem(place: Biome) { Ruby: BASE if (place is Swamp), Opal: }
struct Boss(level: u8) cap BASE {
    Sword(1..=level) { Inlay[level] => Gem(Desert) }: (level)% if (level > typo),
    Chest => table!<Key: ([9, 4][level]), Ore: 1 => other::Vein(level)>,
}
assert chance(Gem(Swamp), Ruby) > 1/BASE;";
    let invocation = Invocation::compile_with(input.parse().unwrap(), &refuse_includes, true);
    let expansion = crate::expand::expand(&invocation, quote!(loot_table::__private));
    let code = prettyplease::unparse(&syn::parse2(expansion).unwrap());
    for (echo, count) in [
        ("let _: Gem;", 2),
        ("let _: other::Vein;", 1),
        ("let _ = level;", 6),
        ("let _ = place;", 1),
        ("let _ = BASE;", 3),
        ("let _ = Biome::Swamp;", 2),
        ("let _ = Biome::Desert;", 1),
        ("let _ = Gem::Ruby;", 2),
        ("let _ = typo;", 0),
    ] {
        assert_eq!(code.matches(echo).count(), count, "{echo}");
    }
}

#[test]
fn no_shared_or_long_table_is_inlined_by_force() {
    let many = String::from_iter((0..200).map(|at| format!("Item{at}: 1,")));
    let input = format!(
        "struct Orc {{ Left => Gem, Right => Gem, Bag => Bag }} enum Gem {{ Ruby: 1 }}
         enum Bag {{ Coin: 1 }} struct Troll {{ Heap => Heap }} enum Heap {{ {many} }}"
    );
    let Invocation { model, .. } = Invocation::compile(input.parse().unwrap());
    let tables = model.tables.iter().zip(crate::expand::inlining::forced(&model));
    let forced = tables.filter(|(_, is_forced)| *is_forced).map(|(table, _)| &table.name.text);
    assert_eq!(Vec::from_iter(forced), ["Orc", "Bag"]);
}
