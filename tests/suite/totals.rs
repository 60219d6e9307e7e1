//! Totals over many rolls, and questions that start from a player's counters.

use std::collections::{BTreeMap, BTreeSet};

use loot_table::odds::{Odds, OddsErrorKind, Target, Total};
use loot_table::{LootRng, PityMap, Tables};
use num_traits::ToPrimitive;
use rand::seq::IteratorRandom;

use crate::random_odds::{Chain, capped, chain, load, odds};
use crate::reference::game::Counters;
use crate::reference::generate::{Size, args, games, pool_games};
use crate::reference::haul::Stack;
use crate::reference::naive::outcomes;
use crate::reference::setup::Setup;
use crate::support::scaled;

/// A state, the next, what the roll gives, and the chance.
type Move = (usize, usize, usize, f64);

/// The chance of each total, found roll by roll. Chances below 1e-20 are dropped.
fn listed(moves: &[Move], start: usize, rolls: u64) -> Vec<f64> {
    let states = 1 + moves.iter().map(|it| it.0).max().unwrap();
    let mut standing = vec![Vec::new(); states];
    standing[start].push(1.0);
    for _ in 0..rolls {
        let mut next = vec![Vec::new(); states];
        for &(from, to, gain, chance) in moves {
            for (total, before) in standing[from].iter().enumerate().filter(|it| *it.1 > 1e-20) {
                if next[to].len() <= total + gain {
                    next[to].resize(total + gain + 1, 0.0);
                }
                next[to][total + gain] += before * chance;
            }
        }
        standing = next;
    }
    let length = standing.iter().map(Vec::len).max().unwrap();
    (0..length).map(|total| standing.iter().filter_map(|it| it.get(total)).sum()).collect()
}

#[track_caller]
fn assert_total(total: &Total, chances: &[f64], about: &str) {
    let moment = |of: &dyn Fn(f64) -> f64| -> f64 {
        chances.iter().enumerate().map(|(total, chance)| of(total as f64) * chance).sum()
    };
    let mean = moment(&|total| total);
    let deviation = moment(&|total| (total - mean).powi(2)).sqrt();
    let assert_near = |ours: f64, expected: f64, what: &str| {
        let is_near = (ours - expected).abs() <= 1e-9 * expected.max(1.0);
        assert!(is_near, "{what} is {ours} for {expected}: {about}");
    };
    assert_near(total.mean(), mean, "the mean");
    assert_near(total.deviation(), deviation, "the deviation");
    for goal in (0..=chances.len()).step_by(chances.len().div_ceil(30)) {
        assert_near(total.chance_at_least(goal as u64), chances[goal..].iter().sum(), "a chance");
    }
    for share in [0.01, 0.1, 0.25, 0.5, 0.9, 0.99] {
        let mut so_far = 0.0;
        let least = chances.iter().position(|chance| {
            so_far += chance;
            so_far >= share - 1e-13
        });
        assert_eq!(total.percentile(share), Some(least.unwrap() as u64), "at {share}: {about}");
    }
}

/// The moves of a chain for one item, or for all with `_`.
fn moves(chain: &Chain, item: &str) -> Vec<Move> {
    let mut merged = BTreeMap::<_, f64>::new();
    for (from, outcomes) in chain.values().enumerate() {
        for ((stacks, counters), chance) in outcomes {
            let to = chain.keys().position(|state| *state == capped(counters)).unwrap();
            let counted = stacks.iter().filter(|stack| [&stack.item, "_"].contains(&item));
            let gain = counted.map(|stack: &Stack| stack.quantity as usize).sum();
            *merged.entry((from, to, gain)).or_default() += chance.to_f64().unwrap();
        }
    }
    merged.into_iter().map(|((from, to, gain), chance)| (from, to, gain, chance)).collect()
}

/// Two items that can drop, and `_`, unless their quantities are too large to list.
fn targets<'c>(chain: &'c Chain, rng: &mut LootRng) -> Vec<(&'c str, Vec<Move>)> {
    let stacks = chain.values().flat_map(BTreeMap::keys).flat_map(|(stacks, _)| stacks);
    let items: BTreeSet<_> = stacks.map(|stack| stack.item.as_str()).collect();
    let mut chosen: Vec<_> = (0..2).filter_map(|_| items.iter().copied().choose(rng)).collect();
    chosen.push("_");
    let targets = chosen.into_iter().map(|item| (item, moves(chain, item)));
    targets.filter(|(_, moves)| moves.iter().all(|it| it.2 < 60)).collect()
}

