//! The bodies of an enum's roller and builder.

use std::collections::BTreeMap;

use loot_compiler::model::{Bounds, Gives, Odds, Row, Size, TableId};
use loot_runtime::plan::{self, AliasDef, ColumnDef, Plan, Ref};
use proc_macro2::TokenStream;
use quote::{ToTokens, quote};

use super::matches::{MOST_ARMS, split_match};
use super::operands::is_drawn_in_line;
use super::{Expander, index, number};

/// A longer table whose odds vary is picked from the plan, which keeps its function small.
pub(super) const MOST_INLINE_ROWS: usize = 64;

/// An outcome of a pick that is an item or `Nothing`.
struct Leaf {
    /// Its variant, and those that it is flattened into, innermost first.
    variants: Vec<TokenStream>,
    /// The bounds of its quantity, if its variant holds one.
    quantity: Option<Bounds>,
}

impl Leaf {
    fn value(&self, quantity: u32) -> TokenStream {
        let held = self.quantity.map(|_| number(quantity).into_token_stream());
        let wrap = |held: Option<TokenStream>, variant: &TokenStream| match held {
            Some(held) => Some(quote!(#variant(#held))),
            None => Some(variant.clone()),
        };
        self.variants.iter().fold(held, wrap).unwrap_or_default()
    }
}

/// The quantity of a row that needs no further draw.
fn settled_quantity(row: plan::Row) -> Option<u32> {
    match row.gives {
        plan::Gives::Item(quantity) => quantity.constant(),
        plan::Gives::Nothing => Some(0),
        _ => None,
    }
}

/// An alias pick from the plan.
pub(super) fn sample(plan: Plan<'_>, alias: Ref<AliasDef>) -> TokenStream {
    let place = [alias.offset(), plan.get(alias).columns].map(number);
    quote!(__loot::sample(__rng, &__LOOT_PLAN, #(#place),*))
}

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

    /// Every outcome, unless one rolls another table, has properties, or has a quantity that is
    /// no range between constants.
    fn leaves(&self, id: TableId) -> Option<Vec<Leaf>> {
        let mut leaves = Vec::new();
        for (row, variant) in self.variant_rows(id) {
            if row.properties.is_some() {
                return None;
            }
            match (self.model.flattened(id, row), self.constant_quantity(id, row), &row.gives) {
                (Some(inner), ..) => {
                    leaves.extend(self.leaves(inner)?.into_iter().map(|mut leaf| {
                        leaf.variants.push(variant.clone());
                        leaf
                    }))
                }
                (_, quantity @ Some(_), _) | (_, quantity, Gives::Nothing | Gives::Item(None)) => {
                    leaves.push(Leaf { variants: vec![variant], quantity });
                }
                _ => return None,
            }
        }
        Some(leaves)
    }

    /// The value of each outcome, if none needs a further draw.
    pub(super) fn constants(&self, id: TableId) -> Option<Vec<TokenStream>> {
        let constant = |leaf: &Leaf| match leaf.quantity {
            Some(Bounds { least, most }) => (least == most).then(|| leaf.value(least)),
            None => Some(leaf.value(0)),
        };
        self.leaves(id)?.iter().map(constant).collect()
    }

    fn outcome_count(&self, id: TableId) -> usize {
        let rows = self.model.tables[id].rows.iter();
        rows.map(|row| self.model.flattened(id, row).map_or(1, |inner| self.outcome_count(inner)))
            .sum()
    }

    pub(super) fn pick(&self, plan: Plan<'_>, id: TableId) -> TokenStream {
        let table = &self.model.tables[id];
        let alias = plan.table(id as u32).alias.filter(|_| !table.has_pity);
        if let Some(sample) = alias.and_then(|alias| self.sample_values(plan, id, alias)) {
            return sample;
        }
        let picked = match alias {
            Some(alias) => sample(plan, alias),
            None if table.has_pity || table.rows.len() > MOST_INLINE_ROWS => {
                let place = self.place(id);
                quote!(__loot::pick(#place))
            }
            None => self.picked_at(id, &self.pick_from(id)),
        };
        self.built(id, &picked)
    }

    pub(super) fn first_match(&self, id: TableId) -> TokenStream {
        let table = &self.model.tables[id];
        if table.has_pity || table.rows.len() > MOST_INLINE_ROWS {
            let place = self.place(id);
            return self.built(id, &quote!(__loot::first(#place)));
        }
        // Only the last row always passes.
        let tests: Vec<_> = table.rows.iter().map_while(|row| self.passes(row)).collect();
        let (positions, last) = ((0..tests.len()).map(index), index(tests.len()));
        self.built(id, &self.picked_at(id, &quote!(#(if #tests { #positions } else)* { #last })))
    }

    /// The pick of the row at `position`.
    fn picked_at(&self, id: TableId, position: &TokenStream) -> TokenStream {
        let mut quantities =
            self.model.tables[id].rows.iter().filter_map(|row| self.quantity(id, row));
        if quantities.all(is_drawn_in_line) {
            return quote!(__loot::Picked { outcome: #position, quantity: 0 });
        }
        let id = index(id);
        quote!({ let __position = #position; __loot::picked(__rng, &__LOOT_PLAN, #id, __position) })
    }

    fn built(&self, id: TableId, picked: &TokenStream) -> TokenStream {
        let (build, args, pity) = (self.builder(id), self.args(id), self.pity(id));
        quote!(let __picked = #picked; #build(__rng, __picked, #args #pity))
    }

    /// A pick from columns that hold the finished values, if no outcome needs a further draw.
    fn sample_values(
        &self,
        plan: Plan<'_>,
        id: TableId,
        alias: Ref<AliasDef>,
    ) -> Option<TokenStream> {
        let settle = |(column, rows): (ColumnDef, [plan::Row; 2])| {
            let [below, above] =
                rows.map(|row| Some((row.outcome as usize, settled_quantity(row)?)));
            Some((number(column.threshold), [below?, above?]))
        };
        let settled = plan.columns(alias).map(settle).collect::<Option<Vec<_>>>()?;
        let leaves = self.leaves(id)?;
        let columns = settled.iter().map(|(threshold, sides)| {
            let [below, above] = sides.map(|(outcome, quantity)| leaves[outcome].value(quantity));
            quote!((#threshold, [#below, #above]))
        });
        let (name, count, offset) = (self.type_name(id), columns.len(), alias.offset());
        Some(quote! {
            static __ALIAS: __loot::Alias<#name, #count> = __loot::Alias([#(#columns),*]);
            __ALIAS.sample(__rng, &__LOOT_PLAN, #offset)
        })
    }

    /// An array of what `amount` gives for each row that is in the table. It is empty if no row
    /// has any.
    fn amounts(&self, id: TableId, amount: impl Fn(&Row) -> Option<TokenStream>) -> TokenStream {
        let guarded = |row: &Row| {
            let amount = amount(row)?;
            Some(match row.guard.as_ref().map(|guard| self.expr(guard)) {
                Some(guard) => quote!(if #guard != 0 { #amount } else { 0 }),
                None => amount,
            })
        };
        let amounts: Vec<_> = self.model.tables[id].rows.iter().map(guarded).collect();
        let is_needed = amounts.iter().any(Option::is_some);
        let amounts = amounts.into_iter().filter(|_| is_needed);
        let amounts = amounts.map(|amount| amount.unwrap_or_else(|| quote!(0)));
        quote!([#(#amounts),*])
    }

    pub(super) fn weights(&self, id: TableId) -> TokenStream {
        let places = self.model.tables[id].places;
        self.amounts(id, |row| match &row.odds {
            Odds::Weight(weight) => {
                weight.scaled(places).map(|weight| number(weight).into_token_stream())
            }
            Odds::WeightOf(weight, own) => {
                let (weight, scale) = (self.expr(weight), number(10u128.pow(places - own)));
                Some(quote!(__loot::scaled_weight(#weight, #scale)))
            }
            _ => None,
        })
    }

    /// A pick whose odds are worked out in line, where the optimiser sees the expressions.
    fn pick_from(&self, id: TableId) -> TokenStream {
        let (table, weights) = (&self.model.tables[id], self.weights(id));
        let chances =
            self.amounts(id, |row| self.chance(row).map(|chance| quote!(#chance.units())));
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
            return self.look_up(id, values, Vec::new());
        }
        // A jump to an arm for each item would be mispredicted, so a small result is looked up.
        let Size { stacks, properties, first_link, .. } = self.model.tables[id].size;
        let looks_up = stacks == 1
            && properties == 0
            && first_link.is_none()
            && self.outcome_count(id) <= MOST_ARMS;
        let (mut arms, mut values, mut varying) = (Vec::new(), Vec::new(), BTreeMap::new());
        for (row, variant) in self.variant_rows(id) {
            let (first, flattened) = (index(values.len()), self.model.flattened(id, row));
            let outcomes = flattened.map_or(1, |inner| self.outcome_count(inner));
            let mut value = quote!(__loot::Slots::BLANK);
            match (flattened, self.quantity(id, row), &row.gives) {
                (Some(inner), ..) => {
                    let (last, build) = (index(values.len() + outcomes - 1), self.builder(inner));
                    let (args, pity) = (self.args(inner), self.pity(inner));
                    let picked =
                        quote!(__loot::Picked { outcome: __picked.outcome - #first, ..__picked });
                    arms.push((
                        quote!(#first..=#last),
                        quote!(#variant(#build(__rng, #picked, #args #pity))),
                    ));
                }
                (_, _, Gives::Nested(nest)) => {
                    let held = self.nest(id, nest);
                    arms.push((quote!(#first), quote!(#variant(#held))));
                }
                (_, quantity, _)
                    if row.properties.is_some() || quantity.is_some_and(is_drawn_in_line) =>
                {
                    let quantity = quantity.map(|quantity| {
                        if is_drawn_in_line(quantity) {
                            self.draw(quantity)
                        } else {
                            quote!(__picked.quantity)
                        }
                    });
                    let held = self.stack(row, quantity);
                    arms.push((quote!(#first), quote!(#variant(#held))));
                }
                (_, Some(quantity), _) if looks_up => {
                    let least = number(quantity.bounds().least);
                    value = quote!(#variant(#least));
                    varying.extend(quantity.constant().is_none().then_some((row.entry, variant)));
                }
                (_, Some(_), _) => arms.push((quote!(#first), quote!(#variant(__picked.quantity)))),
                (_, None, _) if looks_up => value = variant,
                (_, None, _) => arms.push((quote!(#first), variant)),
            }
            values.extend(std::iter::repeat_n(value, outcomes));
        }
        let has_leaves = looks_up && arms.len() < self.model.tables[id].rows.len();
        let otherwise = if has_leaves {
            Some(self.look_up(id, &values, varying.into_values().collect()))
        } else {
            arms.pop().map(|(_, value)| value)
        };
        split_match(&quote!(__picked.outcome), arms, otherwise)
    }

    /// The outcome's one of `values`, with the quantity that was drawn if its variant is `varying`.
    fn look_up(
        &self,
        id: TableId,
        values: &[TokenStream],
        varying: Vec<TokenStream>,
    ) -> TokenStream {
        let (name, count) = (self.type_name(id), values.len());
        let declared = quote!(static __VALUES: [#name; #count] = [#(#values),*];);
        let value = quote!(__VALUES[__picked.outcome as __loot::usize]);
        if varying.is_empty() {
            return quote!({ #declared #value });
        }
        let otherwise = (varying.len() < self.shapes[id].members.len()).then(|| quote!(_ => {}));
        quote!({
            #declared
            let mut __value = #value;
            match &mut __value { #(#varying(__held))|* => *__held = __picked.quantity, #otherwise }
            __value
        })
    }
}
