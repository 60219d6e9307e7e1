//! Quantities, numbers of rolls and their random terms.

use loot_runtime::plan::Op;

use super::Checker;
use super::expr::{Checked, Scope, Value};
use crate::diagnostic::{Reported, quoted};
use crate::model::{Amount, AmountForm, Bounds, Chance, Expr, Odds, Term};
use crate::numbers::text::grouped;
use crate::syntax::ast::{self, ExprForm};
use crate::{Lint, Span, limits};

/// Whether the expression that is being checked may have random terms.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Terms {
    Refused,
    Allowed,
    /// Allowed, and the author has thought of values below 0.
    InsideMax,
}

impl Checker<'_> {
    pub(super) fn quantity(&mut self, written: &ast::Amount, scope: Scope) -> Checked<Amount> {
        self.amount(written, "a quantity", u32::MAX, scope)
    }

    pub(super) fn roll_count(&mut self, written: &ast::Amount, scope: Scope) -> Checked<Amount> {
        let count = self.amount(written, "the number of rolls", limits::STACKS, scope)?;
        if count.bounds().most <= limits::STACKS {
            return Ok(count);
        }
        let (most, limit) = (grouped(count.bounds().most), grouped(limits::STACKS));
        let message = format!(
            "this number of rolls can reach {most}, past the limit of {limit}: its greatest value comes from the types of the parameters, so bound it, as in `min(.., 8)`"
        );
        Err(self.report.error(written.span, message))
    }

    pub(super) fn with_terms<T>(&mut self, terms: Terms, check: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.terms, terms);
        let checked = check(self);
        self.terms = outer;
        checked
    }

    /// `what` names it in errors, and no constant end may pass `limit`.
    fn amount(
        &mut self,
        written: &ast::Amount,
        what: &str,
        limit: u32,
        scope: Scope,
    ) -> Checked<Amount> {
        let written_ends = || [&written.low].into_iter().chain(&written.high);
        let ends: Vec<_> = self.with_terms(Terms::Allowed, |checker| {
            written_ends().map(|end| checker.integer(end, scope)).collect()
        });
        let mut ends = ends.into_iter().collect::<Checked<Vec<_>>>()?;
        if let [low, high] = &ends[..] {
            self.refuse_negative_end(low, high, written.span, what, scope)?;
        }
        for (end, written) in ends.iter().zip(written_ends()) {
            if let Expr::Number(value) = *end {
                self.in_range(value, what, 0..=limit, written.span)?;
            }
        }
        let is_random = ends.iter().any(Expr::is_random);
        if is_random {
            written_ends().try_for_each(|end| self.refuse_dashed_range(end))?;
        }
        let (low, high) = (ends.remove(0), ends.pop());
        if let Some(high) = &high {
            self.refuse_backward(&low, high, written.span)?;
        }
        let params = self.params_in(scope);
        Ok(match (is_random, high) {
            (false, high) => Amount::between(low.clone(), high.unwrap_or(low), params),
            (true, None) => Amount::formula(low, params),
            (true, Some(high)) => {
                let clamped = |mut end: Expr| {
                    let values = end.interval(params);
                    if values.least < 0 {
                        end = Expr::apply(Op::Max, end, Expr::Number(0));
                    }
                    if values.most > u32::MAX.into() {
                        end = Expr::apply(Op::Min, end, Expr::Number(u32::MAX.into()));
                    }
                    end
                };
                Amount::formula(Term::Range([low, high].map(clamped)).into(), params)
            }
        })
    }

    /// A range by itself has its ends clamped, so `-6..=2` would be `0..=2`, at other odds.
    fn refuse_negative_end(
        &mut self,
        low: &Expr,
        high: &Expr,
        span: Span,
        what: &str,
        scope: Scope,
    ) -> Checked<()> {
        let ((Expr::Number(end @ ..0), _) | (_, Expr::Number(end @ ..0))) = (low, high) else {
            return Ok(());
        };
        self.refuse_backward(low, high, span)?;
        let range = Term::Range([low.clone(), high.clone()]).into();
        let message = format!(
            "{what} cannot be negative, and this range has the end {end}: to count each draw below \
             0 as 0, write {}",
            self.stopped_at_zero(&range, scope)
        );
        Err(self.report.error(span, message))
    }

    fn stopped_at_zero(&self, range: &Expr, scope: Scope) -> String {
        quoted(&format!("max(0, {})", range.display(self.params_in(scope))))
    }

    fn refuse_backward(&mut self, low: &Expr, high: &Expr, span: Span) -> Checked<()> {
        match (low, high) {
            (Expr::Number(low), Expr::Number(high)) if low > high => {
                let message = format!("this range runs backwards: write `{high}..={low}`");
                Err(self.report.error(span, message))
            }
            _ => Ok(()),
        }
    }

    /// In `(4-9) * 1d6`, a range was far more likely meant than -5.
    fn refuse_dashed_range(&mut self, expr: &ast::Expr) -> Checked<()> {
        match (expr.form.dashed_advice(), &expr.form) {
            (Some(message), _) => Err(self.report.error(expr.span, message)),
            // A chance like `(100 - 5)%` cannot be a range.
            (None, ExprForm::Binomial(parts)) => self.refuse_dashed_range(&parts.0),
            (None, form) => {
                form.parts().into_iter().try_for_each(|part| self.refuse_dashed_range(part))
            }
        }
    }

    fn allow_term(&mut self, span: Span) -> Checked<()> {
        if self.terms != Terms::Refused {
            return Ok(());
        }
        let message = "this is random, which only a quantity or a number of rolls can be, and not \
                       odds, a guard, an argument or a constant: give each case an entry with its \
                       own odds, or draw the number in your game and pass it as a parameter";
        Err(self.report.error(span, message))
    }

    fn operands(&mut self, parts: &[ast::Expr; 2], span: Span, scope: Scope) -> Checked<[Expr; 2]> {
        self.allow_term(span)?;
        let (first, second) = (self.integer(&parts[0], scope), self.integer(&parts[1], scope));
        Ok([first?, second?])
    }

    pub(super) fn range(
        &mut self,
        ends: &[ast::Expr; 2],
        span: Span,
        scope: Scope,
    ) -> Checked<Value> {
        let ends = self.operands(ends, span, scope)?;
        self.refuse_backward(&ends[0], &ends[1], span)?;
        let range = Expr::from(Term::Range(ends));
        if self.terms != Terms::InsideMax && range.interval(self.params_in(scope)).least < 0 {
            let message = format!(
                "this range can go below 0, and only the whole amount is stopped at 0: to stop the \
                 range itself, write {}",
                self.stopped_at_zero(&range, scope)
            );
            self.report.warning(Lint::RangeBelowZero, span, message);
        }
        Ok(Value::Integer(range))
    }

    pub(super) fn dice(
        &mut self,
        parts: &[ast::Expr; 2],
        span: Span,
        scope: Scope,
    ) -> Checked<Value> {
        Ok(Value::Integer(Term::Dice(self.operands(parts, span, scope)?).into()))
    }

    pub(super) fn binomial(
        &mut self,
        (tries, chance): &(ast::Expr, ast::Odds),
        span: Span,
        scope: Scope,
    ) -> Checked<Value> {
        self.allow_term(span)?;
        let tries = self.integer(tries, scope);
        let odds = self.with_terms(Terms::Refused, |checker| checker.odds(chance, scope))?;
        let (top, bottom) = fraction(&odds).ok_or_else(|| self.not_a_try(&odds, chance.span))?;
        Ok(Value::Integer(Term::Binomial([tries?, top, bottom]).into()))
    }

    /// How to write `tries` at these `odds` as a quantity, if they are a chance that can miss.
    pub(super) fn as_binomial(
        &mut self,
        tries: &ast::Amount,
        odds: &Odds,
        scope: Scope,
    ) -> Option<String> {
        let (top, bottom) = fraction(odds).filter(|(top, bottom)| top != bottom)?;
        let tries = match self.quantity(tries, scope).ok()?.form().clone() {
            AmountForm::Range(Bounds { least, most }) => {
                [least, most].map(|end| Expr::Number(end.into()))
            }
            AmountForm::RangeOf(low, high) => [low, high],
            AmountForm::Formula(value) => [value.clone(), value],
        };
        let tries = match tries {
            [low, high] if low == high => low,
            ends => Term::Range(ends).into(),
        };
        Some(
            Expr::from(Term::Binomial([tries, top, bottom]))
                .display(self.params_in(scope))
                .to_string(),
        )
    }

    fn not_a_try(&mut self, odds: &Odds, span: Span) -> Reported {
        let message = match odds {
            Odds::Chance(_) => "this chance has too many digits for `binomial`: round it to 18".into(),
            Odds::Weight(number) => {
                format!("`binomial` takes the chance of each try: write {}", number.as_chances())
            }
            _ => "`binomial` takes the chance of each try: write it like `10%`, `(10 + luck)%` or `1/(n)`".into(),
        };
        self.report.error(span, message)
    }
}

/// The two sides of a chance, if they fit an expression.
fn fraction(odds: &Odds) -> Option<(Expr, Expr)> {
    match odds {
        Odds::ChanceOf(top, bottom, _) => Some((top.clone(), bottom.clone())),
        Odds::Chance(Chance { ratio, .. }) => {
            let side = |side: u128| side.try_into().ok().map(Expr::Number);
            side(ratio.numerator).zip(side(ratio.denominator))
        }
        Odds::Weight(_) | Odds::WeightOf(..) | Odds::Rest | Odds::Always => None,
    }
}
