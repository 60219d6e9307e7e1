//! Telling another program's JSON from ours.

use std::borrow::Cow;

use json_event_parser::{JsonEvent, SliceJsonParser};
use loot_compiler::syntax::KINDS;

use super::shapes::is_note;
use crate::limits;

/// Stands in a path for the elements of a list.
const LIST: &str = "[]";

/// Whether `text` is whole JSON in which nothing is shaped like a part of our files.
pub(crate) fn is_foreign(text: &str) -> bool {
    // Settings such as `tsconfig.json` may have comments, and a comma after the last element.
    judge(text).or_else(|| judge(&strict(text))).unwrap_or(text.len() > limits::FILE_BYTES)
}

/// `None` if the text stops being JSON before anything shows it to be ours.
fn judge(text: &str) -> Option<bool> {
    // The key in each object that is open, from the outermost.
    let mut path: Vec<Cow<'_, str>> = Vec::new();
    let (mut has_our_key, mut has_other_key) = (false, false);
    for event in SliceJsonParser::new(text.as_bytes()) {
        match event.ok()? {
            JsonEvent::ObjectKey(key) => *path.last_mut()? = key,
            JsonEvent::EndObject | JsonEvent::EndArray => _ = path.pop(),
            value => {
                match (&path[..], &value) {
                    ([key, ..], _) if is_note(key) || key == "allow" => {}
                    ([key], _) if is_section(key, &value) => has_our_key = true,
                    ([_], _) => has_other_key = true,
                    _ if is_ours(&path, &value) => return Some(false),
                    // Our `types` are lists of names.
                    ([key, _], JsonEvent::StartArray) if key == "types" => {}
                    ([key, _], _) | ([key, _, _], JsonEvent::StartObject) if key == "types" => {
                        has_other_key = true;
                    }
                    _ => {}
                }
                match value {
                    JsonEvent::StartObject => path.push("".into()),
                    JsonEvent::StartArray => path.push(LIST.into()),
                    _ => {}
                }
            }
        }
    }
    Some(has_other_key || !has_our_key)
}

/// Whether a key at the top is ours, and its value starts as ours does.
fn is_section(key: &str, value: &JsonEvent<'_>) -> bool {
    match &*key.to_ascii_lowercase() {
        "tables" | "patch" | "const" | "types" => *value == JsonEvent::StartObject,
        "assert" => *value == JsonEvent::StartArray,
        _ => false,
    }
}

/// Whether the value at `path` shows a file to be meant as ours, whatever else it holds.
fn is_ours(path: &[Cow<'_, str>], value: &JsonEvent<'_>) -> bool {
    let is_kind = |key: &str| KINDS.iter().any(|kind| is_like(key, kind.key));
    let is_constant = |key: &str| key.contains(char::is_uppercase) && key == key.to_uppercase();
    let is_call = matches!(value, JsonEvent::String(text) if text.contains('('));
    match path {
        [.., kind, list, key] if list == LIST && key == "name" && is_kind(kind) => true,
        [top, _, key] if is_like(top, "tables") => is_kind(key),
        [top, _, list, key] | [top, _, _, list, key] if list == LIST && is_like(top, "tables") => {
            key == "weight" || key == "chance"
        }
        [top, table, _] if table != LIST && top.eq_ignore_ascii_case("patch") => true,
        [top, _, key] if is_like(top, "patch") || is_like(top, "patches") => {
            is_like(key, "add") || is_like(key, "remove")
        }
        [top, key] if key != LIST => {
            top.eq_ignore_ascii_case("const") || is_constant(key) && is_like(top, "const")
        }
        [top, _] => is_call && is_like(top, "assert"),
        _ => false,
    }
}

/// Whether `key` is `word` but for its case and one slip.
fn is_like(key: &str, word: &str) -> bool {
    key.len().abs_diff(word.len()) <= 1
        && strsim::osa_distance(&key.to_ascii_lowercase(), word) <= 1
}

/// `text` without its comments, or any comma before a closing bracket.
fn strict(text: &str) -> String {
    let (mut kept, mut rest) = (String::new(), text);
    while let Some(first) = rest.chars().next() {
        let through = |end: &str| rest[2..].find(end).map_or(rest.len(), |at| 2 + at + end.len());
        let length = match rest.as_bytes() {
            [b'/', b'/', ..] => through("\n"),
            [b'/', b'*', ..] => through("*/"),
            [b'"', inside @ ..] => {
                let mut is_escaped = false;
                let end = inside.iter().position(|&byte| {
                    let is_end = byte == b'"' && !is_escaped;
                    is_escaped = byte == b'\\' && !is_escaped;
                    is_end
                });
                end.map_or(rest.len(), |at| at + 2)
            }
            _ => first.len_utf8(),
        };
        if matches!(first, ']' | '}') && kept.ends_with(',') {
            kept.pop();
        }
        match first {
            '/' if length > 1 => {}
            ' ' | '\t' | '\r' | '\n' if kept.ends_with(',') => {}
            _ => kept.push_str(&rest[..length]),
        }
        rest = &rest[length..];
    }
    kept
}
