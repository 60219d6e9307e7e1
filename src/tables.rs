use core::fmt;
use core::iter::FusedIterator;
use core::ops::Range;

#[cfg(feature = "alloc")]
use loot_runtime::handle::Listed;
use loot_runtime::handle::{ItemMaker, Source, Table};
use loot_runtime::plan::Plan;

/// The tables of a data file or a folder, by name. Their items are names, until `with_items`
/// (feature `alloc`) makes them the game's own.
///
/// [`include_tables!`](crate::include_tables) bakes them in, and `Tables::load` (feature `load`)
/// reads them at run time. The calling code and the drops are the same either way.
///
/// ```
/// # #[cfg(feature = "files")] {
/// let tables = loot_table::include_tables!("examples/assets/loot.json");
/// let (chest, mut drops) = (tables.get("Chest").unwrap(), Vec::new());
/// chest.roll_into(&mut loot_table::LootRng::new(1), &mut drops)?;
/// assert!(tables.get("Cupboard").is_none());
/// # }
/// # Ok::<(), loot_table::RollError>(())
/// ```
#[derive(Clone)]
pub struct Tables<I = &'static str> {
    storage: Storage,
    items: Items<I>,
}

#[derive(Clone)]
enum Items<I> {
    Names(fn(&'static str, u32) -> I),
    #[cfg(feature = "alloc")]
    Listed(Listed<I>),
}

#[derive(Clone)]
enum Storage {
    Baked(Plan<'static>),
    #[cfg(feature = "load")]
    Loaded(Loaded),
}

#[cfg(feature = "load")]
#[derive(Clone)]
struct Loaded {
    bytes: std::vec::Vec<u8>,
    names: std::vec::Vec<&'static str>,
    warnings: std::vec::Vec<crate::Problem>,
    skipped: std::vec::Vec<crate::Skipped>,
}

/// Wraps a plan, for `include_tables!`.
pub const fn baked(plan: Plan<'static>) -> Tables {
    Tables::of_names(Storage::Baked(plan))
}

impl Tables {
    const fn of_names(storage: Storage) -> Self {
        Self { storage, items: Items::Names(|name, _| name) }
    }

    #[cfg(feature = "alloc")]
    pub(crate) fn listing<I>(&self, items: Listed<I>) -> Tables<I> {
        Tables { storage: self.storage.clone(), items: Items::Listed(items) }
    }

    #[cfg(feature = "load")]
    pub(crate) fn has_own_items(&self) -> bool {
        matches!(self.items, Items::Listed(_))
    }

    #[cfg(feature = "load")]
    pub(crate) fn loaded(
        emitted: loot_files::Emitted,
        warnings: std::vec::Vec<crate::Problem>,
        skipped: std::vec::Vec<crate::Skipped>,
    ) -> Self {
        let (names, bytes) = (emitted.plan().names.to_vec(), emitted.bytes);
        Self::of_names(Storage::Loaded(Loaded { bytes, names, warnings, skipped }))
    }
}

impl<I> Tables<I> {
    pub(crate) fn plan(&self) -> Plan<'_> {
        match &self.storage {
            Storage::Baked(plan) => *plan,
            #[cfg(feature = "load")]
            Storage::Loaded(Loaded { bytes, names, .. }) => Plan { bytes, names },
        }
    }

    fn source(&self) -> Source<'_, I> {
        let item = match &self.items {
            Items::Names(make) => ItemMaker::Function(*make),
            #[cfg(feature = "alloc")]
            Items::Listed(listed) => ItemMaker::List(listed.erased()),
        };
        Source::unlinked(self.plan(), item)
    }

    /// The table with this name. It takes a binary search, and does not allocate.
    pub fn get(&self, name: &str) -> Option<Table<'_, I>> {
        handle(self.source(), self.plan().find(name)?)
    }

    /// Every table, in the order written.
    pub fn iter(&self) -> TablesIter<'_, I> {
        let (source, named) = (self.source(), self.plan().header().named);
        let left = self.plan().iter(named).filter(|&index| handle(source, index).is_some()).count();
        TablesIter { source, places: 0..named.len(), left }
    }
}

/// `None` for a table of properties, which the game has no items for.
fn handle<I>(source: Source<'_, I>, index: u32) -> Option<Table<'_, I>> {
    let is_listed = matches!(source.item, ItemMaker::List(_));
    (!(is_listed && source.plan.table_view(index).yields_names())).then(|| source.table(index))
}

impl<'a, I> IntoIterator for &'a Tables<I> {
    type Item = Table<'a, I>;
    type IntoIter = TablesIter<'a, I>;

    fn into_iter(self) -> TablesIter<'a, I> {
        self.iter()
    }
}

/// The tables of a [`Tables`], in the order written.
///
/// ```
/// # #[cfg(feature = "files")] {
/// let tables = loot_table::include_tables!("examples/assets/loot.json");
/// let names: Vec<_> = tables.iter().map(|table| table.name()).collect();
/// assert_eq!(names, ["Wyrm", "Chest", "Gem", "Mine"]);
/// # }
/// ```
#[must_use = "iterators do nothing until they are consumed"]
pub struct TablesIter<'a, I = &'static str> {
    source: Source<'a, I>,
    places: Range<usize>,
    left: usize,
}

impl<'a, I> Iterator for TablesIter<'a, I> {
    type Item = Table<'a, I>;

    fn next(&mut self) -> Option<Table<'a, I>> {
        let (source, named) = (self.source, self.source.plan.header().named);
        let table = self.places.find_map(|at| handle(source, source.plan.get(named.at(at))))?;
        self.left -= 1;
        Some(table)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.left, Some(self.left))
    }
}

impl<I> ExactSizeIterator for TablesIter<'_, I> {}

impl<I> FusedIterator for TablesIter<'_, I> {}

impl<I> Clone for TablesIter<'_, I> {
    fn clone(&self) -> Self {
        Self { places: self.places.clone(), ..*self }
    }
}

impl<I> fmt::Debug for TablesIter<'_, I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.clone()).finish()
    }
}

#[cfg(feature = "load")]
impl<I> Tables<I> {
    /// The files in the loaded folders that hold no tables, and so were left out.
    ///
    /// ```
    /// let tables = loot_table::Tables::load("examples/assets/lake")?;
    /// assert!(tables.skipped()[0].file().ends_with("README.txt"));
    /// # Ok::<(), loot_table::LoadError>(())
    /// ```
    pub fn skipped(&self) -> &[crate::Skipped] {
        match &self.storage {
            Storage::Baked(_) => &[],
            Storage::Loaded(loaded) => &loaded.skipped,
        }
    }

    /// What was accepted on loading but looks like a slip, such as a repeated row.
    ///
    /// ```
    /// let tables = loot_table::Tables::from_csv("table,name,weight\nFish,Cod,3\nFish,Cod,3")?;
    /// assert_eq!(tables.warnings()[0].warning_name(), Some("repeated_row"));
    /// # Ok::<(), loot_table::LoadError>(())
    /// ```
    pub fn warnings(&self) -> &[crate::Problem] {
        match &self.storage {
            Storage::Baked(_) => &[],
            Storage::Loaded(loaded) => &loaded.warnings,
        }
    }
}

impl<I> fmt::Debug for Tables<I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.iter().fmt(f)
    }
}
