//! One table's figures at many arguments.

use std::collections::{BTreeSet, HashMap};

use loot_odds::text::number;
use loot_table::odds::Figure;

use super::figures::{Figures, PityFigures};
use super::{sheet, text};
use crate::args::{Setting, Value};
use crate::commands::data::{as_text, cell, print_csv};
use crate::commands::page::{Last, Page};
use crate::commands::values::deviation;
use crate::error::Result;
use crate::output::Output;

/// Up to this many figures stand side by side, with a row for each value.
const COLUMNS: usize = 8;

fn swept<'a>(figures: &'a Figures, names: &[&str]) -> impl Iterator<Item = &'a Setting> {
    figures.args.iter().filter(|setting| names.contains(&setting.name.as_str()))
}

fn value(setting: &Setting) -> String {
    match &setting.value {
        Value::Integer(value) => value.to_string(),
        Value::Bool(value) => value.to_string(),
        Value::Variant(name) => as_text(name),
    }
}

/// The long form, after a column for each parameter in `names`.
pub fn print_sheet(sweep: &[Figures], names: &[&str], out: &mut Output) -> Result {
    let column = |name: &&str| match sheet::COLUMNS.contains(name) {
        true => format!("arg_{name}"),
        false => as_text(name),
    };
    print_csv([names.iter().map(column).chain(sheet::COLUMNS.map(String::from)).collect()], out)?;
    sweep.iter().try_for_each(|figures| {
        let values = || swept(figures, names).map(value);
        let rows = sheet::long(figures, None).into_iter();
        print_csv(rows.map(|row| values().chain(row.0).collect()), out)
    })
}

/// One table, with its longer side going down the page.
pub fn write(sweep: &[Figures], names: &[&str], form: text::Form, page: &mut Page<'_>) -> Result {
    let values = |figures| swept(figures, names).map(value).collect::<Vec<_>>().join(", ");
    let mut lines = vec![line(names.join(", "), sweep.iter().map(values))];
    lines.extend(items(sweep));
    let occurs = |figures: &Figures| figures.nothing.as_ref().is_some_and(|own| own.to_f64() > 0.0);
    if form != text::Form::Targets && sweep.iter().any(occurs) {
        let chance = |figures: &Figures| cell(figures.nothing.as_ref().map(Figure::percent));
        lines.push(line("Nothing".into(), sweep.iter().map(chance)));
    }
    for (at, PityFigures { entry, .. }) in sweep[0].pity.iter().enumerate() {
        let wait = |figures: &Figures| {
            figures.pity[at].wait.mean().map_or("never".into(), Figure::to_string)
        };
        lines.push(line(format!("{} wait", entry.label()), sweep.iter().map(wait)));
    }
    let worths: Vec<_> =
        sweep.iter().filter_map(|figures| Some(&figures.value.as_ref()?.worth)).collect();
    if !worths.is_empty() {
        lines.push(line("Worth".into(), worths.iter().map(|worth| number(worth.mean))));
        lines.push(line("Deviation".into(), worths.iter().map(|worth| deviation(worth.deviation))));
    }
    if lines.len() - 1 <= COLUMNS.max(sweep.len()) {
        let across = |at: usize| lines.iter().map(|line| line[at].clone()).collect();
        lines = (0..=sweep.len()).map(across).collect();
    }
    page.table(lines, Last::Figures)?;
    let unpriced: BTreeSet<_> = worths.iter().flat_map(|worth| &worth.unpriced).copied().collect();
    text::unpriced(&Vec::from_iter(unpriced), page)
}

fn line(name: String, cells: impl Iterator<Item = String>) -> Vec<String> {
    [name].into_iter().chain(cells).collect()
}

/// Each item's chances, and its mean quantities where those say more.
fn items(sweep: &[Figures]) -> Vec<Vec<String>> {
    let (mut order, mut rates) = (Vec::new(), HashMap::new());
    for (at, figures) in sweep.iter().enumerate() {
        for item in &figures.items {
            let own = rates.entry(&item.name).or_insert_with(|| {
                order.push(&item.name);
                vec![None; sweep.len()]
            });
            own[at] = Some(&item.rate);
        }
    }
    let mut lines = Vec::new();
    for name in order {
        let rates = &rates[name];
        let chances = rates.iter().map(|rate| rate.map_or("0%".into(), |own| own.chance.percent()));
        lines.push(line(name.clone(), chances));
        let mut known = rates.iter().flatten();
        if known.any(|rate| rate.mean_quantity.to_string() != rate.chance.to_string()) {
            let means = rates
                .iter()
                .map(|rate| rate.map_or("0".into(), |own| own.mean_quantity.to_string()));
            lines.push(line(format!("{name} mean"), means));
        }
    }
    lines
}
