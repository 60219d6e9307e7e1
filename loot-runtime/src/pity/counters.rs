//! How a roll reaches its pity counters.

use super::PityState;
use super::claim::Change;
use crate::plan::{List, Plan};

/// The counters of one roll.
pub(crate) trait Counters {
    /// Whether pity applies at all.
    fn enabled(&self) -> bool;

    /// Changes the counter with this number and this name id, and gives its count from before.
    fn update(&mut self, plan: &Plan<'_>, number: u32, name: u32, change: Change) -> u32;

    /// Pity made certain the row that is being drawn.
    #[inline(always)]
    fn note_guarantee(&mut self) {}

    /// Whether a guarantee was noted since this was last asked.
    #[inline(always)]
    fn take_guarantee(&mut self) -> bool {
        false
    }
}

#[inline(always)]
fn replace(count: &mut u32, change: Change) -> u32 {
    core::mem::replace(count, change(*count))
}

/// The counts of the plan's own state. `roll_without_pity` passes none.
impl Counters for [u32] {
    #[inline]
    fn enabled(&self) -> bool {
        !self.is_empty()
    }

    #[inline(always)]
    fn update(&mut self, _: &Plan<'_>, number: u32, _: u32, change: Change) -> u32 {
        replace(&mut self[number as usize], change)
    }
}

/// The state that a handle is rolled with.
pub(crate) enum Store<'a> {
    Off,
    #[cfg(feature = "alloc")]
    Map(&'a mut super::PityMap),
    Any(&'a mut dyn PityState),
}

impl<'a> Store<'a> {
    #[inline(always)]
    pub(crate) fn of(state: &'a mut dyn PityState) -> Self {
        // Asked twice, because a borrow that one branch returns lasts in the other too.
        #[cfg(feature = "alloc")]
        if state.__as_map().is_some() {
            return state.__as_map().map_or(Self::Off, Self::Map);
        }
        Self::Any(state)
    }

    /// The name of one of `counters` that the state cannot hold.
    #[inline(always)]
    pub(crate) fn lacks(&mut self, plan: &Plan<'_>, counters: List<u32>) -> Option<&'static str> {
        let Self::Any(state) = self else { return None };
        first_lacking(*state, plan, counters)
    }

    #[inline(always)]
    pub(crate) fn by_name(&mut self) -> ByName<'_> {
        let store = match self {
            Self::Off => Store::Off,
            #[cfg(feature = "alloc")]
            Self::Map(map) => Store::Map(map),
            Self::Any(state) => Store::Any(*state),
        };
        ByName { store, has_guarantee: false }
    }
}

fn first_lacking(
    state: &mut dyn PityState,
    plan: &Plan<'_>,
    counters: List<u32>,
) -> Option<&'static str> {
    plan.iter(counters).find_map(|number| {
        let name = plan.counter_name(number);
        (state.__count_mut(number, name).is_none() && state.misses(name).is_none()).then_some(name)
    })
}

/// Any state, reached through the names of a plan's counters, or none.
pub(crate) struct ByName<'a> {
    store: Store<'a>,
    has_guarantee: bool,
}

impl ByName<'_> {
    pub(crate) const OFF: Self = Self { store: Store::Off, has_guarantee: false };

    #[inline(always)]
    pub(crate) fn reborrow(&mut self) -> ByName<'_> {
        self.store.by_name()
    }
}

impl Counters for ByName<'_> {
    #[inline(always)]
    fn enabled(&self) -> bool {
        !matches!(self.store, Store::Off)
    }

    #[inline(always)]
    fn update(&mut self, plan: &Plan<'_>, number: u32, name: u32, change: Change) -> u32 {
        match &mut self.store {
            Store::Off => 0,
            #[cfg(feature = "alloc")]
            Store::Map(map) => map.update(number, plan.name(name), change),
            Store::Any(state) => update_any(*state, number, plan.name(name), change),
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

#[inline(never)]
fn update_any(state: &mut dyn PityState, number: u32, name: &'static str, change: Change) -> u32 {
    if let Some(count) = state.__count_mut(number, name) {
        return replace(count, change);
    }
    let misses = state.misses(name).unwrap_or(0);
    state.set_misses(name, change(misses));
    misses
}
