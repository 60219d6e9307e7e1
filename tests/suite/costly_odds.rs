//! Ordinary designs whose odds cost far too much if every case is listed: small ones against the
//! reference, and full-sized ones against plain arithmetic.

use loot_table::odds::{Figure, Odds};
use loot_table::{LootRng, Tables};
use rand::RngExt;
use serde_json::{Value, json};

use crate::random_odds::assert_exact_odds;
use crate::reference::formula::Amount;
use crate::reference::game::{
    self, Game, Gives, Item, Kind, Named, Params, Rolls, Row, Table, Target, Unique,
};

fn row(name: String, odds: game::Odds, gives: Gives) -> Row {
    Row { name, odds, guard: None, gives, pity: None, group: None, modifier: Default::default() }
}

fn item(name: String, odds: game::Odds) -> Row {
    row(name, odds, Gives::Item(Item::default()))
}

fn game_of(table: Table) -> Game {
    Game {
        tables: vec![Named { invocation: 0, params: Params::None, table }],
        has_item_type: false,
    }
}

/// A table that makes up to three unique picks among weights, chances and perhaps `Nothing`.
fn picks(rng: &mut LootRng) -> Table {
    let weight = |rng: &mut LootRng| game::Odds::Weight(rng.random_range(1..30));
    let mut rows: Vec<_> = (0..4).map(|at| item(format!("W{at}"), weight(rng))).collect();
    for at in 0..rng.random_range(0..3) {
        rows.push(item(format!("C{at}"), game::Odds::Chance(1, rng.random_range(5..100))));
    }
    if rng.random() {
        rows.push(row("Nothing".into(), weight(rng), Gives::Nothing));
    }
    let pool = Target::Inline(Table { kind: Kind::OneOf, cap: None, rows });
    let count = Amount::between(rng.random_range(0..3), 3);
    let gives = Gives::Table(pool, Some(Rolls { count, unique: Some(Unique::Entries) }));
    Table {
        kind: Kind::AllOf,
        cap: None,
        rows: vec![row("Picks".into(), game::Odds::Always, gives)],
    }
}

#[test]
fn picks_beside_chances_match_the_reference() {
    let mut rng = LootRng::new(1);
    assert_exact_odds(8, (0..).map(|_| game_of(picks(&mut rng))));
}

#[test]
fn picks_under_a_cap_match_the_reference() {
    let mut rng = LootRng::new(4);
    let games = (0..).map(|_| {
        let mut table = Table { cap: Some(rng.random_range(1..4)), ..picks(&mut rng) };
        table.rows.insert(0, item("W0".into(), game::Odds::Chance(1, 3)));
        table.rows.push(item("Last".into(), game::Odds::Always));
        game_of(table)
    });
    assert_exact_odds(12, games);
}

#[test]
fn picks_in_braces_match_the_reference() {
    let mut rng = LootRng::new(2);
    let games = (0..).map(|_| {
        let gives = Gives::Item(Item { properties: Some(picks(&mut rng)), ..Item::default() });
        let rows = vec![row("Sword".into(), game::Odds::Chance(1, 3), gives)];
        game_of(Table { kind: Kind::AllOf, cap: None, rows })
    });
    assert!(assert_exact_odds(8, games) > 20);
}

#[test]
fn a_capped_list_with_repeated_names_matches_the_reference() {
    let mut rng = LootRng::new(3);
    let games = (0..).map(|_| {
        let cap = Some(rng.random_range(1..5));
        let row = |at| item(format!("I{}", rng.random_range(0..4)), game::Odds::Chance(1, at));
        game_of(Table { kind: Kind::AllOf, cap, rows: (2..8).map(row).collect() })
    });
    assert_exact_odds(8, games);
}

fn load(tables: Value) -> Tables {
    Tables::from_json(json!({ "tables": tables }).to_string()).unwrap()
}

fn assert_close(figure: &Figure, expected: f64) {
    assert!(
        (figure.to_f64() / expected - 1.0).abs() < 1e-11,
        "{} is not {expected}",
        figure.to_f64()
    );
}

#[test]
fn a_long_capped_list_is_rounded_only_where_it_must_be() {
    let odds_of = |at: u64| (1 + at % 50, 1_000_000_000_039 + 2 * (at % 7));
    let odds_of = |at| (odds_of(at).0 * 1_000_000_007, odds_of(at).1);
    let name = |at: u64| format!("I{}", at % 899);
    let rows = (0..900).map(|at| {
        let (part, whole) = odds_of(at);
        json!({"name": name(at), "chance": format!("{part}/{whole}")})
    });
    let tables = load(json!({"Chest": {"cap": 16, "all_of": Vec::from_iter(rows)}}));
    let mut odds = Odds::of(tables.get("Chest").unwrap());
    let rates = odds.items().unwrap();

    let mut before = [0.0; 16];
    before[0] = 1.0;
    for at in 0..899 {
        let chance = odds_of(at).0 as f64 / odds_of(at).1 as f64;
        if at > 0 {
            assert_close(
                &rates.item(&name(at)).unwrap().chance,
                chance * before.iter().sum::<f64>(),
            );
        }
        for stacks in (0..16).rev() {
            let one_fewer = if stacks == 0 { 0.0 } else { before[stacks - 1] };
            before[stacks] = before[stacks] * (1.0 - chance) + one_fewer * chance;
        }
    }
    assert!(!rates.item("I898").unwrap().chance.is_exact());
    assert!(odds.rate("I20").unwrap().chance.is_exact());
}

