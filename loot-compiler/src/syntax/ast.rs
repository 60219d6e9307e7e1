//! Tables as they were written, inline or in a file. Nothing here is resolved or checked yet.

// Without a front end that writes them, some nodes are never built.
#![cfg_attr(not(feature = "rust"), allow(dead_code))]

pub(crate) use loot_runtime::plan::Kind;
use loot_runtime::plan::Op;

use crate::Span;
use crate::numbers::Decimal;

/// A name and where it was written.
#[derive(Clone, Debug)]
pub struct Name {
    /// The name, without quotes or `r#`.
    pub text: String,
    /// Where it was written.
    pub span: Span,
}

impl AsRef<str> for Name {
    fn as_ref(&self) -> &str {
        &self.text
    }
}

/// A Rust attribute to forward.
#[derive(Clone, Debug)]
pub struct Attribute {
    /// The first word inside the brackets.
    pub name: String,
    /// The whole attribute, from `#` on.
    pub span: Span,
}

/// The Rust that precedes a declaration.
#[derive(Clone, Debug, Default)]
pub struct Decoration {
    /// Docs and other attributes.
    pub attributes: Vec<Attribute>,
    /// The visibility.
    pub visibility: Visibility,
}

/// Who may see a generated type.
#[derive(Clone, Copy, Debug, Default)]
pub enum Visibility {
    /// `pub`, for a table that has no place to write one.
    #[default]
    Public,
    /// None was written.
    Private,
    /// As written here.
    Written(Span),
}

/// A piece of Rust that is passed through: a type, a path or an item's expression.
#[derive(Clone, Debug)]
pub struct Rust {
    /// Its tokens, joined without spaces.
    pub text: String,
    /// Where they are.
    pub span: Span,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Source {
    pub(crate) tables: Vec<Table>,
    pub(crate) consts: Vec<Const>,
    pub(crate) assertions: Vec<Assertion>,
    pub(crate) includes: Vec<Include>,
    pub(crate) patches: Vec<Patch>,
    pub(crate) item_type: Option<Rust>,
    pub(crate) pity_state: Option<(Name, Decoration)>,
    /// The warnings that whole files allow. Each name's span tells which file.
    pub(crate) allowed: Vec<Name>,
    /// Whether a table is the bare form's `Loot`.
    pub(crate) bare: bool,
    /// How many entries have been read from files.
    #[cfg(feature = "files")]
    pub(crate) entries: usize,
    /// How many operands, arguments and settings have been read from files.
    #[cfg(feature = "files")]
    pub(crate) values: usize,
    /// The names of tables, in any file, that a sheet would else take for the phrase `with X`.
    #[cfg(feature = "files")]
    pub(crate) named_like_phrases: std::rc::Rc<std::collections::HashSet<String>>,
    /// Whether the tables become Rust types.
    pub(crate) has_types: bool,
    /// Whether declarations may be missing, so that an unknown name is no news.
    pub(crate) incomplete: bool,
}

#[derive(Clone, Debug)]
#[cfg_attr(not(all(feature = "rust", feature = "files")), allow(dead_code))]
pub(crate) struct Include {
    pub(crate) path: Name,
    /// The warnings that are allowed in the whole file.
    pub(crate) allowed: Vec<Name>,
}

/// A change to the rows of a table that an earlier layer declares.
#[derive(Clone, Debug)]
#[cfg_attr(not(feature = "files"), allow(dead_code))]
pub(crate) struct Patch {
    pub(crate) table: Name,
    /// Each takes every row of that name.
    pub(crate) remove: Vec<Name>,
    /// Read before the table's kind is known.
    pub(crate) add: Vec<Entry>,
}

#[derive(Clone, Debug)]
pub(crate) struct Const {
    pub(crate) name: Name,
    pub(crate) value: Odds,
}

#[derive(Clone, Debug)]
pub(crate) struct Table {
    pub(crate) name: Name,
    pub(crate) decoration: Decoration,
    /// The warnings that it allows.
    pub(crate) allowed: Vec<Name>,
    pub(crate) params: Vec<Param>,
    pub(crate) cap: Option<Expr>,
    pub(crate) body: Body,
}

#[derive(Clone, Debug)]
pub(crate) struct Param {
    pub(crate) name: Name,
    /// `None` after an error.
    pub(crate) written_type: Option<Rust>,
}

#[derive(Clone, Debug)]
pub(crate) struct Body {
    pub(crate) kind: Kind,
    pub(crate) entries: Vec<Entry>,
    pub(crate) health: Health,
}

/// How much of a table survived its errors.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Health {
    /// All of it.
    Whole,
    /// Its entries are known, but checks of their odds together would only echo the error.
    Damaged,
    /// Not even its entries are known.
    Lost,
}

