//! `cargo loot sources`: where an item drops, best first.

use loot_compiler::{did_you_mean, quoted};
use loot_odds::text;
use loot_table::odds::{self, Odds, Rate};
use serde::Serialize;

use super::data::{Args, as_text, by_name, cell, print_csv, print_json};
use super::odds::base;
use super::page::{Last, Page, headed};
use crate::args::{self, Setting, odds_at};
use crate::cli;
use crate::error::{Error, Result};
use crate::game::{Game, NamedTable, suggest_table};
use crate::output::{Log, Output, counted, some_of};
use crate::project::paths::shown;
use crate::showing::Showing;

/// A table at some arguments.
struct Call<'a> {
    table: &'a NamedTable,
    args: Vec<Setting>,
    /// The parameters whose values the tool chose.
    chosen: Vec<&'static str>,
}

#[derive(Default)]
struct Found<'a> {
    sources: Vec<(Call<'a>, Rate)>,
    /// The tables that name the item, and do not drop it at their arguments.
    barren: Vec<&'a str>,
    unknown: Vec<Unknown<'a>>,
}

#[derive(Serialize)]
struct Document<'a> {
    item: &'a str,
    sources: Vec<Source<'a>>,
    unknown: &'a [Unknown<'a>],
}

#[derive(Serialize)]
struct Source<'a> {
    table: &'a str,
    file: String,
    args: Args<'a>,
    chosen_args: &'a [&'a str],
    chance: f64,
    exact: Option<String>,
    mean_quantity: f64,
    base_chance: f64,
}

#[derive(Serialize)]
struct Unknown<'a> {
    table: &'a str,
    reason: String,
}

pub fn run(command: &cli::Sources, out: &mut Output) -> Result {
    let game = Game::open(&command.mods.over(&command.paths))?;
    game.report(out)?;
    let mut showing = Showing::new(&game);
    let (target, given) = (command.item.as_str(), &command.settings.args);
    args::refuse_unknown(given, game.handles())?;
    let roots = game.tables().iter().filter(|table| table.rolled_by.is_empty());
    let roots: Vec<_> = roots.filter_map(|table| Some((table, game.handle(table.id)?))).collect();
    let named: Vec<_> = roots.iter().map(|(table, _)| game.items_of(table.id)).collect();
    let mut rolled = fixedbitset::FixedBitSet::new();
    named.iter().for_each(|items| rolled.union_with(items));
    let items: Vec<_> = rolled.ones().map(|number| game.items()[number].as_str()).collect();
    let item = match target.split_once('{') {
        Some((head, _)) if !items.contains(&target) => head.trim().trim_matches('"'),
        _ => target,
    };
    let number = game.item_number(item).filter(|&number| rolled.contains(number));

    let mut calls = Vec::new();
    for ((table, handle), named) in roots.into_iter().zip(named) {
        // A name that is no item's may still be an entry's, anywhere.
        if number.is_some_and(|number| !named.contains(number)) {
            continue;
        }
        let args = showing.item(table.id, item, given);
        let args = args.unwrap_or_else(|| showing.table(table.id, given));
        let chosen = handle.params().filter(|param| given.iter().all(|own| own.name != *param));
        let odds = odds_at(Odds::of(handle), &args, !command.without_pity);
        if number.is_some() {
            args::require(handle, &args)?;
        }
        calls.push((Call { table, args, chosen: chosen.collect() }, odds));
    }
    let first = calls.first().map(|(call, _)| (game.handle(call.table.id), call.args.clone()));
    let mut found = Found::default();
    for (call, rate) in odds::sources(calls, target) {
        match rate {
            Ok(rate) if rate.chance.to_f64() > 0.0 => found.sources.push((call, rate)),
            Ok(_) => found.barren.push(&call.table.label),
            Err(error) => {
                out.error(&call.table.about(&error));
                found.unknown.push(Unknown { table: &call.table.name, reason: error.to_string() });
            }
        }
    }
    if found.sources.is_empty() && found.barren.is_empty() && found.unknown.is_empty() {
        // Only a table can tell what is wrong in the braces.
        if let Some((Some(handle), args)) = first.filter(|_| number.is_some()) {
            odds_at(Odds::of(handle), &args, false).rate(target)?;
        }
        let advice = did_you_mean(suggest_table(item, items.iter().copied()));
        let fault = format!("no table drops {}{advice}", quoted(item));
        // It may be in a table that was lost.
        return Err(if out.errors() > 0 { Error::Fault(fault) } else { Error::Misuse(fault) });
    }
    if !found.barren.is_empty() {
        out.note(&format!(
            "left out {} where its chance is 0 at the arguments tried: {}",
            counted(found.barren.len(), "table"),
            some_of(found.barren.iter().copied())
        ));
    }
    if command.format.json {
        let sources = found.sources.iter().map(|(call, rate)| Source::of(call, rate)).collect();
        print_json(&Document { item: target, sources, unknown: &found.unknown }, out)
    } else if command.format.csv {
        let heading = ["table", "args", "chance", "one_in", "mean_quantity", "base_chance"];
        print_csv(headed(&heading, found.sources.iter().map(cells)), out)
    } else {
        write(&found.sources, &mut Page { out, as_markdown: command.format.markdown })
    }
}

impl<'a> Source<'a> {
    fn of(call: &'a Call<'a>, rate: &Rate) -> Self {
        Self {
            table: &call.table.name,
            file: shown(&call.table.file),
            args: by_name(&call.args),
            chosen_args: &call.chosen,
            chance: rate.chance.to_f64(),
            exact: rate.chance.fraction(),
            mean_quantity: rate.mean_quantity.to_f64(),
            base_chance: base(rate).to_f64(),
        }
    }
}

fn cells((call, rate): &(Call<'_>, Rate)) -> Vec<String> {
    let chance = rate.chance.to_f64();
    let figures = [chance, 1.0 / chance, rate.mean_quantity.to_f64(), base(rate).to_f64()];
    let names = [as_text(&call.table.label), as_text(&args::listed(&call.args))];
    names.into_iter().chain(figures.map(|figure| figure.to_string())).collect()
}

fn write(sources: &[(Call<'_>, Rate)], page: &mut Page<'_>) -> Result {
    if sources.is_empty() {
        return page.out.line("No table drops it at the arguments tried.");
    }
    let rows = sources.iter().map(|(call, rate)| {
        vec![
            call.table.label.clone(),
            rate.chance.percent(),
            cell(rate.base_chance.as_ref().map(|chance| chance.percent())),
            text::one_in(rate.chance.to_f64()),
            rate.mean_quantity.to_string(),
            args::listed(&call.args),
        ]
    });
    let heading = ["Table", "Chance", "Without pity", "Odds", "Mean quantity", "With"];
    page.table(headed(&heading, rows), Last::Words)?;
    if sources.iter().any(|(call, _)| !call.chosen.is_empty()) {
        page.paragraph(
            "Arguments that `--arg` did not set were chosen so that the item can drop.",
        )?;
    }
    Ok(())
}
