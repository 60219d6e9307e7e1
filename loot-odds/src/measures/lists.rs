//! Events that are lists of totals, for the trackers that add up several things at once.

use std::collections::HashMap;

use num_bigint::BigUint;

use super::hits::BLANK;
use crate::budget::Budget;
use crate::error::OddsResult;
use crate::graph::Key;
use crate::item_figures::ItemFigures;
use crate::numbers::Fraction;

/// What keeping one more list of totals costs. It is set high, to bound the memory.
pub(crate) const CASE_STEPS: u64 = 50 * Budget::OVERHEAD;

/// Each list of totals with its part of the whole. A total stands for all that the question cannot
/// tell from it.
pub(crate) struct Joint {
    pub(crate) cases: Vec<(Vec<u32>, BigUint)>,
    pub(crate) whole: BigUint,
    pub(crate) exact: bool,
}

impl Joint {
    pub(crate) fn certain(totals: Vec<u32>) -> Self {
        Self { cases: vec![(totals, 1u8.into())], whole: 1u8.into(), exact: true }
    }

    /// The chance of each list. Rounded parts may not add up to their whole, but these do.
    pub(crate) fn chances(self) -> impl Iterator<Item = (Vec<u32>, Fraction)> {
        let whole: BigUint = self.cases.iter().map(|(_, part)| part).sum();
        self.cases
            .into_iter()
            .map(move |(totals, part)| (totals, Fraction::new(part, whole.clone())))
    }
}

/// An event has the chance of each list of totals, under a key that counts down from [`BLANK`].
pub(crate) struct Lists {
    /// For each total, the one that stands for all greater ones.
    ceilings: Vec<u32>,
    keys: HashMap<Vec<u32>, Key>,
    lists: Vec<Vec<u32>>,
}

impl Lists {
    pub(crate) fn new(ceilings: Vec<u32>) -> Self {
        let zeros = vec![0; ceilings.len()];
        Self { ceilings, keys: [(zeros.clone(), BLANK)].into(), lists: vec![zeros] }
    }

    fn list(&self, key: Key) -> &[u32] {
        &self.lists[(BLANK - key) as usize]
    }

    pub(crate) fn key(&mut self, totals: &[u32], budget: &mut Budget) -> OddsResult<Key> {
        if let Some(&key) = self.keys.get(totals) {
            return Ok(key);
        }
        budget.spend(CASE_STEPS.max(totals.len() as u64 * 100))?;
        let key = BLANK - self.lists.len() as Key;
        self.keys.insert(totals.to_vec(), key);
        self.lists.push(totals.to_vec());
        Ok(key)
    }

    /// The event that two independent ones both happen.
    pub(crate) fn both(
        &mut self,
        first: &ItemFigures,
        second: &ItemFigures,
        budget: &mut Budget,
    ) -> OddsResult<ItemFigures> {
        let pairs = first.parts.len().saturating_mul(second.parts.len());
        budget.products(pairs, first.whole.bits(), second.whole.bits())?;
        let each = (4 * Budget::OVERHEAD).max(4 * self.ceilings.len() as u64);
        budget.spend((pairs as u64).saturating_mul(each))?;
        let (mut parts, mut totals) = (HashMap::<Key, BigUint>::new(), Vec::new());
        for (left, left_part) in &first.parts {
            for (right, right_part) in &second.parts {
                let terms = self.list(*left).iter().zip(self.list(*right)).zip(&self.ceilings);
                totals.clear();
                totals.extend(terms.map(|((a, b), &ceiling)| a.saturating_add(*b).min(ceiling)));
                *parts.entry(self.key(&totals, budget)?).or_default() += left_part * right_part;
            }
        }
        let (whole, exact) = (&first.whole * &second.whole, first.exact && second.exact);
        Ok(ItemFigures::summed(parts.into_iter().collect(), whole, exact))
    }

    pub(crate) fn joint(&self, event: ItemFigures) -> Joint {
        let ItemFigures { parts, whole, exact } = event;
        let cases = parts.into_iter().map(|(key, part)| (self.list(key).to_vec(), part)).collect();
        Joint { cases, whole, exact }
    }
}
