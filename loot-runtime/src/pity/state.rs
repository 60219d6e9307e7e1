//! Where pity counters are kept.

use core::fmt;

use crate::UnknownName;
use crate::plan::Plan;

/// Pity counters by name, as a table handle needs them.
///
/// Every type declared with `pity Name;` implements this, and so does `PityMap`. Implement it
/// yourself to keep the counters of data-file tables in storage of your own.
pub trait PityState {
    /// The misses since the last hit, or `None` if this state cannot hold that counter.
    fn misses(&self, counter: &str) -> Option<u32>;

    /// Stores a count. It is only called for a counter that [`misses`](Self::misses) knows.
    fn set_misses(&mut self, counter: &str, misses: u32);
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
    fn misses(&self, counter: u32) -> u32;
    fn set_misses(&mut self, counter: u32, misses: u32);
}

/// The counts of the plan's own state. `roll_without_pity` passes none.
impl Counters for [u32] {
    #[inline]
    fn enabled(&self) -> bool {
        !self.is_empty()
    }

    #[inline]
    fn misses(&self, counter: u32) -> u32 {
        self[counter as usize]
    }

    #[inline]
    fn set_misses(&mut self, counter: u32, misses: u32) {
        self[counter as usize] = misses;
    }
}

/// Any state, reached through the names of a plan's counters.
pub(crate) struct ByName<'a> {
    pub(crate) plan: Plan<'a>,
    pub(crate) state: Option<&'a mut dyn PityState>,
}

impl Counters for ByName<'_> {
    #[inline]
    fn enabled(&self) -> bool {
        self.state.is_some()
    }

    fn misses(&self, counter: u32) -> u32 {
        let name = self.plan.counter_name(counter);
        self.state.as_ref().and_then(|state| state.misses(name)).unwrap_or(0)
    }

    fn set_misses(&mut self, counter: u32, misses: u32) {
        if let Some(state) = &mut self.state {
            state.set_misses(self.plan.counter_name(counter), misses);
        }
    }
}
