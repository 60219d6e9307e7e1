//! Splits a `.loot` file into the tokens that rustc would make of it, each with its line and column.

use loot_compiler::syntax::{Token, TokenKind};
use loot_compiler::{Notation, Report, Reported, grouped};
use unicode_ident::{is_xid_continue, is_xid_start};
use unicode_normalization::UnicodeNormalization;

use super::{Paired, number_length, slips, strings};
use crate::limits;
use crate::position::Position;

/// The tokens of file number `file`. It goes on after a fault, to report them all.
pub(crate) fn tokens(text: &str, file: u32, report: &mut Report) -> Result<Vec<Token>, Reported> {
    let (mut position, errors) =
        (Position::start(text, file, Notation::Loot), report.error_count());
    let (mut paired, mut offset) = (Paired::default(), 0);
    while offset < text.len() {
        let span = position.advance_to(offset);
        let (length, piece) = piece(&text[offset..]);
        offset += length;
        match piece {
            Ok(None) => {}
            Ok(Some(_)) if paired.tokens.len() == limits::FILE_TOKENS => {
                let limit = grouped(limits::FILE_TOKENS);
                let message =
                    format!("this file passes the limit of {limit} words and signs: split it");
                return Err(report.error(span, message));
            }
            Ok(Some(kind)) => {
                let Err(message) = paired.push(kind, span) else { continue };
                // An earlier fault may well have hidden the partner of this bracket.
                if report.error_count() == errors {
                    report.error(span, message);
                    if let Some(Token { kind, span }) = paired.innermost() {
                        report
                            .other_end(*span, format!("this `{}` is still open", kind.spelling()));
                    }
                }
                break;
            }
            Err(message) => {
                report.error(span, message);
                if report.is_full() {
                    break;
                }
            }
        }
    }
    if report.error_count() != errors {
        return Err(Reported);
    }
    paired.finish().map_err(|(span, message)| report.error(span, message))
}

/// The length of what `text` starts with, and its token if it makes one, or else a message.
fn piece(text: &str) -> (usize, Result<Option<TokenKind>, String>) {
    let blank = text.len() - text.trim_start_matches(is_blank).len();
    let (length, kind) = match text.chars().next().unwrap_or_default() {
        _ if blank > 0 => return (blank, Ok(None)),
        '/' if text.starts_with("//") => return (super::line_length(text), Ok(None)),
        '/' if text.starts_with("/*") => {
            let unclosed = || (text.len(), Err("this `/*` is never closed: add `*/`".into()));
            return comment_length(text).map_or_else(unclosed, |length| (length, Ok(None)));
        }
        '"' | 'r' if strings::starts(text) => {
            let (length, value) = strings::read(text);
            (length, value.map(TokenKind::Text))
        }
        '0'..='9' => {
            let length = number_length(text);
            (length, Ok(TokenKind::Number(text[..length].into())))
        }
        first if starts_word(first) => word(text),
        first => match slips::at(text) {
            Some((length, message)) => (length, Err(message)),
            None => (1, Ok(super::sign(first))),
        },
    };
    (length, kind.and_then(within_limit).map(Some))
}

/// Spaces of any width, and the marks that editors put between words unasked.
fn is_blank(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{200e}' | '\u{200f}' | '\u{feff}')
}

fn starts_word(character: char) -> bool {
    character == '_' || is_xid_start(character)
}

fn word(text: &str) -> (usize, Result<TokenKind, String>) {
    let body = text.strip_prefix("r#").filter(|body| body.starts_with(starts_word)).unwrap_or(text);
    let after = body.trim_start_matches(is_xid_continue);
    let written = &body[..body.len() - after.len()];
    // As in Rust, two spellings of one accent are one word.
    let word = if written.is_ascii() { written.into() } else { written.nfc().collect() };
    (text.len() - after.len(), Ok(TokenKind::Word(word)))
}

fn within_limit(kind: TokenKind) -> Result<TokenKind, String> {
    let (what, length) = match &kind {
        TokenKind::Word(text) | TokenKind::Text(text) => ("name", text.len()),
        TokenKind::Number(text) => ("number", text.len()),
        _ => return Ok(kind),
    };
    if length > limits::NAME_BYTES {
        let limit = grouped(limits::NAME_BYTES);
        return Err(format!("this {what} passes the limit of {limit} bytes: shorten it"));
    }
    Ok(kind)
}

/// Block comments nest, as Rust's do.
fn comment_length(text: &str) -> Option<usize> {
    let (mut depth, mut at) = (0usize, 0);
    loop {
        match text.as_bytes().get(at..at + 2)? {
            b"/*" => (depth, at) = (depth + 1, at + 2),
            b"*/" if depth == 1 => return Some(at + 2),
            b"*/" => (depth, at) = (depth - 1, at + 2),
            _ => at += 1,
        }
    }
}
