//! `docs/determinism.md` as code, step by step: which words give which drops.

mod alias;
mod numbers;
mod pity;

use std::collections::{HashMap, HashSet};

use num_traits::{One, ToPrimitive};
use rand::Rng;

use self::alias::{Among, Columns};
use self::numbers::{CERTAIN, below, between, chance_units, choose, cut, point, units};
pub use self::pity::steady_constant;
use super::game::{Amount, Args, Game, Gives, Kind, Odds, Row, Stacks, Table, Target};
use super::setup::Setup;
use super::shares::Share;

/// Rolls a game, and keeps what is slow to work out and the same in every roll.
pub struct Sequence<'a> {
    game: &'a Game,
    columns: HashMap<(*const Table, Among), Option<Columns<'a>>>,
    steady_constants: HashMap<*const Row, u128>,
}

impl<'a> Sequence<'a> {
    pub fn new(game: &'a Game) -> Self {
        Self { game, columns: HashMap::new(), steady_constants: HashMap::new() }
    }

    /// One roll of a table of the game, which moves the counters of `setup`.
    pub fn roll(&mut self, table: &'a Table, setup: &mut Setup, rng: &mut dyn Rng) -> Stacks {
        let args = setup.args;
        let mut roller = Roller { sequence: self, setup, rng, stacks: Vec::new() };
        roller.table(table, args);
        roller.stacks
    }
}

fn flattened<'a>(table: &Table, row: &'a Row) -> Option<&'a Table> {
    let is_plain =
        |table: &Table| table.kind == Kind::OneOf && table.has_fixed_odds() && !table.has_pity();
    match &row.gives {
        Gives::Table(Target::Inline(inner), None) if is_plain(table) && is_plain(inner) => {
            Some(inner)
        }
        _ => None,
    }
}

/// Each row's weight as a whole number.
fn weights(table: &Table, shares: &[Share]) -> Vec<u128> {
    let has_tenths = |row: &Row| matches!(row.odds, Odds::Weight(tenths) if tenths % 10 != 0);
    let scale = if table.rows.iter().any(has_tenths) { 10 } else { 1 };
    let weight =
        |share: &Share| if let Share::Weight(weight) = share { units(weight, scale) } else { 0 };
    shares.iter().map(weight).collect()
}

/// A pick's row, the row of a flattened table within it, and the quantity if that is settled too.
#[derive(Clone, Copy)]
struct Landing<'a> {
    at: usize,
    /// `None` if a filter left the flattened table to chances, and they all missed.
    leaf: Option<&'a Row>,
    quantity: Option<u32>,
}

struct Roller<'a, 'roll> {
    sequence: &'roll mut Sequence<'a>,
    setup: &'roll mut Setup,
    rng: &'roll mut dyn Rng,
    stacks: Stacks,
}

