//! Baked and loaded tables that yield the game's own type.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;
use core::fmt;

use loot_runtime::handle::Listed;
use loot_runtime::plan::{Gives, Plan};

use crate::Tables;

impl Tables {
    /// The same tables, with handles that yield the game's own items (feature `alloc`).
    ///
    /// `item_named` is asked once about each name, and a roll clones the item that it gave.
    /// Properties stay names, so it is not asked about them, and a table that only gives
    /// properties has no handle in the result. `item_named` may borrow a registry, but an item may
    /// not: give its id, or an `Arc`.
    ///
    /// ```
    /// # #[cfg(feature = "load")] {
    /// use loot_table::{LootRng, Tables};
    ///
    /// #[derive(Clone, Copy, Debug, PartialEq)]
    /// enum Item { Cod, Boot }
    ///
    /// let item_named = |name: &str| match name {
    ///     "Cod" => Some(Item::Cod),
    ///     "Boot" => Some(Item::Boot),
    ///     _ => None,
    /// };
    /// let sheet = "table,name,weight\nFish,Cod,3\nFish,Boot,1";
    /// let tables: Tables<Item> = Tables::from_csv(sheet)?.with_items(item_named)?;
    /// tables.get("Fish").unwrap().roll(&mut LootRng::new(1), |item: Item, _| println!("{item:?}"))?;
    ///
    /// let typo = Tables::from_csv("table,name,weight\nFish,Cdo,3")?.with_items(item_named);
    /// assert_eq!(typo.unwrap_err().to_string(), "the game has no item `Cdo` (in `Fish`)");
    /// # }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// The result does not keep `item_named`, so it cannot `reload` itself. Assign
    /// `Tables::load(path)?.with_items(item_named)?` instead. After either error the running
    /// tables are as they were.
    ///
    /// # Errors
    ///
    /// If `item_named` gives `None`. The error lists every such name.
    pub fn with_items<I: Clone + Sync + 'static>(
        &self,
        mut item_named: impl FnMut(&'static str) -> Option<I>,
    ) -> Result<Tables<I>, UnknownItems> {
        let plan = self.plan();
        let (mut items, mut unknown) = (alloc::vec![None; plan.names.len()], Vec::new());
        // One name can have several ids, where `ident`s differ.
        let mut answers = BTreeMap::new();
        for (table, id) in item_rows(plan) {
            let name = plan.name(id);
            let answer = answers.entry(name).or_insert_with(|| {
                let answer = item_named(name);
                unknown.extend(answer.is_none().then_some(Unknown { name, table }));
                answer
            });
            if items[id as usize].is_none() {
                items[id as usize].clone_from(answer);
            }
        }
        if !unknown.is_empty() {
            return Err(UnknownItems(unknown));
        }
        Ok(self.listing(Listed::new(items)))
    }
}

/// The name id of each row that drops an item, with the name of the table that it is written in.
fn item_rows(plan: Plan<'_>) -> impl Iterator<Item = (&'static str, u32)> {
    let tables = (0..plan.header().tables).map(move |index| plan.table(index));
    tables.filter(|table| !table.yields_names).flat_map(move |table| {
        let owner = plan.name(plan.table(table.owner).name);
        let items = plan.views(table.rows).filter(|row| matches!(row.gives(), Gives::Item(_)));
        items.map(move |row| (owner, row.name()))
    })
}

/// The items of some tables that the game does not know. See [`Tables::with_items`].
///
/// ```
/// # #[cfg(feature = "load")] {
/// let tables = loot_table::Tables::from_csv("table,name,weight\nFish,Cod,3\nFish,Bot,1")?;
/// let id_of = |name| ["Cod", "Boot"].iter().position(|&known| known == name);
/// let unknown = tables.with_items(id_of).unwrap_err();
/// assert_eq!(Vec::from_iter(unknown.names()), ["Bot"]);
/// # }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnknownItems(Vec<Unknown>);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Unknown {
    name: &'static str,
    /// The first table that has it.
    table: &'static str,
}

impl UnknownItems {
    /// Each name, once.
    pub fn names(&self) -> impl ExactSizeIterator<Item = &'static str> + Clone {
        self.0.iter().map(|unknown| unknown.name)
    }
}

impl fmt::Display for UnknownItems {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.0.len() == 1 {
            "the game has no item "
        } else {
            "the game has none of these items: "
        })?;
        for (at, Unknown { name, table }) in self.0.iter().enumerate() {
            write!(f, "{}`{name}` (in `{table}`)", if at == 0 { "" } else { ", " })?;
        }
        Ok(())
    }
}

impl core::error::Error for UnknownItems {}
