//! The models of a library's tables, with the links between them followed.

use std::collections::HashMap;

use loot_compiler::model::{self, Model, Param, Row, Target};

use crate::formula::rolled_target;
use crate::library::{Library, Place};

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
            let model = library.set(set).model();
            if found.models.insert(set, model).is_some() {
                continue;
            }
            for link in 0..model.links.len() {
                // Whoever asks for a handle is told of a link that cannot be followed.
                if let Ok(place) = library.link(set, link, &mut Vec::new()) {
                    found.links.insert((set, link), place);
                    waiting.push(place.0);
                }
            }
        }
        found
    }

    pub fn set_count(&self) -> usize {
        self.models.keys().max().map_or(0, |last| last + 1)
    }

    pub fn model(&self, (set, _): Place) -> &'a Model {
        self.models[&set]
    }

    pub fn table(&self, place: Place) -> &'a model::Table {
        &self.model(place).tables[place.1]
    }

    /// The parameters that a table's expressions see.
    pub fn params(&self, place: Place) -> &'a [Param] {
        self.model(place).params(place.1)
    }

    /// The table that a row of `from` rolls, for its drops or for its item's properties.
    pub fn beneath(&self, (set, _): Place, row: &Row) -> Option<Place> {
        match *rolled_target(row)? {
            Target::Inline(id) | Target::Named(id, _) => Some((set, id)),
            Target::Linked(link, _) => self.links.get(&(set, link)).copied(),
        }
    }

    pub fn is_named(&self, place: Place) -> bool {
        self.table(place).owner == place.1
    }

    /// The named tables that a table rolls, itself or from the tables written inside it.
    pub fn rolled(&self, place: Place) -> Vec<Place> {
        let beneath = self.table(place).rows.iter().filter_map(|row| self.beneath(place, row));
        let named = |inner| if self.is_named(inner) { vec![inner] } else { self.rolled(inner) };
        beneath.flat_map(named).collect()
    }
}
