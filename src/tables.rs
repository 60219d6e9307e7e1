use core::fmt;
use core::iter::FusedIterator;
use core::ops::Range;

use loot_runtime::handle::{Source, Table};
use loot_runtime::plan::Plan;

/// The tables of one data file, by name.
///
/// [`include_tables!`](crate::include_tables) bakes them in, and `Tables::load` (feature `load`)
/// reads them at run time. The calling code and the drops are the same either way.
#[derive(Clone)]
pub struct Tables(Storage);

#[derive(Clone)]
enum Storage {
    Baked(Plan<'static>),
    #[cfg(feature = "load")]
    Loaded(loot_compiler::Emitted, std::vec::Vec<crate::Problem>, std::vec::Vec<crate::Skipped>),
}

/// Wraps a plan, for `include_tables!`.
pub const fn baked(plan: Plan<'static>) -> Tables {
    Tables(Storage::Baked(plan))
}

impl Tables {
    fn plan(&self) -> Plan<'_> {
        match &self.0 {
            Storage::Baked(plan) => *plan,
            #[cfg(feature = "load")]
            Storage::Loaded(emitted, ..) => emitted.plan(),
        }
    }

    /// The table with this name. It takes a binary search, and does not allocate.
    pub fn get(&self, name: &str) -> Option<Table<'_>> {
        let plan = self.plan();
        Some(Source::of_names(plan).table(plan.find(name)?))
    }

    /// Every table, in the order of the file.
    pub fn iter(&self) -> TablesIter<'_> {
        TablesIter { plan: self.plan(), places: 0..self.plan().header().named.len() }
    }
}

impl<'a> IntoIterator for &'a Tables {
    type Item = Table<'a>;
    type IntoIter = TablesIter<'a>;

    fn into_iter(self) -> TablesIter<'a> {
        self.iter()
    }
}

/// The tables of a [`Tables`], in the order of the file.
#[derive(Clone)]
#[must_use = "iterators do nothing until they are consumed"]
pub struct TablesIter<'a> {
    plan: Plan<'a>,
    places: Range<usize>,
}

impl<'a> Iterator for TablesIter<'a> {
    type Item = Table<'a>;

    fn next(&mut self) -> Option<Table<'a>> {
        let index = self.plan.get(self.plan.header().named.at(self.places.next()?));
        Some(Source::of_names(self.plan).table(index))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.places.size_hint()
    }
}

impl ExactSizeIterator for TablesIter<'_> {}

impl FusedIterator for TablesIter<'_> {}

impl fmt::Debug for TablesIter<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.clone()).finish()
    }
}

#[cfg(feature = "load")]
impl Tables {
    pub(crate) fn loaded(
        emitted: loot_compiler::Emitted,
        warnings: std::vec::Vec<crate::Problem>,
        skipped: std::vec::Vec<crate::Skipped>,
    ) -> Self {
        Self(Storage::Loaded(emitted, warnings, skipped))
    }

    /// The files in the loaded folders that hold no tables, and so were left out.
    pub fn skipped(&self) -> &[crate::Skipped] {
        match &self.0 {
            Storage::Baked(_) => &[],
            Storage::Loaded(_, _, skipped) => skipped,
        }
    }

    /// What was accepted on loading but looks like a slip, such as a repeated row.
    pub fn warnings(&self) -> &[crate::Problem] {
        match &self.0 {
            Storage::Baked(_) => &[],
            Storage::Loaded(_, warnings, _) => warnings,
        }
    }
}

impl fmt::Debug for Tables {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.iter().fmt(f)
    }
}
