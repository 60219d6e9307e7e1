//! What a macro that the tool cannot expand may declare.

use std::collections::HashSet;

use proc_macro2::{TokenStream, TokenTree};

use super::Resolver;
use super::scope::{MacroCall, plain};

/// Stands among a macro's words for a `use path::*`, which can bring any name.
const ANY_NAME: &str = "*";

/// The macros of the standard library that are written as statements and declare no type.
pub fn declares_nothing(name: &str) -> bool {
    let name = name.trim_start_matches("debug_");
    let known = "assert assert_eq assert_ne compile_error dbg eprint eprintln panic print println \
        thread_local todo unimplemented unreachable write writeln";
    known.split(' ').any(|known| known == name)
}

/// The words of `tokens`, except where they only lead a path or a method call.
pub fn words(tokens: TokenStream) -> HashSet<String> {
    let (mut words, mut streams) = (HashSet::new(), vec![tokens]);
    while let Some(stream) = streams.pop() {
        let trees: Vec<_> = stream.into_iter().collect();
        let is_sign = |at: usize, wanted: char| matches!(trees.get(at), Some(TokenTree::Punct(sign)) if sign.as_char() == wanted);
        for (at, tree) in trees.iter().enumerate() {
            let leads_path = is_sign(at + 1, ':') && is_sign(at + 2, ':');
            match tree {
                TokenTree::Group(group) => streams.push(group.stream()),
                _ if leads_path && is_sign(at + 3, '*') => _ = words.insert(ANY_NAME.into()),
                // In `use gems::{self}` the word before the braces is a name that is imported.
                TokenTree::Ident(word)
                    if !is_sign(at + 1, '.')
                        && (!leads_path
                            || matches!(trees.get(at + 3), Some(TokenTree::Group(_)))) =>
                {
                    words.insert(plain(word));
                }
                _ => {}
            }
        }
    }
    words
}

impl Resolver {
    /// Whether `name` is a word of the call, or of a `macro_rules!` that it leads to.
    pub(super) fn may_declare(&self, call: &MacroCall, name: &str) -> bool {
        let mut seen = HashSet::new();
        let mut words: Vec<_> = call.words.iter().chain([&call.name]).collect();
        while let Some(word) = words.pop() {
            if word == name || word == ANY_NAME {
                return true;
            }
            if seen.insert(word) {
                words.extend(self.macro_words.get(word).into_iter().flatten());
            }
        }
        false
    }
}
