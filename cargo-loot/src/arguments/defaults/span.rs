//! The range of an integer parameter that is worth sliding over.

use std::ops::RangeInclusive;

use loot_compiler::model::ParamKind;

use super::{Defaults, number};
use crate::arguments::Setting;
use crate::game::TableRef;

impl Defaults<'_> {
    /// It holds each value at which the table's rules turn, and the one among `settings`, which has
    /// one for every parameter.
    pub fn span(
        &mut self,
        place: TableRef,
        at: usize,
        settings: &[Setting],
    ) -> RangeInclusive<i64> {
        let ParamKind::Integer(min, max) = self.reach.models.params(place)[at].kind else {
            return 0..=1;
        };
        self.reach.refill();
        let low = i64::from(self.counts_from_one(place, at));
        let turns = self.turns(place);
        // The usual arguments, so that one slider does not change the length of another.
        let args: Vec<_> =
            self.for_table(place, &[]).iter().map(|own| number(&own.value)).collect();
        let mut state = |value: i64| self.state(place, args.clone(), at, value.clamp(min, max));
        let turns = turns[at].iter().copied().filter(|turn| (1..max).contains(turn));
        let (mut high, last) = (turns.max().unwrap_or(0), state(max));
        if state(high) == last && state(low) != last {
            // Past some value nothing changes. A step there needs room to be seen as one.
            high = (low..high)
                .rev()
                .take(3)
                .find(|&own| state(own) != last)
                .map_or(high, |own| own + 1);
            if high > low + 1 && state(high - 1) == state(high - 2) {
                high = rounded_up(high.saturating_add(high / 5));
            }
        } else {
            high = rounded_up((high - 1).max(10));
            while high < 1_000 && state(high) == state(low) && state(low) != last {
                high *= 10;
            }
        }
        let own = number(&settings[at].value);
        low.min(own).max(min)..=high.max(own).min(max)
    }

    /// Whether 0 is only another way to say 1, as it is for `players` in `[..][players - 1]`.
    pub(super) fn counts_from_one(&mut self, place: TableRef, at: usize) -> bool {
        let args = vec![1; self.reach.models.params(place).len()];
        let [zero, one, two] = [0, 1, 2].map(|value| self.state(place, args.clone(), at, value));
        zero == one && one != two
    }

    fn state(&mut self, place: TableRef, mut args: Vec<i64>, at: usize, value: i64) -> Option<u64> {
        args[at] = value;
        self.reach.at(place, args).map(|reached| reached.state)
    }
}

/// The next multiple of 5, 50, 500 and so on, by the size of the number.
fn rounded_up(number: i64) -> i64 {
    let step = 5 * 10i64.pow(number.max(10).ilog10() - 1);
    number.saturating_add(step - 1) / step * step
}
