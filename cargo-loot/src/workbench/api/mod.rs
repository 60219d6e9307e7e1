//! The page's questions: a name and parameters in, and JSON out.
//!
//! The page formats no figure. Beside each number `x` that it shows stands `x_text`, which is what
//! the terminal prints. The number serves only to sort and to draw.

mod charts;
mod history;
mod item;
mod overview;
mod question;
mod roll;
mod snapshot;
mod table;

use std::sync::Arc;

use loot_compiler::{did_you_mean, nearest, quoted};
use loot_files::Prices;

use self::history::{Entry, History};
use self::overview::Problem;
pub use self::question::Refusal;
use self::question::{Answer, Question};
use crate::answers::Calculator;
use crate::arguments::{self, Setting};
use crate::error::{Error, Result};
use crate::game::{Game, suggest_table};
use crate::output::Level;

/// Answers the page's questions about a game as it stood after one save.
pub struct Answers {
    /// Whether a server stands behind the page.
    pub is_live: bool,
    pub prices: Option<Prices>,
    /// Arguments that hold wherever a question gives no other.
    given: Vec<Setting>,
    problems: Vec<Problem>,
    history: History,
}

impl Answers {
    pub fn new(game: Arc<Game>, given: Vec<Setting>, prices: Option<Prices>) -> Self {
        let (problems, history) = Default::default();
        Self { is_live: true, prices, given, problems, history }.after_save(Ok(game))
    }

    /// The answers about the game as it was read after a save, or could not be.
    pub fn after_save(&self, game: Result<Arc<Game>, String>) -> Self {
        let (problems, history) = match game.map(snapshot::Snapshot::new) {
            Ok(snapshot) => (overview::problems(&snapshot), self.history.after_save(snapshot)),
            Err(why) => (vec![Problem::new(Level::Error, why, None)], self.history.all_stale()),
        };
        let (prices, given) = (self.prices.clone(), self.given.clone());
        Self { is_live: self.is_live, prices, given, problems, history }
    }

    /// Shows an error that is not in the tables, until the next save.
    pub fn add_error(&mut self, text: &str) {
        self.problems.insert(0, Problem::new(Level::Error, text.into(), None));
    }

    pub fn ask(&self, name: &str, params: &[(String, String)]) -> Answer {
        let question = &Question::new(params, &self.given)?;
        self.refuse_unknown(&question.args[self.given.len()..])?;
        match name {
            "game" => Ok(self.overview()),
            "summary" => self.summary(question),
            "table" => self.table(question),
            "item" => self.item(question),
            "sweep" => self.sweep(question),
            "wait" => self.wait(question),
            "collect" => self.collect(question),
            "roll" => self.roll(question),
            _ => Err(Refusal::Unknown(format!("there is no question {}", quoted(name)))),
        }
    }

    /// An argument for another table is let by, so that it can follow the reader from page to page.
    fn refuse_unknown(&self, args: &[Setting]) -> Answer<()> {
        let params = || self.history.entries.iter().flat_map(|entry| entry.now.params());
        match args.iter().find(|arg| params().all(|param| param != arg.name)) {
            None => Ok(()),
            Some(Setting { name, .. }) => {
                let name = with_suggestion(name, nearest(name, params()));
                Err(Refusal::Unfit(format!("no table has a parameter {name}")))
            }
        }
    }

    fn entry(&self, id: &str) -> Answer<&Entry> {
        self.history.get(id).ok_or_else(|| {
            let meant = suggest_table(id, self.history.entries.iter().map(|entry| entry.now.id()));
            Refusal::Unknown(format!("there is no table {}", with_suggestion(id, meant)))
        })
    }

    /// The table that a question is about.
    fn subject(&self, question: &Question<'_>) -> Answer<&Entry> {
        self.entry(question.one("table")?)
    }
}

/// Refuses a search that found nothing, and arguments that are mistyped or unfit.
pub fn require_fit(game: &Game, given: &[Setting]) -> Result {
    if let Err(misuse @ Error::Misuse(_)) = game.require_tables(&mut Vec::new()) {
        return Err(misuse);
    }
    // A table that is lost to an error may be the one that takes them.
    if game.handles().count() == game.tables().len() {
        arguments::refuse_unknown(given, game.handles())?;
    }
    let mut calculator = Calculator::new(game);
    let tables = game.tables().iter().filter(|_| !given.is_empty());
    let mut calls = tables.filter_map(|table| calculator.call(table, given, true));
    calls.try_for_each(|call| arguments::require(call.handle, &call.args))
}

/// A name that is not known, and the one that was probably meant.
fn with_suggestion(name: &str, meant: Option<&str>) -> String {
    quoted(name) + &did_you_mean(meant)
}
