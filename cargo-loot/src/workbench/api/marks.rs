//! What a save moved, by the answers of `diff`.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::sync::{Arc, OnceLock};

use loot_odds::text::{number, percent};
use loot_table::odds::Rate;
use serde::Serialize;
use serde_json::{Value, json};

use super::history::Entry;
use super::snapshot::{Snapshot, TableVersion};
use crate::diff::{DiffQuestion, ItemChange, Review, Shift, Versions};
use crate::game::TableRef;

/// A table before a save.
pub enum Before {
    Absent,
    Was(TableVersion),
}

/// A save that changed a table or a price.
pub struct Save {
    /// By their ids, the tables whose figures it can have moved.
    pub before: HashMap<String, Before>,
    removed: Vec<TableVersion>,
    repriced: BTreeSet<String>,
    after: Arc<Snapshot>,
    /// The last good tables can be from several readings. Each has its pairs to compare.
    comparisons: Vec<(Arc<Snapshot>, Vec<usize>)>,
    /// An edit deep in a large game takes seconds to follow up, so the figures do not wait for it.
    marks: OnceLock<Value>,
}

#[derive(Default, Serialize)]
struct Marks<'a> {
    tables: BTreeSet<&'a str>,
    items: BTreeSet<&'a str>,
    removed: BTreeSet<&'a str>,
    /// The tables with an edit that moves no chance, mean or wait.
    edited: BTreeSet<&'a str>,
    /// Those that could not be compared.
    unknown: BTreeSet<&'a str>,
}

impl Save {
    /// `None` if nothing changed, or if no table had figures before.
    pub fn between(old: &[Entry], new: &[Entry], after: Arc<Snapshot>) -> Option<Self> {
        let mut readings: Vec<(&Arc<Snapshot>, HashMap<TableRef, &TableVersion>)> = Vec::new();
        for now in old.iter().map(|entry| &entry.now).filter(|now| now.has_figures()) {
            match readings.iter_mut().find(|(known, _)| Arc::ptr_eq(known, &now.snapshot)) {
                Some((_, tables)) => _ = tables.insert(now.table().id, now),
                None => readings.push((&now.snapshot, [(now.table().id, now)].into())),
            }
        }
        let listed: HashSet<_> = new.iter().map(|entry| entry.now.id()).collect();
        let sound = new.iter().filter(|entry| !entry.is_stale && entry.now.has_figures());
        let mut unpaired: HashMap<_, _> = sound.map(|it| (it.now.table().id, &it.now)).collect();
        let (before, removed, repriced, comparisons, marks) = Default::default();
        let mut save = Self { before, removed, repriced, after, comparisons, marks };
        for (reading, tables) in &readings {
            let versions = Versions::pair(reading.game(), save.after.game());
            let mut kept = Vec::new();
            for (pair, [old, new]) in versions.pairs.iter().map(|pair| pair.tables).enumerate() {
                let Some(&old) = old.and_then(|old| tables.get(&old.id)) else { continue };
                match new.and_then(|new| unpaired.remove(&new.id)) {
                    Some(new) => kept.push((pair, old, new.id())),
                    None if listed.contains(old.id()) => {}
                    None => save.removed.push(old.clone()),
                }
            }
            let pairs: Vec<_> = kept.iter().map(|&(pair, ..)| pair).collect();
            let edited = versions.leading_to(&versions.edits(&pairs));
            let repriced = repriced_items(reading, &save.after);
            kept.retain(|(pair, ..)| edited.contains(pair) || !repriced.is_empty());
            let was =
                |&(_, old, id): &(_, &TableVersion, &str)| (id.into(), Before::Was(old.clone()));
            save.before.extend(kept.iter().map(was));
            save.repriced.extend(repriced.into_iter().filter(|_| !kept.is_empty()));
            save.comparisons.push((Arc::clone(reading), pairs));
        }
        save.before.extend(unpaired.values().map(|new| (new.id().into(), Before::Absent)));
        let has_changes = !save.before.is_empty() || !save.removed.is_empty();
        (has_changes && !readings.is_empty()).then_some(save)
    }

