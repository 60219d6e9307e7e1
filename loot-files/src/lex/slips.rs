//! Characters that have no place in a `.loot` file, as word processors and other languages write them.

use loot_compiler::quoted;
use unicode_normalization::UnicodeNormalization;

use super::line_length;

const QUOTES: [char; 10] = ['\'', '`', '‘', '’', '‚', '“', '”', '„', '«', '»'];

/// If `text` does not start with a sign of the grammar: how much to pass over, and the message.
pub(super) fn at(text: &str) -> Option<(usize, String)> {
    let first = text.chars().next()?;
    let after = &text[first.len_utf8()..];
    if first == '#' && !after.trim_start().starts_with(['[', '!']) {
        let message = "a comment starts with `//`, and an attribute is written like `#[pity(..)]`";
        return Some((line_length(text), message.into()));
    }
    let shown = quoted(&first.to_string());
    if QUOTES.contains(&first) {
        let message = format!(
            "{shown} is not a quote here: put the whole name in straight double quotes, as in \
             `\"Wizard's Hat\"`"
        );
        return Some((line_length(text), message));
    }
    if first.is_ascii_punctuation() {
        return None;
    }
    let code = format!("U+{:04X}", u32::from(first));
    let message = match plain(first) {
        Some(plain) => format!("{shown} ({code}) is not a sign of the language: write {plain}"),
        None if is_invisible(first) => {
            format!("there is an invisible character here, {code}: delete it")
        }
        None => format!("{shown} ({code}) can stand only in a comment, or in a name in quotes"),
    };
    Some((first.len_utf8(), message))
}

/// What to write for a character that looks like a sign.
fn plain(character: char) -> Option<String> {
    let plain = match character {
        '‐'..='―' | '−' => "`-`, or for a range, `..=`",
        '…' => "a range with `..=`",
        '×' | '·' => "`*`",
        '⁄' | '∕' => "`/`",
        '≤' => "`<=`",
        '≥' => "`>=`",
        '≠' => "`!=`",
        '→' | '⇒' | '\u{f0e8}' => "`=>`",
        // The full-width forms, as an input method for Chinese or Japanese types them.
        '！'..='～' => return Some(quoted(&character.to_string().nfkc().collect::<String>())),
        _ => return None,
    };
    Some(plain.into())
}

fn is_invisible(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{ad}' | '\u{200b}'..='\u{202e}' | '\u{2060}'..='\u{206f}')
}
