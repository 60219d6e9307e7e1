//! The search for arguments at which the edits move a table's figures.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap, HashSet};

use loot_compiler::arguments::Finder;
use loot_compiler::quoted;
use loot_odds::{NodeId, PityEntries};
use loot_table::odds::{Odds, OddsError, OddsErrorKind};

use super::change::{ItemChange, PityChange, Size};
use super::edits::{Edit, Site};
use super::matching::Version;
use super::properties::{Comparer, PropertyChange};
use super::reach::Reach;
use super::trials::Trials;
use super::{DiffQuestion, Versions, Worths};
use crate::arguments::{self, Nodes, Setting, SharedOdds};
use crate::error::Result;
use crate::game::{Game, TableRef};

/// How hard to look in one table.
struct Effort {
    /// The sets of arguments to look through, in each of two passes.
    trials: usize,
    /// How often to work out the odds in vain for one edit.
    misses: usize,
}

impl Effort {
    const EDITED: Self = Self { trials: 70_000, misses: 24 };
    /// For a table that only rolls edited ones, of which there can be thousands.
    const ABOVE: Self = Self { trials: 4_000, misses: 3 };
}

/// How one table's figures moved at one set of arguments.
pub struct Effect<'a> {
    pub pair: usize,
    pub args: Vec<Setting>,
    pub items: Vec<ItemChange>,
    pub properties: Vec<PropertyChange<'a>>,
    pub pity: Vec<PityChange>,
}

impl Effect<'_> {
    fn size(&self) -> Size {
        let items = self.items.iter().chain(self.properties.iter().map(|found| &found.change));
        let items = items.map(|change| change.largest().size());
        items.chain(self.pity.iter().map(PityChange::size)).max().unwrap_or_default()
    }

    /// How many items, properties and waits moved.
    pub fn count(&self) -> usize {
        self.items.len() + self.properties.len() + self.pity.len()
    }
}

/// A table whose figures could not all be worked out.
pub struct Unknown {
    pub pair: usize,
    pub reason: String,
}

#[derive(Default)]
pub struct Effects<'a> {
    /// Largest first.
    pub found: Vec<Effect<'a>>,
    pub unknown: Vec<Unknown>,
    /// The edits that a roll met where some figure moved.
    pub shown: BTreeSet<usize>,
    /// `None` without prices.
    pub worths: Option<Worths>,
}

/// The effects of `edits` on the `wanted` pairs.
pub fn find<'a>(
    versions: &'a Versions<'a>,
    edits: &[Edit<'a>],
    wanted: &[usize],
    question: &DiffQuestion<'_>,
) -> Result<Effects<'a>> {
    let reach = Reach::new(versions, edits);
    let mut search = Search {
        versions,
        question,
        properties: Comparer::new(versions, reach.leading_to_edits.clone()),
        reach,
        nodes: versions.games.map(Nodes::new),
        breakpoints: versions.games.map(Finder::new),
        shared_odds: Default::default(),
        effects: Effects {
            worths: question.prices.map(|_| Worths::default()),
            ..Effects::default()
        },
    };
    let edited: BTreeSet<usize> = edits.iter().map(|edit| edit.pair).collect();
    let kept = wanted.iter().filter_map(|&pair| Some((pair, versions.both(pair)?.map(|it| it.id))));
    let mut kept: Vec<_> = kept.collect();
    kept.sort_by_key(|&(_, [_, new])| versions.games[1].table(new).size.depth);
    for (pair, ids) in kept {
        let sides = || versions.games.into_iter().zip(ids);
        sides().try_for_each(|(game, id)| require_fit(game, id, question.given))?;
        if !search.reach.leading_to_edits.contains(&pair) {
            continue;
        }
        let is_close = edited.contains(&pair) || wanted.len() == 1;
        let effort = if is_close { Effort::EDITED } else { Effort::ABOVE };
        // What was too much work for one table is too much for the tables that roll it.
        let mut unknown = search.effects.unknown.iter().map(|unknown| unknown.pair);
        let searched = match unknown.find(|inner| versions.pairs[pair].rolls.contains(inner)) {
            _ if sides().any(|(game, id)| game.handle(id).is_none()) => {
                Err("a path to another invocation cannot be followed".into())
            }
            Some(inner) => Err(format!("it rolls {}", quoted(versions.label(inner)))),
            None => search.table(pair, ids, &effort).map_err(|error| error.to_string()),
        };
        search.effects.unknown.extend(searched.err().map(|reason| Unknown { pair, reason }));
    }
    search.effects.found.sort_by_cached_key(|effect| Reverse(effect.size()));
    search.effects.worths.iter_mut().for_each(Worths::sort);
    Ok(search.effects)
}