#[test]
fn totals_without_pity_match_brute_force() {
    let mut rng = LootRng::new(21);
    let capped_games = games(22, false).filter(|game| game.root().cap.is_some()).take(scaled(15));
    let pools = pool_games(21, Size::Small).take(scaled(25));
    let mut checked = 0;
    for game in games(21, false).take(scaled(60)).chain(capped_games).chain(pools) {
        let setup = Setup { args: args(&mut rng), ..Setup::default() };
        let Some(outcomes) = outcomes(&game, game.root(), &setup, 100) else { continue };
        let (chain, tables) = (Chain::from([(Counters::new(), outcomes)]), load(&game));
        let mut odds = odds(tables.get(&game.root_name()).unwrap(), setup.args).without_pity();
        for (item, moves) in targets(&chain, &mut rng) {
            for rolls in [1, 2, 25] {
                let about = format!("{rolls} of {item} in {}{:?}", game.inline(), setup.args);
                assert_total(&odds.total(item, rolls).unwrap(), &listed(&moves, 0, rolls), &about);
            }
            checked += 1;
        }
    }
    assert!(checked > 100, "{checked}");
}

#[test]
fn questions_from_any_counters_match_a_chain_built_by_brute_force() {
    let mut rng = LootRng::new(23);
    let cases = games(23, false).filter(|game| !game.has_steady()).filter_map(|game| {
        let args = args(&mut rng);
        Some((chain(&game, args)?, game, args))
    });
    let mut rng = LootRng::new(24);
    for (chain, game, args) in cases.take(scaled(20)) {
        let tables = load(&game);
        let (start, counters) = chain.keys().enumerate().choose(&mut rng).unwrap();
        let mut pity = PityMap::new();
        for (name, &misses) in counters {
            // The reference's counts stop at 12, which stands for all greater ones.
            pity.set(name, if misses == 12 { u32::MAX } else { misses });
        }
        let table = tables.get(&game.root_name()).unwrap();
        let (mut fresh, mut player) = (odds(table, args), odds(table, args).starting_from(&pity));
        for (item, moves) in targets(&chain, &mut rng) {
            let about = format!("{item} from {pity:?} in {}{args:?}", game.inline());
            assert_total(&fresh.total(item, 7).unwrap(), &listed(&moves, 0, 7), &about);
            assert_total(&player.total(item, 30).unwrap(), &listed(&moves, start, 30), &about);
            for (copies, wait) in [(1, player.wait(item)), (3, player.collect([item], 3))] {
                for rolls in [1, 5] {
                    let expected: f64 = listed(&moves, start, rolls).iter().skip(copies).sum();
                    let ours = wait.as_ref().unwrap().chance_within(rolls);
                    assert!((ours - expected).abs() < 1e-9, "{ours} for {expected}: {about}");
                }
            }
        }
    }
}

fn tables(text: &str) -> Tables {
    Tables::builder().text("game.loot", text).build().unwrap()
}

#[test]
fn long_cycles_of_pity_match_a_count_roll_by_roll() {
    let tables = tables("struct Boss { #[pity(by = 150)] Pet(1..=2): 1/200 }");
    let mut moves = Vec::new();
    for misses in 0..150 {
        let hit = if misses == 149 { 1.0 } else { 0.005 };
        moves.extend([(misses, 0, 1, hit / 2.0), (misses, 0, 2, hit / 2.0)]);
        moves.extend((misses < 149).then_some((misses, misses + 1, 0, 1.0 - hit)));
    }
    let mut pity = PityMap::new();
    pity.set("Boss.Pet", 40);
    let total = Odds::of(tables.get("Boss").unwrap()).starting_from(&pity).total("Pet", 1_501);
    assert_total(&total.unwrap(), &listed(&moves, 40, 1_501), "a pet");
}

#[test]
fn long_tails_and_gaps_between_totals_are_kept() {
    let tables = tables("enum Slot { Gold(1): 9_000, Gold(98): 999, Gold(3_000): 1 }");
    let moves = [(0, 0, 1, 0.9), (0, 0, 98, 0.0999), (0, 0, 3_000, 0.0001)];
    let total = Odds::of(tables.get("Slot").unwrap()).total("Gold", 80).unwrap();
    assert_total(&total, &listed(&moves, 0, 80), "a jackpot");
}

