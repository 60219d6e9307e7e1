//! JSON.

use std::collections::BTreeMap;
use std::io;

use loot_table::PityMap;
use serde::Serialize;

use crate::arguments::{Setting, Value};
use crate::error::Result;
use crate::output::Output;

/// Indented, with no line end after it.
pub fn pretty(value: &impl Serialize) -> io::Result<String> {
    Ok(serde_json::to_string_pretty(value)?)
}

pub fn print_json(value: &impl Serialize, out: &mut Output) -> Result {
    out.data((pretty(value)? + "\n").as_bytes())
}

/// A player's counters as a JSON object, if any were given.
pub type Counters<'a> = Option<BTreeMap<&'a str, u32>>;

pub fn counters(start: Option<&PityMap>) -> Counters<'_> {
    start.map(|start| start.counters().collect())
}

/// Arguments as a JSON object.
pub type Args<'a> = BTreeMap<&'a str, &'a Value>;

pub fn by_name(settings: &[Setting]) -> Args<'_> {
    settings.iter().map(|setting| (setting.name.as_str(), &setting.value)).collect()
}
