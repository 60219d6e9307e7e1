//! "A roll": the rows of a struct and of a first match, and what a row gives.

use std::collections::HashSet;
use std::mem::{replace, take};

use super::numbers::{CERTAIN, below, chance_units, happens};
use super::{Landing, Roller};
use crate::reference::game::{Args, Gives, Row, Table, Unique};
use crate::reference::haul::{Haul, Stacks};
use crate::reference::shares::Share;

/// The names from `row` down to `leaf`, which is that row or is written inside it.
pub(super) fn trail(row: &Row, leaf: &Row) -> Option<Vec<String>> {
    let below = match std::ptr::eq(row, leaf) {
        true => Vec::new(),
        false => row.inner()?.rows.iter().find_map(|row| trail(row, leaf))?,
    };
    Some([vec![row.name.clone()], below].concat())
}

/// A row that passed a draw of its own.
#[derive(Clone, Copy)]
struct Pass {
    at: usize,
    is_guaranteed: bool,
}

impl<'a> Roller<'a, '_> {
    fn try_row(&mut self, table: &Table, at: usize, share: &Share, args: Args) -> Option<Pass> {
        let row = &table.rows[at];
        if row.pity.is_none() || self.setup.counters.is_none() || *share == Share::Out {
            let passes = happens(self.rng, share, row.odds.evaluated(args));
            return passes.then_some(Pass { at, is_guaranteed: false });
        }
        let base = chance_units(share, CERTAIN);
        let due = self.due(table, at, base);
        let is_guaranteed = due == CERTAIN && base < CERTAIN;
        (below(self.rng, CERTAIN) < due).then_some(Pass { at, is_guaranteed })
    }

    pub(super) fn first_row(&mut self, table: &'a Table, args: Args) {
        let shares = self.shares(table, args);
        let pass = (0..shares.len()).find_map(|at| self.try_row(table, at, &shares[at], args));
        self.record(table, args, pass.map(|pass| pass.at).as_slice());
        self.finish(table, pass, args);
    }

    pub(super) fn every_row(&mut self, table: &'a Table, args: Args) {
        let shares = self.shares(table, args);
        let resetting: HashSet<_> =
            table.rows.iter().filter_map(|row| row.pity.as_ref()?.reset_by.as_ref()).collect();
        let goes_first = |row: &Row| row.pity.is_some() || resetting.contains(&row.name);
        let early: Vec<_> = (0..shares.len())
            .filter(|&at| goes_first(&table.rows[at]))
            .filter_map(|at| self.try_row(table, at, &shares[at], args))
            .collect();
        self.record(table, args, &Vec::from_iter(early.iter().map(|pass| pass.at)));
        for (at, row) in table.rows.iter().enumerate() {
            if self.haul.is_full() {
                return;
            }
            let pass = match goes_first(row) {
                true => early.iter().copied().find(|pass| pass.at == at),
                false => self.try_row(table, at, &shares[at], args),
            };
            self.finish(table, pass, args);
        }
    }

    fn finish(&mut self, table: &'a Table, pass: Option<Pass>, args: Args) {
        let Some(Pass { at, is_guaranteed }) = pass else { return };
        let landing = Landing { at, leaf: Some(&table.rows[at]), quantity: None };
        self.land(table, landing, is_guaranteed, args);
    }

    pub(super) fn land(
        &mut self,
        table: &Table,
        landing: Landing<'a>,
        is_guaranteed: bool,
        args: Args,
    ) {
        let Some(leaf) = landing.leaf else { return };
        let above = self.here.clone();
        self.here.path.extend(trail(&table.rows[landing.at], leaf).unwrap());
        self.here.guaranteed |= is_guaranteed;
        self.give(leaf, landing.quantity, args);
        self.here = above;
    }

    fn give(&mut self, row: &'a Row, settled: Option<u32>, args: Args) {
        match &row.gives {
            Gives::Nothing => {}
            Gives::Item(item) => {
                let draw = || Some(item.quantity.as_ref()?.draw(args, &mut self.rng));
                let mut quantity = settled.or_else(draw).unwrap_or(1);
                let mut braces = vec![(&item.properties, args)];
                for (modifier, args) in self.modifiers.clone() {
                    if let Some(factor) = modifier.quantity.as_ref().filter(|_| quantity != 0) {
                        quantity = quantity.saturating_mul(factor.draw(args, &mut self.rng));
                    }
                    braces.push((&modifier.properties, args));
                }
                if quantity != 0 {
                    let braces =
                        braces.into_iter().filter_map(|(it, args)| Some((it.as_ref()?, args)));
                    let properties =
                        braces.flat_map(|(table, args)| self.properties(table, args)).collect();
                    self.haul.push(row, quantity, properties);
                    self.origins.extend((!self.haul.are_names).then(|| self.here.clone()));
                }
            }
            Gives::Table(target, rolls) => {
                let count = rolls.as_ref().map_or(1, |rolls| rolls.count.draw(args, &mut self.rng));
                self.modifiers.insert(0, (&row.modifier, args));
                let (table, args) = self.sequence.game.enter(target, args);
                match rolls.as_ref().and_then(|rolls| rolls.unique) {
                    None => (0..count).for_each(|_| self.table(table, args)),
                    Some(Unique::Entries) => self.unique(table, count, args),
                    Some(Unique::Items) => self.unique_items(table, count, args),
                }
                self.modifiers.remove(0);
            }
        }
    }

    fn properties(&mut self, table: &'a Table, args: Args) -> Stacks {
        let (outer, refused) =
            (replace(&mut self.haul, Haul::of_properties()), take(&mut self.setup.refused));
        let modifiers = take(&mut self.modifiers);
        self.table(table, args);
        (self.setup.refused, self.modifiers) = (refused, modifiers);
        replace(&mut self.haul, outer).stacks
    }
}
