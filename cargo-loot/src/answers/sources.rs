//! The tables that drop an item, best first.

use loot_compiler::{did_you_mean, quoted};
use loot_odds::target_text::alternatives;
use loot_table::odds::{self, Odds, OddsError, Rate};

use super::{Calculator, Call};
use crate::arguments::{Setting, odds_at};
use crate::game::{Game, NamedTable, suggest_table};

#[derive(Clone, Copy)]
pub struct SourcesQuestion<'a> {
    /// An item or an entry. Braces ask about an item's properties.
    pub target: &'a str,
    /// Each table's other arguments are chosen so that the item can drop.
    pub given: &'a [Setting],
    pub with_pity: bool,
}

#[derive(Default)]
pub struct Sources<'g> {
    /// Likeliest first.
    pub found: Vec<Source<'g>>,
    /// The tables that name the target, and do not drop it at the arguments tried.
    pub never: Vec<Call<'g>>,
    /// The tables whose odds could not be worked out.
    pub unknown: Vec<(Call<'g>, OddsError)>,
}

pub struct Source<'g> {
    pub call: Call<'g>,
    pub rate: Rate,
}

impl<'a> SourcesQuestion<'a> {
    /// The same question about each of the targets that `|` stands between.
    pub fn alternatives(&self, game: &Game) -> Vec<Self> {
        let targets = alternatives(self.target, game.items().iter().map(String::as_str));
        targets.into_iter().map(|target| Self { target, ..*self }).collect()
    }

    /// A single target without its braces.
    pub fn item(&self, game: &Game) -> &'a str {
        match self.target.split_once('{') {
            Some((item, _)) if game.item_number(self.target).is_none() => {
                item.trim().trim_matches('"')
            }
            _ => self.target,
        }
    }

    /// Whether the table is worth asking. A name that is no item's may be an entry's, anywhere.
    pub fn may_be_in(&self, game: &Game, table: &NamedTable) -> bool {
        game.item_number(self.item(game)).is_none_or(|item| game.items_of(table.id).contains(item))
    }

    /// Whether a row at any depth has the item's name, even in braces.
    pub fn is_named_beneath(&self, game: &Game, table: &NamedTable) -> bool {
        let (item, tables) = (self.item(game), game.all_beneath(table.id));
        tables.into_iter().flat_map(|id| &game.table(id).rows).any(|row| row.name.text == item)
    }

    /// The message for a target that no table has.
    pub fn not_found(&self, game: &Game) -> String {
        let item = self.item(game);
        let meant = suggest_table(item, game.items().iter().map(String::as_str));
        format!("no table drops {}{}", quoted(item), did_you_mean(meant))
    }
}

impl<'g> Calculator<'g> {
    /// Looks for the target in each of `tables`, and takes one only when it is done with the last.
    pub fn sources(
        &mut self,
        question: &SourcesQuestion<'_>,
        tables: impl Iterator<Item = &'g NamedTable>,
    ) -> Sources<'g> {
        let (game, alternatives) = (self.game, question.alternatives(self.game));
        let calls = tables.filter_map(|table| {
            let mut present = alternatives.iter().filter(|it| it.may_be_in(game, table)).peekable();
            present.peek()?;
            let usual = self.call(table, question.given, question.with_pity)?;
            let call = present.find_map(|it| self.call_for_item(&usual, it.item(game)));
            let call = call.unwrap_or(usual);
            let odds = odds_at(Odds::of(call.handle), &call.args, call.with_pity);
            Some((call, odds))
        });
        let mut sources = Sources::default();
        for (call, rate) in odds::sources(calls, question.target) {
            match rate {
                Ok(rate) if rate.chance.to_f64() > 0.0 => sources.found.push(Source { call, rate }),
                Ok(_) => sources.never.push(call),
                Err(error) => sources.unknown.push((call, error)),
            }
        }
        sources
    }
}

impl Sources<'_> {
    /// Whether no table has the target at all.
    pub fn is_empty(&self) -> bool {
        self.found.is_empty() && self.never.is_empty() && self.unknown.is_empty()
    }
}
