use std::collections::BTreeMap;

use csv::{QuoteStyle, WriterBuilder};
use loot_compiler::numbers::text;
use loot_compiler::odds::{PityEntries, PityEntry};
use loot_compiler::{grouped, printable};
use loot_table::Table;
use loot_table::odds::{Figure, Odds, Rate, Wait};
use serde::Serialize;

use crate::args::{Analyst, Setting, Value};
use crate::cli;
use crate::library::{Library, Store};
use crate::log::Log;
use crate::output::{Done, Output};

pub const MILESTONES: [f64; 3] = [0.5, 0.9, 0.99];

/// The figures of one entry with pity.
struct PityFigures {
    entry: PityEntry,
    rate: Rate,
    wait: Wait,
}

pub fn run(command: &cli::Odds, out: &mut Output) -> Done {
    let subject = &command.subject;
    let store = Store::default();
    let table = Library::subject(subject, &store, out)?;
    let mut analyst = Analyst::default();
    let odds = analyst.odds(table, &subject.settings.args, !subject.without_pity);
    if !command.items.is_empty() {
        return targets(command, table, odds, out);
    }
    let items = odds.items()?;
    let listed = if subject.without_pity { PityEntries::default() } else { pity_entries(table) };
    if listed.is_cut_short {
        out.warning(&format!(
            "tables with pity are reached by over {} further paths, so only the shortest are \
             listed: ask about a sub-table with `--table` to see the others",
            grouped(PityEntries::REPEATS)
        ));
    }
    let mut pity = Vec::new();
    for entry in listed.entries {
        let (rate, wait) = (odds.rate(entry.target())?, odds.wait(entry.target())?);
        pity.push(PityFigures { entry, rate, wait });
    }
    if command.csv {
        return out.data(&csv(table, &items, &pity)?);
    }
    if command.json {
        return out.data(&json(table, &subject.settings.args, &items, &pity)?);
    }
    if command.markdown {
        out.table(&item_rows(&items), true)?;
    } else {
        out.headed(&items.to_string())?;
    }
    if !pity.is_empty() {
        out.line("")?;
        out.table(&pity_rows(&pity), command.markdown)?;
    }
    Ok(())
}

/// Prints the figures of each `--item`, in the order asked and under the name asked.
fn targets(command: &cli::Odds, table: Table<'_>, odds: &mut Odds<'_>, out: &mut Output) -> Done {
    let mut rates = Vec::new();
    for target in &command.items {
        let mut rate = odds.rate(target.as_str())?;
        rate.name = target.clone().leak();
        rates.push(rate);
    }
    if command.csv {
        out.data(&csv(table, &rates, &[])?)
    } else if command.json {
        out.data(&json(table, &command.subject.settings.args, &rates, &[])?)
    } else {
        out.table(&item_rows(&rates), command.markdown)
    }
}

/// The entries with pity that a roll of `table` can reach, by path.
pub fn pity_entries(table: Table<'_>) -> PityEntries {
    PityEntries::of(table)
}

/// The chance at the written odds.
pub fn base(rate: &Rate) -> &Figure {
    rate.base_chance.as_ref().unwrap_or(&rate.chance)
}

fn item_rows(items: &[Rate]) -> Vec<Vec<String>> {
    let heading = ["Item", "Chance", "Without pity", "Odds", "Mean quantity"].map(String::from);
    let row = |rate: &Rate| {
        vec![
            rate.name.into(),
            rate.chance.percent(),
            base(rate).percent(),
            text::one_in(rate.chance.to_f64()),
            rate.mean_quantity.to_string(),
        ]
    };
    let mut rows: Vec<_> = [heading.to_vec()].into_iter().chain(items.iter().map(row)).collect();
    if items.iter().all(|rate| rate.base_chance.is_none()) {
        rows.iter_mut().for_each(|row| _ = row.remove(2));
    }
    rows
}

fn pity_rows(pity: &[PityFigures]) -> Vec<Vec<String>> {
    let heading =
        ["Pity", "Base", "Long run", "Mean wait", "50% by", "90% by", "99% by", "Worst case"];
    let row = |PityFigures { entry, rate, wait }: &PityFigures| {
        let mut row = vec![
            entry.label(),
            base(rate).percent(),
            rate.chance.percent(),
            wait.mean().map_or("never".into(), Figure::to_string),
        ];
        row.extend(MILESTONES.map(|chance| wait.rolls_for(chance).map_or("never".into(), grouped)));
        row.push(wait.worst_case().map_or("no limit".into(), grouped));
        row
    };
    [heading.map(String::from).to_vec()].into_iter().chain(pity.iter().map(row)).collect()
}

const RATE_COLUMNS: [&str; 6] =
    ["name", "chance", "one_in", "mean_quantity", "mean_stacks", "base_chance"];
