//! Arguments: those from the command line, and those that the tool chooses.

mod counters;
mod defaults;
mod nodes;
pub mod ranges;
mod span;

use std::collections::BTreeSet;
use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use loot_compiler::arguments::plainest_first;
use loot_compiler::model::{Param, ParamKind};
use loot_compiler::{did_you_mean, nearest, printable, quoted};
use loot_odds::NodeId;
use loot_runtime::handle::{Arguments, Source};
use loot_runtime::plan::Frame;
use loot_table::odds::Odds;
use loot_table::{Arg, PityMap, Roll, RollError, Table};
use serde::Serialize;

pub use self::counters::{Count, pity_state};
pub use self::defaults::Defaults;
pub use self::nodes::Nodes;
use crate::error::{Error, Result};
use crate::output;

/// Stands for any variant that the table does not test.
pub const OTHER_VARIANT: &str = "(any other)";

const USUAL_INTEGERS: [i64; 5] = [0, 1, 2, 10, 100];

#[derive(Clone, PartialEq, Eq, Hash, Serialize)]
#[serde(untagged)]
pub enum Value {
    Integer(i64),
    Bool(bool),
    Variant(String),
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Setting {
    pub name: String,
    pub value: Value,
}

impl FromStr for Setting {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (name, value) =
            text.split_once('=').ok_or("write a name and a value, like `luck=3`")?;
        let value = match value.trim() {
            "true" => Value::Bool(true),
            "false" => Value::Bool(false),
            word if word.starts_with(|c: char| c.is_alphabetic() || c == '_') => {
                Value::Variant(word.into())
            }
            range if range.contains("..") => return Err("only `odds` and `export` take a range"),
            number => Value::Integer(
                number
                    .parse()
                    .map_err(|_| "a value is an integer, `true`, `false` or a variant's name")?,
            ),
        };
        Ok(Self { name: name.trim().into(), value })
    }
}

impl Setting {
    pub fn arg(&self) -> Arg<'_> {
        match &self.value {
            Value::Integer(value) => (*value).into(),
            Value::Bool(value) => (*value).into(),
            Value::Variant(name) => name.as_str().into(),
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Integer(value) => value.fmt(f),
            Self::Bool(value) => value.fmt(f),
            Self::Variant(name) => name.fmt(f),
        }
    }
}

impl fmt::Display for Setting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} = {}", self.name, printable(&self.value.to_string()))
    }
}

pub fn listed(settings: &[Setting]) -> String {
    settings.iter().map(Setting::to_string).collect::<Vec<_>>().join(", ")
}

/// Looks for settings that none of `tables` takes. One that is a single slip from a parameter
/// with no value is misuse, as the figures would be for another value than was meant. Any other is
/// only warned of, so that a script can give the same arguments to every file.
pub fn refuse_unknown<'a>(
    settings: &[Setting],
    tables: impl IntoIterator<Item = Table<'a>>,
) -> Result {
    let tables: Vec<_> = tables.into_iter().collect();
    let params: BTreeSet<_> = tables.iter().flat_map(|table| table.params()).collect();
    let is_unset = |param: &&str| settings.iter().all(|setting| setting.name != *param);
    for Setting { name, .. } in settings.iter().filter(|given| !params.contains(&*given.name)) {
        let fault = match tables[..] {
            [table] => format!("{} has no parameter {}", quoted(table.name()), quoted(name)),
            _ => format!("no table has a parameter {}", quoted(name)),
        };
        let unset = nearest(name, params.iter().copied().filter(is_unset));
        let message =
            fault + &did_you_mean(unset.or_else(|| nearest(name, params.iter().copied())));
        let slips = |meant: &str| strsim::osa_distance(&name.to_lowercase(), &meant.to_lowercase());
        if unset.is_some_and(|meant| slips(meant) <= 1) {
            return Err(Error::Misuse(message));
        }
        output::warn_of_usage(&message);
    }
    Ok(())
}

