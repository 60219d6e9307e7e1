//! Lints about legal tables whose odds are not those that are written.

use loot_compiler::rust::Invocation;
use loot_table::Tables;
use loot_table::odds::{Odds, Target};
use serde_json::{Value, json};

use crate::reference::generate::games;

/// Each warning, as `name: message`.
fn warnings(source: &str) -> Vec<String> {
    let state = if source.contains("#[pity") { "pity Luck;" } else { "" };
    let tokens = format!("{state} {source}").parse().unwrap();
    let diagnostics = Invocation::compile(tokens).diagnostics;
    let shown = diagnostics.iter().map(|diagnostic| {
        let lint = diagnostic.lint.unwrap_or_else(|| panic!("{source}: {diagnostic:?}")).name();
        assert_eq!(diagnostic.other_ends.len(), usize::from(lint != "never_drops"), "{source}");
        format!("{lint}: {}", diagnostic.message)
    });
    shown.collect()
}

/// Each source gets these warnings, which each have their name and these words.
#[track_caller]
fn assert_warns(lint: &str, cases: &[(&str, &[&str])]) {
    for (source, expected) in cases {
        let found = warnings(source);
        let is_right =
            |(found, words): (&String, &&str)| found.starts_with(lint) && found.contains(words);
        assert!(
            found.len() == expected.len() && found.iter().zip(*expected).all(is_right),
            "{source}\n{found:#?}"
        );
    }
}

#[test]
fn a_cut_chance_is_given_with_its_arguments() {
    assert_warns(
        "cut_chance",
        &[
            (
                "enum T(event: bool) { Coins: 70%, Rune: 30%, Hat: 5% if event }",
                &["from 5% to 0% whatever the arguments"],
            ),
            (
                "enum T(luck: i32, a: bool) { Event: 90% if a, Rare: 50%, Nothing: rest }",
                &["from 50% to 10% when `a = true`, because the chances before it take 90%"],
            ),
            (
                "enum T(level: u8) { A: (level)% if (level + 10 > 69), B: 50%, C: rest }",
                &["from 50% to 40% when `level = 60`"],
            ),
            (
                "enum T(b: Biome, n: u8) { A: 60% if (b is Sea), B: 60% if (n == 6), C: 1 }",
                &["from 60% to 40% when `b = Sea` and `n = 6`"],
            ),
            ("enum T(a: bool) { A: 5% if a, B: 100% }", &["write `rest`"]),
            ("enum T(a: bool, b: bool) { A: 100% if a, B: 100%, C: 5% if b }", &["to 0% whatever"]),
            ("enum T(n: i32) { A: 70%, B: (40 + n)%, C: rest }", &["from 40% to 30% when `n = 0`"]),
            (
                "enum T(rate: u8) { A: (40 * rate)%, B: (10 * rate)%, Crown: (rate)%, Nothing: rest }",
                &["from 2% to 0% when `rate = 2`"],
            ),
            (
                "enum T(luck: i32) { A: (2 + luck)%, B: 50%, C: 1 }",
                &["declare `luck: i32 in -48..=48`"],
            ),
            (
                "enum T(players: u8) { A: 1/(10 * players), B: 50%, C: rest }",
                &["declare `players: u8 in 1..=255`"],
            ),
            // A chance that grows to 100% replaces nothing, even behind a guard.
            (
                "enum T(n: u8, a: bool) { A: (40 * n)% if a, B: 1%, C: rest }",
                &["from 1% to 0% when `n = 3` and `a = true`"],
            ),
            // No range is offered that would keep a row out for good.
            ("enum T(n: u8) { A: (n)% if (n > 59), B: 50%, C: rest }", &["take 60%: lower them"]),
            (
                "enum T(n: u32) { A: (n)/4000000000, B: 1/4000000000, C: rest }",
                &["when `n = 4000000000`"],
            ),
        ],
    );
}

