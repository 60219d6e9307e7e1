//! Splits text into the tokens of the inline grammar.
//!
//! A `.loot` file is read as rustc would read it. A JSON value or a cell has no comments, since
//! `1//2` must not pass for `1`, and a `\` in its strings only keeps the next character.

mod slips;
pub(crate) mod source;
mod strings;

use loot_compiler::Span;

use loot_compiler::syntax::{Token, TokenKind};

/// No value within the limits is longer, and a refused one should cost no memory.
const MOST_TOKENS: usize = 4_096;

/// The tokens of a JSON value or a cell. Each gets the value's own `span`. The error is a message.
pub(crate) fn value(mut text: &str, span: Span) -> Result<Vec<Token>, String> {
    let mut paired = Paired::default();
    loop {
        text = text.trim_start();
        let Some(first) = text.chars().next() else { break };
        if paired.tokens.len() == MOST_TOKENS {
            return Err("this value is too long: the limit is 4,096 tokens".into());
        }
        let mut length = first.len_utf8();
        let kind = match first {
            '"' => {
                let (value, written) = string(text).ok_or("this `\"` is never closed")?;
                length = written;
                TokenKind::Text(value)
            }
            '0'..='9' => {
                length = number_length(text);
                TokenKind::Number(text[..length].into())
            }
            _ if is_word(first) => {
                length = text.find(|c| !is_word(c)).unwrap_or(text.len());
                TokenKind::Word(text[..length].into())
            }
            _ => sign(first),
        };
        paired.push(kind, span)?;
        text = &text[length..];
    }
    paired.finish().map_err(|(_, message)| message)
}

/// Tokens so far, with their brackets paired.
#[derive(Default)]
struct Paired {
    tokens: Vec<Token>,
    /// The index of each `Open` that has no `Close` yet.
    open: Vec<usize>,
}

impl Paired {
    /// The error is a message.
    fn push(&mut self, kind: TokenKind, span: Span) -> Result<(), String> {
        let index = self.tokens.len();
        match kind {
            TokenKind::Open(..) => self.open.push(index),
            TokenKind::Close(closer) => {
                let opener = match closer {
                    ')' => '(',
                    ']' => '[',
                    _ => '{',
                };
                match self.open.last().map(|&at| &mut self.tokens[at].kind) {
                    Some(TokenKind::Open(found, end)) if *found == opener => *end = index,
                    _ => return Err(format!("this `{closer}` closes no `{opener}`")),
                }
                self.open.pop();
            }
            _ => {}
        }
        self.tokens.push(Token { kind, span });
        Ok(())
    }

    fn innermost(&self) -> Option<&Token> {
        self.open.last().map(|&at| &self.tokens[at])
    }

    fn finish(self) -> Result<Vec<Token>, (Span, String)> {
        match self.innermost() {
            Some(open) => {
                Err((open.span, format!("this `{}` is never closed", open.kind.spelling())))
            }
            None => Ok(self.tokens),
        }
    }
}

fn sign(character: char) -> TokenKind {
    match character {
        '(' | '[' | '{' => TokenKind::Open(character, 0),
        ')' | ']' | '}' => TokenKind::Close(character),
        _ => TokenKind::Punct(character),
    }
}

fn line_length(text: &str) -> usize {
    text.find(['\r', '\n']).unwrap_or(text.len())
}

pub(crate) fn is_word(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

fn number_length(text: &str) -> usize {
    let bytes = text.as_bytes();
    let digit_at = |at: usize| bytes.get(at).is_some_and(u8::is_ascii_digit);
    let continues = |&at: &usize| match bytes[at] {
        b'.' => digit_at(at + 1),
        b'+' | b'-' => matches!(bytes[at - 1], b'e' | b'E') && digit_at(at + 1),
        byte => byte.is_ascii_alphanumeric() || byte == b'_',
    };
    (0..bytes.len()).take_while(continues).count()
}

/// The value of the string that `text` starts with, and its written length.
fn string(text: &str) -> Option<(String, usize)> {
    let mut value = String::new();
    let mut characters = text.char_indices().skip(1);
    loop {
        match characters.next()? {
            (at, '"') => return Some((value, at + 1)),
            (_, '\\') => value.push(characters.next()?.1),
            (_, character) => value.push(character),
        }
    }
}
