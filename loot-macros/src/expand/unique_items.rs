//! The functions that pick an item which has not come yet, one for each table beneath `unique items`.

use std::collections::HashSet;

use loot_compiler::model::{Gives, Row, TableId, Unique};
use loot_runtime::plan::Plan;
use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use super::matches::split_match;
use super::{Expander, index, number};

impl Expander<'_> {
    /// The tables that need such a function. A flattened one is part of its parent's pick.
    pub(super) fn item_pools(&self) -> Vec<TableId> {
        let tables = || self.model.tables.iter().enumerate();
        let rows = tables().filter(|(id, _)| !self.is_opaque(*id)).flat_map(|it| &it.1.rows);
        let rows = rows.filter(|row| !row.modifies_stacks());
        let pools = rows.filter_map(|row| row.nested_table().zip(row.unique()));
        let mut pools = self.model.drained(pools.filter(|it| it.1 == Unique::Items).collect());
        let flattened: HashSet<_> = (pools.iter())
            .flat_map(|&id| self.model.tables[id].rows.iter().map(move |row| (id, row)))
            .filter_map(|(id, row)| self.model.flattened(id, row))
            .collect();
        pools.retain(|id| !flattened.contains(id));
        pools
    }

    /// A call of a table's function.
    pub(super) fn new_item(&self, id: TableId, args: Option<TokenStream>) -> TokenStream {
        let name = format_ident!("__loot_new_item_{id}");
        quote!(#name(__rng, __taken, #args))
    }

    pub(super) fn item_picker(&self, plan: Plan<'_>, id: TableId) -> TokenStream {
        let (mut arms, mut spare) = (Vec::new(), u32::MAX);
        self.each_sub_table(id, &|held| held, &mut |id, at, inner, value| {
            let outcome = plan.get(plan.table(id as u32).rows.at(at)).outcome;
            arms.push((quote!(#outcome), value));
            spare = spare.min(self.sure_groups(inner));
        });
        let table = plan.table(id as u32);
        let start = match table.alias.filter(|_| !table.is_overfull) {
            Some(alias) => {
                let [alias, columns, spare] =
                    [alias.offset(), plan.get(alias).columns, spare].map(number);
                quote!(__loot::Some(__loot::QuickStart { alias: #alias, columns: #columns, spare: #spare }))
            }
            None => quote!(__loot::None),
        };
        let (build, args) = (self.builder(id), self.args(id));
        let built = quote!(#build(__rng, __picked, #args));
        let value = match arms.is_empty() {
            true => built,
            false => split_match(&quote!(__picked.outcome), arms, Some(built)),
        };
        let (name, result) = (format_ident!("__loot_new_item_{id}"), self.type_name(id));
        let (declared, narrowed) = self.declared_args(id).unzip();
        let (position, frame) = (index(id), self.frame(id));
        quote! {
            #[inline]
            fn #name<__R: __loot::Rng + ?__loot::Sized, const __N: __loot::usize>(
                __rng: &mut __R,
                __taken: &mut __loot::Taken<__N>,
                #declared
            ) -> #result {
                #narrowed
                let __picked = __loot::Taken::pick(__taken, __rng, &__LOOT_PLAN, #position, #frame #start);
                #value
            }
        }
    }

    /// Calls `each` with the table and the position of every outcome that rolls a table, with that
    /// table, and with the outcome's value. `wrap` puts a value of table `id` in the variants around it.
    fn each_sub_table(
        &self,
        id: TableId,
        wrap: &dyn Fn(TokenStream) -> TokenStream,
        each: &mut dyn FnMut(TableId, usize, TableId, TokenStream),
    ) {
        let (name, idents) = &self.idents[id];
        for (at, row) in self.model.tables[id].rows.iter().enumerate() {
            let (Gives::Nested(nest), Some(inner)) = (&row.gives, row.nested_table()) else {
                continue;
            };
            let variant = &idents[row.entry];
            let wrap = |held: TokenStream| wrap(quote!(#name::#variant(#held)));
            if self.model.flattened(id, row).is_some() {
                self.each_sub_table(inner, &wrap, each);
                continue;
            }
            let item = self.new_item(inner, self.passed(&nest.target));
            let held = match nest.rolls {
                Some(_) => quote!(__loot::repeat(1, __rng, |__rng| #item)),
                None => item,
            };
            each(id, at, inner, wrap(held));
        }
    }

    /// At least this many groups must be taken before a table has nothing left.
    fn sure_groups(&self, id: TableId) -> u32 {
        let rows = || self.model.tables[id].rows.iter().filter(|row| row.is_sure());
        let items = rows().filter(|row| row.nested_table().is_none());
        let own: HashSet<_> = items.map(|row| row.group_number).collect();
        let beneath = rows().filter_map(Row::nested_table).map(|inner| self.sure_groups(inner));
        beneath.fold(own.len() as u32, u32::max)
    }
}
