//! Rust's token trees as the grammar's flat tokens, and the way back.

use std::ops::Range;

use proc_macro2::{Delimiter, Group, Ident, Literal, TokenStream, TokenTree};

use crate::Span;
use crate::syntax::{Token, TokenKind};

/// The tokens of one invocation.
#[derive(Debug)]
pub struct Tokens(Vec<Original>);

#[derive(Debug)]
enum Original {
    Tree(TokenTree),
    /// A group, and the index of its `Close`.
    Open(Group, usize),
    Close(proc_macro2::Span),
}

impl Tokens {
    /// The span of the invocation as a whole.
    pub(super) const ORIGIN: Span = Span::Tokens { first: u32::MAX, last: u32::MAX };

    pub(super) fn flatten(input: TokenStream) -> (Self, Vec<Token>) {
        let (mut originals, mut flat) = (Vec::<Original>::new(), Vec::<Token>::new());
        // Each open group, with the index of its `Open` unless it is transparent.
        let mut open = vec![(input.into_iter(), None::<usize>)];
        while let Some((trees, opened)) = open.last_mut() {
            let index = flat.len();
            let (kind, original) = match (trees.next(), *opened) {
                (None, None) => {
                    open.pop();
                    continue;
                }
                (None, Some(opened)) => {
                    open.pop();
                    let (TokenKind::Open(opener, close), Original::Open(group, end)) =
                        (&mut flat[opened].kind, &mut originals[opened])
                    else {
                        unreachable!("only groups are recorded as open")
                    };
                    (*close, *end) = (index, index);
                    let closer = match opener {
                        '(' => ')',
                        '[' => ']',
                        _ => '}',
                    };
                    (TokenKind::Close(closer), Original::Close(group.span_close()))
                }
                (Some(TokenTree::Group(group)), _) => {
                    let opener = opener(&group);
                    open.push((group.stream().into_iter(), opener.map(|_| index)));
                    let Some(opener) = opener else { continue };
                    (TokenKind::Open(opener, 0), Original::Open(group, 0))
                }
                (Some(TokenTree::Literal(literal)), _) if literal.to_string().starts_with('-') => {
                    // Another procedural macro can hand over a negative number as one token.
                    let mut parts: Vec<TokenTree> =
                        vec![proc_macro2::Punct::new('-', proc_macro2::Spacing::Alone).into()];
                    parts.extend(
                        literal.to_string()[1..].parse::<Literal>().map(TokenTree::Literal),
                    );
                    parts.iter_mut().for_each(|part| part.set_span(literal.span()));
                    open.push((parts.into_iter().collect::<TokenStream>().into_iter(), None));
                    continue;
                }
                (Some(tree), _) => (kind_of(&tree), Original::Tree(tree)),
            };
            flat.push(Token {
                kind,
                span: Span::Tokens { first: index as u32, last: index as u32 },
            });
            originals.push(original);
        }
        (Self(originals), flat)
    }

    /// The Rust spans of the first and the last token of `span`.
    pub fn ends(&self, span: Span) -> (proc_macro2::Span, proc_macro2::Span) {
        let at = |index: u32| match self.0.get(index as usize) {
            Some(Original::Tree(tree)) => tree.span(),
            Some(Original::Open(group, _)) => group.span_open(),
            Some(Original::Close(span)) => *span,
            None => proc_macro2::Span::call_site(),
        };
        match span {
            Span::Tokens { first, last } => (at(first), at(last)),
            Span::File { .. } => (at(u32::MAX), at(u32::MAX)),
        }
    }

    /// The tokens of `span` as they were written.
    pub fn stream(&self, span: Span) -> TokenStream {
        let Span::Tokens { first, last } = span else { return TokenStream::new() };
        self.trees(first as usize..(last as usize).saturating_add(1))
            .map(|(tree, _)| tree)
            .collect()
    }

    /// The word within `span` that spells `text`, with or without `r#`.
    pub fn word(&self, text: &str, span: Span) -> Option<Ident> {
        let Span::Tokens { first, last } = span else { return None };
        self.0.get(first as usize..=last as usize)?.iter().find_map(|original| match original {
            Original::Tree(TokenTree::Ident(word)) => {
                (word.to_string().trim_start_matches("r#") == text).then(|| word.clone())
            }
            _ => None,
        })
    }

    /// The Rust span of the first token of `span`, or of the next if that is a word.
    pub fn past_word(&self, span: Span) -> proc_macro2::Span {
        let Span::Tokens { first, .. } = span else { return self.ends(span).0 };
        let is_word =
            matches!(self.0.get(first as usize), Some(Original::Tree(TokenTree::Ident(_))));
        let at = first + u32::from(is_word);
        self.ends(Span::Tokens { first: at, last: at }).0
    }

    /// The trees that start within `range`, each with the index of the token after it.
    pub(super) fn trees(&self, range: Range<usize>) -> impl Iterator<Item = (TokenTree, usize)> {
        let mut at = range.start;
        std::iter::from_fn(move || {
            loop {
                let original = self.0.get(at).filter(|_| at < range.end)?;
                at += 1;
                match original {
                    Original::Tree(tree) => return Some((tree.clone(), at)),
                    Original::Open(group, close) => {
                        at = close + 1;
                        return Some((group.clone().into(), at));
                    }
                    Original::Close(_) => {}
                }
            }
        })
    }
}

/// How a group opens, or `None` if it is transparent.
///
/// A fragment from a user's `macro_rules!` arrives in an invisible group. It counts as
/// parentheses if it holds an operator, unless it spells a chance or a range.
fn opener(group: &Group) -> Option<char> {
    match group.delimiter() {
        Delimiter::Parenthesis => Some('('),
        Delimiter::Bracket => Some('['),
        Delimiter::Brace => Some('{'),
        Delimiter::None => {
            let puncts = group.stream().into_iter().filter_map(|tree| match tree {
                TokenTree::Punct(punct) => Some(punct.as_char()),
                _ => None,
            });
            let puncts: String = puncts.collect();
            // A lone `=` is an attribute's, as in `doc = concat!(..)`.
            let is_setting =
                puncts.trim_start_matches(':').starts_with('=') && !puncts.contains("==");
            let has_operator =
                puncts.contains(['+', '-', '*', '<', '>', '&', '|', '!']) || puncts.contains("==");
            (has_operator && !is_setting && !puncts.contains(['/', '.'])).then_some('(')
        }
    }
}

fn kind_of(tree: &TokenTree) -> TokenKind {
    let written = match tree {
        TokenTree::Punct(punct) => return TokenKind::Punct(punct.as_char()),
        TokenTree::Literal(literal) => literal.to_string(),
        other => {
            let word = other.to_string();
            return TokenKind::Word(word.strip_prefix("r#").map(String::from).unwrap_or(word));
        }
    };
    if written.starts_with(|c: char| c.is_ascii_digit()) {
        return TokenKind::Number(written);
    }
    match syn::parse2::<syn::LitStr>(tree.clone().into()) {
        Ok(text) if text.suffix().is_empty() => TokenKind::Text(text.value()),
        _ => TokenKind::Literal(written),
    }
}
