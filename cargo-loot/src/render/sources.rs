//! The tables that drop an item.

use loot_odds::text::one_in;
use loot_table::odds::Figure;
use serde::Serialize;

use super::csv::{as_text, print_csv};
use super::document::{Document, LastColumn, cell, headed};
use super::json::{Args, UnknownJson, by_name, print_json};
use crate::answers::{Source, Sources, base_chance};
use crate::arguments;
use crate::cli::Format;
use crate::error::Result;
use crate::output::{Log, Output, counted, some_of};
use crate::project::paths::shown;

#[derive(Serialize)]
struct SourcesJson<'a> {
    item: &'a str,
    sources: Vec<SourceJson<'a>>,
    unknown: Vec<UnknownJson<'a>>,
}

#[derive(Serialize)]
struct SourceJson<'a> {
    table: &'a str,
    file: String,
    args: Args<'a>,
    chosen_args: &'a [&'a str],
    chance: f64,
    exact: Option<String>,
    mean_quantity: f64,
    base_chance: f64,
}

pub fn print(item: &str, sources: &Sources<'_>, format: Format, out: &mut Output) -> Result {
    sources.unknown.iter().for_each(|(call, error)| out.error(&call.table.about(error)));
    if !sources.never.is_empty() {
        out.note(&format!(
            "left out {} where its chance is 0 at the arguments tried: {}",
            counted(sources.never.len(), "table"),
            some_of(sources.never.iter().map(|call| call.table.label.as_str()))
        ));
    }
    if format.json {
        let unknown = (sources.unknown.iter()).map(|(call, error)| UnknownJson {
            table: &call.table.name,
            reason: error.to_string(),
        });
        let found = sources.found.iter().map(json).collect();
        print_json(&SourcesJson { item, sources: found, unknown: unknown.collect() }, out)
    } else if format.csv {
        let heading = ["table", "args", "chance", "one_in", "mean_quantity", "base_chance"];
        print_csv(headed(&heading, sources.found.iter().map(csv_row)), out)
    } else {
        write(&sources.found, &mut Document { out, as_markdown: format.markdown })
    }
}

fn json<'a>(Source { call, rate }: &'a Source<'_>) -> SourceJson<'a> {
    SourceJson {
        table: &call.table.name,
        file: shown(&call.table.file),
        args: by_name(&call.args),
        chosen_args: &call.chosen,
        chance: rate.chance.to_f64(),
        exact: rate.chance.fraction(),
        mean_quantity: rate.mean_quantity.to_f64(),
        base_chance: base_chance(rate).to_f64(),
    }
}

fn csv_row(Source { call, rate }: &Source<'_>) -> Vec<String> {
    let chance = rate.chance.to_f64();
    let figures = [chance, 1.0 / chance, rate.mean_quantity.to_f64(), base_chance(rate).to_f64()];
    let names = [as_text(&call.table.label), as_text(&arguments::listed(&call.args))];
    names.into_iter().chain(figures.map(|figure| figure.to_string())).collect()
}

fn write(sources: &[Source<'_>], document: &mut Document<'_>) -> Result {
    if sources.is_empty() {
        return document.out.line("No table drops it at the arguments tried.");
    }
    let rows = sources.iter().map(|Source { call, rate }| {
        vec![
            call.table.label.clone(),
            rate.chance.percent(),
            cell(rate.base_chance.as_ref().map(Figure::percent)),
            one_in(rate.chance.to_f64()),
            rate.mean_quantity.to_string(),
            arguments::listed(&call.args),
        ]
    });
    let heading = ["Table", "Chance", "Without pity", "Odds", "Mean quantity", "With"];
    document.table(headed(&heading, rows), LastColumn::Words)?;
    if sources.iter().any(|source| !source.call.chosen.is_empty()) {
        document.paragraph(
            "Arguments that `--arg` did not set were chosen so that the item can drop.",
        )?;
    }
    Ok(())
}
