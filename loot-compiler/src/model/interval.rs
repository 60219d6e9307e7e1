//! What an expression can come to, from the types of its parameters alone.

use loot_runtime::plan::{Op, place_in_list};

use super::{Expr, Param, ParamKind, Term};

/// No value lies outside it. Each operand is bounded by itself, so `n - n` is not known to be 0.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Interval {
    pub(crate) least: i64,
    pub(crate) most: i64,
}

impl Interval {
    const ANY: Self = Self { least: i64::MIN, most: i64::MAX };
    const TRUTH: Self = Self { least: 0, most: 1 };

    fn just(value: i64) -> Self {
        Self { least: value, most: value }
    }

    fn around(parts: impl IntoIterator<Item = Self>) -> Self {
        let join = |one: Self, other: Self| Self {
            least: one.least.min(other.least),
            most: one.most.max(other.most),
        };
        parts.into_iter().reduce(join).unwrap_or(Self::ANY)
    }

    fn apply(self, op: Op, right: Self) -> Self {
        match op {
            Op::Add | Op::Subtract | Op::Multiply | Op::Divide | Op::Min | Op::Max => {}
            _ => return Self::TRUTH,
        }
        // Each is monotonic in either operand, but that a quotient turns where its divisor is near 0.
        let rights = [right.least, right.most, -1, 0, 1];
        let rights = rights.into_iter().filter(|value| (right.least..=right.most).contains(value));
        Self::around(rights.flat_map(|right| {
            [self.least, self.most].map(|left| Self::just(op.apply(left, right)))
        }))
    }

    /// The elements that an index within it can choose.
    fn reach(self, list: &[Expr]) -> &[Expr] {
        &list[place_in_list(self.least, list.len())..=place_in_list(self.most, list.len())]
    }
}

impl Expr {
    pub(crate) fn interval(&self, params: &[Param]) -> Interval {
        let of = |expr: &Self| expr.interval(params);
        match self {
            Self::Number(value) => Interval::just(*value),
            Self::Param(at) => match params[*at].kind {
                ParamKind::Integer(least, most) => Interval { least, most },
                ParamKind::Bool => Interval::TRUTH,
                ParamKind::Enum(_) | ParamKind::Invalid => Interval::ANY,
            },
            Self::Variant(_) => Interval::ANY,
            Self::Apply(op, sides) => of(&sides[0]).apply(*op, of(&sides[1])),
            Self::If(parts) => Interval::around([of(&parts[1]), of(&parts[2])]),
            Self::Lookup(index, list) => Interval::around(of(index).reach(list).iter().map(of)),
            Self::Within(_) => Interval::TRUTH,
            Self::Random(term) => term.interval(params),
        }
    }

    /// The most dice and tries that one evaluation draws.
    pub(crate) fn most_dice(&self, params: &[Param]) -> u64 {
        let of = |expr: &Self| expr.most_dice(params);
        let (first, chosen) = match self {
            Self::If(parts) => (&parts[0], &parts[1..]),
            Self::Lookup(index, list) => (&**index, index.interval(params).reach(list)),
            _ => {
                let own = if let Self::Random(term) = self { term.own_dice(params) } else { 0 };
                return self.operands().map(of).fold(own, u64::saturating_add);
            }
        };
        of(first).saturating_add(chosen.iter().map(of).max().unwrap_or(0))
    }
}

impl Term {
    fn interval(&self, params: &[Param]) -> Interval {
        match self {
            Self::Range([low, high]) => {
                let (low, high) = (low.interval(params), high.interval(params));
                Interval { least: low.least, most: low.most.max(high.most) }
            }
            Self::Dice([count, sides]) => {
                let (count, sides) = (count.interval(params), sides.interval(params));
                Interval {
                    least: if sides.least < 1 { 0 } else { count.least.max(0) },
                    most: count.most.max(0).saturating_mul(sides.most.max(0)),
                }
            }
            Self::Binomial([tries, top, bottom]) => {
                let (tries, top) = (tries.interval(params), top.interval(params));
                let bottom = bottom.interval(params);
                let is_sure = bottom.least > 0 && top.least >= bottom.most;
                Interval {
                    least: if is_sure { tries.least.max(0) } else { 0 },
                    most: if top.most > 0 { tries.most.max(0) } else { 0 },
                }
            }
        }
    }

    fn own_dice(&self, params: &[Param]) -> u64 {
        match self {
            Self::Range(_) => 0,
            Self::Dice([count, _]) | Self::Binomial([count, ..]) => {
                count.interval(params).most.max(0) as u64
            }
        }
    }
}
