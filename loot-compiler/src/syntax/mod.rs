//! The grammar, shared by inline tables, `.loot` files and the values in other data files.

pub(crate) mod ast;

#[cfg(feature = "files")]
pub(crate) mod lex;
pub(crate) mod parse;

pub use ast::{Attribute, Decoration, Name};

use crate::Span;

/// One token. Groups are flat, so that no nesting can overflow the stack.
#[derive(Clone, Debug)]
pub(crate) struct Token {
    pub(crate) kind: TokenKind,
    pub(crate) span: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum TokenKind {
    Word(String),
    /// A numeric literal as written.
    Number(String),
    /// The value of a string literal.
    Text(String),
    /// Any other literal, as written.
    #[cfg(feature = "rust")]
    Literal(String),
    /// Single characters only: a user's macro can change which ones Rust sees as joined.
    Punct(char),
    /// `(`, `[` or `{`, and the index of its `Close`.
    Open(char, usize),
    Close(char),
}

impl TokenKind {
    pub(crate) fn spelling(&self) -> String {
        match self {
            Self::Word(text) | Self::Number(text) => text.clone(),
            #[cfg(feature = "rust")]
            Self::Literal(text) => text.clone(),
            Self::Text(text) => format!("{text:?}"),
            Self::Punct(character) | Self::Open(character, _) | Self::Close(character) => {
                character.to_string()
            }
        }
    }
}