#[test]
fn a_lone_weight_beside_rest_is_given_its_chance() {
    assert_warns(
        "weight_takes_rest",
        &[
            ("enum T(luck: i32) { Gem: (luck), Junk: rest }", &["when `luck = 1`"]),
            (
                "enum T(event: bool) { Gift: 1 if event, Gem: 10%, Junk: rest }",
                &["drops at 90% while `Junk` drops at 0%"],
            ),
            (
                "enum T(a: bool, b: bool) { Gift: 1 if a, Egg: 1 if b, Gem: 10%, Junk: rest }",
                &["drops at 90%"],
            ),
        ],
    );
}

#[test]
fn unique_picks_of_every_tier_are_offered_unique_items() {
    let tiers = "enum Rare { A: 1, B: 1 } enum Common { C: 1, D: 1 }";
    let offer = |picks: &str, pool: &str| {
        format!("struct Offer {{ Cards[{picks} unique] => Tier }} enum Tier {{ {pool} }} {tiers}")
    };
    let pool = "X: 37% => Common, Y: 3% => Rare, Z: 60% => Common";
    assert_warns(
        "unique_takes_all",
        &[
            (
                &offer("3", pool),
                &[
                    "`Y` is in 100% of these rolls, though it is 3% of one pick: write `[3 unique items]`",
                ],
            ),
            (&offer("2", pool), &[]),
            (&offer("2..=3", pool), &[]),
            (&offer("2", "X: 1 => Rare, Y: 1 => Common"), &[]),
            (&offer("2", "X: 1, Y: 9"), &[]),
            (&offer("3", "X: 1 => Rare, Y: 9 => Common, Nothing: 1"), &[]),
        ],
    );
}

