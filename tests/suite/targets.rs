//! Any-of targets, filters, and simulations of targets.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use loot_table::odds::{Odds, OddsErrorKind, Target};
use loot_table::{LootRng, Table, loot_table};
use num_traits::ToPrimitive;
use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::random_odds::{Wanted, fractions, load, odds};
use crate::reference::game::{Counters, Game};
use crate::reference::generate::{Size, args, games, pool_games};
use crate::reference::haul::Stack;
use crate::reference::naive::{Outcome, figures, outcomes};
use crate::reference::setup::Setup;
use crate::support::{is_plausible, scaled};

fn random_filter(game: &Game, rng: &mut LootRng) -> Setup {
    let refused = game.items().into_iter().filter(|_| rng.random_ratio(1, 3)).collect();
    Setup { args: args(rng), counters: None, refused, rescales: rng.random_ratio(1, 4) }
}

fn filtered<'a>(table: Table<'a>, setup: &Setup) -> Odds<'a> {
    let odds = odds(table, setup.args).filter(|item| setup.refused.iter().all(|it| it != item));
    if setup.rescales { odds.rescale() } else { odds }
}

/// Each item alone, and then a few mixtures of items and conditions.
fn targets(
    odds: &mut Odds<'_>,
    outcomes: Vec<&Outcome>,
    rng: &mut LootRng,
) -> Vec<(String, impl Fn(&Stack) -> bool + use<>)> {
    let items = odds.items().unwrap();
    let mut targets: Vec<_> = items.iter().map(|rate| vec![Wanted::item(rate.name)]).collect();
    let mut mixed = Wanted::near(outcomes.into_iter(), rng);
    targets.push(mixed.split_off(mixed.len() / 2));
    mixed.extend(items.sample(rng, 2).map(|rate| Wanted::item(rate.name)));
    targets.push(mixed);
    let target = |all: Vec<Wanted>| {
        let text = Vec::from_iter(all.iter().map(Wanted::text)).join(" | ");
        (text, move |stack: &Stack| all.iter().any(|wanted| wanted.matches(stack)))
    };
    targets.into_iter().filter(|all| !all.is_empty()).map(target).collect()
}

fn assert_exact_odds(count: usize, games: impl Iterator<Item = Game>) {
    let mut rng = LootRng::new(21);
    let cases = games.filter_map(|game| {
        let setup = random_filter(&game, &mut rng);
        Some((outcomes(&game, game.root(), &setup, 100).filter(|it| it.len() > 1)?, game, setup))
    });
    let mut rng = LootRng::new(22);
    for (outcomes, game, setup) in cases.take(scaled(count)) {
        let tables = load(&game);
        let mut odds = filtered(tables.get(&game.root_name()).unwrap(), &setup).without_pity();
        let targets = targets(&mut odds, outcomes.keys().collect(), &mut rng);
        for (text, is_wanted) in &targets {
            let ours = fractions(&odds.rate(&**text).unwrap());
            assert_eq!(ours, figures(&outcomes, is_wanted), "{text} in {}{setup:?}", game.inline());
        }
        let mut simulation = odds.simulation_of(targets.iter().map(|(text, _)| &**text)).unwrap();
        simulation.run(&mut rng, 150);
        for tally in simulation.tallies() {
            let is_right = is_plausible(tally.hits as usize, 150, tally.expected.chance.to_f64());
            assert!(is_right, "{simulation}{}{setup:?}", game.inline());
        }
    }
}

#[test]
fn filtered_odds_of_any_target_match_brute_force() {
    assert_exact_odds(150, games(21, false));
}

#[test]
fn so_do_those_of_groups_and_unique_items() {
    assert_exact_odds(150, pool_games(21, Size::Small));
}

