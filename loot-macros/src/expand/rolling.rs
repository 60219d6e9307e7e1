//! The functions that roll each table. They draw in the order of the runtime's walker.
//!
//! A table has a roller, and an enum may have a builder, which makes the value of a pick. Every
//! function costs build time, so a table gets only those that something calls, and where a trait
//! needs one anyway it lives in the impl.

use loot_compiler::model::{Amount, Bounds, Gives, Kind, ParamKind, ResultShape, Row, TableId};
use loot_compiler::rust::Payload;
use loot_runtime::plan::{NO_GATE, Plan};
use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, format_ident, quote};

use super::operands::{constant_chance, constant_range};
use super::picks::{Choice, sample};
use super::{Expander, index, number};

/// How other tables use a table.
#[derive(Clone, Copy, Default)]
struct Uses {
    /// A row rolls it, or has it as its braces.
    is_rolled: bool,
    /// A row picks from it, by `unique` or by flattening, and needs the value of the pick.
    is_built: bool,
}

impl Expander<'_> {
    pub(super) fn rolling(&self) -> TokenStream {
        let ids = 0..self.model.tables.len();
        let Some(plan) = self.plan else {
            let stub = quote!(::core::unreachable!());
            let stubs = ids.filter(|&id| self.is_named(id) && self.has_type(id)).map(|id| {
                if self.is_adjustable(id) {
                    self.define_tunable(id, None, &stub)
                } else {
                    self.define_roller(id, &stub)
                }
            });
            return stubs.collect();
        };
        let (mut uses, item_pools) = (self.uses(), self.item_pools());
        item_pools.iter().for_each(|&id| uses[id].is_built = true);
        let functions = ids.map(|id| self.functions(plan, id, uses[id]));
        let item_pickers = item_pools.iter().map(|&id| self.item_picker(plan, id));
        functions.chain(self.unique_functions(plan)).chain(item_pickers).collect()
    }

    fn uses(&self) -> Vec<Uses> {
        let mut uses = vec![Uses::default(); self.model.tables.len()];
        // The walker rolls what goes into a list of stacks.
        for id in (0..uses.len()).filter(|&id| !self.is_opaque(id)) {
            uses[id].is_rolled |= self.is_named(id);
            for row in self.model.tables[id].rows.iter().filter(|row| !row.modifies_stacks()) {
                if let Some(braces) = row.properties {
                    uses[braces].is_rolled = true;
                }
                let Some(inner) = row.nested_table() else { continue };
                if self.model.flattened(id, row).is_some() {
                    // A table whose every outcome is a constant needs no help from those in it.
                    uses[inner].is_built = !self.has_only_constants(id);
                } else if row.unique().is_some() {
                    uses[inner].is_built = true;
                } else {
                    uses[inner].is_rolled = true;
                }
            }
        }
        uses
    }

    fn functions(&self, plan: Plan<'_>, id: TableId, uses: Uses) -> TokenStream {
        if self.is_opaque(id) && self.is_named(id) {
            return self.define_roller(id, &self.roll_capped(id));
        }
        if !uses.is_rolled && !uses.is_built {
            return TokenStream::new();
        }
        let choice = match self.model.tables[id].kind {
            Kind::All => return self.define_roller(id, &self.every_row(plan, id)),
            Kind::One => uses.is_rolled.then(|| self.pick(plan, id)),
            Kind::First => uses.is_rolled.then(|| self.first_match(id)),
        };
        // Without its builder, the roller of a named table is small enough for a caller to inline.
        let has_builder = uses.is_built || self.is_named(id);
        let built = |picked: TokenStream| {
            if !has_builder {
                let build = self.build(id);
                return quote!(let __picked = #picked; #build);
            }
            let (build, args, pity) = (self.builder(id), self.args(id), self.pity(id));
            quote!(let __picked = #picked; #build(__rng, __picked, #args #pity))
        };
        let roll = choice.and_then(|choice| match choice {
            Choice::Value(value) => Some(value),
            Choice::Alias(_) if self.is_adjustable(id) => None,
            Choice::Alias(alias) => Some(built(sample(plan, alias))),
            Choice::Picked(picked) => Some(built(picked)),
        });
        if self.is_adjustable(id) {
            return self.define_tunable(id, roll, &self.build(id));
        }
        let roller = roll.map(|roll| self.define_roller(id, &roll));
        let builder =
            has_builder.then(|| self.define_builder(id, &self.builder(id), &self.build(id)));
        quote!(#roller #builder)
    }

    /// Whether a table is named, and has no parameters and no pity.
    pub(super) fn is_plain(&self, id: TableId) -> bool {
        let table = &self.model.tables[id];
        self.is_named(id) && table.params.is_empty() && table.counters.is_empty()
    }

    pub(super) fn is_adjustable(&self, id: TableId) -> bool {
        let table = &self.model.tables[id];
        let is_fixed_pick = table.kind.shares_odds() && table.has_fixed_odds;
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

    fn define_builder(&self, id: TableId, name: &TokenStream, body: &TokenStream) -> TokenStream {
        self.function(id, name, Some(quote!(__picked: __loot::Picked,)), body)
    }

    /// Without `roll`, the runtime makes an alias pick from the plan.
    fn define_tunable(
        &self,
        id: TableId,
        roll: Option<TokenStream>,
        build: &TokenStream,
    ) -> TokenStream {
        let (name, companion) = (self.type_name(id), self.companion(id));
        let (entries, rows) = (self.idents[id].1.len(), self.model.tables[id].rows.len());
        let rows = (rows != entries).then_some(rows).into_iter();
        let roll = roll.map(|roll| self.function(id, &quote!(picked), None, &roll));
        let build = self.define_builder(id, &quote!(build), build);
        quote! {
            impl __loot::Tunable for #name {
                type Entry = #companion;
                type Dimensions = __loot::Dimensions<#entries #(, #rows)*>;
                #[inline]
                fn entries() -> &'static [#companion] { &#companion::ALL }
                #build
                #roll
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
        let is_inlined = self.is_inlined[id] || drawn.is_none() && self.has_simple_pity(id);
        let always = is_inlined.then(|| quote!((always)));
        quote! {
            #[inline #always]
            fn #name<__R: __loot::Rng + ?__loot::Sized>(__rng: &mut __R, #drawn #args #pity) -> #result { #narrowed #body }
        }
    }

    /// The parameter that takes a table's arguments, and the statement that starts its function.
    pub(super) fn declared_args(&self, id: TableId) -> Option<(TokenStream, TokenStream)> {
        let params = self.model.params(id);
        // A no-op that tells the optimiser how small the arguments are, so it drops the saturation.
        let narrowed = params.iter().enumerate().map(|(at, param)| {
            let narrow = match param.kind {
                ParamKind::Integer(min, max) => narrow_type(min, max),
                ParamKind::Bool | ParamKind::Enum(_) | ParamKind::Invalid => None,
            };
            narrow
                .map_or(quote!(__args[#at]), |it| quote!(__args[#at] as __loot::#it as __loot::i64))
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
            if !member.optional {
                let payload = self.payload(id, row);
                return quote!(#ident: #payload);
            }
            let drops = match plan.get(plan.table(id as u32).rows.at(member.rows[0])).outcome {
                NO_GATE => match self.range_if(id, row) {
                    Some(drawn) => return quote!(#ident: #drawn),
                    None => self.passes(row).unwrap_or_else(|| quote!(true)),
                },
                gate => quote!(__gates.opened(#gate)),
            };
            match self.payload(id, row) {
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
        let has_quantity = self.shapes[id].has_quantity;
        let empty =
            has_quantity.then(|| quote! { if __quantity == 0 { return __loot::Slots::BLANK; } });
        let quantity = has_quantity.then(|| quote!(quantity: __quantity,));
        quote!(#empty #gates #name { #quantity #(#fields),* })
    }

    /// Draws an optional field in one call, if it is a bare stack whose numbers are constants.
    fn range_if(&self, id: TableId, row: &Row) -> Option<TokenStream> {
        let Bounds { least, most } = self.constant_quantity(id, row)?;
        let is_bare = row.guard.is_none() && row.properties.is_none();
        let [numerator, denominator] = constant_chance(row).filter(|_| is_bare)?;
        let (least, most) = (number(least), number(most));
        Some(quote!(__loot::range_if(__rng, #least, #most, #numerator, #denominator)))
    }

    /// Draws what a row holds.
    pub(super) fn payload(&self, id: TableId, row: &Row) -> Option<TokenStream> {
        if let Gives::Nested(nest) = &row.gives {
            return Some(self.nest(id, row, nest));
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

/// The smallest integer type that holds these values, unless that is `i64`.
fn narrow_type(min: i64, max: i64) -> Option<Ident> {
    let (sign, shift) = if min < 0 { ("i", 1) } else { ("u", 0) };
    let holds = |bits: &u32| min >= -(1 << (bits - 1)) && max < 1 << (bits - shift);
    [8, 16, 32].into_iter().find(holds).map(|bits| format_ident!("{sign}{bits}"))
}
