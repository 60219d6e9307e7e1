//! Random amounts, and the numbers in odds that vary.

use std::ops::Range;

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::Size;
use super::tables::{Maker, Place};
use crate::reference::formula::{Amount, Condition, Linear, Number, Op, Term};
use crate::reference::game::{Guard, Odds, Params};

impl Maker {
    fn linear(&mut self, base: Range<i64>) -> Linear {
        let per_luck = *[-2, -1, 1, 3].choose(&mut self.rng).unwrap();
        Linear { base: self.rng.random_range(base), per_luck }
    }

    pub fn number(&mut self, base: Range<i64>) -> Number {
        let tenths = 10 * base.start..10 * base.end;
        match if self.uses.decimals { self.rng.random_range(0..6) } else { 0 } {
            0 | 1 => Number::Whole(self.linear(base)),
            2 => Number::Tenths(self.linear(tenths)),
            3 => Number::HalfAgain(self.linear(tenths)),
            4 => {
                let first = self.rng.random_range(tenths);
                Number::Listed([first, first + 20, first + self.rng.random_range(0..20)])
            }
            _ => Number::Either(self.rng.random_range(tenths), self.linear(base)),
        }
    }

    pub fn varying_chance(&mut self) -> Odds {
        if self.one_in(3) {
            return Odds::ChanceOf(self.number(0..60), Number::Whole(Linear::constant(100)));
        }
        Odds::ChanceOf(self.number(0..5), self.number(1..12))
    }

    pub fn guard(&mut self, place: Place) -> Guard {
        let low = self.rng.random_range(0..2);
        let guards =
            [Guard::Deep, Guard::LuckAbove(low), Guard::LuckIn(low - 1, 2), Guard::WetAndShallow];
        *guards[..3 + usize::from(place.params == Params::All)].choose(&mut self.rng).unwrap()
    }

    pub fn quantity(&mut self, place: Place) -> Amount {
        if self.uses.formulas && self.one_in(2) {
            let depth = self.rng.random_range(0..=2);
            return Amount::Formula(self.term(place, depth));
        }
        let low = self.rng.random_range(0..3);
        if place.has_params() && self.one_in(4) {
            let high = Linear { base: low, per_luck: if self.is_wide() { 3 } else { 1 } };
            return Amount::Range { low: Linear::constant(low), high };
        }
        let spreads: &[i64] = if self.is_wide() { &[2, 2, 30, 64, 4_000_000_000] } else { &[2] };
        let spread = *spreads.choose(&mut self.rng).unwrap();
        Amount::between(low, low + self.rng.random_range(0..spread))
    }

    /// At most 3. What `unique` may pick is judged by its bound, so that has to be plain to see.
    pub fn rolls(&mut self, place: Place, is_unique: bool) -> Amount {
        let most = self.rng.random_range(1..=3);
        if !self.uses.formulas || self.one_in(2) {
            return Amount::between(self.rng.random_range(0..=most), most);
        }
        let most = Term::constant(most);
        Amount::Formula(match self.rng.random_range(0..5) {
            0 if place.has_params() => Op::Min.of(Term::Linear(self.linear(0..3)), most),
            1 if place.has_params() => {
                let guard = Condition::Guard(self.guard(place));
                Term::If(guard.into(), [most, Term::constant(1)].into())
            }
            2 => Term::Binomial(most.into(), Odds::Chance(2, 3)),
            3 if !is_unique => Op::Max.of(Term::constant(1), Op::Min.of(self.term(place, 1), most)),
            _ => Op::Dice.of(Term::constant(1), most),
        })
    }

