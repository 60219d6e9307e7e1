//! The bodies of an enum's roller and builder.
//!
//! A pick settles ranges, and a builder draws formulas, in line with their constants.

use std::mem::replace;

use loot_compiler::model::{Bounds, Gives, Odds, Row, Size, TableId};
use loot_runtime::plan::{self, AliasDef, Plan, Ref};
use proc_macro2::{Delimiter, Group, Ident, Punct, Spacing, TokenStream};
use quote::{ToTokens, TokenStreamExt, quote};

use super::matches::{MOST_ARMS, split_match};
use super::operands::is_drawn_in_line;
use super::{Expander, index, number};

/// A longer table whose odds vary is picked from the plan, which keeps its function small.
pub(super) const MOST_INLINE_ROWS: usize = 64;

/// How a roll of an enum begins.
pub(super) enum Choice {
    /// With the statements that give its value.
    Value(TokenStream),
    /// With an alias pick from the plan, which is then built.
    Alias(Ref<AliasDef>),
    /// With an expression for a `Picked`, which is then built. It may return a finished value.
    Picked(TokenStream),
}

/// An outcome of a pick that is an item or `Nothing`.
#[derive(Clone)]
struct Leaf {
    /// Its variant, and those that it is flattened into, innermost first.
    variants: Vec<Variant>,
    /// The bounds of its quantity, if its variant holds one.
    quantity: Option<Bounds>,
}

impl Leaf {
    fn value(&self, quantity: u32) -> Value<'_> {
        Value { variants: &self.variants, quantity: self.quantity.map(|_| quantity) }
    }
}

/// The path of a variant. Like [`Value`], it spares a stream for each, which is a call into rustc.
#[derive(Clone)]
struct Variant(Ident, Ident);

impl ToTokens for Variant {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        tokens.append(self.0.clone());
        tokens.append(Punct::new(':', Spacing::Joint));
        tokens.append(Punct::new(':', Spacing::Alone));
        tokens.append(self.1.clone());
    }
}

/// A constant: variants, innermost first, around any quantity.
#[derive(Clone, Copy)]
struct Value<'a> {
    variants: &'a [Variant],
    quantity: Option<u32>,
}

