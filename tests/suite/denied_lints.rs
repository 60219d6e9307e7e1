//! Lints that are errors until they are allowed.

use loot_compiler::rust::Invocation;
use loot_table::odds::Odds;
use loot_table::{LoadError, LootRng, ProblemKind, Tables, WeightErrorKind, loot_table};
use rand::RngExt;

use crate::reference::q;
use crate::support::{assert_exact, assert_rate, rolls, stacks};

fn load(source: &str) -> Result<Tables, LoadError> {
    Tables::builder().text("t.loot", source).build()
}

/// The names of the lints that refuse a file.
fn refusals(source: &str) -> Vec<&'static str> {
    let error = load(source).err();
    let problems = error.iter().flat_map(LoadError::problems);
    problems.map(|problem| problem.warning_name().unwrap_or_else(|| panic!("{problem}"))).collect()
}

#[test]
fn a_table_is_refused_until_it_is_allowed_and_then_has_the_odds_that_were_named() {
    for (lint, source, item, chance) in [
        ("cut_chance", "enum T(n: u8) { A: (90 * n)%, B: 50%, C: rest }", "B", "10%"),
        ("cut_chance", "enum T { A: 60%, B: 40.0001% }", "B", "40%"),
        ("weight_takes_rest", "enum T(n: u8) { A: (n), B: 10%, C: rest }", "A", "90%"),
        (
            "unique_takes_all",
            "struct T { X[2 unique] => table!<R: 3% => table!<A: 1>, B: rest> }",
            "A",
            "100%",
        ),
        (
            "unsteady_rate",
            "enum T { A: 5%, #[pity(steady, reset_by = [A])] B: 10%, C: rest }",
            "B",
            "8.377%",
        ),
        (
            "pity_takes_from_rarer",
            "enum T { A: 3%, #[pity(by = 10, reset_by = [A])] B: 8.5%, C: rest }",
            "A",
            "2.837%",
        ),
    ] {
        let allow = format!("#[allow(loot::{lint})]");
        let error = load(source).unwrap_err();
        let [problem] = error.problems() else { panic!("{error}") };
        assert_eq!((problem.kind(), problem.warning_name()), (ProblemKind::Invalid, Some(lint)));
        assert!(problem.message().ends_with(&format!("add `{allow}`")), "{problem}");

        let inline = Invocation::compile(format!("pity Luck; {source}").parse().unwrap());
        let [only] = &inline.diagnostics[..] else { panic!("{:?}", inline.diagnostics) };
        assert!(only.is_error() && inline.emitted.is_some());
        assert_eq!(only.message, problem.message());

        let tables = load(&format!("{allow} {source}")).unwrap();
        let rate = Odds::of(tables.get("T").unwrap()).arg("n", 1).rate(item).unwrap();
        assert_eq!(rate.chance.percent().trim_start_matches('~'), chance);
    }
}

