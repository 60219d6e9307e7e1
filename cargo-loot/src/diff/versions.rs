//! The two versions, with each table paired with its other self.

use std::collections::{BTreeSet, HashMap};

use loot_compiler::model::{Param, ParamKind};
use loot_compiler::{did_you_mean, quoted};

use super::edits::{self, Edit};
use super::matching::{Matching, Version};
use super::parts::Reader;
use crate::error::{Error, Result};
use crate::game::{Game, NamedTable, TableRef, suggest_table};
use crate::project::reachable;

/// A named table in both versions, or in one.
pub struct Pair<'a> {
    pub tables: [Option<&'a NamedTable>; 2],
    /// Its name in each version, numbered in source order if several invocations use it.
    labels: [Option<String>; 2],
    /// Its parameters in each version, where one that was only renamed has its new name in both.
    pub params: [Vec<Param>; 2],
    /// The pairs that it rolls in either version.
    pub rolls: BTreeSet<usize>,
}

pub struct Versions<'a> {
    /// The old one first.
    pub games: [&'a Game; 2],
    /// In the new version's order, then the removed tables.
    pub pairs: Vec<Pair<'a>>,
    pair_of: HashMap<(Version, TableRef), usize>,
}

impl<'a> Versions<'a> {
    pub fn pair(old: &'a Game, new: &'a Game) -> Self {
        let mut versions = Self { games: [old, new], pairs: Vec::new(), pair_of: HashMap::new() };
        let matching = versions.match_tables();
        let kept = matching.old_of.iter().enumerate().map(|(new, &old)| [old, Some(new)]);
        let removed = (0..matching.new_of.len()).filter(|&old| matching.new_of[old].is_none());
        let (games, labels) = (versions.games, versions.games.map(labels));
        for at in kept.chain(removed.map(|old| [Some(old), None])) {
            let tables = [0, 1].map(|side| Some(&games[side].all_tables()[at[side]?]));
            for (version, table) in Version::BOTH.into_iter().zip(tables) {
                versions.pair_of.extend(table.map(|it| ((version, it.id), versions.pairs.len())));
            }
            let params = |side: usize| tables[side].map_or(&[][..], |it| games[side].params(it.id));
            versions.pairs.push(Pair {
                tables,
                labels: [0, 1].map(|side| Some(labels[side][at[side]?].clone())),
                params: [aligned(params(0), params(1)), params(1).into()],
                rolls: BTreeSet::new(),
            });
        }
        for pair in &mut versions.pairs {
            for (version, table) in Version::BOTH.into_iter().zip(pair.tables) {
                let rolled = table.into_iter().flat_map(|table| &table.rolls);
                pair.rolls.extend(rolled.map(|&id| versions.pair_of[&(version, id)]));
            }
        }
        versions
    }

    fn match_tables(&self) -> Matching {
        let [old, new] = self.games.map(|game| game.all_tables().len());
        let mut matching = Matching::new(old, new);
        let table = |version, at: usize| &self.game(version).all_tables()[at];
        for (by_file, by_module) in [(true, true), (false, true), (true, false), (false, false)] {
            matching.by(|version, at| {
                let table = table(version, at);
                let file = by_file.then(|| self.game(version).file_within_input(table));
                Some((&table.name, file, by_module.then_some(&table.module)))
            });
        }
        // Two that are left with the same rows are one table under a new name.
        matching.by(|version, at| {
            let table = table(version, at);
            let is_sound = table.is_asked_for && self.game(version).has_plan(table.id);
            is_sound.then(|| Reader::new(self, version, table.id).table_digest())
        });
        matching
    }

    pub(super) fn game(&self, version: Version) -> &'a Game {
        self.games[version as usize]
    }

    /// `None` for a table that is written inside another.
    pub(super) fn pair_of(&self, version: Version, id: TableRef) -> Option<usize> {
        self.pair_of.get(&(version, id)).copied()
    }

    /// A table in both versions, if both have it.
    pub fn both(&self, pair: usize) -> Option<[&'a NamedTable; 2]> {
        let [old, new] = self.pairs[pair].tables;
        Some([old?, new?])
    }

    /// What the output calls a table: its new name, if it has one.
    pub fn label(&self, pair: usize) -> &str {
        let [old, new] = &self.pairs[pair].labels;
        new.as_ref().or(old.as_ref()).map_or("", String::as_str)
    }

    /// The pair that goes by this name in either version.
    pub(super) fn find(&self, name: &str) -> Result<usize> {
        let labels = [1, 0].into_iter().flat_map(|side| {
            let pairs = self.pairs.iter().enumerate();
            pairs.filter_map(move |(at, pair)| Some((at, pair.labels[side].as_deref()?)))
        });
        let found = labels.clone().find(|(_, label)| *label == name);
        found.map(|(pair, _)| pair).ok_or_else(|| {
            let advice = did_you_mean(suggest_table(name, labels.map(|(_, label)| label)));
            Error::Misuse(format!("neither version has a table {}{advice}", quoted(name)))
        })
    }

    /// The edits to these pairs, and to all that they roll.
    pub fn edits(&'a self, pairs: &[usize]) -> Vec<Edit<'a>> {
        edits::of(self, &self.with_descendants(pairs))
    }

    /// The pairs that have one of these edits, or roll one that has.
    pub fn leading_to(&self, edits: &[Edit<'_>]) -> BTreeSet<usize> {
        let mut rolled_by = vec![Vec::new(); self.pairs.len()];
        for (outer, pair) in self.pairs.iter().enumerate() {
            pair.rolls.iter().for_each(|&inner| rolled_by[inner].push(outer));
        }
        reachable(edits.iter().map(|edit| edit.pair), |pair| rolled_by[pair].iter().copied())
    }

    /// These pairs, and all that they roll at any depth.
    pub(super) fn with_descendants(&self, pairs: &[usize]) -> BTreeSet<usize> {
        reachable(pairs.iter().copied(), |pair| self.pairs[pair].rolls.iter().copied())
    }
}

fn labels(game: &Game) -> Vec<String> {
    let mut uses: HashMap<&str, usize> = HashMap::new();
    let labels = game.all_tables().iter().map(|NamedTable { name, .. }| {
        let count = uses.entry(name).or_default();
        *count += 1;
        if *count == 1 { name.clone() } else { format!("{name} #{count}") }
    });
    labels.collect()
}

/// The `old` parameters, with the new name of each that was only renamed.
fn aligned(old: &[Param], new: &[Param]) -> Vec<Param> {
    let lacks =
        |params: &[Param], param: &Param| params.iter().all(|it| it.name.text != param.name.text);
    let mut aligned = old.to_vec();
    for (before, after) in aligned.iter_mut().zip(new) {
        if lacks(new, before) && lacks(old, after) && are_alike(&before.kind, &after.kind) {
            before.name = after.name.clone();
        }
    }
    aligned
}

/// Whether two parameters can be given the same value.
pub fn are_alike(left: &ParamKind, right: &ParamKind) -> bool {
    match (left, right) {
        (ParamKind::Integer(low, high), ParamKind::Integer(min, max)) => low <= max && min <= high,
        _ => std::mem::discriminant(left) == std::mem::discriminant(right),
    }
}