impl ToTokens for Value<'_> {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        let Some((outermost, variants)) = self.variants.split_last() else {
            return self.quantity.map(number).to_tokens(tokens);
        };
        outermost.to_tokens(tokens);
        if !variants.is_empty() || self.quantity.is_some() {
            let held = Value { variants, ..*self };
            tokens.append(Group::new(Delimiter::Parenthesis, held.into_token_stream()));
        }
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
    fn variant_rows(&self, id: TableId) -> impl Iterator<Item = (&Row, Variant)> {
        let (name, idents) = &self.idents[id];
        let rows = self.model.tables[id].rows.iter();
        rows.map(|row| (row, Variant(name.clone(), idents[row.entry].clone())))
    }

    /// Each outcome, or `None` for one that rolls another table, has properties, or has a quantity
    /// that is no range between constants.
    fn leaves(&self, id: TableId) -> Vec<Option<Leaf>> {
        let mut leaves = Vec::new();
        for (row, variant) in self.variant_rows(id) {
            match (self.model.flattened(id, row), self.constant_quantity(id, row), &row.gives) {
                (Some(inner), ..) => {
                    let mut inner = self.leaves(inner);
                    inner.iter_mut().flatten().for_each(|leaf| leaf.variants.push(variant.clone()));
                    leaves.append(&mut inner);
                }
                _ if row.properties.is_some() => leaves.push(None),
                (_, quantity @ Some(_), _) | (_, quantity, Gives::Nothing | Gives::Item(None)) => {
                    leaves.push(Some(Leaf { variants: vec![variant], quantity }));
                }
                _ => leaves.push(None),
            }
        }
        leaves
    }

    /// Whether a value is a few bytes, so that a list of them costs little.
    fn is_small(&self, id: TableId) -> bool {
        let table = &self.model.tables[id];
        let Size { stacks, properties, .. } = table.size;
        stacks == 1
            && properties == 0
            && table.first_link.is_none()
            && self.outcome_count(id) <= MOST_ARMS
    }

    /// Whether no outcome needs a further draw.
    pub(super) fn has_only_constants(&self, id: TableId) -> bool {
        self.model.tables[id].rows.iter().all(|row| {
            let is_constant = match (self.model.flattened(id, row), &row.gives) {
                (Some(inner), _) => self.has_only_constants(inner),
                (None, Gives::Nothing | Gives::Item(None)) => true,
                (None, _) => self.constant_quantity(id, row).is_some_and(|it| it.least == it.most),
            };
            is_constant && row.properties.is_none()
        })
    }

    fn outcome_count(&self, id: TableId) -> usize {
        let rows = self.model.tables[id].rows.iter();
        rows.map(|row| self.model.flattened(id, row).map_or(1, |inner| self.outcome_count(inner)))
            .sum()
    }

    pub(super) fn pick(&self, plan: Plan<'_>, id: TableId) -> Choice {
        let table = &self.model.tables[id];
        match plan.table(id as u32).alias.filter(|_| !table.has_pity) {
            Some(alias) => self.sample_values(plan, id, alias).unwrap_or(Choice::Alias(alias)),
            None if table.has_pity || table.rows.len() > MOST_INLINE_ROWS => {
                let place = self.place(id);
                Choice::Picked(self.simple_pity(plan, id).unwrap_or(quote!(__loot::pick(#place))))
            }
            None => Choice::Picked(self.picked_at(id, &self.pick_from(id))),
        }
    }

    /// Such a pick is so short that a call would take a good part of its time.
    pub(super) fn has_simple_pity(&self, id: TableId) -> bool {
        self.plan
            .is_some_and(|plan| plan.table(id as u32).pity.is_some_and(|it| plan.get(it).is_simple))
    }

    /// A pick whose pity is simple, in which the rows without a rule have finished values.
    fn simple_pity(&self, plan: Plan<'_>, id: TableId) -> Option<TokenStream> {
        let table = self.has_simple_pity(id).then(|| plan.table(id as u32))?;
        let (pity, others) = (table.pity?, plan.get(table.pity?).others?);
        let others = match self.sample_values(plan, id, others)? {
            Choice::Value(value) => quote!(return { #value }),
            Choice::Picked(picked) => picked,
            Choice::Alias(alias) => sample(plan, alias),
        };
        let (written, pity) = (sample(plan, table.alias?), pity.offset());
        let claimed = self.picked_at(id, &quote!(__claimed));
        Some(quote! {
            if __pity.is_empty() { #written } else {
                match __loot::claim(__rng, &__LOOT_PLAN, #pity, __pity) {
                    __loot::Some(__claimed) => #claimed,
                    __loot::None => #others,
                }
            }
        })
    }

    pub(super) fn first_match(&self, id: TableId) -> Choice {
        let table = &self.model.tables[id];
        if table.has_pity || table.rows.len() > MOST_INLINE_ROWS {
            let place = self.place(id);
            return Choice::Picked(quote!(__loot::first(#place)));
        }
        // Only the last row always passes.
        let tests: Vec<_> = table.rows.iter().map_while(|row| self.passes(row)).collect();
        let (positions, last) = ((0..tests.len()).map(index), index(tests.len()));
        Choice::Picked(self.picked_at(id, &quote!(#(if #tests { #positions } else)* { #last })))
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

    /// A pick from columns that hold the finished values. If some outcomes need a further draw, it
    /// serves only for small values, and the columns hold the range of each such outcome instead.
    fn sample_values(&self, plan: Plan<'_>, id: TableId, alias: Ref<AliasDef>) -> Option<Choice> {
        let leaves = self.leaves(id);
        let value = |row: plan::Row| {
            Some(leaves[row.outcome as usize].as_ref()?.value(settled_quantity(row)?))
        };
        let (columns, rows): (Vec<_>, Vec<_>) = plan.columns(alias).unzip();
        let thresholds = columns.iter().map(|column| number(column.threshold));
        let sides = [0, 1].map(|side| rows.iter().map(move |rows| rows[side]));
        let (name, count, offset) = (self.type_name(id), rows.len(), alias.offset());
        let finished = rows.iter().flatten().filter_map(|&row| value(row)).count();
        if finished == 2 * count && rows.iter().flatten().all(|row| *row == rows[0][0]) {
            // The sequence draws a word even for a pick that has one outcome.
            let only = value(rows[0][0]);
            return Some(Choice::Value(quote!(__loot::Rng::next_u32(__rng); #only)));
        } else if finished == 2 * count {
            let [below, above] = sides.map(|rows| rows.map(value));
            return Some(Choice::Value(quote! {
                static __ALIAS: __loot::Alias<#name, #count> = __loot::Alias([#((#thresholds, [#below, #above])),*]);
                __ALIAS.sample(__rng, &__LOOT_PLAN, #offset)
            }));
        }
        if !self.is_small(id) || finished == 0 {
            return None;
        }
        let landing = |row: plan::Row| {
            let [outcome, low, high] = match (value(row), row.gives) {
                (Some(value), _) => return quote!(__Finished(#value)),
                (_, plan::Gives::Item(plan::Amount::Range(low, high))) => [row.outcome, low, high],
                _ => [row.outcome, 0, 0],
            }
            .map(number);
            quote!(__Unfinished(#outcome, #low, #high))
        };
        let [below, above] = sides.map(|rows| rows.map(landing));
        Some(Choice::Picked(quote!({
            use __loot::Landed::{Finished as __Finished, Unfinished as __Unfinished};
            static __ALIAS: __loot::Alias<__loot::Landed<#name>, #count> = __loot::Alias([#((#thresholds, [#below, #above])),*]);
            match __ALIAS.sample(__rng, &__LOOT_PLAN, #offset) {
                __Finished(__value) => return __value,
                __Unfinished(__outcome, __low, __high) => __loot::Picked { outcome: __outcome, quantity: __loot::range(__rng, __low, __high) },
            }
        })))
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
            Odds::WeightOf(weight, its_places) => {
                let (weight, scale) = (self.expr(weight), number(10u128.pow(places - its_places)));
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

    /// The value of `__picked`.
    pub(super) fn build(&self, id: TableId) -> TokenStream {
        if self.has_only_constants(id) {
            return self.look_up(id, self.leaves(id).iter().flatten(), Vec::new());
        }
        // A jump to an arm for each item would be mispredicted, so a small result is looked up.
        let is_item = |row: &&Row| !matches!(row.gives, Gives::Nested(_));
        let looks_up =
            self.model.tables[id].rows.iter().filter(is_item).count() > 1 && self.is_small(id);
        let (mut arms, mut values, mut holders) = (Vec::new(), Vec::new(), Vec::new());
        let (mut is_listed, mut varies) = (vec![false; self.shapes[id].members.len()], false);
        for (row, variant) in self.variant_rows(id) {
            let (first, flattened) = (index(values.len()), self.model.flattened(id, row));
            let outcomes = flattened.map_or(1, |inner| self.outcome_count(inner));
            let mut value = None;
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
                    let held = self.nest(id, row, nest);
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
                    varies |= quantity.constant().is_none();
                    if !replace(&mut is_listed[row.entry], true) {
                        holders.push(variant.clone());
                    }
                    value =
                        Some(Leaf { variants: vec![variant], quantity: Some(quantity.bounds()) });
                }
                (_, Some(_), _) => arms.push((quote!(#first), quote!(#variant(__picked.quantity)))),
                (_, None, _) if looks_up => {
                    value = Some(Leaf { variants: vec![variant], quantity: None })
                }
                (_, None, _) => arms.push((quote!(#first), quote!(#variant))),
            }
            values.extend(std::iter::repeat_n(value, outcomes));
        }
        let otherwise = match values.iter().rposition(Option::is_some) {
            Some(last) => {
                // Any value fills the place of an outcome that has an arm.
                let values =
                    values[..=last].iter().filter_map(|it| it.as_ref().or(values[last].as_ref()));
                Some(self.look_up(id, values, if varies { holders } else { Vec::new() }))
            }
            None => arms.pop().map(|(_, value)| value),
        };
        split_match(&quote!(__picked.outcome), arms, otherwise)
    }

    /// The outcome's one of `leaves`, with the pick's quantity if its variant is among `holders`.
    /// Those include the constant ones, since telling them apart would be mispredicted.
    fn look_up<'a>(
        &self,
        id: TableId,
        leaves: impl Iterator<Item = &'a Leaf>,
        holders: Vec<Variant>,
    ) -> TokenStream {
        let values = leaves.map(|leaf| leaf.value(leaf.quantity.map_or(0, |bounds| bounds.least)));
        let value = quote!(__loot::look_up(&[#(#values),*], __picked));
        if holders.is_empty() {
            return value;
        }
        let otherwise = (holders.len() < self.shapes[id].members.len()).then(|| quote!(_ => {}));
        quote!({
            let mut __value = #value;
            match __value { #(#holders(ref mut __held))|* => *__held = __picked.quantity, #otherwise }
            __value
        })
    }
}
