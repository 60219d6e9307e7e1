//! The overview: the tables, the items and the problems.

use std::collections::BTreeMap;
use std::path::Path;

use loot_odds::text::number;
use loot_table::odds::Figure;
use serde::Serialize;
use serde_json::{Value, json};

use super::Answers;
use super::history::{Entry, by_snapshot};
use super::question::{Answer, Question};
use super::snapshot::Snapshot;
use super::table::rarest_json;
use crate::answers::TableQuestion;
use crate::output::{Level, Message};
use crate::project::paths::{identity, shown};

#[derive(Serialize)]
pub struct Problem {
    severity: &'static str,
    message: String,
    place: Option<String>,
}

impl Problem {
    pub fn new(level: Level, message: impl ToString, place: Option<String>) -> Self {
        let message = message.to_string();
        Self { severity: if level == Level::Error { "error" } else { "warning" }, message, place }
    }
}

/// Errors first.
pub fn problems(snapshot: &Snapshot) -> Vec<Problem> {
    let files: Vec<_> = snapshot.game().read_from().iter().map(|path| shown(path)).collect();
    let is_place = |head: &str| files.iter().any(|file| !file.is_empty() && head.starts_with(file));
    let problem = |Message { level, text }: &Message| {
        let parts = text.split_once(": ").filter(|(head, _)| is_place(head));
        let place = parts.map(|(place, _)| snapshot.paths.relative(place));
        Problem::new(*level, snapshot.paths.relative(parts.map_or(text, |(_, rest)| rest)), place)
    };
    let mut problems: Vec<_> = snapshot.game().problems().iter().map(problem).collect();
    problems.sort_by_key(|problem| problem.severity);
    problems
}

impl Answers {
    pub(super) fn overview(&self) -> Value {
        let entries = &self.history.entries;
        let tables = entries.iter().map(|Entry { now, is_stale }| {
            let table = now.table();
            json!({
                "id": now.id(), "name": table.name, "file": now.file(),
                "is_root": table.rolled_by.is_empty(), "has_pity": now.has_pity(),
                "params": now.params().collect::<Vec<_>>(),
                "items": now.game().items_of(table.id).count_ones(..),
                "stale": is_stale,
            })
        });
        let items = self.tables_by_item().into_iter();
        let items = items.map(|(name, tables)| json!({ "name": name, "tables": tables }));
        json!({
            "name": self.game_name().unwrap_or("Loot tables".into()), "has_marks": self.history.last_save.is_some(),
            "has_values": self.prices.is_some(), "problems": self.problems,
            "stale": entries.iter().any(|entry| entry.is_stale),
            "tables": tables.collect::<Vec<_>>(), "items": items.collect::<Vec<_>>(),
        })
    }

    /// How many tables name each item.
    fn tables_by_item(&self) -> BTreeMap<&str, usize> {
        let mut totals = BTreeMap::new();
        for (snapshot, entries) in by_snapshot(&self.history.entries) {
            // Counting by number spares a look-up by name for each item of each table.
            let (game, mut counts) = (snapshot.game(), vec![0; snapshot.game().items().len()]);
            for entry in entries {
                game.items_of(entry.now.table().id).ones().for_each(|item| counts[item] += 1);
            }
            for (name, count) in game.items().iter().zip(counts).filter(|(_, count)| *count > 0) {
                *totals.entry(name.as_str()).or_default() += count;
            }
        }
        totals
    }

    /// The name of the one file with tables, or else of the folder that holds all that was read.
    fn game_name(&self) -> Option<String> {
        let (entries, first) = (&self.history.entries, &self.history.entries.first()?.now);
        let file: &Path = &first.table().file;
        let is_alone = entries.iter().all(|entry| entry.now.table().file == file);
        let name = match file.file_stem() {
            Some(stem) if is_alone && stem != "main" && stem != "lib" => stem.to_owned(),
            _ => {
                let mut read = first.game().read_from().iter().map(|path| identity(path));
                read.find(|path| path.is_dir())?.file_name()?.to_owned()
            }
        };
        Some(name.to_string_lossy().into())
    }

    /// The figures that the overview shows for a table.
    pub(super) fn summary(&self, question: &Question<'_>) -> Answer {
        let subject = &self.subject(question)?.now;
        let prices = subject.prices();
        let wanted = TableQuestion { with_nothing: true, prices, ..TableQuestion::default() };
        subject.with_call(question, |calculator, call| {
            let table = calculator.table_odds(call, wanted)?;
            Ok(json!({
                "nothing": table.nothing.as_ref().map(Figure::percent),
                "worth": table.worth.as_ref().map(|worth| number(worth.mean)),
                "stacks": number(table.mean_stacks()), "rarest": rarest_json(&table),
                "gap": table.gaps.first(),
            }))
        })
    }
}
