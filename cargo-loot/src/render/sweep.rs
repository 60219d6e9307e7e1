//! The odds of one table at many sets of arguments.

use std::collections::BTreeSet;

use loot_compiler::printable;
use loot_odds::text::number;
use loot_table::odds::{Figure, Rate};

use super::csv::{as_text, print_csv};
use super::document::{Document, LastColumn, cell};
use super::json::print_json;
use super::table::json::TableJson;
use super::table::sheet;
use super::table::text::{self, Detail};
use super::waits::or_never;
use super::worth::{deviation, write_unpriced};
use crate::answers::{Sweep, TableOdds};
use crate::cli::Format;
use crate::error::Result;
use crate::output::Output;

/// Up to this many figures stand side by side, with a row for each value.
const MOST_COLUMNS: usize = 8;

pub fn print(sweep: &Sweep<'_>, detail: Detail, format: Format, out: &mut Output) -> Result {
    if format.json {
        return print_json(&sweep.points.iter().map(TableJson::of).collect::<Vec<_>>(), out);
    }
    if format.csv {
        return print_sheet(sweep, out);
    }
    let document = &mut Document { out, as_markdown: format.markdown };
    if sweep.params.is_empty() {
        // Every range was for a parameter that this table lacks.
        return text::write(&sweep.points[0], detail, document);
    }
    write(sweep, detail, document)
}

/// The values of the swept parameters at one point.
fn values(sweep: &Sweep<'_>, point: &TableOdds<'_>) -> Vec<String> {
    let swept = point.call.args.iter().filter(|arg| sweep.params.contains(&arg.name));
    swept.map(|arg| printable(&arg.value.to_string())).collect()
}

/// The long form of a table's sheet, after a column for each swept parameter.
fn print_sheet(sweep: &Sweep<'_>, out: &mut Output) -> Result {
    let columns = sweep.params.iter().map(|name| match sheet::COLUMNS.contains(&name.as_str()) {
        true => format!("arg_{name}"),
        false => as_text(name),
    });
    print_csv([columns.chain(sheet::COLUMNS.map(String::from)).collect()], out)?;
    sweep.points.iter().try_for_each(|point| {
        let rows = sheet::long(point, &[]).into_iter();
        print_csv(rows.map(|row| [values(sweep, point), row.0].concat()), out)
    })
}

/// One table, with its longer side going down the page.
fn write(sweep: &Sweep<'_>, detail: Detail, document: &mut Document<'_>) -> Result {
    let points = || sweep.points.iter();
    let heading = points().map(|point| values(sweep, point).join(", "));
    let mut lines = vec![line(sweep.params.join(", "), heading)];
    for (name, rates) in sweep.by_item() {
        let chances =
            rates.iter().map(|rate| rate.map_or("0%".into(), |rate| rate.chance.percent()));
        lines.push(line(name, chances));
        let mean = |rate: &Rate| rate.mean_quantity.to_string();
        if rates.iter().flatten().any(|rate| mean(rate) != rate.chance.to_string()) {
            let means = rates.iter().map(|rate| rate.map_or("0".into(), mean));
            lines.push(line(format!("{name} mean"), means));
        }
    }
    let nothing = || points().map(|point| point.nothing.as_ref());
    if detail != Detail::Targets && nothing().flatten().any(|chance| chance.to_f64() > 0.0) {
        lines.push(line("Nothing", nothing().map(|chance| cell(chance.map(Figure::percent)))));
    }
    for (at, pity) in sweep.points[0].pity.iter().enumerate() {
        let waits = points().map(|point| or_never(point.pity[at].wait.mean.as_ref()));
        lines.push(line(format!("{} wait", pity.entry.label()), waits));
    }
    let worths: Vec<_> = points().filter_map(|point| point.worth.as_ref()).collect();
    if !worths.is_empty() {
        lines.push(line("Worth", worths.iter().map(|worth| number(worth.mean))));
        lines.push(line("Deviation", worths.iter().map(|worth| deviation(worth.deviation))));
    }
    if lines.len() - 1 <= MOST_COLUMNS.max(sweep.points.len()) {
        let across = |at: usize| lines.iter().map(|line| line[at].clone()).collect();
        lines = (0..=sweep.points.len()).map(across).collect();
    }
    document.table(lines, LastColumn::Figures)?;
    let unpriced: BTreeSet<_> = worths.iter().flat_map(|worth| &worth.unpriced).copied().collect();
    write_unpriced(&Vec::from_iter(unpriced), document)
}

fn line(name: impl Into<String>, cells: impl Iterator<Item = String>) -> Vec<String> {
    [name.into()].into_iter().chain(cells).collect()
}