impl<'a> Roller<'a, '_> {
    fn shares(&self, table: &Table, args: Args) -> Vec<Share> {
        self.setup.shares(self.sequence.game, table, args)
    }

    /// Whether the odds are fixed as written, and the filter takes out no row, flattened or not.
    fn has_fixed_odds(&self, table: &Table, args: Args) -> bool {
        let is_whole = |row: &Row| match flattened(table, row) {
            Some(inner) => !self.setup.can_draw(row, args) || self.has_fixed_odds(inner, args),
            None => !self.setup.takes_out(self.sequence.game, row, args),
        };
        table.has_fixed_odds() && table.rows.iter().all(is_whole)
    }

    fn table(&mut self, table: &'a Table, args: Args) {
        match table.kind {
            Kind::OneOf => self.one_row(table, args),
            Kind::AllOf => self.every_row(table, args),
        }
    }

    fn one_row(&mut self, table: &'a Table, args: Args) {
        let with_pity = table.has_pity() && self.setup.counters.is_some();
        let landing = if with_pity { self.pity_pick(table, args) } else { self.pick(table, args) };
        if with_pity {
            self.record(table, args, landing.map(|landing| landing.at).as_slice());
        }
        if let Some(Landing { leaf: Some(leaf), quantity, .. }) = landing {
            self.give(leaf, quantity, args);
        }
    }

    fn record(&mut self, table: &Table, args: Args, hit: &[usize]) {
        let shares = self.shares(table, args);
        if let Some(counters) = &mut self.setup.counters {
            table.record(&shares, hit, counters);
        }
    }

    /// A pick without pity. Only a filter can leave it with no row.
    fn pick(&mut self, table: &'a Table, args: Args) -> Option<Landing<'a>> {
        if self.has_fixed_odds(table, args) {
            self.alias(table, Among::AllRows)
        } else {
            self.walk(table, &self.shares(table, args), args)
        }
    }

    fn alias(&mut self, table: &'a Table, among: Among) -> Option<Landing<'a>> {
        let columns = self.sequence.columns.entry((table, among));
        Some(columns.or_insert_with(|| Columns::new(table, among)).as_ref()?.pick(self.rng))
    }

    fn walk(&mut self, table: &'a Table, shares: &[Share], args: Args) -> Option<Landing<'a>> {
        let chances: Vec<_> = shares.iter().map(|share| chance_units(share, CERTAIN)).collect();
        let has_any = chances.iter().any(|&chance| chance != 0);
        let by_chance = has_any.then(|| point(self.rng, &chances)).flatten();
        let at = by_chance.or_else(|| self.weight_or_rest(table, shares))?;
        Some(self.finish_walk(table, at, args))
    }

    fn weight_or_rest(&mut self, table: &Table, shares: &[Share]) -> Option<usize> {
        let weighted = choose(self.rng, &weights(table, shares));
        weighted.or_else(|| shares.iter().position(|share| *share == Share::Rest))
    }

    fn finish_walk(&mut self, table: &'a Table, at: usize, args: Args) -> Landing<'a> {
        let leaf = match flattened(table, &table.rows[at]) {
            Some(inner) => {
                self.walk(inner, &self.shares(inner, args), args).and_then(|landing| landing.leaf)
            }
            None => Some(&table.rows[at]),
        };
        Landing { at, leaf, quantity: None }
    }

    fn happens(&mut self, row: &Row, share: &Share, args: Args) -> bool {
        let Share::Chance(chance) = share else { return false };
        let (part, whole) = match row.odds {
            _ if chance.is_integer() => return chance.is_one(),
            Odds::ChanceOf(part, whole) => (part.at(args) as u128, whole.at(args) as u128),
            _ => (chance.numer().to_u128().unwrap(), chance.denom().to_u128().unwrap()),
        };
        below(self.rng, whole) < part
    }

    fn every_row(&mut self, table: &'a Table, args: Args) {
        let shares = self.shares(table, args);
        let resetting: HashSet<_> =
            table.rows.iter().filter_map(|row| row.pity.as_ref()?.reset_by.as_ref()).collect();
        let goes_first = |row: &Row| row.pity.is_some() || resetting.contains(&row.name);
        let mut hit = Vec::new();
        for (at, row) in table.rows.iter().enumerate().filter(|(_, row)| goes_first(row)) {
            let share = &shares[at];
            let drops = if row.pity.is_some() && self.setup.counters.is_some() {
                *share != Share::Out
                    && below(self.rng, CERTAIN) < self.due(table, at, chance_units(share, CERTAIN))
            } else {
                self.happens(row, share, args)
            };
            hit.extend(drops.then_some(at));
        }
        self.record(table, args, &hit);
        for (at, row) in table.rows.iter().enumerate() {
            let drops = if goes_first(row) {
                hit.contains(&at)
            } else {
                self.happens(row, &shares[at], args)
            };
            if drops {
                self.give(row, None, args);
            }
        }
    }

    fn amount(&mut self, amount: Amount, args: Args) -> u32 {
        let Amount::Range { low, high } = amount;
        between(self.rng, low.clamped(args), high.clamped(args))
    }

    fn give(&mut self, row: &'a Row, settled: Option<u32>, args: Args) {
        match &row.gives {
            Gives::Nothing => {}
            Gives::Item(item) => {
                let quantity =
                    settled.or_else(|| Some(self.amount(item.quantity?, args))).unwrap_or(1);
                self.stacks.extend((quantity != 0).then(|| (row.item().unwrap(), quantity)));
            }
            Gives::Table(target, rolls) => {
                let count = rolls.map_or(1, |rolls| self.amount(rolls.count, args));
                let (table, args) = self.sequence.game.enter(target, args);
                if rolls.is_some_and(|rolls| rolls.unique) {
                    self.unique(table, count, args);
                } else {
                    (0..count).for_each(|_| self.table(table, args));
                }
            }
        }
    }

    fn unique(&mut self, table: &'a Table, count: u32, args: Args) {
        let (mut written, mut kept) = (table.shares(args), self.shares(table, args));
        let mut any_removed = false;
        for _ in 0..count {
            let landing = if !any_removed {
                self.pick(table, args)
            } else if written.iter().any(Share::absorbs) {
                self.walk(table, &kept, args)
            } else {
                let chances = written.iter().map(|share| chance_units(share, 1 << 126));
                let at = choose(self.rng, &cut(chances, 1 << 126));
                at.filter(|&at| kept[at] != Share::Out).map(|at| self.finish_walk(table, at, args))
            };
            let Some(Landing { at: picked, leaf, quantity }) = landing else { continue };
            for (at, row) in table.rows.iter().enumerate() {
                if row.name == table.rows[picked].name && row.name != "Nothing" {
                    (written[at], kept[at], any_removed) = (Share::Out, Share::Out, true);
                }
            }
            if let Some(leaf) = leaf {
                self.give(leaf, quantity, args);
            }
        }
    }
}
