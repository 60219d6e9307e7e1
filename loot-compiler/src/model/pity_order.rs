//! The order in which a pick serves the rows that pity involves.

use std::collections::{HashMap, HashSet};

use super::{Odds, Table};
use crate::numbers::Fraction;
use crate::sort;

/// A row that has pity, or that `or_better` protects from it.
#[derive(Clone, Debug)]
pub(crate) struct ServedRow {
    /// Its position in its table.
    pub(crate) at: usize,
    /// Its written chance. For a weight in a table that varies, it only sorts among other weights.
    pub(crate) rate: Fraction,
}

impl Table {
    /// The rows with a pity rule: rarest first, except that each waits for those of its `or_better`.
    pub(crate) fn serving_order(&self) -> Vec<ServedRow> {
        // Only in a pick does pity take from other rows, so only there can `or_better` protect them.
        let betters = self.pity_rows().flat_map(|(_, pity)| &pity.or_better);
        let protected: HashSet<_> =
            betters.filter(|_| self.kind.shares_odds()).map(|name| &*name.text).collect();
        let shares = self.fixed_shares();
        let mut waiting = Vec::new();
        for (at, row) in self.rows.iter().enumerate() {
            let rate = match (&row.odds, &shares) {
                _ if row.pity.is_none() && !protected.contains(&*row.name.text) => continue,
                (Odds::Chance(chance), _) => chance.ratio.into(),
                (_, Some(shares)) => shares.chance(at),
                (Odds::Weight(weight), None) => {
                    Fraction::new(weight.scaled(self.places).unwrap_or(0), u128::MAX)
                }
                _ => Fraction::zero(),
            };
            waiting.push(ServedRow { at, rate });
        }
        sort::by(&mut waiting, |left, right| left.rate.cmp(&right.rate));
        if protected.is_empty() { waiting } else { self.betters_first(waiting) }
    }

    /// Takes the first row that waits for none, again and again. The checks refuse a cycle.
    fn betters_first(&self, mut waiting: Vec<ServedRow>) -> Vec<ServedRow> {
        let mut unserved = HashMap::<&str, usize>::new();
        for served in &waiting {
            *unserved.entry(&self.rows[served.at].name.text).or_default() += 1;
        }
        let mut order = Vec::with_capacity(waiting.len());
        while !waiting.is_empty() {
            let is_ready = |served: &ServedRow| {
                let pity = self.rows[served.at].pity.as_deref();
                let mut betters = pity.into_iter().flat_map(|pity| &pity.or_better);
                betters.all(|name| unserved.get(name.text.as_str()).is_none_or(|&left| left == 0))
            };
            let next = waiting.remove(waiting.iter().position(is_ready).unwrap_or(0));
            unserved.entry(&self.rows[next.at].name.text).and_modify(|left| *left -= 1);
            order.push(next);
        }
        order
    }
}
