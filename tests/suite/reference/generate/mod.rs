//! Seeded random games that use every feature of the language.

mod formulas;
mod links;
mod pity;
mod pools;
mod slips;
mod tables;

use loot_table::LootRng;
use rand::RngExt;
use rand::seq::IndexedRandom;

use self::pools::Pools;
use self::tables::Maker;
use super::game::{Args, BIOMES, Game, Named};
use super::legality::{Form, faults, is_hard_to_prove};
use super::sizes::{most_properties, most_stacks};

/// How large the games of a run are.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Size {
    /// Small enough to list every outcome.
    Small,
    /// Ranges and odds too large to list.
    Wide,
    /// Wide, with more tables, nested more deeply.
    Deep,
    /// Deep, where a roll reaches the same table with different arguments, and they decide its rows.
    Tangled,
    /// Wide, with over 64 rows in some tables.
    Long,
}

/// Legal games of one invocation. `wide` ones have ranges too large to enumerate.
pub fn games(seed: u64, wide: bool) -> impl Iterator<Item = Game> {
    games_of_size(seed, if wide { Size::Wide } else { Size::Small })
}

/// Legal games of one invocation.
pub fn games_of_size(seed: u64, size: Size) -> impl Iterator<Item = Game> {
    drafts(seed, size, Maker::game).filter(is_legal)
}

/// Legal games, some of several invocations, and some with `type Item`.
pub fn linked_games(seed: u64, size: Size) -> impl Iterator<Item = Game> {
    drafts(seed, size, Maker::linked_game).filter(is_legal)
}

/// Legal games of unique picks among groups and sub-tables.
pub fn pool_games(seed: u64, size: Size) -> impl Iterator<Item = Game> {
    let mut pools = Pools::new(seed, size);
    std::iter::repeat_with(move || pools.game()).filter(is_legal)
}

/// Games of every sort, some made illegal by chance and some on purpose.
pub fn games_with_slips(seed: u64, size: Size) -> impl Iterator<Item = Game> {
    drafts(seed, size, Maker::game_with_slip)
}

pub fn args(rng: &mut LootRng) -> Args {
    let biome = BIOMES.choose(rng).unwrap();
    Args { luck: rng.random_range(-2..4), deep: rng.random(), biome }
}

/// What filters refuse: one item, a few, half, most, all but one, all, and none of the game's.
pub fn refusals(game: &Game, rng: &mut LootRng) -> Vec<Vec<String>> {
    let items: Vec<_> = game.items().into_iter().collect();
    let all = items.len();
    let counts =
        [1, 1, all.div_ceil(8), all.div_ceil(4), all / 2, all * 3 / 4, all.max(1) - 1, all];
    let refuse = |count: usize| items.sample(rng, count).cloned().collect();
    counts.map(refuse).into_iter().chain([vec!["Absent".into()]]).collect()
}

fn is_legal(game: &Game) -> bool {
    faults(game, Form::Inline).is_empty()
}

/// They stay well inside the limit on a result's size, which depends on how rustc lays it out,
/// unless a slip puts them far past a limit.
fn drafts(seed: u64, size: Size, make: fn(&mut Maker) -> Game) -> impl Iterator<Item = Game> {
    let (mut maker, mut pools) = (Maker::new(seed, size), Pools::new(seed, size));
    // Few tables that are made at random are fit for `unique items`, so some are made for it.
    let draft = move |number| match number % 10 {
        9 => pools.game(),
        _ => with_bare_properties(make(&mut maker)),
    };
    // Those with modifiers have a maker of their own, so that they crowd out no rare case of the others.
    let mut modifying = Maker::new(!seed, size);
    modifying.has_modifiers = true;
    let modified =
        move |number| (number % 4 == 0).then(|| with_bare_properties(make(&mut modifying)));
    let all = (0..).map(draft).zip((0..).map(modified));
    all.flat_map(|(plain, modified)| [Some(plain), modified]).flatten().filter(|game| {
        let size = |named: &Named| most_stacks(game, &named.table, true);
        let is_doubtful = |named: &Named| {
            named.table.with_inline_tables().iter().any(|it| is_hard_to_prove(it, named.params))
        };
        game.tables.iter().all(|it| !(500..1_000_000).contains(&size(it)) && !is_doubtful(it))
            && (game.rows().any(|row| row.name == "Excess")
                || game.rows().all(|row| most_properties(game, row) <= 64))
    })
}

/// A table that gives only properties cannot have an `#[item]`.
fn with_bare_properties(mut game: Game) -> Game {
    for index in 0..game.tables.len() {
        if game.yields_names(index) {
            game.tables[index].table.name_items();
        }
    }
    game
}
