//! What is stated and warned of for first match, caps, properties, `or_better` and choices.

use loot_compiler::present::describe::{self, Style};
use loot_compiler::rust::Invocation;

fn compiled(source: &str) -> Invocation {
    let state = if source.contains("#[pity") { "pity Luck;" } else { "" };
    let compiled = Invocation::compile(format!("{state} {source}").parse().unwrap());
    assert!(compiled.emitted.is_some(), "{source}: {:?}", compiled.diagnostics);
    compiled
}

/// The odds of the row `X`, and after a bar what it gives.
fn stated(source: &str) -> String {
    let model = compiled(source).model;
    let rows = model.tables.iter().flat_map(|table| &table.rows);
    let words = describe::rows(&model, Style::Plain).into_iter().flatten();
    let (_, words) = rows.zip(words).find(|(row, _)| row.name.text == "X").unwrap();
    format!("{} | {}", words.odds, words.gives).trim_end_matches(" | ").into()
}

#[track_caller]
fn assert_stated(cases: &[(&str, &str)]) {
    for (source, words) in cases {
        assert_eq!(stated(source), *words, "{source}");
    }
}

#[test]
fn a_row_of_first_match_has_its_own_try_and_its_share() {
    assert_stated(&[
        ("first enum T { X: 20%, B }", "20% (1/5)"),
        (
            "first enum T { A: 20%, X: 50%, B }",
            "50% (1/2) when no earlier entry passes, so 40% (2/5) of rolls",
        ),
        (
            "first enum T { A: 20%, B: 50%, X }",
            "always when no earlier entry passes, so 40% (2/5) of rolls",
        ),
        ("first enum T(a: bool) { A if a, X: 50%, B }", "50% (1/2) when no earlier entry passes"),
        (
            "first enum T { #[pity(by = 3)] A: 50%, X: 50%, B }",
            "50% (1/2) when no earlier entry passes, so 25% (1/4) of rolls before the pity of other entries",
        ),
        ("first enum T { #[pity(by = 3)] X: 50%, B }", "50% (1/2) before pity, certain on try 3"),
        (
            "first enum T { A: 50%, #[pity(steady)] X: 10%, B }",
            "10% (1/10) when no earlier entry passes, so 5% (1/20) of rolls in the long run, with steady pity",
        ),
        (
            "first enum T { A: 50%, B: 50% => table!<X: 1, Y: 1>, C }",
            "50% (1/2), which is 12.5% (1/8) of the rolls of T",
        ),
    ]);
}

#[test]
fn no_rate_is_stated_that_a_cap_would_contradict() {
    assert_stated(&[
        ("struct T cap 2 { A: 50%, X: 10%, B }", "10% (1/10)"),
        (
            "struct T cap 2 { A: 50%, B, X: 10% }",
            "10% (1/10), unless the cap of 2 is reached first",
        ),
        ("struct T cap 2 { A, B, X }", "0%, as the cap of 2 is reached first"),
        ("struct T cap 2 { A => table!<Nothing: 1>, B, X }", "always"),
        ("struct T cap 2 { A => other::U, X }", "always, unless the cap of 2 is reached first"),
        (
            "struct T cap 2 { X[3] => U } enum U { A: 1 }",
            "always | 3 rolls of U, until the cap of 2 is reached",
        ),
        ("struct T cap 1 { A: 50%, B => table!<X: 1, Y: 1> }", "50% (1/2)"),
        (
            "struct T cap 3 { A[2] => all!<B, X: 50%> }",
            "50% (1/2), unless the cap of 3 is reached first",
        ),
        ("struct T cap 1 { A { B, X: 50% } }", "50% (1/2)"),
    ]);
}

#[test]
fn or_better_properties_and_formulas_are_put_in_words() {
    assert_stated(&[
        ("enum T { X: 1%, #[pity(by = 10, or_better = [X])] B: 5%, C: rest }", "1% (1/100)"),
        (
            "enum T { #[pity(by = 90)] A: 0.5%, X: 1%, #[pity(by = 10, or_better = [X])] B: 5%, C: rest }",
            "1% (1/100) before the pity of other entries",
        ),
        (
            "enum T { A: 1%, #[pity(by = 10, or_better = [A])] X: 5%, C: rest }",
            "5% (1/20) before pity, certain on roll 10, yielding to and reset by A",
        ),
        ("struct T { X(2) { Wet } }", "always | a stack of 2 with the properties of a roll of T.X"),
        ("struct T { X(3d6) }", "always | a stack of 3d6"),
        (
            "struct T { X(binomial(2, 1/3)) }",
            "always, counting any stack of 0 | a stack of binomial(2, 1/3)",
        ),
        ("enum T(n: u8) { X: (0.5 * n), B: 1 }", "a weight of (0.5 * n)"),
    ]);
}

