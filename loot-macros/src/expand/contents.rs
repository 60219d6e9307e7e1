//! What a result holds: its slots and its items.

use std::collections::HashSet;

use loot_compiler::model::{Gives, ResultShape, TableId};
use loot_compiler::rust::{Member, Payload};
use loot_runtime::plan::Plan;
use loot_runtime::typed::MOST_LEAVES;
use proc_macro2::{Ident, Literal, TokenStream, TokenTree};
use quote::{ToTokens, quote, quote_spanned};

use super::matches::split_match;
use super::{Expander, ident, names_type, number};

impl Expander<'_> {
    /// The id of a member's name in the plan.
    pub(super) fn name_id(&self, id: TableId, member: &Member) -> u32 {
        let row =
            |plan: Plan<'_>| plan.view(plan.table_view(id as u32).rows().at(member.rows[0])).name();
        self.plan.map_or(0, row)
    }

    /// The type of a table's items.
    pub(super) fn item_type_of(&self, id: TableId) -> TokenStream {
        if self.model.tables[id].yields_names { names_type() } else { self.item_type.clone() }
    }

    /// The `Maker` of a table's items.
    fn maker(&self, id: TableId) -> TokenStream {
        let has_items = self.model.item_type.is_some() && !self.model.tables[id].yields_names;
        if has_items { quote!(&__LootHome) } else { quote!(__LOOT_PLAN) }
    }

    /// The function that makes an item of the user's type from the id of its name.
    pub(super) fn make_item(&self) -> Option<TokenStream> {
        let item_type = self.model.item_type.as_ref().map(|_| &self.item_type)?;
        // With no plan there are no ids, but rustc can still point at the leaves that have no item.
        let (mut seen, mut arms) = (HashSet::new(), Vec::new());
        for id in (0..self.shapes.len()).filter(|&id| !self.model.tables[id].yields_names) {
            for member in &self.shapes[id].members {
                let (row, name) = (self.first_row(id, member), self.name_id(id, member));
                let text = row.item.as_ref().map(|item| &item.text).or(member.item.as_ref());
                let Some(text) = text.filter(|_| matches!(row.gives, Gives::Item(_))) else {
                    continue;
                };
                if !seen.insert((name, text)) {
                    continue;
                }
                let item = match &row.item {
                    Some(item) => self.invocation.tokens.stream(item.span),
                    None => {
                        let span = self.written_at(row.name.span);
                        let (variant, item_type) = (ident(text, span), qualifier(item_type, span));
                        quote_spanned!(span=> #item_type::#variant)
                    }
                };
                arms.push((number(name).into_token_stream(), item));
            }
        }
        let made = split_match(&quote!(__name), arms, Some(quote!(::core::unreachable!())));
        Some(quote! {
            impl __loot::ItemType<#item_type> for __LootHome {
                #[inline]
                fn make(__name: __loot::u32) -> #item_type { #made }
            }
        })
    }

    pub(super) fn contents(&self, id: TableId) -> TokenStream {
        let (name, item_type) = (self.type_name(id), self.item_type_of(id));
        let (blank, visit) = match (self.plan, self.model.tables[id].kind.shape()) {
            (None, _) => (quote!(::core::unreachable!()), quote!(::core::unreachable!())),
            _ if self.is_opaque(id) => {
                (quote!(Self(__loot::Slots::BLANK)), quote!(__visitor.parts(&self.0)))
            }
            (_, ResultShape::Enum) => (self.blank_variant(id), self.visit_variant(id)),
            (_, ResultShape::Struct) => (self.blank_fields(id), self.visit_fields(id)),
        };
        let (facts, check) = (self.facts(id), self.check_size(id));
        let size = self.model.tables[id].first_link.map(|_| self.size(id)).into_iter();
        let always = self.is_inlined[id].then(|| quote!((always)));
        quote! {
            impl __loot::Slots for #name {
                const FACTS: &'static [__loot::u8] = #facts;
                const BLANK: Self = #blank;
                #(const SIZE: __loot::Size = #size;)*
            }
            impl __loot::Parts<#item_type> for #name {
                #[inline #always]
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
        let maker = self.maker(id);
        let leaf = quote!(__loot::visit_leaf(__visitor, self, #maker));
        let by_table = self.visit_table(id, quote!(__loot::visit_held));
        let by_table = quote!(#by_table(__visitor, __held));
        let held = |member: &Member| match member.payload {
            Payload::Properties(braces) => self.visit_stack(id, member, braces),
            _ => by_table.clone(),
        };
        self.match_tables(id, held, leaf.clone()).unwrap_or(leaf)
    }

    /// The function that visits the result of a sub-table: `usual`, except inside braces.
    fn visit_table(&self, id: TableId, usual: TokenStream) -> TokenStream {
        if self.model.tables[id].yields_names { quote!(__loot::visit_names) } else { usual }
    }

    /// Visits the item whose braces gave `__held`.
    fn visit_stack(&self, id: TableId, member: &Member, braces: TableId) -> TokenStream {
        let quantity =
            if self.shapes[braces].has_quantity { quote!(__held.quantity) } else { quote!(1) };
        let (name, maker) = (number(self.name_id(id, member)), self.maker(id));
        quote!(__loot::visit_stack(__visitor, __held, #quantity, #name, #maker))
    }

    /// The quantity of a member of a struct that is one bare stack.
    fn leaf_field(&self, id: TableId, member: &Member) -> TokenStream {
        match (field(member), self.is_nothing(id, member)) {
            (None, is_nothing) => (!is_nothing).into_token_stream(),
            (Some(field), true) => quote!({ _ = self.#field; false }),
            (Some(field), false) => quote!(self.#field),
        }
    }

    fn visit_fields(&self, id: TableId) -> TokenStream {
        let is_leaf = |member: &Member| matches!(member.payload, Payload::Unit | Payload::Quantity);
        let runs = self.shapes[id].members.chunk_by(|one, next| is_leaf(one) && is_leaf(next));
        let parts = runs.flat_map(|run| run.chunks(MOST_LEAVES)).map(|run| {
            let (member, field) = (&run[0], field(&run[0]));
            if is_leaf(member) {
                let leaves = run.iter().map(|member| self.leaf_field(id, member));
                let names = run.iter().map(|member| Literal::u32_suffixed(self.name_id(id, member)));
                let maker = self.maker(id);
                return quote!(__loot::visit_leaves(__visitor, (#(#leaves,)*), [#(#names),*], #maker));
            }
            let Payload::Properties(braces) = member.payload else {
                let visit = self.visit_table(id, quote!(__loot::visit_part));
                return quote!(#visit(__visitor, &self.#field));
            };
            let visit = self.visit_stack(id, member, braces);
            if member.optional {
                quote!(if let __loot::Some(__held) = &self.#field { #visit })
            } else {
                quote!({ let __held = &self.#field; #visit })
            }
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

fn field(member: &Member) -> Option<Ident> {
    member.ident.as_ref().map(|field| ident(field, proc_macro2::Span::call_site()))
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
