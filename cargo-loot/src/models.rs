//! The models of a library's tables, with the links between them followed.

use std::collections::HashMap;

use loot_compiler::model::{self, Model, Param, Row, Target};

use crate::formula::rolled_target;
use crate::library::{Library, Place};
use crate::log::Log;

#[derive(Default)]
pub struct Models<'a> {
    models: HashMap<usize, &'a Model>,
    /// Where each link leads, by its set and its position there.
    links: HashMap<(usize, usize), Place>,
}

impl<'a> Models<'a> {
    /// Those of the sets that were asked for and of all that they roll. Only a table that has a
    /// handle is safe to walk down from: any other can lead back to itself.
    pub fn of(library: &mut Library<'a>) -> Self {
        let (mut found, mut waiting) = (Self::default(), Vec::from_iter(0..library.set_count()));
        while let Some(set) = waiting.pop() {
            if !found.has(set) {
                // Whoever asks for a handle is told of a link that cannot be followed.
                waiting.extend(found.add(library, set, &mut Vec::new()));
            }
        }
        found
    }

    pub fn has(&self, set: usize) -> bool {
        self.models.contains_key(&set)
    }

    /// Adds one set, and gives those that its links lead to.
    pub fn add(&mut self, library: &mut Library<'a>, set: usize, log: &mut dyn Log) -> Vec<usize> {
        let (model, mut linked) = (library.set(set).model(), Vec::new());
        self.models.insert(set, model);
        for link in 0..model.links.len() {
            if let Ok(place) = library.link(set, link, log) {
                self.links.insert((set, link), place);
                linked.push(place.set);
            }
        }
        linked
    }

    pub fn iter(&self) -> impl Iterator<Item = &'a Model> {
        self.models.values().copied()
    }

    pub fn set_count(&self) -> usize {
        self.models.keys().max().map_or(0, |last| last + 1)
    }

    pub fn model(&self, Place { set, .. }: Place) -> &'a Model {
        self.models[&set]
    }

    pub fn table(&self, place: Place) -> &'a model::Table {
        &self.model(place).tables[place.id]
    }

    /// The parameters that a table's expressions see.
    pub fn params(&self, place: Place) -> &'a [Param] {
        self.model(place).params(place.id)
    }

    /// The table that a row of `from` rolls, for its drops or for its item's properties.
    pub fn beneath(&self, from: Place, row: &Row) -> Option<Place> {
        self.target(from, &*rolled_target(row)?)
    }

    /// The table that a target in `from` stands for, unless it is a link that cannot be followed.
    pub fn target(&self, Place { set, .. }: Place, target: &Target) -> Option<Place> {
        match *target {
            Target::Inline(id) | Target::Named(id, _) => Some(Place { set, id }),
            Target::Linked(link, _) => self.links.get(&(set, link)).copied(),
        }
    }

    pub fn is_named(&self, place: Place) -> bool {
        self.table(place).owner == place.id
    }

    /// The named tables that a table rolls, itself or from the tables written inside it.
    pub fn rolled(&self, place: Place) -> Vec<Place> {
        let mut rolled = Vec::new();
        for row in &self.table(place).rows {
            let Some(target) = rolled_target(row) else { continue };
            match *target {
                Target::Inline(inner) => rolled.extend(self.rolled(Place { id: inner, ..place })),
                Target::Named(..) | Target::Linked(..) => {
                    rolled.extend(self.target(place, &target));
                }
            }
        }
        rolled
    }
}
