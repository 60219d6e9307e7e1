//! A stable sort that is compiled once. The standard one is compiled again for each type and each
//! comparison, which every user's build would pay for.

use std::cmp::Ordering;

/// Sorts `items`, and keeps the order of equal ones.
pub(crate) fn by<T>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    let mut sources = positions(items.len(), &|one, other| compare(&items[one], &items[other]));
    for at in 0..items.len() {
        // An item that stood before `at` was swapped away, and `sources` tells where to.
        while sources[at] < at {
            sources[at] = sources[sources[at]];
        }
        items.swap(at, sources[at]);
    }
}

/// The positions below `len`, in order.
fn positions(len: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut positions: Vec<_> = (0..len).collect();
    positions.sort_by(|&one, &other| compare(one, other));
    positions
}

#[test]
fn sorts_every_short_list_as_the_standard_library_does() {
    for number in 0..5usize.pow(6) {
        let mut items: Vec<_> = (0..6).map(|at| (number / 5usize.pow(at) % 5, at)).collect();
        let mut expected = items.clone();
        expected.sort();
        by(&mut items, |one, other| one.0.cmp(&other.0));
        assert_eq!(items, expected);
    }
}