#[test]
fn picks_among_many_distinct_weights_go_over_to_floats() {
    let weights: Vec<u64> = (1..=120).map(|at| at * at * at * 7 + at).collect();
    let mut rows: Vec<_> = weights
        .iter()
        .map(|weight| json!({"name": format!("I{weight}"), "weight": weight}))
        .collect();
    rows.push(json!({"name": "Nothing", "weight": 9_000_000}));
    rows.push(json!({"name": "Bag", "weight": 500, "one_of": [
        {"name": "I8", "weight": 1}, {"name": "Lint", "weight": 3}]}));
    let tables = load(
        json!({"Chest": {"all_of": [{"name": "Picks", "rolls": "2..=3 unique", "one_of": rows}]}}),
    );
    let rates = Odds::of(tables.get("Chest").unwrap()).items().unwrap();

    /// The chance of a hit, from each row's weight, what a pick of it takes out and its chance to hit.
    fn hit(rows: &[(f64, bool, f64)], picks: u32) -> f64 {
        let total: f64 = rows.iter().map(|row| row.0).sum();
        let after = |at: usize| {
            let mut left = rows.to_vec();
            left[at].0 *= f64::from(u8::from(!rows[at].1));
            hit(&left, picks - 1)
        };
        let each = rows.iter().enumerate().map(|(at, &(weight, _, chance))| {
            weight / total * (chance + if picks > 1 { (1.0 - chance) * after(at) } else { 0.0 })
        });
        each.sum()
    }
    for (weight, in_bag) in [(8, 0.25), (weights[119], 0.0)] {
        let rows = weights.iter().map(|&it| (it as f64, true, f64::from(u8::from(it == weight))));
        let rows: Vec<_> = rows.chain([(9e6, false, 0.0), (500.0, true, in_bag)]).collect();
        let chance = &rates.item(&format!("I{weight}")).unwrap().chance;
        assert!(!chance.is_exact());
        assert_close(chance, (hit(&rows, 2) + hit(&rows, 3)) / 2.0);
    }
}

#[test]
fn a_wide_sum_or_product_is_not_listed() {
    let tables = load(json!({"Boss": {"params": ["level: u8"], "all_of": [
        {"name": "Gold", "quantity": "(10000..=3000000) * level"},
        {"name": "Dust", "quantity": "(0..=9999) * (0..=99999) + (0..=1) * 5"}]}}));
    let mut odds = Odds::of(tables.get("Boss").unwrap()).arg("level", 60);
    assert_eq!(odds.rate("Gold").unwrap().mean_quantity.fraction().unwrap(), "90300000/1");
    let dust = odds.rate("Dust").unwrap();
    assert_close(&dust.chance, 1.0 - (1.0 - 0.9999 * 0.99999) / 2.0);
    assert_close(&dust.mean_quantity, 4999.5 * 49999.5 + 2.5);
    let ranges = odds.quantity_ranges().unwrap();
    assert_eq!([&ranges["Gold"], &ranges["Dust"]], [&(600_000..=180_000_000), &(1..=999_890_006)]);
}

#[test]
fn a_percentage_of_a_wide_range_is_not_listed() {
    for (high, factor, divisor) in [(3_000_000u64, 135, 100), (40, 3, 7), (5, 2, 11), (9, 0, 2)] {
        let quantity = format!("div((1..={high}) * {factor}, {divisor})");
        let tables = load(json!({"Boss": {"all_of": [{"name": "Gold", "quantity": quantity}]}}));
        let gold = Odds::of(tables.get("Boss").unwrap()).rate("Gold").unwrap();
        let values = (1..=high).map(|value| value * factor / divisor);
        let (sum, positive) = values.fold((0, 0), |(sum, count), it| (sum + it, count + it.min(1)));
        let figures = [gold.mean_quantity, gold.chance].map(|figure| figure.to_f64());
        assert_eq!(figures, [sum, positive].map(|total| total as f64 / high as f64), "{quantity}");
    }
}

#[test]
fn a_question_about_braces_ignores_the_picks_that_cannot_bear_on_it() {
    let affix =
        |at| json!({"name": format!("A{at}"), "group": format!("G{}", at / 5), "weight": 1});
    let base = |at| json!({"name": format!("B{at}"), "weight": 1, "with": [{"name": "R", "table": "Rarity"}]});
    let tables = load(json!({
        "Drop": {"one_of": Vec::from_iter((0..67).map(base))},
        "Rarity": {"one_of": [{"name": "Plain", "weight": 19}, {"name": "Good", "weight": 1, "all_of": [
            {"name": "Rare"}, {"name": "Affixes", "rolls": "6 unique", "table": "Affix"}]}]},
        "Affix": {"one_of": Vec::from_iter((0..380).map(affix))}}));
    let mut odds = Odds::of(tables.get("Drop").unwrap());
    // Six of 76 groups are picked, and one of the five affixes in each.
    for (target, expected) in [
        ("_ { Rare }", "1/20"),
        ("_ { Rare == 0 }", "19/20"),
        ("_ { A0 }", "3/3800"),
        ("_ { Rare, A0, A5 }", "1/95000"),
        ("_ { A0, A1 }", "0/1"),
    ] {
        assert_eq!(odds.rate(target).unwrap().chance.fraction().unwrap(), expected, "{target}");
    }
}
