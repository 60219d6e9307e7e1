//! The grammar and the checks of first match, caps, properties, `or_better` and targets.

use loot_compiler::model::Table;
use loot_compiler::rust::Invocation;

fn compile(source: &str) -> Invocation {
    Invocation::compile(source.parse().unwrap())
}

fn clean(source: &str) -> Invocation {
    let compiled = compile(source);
    assert_eq!(compiled.diagnostics, [], "{source}");
    compiled
}

fn table<'a>(compiled: &'a Invocation, path: &str) -> &'a Table {
    compiled.model.tables.iter().find(|table| table.path == path).unwrap()
}

/// Each source has one fault, which gets one message.
fn assert_each_says(cases: &[(&str, &str)]) {
    let wrong = cases.iter().filter_map(|(source, says)| {
        let found: Vec<_> = compile(source).diagnostics.into_iter().map(|it| it.message).collect();
        let is_right = matches!(&found[..], [only] if only.contains(says));
        (!is_right).then(|| format!("{source}: {found:?}\n"))
    });
    let wrong: String = wrong.collect();
    assert!(wrong.is_empty(), "{wrong}");
}

#[test]
fn the_words_of_these_features_are_still_names() {
    clean("first: 1, cap: 2, with: 3, or_better: 4");
    clean("enum first(cap: u8, with: bool) { first: 1, cap(cap): (cap) if with }");
    clean("const first = 2; enum cap { A: first } enum T { B: 1 => cap, C: first }");
    clean("enum first { A: 1 } struct T { B => first, cap, C => table!<D: 1 => first> }");
    clean("pity first; enum T { #[pity(by = 2, counter = or_better)] A: 1, B: 1 }");
    clean("struct cap { A } first: 1");
    clean("first enum first cap 1 { first: 1%, cap }");
}

#[test]
fn first_match_needs_one_last_resort() {
    clean("A: 1 => first!<B: 90%, B: 90%, Nothing>");
    assert_each_says(&[
        ("first enum T { A: 5%, B: 5% }", "add `Nothing` after `B`"),
        ("first enum T(x: bool) { A: 5%, B if x }", "add `Nothing` after `B`"),
        ("first enum T { A: 5%, B: 100% }", "remove the chance of `B`"),
        ("first enum T { A, B: 5% }", "`A` always passes"),
        ("first enum T { A, B }", "`A` always passes"),
        ("first enum T { A: 5, B }", "one by one, so there is nothing to share: write `5%`"),
        ("first enum T { A: 5%, B: rest }", "a last entry with no odds takes the rest"),
        ("first enum T {}", "this table is empty"),
        ("first struct T { A: 5%, B }", "is written `first enum`"),
        ("pub enum first T { A: 5%, B }", "is written `first enum`"),
        ("first T { A: 5%, B }", "is written `first enum`"),
        ("A: 1 => first<B: 5%, C>", "is written `first!<..>`"),
        ("A[1 unique]: 1 => first!<B: 5%, C>", "tries its entries in order: remove `unique`"),
        ("A: 1 => first!<B: 5%, #[pity(by = 2)] C>", "pity has nothing to raise"),
    ]);
}

#[test]
fn a_cap_is_a_constant_with_no_pity_beneath_it() {
    assert_each_says(&[
        ("struct T cap 0 { A }", "between 1 and 4,096, and this is 0"),
        ("struct T cap 4097 { A }", "between 1 and 4,096, and this is 4097"),
        ("struct T(n: u8) cap n { A }", "a cap must be a constant"),
        ("struct T cap { A }", "as in `cap 6`"),
        ("struct T cap = 6 { A }", "as in `cap 6`"),
        ("struct T { A } cap 6", "a cap goes before the entries"),
        ("A: 1 => all!<B, C> cap 1", "a cap belongs to a named table"),
        ("pity P; struct T cap 1 { #[pity(by = 2)] A: 1% }", "the pity of `A` guarantees"),
        ("pity P; struct T cap 1 { A => U } struct U { #[pity(by = 2)] B: 1% }", "pity of `B`"),
        ("pity P; struct T cap 1 { A { #[pity(by = 2)] B: 1% } }", "pity of `B`"),
        ("enum T cap 1 { A: 1 } struct U { B[1 unique] => T }", "which has a cap"),
    ]);
    clean("pity P; struct T { #[pity(by = 2)] A: 1% => U } struct U cap 1 { B: 50%, C }");
}