/// Refuses a given argument that does not fit a table's parameter.
fn require_fit(game: &Game, id: TableRef, given: &[Setting]) -> Result {
    let plainest = game.params(id).iter().filter_map(|param| {
        let usual = || arguments::usual_values(param).into_iter().next();
        let value = arguments::value_of(given, &param.name.text).cloned().or_else(usual)?;
        Some(Setting { name: param.name.text.clone(), value })
    });
    game.handle(id).map_or(Ok(()), |handle| arguments::require(handle, &Vec::from_iter(plainest)))
}

struct Search<'s, 'a> {
    versions: &'a Versions<'a>,
    question: &'s DiffQuestion<'s>,
    reach: Reach<'s>,
    nodes: [Nodes<'a>; 2],
    breakpoints: [Finder<'a, Game>; 2],
    properties: Comparer<'a>,
    shared_odds: [SharedOdds<'a>; 2],
    effects: Effects<'a>,
}

impl Search<'_, '_> {
    /// Finds for each edit the plainest arguments that show it in this table.
    fn table(&mut self, pair: usize, ids: [TableRef; 2], effort: &Effort) -> Result<(), OddsError> {
        let mut misses: HashMap<usize, usize> = HashMap::new();
        let mut open = self.reach.edits_beneath(pair);
        let mut tried = HashSet::new();
        // The breakpoints of the edited rows are few, so they come before those of every row.
        for is_first_pass in [true, false] {
            self.reach.start(&mut self.nodes);
            let breakpoints = Version::BOTH.map(|version| {
                let is_edited = |table, row| self.reach.is_edited(version, Site { table, row });
                let (finder, id) = (&mut self.breakpoints[version as usize], ids[version as usize]);
                if is_first_pass { finder.marked(id, &is_edited) } else { Some(finder.all(id)) }
            });
            let trials = Trials::new(self.versions, pair, ids, &breakpoints, self.question.given);
            for trial in trials.iter().take(effort.trials) {
                let args = Version::BOTH.map(|version| trials.settings(&trial, version));
                let nodes = [0, 1].map(|side| self.nodes[side].at(ids[side], &args[side]));
                let [Some(old), Some(new)] = nodes else { continue };
                // Where it is too much work to tell, any edit may show.
                let live = self.reach.live(&mut self.nodes, [old, new]);
                let is_last = live.is_none();
                let live = live.unwrap_or_else(|| open.clone());
                if !live.is_disjoint(&open) && tried.insert(args) {
                    let has_moved = self.compare(pair, [old, new], trials.shown(&trial))?;
                    for edit in live {
                        let missed = misses.entry(edit).or_default();
                        *missed += 1;
                        if has_moved || *missed >= effort.misses {
                            open.remove(&edit);
                        }
                        self.effects.shown.extend(has_moved.then_some(edit));
                    }
                }
                if open.is_empty() {
                    return Ok(());
                } else if is_last {
                    break;
                }
            }
        }
        Ok(())
    }

    /// Keeps the effect at these arguments, and tells whether there is one.
    fn compare(
        &mut self,
        pair: usize,
        at: [NodeId; 2],
        args: Vec<Setting>,
    ) -> Result<bool, OddsError> {
        let handles = [0, 1].map(|side| self.nodes[side].handle(at[side]));
        let [old, new] = &mut self.shared_odds;
        let (old, new) = (old.of_node(&self.nodes[0], at[0]), new.of_node(&self.nodes[1], at[1]));
        let items = ItemChange::between([&old.items()?, &new.items()?]);
        let (properties, compared) = match self.properties.changes(&mut self.nodes, at) {
            Ok(properties) => (properties, Ok(())),
            Err(error) => (Vec::new(), Err(error)),
        };
        let is_revalued = (self.effects.worths.as_mut().zip(self.question.prices))
            .is_some_and(|(worths, prices)| worths.compare(pair, &args, [old, new], prices));
        let mut effect = Effect { pair, args, items, properties, pity: Vec::new() };
        let waited = compare_waits(handles.map(PityEntries::of), [old, new], &mut effect.pity);
        effect.pity.sort_by_key(|change| Reverse(change.size()));
        let has_moved = effect.count() > 0;
        self.effects.found.extend(has_moved.then_some(effect));
        waited.and(compared).map(|()| has_moved || is_revalued)
    }
}

/// Adds the changes for the entries that both versions have, and that have pity in either.
fn compare_waits(
    with_pity: [PityEntries; 2],
    [old, new]: [&mut Odds<'_>; 2],
    changes: &mut Vec<PityChange>,
) -> Result<(), OddsError> {
    let entries = BTreeSet::from_iter(with_pity.iter().flat_map(|listed| &listed.entries));
    for entry in entries {
        match [old.wait(entry.target()), new.wait(entry.target())] {
            [Ok(old), Ok(new)] => changes.extend(PityChange::between(entry.label(), [&old, &new])),
            [Err(error), _] | [_, Err(error)] if error.kind() == OddsErrorKind::UnknownTarget => {}
            [Err(error), _] | [_, Err(error)] => return Err(error),
        }
    }
    Ok(())
}
