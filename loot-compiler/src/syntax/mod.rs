//! The grammar, shared by inline tables, `.loot` files and the values in other data files.

pub mod ast;
mod kinds;
pub mod parse;

pub use ast::{Attribute, Decoration, Name};
pub use kinds::{KINDS, Spelling};

use crate::Span;

/// One token. Groups are flat, so that no nesting can overflow the stack.
#[derive(Clone, Debug)]
pub struct Token {
    /// What it is.
    pub kind: TokenKind,
    /// Where it is.
    pub span: Span,
}

/// The kinds of token.
#[derive(Clone, Debug, PartialEq)]
pub enum TokenKind {
    /// An identifier or a keyword, without any `r#`.
    Word(String),
    /// A numeric literal as written.
    Number(String),
    /// The value of a string literal.
    Text(String),
    /// Any other literal, as written.
    Literal(String),
    /// Single characters only: a user's macro can change which ones Rust sees as joined.
    Punct(char),
    /// `(`, `[` or `{`, and the index of its `Close`.
    Open(char, usize),
    /// `)`, `]` or `}`.
    Close(char),
}

impl TokenKind {
    /// The token as it would be written.
    pub fn spelling(&self) -> String {
        match self {
            Self::Word(text) | Self::Number(text) | Self::Literal(text) => text.clone(),
            Self::Text(text) => format!("{text:?}"),
            Self::Punct(character) | Self::Open(character, _) | Self::Close(character) => {
                character.to_string()
            }
        }
    }
}
