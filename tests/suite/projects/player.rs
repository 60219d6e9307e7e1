// The start of the program that `random_games.rs` builds. It plays each table's rounds in every
// form, and prints what it sees for the test to compare with the reference.

#![allow(unused)]

use std::fmt::{self, Display};

use loot_table::odds::Odds;
use loot_table::{Arg, LootRng, PityMap, Property, Stack, Table, Tables};

#[derive(Clone, Copy, Debug)]
pub enum Biome {
    Plains,
    Swamp,
    Ocean,
}

impl Display for Treasure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self:?}")
    }
}

type Stacks = Vec<(String, u32)>;

struct Round {
    luck: i32,
    deep: bool,
    biome: Biome,
    with_pity: bool,
    refused: Vec<String>,
}

fn rounds(case: &str) -> Vec<Round> {
    let round = |line: &str| {
        let words: Vec<_> = line.split_whitespace().collect();
        let biomes = [Biome::Plains, Biome::Swamp, Biome::Ocean];
        Round {
            luck: words[0].parse().unwrap(),
            deep: words[1].parse().unwrap(),
            biome: biomes.into_iter().find(|biome| format!("{biome:?}") == words[2]).unwrap(),
            with_pity: words[3].parse().unwrap(),
            refused: words[4..].iter().map(|item| item.to_string()).collect(),
        }
    };
    std::fs::read_to_string(format!("rounds/{case}.txt")).unwrap().lines().map(round).collect()
}

/// The next word shows whether the roll drew as many as it should.
fn show(case: &str, form: &str, stacks: &str, rng: &LootRng) {
    println!("{case} {form}: {stacks} {}", rand_core::Rng::next_u32(&mut rng.clone()));
}

/// Reads `items()` with a `for` loop, and checks `fold` from every place against that.
fn read<I: Display>(mut items: impl Iterator<Item = (I, u32)> + Clone) -> Stacks {
    let mut stacks = Stacks::new();
    for (item, quantity) in items.clone() {
        stacks.push((item.to_string(), quantity));
    }
    for taken in 0..=stacks.len() {
        let (least, most) = items.size_hint();
        assert!((least..=most.unwrap_or(usize::MAX)).contains(&(stacks.len() - taken)));
        let folded = items.clone().fold(Stacks::new(), |mut folded, (item, quantity)| {
            folded.push((item.to_string(), quantity));
            folded
        });
        assert_eq!(folded, stacks[taken..], "`fold` after {taken} calls of `next`");
        assert_eq!(items.next().is_some(), taken < stacks.len());
    }
    assert!(items.next().is_none() && items.fold(true, |_, _| false), "items after the last");
    stacks
}

/// A stack of any type as text, with its properties.
macro_rules! tree {
    ($stack:expr) => {
        format!("{}({}) {{{}}} ", $stack.item(), $stack.quantity(), trees(&mut $stack.properties()))
    };
}

fn trees(properties: &mut dyn Iterator<Item = Property<'_>>) -> String {
    properties.map(|property| tree!(property)).collect()
}

/// The `stacks()` of a result as text, once they are found to be its `items()`.
macro_rules! typed {
    ($result:expr) => {{
        let result = $result;
        describe(read(result.items()), &mut result.items().stacks())
    }};
}

fn describe<I: Display + Clone>(
    items: Stacks,
    stacks: &mut dyn Iterator<Item = loot_table::OwnedStack<I>>,
) -> String {
    let (bare, text): (Stacks, String) =
        stacks.map(|stack| ((stack.item().to_string(), stack.quantity()), tree!(stack))).unzip();
    assert_eq!(bare, items);
    text
}

/// Typed rolls take no filter, so they stop at the first round that has one.
fn play_typed(case: &str, form: &str, roll: &mut dyn FnMut(&mut LootRng, &Round) -> String) {
    let mut rng = LootRng::new(1);
    for round in rounds(case).iter().take_while(|round| round.refused.is_empty()) {
        let stacks = roll(&mut rng, round);
        show(case, form, &stacks, &rng);
    }
}

fn play_handle<I: Display + Clone + Sync + 'static>(case: &str, form: &str, table: Table<'_, I>) {
    let (mut rng, mut pity) = (LootRng::new(1), PityMap::new());
    let is_plain = table.params().next().is_none() && !table.has_pity();
    for round in rounds(case) {
        let (mut stacks, mut origins) = (String::new(), Vec::new());
        let each = |stack: Stack<'_, I>| {
            stacks += &tree!(stack);
            origins.push((Vec::from_iter(stack.path()), stack.guaranteed()));
        };
        let start = || {
            let roll = table.arg("luck", round.luck).arg("deep", round.deep);
            roll.arg("biome", Arg::variant(&round.biome))
        };
        let roll = if round.with_pity { start() } else { start().without_pity() };
        let (mut bound_rng, mut bound_pity, mut bound_stacks) =
            (rng.clone(), pity.clone(), String::new());
        let roll = roll.filter(|item| !round.refused.contains(&item.to_string()));
        let bound = roll.bind().unwrap();
        bound.roll_stacks(&mut bound_rng, &mut bound_pity, |stack| bound_stacks += &tree!(stack));

        let mut roll =
            if round.with_pity { start().pity(&mut pity) } else { start().without_pity() };
        let outcome = match &round.refused[..] {
            [] if is_plain && round.with_pity => table.roll_stacks(&mut rng, each),
            [] => roll.roll_stacks(&mut rng, each),
            refused => {
                roll.filter(|item| !refused.contains(&item.to_string())).roll_stacks(&mut rng, each)
            }
        };
        outcome.unwrap();
        assert_eq!(
            (&bound_stacks, &bound_rng, &bound_pity),
            (&stacks, &rng, &pity),
            "{case}, bound"
        );
        show(case, form, &format!("{stacks}{origins:?}"), &rng);
    }
    let odds = Odds::of(table).arg("luck", 1).arg("deep", true).arg("biome", "Swamp");
    let mut rates = odds.without_pity().items().unwrap().to_vec();
    rates.sort_by_key(|rate| rate.name);
    for rate in rates.iter().filter(|rate| rate.chance.to_f64() > 0.0) {
        let figures = [&rate.chance, &rate.mean_quantity, &rate.mean_stacks];
        let figures = figures.map(|figure| figure.fraction().unwrap());
        println!("{case} {form}: {} {}", rate.name, figures.join(" "));
    }
}
