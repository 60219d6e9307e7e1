//! Which answers a report saves: what each page needs, then the most useful others that fit.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use loot_compiler::quoted;
use serde_json::{Value, json};

use super::archive::Archive;
use super::compact::{self, list, text};
use super::view::{Opened, View, argument};
use crate::error::Result;
use crate::output::{Log, Output};
use crate::workbench::answers::Answers;

/// How long to go on working out answers that no page needs in order to open.
const PATIENCE: Duration = Duration::from_secs(10);
const SEEDS: u32 = 5;

struct Saver<'a> {
    answers: &'a Answers,
    numbers: HashMap<&'a str, usize>,
    archive: Archive,
    /// By what settles each: a chance that no pity bears on, or else the question.
    curves: HashMap<String, usize>,
    room: usize,
    deadline: Option<Instant>,
}

/// Why the saving of further answers ends.
enum End {
    Full,
    Failed(std::io::Error),
}

type Saved<T = ()> = Result<T, End>;

/// Gives the archive, and the number of tables in it.
pub fn save(answers: &Answers, room: usize, out: &mut Output) -> Result<(String, usize)> {
    let game = answers.ask("game", &[]).unwrap_or_default();
    let names = list(&game["items"]).iter().map(|item| text(&item["name"]));
    let (numbers, archive, curves) = (names.zip(0..).collect(), Archive::new(), HashMap::new());
    let mut saver = Saver { answers, numbers, archive, curves, room: usize::MAX, deadline: None };
    let saved = saver.pages(&game, out).and_then(|tables| {
        (saver.room, saver.deadline) = (room, Some(Instant::now() + PATIENCE));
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
    /// Gives the tables, with the roots first.
    fn pages(&mut self, game: &Value, out: &mut Output) -> Saved<Vec<Opened>> {
        let price = |item: &Value| self.answers.prices.as_ref()?.get(text(&item["name"]));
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
            self.add(&json!(["shown", view.id]), &json!(view.args))?;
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
            let opened = Opened { view, params, has_pity: listed["has_pity"] == true };
            if listed["is_root"] == true { roots.push(opened) } else { others.push(opened) }
        }
        roots.append(&mut others);
        Ok(roots)
    }

    fn extras(&mut self, tables: &[Opened]) -> Saved {
        let each = |saver: &mut Self, save: &dyn Fn(&mut Self, &Opened) -> Saved| {
            tables.iter().try_for_each(|table| save(saver, table))
        };
        each(self, &|saver, table| saver.waits(&table.view, 1))?;
        each(self, &|saver, table| table.choices().try_for_each(|view| saver.table(&view)))?;
        each(self, &|saver, table| saver.sweeps(&table.view))?;
        each(self, &|saver, table| saver.waits(&table.view, usize::MAX))?;
        each(self, &|saver, table| saver.rolls(&table.view))?;
        each(self, &|saver, table| saver.sets(&table.view))?;
        each(self, &|saver, table| table.slides().try_for_each(|view| saver.table(&view)))?;
        each(self, &|saver, table| {
            table.choices().try_for_each(|view| {
                saver.sweeps(&view)?;
                saver.waits(&view, usize::MAX)?;
                saver.rolls(&view)?;
                saver.sets(&view)
            })
        })?;
        each(self, &|saver, table| table.slides().try_for_each(|view| saver.waits(&view, 1)))
    }

    /// A refusal is saved like any other answer.
    fn ask(&self, name: &str, view: &View, more: &[(&str, &str)]) -> Saved<Value> {
        if self.deadline.is_some_and(|deadline| Instant::now() > deadline) {
            return Err(End::Full);
        }
        let own = [("table", &*view.id), ("without_pity", if view.with_pity { "0" } else { "1" })];
        let args = view.args.iter().map(|arg| ("arg", arg.as_str()));
        let params = own.into_iter().chain(args).chain(more.iter().copied());
        let params: Vec<_> = params.map(|(name, value)| (name.into(), value.into())).collect();
        let answer = self.answers.ask(name, &params);
        Ok(answer.unwrap_or_else(|refusal| json!({ "refused": refusal.to_string() })))
    }

    fn add(&mut self, key: &Value, answer: &Value) -> Saved {
        self.archive
            .add(key, answer, self.room)
            .map_err(End::Failed)?
            .then_some(())
            .ok_or(End::Full)
    }

    fn add_once(&mut self, key: &Value, answer: impl FnOnce(&mut Self) -> Saved<Value>) -> Saved {
        if self.archive.has(key) {
            return Ok(());
        }
        let mut answer = answer(self)?;
        compact::round(&mut answer);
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
        compact::round(&mut table);
        table["items"] = compact::columns(list(&table["items"]), &self.numbers);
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

    /// The items that can drop, in the order in which the page offers them, and the table's answer.
    fn rarest_first(&self, view: &View) -> Saved<(Vec<Value>, Value)> {
        let table = self.ask("table", view, &[])?;
        let chance = |item: &Value| compact::rounded(item["chance"].as_f64().unwrap_or(0.0));
        let mut items = list(&table["items"]).to_vec();
        items.retain(|item| chance(item) > 0.0);
        items
            .sort_by_cached_key(|item| (chance(item).to_bits(), self.numbers[text(&item["name"])]));
        Ok((items, table))
    }

    /// For the `most` rarest items, and all that pity bears on.
    fn waits(&mut self, view: &View, most: usize) -> Saved {
        let (items, table) = self.rarest_first(view)?;
        let items = items.iter().enumerate();
        let items = items.filter(|(at, item)| *at < most || !item["base_chance"].is_null());
        let items = items.map(|(_, item)| (text(&item["name"]), steady_chance(item)));
        for (name, chance) in
            items.chain(list(&table["pity"]).iter().map(|name| (text(name), None)))
        {
            let key = json!(["wait", view.key(), name]);
            self.curve(&key, chance, |saver| saver.ask("wait", view, &[("item", name)]))?;
        }
        Ok(())
    }

    /// Those that the page starts with: the rarest few items together, and five of each.
    fn sets(&mut self, view: &View) -> Saved {
        let (items, table) = self.rarest_first(view)?;
        let set = &items[..items.len().min(table["set_size"].as_u64().unwrap_or(0) as usize)];
        let singles = items.chunks(1).map(|item| (item, "5"));
        for (items, copies) in (set.len() > 1).then_some((set, "1")).into_iter().chain(singles) {
            let mut names: Vec<_> = items.iter().map(|item| text(&item["name"])).collect();
            names.sort_by_key(|name| self.numbers[name]);
            let key = json!(["collect", view.key(), names, copies]);
            let params = names.iter().map(|&name| ("item", name)).chain([("copies", copies)]);
            let params: Vec<_> = params.collect();
            let is_plain = items.len() == 1 && items[0]["most"] == 1;
            let same = steady_chance(&items[0]).filter(|_| is_plain).map(|own| own + " collected");
            self.curve(&key, same, |saver| saver.ask("collect", view, &params))?;
        }
        Ok(())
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

/// An item's chance in full, if it is the same on every roll.
fn steady_chance(item: &Value) -> Option<String> {
    item["base_chance"].is_null().then(|| item["chance"].to_string())
}
