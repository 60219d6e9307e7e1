//! `unique items` and groups. The random games cover their odds and their sequence in every form.

use std::collections::{BTreeMap, HashSet};

use loot_table::odds::Odds;
use loot_table::{Drops, LootRng, PityMap, Tables, loot_table};
use num_traits::ToPrimitive;

use crate::random_odds::load;
use crate::reference::generate::{Size, args, pool_games, refusals};
use crate::reference::naive::outcomes;
use crate::reference::setup::Setup;
use crate::reference::{Q, q};
use crate::support::{is_plausible, stacks};

fn compile(text: &str) -> Result<Tables, String> {
    Tables::builder().text("a.loot", text).build().map_err(|error| error.to_string())
}

loot_table! {
    struct Offer(level: u8) { Cards[4 unique items] => Reward(level) }
    enum Reward(level: u8) {
        Common: 60% => table!<Strike(1..=2): 3, #[group(Fire)] Spark: 1, Odd: 1 => table!<Jab: 1, Deep[1]: 1 => Rare(level)>>,
        Uncommon: 37% => Uncommon,
        Rare: 3% => Rare(level + 1),
    }
    enum Uncommon { #[group(Fire)] Blaze { Heat(1d4) }: 1, Strike(5): 1 }
    enum Rare(level: u8) { Crown: (1 + level), Orb: 1 if (level > 3) }

    assert chance(Offer(0), Crown) == 100%;
    assert chance(Offer(0), Rare) > 3%;
}

#[test]
fn typed_rolls_give_no_item_twice_and_match_the_handle() {
    for (seed, level) in (0..600).zip([0, 3, 9].into_iter().cycle()) {
        let offer = Offer::roll(&mut LootRng::new(seed), level);
        let cards: Drops<Reward, 4> = offer.cards;
        let items: Vec<_> = cards.items().collect();
        let groups = items.iter().map(|&(item, _)| if item == "Spark" { "Blaze" } else { item });
        assert_eq!(groups.collect::<HashSet<_>>().len(), 4, "{items:?}");
        assert_eq!(items, stacks(Offer::table().arg("level", level), &mut LootRng::new(seed)));
    }
}

/// The sequence keeps an ordinary pick unless it is spent, which must come to the odds of the rule.
#[test]
fn filtered_and_bound_rolls_have_the_odds_of_the_rule() {
    let (mut rng, rolls) = (LootRng::new(3), 1_500);
    for (number, game) in pool_games(3, Size::Small).take(90).enumerate() {
        let refused =
            if number % 3 == 0 { Vec::new() } else { refusals(&game, &mut rng).remove(0) };
        let setup =
            Setup { args: args(&mut rng), refused, rescales: number % 3 == 1, counters: None };
        let Some(outcomes) = outcomes(&game, game.root(), &setup, 300) else { continue };
        let mut expected = BTreeMap::<Vec<String>, Q>::new();
        for ((stacks, _), chance) in outcomes {
            *expected.entry(stacks.into_iter().map(|it| it.item).collect()).or_default() += chance;
        }
        let (tables, args) = (load(&game), setup.args);
        let roll = tables.get(&game.root_name()).unwrap().arg("luck", args.luck);
        let roll = roll.arg("deep", args.deep).arg("biome", args.biome);
        let roll = roll.filter(|item| setup.refused.iter().all(|refused| refused != item));
        let mut roll = if setup.rescales { roll.rescale() } else { roll };
        let (bound, mut seen) = (roll.bind().unwrap(), BTreeMap::<Vec<String>, usize>::new());
        for _ in 0..rolls {
            let (kept, mut drops) =
                (bound.drops(&mut rng.clone(), &mut PityMap::new()), Vec::new());
            roll.roll_into(&mut rng, &mut drops).unwrap();
            assert_eq!(drops, kept, "{}{setup:?}", game.inline());
            *seen.entry(drops.into_iter().map(|(item, _)| item.into()).collect()).or_default() += 1;
        }
        for (items, chance) in expected {
            let hits = seen.remove(&items).unwrap_or(0);
            assert!(
                is_plausible(hits, rolls, chance.to_f64().unwrap()),
                "{items:?} in {}{setup:?}",
                game.inline()
            );
        }
        assert!(seen.is_empty(), "{seen:?} in {}{setup:?}", game.inline());
    }
}

fn chances(tables: &Tables, table: &str) -> BTreeMap<&'static str, Q> {
    let mut odds = Odds::of(tables.get(table).unwrap());
    let rates = odds.items().unwrap().into_iter();
    rates.map(|rate| (rate.name, rate.chance.fraction().unwrap().parse().unwrap())).collect()
}

#[test]
fn three_cards_of_a_hundred_in_three_tiers_have_exact_odds() {
    let tiers = [("C", 60, 50), ("U", 37, 35), ("R", 3, 15)];
    let rows = tiers.map(|(tier, percent, count)| {
        let cards: String = (0..count).map(|card| format!("{tier}{card}: 1, ")).collect();
        format!("{tier}: {percent}% => table!<{cards}>")
    });
    let text = format!("struct Offer {{ Cards[3 unique items] => table!<{}> }}", rows.join(", "));
    let chances = chances(&compile(&text).unwrap(), "Offer");
    // No tier runs out, so each pick's tier is independent, and the cards of a tier are alike.
    for (tier, percent, count) in tiers {
        assert_eq!(chances[&*format!("{tier}7")], q(3 * percent, 100 * count));
    }
    assert_eq!(chances.len(), 100);
}

