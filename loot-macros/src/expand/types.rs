//! The declarations that users see.

use loot_compiler::model::{ResultShape, TableId};
use loot_compiler::rust::{Member, Payload, docs};
use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote};

use super::Expander;

impl<'a> Expander<'a> {
    /// The members that are a variant or a field, with their identifiers.
    pub(super) fn members(&self, id: TableId) -> impl Iterator<Item = (&'a Member, Ident)> {
        let members = self.shapes[id].members.iter().filter(|member| member.ident.is_some());
        members.zip(self.idents[id].1.iter().cloned())
    }

    /// The type of one roll of a member's table, or of its quantity.
    fn single_type(&self, payload: Payload) -> Option<TokenStream> {
        Some(match payload {
            Payload::Unit => return None,
            Payload::Quantity => quote!(::core::primitive::u32),
            Payload::Table(inner) | Payload::Properties(inner) => {
                self.type_name(inner).into_token_stream()
            }
            Payload::Linked(link) => self.link(link),
            // A list is named by its member.
            Payload::Stacks | Payload::Broken => self.broken.to_token_stream(),
        })
    }

    fn alias(&self, id: TableId, member: &Member) -> Option<Ident> {
        let (alias, _) = member.drops.as_ref()?;
        Some(self.generated(alias, self.first_row(id, member).name.span))
    }

    /// The type of a variant's payload or of a field.
    pub(super) fn member_type(&self, id: TableId, member: &Member) -> Option<TokenStream> {
        let held = self
            .alias(id, member)
            .or_else(|| self.list_name(id, member))
            .map(Ident::into_token_stream)
            .or_else(|| self.single_type(member.payload));
        match (held, member.optional) {
            (held, false) => held,
            (None, true) => Some(quote!(::core::primitive::bool)),
            (Some(held), true) => Some(quote!(::core::option::Option<#held>)),
        }
    }

    pub(super) fn declare(&self, id: TableId) -> TokenStream {
        let table = &self.model.tables[id];
        let visibility = self.visibility(&self.model.tables[table.owner].decoration);
        let name = self.declared(&self.type_name(id), table.name.span);
        let companion = self.companion(id).map(|name| self.declared(&name, table.name.span));
        if self.is_lost(id) {
            let (names, broken) = (companion.iter().chain([&name]), &self.broken);
            return quote!(#(#visibility type #names = #broken;)*);
        }

        let (docs, derives) = (self.docs.get(id), self.derives(id));
        let attributes = self.type_attributes(id, docs.map(|docs| docs.table.as_str()));
        if self.is_opaque(id) {
            return self.declare_capped(id, &name, &attributes);
        }
        let members = self.members(id).map(|(member, ident)| {
            let rows = || member.rows.iter().copied();
            let odds =
                docs.map(|docs| Vec::from_iter(rows().map(|at| &*docs.rows[at])).join("\n\n"));
            let written = rows().flat_map(|at| &table.rows[at].attributes);
            let attributes = self.forwarded(written, &[], odds.as_deref());
            let ident = self.declared_member(id, member, ident);
            match (table.kind.shape(), self.member_type(id, member)) {
                (ResultShape::Enum, None) => quote!(#attributes #ident),
                (ResultShape::Enum, Some(payload)) => quote!(#attributes #ident(#payload)),
                (ResultShape::Struct, field) => quote!(#attributes #visibility #ident: #field),
            }
        });
        let keyword = if self.is_enum(id) { quote!(enum) } else { quote!(struct) };
        let quantity = self.shapes[id].has_quantity.then(|| {
            quote! {
                /// The item's quantity. If it is 0, the other fields were not rolled.
                #visibility quantity: ::core::primitive::u32,
            }
        });
        let mut declared =
            quote!(#derives #attributes #visibility #keyword #name { #quantity #(#members),* });

        for member in &self.shapes[id].members {
            let (Some(alias), Some((_, capacity))) = (self.alias(id, member), &member.drops) else {
                continue;
            };
            let (private, single, capacity) =
                (&self.private, self.single_type(member.payload), super::number(*capacity));
            let row = &table.rows[member.rows[0]];
            let alias = self.declared(&alias, row.name.span);
            let path = docs::escaped(&format!("{}.{}", table.path, row.name.text));
            let docs = format!("The results of {path}.");
            declared.extend(quote!(#[doc = #docs] #visibility type #alias = #private::Drops<#single, #capacity>;));
        }
        declared.extend(companion.map(|companion| self.declare_companion(id, &companion)));
        declared
    }
}
