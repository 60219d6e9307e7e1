//! The standard traits. Most are written out, because that is quicker for rustc than a derive.

use loot_compiler::model::{Gives, ResultShape, TableId};
use loot_compiler::rust::{Member, Payload};
use loot_runtime::plan::Record;
use loot_runtime::typed::variants::VariantDef;
use proc_macro2::{Ident, Literal, TokenStream};
use quote::quote;

use super::matches::{MOST_ARMS, split_match};
use super::{Expander, index};

fn is_table(member: &Member) -> bool {
    matches!(member.payload, Payload::Table(_) | Payload::Properties(_) | Payload::Linked(_))
}

pub(super) fn marker_impls(name: &Ident) -> TokenStream {
    quote! {
        #[automatically_derived]
        impl __loot::Clone for #name {
            #[inline]
            fn clone(&self) -> Self { *self }
        }
        impl __loot::Copy for #name {}
        impl __loot::Eq for #name {}
    }
}

impl Expander<'_> {
    /// The type of a table with a cap is a struct, whatever its kind.
    fn shape(&self, id: TableId) -> ResultShape {
        if self.is_under_cap(id) { ResultShape::Struct } else { self.model.tables[id].kind.shape() }
    }

    fn has_payloads(&self, id: TableId) -> bool {
        self.members(id).any(|(member, _)| member.payload != Payload::Unit)
    }

    /// A derived `PartialEq` lets a constant be a pattern, so only a very large enum goes without.
    fn derives_equality(&self, id: TableId) -> bool {
        self.shapes[id].members.len() <= MOST_ARMS || !self.has_payloads(id)
    }

    pub(super) fn derives(&self, id: TableId) -> Option<TokenStream> {
        match self.shape(id) {
            ResultShape::Struct => Some(
                quote!(#[derive(::core::fmt::Debug, ::core::cmp::PartialEq, ::core::hash::Hash)]),
            ),
            ResultShape::Enum => {
                self.derives_equality(id).then(|| quote!(#[derive(::core::cmp::PartialEq)]))
            }
        }
    }

    pub(super) fn standard_impls(&self, id: TableId) -> TokenStream {
        let mut impls = marker_impls(&self.type_name(id));
        match self.shape(id) {
            ResultShape::Enum => impls.extend(self.enum_impls(id)),
            ResultShape::Struct => {}
        }
        impls
    }

    fn enum_impls(&self, id: TableId) -> TokenStream {
        let name = self.type_name(id);
        let equality = (!self.derives_equality(id)).then(|| {
            quote! {
                impl ::core::cmp::PartialEq for #name {
                    fn eq(&self, other: &Self) -> __loot::bool { __loot::equals(self, other) }
                }
            }
        });
        let (names, split, nested) = (self.names(id), self.split(id), self.nested(id));
        quote! {
            #equality
            impl __loot::Variants for #name {
                #[inline]
                fn names() -> __loot::Names { #names }
                #[inline]
                fn split(&self) -> (__loot::usize, __loot::u32) { #split }
                #nested
            }
            impl __loot::fmt::Debug for #name {
                fn fmt(&self, f: &mut __loot::fmt::Formatter<'_>) -> __loot::fmt::Result { __loot::debug(self, f) }
            }
            impl __loot::Hash for #name {
                fn hash<__H: __loot::Hasher>(&self, hasher: &mut __H) { __loot::hash(self, hasher) }
            }
        }
    }

    fn names(&self, id: TableId) -> TokenStream {
        let (mut variants, mut idents) = (Vec::new(), String::new());
        for member in &self.shapes[id].members {
            let start = idents.len() as u32;
            idents.extend(member.ident.as_ref().map(|ident| ident.trim_start_matches("r#")));
            let (name, has_quantity) =
                (self.name_id(id, member), member.payload == Payload::Quantity);
            let mut record = [0; VariantDef::SIZE];
            let gives_one = member.payload == Payload::Unit && !self.is_nothing(id, member);
            VariantDef { name, start, end: idents.len() as u32, has_quantity, gives_one }
                .write(&mut record);
            variants.extend(record);
        }
        let (table, variants) = (index(id), Literal::byte_string(&variants));
        quote!(__loot::Names { plan: &__LOOT_PLAN, table: #table, variants: #variants, idents: #idents })
    }

    pub(super) fn is_nothing(&self, id: TableId, member: &Member) -> bool {
        matches!(self.model.tables[id].rows[member.rows[0]].gives, Gives::Nothing)
    }

    /// Takes a variant apart with no branch, since a roll has just made it unpredictable.
    fn split(&self, id: TableId) -> TokenStream {
        let (name, members) = (self.type_name(id), self.members(id).collect::<Vec<_>>());
        if !self.has_payloads(id) && !members.is_empty() {
            return quote!((*self as __loot::usize, 0));
        }
        let holds = |(member, _): &(&Member, Ident)| member.payload == Payload::Quantity;
        let is_long = members.len() > MOST_ARMS;
        let arms = members.iter().enumerate().map(|(at, member)| match (index(at), &member.1) {
            (at, ident) if is_long && holds(member) => {
                (quote!(#name::#ident(__held)), quote!((#at, __held)))
            }
            (at, ident) if is_long => (quote!(#name::#ident { .. }), quote!((#at, 0))),
            (at, ident) => (quote!(#name::#ident { .. }), quote!(#at)),
        });
        let by_variant = split_match(&quote!(*self), arms.collect(), None);
        if is_long || members.is_empty() {
            return by_variant;
        }
        // A test for a run of neighbours compiles to a comparison, and any other to a branch.
        let runs =
            members.split(|member| !holds(member)).filter(|run| !run.is_empty()).map(|run| {
                let idents = run.iter().map(|(_, ident)| ident);
                let otherwise = (run.len() < members.len()).then(|| quote!(_ => 0));
                quote!(match *self { #(#name::#idents(__held))|* => __held, #otherwise })
            });
        let quantity = runs.reduce(|all, run| quote!(#all | #run)).unwrap_or_else(|| quote!(0));
        quote!((#by_variant, #quantity))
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

    fn nested(&self, id: TableId) -> Option<TokenStream> {
        let body =
            self.match_tables(id, |_| quote!(__loot::nested(__held)), quote!(__loot::None))?;
        Some(quote!(fn nested(&self) -> __loot::Option<&dyn __loot::Nested> { #body }))
    }
}