#[test]
fn steady_that_misses_its_rate_is_given_the_true_one() {
    assert_warns(
        "unsteady_rate",
        &[
            (
                "Legendary: 5%, #[pity(steady, reset_by = [Legendary])] Epic: 10%, Common: rest",
                &["`Epic` drops at 8.377%, against 10% without pity"],
            ),
            (
                "struct T { A: 50%, #[pity(steady, reset_by = [A])] B: 50% }",
                &["because `A` resets its counter too (in the long run `B` drops at"],
            ),
            (
                "#[pity(by = 3)] A: 10%, #[pity(steady)] B: 50%, C: rest",
                &["the pity of `A` is served first (in the long run `B` drops at"],
            ),
            (
                "enum A { #[pity(steady, counter = C)] X: 10%, Y: rest }
             enum B { #[pity(steady, counter = C)] X: 50%, Y: rest }",
                &["if the two tables are rolled in turn, against 10%", "in turn, against 50%"],
            ),
            (
                "enum A { #[pity(steady, counter = C)] X: 25%, Y: rest }
             enum B { #[pity(by = 2, counter = C)] Z: 25%, Y: rest }",
                &["`Z` of `B` moves the counter `C` too"],
            ),
            (
                "enum T(a: bool) { #[pity(steady)] A: 40%, #[pity(by = 5)] B: 60% if a, C: rest }",
                &["no other to take the difference (in the long run `A` drops at"],
            ),
        ],
    );
}

#[test]
fn past_the_budget_a_warning_has_no_figure() {
    assert_warns(
        "unsteady_rate",
        &[(
            "A: 1%, #[pity(steady, reset_by = [A])] B: 1/1000, C: rest",
            &["may not keep this entry's rate, because `A` resets its counter too: remove"],
        )],
    );
}

#[test]
fn pity_that_takes_from_a_rarer_entry_is_given_its_cost() {
    assert_warns(
        "pity_takes_from_rarer",
        &[
            (
                "Four: 3%, #[pity(by = 10, reset_by = [Four])] Three: 8.5%, Two: rest",
                &[
                    "`Four` drops at 2.837%, against 3% without pity): to keep its odds, move `Four` from `reset_by` to `or_better`",
                ],
            ),
            (
                "Crown: 1, #[pity(from = 5, step = 9%)] Gem: 9, Coin: 90",
                &["list `Crown` in `or_better`, by which it also resets"],
            ),
            (
                "enum T(n: u8 in 0..=9) { Crown: (n)%, #[pity(by = 5)] Gem: 9%, Coin: rest }",
                &["when `n = 1`, against 1% without pity): raise the odds of `Crown`"],
            ),
        ],
    );
}

#[test]
fn the_advice_keeps_the_rarer_entry_at_its_odds() {
    loot_table::loot_table! {
        enum Banner {
            #[pity(counter = Four)] Four: 3%,
            #[pity(by = 10, reset_by = [Four])] Three: 8.5%,
            Two: rest,
        }
        enum OrBetter { Four: 3%, #[pity(by = 10, or_better = [Four])] Three: 8.5%, Two: rest }
        pity Luck;
    }
    for mut odds in [Odds::of(Banner::table()), Odds::of(OrBetter::table())] {
        assert_eq!(odds.rate("Four").unwrap().chance.fraction().unwrap(), "3/100");
    }
}

#[test]
fn a_twin_that_does_not_reset_pity_is_offered_reset_by() {
    assert_warns(
        "twin_ignores_pity",
        &[
            (
                "enum T(luck: u8) { #[pity(by = 50)] Gem: 1%, Gem: (luck)/10000, Common: rest }",
                &["add `Gem` to its `reset_by`"],
            ),
            ("struct T { #[pity(by = 2)] Gem: 50%, Gem: 50% }", &["drops at 83.33%, against 75%"]),
        ],
    );
}

#[test]
fn an_entry_that_never_drops_is_given_its_cause() {
    assert_warns(
        "never_drops",
        &[
            ("A: 1, B: 0%", &["its chance is 0%"]),
            ("A: 1, B(0): 1", &["its quantity is 0"]),
            ("A: 100%, B: rest", &["leave no rest"]),
            ("enum T(a: bool) { A: 100%, B: rest if a }", &["leave no rest"]),
        ],
    );
    let sheet = Tables::from_csv("table,name,weight\nT,A,1\nT,B,0").unwrap();
    assert!(sheet.warnings()[0].to_string().contains("its weight is 0"));
}

#[test]
fn well_written_tables_get_no_warning() {
    for source in [
        "#[pity(from = 74, step = 6%, by = 90)]
         FiveStar: 0.6% => table!<#[pity(by = 2)] Featured: 1, Standard: 1>,
         #[pity(from = 9, step = 51%)] FourStar: 5.1%, ThreeStar: rest",
        "Farmer: 50, Santa: 0",
        "enum T(luck: i32 in -48..=48) { A: (2 + luck)%, B: 50%, C: 1 }",
        "enum T(n: i32) { A: (n)%, B: (100 - n)%, C: 1 }",
        "enum T(n: u8) { Ore: ([10, 25, 100][n])%, B: 5%, C: rest }",
        "enum T(a: bool, n: u8 in 0..=9) { Ore: (if a { 100 } else { n })%, B: 5%, C: rest }",
        "enum T(event: bool) { Gift: 1 if event, Junk: rest }",
        "enum T(luck: u8) { Gem: (luck), Ore: 5%, Nothing: rest }",
        "enum T(luck: u8) { Gem: (luck), Ore: (2 * luck), Junk: rest }",
        "enum T(players: u8 in 1..=255) { A: 1/(10 * players), B: 50%, C: rest }",
        "enum T(b: Biome) { A: 90% if (b is Sea), B: 90% if (b is Sky), C: rest }",
        "enum T(n: u8) { A: 90% if (n < 5), B: 90% if (n >= 5), C: rest }",
        "enum T(silk: bool) { Leaves: 100% if silk, Sapling: 5%, Nothing: rest }",
        "enum T(a: bool) { A: 5% if a, B: 10%, Nothing: 90% }",
        "enum T(a: bool) { A: 1 if (!a) => table!<X: 90% if a, Y: 50%, Z: rest>, B: 1 }",
        "#[pity(steady)] A: 5%, #[pity(by = 10)] B: 10%, C: rest",
        "#[pity(steady)] A: 1%, #[pity(steady)] B: 5%, C: rest",
        "struct T { #[pity(by = 9)] A: 1%, #[pity(steady)] B: 50%, C: 1/1000 }",
        "enum A { #[pity(steady, counter = C)] X: 10%, Y: rest }
         enum B { #[pity(steady, counter = C)] X: 10%, Y: rest }",
        "#[pity(counter = Four)] Four: 3%, #[pity(by = 10, reset_by = [Four])] Three: 8.5%, Two: rest",
        "Hat: 1/9000, #[pity(by = 5000)] Pet: 1/5000, Coin: rest",
        "Nothing: 1, #[pity(by = 3)] Gem: 9, Coin: 90",
        "#[pity(by = 50, reset_by = [Gem])] Gem(1): 1%, Gem(5): 2%, Common: rest",
        "enum T(a: bool) { #[pity(by = 50)] Gem: 1% if a, Gem: 2% if (!a), Common: rest }",
    ] {
        assert_eq!(warnings(source), [""; 0], "{source}");
    }
}

/// The text between two others.
fn between<'a>(text: &'a str, start: &str, end: &str) -> Option<&'a str> {
    Some(text.split_once(start)?.1.split_once(end)?.0)
}

#[test]
fn the_figures_in_warnings_are_those_of_the_analysis() {
    let (mut long_runs, mut cuts) = (0, 0);
    for game in games(12, false).take(600) {
        let tables = Tables::from_json(game.json()).unwrap();
        let mut allowing_none: Value = game.json().parse().unwrap();
        for table in allowing_none["tables"].as_object_mut().unwrap().values_mut() {
            table["allow"] = json!([]);
        }
        let refusal = Tables::from_json(allowing_none.to_string()).err();
        let errors = refusal.iter().flat_map(|refusal| refusal.problems());
        for warning in tables.warnings().iter().chain(errors).map(ToString::to_string) {
            let Some(table) = between(&warning, "table `", "`").and_then(|name| tables.get(name))
            else {
                continue;
            };
            let arg = |name: &str| between(&warning, &format!("`{name} = "), "`");
            let mut odds = Odds::of(table)
                .arg("luck", arg("luck").map_or(0, |luck| luck.parse::<i32>().unwrap()))
                .arg("deep", arg("deep") == Some("true"))
                .arg("biome", arg("biome").unwrap_or("Plains"));
            let named =
                game.tables.iter().zip(tables.iter()).find(|(_, t)| t.name() == table.name());
            let rows = &named.unwrap().0.table.rows;
            let about = || format!("{warning}\n{}", game.inline());
            if let Some(entry) = between(&warning, "in the long run `", "`") {
                if !warning.contains("in turn") {
                    let chance = odds.rate(Target::Path(&[entry])).unwrap().chance.percent();
                    let words = format!(" drops at {}", chance.trim_start_matches('~'));
                    assert!(warning.contains(&words), "{chance} for {}", about());
                    long_runs += 1;
                }
            } else if let Some(left) = between(&warning, "% to ", "%") {
                let entry = between(&warning, "entry `", "`").unwrap();
                let mut without_pity = odds.without_pity();
                let truth = without_pity.rate(Target::Path(&[entry])).unwrap().chance.to_f64();
                // An amount of 0 can take more from it, and a twin can add.
                if rows.iter().filter(|row| row.name == entry).count() == 1 {
                    let left = left.parse::<f64>().unwrap() / 100.0;
                    assert!(truth <= 1.0005 * left, "{truth} for {}", about());
                    cuts += usize::from(truth >= 0.9995 * left);
                }
            }
        }
    }
    assert!(long_runs >= 10 && cuts >= 3, "too few cases: {long_runs} and {cuts}");
}
