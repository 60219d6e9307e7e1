//! Expressions, amounts and chances as Rust.

use loot_compiler::model::{Amount, AmountForm, Bounds, Expr, Odds, Row};
use proc_macro2::{Literal, TokenStream};
use quote::{ToTokens, format_ident, quote};

use super::{Expander, number};

/// The ends of an amount that is a range between constants.
pub(super) fn constant_range(amount: &Amount) -> Option<Bounds> {
    match amount.form() {
        AmountForm::Range(bounds) => Some(*bounds),
        AmountForm::RangeOf(..) => None,
        AmountForm::Formula(_) => todo!(),
    }
}

impl Expander<'_> {
    /// Draws an amount.
    pub(super) fn draw(&self, amount: &Amount) -> TokenStream {
        if let Some(constant) = amount.constant() {
            return number(constant).into_token_stream();
        }
        let ends = match amount.form() {
            AmountForm::Range(bounds) => {
                let (low, high) = (number(bounds.least), number(bounds.most));
                quote!(__loot::Ends { low: #low, high: #high })
            }
            AmountForm::RangeOf(low, high) => {
                let (low, high) = (self.expr(low), self.expr(high));
                quote!(__loot::clamped_range(#low, #high))
            }
            AmountForm::Formula(_) => todo!(),
        };
        quote!(__loot::between(__rng, #ends))
    }

    /// A row's chance as a `Ratio`, if it has one.
    pub(super) fn chance(&self, row: &Row) -> Option<TokenStream> {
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

    pub(super) fn expr(&self, expr: &Expr) -> TokenStream {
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
            _ => todo!(),
        }
    }
}
