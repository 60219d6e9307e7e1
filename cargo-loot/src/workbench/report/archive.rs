//! Saved answers: gzip in base64, of lines that each hold a question, a tab and its answer.
//!
//! A question is spelled as the page would send it to the server, and its answer is the server's
//! JSON, with two savings that lose nothing. An answer that an earlier line has is that line's
//! number. A list of objects with the same fields is `{"columns": ..}`, with a list for each field,
//! in which a run of equal values is the value and then the length of the run. `page/saved.js`
//! reads it.

use std::collections::{HashMap, HashSet};
use std::io::{self, Write};

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::write::GzEncoder;
use serde_json::{Map, Value, json};

/// The most bytes that the encoder is taken to have buffered and not yet written.
const ENCODER_BUFFER: usize = 100_000;
/// A shorter list gains nothing from columns.
const FEWEST_ROWS: usize = 4;

pub struct Archive {
    packed: GzEncoder<Vec<u8>>,
    questions: HashSet<String>,
    /// The first line that has each answer.
    lines: HashMap<String, usize>,
}

impl Archive {
    pub fn new() -> Self {
        let (questions, lines) = Default::default();
        Self { packed: GzEncoder::new(Vec::new(), Compression::best()), questions, lines }
    }

    /// Adds a line, unless that could take the archive past `budget` bytes. Gives whether it fits.
    pub fn add(&mut self, question: &str, answer: &Value, budget: usize) -> io::Result<bool> {
        if self.questions.contains(question) {
            return Ok(true);
        }
        let answer = in_columns(answer).to_string();
        let line = match self.lines.get(&answer) {
            Some(number) => format!("{question}\t{number}\n"),
            None => format!("{question}\t{answer}\n"),
        };
        if self.packed.get_ref().len() + ENCODER_BUFFER + line.len() > budget {
            return Ok(false);
        }
        self.lines.entry(answer).or_insert(self.questions.len());
        self.questions.insert(question.into());
        self.packed.write_all(line.as_bytes()).map(|()| true)
    }

    pub fn finish(self) -> io::Result<String> {
        Ok(BASE64_STANDARD.encode(self.packed.finish()?))
    }
}

fn in_columns(value: &Value) -> Value {
    let rows = match value {
        Value::Array(rows) => rows,
        Value::Object(all) => return all.iter().map(|(name, it)| (name, in_columns(it))).collect(),
        _ => return value.clone(),
    };
    let has_fields = |row: &Value, fields: &Map<_, _>| {
        row.as_object().is_some_and(|object| object.keys().eq(fields.keys()))
    };
    let fields = rows.first().and_then(Value::as_object).filter(|fields| {
        rows.len() >= FEWEST_ROWS && rows.iter().all(|row| has_fields(row, fields))
    });
    let Some(fields) = fields else { return rows.iter().map(in_columns).collect() };
    let column = |name: &String| {
        let runs = rows.chunk_by(|left, right| left[name] == right[name]);
        runs.flat_map(|run| [in_columns(&run[0][name]), run.len().into()]).collect::<Value>()
    };
    json!({ "columns": fields.keys().map(|name| (name, column(name))).collect::<Value>() })
}
