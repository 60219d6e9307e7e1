//! The bodies of an enum's roller and builder.

use loot_compiler::model::{Gives, Odds, Row, TableId};
use loot_runtime::plan::{self, AliasDef, ColumnDef, Plan, Ref};
use proc_macro2::TokenStream;
use quote::{ToTokens, quote};

use super::matches::split_match;
use super::{Expander, index, number};

/// Unless its values are all constants, a longer table is picked from the plan, which keeps its
/// code small.
const MOST_INLINE_ROWS: usize = 64;

impl Expander<'_> {
    /// The rows of an enum, each with the path of its variant.
    fn variant_rows(&self, id: TableId) -> impl Iterator<Item = (&Row, TokenStream)> {
        let (name, idents) =
            (self.type_name(id), self.members(id).map(|(_, ident)| ident).collect::<Vec<_>>());
        self.model.tables[id].rows.iter().map(move |row| {
            let ident = &idents[row.entry];
            (row, quote!(#name::#ident))
        })
    }

    /// The value of each outcome, if none needs a further draw.
    pub(super) fn constants(&self, id: TableId) -> Option<Vec<TokenStream>> {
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

    pub(super) fn pick(
        &self,
        plan: Plan<'_>,
        id: TableId,
        constants: Option<&[TokenStream]>,
    ) -> TokenStream {
        let table = &self.model.tables[id];
        let alias = plan.table(id as u32).alias.filter(|_| !table.has_pity);
        let value = |row: plan::Row| match (constants, row.gives) {
            (Some(values), _) => Some(values[row.outcome as usize].clone()),
            _ if table.rows.len() > MOST_INLINE_ROWS => None,
            (None, plan::Gives::Item(low, high)) if low == high => {
                self.settled(id, row.outcome as usize, low)
            }
            (None, plan::Gives::Nothing) => self.settled(id, row.outcome as usize, 0),
            (None, _) => None,
        };
        if let Some(sample) = alias.and_then(|alias| self.sample_values(plan, id, alias, &value)) {
            return sample;
        }
        let picked = match alias {
            Some(alias) => {
                let columns = plan.get(alias).columns;
                let place =
                    [alias.offset(), columns.at(0).offset(), columns.len() as u32].map(number);
                quote!(__loot::sample(__rng, &__LOOT_PLAN, #(#place),*))
            }
            None if table.has_pity || table.rows.len() > MOST_INLINE_ROWS => {
                let place = self.place(id);
                quote!(__loot::pick(#place))
            }
            None if table.rows.iter().any(|row| self.constant_quantity(id, row).is_some()) => {
                let (position, id) = (self.pick_from(id), index(id));
                quote!({ let __position = #position; __loot::picked(__rng, &__LOOT_PLAN, #id, __position) })
            }
            None => {
                let position = self.pick_from(id);
                quote!((#position, 0))
            }
        };
        let (build, args, pity) = (self.builder(id), self.args(id), self.pity(id));
        quote!(let __picked = #picked; #build(__rng, __picked, #args #pity))
    }

    /// The value of an outcome whose quantity the pick has settled.
    fn settled(&self, id: TableId, mut outcome: usize, quantity: u32) -> Option<TokenStream> {
        let (row, variant) = self.variant_rows(id).find(|(row, _)| {
            let count = self.model.flattened(id, row).map_or(1, |inner| self.outcome_count(inner));
            outcome.checked_sub(count).map(|later| outcome = later).is_none()
        })?;
        let held = match self.model.flattened(id, row) {
            Some(inner) => self.settled(inner, outcome, quantity)?,
            None if self.constant_quantity(id, row).is_some() => {
                number(quantity).into_token_stream()
            }
            None => return Some(variant),
        };
        Some(quote!(#variant(#held)))
    }

    /// A pick from columns that hold the finished values, if `value` has them all.
    fn sample_values(
        &self,
        plan: Plan<'_>,
        id: TableId,
        alias: Ref<AliasDef>,
        value: &dyn Fn(plan::Row) -> Option<TokenStream>,
    ) -> Option<TokenStream> {
        let column = |column: ColumnDef| {
            let (below, above) =
                (value(plan.get(column.below.row))?, value(plan.get(column.above.row))?);
            let threshold = number(column.threshold);
            Some(quote!((#threshold, [#below, #above])))
        };
        let columns = plan.iter(plan.get(alias).columns).map(column).collect::<Option<Vec<_>>>()?;
        let (name, count, offset) = (self.type_name(id), columns.len(), alias.offset());
        Some(quote! {
            static __ALIAS: __loot::Alias<#name, #count> = __loot::Alias([#(#columns),*]);
            __ALIAS.sample(__rng, &__LOOT_PLAN, #offset)
        })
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

    pub(super) fn build(&self, id: TableId, constants: Option<&[TokenStream]>) -> TokenStream {
        if let Some(values) = constants {
            let (name, count) = (self.type_name(id), values.len());
            return quote!(static __VALUES: [#name; #count] = [#(#values),*]; __VALUES[__outcome as __loot::usize]);
        }
        let (mut arms, mut outcomes) = (Vec::new(), 0);
        for (row, variant) in self.variant_rows(id) {
            let (first, flattened) = (index(outcomes), self.model.flattened(id, row));
            outcomes += flattened.map_or(1, |inner| self.outcome_count(inner));
            arms.push(match (flattened, self.constant_quantity(id, row), self.payload(id, row)) {
                (Some(inner), ..) => {
                    let (last, build) = (index(outcomes - 1), self.builder(inner));
                    let (args, pity) = (self.args(inner), self.pity(inner));
                    let held = quote!(#build(__rng, (__outcome - #first, __quantity), #args #pity));
                    (quote!(#first..=#last), quote!(#variant(#held)))
                }
                // The quantity is drawn already, which leaves a `match` that needs no branch.
                (_, Some(_), _) => (quote!(#first), quote!(#variant(__quantity))),
                (_, _, Some(payload)) => (quote!(#first), quote!(#variant(#payload))),
                (_, _, None) => (quote!(#first), variant),
            });
        }
        let otherwise = arms.pop().map(|(_, value)| value);
        split_match(&quote!(__outcome), arms, otherwise)
    }
}
