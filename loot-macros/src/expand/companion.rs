//! The fieldless companion of a named enum.

use loot_compiler::model::TableId;
use loot_compiler::rust::docs;
use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::Expander;
use super::traits::marker_impls;

impl Expander<'_> {
    pub(super) fn companion(&self, id: TableId) -> Option<Ident> {
        Some(self.generated(self.shapes[id].companion.as_ref()?, self.model.tables[id].name.span))
    }

    pub(super) fn declare_companion(&self, id: TableId, companion: &Ident) -> TokenStream {
        let table = &self.model.tables[id];
        let variants = self.members(id).map(|(member, ident)| {
            let docs = docs::escaped(&table.rows[member.rows[0]].name.text);
            let ident = self.declared_member(id, member, ident);
            quote!(#[doc = #docs] #ident)
        });
        let docs = format!(
            "The entries of {}, without what they hold. They sort in source order.",
            docs::escaped(&table.path)
        );
        let visibility = self.visibility(&table.decoration);
        quote! {
            #[doc = #docs]
            #[derive(::core::cmp::PartialEq, ::core::cmp::PartialOrd, ::core::cmp::Ord, ::core::hash::Hash)]
            #visibility enum #companion { #(#variants),* }
        }
    }

    pub(super) fn companion_impls(&self, id: TableId, companion: &Ident) -> TokenStream {
        let idents: Vec<_> = self.members(id).map(|(_, ident)| ident).collect();
        let (count, name, markers) = (idents.len(), self.type_name(id), marker_impls(companion));
        let names = quote!(<#name as __loot::Variants>::names());
        // rustc finds `Self::Variant` by a linear search, and `Type::Variant` at once.
        quote! {
            #markers
            impl #companion {
                /// Every entry, in source order.
                pub const ALL: [Self; #count] = [#(#companion::#idents),*];

                /// The entry's name as it was written.
                #[inline]
                pub fn name(self) -> &'static __loot::str {
                    #names.written(self as __loot::usize)
                }
            }
            impl __loot::FromStr for #companion {
                type Err = __loot::UnknownName;

                fn from_str(name: &__loot::str) -> __loot::Result<Self, __loot::UnknownName> {
                    #names.parse(&Self::ALL, name)
                }
            }
            impl __loot::fmt::Debug for #companion {
                fn fmt(&self, f: &mut __loot::fmt::Formatter<'_>) -> __loot::fmt::Result {
                    f.write_str(#names.ident(*self as __loot::usize))
                }
            }
            __loot::save_entry!(#companion);
            // Under a user's `macro_rules!`, rustc would warn of a companion that nothing uses.
            _ = #name::entry;
        }
    }
}
