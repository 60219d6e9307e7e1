//! The page's questions: a name and parameters in, and JSON out.
//!
//! Each figure is the text that the terminal prints. The page rounds none, and reads a size from
//! one only to sort and to draw. No answer depends on the clock.

mod charts;
mod history;
mod item;
mod marks;
mod overview;
mod question;
mod roll;
mod snapshot;
mod sweep;
mod table;
mod written;

use std::sync::Arc;

use loot_compiler::{did_you_mean, nearest, quoted};
use loot_files::Prices;

use self::history::{Entry, History};
use self::overview::Problem;
use self::question::{Answer, Question};
pub use self::question::{Params, Refusal};
use self::snapshot::Snapshot;
use crate::answers::{Calculator, Call};
use crate::arguments::{self, Setting};
use crate::error::{Error, Result};
use crate::game::{Game, suggest_table};
use crate::output::Level;

/// Answers the page's questions about a game as it stood after one save.
#[derive(Default)]
pub struct Answers {
    /// The arguments of the command line. They hold wherever a question gives no other.
    given: Vec<Setting>,
    /// The last that could be read.
    prices: Option<Arc<Prices>>,
    problems: Vec<Problem>,
    history: History,
}

impl Answers {
    pub fn new(game: Arc<Game>, given: Vec<Setting>, prices: Result<Option<Prices>>) -> Self {
        Self { given, ..Self::default() }.after_save(Ok(game), prices)
    }

    /// The answers about the game and its prices as they were read after a save, or could not be.
    pub fn after_save(&self, game: Result<Arc<Game>>, prices: Result<Option<Prices>>) -> Self {
        let mut problems = Vec::new();
        let mut tell = |error: Error| problems.push(Problem::new(Level::Error, error, None));
        let prices = prices.map(|prices| prices.map(Arc::new)).map_err(&mut tell);
        let prices = prices.unwrap_or_else(|()| self.prices.clone());
        let history = match game.map_err(tell) {
            Ok(game) => {
                let snapshot = Snapshot::new(game, prices.clone());
                problems.extend(overview::problems(&snapshot));
                self.history.after_save(snapshot)
            }
            Err(()) => self.history.all_stale(),
        };
        Self { given: self.given.clone(), prices, problems, history }
    }

    pub fn ask(&self, name: &str, params: &Params) -> Answer {
        let question = &Question::new(params, &self.given)?;
        self.refuse_unknown(&question.args)?;
        match name {
            "game" => Ok(self.overview()),
            "marks" => Ok(self.history.marks()),
            "summary" => self.summary(question),
            "item" => self.item(question),
            "table" => self.table(question),
            "pity" => self.on_table(question, charts::pity),
            "rate" => self.on_table(question, charts::rate),
            "wait" => self.on_table(question, charts::wait),
            "collect" => self.on_table(question, charts::collect),
            "total" => self.on_table(question, charts::total),
            "roll" => self.on_table(question, roll::roll),
            "sweep" => self.sweep(question),
            "solve" => self.solve(question),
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

    /// The table that a question is about.
    fn subject(&self, question: &Question<'_>) -> Answer<&Entry> {
        let id = question.one("table")?;
        self.history.get(id).ok_or_else(|| {
            let meant = suggest_table(id, self.history.entries.iter().map(|entry| entry.now.id()));
            Refusal::Unknown(format!("there is no table {}", with_suggestion(id, meant)))
        })
    }

    fn on_table(
        &self,
        question: &Question<'_>,
        answer: impl for<'g> FnOnce(&mut Calculator<'g>, &Call<'g>, &Question<'_>) -> Answer,
    ) -> Answer {
        let subject = &self.subject(question)?.now;
        subject.with_call(question, |calculator, call| answer(calculator, call, question))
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
