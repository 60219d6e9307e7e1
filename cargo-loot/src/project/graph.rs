//! Walks over files or tables that refer to each other.

use std::collections::BTreeSet;

/// The nodes of `from`, and all that `next` leads to from them. It is safe on a cycle.
pub fn reachable<Node: Copy + Ord, Next: Iterator<Item = Node>>(
    from: impl IntoIterator<Item = Node>,
    next: impl Fn(Node) -> Next,
) -> BTreeSet<Node> {
    let (mut reached, mut waiting) = (BTreeSet::new(), Vec::from_iter(from));
    while let Some(node) = waiting.pop() {
        if reached.insert(node) {
            waiting.extend(next(node));
        }
    }
    reached
}