const PITY_COLUMNS: [&str; 6] =
    ["kind", "mean_wait", "worst_case", "rolls_for_50", "rolls_for_90", "rolls_for_99"];

/// A row for each item, and then one for each entry with pity. Without those, their columns are
/// left out too.
fn csv(table: Table<'_>, items: &[Rate], pity: &[PityFigures]) -> std::io::Result<Vec<u8>> {
    let mut rows = vec![RATE_COLUMNS.into_iter().chain(PITY_COLUMNS).map(String::from).collect()];
    for rate in items {
        rows.push([rate_cells(rate.name, rate), vec!["item".into()]].concat());
    }
    for PityFigures { entry, rate, wait } in pity {
        // With the table's name in front, a look-up of an item by name does not find this row.
        let mut row = rate_cells(&format!("{}.{}", table.name(), entry.label()), rate);
        row.extend(["pity".into(), cell(wait.mean().map(Figure::to_f64)), cell(wait.worst_case())]);
        row.extend(MILESTONES.map(|chance| cell(wait.rolls_for(chance))));
        rows.push(row);
    }
    let width = RATE_COLUMNS.len() + if pity.is_empty() { 0 } else { PITY_COLUMNS.len() };
    let mut bytes = Vec::new();
    for mut row in rows {
        row.resize(width, String::new());
        // Some spreadsheets split at a `;` outside quotes, and would run what follows it.
        let style =
            if row[0].contains(';') { QuoteStyle::NonNumeric } else { QuoteStyle::Necessary };
        let mut writer = WriterBuilder::new().quote_style(style).from_writer(&mut bytes);
        writer.write_record(row)?;
        writer.flush()?;
    }
    Ok(bytes)
}

fn rate_cells(name: &str, rate: &Rate) -> Vec<String> {
    let chance = rate.chance.to_f64();
    let mut cells =
        vec![as_text(name), chance.to_string(), cell((chance > 0.0).then(|| 1.0 / chance))];
    let others = [&rate.mean_quantity, &rate.mean_stacks, base(rate)];
    cells.extend(others.map(|figure| figure.to_f64().to_string()));
    cells
}

fn cell(number: Option<impl ToString>) -> String {
    number.map_or_else(String::new, |number| number.to_string())
}

/// Puts a `'` before a name that a spreadsheet would run as a formula.
fn as_text(name: &str) -> String {
    let name = printable(name);
    let is_formula = name
        .trim_start_matches(|c: char| c.is_whitespace() || c == '"')
        .starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    format!("{}{name}", if is_formula { "'" } else { "" })
}

#[derive(Serialize)]
struct Document<'a> {
    table: &'a str,
    args: BTreeMap<&'a str, &'a Value>,
    items: Vec<Item>,
    pity: Vec<Pity>,
}

#[derive(Serialize)]
struct Item {
    name: &'static str,
    chance: f64,
    exact: Option<String>,
    mean_quantity: f64,
    mean_stacks: f64,
    base_chance: f64,
}

#[derive(Serialize)]
struct Pity {
    #[serde(flatten)]
    entry: Item,
    path: Vec<&'static str>,
    mean_wait: Option<f64>,
    worst_case: Option<u64>,
    rolls_for_50: Option<u64>,
    rolls_for_90: Option<u64>,
    rolls_for_99: Option<u64>,
}

fn json(
    table: Table<'_>,
    args: &[Setting],
    items: &[Rate],
    pity: &[PityFigures],
) -> std::io::Result<Vec<u8>> {
    let item = |rate: &Rate| Item {
        name: rate.name,
        chance: rate.chance.to_f64(),
        exact: rate.chance.fraction(),
        mean_quantity: rate.mean_quantity.to_f64(),
        mean_stacks: rate.mean_stacks.to_f64(),
        base_chance: base(rate).to_f64(),
    };
    let with_wait = |PityFigures { entry, rate, wait }: &PityFigures| {
        let [rolls_for_50, rolls_for_90, rolls_for_99] =
            MILESTONES.map(|chance| wait.rolls_for(chance));
        Pity {
            entry: item(rate),
            path: entry.path().to_vec(),
            mean_wait: wait.mean().map(Figure::to_f64),
            worst_case: wait.worst_case(),
            rolls_for_50,
            rolls_for_90,
            rolls_for_99,
        }
    };
    let used = args.iter().filter(|setting| table.params().any(|param| param == setting.name));
    let document = Document {
        table: table.name(),
        args: used.map(|setting| (setting.name.as_str(), &setting.value)).collect(),
        items: items.iter().map(item).collect(),
        pity: pity.iter().map(with_wait).collect(),
    };
    Ok((serde_json::to_string_pretty(&document)? + "\n").into_bytes())
}