    pub fn marks(&self) -> &Value {
        self.marks.get_or_init(|| {
            let mut marks = Marks::default();
            for (reading, pairs) in &self.comparisons {
                self.mark_effects(reading, pairs, &mut marks);
            }
            let versions = self.after.versions();
            for version in &versions {
                let Some(before) = self.before.get(version.id()) else { continue };
                let is_new = matches!(before, Before::Absent);
                let moved = droppable(version, |item| is_new || self.repriced.contains(item));
                marks.tables.extend((is_new || !moved.is_empty()).then_some(version.id()));
                marks.items.extend(moved);
            }
            marks.items.extend(self.removed.iter().flat_map(|old| droppable(old, |_| true)));
            marks.removed.extend(self.removed.iter().map(TableVersion::id));
            marks.edited.retain(|id| !marks.tables.contains(id) && !marks.unknown.contains(id));
            json!(marks)
        })
    }

    fn mark_effects<'a>(&'a self, reading: &'a Snapshot, pairs: &[usize], marks: &mut Marks<'a>) {
        let game = self.after.game();
        let versions = Versions::pair(reading.game(), game);
        let id = |pair: usize| {
            let id = self.after.ids.get(&versions.pairs[pair].tables[1]?.id)?;
            self.before.contains_key(id).then_some(id.as_str())
        };
        let Ok(review) = Review::of_pairs(&versions, pairs, &DiffQuestion::default()) else {
            return marks.unknown.extend(pairs.iter().copied().filter_map(id));
        };
        for effect in &review.effects.found {
            marks.tables.extend(id(effect.pair));
            marks.items.extend(effect.items.iter().map(|change| change.item));
            let owners = effect.properties.iter().flat_map(|change| &change.path);
            let owners = owners.filter_map(|name| game.item_number(name));
            marks.items.extend(owners.map(|number| game.items()[number].as_str()));
        }
        marks.edited.extend(review.edits.iter().filter_map(|edit| id(edit.pair)));
        marks.unknown.extend(review.effects.unknown.iter().filter_map(|unknown| id(unknown.pair)));
    }
}

/// The items whose price differs between two readings.
fn repriced_items(old: &Snapshot, new: &Snapshot) -> Vec<String> {
    let price = |snapshot: &Snapshot, item: &str| snapshot.prices.as_ref()?.get(item);
    new.game().items().iter().filter(|item| price(old, item) != price(new, item)).cloned().collect()
}

/// Those of a table's wanted items that it can drop at some arguments.
fn droppable(version: &TableVersion, is_wanted: impl Fn(&str) -> bool) -> Vec<&str> {
    version.snapshot.with_calculator(|calculator| {
        let id = version.table().id;
        let can_drop = |item: &&str| calculator.defaults.for_item(id, item, &[]).is_some();
        version.items().filter(|item| is_wanted(item)).filter(can_drop).collect()
    })
}

/// For each item that moved, the notes on its chance and on its mean.
pub fn rate_notes(old: &[Rate], new: &[Rate]) -> HashMap<&'static str, [Option<String>; 2]> {
    let listed: HashSet<_> = old.iter().map(|rate| rate.name).collect();
    let notes = |ItemChange { item, chance, mean }| match listed.contains(item) {
        true => (item, [note(chance, percent), note(mean, number)]),
        false => (item, [Some("new".into()), None]),
    };
    ItemChange::between([old, new]).into_iter().map(notes).collect()
}

/// Like `▲ was 10%`, if the figure moved.
pub fn note(shift: Shift, show: fn(f64) -> String) -> Option<String> {
    let arrow = if shift.new > shift.old { '▲' } else { '▼' };
    shift.has_moved.then(|| format!("{arrow} was {}", shift.texts(show)[0]))
}
