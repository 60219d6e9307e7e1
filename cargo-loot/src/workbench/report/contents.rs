//! Which answers a report saves: what each page needs, then the most useful others that fit.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use loot_compiler::quoted;
use serde_json::{Value, json};

use super::archive::Archive;
use super::compact::{self, list, text};
use super::view::{TablePage, View, argument};
use crate::error::Result;
use crate::output::{Log, Output};
use crate::workbench::api::Answers;

/// How long to go on working out answers that no page needs in order to open.
const TIME_LIMIT: Duration = Duration::from_secs(10);
const SEEDS: u32 = 5;

struct Saver<'a> {
    answers: &'a Answers,
    /// Each item's position in the game's list.
    numbers: HashMap<&'a str, usize>,
    archive: Archive,
    /// The number of each curve, by what determines it: a chance with no pity, or else the question.
    curves: HashMap<String, usize>,
    budget: usize,
    deadline: Option<Instant>,
}

/// Why the saving of further answers ends.
enum End {
    Full,
    Failed(std::io::Error),
}

/// The items whose waits are saved, besides those that pity bears on.
#[derive(PartialEq)]
enum Items {
    /// The one that the page starts with.
    First,
    All,
}

type Saved<T = ()> = Result<T, End>;

/// Gives the archive, and the number of tables in it.
pub fn save(answers: &Answers, budget: usize, out: &mut Output) -> Result<(String, usize)> {
    let game = answers.ask("game", &[]).unwrap_or_default();
    let names = list(&game["items"]).iter().map(|item| text(&item["name"]));
    let (numbers, archive, curves) = (names.zip(0..).collect(), Archive::new(), HashMap::new());
    let mut saver = Saver { answers, numbers, archive, curves, budget: usize::MAX, deadline: None };
    let saved = saver.pages(&game, out).and_then(|tables| {
        (saver.budget, saver.deadline) = (budget, Some(Instant::now() + TIME_LIMIT));
        saver.extras(&tables)
    });
    match saved {
        Ok(()) => {}
        Err(End::Full) => out.note(
            "the report has every table and item, but not every chart: `cargo loot serve` has all",
        ),
        Err(End::Failed(error)) => return Err(error.into()),
    }
    Ok((saver.archive.finish()?, list(&game["tables"]).len()))
}

