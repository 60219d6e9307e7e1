//! Where pity counters are kept.

use core::fmt;

use crate::UnknownName;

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

    /// The state itself if it is a `PityMap`, which a roll then reaches with no call.
    #[cfg(feature = "alloc")]
    #[doc(hidden)]
    fn __as_map(&mut self) -> Option<&mut super::PityMap> {
        None
    }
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
        let declared = *Self::NAMES.get(number as usize)?;
        // Most often they are the very same text.
        let is_same = core::ptr::eq(declared, name) || declared == name;
        self.counts_mut().get_mut(number as usize).filter(|_| is_same)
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
