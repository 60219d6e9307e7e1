//! `docs/determinism.md` as code, step by step: which words give which drops.

mod alias;
pub(super) mod numbers;
mod pity;
mod rows;
mod unique;

use std::collections::HashMap;

use rand::Rng;

use self::alias::{Among, Columns};
use self::numbers::{CERTAIN, chance_units, choose, point, units};
pub use self::pity::steady_constant;
use super::game::{Args, Game, Gives, Kind, Modifier, Row, Table, Target};
use super::haul::{Haul, Stacks};
use super::setup::Setup;
use super::shares::Share;

/// What a handle tells of where a stack came from.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Origin {
    pub path: Vec<String>,
    pub guaranteed: bool,
}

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
    pub fn roll(
        &mut self,
        table: &'a Table,
        setup: &mut Setup,
        rng: &mut dyn Rng,
    ) -> (Stacks, Vec<Origin>) {
        let (args, haul, here) = (setup.args, Haul::default(), Origin::default());
        let mut roller = Roller {
            sequence: self,
            setup,
            rng,
            haul,
            here,
            origins: Vec::new(),
            modifiers: Vec::new(),
        };
        roller.table(table, args);
        (roller.haul.stacks, roller.origins)
    }
}

fn flattened<'a>(table: &Table, row: &'a Row) -> Option<&'a Table> {
    let is_plain =
        |table: &Table| table.kind == Kind::OneOf && table.has_fixed_odds() && !table.has_pity();
    match &row.gives {
        Gives::Table(Target::Inline(inner), None)
            if !row.has_modifier() && is_plain(table) && is_plain(inner) =>
        {
            Some(inner)
        }
        _ => None,
    }
}

/// Each row's weight as a whole number.
fn weights(table: &Table, shares: &[Share]) -> Vec<u128> {
    let scale = table.weight_scale() as u128;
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
    haul: Haul,
    /// The rows that the roll is inside.
    here: Origin,
    origins: Vec<Origin>,
    /// Those of the rows that the roll is inside, innermost first.
    modifiers: Vec<(&'a Modifier, Args)>,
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
        if self.haul.is_full() {
            return;
        }
        self.haul.enter(table.cap);
        match table.kind {
            Kind::OneOf => self.one_row(table, args),
            Kind::AllOf => self.every_row(table, args),
            Kind::First => self.first_row(table, args),
        }
        self.haul.leave();
    }

    fn one_row(&mut self, table: &'a Table, args: Args) {
        let with_pity = table.has_pity() && self.setup.counters.is_some();
        let (landing, is_guaranteed) =
            if with_pity { self.pity_pick(table, args) } else { (self.pick(table, args), false) };
        if with_pity {
            self.record(table, args, landing.map(|landing| landing.at).as_slice());
        }
        if let Some(landing) = landing {
            self.land(table, landing, is_guaranteed, args);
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
        self.walk_once(table, shares).map(|at| self.finish_walk(table, at, args))
    }

    /// A walk, as far as a row of the table itself.
    fn walk_once(&mut self, table: &Table, shares: &[Share]) -> Option<usize> {
        let chances: Vec<_> = shares.iter().map(|share| chance_units(share, CERTAIN)).collect();
        let has_any = chances.iter().any(|&chance| chance != 0);
        let by_chance = has_any.then(|| point(self.rng, &chances)).flatten();
        by_chance.or_else(|| self.weight_or_rest(table, shares))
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
}