#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub(crate) name: Name,
    pub(crate) extras: Option<Box<Extras>>,
    pub(crate) quantity: Option<Box<Amount>>,
    pub(crate) rolls: Option<Box<Rolls>>,
    pub(crate) properties: Option<Box<Properties>>,
    pub(crate) odds: Option<Odds>,
    pub(crate) guard: Option<Box<Expr>>,
    pub(crate) nested: Option<Box<Nested>>,
}

/// The braces after an item.
#[derive(Clone, Debug)]
pub(crate) struct Properties {
    /// A roll-all table.
    pub(crate) body: Body,
    pub(crate) span: Span,
}

impl Entry {
    pub(crate) fn named(name: Name) -> Self {
        Self {
            properties: None,
            name,
            extras: None,
            quantity: None,
            rolls: None,
            odds: None,
            guard: None,
            nested: None,
        }
    }
}

/// What an entry's attributes say. Few entries have any.
#[derive(Clone, Debug, Default)]
pub(crate) struct Extras {
    pub(crate) attributes: Vec<Attribute>,
    /// The warnings that it allows.
    pub(crate) allowed: Vec<Name>,
    pub(crate) ident: Option<Name>,
    pub(crate) item: Option<Rust>,
    pub(crate) pity: Vec<Pity>,
}

/// One `#[pity(..)]`.
#[derive(Clone, Debug)]
pub(crate) struct Pity {
    pub(crate) span: Span,
    pub(crate) from: Option<Expr>,
    pub(crate) step: Option<Odds>,
    pub(crate) by: Option<Expr>,
    pub(crate) steady: bool,
    pub(crate) reset_by: Vec<Name>,
    pub(crate) or_better: Vec<Name>,
    pub(crate) counter: Option<Name>,
    /// Whether an error in it was reported.
    pub(crate) damaged: bool,
}

impl Pity {
    pub(crate) const SETTINGS: [&str; 7] =
        ["from", "step", "by", "steady", "reset_by", "or_better", "counter"];

    pub(crate) fn at(span: Span) -> Self {
        Self {
            or_better: Vec::new(),
            span,
            from: None,
            step: None,
            by: None,
            steady: false,
            reset_by: Vec::new(),
            counter: None,
            damaged: false,
        }
    }
}

/// A quantity or a number of rolls. It has a `high` if the whole of it is one range.
#[derive(Clone, Debug)]
pub(crate) struct Amount {
    pub(crate) low: Expr,
    pub(crate) high: Option<Expr>,
    pub(crate) span: Span,
}

