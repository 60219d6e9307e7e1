//! Each shortcut, against listing every case.

use std::collections::BTreeMap;

use loot_runtime::plan::Op;
use loot_runtime::sample::Ratio;
use num_bigint::BigUint;

use super::formula::{Formula, Operation};
use super::spread::{RunSum, Spread};
use super::work::Work;
use super::{Outline, operators, terms};
use crate::budget::Budget;
use crate::numbers::Fraction;

fn chances(spread: &Spread) -> BTreeMap<i64, Fraction> {
    let chance = |weight: &BigUint| Fraction::new(weight.clone(), spread.whole().clone());
    spread.weights().map(|(value, weight)| (value, chance(weight))).collect()
}

fn every_pair(op: Op, left: &Spread, right: &Spread) -> Spread {
    let mut sum = RunSum::default();
    for (left, left_weight) in left.weights() {
        for (right, right_weight) in right.weights() {
            let result = op.apply(left, right).into();
            sum.add(result, result, left_weight * right_weight);
        }
    }
    sum.into_spread()
}

#[test]
fn operators_take_runs_as_they_would_take_their_values() {
    use Op::*;
    let (least, most) = (i64::MIN, i64::MAX);
    let ranges = [(0, 0), (-1, 1), (3, 3), (-11, 13), (4, 17), (-14, -5)];
    let extremes = [(least, least + 3), (most - 3, most)];
    let ranges = ranges.into_iter().chain(extremes).map(|(low, high)| Spread::uniform(low, high));
    let skewed = Spread::rising(-2, [1u8, 0, 5, 2].map(BigUint::from));
    let spreads: Vec<_> = ranges.chain([skewed]).collect();
    let arithmetic = [Add, Subtract, Multiply, Divide, Min, Max];
    let conditions = [Equal, NotEqual, Less, LessOrEqual, Greater, GreaterOrEqual, And, Or];
    let budget = &mut Budget::new(u64::MAX);
    for op in arithmetic.into_iter().chain(conditions) {
        for left in &spreads {
            for right in &spreads {
                let quick = operators::apply(op, left, right, &mut Work::new("", budget)).unwrap();
                assert_eq!(chances(&quick), chances(&every_pair(op, left, right)), "{op:?}");
            }
        }
    }
}

#[test]
fn dice_are_sums_of_single_dice() {
    let budget = &mut Budget::new(u64::MAX);
    for sides in 1..=7 {
        let mut sum = Spread::constant(0);
        for count in 0..=7 {
            let dice = terms::dice(count, sides, &mut Work::new("", budget)).unwrap();
            assert_eq!(chances(&dice), chances(&sum), "{count}d{sides}");
            sum = every_pair(Op::Add, &sum, &Spread::uniform(1, sides));
        }
    }
}

#[test]
fn a_binomials_outline_is_that_of_its_values() {
    let budget = &mut Budget::new(u64::MAX);
    let range =
        |low, high| Formula::Of(Operation::Range, [low, high].map(Formula::Constant).into());
    let with_gaps = Formula::Of(Operation::Apply(Op::Multiply), vec![range(4, 9), range(0, 3)]);
    for tries in [range(0, 0), range(1, 1), range(0, 1), range(2, 7), range(-2, 3), with_gaps] {
        for (top, bottom) in [(0, 5), (1, 2), (6, 21), (254, 255), (3, 3)] {
            let chance = Operation::Binomial(Ratio::clamped(top, bottom));
            let (formula, work) =
                (Formula::Of(chance, vec![tries.clone()]), &mut Work::new("", budget));
            let quick = Outline::of_formula(&formula, work).unwrap().unwrap();
            let listed = Outline::of(&formula.spread(work).unwrap().into_distribution());
            let facts = |it: &Outline| {
                (it.chance_positive(), it.mean(), it.lowest(), it.least, it.greatest)
            };
            assert_eq!(facts(&quick), facts(&listed), "{formula:?}");
            #[cfg(feature = "questions")]
            assert!(quick.greatest == 0 || quick.moments() == listed.moments(), "{formula:?}");
        }
    }
}
