//! Expressions, amounts and chances as Rust.

use loot_compiler::model::{Amount, AmountForm, Bounds, Expr, Odds, Row, Term};
use proc_macro2::{Literal, TokenStream};
use quote::{ToTokens, format_ident, quote};

use super::matches::split_match;
use super::{Expander, index, number};

/// The ends of an amount that is a range between constants.
pub(super) fn constant_range(amount: &Amount) -> Option<Bounds> {
    match amount.form() {
        AmountForm::Range(bounds) => Some(*bounds),
        AmountForm::RangeOf(..) | AmountForm::Formula(_) => None,
    }
}

/// Whether an amount is drawn by generated code, and never by the pick of its row.
pub(super) fn is_drawn_in_line(amount: &Amount) -> bool {
    constant_range(amount).is_none()
}

/// The numerator and the denominator of a row's chance, if they are constants.
pub(super) fn constant_chance(row: &Row) -> Option<[Literal; 2]> {
    let Odds::Chance(chance) = &row.odds else { return None };
    Some([chance.ratio.numerator, chance.ratio.denominator].map(number))
}

impl Expander<'_> {
    /// Draws an amount.
    pub(super) fn draw(&self, amount: &Amount) -> TokenStream {
        match amount.form() {
            AmountForm::Range(Bounds { least, most }) if least == most => {
                number(*least).into_token_stream()
            }
            AmountForm::Range(bounds) => {
                let (low, high) = (number(bounds.least), number(bounds.most));
                quote!(__loot::range(__rng, #low, #high))
            }
            AmountForm::RangeOf(low, high) => {
                let (low, high) = (self.expr(low), self.expr(high));
                quote!(__loot::between(__rng, __loot::clamped_range(#low, #high)))
            }
            AmountForm::Formula(value) => {
                let value = self.expr(value);
                quote!(__loot::clamped(#value))
            }
        }
    }

    /// A row's chance as a `Ratio`, if it has one.
    pub(super) fn chance(&self, row: &Row) -> Option<TokenStream> {
        match &row.odds {
            Odds::Chance(_) => {
                let [numerator, denominator] = constant_chance(row)?;
                Some(quote!((__loot::Ratio { numerator: #numerator, denominator: #denominator })))
            }
            Odds::ChanceOf(numerator, denominator, _) => {
                let (numerator, denominator) = (self.expr(numerator), self.expr(denominator));
                Some(quote!(__loot::Ratio::clamped(#numerator, #denominator)))
            }
            _ => None,
        }
    }

    pub(super) fn expr(&self, expr: &Expr) -> TokenStream {
        match expr {
            Expr::Number(value) => Literal::i64_suffixed(*value).into_token_stream(),
            Expr::Param(at) => quote!(__args[#at]),
            Expr::Variant(name) => i64::from(self.variant_id(name)).into_token_stream(),
            Expr::Apply(op, sides) => {
                let op = format_ident!("{}", format!("{op:?}"));
                let [left, right] = sides.each_ref().map(|side| self.expr(side));
                quote!(__loot::Op::#op.apply(#left, #right))
            }
            Expr::If(parts) => {
                let [condition, then, otherwise] = parts.each_ref().map(|part| self.expr(part));
                quote!((if #condition != 0 { #then } else { #otherwise }))
            }
            Expr::Lookup(position, list) => self.lookup(position, list),
            Expr::Within(parts) => {
                let parts = parts.iter().map(|part| self.expr(part));
                quote!(__loot::within(#(#parts),*))
            }
            Expr::Random(term) => self.term(term),
        }
    }

    fn lookup(&self, position: &Expr, list: &[Expr]) -> TokenStream {
        let (position, len) = (self.expr(position), index(list.len()));
        let place = quote!(__loot::place_in_list(#position, #len));
        let values = list.iter().map(|value| self.expr(value));
        if list.iter().all(|value| matches!(value, Expr::Number(_))) {
            return quote!((&[#(#values),*])[#place]);
        }
        let mut arms: Vec<_> =
            values.enumerate().map(|(at, value)| (index(at).into_token_stream(), value)).collect();
        let last = arms.pop().map(|(_, value)| value);
        let chosen = split_match(&quote!(__place), arms, last);
        quote!(({ let __place = #place; #chosen }))
    }

    fn term(&self, term: &Term) -> TokenStream {
        let (function, [left, right]) = match term {
            Term::Range(ends) => (quote!(uniform), ends.each_ref().map(|end| self.expr(end))),
            Term::Dice(parts) => (quote!(dice), parts.each_ref().map(|part| self.expr(part))),
            Term::Binomial(parts) => {
                let [tries, numerator, denominator] = parts.each_ref().map(|part| self.expr(part));
                (
                    quote!(binomial),
                    [tries, quote!(__loot::Ratio::clamped(#numerator, #denominator))],
                )
            }
        };
        quote!(__loot::#function(#left, #right, __rng))
    }

    /// Whether a row that has a try of its own passes it, unless it always does.
    pub(super) fn passes(&self, row: &Row) -> Option<TokenStream> {
        let guard = row.guard.iter().map(|guard| self.expr(guard)).map(|guard| quote!(#guard != 0));
        let chance = match constant_chance(row) {
            Some([numerator, denominator]) => {
                Some(quote!(__loot::happens(__rng, #numerator, #denominator)))
            }
            None => self.chance(row).map(|chance| quote!(#chance.happens(__rng))),
        };
        guard.chain(chance).reduce(|guard, chance| quote!(#guard && #chance))
    }
}
