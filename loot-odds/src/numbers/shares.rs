//! The exact chance of each row of a table: the one copy of this rule outside the sampler.

use loot_runtime::pick::Share;
use loot_runtime::plan::Kind;
use loot_runtime::sample::Ratio;
use num_bigint::BigUint;
use num_integer::Integer;

use super::Fraction;
use crate::limits;
use crate::text::grouped;

/// The chance of each row, over one denominator.
#[derive(Debug)]
pub struct Shares {
    /// The numerator of each row.
    pub parts: Vec<BigUint>,
    /// Their denominator.
    pub whole: BigUint,
}

impl Shares {
    /// The chance that each row is selected in one roll of a table of this kind.
    pub fn of(kind: Kind, rows: &[Share]) -> Self {
        let chances = || {
            Self::chances_over(denominators(rows).fold(BigUint::from(1u8), with_denominator), rows)
        };
        match kind {
            Kind::One => chances().share_remainder(rows),
            Kind::All => chances(),
            Kind::First => Self::in_turn(rows),
        }
    }

    /// Each row takes its chance of what the rows before it left.
    fn in_turn(rows: &[Share]) -> Self {
        let whole: BigUint = denominators(rows).product();
        let mut left = whole.clone();
        let part = |row: &Share| {
            let part = Self::chance_of(&left, row);
            left -= &part;
            part
        };
        Self { parts: rows.iter().map(part).collect(), whole }
    }

    /// The chances alone, as written, unless their common denominator passes the limit.
    pub fn written_chances(rows: &[Share]) -> Option<Self> {
        Some(Self::chances_over(common_denominator(denominators(rows))?, rows))
    }

    fn chances_over(whole: BigUint, rows: &[Share]) -> Self {
        Self { parts: rows.iter().map(|row| Self::chance_of(&whole, row)).collect(), whole }
    }

    /// A row's chance of `whole`, which its denominator divides.
    fn chance_of(whole: &BigUint, row: &Share) -> BigUint {
        match row {
            Share::Chance(chance) => whole / chance.denominator * chance.numerator,
            Share::Weight(_) | Share::Rest | Share::Out => BigUint::ZERO,
        }
    }

    /// Chances come off the top, cut in order to what is left. Weights, or else `rest`, share
    /// the remainder. With neither, as after `unique` removals, the chances scale up.
    fn share_remainder(mut self, rows: &[Share]) -> Self {
        let mut left = self.whole.clone();
        let mut weights = 0;
        for (part, row) in self.parts.iter_mut().zip(rows) {
            match row {
                Share::Chance(_) if *part > left => *part = std::mem::take(&mut left),
                Share::Chance(_) => left -= &*part,
                Share::Weight(weight) => weights += weight,
                Share::Rest | Share::Out => {}
            }
        }
        if weights != 0 {
            for (part, row) in self.parts.iter_mut().zip(rows) {
                match row {
                    Share::Chance(_) => *part *= weights,
                    Share::Weight(weight) => *part = &left * weight,
                    Share::Rest | Share::Out => {}
                }
            }
            self.whole *= weights;
        } else if let Some(rest) = rows.iter().position(|row| *row == Share::Rest) {
            self.parts[rest] = left;
        } else if left != self.whole {
            self.whole -= left;
        }
        self
    }

    /// The sum of the parts. Written chances can total more than the whole.
    pub fn total(&self) -> BigUint {
        self.parts.iter().sum()
    }

    /// The row that takes the total past the whole.
    pub fn first_past_whole(&self) -> Option<usize> {
        let mut sum = BigUint::ZERO;
        self.parts.iter().position(|part| {
            sum += part;
            sum > self.whole
        })
    }

    /// The chance of one row.
    pub fn chance(&self, row: usize) -> Fraction {
        Fraction::new(self.parts[row].clone(), self.whole.clone())
    }

    /// Whether a row has any chance.
    pub fn is_possible(&self, row: usize) -> bool {
        self.parts[row].bits() != 0
    }
}

fn denominators(rows: &[Share]) -> impl Iterator<Item = u128> {
    rows.iter().filter_map(|row| match row {
        Share::Chance(Ratio { denominator, .. }) => Some(*denominator),
        Share::Weight(_) | Share::Rest | Share::Out => None,
    })
}

/// The least common multiple, with its gcd taken on small numbers.
fn with_denominator(multiple: BigUint, denominator: u128) -> BigUint {
    let remainder = u128::try_from(&multiple % denominator).expect("less than a `u128`");
    multiple * (denominator / denominator.gcd(&remainder))
}

/// The least common multiple, unless it passes the limit.
pub fn common_denominator(mut denominators: impl Iterator<Item = u128>) -> Option<BigUint> {
    denominators.try_fold(BigUint::from(1u8), |multiple, denominator| {
        Some(with_denominator(multiple, denominator))
            .filter(|multiple| multiple.bits() <= limits::DENOMINATOR_BITS)
    })
}

/// The message for passing that limit.
pub fn denominator_limit() -> String {
    format!(
        "the odds of this pick have a common denominator past the limit of {} bits: write them \
         over fewer denominators, or move some into a named table",
        grouped(limits::DENOMINATOR_BITS)
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    fn chance(numerator: u128, denominator: u128) -> Share {
        Share::Chance(Ratio { numerator, denominator })
    }

    fn shown(kind: Kind, rows: &[Share]) -> String {
        let shares = Shares::of(kind, rows);
        (0..rows.len()).map(|row| shares.chance(row).to_string()).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn a_pick_serves_chances_then_weights_else_rest() {
        use Share::{Out, Rest, Weight};
        for (rows, expected) in [
            ([Weight(1), chance(1, 4), Weight(2), Rest], "1/4 1/4 1/2 0/1"),
            ([Weight(0), chance(1, 4), Rest, Rest], "0/1 1/4 3/4 0/1"),
            ([chance(2, 3), chance(1, 2), chance(1, 5), Weight(1)], "2/3 1/3 0/1 0/1"),
            ([chance(1, 6), Out, chance(1, 3), Out], "1/3 0/1 2/3 0/1"),
            ([Out, Weight(0), chance(0, 1), Out], "0/1 0/1 0/1 0/1"),
        ] {
            assert_eq!(shown(Kind::One, &rows), expected);
        }
    }

    #[test]
    fn a_first_match_leaves_each_row_what_the_earlier_ones_missed() {
        let rows = [chance(1, 4), Share::Out, chance(2, 3), chance(1, 1), chance(1, 2)];
        assert_eq!(shown(Kind::First, &rows), "1/4 0/1 1/2 1/4 0/1");
    }

    #[test]
    fn rows_that_are_each_rolled_keep_their_chances() {
        assert_eq!(shown(Kind::All, &[chance(2, 3), Share::Out, chance(1, 2)]), "2/3 0/1 1/2");
    }
}
