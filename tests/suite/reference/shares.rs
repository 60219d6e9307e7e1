//! What a row's odds come to for given arguments, and how pity counts.

use num_traits::{One, Zero};

use super::game::{Args, Counters, Guard, Odds, Pity, Row, Table};
use super::{Q, q};

/// A row's odds for given arguments.
#[derive(Clone, Debug, PartialEq)]
pub enum Share {
    Out,
    Weight(Q),
    Chance(Q),
    Rest,
}

impl Table {
    pub fn shares(&self, args: Args) -> Vec<Share> {
        self.rows.iter().map(|row| row.share(args)).collect()
    }

    /// The rows with pity, in the order in which a pick serves them.
    pub fn served(&self, args: Args) -> Vec<usize> {
        let chances = chances(&self.shares(args));
        let mut served: Vec<_> =
            (0..self.rows.len()).filter(|&at| self.rows[at].pity.is_some()).collect();
        served.sort_by_key(|&at| match self.rows[at].odds {
            Odds::Weight(weight) if !self.has_fixed_odds() => q(weight, 1),
            Odds::Chance(part, whole) => q(part, whole),
            _ => chances[at].clone(),
        });
        served
    }

    /// Moves the counters of the rows that are in the table, given which rows were `hit`.
    pub fn record(&self, shares: &[Share], hit: &[usize], counters: &mut Counters) {
        for (at, row) in self.rows.iter().enumerate().filter(|(at, _)| shares[*at] != Share::Out) {
            let Some(pity) = &row.pity else { continue };
            let resets = |&hit: &usize| Some(&self.rows[hit].name) == pity.reset_by.as_ref();
            if hit.contains(&at) || hit.iter().any(resets) {
                counters.remove(&pity.counter);
            } else {
                *counters.entry(pity.counter.clone()).or_default() += 1;
            }
        }
    }
}

impl Row {
    pub fn share(&self, args: Args) -> Share {
        let holds = self.guard.is_none_or(|guard| match guard {
            Guard::Deep => args.deep,
            Guard::LuckAbove(bound) => args.luck > bound,
            Guard::WetAndShallow => ["Swamp", "Ocean"].contains(&args.biome) && !args.deep,
        });
        match self.odds {
            _ if !holds => Share::Out,
            Odds::Always => Share::Chance(Q::one()),
            Odds::Rest => Share::Rest,
            // Reducing these would take most of the time that long tables need.
            Odds::Weight(tenths) => Share::Weight(Q::new_raw(tenths.into(), 10.into())),
            Odds::WeightOf(weight) => Share::Weight(q(weight.at(args).max(0), 1)),
            Odds::Chance(part, whole) => Share::Chance(q(part, whole)),
            Odds::ChanceOf(part, whole) => {
                Share::Chance(q(part.at(args).max(0), whole.at(args).max(1)).min(Q::one()))
            }
        }
    }
}

impl Pity {
    pub fn roll(&self, counters: &Counters) -> u32 {
        counters.get(&self.counter).unwrap_or(&0) + 1
    }

    /// The step, in percent, of each roll up to `roll` that gains one.
    pub fn steps(&self, roll: u32) -> impl Iterator<Item = u32> {
        let ramps = (1..=roll).filter_map(|roll| self.ramps.iter().rfind(|ramp| ramp.from <= roll));
        ramps.map(|ramp| ramp.step_percent)
    }
}

/// Each row's chance in a pick. They total less than 1 if no row takes what is left.
pub fn chances(shares: &[Share]) -> Vec<Q> {
    let mut chances = vec![Q::zero(); shares.len()];
    let (mut left, mut weights) = (Q::one(), Q::zero());
    for (share, chance) in shares.iter().zip(&mut chances) {
        match share {
            Share::Chance(wanted) => {
                *chance = wanted.clone().min(left.clone());
                left -= &*chance;
            }
            Share::Weight(weight) => weights += weight,
            Share::Out | Share::Rest => {}
        }
    }
    for (share, chance) in shares.iter().zip(&mut chances) {
        match share {
            Share::Weight(weight) if !weights.is_zero() => *chance = &left * weight / &weights,
            Share::Rest if weights.is_zero() => *chance = std::mem::take(&mut left),
            _ => {}
        }
    }
    chances
}

impl Share {
    /// Whether it takes what the chances leave.
    pub fn absorbs(&self) -> bool {
        matches!(self, Share::Weight(weight) if !weight.is_zero()) || *self == Share::Rest
    }
}
