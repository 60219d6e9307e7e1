//! The type that holds an invocation's pity counters.

use loot_compiler::rust::{docs, legal};
use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::Expander;
use super::attributes::BUILT_IN;

impl Expander<'_> {
    pub(super) fn pity_type(&self) -> Option<Ident> {
        let (name, _) = self.model.pity_state.as_ref()?;
        Some(self.generated(&legal(&name.text)?, name.span))
    }

    /// Its declaration, and its impls.
    pub(super) fn pity_state(&self) -> (TokenStream, TokenStream) {
        let (Some(name), Some((written, decoration))) = (self.pity_type(), &self.model.pity_state)
        else {
            return Default::default();
        };
        let (counters, count, type_name) =
            (&self.model.counters, self.model.counters.len(), &written.text);
        let list: String = counters
            .iter()
            .take(100)
            .map(|counter| format!("\n- {}", docs::escaped(counter)))
            .collect();
        let docs = format!(
            "One player's pity counters. Each counts the misses since its entry's last hit.\n{list}"
        );
        // A derived save would go by position, and break when the entries change.
        let implemented = [&BUILT_IN[..], &["Default", "Serialize", "Deserialize"]].concat();
        let attributes = self.forwarded(&decoration.attributes, &implemented, Some(&docs));
        let visibility = self.visibility(decoration);
        let declared = self.declared(&name, written.span);
        let declaration = quote!(#[derive(::core::clone::Clone, ::core::marker::Copy, ::core::cmp::PartialEq, ::core::cmp::Eq, ::core::hash::Hash)] #attributes #visibility struct #declared([::core::primitive::u32; #count]););

        let (text, number) = (quote!(::core::primitive::str), quote!(::core::primitive::u32));
        let impls = quote! {
            impl #name {
                /// The misses on the counter with this name, or `None` if there is no such counter.
                pub fn get(&self, counter: &#text) -> ::core::option::Option<#number> {
                    __loot::DeclaredPity::count(self, counter)
                }

                /// Sets the misses on the counter with this name.
                ///
                /// # Errors
                ///
                /// If there is no such counter.
                pub fn set(&mut self, counter: &#text, misses: #number) -> ::core::result::Result<(), __loot::UnknownName> {
                    __loot::DeclaredPity::set_count(self, counter, misses)
                }

                /// Every counter's name and misses, sorted by name.
                pub fn counters(&self) -> impl ::core::iter::Iterator<Item = (&'static #text, #number)> {
                    __loot::DeclaredPity::named_counts(self)
                }
            }
            impl ::core::default::Default for #name {
                fn default() -> Self {
                    Self([0; #count])
                }
            }
            impl ::core::fmt::Debug for #name {
                fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                    __loot::DeclaredPity::debug(self, f)
                }
            }
            impl __loot::DeclaredPity for #name {
                const TYPE: &'static #text = #type_name;
                const NAMES: &'static [&'static #text] = &[#(#counters),*];

                fn counts(&self) -> &[#number] {
                    &self.0
                }

                fn counts_mut(&mut self) -> &mut [#number] {
                    &mut self.0
                }
            }
            impl __loot::PityState for #name {
                fn misses(&self, counter: &#text) -> ::core::option::Option<#number> {
                    Self::get(self, counter)
                }

                fn set_misses(&mut self, counter: &#text, misses: #number) {
                    _ = Self::set(self, counter, misses);
                }

                fn __count_mut(&mut self, number: #number, counter: &'static #text) -> ::core::option::Option<&mut #number> {
                    __loot::DeclaredPity::numbered(self, number, counter)
                }
            }
            __loot::save_pity!(#name);
        };
        (declaration, impls)
    }
}
