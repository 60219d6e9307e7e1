//! The private functions that roll each table. They draw in the order of the runtime's walker.
//!
//! `__loot_roll_N` rolls table `N`. For an enum, `__loot_build_N` makes the value of a pick's outcome.

use loot_compiler::model::{Expr, Gives, Kind, Nest, Odds, Quantity, Row, TableId, Target};
use loot_runtime::plan::{NO_GATE, Plan};
use proc_macro2::{Ident, Literal, TokenStream};
use quote::{ToTokens, format_ident, quote};

use super::large::split_match;
use super::{Expander, index, number};

/// A longer table whose odds vary is picked from the plan, which keeps its function small.
const MOST_INLINE_ROWS: usize = 64;

impl Expander<'_> {
    pub(super) fn rolling(&self) -> TokenStream {
        let ids = 0..self.model.tables.len();
        let Some(plan) = self.plan else {
            let stubs = ids.filter(|&id| self.is_named(id)).flat_map(|id| {
                let stub = quote!(::core::unreachable!());
                [self.function(id, false, &stub), self.function(id, true, &stub)]
            });
            return stubs.collect();
        };
        let mut flattened_into = vec![None; ids.len()];
        let mut functions = TokenStream::new();
        for id in ids {
            let table = &self.model.tables[id];
            if table.kind == Kind::All {
                functions.extend(self.function(id, false, &self.every_row(plan, id)));
                continue;
            }
            // A table whose every outcome is a constant needs no help from those flattened into it.
            let is_absorbed = flattened_into[id] == Some(true);
            let constants = if is_absorbed { None } else { self.constants(id) };
            for inner in table.rows.iter().filter_map(|row| self.model.flattened(id, row)) {
                flattened_into[inner] = Some(is_absorbed || constants.is_some());
            }
            if flattened_into[id].is_none() {
                functions.extend(self.function(
                    id,
                    false,
                    &self.pick(plan, id, constants.as_deref()),
                ));
            }
            if !is_absorbed {
                functions.extend(self.function(id, true, &self.build(id, constants.as_deref())));
            }
        }
        functions
    }

    fn function(&self, id: TableId, builds: bool, body: &TokenStream) -> TokenStream {
        let (name, result) = (Self::function_name(id, builds), self.type_name(id));
        let outcome = builds.then(|| quote!(__outcome: ::core::primitive::u32,));
        let args = Some(self.model.params(id).len())
            .filter(|&count| count != 0)
            .map(|count| quote!(__args: &[::core::primitive::i64; #count],));
        let pity = self.pity(id).map(|_| quote!(__pity: &mut [::core::primitive::u32]));
        quote! {
            #[inline]
            fn #name(__rng: &mut (impl __loot::Rng + ?::core::marker::Sized), #outcome #args #pity) -> #result { #body }
        }
    }

    fn function_name(id: TableId, builds: bool) -> Ident {
        format_ident!("__loot_{}_{id}", if builds { "build" } else { "roll" })
    }

    fn args(&self, id: TableId) -> Option<TokenStream> {
        (!self.model.params(id).is_empty()).then(|| quote!(__args,))
    }

    fn pity(&self, id: TableId) -> Option<TokenStream> {
        (!self.model.tables[id].counters.is_empty()).then(|| quote!(__pity))
    }

    /// The arguments by which the runtime finds a table in the plan and rolls it.
    fn place(&self, id: TableId) -> TokenStream {
        let (position, args) = (index(id), self.args(id).unwrap_or_else(|| quote!(&[],)));
        let pity = self.pity(id).unwrap_or_else(|| quote!(&mut []));
        quote!(__rng, &__LOOT_PLAN, #position, #args #pity)
    }

    /// The rows of an enum, each with the path of its variant.
    fn variant_rows(&self, id: TableId) -> impl Iterator<Item = (&Row, TokenStream)> {
        let (name, idents) =
            (self.type_name(id), self.members(id).map(|(_, ident)| ident).collect::<Vec<_>>());
        self.model.tables[id].rows.iter().map(move |row| {
            let ident = &idents[row.entry];
            (row, quote!(#name::#ident))
        })
    }

    /// The bounds of a row's quantity, if they are constants and its variant has one.
    fn constant_quantity(&self, id: TableId, row: &Row) -> Option<(u32, u32)> {
        let table = &self.model.tables[id];
        match row.gives {
            Gives::Item(Some(Quantity::Between(low, high))) => Some((low, high)),
            Gives::Item(None) if table.kind == Kind::One => (self.shapes[id].members[row.entry]
                .payload
                == loot_compiler::rust::Payload::Quantity)
                .then_some((1, 1)),
            _ => None,
        }
    }

    /// The value of each outcome, if none needs a further draw.
    fn constants(&self, id: TableId) -> Option<Vec<TokenStream>> {
        let mut values = Vec::new();
        for (row, variant) in self.variant_rows(id) {
            match (self.model.flattened(id, row), self.constant_quantity(id, row), &row.gives) {
                (Some(inner), ..) => values
                    .extend(self.constants(inner)?.iter().map(|value| quote!(#variant(#value)))),
                (_, Some((low, high)), _) if low == high => values.push(quote!(#variant(#low))),
                (_, None, Gives::Nothing | Gives::Item(None)) => values.push(variant),
                _ => return None,
            }
        }
        Some(values)
    }

    fn outcome_count(&self, id: TableId) -> usize {
        let rows = self.model.tables[id].rows.iter();
        rows.map(|row| self.model.flattened(id, row).map_or(1, |inner| self.outcome_count(inner)))
            .sum()
    }

    fn pick(&self, plan: Plan<'_>, id: TableId, constants: Option<&[TokenStream]>) -> TokenStream {
        let table = &self.model.tables[id];
        let outcome = match plan.table(id as u32).alias.filter(|_| !table.has_pity) {
            Some(alias) => {
                let columns = plan.iter(plan.get(alias).columns);
                let (count, offset) = (columns.len(), alias.offset());
                let thresholds = columns.clone().map(|column| number(column.threshold));
                let outcomes = columns.map(|column| {
                    let outcomes =
                        [column.below, column.above].map(|row| plan.get(row).outcome as usize);
                    match constants {
                        Some(values) => outcomes.map(|outcome| values[outcome].clone()),
                        None => outcomes.map(|outcome| index(outcome).into_token_stream()),
                    }
                });
                let outcomes = outcomes.map(|[below, above]| quote!([#below, #above]));
                let outcome_type = if constants.is_some() {
                    self.type_name(id).into_token_stream()
                } else {
                    quote!(::core::primitive::u32)
                };
                let sample = quote!({
                    static __ALIAS: __loot::Alias<#outcome_type, #count> = __loot::Alias { thresholds: [#(#thresholds),*], outcomes: [#(#outcomes),*] };
                    __ALIAS.sample(__rng, &__LOOT_PLAN, #offset)
                });
                if constants.is_some() {
                    return sample;
                }
                sample
            }
            None if table.has_pity || table.rows.len() > MOST_INLINE_ROWS => {
                let place = self.place(id);
                quote!(__loot::pick(#place))
            }
            None => self.pick_from(id),
        };
        let (build, args, pity) = (Self::function_name(id, true), self.args(id), self.pity(id));
        quote!(let __outcome = #outcome; #build(__rng, __outcome, #args #pity))
    }

    /// A pick whose odds are worked out in line, where the optimiser sees the expressions.
    fn pick_from(&self, id: TableId) -> TokenStream {
        let table = &self.model.tables[id];
        let guarded =
            |row: &Row, amount: TokenStream| match row.guard.as_ref().map(|guard| self.expr(guard))
            {
                Some(guard) => quote!(if #guard != 0 { #amount } else { 0 }),
                None => amount,
            };
        let array = |amount: &dyn Fn(&Row) -> Option<TokenStream>| {
            let amounts: Vec<_> = table
                .rows
                .iter()
                .map(|row| amount(row).map(|amount| guarded(row, amount)))
                .collect();
            let is_needed = amounts.iter().any(Option::is_some);
            let amounts = amounts
                .into_iter()
                .filter(|_| is_needed)
                .map(|amount| amount.unwrap_or_else(|| quote!(0)));
            quote!([#(#amounts),*])
        };
        let chances = array(&|row| self.chance(row).map(|chance| quote!(#chance.units())));
        let scale = number(10u128.pow(table.places));
        let weights = array(&|row| match &row.odds {
            Odds::Weight(weight) => {
                weight.scaled(table.places).map(|weight| number(weight).into_token_stream())
            }
            Odds::WeightOf(weight) => {
                Some(self.expr(weight)).map(|weight| quote!(__loot::scaled_weight(#weight, #scale)))
            }
            _ => None,
        });
        let rests = table.rows.iter().enumerate().filter(|(_, row)| row.odds == Odds::Rest);
        let rest = rests.rev().fold(quote!(0), |later, (at, row)| {
            match (index(at), row.guard.as_ref().map(|guard| self.expr(guard))) {
                (at, Some(guard)) => quote!(if #guard != 0 { #at } else { #later }),
                (at, None) => at.into_token_stream(),
            }
        });
        quote!(__loot::pick_from(__rng, #chances, #weights, #rest))
    }

    fn build(&self, id: TableId, constants: Option<&[TokenStream]>) -> TokenStream {
        let position = quote!(__outcome as ::core::primitive::usize);
        if let Some(values) = constants {
            let (name, count) = (self.type_name(id), values.len());
            return quote!(static __VALUES: [#name; #count] = [#(#values),*]; __VALUES[#position]);
        }
        let mut bounds = Vec::new();
        let mut arms = Vec::new();
        for (row, variant) in self.variant_rows(id) {
            let (first, quantity) = (index(bounds.len()), self.constant_quantity(id, row));
            let flattened = self.model.flattened(id, row);
            bounds.extend(std::iter::repeat_n(
                quantity,
                flattened.map_or(1, |inner| self.outcome_count(inner)),
            ));
            let last = index(bounds.len() - 1);
            arms.push(match (flattened, quantity, self.payload(id, row)) {
                (Some(inner), ..) => {
                    let (build, args, pity) =
                        (Self::function_name(inner, true), self.args(inner), self.pity(inner));
                    (
                        quote!(#first..=#last),
                        quote!(#variant(#build(__rng, __outcome - #first, #args #pity))),
                    )
                }
                (_, Some(_), _) => (quote!(#first), quote!(#variant(__quantity))),
                (_, _, Some(payload)) => (quote!(#first), quote!(#variant(#payload))),
                (_, _, None) => (quote!(#first), variant),
            });
        }
        // Drawing the quantity first leaves a `match` that needs no branch.
        let quantity = bounds.iter().any(Option::is_some).then(|| {
            let (count, bounds) = (bounds.len(), bounds.iter().map(|bounds| pair(bounds.unwrap_or_default())));
            quote! {
                static __BOUNDS: [(::core::primitive::u32, ::core::primitive::u32); #count] = [#(#bounds),*];
                let __quantity = __loot::between(__rng, __BOUNDS[#position]);
            }
        });
        let otherwise = arms.pop().map(|(_, value)| value);
        let value = split_match(&quote!(__outcome), arms, otherwise);
        quote!(#quantity #value)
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
                NO_GATE => {
                    let guard = row.guard.as_ref().map(|guard| self.expr(guard)).map(|guard| quote!(#guard != 0));
                    let tests = guard.into_iter().chain(self.chance(row).map(|chance| quote!(#chance.happens(__rng))));
                    quote!(#(#tests)&&*)
                }
                gate => quote!(__gates.opened(#gate)),
            };
            match payload {
                Some(payload) => quote!(#ident: if #drops { ::core::option::Option::Some(#payload) } else { ::core::option::Option::None }),
                None => quote!(#ident: #drops),
            }
        });
        let gates = table
            .has_pity
            .then(|| self.place(id))
            .map(|place| quote!(let __gates = __loot::open_gates(#place);));
        let name = self.type_name(id);
        quote!(#gates #name { #(#fields),* })
    }

    /// A row's chance as a `Ratio`, if it has one.
    fn chance(&self, row: &Row) -> Option<TokenStream> {
        match &row.odds {
            Odds::Chance(chance) => {
                let (numerator, denominator) =
                    (number(chance.ratio.numerator), number(chance.ratio.denominator));
                Some(quote!((__loot::Ratio { numerator: #numerator, denominator: #denominator })))
            }
            Odds::ChanceOf(numerator, denominator) => {
                let (numerator, denominator) = (self.expr(numerator), self.expr(denominator));
                Some(quote!(__loot::Ratio::clamped(#numerator, #denominator)))
            }
            _ => None,
        }
    }

    /// Draws what a row holds.
    fn payload(&self, id: TableId, row: &Row) -> Option<TokenStream> {
        let bounds = match &row.gives {
            Gives::Nested(nest) => return Some(self.nest(nest)),
            Gives::Item(Some(Quantity::Of(low, high))) => {
                let (low, high) = (self.expr(low), self.expr(high));
                quote!(__loot::quantity_bounds(#low, #high))
            }
            _ => pair(self.constant_quantity(id, row)?),
        };
        Some(quote!(__loot::between(__rng, #bounds)))
    }

    fn nest(&self, nest: &Nest) -> TokenStream {
        let (inner, args) = match &nest.target {
            Target::Inline(inner) => (*inner, self.args(*inner)),
            Target::Named(inner, args) => {
                let values = args.iter().map(|arg| self.expr(arg));
                (*inner, (!args.is_empty()).then(|| quote!(&[#(#values),*],)))
            }
            Target::Linked(link) => {
                let path = self.link(*link);
                return repeated(nest, quote!(<#path as __loot::Plain>::roll(__rng)));
            }
        };
        let Some(rolls) = nest.rolls.filter(|rolls| rolls.unique) else {
            let (roll, pity) = (Self::function_name(inner, false), self.pity(inner));
            return repeated(nest, quote!(#roll(__rng, #args #pity)));
        };
        let (count, position, build) =
            (pair((rolls.low, rolls.high)), index(inner), Self::function_name(inner, true));
        let frame = args.clone().unwrap_or_else(|| quote!(&[],));
        quote!(__loot::unique(__rng, #count, &__LOOT_PLAN, #position, #frame |__rng, __outcome| #build(__rng, __outcome, #args)))
    }

    fn expr(&self, expr: &Expr) -> TokenStream {
        match expr {
            Expr::Number(value) => Literal::i64_suffixed(*value).into_token_stream(),
            Expr::Param(at) => quote!(__args[#at]),
            Expr::Variant(name) => self
                .invocation
                .emitted
                .as_ref()
                .map(|emitted| i64::from(emitted.variants[name]))
                .into_token_stream(),
            Expr::Apply(op, sides) => {
                let (op, left, right) = (
                    format_ident!("{}", format!("{op:?}")),
                    self.expr(&sides[0]),
                    self.expr(&sides[1]),
                );
                quote!(__loot::Op::#op.apply(#left, #right))
            }
        }
    }
}

fn pair((low, high): (u32, u32)) -> TokenStream {
    let (low, high) = (number(low), number(high));
    quote!((#low, #high))
}

fn repeated(nest: &Nest, once: TokenStream) -> TokenStream {
    match nest.rolls.map(|rolls| pair((rolls.low, rolls.high))) {
        Some(count) => quote!(__loot::repeat(__rng, #count, |__rng| #once)),
        None => once,
    }
}
