//! What an invocation has once: its plan, its sources, and the types that stand for them.

use loot_compiler::model::{Gives, Nest, Target};
use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};

use super::{Expander, names_type};
use crate::baked;

impl Expander<'_> {
    pub(super) fn statics(&self) -> TokenStream {
        let plan = baked::plan(self.invocation.emitted.as_ref(), &quote!(__loot));
        let (item_type, make_item) = (&self.item_type, self.make_item());
        let source = match make_item {
            Some(_) => quote!(__loot::source::<_, __LootHome>()),
            None => quote!(__loot::Source::of_names(__LOOT_PLAN)),
        };
        let source = if self.model.links.is_empty() { source } else { self.with_links(&source) };
        let has_names =
            (0..self.shapes.len()).filter(|&id| self.model.tables[id].yields_names).any(|id| {
                self.is_named(id) || self.shapes[id].members.iter().any(|it| it.stacks.is_some())
            });
        let named = quote!(<__LootHome as __loot::Origin<#item_type>>::SOURCE.named());
        let of_names = has_names.then(|| origin(true, &names_type(), &named));
        let of_items = origin(false, item_type, &source);
        quote! {
            static __LOOT_PLAN: __loot::Plan<'static> = #plan;
            #of_items
            #of_names
            impl __loot::Home for __LootHome {
                const PLAN: &'static __loot::Plan<'static> = &__LOOT_PLAN;
            }
            #make_item
        }
    }

    fn with_links(&self, source: &TokenStream) -> TokenStream {
        let item_type = &self.item_type;
        let mut gives_items = vec![false; self.model.links.len()];
        let tables = self.model.tables.iter().filter(|table| !table.yields_names);
        for row in tables.flat_map(|table| &table.rows) {
            if let Gives::Nested(Nest { target: Target::Linked(link, _), .. }) = row.gives {
                gives_items[link] = true;
            }
        }
        let handles = self.model.links.iter().enumerate().map(|(link, written)| {
            let (path, span) = (self.link(link), self.written_at(written.span));
            quote_spanned!(span=> <#path>::table())
        });
        let links = handles.clone().zip(gives_items).map(|(handle, gives_items)| {
            if gives_items { handle } else { quote!(__loot::stand_in(#handle)) }
        });
        quote! {
            __loot::Source {
                links: { static __LINKS: &[__loot::Table<'static, #item_type>] = &[#(#links),*]; &__LINKS },
                named_links: &(&[#(__loot::by_names(#handles)),*] as &[_]),
                ..#source
            }
        }
    }
}

/// The `Origin` of some tables, and the function that gives their handles.
pub(super) fn origin_names(yields_names: bool) -> (TokenStream, TokenStream) {
    if yields_names {
        (quote!(__LootNames), quote!(__loot_by_names))
    } else {
        (quote!(__LootHome), quote!(__loot_table))
    }
}

fn origin(yields_names: bool, item_type: &TokenStream, source: &TokenStream) -> TokenStream {
    let (origin, function) = origin_names(yields_names);
    // It is `pub` since impls for public types name it, but no path reaches it.
    quote! {
        pub struct #origin;
        impl __loot::Origin<#item_type> for #origin {
            const SOURCE: __loot::Source<'static, #item_type> = #source;
        }
        #[inline]
        const fn #function(__index: __loot::u32) -> __loot::Table<'static, #item_type> {
            <#origin as __loot::Origin<#item_type>>::SOURCE.table(__index)
        }
    }
}
