//! Ranges, dice and `binomial`.

use super::expr::SUM;
use super::{Parsed, Parser};
use crate::diagnostic::{Reported, quoted};
use crate::numbers::Decimal;
use crate::syntax::ast::{Expr, ExprForm};

/// The sides of `d6`.
pub(crate) fn sides_of_die(word: &str) -> Option<&str> {
    word.strip_prefix(['d', 'D']).filter(|sides| is_digits(sides))
}

fn is_digits(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_digit())
        && text.chars().all(|c| c.is_ascii_digit() || c == '_')
}

/// The last value of `low..high` as Rust reads it, unless that range is empty.
fn before(low: &Expr, high: &Expr, high_text: &str) -> Option<String> {
    let whole =
        |end: &Expr| if let ExprForm::Number(number) = end.form { number.to_i64() } else { None };
    match whole(high) {
        Some(high) => {
            let is_negative = matches!(low.form, ExprForm::Negate(_));
            (is_negative || high > whole(low).unwrap_or(0)).then(|| (high - 1).to_string())
        }
        None => Some(format!("({high_text} - 1)")),
    }
}

impl Parser<'_> {
    /// An expression or a range, which binds more loosely than any operator.
    pub(super) fn range_or_value(&mut self) -> Parsed<Expr> {
        let start = self.at;
        let low = self.level(0)?;
        if self.punct_at(0, "..") { self.range_from(start, low, 0) } else { Ok(low) }
    }

    /// The rest of a range whose `low` end began at `start`, and whose ends are of level `loosest`.
    pub(super) fn range_from(&mut self, start: usize, low: Expr, loosest: usize) -> Parsed<Expr> {
        if !self.eat("..=") {
            return Err(self.open_range(start, &low, loosest));
        }
        let high = self.level(loosest)?;
        Ok(Expr { span: low.span.to(high.span), form: ExprForm::Range(Box::new([low, high])) })
    }

    fn open_range(&mut self, start: usize, low: &Expr, loosest: usize) -> Reported {
        let low_text = self.text_since(start);
        let is_inclusive = self.punct_at(0, "...");
        while self.eat(".") {}
        let high_start = self.at;
        let message = if self.starts_operand() {
            let Ok(high) = self.level(loosest) else { return Reported };
            let high_text = self.text_since(high_start);
            let range = |top: &str| quoted(&format!("{low_text}..={top}"));
            match before(low, &high, &high_text).filter(|_| !is_inclusive) {
                Some(top) => format!(
                    "a range names its top value: write {} to stop before {high_text}, or {} to include it",
                    range(&top),
                    range(&high_text)
                ),
                None => format!("a range names its top value: write {}", range(&high_text)),
            }
        } else if loosest == SUM {
            format!("a range needs a top value: for none, compare with `>= {low_text}`")
        } else {
            format!("a range needs a top value: write it like `{low_text}..=9`")
        };
        self.report.error(low.span.to(self.previous()), message)
    }

    /// What follows the `in` of `depth in 3..=7`.
    pub(super) fn within(&mut self, tested: Expr) -> Parsed<Expr> {
        let start = self.at;
        let mut range = self.level(SUM)?;
        if self.punct_at(0, "..") {
            range = self.range_from(start, range, SUM)?;
        }
        let span = tested.span.to(range.span);
        let advice = match (&tested.form, range.form) {
            (_, ExprForm::Range(ends)) => {
                let [low, high] = *ends;
                return Ok(Expr { form: ExprForm::Within(Box::new([tested, low, high])), span });
            }
            (ExprForm::Number(hits), ExprForm::Number(tries)) => {
                format!("for a chance, write `{hits}/{tries}`")
            }
            _ => "test single values with `==` and `||`, and an enum parameter with `is`".into(),
        };
        let message = format!("`in` takes a range, as in `depth in 3..=7`: {advice}");
        Err(self.report.error(span, message))
    }

    /// The literal that was just read: a number, or dice like `3d6`, which Rust takes for a number
    /// with a suffix.
    pub(super) fn literal(&mut self, written: &str) -> Parsed<ExprForm> {
        let span = self.previous();
        let number = |text: &str| Decimal::parse(text).map(ExprForm::Number);
        let form = match written.split_once(['d', 'D']).filter(|(count, _)| is_digits(count)) {
            None => number(written),
            Some((count, sides)) if is_digits(sides) => number(count).and_then(|count| {
                Ok(ExprForm::Dice(Box::new(
                    [count, number(sides)?].map(|form| Expr { form, span }),
                )))
            }),
            Some(_) => Err(format!(
                "{} is neither a number nor dice: write dice like `3d6`, `3d6 * 10` or \
                 `dice(count, sides)`",
                quoted(written)
            )),
        };
        form.map_err(|message| self.report.error(span, message))
    }

    /// The operand from `start` is followed by a word like `d6`.
    pub(super) fn detached_die(&mut self, start: usize, sides: &str) -> Reported {
        let count = self.text_since(start);
        let dice = match is_digits(&count) {
            true => format!("{count}d{sides}"),
            false => format!("dice({count}, {sides})"),
        };
        let message = format!("dice are one word, or a call of `dice`: write {}", quoted(&dice));
        self.error_here(message)
    }

    /// The inside of `binomial(tries, chance)`.
    pub(super) fn binomial(&mut self) -> Parsed<ExprForm> {
        let tries = self.range_or_value()?;
        if !self.eat(",") || self.done() {
            return Err(self.expected("the tries and then a chance, as in `binomial(2, 10%)`"));
        }
        let chance = self.odds_of(Self::unary)?;
        self.eat(",");
        self.finish("`)` after a chance like `10%`, `4/7` or `(10 + luck)%`")?;
        Ok(ExprForm::Binomial(Box::new((tries, chance))))
    }
}
