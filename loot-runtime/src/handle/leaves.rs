//! The items that a table names, without rolling it.

use core::fmt;
use core::iter::FusedIterator;

use super::{Source, Table};
use crate::bits::{Bits, fits, with_bits};
use crate::pick::Share;
use crate::plan::{Amount, Gives, Nest, Odds, Plan, RowView, Target};

/// Takes the source of an item and the id of its name.
pub type EachLeaf<'e, I> = &'e mut dyn FnMut(&Source<'_, I>, u32);

impl<I> Source<'_, I> {
    /// Calls `each` for the items beneath the rows that are `wanted`, depth first and outside
    /// braces. A name seldom comes twice.
    pub fn each_leaf(
        &self,
        table: u32,
        wanted: fn(&Plan<'_>, RowView<'_>) -> bool,
        each: EachLeaf<'_, I>,
    ) {
        let tables = self.plan.header().tables as usize;
        with_bits(tables + self.links.len(), &mut |entered| {
            with_bits(self.plan.names.len(), &mut |named| {
                let (entered, named) = (entered.bits(), named.bits());
                Search { source: self, wanted, entered, named }.table(table, each);
            });
        });
    }
}

struct Search<'a, I> {
    source: &'a Source<'a, I>,
    wanted: fn(&Plan<'_>, RowView<'_>) -> bool,
    /// The tables, and after them the links.
    entered: Bits<'a>,
    named: Bits<'a>,
}

impl<I> Search<'_, I> {
    fn table(&self, index: u32, each: EachLeaf<'_, I>) {
        let plan = &self.source.plan;
        if !self.entered.insert(index as usize) {
            return;
        }
        for row in plan.views(plan.table_view(index).rows()).filter(|&row| (self.wanted)(plan, row))
        {
            match plan.rolled_by(row) {
                Some(Target::Sharing(inner) | Target::Passing(inner, _)) => self.table(inner, each),
                Some(Target::Linked(link, _)) => self.link(link, each),
                None if row.is_item() && self.is_new(row.name()) => each(self.source, row.name()),
                None => {}
            }
        }
    }

    /// Names past the room of a set are never known.
    fn is_new(&self, name: u32) -> bool {
        !fits(name as usize + 1) || self.named.insert(name as usize)
    }

    fn link(&self, link: u32, each: EachLeaf<'_, I>) {
        if self.entered.insert((self.source.plan.header().tables + link) as usize) {
            let Table { source, index, .. } = &self.source.links[link as usize];
            source.each_leaf(*index, self.wanted, each);
        }
    }
}

/// Whether neither its odds nor its amount is a constant 0.
fn is_possible(plan: &Plan<'_>, row: RowView<'_>) -> bool {
    let has_odds = match row.odds() {
        Odds::LinearWeight(_, factor, offset) => factor != 0 || offset > 0,
        Odds::PlainChance(numerator, _) => numerator != 0,
        Odds::Chance(chance) => Share::Chance(plan.get(chance)).is_possible(),
        Odds::WideWeight(_) | Odds::WeightOf(..) | Odds::ChanceOf(..) | Odds::Rest => true,
    };
    let is_zero = |amount: Amount| amount.constant() == Some(0);
    let gives_none = match row.gives() {
        Gives::Item(quantity) => is_zero(quantity),
        Gives::Nested(nest) => {
            let Nest { rolls, multiplier, .. } = plan.get(nest);
            is_zero(rolls) || multiplier.is_some_and(|multiplier| is_zero(plan.get(multiplier)))
        }
        Gives::Nothing | Gives::Flattened(_) => false,
    };
    (has_odds || row.pity()) && !gives_none
}

/// With no memory for a set, items are found this many at a time and compared with those before.
const BATCH: usize = 32;

/// The items of [`Table::possible_items`].
///
/// ```
/// # mod loot_table { pub use loot_runtime::handle::Table; }
/// fn bestiary_page(monster: loot_table::Table<'_>) -> String {
///     let items: Vec<&str> = monster.possible_items().collect();
///     format!("{} may drop: {}", monster.name(), items.join(", "))
/// }
/// ```
#[derive(Clone)]
#[must_use = "iterators do nothing until they are consumed"]
pub struct PossibleItems<'a, I = &'static str> {
    table: Table<'a, I>,
    batch: [Option<I>; BATCH],
    /// How many leaves the batches so far have covered, until there are no more.
    covered: Option<usize>,
}

impl<'a, I: PartialEq> Table<'a, I> {
    /// Each item that the table can give, once, in the order written: the list for a bestiary.
    ///
    /// Every guard, and all odds that depend on parameters, are taken as possible. An entry whose
    /// odds, quantity or rolls are a constant 0 is left out, unless pity raises its odds.
    /// Properties are not items. It does not allocate.
    pub fn possible_items(self) -> PossibleItems<'a, I> {
        PossibleItems { table: self, batch: [const { None }; BATCH], covered: Some(0) }
    }
}

impl<I: PartialEq> PossibleItems<'_, I> {
    fn refill(&mut self, start: usize) {
        let (Table { source, index, .. }, batch) = (&self.table, &mut self.batch);
        let mut count = 0;
        source.each_leaf(*index, is_possible, &mut |source, name| {
            if (start..start + BATCH).contains(&count) {
                batch[count - start] = Some(source.make(name));
            }
            count += 1;
        });
        let mut at = 0;
        source.each_leaf(*index, is_possible, &mut |source, name| {
            at += 1;
            let Some(later) = batch.get_mut(usize::saturating_sub(at, start)..) else { return };
            let item = source.make(name);
            for candidate in later {
                candidate.take_if(|candidate| *candidate == item);
            }
        });
        self.covered = Some(start + BATCH).filter(|&covered| covered < count);
    }
}

impl<I: PartialEq> Iterator for PossibleItems<'_, I> {
    type Item = I;

    fn next(&mut self) -> Option<I> {
        loop {
            if let Some(item) = self.batch.iter_mut().find_map(Option::take) {
                return Some(item);
            }
            self.refill(self.covered?);
        }
    }
}

impl<I: PartialEq> FusedIterator for PossibleItems<'_, I> {}

impl<I> fmt::Debug for PossibleItems<'_, I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PossibleItems").field("table", &self.table).finish_non_exhaustive()
    }
}
