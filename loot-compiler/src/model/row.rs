//! One row of a table: its odds, what it gives and its pity.

use loot_runtime::pick::Share;
use loot_runtime::sample::Ratio;

use super::{Amount, Attribute, Decimal, Expr, Name, Rust, TableId, Unique};
use crate::Span;

/// One row of a table.
#[derive(Clone, Debug)]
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
    /// The `#[group(..)]` of its name.
    pub group: Option<Box<Name>>,
    /// The rows that a unique pick takes out together have one number, in whichever table they are.
    /// `Nothing` has none, and nor has a row that no unique pick reaches.
    pub group_number: Option<u32>,
    /// How likely it is.
    pub odds: Odds,
    /// Where the odds were written, or else the name.
    pub odds_span: Span,
    /// The condition under which it is in the table.
    pub guard: Option<Expr>,
    /// What it yields.
    pub gives: Gives,
    /// The inline roll-all table in its braces, which is rolled for each of its stacks.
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

    /// The tables of this model beneath the row: the one it rolls, and then its braces.
    pub fn inner_tables(&self) -> impl Iterator<Item = TableId> + use<> {
        self.nested_table().into_iter().chain(self.properties)
    }

    /// The table that it rolls, if that is written inside the row.
    pub fn inline_table(&self) -> Option<TableId> {
        match self.gives {
            Gives::Nested(Nest { target: Target::Inline(id), .. }) => Some(id),
            _ => None,
        }
    }

    /// The table of another invocation that it rolls, as a position in the model's links.
    pub fn link(&self) -> Option<usize> {
        match self.gives {
            Gives::Nested(Nest { target: Target::Linked(link, _), .. }) => Some(link),
            _ => None,
        }
    }

    /// The tables that are written inside the row: the one it rolls, and then its braces.
    pub fn written_tables(&self) -> impl Iterator<Item = TableId> + use<> {
        self.inline_table().into_iter().chain(self.properties)
    }

    /// Whether it rolls a table, and gives each stack from there a quantity or properties.
    pub fn modifies_stacks(&self) -> bool {
        matches!(&self.gives, Gives::Nested(nest) if nest.quantity.is_some() || self.properties.is_some())
    }

    /// Its item's quantity, or what multiplies those of its table, if that was written.
    pub fn quantity(&self) -> Option<&Amount> {
        match &self.gives {
            Gives::Item(quantity) | Gives::Nested(Nest { quantity, .. }) => quantity.as_ref(),
            Gives::Nothing | Gives::Broken => None,
        }
    }

    /// Whether its quantity may be 0.
    pub(crate) fn may_empty_stacks(&self) -> bool {
        self.quantity().is_some_and(|quantity| quantity.bounds().least == 0)
    }

    /// How often the row rolls its table, if that was written.
    pub fn rolls(&self) -> Option<&Rolls> {
        if let Gives::Nested(nest) = &self.gives { nest.rolls.as_ref() } else { None }
    }

    /// What its rolls never give twice.
    pub fn unique(&self) -> Option<Unique> {
        self.rolls()?.unique
    }

    /// Its item's quantity or its number of rolls, if one was written.
    pub(crate) fn amount(&self) -> Option<&Amount> {
        match &self.gives {
            Gives::Item(quantity) => quantity.as_ref(),
            Gives::Nested(_) | Gives::Nothing | Gives::Broken => Some(&self.rolls()?.count),
        }
    }

    /// The expressions in its guard and its odds.
    pub(crate) fn conditions(&self) -> impl Iterator<Item = &Expr> {
        let odds = match &self.odds {
            Odds::WeightOf(weight, _) => [Some(weight), None],
            Odds::ChanceOf(top, bottom, _) => [Some(top), Some(bottom)],
            Odds::Always | Odds::Weight(_) | Odds::Chance(_) | Odds::Rest => [None, None],
        };
        self.guard.iter().chain(odds.into_iter().flatten())
    }

    /// Its odds while its guard holds, unless they depend on parameters. Weights are scaled to
    /// `places` decimal places.
    pub(crate) fn constant_share(&self, places: u32) -> Option<Share> {
        match self.odds {
            Odds::Always | Odds::Chance(_) => self.constant_chance().map(Share::Chance),
            Odds::Weight(weight) => weight.scaled(places).map(Share::Weight),
            Odds::Rest => Some(Share::Rest),
            Odds::WeightOf(..) | Odds::ChanceOf(..) => None,
        }
    }

    /// Its chance while its guard holds, if its odds are a constant chance or were left out.
    pub(crate) fn constant_chance(&self) -> Option<Ratio> {
        match self.odds {
            Odds::Always => Some(Ratio::ALWAYS),
            Odds::Chance(chance) => Some(chance.ratio),
            Odds::Weight(_) | Odds::Rest | Odds::WeightOf(..) | Odds::ChanceOf(..) => None,
        }
    }

    /// Its constant chance, if it has no guard either.
    pub(crate) fn fixed_chance(&self) -> Option<Ratio> {
        self.constant_chance().filter(|_| self.guard.is_none())
    }

    /// Whether its chance is a constant 100%, so that it passes whenever its guard holds.
    pub(crate) fn is_certain(&self) -> bool {
        self.constant_chance() == Some(Ratio::ALWAYS)
    }

    /// Whether it [is certain](Self::is_certain) and has no guard.
    pub(crate) fn always_passes(&self) -> bool {
        self.guard.is_none() && self.is_certain()
    }

    /// Whether it has no guard, and constant odds above 0. A legal table need not have such a row.
    pub fn is_sure(&self) -> bool {
        self.guard.is_none()
            && match &self.odds {
                Odds::Weight(weight) => weight.digits != 0,
                Odds::Chance(chance) => chance.ratio.numerator != 0,
                Odds::Always | Odds::Rest => true,
                Odds::WeightOf(..) | Odds::ChanceOf(..) => false,
            }
    }

    /// How a conflict points at this row as the first of its name.
    pub(crate) fn label_as_first(&self) -> String {
        format!("the first {} is here", crate::quoted(&self.name.text))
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

impl Odds {
    /// Whether they are written as a chance.
    pub(crate) fn is_chance(&self) -> bool {
        matches!(self, Self::Chance(_) | Self::ChanceOf(..))
    }

    /// Whether they are a constant weight or a constant chance.
    pub(crate) fn is_constant(&self) -> bool {
        matches!(self, Self::Weight(_) | Self::Chance(_))
    }
}

/// A constant chance.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Chance {
    /// In lowest terms.
    pub ratio: Ratio,
    /// The denominator, if it was written as a fraction of whole numbers.
    pub(crate) out_of: Option<u64>,
}

impl Chance {
    /// So many in so many, which is not zero.
    pub fn of(hits: u128, tries: u128) -> Self {
        let divisor = num_integer::gcd(hits, tries);
        Self {
            ratio: Ratio { numerator: hits / divisor, denominator: tries / divisor },
            out_of: None,
        }
    }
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
    /// What multiplies the quantity of each stack, if that was written.
    pub quantity: Option<Amount>,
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
    /// A position in [`Model::links`](super::Model::links), and the arguments.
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
    /// What may not come twice.
    pub unique: Option<Unique>,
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

impl Pity {
    /// The first roll on which `by` or a ramp raises the chance, if either does.
    pub(crate) fn first_gain(&self) -> Option<u32> {
        self.ramps.first().map(|&(from, _)| from).or(self.by)
    }
}
