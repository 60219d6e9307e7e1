//! What a result holds: its slots and its items.

use std::collections::BTreeMap;

use loot_compiler::model::{Gives, ResultShape, TableId};
use loot_compiler::rust::{Member, Payload};
use proc_macro2::{TokenStream, TokenTree};
use quote::{ToTokens, quote, quote_spanned};

use super::matches::split_match;
use super::{Expander, ident, names_type, number};

impl Expander<'_> {
    /// The id of a member's name in the plan.
    pub(super) fn name_id(&self, id: TableId, member: &Member) -> u32 {
        self.plan.map_or(0, |plan| plan.get(plan.table(id as u32).rows.at(member.rows[0])).name)
    }

    /// The type of a table's items.
    pub(super) fn item_type_of(&self, id: TableId) -> TokenStream {
        if self.model.tables[id].yields_names { names_type() } else { self.item_type.clone() }
    }

    /// The `Maker` of a table's items.
    fn maker(&self, id: TableId) -> TokenStream {
        let has_items = self.model.item_type.is_some() && !self.model.tables[id].yields_names;
        if has_items { quote!(&__LootItem) } else { quote!(__LOOT_PLAN) }
    }

    /// The function that makes an item of the user's type from the id of its name.
    pub(super) fn make_item(&self) -> Option<TokenStream> {
        let item_type = self.model.item_type.as_ref().map(|_| &self.item_type)?;
        // With no plan there are no ids, but rustc can still point at the leaves that have no item.
        let mut items = BTreeMap::new();
        for (id, table) in
            self.model.tables.iter().enumerate().filter(|(_, table)| !table.yields_names)
        {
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
        Some(quote! {
            struct __LootItem;
            impl __loot::ItemType<#item_type> for __LootItem {
                const PLAN: &'static __loot::Plan<'static> = &__LOOT_PLAN;
                #[inline]
                fn make(__name: __loot::u32) -> #item_type { #made }
            }
        })
    }

    pub(super) fn contents(&self, id: TableId) -> TokenStream {
        let (name, item_type) = (self.type_name(id), self.item_type_of(id));
        let (blank, visit) = match (self.plan, self.model.tables[id].kind.shape()) {
            (None, _) => (quote!(::core::unreachable!()), quote!(::core::unreachable!())),
            _ if self.is_under_cap(id) => {
                (quote!(Self(__loot::Slots::BLANK)), quote!(__visitor.parts(&self.0)))
            }
            (_, ResultShape::Enum) => (self.blank_variant(id), self.visit_variant(id)),
            (_, ResultShape::Struct) => (self.blank_fields(id), self.visit_fields(id)),
        };
        let (size, check) = (self.size(id), self.check_size(id));
        quote! {
            impl __loot::Slots for #name {
                const BLANK: Self = #blank;
                const SIZE: __loot::Size = #size;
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
        let quantity = self.shapes[id].has_quantity.then(|| quote!(quantity: 0,));
        quote!(Self { #quantity #(#idents: #blanks),* })
    }

    fn visit_variant(&self, id: TableId) -> TokenStream {
        let (maker, item_type) = (self.maker(id), &self.item_type);
        let own = quote!(__loot::visit_leaf(self, __visitor, #maker));
        let held = |member: &Member| match member.payload {
            Payload::Properties(braces) => self.visit_stack(id, member, braces),
            _ if self.model.tables[id].yields_names => {
                quote!(__loot::visit_names(__held, __visitor))
            }
            _ => quote!(__loot::Parts::<#item_type>::visit(__held, __visitor)),
        };
        self.match_tables(id, held, own.clone()).unwrap_or(own)
    }

    /// Visits the item whose braces gave `__held`.
    fn visit_stack(&self, id: TableId, member: &Member, braces: TableId) -> TokenStream {
        let quantity =
            if self.shapes[braces].has_quantity { quote!(__held.quantity) } else { quote!(1) };
        let (name, maker) = (number(self.name_id(id, member)), self.maker(id));
        quote!(__loot::visit_stack(__held, __visitor, #quantity, #name, #maker))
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
                (Payload::Properties(braces), _, optional) => {
                    let visit = self.visit_stack(id, member, braces);
                    return if optional {
                        quote!(if let __loot::Some(__held) = &self.#field { #visit })
                    } else {
                        quote!({ let __held = &self.#field; #visit })
                    };
                }
                _ if self.model.tables[id].yields_names => {
                    return quote!(__loot::visit_names(&self.#field, __visitor));
                }
                _ => return quote!(__visitor.part(&self.#field)),
            };
            let (name, maker) = (number(self.name_id(id, member)), self.maker(id));
            quote!(__visitor.leaf(#quantity, #name, #maker))
        });
        // The fields of an empty stack were never rolled.
        let empty = self.shapes[id].has_quantity.then(|| {
            quote!(if self.quantity == 0 {
                return;
            })
        });
        quote!(#empty #(#parts;)*)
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
