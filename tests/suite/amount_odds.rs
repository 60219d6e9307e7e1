//! The exact odds of amounts, as quantities and as numbers of rolls.

use loot_table::odds::{Odds, OddsError, OddsErrorKind, Rate};
use loot_table::{LootRng, Tables, loot_table};
use serde_json::json;

/// The figures of an item with this quantity, in which `n` is 3.
fn rate(quantity: &str) -> Result<Rate, OddsError> {
    let table = json!({"params": ["n: u8"], "all_of": [{"name": "Gold", "quantity": quantity}]});
    let tables = Tables::from_json(json!({"tables": {"Vein": table}}).to_string()).unwrap();
    Odds::of(tables.get("Vein").unwrap()).arg("n", 3).rate("Gold")
}

fn fractions(rate: Rate) -> [String; 2] {
    [rate.chance, rate.mean_quantity].map(|figure| figure.fraction().unwrap())
}

#[test]
fn a_quantity_has_its_chance_of_any_and_its_mean() {
    for (quantity, chance, mean) in [
        ("3d6 * 10", "1/1", "105/1"),
        ("100d100", "1/1", "5050/1"),
        ("(4..=9) * max(1, 0..=(n + 1))", "1/1", "143/10"),
        ("max(0, -6..=2)", "2/9", "1/3"),
        ("1 + binomial(3 + n, 4/7)", "1/1", "31/7"),
        ("binomial(2, 10%)", "19/100", "1/5"),
        ("binomial(n, 6/n) + binomial(n, (n - 3)/2)", "1/1", "3/1"),
        ("(0..=1) + div(1..=(2 * n), 2)", "11/12", "2/1"),
        ("dice(n - 3, 6) + dice(2, n - 4)", "0/1", "0/1"),
        // Terms as operands of terms.
        ("dice(0..=2, 1d4)", "2/3", "7/4"),
        ("binomial(1d2, 1/2)", "5/8", "3/4"),
        ("1d4..=2", "1/1", "21/8"),
        ("if 1d6 > 4 { 1d4 } else { 0 }", "1/3", "5/6"),
        ("if 2d6 in 1d2..=3 { 1 } else { 0 }", "1/12", "1/12"),
        ("if 1d2 == 1 && 1d3 == 1 || 1d2 == 1 { 1 } else { 0 }", "7/12", "7/12"),
        ("[0, 1d3, 10][1d6 - 2]", "2/3", "16/3"),
        // The clamp comes last, after arithmetic that saturates.
        ("1d6 - 1d6", "5/12", "35/36"),
        ("1d3 + 4294967293", "1/1", "12884901884/3"),
        ("1d2 * 9223372036854775807 - 9223372036854775806", "1/1", "1/1"),
        // Wide ranges are never listed.
        ("(1..=1000000000) + 1d6", "1/1", "500000004/1"),
        ("div(0..=999999999, 1000)", "999999/1000000", "999999/2"),
        ("if n > 3 { 2d1000000000 } else { 1d2 }", "1/1", "3/2"),
    ] {
        assert_eq!(fractions(rate(quantity).unwrap()), [chance, mean], "{quantity}");
    }
}

#[test]
fn each_total_has_its_chance() {
    for (amount, total, chance) in [
        ("3d6", 10, "1/8"),
        ("10d10", 55, "10811441/250000000"),
        ("(4..=9) * max(1, 0..=(n + 1))", 8, "1/10"),
        ("min(4, (2..=4) + (0..=n))", 4, "3/4"),
        ("binomial(n, 4/7)", 2, "144/343"),
    ] {
        let rate = rate(&format!("if {amount} == {total} {{ 1 }} else {{ 0 }}")).unwrap();
        assert_eq!(rate.chance.fraction().unwrap(), chance, "{amount}");
    }
}

#[test]
fn an_amount_that_is_too_wide_is_refused_by_name() {
    for quantity in [
        "100000d6",
        "2d1000000000",
        "binomial(100000, 1/3)",
        "(1..=1000000000) - (1..=1000000000)",
        "1d100000 * 1d100000",
        "1d100000..=1d100000",
        "0..=1d100000",
        "dice(1d100, 1d100)",
    ] {
        let error = rate(quantity).unwrap_err();
        assert_eq!(error.kind(), OddsErrorKind::WorkLimit);
        assert_eq!(
            error.to_string(),
            "the amount of `Gold` is too wide for exact odds, past the work limit of 2,000,000 \
             values: use fewer dice or narrower ranges, or ask about a table without it",
            "{quantity}"
        );
    }
}

mod gear {
    loot_table::loot_table! {
        pub enum Gear(level: u8, rich: bool) { Sword: (level), Gold: 45 if rich, Rag: 45 }
    }
}

loot_table! {
    struct Linked(depth: i32) { Gear => gear::Gear(depth * 10, depth > 1) }
}

#[test]
fn rolls_follow_their_parameters() {
    let by_weight = json!([1, 1, 2]);
    let ruby = |key: &str, odds: &serde_json::Value, unique: bool, party: u8| {
        let gem = |(at, name)| json!({"name": name, key: odds[at]});
        let gems: Vec<_> = ["Ruby", "Opal", "Jade"].into_iter().enumerate().map(gem).collect();
        let rolls = format!("min(1d2 + party, 3){}", if unique { " unique" } else { "" });
        let row = json!({"name": "Gems", "rolls": rolls, "table": "Gem"});
        let boss = json!({"params": ["party: u8"], "all_of": [row]});
        let game = json!({"tables": {"Gem": {"one_of": gems}, "Boss": boss}});
        let tables = Tables::from_json(game.to_string()).unwrap();
        fractions(Odds::of(tables.get("Boss").unwrap()).arg("party", party).rate("Ruby").unwrap())
    };
    assert_eq!(ruby("weight", &by_weight, false, 0), ["11/32", "3/8"]);
    assert_eq!(ruby("weight", &by_weight, false, 200), ["37/64", "3/4"]);
    // Ruby is among the first one, two and three picks with chances of 1/4, 7/12 and 1.
    for (key, odds) in [("weight", by_weight), ("chance", json!(["25%", "25%", "50%"]))] {
        for (party, chance) in [(0, "5/12"), (1, "19/24"), (2, "1/1"), (200, "1/1")] {
            assert_eq!(ruby(key, &odds, true, party), [chance; 2], "by {key} for {party}");
        }
    }
}

#[test]
fn a_linked_table_has_the_odds_of_its_clamped_arguments() {
    for (depth, chance) in [(-1, "0/1"), (1, "2/11"), (3, "1/4"), (100, "17/23")] {
        let mut odds = Odds::of(Linked::table()).arg("depth", depth);
        assert_eq!(odds.rate("Sword").unwrap().chance.fraction().unwrap(), chance);
        let simulation = odds.simulate(&mut LootRng::new(3)).unwrap();
        assert!(simulation.tallies().iter().all(|tally| !tally.surprising));
    }
}