#[test]
fn a_cumulative_chance_that_is_reached_exactly_counts() {
    let tables = tables(
        "enum Coin { Heads: 1, Tails: 1 } enum Die { Pips(1..=100): 1 } enum Boss { Gold(1_000..=50_000): 1 }",
    );
    let total =
        |table, item, rolls| Odds::of(tables.get(table).unwrap()).total(item, rolls).unwrap();
    for rolls in [1, 3, 101, 100_001, 9_999_999] {
        assert_eq!(total("Coin", "Heads", rolls).percentile(0.5), Some(rolls / 2));
        assert_eq!(total("Die", "Pips", rolls).percentile(0.5), Some(101 * rolls / 2));
    }
    let pips = total("Die", "Pips", 1);
    assert!((1..=100).all(|share| pips.percentile(share as f64 / 100.0) == Some(share)));
    let gold = total("Boss", "Gold", 100_000);
    assert_eq!((gold.mean(), gold.percentile(0.5)), (2.55e9, Some(2_550_000_000)));
    assert_eq!(gold.percentile(0.01).unwrap() + gold.percentile(0.99).unwrap(), 5_100_000_000);
}

#[test]
fn a_percentile_of_0_or_1_is_an_extreme_and_there_is_none_beyond() {
    let tables =
        tables("enum Boss { Gold(2..=5): 1 } enum Wish { #[pity(by = 10)] Star: 1%, Dust: rest }");
    let total =
        |table, item, rolls| Odds::of(tables.get(table).unwrap()).total(item, rolls).unwrap();
    let extremes = |total: Total| [0.0, 1.0].map(|chance| total.percentile(chance));
    assert_eq!(extremes(total("Boss", "Gold", 1_000)), [Some(2_000), Some(5_000)]);
    assert_eq!(extremes(total("Wish", "Star", 1_000)), [Some(100), Some(1_000)]);
    assert_eq!(extremes(total("Wish", "Star", 1_000_000)), [None, None]);
    for chance in [90.0, 1.000_001, -0.1, f64::NAN, f64::INFINITY] {
        assert_eq!(total("Boss", "Gold", 1_000).percentile(chance), None, "{chance}");
    }
}

#[test]
fn any_target_has_a_total_and_what_is_certain_is_exact() {
    let tables = tables(
        "struct Chest { Gear[2]: 50% => table!<Sword(3) { Keen: 50% }: 1>, #[pity(by = 3)] Key: 1% }",
    );
    let mut odds = Odds::of(tables.get("Chest").unwrap());
    assert_total(
        &odds.total("Sword { Keen }", 1).unwrap(),
        &[0.625, 0.0, 0.0, 0.25, 0.0, 0.0, 0.125],
        "",
    );
    assert_total(&odds.total(Target::SubTable(&["Gear"]), 2).unwrap(), &[0.25, 0.5, 0.25], "");
    assert_total(&odds.total("Key", 0).unwrap(), &[1.0], "");
    let keys = odds.total("Key", 9).unwrap();
    assert_eq!([keys.chance_at_least(3), keys.chance_at_least(10)], [1.0, 0.0]);
    assert!(keys.chance_at_least(9) > 0.0);
    assert_eq!(odds.total("Key", u64::MAX).unwrap_err().kind(), OddsErrorKind::WorkLimit);
}

#[test]
fn one_item_of_a_large_pool_of_unique_picks_has_a_total() {
    let rows: String = (1..=40).map(|weight| format!("Card{weight}: {weight},")).collect();
    let tables =
        tables(&format!("enum Pool {{ {rows} }} struct Pack {{ Cards[5 unique] => Pool }}"));
    let mut odds = Odds::of(tables.get("Pack").unwrap());
    let hit = odds.rate("Card7").unwrap().chance.to_f64();
    let chances = listed(&[(0, 0, 0, 1.0 - hit), (0, 0, 1, hit)], 0, 500);
    assert_total(&odds.total("Card7", 500).unwrap(), &chances, "a card");
}

loot_table::loot_table! {
    pity Luck;
    enum Wish { #[pity(by = 4)] Star: 50%, Dust: rest }
}

#[test]
fn a_generated_state_is_a_start_for_its_own_tables_only() {
    let mut luck = Luck::default();
    loot_table::PityState::set_misses(&mut luck, "Wish.Star", 2);
    let mut odds = Odds::of(Wish::table()).starting_from(&luck);
    let wait = odds.wait("Star").unwrap();
    assert!((wait.mean().unwrap().to_f64() - 1.5).abs() < 1e-9);
    assert_eq!(wait.worst_case(), Some(2));
    assert_eq!(odds.rate("Star").unwrap().chance.fraction().unwrap(), "8/15");
    assert_eq!(odds.switch_to(Wish::table()).wait("Star").unwrap().worst_case(), Some(4));

    let tables = tables("enum Other { #[pity(by = 4)] Star: 50%, Dust: rest }");
    let error =
        Odds::of(tables.get("Other").unwrap()).starting_from(&luck).wait("Star").unwrap_err();
    assert!(error.to_string().contains("`Other.Star`, which this state lacks"), "{error}");
}
