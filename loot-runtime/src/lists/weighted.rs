use alloc::vec;
use alloc::vec::Vec;

use super::weight::{Binary, Refusal, Weight, WeightError};
use crate::sample::alias::{self, Column};
use crate::sample::wide;
use crate::typed::traits::Generator;

/// A list built at run time that draws in constant time and in exact proportion to its weights.
///
/// It uses the sampler of generated tables: one word for a draw. Building takes time and memory
/// linear in the items.
///
/// ```
/// use loot_table::{LootRng, Weighted};
///
/// let stock = Weighted::new([("Rope", 5), ("Lamp", 1), ("Map", 0)])?;
/// assert!(matches!(stock.roll(&mut LootRng::new(1)), Some(&"Rope" | &"Lamp")));
/// assert_eq!(stock.items(), ["Rope", "Lamp", "Map"]);
/// # Ok::<(), loot_table::WeightError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Weighted<T> {
    items: Vec<T>,
    /// Empty if no item has a positive weight.
    columns: Vec<Column>,
    /// The total's limbs, then as many for each column's split.
    splits: Vec<u32>,
}

impl<T> Weighted<T> {
    /// Builds the list from items and their weights.
    ///
    /// # Errors
    ///
    /// If a weight is negative, NaN or infinite, or there are over 2^30 items.
    pub fn new<W: Weight>(items: impl IntoIterator<Item = (T, W)>) -> Result<Self, WeightError> {
        let mut list = Self { items: Vec::new(), columns: Vec::new(), splits: Vec::new() };
        let mut possible = Vec::new();
        for (position, (item, weight)) in items.into_iter().enumerate() {
            if position == 1 << 30 {
                return Err(Refusal::TooMany.into());
            }
            let weight = weight.binary().map_err(|error| error.at(position))?;
            if weight.mantissa != 0 {
                possible.push((position as u32, weight));
            }
            list.items.push(item);
        }
        list.build_columns(&possible);
        Ok(list)
    }

    fn build_columns(&mut self, possible: &[(u32, Binary)]) {
        let top = |weight: &Binary| weight.shift + weight.mantissa.ilog2() as usize + 1;
        let weights = || possible.iter().map(|(_, weight)| weight);
        let Some((low, high)) =
            weights().map(|weight| weight.shift).min().zip(weights().map(top).max())
        else {
            return;
        };
        let columns = alias::column_count(possible.len());
        let column_bits = columns.ilog2() as usize;
        let limbs = (high - low + column_bits).div_ceil(32);

        self.splits = vec![0; (columns + 1) * limbs];
        let (total, masses) = self.splits.split_at_mut(limbs);
        for (weight, mass) in weights().zip(masses.chunks_exact_mut(limbs)) {
            wide::add_shifted(total, weight.mantissa, weight.shift - low);
            wide::add_shifted(mass, weight.mantissa, weight.shift - low + column_bits);
        }
        self.columns = vec![Column::default(); columns];
        alias::build(masses, total, &mut self.columns);
        for column in &mut self.columns {
            column.outcomes = column.outcomes.map(|outcome| possible[outcome as usize].0);
        }
    }

    /// Draws an item, or `None` if the list is empty or all its weights are zero.
    #[inline]
    pub fn roll<R: Generator + ?Sized>(&self, rng: &mut R) -> Option<&T> {
        if self.columns.is_empty() {
            return None;
        }
        let word = rng.next_u32();
        let index = alias::column_of(word, self.columns.len());
        let column = self.columns.get(index)?;
        let side = alias::side(rng, word, column.threshold, |depth| self.tie_digit(index, depth));
        self.items.get(column.outcomes[side] as usize)
    }

    #[cold]
    fn tie_digit(&self, column: usize, depth: u32) -> Option<u32> {
        let columns = self.columns.len();
        let limbs = self.splits.len() / (columns + 1);
        alias::tie_digit(&|at| self.splits[at], limbs, columns, column, depth)
    }

    /// All the items, in the order given, those of weight zero included.
    pub fn items(&self) -> &[T] {
        &self.items
    }
}
