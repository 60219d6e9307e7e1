//! The odds of random games against brute force.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use loot_table::odds::{Odds, Rate, Target};
use loot_table::{LootRng, Table, Tables};
use num_traits::{ToPrimitive, Zero};
use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::reference::Q;
use crate::reference::game::{Args, Counters, Game};
use crate::reference::generate::{Size, args, games, pool_games};
use crate::reference::haul::Stack;
use crate::reference::naive::{Outcome, figures, outcomes};
use crate::reference::setup::Setup;
use crate::support::{is_plausible, scaled};

pub fn odds(table: Table<'_>, args: Args) -> Odds<'_> {
    Odds::of(table).arg("luck", args.luck).arg("deep", args.deep).arg("biome", args.biome)
}

pub fn load(game: &Game) -> Tables {
    Tables::from_json(game.json()).unwrap()
}

/// A target such as `Sword { Flaming, Damage >= 8 }`.
pub struct Wanted {
    item: String,
    /// With no operator, a property is named alone.
    conditions: Vec<(String, &'static str, u32)>,
}

impl Wanted {
    pub fn item(item: &str) -> Self {
        Self { item: item.into(), conditions: Vec::new() }
    }

    /// For each of a few stacks that have properties, conditions near what it and its like have.
    pub fn near<'a>(outcomes: impl Iterator<Item = &'a Outcome>, rng: &mut LootRng) -> Vec<Self> {
        let stacks = outcomes.flat_map(|(stacks, _)| stacks);
        let stacks: Vec<_> = stacks.filter(|stack| !stack.properties.is_empty()).collect();
        let mut wanted = Vec::new();
        for _ in 0..stacks.len().min(4) {
            let item = &stacks.choose(rng).unwrap().item;
            let like = stacks.iter().filter(|stack| stack.item == *item);
            let properties: Vec<_> = like.flat_map(|stack| &stack.properties).collect();
            let conditions = (0..rng.random_range(1..=2)).map(|_| {
                let property = properties.choose(rng).unwrap();
                let operator = *["", "", ">=", ">", "==", "<=", "<"].choose(rng).unwrap();
                (property.item.clone(), operator, property.quantity + rng.random_range(0..2))
            });
            wanted.push(Self { item: item.clone(), conditions: conditions.collect() });
        }
        wanted
    }

    pub fn text(&self) -> String {
        if self.conditions.is_empty() {
            return self.item.clone();
        }
        let conditions = self.conditions.iter().map(|(name, operator, bound)| match *operator {
            "" => name.clone(),
            _ => format!("{name} {operator} {bound}"),
        });
        format!("{} {{ {} }}", self.item, Vec::from_iter(conditions).join(", "))
    }

    pub fn matches(&self, stack: &Stack) -> bool {
        let holds =
            |(name, operator, bound): &(String, &str, u32)| match (*operator, stack.property(name))
            {
                ("", total) => total != 0,
                (_, total) => {
                    operator.contains(["<", "=", ">"][(total.cmp(bound) as i8 + 1) as usize])
                }
            };
        stack.item == self.item && self.conditions.iter().all(holds)
    }
}

pub fn fractions(rate: &Rate) -> [Q; 3] {
    let figures = [&rate.chance, &rate.mean_quantity, &rate.mean_stacks];
    figures.map(|figure| figure.fraction().unwrap().parse().unwrap())
}

/// Checks some of the games, and returns how many targets with properties it checked.
pub fn assert_exact_odds(count: usize, games: impl Iterator<Item = Game>) -> usize {
    let mut rng = LootRng::new(5);
    let cases = games.filter_map(|game| {
        let setup = Setup { args: args(&mut rng), ..Setup::default() };
        Some((
            outcomes(&game, game.root(), &setup, 400).filter(|outcomes| outcomes.len() > 2)?,
            game,
            setup.args,
        ))
    });
    let (mut rng, mut targets) = (LootRng::new(6), 0);
    for (outcomes, game, args) in cases.take(scaled(count)) {
        let tables = load(&game);
        let about = || format!("{}{args:?}", game.inline());
        let mut odds = odds(tables.get(&game.root_name()).unwrap(), args).without_pity();
        let mut rates = odds.items().unwrap().to_vec();
        for item in game.items().iter().filter(|item| rates.iter().all(|rate| rate.name != *item)) {
            let [chance, ..] = figures(&outcomes, |stack| stack.item == *item);
            assert!(chance.is_zero(), "{item} is not listed in {}", about());
        }
        rates.extend(rates.clone().iter().map(|rate| odds.rate(rate.name).unwrap()));
        rates.push(odds.rate(Target::AnyItem).unwrap());
        for rate in rates {
            let expected = figures(&outcomes, |stack| [&stack.item, "_"].contains(&rate.name));
            assert_eq!(fractions(&rate), expected, "{} in {}", rate.name, about());
        }
        for wanted in Wanted::near(outcomes.keys(), &mut rng) {
            let text = wanted.text();
            let rate = odds.rate(&*text).unwrap_or_else(|error| panic!("{error} in {}", about()));
            let expected = figures(&outcomes, |stack| wanted.matches(stack));
            assert_eq!(fractions(&rate), expected, "{text} in {}", about());
            targets += 1;
        }
    }
    targets
}

#[test]
fn exact_odds_match_brute_force() {
    assert!(assert_exact_odds(200, games(5, false)) > 30);
}

#[test]
fn exact_odds_under_a_cap_match_brute_force() {
    assert!(assert_exact_odds(60, games(5, false).filter(|game| game.root().cap.is_some())) > 10);
}

#[test]
fn exact_odds_of_groups_and_unique_items_match_brute_force() {
    assert!(assert_exact_odds(150, pool_games(5, Size::Small)) > 10);
}

/// For each state of the counters, the outcomes of one roll. Counts stop at 12, where no small
/// game's pity grows any more.
pub type Chain = BTreeMap<Counters, BTreeMap<Outcome, Q>>;

pub fn capped(counters: &Option<Counters>) -> Counters {
    counters.iter().flatten().map(|(name, misses)| (name.clone(), *misses.min(&12))).collect()
}

pub fn chain(game: &Game, args: Args) -> Option<Chain> {
    let (mut chain, mut pending) = (Chain::new(), vec![Counters::new()]);
    while let Some(state) = pending.pop().filter(|_| chain.len() < 40) {
        if let Entry::Vacant(slot) = chain.entry(state) {
            let setup = Setup { args, counters: Some(slot.key().clone()), ..Setup::default() };
            let outcomes = slot.insert(outcomes(game, game.root(), &setup, 40)?);
            pending.extend(outcomes.keys().map(|(_, counters)| capped(counters)));
        }
    }
    (2..40).contains(&chain.len()).then_some(chain)
}

#[test]
fn pity_odds_match_a_chain_built_by_brute_force() {
    let mut rng = LootRng::new(6);
    let cases = games(6, false).filter(|game| !game.has_steady()).filter_map(|game| {
        let args = args(&mut rng);
        Some((chain(&game, args)?, game, args))
    });
    let mut rng = LootRng::new(7);
    for (chain, game, args) in cases.take(scaled(50)) {
        let tables = load(&game);
        let mut odds = odds(tables.get(&game.root_name()).unwrap(), args);
        let items = odds.items().unwrap();
        let number = |state: &Counters| chain.keys().position(|known| known == state).unwrap();
        let moves: Vec<_> = (chain.values().enumerate())
            .flat_map(|(from, outcomes)| outcomes.iter().map(move |outcome| (from, outcome)))
            .map(|(from, ((stacks, to), chance))| {
                (from, number(&capped(to)), stacks, chance.to_f64().unwrap())
            })
            .collect();
        // Staying put half the time keeps the long run the same, and damps cycles.
        let follow = |rolls: u32, stay: f64, ends: &dyn Fn(&Stack) -> bool| {
            let mut standing = vec![0.0; chain.len()];
            standing[0] = 1.0;
            for _ in 0..rolls {
                let mut next: Vec<_> = standing.iter().map(|chance| chance * stay).collect();
                for (from, to, _, chance) in moves.iter().filter(|step| !step.2.iter().any(ends)) {
                    next[*to] += (1.0 - stay) * standing[*from] * chance;
                }
                standing = next;
            }
            standing
        };
        // A counter that seldom moves takes long to settle.
        let (mut rolls, mut long_run) = (200, follow(200, 0.5, &|_| false));
        loop {
            rolls *= 3;
            let before = std::mem::replace(&mut long_run, follow(rolls, 0.5, &|_| false));
            if before.iter().zip(&long_run).all(|(before, after)| (before - after).abs() < 1e-7) {
                break;
            }
        }
        let plain = |rate: Rate| {
            (Wanted { item: rate.name.into(), conditions: Vec::new() }, rate.name.to_owned(), rate)
        };
        let mut rates: Vec<_> = items.into_iter().map(plain).collect();
        for wanted in Wanted::near(chain.values().flat_map(BTreeMap::keys), &mut rng) {
            let text = wanted.text();
            let rate = odds.rate(&*text).unwrap();
            rates.push((wanted, text, rate));
        }
        for (wanted, text, rate) in &rates {
            let is_wanted = |stack: &Stack| wanted.matches(stack);
            let mut expected = [0.0; 3];
            for (outcomes, share) in chain.values().zip(&long_run) {
                for (sum, figure) in expected.iter_mut().zip(figures(outcomes, is_wanted)) {
                    *sum += share * figure.to_f64().unwrap();
                }
            }
            let within_six = 1.0 - follow(6, 0.0, &is_wanted).iter().sum::<f64>();
            let ours = [&rate.chance, &rate.mean_quantity, &rate.mean_stacks]
                .map(|figure| figure.to_f64());
            let waited = (odds.wait(&**text).unwrap().chance_within(6), within_six);
            for (ours, expected) in ours.into_iter().zip(expected).chain([waited]) {
                assert!(
                    (ours - expected).abs() < 1e-9,
                    "{text}: {ours} for {expected} in {}{args:?}",
                    game.inline()
                );
            }
        }
    }
}

#[test]
fn the_roller_agrees_with_the_odds_on_large_games() {
    let mut rng = LootRng::new(7);
    for game in games(7, true).take(scaled(60)) {
        let tables = load(&game);
        let mut odds = odds(tables.get(&game.root_name()).unwrap(), args(&mut rng)).without_pity();
        let mut simulation =
            odds.simulation().unwrap_or_else(|error| panic!("{error} in {}", game.inline()));
        simulation.run(&mut rng, 3_000);
        for tally in simulation.tallies() {
            let is_right = is_plausible(tally.hits as usize, 3_000, tally.expected.chance.to_f64());
            assert!(is_right, "{simulation}{}", game.inline());
        }
    }
}
