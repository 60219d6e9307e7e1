//! How much a result can hold, as a constant.

use loot_compiler::limits;
use loot_compiler::model::{Amount, Gives, ResultShape, Row, Size, TableId, Target};
use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};

use super::{Expander, number};

impl Expander<'_> {
    /// A table's `Size`.
    pub(super) fn size(&self, id: TableId) -> TokenStream {
        let table = &self.model.tables[id];
        let Size { stacks, slots, properties, dice, depth, .. } = table.size;
        if self.plan.is_none() || table.first_link.is_none() {
            if properties == 0 && dice == 0 && stacks == slots {
                let [slots, depth] = [slots, depth].map(number);
                return quote!(__loot::Size::of(#slots, #depth));
            }
            let fields = table.size.to_array().map(number);
            return quote!(__loot::Size::from_array([#(#fields),*]));
        }
        let with_dice = (dice != 0).then(|| number(dice)).map(|dice| quote!(.with_dice(#dice)));
        let rows: Vec<_> = table.rows.iter().filter_map(|row| self.row_size(row)).collect();
        let (combine, leaves) = match table.kind.shape() {
            ResultShape::Enum => (quote!(one_of), 1),
            ResultShape::Struct => (quote!(all_of), table.rows.len() - rows.len()),
        };
        let leaves = (rows.len() < table.rows.len()).then(|| number(leaves as u32)).into_iter();
        let capped = table.cap.map(number).map(|cap| quote!(.capped(#cap)));
        quote!(__loot::Size::#combine(&[#(__loot::Size::of(#leaves, 0),)* #(#rows),*]) #with_dice #capped)
    }

    /// `None` for a row that is one bare stack.
    pub(super) fn row_size(&self, row: &Row) -> Option<TokenStream> {
        let of_type = |name: &dyn quote::ToTokens| quote!(<#name as __loot::Slots>::SIZE);
        let of_table = |id: TableId| match self.shapes[id].name {
            Some(_) => of_type(&self.type_name(id)),
            None => self.size(id),
        };
        let Gives::Nested(nest) = &row.gives else {
            return row.properties.map(of_table).map(|braces| quote!(#braces.in_braces()));
        };
        let once = match nest.target {
            Target::Inline(inner) | Target::Named(inner, _) => of_table(inner),
            Target::Linked(link, _) => of_type(&self.link(link)),
        };
        let rolls = nest.rolls.iter().map(|rolls| number(rolls.count.bounds().most));
        let modified = row.modifies_stacks().then(|| {
            let braces = row.properties.map_or_else(|| quote!(__loot::Size::EMPTY), of_table);
            let dice = number(row.quantity().map_or(0, Amount::most_dice));
            quote!(.modified(#braces, #dice))
        });
        Some(quote!(#once #(.times(#rolls))* #modified))
    }

    /// rustc's check of the limits, for a named table that reaches another invocation.
    pub(super) fn check_size(&self, id: TableId) -> Option<TokenStream> {
        let table = &self.model.tables[id];
        table.first_link.filter(|_| self.is_named(id))?;
        let (name, stacks, levels, bytes) =
            (self.type_name(id), limits::STACKS, limits::DEPTH as u32, limits::RESULT_BYTES);
        let (properties, dice) = (limits::PROPERTIES, limits::DICE);
        let message = format!(
            "with the tables of other invocations that it rolls, this table passes a limit: {stacks} stacks, {levels} levels, {properties} properties, {dice} dice or {} KiB",
            bytes / 1024
        );
        let holds = quote! {
            <#name as __loot::Slots>::SIZE.is_within(#stacks, #levels, #properties, #dice) && ::core::mem::size_of::<#name>() <= #bytes
        };
        let check =
            quote_spanned!(self.written_at(table.name.span)=> ::core::assert!(#holds, #message));
        Some(quote!(const _: () = #check;))
    }
}
