//! The text of one JSON value or cell, read with the inline grammar.

use loot_compiler::numbers::Decimal;
use loot_compiler::syntax::ast::{
    Amount, Const, EnumType, Expr, ExprForm, Name, Odds, OddsForm, Rolls,
};
use loot_compiler::syntax::parse::{Parsed, Parser};
use loot_compiler::{Report, Span, grouped, quoted};

use crate::{lex, limits};

/// The text of a JSON value or a cell, and its place.
#[derive(Clone, Copy)]
pub(crate) struct Value<'a> {
    /// As the grammar spells it.
    pub(crate) text: &'a str,
    /// As its author wrote it, which is what messages quote.
    pub(crate) typed: &'a str,
    pub(crate) span: Span,
}

impl<'a> Value<'a> {
    pub(crate) fn new(text: &'a str, span: Span) -> Self {
        Self { text, typed: text, span }
    }

    /// The same value, rewritten for the grammar as `text`.
    pub(crate) fn spelt(self, text: &'a str) -> Self {
        Self { text, ..self }
    }
}

/// What a chance with no `%` or `/` means.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Scale {
    /// Nothing says, so it is refused.
    Unstated,
    /// The same, in a column whose heading could say.
    UnstatedInHeading,
    Percent,
    ZeroToOne,
    /// So many in this number.
    Per(u32),
    /// One in so many.
    OneIn,
}

