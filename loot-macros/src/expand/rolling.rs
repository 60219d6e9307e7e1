//! The functions that roll each table. They draw in the order of the runtime's walker.
//!
//! A table has a roller, and an enum also has a builder, which makes the value of a pick. Where a
//! trait needs one of them anyway it lives in the impl, since every function costs build time.

use loot_compiler::model::{Amount, Bounds, Gives, Kind, ParamKind, ResultShape, Row, TableId};
use loot_compiler::rust::Payload;
use loot_runtime::plan::{NO_GATE, Plan};
use proc_macro2::TokenStream;
use quote::{ToTokens, format_ident, quote};

use super::operands::constant_range;
use super::{Expander, index};

impl Expander<'_> {
    pub(super) fn rolling(&self) -> TokenStream {
        let ids = 0..self.model.tables.len();
        let Some(plan) = self.plan else {
            let has_type = |&id: &TableId| self.shapes[id].name.is_some() && !self.is_lost(id);
            let stubs = ids.filter(|&id| self.is_named(id)).filter(has_type).flat_map(|id| {
                let stub = quote!(::core::unreachable!());
                [self.define_roller(id, &stub), self.define_builder(id, &stub)]
            });
            return stubs.collect();
        };
        let mut flattened_into = vec![None; ids.len()];
        let mut functions = TokenStream::new();
        for id in ids {
            let table = &self.model.tables[id];
            if self.is_under_cap(id) {
                functions.extend(
                    self.is_named(id).then(|| self.define_roller(id, &self.roll_capped(id))),
                );
                continue;
            }
            let roll = || match table.kind {
                Kind::All => self.every_row(plan, id),
                Kind::One => self.pick(plan, id),
                Kind::First => self.first_match(id),
            };
            match table.kind.shape() {
                ResultShape::Struct => {
                    functions.extend(self.define_roller(id, &roll()));
                    continue;
                }
                ResultShape::Enum => {}
            }
            // A table whose every outcome is a constant needs no help from those flattened into it.
            let is_absorbed = flattened_into[id] == Some(true);
            let constants = if is_absorbed { None } else { self.constants(id) };
            for inner in table.rows.iter().filter_map(|row| self.model.flattened(id, row)) {
                flattened_into[inner] = Some(is_absorbed || constants.is_some());
            }
            if flattened_into[id].is_none() {
                functions.extend(self.define_roller(id, &roll()));
            }
            if !is_absorbed {
                functions.extend(self.define_builder(id, &self.build(id, constants.as_deref())));
            }
        }
        functions.extend(self.unique_functions(plan));
        functions
    }

    /// Whether a table is named, and has no parameters and no pity.
    pub(super) fn is_plain(&self, id: TableId) -> bool {
        let table = &self.model.tables[id];
        self.is_named(id) && table.params.is_empty() && table.counters.is_empty()
    }

    pub(super) fn is_adjustable(&self, id: TableId) -> bool {
        let table = &self.model.tables[id];
        let is_fixed_pick = match table.kind {
            Kind::One => table.has_fixed_odds,
            Kind::All | Kind::First => false,
        };
        self.is_plain(id) && is_fixed_pick && self.shapes[id].companion.is_some()
    }

    pub(super) fn roller(&self, id: TableId) -> TokenStream {
        if self.is_plain(id) {
            quote!(__loot::Roller::rolled)
        } else {
            format_ident!("__loot_roll_{id}").into_token_stream()
        }
    }

    pub(super) fn builder(&self, id: TableId) -> TokenStream {
        if self.is_adjustable(id) {
            quote!(__loot::Tunable::build)
        } else {
            format_ident!("__loot_build_{id}").into_token_stream()
        }
    }

    fn define_roller(&self, id: TableId, body: &TokenStream) -> TokenStream {
        if !self.is_plain(id) {
            let quantity = self.shapes[id].has_quantity.then(|| quote!(__quantity: __loot::u32,));
            return self.function(id, &self.roller(id), quantity, body);
        }
        let (name, roll) = (self.type_name(id), self.function(id, &quote!(rolled), None, body));
        quote!(impl __loot::Roller for #name { #roll })
    }

    fn define_builder(&self, id: TableId, body: &TokenStream) -> TokenStream {
        let picked = Some(quote!(__picked: __loot::Picked,));
        if !self.is_adjustable(id) {
            return self.function(id, &self.builder(id), picked, body);
        }
        let (name, companion, count) =
            (self.type_name(id), self.companion(id), self.members(id).count());
        let build = self.function(id, &quote!(build), picked, body);
        let rows = self.model.tables[id].rows.len();
        quote! {
            impl __loot::Tunable for #name {
                type Entry = #companion;
                type Settings = [__loot::Setting; #count];
                type Cards = [__loot::u32; #rows];
                const ENTRIES: &'static [#companion] = &#companion::ALL;
                fn position(entry: #companion) -> __loot::usize { entry as __loot::usize }
                #build
            }
        }
    }

    fn function(
        &self,
        id: TableId,
        name: &TokenStream,
        drawn: Option<TokenStream>,
        body: &TokenStream,
    ) -> TokenStream {
        let ((args, narrowed), result) = (self.declared_args(id).unzip(), self.type_name(id));
        let pity = self.pity(id).map(|_| quote!(__pity: &mut [__loot::u32]));
        quote! {
            #[inline]
            fn #name<__R: __loot::Rng + ?__loot::Sized>(__rng: &mut __R, #drawn #args #pity) -> #result { #narrowed #body }
        }
    }

    /// The parameter that takes a table's arguments, and the statement that starts its function.
    pub(super) fn declared_args(&self, id: TableId) -> Option<(TokenStream, TokenStream)> {
        let params = self.model.params(id);
        // A no-op that tells the optimiser how small the arguments are, so it drops the saturation.
        let narrowed = params.iter().enumerate().map(|(at, param)| match param.kind {
            ParamKind::Integer(min, max) if min != i64::MIN => {
                let narrow =
                    format_ident!("{}{}", if min < 0 { "i" } else { "u" }, (max - min).ilog2() + 1);
                quote!(__args[#at] as __loot::#narrow as __loot::i64)
            }
            _ => quote!(__args[#at]),
        });
        let count = Some(params.len()).filter(|&count| count != 0)?;
        Some((quote!(__args: &[__loot::i64; #count],), quote!(let __args = &[#(#narrowed),*];)))
    }

    pub(super) fn args(&self, id: TableId) -> Option<TokenStream> {
        (!self.model.params(id).is_empty()).then(|| quote!(__args,))
    }

    /// The arguments as the runtime takes them.
    pub(super) fn frame(&self, id: TableId) -> TokenStream {
        self.args(id).unwrap_or_else(|| quote!(&[],))
    }

    pub(super) fn pity(&self, id: TableId) -> Option<TokenStream> {
        (!self.model.tables[id].counters.is_empty()).then(|| quote!(__pity))
    }

    /// The arguments by which the runtime finds a table in the plan and rolls it.
    pub(super) fn place(&self, id: TableId) -> TokenStream {
        let (position, args) = (index(id), self.frame(id));
        let pity = self.pity(id).unwrap_or_else(|| quote!(&mut []));
        quote!(__rng, &__LOOT_PLAN, #position, #args #pity)
    }

    /// The quantity that a row's variant or field holds, if it holds one.
    pub(super) fn quantity<'r>(&self, id: TableId, row: &'r Row) -> Option<&'r Amount> {
        static ONE: Amount = Amount::ONE;
        match (&row.gives, self.model.tables[id].kind.shape()) {
            (Gives::Item(Some(quantity)), _) => Some(quantity),
            // It may share its variant with a row that has a quantity.
            (Gives::Item(None), ResultShape::Enum) => {
                let holds_one = match self.shapes[id].members[row.entry].payload {
                    Payload::Properties(braces) => self.shapes[braces].has_quantity,
                    payload => payload == Payload::Quantity,
                };
                holds_one.then_some(&ONE)
            }
            (Gives::Item(None), ResultShape::Struct)
            | (Gives::Nothing | Gives::Nested(_) | Gives::Broken, _) => None,
        }
    }

    /// The ends of that quantity, if it is a range between constants.
    pub(super) fn constant_quantity(&self, id: TableId, row: &Row) -> Option<Bounds> {
        constant_range(self.quantity(id, row)?)
    }

    fn every_row(&self, plan: Plan<'_>, id: TableId) -> TokenStream {
        let table = &self.model.tables[id];
        let fields = self.members(id).map(|(member, ident)| {
            let row = &table.rows[member.rows[0]];
            let payload = self.payload(id, row);
            if !member.optional {
                return quote!(#ident: #payload);
            }
            let drops = match plan.get(plan.table(id as u32).rows.at(member.rows[0])).outcome {
                NO_GATE => self.passes(row).unwrap_or_else(|| quote!(true)),
                gate => quote!(__gates.opened(#gate)),
            };
            match payload {
                Some(payload) => {
                    quote!(#ident: if #drops { __loot::Some(#payload) } else { __loot::None })
                }
                None => quote!(#ident: #drops),
            }
        });
        let gates = table
            .has_pity
            .then(|| self.place(id))
            .map(|place| quote!(let __gates = __loot::open_gates(#place);));
        let name = self.type_name(id);
        // An empty stack rolls no properties.
        let (empty, quantity) = self.shapes[id]
            .has_quantity
            .then(|| {
                (
                    quote!(if __quantity == 0 {
                        return __loot::Slots::BLANK;
                    }),
                    quote!(quantity: __quantity,),
                )
            })
            .unzip();
        quote!(#empty #gates #name { #quantity #(#fields),* })
    }

    /// Draws what a row holds.
    pub(super) fn payload(&self, id: TableId, row: &Row) -> Option<TokenStream> {
        if let Gives::Nested(nest) = &row.gives {
            return Some(self.nest(id, nest));
        }
        self.stack(row, self.quantity(id, row).map(|quantity| self.draw(quantity)))
    }

    /// What an item's row holds: its quantity, or the properties that are rolled after that.
    pub(super) fn stack(&self, row: &Row, quantity: Option<TokenStream>) -> Option<TokenStream> {
        let Some(braces) = row.properties else { return quantity };
        let (roll, args, pity) = (self.roller(braces), self.args(braces), self.pity(braces));
        Some(match quantity {
            Some(quantity) => {
                quote!({ let __quantity = #quantity; #roll(__rng, __quantity, #args #pity) })
            }
            None => quote!(#roll(__rng, #args #pity)),
        })
    }
}