#[test]
fn a_cap_bounds_the_result_and_not_the_time() {
    let compiled = clean(
        "const MOST = 3; struct T cap MOST { A[5] => all!<B, C> } struct U { D[2] => T, E }
         struct V cap 9 { F, G }",
    );
    let sizes = ["T", "U", "V"].map(|name| table(&compiled, name).size);
    assert_eq!(sizes.map(|size| (size.stacks, size.slots)), [(10, 3), (21, 7), (2, 2)]);
}

#[test]
fn braces_follow_an_item() {
    clean("Sword { Damage(1..=6) }: 1, \"Old bow\"(2) { Worn: 5% }: 2, Axe { Edge { Keen } }: 3");
    assert_each_says(&[
        ("Nothing { A }: 1", "`Nothing` yields no item, so it has no properties"),
        ("A {}: 1 => all!<C>", "this gives no properties"),
        ("A: 1 => all!<C> { B }", "properties go before the odds and the `=>`"),
        ("A {}: 1", "add one, or remove the braces"),
        ("A: 1 { B }", "properties go before the odds"),
        ("struct T { A { B } { C } }", "one pair of braces"),
        ("struct T { A { B }(2) }", "the quantity goes before the braces"),
        ("A { B: 5 }: 1", "nothing to share: write `5%`"),
        ("A: 1 B { C }: 1", "missing `,`"),
        ("struct T { A { B => T } }", "T -> T.A -> T"),
        ("type Item = I; A { #[item(I::B)] B }: 1", "only ever a property"),
        ("type Item = I; A { Affix }: 1; enum Affix { B: 1 }", "gives a property called `Affix`"),
    ]);
}

#[test]
fn rows_of_one_name_share_braces_that_say_the_same() {
    let compiled =
        clean("A(1) { B { C => table!<D: 1> } }: 1, A(2) { B { C => table!<D: 1> } }: 2");
    assert_eq!(compiled.model.tables.len(), 4);
    clean("struct T { A { B }, A { C } }");
    assert_each_says(&[
        ("A { B }: 1, A { C }: 2", "their properties differ"),
        ("A { B(1) }: 1, A { B(2) }: 2", "their properties differ"),
        ("A { B { C: 1% } }: 1, A { B { C: 2% } }: 2", "their properties differ"),
        ("A { B }: 1, A: 2", "their properties differ"),
        ("A { B }: 1, A { B }: 1", "repeats an earlier `A` exactly"),
    ]);
}

#[test]
fn the_limit_on_properties_counts_what_one_stack_can_have() {
    for (braces, most) in [
        ("B[64] => all!<C, Nothing>", 64),
        ("B { C[40] => all!<D> }, E, F", 43),
        ("B[32] => table!<C { D }: 1, E: 1>", 64),
        ("B => Capped", 4),
    ] {
        let source = format!(
            "struct T {{ A {{ {braces} }}, Z {{ Y }} }} struct Capped cap 2 {{ C[99] => all!<D {{ E }}> }}"
        );
        let size = table(&clean(&source), "T").size;
        assert_eq!((size.properties, size.stacks), (most, 2), "{braces}");
    }
    let deep = format!("struct T {{ {}A{} }}", "A { ".repeat(64), " }".repeat(64));
    assert_each_says(&[
        ("A { B[65] => all!<C> }: 1", "65 properties, nested ones included, past the limit of 64"),
        ("A { B[32] => all!<C { D }>, E }: 1", "65 properties"),
        ("struct T(n: u8) { A { B[n] => all!<C> } }", "`min(.., 8)`"),
        (
            "A[99]: 1 => all!<B { C => T }>; struct T cap 1 { D[4000] => all!<E> }",
            "limit of 266,240",
        ),
        (&deep, "past the limit of 64 levels"),
    ]);
}

#[test]
fn dice_are_counted_through_rolls_and_braces() {
    let compiled = clean("A[1d4]: 1 => all!<B(2d6) { C(3d6) }>, D(7d6): 1");
    assert_eq!(table(&compiled, "Loot").size.dice, 21);
    assert_each_says(&[
        ("A[101]: 1 => all!<B { C(1000d6) }>", "101,000 dice and tries, past the limit of 100,000"),
        ("struct T(n: u32) { A(dice(n, 6)) }", "`min(.., 8)`"),
        ("struct T(n: u8) { A[n] => all!<B[99] => all!<C>> }", "`min(.., 8)`"),
    ]);
}

