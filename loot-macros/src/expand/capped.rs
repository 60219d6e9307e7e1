//! Opaque lists of stacks: the type of a table with a cap, and of an entry that modifies its stacks.

use loot_compiler::model::{Gives, Row, Size, TableId, Target};
use loot_compiler::rust::{Member, StackList, docs};
use loot_runtime::typed::Facts;
use proc_macro2::{Ident, Literal, Span, TokenStream};
use quote::{ToTokens, format_ident, quote};

use super::attributes::Forwarded;
use super::statics::origin_names;
use super::{Expander, index, methods, number};

/// One such type.
struct List {
    name: Ident,
    size: Size,
    /// The constant for its size, if it reaches another invocation.
    linked_size: Option<TokenStream>,
}

impl Expander<'_> {
    /// Whether the walker rolls a table into a list of stacks.
    pub(super) fn is_opaque(&self, id: TableId) -> bool {
        self.shapes[id].is_opaque
    }

    pub(super) fn declare_capped(
        &self,
        id: TableId,
        declared: &Ident,
        attributes: &Forwarded,
    ) -> TokenStream {
        let table = &self.model.tables[id];
        let linked_size = table.first_link.map(|_| self.size(id));
        let list = List { name: self.type_name(id), size: table.size, linked_size };
        self.declare_list(id, &list, declared, attributes)
    }

    /// `id` is the table itself, or the one that has the entry.
    fn declare_list(
        &self,
        id: TableId,
        list: &List,
        declared: &Ident,
        attributes: &Forwarded,
    ) -> TokenStream {
        let (table, List { name, size, linked_size }, private) =
            (&self.model.tables[id], list, &self.private);
        let (links, properties, slots) = match linked_size {
            None => {
                let [properties, slots] =
                    [size.properties, size.slots].map(|most| number(most).into_token_stream());
                (quote!(0), properties, slots)
            }
            Some(size) => {
                let most =
                    |field| quote!({ use #private as __loot; #size.#field as __loot::usize });
                (quote!(1), most(quote!(properties)), most(quote!(slots)))
            }
        };
        // Outside the glue, `__loot` is unknown.
        let item_type = match self.model.item_type.is_none() || table.yields_names {
            true => quote!(&'static ::core::primitive::str),
            false => self.item_type.clone(),
        };
        let visibility = self.visibility(&self.model.tables[table.owner].decoration);
        // Behind an alias, since a derive may not be able to parse its constants.
        let alias = format_ident!("__LootStacks{}", name, span = Span::call_site());
        quote! {
            type #alias = #private::Drops<#private::Kept<#name, #item_type, #links, #properties>, #slots>;
            #[derive(::core::fmt::Debug, ::core::cmp::PartialEq, ::core::hash::Hash)]
            #attributes #visibility struct #declared(#alias);
        }
    }

    /// The name of the list that a member holds, if it holds one.
    pub(super) fn list_name(&self, id: TableId, member: &Member) -> Option<Ident> {
        Some(self.generated(&member.stacks.as_ref()?.name, self.first_row(id, member).name.span))
    }

    /// The declaration and the impls of the list that a member holds, if it holds one.
    pub(super) fn entry_list(
        &self,
        id: TableId,
        member: &Member,
    ) -> Option<(TokenStream, TokenStream)> {
        let (table, row) = (&self.model.tables[id], self.first_row(id, member));
        let &StackList { size, has_links, .. } = member.stacks.as_deref()?;
        let linked_size = member.rows.iter().filter(|_| has_links && self.plan.is_some());
        let linked_size = linked_size.filter_map(|&at| self.row_size(&table.rows[at]));
        let linked_size = linked_size.reduce(|one, other| quote!(#one.or(#other)));
        let list = List { name: self.list_name(id, member)?, size, linked_size };

        let path = docs::escaped(&format!("{}.{}", table.path, row.name.text));
        let docs = format!("The stacks of {path}. Read them with `items()`.");
        let attributes = self.inherited_attributes(id, true, Some(&docs));
        let declared = self.declared(&list.name, row.name.span);
        let declaration = self.declare_list(id, &list, &declared, &attributes);

        // Its handle is that of the table around it, which has every name that it can hold.
        let facts = Facts { table: id as u32, alias: 0, columns: 0, members: 0, size };
        let facts = Literal::byte_string(&facts.bytes().concat());
        let (name, size, item_type) = (&list.name, list.linked_size.iter(), self.item_type_of(id));
        let ((origin, _), items) = (origin_names(table.yields_names), methods::items(&item_type));
        let impls = quote! {
            impl __loot::Slots for #name {
                const FACTS: &'static [__loot::u8] = #facts;
                const BLANK: Self = Self(__loot::Slots::BLANK);
                #(const SIZE: __loot::Size = #size;)*
            }
            impl __loot::Parts<#item_type> for #name {
                #[inline]
                fn visit(&self, __visitor: &mut impl __loot::Visitor<#item_type>) {
                    __visitor.parts(&self.0)
                }
            }
            impl __loot::Handle<#item_type> for #name {
                type Origin = #origin;
            }
            impl #name { #items }
        };
        Some((declaration, impls))
    }

    pub(super) fn roll_capped(&self, id: TableId) -> TokenStream {
        let checks = self.model.tables[id].rows.iter().map(|row| self.check_links(row));
        let (name, frame) = (self.type_name(id), self.frame(id));
        quote!(#(#checks)* #name(__loot::capped(__rng, #frame)))
    }

    /// Rolls a row of table `id` that modifies its stacks.
    pub(super) fn roll_modified(&self, id: TableId, row: &Row) -> TokenStream {
        let table = &self.model.tables[id];
        let at = table.rows.iter().take_while(|other| !std::ptr::eq(*other, row)).count();
        let member =
            &self.shapes[id].members[if table.kind.is_exclusive() { row.entry } else { at }];
        let (checks, name, position) =
            (self.check_links(row), self.list_name(id, member), index(at));
        let (frame, pity) = (self.frame(id), self.pity(id).unwrap_or_else(|| quote!(&mut [])));
        quote!({ #checks #name(__loot::modified(__rng, #position, #frame #pity)) })
    }

    /// The walker rolls the links that are written in a row, but only a call makes rustc check
    /// their parameters.
    fn check_links(&self, row: &Row) -> TokenStream {
        let mut checks = TokenStream::new();
        if let Gives::Nested(nest) = &row.gives {
            if let Target::Linked(link, args) = &nest.target {
                let roll = self.roll_link(nest, *link, args);
                checks.extend(quote!(if false { _ = #roll; }));
            }
        }
        let inside = row.written_tables().flat_map(|inner| &self.model.tables[inner].rows);
        checks.extend(inside.map(|row| self.check_links(row)));
        checks
    }
}
