//! The standard traits, and how an enum takes itself apart for them.

use loot_compiler::model::TableId;
use loot_compiler::rust::{Member, Payload};
use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::matches::{MOST_ARMS, split_match};
use super::{Expander, index};

fn is_table(member: &Member) -> bool {
    matches!(
        member.payload,
        Payload::Table(_) | Payload::Properties(_) | Payload::Linked(_) | Payload::Stacks
    )
}

impl Expander<'_> {
    /// The type of a table with a cap is a struct, whatever its kind.
    pub(super) fn is_enum(&self, id: TableId) -> bool {
        self.model.tables[id].kind.is_exclusive() && !self.is_opaque(id)
    }

    fn has_payloads(&self, id: TableId) -> bool {
        self.shapes[id].members.iter().any(|it| it.ident.is_some() && it.payload != Payload::Unit)
    }

    /// A derived `PartialEq` lets a constant be a pattern, so only a very large enum goes without.
    fn derives_equality(&self, id: TableId) -> bool {
        self.shapes[id].members.len() <= MOST_ARMS || !self.has_payloads(id)
    }

    /// Whether a struct shows a visitor each field as it is, which then serves `Debug` and `Hash`.
    fn shows_every_field(&self, id: TableId) -> bool {
        let is_shown = |member: &Member| match member.payload {
            Payload::Properties(_) => !member.optional,
            _ => member.ident.is_none() || !self.is_nothing(id, member),
        };
        let shape = &self.shapes[id];
        !self.is_opaque(id) && !shape.has_quantity && shape.members.iter().all(is_shown)
    }

    pub(super) fn derives(&self, id: TableId) -> Option<TokenStream> {
        if self.is_enum(id) || self.shows_every_field(id) {
            let is_derived = !self.is_enum(id) || self.derives_equality(id);
            return is_derived.then(|| quote!(#[derive(::core::cmp::PartialEq)]));
        }
        Some(quote!(#[derive(::core::fmt::Debug, ::core::cmp::PartialEq, ::core::hash::Hash)]))
    }

    /// The traits that are not derived, for every type.
    pub(super) fn standard_impls(&self) -> TokenStream {
        let (mut all, mut structs, mut enums) = (Vec::new(), Vec::new(), Vec::new());
        let (mut entries, mut tables) = (Vec::new(), Vec::new());
        for id in (0..self.shapes.len()).filter(|&id| self.has_type(id)) {
            let name = &self.idents[id].0;
            all.push(name.clone());
            all.extend(self.shapes[id].members.iter().filter_map(|it| self.list_name(id, it)));
            if self.is_enum(id) {
                enums.push(name);
            } else if self.shows_every_field(id) {
                structs.push(name);
            }
            if let Some(companion) = self.companion(id) {
                entries.push(companion);
                tables.push(name);
            }
        }
        quote! {
            __loot::standard_impls! {
                all [#(#all)* #(#entries)*]
                structs [#(#structs)*]
                enums [#(#enums)*]
                entries [#(#entries of #tables)*]
            }
        }
    }

    /// What the runtime needs of an enum for those.
    pub(super) fn variants(&self, id: TableId) -> TokenStream {
        if !self.is_enum(id) {
            return TokenStream::new();
        }
        let name = self.type_name(id);
        let equality = (!self.derives_equality(id)).then(|| {
            quote! {
                impl ::core::cmp::PartialEq for #name {
                    fn eq(&self, other: &Self) -> __loot::bool { __loot::equals(self, other) }
                }
            }
        });
        let split = self.split(id);
        quote! {
            #equality
            impl __loot::Variants for #name {
                type Home = __LootHome;
                #[inline(always)]
                fn split(&self) -> (__loot::usize, __loot::u32) { #split }
            }
        }
    }

    /// Takes a variant apart with no branch, since a roll has just made it unpredictable.
    fn split(&self, id: TableId) -> TokenStream {
        let (name, members) = (self.type_name(id), self.members(id).collect::<Vec<_>>());
        if !self.has_payloads(id) && !members.is_empty() {
            return quote!((*self as __loot::usize, 0));
        }
        let holds = |(member, _): &(&Member, Ident)| member.payload == Payload::Quantity;
        if members.len() > MOST_ARMS || members.is_empty() {
            let arms =
                members.iter().enumerate().map(|(at, member)| match (index(at), &member.1) {
                    (at, ident) if holds(member) => {
                        (quote!(#name::#ident(__held)), quote!((#at, __held)))
                    }
                    (at, ident) => (quote!(#name::#ident { .. }), quote!((#at, 0))),
                });
            return split_match(&quote!(*self), arms.collect(), None);
        }
        let (idents, positions) = (&self.idents[id].1, (0..members.len()).map(index));
        let fields = members
            .iter()
            .map(|(member, _)| (member.payload != Payload::Unit).then(|| quote!({ .. })));
        let position = quote!(match *self { #(#name::#idents #fields => #positions,)* });
        let holders: Vec<_> =
            members.iter().filter(|it| holds(it)).map(|(_, ident)| ident).collect();
        let otherwise = (holders.len() < members.len()).then(|| quote!(_ => 0));
        let quantity = quote!({ #(#name::#holders(__held))|* => __held, #otherwise });
        match members.split(|member| !holds(member)).filter(|run| !run.is_empty()).count() {
            0 => quote!((#position, 0)),
            // A test for one run of neighbours compiles to a comparison, and any other to a branch.
            1 => quote!((#position, match *self #quantity)),
            _ => {
                let empty = holders[0];
                quote! {
                    let __position = #position;
                    (__position, match *__loot::holder(self, __position, &#name::#empty(0)) #quantity)
                }
            }
        }
    }

    /// A `match` on `self` that gives `held` for the variants with a sub-table, if there are any.
    pub(super) fn match_tables(
        &self,
        id: TableId,
        held: impl Fn(&Member) -> TokenStream,
        otherwise: TokenStream,
    ) -> Option<TokenStream> {
        let name = self.type_name(id);
        let tables = self.members(id).filter(|(member, _)| is_table(member));
        let arms: Vec<_> =
            tables.map(|(member, ident)| (quote!(#name::#ident(__held)), held(member))).collect();
        let otherwise = (arms.len() < self.shapes[id].members.len()).then_some(otherwise);
        (!arms.is_empty()).then(|| split_match(&quote!(self), arms, otherwise))
    }
}
