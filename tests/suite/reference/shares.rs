//! What a row's odds come to for given arguments, and how pity counts.

use num_traits::{One, Zero};

use super::game::{Args, Counters, Guard, Kind, Odds, Pity, Row, Table};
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

    /// The power of ten that makes its weights whole.
    pub fn weight_scale(&self) -> i64 {
        let scale = |row: &Row| match row.odds {
            Odds::Weight(tenths) if tenths % 10 != 0 => 10,
            Odds::WeightOf(weight) => weight.scale(),
            _ => 1,
        };
        self.rows.iter().map(scale).max().unwrap()
    }

    /// Whether the pity of row `at` has row `other` in its `or_better`.
    pub fn lists(&self, at: usize, other: usize) -> bool {
        let pity = self.rows[at].pity.as_ref();
        pity.is_some_and(|pity| pity.or_better.as_ref() == Some(&self.rows[other].name))
    }

    /// Whether a pick serves the row before the others share what is left.
    pub fn is_served(&self, at: usize) -> bool {
        self.rows[at].pity.is_some() || (0..self.rows.len()).any(|lister| self.lists(lister, at))
    }

    /// Those rows, in order. It leaves out any that wait for each other.
    pub fn served(&self, args: Args) -> Vec<usize> {
        let chances = chances(&self.shares(args));
        let mut waiting: Vec<_> = (0..self.rows.len()).filter(|&at| self.is_served(at)).collect();
        waiting.sort_by_key(|&at| match self.rows[at].odds {
            Odds::Weight(weight) if !self.has_fixed_odds() => q(weight, 1),
            Odds::Chance(part, whole) => q(part, whole),
            _ => chances[at].clone(),
        });
        let is_free = |at, waiting: &[usize]| !waiting.iter().any(|&other| self.lists(at, other));
        let mut served = Vec::new();
        while let Some(place) = waiting.iter().position(|&at| is_free(at, &waiting)) {
            served.push(waiting.remove(place));
        }
        served
    }

    /// Moves the counters of the rows that are in the table, given which rows were `hit`.
    pub fn record(&self, shares: &[Share], hit: &[usize], counters: &mut Counters) {
        for (at, row) in self.rows.iter().enumerate().filter(|(at, _)| shares[*at] != Share::Out) {
            let Some(pity) = &row.pity else { continue };
            let resets = |&hit: &usize| Some(&self.rows[hit].name) == pity.reset_by.as_ref();
            let was_tried = self.kind != Kind::First || hit.iter().all(|&hit| hit > at);
            if hit.iter().any(|hit| *hit == at || resets(hit) || self.lists(at, *hit)) {
                counters.remove(&pity.counter);
            } else if was_tried {
                *counters.entry(pity.counter.clone()).or_default() += 1;
            }
        }
    }
}

impl Guard {
    pub fn holds(self, args: Args) -> bool {
        match self {
            Self::Deep => args.deep,
            Self::LuckAbove(bound) => args.luck > bound,
            Self::LuckIn(low, high) => (low..=high).contains(&args.luck),
            Self::WetAndShallow => ["Swamp", "Ocean"].contains(&args.biome) && !args.deep,
        }
    }
}

impl Row {
    pub fn share(&self, args: Args) -> Share {
        if self.guard.is_none_or(|guard| guard.holds(args)) {
            self.odds.share(args)
        } else {
            Share::Out
        }
    }
}

impl Odds {
    pub fn share(self, args: Args) -> Share {
        match self {
            Self::Always => Share::Chance(Q::one()),
            Self::Rest => Share::Rest,
            // Reducing these would take most of the time that long tables need.
            Self::Weight(tenths) => Share::Weight(Q::new_raw(tenths.into(), 10.into())),
            Self::WeightOf(weight) => Share::Weight(q(weight.scaled(args).max(0), weight.scale())),
            Self::Chance(part, whole) => Share::Chance(q(part, whole)),
            Self::ChanceOf(..) => {
                let (part, whole) = self.evaluated(args).unwrap();
                Share::Chance(q(part.max(0), whole.max(1)).min(Q::one()))
            }
        }
    }

    /// The two sides of a chance with parameters, as whole numbers.
    pub fn evaluated(self, args: Args) -> Option<(i64, i64)> {
        let Self::ChanceOf(part, whole) = self else { return None };
        let scale = part.scale().max(whole.scale());
        let [part, whole] = [part, whole].map(|side| side.scaled(args) * (scale / side.scale()));
        Some((part, whole))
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