/// Requires a fit value for every parameter of `table`.
pub fn require(table: Table<'_>, settings: &[Setting]) -> Result {
    let missing =
        table.params().filter(|param| settings.iter().all(|setting| setting.name != *param));
    let advice: String = missing.map(|param| format!(" --arg {param}=..")).collect();
    let advice = if advice.is_empty() { advice } else { format!(": add{advice}") };
    let misuse = |error| Error::Misuse(printable(&format!("{error}{advice}")));
    frame(table, settings).map(drop).map_err(misuse)
}

/// The arguments of `table`, as its plan holds them.
fn frame(table: Table<'_>, settings: &[Setting]) -> Result<Frame, RollError> {
    let (source, index) = Source::of(table);
    let mut arguments = Arguments::default();
    for setting in settings {
        arguments.set(&source.plan, index, &setting.name, setting.arg());
    }
    arguments.frame(&source.plan, index).copied()
}

/// The values of a parameter that are always worth trying, plainest first. For a `bool` or an enum
/// they are all that a table can tell apart.
pub fn usual_values(param: &Param) -> Vec<Value> {
    match &param.kind {
        &ParamKind::Integer(min, max) => integers_to_try(&[], min..=max),
        ParamKind::Bool => [false, true].map(Value::Bool).into(),
        ParamKind::Enum(tested) => {
            let mut tested = Vec::from_iter(tested);
            // A declared type keeps its author's order.
            tested.sort_by_key(|name| param.is_declared.then_some(name.span));
            let other = (!param.is_declared).then_some(OTHER_VARIANT);
            let names = other.into_iter().chain(tested.iter().map(|name| &*name.text));
            names.map(|name| Value::Variant(name.into())).collect()
        }
        ParamKind::Invalid => Vec::new(),
    }
}

/// The usual integers and a parameter's `breakpoints`, within `range`, plainest first.
pub fn integers_to_try(breakpoints: &[i64], range: RangeInclusive<i64>) -> Vec<Value> {
    let all = [&USUAL_INTEGERS, breakpoints].concat();
    plainest_first(&all, range).into_iter().map(Value::Integer).collect()
}

/// The value that the last of `settings` with this name gives.
pub fn value_of<'s>(settings: &'s [Setting], name: &str) -> Option<&'s Value> {
    settings.iter().rfind(|setting| setting.name == name).map(|setting| &setting.value)
}

/// A roll at these arguments. With no state it is at the written odds.
pub fn roll<'a>(table: Table<'a>, settings: &[Setting], pity: Option<&'a mut PityMap>) -> Roll<'a> {
    let roll = settings.iter().fold(Roll::from(table), |roll, arg| roll.arg(&arg.name, arg.arg()));
    match pity {
        Some(state) => roll.pity(state),
        None => roll.without_pity(),
    }
}

/// Gives `odds` these arguments.
pub fn odds_at<'a>(odds: Odds<'a>, settings: &[Setting], with_pity: bool) -> Odds<'a> {
    let odds = settings.iter().fold(odds, |odds, arg| odds.arg(&arg.name, arg.arg()));
    if with_pity { odds } else { odds.without_pity() }
}

/// Works out the odds of one table after another, sharing the work on their sub-tables.
#[derive(Default)]
pub struct SharedOdds<'a>(Option<Odds<'a>>);

impl<'a> SharedOdds<'a> {
    /// The odds of `table`, once `prepare` has said how it is rolled.
    pub fn odds(
        &mut self,
        table: Table<'a>,
        prepare: impl FnOnce(Odds<'a>) -> Odds<'a>,
    ) -> &mut Odds<'a> {
        let odds =
            self.0.take().map_or_else(|| Odds::of(table), |earlier| earlier.switch_to(table));
        self.0.insert(prepare(odds))
    }

    /// The odds of the table and the arguments that a node stands for, with pity.
    pub fn of_node(&mut self, nodes: &Nodes<'a>, node: NodeId) -> &mut Odds<'a> {
        self.odds(nodes.handle(node), |odds| odds_at(odds, &nodes.args(node), true))
    }
}
