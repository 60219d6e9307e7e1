//! Amounts and the numbers in odds, as plain data, and what they come to.

use super::game::{Args, Guard, Odds};

/// `base + per_luck * luck`
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Linear {
    pub base: i64,
    pub per_luck: i64,
}

/// A part of a weight or a chance.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Number {
    Whole(Linear),
    Tenths(Linear),
    /// `1.5 * (..)`, of tenths.
    HalfAgain(Linear),
    /// Tenths, looked up by `luck`.
    Listed([i64; 3]),
    /// Tenths if `deep`, and else whole.
    Either(i64, Linear),
}

/// A quantity, or a number of rolls.
#[derive(Clone, Debug, PartialEq)]
pub enum Amount {
    Range {
        low: Linear,
        high: Linear,
    },
    /// Never a constant, nor a range of constants.
    Formula(Term),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Term {
    Linear(Linear),
    Pair(Op, Box<[Term; 2]>),
    Binomial(Box<Term>, Odds),
    If(Box<Condition>, Box<[Term; 2]>),
    Lookup(Vec<Term>, Box<Term>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Op {
    Range,
    Dice,
    Add,
    Subtract,
    Multiply,
    Divide,
    Min,
    Max,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Condition {
    Guard(Guard),
    Above(Term, i64),
    In(Term, i64, Linear),
    Both(Box<[Condition; 2]>),
    Either(Box<[Condition; 2]>),
}

/// Where the random terms get their values.
pub trait Draws {
    /// `low` is below `high`.
    fn uniform(&mut self, low: i64, high: i64) -> i64;
    /// Both are at least 1.
    fn dice(&mut self, count: i64, sides: i64) -> i64;
    fn hit(&mut self, chance: Odds, args: Args) -> bool;
}

fn clamp(value: i64) -> i64 {
    value.clamp(0, u32::MAX.into())
}

fn range(low: i64, high: i64, draws: &mut impl Draws) -> i64 {
    if low < high { draws.uniform(low, high) } else { low }
}

impl Linear {
    pub fn constant(base: i64) -> Self {
        Self { base, per_luck: 0 }
    }

    pub fn at(self, args: Args) -> i64 {
        self.base + self.per_luck * i64::from(args.luck)
    }
}

impl Number {
    /// The power of ten that makes it whole, whatever the arguments are.
    pub fn scale(self) -> i64 {
        let of = |tenths: &[i64]| if tenths.iter().all(|tenths| tenths % 10 == 0) { 1 } else { 10 };
        match self {
            Self::Whole(_) => 1,
            Self::Tenths(linear) => of(&[linear.base, linear.per_luck]),
            Self::HalfAgain(linear) => 10 * Self::Tenths(linear).scale(),
            Self::Listed(list) => of(&list),
            Self::Either(tenths, _) => of(&[tenths]),
        }
    }

    /// Its value times its scale.
    pub fn scaled(self, args: Args) -> i64 {
        let hundredths = match self {
            Self::Tenths(linear) => 10 * linear.at(args),
            Self::HalfAgain(linear) => 15 * linear.at(args),
            Self::Listed(list) => 10 * list[args.luck.clamp(0, 2) as usize],
            Self::Either(tenths, _) if args.deep => 10 * tenths,
            Self::Whole(linear) | Self::Either(_, linear) => 100 * linear.at(args),
        };
        hundredths * self.scale() / 100
    }
}

impl Amount {
    pub fn between(low: i64, high: i64) -> Self {
        Self::Range { low: Linear::constant(low), high: Linear::constant(high) }
    }

    /// Its values, if it is a range with constant ends.
    pub fn constant_range(&self) -> Option<std::ops::RangeInclusive<i64>> {
        let Self::Range { low, high } = self else { return None };
        (low.per_luck == 0 && high.per_luck == 0).then_some(low.base..=high.base)
    }

    pub fn term(&self) -> Term {
        match self {
            Self::Range { low, high } => Op::Range.of(Term::Linear(*low), Term::Linear(*high)),
            Self::Formula(term) => term.clone(),
        }
    }

    pub fn draw(&self, args: Args, draws: &mut impl Draws) -> u32 {
        match self.term() {
            Term::Pair(Op::Range, ends) => {
                let [low, high] = ends.map(|end| clamp(end.draw(args, draws)));
                range(low, high, draws) as u32
            }
            term => clamp(term.draw(args, draws)) as u32,
        }
    }
}

impl Op {
    pub fn of(self, left: Term, right: Term) -> Term {
        Term::Pair(self, Box::new([left, right]))
    }

    fn apply(self, left: i64, right: i64, draws: &mut impl Draws) -> i64 {
        match self {
            Self::Range => range(left, right, draws),
            Self::Dice if left < 1 || right < 1 => 0,
            Self::Dice => draws.dice(left, right),
            Self::Add => left.saturating_add(right),
            Self::Subtract => left.saturating_sub(right),
            Self::Multiply => left.saturating_mul(right),
            Self::Divide if right == 0 => 0,
            Self::Divide => left.saturating_div(right),
            Self::Min => left.min(right),
            Self::Max => left.max(right),
        }
    }
}

impl Term {
    pub fn constant(value: i64) -> Self {
        Self::Linear(Linear::constant(value))
    }

    fn draw(&self, args: Args, draws: &mut impl Draws) -> i64 {
        match self {
            Self::Linear(linear) => linear.at(args),
            Self::Pair(op, pair) => {
                let [left, right] = pair.each_ref().map(|term| term.draw(args, draws));
                op.apply(left, right, draws)
            }
            Self::Binomial(tries, chance) => {
                (0..tries.draw(args, draws)).filter(|_| draws.hit(*chance, args)).count() as i64
            }
            Self::If(condition, branches) => {
                branches[usize::from(!condition.holds(args, draws))].draw(args, draws)
            }
            Self::Lookup(list, index) => {
                let index = index.draw(args, draws).clamp(0, list.len() as i64 - 1);
                list[index as usize].draw(args, draws)
            }
        }
    }

    /// No value is above this, for any `luck` of at most this size. It is exact for the terms that
    /// the generator uses as rolls and as counts of dice.
    pub fn most(&self, luck: i64) -> i64 {
        let most_of = |terms: &[Term]| terms.iter().map(|term| term.most(luck)).max().unwrap();
        match self {
            Self::Linear(linear) => linear.base + linear.per_luck.abs() * luck,
            Self::Pair(op, pair) => {
                let [left, right] = pair.each_ref().map(|term| term.most(luck));
                match op {
                    Op::Range | Op::Max => left.max(right),
                    Op::Dice => left.max(0).saturating_mul(right.max(0)),
                    Op::Add => left.saturating_add(right),
                    Op::Min => left.min(right),
                    Op::Subtract | Op::Multiply | Op::Divide => i64::MAX,
                }
            }
            Self::Binomial(tries, _) => tries.most(luck).max(0),
            Self::If(_, branches) => most_of(&branches[..]),
            Self::Lookup(list, _) => most_of(list),
        }
    }
}

impl Condition {
    fn holds(&self, args: Args, draws: &mut impl Draws) -> bool {
        match self {
            Self::Guard(guard) => guard.holds(args),
            Self::Above(term, bound) => term.draw(args, draws) > *bound,
            Self::In(term, low, high) => (*low..=high.at(args)).contains(&term.draw(args, draws)),
            Self::Both(pair) => pair[0].holds(args, draws) & pair[1].holds(args, draws),
            Self::Either(pair) => pair[0].holds(args, draws) | pair[1].holds(args, draws),
        }
    }
}
