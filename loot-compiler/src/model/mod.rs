//! Tables with every name resolved and every number checked.
//!
//! After an error the model still has every table and entry that could be made out, with
//! stand-in odds, so that the types can be generated. It is only planned when there is none.

mod allowed;
mod amount;
mod display;
mod expr;
mod interval;
mod payload;
mod places;
mod served;
mod size;
mod table;

use loot_runtime::plan::Op;
use loot_runtime::sample::Ratio;

pub(crate) use allowed::Allowed;
pub use amount::{Amount, AmountForm, Bounds};
pub use expr::{Expr, Term};
pub use loot_runtime::plan::{Kind, ResultShape};
pub(crate) use served::Served;
pub use size::Size;
pub use table::{Param, ParamKind, Table};

use crate::Span;
pub use crate::numbers::Decimal;
use crate::numbers::Fraction;
use crate::syntax::ast::{Condition, Measure};
pub use crate::syntax::ast::{Health, Rust, Visibility};
pub use crate::syntax::{Attribute, Decoration, Name};

/// The position of a table in [`Model::tables`], which is also its index in the plan.
pub type TableId = usize;

/// All the tables of one invocation or one load.
#[derive(Debug, Default)]
pub struct Model {
    /// The named tables in source order, then the inline ones.
    pub tables: Vec<Table>,
    /// Every table, each after those that it rolls.
    pub bottom_up: Vec<TableId>,
    /// The paths of the tables of other invocations.
    pub links: Vec<Rust>,
    /// The names of the pity counters, sorted.
    pub counters: Vec<String>,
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

    /// Whether a row's inline table is part of the row's own pick.
    pub fn flattened(&self, table: TableId, row: &Row) -> Option<TableId> {
        let flattens = |id: TableId| {
            let table = &self.tables[id];
            table.is_fixed_pick() && !table.has_pity
        };
        match row.gives {
            Gives::Nested(Nest { target: Target::Inline(inner), rolls: None, .. }) => {
                Some(inner).filter(|&inner| flattens(table) && flattens(inner))
            }
            _ => None,
        }
    }
}

/// One row of a table.
#[derive(Debug)]
pub struct Row {
    /// Its name as written.
    pub name: Name,
    /// Which of the table's distinct names it has.
    pub entry: usize,
    /// Its Rust attributes.
    pub attributes: Vec<Attribute>,
    /// The warnings that it allows.
    pub allowed: Vec<Name>,
    /// Its `#[ident(..)]`.
    pub ident: Option<Box<Name>>,
    /// Its `#[item(..)]`.
    pub item: Option<Box<Rust>>,
    /// How likely it is.
    pub odds: Odds,
    /// Where the odds were written, or else the name.
    pub odds_span: Span,
    /// The condition under which it is in the table.
    pub guard: Option<Expr>,
    /// What it yields.
    pub gives: Gives,
    /// The inline roll-all table in the braces after its item.
    pub properties: Option<TableId>,
    /// Its pity.
    pub pity: Option<Box<Pity>>,
}

impl Row {
    /// The table of this model that the row rolls.
    pub fn nested_table(&self) -> Option<TableId> {
        match self.gives {
            Gives::Nested(Nest { target: Target::Inline(id) | Target::Named(id, _), .. }) => {
                Some(id)
            }
            _ => None,
        }
    }

    /// The table of this model beneath the row: the one it rolls, or its properties. No row has both.
    pub fn inner_table(&self) -> Option<TableId> {
        self.nested_table().or(self.properties)
    }

    /// How often the row rolls its table, if that was written.
    pub fn rolls(&self) -> Option<&Rolls> {
        if let Gives::Nested(nest) = &self.gives { nest.rolls.as_ref() } else { None }
    }

    /// How a conflict points at this row as the first of its name.
    pub(crate) fn label_as_first(&self) -> String {
        format!("the first {} is here", crate::quoted(&self.name.text))
    }

    /// Whether the row is in the table with a positive share, whatever the arguments.
    pub(crate) fn is_sure(&self) -> bool {
        self.guard.is_none()
            && match &self.odds {
                Odds::Weight(weight) => weight.digits != 0,
                Odds::Chance(chance) => chance.ratio.numerator != 0,
                Odds::Always | Odds::Rest => true,
                Odds::WeightOf(..) | Odds::ChanceOf(..) => false,
            }
    }
}

/// The odds of a row.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Odds {
    /// None were written, in a roll-all table.
    Always,
    /// A constant weight.
    Weight(Decimal),
    /// A weight that depends on parameters: the expression over ten to the power beside it.
    WeightOf(Expr, u32),
    /// A constant chance.
    Chance(Chance),
    /// A numerator and a denominator that depend on parameters.
    /// Both are in units of the last of this many decimal places, which only bears on how they read.
    ChanceOf(Expr, Expr, u32),
    /// `rest`.
    Rest,
}

/// A constant chance.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Chance {
    /// In lowest terms.
    pub ratio: Ratio,
    /// The denominator, if it was written as a fraction of whole numbers.
    pub(crate) out_of: Option<u64>,
}

/// What a row yields.
#[derive(Clone, Debug)]
pub enum Gives {
    /// No item.
    Nothing,
    /// Its item, perhaps with a quantity.
    Item(Option<Amount>),
    /// Rolls of another table.
    Nested(Nest),
    /// Unknown after an error.
    Broken,
}

/// How a row rolls another table.
#[derive(Clone, Debug)]
pub struct Nest {
    /// Which table.
    pub target: Target,
    /// How often, if that was written.
    pub rolls: Option<Rolls>,
    /// Where the table is named.
    pub span: Span,
}

/// The table that a row rolls.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Target {
    /// An inline table.
    Inline(TableId),
    /// A named table, with its arguments.
    Named(TableId, Vec<Expr>),
    /// A position in [`Model::links`], and the arguments.
    Linked(usize, Vec<LinkedArg>),
}

/// An argument to a table of another invocation, whose parameters only rustc knows.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct LinkedArg {
    /// Its value, not yet clamped to the parameter's type.
    pub value: Expr,
    /// Whether it is a `bool`, and not an integer.
    pub is_bool: bool,
}

/// How often a table is rolled.
#[derive(Clone, Debug)]
pub struct Rolls {
    /// The number of rolls.
    pub count: Amount,
    /// Whether each pick removes its variant.
    pub unique: bool,
    /// Where it was written.
    pub span: Span,
}

/// The pity of one row.
#[derive(Clone, Debug)]
pub struct Pity {
    /// The name of its counter.
    pub counter: String,
    /// The roll that is certain.
    pub by: Option<u32>,
    /// The first roll and the step of each ramp, in order.
    pub ramps: Vec<(u32, Ratio)>,
    /// Whether it keeps its stated rate.
    pub steady: bool,
    /// The sibling entries that also reset it.
    pub reset_by: Vec<Name>,
    /// The sibling entries that keep their own odds, and reset it too.
    pub or_better: Vec<Name>,
    /// Whether the counter was named with `counter =`.
    pub shared: bool,
    /// Where it was written.
    pub span: Span,
}

#[derive(Debug)]
pub(crate) struct Assertion {
    pub(crate) measure: Measure,
    pub(crate) table: TableId,
    /// Numbers and variants only.
    pub(crate) args: Vec<Expr>,
    pub(crate) target: Vec<Name>,
    /// What the properties of one stack of the target must meet.
    pub(crate) conditions: Vec<Condition>,
    pub(crate) bounds: Vec<(Op, Fraction)>,
    /// As written.
    pub(crate) call: String,
    pub(crate) expectation: String,
    pub(crate) span: Span,
}
