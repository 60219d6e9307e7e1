//! The opaque type of a table with a cap.

use loot_compiler::model::{Gives, TableId, Target};
use proc_macro2::TokenStream;
use quote::{ToTokens, quote};

use super::{Expander, number};

impl Expander<'_> {
    /// Whether a table has a cap, or is written inside one that has.
    pub(super) fn is_under_cap(&self, id: TableId) -> bool {
        self.model.tables[self.model.tables[id].owner].cap.is_some()
    }

    /// The type of its one field.
    pub(super) fn kept_stacks(&self, id: TableId) -> TokenStream {
        let (size, private) = (self.model.tables[id].size, &self.private);
        let (links, properties, slots) = match self.model.tables[id].first_link {
            None => {
                let [properties, slots] =
                    [size.properties, size.slots].map(|most| number(most).into_token_stream());
                (quote!(0), properties, slots)
            }
            Some(_) => {
                let size = self.size(id);
                let most =
                    |field| quote!({ use #private as __loot; #size.#field as __loot::usize });
                (quote!(1), most(quote!(properties)), most(quote!(slots)))
            }
        };
        // Outside the glue, `__loot` is unknown.
        let item_type = match self.model.item_type.is_none() || self.model.tables[id].yields_names {
            true => quote!(&'static ::core::primitive::str),
            false => self.item_type.clone(),
        };
        let name = self.type_name(id);
        quote!(#private::Drops<#private::Kept<#name, #item_type, #links, #properties>, #slots>)
    }

    pub(super) fn roll_capped(&self, id: TableId) -> TokenStream {
        let tables = self.model.tables.iter().filter(|table| table.owner == id);
        let links = tables.flat_map(|table| &table.rows).filter_map(|row| {
            let Gives::Nested(nest) = &row.gives else { return None };
            let Target::Linked(link, args) = &nest.target else { return None };
            Some(self.roll_link(nest, *link, args))
        });
        let (name, frame) = (self.type_name(id), self.frame(id));
        // The walker rolls the links, but only a call makes rustc check their parameters.
        quote!(#(if false { _ = #links; })* #name(__loot::capped(__rng, #frame)))
    }
}
