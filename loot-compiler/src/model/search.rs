//! Finds arguments at which something holds, or proves that there are none.
//!
//! A test is put to all the arguments at once, by their bounds. Where those cannot tell, the range
//! of one parameter is split in two, and each part is tested in the same way.

use super::{Expr, Interval, Param, Region};
use crate::limits;

/// What a [`Search`] came to.
#[derive(Debug)]
pub enum Finding<'a> {
    /// The test holds at all these arguments.
    Found(Region<'a>),
    /// It holds at no arguments.
    Nowhere,
    /// The work ran out, or no split could help.
    Undecided,
}

/// A series of searches, which share a limit on their work.
#[derive(Debug, Default)]
pub struct Search {
    steps: u64,
}

impl Search {
    /// Looks for arguments at which `test` holds, those near 0 first.
    ///
    /// `test` gives `Some(true)` if it holds throughout a region, and `Some(false)` if it holds
    /// nowhere in it. `exprs` are the expressions that it reads, with the most telling first.
    pub fn find<'a>(
        &mut self,
        params: &'a [Param],
        exprs: &[&Expr],
        test: &dyn Fn(&Region<'_>) -> Option<bool>,
    ) -> Finding<'a> {
        let allowance =
            limits::SEARCH_STEPS.min(limits::ALL_SEARCH_STEPS.saturating_sub(self.steps));
        let mut region = Region::all(params);
        let (mut waiting, mut is_undecided) = (vec![(region.ranges.clone(), 0)], false);
        let mut is_found = false;
        while let Some((ranges, depth)) = waiting.pop() {
            region.ranges = ranges;
            match test(&region) {
                Some(false) => continue,
                Some(true) => is_found = true,
                None => match region.split(exprs, depth) {
                    Some(parts) => waiting.extend(parts.map(|part| (part, depth + 1))),
                    None => is_undecided = true,
                },
            }
            if is_found || region.steps.get() > allowance {
                break;
            }
        }
        self.steps += region.steps.get();
        if is_found {
            Finding::Found(region)
        } else if is_undecided || !waiting.is_empty() {
            Finding::Undecided
        } else {
            Finding::Nowhere
        }
    }
}

/// A parameter's position, and the last value of the lower of two parts of its range.
type Cut = (usize, i64);

/// The parameters whose ranges keep some expressions from being constant.
#[derive(Default)]
struct Suspects {
    in_tests: Vec<usize>,
    in_numbers: Vec<usize>,
}

impl Region<'_> {
    /// The ranges of two parts of the region, with the part that is nearer to 0 last. `depth`
    /// counts the splits that led to it, so that parameters take turns.
    fn split(&self, exprs: &[&Expr], depth: usize) -> Option<[Vec<Interval>; 2]> {
        let mut suspects = Suspects::default();
        let cut = exprs.iter().find_map(|expr| self.cut_at_a_bound(expr, false, &mut suspects));
        let (param, last) = cut.or_else(|| {
            let Suspects { in_tests, in_numbers } = &suspects;
            let params = if in_tests.is_empty() { in_numbers } else { in_tests };
            let param = params[depth.checked_rem(params.len())?];
            Some((param, outward_cut(self.ranges[param])))
        })?;
        let (mut lower, mut upper) = (self.ranges.clone(), self.ranges.clone());
        (lower[param].most, upper[param].least) = (last, last + 1);
        Some(if last < 0 { [lower, upper] } else { [upper, lower] })
    }

    /// A cut where an open test in `expr` compares a parameter with a constant. Until it finds
    /// one, it gathers `suspects`.
    fn cut_at_a_bound(&self, expr: &Expr, in_test: bool, suspects: &mut Suspects) -> Option<Cut> {
        if self.bounds(expr).constant().is_some() {
            return None;
        }
        let cut = match expr {
            Expr::Param(at) => {
                let is_bool = self.ranges[*at] == Interval { least: 0, most: 1 };
                let params =
                    if in_test { &mut suspects.in_tests } else { &mut suspects.in_numbers };
                if !params.contains(at) {
                    params.push(*at);
                }
                is_bool.then_some((*at, 0))
            }
            Expr::Apply(_, sides) if expr.is_test() => {
                self.cut_at(&sides[0], &sides[1]).or_else(|| self.cut_at(&sides[1], &sides[0]))
            }
            Expr::Within(parts) => parts[1..].iter().find_map(|end| self.cut_at(&parts[0], end)),
            _ => None,
        };
        let in_test = in_test || expr.is_test();
        let mut operands = expr.operands();
        cut.or_else(|| operands.find_map(|operand| self.cut_at_a_bound(operand, in_test, suspects)))
    }

    /// A cut just below or just above `bound`, if `tested` is a parameter whose range has both sides.
    fn cut_at(&self, tested: &Expr, bound: &Expr) -> Option<Cut> {
        let &Expr::Param(at) = tested else { return None };
        let (bound, range) = (self.bounds_beside(bound, tested).constant()?, self.ranges[at]);
        let mut cuts = [bound.saturating_sub(1), bound].into_iter();
        cuts.find(|last| (range.least..range.most).contains(last)).map(|last| (at, last))
    }
}

/// Where to cut a range of several values when no bound says. Most tables turn at small numbers, so
/// it cuts at 0, then at doubling distances from there, and only then in the middle.
fn outward_cut(Interval { least, most }: Interval) -> i64 {
    if least < 0 && most >= 0 {
        return -1;
    }
    let middle = least + (most - least) / 2;
    if least >= 0 {
        middle.min(least.saturating_mul(2))
    } else {
        middle.max(most.saturating_mul(2))
    }
}
