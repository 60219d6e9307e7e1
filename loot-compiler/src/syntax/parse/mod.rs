//! A parser that knows the likely mistakes, says the right spelling and carries on.

mod assertion;
mod attribute;
mod choice;
mod declaration;
mod entry;
mod expr;
mod file;
mod nested;
mod parts;
mod patch;
mod table;
pub(crate) mod target;
mod terms;
mod text;

pub(crate) use terms::sides_of_die;
#[cfg(feature = "rust")]
pub(crate) use text::RustFault;
pub(crate) use text::{ReadRust, RustForm};

use super::ast::Name;
use super::{Token, TokenKind};
use crate::diagnostic::{Reported, quoted};
use crate::{Report, Span, limits};

/// What was read, unless an error was reported.
pub type Parsed<T> = Result<T, Reported>;

/// Reads tokens, and reports their faults.
pub struct Parser<'a> {
    tokens: &'a [Token],
    at: usize,
    /// The end of the group being read.
    end: usize,
    /// Stands in for the place of an error when there are no tokens.
    origin: Span,
    /// How many operands the current expression has so far.
    operands: usize,
    /// `None` for the text of a file.
    read_rust: Option<ReadRust<'a>>,
    /// How many entries have been read.
    pub entries: usize,
    /// The table being read, in a file.
    table: Option<String>,
    report: &'a mut Report,
}

impl<'a> Parser<'a> {
    /// For the tokens of a file. With no tokens, an error is shown at `origin`.
    pub fn new(tokens: &'a [Token], origin: Span, report: &'a mut Report) -> Self {
        Self {
            tokens,
            at: 0,
            end: tokens.len(),
            origin,
            operands: 0,
            read_rust: None,
            entries: 0,
            table: None,
            report,
        }
    }

    /// For tokens that come from Rust source.
    #[cfg(feature = "rust")]
    pub(crate) fn with_rust(self, read_rust: ReadRust<'a>) -> Self {
        Self { read_rust: Some(read_rust), ..self }
    }

    fn in_file(&self) -> bool {
        self.read_rust.is_none()
    }

    /// Whether the current group has been read to its end.
    pub fn done(&self) -> bool {
        self.at >= self.end
    }

    fn peek(&self, ahead: usize) -> Option<&'a TokenKind> {
        self.tokens[..self.end].get(self.at + ahead).map(|token| &token.kind)
    }

    /// Steps over one token or one whole group.
    fn bump(&mut self) {
        match self.peek(0) {
            Some(TokenKind::Open(_, close)) => self.at = close + 1,
            Some(_) => self.at += 1,
            None => {}
        }
    }

    /// The next token or group, or the last one read if there is none.
    fn span(&self) -> Span {
        match self.peek(0) {
            Some(TokenKind::Open(_, close)) => {
                self.tokens[self.at].span.to(self.tokens[*close].span)
            }
            Some(_) => self.tokens[self.at].span,
            None => self.previous(),
        }
    }

    fn previous(&self) -> Span {
        self.at.checked_sub(1).map_or(self.origin, |at| self.tokens[at].span)
    }

    fn word_at(&self, ahead: usize) -> Option<&'a str> {
        if let Some(TokenKind::Word(word)) = self.peek(ahead) { Some(word) } else { None }
    }

    fn is_name_at(&self, ahead: usize) -> bool {
        matches!(self.peek(ahead), Some(TokenKind::Word(_) | TokenKind::Text(_)))
    }

    fn is_number_at(&self, ahead: usize) -> bool {
        matches!(self.peek(ahead), Some(TokenKind::Number(_)))
    }

    /// Moves to the first token or group at which `stops` holds, or else to the end.
    fn skip_until(&mut self, stops: impl Fn(&mut Self) -> bool) {
        while !self.done() && !stops(self) {
            self.bump();
        }
    }

    /// Whether `found` holds at a token or a group up ahead, before `ends` does. It looks no further
    /// than an expression can be long, so that asking at every token is not quadratic.
    fn finds_ahead(&mut self, found: fn(&Self) -> bool, ends: &dyn Fn(&Self) -> bool) -> bool {
        let start = self.at;
        for _ in 0..8 * limits::OPERANDS {
            if self.done() || ends(self) || found(self) {
                break;
            }
            self.bump();
        }
        let is_found = found(self);
        self.at = start;
        is_found
    }

    fn punct_at(&self, ahead: usize, punct: &str) -> bool {
        punct.chars().zip(ahead..).all(|(c, at)| self.peek(at) == Some(&TokenKind::Punct(c)))
    }

    fn group_at(&self, ahead: usize, opener: char) -> bool {
        matches!(self.peek(ahead), Some(TokenKind::Open(found, _)) if *found == opener)
    }

    fn eat(&mut self, punct: &str) -> bool {
        let found = self.punct_at(0, punct);
        self.at += if found { punct.len() } else { 0 };
        found
    }

    fn eat_word(&mut self, word: &str) -> bool {
        let found = self.word_at(0) == Some(word);
        self.at += usize::from(found);
        found
    }

    /// Reports that the next token is not `what`.
    pub fn expected(&mut self, what: &str) -> Reported {
        let message = match self.peek(0) {
            Some(found) => format!("expected {what}, found {}", quoted(&found.spelling())),
            None => format!("expected {what}"),
        };
        self.report.error(self.span(), message)
    }

    /// Reports an error at the next token or group.
    fn error_here(&mut self, message: impl Into<String>) -> Reported {
        self.report.error(self.span(), message)
    }

    /// Requires the end of the current group.
    fn finish(&mut self, what: &str) -> Parsed<()> {
        if self.done() { Ok(()) } else { Err(self.expected(what)) }
    }

    /// Reads the inside of the next group, and moves past it whatever happens there.
    fn group<T>(&mut self, inside: impl FnOnce(&mut Self) -> T) -> T {
        let Some(&TokenKind::Open(_, close)) = self.peek(0) else { return inside(self) };
        let outer_end = std::mem::replace(&mut self.end, close);
        self.at += 1;
        let result = inside(self);
        (self.at, self.end) = (close + 1, outer_end);
        result
    }

    /// Reads the inside of the next group, which `read` must use up. `end` names what may follow it.
    fn enclosed<T>(&mut self, read: fn(&mut Self) -> Parsed<T>, end: &str) -> Parsed<T> {
        self.group(|inside| {
            let value = read(inside)?;
            inside.finish(end).map(|()| value)
        })
    }

    /// Reads items up to the end of the current group, with `,` between them.
    pub fn separated<T>(&mut self, item: fn(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        let mut items = Vec::new();
        while !self.done() {
            items.push(item(self)?);
            if !self.eat(",") {
                self.finish("`,`")?;
            }
        }
        Ok(items)
    }

    fn word(&mut self, what: &str) -> Parsed<Name> {
        if self.word_at(0).is_some() { self.name(what) } else { Err(self.expected(what)) }
    }

    /// A word or a string.
    fn name(&mut self, what: &str) -> Parsed<Name> {
        let Some(TokenKind::Word(text) | TokenKind::Text(text)) = self.peek(0) else {
            return Err(self.expected(what));
        };
        self.bump();
        Ok(Name { text: text.clone(), span: self.previous() })
    }
}
