//! Splits a value from a data file into the tokens of the inline grammar.

use super::{Token, TokenKind};
use crate::Span;

/// No value within the limits is longer, and a refused one should cost no memory.
const MOST_TOKENS: usize = 4_096;

/// Every token gets the value's own `span`. The error is a message.
pub(crate) fn tokens(mut text: &str, span: Span) -> Result<Vec<Token>, String> {
    let mut tokens: Vec<Token> = Vec::new();
    let mut open = Vec::new();
    loop {
        text = text.trim_start();
        let Some(first) = text.chars().next() else { break };
        if tokens.len() == MOST_TOKENS {
            return Err("this value is too long: the limit is 4,096 tokens".into());
        }
        let mut length = first.len_utf8();
        let kind = match first {
            '(' | '[' | '{' => {
                open.push(tokens.len());
                TokenKind::Open(first, 0)
            }
            ')' | ']' | '}' => {
                let opener = match first {
                    ')' => '(',
                    ']' => '[',
                    _ => '{',
                };
                let close = tokens.len();
                match open.pop().map(|at| &mut tokens[at].kind) {
                    Some(TokenKind::Open(found, end)) if *found == opener => *end = close,
                    _ => return Err(format!("this `{first}` closes no `{opener}`")),
                }
                TokenKind::Close(first)
            }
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
            _ => TokenKind::Punct(first),
        };
        tokens.push(Token { kind, span });
        text = &text[length..];
    }
    match open.last() {
        Some(&at) => Err(format!("this `{}` is never closed", tokens[at].kind.spelling())),
        None => Ok(tokens),
    }
}

fn is_word(character: char) -> bool {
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
