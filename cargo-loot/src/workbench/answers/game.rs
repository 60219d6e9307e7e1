//! The overview: the tables, the items and the problems.

use std::collections::BTreeMap;
use std::path::Path;

use loot_table::odds::OddsError;
use serde::Serialize;
use serde_json::{Value, json};

use super::question::{Answer, Question};
use super::reading::Game;
use super::{Answers, Change, Entry};
use crate::output::{Level, Message};
use crate::project::paths::{identity, shown};
use crate::words::kind;

/// How many tables one `summary` may ask about.
pub const MOST_SUMMARIES: usize = 200;

#[derive(Serialize)]
pub struct Problem {
    severity: &'static str,
    message: String,
    place: Option<String>,
}

impl Problem {
    pub fn new(level: Level, message: String, place: Option<String>) -> Self {
        let severity = match level {
            Level::Error => "error",
            Level::Warning | Level::Note => "warning",
        };
        Self { severity, message, place }
    }
}

/// Errors first.
pub fn problems(game: &Game<'_>) -> Vec<Problem> {
    let files: Vec<_> = game.read_from.iter().map(|path| shown(path)).collect();
    let problem = |Message { level, text }: &Message| {
        let is_place =
            |head: &str| files.iter().any(|own| !own.is_empty() && head.starts_with(own));
        let parts = text.split_once(": ").filter(|(head, _)| is_place(head));
        let place = parts.map(|(place, _)| game.paths.relative(place));
        Problem::new(*level, game.paths.relative(parts.map_or(text, |(_, rest)| rest)), place)
    };
    let mut problems: Vec<_> = game.messages.iter().map(problem).collect();
    problems.sort_by_key(|problem| problem.severity);
    problems
}

impl Answers {
    pub(super) fn game(&self) -> Value {
        let mut items = BTreeMap::<String, usize>::new();
        for same in
            self.entries.chunk_by(|a, b| std::rc::Rc::ptr_eq(&a.now.reading, &b.now.reading))
        {
            same[0].now.with(|game, _| {
                let mut counts = vec![0; game.items.len()];
                same.iter()
                    .flat_map(|own| own.now.listing.items.ones())
                    .for_each(|at| counts[at] += 1);
                for (name, count) in game.items.iter().zip(counts).filter(|(_, count)| *count > 0) {
                    *items.entry(name.into()).or_default() += count;
                }
            });
        }
        let item = |(name, tables)| json!({ "name": name, "tables": tables, "moved": self.moved_items.contains(name) });
        let table = |entry: &Entry| {
            let table = &entry.now.listing;
            json!({
                "id": table.id, "name": table.name, "file": table.file, "kind": kind(table.kind),
                "is_root": table.is_root, "has_pity": table.has_pity, "params": table.params,
                "items": table.items.count_ones(..),
                "moved": !matches!(entry.change, Change::None), "stale": entry.is_stale,
            })
        };
        json!({
            "name": self.name(), "live": self.is_live, "version": self.version,
            "has_values": self.prices.is_some(), "problems": self.problems,
            "stale": self.entries.iter().any(|entry| entry.is_stale),
            "tables": self.entries.iter().map(table).collect::<Vec<_>>(),
            "items": items.iter().map(item).collect::<Vec<_>>(),
        })
    }

    /// That of the one file with tables, or else of the folder that holds all that was read.
    fn name(&self) -> String {
        let Some(first) = self.entries.first() else { return "Loot tables".into() };
        let file = &first.now.listing.file;
        let path = Path::new(file);
        let is_alone = self.entries.iter().all(|entry| entry.now.listing.file == *file);
        let name = match path.file_stem() {
            Some(stem) if is_alone && stem != "main" && stem != "lib" => Some(stem.to_owned()),
            _ => first.now.with(|game, _| {
                let folder = game.read_from.iter().find(|path| identity(path).is_dir())?;
                identity(folder).file_name().map(ToOwned::to_owned)
            }),
        };
        name.map_or("Loot tables".into(), |name| name.to_string_lossy().into())
    }

    pub(super) fn summary(&self, question: &Question<'_>) -> Answer {
        let mut tables = Vec::new();
        for id in question.all("table", MOST_SUMMARIES)? {
            let entry = self.entry(id)?;
            let figures = (entry.require_figures())
                .and_then(|()| question.go_on("open the table to see its figures"))
                .and_then(|()| Ok(self.figures_in_brief(entry, question)?));
            let mut figures = figures.unwrap_or_else(|why| json!({ "error": why.to_string() }));
            figures["id"] = id.into();
            tables.push(figures);
        }
        Ok(json!({ "tables": tables }))
    }

    fn figures_in_brief(&self, entry: &Entry, question: &Question<'_>) -> Result<Value, OddsError> {
        let settings = entry.now.settings(question);
        entry.now.with(|game, table| {
            game.odds(table, &settings, question.with_pity, |odds| {
                let items = odds.items()?;
                let rarest = items.iter().rfind(|rate| rate.chance.to_f64() > 0.0);
                Ok(json!({
                    "nothing": odds.nothing()?.to_f64(),
                    "value": self.worth(odds)?.map(|worth| worth.mean),
                    "stacks": items.iter().map(|rate| rate.mean_stacks.to_f64()).sum::<f64>(),
                    "rarest": rarest.map(|rate| json!({ "name": rate.name, "chance": rate.chance.to_f64() })),
                    "error": null,
                }))
            })
        })
    }
}
