//! Which arguments are worth trying for a table.
//!
//! A *breakpoint* is a value of an integer parameter next to which an expression changes how it
//! behaves: a guard turns true, a lookup moves on, or a weight reaches 0. Breakpoints give examples,
//! not proofs. The lints, the tool's default arguments, its sliders and `diff` all start from them.

mod finder;
mod solver;

use std::collections::VecDeque;
use std::ops::RangeInclusive;

pub use finder::{Finder, Tables};
pub(crate) use solver::{Detail, Solver};

/// For each parameter of a table, its breakpoints, nearest to 0 first.
pub type Breakpoints = Vec<Vec<i64>>;

/// The distinct `values`, moved into `range`, plainest first: from 0 up, and then the negative
/// ones, since most parameters are never negative in play, whatever their type.
pub fn plainest_first(values: &[i64], range: RangeInclusive<i64>) -> Vec<i64> {
    let within = Vec::from_iter(values.iter().map(|it| *it.clamp(range.start(), range.end())));
    let values = nearest_zero(&within, usize::MAX).into_iter();
    let (negative, mut plainest): (Vec<i64>, Vec<i64>) = values.partition(|&value| value < 0);
    plainest.extend(negative);
    plainest
}

/// The first `count` distinct values in the order 0, 1, -1, 2, -2 and so on.
fn nearest_zero(values: &[i64], count: usize) -> Vec<i64> {
    let mut values = values.to_vec();
    values.sort_unstable_by_key(|&value| (value.unsigned_abs(), value < 0));
    values.dedup();
    values.truncate(count);
    values
}

/// Every choice of one position in each of some lists, in order of the sum of the positions.
pub fn combinations(lengths: Vec<usize>) -> impl Iterator<Item = Vec<usize>> {
    let mut waiting = VecDeque::from([vec![0; lengths.len()]]);
    std::iter::from_fn(move || {
        let choice = waiting.pop_front()?;
        // Only lists from the last one that has moved may move, so each choice is reached once.
        let last_moved = choice.iter().rposition(|&at| at > 0).unwrap_or(0);
        for list in (last_moved..lengths.len()).filter(|&list| choice[list] + 1 < lengths[list]) {
            let mut next = choice.clone();
            next[list] += 1;
            waiting.push_back(next);
        }
        Some(choice)
    })
}

#[cfg(test)]
mod tests {
    use super::{combinations, plainest_first};

    #[test]
    fn negative_values_come_last() {
        assert_eq!(plainest_first(&[7, -1, 0, -5, 7, 99, -9], -5..=9), [0, 7, 9, -1, -5]);
    }

    #[test]
    fn each_combination_comes_once_and_the_plainest_first() {
        let all: Vec<_> = combinations(vec![3, 1, 2]).collect();
        assert_eq!(all, [[0, 0, 0], [1, 0, 0], [0, 0, 1], [2, 0, 0], [1, 0, 1], [2, 0, 1]]);
    }
}
