//! The search for arguments at which the edits move a table's figures.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap};

use loot_compiler::model::Gives;
use loot_compiler::quoted;
use loot_files::Prices;
use loot_table::Table;
use loot_table::odds::{OddsError, Target};

use super::change::{ItemChange, PityChange, Size};
use super::edits::Edit;
use super::matching::Version;
use super::properties::{Comparer, PropertyChange};
use super::reach::Reach;
use super::side::Side;
use super::trials::{Trial, Trials};
use super::turns::{Finder, Focus};
use super::versions::Versions;
use super::worth::Worths;
use crate::arguments::{self, Analyst, Setting};
use crate::error::Result;
use crate::game::TableRef;

/// How hard to look in one table.
struct Effort {
    /// The sets of arguments to look through, for each focus.
    trials: usize,
    /// How often to work out the odds in vain for one edit.
    misses: usize,
}

impl Effort {
    const EDITED: Self = Self { trials: 70_000, misses: 24 };
    /// For a table that only rolls edited ones, of which there can be thousands.
    const ABOVE: Self = Self { trials: 4_000, misses: 3 };
    /// The rows to look at for one table, in telling which edits a roll meets.
    const STEPS: usize = 2_000_000;
}

/// How one table's figures moved at one set of arguments.
pub struct Effect {
    pub pair: usize,
    pub args: Vec<Setting>,
    pub items: Vec<ItemChange>,
    pub properties: Vec<PropertyChange>,
    pub pity: Vec<PityChange>,
}

