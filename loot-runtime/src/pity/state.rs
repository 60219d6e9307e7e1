//! Where pity counters are kept.

use core::fmt;

use crate::UnknownName;
use crate::plan::{List, Plan};

/// Pity counters by name, as a table handle needs them.
///
/// Every type declared with `pity Name;` implements this, and so does `PityMap`. Implement it
/// yourself to keep the counters of data-file tables in storage of your own.
///
/// ```
/// # mod loot_table { pub use loot_runtime::pity::PityState; }
/// use std::collections::HashMap;
///
/// struct Player {
///     misses: HashMap<String, u32>,
/// }
///
/// impl loot_table::PityState for Player {
///     fn misses(&self, counter: &str) -> Option<u32> {
///         // A counter that has never moved is at 0. `None` would refuse the roll.
///         Some(self.misses.get(counter).copied().unwrap_or(0))
///     }
///
///     fn set_misses(&mut self, counter: &str, misses: u32) {
///         self.misses.insert(counter.into(), misses);
///     }
/// }
/// ```
pub trait PityState {
    /// The misses since the last hit, or `None` if this state cannot hold that counter.
    fn misses(&self, counter: &str) -> Option<u32>;

    /// Stores a count. It is only called for a counter that [`misses`](Self::misses) knows.
    fn set_misses(&mut self, counter: &str, misses: u32);

    /// A quick way to a count, where the state has one. `number` is the counter's in its plan.
    #[doc(hidden)]
    fn __count_mut(&mut self, _number: u32, _counter: &'static str) -> Option<&mut u32> {
        None
    }
}

/// Whether two names are the same. Most often they are the very same text.
#[inline]
pub(super) fn is_same_name(left: &str, right: &str) -> bool {
    core::ptr::eq(left, right) || left == right
}

/// A generated pity state: one number for each name.
pub trait DeclaredPity: Default {
    /// The name of the type.
    const TYPE: &'static str;
    /// The counters' names, sorted.
    const NAMES: &'static [&'static str];

    /// The counts, in the order of the names.
    fn counts(&self) -> &[u32];

    /// The counts, to change.
    fn counts_mut(&mut self) -> &mut [u32];

    /// Reads a counter.
    fn count(&self, name: &str) -> Option<u32> {
        Some(self.counts()[Self::NAMES.binary_search(&name).ok()?])
    }

    /// Sets a counter.
    fn set_count(&mut self, name: &str, misses: u32) -> Result<(), UnknownName> {
        let at = Self::NAMES.binary_search(&name).map_err(|_| UnknownName::counter(Self::TYPE))?;
        self.counts_mut()[at] = misses;
        Ok(())
    }

    /// A count without a search, if the plan that numbered it is the state's own.
    #[inline]
    fn numbered(&mut self, number: u32, name: &str) -> Option<&mut u32> {
        let is_own = is_same_name(Self::NAMES.get(number as usize)?, name);
        self.counts_mut().get_mut(number as usize).filter(|_| is_own)
    }

    /// Every counter with its count.
    fn named_counts(&self) -> impl Iterator<Item = (&'static str, u32)> + Clone {
        Self::NAMES.iter().copied().zip(self.counts().iter().copied())
    }

    /// Formats the state for `Debug`.
    fn debug(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ", Self::TYPE)?;
        f.debug_map().entries(self.named_counts()).finish()
    }
}

/// Counters by their number in a plan.
pub(crate) trait Counters {
    /// Whether pity applies at all.
    fn enabled(&self) -> bool;
    fn misses(&mut self, counter: u32) -> u32;
    /// Moves a counter after a roll.
    fn record(&mut self, counter: u32, was_hit: bool);

    /// Pity made certain the row that is being drawn.
    #[inline(always)]
    fn note_guarantee(&mut self) {}

    /// Whether a guarantee was noted since this was last asked.
    #[inline(always)]
    fn take_guarantee(&mut self) -> bool {
        false
    }
}

/// The counts of the plan's own state. `roll_without_pity` passes none.
impl Counters for [u32] {
    #[inline]
    fn enabled(&self) -> bool {
        !self.is_empty()
    }

    #[inline]
    fn misses(&mut self, counter: u32) -> u32 {
        self[counter as usize]
    }

    #[inline]
    fn record(&mut self, counter: u32, was_hit: bool) {
        self[counter as usize] = after_roll(self[counter as usize], was_hit);
    }
}

/// Any state, reached through the names of a plan's counters, or none.
pub(crate) struct ByName<'a> {
    state: Option<(&'a Plan<'a>, &'a mut dyn PityState)>,
    has_guarantee: bool,
}

impl<'a> ByName<'a> {
    pub(crate) const OFF: Self = Self { state: None, has_guarantee: false };

    /// The error is the name of one of `counters` that the state cannot hold.
    pub(crate) fn holding(
        plan: &'a Plan<'a>,
        counters: List<u32>,
        state: &'a mut dyn PityState,
    ) -> Result<Self, &'static str> {
        let mut by_name = Self { state: Some((plan, state)), has_guarantee: false };
        for counter in plan.iter(counters) {
            by_name.get(counter).ok_or_else(|| plan.counter_name(counter))?;
        }
        Ok(by_name)
    }

    #[inline]
    pub(crate) fn reborrow(&mut self) -> ByName<'_> {
        let Some((plan, state)) = &mut self.state else { return ByName::OFF };
        ByName { state: Some((plan, *state)), has_guarantee: false }
    }

    /// A count, or `None` if the state cannot hold it.
    #[inline(always)]
    fn get(&mut self, counter: u32) -> Option<u32> {
        let (plan, state) = self.state.as_mut()?;
        let name = plan.counter_name(counter);
        state.__count_mut(counter, name).copied().or_else(|| state.misses(name))
    }
}

impl Counters for ByName<'_> {
    #[inline]
    fn enabled(&self) -> bool {
        self.state.is_some()
    }

    #[inline]
    fn misses(&mut self, counter: u32) -> u32 {
        self.get(counter).unwrap_or(0)
    }

    #[inline]
    fn record(&mut self, counter: u32, was_hit: bool) {
        let Some((plan, state)) = &mut self.state else { return };
        let name = plan.counter_name(counter);
        match state.__count_mut(counter, name) {
            Some(count) => *count = after_roll(*count, was_hit),
            None => state.set_misses(name, after_roll(state.misses(name).unwrap_or(0), was_hit)),
        }
    }

    #[inline(always)]
    fn note_guarantee(&mut self) {
        self.has_guarantee = true;
    }

    #[inline(always)]
    fn take_guarantee(&mut self) -> bool {
        core::mem::take(&mut self.has_guarantee)
    }
}

#[inline(always)]
fn after_roll(misses: u32, was_hit: bool) -> u32 {
    if was_hit { 0 } else { misses.saturating_add(1) }
}
