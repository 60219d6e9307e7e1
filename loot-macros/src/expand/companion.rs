//! The fieldless companion of a named enum.

use loot_compiler::model::TableId;
use loot_compiler::rust::docs;
use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::Expander;

impl Expander<'_> {
    pub(super) fn companion(&self, id: TableId) -> Option<Ident> {
        Some(self.generated(self.shapes[id].companion.as_ref()?, self.model.tables[id].name.span))
    }

    pub(super) fn declare_companion(&self, id: TableId, companion: &Ident) -> TokenStream {
        let table = &self.model.tables[id];
        let (names, idents): (Vec<_>, Vec<_>) = self
            .members(id)
            .map(|(member, ident)| {
                let name = docs::escaped(&table.rows[member.rows[0]].name.text);
                (name, self.declared_member(id, member, ident))
            })
            .unzip();
        let docs = format!(
            "The entries of {}, without what they hold. They sort in source order.",
            docs::escaped(&table.path)
        );
        let visibility = self.visibility(&table.decoration);
        quote! {
            #[doc = #docs]
            #[derive(::core::cmp::PartialEq)]
            #visibility enum #companion { #(#[doc = #names] #idents),* }
        }
    }

    pub(super) fn companion_impls(&self, id: TableId, companion: &Ident) -> TokenStream {
        let (name, idents) = &self.idents[id];
        let count = idents.len();
        // rustc finds `Self::Variant` by a linear search, and `Type::Variant` at once.
        quote! {
            impl #companion {
                /// Every entry, in source order.
                pub const ALL: [Self; #count] = [#(#companion::#idents),*];

                /// The entry's name as it was written.
                #[inline]
                pub fn name(self) -> &'static __loot::str {
                    __loot::entry_name::<#name>(self as __loot::usize)
                }
            }
            // Under a user's `macro_rules!`, rustc would warn of a companion that nothing uses.
            _ = #name::entry;
        }
    }
}