impl Effect {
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
pub struct Effects {
    /// Largest first.
    pub found: Vec<Effect>,
    pub unknown: Vec<Unknown>,
    /// The edits that a roll met where some figure moved.
    pub shown: BTreeSet<usize>,
    /// `None` without prices.
    pub worths: Option<Worths>,
}

/// The effects of `edits` on the `wanted` pairs. Arguments that are `given` are not varied.
pub fn find(
    versions: &Versions,
    edits: &[Edit],
    wanted: &[usize],
    given: &[Setting],
    prices: Option<&Prices>,
) -> Result<Effects> {
    let reach = Reach::new(versions, edits);
    let mut search = Search {
        versions,
        given,
        prices,
        properties: Comparer::new(versions, reach.leads_to_edit.clone()),
        reach,
        finder: Finder::new(versions),
        analysts: Default::default(),
        effects: Effects { worths: prices.map(|_| Worths::default()), ..Effects::default() },
    };
    let edited: BTreeSet<usize> = edits.iter().map(|edit| edit.pair).collect();
    let mut kept: Vec<_> =
        wanted.iter().filter_map(|&pair| Some((pair, versions.both(pair)?))).collect();
    kept.sort_by_key(|(_, [_, new])| versions.new.models.table(new.place).size.depth);
    for (pair, [old, new]) in kept {
        for (side, table) in [(&versions.old, old), (&versions.new, new)] {
            let Some(handle) = table.handle else { continue };
            let plainest = side.models.params(table.place).iter().filter_map(|param| {
                let usual = || arguments::usual_values(&param.kind).into_iter().next();
                let value = arguments::value_of(given, &param.name.text).cloned().or_else(usual)?;
                Some(Setting { name: param.name.text.clone(), value })
            });
            arguments::require(handle, &plainest.collect::<Vec<_>>())?;
        }
        if !search.reach.leads_to_edit[pair] {
            continue;
        }
        let is_close = edited.contains(&pair) || wanted.len() == 1;
        let effort = if is_close { Effort::EDITED } else { Effort::ABOVE };
        // What was too much work for one table is too much for the tables that roll it.
        let mut unknown = search.effects.unknown.iter().map(|unknown| unknown.pair);
        let searched = match (
            old.handle.zip(new.handle),
            unknown.find(|inner| versions.pairs[pair].rolls.contains(inner)),
        ) {
            (None, _) => Err("a path to another invocation cannot be followed".into()),
            (_, Some(inner)) => Err(format!("it rolls {}", quoted(versions.label(inner)))),
            (Some(handles), None) => {
                let subject =
                    Subject { pair, places: [old.place, new.place], handles: handles.into() };
                search.table(subject, &effort).map_err(|error| error.to_string())
            }
        };
        search.effects.unknown.extend(searched.err().map(|reason| Unknown { pair, reason }));
    }
    search.effects.found.sort_by_cached_key(|effect| Reverse(effect.size()));
    Ok(search.effects)
}

/// A table in both versions.
#[derive(Clone, Copy)]
struct Subject {
    pair: usize,
    places: [TableRef; 2],
    handles: [Table<'static>; 2],
}

struct Search<'a> {
    versions: &'a Versions,
    given: &'a [Setting],
    prices: Option<&'a Prices>,
    reach: Reach<'a>,
    finder: Finder<'a>,
    properties: Comparer<'a>,
    analysts: [Analyst<'static>; 2],
    effects: Effects,
}

impl Search<'_> {
    /// Finds for each edit the plainest arguments that show it in this table.
    fn table(&mut self, subject: Subject, effort: &Effort) -> Result<(), OddsError> {
        let Subject { pair, places, .. } = subject;
        let mut misses: HashMap<usize, usize> = HashMap::new();
        let mut open = self.reach.edits_beneath(pair);
        let mut tried = BTreeSet::new();
        for focus in [Focus::Edits, Focus::Everything] {
            self.reach.allow(Effort::STEPS);
            let turns = Version::BOTH.map(|version| {
                self.finder.turns(&self.reach, version, places[version as usize], focus)
            });
            let turns = turns.each_ref().map(Option::as_deref);
            let trials = Trials::new(self.versions, places, turns, self.given);
            for trial in trials.iter().take(effort.trials) {
                let numbers = Version::BOTH.map(|version| trials.numbers(&trial, version));
                // Where it is too much work to tell, any edit may show.
                let live = self.reach.live(places, numbers.clone());
                let is_last = live.is_none();
                let live = live.unwrap_or_else(|| open.clone());
                if !live.is_disjoint(&open) && tried.insert(numbers) {
                    let has_moved = self.compare(subject, &trials, &trial)?;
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
        subject: Subject,
        trials: &Trials,
        trial: &Trial,
    ) -> Result<bool, OddsError> {
        let Subject { pair, places, handles } = subject;
        let [old, new] = &mut self.analysts;
        let old = old.odds(handles[0], &trials.settings(trial, Version::Old), true);
        let new = new.odds(handles[1], &trials.settings(trial, Version::New), true);
        let items = ItemChange::between([&old.items()?, &new.items()?]);
        let calls =
            Version::BOTH.map(|version| (places[version as usize], trials.numbers(trial, version)));
        let (properties, compared) = match self.properties.changes(calls) {
            Ok(properties) => (properties, Ok(())),
            Err(error) => (Vec::new(), Err(error)),
        };
        let args = trials.shown(trial);
        let is_revalued = (self.effects.worths.as_mut().zip(self.prices))
            .is_some_and(|(worths, prices)| worths.compare(pair, &args, [old, new], prices));
        let mut effect = Effect { pair, args, items, properties, pity: Vec::new() };

        let entries = handles.map(|handle| loot_odds::PityEntries::of(handle).entries);
        let mut paths: BTreeSet<&[&str]> =
            entries.iter().flatten().map(|entry| entry.path()).collect();
        paths.retain(|path| {
            has_path(&self.versions.old, places[0], path)
                && has_path(&self.versions.new, places[1], path)
        });
        let waited = paths.into_iter().try_for_each(|path| {
            let waits = [&old.wait(Target::Path(path))?, &new.wait(Target::Path(path))?];
            effect.pity.extend(PityChange::between(path.join("."), waits));
            Ok(())
        });
        effect.pity.sort_by_key(|change| Reverse(change.size()));
        let has_moved = effect.count() > 0;
        self.effects.found.extend(has_moved.then_some(effect));
        waited.and(compared).map(|()| has_moved || is_revalued)
    }
}

/// Whether these names lead from a table down to an entry.
fn has_path(side: &Side, from: TableRef, path: &[&str]) -> bool {
    let Some((last, leading)) = path.split_last() else { return false };
    let mut places = BTreeSet::from([from]);
    for name in leading {
        let inner = |place: TableRef| {
            let rows = side.models.table(place).rows.iter().filter(|row| row.name.text == *name);
            rows.filter_map(move |row| match &row.gives {
                Gives::Nested(nest) => side.models.target(place, &nest.target),
                Gives::Nothing | Gives::Item(_) | Gives::Broken => None,
            })
        };
        places = places.into_iter().flat_map(inner).collect();
    }
    places
        .into_iter()
        .flat_map(|place| &side.models.table(place).rows)
        .any(|row| row.name.text == *last)
}
