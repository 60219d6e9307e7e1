//! Every table in one run. Each is printed as soon as it is worked out, as a game's figures can
//! be far larger than its tables.

use loot_table::Table;
use serde::Serialize;

use super::figures::{Figures, Question};
use super::ranges::{self, Range};
use super::rules::{Rulebook, Rules};
use super::sheet::{self, Row};
use super::{json, text};
use crate::args::{self, Analyst, Setting};
use crate::cli::{Export, Format};
use crate::commands::data::{self, Args, as_text, by_name, print_csv};
use crate::commands::page::Page;
use crate::commands::values;
use crate::error::{Error, Result};
use crate::game::{Game, NamedTable};
use crate::output::{Log, Output};
use crate::project::paths::shown;
use crate::showing::Showing;

pub fn run(command: &Export, out: &mut Output) -> Result {
    let game = Game::open(&command.mods.over(&command.paths))?;
    game.report(out)?;
    let mut showing = Showing::new(&game);
    let prices = values::read(&command.values)?;
    let given = &command.settings.args;
    let wanted = wanted(&game, &command.tables)?;
    args::refuse_unknown(
        &ranges::firsts(given),
        wanted.iter().filter_map(|table| game.handle(table.id)),
    )?;
    let handles = || wanted.iter().filter_map(|table| game.handle(table.id));
    handles().try_for_each(|handle| combinations(handle, given).map(drop))?;

    let question = Question {
        targets: &[],
        with_pity: !command.without_pity,
        is_full: true,
        prices: prices.as_ref(),
    };
    let page = Page { out, as_markdown: command.format.markdown };
    let rulebook = Rulebook::new(&game, page.style());
    let mut printer = Printer::start(page, command.format)?;
    let mut analyst = Analyst::default();
    for &table in &wanted {
        let Some(handle) = game.handle(table.id) else {
            printer.failure(table, &[], "it is lost to an error: `cargo loot check` shows it")?;
            continue;
        };
        let is_chosen = |param: &&str| given.iter().all(|range| range.name() != *param);
        for partial in combinations(handle, given)? {
            let settings = showing.table(table.id, &partial);
            let odds = analyst.odds(handle, &settings, question.with_pity);
            let answer = match args::require(handle, &settings) {
                Err(Error::Misuse(unfit)) => Err(unfit),
                _ => question.answer(handle, settings.clone(), odds).map_err(|why| why.to_string()),
            };
            match answer {
                Ok(mut figures) => {
                    let chosen = handle.params().filter(is_chosen).collect();
                    let mut rules = rulebook.rules(table, chosen, &mut figures, odds);
                    let absent = figures.items.iter().filter(|own| own.rate.chance.to_f64() == 0.0);
                    for name in absent.map(|own| &*own.name).filter(|_| !rules.chosen.is_empty()) {
                        let Some(others) = showing.item(table.id, name, &partial) else {
                            continue;
                        };
                        match analyst.odds(handle, &others, question.with_pity).rate(name) {
                            Ok(rate) if rate.chance.to_f64() == 0.0 => {}
                            Ok(rate) => rules.elsewhere.push((others, rate)),
                            Err(why) => {
                                figures.gaps.push(format!("{name} at other arguments: {why}"))
                            }
                        }
                    }
                    figures.gaps.iter().for_each(|gap| printer.page.out.warning(&table.about(gap)));
                    printer.table(&figures, &rules)?;
                }
                Err(why) => {
                    printer.page.out.error(&table.about(&why));
                    printer.failure(table, &settings, &why)?;
                }
            }
        }
    }
    printer.finish()
}

/// The tables of these names, or all of them.
fn wanted<'a>(game: &'a Game, names: &[String]) -> Result<Vec<&'a NamedTable>> {
    let places = names.iter().map(|name| game.find(Some(name)).map(|table| table.id));
    let places = places.collect::<Result<Vec<_>>>()?;
    let is_wanted = |table: &&NamedTable| names.is_empty() || places.contains(&table.id);
    Ok(game.tables().iter().filter(is_wanted).collect())
}

fn combinations(table: Table<'_>, given: &[Range]) -> Result<Vec<Vec<Setting>>> {
    ranges::combinations(&ranges::taken(given, table.params()))
}

#[derive(Serialize)]
struct Failed<'a> {
    table: &'a str,
    args: Args<'a>,
    file: &'a str,
    error: &'a str,
}

struct Printer<'a> {
    page: Page<'a>,
    format: Format,
    is_first: bool,
}

impl<'a> Printer<'a> {
    fn start(page: Page<'a>, format: Format) -> Result<Self> {
        if format.csv {
            let heading = ["table", "args"].into_iter().chain(sheet::COLUMNS);
            print_csv([heading.map(String::from).collect()], page.out)?;
        } else if format.json {
            page.out.data(b"{\"tables\": [\n")?;
        }
        Ok(Self { page, format, is_first: true })
    }

    fn table(&mut self, figures: &Figures, rules: &Rules<'_>) -> Result {
        self.separate()?;
        if self.format.csv {
            self.rows(rules.table, &figures.args, sheet::long(figures, Some(rules)))
        } else if self.format.json {
            self.object(&json::document(figures, Some(rules)))
        } else {
            text::export(figures, rules, &mut self.page)
        }
    }

    fn failure(&mut self, table: &NamedTable, settings: &[Setting], error: &str) -> Result {
        self.separate()?;
        if self.format.csv {
            self.rows(table, settings, vec![Row::new("error", "").rule(error)])
        } else if self.format.json {
            let (name, file) = (&table.name, &shown(&table.file));
            self.object(&Failed { table: name, args: by_name(settings), file, error })
        } else {
            let at = match settings {
                [] => String::new(),
                _ => format!(" for {}", args::listed(settings)),
            };
            self.page.heading(&table.label)?;
            self.page.paragraph(&self.page.text(&format!("Not worked out{at}: {error}")))
        }
    }

    fn separate(&mut self) -> Result {
        match std::mem::take(&mut self.is_first) || self.format.csv {
            true => Ok(()),
            false => self.page.out.data(if self.format.json { b",\n" } else { b"\n" }),
        }
    }

    fn rows(&mut self, table: &NamedTable, settings: &[Setting], rows: Vec<Row>) -> Result {
        let lead = [as_text(&table.label), as_text(&args::listed(settings))];
        print_csv(rows.into_iter().map(|row| [&lead[..], &row.0].concat()), self.page.out)
    }

    fn object(&mut self, object: &impl Serialize) -> Result {
        self.page.out.data(data::json(object)?.as_bytes())
    }

    fn finish(self) -> Result {
        if self.format.json { self.page.out.data(b"\n]}\n") } else { Ok(()) }
    }
}
