//! String literals in a `.loot` file, which are Rust's.

use std::str::Chars;

use loot_compiler::quoted;

use super::line_length;

/// Whether `text` starts with `"`, `r"` or `r#"`.
pub(super) fn starts(text: &str) -> bool {
    text.strip_prefix('r').map_or(text, |raw| raw.trim_start_matches('#')).starts_with('"')
}

/// The written length of the string that `text` starts with, and its value or else a message.
///
/// A name has no line break, so a string ends on its line. A forgotten quote is then reported where
/// it is, and not at the next name.
pub(super) fn read(text: &str) -> (usize, Result<String, String>) {
    let read = if text.starts_with('r') { raw(text) } else { escaped(text) };
    read.unwrap_or_else(|length| {
        let advice = if text[..length].contains(['“', '”']) {
            "end the name with a straight `\"`, not a curly one"
        } else {
            "add `\"` after the name"
        };
        (length, Err(format!("this `\"` is not closed on its line: {advice}")))
    })
}

/// The error is the length of a string that is never closed.
type Read = Result<(usize, Result<String, String>), usize>;

fn raw(text: &str) -> Read {
    let opening = text.len() - text[1..].trim_start_matches('#').len() + 1;
    let hashes = &text[1..opening - 1];
    for (at, character) in text.char_indices().skip(opening) {
        match character {
            '"' if text[at + 1..].starts_with(hashes) => {
                return Ok((at + 1 + hashes.len(), Ok(text[opening..at].into())));
            }
            '\r' | '\n' => break,
            _ => {}
        }
    }
    Err(line_length(text))
}

fn escaped(text: &str) -> Read {
    let (mut value, mut fault) = (String::new(), None);
    let mut characters = text[1..].chars();
    loop {
        let rest = characters.as_str();
        let at = text.len() - rest.len();
        match characters.next() {
            None | Some('\r' | '\n') => return Err(at),
            Some('"') => return Ok((at + 1, fault.map_or(Ok(value), Err))),
            Some('\\') if rest[1..].starts_with(['\r', '\n']) => {
                characters = rest[1..].trim_start_matches([' ', '\t', '\r', '\n']).chars();
            }
            Some('\\') => match escape(&mut characters) {
                Some(character) => value.push(character),
                None => _ = fault.get_or_insert_with(|| bad_escape(rest)),
            },
            Some(character) => value.push(character),
        }
    }
}

/// What follows a backslash.
fn escape(characters: &mut Chars<'_>) -> Option<char> {
    let letter = characters.next()?;
    let rest = characters.as_str();
    let (character, length) = match letter {
        'n' => ('\n', 0),
        'r' => ('\r', 0),
        't' => ('\t', 0),
        '0' => ('\0', 0),
        '\\' | '\'' | '"' => (letter, 0),
        'x' => (code(rest.get(..2)?).filter(char::is_ascii)?, 2),
        'u' => {
            let inside = rest.strip_prefix('{').filter(|inside| !inside.starts_with('_'))?;
            let after = inside.trim_start_matches(|c: char| c.is_ascii_hexdigit() || c == '_');
            let length = rest.len() - after.strip_prefix('}')?.len();
            (code(&rest[1..length - 1].replace('_', ""))?, length)
        }
        _ => return None,
    };
    *characters = rest[length..].chars();
    Some(character)
}

fn code(digits: &str) -> Option<char> {
    let is_code = digits.len() <= 6 && digits.bytes().all(|digit| digit.is_ascii_hexdigit());
    char::from_u32(u32::from_str_radix(digits, 16).ok().filter(|_| is_code)?)
}

fn bad_escape(text: &str) -> String {
    let start: String = text.chars().take(2).collect();
    if start == "\\u" || start == "\\x" {
        let advice = "type the character itself, or write its code like `\\u{e9}`";
        return format!("this `{start}` is not followed by a character's code: {advice}");
    }
    format!("{} is no escape: for a backslash, write `\\\\`", quoted(&start))
}
