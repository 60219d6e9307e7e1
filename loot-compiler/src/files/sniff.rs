//! Telling table files from the other files that a search finds.

use super::{File, Format, encoding, loot, sheet};

/// What a file that was found by searching seems to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sniff {
    /// A file of tables, perhaps with faults.
    Tables,
    /// A file of tables with a slip in its header or its keys. Compiling it gives the error.
    NearlyTables,
    /// Something else.
    Other,
}

/// Whether a file seems meant to hold tables.
pub fn sniff(file: &File<'_>) -> Sniff {
    // A fault in the encoding must not hide a table file, whose keys and headings are ASCII.
    let text = || {
        encoding::decode(&file.bytes).map(|decoded| decoded.text).unwrap_or_else(|_| {
            let ascii = file.bytes.iter().filter(|byte| (1..128).contains(*byte));
            ascii.map(|&byte| char::from(byte)).collect()
        })
    };
    match file.format {
        Format::Json => json(&text()),
        Format::Loot => loot::sniff(&text()),
        Format::Sheet => sheet::sniff(&text()),
        Format::Workbook => super::workbook::sniff(&file.bytes),
    }
}

/// Goes by words and not by structure, since the file may not be valid JSON.
fn json(text: &str) -> Sniff {
    const BODIES: [&str; 3] = ["one_of", "all_of", "first_of"];
    // Whatever stands before a `:`, in any quotes or none.
    let keys = || {
        text.split(':')
            .filter_map(|before| {
                before
                    .trim_end()
                    .trim_end_matches(['"', '\'', '”'])
                    .rsplit(['"', '\'', '“', '{', ','])
                    .next()
            })
            .map(str::trim)
    };
    let has = |wanted: &str| keys().any(|key| key == wanted);
    let has_like = |wanted: &str| {
        keys().any(|key| {
            key.len().abs_diff(wanted.len()) <= 1
                && strsim::osa_distance(&key.to_ascii_lowercase(), wanted) <= 1
        })
    };
    let has_body = BODIES.into_iter().any(has);
    let has_entries = has_like("name") && (has("weight") || has("chance"));
    let has_named_tables = text.split("\"tables\"").skip(1).any(|after| {
        after.trim_start_matches(|c: char| c == ':' || c.is_whitespace()).starts_with('{')
    });
    if has("$defs") || has("$ref") {
        Sniff::Other
    } else if has("tables") && has_body {
        Sniff::Tables
    } else if text.contains("json-schema.org") || has("properties") && has("type") {
        Sniff::Other
    } else if BODIES.into_iter().any(has_like) && (has_like("tables") || has_entries)
        || has_named_tables && has_entries
    {
        Sniff::NearlyTables
    } else {
        Sniff::Other
    }
}
