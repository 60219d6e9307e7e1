//! The rolls until a player has some copies of each of some targets.
//!
//! - `wanted` finds what one roll gives of all the targets together, and `kernel` holds that,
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
mod wanted;

use std::collections::HashSet;

pub(super) use self::curve::Curve;
pub(super) use self::kernel::{Kernel, Move};
use self::parts::Collector;
pub(super) use self::wanted::Wanted;
use super::budget::Task;
use super::{Figure, Odds, OddsError, Target, Wait, pity};

impl<I> Odds<'_, I> {
    /// How many rolls it takes, from a fresh pity state, to have `copies` of each target.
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
        let wanted = Wanted { targets: matchers.into(), copies };
        if let ([Some(only)], 1) = (&wanted.targets[..], copies) {
            if !self.with_pity || pity::deciding_rows(&mut self.analysis, root, &wanted)?.is_none()
            {
                return self.wait_at(root, only);
            }
        }
        self.analysis.budget.turn_to(Task::Collection);
        let curve = Collector::new(&mut self.analysis, self.with_pity).whole(root, &wanted)?;
        let mean = curve.mean(&mut self.analysis.budget)?.map(Figure::approximate);
        Ok(Wait::of_collection(mean, curve))
    }
}
