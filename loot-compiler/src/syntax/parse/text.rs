//! Tokens that are kept as text: Rust types and paths, and quotations for messages.

use std::ops::Range;

use super::{Parsed, Parser};
use crate::diagnostic::{Reported, quoted};
use crate::limits;
use crate::syntax::TokenKind;
use crate::syntax::ast::Rust;

/// What part of Rust's grammar is expected.
#[derive(Clone, Copy)]
pub(crate) enum RustForm {
    /// Only `type Item` takes any type.
    Type,
    /// A type that is named by a path.
    Path,
}

/// Why a Rust type could not be read.
#[cfg_attr(not(feature = "rust"), expect(dead_code, reason = "only Rust tokens have such faults"))]
pub(crate) enum RustFault {
    /// The token with this index does not fit.
    At(usize),
    /// It has too many tokens.
    TooLong,
}

/// Reads a [`RustForm`] from the first of these tokens, and gives the index of the token after it.
pub(crate) type ReadRust<'a> = &'a dyn Fn(RustForm, Range<usize>) -> Result<usize, RustFault>;

impl Parser<'_> {
    /// The tokens from `start` to here, to pass through.
    pub(super) fn rust_since(&self, start: usize) -> Rust {
        let text = self.tokens[start..self.at].iter().map(|token| token.kind.spelling()).collect();
        Rust { text, span: self.tokens[start].span.to(self.previous()) }
    }

    /// A Rust type. A file can only name one by a plain path.
    pub(super) fn rust_type(&mut self, form: RustForm, what: &str) -> Parsed<Rust> {
        let Some(read_rust) = self.read_rust else { return self.path(what) };
        let start = self.at;
        match read_rust(form, start..self.end) {
            Ok(end) => {
                self.at = end;
                Ok(self.rust_since(start))
            }
            Err(RustFault::TooLong) => {
                let message = format!(
                    "this type passes the limit of {} tokens: name it with a `type` alias",
                    limits::TYPE_TOKENS
                );
                Err(self.error_here(message))
            }
            Err(RustFault::At(fault)) => {
                self.at = fault;
                let reported = self.expected(what);
                self.at = start;
                Err(reported)
            }
        }
    }

    /// The error for the path of a table or a constant in a file, which comes next.
    pub(super) fn refuse_path(&mut self, what: &str) -> Reported {
        let Ok(path) = self.path(what) else { return Reported };
        let name = path.type_name();
        let message = format!(
            "{} is a path into Rust, which a file cannot follow: write {}, and declare it in this \
             file or in one that is read with it",
            quoted(&path.text),
            quoted(name)
        );
        self.report.error(path.span, message)
    }

    /// Words joined by `::`.
    pub(super) fn path(&mut self, what: &str) -> Parsed<Rust> {
        let start = self.at;
        self.eat("::");
        loop {
            self.word(what)?;
            if !self.eat("::") {
                return Ok(self.rust_since(start));
            }
        }
    }

    /// The tokens from `start` to here, spaced to read well in a message.
    pub(super) fn text_since(&self, start: usize) -> String {
        let mut text = String::new();
        let (mut after_value, mut braces) = (false, 0usize);
        for token in &self.tokens[start..self.at] {
            let spelling = token.kind.spelling();
            let is_value = !matches!(
                token.kind,
                TokenKind::Punct(_) | TokenKind::Open(..) | TokenKind::Close(_)
            );
            let is_sign = matches!(spelling.as_str(), "+" | "*" | "-");
            let after_operator = text.ends_with([',', '+', '*'])
                || text.ends_with(['=', '<', '>']) && spelling != "=" && !text.ends_with("..=")
                || text.ends_with(" -") && !text.ends_with(", -");
            let compares = braces > 0
                && matches!(token.kind, TokenKind::Punct('<' | '>' | '=' | '!'))
                && (after_value || text.ends_with('}'));
            let at_brace = text.ends_with('{') && !after_value
                || matches!(token.kind, TokenKind::Open('{', _) | TokenKind::Close('}'));
            let at_bar =
                spelling == "|" && !text.ends_with('|') || spelling != "|" && text.ends_with('|');
            let is_apart = after_operator || compares || at_brace || at_bar;
            if after_value && (is_value || is_sign) || is_apart {
                text.push(' ');
            }
            match token.kind {
                TokenKind::Open('{', _) => braces += 1,
                TokenKind::Close('}') => braces = braces.saturating_sub(1),
                _ => {}
            }
            text += &spelling;
            after_value = is_value;
        }
        text
    }
}
