//! Worth, quantity ranges and the chance of nothing against brute force; sweeps and sources.

use std::collections::BTreeMap;

use loot_table::odds::{Odds, OddsErrorKind, roots, sources};
use loot_table::{LootRng, Tables};
use num_traits::ToPrimitive;

use crate::random_odds::{Chain, capped, chain, load, odds};
use crate::reference::game::Game;
use crate::reference::generate::{args, games};
use crate::reference::haul::Stacks;
use crate::reference::naive::outcomes;
use crate::reference::setup::Setup;
use crate::support::scaled;

/// Some are negative, some 0 and some missing.
fn price(name: &str) -> Option<f64> {
    let hash = name.bytes().fold(7u32, |hash, byte| (hash * 31 + u32::from(byte)) % 1009);
    (hash % 7 != 0).then_some(f64::from(hash % 11) * 1.5 - 3.0)
}

fn assert_close(ours: f64, expected: f64, about: &str) {
    assert!(
        (ours - expected).abs() <= 1e-9 * (1.0 + expected.abs()),
        "{ours} for {expected} {about}"
    );
}

fn assert_agrees(odds: &mut Odds<'_>, rolls: &[(&Stacks, f64)], about: &str) {
    let value = |stacks: &Stacks| -> f64 {
        stacks.iter().map(|it| price(&it.item).unwrap_or(0.0) * f64::from(it.quantity)).sum()
    };
    let average = |of: &dyn Fn(&Stacks) -> f64| {
        rolls.iter().map(|(stacks, chance)| of(stacks) * chance).sum()
    };
    let mean = average(&value);
    let worth = odds.worth(price).unwrap();
    assert_close(worth.mean, mean, about);
    assert_close(
        worth.deviation.unwrap().powi(2),
        average(&|it| (value(it) - mean).powi(2)),
        about,
    );
    assert_close(odds.nothing().unwrap().to_f64(), average(&|it| it.is_empty().into()), about);

    let mut ranges = BTreeMap::new();
    for (stacks, _) in rolls {
        for stack in *stacks {
            let like = stacks.iter().filter(|other| other.item == stack.item);
            let total: u64 = like.map(|other| u64::from(other.quantity)).sum();
            let range = ranges.entry(&*stack.item).or_insert(total..=total);
            *range = total.min(*range.start())..=total.max(*range.end());
        }
    }
    assert_eq!(odds.quantity_ranges().unwrap(), ranges, "{about}");
    let mut unpriced = worth.unpriced;
    unpriced.sort_unstable();
    assert_eq!(unpriced, Vec::from_iter(ranges.into_keys().filter(|it| price(it).is_none())));
}

fn assert_written_odds(count: usize, is_wanted: impl Fn(&Game) -> bool) {
    let mut rng = LootRng::new(14);
    let cases = games(14, false).filter(is_wanted).filter_map(|game| {
        let setup = Setup { args: args(&mut rng), ..Setup::default() };
        let outcomes = outcomes(&game, game.root(), &setup, 200).filter(|all| all.len() > 2)?;
        Some((outcomes, game, setup.args))
    });
    for (outcomes, game, args) in cases.take(scaled(count)) {
        let tables = load(&game);
        let mut odds = odds(tables.get(&game.root_name()).unwrap(), args).without_pity();
        let rolls = outcomes.iter().map(|((stacks, _), chance)| (stacks, chance.to_f64().unwrap()));
        assert_agrees(&mut odds, &Vec::from_iter(rolls), &format!("in {}{args:?}", game.inline()));
    }
}

#[test]
fn random_games_match_brute_force() {
    assert_written_odds(80, |_| true);
}

#[test]
fn unique_picks_match_brute_force() {
    assert_written_odds(40, |game| game.inline().contains("unique"));
}

#[test]
fn caps_match_brute_force() {
    assert_written_odds(30, |game| game.root().cap.is_some());
}

/// Each state's share of the long run, by squaring. Staying put half the time damps cycles.
fn long_run(chain: &Chain) -> Vec<f64> {
    let states = || 0..chain.len();
    let mut moves = vec![vec![0.0; chain.len()]; chain.len()];
    for (from, outcomes) in chain.values().enumerate() {
        moves[from][from] += 1.0;
        for ((_, to), chance) in outcomes {
            let to = chain.keys().position(|known| *known == capped(to)).unwrap();
            moves[from][to] += chance.to_f64().unwrap();
        }
    }
    for _ in 0..30 {
        let twice = |from: &Vec<f64>| {
            let to = |to: usize| states().map(|via| from[via] * moves[via][to]).sum::<f64>();
            let row = Vec::from_iter(states().map(to));
            let sum: f64 = row.iter().sum();
            row.iter().map(|chance| chance / sum).collect()
        };
        moves = moves.iter().map(twice).collect();
    }
    moves.swap_remove(0)
}

#[test]
fn pity_matches_a_chain_built_by_brute_force() {
    let mut rng = LootRng::new(15);
    let cases = games(15, false).filter(|game| !game.has_steady()).filter_map(|game| {
        let args = args(&mut rng);
        Some((chain(&game, args)?, game, args))
    });
    for (chain, game, args) in cases.take(scaled(30)) {
        let mut rolls = Vec::new();
        for (outcomes, share) in chain.values().zip(long_run(&chain)).filter(|it| it.1 > 0.0) {
            rolls.extend(
                outcomes.iter().map(|(it, chance)| (&it.0, share * chance.to_f64().unwrap())),
            );
        }
        let tables = load(&game);
        let mut odds = odds(tables.get(&game.root_name()).unwrap(), args);
        assert_agrees(&mut odds, &rolls, &format!("in {}{args:?}", game.inline()));
    }
}

