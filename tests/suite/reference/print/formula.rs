//! Amounts, odds and guards, with parentheses around every operation.

use crate::reference::formula::{Amount, Condition, Linear, Number, Op, Term};
use crate::reference::game::{Guard, Odds};

fn linear(Linear { base, per_luck }: Linear) -> String {
    if per_luck == 0 { base.to_string() } else { format!("({base} + {per_luck} * luck)") }
}

fn decimal(tenths: i64) -> String {
    (tenths as f64 / 10.0).to_string()
}

fn number(value: Number) -> String {
    match value {
        Number::Whole(whole) => linear(whole),
        Number::Tenths(Linear { base, per_luck }) => {
            format!("({} + {} * luck)", decimal(base), decimal(per_luck))
        }
        Number::HalfAgain(tenths) => format!("(1.5 * {})", number(Number::Tenths(tenths))),
        Number::Listed(list) => format!("([{}][luck])", list.map(decimal).join(", ")),
        Number::Either(tenths, whole) => {
            format!("(if deep {{ {} }} else {{ {} }})", decimal(tenths), linear(whole))
        }
    }
}

pub fn odds(odds: Odds) -> Option<String> {
    Some(match odds {
        Odds::Always => return None,
        Odds::Rest => "rest".into(),
        Odds::Weight(tenths) => format!("{}.{}", tenths / 10, tenths % 10),
        Odds::WeightOf(weight) => number(weight),
        Odds::Chance(part, 100) => format!("{part}%"),
        Odds::Chance(part, whole) => format!("{part}/{whole}"),
        Odds::ChanceOf(part, Number::Whole(Linear { base: 100, per_luck: 0 })) => {
            format!("{}%", number(part))
        }
        Odds::ChanceOf(part, whole) => format!("{}/{}", number(part), number(whole)),
    })
}

pub fn guard(guard: Guard) -> String {
    match guard {
        Guard::Deep => "deep".into(),
        Guard::LuckAbove(bound) => format!("(luck > {bound})"),
        Guard::LuckIn(low, high) => format!("(luck in {low}..={high})"),
        Guard::WetAndShallow => "(biome is Swamp | Ocean && !deep)".into(),
    }
}

pub fn amount(amount: &Amount) -> String {
    match amount {
        Amount::Range { low, high } => format!("{}..={}", linear(*low), linear(*high)),
        Amount::Formula(formula) => term(formula),
    }
}

fn term(value: &Term) -> String {
    match value {
        Term::Linear(value) => linear(*value),
        Term::Pair(op, pair) => {
            let [left, right] = pair.each_ref().map(term);
            let is_literal = |text: &str| text.parse::<u64>().is_ok();
            match op {
                Op::Range => format!("({left}..={right})"),
                Op::Dice if is_literal(&left) && is_literal(&right) => format!("{left}d{right}"),
                Op::Dice => format!("dice({left}, {right})"),
                Op::Add => format!("({left} + {right})"),
                Op::Subtract => format!("({left} - {right})"),
                Op::Multiply => format!("({left} * {right})"),
                Op::Divide => format!("div({left}, {right})"),
                Op::Min => format!("min({left}, {right})"),
                Op::Max => format!("max({left}, {right})"),
            }
        }
        Term::Binomial(tries, chance) => {
            format!("binomial({}, {})", term(tries), odds(*chance).unwrap())
        }
        Term::If(test, branches) => {
            let [then, otherwise] = branches.each_ref().map(term);
            format!("(if {} {{ {then} }} else {{ {otherwise} }})", condition(test))
        }
        Term::Lookup(list, index) => {
            format!("[{}][{}]", Vec::from_iter(list.iter().map(term)).join(", "), term(index))
        }
    }
}

fn condition(test: &Condition) -> String {
    match test {
        Condition::Guard(test) => guard(*test),
        Condition::Above(value, bound) => format!("({} > {bound})", term(value)),
        Condition::In(value, low, high) => {
            format!("({} in {low}..={})", term(value), linear(*high))
        }
        Condition::Both(pair) => format!("({})", pair.each_ref().map(condition).join(" && ")),
        Condition::Either(pair) => format!("({})", pair.each_ref().map(condition).join(" || ")),
    }
}
