//! "`unique`" and "`unique items`".

use num_traits::One;

use super::alias::Among;
use super::numbers::{chance_units, choose, cut};
use super::rows::trail;
use super::{Landing, Roller, flattened};
use crate::reference::Q;
use crate::reference::game::{Args, Gives, Row, Table};
use crate::reference::shares::Share;

/// Whether its chances total over 100%, or those of a table that is flattened into it.
fn is_overfull(table: &Table, args: Args) -> bool {
    let chance = |share| if let Share::Chance(chance) = share { Some(chance) } else { None };
    let mut inner = table.rows.iter().filter_map(|row| flattened(table, row));
    table.shares(args).into_iter().filter_map(chance).sum::<Q>() > Q::one()
        || inner.any(|inner| is_overfull(inner, args))
}

impl<'a> Roller<'a, '_> {
    /// The position of a row, once some have been removed.
    fn pick_left(&mut self, table: &Table, [written, kept]: [Vec<Share>; 2]) -> Option<usize> {
        if written.iter().any(Share::absorbs) {
            return self.walk_once(table, &kept);
        }
        let chances = written.iter().map(|share| chance_units(share, 1 << 126));
        choose(self.rng, &cut(chances, 1 << 126)).filter(|&at| kept[at] != Share::Out)
    }

    pub(super) fn unique(&mut self, table: &'a Table, count: u32, args: Args) {
        let mut taken = Vec::new();
        for _ in 0..count {
            if self.haul.is_full() {
                return;
            }
            let landing = if taken.is_empty() {
                self.pick(table, args)
            } else {
                let is_taken = |row: &Row| row.group().is_some_and(|group| taken.contains(&group));
                let left = self.setup.without(self.sequence.game, table, args, is_taken);
                self.pick_left(table, left).map(|at| self.finish_walk(table, at, args))
            };
            let Some(landing) = landing else { continue };
            taken.extend(table.rows[landing.at].group());
            self.land(table, landing, false, args);
        }
    }

    pub(super) fn unique_items(&mut self, table: &'a Table, count: u32, args: Args) {
        let mut taken = Vec::new();
        for _ in 0..count {
            if !self.haul.is_full() {
                self.new_item(table, args, &mut taken);
            }
        }
    }

    fn new_item(&mut self, table: &'a Table, args: Args, taken: &mut Vec<String>) {
        let landing = match self.has_fixed_odds(table, args) && !is_overfull(table, args) {
            true => {
                let drawn = self.alias(table, Among::AllRows).unwrap();
                self.keep_or_replace(table, drawn, args, taken)
            }
            false => self.walk_unspent(table, args, taken),
        };
        let Some(landing @ Landing { at, leaf: Some(leaf), .. }) = landing else { return };
        let Gives::Table(target, _) = &leaf.gives else {
            taken.extend(leaf.group());
            return self.land(table, landing, false, args);
        };
        let above = self.here.clone();
        self.here.path.extend(trail(&table.rows[at], leaf).unwrap());
        let (table, args) = self.sequence.game.enter(target, args);
        self.new_item(table, args, taken);
        self.here = above;
    }

    fn keep_or_replace(
        &mut self,
        table: &'a Table,
        drawn: Landing<'a>,
        args: Args,
        taken: &[String],
    ) -> Option<Landing<'a>> {
        let (game, row) = (self.sequence.game, &table.rows[drawn.at]);
        if self.setup.is_spent(game, row, args, taken) {
            let left = self
                .setup
                .without(game, table, args, |row| self.setup.is_spent(game, row, args, taken));
            let at = match left[0].iter().any(Share::absorbs) {
                true => self.weight_or_rest(table, &left[1]),
                false => self.pick_left(table, left),
            };
            return Some(self.finish_unspent(table, at?, args, taken));
        }
        let Some(inner) = flattened(table, row) else { return Some(drawn) };
        let at = inner.rows.iter().position(|row| trail(row, drawn.leaf.unwrap()).is_some())?;
        let within = self.keep_or_replace(inner, Landing { at, ..drawn }, args, taken)?;
        Some(Landing { at: drawn.at, ..within })
    }

    fn walk_unspent(
        &mut self,
        table: &'a Table,
        args: Args,
        taken: &[String],
    ) -> Option<Landing<'a>> {
        let game = self.sequence.game;
        let is_spent = |row: &Row| self.setup.is_spent(game, row, args, taken);
        let at = match table.rows.iter().any(is_spent) {
            true => {
                let left = self.setup.without(game, table, args, is_spent);
                self.pick_left(table, left)
            }
            false => self.walk_once(table, &self.shares(table, args)),
        };
        Some(self.finish_unspent(table, at?, args, taken))
    }

    fn finish_unspent(
        &mut self,
        table: &'a Table,
        at: usize,
        args: Args,
        taken: &[String],
    ) -> Landing<'a> {
        let leaf = match flattened(table, &table.rows[at]) {
            Some(inner) => self.walk_unspent(inner, args, taken).and_then(|landing| landing.leaf),
            None => Some(&table.rows[at]),
        };
        Landing { at, leaf, quantity: None }
    }
}
