//! Telling table files from the other files that a search finds.

use loot_compiler::Report;
use loot_compiler::syntax::KINDS;

use crate::cells::Sheet;
use crate::file::{File, Format, Sniff};
use crate::{encoding, loot, sheet, workbook};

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
        Format::Sheet => sheet::sniff(&Sheet::text(&text(), 0)),
        Format::Workbook => tabs(&file.bytes),
    }
}

/// A workbook that cannot be opened may hold tables, so it is never passed over.
fn tabs(bytes: &[u8]) -> Sniff {
    let Ok(tabs) = workbook::tabs(bytes, 0, &mut Report::default()) else {
        return Sniff::NearlyTables;
    };
    let found: Vec<_> = tabs.iter().map(sheet::sniff).collect();
    let best = [Sniff::Tables, Sniff::NearlyTables].into_iter().find(|best| found.contains(best));
    best.unwrap_or(Sniff::Other)
}

/// Goes by words and not by structure, since the file may not be valid JSON.
fn json(text: &str) -> Sniff {
    let bodies = KINDS.map(|kind| kind.key);
    let first = first_member(text);
    if matches!(first, Some(("tables", '{')))
        && bodies.iter().any(|body| text.contains(&format!("\"{body}\"")))
    {
        return Sniff::Tables;
    }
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
    let has_body = bodies.into_iter().any(has);
    let has_entries = has_like("name") && (has("weight") || has("chance"));
    let has_named_tables = text.split("\"tables\"").skip(1).any(|after| {
        after.trim_start_matches(|c: char| c == ':' || c.is_whitespace()).starts_with('{')
    });
    let has_only_other_parts = || match first {
        Some(("const", '{')) => keys().all(|key| key != "type"),
        Some(("assert", '[')) => ["chance(", "mean"].iter().any(|call| text.contains(call)),
        Some(("patch", '{')) => has_like("add") || has_like("remove"),
        _ => false,
    };
    // As when it is read while an editor saves it.
    let is_cut_short = || {
        matches!(first, Some(("tables" | "patch", '{')))
            && text.matches('{').count() > text.matches('}').count()
    };
    if has("$defs") || has("$ref") {
        Sniff::Other
    } else if has("tables") && has_body || has_only_other_parts() {
        Sniff::Tables
    } else if text.contains("json-schema.org") || has("properties") && has("type") {
        Sniff::Other
    } else if bodies.into_iter().any(has_like) && (has_like("tables") || has_entries)
        || has_named_tables && has_entries
        || is_cut_short()
    {
        Sniff::NearlyTables
    } else {
        Sniff::Other
    }
}

/// The first key of a JSON object that is not for notes or warnings, and how its value starts.
fn first_member(text: &str) -> Option<(&str, char)> {
    let mut rest = text.trim_start().strip_prefix('{')?;
    loop {
        let (key, after) = rest.trim_start().strip_prefix('"')?.split_once('"')?;
        let value = after.trim_start().strip_prefix(':')?.trim_start();
        let start = value.chars().next()?;
        if !matches!(key, "$schema" | "comment" | "allow") {
            return Some((key, start));
        }
        rest = after_value(value)?;
    }
}

/// What follows the JSON value that starts `text`, and its comma.
fn after_value(text: &str) -> Option<&str> {
    let (mut depth, mut in_string, mut is_escaped) = (0_i64, false, false);
    let comma = text.bytes().position(|byte| {
        match (in_string, byte) {
            _ if is_escaped => is_escaped = false,
            (true, b'\\') => is_escaped = true,
            (_, b'"') => in_string = !in_string,
            (false, b'[' | b'{') => depth += 1,
            (false, b']' | b'}') => depth -= 1,
            (false, b',') => return depth == 0,
            _ => {}
        }
        false
    })?;
    Some(&text[comma + 1..])
}
