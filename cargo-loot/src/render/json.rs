//! JSON.

use std::collections::BTreeMap;
use std::io;

use serde::Serialize;

use crate::answers::Call;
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

/// The table that an answer is about, and how it is rolled, as fields of a JSON object.
#[derive(Serialize)]
pub struct CallJson<'a> {
    pub table: &'a str,
    args: Args<'a>,
    /// A player's counters.
    #[serde(skip_serializing_if = "Option::is_none")]
    starting_from: Option<BTreeMap<&'a str, u32>>,
}

impl<'a> CallJson<'a> {
    pub fn of(call: &'a Call<'_>) -> Self {
        let starting_from = call.start.as_ref().map(|start| start.counters().collect());
        Self { table: call.handle.name(), args: by_name(&call.args), starting_from }
    }
}

/// A table whose figures could not be worked out.
#[derive(Serialize)]
pub struct UnknownJson<'a> {
    pub table: &'a str,
    pub reason: String,
}

/// Arguments as a JSON object.
pub type Args<'a> = BTreeMap<&'a str, &'a Value>;

pub fn by_name(settings: &[Setting]) -> Args<'_> {
    settings.iter().map(|setting| (setting.name.as_str(), &setting.value)).collect()
}
