//! Which member of an old list is which member of a new one.

use std::collections::{HashMap, VecDeque};
use std::hash::Hash;

/// One of the two versions. As a number, it indexes a pair that has the old one first.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Version {
    Old,
    New,
}

impl Version {
    pub const BOTH: [Self; 2] = [Self::Old, Self::New];
}

#[derive(Clone)]
pub struct Matching {
    /// For each old position, the new one.
    pub new_of: Vec<Option<usize>>,
    /// For each new position, the old one.
    pub old_of: Vec<Option<usize>>,
}

impl Matching {
    pub fn new(old_count: usize, new_count: usize) -> Self {
        Self { new_of: vec![None; old_count], old_of: vec![None; new_count] }
    }

    /// Matches, in order, the members that are still single and have equal keys.
    pub fn by<K: Hash + Eq>(&mut self, key: impl Fn(Version, usize) -> Option<K>) {
        let mut waiting: HashMap<K, VecDeque<usize>> = HashMap::new();
        for old in (0..self.new_of.len()).filter(|&old| self.new_of[old].is_none()) {
            if let Some(key) = key(Version::Old, old) {
                waiting.entry(key).or_default().push_back(old);
            }
        }
        for new in 0..self.old_of.len() {
            if self.old_of[new].is_some() || waiting.is_empty() {
                continue;
            }
            let old = key(Version::New, new).and_then(|key| waiting.get_mut(&key)?.pop_front());
            if let Some(old) = old {
                (self.new_of[old], self.old_of[new]) = (Some(new), Some(old));
            }
        }
    }

    /// For each member of each version, the old position of the last matched member up to it.
    /// Single members with the same one stand in the same gap.
    pub fn gaps(&self) -> [Vec<Option<usize>>; 2] {
        let carry = |last: &mut Option<usize>, old: Option<usize>| {
            *last = old.or(*last);
            Some(*last)
        };
        let olds = self.new_of.iter().enumerate().map(|(old, new)| new.and(Some(old)));
        [olds.scan(None, carry).collect(), self.old_of.iter().copied().scan(None, carry).collect()]
    }

    /// For each new position, whether it is among the fewest moves that explain the new order.
    pub fn moved(&self) -> Vec<bool> {
        // What stayed is a longest rising run of old positions. `ends` has the best end of each length.
        let mut ends: Vec<usize> = Vec::new();
        let mut before = vec![None; self.old_of.len()];
        for (new, old) in self.old_of.iter().enumerate().filter(|(_, old)| old.is_some()) {
            let length = ends.partition_point(|&end| self.old_of[end] < *old);
            before[new] = length.checked_sub(1).map(|shorter| ends[shorter]);
            match ends.get_mut(length) {
                Some(end) => *end = new,
                None => ends.push(new),
            }
        }
        let mut moved: Vec<bool> = self.old_of.iter().map(Option::is_some).collect();
        for stayed in std::iter::successors(ends.last().copied(), |&new| before[new]) {
            moved[stayed] = false;
        }
        moved
    }
}
