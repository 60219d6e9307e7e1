//! "Pity": the dues of rows, and the pick of an enum that has them.

use super::alias::Among;
use super::numbers::{CERTAIN, chance_units, choose, cut, point, units};
use super::{Landing, Roller, weights};
use crate::reference::game::{Args, Odds, Table};
use crate::reference::shares::{Share, chances};
use crate::reference::{Q, q};

/// The units of a row's written chance, in a table with fixed odds.
fn written_units(table: &Table, at: usize) -> u128 {
    match table.rows[at].odds {
        Odds::Chance(part, whole) => units(&q(part, whole), CERTAIN),
        _ => units(&chances(&table.shares(Args::default()))[at], CERTAIN),
    }
}

pub fn steady_constant(table: &Table, at: usize) -> u128 {
    let wait = |constant: u128| {
        let (mut sum, mut missed, mut roll) = (0, CERTAIN, 1);
        while missed != 0 {
            sum += missed;
            missed = (missed * CERTAIN.saturating_sub(roll * constant)) >> 64;
            roll += 1;
        }
        sum
    };
    let rate = written_units(table, at);
    let (mut low, mut high) = (0, rate);
    while high - low > 1 {
        let middle = (low + high) / 2;
        *if wait(middle) <= u128::MAX / rate { &mut high } else { &mut low } = middle;
    }
    high
}

impl<'a> Roller<'a, '_> {
    pub(super) fn due(&mut self, table: &Table, at: usize, base: u128) -> u128 {
        let Some(pity) = &table.rows[at].pity else { return base };
        let roll = pity.roll(self.setup.counters.as_ref().unwrap());
        let chance = match pity.by {
            Some(by) if roll >= by => CERTAIN,
            _ if pity.steady => {
                let constant = self.sequence.steady_constants.entry(&table.rows[at]);
                *constant.or_insert_with(|| steady_constant(table, at)) * u128::from(roll)
            }
            _ => base + pity.steps(roll).map(|step| units(&q(step, 100), CERTAIN)).sum::<u128>(),
        };
        chance.min(CERTAIN)
    }

    /// The landing, and whether pity made it certain.
    pub(super) fn pity_pick(
        &mut self,
        table: &'a Table,
        args: Args,
    ) -> (Option<Landing<'a>>, bool) {
        let (shares, is_fixed) = (self.shares(table, args), self.has_fixed_odds(table, args));
        let has_pity = |at: usize| table.is_served(at);
        let taken = cut(shares.iter().map(|share| chance_units(share, CERTAIN)), CERTAIN);
        let (weights, left) = (weights(table, &shares), CERTAIN - taken.iter().sum::<u128>());
        let total: u128 = weights.iter().sum();
        let of_left = |weight: u128| units(&Q::new_raw(weight.into(), total.max(1).into()), left);
        let base = |at: usize| match shares[at] {
            _ if is_fixed => written_units(table, at),
            Share::Weight(_) => of_left(weights[at]),
            _ => taken[at],
        };
        let mut served = table.served(args);
        served.retain(|&at| shares[at] != Share::Out);
        let dues: Vec<_> = served.iter().map(|&at| self.due(table, at, base(at))).collect();
        if let Some(place) = point(self.rng, &dues) {
            let is_guaranteed = dues[place] == CERTAIN && base(served[place]) < CERTAIN;
            return (Some(self.finish_walk(table, served[place], args)), is_guaranteed);
        }
        if is_fixed {
            return (
                self.alias(table, Among::RowsWithoutPity).or_else(|| self.pick(table, args)),
                false,
            );
        }
        let others = |amounts: &[u128]| -> Vec<_> {
            (0..amounts.len()).map(|at| if has_pity(at) { 0 } else { amounts[at] }).collect()
        };
        let mut amounts = others(&taken);
        amounts.push(if total == 0 { left } else { of_left(others(&weights).iter().sum()) });
        let at = match choose(self.rng, &amounts) {
            None => return (self.pick(table, args), false),
            Some(at) if at < table.rows.len() => Some(at),
            Some(_) => {
                let share = |at| if has_pity(at) { Share::Out } else { shares[at].clone() };
                self.weight_or_rest(table, &(0..shares.len()).map(share).collect::<Vec<_>>())
            }
        };
        (at.map(|at| self.finish_walk(table, at, args)), false)
    }
}
