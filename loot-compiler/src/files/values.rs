//! The text of one JSON value or cell, read with the inline grammar.

use crate::diagnostic::{Reported, quoted};
use crate::numbers::Decimal;
use crate::numbers::text::grouped;
use crate::syntax::ast::{Amount, Expr, ExprForm, Name, Odds, OddsForm, Rolls};
use crate::syntax::lex;
use crate::syntax::parse::{Parsed, Parser};
use crate::{Report, Span, limits};

/// Reads all of `text` with `part`.
pub(super) fn parse<T>(
    text: &str,
    span: Span,
    report: &mut Report,
    part: impl FnOnce(&mut Parser<'_>) -> Parsed<T>,
) -> Parsed<T> {
    let tokens = lex::tokens(text, span).map_err(|message| report.error(span, message))?;
    let mut parser = Parser::new(&tokens, span, report);
    let value = part(&mut parser)?;
    parser.finish(&format!("the end of {}", quoted(text))).map(|()| value)
}

/// Most values are plain whole numbers, which need no tokens.
fn whole(text: &str, span: Span) -> Option<Expr> {
    let number = text.parse().ok().filter(|_| !text.starts_with('+'))?;
    Some(Expr { form: ExprForm::Number(Decimal::whole(number)), span })
}

pub(super) fn name(text: &str, span: Span, report: &mut Report) -> Name {
    if text.len() <= limits::NAME_BYTES {
        return Name { text: text.into(), span };
    }
    report.error(
        span,
        format!("this name passes the limit of {} bytes: shorten it", grouped(limits::NAME_BYTES)),
    );
    Name { text: text.chars().take(80).collect(), span }
}

pub(super) fn weight(text: &str, span: Span, report: &mut Report) -> Odds {
    match whole(text, span) {
        Some(weight) => Odds { form: OddsForm::Plain(weight), span },
        None => parse(text, span, report, |parser| parser.open_odds())
            .unwrap_or_else(|Reported| Odds::invalid(span)),
    }
}

/// `in_percent` says that a bare number is a percentage. Otherwise it is refused.
pub(super) fn chance(text: &str, span: Span, in_percent: bool, report: &mut Report) -> Odds {
    let written = weight(text, span, report);
    let OddsForm::Plain(bare) = written.form else { return written };
    if in_percent
        || matches!(bare.form, ExprForm::Invalid | ExprForm::Number(Decimal { digits: 0, .. }))
    {
        return Odds { form: OddsForm::Percent(bare), span };
    }
    let message = match bare.form {
        ExprForm::Number(number) if number.digits <= number.scale() => {
            let hundredfold = match number.places {
                0..=2 => {
                    Decimal { digits: number.digits * 10u128.pow(2 - number.places), places: 0 }
                }
                places => Decimal { digits: number.digits, places: places - 2 },
            };
            format!(
                "the chance `{number}` could mean {number}% or {hundredfold}%: write it with `%`"
            )
        }
        ExprForm::Number(number) => {
            format!("the chance `{number}` could mean {number}% or 1/{number}: write one of those")
        }
        _ => format!(
            "a chance needs a `%` or a `/`, as in `2%` or `(2 + luck)%`, and {} has neither",
            quoted(text)
        ),
    };
    report.error(span, message);
    Odds::invalid(span)
}

pub(super) fn expression(text: &str, span: Span, report: &mut Report) -> Expr {
    whole(text, span).unwrap_or_else(|| {
        parse(text, span, report, |parser| parser.expression())
            .unwrap_or_else(|Reported| Expr::invalid(span))
    })
}

pub(super) fn quantity(text: &str, span: Span, report: &mut Report) -> Amount {
    parse(text, span, report, |parser| parser.amount())
        .unwrap_or_else(|Reported| Amount::invalid(span))
}

pub(super) fn rolls(text: &str, span: Span, report: &mut Report) -> Rolls {
    parse(text, span, report, |parser| parser.rolls())
        .unwrap_or_else(|Reported| Rolls { count: Amount::invalid(span), unique: false })
}
