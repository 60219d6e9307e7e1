//! A question of the page in, and JSON out.

mod game;
mod item;
mod moved;
mod question;
mod reading;
mod roll;
mod rows;
mod sweep;
mod table;
mod wait;

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use loot_compiler::{did_you_mean, nearest, quoted};
use loot_files::Prices;

pub use self::question::Refusal;
use self::question::{Answer, Question};
pub use self::reading::Reading;
use self::reading::{Game, Listing};
use crate::args::Setting;
use crate::game::suggest_table;
use crate::output::{Level, Message};

/// A table as one reading has it.
#[derive(Clone)]
struct Edition {
    reading: Rc<Reading>,
    listing: Rc<Listing>,
}

impl Edition {
    fn with<T>(&self, work: impl FnOnce(&Game<'_>, &Listing) -> T) -> T {
        self.reading.with_dependent(|_, game| work(game, &self.listing))
    }

    /// A value for each parameter: the one that is asked for, or else one that shows its items.
    fn settings(&self, question: &Question<'_>) -> Vec<Setting> {
        self.with(|game, table| game.showing.borrow_mut().table(table.place, &question.args))
    }
}

/// What the last save that changed anything did to a table.
#[derive(Clone)]
enum Change {
    None,
    Added,
    From(Edition),
}

struct Entry {
    now: Edition,
    change: Change,
    /// Whether an error took it away, so that this is its last good edition.
    is_stale: bool,
}

/// Answers the page's questions about the latest reading of a game.
pub struct Answers {
    /// Whether a server stands behind the page.
    pub is_live: bool,
    /// Arguments that hold wherever a question gives no other.
    pub given: Vec<Setting>,
    pub prices: Option<Prices>,
    version: u64,
    problems: Vec<game::Problem>,
    entries: Vec<Entry>,
    by_id: HashMap<String, usize>,
    moved_items: HashSet<String>,
}

impl Answers {
    pub fn new(reading: Reading, prices: Option<Prices>) -> Self {
        let (given, problems, entries, by_id, moved_items) = Default::default();
        let mut answers = Self {
            is_live: true,
            given,
            prices,
            version: 0,
            problems,
            entries,
            by_id,
            moved_items,
        };
        answers.replace(Ok(reading));
        answers
    }

    /// Shows an error that is not the tables' own, until the next reading.
    pub fn add_error(&mut self, text: &str) {
        self.problems.insert(0, game::Problem::new(Level::Error, text.into(), None));
    }

    /// Takes a later reading, or the reason why there is none. A table that an error took away keeps
    /// its last good figures.
    pub fn replace(&mut self, reading: Result<Reading, String>) {
        self.version += 1;
        let reading = match reading {
            Ok(reading) => Rc::new(reading),
            Err(text) => {
                self.problems = vec![game::Problem::new(Level::Error, text, None)];
                return self.entries.iter_mut().for_each(|entry| entry.is_stale = true);
            }
        };
        self.problems = reading.with_dependent(|_, game| game::problems(game));
        let entries = self.merged(&reading);
        let is_good = |entry: &&Entry| entry.now.listing.digest.is_some();
        let good = |entries: &[Entry]| -> HashMap<_, _> {
            let listings = entries.iter().filter(is_good).map(|entry| &entry.now.listing);
            listings.map(|own| (own.id.clone(), own.digest)).collect()
        };
        let (before, after) = (good(&self.entries), good(&entries));
        let earlier = std::mem::replace(&mut self.entries, entries);
        // A save that changes no table leaves the marks of the one before it.
        if before != after && !before.is_empty() {
            self.moved_items.clear();
            for entry in &mut self.entries {
                let (id, digest) = (&entry.now.listing.id, entry.now.listing.digest);
                entry.change = match before.get(id) {
                    _ if digest.is_none() => Change::None,
                    None => Change::Added,
                    Some(&old) if old == digest => Change::None,
                    Some(_) => Change::From(earlier[self.by_id[id]].now.clone()),
                };
                entry.now.with(|game, table| match &entry.change {
                    Change::None => {}
                    Change::Added => {
                        self.moved_items
                            .extend(table.items.ones().map(|at| game.items[at].clone()));
                    }
                    Change::From(old) => self.moved_items.extend(old.with(|old, listing| {
                        moved::items((old, listing.place), (game, table.place))
                    })),
                });
            }
        }
        let ids = self.entries.iter().map(|entry| entry.now.listing.id.clone());
        self.by_id = ids.zip(0..).collect();
    }

    /// The tables of a reading, and the last good editions of those that its errors took away.
    fn merged(&self, reading: &Rc<Reading>) -> Vec<Entry> {
        let stale = |old: &Entry| Entry {
            now: old.now.clone(),
            change: old.change.clone(),
            is_stale: true,
        };
        let is_good = |entry: &&Entry| entry.now.listing.digest.is_some();
        let listings = reading.listings();
        let entry = |listing: &Rc<Listing>| {
            let old = self.by_id.get(&listing.id).map(|&at| &self.entries[at]).filter(is_good);
            match old {
                Some(old) if listing.digest.is_none() => stale(old),
                _ => Entry {
                    now: Edition { reading: Rc::clone(reading), listing: Rc::clone(listing) },
                    change: old.map_or(Change::None, |old| old.change.clone()),
                    is_stale: false,
                },
            }
        };
        let mut entries: Vec<_> = listings.iter().map(entry).collect();
        if reading.messages().iter().any(|Message { level, .. }| *level == Level::Error) {
            let ids: HashSet<_> = listings.iter().map(|own| &own.id).collect();
            let good = listings.iter().filter(|own| own.digest.is_some());
            let sound_files: HashSet<_> = good.map(|own| &own.file).collect();
            let is_lost = |old: &&Entry| {
                !ids.contains(&old.now.listing.id) && !sound_files.contains(&old.now.listing.file)
            };
            entries.extend(self.entries.iter().filter(is_good).filter(is_lost).map(stale));
        }
        entries
    }

    pub fn ask(&self, name: &str, params: &[(String, String)]) -> Answer {
        let question = &Question::new(params, &self.given)?;
        self.refuse_unknown(&question.args[self.given.len()..])?;
        match name {
            "game" => Ok(self.game()),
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
        let params = || self.entries.iter().flat_map(|entry| &entry.now.listing.params);
        match args.iter().find(|arg| params().all(|param| *param != arg.name)) {
            None => Ok(()),
            Some(Setting { name, .. }) => {
                let meant = nearest(name, params().map(String::as_str));
                Err(Refusal::Unfit(format!("no table has a parameter {}", mistaken(name, meant))))
            }
        }
    }

    fn entry(&self, id: &str) -> Answer<&Entry> {
        self.by_id.get(id).map(|&at| &self.entries[at]).ok_or_else(|| {
            let meant = suggest_table(id, self.entries.iter().map(|own| &*own.now.listing.id));
            Refusal::Unknown(format!("there is no table {}", mistaken(id, meant)))
        })
    }

    /// The table that a question is about, which must have figures.
    fn subject(&self, question: &Question<'_>) -> Answer<&Edition> {
        let entry = self.entry(question.one("table")?)?;
        entry.require_figures().map(|()| &entry.now)
    }
}

impl Entry {
    fn require_figures(&self) -> Answer<()> {
        let words = "this table has no figures until the errors are mended";
        self.now.listing.digest.map(|_| ()).ok_or_else(|| Refusal::Unfit(words.into()))
    }
}

fn mistaken(name: &str, meant: Option<&str>) -> String {
    quoted(name) + &did_you_mean(meant)
}
