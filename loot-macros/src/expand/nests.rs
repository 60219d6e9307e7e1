//! Rolls of one table by a row of another.

use loot_compiler::model::{
    AmountForm, Bounds, Gives, LinkedArg, Nest, Odds, Row, TableId, Target, Unique,
};
use loot_runtime::plan::Plan;
use proc_macro2::TokenStream;
use quote::{format_ident, quote, quote_spanned};

use super::picks::{MOST_INLINE_ROWS, sample};
use super::{Expander, index, number};

impl Expander<'_> {
    /// Rolls what a row of table `id` nests.
    pub(super) fn nest(&self, id: TableId, row: &Row, nest: &Nest) -> TokenStream {
        if row.modifies_stacks() {
            return self.roll_modified(id, row);
        }
        let (inner, args) = match &nest.target {
            Target::Inline(inner) | Target::Named(inner, _) => (*inner, self.passed(&nest.target)),
            Target::Linked(link, args) => {
                return self.repeated(nest, self.roll_link(nest, *link, args));
            }
        };
        let Some(rolls) = nest.rolls.as_ref().filter(|rolls| rolls.unique.is_some()) else {
            let (roll, pity) = (self.roller(inner), self.pity(inner));
            return match (&nest.rolls, &args, &pity) {
                // A closure would be one more function to check.
                (Some(rolls), None, None) => {
                    let count = self.draw(&rolls.count);
                    quote!(__loot::repeat(#count, __rng, #roll))
                }
                _ => self.repeated(nest, quote!(#roll(__rng, #args #pity))),
            };
        };
        let (count, position, build) = (self.draw(&rolls.count), index(inner), self.builder(inner));
        if rolls.unique == Some(Unique::Items) {
            let pick = self.new_item(inner, args);
            return quote!(__loot::unique_items(#count, __rng, |__rng, __taken| #pick));
        }
        if self.unique_in_line(id, nest).is_some() {
            let unique = format_ident!("__loot_unique_{inner}");
            return quote!(#unique(#count, __rng, #args));
        }
        let frame = args.clone().unwrap_or_else(|| quote!(&[],));
        quote!(__loot::unique(#count, __rng, &__LOOT_PLAN, #position, #frame |__rng, __picked| #build(__rng, __picked, #args)))
    }

    /// The arguments for the functions of a table of this invocation, if it takes any.
    pub(super) fn passed(&self, target: &Target) -> Option<TokenStream> {
        match target {
            Target::Inline(inner) => self.args(*inner),
            Target::Named(_, args) if !args.is_empty() => {
                let values = args.iter().map(|arg| self.expr(arg));
                Some(quote!(&[#(#values),*],))
            }
            Target::Named(..) | Target::Linked(..) => None,
        }
    }

    fn repeated(&self, nest: &Nest, once: TokenStream) -> TokenStream {
        match nest.rolls.as_ref().map(|rolls| self.draw(&rolls.count)) {
            Some(count) => quote!(__loot::repeat(#count, __rng, |__rng| #once)),
            None => once,
        }
    }

    /// One roll of a table of another invocation, whose parameters rustc checks.
    pub(super) fn roll_link(&self, nest: &Nest, link: usize, args: &[LinkedArg]) -> TokenStream {
        let path = self.link(link);
        if args.is_empty() {
            return quote!(<#path as __loot::Roller>::rolled(__rng));
        }
        let values = args.iter().map(|arg| {
            let value = self.expr(&arg.value);
            if arg.is_bool { quote!(#value != 0) } else { value }
        });
        let span = proc_macro2::Span::call_site().located_at(self.written_at(nest.span));
        let values = quote_spanned!(span=> (#(#values,)*));
        quote_spanned!(span=> __loot::Callee::<#path, _, _>::new(&*__rng, <#path>::roll).roll(__rng, #values))
    }

    /// The table of a `unique` whose weights are worked out in line. That is several times as
    /// fast but costs build time, so it is kept for affixes and for counts that are formulas.
    fn unique_in_line(&self, id: TableId, nest: &Nest) -> Option<TableId> {
        let rolls = nest.rolls.as_ref().filter(|rolls| rolls.unique == Some(Unique::Entries))?;
        let (Target::Inline(inner) | Target::Named(inner, _)) = nest.target else { return None };
        let rows = &self.model.tables[inner].rows;
        let has_only_weights = rows.iter().all(|row| {
            matches!(row.odds, Odds::Weight(_) | Odds::WeightOf(..))
                && self.model.flattened(inner, row).is_none()
        });
        let is_wanted = self.model.tables[id].yields_names
            || matches!(rolls.count.form(), AmountForm::Formula(_));
        (is_wanted && has_only_weights && rows.len() <= MOST_INLINE_ROWS).then_some(inner)
    }

    pub(super) fn unique_functions(&self, plan: Plan<'_>) -> impl Iterator<Item = TokenStream> {
        let mut is_needed = vec![false; self.model.tables.len()];
        for id in (0..is_needed.len()).filter(|&id| !self.is_opaque(id)) {
            for row in self.model.tables[id].rows.iter().filter(|row| !row.modifies_stacks()) {
                let Gives::Nested(nest) = &row.gives else { continue };
                if let Some(inner) = self.unique_in_line(id, nest) {
                    is_needed[inner] = true;
                }
            }
        }
        let tables = (0..is_needed.len()).filter(move |&id| is_needed[id]);
        tables.map(move |id| self.unique_function(plan, id))
    }

    fn unique_function(&self, plan: Plan<'_>, id: TableId) -> TokenStream {
        let rows = &self.model.tables[id].rows;
        let facts = rows.iter().map(|picked| {
            let group = picked.group_number;
            let leaving =
                rows.iter().zip(0..).filter(|(row, _)| group.is_some() && row.group_number == group);
            let removes = number(leaving.map(|(_, at): (_, u32)| 1u64 << at).sum::<u64>());
            let Bounds { least, most } = self.constant_quantity(id, picked).unwrap_or(Bounds { least: 0, most: 0 });
            quote!(__loot::UniqueRow { removes: #removes, quantity: __loot::Ends { low: #least, high: #most } })
        });
        let (name, result) = (format_ident!("__loot_unique_{id}"), self.type_name(id));
        let (declared, narrowed) = self.declared_args(id).unzip();
        let opening = plan.table(id as u32).alias.map(|alias| sample(plan, alias));
        let opening =
            opening.map_or(quote!(|_| __loot::None), |pick| quote!(|__rng| __loot::Some(#pick)));
        let weights = self.weights(id);
        let (build, args) = (self.builder(id), self.args(id));
        quote! {
            #[inline(always)]
            fn #name<__R: __loot::Rng + ?__loot::Sized, const __N: __loot::usize>(
                __count: __loot::u32,
                __rng: &mut __R,
                #declared
            ) -> __loot::Drops<#result, __N> {
                #narrowed
                let __rows = (#weights, &[#(#facts),*]);
                __loot::unique_by_weight(__count, __rng, #opening, __rows, |__rng, __picked| #build(__rng, __picked, #args))
            }
        }
    }
}
