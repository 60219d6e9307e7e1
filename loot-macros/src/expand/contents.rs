//! What a result holds: its slots and its items.

use std::collections::BTreeMap;

use loot_compiler::limits;
use loot_compiler::model::{Gives, ResultShape, Size, TableId};
use loot_compiler::rust::{Member, Payload};
use proc_macro2::{TokenStream, TokenTree};
use quote::{ToTokens, quote, quote_spanned};

use super::matches::split_match;
use super::traits::is_table;
use super::{Expander, ident, number};

impl Expander<'_> {
    /// The id of a member's name in the plan.
    pub(super) fn name_id(&self, id: TableId, member: &Member) -> u32 {
        self.plan.map_or(0, |plan| plan.get(plan.table(id as u32).rows.at(member.rows[0])).name)
    }

    /// The function that makes an item from the id of its name.
    pub(super) fn make_item(&self) -> TokenStream {
        let item_type = &self.item_type;
        let signature = quote!(#[inline] fn __loot_item(__name: __loot::u32) -> #item_type);
        if self.model.item_type.is_none() {
            return quote!(#signature { __LOOT_PLAN.names[__name as __loot::usize] });
        }
        // With no plan there are no ids, but rustc can still point at the leaves that have no item.
        let mut items = BTreeMap::new();
        for (id, table) in self.model.tables.iter().enumerate() {
            for member in &self.shapes[id].members {
                let row = &table.rows[member.rows[0]];
                let key = (
                    self.name_id(id, member),
                    row.item.as_ref().map(|item| &item.text).or(member.item.as_ref()),
                );
                match (&row.gives, &row.item, &member.item) {
                    (Gives::Item(_), Some(item), _) => {
                        _ = items
                            .entry(key)
                            .or_insert_with(|| self.invocation.tokens.stream(item.span))
                    }
                    (Gives::Item(_), None, Some(variant)) => {
                        items.entry(key).or_insert_with(|| {
                            let span = self.written_at(row.name.span);
                            let (variant, item_type) =
                                (ident(variant, span), qualifier(item_type, span));
                            quote_spanned!(span=> #item_type::#variant)
                        });
                    }
                    _ => {}
                }
            }
        }
        let arms =
            items.into_iter().map(|((name, _), item)| (number(name).into_token_stream(), item));
        let made =
            split_match(&quote!(__name), arms.collect(), Some(quote!(::core::unreachable!())));
        quote!(#signature { #made })
    }

    pub(super) fn contents(&self, id: TableId) -> TokenStream {
        let (name, item_type) = (self.type_name(id), &self.item_type);
        let (blank, visit) = match (self.plan, self.model.tables[id].kind.shape()) {
            (None, _) => (quote!(::core::unreachable!()), quote!(::core::unreachable!())),
            (_, ResultShape::Enum) => (self.blank_variant(id), self.visit_variant(id)),
            (_, ResultShape::Struct) => (self.blank_fields(id), self.visit_fields(id)),
        };
        let (slots, depth, check) = match self.model.tables[id].size {
            Size { stacks, depth, first_link: None, .. } => {
                (number(stacks).into_token_stream(), number(depth).into_token_stream(), None)
            }
            Size { first_link: Some(_), .. } => self.linked_size(id),
        };
        quote! {
            impl __loot::Slots for #name {
                const BLANK: Self = #blank;
                const SLOTS: __loot::u32 = #slots;
                const DEPTH: __loot::u32 = #depth;
            }
            impl __loot::Parts<#item_type> for #name {
                #[inline]
                fn visit(&self, __visitor: &mut impl __loot::Visitor<#item_type>) {
                    #visit
                }
            }
            #check
        }
    }

    /// Slots and depth as constants for rustc to work out, and its check of the limits.
    fn linked_size(&self, id: TableId) -> (TokenStream, TokenStream, Option<TokenStream>) {
        let (table, members) = (&self.model.tables[id], &self.shapes[id].members);
        let tables: Vec<_> = members
            .iter()
            .filter(|member| is_table(member))
            .filter_map(|member| self.member_type(id, member))
            .collect();
        let leaves = members.iter().filter(|member| !is_table(member)).count() as u32;
        let (combine, leaves) = match table.kind.shape() {
            ResultShape::Enum => (quote!(largest), number(1u8)),
            ResultShape::Struct => (quote!(total), number(leaves)),
        };
        let slots = quote!(__loot::#combine(&[#leaves, #(<#tables as __loot::Slots>::SLOTS),*]));
        let depth = quote!(1 + __loot::largest(&[#(<#tables as __loot::Slots>::DEPTH),*]));

        let (name, stacks, levels, bytes) =
            (self.type_name(id), limits::STACKS, limits::DEPTH as u32, limits::RESULT_BYTES);
        let message = format!(
            "with the tables of other invocations that it rolls, this table passes a limit: {stacks} stacks, {levels} levels or {} KiB",
            bytes / 1024
        );
        let holds = quote! {
            <#name as __loot::Slots>::SLOTS <= #stacks && <#name as __loot::Slots>::DEPTH <= #levels && ::core::mem::size_of::<#name>() <= #bytes
        };
        let check =
            quote_spanned!(self.written_at(table.name.span)=> ::core::assert!(#holds, #message));
        (slots, depth, self.is_named(id).then(|| quote!(const _: () = #check;)))
    }

    fn blank(member: &Member) -> TokenStream {
        match (member.payload, member.optional) {
            (Payload::Unit, _) => quote!(false),
            (_, true) => quote!(__loot::None),
            (Payload::Quantity, false) => quote!(0),
            (_, false) => quote!(__loot::Slots::BLANK),
        }
    }

    fn blank_variant(&self, id: TableId) -> TokenStream {
        let first = self.members(id).next().map(|(member, ident)| {
            let payload =
                (member.payload != Payload::Unit).then(|| Self::blank(member)).into_iter();
            quote!(Self::#ident #((#payload))*)
        });
        first.unwrap_or_default()
    }

    fn blank_fields(&self, id: TableId) -> TokenStream {
        let (blanks, idents): (Vec<_>, Vec<_>) =
            self.members(id).map(|(member, ident)| (Self::blank(member), ident)).unzip();
        quote!(Self { #(#idents: #blanks),* })
    }

    fn visit_variant(&self, id: TableId) -> TokenStream {
        let own = quote!(__loot::visit_leaf(self, __visitor, __loot_item));
        let item_type = &self.item_type;
        let held = quote!(__loot::Parts::<#item_type>::visit(__held, __visitor));
        self.match_tables(id, &held, own.clone()).unwrap_or(own)
    }

    fn visit_fields(&self, id: TableId) -> TokenStream {
        let parts = self.shapes[id].members.iter().map(|member| {
            let field =
                member.ident.as_ref().map(|field| ident(field, proc_macro2::Span::call_site()));
            let quantity = match (member.payload, &field, member.optional) {
                (Payload::Unit, None, _) if self.is_nothing(id, member) => quote!(0),
                (Payload::Unit, Some(field), _) if self.is_nothing(id, member) => {
                    quote!({ _ = self.#field; 0 })
                }
                (Payload::Unit, None, _) => quote!(1),
                (Payload::Unit, ..) => quote!(self.#field as __loot::u32),
                (Payload::Quantity, _, true) => quote!(self.#field.unwrap_or(0)),
                (Payload::Quantity, _, false) => quote!(self.#field),
                _ => return quote!(__visitor.part(&self.#field)),
            };
            let name = number(self.name_id(id, member));
            quote!(__visitor.leaf(#quantity, #name, __loot_item))
        });
        quote!(#(#parts;)*)
    }
}

/// A type as it stands before `::Variant`, with errors in it shown at `span`.
pub(super) fn qualifier(tokens: &TokenStream, span: proc_macro2::Span) -> TokenStream {
    let relocate = |mut token: TokenTree| {
        token.set_span(token.span().located_at(span));
        token
    };
    let located = tokens.clone().into_iter().map(relocate).collect();
    let is_plain_path = tokens.clone().into_iter().all(|token| match token {
        TokenTree::Ident(_) => true,
        TokenTree::Punct(punct) => punct.as_char() == ':',
        TokenTree::Group(_) | TokenTree::Literal(_) => false,
    });
    // rustc finds `<Type>::Variant` by a linear search, and `Type::Variant` at once.
    if is_plain_path { located } else { quote_spanned!(span=> <#located>) }
}