#[test]
fn so_do_waits_under_pity() {
    const ROLLS: usize = 4;
    let mut rng = LootRng::new(23);
    let with_pity = games(23, false).filter(|it| it.reaches_pity(it.root()) && !it.has_steady());
    let cases = with_pity.filter_map(|game| {
        let (setup, mut chain) = (random_filter(&game, &mut rng), BTreeMap::new());
        let mut states = vec![Some(Counters::new())];
        for _ in 0..ROLLS {
            for counters in std::mem::take(&mut states) {
                if let Entry::Vacant(slot) = chain.entry(counters) {
                    let setup = Setup { counters: slot.key().clone(), ..setup.clone() };
                    let next = outcomes(&game, game.root(), &setup, 30)?;
                    states.extend(next.keys().map(|(_, counters)| counters.clone()));
                    slot.insert(next);
                }
            }
        }
        Some((chain, game, setup))
    });
    let mut rng = LootRng::new(24);
    for (chain, game, setup) in cases.take(scaled(60)) {
        let tables = load(&game);
        let mut odds = filtered(tables.get(&game.root_name()).unwrap(), &setup);
        for (text, is_wanted) in
            targets(&mut odds, chain.values().flat_map(BTreeMap::keys).collect(), &mut rng)
        {
            let mut waiting = BTreeMap::from([(Some(Counters::new()), 1.0)]);
            for _ in 0..ROLLS {
                for (state, share) in std::mem::take(&mut waiting) {
                    for ((stacks, next), chance) in &chain[&state] {
                        if !stacks.iter().any(&is_wanted) {
                            *waiting.entry(next.clone()).or_default() +=
                                share * chance.to_f64().unwrap();
                        }
                    }
                }
            }
            let ours = odds.wait(&*text).unwrap().chance_within(ROLLS as u64);
            let error = ours + waiting.values().sum::<f64>() - 1.0;
            assert!(error.abs() < 1e-9, "{text} is off by {error} in {}{setup:?}", game.inline());
        }
    }
}

loot_table! {
    enum Gems { Ruby: 50%, Opal: 30%, Jade: 20% }
    enum Ore { Iron: 50%, Tin: 25%, Slag: 1 }
    enum Chest {
        Rare: 1 => table!<Sword { Flaming: 50%, Keen: 50% }: 1, Nothing: 1>,
        Sword(0..=1): 1,
        Pile[0..=1]: 1 => Gems,
        Nothing: 1,
    }
    struct Pairs { Stones[2 unique] => Gems, Metals[2 unique] => Ore }

    assert chance(Chest, Sword { Flaming } | Rare.Sword { Keen }) == 3/32;
    assert mean(Chest, Sword | Rare.Sword | Rare) == 1/4;
}

fn chance(odds: &mut Odds<'_>, target: &str) -> String {
    odds.rate(target).unwrap().chance.fraction().unwrap()
}

#[test]
fn no_chance_grows_into_what_a_filter_refuses_unless_it_rescales() {
    let mut odds = Odds::of(Gems::table()).filter(|item| *item != "Ruby");
    assert_eq!(["Ruby", "Opal"].map(|item| chance(&mut odds, item)), ["0/1", "3/10"]);
    let mut odds = odds.rescale();
    assert_eq!(chance(&mut odds, "Opal"), "3/5");
    let mut odds = odds.switch_to(Gems::table());
    assert_eq!(chance(&mut odds, "Ruby"), "1/2");

    let mut odds = odds.switch_to(Pairs::table()).filter(|item| *item != "Ruby");
    assert_eq!(chance(&mut odds, "Opal"), "21/40");
    // Slag takes the iron's share. Once it is picked, the iron still holds back two thirds.
    assert_eq!(chance(&mut odds.filter(|item| *item != "Iron"), "Tin"), "1/2");
}

#[test]
fn a_simulation_counts_paths_entries_and_nothing() {
    let targets = ["Rare", "Pile", "Nothing", "Rare.Nothing | Pile.Ruby", "Chest.Sword", "_"];
    let mut simulation = Odds::of(Chest::table()).simulation_of(targets).unwrap();
    simulation.run(&mut LootRng::new(1), 4_000);
    for tally in simulation.tallies() {
        let mean = tally.expected.mean_quantity.to_f64();
        assert!(
            !tally.surprising && is_plausible(tally.quantity as usize, 4_000, mean),
            "{simulation}"
        );
    }
}

#[test]
fn alternatives_collect_together_and_each_must_exist() {
    let mut odds = Odds::of(Gems::table());
    let either = Target::AnyOf(&[Target::Name("Opal"), Target::Path(&["Jade"])]);
    assert!((odds.collect([either], 3).unwrap().mean().unwrap().to_f64() - 6.0).abs() < 1e-9);
    for target in ["Ruby | Opall", "Ruby |", "Ruby || Opal"] {
        assert_eq!(odds.rate(target).unwrap_err().kind(), OddsErrorKind::UnknownTarget);
    }
}
