//! The two versions, with each table paired with its other self.

use std::collections::BTreeSet;

use loot_compiler::model::{Param, ParamKind};

use super::matching::{Matching, Version};
use super::parts::Reader;
use super::side::{Named, Side};
use crate::game::TableRef;

/// A named table in both versions, or in one.
pub struct Pair {
    /// Its position in each side's `tables`.
    at: [Option<usize>; 2],
    /// The pairs that it rolls in either version.
    pub rolls: BTreeSet<usize>,
}

pub struct Versions {
    pub old: Side,
    pub new: Side,
    /// In the new version's order, then the removed tables.
    pub pairs: Vec<Pair>,
}

impl Versions {
    pub fn pair(old: Side, new: Side) -> Self {
        let mut versions = Self { old, new, pairs: Vec::new() };
        let matching = versions.match_tables();
        let kept = matching.old_of.iter().enumerate().map(|(new, &old)| [old, Some(new)]);
        let removed = (0..matching.new_of.len()).filter(|&old| matching.new_of[old].is_none());
        let positions: Vec<_> = kept.chain(removed.map(|old| [Some(old), None])).collect();
        for (pair, at) in positions.iter().enumerate() {
            for (side, at) in [&mut versions.old, &mut versions.new].into_iter().zip(at) {
                side.pair_of.extend(at.map(|at| (side.tables[at].place, pair)));
            }
        }
        for at in positions {
            let mut rolls = BTreeSet::new();
            for (side, at) in [&versions.old, &versions.new].into_iter().zip(at) {
                let rolled = at.into_iter().flat_map(|at| &side.models.all_tables()[at].rolls);
                rolls.extend(rolled.map(|place| side.pair_of[place]));
            }
            versions.pairs.push(Pair { at, rolls });
        }
        versions
    }

    fn match_tables(&self) -> Matching {
        let mut matching = Matching::new(self.old.tables.len(), self.new.tables.len());
        let named = |version, at: usize| &self.side(version).tables[at];
        for (by_file, by_module) in [(true, true), (false, true), (true, false), (false, false)] {
            matching.by(|version, at| {
                let Named { name, file, module, .. } = named(version, at);
                Some((name, by_file.then_some(file), by_module.then_some(module)))
            });
        }
        // Two that are left with the same rows are one table under a new name.
        matching.by(|version, at| {
            let (side, table) = (self.side(version), named(version, at));
            let params = side.models.params(table.place);
            (!table.is_outside).then(|| Reader { side, place: table.place, params }.table_digest())
        });
        matching
    }

    pub fn side(&self, version: Version) -> &Side {
        match version {
            Version::Old => &self.old,
            Version::New => &self.new,
        }
    }

    pub fn named(&self, pair: usize, version: Version) -> Option<&Named> {
        self.pairs[pair].at[version as usize].map(|at| &self.side(version).tables[at])
    }

    /// A table in both versions, if both have it.
    pub fn both(&self, pair: usize) -> Option<[&Named; 2]> {
        Some([self.named(pair, Version::Old)?, self.named(pair, Version::New)?])
    }

    /// What the output calls a table: its new name, if it has one.
    pub fn label(&self, pair: usize) -> &str {
        let named = self.named(pair, Version::New).or(self.named(pair, Version::Old));
        named.map_or("", |named| &named.label)
    }

    /// These pairs, and all that they roll at any depth.
    pub fn rolled_by(&self, pairs: &[usize]) -> BTreeSet<usize> {
        let (mut found, mut waiting) = (BTreeSet::new(), pairs.to_vec());
        while let Some(pair) = waiting.pop() {
            if found.insert(pair) {
                waiting.extend(&self.pairs[pair].rolls);
            }
        }
        found
    }

    /// The parameters of a table in both versions, where one that was only renamed has its new
    /// name in both.
    pub fn aligned_params(&self, [old, new]: [TableRef; 2]) -> [Vec<Param>; 2] {
        let (old, new) = (self.old.models.params(old), self.new.models.params(new));
        let lacks = |params: &[Param], param: &Param| {
            params.iter().all(|own| own.name.text != param.name.text)
        };
        let mut aligned = old.to_vec();
        for (before, after) in aligned.iter_mut().zip(new) {
            if lacks(new, before) && lacks(old, after) && are_alike(&before.kind, &after.kind) {
                before.name = after.name.clone();
            }
        }
        [aligned, new.to_vec()]
    }
}

/// Whether two parameters take the same sort of value.
pub fn are_alike(left: &ParamKind, right: &ParamKind) -> bool {
    std::mem::discriminant(left) == std::mem::discriminant(right)
}