#[test]
fn the_allow_is_spelt_for_json_and_for_a_sheet() {
    let json = |allow: &str| {
        let rows = r#"[{ "name": "A", "chance": "60%" }, { "name": "B", "chance": "50%" ALLOW }]"#;
        let rows = rows.replace("ALLOW", allow);
        Tables::from_json(format!(r#"{{ "tables": {{ "T": {{ "one_of": {rows} }} }} }}"#))
    };
    assert!(json("").unwrap_err().to_string().contains(r#"add `"allow": ["cut_chance"]`"#));
    json(r#", "allow": ["cut_chance"]"#).unwrap();

    let sheet =
        |allow| Tables::from_csv(format!("table,name,chance,allow\nT,A,60%,\nT,B,50%,{allow}\n"));
    assert!(
        sheet("").unwrap_err().to_string().contains("add `cut_chance` in a column headed `allow`")
    );
    sheet("cut_chance").unwrap();
}

#[test]
fn the_offered_range_keeps_the_drops() {
    let table = |param| format!("enum T({param}) {{ A: (2 + luck)%, B: 50%, C: 1 }}");
    let drops = |source: String| {
        let tables = load(&source).unwrap();
        rolls(200, |rng| stacks(tables.get("T").unwrap().arg("luck", 7), rng))
    };
    let allowed = format!("#[allow(loot::cut_chance)] {}", table("luck: i32"));
    assert_eq!(drops(table("luck: i32 in -48..=48")), drops(allowed));
    assert_eq!(refusals(&table("luck: i32 in -48..=49")), ["cut_chance"]);
}

#[test]
fn constant_chances_past_100_percent_are_cut_in_order() {
    loot_table! {
        #[allow(loot::cut_chance)]
        enum Over { A: 60%, B: 50%, C: 5% }
    }
    assert_exact(Over::roll, &[(Over::A, q(3, 5)), (Over::B, q(2, 5))]);
    let mut weights = Over::weights();
    weights.exclude(OverEntry::C);
    assert_rate(0.4, |rng| weights.roll(rng) == Some(Over::B));

    // To allow one row's cut is not to allow the next.
    let one_row = "enum T { A: 60%, #[allow(loot::cut_chance)] B: 50%, C: 5% }";
    assert_eq!(load(one_row).unwrap_err().problems()[0].entry(), Some("C"));
}

#[test]
fn a_cut_is_found_exactly_when_some_argument_has_one() {
    let (mut rng, mut refused) = (LootRng::new(19), 0);
    for _ in 0..150 {
        // Each row is `(base + step * n)% if (n >= from)`.
        let rows: [(i32, i32, i32); 3] = std::array::from_fn(|_| {
            (rng.random_range(1..40), rng.random_range(-3..4), rng.random_range(-9..9))
        });
        let total = |n: i32| -> i32 {
            let present = rows.iter().filter(|(.., from)| n >= *from);
            present.map(|(base, step, _)| (base + step * n).max(0)).sum()
        };
        let written = rows.iter().zip(["A", "B", "C"]).map(|((base, step, from), name)| {
            format!("{name}: ({base} + n * ({step}))% if (n >= {from}),")
        });
        let source =
            format!("enum T(n: i8 in -12..=12) {{ {} Nothing: rest }}", String::from_iter(written));
        let is_cut = (-12..=12).any(|n| total(n) > 100);
        assert_eq!(refusals(&source), Vec::from_iter(is_cut.then_some("cut_chance")), "{source}");
        refused += usize::from(is_cut);
    }
    assert!((15..135).contains(&refused), "{refused}");
}

#[test]
fn what_cannot_be_ruled_out_is_refused() {
    let shares = |range: &str| {
        format!(
            "enum T(n: u32 {range}) {{ A: (n)/4000000000, B: (4000000000 - n)/4000000000, Nothing: rest }}"
        )
    };
    let error = load(&shares("")).unwrap_err();
    assert!(error.to_string().contains("too many cases to try"), "{error}");
    load(&shares("in 0..=100")).unwrap();
}

#[test]
fn no_number_of_warnings_hides_a_denied_lint() {
    let zeros: String = (0..600).map(|at| format!("E{at}: 0%,")).collect();
    let cut = "(a: bool) { A: 90% if a, B: 50%, C: rest }";
    assert_eq!(refusals(&format!("enum T {{ {zeros} A: 1 }} enum U{cut}")), ["cut_chance"]);

    for (count, hides_more) in [(500, false), (501, true)] {
        let error =
            load(&String::from_iter((0..count).map(|at| format!("enum T{at}{cut}")))).unwrap_err();
        assert_eq!(error.problems().len(), 500);
        assert_eq!(error.to_string().contains("further ones are not shown"), hides_more);
    }
}

#[test]
fn a_weight_cannot_be_set_beside_rest() {
    loot_table! {
        enum Visitor { Bard: 10%, Santa: 0, Farmer: rest }
        enum Night { Bard: 10%, Santa: 0, Nothing: rest }
    }
    let mut weights = Visitor::weights();
    let error = weights.set(VisitorEntry::Santa, 0.001).unwrap_err();
    assert_eq!((error.kind(), weights), (WeightErrorKind::UnfitEntry, Visitor::weights()));
    weights.set(VisitorEntry::Santa, 0).unwrap();

    weights.exclude(VisitorEntry::Farmer);
    weights.set(VisitorEntry::Santa, 0.001).unwrap();
    assert_rate(0.9, |rng| weights.roll(rng) == Some(Visitor::Santa));
    Night::weights().set(NightEntry::Santa, 1).unwrap();
}