impl Saver<'_> {
    /// Saves what every page needs in order to open. Gives the tables, with the roots first.
    fn pages(&mut self, game: &Value, out: &mut Output) -> Saved<Vec<TablePage>> {
        let price = |item: &Value| self.answers.price_text(text(&item["name"]));
        let prices = list(&game["items"]).iter().map(price).collect();
        self.add(&json!(["game"]), game)?;
        self.add(&json!(["prices"]), &prices)?;
        let (mut roots, mut others) = (Vec::new(), Vec::new());
        for listed in list(&game["tables"]) {
            let mut view =
                View { id: text(&listed["id"]).into(), with_pity: true, args: Vec::new() };
            let table = self.ask("table", &view, &[])?;
            let params = list(&table["params"]).to_vec();
            view.args = params.iter().map(|param| argument(param, &param["value"])).collect();
            self.add(&json!(["defaults", view.id]), &json!(view.args))?;
            if let (Some(error), false) = (table["error"].as_str(), list(&table["rows"]).is_empty())
            {
                out.warning(&format!("table {}: {error}", quoted(&view.id)));
            }
            // An item's page is put together from the tables' own, at arguments where it drops.
            let hints = list(&table["items"]).iter().filter_map(|item| item["drops_at"].as_array());
            let hints: Vec<Vec<_>> =
                hints.map(|args| args.iter().map(|arg| text(arg).into()).collect()).collect();
            self.add_table(&view, table)?;
            for args in hints {
                self.table(&View { args, ..view.clone() })?;
            }
            let page = TablePage { view, params, has_pity: listed["has_pity"] == true };
            if listed["is_root"] == true { roots.push(page) } else { others.push(page) }
        }
        roots.append(&mut others);
        Ok(roots)
    }

    fn extras(&mut self, tables: &[TablePage]) -> Saved {
        let each = |saver: &mut Self, save: &dyn Fn(&mut Self, &TablePage) -> Saved| {
            tables.iter().try_for_each(|table| save(saver, table))
        };
        each(self, &|saver, table| saver.waits(&table.view, Items::First))?;
        each(self, &|saver, table| {
            table.with_other_choices().try_for_each(|view| saver.table(&view))
        })?;
        each(self, &|saver, table| saver.sweeps(&table.view))?;
        each(self, &|saver, table| saver.waits(&table.view, Items::All))?;
        each(self, &|saver, table| saver.rolls(&table.view))?;
        each(self, &|saver, table| saver.sets(&table.view))?;
        each(self, &|saver, table| {
            table.with_other_integers().try_for_each(|view| saver.table(&view))
        })?;
        each(self, &|saver, table| {
            table.with_other_choices().try_for_each(|view| {
                saver.sweeps(&view)?;
                saver.waits(&view, Items::All)?;
                saver.rolls(&view)?;
                saver.sets(&view)
            })
        })?;
        each(self, &|saver, table| {
            table.with_other_integers().try_for_each(|view| saver.waits(&view, Items::First))
        })
    }

    /// A refusal is saved like any other answer.
    fn ask(&self, name: &str, view: &View, more: &[(&str, &str)]) -> Saved<Value> {
        if self.deadline.is_some_and(|deadline| Instant::now() > deadline) {
            return Err(End::Full);
        }
        let fixed =
            [("table", &*view.id), ("without_pity", if view.with_pity { "0" } else { "1" })];
        let args = view.args.iter().map(|arg| ("arg", arg.as_str()));
        let params = fixed.into_iter().chain(args).chain(more.iter().copied());
        let params: Vec<_> = params.map(|(name, value)| (name.into(), value.into())).collect();
        let answer = self.answers.ask(name, &params);
        Ok(answer.unwrap_or_else(|refusal| json!({ "refused": refusal.to_string() })))
    }

    fn add(&mut self, key: &Value, answer: &Value) -> Saved {
        self.archive
            .add(key, answer, self.budget)
            .map_err(End::Failed)?
            .then_some(())
            .ok_or(End::Full)
    }

    fn add_once(&mut self, key: &Value, answer: impl FnOnce(&mut Self) -> Saved<Value>) -> Saved {
        if self.archive.has(key) {
            return Ok(());
        }
        let mut answer = answer(self)?;
        compact::drop_numbers(&mut answer);
        self.add(key, &answer)
    }

    fn table(&mut self, view: &View) -> Saved {
        if self.archive.has(&json!(["table", view.key()])) {
            return Ok(());
        }
        self.add_table(view, self.ask("table", view, &[])?)
    }

    fn add_table(&mut self, view: &View, mut table: Value) -> Saved {
        table["summary"] = self.ask("summary", view, &[])?["tables"][0].take();
        compact::drop_numbers(&mut table);
        table["items"] = compact::pack_items(table["items"].take(), &self.numbers);
        self.add(&json!(["table", view.key()]), &table)
    }

    fn sweeps(&mut self, view: &View) -> Saved {
        for (at, arg) in view.args.iter().enumerate() {
            let (param, mut others) = (arg.split('=').next().unwrap_or(arg), view.clone());
            others.args.remove(at);
            let key = json!(["sweep", others.key(), param]);
            self.add_once(&key, |saver| saver.ask("sweep", view, &[("param", param)]))?;
        }
        Ok(())
    }

    fn rolls(&mut self, view: &View) -> Saved {
        self.add_once(&json!(["roll", view.key()]), |saver| {
            let seeds = (1..=SEEDS).map(|seed| seed.to_string());
            seeds.map(|seed| saver.ask("roll", view, &[("seed", &seed), ("rolls", "10")])).collect()
        })
    }

    fn waits(&mut self, view: &View, wanted: Items) -> Saved {
        let table = self.ask("table", view, &[])?;
        let is_wanted = |item: &&Value| {
            wanted == Items::All || item["name"] == table["first_wait"] || has_pity(item)
        };
        let items = droppable(&table).filter(is_wanted);
        let items = items.map(|item| (text(&item["name"]), steady_chance(item)));
        let entries = list(&table["pity"]).iter().map(|name| (text(name), None));
        for (name, chance) in items.chain(entries) {
            let key = json!(["wait", view.key(), name]);
            self.curve(&key, chance, |saver| saver.ask("wait", view, &[("item", name)]))?;
        }
        Ok(())
    }

    /// The collections that the page starts with: the rarest few items together, and five of each.
    fn sets(&mut self, view: &View) -> Saved {
        let table = self.ask("table", view, &[])?;
        let set: Vec<_> = list(&table["first_set"]).iter().map(text).collect();
        if set.len() > 1 {
            self.collection(view, set, "1", None)?;
        }
        droppable(&table).try_for_each(|item| {
            let chance = steady_chance(item).filter(|_| item["most"] == 1);
            let cause = chance.map(|chance| chance + " collected");
            self.collection(view, vec![text(&item["name"])], "5", cause)
        })
    }

    fn collection(
        &mut self,
        view: &View,
        mut items: Vec<&str>,
        copies: &str,
        cause: Option<String>,
    ) -> Saved {
        items.sort_by_key(|name| self.numbers[name]);
        let params = items.iter().map(|&name| ("item", name)).chain([("copies", copies)]);
        let params: Vec<_> = params.collect();
        let key = json!(["collect", view.key(), items, copies]);
        self.curve(&key, cause, |saver| saver.ask("collect", view, &params))
    }

    /// Questions that have the same `cause` share one answer.
    fn curve(
        &mut self,
        key: &Value,
        cause: Option<String>,
        answer: impl FnOnce(&mut Self) -> Saved<Value>,
    ) -> Saved {
        let count = self.curves.len();
        let number = *self.curves.entry(cause.unwrap_or_else(|| key.to_string())).or_insert(count);
        self.add_once(&json!(["curve", number]), answer)?;
        self.add_once(key, |_| Ok(number.into()))
    }
}

/// The items of a table's answer that can drop, rarest first.
fn droppable(table: &Value) -> impl Iterator<Item = &Value> {
    list(&table["items"]).iter().rev().filter(|item| item["chance"] != 0.0)
}

fn has_pity(item: &Value) -> bool {
    !item["base_chance"].is_null()
}

/// An item's chance in full, if it is the same on every roll.
fn steady_chance(item: &Value) -> Option<String> {
    (!has_pity(item)).then(|| item["chance"].to_string())
}
