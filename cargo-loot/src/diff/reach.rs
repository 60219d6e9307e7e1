//! Which edits a roll meets at given arguments. This is far cheaper to tell than any odds.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::rc::Rc;

use loot_odds::{NodeId, Selectable};

use super::edits::{Edit, Site};
use super::matching::Version;
use super::{Versions, What, digest};
use crate::arguments::Nodes;

/// How many edits may be carried up from sub-tables, for one table.
const MOST_CARRIED: usize = 16_000_000;

/// For each edit that a roll meets, a digest of how it stands there.
type Met = Rc<BTreeMap<usize, u64>>;

pub struct Reach<'a> {
    versions: &'a Versions<'a>,
    edits: &'a [Edit<'a>],
    at_site: HashMap<(Version, Site), Vec<usize>>,
    /// The pairs that have an edit, or roll one that has.
    pub leading_to_edits: BTreeSet<usize>,
    known: [HashMap<NodeId, Met>; 2],
    carried: usize,
}

impl<'a> Reach<'a> {
    pub fn new(versions: &'a Versions<'a>, edits: &'a [Edit<'a>]) -> Self {
        let mut at_site: HashMap<_, Vec<usize>> = HashMap::new();
        for (number, edit) in edits.iter().enumerate() {
            for (version, site) in Version::BOTH.into_iter().zip(edit.sites) {
                if let Some(site) = site {
                    at_site.entry((version, site)).or_default().push(number);
                }
            }
        }
        let leading_to_edits = versions.leading_to(edits);
        Self { versions, edits, at_site, leading_to_edits, known: Default::default(), carried: 0 }
    }

    pub fn is_edited(&self, version: Version, site: Site) -> bool {
        self.at_site.contains_key(&(version, site))
    }

    /// The edits to a table, and to those that it rolls at any depth.
    pub fn edits_beneath(&self, pair: usize) -> BTreeSet<usize> {
        let pairs = self.versions.with_descendants(&[pair]);
        (0..self.edits.len()).filter(|&edit| pairs.contains(&self.edits[edit].pair)).collect()
    }

    /// Starts on a table, with a work limit of its own.
    pub fn start(&mut self, nodes: &mut [Nodes<'_>; 2]) {
        self.carried = 0;
        for (nodes, known) in nodes.iter_mut().zip(&mut self.known) {
            if nodes.start() {
                known.clear();
            }
        }
    }

    /// The edits that stand differently in the two versions of a table. No other can move its
    /// figures. `None` once the work has run out.
    pub fn live(&mut self, nodes: &mut [Nodes<'_>; 2], at: [NodeId; 2]) -> Option<BTreeSet<usize>> {
        let old = self.met(Version::Old, &mut nodes[0], at[0])?;
        let new = self.met(Version::New, &mut nodes[1], at[1])?;
        let edits = old.keys().chain(new.keys()).copied();
        Some(edits.filter(|edit| old.get(edit) != new.get(edit)).collect())
    }

    fn met(&mut self, version: Version, nodes: &mut Nodes<'_>, node: NodeId) -> Option<Met> {
        let table = nodes.table(node);
        let pair = self.versions.pair_of(version, table);
        if pair.is_some_and(|pair| !self.leading_to_edits.contains(&pair)) {
            return Some(Met::default());
        } else if let Some(met) = self.known[version as usize].get(&node) {
            return Some(Rc::clone(met));
        }
        let mut met = BTreeMap::new();
        let mut add = |edit: usize, state: u64| {
            let total: &mut u64 = met.entry(edit).or_default();
            *total = total.wrapping_add(state);
        };
        let rows = nodes.analysis.selectable(node).ok()?;
        for row in [None].into_iter().chain(rows.into_iter().map(Some)) {
            let site = Site { table, row: row.map(|row| row.row) };
            for &edit in self.at_site.get(&(version, site)).into_iter().flatten() {
                // An edit that is not to an expression tells the versions apart wherever it is met.
                let state = row.and_then(|row| state(self.edits[edit].what, row, nodes));
                add(edit, digest((args_digest(nodes, node), state.ok_or(version))));
            }
            for inner in row.into_iter().flat_map(|row| [row.table, row.braces]).flatten() {
                let below = self.met(version, nodes, inner)?;
                self.carried = Some(self.carried + below.len()).filter(|&it| it <= MOST_CARRIED)?;
                below.iter().for_each(|(&edit, &state)| add(edit, state));
            }
        }
        Some(Rc::clone(self.known[version as usize].entry(node).or_insert(Rc::new(met))))
    }
}

/// A digest of one part of a row, if it is a part that depends on arguments.
fn state(what: What, row: Selectable, nodes: &Nodes<'_>) -> Option<u64> {
    match what {
        // The row is only met where its guard holds.
        What::Guard => Some(0),
        What::Odds => Some(row.odds),
        What::Quantity | What::Rolls => Some(row.amount),
        What::Arguments => Some(args_digest(nodes, row.table?)),
        _ => None,
    }
}

/// A digest of a node's arguments, without the parameters' names, which an edit may have changed.
fn args_digest(nodes: &Nodes<'_>, node: NodeId) -> u64 {
    digest(Vec::from_iter(nodes.args(node).into_iter().map(|arg| arg.value)))
}
