//! A game with other odds on one row, to see what they would give.

use bumpalo::Bump;
use loot_compiler::model::{Model, Odds, Row};
use loot_compiler::{Report, check, plan, plan_and_judge, quoted};
use loot_odds::text::{did_you_mean, nearest};
use loot_table::Table;

use super::{Game, TableRef, sources};
use crate::error::{Error, Result};

/// One row of any table.
#[derive(Clone, Copy, PartialEq)]
pub struct RowRef {
    pub table: TableRef,
    pub position: usize,
}

impl Game {
    pub fn row(&self, row: RowRef) -> &Row {
        &self.table(row.table).rows[row.position]
    }

    /// The one row at a path like `Rare.Sword` from `top`, or else the one of that name beneath it.
    pub fn find_row(&self, top: TableRef, path: &str) -> Result<RowRef> {
        let all = || self.all_beneath(top).into_iter().flat_map(|table| self.rows(table));
        let name = |row: RowRef| self.row(row).name.text.as_str();
        let mut found = self.rows_at(top, path);
        if found.is_empty() {
            found.extend(all().filter(|&row| name(row) == path));
        }
        let (top, shown) = (quoted(self.name(top)), quoted(path));
        Err(Error::Misuse(match found[..] {
            [only] => return Ok(only),
            [] => {
                let last = path.rsplit('.').next().unwrap_or(path);
                let meant = nearest(last, all().map(name)).filter(|meant| *meant != path);
                format!("{top} has no entry {shown}{}", did_you_mean(meant))
            }
            [first, second, ..] if first.table == second.table => {
                format!("several rows of one table are named {shown}: rename the one to change")
            }
            [first, second, ..] => {
                let [first, second] =
                    [first, second].map(|row| quoted(&self.table(row.table).path));
                format!(
                    "{shown} is in both {first} and {second}: give its path from {top}, like `Rare.Sword`"
                )
            }
        }))
    }

    fn rows(&self, table: TableRef) -> impl Iterator<Item = RowRef> + use<> {
        (0..self.table(table).rows.len()).map(move |position| RowRef { table, position })
    }

    /// A name can hold dots, so the path is matched against the rows, and not split.
    fn rows_at(&self, table: TableRef, path: &str) -> Vec<RowRef> {
        let (mut found, mut entered) = (Vec::new(), Vec::new());
        for row in self.rows(table) {
            let Some(rest) = path.strip_prefix(&self.row(row).name.text) else { continue };
            found.extend(rest.is_empty().then_some(row));
            let Some(rest) = rest.strip_prefix('.') else { continue };
            for inner in self.beneath(table, self.row(row)) {
                if !entered.contains(&(inner, rest)) {
                    entered.push((inner, rest));
                    found.extend(self.rows_at(inner, rest));
                }
            }
        }
        found
    }
}

/// A copy of the tables that one row is compiled with. Odds go through the compiler, since they
/// also settle the order of pity and the constants of `steady`.
pub struct Draft<'g> {
    game: &'g Game,
    row: RowRef,
    model: Model,
}

impl<'g> Draft<'g> {
    pub fn new(game: &'g Game, row: RowRef) -> Self {
        Self { game, row, model: game.model(row.table).clone() }
    }

    /// Asks about the table `top` while the row has these odds, or tells why it cannot have them.
    pub fn ask<T>(
        &mut self,
        odds: Odds,
        top: TableRef,
        ask: impl FnOnce(Table<'_>) -> T,
    ) -> Result<T, String> {
        let mut report = self.set(odds);
        let Some(emitted) = plan(&self.model, &mut report) else {
            return Err(errors(report).next().unwrap_or_default());
        };
        let (units, arena) = (&self.game.project().units, Bump::new());
        let plan_of = |unit: usize| match unit == self.row.table.unit {
            true => Some(&emitted),
            false => units[unit].emitted.as_ref(),
        };
        Ok(ask(sources(plan_of, &self.game.links, &arena)[&top.unit].table(top.index as u32)))
    }

    /// The assertions and the lints that would fail with these odds.
    pub fn errors(&mut self, odds: Odds) -> Vec<String> {
        let mut report = self.set(odds);
        plan_and_judge(&self.model, &mut report);
        errors(report).collect()
    }

    fn set(&mut self, odds: Odds) -> Report {
        let (RowRef { table, position }, mut report) = (self.row, Report::default());
        check::replace_odds(&mut self.model, table.index, position, odds, &mut report);
        report
    }
}

/// The messages of its errors, which include the lints that are denied.
fn errors(report: Report) -> impl Iterator<Item = String> {
    report.into_diagnostics().into_iter().filter(|it| it.is_error()).map(|error| error.message)
}
