//! The range of an integer parameter that is worth sliding over.

use std::ops::RangeInclusive;

use loot_compiler::model::{Param, ParamKind};

use super::{Defaults, Setting, Value, usual_values};
use crate::game::TableRef;

impl Defaults<'_> {
    /// The parameter's own range, if it has one. Otherwise it holds each of its breakpoints. It
    /// depends on no argument, so that a slider stays still.
    pub fn span(&mut self, id: TableRef, at: usize) -> RangeInclusive<i64> {
        let param = &self.nodes.game.params(id)[at];
        let ParamKind::Integer(min, max) = param.kind else { return 0..=1 };
        if param.is_declared {
            return min..=max;
        }
        let args = self.for_table(id, &[]);
        self.nodes.start();
        let low = i64::from(self.counts_from_one(id, at));
        let breakpoints = self.breakpoints(id, at);
        let mut digest = |value: i64| self.digest(id, args.clone(), at, value.clamp(min, max));
        let breakpoints = breakpoints.into_iter().filter(|value| (1..max).contains(value));
        let (mut high, last) = (breakpoints.max().unwrap_or(0), digest(max));
        if digest(high) == last && digest(low) != last {
            // Past some value nothing changes. A step there needs a margin to be seen as one.
            let last_change = (low..high).rev().take(3).find(|&value| digest(value) != last);
            high = last_change.map_or(high, |value| value + 1);
            if high > low + 1 && digest(high - 1) == digest(high - 2) {
                high = rounded_up(high.saturating_add(high / 5));
            }
        } else {
            high = rounded_up((high - 1).max(10));
            while high < 1_000 && digest(high) == digest(low) && digest(low) != last {
                high *= 10;
            }
        }
        low.max(min)..=high.min(max)
    }

    /// The values of a parameter next to which some expression steps or bends.
    pub fn breakpoints(&mut self, id: TableRef, at: usize) -> Vec<i64> {
        self.breakpoints.all(id).swap_remove(at)
    }

    /// Whether 0 is only another way to say 1, as it is for `players` in `[..][players - 1]`.
    pub(super) fn counts_from_one(&mut self, id: TableRef, at: usize) -> bool {
        let at_one = |param: &Param| Setting {
            name: param.name.text.clone(),
            value: match param.kind {
                ParamKind::Integer(min, max) => Value::Integer(1.clamp(min, max)),
                ParamKind::Bool => Value::Bool(true),
                ParamKind::Enum(_) | ParamKind::Invalid => usual_values(param).swap_remove(0),
            },
        };
        let args: Vec<_> = self.nodes.game.params(id).iter().map(at_one).collect();
        let [zero, one, two] = [0, 1, 2].map(|value| self.digest(id, args.clone(), at, value));
        zero == one && one != two
    }

    fn digest(
        &mut self,
        id: TableRef,
        mut args: Vec<Setting>,
        at: usize,
        value: i64,
    ) -> Option<u64> {
        args[at].value = Value::Integer(value);
        let node = self.nodes.at(id, &args)?;
        self.nodes.analysis.digest(node).ok()
    }
}

/// The next multiple of 5, 50, 500 and so on, by the size of the number.
fn rounded_up(number: i64) -> i64 {
    let step = 5 * 10i64.pow(number.max(10).ilog10() - 1);
    number.saturating_add(step - 1) / step * step
}
