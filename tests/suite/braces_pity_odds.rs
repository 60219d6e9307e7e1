//! The long run of pity inside braces.

use loot_table::odds::Odds;
use loot_table::{LootRng, PityMap, Stack, Tables};

use crate::support::is_plausible;

const GAME: &str = r#"{"tables": {
  "Affix": {"one_of": [
    {"name": "Flaming", "quantity": "1..=2", "weight": 1, "pity": {"by": 2}},
    {"name": "Keen", "weight": 1},
    {"name": "Dull", "weight": 2}]},
  "Gear": {"one_of": [
    {"name": "Sword", "weight": 1, "with": [
      {"name": "Damage", "quantity": "1d4"}, {"name": "Affix", "table": "Affix"}]},
    {"name": "Rag", "weight": 1}]},
  "Hoard": {"all_of": [
    {"name": "Axe", "quantity": "0..=2", "with": [
      {"name": "Flaming", "chance": "1/3"},
      {"name": "Affixes", "rolls": "1..=2", "table": "Affix"},
      {"name": "Socket", "quantity": "0..=2", "with": [{"name": "Gem", "table": "Affix"}]}]},
    {"name": "Loose", "chance": "1/2", "table": "Affix"}]}
}}"#;

#[test]
fn a_guarantee_on_a_property_raises_its_long_run() {
    let tables = Tables::from_json(GAME).unwrap();
    let mut odds = Odds::of(tables.get("Gear").unwrap());
    // Flaming takes 7/4 swords on average, and half of the rolls give a sword.
    for (target, chance) in [
        ("Sword", "1/2"),
        ("Sword { Flaming }", "2/7"),
        ("Sword { Keen }", "1/14"),
        ("Sword { Damage >= 4 }", "1/8"),
        ("Sword { Flaming >= 2, Damage >= 4 }", "1/28"),
        ("Sword { Flaming == 0 }", "3/14"),
    ] {
        assert_eq!(odds.rate(target).unwrap().chance.fraction().unwrap(), chance, "{target}");
    }
    // One sword in two rolls has a chance of 1/2, and two have 1/4.
    assert!((odds.wait("Sword { Flaming }").unwrap().chance_within(2) - 0.375).abs() < 1e-12);
}

#[test]
fn drops_and_nested_braces_share_a_counter() {
    type Test = fn(&Stack<'_, &'static str>) -> bool;
    let targets: [(&str, Test); 5] = [
        ("Flaming", |stack| stack.item() == "Flaming"),
        ("Axe", |stack| stack.item() == "Axe"),
        ("Axe { Flaming >= 3 }", |stack| stack.property("Flaming") >= 3),
        ("Axe { Keen, Flaming == 0 }", |it| it.property("Keen") > 0 && it.property("Flaming") == 0),
        ("Axe { Dull, Socket { Flaming } }", |stack| {
            stack.property("Dull") > 0 && stack.properties().any(|it| it.property("Flaming") > 0)
        }),
    ];
    let tables = Tables::from_json(GAME).unwrap();
    let hoard = tables.get("Hoard").unwrap();
    let (mut rng, mut pity, mut hits) = (LootRng::new(5), PityMap::default(), [0; 5]);
    for _ in 0..40_000 {
        let count = |stack: Stack<'_, &'static str>| {
            for (hits, (_, test)) in hits.iter_mut().zip(targets) {
                *hits += usize::from(test(&stack));
            }
        };
        hoard.pity(&mut pity).roll_stacks(&mut rng, count).unwrap();
    }
    for ((target, _), hits) in targets.into_iter().zip(hits) {
        let chance = Odds::of(hoard).rate(target).unwrap().chance;
        assert!(chance.is_exact() && is_plausible(hits, 40_000, chance.to_f64()), "{target}");
    }
    let axe = Odds::of(hoard).rate("Axe").unwrap();
    assert_eq!(axe.mean_quantity.fraction().unwrap(), "1/1");
}
