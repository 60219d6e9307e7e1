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
    Loaded(loot_compiler::Emitted, std::vec::Vec<crate::Problem>),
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
            Storage::Loaded(emitted, _) => emitted.plan(),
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

/// Loading at run time (feature `load`). It makes the checks that the compiler makes, assertions
/// included.
///
/// Items are `&'static str` and outlive a reload, because each distinct name is kept in memory
/// until the program ends.
#[cfg(feature = "load")]
impl Tables {
    /// Reads a `.json`, `.csv` or `.tsv` file.
    ///
    /// A relative path starts at the working directory, which under `cargo run` in a package's
    /// folder is the package root.
    ///
    /// # Errors
    ///
    /// If the file cannot be read or has faults. The error lists them all.
    pub fn load(path: impl AsRef<std::path::Path>) -> Result<Self, crate::LoadError> {
        let (emitted, warnings) = loot_compiler::files::load_path(path.as_ref())?;
        Ok(Self(Storage::Loaded(emitted, warnings)))
    }

    /// Replaces the tables with those in a file. Pity states go by name, and so carry on.
    ///
    /// # Errors
    ///
    /// As for [`load`](Self::load). The tables then stay as they were.
    pub fn reload(&mut self, path: impl AsRef<std::path::Path>) -> Result<(), crate::LoadError> {
        *self = Self::load(path)?;
        Ok(())
    }

    /// Reads JSON from text or from a file's bytes.
    ///
    /// # Errors
    ///
    /// If it has faults. The error lists them all.
    pub fn from_json(text: impl AsRef<[u8]>) -> Result<Self, crate::LoadError> {
        Self::from_text("JSON", loot_compiler::files::Format::Json, text.as_ref())
    }

    /// Reads CSV or TSV from text or from a file's bytes.
    ///
    /// # Errors
    ///
    /// If it has faults. The error lists them all.
    pub fn from_csv(text: impl AsRef<[u8]>) -> Result<Self, crate::LoadError> {
        Self::from_text("CSV", loot_compiler::files::Format::Sheet, text.as_ref())
    }

    fn from_text(
        name: &str,
        format: loot_compiler::files::Format,
        bytes: &[u8],
    ) -> Result<Self, crate::LoadError> {
        let (emitted, warnings) = loot_compiler::files::load(&loot_compiler::files::File {
            name: name.into(),
            format,
            bytes: bytes.into(),
        })?;
        Ok(Self(Storage::Loaded(emitted, warnings)))
    }

    /// What was accepted on loading but looks like a slip, such as a repeated row.
    pub fn warnings(&self) -> &[crate::Problem] {
        match &self.0 {
            Storage::Baked(_) => &[],
            Storage::Loaded(_, warnings) => warnings,
        }
    }
}

impl fmt::Debug for Tables {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.iter().fmt(f)
    }
}