#[test]
fn six_picks_of_380_affixes_in_60_groups_have_odds() {
    let affix = |at: usize| {
        let (group, tier) = (at % 60, at / 60);
        format!("#[group(G{group})] A{at}: {}, ", 25 * (1 + group % 17) * (8 - tier))
    };
    let rows: String = (0..380).map(affix).collect();
    let tables =
        compile(&format!("struct Gear {{ Affixes[6 unique] => table!<{rows}> }}")).unwrap();
    let mut odds = Odds::of(tables.get("Gear").unwrap());
    let rates = odds.items().unwrap().into_iter();
    let chances: BTreeMap<_, _> = rates.map(|rate| (rate.name, rate.chance.to_f64())).collect();
    assert_eq!(chances.len(), 380);
    assert!((chances.values().sum::<f64>() - 6.0).abs() < 1e-9);
    assert!((chances["A0"] / chances["A60"] - 8.0 / 7.0).abs() < 1e-9);
}

#[test]
fn a_group_covers_every_row_of_a_name() {
    let rows = "A(1): 1, #[group(Fire)] A(2): 1, #[group(Fire)] B: 2, C: 4";
    let text = format!("struct T {{ Picks[2 unique] => table!<{rows}> }}");
    let expected = [("A", q(1, 2)), ("B", q(1, 2)), ("C", q(1, 1))];
    assert_eq!(chances(&compile(&text).unwrap(), "T"), expected.into());
}

#[test]
fn what_cannot_be_picked_is_refused() {
    for (tables, expected) in [
        ("enum P { A: 1, S: 1 => S } struct S { B, C }", "`S` rolls every entry"),
        ("enum P { A: 1, S: 1 => first!<B: 5%, C> }", "`P.S` tries its entries in order"),
        ("enum P { A: 1, S: 1 => S } enum S cap 1 { B: 1 }", "`S`, which has a cap"),
        ("enum P { A: 1, S: 1 => table!<#[pity(by = 9)] B: 1, C: 9> }", "which has pity"),
        ("enum P { A: 1, S[2]: 1 => table!<B: 1> }", "`P.S` has rolls of its own"),
        ("enum P { A: 1, #[group(G)] S: 1 => table!<B: 1> }", "put the group on its items"),
        (
            "enum P { #[group(G)] A: 1, S: 1 => table!<A: 1, B: 1> }",
            "`P.A` and `P.S.A` are one item",
        ),
        ("enum P { A: 1, S: 1 => table!<A: 1, B: 0> }", "is sure to give only 1"),
        ("enum P { #[group(G)] A: 1, #[group(G)] B: 1 }", "is sure to give only 1"),
        ("enum P { #[group(G)] A(1): 1, #[group(H)] A(2): 1, B: 1 }", "give them one group"),
        ("enum P { A: 1, #[group(G)] Nothing: 1 }", "`Nothing` is never taken out"),
        ("enum P { A: 1, B: 1 } struct S { #[group(G)] A }", "a group is for `unique` picks"),
    ] {
        let error =
            compile(&format!("struct T {{ X[2 unique items] => P }} {tables}")).unwrap_err();
        assert!(error.contains(expected), "{error}");
    }
    let linked = "struct T { X[2 unique items] => table!<A: 1, B: 1, S: 1 => other::S> }";
    let found = loot_compiler::rust::Invocation::compile(linked.parse().unwrap()).diagnostics;
    assert!(found[0].message.contains("`T.X.S` rolls one of another"), "{}", found[0].message);

    let level = |at: usize| format!("enum P{at} {{ L: 1 => P{0}, R: 1 => P{0} }}", at + 1);
    let levels: String = (0..40).map(level).collect();
    let text = format!("struct T {{ X[2 unique items] => P0 }} {levels} enum P40 {{ A: 1, B: 1 }}");
    assert!(compile(&text).unwrap_err().contains("over 65,536 entries beneath it"));
}

#[test]
fn guards_count_where_arguments_are_passed_on() {
    let pool = |arg: &str| {
        compile(&format!(
            "struct T(n: u8) {{ X[2 unique items] => table!<A: 1, S: 1 => S({arg})> }}
             enum S(n: u8) {{ B: 1 if (n < 5), C: 1 if (n >= 5) }}"
        ))
    };
    assert!(pool("n").is_ok());
    assert!(pool("n + 1").unwrap_err().contains("is sure to give only 1"));
}

#[test]
fn the_advice_of_errors_can_be_followed() {
    let offer = |picks: &str, rare: &str| {
        compile(&format!(
            "struct Offer {{ Cards[2 {picks}] => table!<C: 9 => table!<A: 1, B: 1>, R: 1 => {rare}> }}"
        ))
    };
    assert!(offer("unique", "table!<Z: 1>").unwrap_err().contains("write `[2 unique items]`"));
    assert_eq!(chances(&offer("unique items", "table!<Z: 1>").unwrap(), "Offer")["Z"], q(19, 100));
    assert!(offer("unique", "all!<Y, Z>").unwrap_err().contains("remove `unique`"));

    loot_table! {
        struct Rack { Arms[2 unique] => table!<
            #[group(Sword)] Sharp { Damage(9) }: 1, #[group(Sword)] Blunt { Rust }: 1, Bow: 1,
        > }
        assert chance(Rack, Bow) == 100%;
    }
}
