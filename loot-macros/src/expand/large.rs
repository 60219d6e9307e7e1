//! Enums with many variants. rustc's memory grows with the square of a `match`, its own derives included.

use loot_compiler::model::{Kind, TableId};
use loot_compiler::rust::Payload;
use proc_macro2::TokenStream;
use quote::quote;

use super::{Expander, index};

/// The most arms in one `match`.
const MOST_ARMS: usize = 256;

/// A `match` on `subject`, split into closures if it is long. The arms, with `otherwise` if
/// there is one, cover every value.
pub(super) fn split_match(
    subject: &TokenStream,
    arms: Vec<(TokenStream, TokenStream)>,
    otherwise: Option<TokenStream>,
) -> TokenStream {
    if arms.len() <= MOST_ARMS {
        let (arms, otherwise) = (
            arms.iter().map(|(pattern, value)| quote!(#pattern => #value,)),
            otherwise.into_iter(),
        );
        return quote!(match #subject { #(#arms)* #(_ => #otherwise,)* });
    }
    let otherwise = otherwise.unwrap_or_else(|| quote!(::core::unreachable!()));
    let chunks = arms.chunks(MOST_ARMS).map(|chunk| {
        let arms = chunk.iter().map(|(pattern, value)| quote!(#pattern => #value,));
        quote!(|| ::core::option::Option::Some(match #subject { #(#arms)* _ => return ::core::option::Option::None }))
    });
    quote!({
        let __found = ::core::option::Option::None;
        #(let __found = ::core::option::Option::or_else(__found, #chunks);)*
        match __found {
            ::core::option::Option::Some(__found) => __found,
            ::core::option::Option::None => #otherwise,
        }
    })
}

impl Expander<'_> {
    pub(super) fn is_large(&self, id: TableId) -> bool {
        self.model.tables[id].kind == Kind::One && self.shapes[id].members.len() > MOST_ARMS
    }

    pub(super) fn has_payloads(&self, id: TableId) -> bool {
        self.shapes[id]
            .members
            .iter()
            .any(|member| member.ident.is_some() && member.payload != Payload::Unit)
    }

    /// The position of the variant of `self`, a reference to an enum.
    pub(super) fn position(&self, id: TableId) -> TokenStream {
        if self.is_large(id) { quote!(self.__loot_variant().0) } else { self.match_position(id) }
    }

    fn match_position(&self, id: TableId) -> TokenStream {
        if !self.has_payloads(id) && self.members(id).next().is_some() {
            return quote!(*self as ::core::primitive::usize);
        }
        let arms = self.members(id).enumerate().map(|(at, (_, ident))| {
            (quote!(Self::#ident { .. }), quote::ToTokens::into_token_stream(index(at)))
        });
        split_match(&quote!(*self), arms.collect(), None)
    }

    /// The traits that a large enum does not derive.
    pub(super) fn large_impls(&self, id: TableId) -> TokenStream {
        if !self.is_large(id) {
            return TokenStream::new();
        }
        let (name, position, companion) =
            (self.type_name(id), self.match_position(id), self.companion(id).into_iter());
        let idents = self.shapes[id]
            .members
            .iter()
            .filter_map(|member| Some(member.ident.as_ref()?.trim_start_matches("r#")));
        let with_payloads = self.members(id).filter(|(member, _)| member.payload != Payload::Unit);
        let arms = with_payloads
            .map(|(_, ident)| (quote!(Self::#ident(__held)), quote!(__loot::payload(__held))));
        let payload =
            split_match(&quote!(self), arms.collect(), Some(quote!(::core::option::Option::None)));
        let compare = self.has_payloads(id).then(|| {
            quote! {
                impl ::core::cmp::PartialEq for #name {
                    fn eq(&self, other: &Self) -> ::core::primitive::bool {
                        self.__loot_variant().equals(other.__loot_variant())
                    }
                }
                impl ::core::cmp::Eq for #name {}
                impl ::core::hash::Hash for #name {
                    fn hash<__H: ::core::hash::Hasher>(&self, hasher: &mut __H) {
                        self.__loot_variant().feed(hasher);
                    }
                }
            }
        });
        quote! {
            const _: () = {
                static __IDENTS: &[&::core::primitive::str] = &[#(#idents),*];
                impl #name {
                    fn __loot_variant(&self) -> __loot::Variant<'_> {
                        __loot::Variant(#position, #payload)
                    }
                }
                impl ::core::fmt::Debug for #name {
                    fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                        self.__loot_variant().debug(__IDENTS, f)
                    }
                }
                #(impl ::core::fmt::Debug for #companion {
                    fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                        f.write_str(__IDENTS[*self as ::core::primitive::usize])
                    }
                })*
                #compare
            };
        }
    }
}
