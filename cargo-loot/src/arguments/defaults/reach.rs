//! Which items a table can drop. This is far cheaper to tell than any odds.

use std::collections::HashMap;
use std::sync::Arc;

use fixedbitset::FixedBitSet;
use loot_compiler::model::{Gives, Kind, Odds, Row};

use crate::formula::{
    Drawn, can_drop, digest, digest_at, is_certain, passed, rolled_target, value,
};
use crate::game::{Game, TableRef};

/// How many answers are remembered from one table to the next.
const REMEMBERED: usize = 50_000;
/// How many rows may be looked at to settle one question.
const STEPS: usize = 1_000_000;

/// A table at one set of arguments.
#[derive(Default)]
pub struct Reached {
    /// The items that can drop, by their numbers.
    pub items: FixedBitSet,
    /// Equal at two sets of arguments only if the table rolls alike at both.
    pub state: u64,
}

pub struct Reach<'a> {
    pub models: &'a Game,
    known: HashMap<(TableRef, Vec<i64>), Arc<Reached>>,
    steps_left: usize,
}

impl<'a> Reach<'a> {
    pub fn new(models: &'a Game) -> Self {
        Self { models, known: HashMap::new(), steps_left: 0 }
    }

    /// Starts on a question.
    pub fn refill(&mut self) {
        self.steps_left = STEPS;
        if self.known.len() > REMEMBERED {
            self.known.clear();
        }
    }

    /// `None` once the steps have run out.
    pub fn at(&mut self, place: TableRef, args: Vec<i64>) -> Option<Arc<Reached>> {
        let key = (place, args);
        if let Some(reached) = self.known.get(&key) {
            return Some(Arc::clone(reached));
        }
        let (args, table) = (&key.1, self.models.table(place));
        self.steps_left = self.steps_left.checked_sub(1 + table.rows.len())?;
        let present = table.rows.iter().enumerate().filter(|(_, row)| can_be_drawn(row, args));
        let is_taken_by_chances = match table.kind {
            Kind::One => {
                present.clone().filter_map(|(_, row)| chance(row, args)).sum::<f64>() >= 1.0
            }
            Kind::All | Kind::First => false,
        };
        let is_weighted = |row: &Row| matches!(row.odds, Odds::Weight(_) | Odds::WeightOf(..));
        let mut is_rest_taken =
            present.clone().any(|(_, row)| is_weighted(row) && can_drop(row, args));
        let mut reached = Reached::default();
        for (at, row) in present {
            if is_taken_by_chances && row.pity.is_none() && chance(row, args).is_none() {
                continue;
            }
            if row.odds == Odds::Rest && std::mem::replace(&mut is_rest_taken, true) {
                continue;
            }
            let Amount { most, state: amount } = amount(row, args);
            let weight = match &row.odds {
                Odds::WeightOf(weight, _) => value(weight, args),
                _ => 0,
            };
            let mut state = digest((at, weight, chance(row, args).map(f64::to_bits), amount));
            let beneath = rolled_target(row).zip(self.models.beneath(place, row));
            if let Some((target, inner)) = beneath.filter(|_| most > 0) {
                let below = self.at(inner, passed(&target, args, self.models.params(inner)))?;
                state = digest((state, below.state));
                if row.properties.is_none() {
                    reached.items.union_with(&below.items);
                }
            }
            if most > 0 && matches!(row.gives, Gives::Item(_)) {
                reached.items.extend(self.models.item_number(&row.name.text));
            }
            reached.state = digest((reached.state, state));
            match table.kind {
                Kind::First if is_certain(row, args) => break,
                Kind::One | Kind::All | Kind::First => {}
            }
        }
        Some(Arc::clone(self.known.entry(key).or_insert(Arc::new(reached))))
    }
}

fn can_be_drawn(row: &Row, args: &[i64]) -> bool {
    match row.pity {
        Some(_) => row.guard.as_ref().is_none_or(|guard| value(guard, args) != 0),
        None => can_drop(row, args),
    }
}

/// A row's chance, unless it has a weight or `rest`.
fn chance(row: &Row, args: &[i64]) -> Option<f64> {
    match &row.odds {
        Odds::Always => Some(1.0),
        Odds::Chance(own) => Some(own.ratio.numerator as f64 / own.ratio.denominator as f64),
        Odds::ChanceOf(top, bottom, _) => {
            Some((value(top, args) as f64 / value(bottom, args).max(1) as f64).clamp(0.0, 1.0))
        }
        Odds::Weight(_) | Odds::WeightOf(..) | Odds::Rest => None,
    }
}

/// The quantity or the number of rolls of a row.
struct Amount {
    most: i64,
    /// A digest of how it is drawn.
    state: u64,
}

fn amount(row: &Row, args: &[i64]) -> Amount {
    let written = match &row.gives {
        Gives::Item(quantity) => quantity.as_ref(),
        Gives::Nested(_) | Gives::Nothing | Gives::Broken => row.rolls().map(|rolls| &rolls.count),
    };
    match Drawn::of(written) {
        Drawn::Between(ends) => {
            let [low, high] = ends.map(|end| value(&end, args));
            Amount { most: low.max(high), state: digest([low, high]) }
        }
        Drawn::Formula(formula) => {
            Amount { most: value(formula, args), state: digest_at(formula, args) }
        }
    }
}
