//! The odds to write on an entry, so that an item gets a chosen chance.

mod written;

use std::collections::HashMap;

use loot_compiler::model::Row;
use loot_compiler::quoted;
use loot_odds::text::percent;
use loot_table::odds::Figure;

use self::written::Written;
use super::{Calculator, Call};
use crate::error::{Error, Result};
use crate::game::{Draft, RowRef};

/// How far an answer may be from the goal, as a part of it.
const TOLERANCE: f64 = 0.001;

pub struct Solution<'g> {
    /// The path of the table that holds the entry.
    pub holder: &'g str,
    pub entry: &'g str,
    /// The entry's new odds, as text.
    pub write: String,
    /// The same after the entry's name, as its file spells them.
    pub line: String,
    /// What the item gets with those, and what it has now.
    pub chance: Figure,
    pub before: Figure,
    /// The assertions and lints that the new odds would fail.
    pub errors: Vec<String>,
}

/// Whether a row has odds that can be solved for.
pub fn can_solve(row: &Row) -> bool {
    Written::of(&row.odds).is_some()
}

/// Reads the chance to aim at.
pub fn read_chance(text: &str) -> Result<f64, &'static str> {
    let number = |text: &str| text.trim().parse::<f64>().ok();
    let percent = text.strip_suffix('%').map(|percent| (percent, "100"));
    let parts = percent.or(text.split_once('/')).or(text.split_once(" in "));
    let chance = parts.and_then(|(hits, tries)| Some(number(hits)? / number(tries)?));
    chance
        .filter(|it| (0.0..=1.0).contains(it))
        .ok_or("write a chance up to 100%, like `1/600` or `0.5%`")
}

impl<'g> Calculator<'g> {
    /// Finds short odds for a row that give `item` a chance near `goal`.
    pub fn solve(
        &mut self,
        call: &Call<'g>,
        at: RowRef,
        item: &str,
        goal: f64,
    ) -> Result<Solution<'g>> {
        let (game, before) = (self.game, self.odds(call).rate(item)?.chance);
        let (row, entry) = (game.row(at), quoted(&game.row(at).name.text));
        let Some(now) = Written::of(&row.odds) else {
            return Err(Error::Misuse(format!(
                "{entry} has no plain number for its odds: choose an entry with a constant weight or chance"
            )));
        };
        let mut draft = Draft::new(game, at);
        let mut chance_with = |written: Written| {
            draft.ask(written.odds(), call.table.id, |handle| {
                let call = Call { handle, ..call.clone() };
                Calculator::new(game).odds(&call).rate(item).map(|rate| rate.chance)
            })
        };
        let mut search = Search {
            goal,
            tried: HashMap::new(),
            refusal: None,
            chance_with: &mut |written| {
                Ok(match chance_with(written) {
                    Ok(chance) => Ok(chance?),
                    Err(refusal) => Err(refusal),
                })
            },
        };
        let Some(found) = search.run(now)? else {
            return Err(Error::Fault(search.failure(&entry, item)));
        };
        let chance = search.tried.remove(&found).flatten().expect("it was tried");
        let errors = draft.errors(found.odds());
        let holder = &game.table(at.table).path;
        Ok(Solution {
            holder,
            entry: &row.name.text,
            write: found.to_string(),
            line: found.line(row),
            chance,
            before,
            errors,
        })
    }
}

/// The item's chance, or why the table would not build.
type Trial = Result<Figure, String>;

struct Search<'s> {
    goal: f64,
    chance_with: &'s mut dyn FnMut(Written) -> Result<Trial>,
    /// `None` where the table would not build.
    tried: HashMap<Written, Option<Figure>>,
    /// Why it would not, the first time.
    refusal: Option<(Written, String)>,
}

impl Search<'_> {
    fn run(&mut self, now: Written) -> Result<Option<Written>> {
        if self.miss(now)? == Some(0.0) {
            return Ok(Some(now));
        }
        // The chance need not move one way as the odds grow, so every span is looked at.
        for span in now.spans() {
            if let Some(found) = self.within(span)? {
                return self.shortest_form(found).map(Some);
            }
        }
        Ok(self.is_near(now)?.then_some(now))
    }

    /// Halves a span that holds the goal, or the edge of what builds. Shorter numbers come first.
    fn within(&mut self, [mut low, mut high]: [Written; 2]) -> Result<Option<Written>> {
        loop {
            for end in [low, high] {
                if self.is_near(end)? {
                    return Ok(Some(end));
                }
            }
            let sides = [self.side(low)?, self.side(high)?];
            let Some(middle) = low.between(high).filter(|_| sides[0] != sides[1]) else {
                return Ok(None);
            };
            // The end that builds is kept until the goal is passed.
            let moves_low = match sides {
                [None, kept] => self.side(middle)? != kept,
                [kept, _] => self.side(middle)? == kept,
            };
            *(if moves_low { &mut low } else { &mut high }) = middle;
        }
    }

    /// A fraction like `1/600` in place of a percentage, if it is shorter or nearer.
    fn shortest_form(&mut self, found: Written) -> Result<Written> {
        let cost = |written: Written, miss: Option<f64>| (written.digits(), miss.map(f64::abs));
        for fraction in found.fractions_near() {
            if self.is_near(fraction)?
                && cost(fraction, self.miss(fraction)?) < cost(found, self.miss(found)?)
            {
                return Ok(fraction);
            }
        }
        Ok(found)
    }

    /// How far above the goal these odds take the item, if the table builds with them.
    fn miss(&mut self, written: Written) -> Result<Option<f64>> {
        if !self.tried.contains_key(&written) {
            let trial = (self.chance_with)(written)?;
            let chance = trial.map_err(|why| _ = self.refusal.get_or_insert((written, why)));
            self.tried.insert(written, chance.ok());
        }
        Ok(self.tried[&written].as_ref().map(|chance| chance.to_f64() - self.goal))
    }

    fn side(&mut self, written: Written) -> Result<Option<bool>> {
        Ok(self.miss(written)?.map(|miss| miss > 0.0))
    }

    fn is_near(&mut self, written: Written) -> Result<bool> {
        Ok(self.miss(written)?.is_some_and(|miss| miss.abs() <= TOLERANCE * self.goal))
    }

    fn failure(&self, entry: &str, item: &str) -> String {
        let chances = || self.tried.values().flatten().map(Figure::to_f64);
        let ends = [chances().fold(1.0, f64::min), chances().fold(0.0, f64::max)];
        let reach = match ends.map(percent) {
            [least, most] if least == most => format!("it stays at {least}"),
            [least, most] => format!("they give from {least} to {most}"),
        };
        let refusal = self.refusal.as_ref().map(|(odds, why)| format!("; with `{odds}`, {why}"));
        let (item, goal, refusal) = (quoted(item), percent(self.goal), refusal.unwrap_or_default());
        format!("no odds of {entry} give {item} a chance of {goal}: {reach}{refusal}")
    }
}
