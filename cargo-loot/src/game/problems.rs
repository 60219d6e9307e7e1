//! A game's errors and warnings, and which of them bear on a command.

use std::collections::{BTreeSet, HashSet};

use loot_table::Table;

use super::{Game, NamedTable, TableRef};
use crate::error::{Error, Result};
use crate::output::{Level, Log, Message};
use crate::project::{Loss, Unit};

/// The one table that a command is about.
pub struct Subject<'g> {
    pub table: &'g NamedTable,
    pub handle: Table<'g>,
    /// About it and the tables that it rolls. They are not told yet.
    pub warnings: Vec<Message>,
}

impl Game {
    /// Every error and warning, each once.
    pub fn problems(&self) -> Vec<Message> {
        let mut problems = Vec::new();
        if let Err(Error::Misuse(why)) = self.report_search(&mut problems) {
            problems.error(&why);
        }
        problems.extend(self.asked_units().iter().flat_map(Unit::messages));
        problems.extend(self.broken_units().flat_map(Unit::errors));
        problems.extend(self.link_problems());
        without_repeats(problems)
    }

    /// What went wrong in following the paths between invocations.
    pub fn link_problems(&self) -> Vec<Message> {
        let mut problems = self.links.warnings.clone();
        for loss in self.losses() {
            if let Loss::Link(why) = loss {
                problems.error(why);
            }
        }
        without_repeats(problems)
    }

    /// The compiler's warnings about the tables that were asked for.
    pub fn warnings(&self) -> Vec<Message> {
        let messages = self.asked_units().iter().flat_map(Unit::messages);
        messages.filter(|message| message.level == Level::Warning).collect()
    }

    /// Tells what the search could not use, and fails if that leaves no tables or if a mod is broken.
    pub fn require_tables(&self, log: &mut dyn Log) -> Result {
        self.report_search(log)?;
        match self.asked_units().iter().any(Unit::has_broken_patch) {
            true => self.require_plans(log),
            false => Ok(()),
        }
    }

    /// Tells the compiler's errors, and fails if they cost a table that was asked for its plan.
    pub fn require_plans(&self, log: &mut dyn Log) -> Result {
        for unit in self.asked_units().iter().chain(self.broken_units()) {
            log.messages(&unit.errors());
        }
        match self.losses().any(|loss| matches!(loss, Loss::Errors(_))) {
            true => Err(Error::Reported),
            false => Ok(()),
        }
    }

    /// For a command about every table: tells every error, or else the first warnings. It fails
    /// only as [`require_tables`](Self::require_tables) does.
    pub fn report(&self, log: &mut dyn Log) -> Result {
        self.require_tables(log)?;
        if self.require_plans(log).is_ok() {
            log.first_warnings(&self.warnings());
        }
        log.messages(&self.link_problems());
        Ok(())
    }

    /// For a command about one table: [finds](Self::find) it, and tells the errors that bear on it.
    pub fn subject(&self, name: Option<&str>, log: &mut dyn Log) -> Result<Subject<'_>> {
        self.require_tables(log)?;
        // The table may be missing because its file could not be read.
        let table = self.find(name).or_else(|error| self.require_plans(log).and(Err(error)))?;
        let (units, unit) = (&self.project().units, table.id.unit);
        for (at, other) in self.asked_units().iter().enumerate() {
            if other.has_damaged_file && at != unit {
                log.messages(&other.errors());
            }
        }
        if !self.links.targets(unit).is_empty() {
            log.messages(&self.links.warnings);
        }
        let Some(handle) = self.handle(table.id) else {
            log.messages(&units[unit].errors());
            match self.links.loss(unit) {
                Some(Loss::Link(why)) => log.error(why),
                Some(&Loss::Errors(other)) if other != unit => log.messages(&units[other].errors()),
                _ => {}
            }
            return Err(Error::Reported);
        };
        let rolled = Vec::from_iter(self.all_beneath(table.id));
        let mut warnings = Vec::new();
        for ids in rolled.chunk_by(|left, right| left.unit == right.unit) {
            let indices = ids.iter().map(|id: &TableRef| id.index);
            for message in self.unit(ids[0]).messages_about(indices) {
                match message.level {
                    Level::Error => log.error(&message.text),
                    _ => warnings.push(message),
                }
            }
        }
        Ok(Subject { table, handle, warnings })
    }

    /// Tells what the search could not use, and fails if that leaves no tables.
    fn report_search(&self, log: &mut dyn Log) -> Result {
        let project = self.project();
        log.messages(&project.messages);
        log.messages(&project.templates);
        if self.asked_units().is_empty() {
            return Err(project.nothing_found());
        }
        Ok(())
    }

    /// Why each unit that was asked for, and cannot be rolled, cannot.
    fn losses(&self) -> impl Iterator<Item = &Loss> {
        (0..self.asked_units).filter_map(|unit| self.links.loss(unit))
    }

    /// The units outside the inputs whose errors are such a reason.
    fn broken_units(&self) -> impl Iterator<Item = &Unit> {
        let outside = self.losses().filter_map(|loss| match *loss {
            Loss::Errors(unit) if unit >= self.asked_units => Some(unit),
            _ => None,
        });
        BTreeSet::from_iter(outside).into_iter().map(|unit| &self.project().units[unit])
    }
}

fn without_repeats(mut messages: Vec<Message>) -> Vec<Message> {
    let mut seen = HashSet::new();
    messages.retain(|message| seen.insert(message.text.clone()));
    messages
}
