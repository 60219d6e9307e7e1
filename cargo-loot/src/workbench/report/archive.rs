//! Saved answers: gzip in base64, of lines that each hold a key, a tab and an answer, both in JSON.
//!
//! `page/saved.js` reads it, and parses only the lines that are asked for. A *view* is a table's
//! id, whether pity is on, and its arguments. A figure is saved as its text alone.
//!
//! | Key | Answer |
//! |---|---|
//! | `["game"]`, `["prices"]` | `game`, and the text of each of its items' prices |
//! | `["defaults", id]` | A table's default arguments |
//! | `["table", view]` | `table`, with its items packed, and its `summary` |
//! | `["sweep", view, param]` | `sweep` of every item. The view lacks that parameter. |
//! | `["wait", view, item]`, `["collect", view, items, copies]` | The number of a curve |
//! | `["curve", number]` | `wait` or `collect` |
//! | `["roll", view]` | A few answers to `roll` |

use std::collections::HashSet;
use std::io::{self, Write};

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::write::GzEncoder;
use serde_json::Value;

/// The most bytes that the encoder is taken to have buffered and not yet written.
const ENCODER_BUFFER: usize = 100_000;

pub struct Archive {
    packed: GzEncoder<Vec<u8>>,
    keys: HashSet<String>,
}

impl Archive {
    pub fn new() -> Self {
        Self { packed: GzEncoder::new(Vec::new(), Compression::best()), keys: HashSet::new() }
    }

    pub fn has(&self, key: &Value) -> bool {
        self.keys.contains(&key.to_string())
    }

    /// Adds a line, unless that could take the archive past `budget` bytes. Gives whether it did.
    pub fn add(&mut self, key: &Value, answer: &Value, budget: usize) -> io::Result<bool> {
        let line = format!("{key}\t{answer}\n");
        if self.packed.get_ref().len() + ENCODER_BUFFER + line.len() > budget {
            return Ok(false);
        }
        self.keys.insert(key.to_string());
        self.packed.write_all(line.as_bytes()).map(|()| true)
    }

    pub fn finish(self) -> io::Result<String> {
        Ok(BASE64_STANDARD.encode(self.packed.finish()?))
    }
}