impl Amount {
    pub(crate) fn invalid(span: Span) -> Self {
        Self { low: Expr::invalid(span), high: None, span }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Rolls {
    pub(crate) count: Amount,
    pub(crate) unique: bool,
}

#[derive(Clone, Debug)]
pub(crate) enum Nested {
    Inline(Body, Span),
    Named(Name, Vec<Expr>),
    Linked(Rust, Vec<Expr>),
    Invalid,
}

#[derive(Clone, Debug)]
pub(crate) struct Odds {
    pub(crate) form: OddsForm,
    pub(crate) span: Span,
}

impl Odds {
    pub(crate) fn invalid(span: Span) -> Self {
        Self { form: OddsForm::Plain(Expr::invalid(span)), span }
    }

    pub(crate) fn parts(&self) -> &[Expr] {
        match &self.form {
            OddsForm::Plain(expr) | OddsForm::Percent(expr) => std::slice::from_ref(expr),
            OddsForm::Fraction(sides) => &**sides,
            OddsForm::Rest => &[],
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) enum OddsForm {
    /// A weight, or the name of a constant chance.
    Plain(Expr),
    Percent(Expr),
    Fraction(Box<[Expr; 2]>),
    Rest,
}

#[derive(Clone, Debug)]
pub(crate) struct Expr {
    pub(crate) form: ExprForm,
    pub(crate) span: Span,
}

impl Expr {
    pub(crate) fn invalid(span: Span) -> Self {
        Self { form: ExprForm::Invalid, span }
    }
}

#[derive(Clone, Debug)]
pub(crate) enum ExprForm {
    Number(Decimal),
    Bool(bool),
    Name(String),
    Negate(Box<Expr>),
    Not(Box<Expr>),
    Apply(Op, Box<[Expr; 2]>),
    Is(Box<Expr>, Vec<Name>),
    /// `value in low..=high`.
    Within(Box<[Expr; 3]>),
    /// A condition and two branches.
    If(Box<[Expr; 3]>),
    /// It is not empty.
    List(Vec<Expr>),
    /// A list and an index.
    Lookup(Box<[Expr; 2]>),
    Range(Box<[Expr; 2]>),
    Dice(Box<[Expr; 2]>),
    Binomial(Box<(Expr, Odds)>),
    /// Stands in for an expression whose error was reported.
    Invalid,
}

impl ExprForm {
    /// The two numbers of `5-10`, which may well be meant as a range.
    pub(crate) fn dashed_numbers(&self) -> Option<(Decimal, Decimal)> {
        let Self::Apply(Op::Subtract, sides) = self else { return None };
        let [Self::Number(from), Self::Number(to)] = [&sides[0].form, &sides[1].form] else {
            return None;
        };
        Some((*from, *to))
    }

    /// The error for `5-10` where a range could stand.
    pub(crate) fn dashed_advice(&self) -> Option<String> {
        let (from, to) = self.dashed_numbers()?;
        let advice = match from.to_i64().zip(to.to_i64()).filter(|(from, to)| from > to) {
            Some((from, to)) => format!("write `{}`, or for a range, `{to}..={from}`", from - to),
            None => format!("for a range, write `{from}..={to}`"),
        };
        Some(format!("`{from}-{to}` is a subtraction: {advice}"))
    }

    /// The expressions directly inside it.
    pub(crate) fn parts(&self) -> Vec<&Expr> {
        match self {
            Self::Number(_) | Self::Bool(_) | Self::Name(_) | Self::Invalid => Vec::new(),
            Self::Negate(inner) | Self::Not(inner) | Self::Is(inner, _) => vec![inner],
            Self::Apply(_, parts)
            | Self::Lookup(parts)
            | Self::Range(parts)
            | Self::Dice(parts) => parts.iter().collect(),
            Self::Within(parts) | Self::If(parts) => parts.iter().collect(),
            Self::List(elements) => elements.iter().collect(),
            Self::Binomial(parts) => [&parts.0].into_iter().chain(parts.1.parts()).collect(),
        }
    }
}

/// What a target asks of one name among a stack's own properties.
pub(crate) type Condition = loot_odds::target::Condition<Name>;

/// What an assertion measures.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Measure {
    Chance,
    Mean,
}

#[derive(Clone, Debug)]
pub(crate) struct Assertion {
    pub(crate) measure: Measure,
    pub(crate) table: Name,
    pub(crate) args: Vec<Expr>,
    /// Empty for `_`.
    pub(crate) target: Vec<Name>,
    pub(crate) conditions: Vec<Condition>,
    /// Comparisons that must all hold, with the true figure on the left.
    pub(crate) bounds: Vec<(Op, Odds)>,
    /// As written, like `chance(Chest, Ruby)`.
    pub(crate) call: String,
    /// As written, like `> 1%`.
    pub(crate) expectation: String,
    pub(crate) span: Span,
}
