//! Finds where a Rust type ends, with syn.

use std::ops::Range;

use proc_macro2::{Delimiter, Ident, TokenStream, TokenTree};
use syn::parse::{ParseStream, Parser};

use super::Tokens;
use crate::limits;
use crate::syntax::parse::{RustFault, RustForm};

/// A [`ReadRust`](crate::syntax::parse::ReadRust) for the tokens of an invocation.
pub(super) fn read(
    tokens: &Tokens,
    form: RustForm,
    range: Range<usize>,
) -> Result<usize, RustFault> {
    let (mut shown, mut boundaries) = (Vec::new(), vec![range.start]);
    let (mut has_angles, mut counted) = (false, 0);
    for (tree, end) in tokens.trees(range) {
        let punct = if let TokenTree::Punct(punct) = &tree { Some(punct.as_char()) } else { None };
        has_angles |= punct == Some('<');
        if !matches!(tree, TokenTree::Ident(_)) && punct != Some(':') {
            counted += end - boundaries[shown.len()];
        }
        // Stopping at the usual end saves time, since a game can name thousands of types.
        if counted > limits::TYPE_TOKENS || matches!(punct, Some(',' | ';')) && !has_angles {
            break;
        }
        shown.push(match tree {
            // rustc has parsed a fragment from a `macro_rules!`, and syn could stop inside it.
            TokenTree::Group(group) if group.delimiter() == Delimiter::None => {
                Ident::new("fragment", group.span()).into()
            }
            tree => tree,
        });
        boundaries.push(end);
    }

    let mut unread = 0;
    let parse = |input: ParseStream<'_>| {
        let parsed = match form {
            RustForm::Type => input.parse::<syn::Type>().map(drop),
            RustForm::Path => input.parse::<syn::TypePath>().map(drop),
        };
        unread = input.parse::<TokenStream>()?.into_iter().count();
        parsed
    };
    let parsed = parse.parse2(shown.into_iter().collect());
    let reached = boundaries[boundaries.len() - 1 - unread];
    match parsed {
        Ok(()) => Ok(reached),
        Err(_) if unread == 0 && counted > limits::TYPE_TOKENS => Err(RustFault::TooLong),
        Err(_) => Err(RustFault::At(reached)),
    }
}

#[cfg(test)]
mod tests {
    use crate::rust::Invocation;

    fn compile(source: &str) -> Invocation {
        Invocation::compile(source.parse().unwrap())
    }

    fn errors(source: &str) -> Vec<String> {
        compile(source).diagnostics.into_iter().map(|fault| fault.message).collect()
    }

    #[test]
    fn an_item_type_is_any_type() {
        for written in [
            "Item",
            "::gen::r#type::Item",
            "Item<u16>",
            "Item<Vec<u8>, 3>",
            "<Game as Rules>::Item",
            "&'static str",
            "(u8, [u8; 2])",
        ] {
            let compiled = compile(&format!("type Item = {written}; Sword: 1, Shield: 1"));
            assert_eq!(compiled.diagnostics, [], "{written}");
            let read = compiled.tokens.stream(compiled.model.item_type.unwrap().span);
            assert_eq!(read.to_string().replace(' ', ""), written.replace(' ', ""));
        }
    }

    #[test]
    fn a_path_ends_where_its_entry_or_parameter_goes_on() {
        let compiled = compile(
            "enum Mine(biome: Biome<u8, u16>, deep: bool) {
                Gems: 1 if (biome is Cave) => table!<A: 1 => a::Gem<u8, u8>, B: 1 => table!<C: 1 => c::Gem<u8>>>,
                Ore: 1 => Vein(biome),
            }
            enum Vein(biome: world::Biome<u8, u16>) { Ore: 1 => self::Ore }",
        );
        assert_eq!(compiled.diagnostics, []);
        let links: Vec<_> = compiled.model.links.iter().map(|link| &link.text).collect();
        assert_eq!(links, ["a::Gem<u8,u8>", "c::Gem<u8>", "self::Ore"]);
    }

    #[test]
    fn a_faulty_type_gives_one_error() {
        for (source, found) in [
            ("type Item = ; Sword: 1", "your item type, found `;`"),
            ("type Item = items::; Sword: 1", "your item type, found `;`"),
            ("type Item = Item<u8; Sword: 1", "your item type, found `;`"),
            (&format!("type Item = [({}); 1]; Sword: 1", "u8,".repeat(20)), "a `type` alias"),
            ("Gem: 1 => gems::3, Sword: 1", "a table's name, found `3`"),
            ("enum Mine(luck: &i32) { Ore: 1 }", "a fieldless enum, found `&`"),
        ] {
            let errors = errors(source);
            assert!(matches!(&errors[..], [only] if only.ends_with(found)), "{source}: {errors:?}");
        }
    }

    #[test]
    fn a_type_of_any_depth_is_refused_without_overflow() {
        for (open, close) in [("&", ""), ("A<", ">"), ("(", ")"), ("[", "]"), ("<", "")] {
            for depth in [15, 31, 1_000] {
                let (open, close) = (open.repeat(depth), close.repeat(depth));
                assert!(!errors(&format!("type Item = {open}@{close}; Sword: 1")).is_empty());
            }
        }
    }
}