#[test]
fn only_tables_that_never_drop_yield_names() {
    let compiled = clean(
        "struct T { A { B => Affix, C => Both }, D => Both } enum Affix { E: 1 => Tier }
         enum Tier { F: 1 => table!<G: 1> } enum Both { H: 1 => Under } enum Under { I: 1 }",
    );
    let names = compiled.model.tables.iter().filter(|table| table.yields_names);
    let names: Vec<_> = names.map(|table| &table.path).collect();
    assert_eq!(names, ["Affix", "Tier", "T.A", "Tier.F"]);
}

#[test]
fn pity_and_allowed_warnings_reach_into_braces() {
    let compiled = clean("pity P; struct T { A { #[pity(by = 2)] B: 1% } } struct U { C => T }");
    assert_eq!(compiled.model.counters, ["T.A.B"]);
    assert_eq!(*table(&compiled, "U").counters, [0]);
    clean("#[allow(loot::never_drops)] A { B: 0% }: 1");
}

#[test]
fn or_better_lists_other_entries_with_odds_to_keep() {
    clean(
        "A: 1, #[pity(by = 9, or_better = [A])] B: 5, #[pity(by = 3, or_better = [A, B])] C: 9, D: 85",
    );
    clean("X: 1 => first!<A: 1%, #[pity(by = 9, or_better = [A])] B: 5%, C>");
    assert_each_says(&[
        ("Five: 1, #[pity(by = 9, or_better = [Fiev])] B: 5", "did you mean `Five`?"),
        ("A: 1, #[pity(by = 9, or_better = A)] B: 5", "a list, like"),
        ("A: 1, #[pity(by = 9, or_better = [B])] B: 5", "better than itself: remove it"),
        ("B: 1, #[pity(by = 9, or_better = [B])] B: 5", "list it in `reset_by`"),
        ("A: 1, #[pity(or_better = [A])] B: 5", "this pity does nothing"),
        ("A: 1, #[pity(steady, or_better = [A])] B: 5, C: 9", "`by` in place of `steady`"),
        ("X: 1 => all!<A: 1%, #[pity(by = 9, or_better = [A])] B: 5%>", "list them in `reset_by`"),
        ("A: rest, #[pity(by = 9, or_better = [A])] B: 5%", "needs constant odds of its own"),
        ("X: 1 => first!<#[pity(by = 9, or_better = [B])] A: 1%, B: 5%, C>", "`B` is tried after"),
        (
            "#[pity(by = 9, or_better = [B])] A: 1, #[pity(by = 9, or_better = [C])] B: 1,
             #[pity(by = 9, or_better = [A])] C: 1",
            "makes `A` better than `C`, which is already better than `A`",
        ),
        (
            "pity P; enum T(n: u8) { A: 1, #[pity(by = 9, or_better = [A])] B: 5%, C: (n) }",
            "this weight's chance changes with the table's arguments",
        ),
    ]);
}

#[test]
fn a_target_s_conditions_are_names_and_comparisons() {
    let with = |target| {
        format!("A {{ Keen: 50%, B(1..=4) {{ C }} }}: 1; assert chance(Loot, {target}) == 1/4;")
    };
    clean(&with("A { Keen, B { C } >= 3 }"));
    assert_each_says(&[
        (&with("A {}"), "these braces ask for nothing"),
        (&with("A { !Keen }"), "write `Keen == 0`"),
        (&with("A { B >= 1.5 }"), "a whole number"),
        (&with("A { Keen && B }"), "`,` between conditions"),
        (&with("A { Kean }"), "did you mean `Keen`?"),
        (&with("A { Keen != 0, B { C } >= 4 }"), "chance(Loot, A { Keen != 0, B { C } >= 4 })"),
    ]);
}

#[test]
fn errors_in_files_use_their_spellings() {
    for (table, says) in [
        (r#""first_of": [{ "name": "A" }, { "name": "B" }]"#, "give it a `chance` or an `if`"),
        (r#""all_of": [{ "name": "Nothing", "with": [{ "name": "B" }] }]"#, "remove `with`"),
        (r#""cap": 0, "all_of": [{ "name": "A" }]"#, "between 1 and 4,096"),
    ] {
        let json = format!(r#"{{ "tables": {{ "T": {{ {table} }} }} }}"#);
        let error = loot_table::Tables::from_json(&json).unwrap_err().to_string();
        assert!(error.contains(says), "{error}");
    }
}