/// Reads all of `text` with `part`.
pub(crate) fn parse<T>(
    Value { text, typed, span }: Value<'_>,
    report: &mut Report,
    part: fn(&mut Parser<'_>) -> Parsed<T>,
) -> Parsed<T> {
    let tokens = lex::value(text, span).map_err(|message| report.error(span, message))?;
    let mut parser = Parser::new(&tokens, span, report);
    let value = part(&mut parser)?;
    // Not `finish`, which would have the message made for every good value too.
    if parser.done() {
        return Ok(value);
    }
    Err(parser.expected(&format!("the end of {}", quoted(typed))))
}

/// Most values are plain whole numbers, which need no tokens.
fn whole(Value { text, span, .. }: Value<'_>) -> Option<Expr> {
    let number = text.parse().ok().filter(|_| !text.starts_with('+'))?;
    Some(Expr::number(Decimal::whole(number), span))
}

pub(crate) fn name(Value { text, span, .. }: Value<'_>, report: &mut Report) -> Name {
    if text.len() <= limits::NAME_BYTES {
        return Name { text: text.into(), span };
    }
    let limit = grouped(limits::NAME_BYTES);
    report.error(span, format!("this name passes the limit of {limit} bytes: shorten it"));
    Name { text: text.chars().take(80).collect(), span }
}

/// A name in an `allow`, with or without the `loot::` that Rust needs.
pub(crate) fn warning_name(Value { text, span, .. }: Value<'_>) -> Name {
    Name { text: text.strip_prefix("loot::").unwrap_or(text).chars().take(81).collect(), span }
}

pub(crate) fn weight(value: Value<'_>, report: &mut Report) -> Odds {
    if let Some(weight) = whole(value) {
        return Odds::plain(weight);
    }
    if let Some(message) = several_tries(value.typed).or_else(|| loose_arithmetic(value)) {
        return invalid_odds(value.span, message, report);
    }
    parse(value, report, |parser| parser.open_odds()).unwrap_or(Odds::invalid(value.span))
}

fn is_word(text: &str) -> bool {
    text.starts_with(|c: char| c.is_alphabetic() || c == '_') && text.chars().all(lex::is_word)
}

/// An enum type, whose name and variants must be words for a guard to spell them.
pub(crate) fn enum_type(
    key: Value<'_>,
    variants: Vec<Name>,
    report: &mut Report,
) -> Parsed<EnumType> {
    let name = name(key, report);
    if let Some(Name { text, span }) = variants.iter().chain([&name]).find(|it| !is_word(&it.text))
    {
        let message = format!("{} is not one word: write a name like `DeepOcean`", quoted(text));
        return Err(report.error(*span, message));
    } else if variants.is_empty() {
        return Err(report.error(key.span, "this type has no variants: list them, or remove it"));
    }
    Ok(EnumType { name, variants })
}

/// A named number or list. A file tells a chance by its `%` or `/`, so a name cannot be one.
pub(crate) fn constant(key: Value<'_>, written: Value<'_>, report: &mut Report) -> Option<Const> {
    let word = key.text;
    if !is_word(word) {
        let message =
            format!("{} cannot name a constant: write one word, like `FLINT`", quoted(word));
        report.error(key.span, message);
        return None;
    }
    let mut value = weight(written, report);
    if !matches!(value.form, OddsForm::Plain(_)) {
        let message = format!(
            "a constant in a file is a number or a list, and {} is neither: name the number, and write the chance like `1/{word}` or `{word}%`",
            quoted(written.typed)
        );
        value = invalid_odds(written.span, message, report);
    }
    Some(Const { name: name(key, report), value })
}

pub(crate) fn invalid_odds(span: Span, message: impl Into<String>, report: &mut Report) -> Odds {
    report.error(span, message);
    Odds::invalid(span)
}

/// The message for `2 × 6/101`, which is how wikis write two tries.
fn several_tries(typed: &str) -> Option<String> {
    let (left, right) = typed.split_once(['×', '*', 'x', 'X'])?;
    let tries = |text: &str| text.parse::<u32>().ok().filter(|&tries| tries > 0);
    let is_chance = |text: &str| {
        let text = text.replace(" in ", "/");
        text.starts_with(|c: char| c.is_ascii_digit())
            && text.contains(['/', '⁄', '%'])
            && !text.contains(char::is_alphabetic)
    };
    let (tries, chance) = [(left.trim(), right.trim()), (right.trim(), left.trim())]
        .into_iter()
        .find_map(|(count, chance)| Some((tries(count)?, chance)).filter(|_| is_chance(chance)))?;
    let is_plain = chance.chars().all(|c| c.is_ascii_digit() || "./%".contains(c));
    Some(format!(
        "{} counts tries, and odds are for one try: put the entry in a sub-table with the chance \
         {}, and roll that table with `rolls` set to {tries}; or for single items in an `all_of`, \
         give no odds and the quantity {}",
        quoted(typed),
        quoted(chance),
        quoted(&format!("binomial({tries}, {})", if is_plain { chance } else { ".." }))
    ))
}

/// The message for `2 + luck/100`, where advice about the `/` alone would lose the rest.
fn loose_arithmetic(Value { text, typed, .. }: Value<'_>) -> Option<String> {
    let (mut depth, mut has_operator, mut previous) = (0, false, '-');
    for character in text.chars() {
        match character {
            '(' | '[' | '{' => depth += 1,
            ')' | ']' | '}' => depth -= 1,
            // After an `e`, a sign may be an exponent's.
            '+' | '-' | '*' if depth == 0 => has_operator |= !"eE-".contains(previous),
            '/' if depth == 0 && has_operator => {
                return Some(format!(
                    "{} has arithmetic beside its `/`: for a chance, put all that is divided in \
                     parentheses, like `(2 + luck)/100`; in a weight, divide with `div(a, b)`",
                    quoted(typed)
                ));
            }
            '/' => return None,
            ' ' if previous == '-' => continue,
            _ => {}
        }
        previous = character;
    }
    None
}

pub(crate) fn chance(value: Value<'_>, scale: Scale, report: &mut Report) -> Odds {
    let (written, span) = (weight(value, report), value.span);
    let OddsForm::Plain(bare) = written.form else { return written };
    let operand = || match bare.form {
        ExprForm::Number(number) => number.to_string(),
        _ => format!("({})", value.text),
    };
    match scale {
        _ if matches!(bare.form, ExprForm::Invalid) => {}
        Scale::Per(tries) => return weight(value.spelt(&format!("{}/{tries}", operand())), report),
        Scale::OneIn => return weight(value.spelt(&format!("1/{}", operand())), report),
        _ => {}
    }
    let percent = |percent| Odds { form: OddsForm::Percent(percent), span };
    if scale == Scale::Percent
        || matches!(bare.form, ExprForm::Invalid | ExprForm::Number(Decimal { digits: 0, .. }))
    {
        return percent(bare);
    }
    let typed = quoted(value.typed);
    let or_heading = |headings: &str| match scale {
        Scale::UnstatedInHeading => format!(", or head the column {headings}"),
        _ => String::new(),
    };
    let message = match bare.form {
        ExprForm::Number(number) if number.digits <= number.scale() => {
            let hundredfold = match number.places {
                0..=2 => {
                    Decimal { digits: number.digits * 10u128.pow(2 - number.places), places: 0 }
                }
                places => Decimal { digits: number.digits, places: places - 2 },
            };
            if scale == Scale::ZeroToOne {
                return percent(Expr::number(hundredfold, span));
            }
            format!(
                "the chance {typed} could mean {number}% or {hundredfold}%: write it with `%`{}",
                or_heading("`chance %` for the first or `chance 0-1` for the second")
            )
        }
        ExprForm::Number(_) if scale == Scale::ZeroToOne => format!(
            "the chance {typed} is above 1 in a column that runs from 0 to 1: lower it, or write it with `%`"
        ),
        ExprForm::Number(number) => format!(
            "the chance {typed} could mean {number}% or 1/{number}: write one of those{}",
            or_heading("`chance %` for the first")
        ),
        _ => format!(
            "a chance needs a `%` or a `/`, as in `2%` or `(2 + luck)%`, and {typed} has neither"
        ),
    };
    invalid_odds(span, message, report)
}

pub(crate) fn expression(value: Value<'_>, report: &mut Report) -> Expr {
    let parsed = whole(value).or_else(|| parse(value, report, |parser| parser.expression()).ok());
    parsed.unwrap_or(Expr::invalid(value.span))
}

pub(crate) fn argument(value: Value<'_>, report: &mut Report) -> Expr {
    parse(value, report, |parser| parser.argument()).unwrap_or(Expr::invalid(value.span))
}

pub(crate) fn quantity(value: Value<'_>, report: &mut Report) -> Amount {
    parse(value, report, |parser| parser.amount()).unwrap_or(Amount::invalid(value.span))
}

pub(crate) fn rolls(value: Value<'_>, report: &mut Report) -> Rolls {
    parse(value, report, |parser| parser.rolls()).unwrap_or(Rolls::invalid(value.span))
}