fn tables(text: &str) -> Tables {
    Tables::builder().text("game.loot", text).build().unwrap()
}

#[test]
fn a_cap_cuts_unique_picks_short() {
    let game = tables(
        "struct Boss cap 3 { Picks[2 unique] => Pool }
         enum Pool { Four[4]: 1 => all!<Coin>, Gem: 1 }",
    );
    let mut odds = Odds::of(game.get("Boss").unwrap());
    // Three coins, or a gem and two coins.
    assert_eq!(odds.quantity_ranges().unwrap(), [("Coin", 2..=3), ("Gem", 1..=1)].into());
    let worth = odds.worth(|name| Some(if name == "Gem" { 11.0 } else { 1.0 })).unwrap();
    assert_close(worth.mean, 8.0, "");
    assert_close(worth.deviation.unwrap(), 5.0, "");
}

#[test]
fn many_unique_picks_need_no_sets() {
    let rows = String::from_iter((1..=40).map(|n| format!("I{n}: 1, ")));
    let game =
        tables(&format!("struct Draw {{ Picks[10 unique] => Pool }} enum Pool {{ {rows} }}"));
    let worth = Odds::of(game.get("Draw").unwrap()).worth(|name| name[1..].parse().ok()).unwrap();
    // The sum of k of 1..=n without replacement has the variance k (n + 1) (n - k) / 12.
    assert_close(worth.deviation.unwrap().powi(2), 10.0 * 41.0 * 30.0 / 12.0, "");
}

#[test]
fn many_counters_need_no_joint_chain() {
    let rows = String::from_iter((0..8).map(|n| format!("#[pity(by = 8)] I{n}: 50%, ")));
    let game = tables(&format!("struct Boss {{ {rows} }}"));
    let worth = Odds::of(game.get("Boss").unwrap()).worth(|_| Some(1.0)).unwrap();
    let chance = 128.0 / 255.0;
    assert_close(worth.deviation.unwrap().powi(2), 8.0 * chance * (1.0 - chance), "");
}

#[test]
fn pity_raises_the_least_of_ten_pulls() {
    let game = tables(
        "struct Ten { Pulls[10] => Pull } enum Pull { #[pity(by = 3)] Rare: 1%, Common: rest }",
    );
    let ten = || Odds::of(game.get("Ten").unwrap());
    assert_eq!(ten().quantity_ranges().unwrap(), [("Common", 1..=7), ("Rare", 3..=10)].into());
    assert_eq!(ten().without_pity().quantity_ranges().unwrap()["Rare"], 1..=10);
}

#[test]
fn prices_may_be_huge_but_must_be_numbers() {
    let game = tables("struct Chest { Gold(1000000000), Gem: 50% }");
    let mut odds = Odds::of(game.get("Chest").unwrap());
    for price in [1.0, -1e200] {
        assert_close(
            odds.worth(|_| Some(price)).unwrap().deviation.unwrap(),
            price.abs() / 2.0,
            "",
        );
    }
    assert_eq!(odds.worth(|_| Some(0.0)).unwrap().deviation, Some(0.0));
    for price in [f64::NAN, f64::INFINITY] {
        assert_eq!(odds.worth(|_| Some(price)).unwrap_err().kind(), OddsErrorKind::Price);
    }
}

const DUNGEON: &str = "
    enum Gems { Ruby: 1, Opal: 3 }
    enum Affix { Keen: 1 }
    struct Rat { Tail { Affixes => Affix } }
    struct Imp(luck: u32) { Gem: 50% => Gems, Ruby: 100% if (luck > 1) }
    struct Ogre { Gem[2] => Gems }";

#[test]
fn a_sweep_leaves_the_arguments_as_they_were() {
    let game = tables(DUNGEON);
    let mut odds = Odds::of(game.get("Imp").unwrap()).arg("luck", 0);
    let ruby = |odds: &mut Odds<'_>| Ok(odds.rate("Ruby")?.chance.to_f64());
    assert_eq!(odds.sweep("luck", 1..=2, ruby).unwrap(), [0.125, 1.0]);
    assert_eq!(odds.sweep("luck", [true], ruby).unwrap_err().kind(), OddsErrorKind::Argument);
    assert_eq!(ruby(&mut odds).unwrap(), 0.125);
    let error = odds.sweep("lock", 0..=1, ruby).unwrap_err();
    assert_eq!(error.to_string(), "`Imp` has no parameter `lock`: did you mean `luck`?");
}

#[test]
fn sources_are_ranked_and_one_error_spoils_no_other() {
    let game = tables(DUNGEON);
    let all = || ["Gems", "Affix", "Rat", "Imp", "Ogre"].map(|it| (it, game.get(it).unwrap()));
    assert_eq!(roots(all()), ["Rat", "Imp", "Ogre"]);
    let ranked = |target| {
        let found = sources(all().map(|(name, table)| (name, Odds::of(table))), target);
        Vec::from_iter(
            found.into_iter().map(|(name, it)| (name, it.ok().map(|it| it.chance.to_f64()))),
        )
    };
    assert_eq!(ranked("Ruby"), [("Ogre", Some(0.4375)), ("Gems", Some(0.25)), ("Imp", None)]);
    assert_eq!(ranked("Tail { Keen }"), [("Rat", Some(1.0)), ("Imp", None)]);
}
