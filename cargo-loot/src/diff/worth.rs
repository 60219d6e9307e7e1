//! How the edits move the worth of a roll.

use std::collections::BTreeSet;

use loot_files::Prices;
use loot_table::odds::Odds;

use super::change::Shift;
use super::effects::Unknown;
use crate::arguments::Setting;

pub struct WorthChange {
    pub pair: usize,
    pub args: Vec<Setting>,
    pub mean: Shift,
    /// `None` if it is too much work in either version.
    pub deviation: Option<Shift>,
}

#[derive(Default)]
pub struct Worths {
    pub changes: Vec<WorthChange>,
    /// The items that count for nothing in the tables that were compared.
    pub unpriced: BTreeSet<&'static str>,
    /// The tables whose worth could not be worked out.
    pub unknown: Vec<Unknown>,
}

impl Worths {
    /// Keeps the change between the two versions of a table, and tells whether there is one.
    pub(super) fn compare(
        &mut self,
        pair: usize,
        args: &[Setting],
        versions: [&mut Odds<'_>; 2],
        prices: &Prices,
    ) -> bool {
        if self.unknown.last().is_some_and(|unknown| unknown.pair == pair) {
            return false;
        }
        let (old, new) = match versions.map(|odds| odds.worth(|name| prices.get(name))) {
            [Ok(old), Ok(new)] => (old, new),
            [Err(error), _] | [_, Err(error)] => {
                self.unknown.push(Unknown { pair, reason: error.to_string() });
                return false;
            }
        };
        self.unpriced.extend(old.unpriced.iter().chain(&new.unpriced));
        let mean = Shift::of_floats(old.mean, new.mean);
        let deviation =
            old.deviation.zip(new.deviation).map(|(old, new)| Shift::of_floats(old, new));
        let has_moved = mean.has_moved || deviation.is_some_and(|shift| shift.has_moved);
        let change = || WorthChange { pair, args: args.into(), mean, deviation };
        self.changes.extend(has_moved.then(change));
        has_moved
    }

    /// Puts the largest gain or loss first.
    pub(super) fn sort(&mut self) {
        let size = |change: &WorthChange| (change.mean.new - change.mean.old).abs();
        self.changes.sort_by(|left, right| size(right).total_cmp(&size(left)));
    }
}
