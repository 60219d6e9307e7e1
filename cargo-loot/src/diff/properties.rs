//! How the properties of a table's stacks moved. They are in no list of odds, so each pair of
//! braces that a roll can reach is analysed as a table of its own.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::mem::discriminant;
use std::rc::Rc;

use loot_compiler::model::Model;
use loot_odds::NodeId;
use loot_table::odds::{OddsError, Rate};

use super::edits::match_rows;
use super::matching::{Matching, Version};
use super::parts::Reader;
use super::{ItemChange, Versions};
use crate::arguments::{Nodes, SharedOdds};
use crate::game::TableRef;

/// How one property moved, for each stack of the entry that has it.
pub struct PropertyChange<'a> {
    /// The entries from the table down to the one with the braces.
    pub path: Vec<&'a str>,
    pub change: ItemChange,
}

pub struct Comparer<'a> {
    versions: &'a Versions<'a>,
    leading_to_edits: BTreeSet<usize>,
    has_properties: bool,
    matchings: HashMap<[TableRef; 2], Rc<Matching>>,
    shared_odds: [SharedOdds<'a>; 2],
}

/// One walk down both versions of a table, row beside row.
struct Walk<'w, 'a> {
    nodes: &'w mut [Nodes<'a>; 2],
    path: Vec<&'a str>,
    /// What many paths lead to is listed under the first.
    seen: HashSet<[NodeId; 2]>,
    changes: Vec<PropertyChange<'a>>,
}

impl<'a> Comparer<'a> {
    pub fn new(versions: &'a Versions<'a>, leading_to_edits: BTreeSet<usize>) -> Self {
        let has_properties = |model: &Model| {
            model.tables.iter().flat_map(|table| &table.rows).any(|row| row.properties.is_some())
        };
        let has_properties = versions.games.iter().any(|it| it.used_models().any(has_properties));
        let (matchings, shared_odds) = Default::default();
        Self { versions, leading_to_edits, has_properties, matchings, shared_odds }
    }

    /// The changes beneath the two versions of a table, largest first.
    pub fn changes(
        &mut self,
        nodes: &mut [Nodes<'a>; 2],
        at: [NodeId; 2],
    ) -> Result<Vec<PropertyChange<'a>>, OddsError> {
        let mut walk = Walk { nodes, path: Vec::new(), seen: HashSet::new(), changes: Vec::new() };
        if self.has_properties {
            self.tables(at, &mut walk)?;
        }
        walk.changes.sort_by_key(|found| std::cmp::Reverse(found.change.largest().size()));
        Ok(walk.changes)
    }

    fn tables(&mut self, at: [NodeId; 2], walk: &mut Walk<'_, 'a>) -> Result<(), OddsError> {
        let ids = [0, 1].map(|side| walk.nodes[side].table(at[side]));
        let pairs = Version::BOTH.map(|it| self.versions.pair_of(it, ids[it as usize]));
        let is_untouched = pairs[0] == pairs[1]
            && pairs[0].is_some_and(|pair| !self.leading_to_edits.contains(&pair))
            && walk.nodes[0].args(at[0]) == walk.nodes[1].args(at[1]);
        if is_untouched || !walk.seen.insert(at) {
            return Ok(());
        }
        let readers = Version::BOTH.map(|it| Reader::new(self.versions, it, ids[it as usize]));
        let matching = self.matchings.entry(ids).or_insert_with(|| match_rows(readers).into());
        let matching = Rc::clone(matching);
        let olds = walk.nodes[0].analysis.selectable(at[0])?.into_iter();
        let olds: HashMap<_, _> = olds.map(|old| (old.row, old)).collect();
        for new in walk.nodes[1].analysis.selectable(at[1])? {
            let Some(old) = matching.old_of[new.row].and_then(|row| olds.get(&row)) else {
                continue;
            };
            let rows = [&readers[0].rows()[old.row], &readers[1].rows()[new.row]];
            walk.path.push(&rows[1].name.text);
            if discriminant(&rows[0].gives) == discriminant(&rows[1].gives) {
                let rates = [self.rates(0, old.braces, walk)?, self.rates(1, new.braces, walk)?];
                for change in ItemChange::between([&rates[0], &rates[1]]) {
                    walk.changes.push(PropertyChange { path: walk.path.clone(), change });
                }
            }
            for inner in
                [old.table.zip(new.table), old.braces.zip(new.braces)].into_iter().flatten()
            {
                self.tables(inner.into(), walk)?;
            }
            walk.path.pop();
        }
        Ok(())
    }

    /// The figures of what one pair of braces gives, in one version.
    fn rates(
        &mut self,
        side: usize,
        braces: Option<NodeId>,
        walk: &Walk<'_, 'a>,
    ) -> Result<Vec<Rate>, OddsError> {
        let Some(braces) = braces else { return Ok(Vec::new()) };
        Ok(self.shared_odds[side].of_node(&walk.nodes[side], braces).items()?.into_iter().collect())
    }
}
