//! The methods and trait impls that users call.

use loot_compiler::model::{Param, ParamKind, TableId};
use loot_compiler::rust::legal;
use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote, quote_spanned};

use super::contents::qualifier;
use super::statics::origin_names;
use super::{Expander, ident, index, number};

/// The methods that are the same for many types. Tokens cost less to copy than to make.
pub(super) struct Shared {
    items: TokenStream,
    /// For a table with no parameters and no pity.
    plain: TokenStream,
    weights: TokenStream,
}

impl Shared {
    pub(super) fn new(item_type: &TokenStream) -> Self {
        let roll = roll(&TokenStream::new(), &quote!(__loot::Roller::rolled(rng)));
        let generator = generator();
        let plain = quote! {
            #roll

            /// The table as a `rand` distribution, which gives the same drops as `roll`.
            #[inline]
            pub fn distribution() -> __loot::TableDistribution<Self> {
                __loot::distribution()
            }

            /// Rolls into every slot, with a sequence of its own. For one pick it is faster than a loop of rolls.
            #[inline]
            pub fn fill(#generator, slots: &mut [Self]) {
                __loot::fill(rng, slots)
            }
        };
        let weights = quote! {
            /// A copy of the table's odds, to change during play.
            #[inline]
            pub fn weights() -> __loot::Weights<Self> {
                __loot::weights()
            }
        };
        Self { items: items(item_type), plain, weights }
    }
}

pub(super) fn items(item_type: &TokenStream) -> TokenStream {
    quote! {
        /// The `(item, quantity)` pairs that this holds, in declaration order.
        #[inline]
        pub fn items(&self) -> __loot::Items<Self, #item_type> {
            __loot::items(self)
        }
    }
}

fn generator() -> TokenStream {
    quote!(rng: &mut (impl __loot::Generator + ?__loot::Sized))
}

/// The `roll` of a table without pity.
fn roll(params: &TokenStream, body: &TokenStream) -> TokenStream {
    let generator = generator();
    quote! {
        /// Rolls the table. It never allocates or fails.
        #[inline]
        pub fn roll(#generator, #params) -> Self { #body }
    }
}

impl Expander<'_> {
    pub(super) fn methods(&self, id: TableId) -> TokenStream {
        let (name, item_type) = (self.type_name(id), self.item_type_of(id));
        let yields_names = self.model.tables[id].yields_names;
        let items = if yields_names { items(&item_type) } else { self.shared.items.clone() };
        if !self.is_named(id) {
            return quote!(impl #name { #items });
        }

        let rolls =
            if self.is_plain(id) { self.shared.plain.clone() } else { self.roll_methods(id) };
        let weights = self.is_adjustable(id).then_some(&self.shared.weights);
        let with_companion = |companion| {
            let entry = quote! {
                /// Which entry this is, without what it holds.
                #[inline]
                pub fn entry(&self) -> #companion {
                    __loot::entry(self, &#companion::ALL)
                }
            };
            (entry, self.companion_impls(id, &companion))
        };
        let (entry, companion_impls) = self.companion(id).map(with_companion).unzip();
        let ((origin, table), position) = (origin_names(yields_names), index(id));
        quote! {
            impl #name {
                #items
                #rolls

                /// The table as a value, to store or to roll with a filter.
                #[inline]
                pub const fn table() -> __loot::Table<'static, #item_type> {
                    #table(#position)
                }

                #weights
                #entry
            }
            impl __loot::Handle<#item_type> for #name {
                type Origin = #origin;
            }
            #companion_impls
        }
    }

    fn param_ident(&self, param: &Param) -> Ident {
        let spelling = legal(&param.name.text).unwrap_or_else(|| "_param".into());
        // The macro's own `rng` and `pity` have other hygiene, so a user may take those names too.
        let span = if param.name.span.in_file() || self.is_for_editor() {
            proc_macro2::Span::mixed_site()
        } else {
            self.written_at(param.name.span)
        };
        ident(&spelling, span)
    }

    pub(super) fn param_type(&self, param: &Param) -> TokenStream {
        match &param.written_type {
            Some(written) if written.span.in_file() => {
                let span = self.written_at(written.span);
                let segment = |segment: &str| match segment {
                    "" => TokenStream::new(),
                    "crate" | "self" | "super" => Ident::new(segment, span).into_token_stream(),
                    _ => legal(segment).map(|legal| ident(&legal, span)).into_token_stream(),
                };
                let segments = written.text.split("::").map(segment);
                quote_spanned!(span=> #(#segments)::*)
            }
            Some(written) => self.invocation.tokens.stream(written.span),
            None => self.broken.to_token_stream(),
        }
    }

    /// The number by which the plan knows a variant of a parameter's type.
    pub(super) fn variant_id(&self, name: &str) -> u32 {
        self.invocation.emitted.as_ref().map_or(0, |emitted| emitted.variants[name])
    }

    /// A parameter's value as the plan has it.
    fn param_value(&self, param: &Param) -> TokenStream {
        let name = self.param_ident(param);
        let variants = match &param.kind {
            ParamKind::Enum(variants) => variants,
            ParamKind::Invalid => return quote!({ _ = #name; 0 }),
            ParamKind::Integer(min, max) if param.is_declared => {
                return quote!(__loot::Ord::clamp(#name as __loot::i64, #min, #max));
            }
            ParamKind::Integer(..) | ParamKind::Bool => return quote!(#name as __loot::i64),
        };
        let param_type = self.param_type(param);
        let arms = variants.iter().filter_map(|variant| {
            let span = self.written_at(variant.span);
            let (path, tested) =
                (qualifier(&param_type, span), ident(&legal(&variant.text)?, span));
            let pattern = quote_spanned!(span=> #path::#tested);
            let value = number(self.variant_id(&variant.text));
            Some(quote!(#pattern => #value,))
        });
        // With no arm for the others, rustc checks that a declared type lacks no variant.
        let others = (!param.is_declared).then(|| quote!(_ => __loot::UNTESTED_VARIANT));
        quote!(match #name { #(#arms)* #others })
    }

    fn roll_methods(&self, id: TableId) -> TokenStream {
        let table = &self.model.tables[id];
        let (names, types) = (
            table.params.iter().map(|param| self.param_ident(param)),
            table.params.iter().map(|param| self.param_type(param)),
        );
        let params = quote!(#(#names: #types),*);
        let values = table.params.iter().map(|param| self.param_value(param));
        let args = (!table.params.is_empty()).then(|| quote!(&[#(#values),*],));
        let (roller, rng) = (self.roller(id), generator());
        let Some(state) = self.pity_type().filter(|_| !table.counters.is_empty()) else {
            return roll(&params, &quote!(#roller(rng, #args)));
        };
        quote! {
            /// Rolls the table, and moves the counters in `pity`. It never allocates or fails.
            #[inline]
            pub fn roll(#rng, pity: &mut #state, #params) -> Self {
                #roller(rng, #args &mut pity.0)
            }

            /// Rolls the table at its written odds.
            #[inline]
            pub fn roll_without_pity(#rng, #params) -> Self {
                #roller(rng, #args &mut [])
            }
        }
    }
}
