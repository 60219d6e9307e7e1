//! Reads a target from text, as a question gives it at run time.

use crate::target::{Alternative, Reader, is_in_word};
use crate::text::quoted;

/// Cuts a target that is given at run time at each `|`, except in quotes or in one of the `names`.
pub fn alternatives<'t, 'n>(text: &'t str, names: impl Iterator<Item = &'n str>) -> Vec<&'t str> {
    if !text.contains('|') {
        return vec![text];
    }
    let names: Vec<_> = names.filter(|name| name.contains(['|', '"'])).collect();
    let (mut found, mut rest) = (Vec::new(), text.trim_start());
    loop {
        let is_next = |name: &&&str| {
            let after = rest.strip_prefix(**name).map(str::trim_start);
            after.is_some_and(|after| after.is_empty() || after.starts_with(['|', '{']))
        };
        let named = names.iter().filter(is_next).map(|name| name.len()).max().unwrap_or(0);
        let Some(bar) = unquoted_bar(&rest[named..]).map(|bar| named + bar) else {
            found.push(rest.trim_end());
            return found;
        };
        found.push(rest[..bar].trim_end());
        rest = rest[bar + 1..].trim_start();
    }
}

fn unquoted_bar(text: &str) -> Option<usize> {
    let (mut characters, mut is_quoted) = (text.char_indices(), false);
    loop {
        match characters.next()? {
            (at, '|') if !is_quoted => return Some(at),
            (_, '"') => is_quoted = !is_quoted,
            (_, '\\') if is_quoted => _ = characters.next(),
            _ => {}
        }
    }
}

/// Reads one alternative that is given at run time. The error is a message.
pub(crate) fn from_text(text: &str) -> Result<Alternative<String>, String> {
    let mut rest = Text(text);
    let target = rest.alternative()?;
    match rest.0.trim() {
        "" => Ok(target),
        _ => Err(rest.missing("the end of the target; a name with spaces goes in quotes")),
    }
}

/// What is left to read.
struct Text<'a>(&'a str);

impl<'a> Text<'a> {
    /// The word or number that comes next, or else one character, and what follows it.
    fn split(&self) -> (&'a str, &'a str) {
        let text = self.0.trim_start();
        let is_number = text.starts_with(|first: char| first.is_ascii_digit());
        let goes_on = |next: char| is_in_word(next) || is_number && next == '.';
        let length = text.find(|next| !goes_on(next)).unwrap_or(text.len());
        text.split_at(length.max(text.chars().next().map_or(0, char::len_utf8)))
    }
}

impl Reader for Text<'_> {
    type Name = String;
    type Error = String;

    fn sign(&mut self, sign: &str) -> bool {
        let is_in_name = sign == "_" && self.split().0 != sign;
        let rest = self.0.trim_start().strip_prefix(sign).filter(|_| !is_in_name);
        rest.inspect(|rest| self.0 = rest).is_some()
    }

    fn entry(&mut self) -> Option<String> {
        let (word, rest) = self.split();
        if word != "\"" {
            let is_name = word.starts_with(|first| is_in_word(first) && !first.is_ascii_digit());
            return is_name.then(|| word.to_owned()).inspect(|_| self.0 = rest);
        }
        let (mut name, mut characters) = (String::new(), rest.chars());
        loop {
            match characters.next()? {
                '"' => break,
                '\\' => name.push(characters.next()?),
                character => name.push(character),
            }
        }
        self.0 = characters.as_str();
        Some(name)
    }

    fn whole_number(&mut self) -> Option<u64> {
        let (digits, rest) = self.split();
        digits.replace('_', "").parse().ok().inspect(|_| self.0 = rest)
    }

    fn missing(&mut self, what: &str) -> String {
        match self.split().0 {
            "" => format!("expected {what}"),
            "\"" => format!("expected {what}, found a `\"` that is out of place or never closed"),
            found => format!("expected {what}, found {}", quoted(found)),
        }
    }

    fn fault(&mut self, message: String) -> String {
        message
    }
}
