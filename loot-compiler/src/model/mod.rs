//! Tables with every name resolved and every number checked.
//!
//! After an error the model still has every table and entry that could be made out, with
//! stand-in odds, so that the types can be generated. It is only planned when there is none.

mod allowed;
mod amount;
mod display;
mod expr;
#[cfg(feature = "rust")]
mod payload;
mod pity_order;
mod places;
mod region;
mod row;
mod search;
mod size;
mod table;

use std::collections::{BTreeSet, HashSet};

use loot_runtime::plan::Op;

pub(crate) use allowed::Allowed;
pub use amount::{Amount, AmountForm, Bounds};
pub use expr::{Expr, Term};
pub use loot_runtime::plan::{Kind, ResultShape, Size};
pub(crate) use pity_order::ServedRow;
pub use region::Region;
pub(crate) use region::{Interval, both, settled};
pub use row::{Chance, Gives, LinkedArg, Nest, Odds, Pity, Rolls, Row, Target};
pub use search::{Finding, Search};
pub use table::{Param, ParamKind, Table};

use crate::Span;
pub use crate::numbers::Decimal;
use crate::numbers::Fraction;
use crate::syntax::ast::{Alternative, Measure};
pub use crate::syntax::ast::{Health, Rust, Unique, Visibility};
pub use crate::syntax::{Attribute, Decoration, Name};

/// The position of a table in [`Model::tables`], which is also its index in the plan.
pub type TableId = usize;

/// All the tables of one invocation or one load.
#[derive(Clone, Debug, Default)]
pub struct Model {
    /// The named tables in source order, then the inline ones.
    pub tables: Vec<Table>,
    /// Every table, each after those that it rolls.
    pub bottom_up: Vec<TableId>,
    /// The paths of the tables of other invocations.
    pub links: Vec<Rust>,
    /// The names of the pity counters, sorted.
    pub counters: Vec<String>,
    /// Every [`Row::group_number`] is below this.
    pub groups: u32,
    /// The user's item type.
    pub item_type: Option<Rust>,
    /// The declaration of the pity state.
    pub pity_state: Option<(Name, Decoration)>,
    /// Whether the first table is the bare form's `Loot`.
    pub bare: bool,
    /// The warnings that whole files allow. Each name's span tells which file.
    pub allowed: Vec<Name>,
    pub(crate) assertions: Vec<Assertion>,
}

impl Model {
    /// The parameters that a table's expressions see.
    pub fn params(&self, table: TableId) -> &[Param] {
        &self.tables[self.tables[table].owner].params
    }

    /// The tables whose rows any unique pick can take out.
    pub(crate) fn all_drained(&self) -> Vec<TableId> {
        self.drained(self.rows().filter_map(|row| row.nested_table().zip(row.unique())).collect())
    }

    /// The tables whose rows can be taken out by unique picks from those that are `pending`.
    pub fn drained(&self, mut pending: Vec<(TableId, Unique)>) -> Vec<TableId> {
        let (mut seen, mut tables) = (HashSet::new(), BTreeSet::new());
        while let Some((id, unique)) = pending.pop() {
            tables.insert(id);
            if unique == Unique::Items && seen.insert(id) {
                let beneath = self.tables[id].rows.iter().filter_map(Row::nested_table);
                pending.extend(beneath.map(|inner| (inner, unique)));
            }
        }
        tables.into_iter().collect()
    }

    /// The named tables.
    pub(crate) fn named(&self) -> impl Iterator<Item = (TableId, &Table)> {
        self.tables.iter().enumerate().filter(|(id, table)| table.owner == *id)
    }

    /// The rows of all its tables.
    pub(crate) fn rows(&self) -> impl Iterator<Item = &Row> {
        self.tables.iter().flat_map(|table| &table.rows)
    }

    /// The first table of another invocation that a row reaches, as a position in [`links`](Self::links).
    pub(crate) fn first_link(&self, row: &Row) -> Option<usize> {
        row.link().or_else(|| row.inner_tables().find_map(|inner| self.tables[inner].first_link))
    }

    /// Whether a row's inline table is part of the row's own pick.
    pub fn flattened(&self, table: TableId, row: &Row) -> Option<TableId> {
        let flattens = |id: TableId| {
            let table = &self.tables[id];
            table.is_fixed_pick() && !table.has_pity
        };
        let is_rolled_as_it_is = row.rolls().is_none() && !row.modifies_stacks();
        row.inline_table().filter(|&inner| is_rolled_as_it_is && flattens(table) && flattens(inner))
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Assertion {
    pub(crate) measure: Measure,
    pub(crate) table: TableId,
    /// Numbers and variants only.
    pub(crate) args: Vec<Expr>,
    pub(crate) target: Vec<Alternative>,
    pub(crate) bounds: Vec<(Op, Fraction)>,
    /// As written.
    pub(crate) call: String,
    pub(crate) expectation: String,
    pub(crate) span: Span,
}