    /// A term that is no constant, and no range of constants.
    fn term(&mut self, place: Place, depth: u32) -> Term {
        let Some(depth) = depth.checked_sub(1) else { return self.draw(place) };
        let (varying, other) = (self.varying(place, depth), self.operand(place, 0));
        match self.rng.random_range(0..10) {
            0 | 1 => Term::If(self.condition(place, true).into(), [varying, other].into()),
            2 => {
                let list = vec![other, self.operand(place, 0), Term::constant(5)];
                Term::Lookup(list, varying.into())
            }
            3 => {
                let count = Op::Min.of(varying, Term::constant(2));
                match self.one_in(2) {
                    true => Term::Binomial(count.into(), self.chance_of_a_try(place)),
                    false => Op::Dice.of(count, Op::Min.of(other, Term::constant(3))),
                }
            }
            4 if self.has_huge_terms() => Op::Multiply.of(varying, Term::constant(1 << 62)),
            _ => {
                use Op::*;
                let ops = [Range, Range, Add, Add, Subtract, Multiply, Divide, Min, Max];
                let op = *ops.choose(&mut self.rng).unwrap();
                // Wide terms make a distribution too costly as the ends of a range or as factors.
                let [left, right] = [varying, other].map(|term| match op {
                    Range | Multiply if self.size == Size::Wide && term.most(9) > 30 => {
                        Min.of(term, Term::constant(30))
                    }
                    _ => term,
                });
                if self.one_in(2) { op.of(left, right) } else { op.of(right, left) }
            }
        }
    }

    /// Nobody asks for the odds of these games.
    fn has_huge_terms(&self) -> bool {
        matches!(self.size, Size::Deep | Size::Tangled | Size::Long)
    }

    fn varying(&mut self, place: Place, depth: u32) -> Term {
        match self.rng.random_range(0..5) {
            0 if place.has_params() => Term::Linear(self.linear(0..3)),
            1 | 2 => {
                let low = self.rng.random_range(-1..3);
                let high = low + self.rng.random_range(1..=2);
                Op::Range.of(Term::constant(low), Term::constant(high))
            }
            _ => self.term(place, depth),
        }
    }

    fn operand(&mut self, place: Place, depth: u32) -> Term {
        match self.one_in(if self.is_wide() { 3 } else { 2 }) {
            true => Term::constant(self.rng.random_range(1..4)),
            false => self.varying(place, depth),
        }
    }

    /// Dice, of which the wider take several groups, or a binomial.
    fn draw(&mut self, place: Place) -> Term {
        if self.one_in(3) {
            let tries = self.rng.random_range(1..=if self.is_wide() { 6 } else { 2 });
            return Term::Binomial(Term::constant(tries).into(), self.chance_of_a_try(place));
        }
        let dice = [(1, 2), (1, 3), (2, 2), (2, 1), (3, 6), (11, 6), (26, 2), (7, 16)];
        let huge = [(3, 4_096), (3, 4_097), (2, 1 << 25), (2, 5_000_000_000)];
        let is_huge = self.has_huge_terms() && self.one_in(3);
        let (count, sides) = *match self.size {
            Size::Small => &dice[..4],
            _ if is_huge => &huge[..],
            _ => &dice[..],
        }
        .choose(&mut self.rng)
        .unwrap();
        Op::Dice.of(Term::constant(count), Term::constant(sides))
    }

    fn chance_of_a_try(&mut self, place: Place) -> Odds {
        if place.has_params() && self.one_in(2) {
            return self.varying_chance();
        }
        *[Odds::Chance(4, 7), Odds::Chance(25, 100), Odds::Chance(2, 2)]
            .choose(&mut self.rng)
            .unwrap()
    }

    fn condition(&mut self, place: Place, may_join: bool) -> Condition {
        match self.rng.random_range(0..6) {
            0 | 1 if place.has_params() => Condition::Guard(self.guard(place)),
            2 | 4 if may_join => {
                let pair = [(); 2].map(|()| self.condition(place, false)).into();
                if self.one_in(2) { Condition::Both(pair) } else { Condition::Either(pair) }
            }
            3 => {
                let high = if place.has_params() { self.linear(1..4) } else { Linear::constant(2) };
                Condition::In(self.varying(place, 0), self.rng.random_range(1..=2), high)
            }
            _ => Condition::Above(self.varying(place, 0), self.rng.random_range(0..3)),
        }
    }
}