/// Each warning, as `entry: name: message`.
fn warnings(source: &str) -> Vec<String> {
    let shown = compiled(source).diagnostics.into_iter().map(|diagnostic| {
        let entry = diagnostic.context.as_ref().and_then(|context| context.entry.clone());
        format!("{}: {}: {}", entry.unwrap(), diagnostic.lint.unwrap().name(), diagnostic.message)
    });
    shown.collect()
}

#[test]
fn each_fault_gets_one_warning() {
    const SHADOWED: &str =
        "never_drops: this entry can never drop, because an earlier entry always";
    for (source, words) in [
        ("first enum T(n: u8) { A if (n >= 10), X if (n >= 20), B }", SHADOWED),
        ("first enum T(n: u8) { A if (n in 0..=4), B if (n > 4), X }", SHADOWED),
        ("first enum T(a: bool) { A if a, B if (!a), X: 5%, Nothing }", SHADOWED),
        ("first enum T(b: Biome) { A if (b is Sea), X: 5% if (b is Sea), B }", SHADOWED),
        ("first enum T(n: u8, m: u8) { A if (n > m), X if (n > m), B }", SHADOWED),
        ("first enum T(n: u8) { A: 1/([4, 2, 1][n]), X if (n >= 2), B }", SHADOWED),
        ("struct T cap 2 { A, B(1d4), X }", "always reach the cap"),
        ("struct T cap 3 { A[2] => table!<B: 1, C: 1>, D => all!<E, X> }", "always reach the cap"),
        ("struct T(n: u8) { X if (n in 1..=5 && n > 5) }", "its guard is always false"),
        ("struct T { A { X: 0% } }", "its chance is 0%"),
        (
            "enum T(n: u8) { A: ([10, 20, 30, 70][n])%, X: 50%, B: rest }",
            "from 50% to 30% when `n = 3`",
        ),
        (
            "enum T(n: u8) { A: (if n > 40 { 60 } else { 5 })%, X: 50%, B: rest }",
            "from 50% to 40% when `n = 41`",
        ),
        (
            "enum T(n: u8) { A: 60% if (n in 30..=39), X: 50%, B: rest }",
            "from 50% to 40% when `n = 30`",
        ),
        ("enum T(n: u8) { A: (49.5 + n)%, X: 50%, B: rest }", "from 50% to 49.5% when `n = 1`"),
        ("first enum T { #[pity(by = 3)] X: 20%, Rare: 1%, B }", "move `Rare` above this entry"),
        (
            "first enum T { A: 30%, #[pity(steady, reset_by = [A])] X: 20%, B }",
            "because `A` resets its counter too",
        ),
        (
            "enum T { A: 30%, #[pity(steady)] X: 35%, #[pity(counter = C, or_better = [A])] B: 34%, D: rest }",
            "unsteady_rate",
        ),
    ] {
        let found = warnings(source);
        let is_right = |only: &String| only.starts_with("X: ") && only.contains(words);
        assert!(matches!(&found[..], [only] if is_right(only)), "{source}\n{found:#?}");
    }
}

#[test]
fn well_written_tables_get_no_warning() {
    for source in [
        "first enum T(n: u8, silk: bool) { Gravel if silk, Flint: 1/([10, 7, 4, 1][n]), Gravel }",
        "first enum T(n: u8) { A if (n >= 20), B if (n >= 10), C }",
        "first enum T(n: u8) { A if (n in 0..=4), B if (n > 5), C }",
        "first enum T(n: u8, m: u8) { A if (n > m), B if (n + 1 > m), C }",
        "first enum T(n: u8) { A: (n)% if (n > 5), B if (n > 5), C }",
        "first enum T(b: Biome) { A if (b is Sea), B if (b is Sky), C }",
        "first enum T(a: bool) { A: 90% if a, B: 90%, C: 90%, D }",
        "first enum T { Rare: 1%, #[pity(by = 3)] A: 20%, B }",
        "first enum T { #[pity(by = 3)] A: 1%, #[pity(steady)] B: 50%, C }",
        "struct T cap 2 { A, B(0..=1), C: 50%, D }",
        "struct T cap 2 { A[2 unique] => table!<B: 1, Nothing: 1>, C }",
        "enum T(silk: bool) { A: (if silk { 100 } else { 5 })%, B: 5%, C: rest }",
        "enum T(n: u8) { A: 90% if (n in 0..=4), B: 90% if (n in 5..=9), C: rest }",
        "enum T(n: u8) { A: ([10, 90][n])%, B: ([90, 10][n])%, Nothing: rest }",
        "enum T { A: 3%, #[pity(by = 10, or_better = [A])] B: 8.5%, C: rest }",
        "struct T(a: bool) { A { B => table!<X: 90% if a, Y: 50%, Z: rest> } if (!a) }",
        "struct T { #[allow(loot::never_drops)] A { X: 0% } }",
    ] {
        assert_eq!(warnings(source), [""; 0], "{source}");
    }
}
