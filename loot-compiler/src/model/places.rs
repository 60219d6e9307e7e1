//! Where the decimal points stood in an expression that the checker scaled to whole numbers.
//!
//! Whatever is chosen here, an expression reads as its exact value. The choices only bring it near
//! to what was written.

use loot_runtime::plan::Op;

use super::Expr;

/// The `n` of a constant `10^n`, from 1.
pub(super) fn power_of_ten(expr: &Expr) -> Option<u32> {
    let &Expr::Number(number @ 10..) = expr else { return None };
    (10i64.pow(number.ilog10()) == number).then(|| number.ilog10())
}

impl Expr {
    /// The expression that was multiplied by `10^n` to line its places up with another's, and `n`.
    pub(super) fn lined_up(&self) -> Option<(&Self, u32)> {
        let Self::Apply(Op::Multiply, sides) = self else { return None };
        Some((&sides[0], power_of_ten(&sides[1])?))
    }

    /// The parts that have the same places as the whole.
    fn alike(&self) -> &[Self] {
        match self {
            Self::Apply(Op::Add | Op::Subtract | Op::Min | Op::Max, sides) => &**sides,
            Self::If(parts) => &parts[1..],
            Self::Lookup(_, list) => list,
            _ => &[],
        }
    }

    /// The places that it must have had, for its parts to be lined up as they are.
    pub(super) fn evident_places(&self) -> u32 {
        if let Self::Apply(Op::Multiply, sides) = self {
            return sides.iter().map(Self::evident_places).sum();
        }
        let of_part = |part: &Self| match part.lined_up() {
            Some((inner, added)) => inner.evident_places() + added,
            None => part.evident_places(),
        };
        self.alike().iter().map(of_part).max().unwrap_or(0)
    }

    /// Whether it has constants to put a decimal point in.
    pub(super) fn takes_places(&self) -> bool {
        match self {
            Self::Number(_) => true,
            Self::Apply(Op::Multiply, sides) => sides.iter().any(Self::takes_places),
            _ => !self.alike().is_empty() && self.alike().iter().all(Self::takes_places),
        }
    }
}

/// Shares the places of a product between its factors, of which one at least takes places.
pub(super) fn share([left, right]: &[Expr; 2], places: u32) -> [u32; 2] {
    let of_left = left.evident_places().min(places);
    let of_right = right.evident_places().min(places - of_left);
    let is_right = match (left, right) {
        (_, Expr::Number(_)) => true,
        _ => !left.takes_places() || of_left == 0 && of_right > 0,
    };
    if is_right { [of_left, places - of_left] } else { [places - of_right, of_right] }
}
