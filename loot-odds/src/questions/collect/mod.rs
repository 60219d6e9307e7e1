//! The rolls until a player has some copies of each of some targets.
//!
//! - `kernel` holds what one roll gives of all the targets together,
//! - `parts` cuts a collection where the table's structure allows, and picks a method for each part,
//! - `exclusive` serves any number of targets of which a roll gives one at most,
//! - `holdings` serves all others, by following every way to hold part of the collection,
//! - `tail` takes over from that where the rolls are too many to follow,
//! - `curve` is what they all give, and has the mean.

mod curve;
mod exclusive;
mod holdings;
mod kernel;
mod parts;
mod tail;

use std::collections::HashSet;

pub(super) use self::curve::Curve;
use self::parts::Collector;
use crate::budget::Task;
use crate::matcher::Targets;
use crate::{Figure, Odds, OddsError, Target, Wait};

impl<I> Odds<'_, I> {
    /// How many rolls it takes, from fresh pity or the [start](Self::starting_from), to have
    /// `copies` of each target.
    ///
    /// A stack counts for its quantity, towards every target that it meets. `Nothing` or an entry
    /// with a sub-table counts once each time that it is drawn. If a target can never drop, the
    /// wait has no mean and no [`rolls_for`](Wait::rolls_for).
    ///
    /// ```
    /// # use loot_table::odds::Odds;
    /// loot_table::loot_table! { Helm: 1, Boots: 1 }
    ///
    /// let set = Odds::of(Loot::table()).collect(["Helm", "Boots"], 1)?;
    /// assert!((set.mean().unwrap().to_f64() - 3.0).abs() < 1e-9);
    /// assert_eq!(set.rolls_for(0.9), Some(5));
    /// # Ok::<(), loot_table::odds::OddsError>(())
    /// ```
    ///
    /// The figures are floats, accurate to 1e-9. Rare items cost little extra work, even 100 copies
    /// of a one-in-a-million drop. How many targets you can ask for depends on how they relate:
    ///
    /// | The targets | How large a set can be |
    /// |---|---|
    /// | A roll gives at most one of them, and pity does not affect them | Hundreds of targets |
    /// | They come from entries of a struct that share no target, cap or pity counter | Each of those entries has its own limit. |
    /// | They all come from one entry's sub-table, and that entry has no `unique`, cap or pity | As for that sub-table. If its number of rolls varies, the set must be complete within 300,000 rolls of either table. |
    /// | Any others | Up to 4,000,000 states, though the work limit can come first |
    ///
    /// A state is one way to hold part of the set, with one combination of pity counters. So 2 copies
    /// each of 5 targets make 3^5 = 243 states, and a counter with `by = 90` makes that 243 × 90.
    ///
    /// # Errors
    ///
    /// As for [`rate`](Self::rate).
    pub fn collect<'t>(
        &mut self,
        targets: impl IntoIterator<Item = impl Into<Target<'t>>>,
        copies: u32,
    ) -> Result<Wait, OddsError> {
        let root = self.root()?;
        let (mut matchers, mut seen) = (Vec::new(), HashSet::new());
        for target in targets {
            let matcher = self.matcher(root, target.into())?;
            if copies > 0 && seen.insert(matcher.clone()) {
                matchers.push(Some(matcher));
            }
        }
        let targets = Targets(matchers.into());
        self.analysis.budget.turn_to(Task::Collection);
        let mut collector = Collector {
            analysis: &mut self.analysis,
            with_pity: self.with_pity,
            start: self.start.as_ref(),
            copies,
        };
        if let ([Some(only)], 1) = (&targets.0[..], copies) {
            if collector.pity_rows(root, &targets)?.is_none() {
                return self.wait_at(root, only);
            }
        }
        let curve = collector.whole(root, &targets)?;
        let mean = curve.mean(&mut self.analysis.budget)?.map(Figure::approximate);
        Ok(Wait::of_collection(mean, curve))
    }
}
