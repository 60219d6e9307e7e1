use std::collections::{BTreeMap, HashSet};

use loot_compiler::grouped;
use loot_compiler::numbers::text;
use loot_runtime::handle::Source;
use loot_runtime::plan::{Gives, Target};
use loot_table::Table;
use loot_table::odds::{Figure, Rate, Rates, Wait};
use serde::Serialize;

use crate::args::{Analyst, Setting, Value};
use crate::cli;
use crate::library::Library;
use crate::output::{Done, Output};

pub const MILESTONES: [f64; 3] = [0.5, 0.9, 0.99];

pub fn run(command: &cli::Odds, out: &mut Output) -> Done {
    let subject = &command.subject;
    let table = Library::subject(subject, out)?;
    let mut analyst = Analyst::default();
    let odds = analyst.odds(table, &subject.settings.args, !subject.without_pity);
    let items = odds.items()?;
    if command.csv {
        return out.data(&csv(&items)?);
    }
    let mut pity = Vec::new();
    for name in pity_entries(table).into_iter().filter(|_| !subject.without_pity) {
        pity.push((odds.rate(name)?, odds.wait(name)?));
    }
    if command.json {
        return out.data(&json(table, &subject.settings.args, &items, &pity)?);
    }
    if command.markdown {
        let row = |rate: &Rate| {
            vec![
                rate.name.into(),
                rate.chance.percent(),
                text::one_in(rate.chance.to_f64()),
                rate.mean_quantity.to_string(),
            ]
        };
        let heading = ["Item", "Chance", "Odds", "Mean quantity"].map(String::from).to_vec();
        out.table(&[heading].into_iter().chain(items.iter().map(row)).collect::<Vec<_>>(), true)?;
    } else {
        out.headed(&items.to_string())?;
    }
    if !pity.is_empty() {
        out.line("")?;
        out.table(&pity_rows(&pity), command.markdown)?;
    }
    Ok(())
}

/// The names of the entries with pity that a roll of `table` can reach.
pub fn pity_entries(table: Table<'_>) -> Vec<&'static str> {
    let (Source { plan, .. }, root) = Source::of(table);
    let (mut names, mut seen, mut tables) = (Vec::new(), HashSet::new(), vec![root]);
    while let Some(table) = tables.pop().map(|index| plan.table(index)) {
        for row in plan.iter(table.rows).filter(|_| !table.counters.is_empty()) {
            names
                .extend(Some(plan.name(row.name)).filter(|name| row.pity && !names.contains(name)));
            let inner = match row.gives {
                Gives::Flattened(inner) => inner,
                Gives::Nested(nest) => match plan.get(nest).target {
                    Target::Sharing(inner) | Target::Passing(inner, _) => inner,
                    Target::Linked(_) => continue,
                },
                _ => continue,
            };
            tables.extend(seen.insert(inner).then_some(inner));
        }
    }
    names
}

/// The chance at the written odds.
pub fn base(rate: &Rate) -> &Figure {
    rate.base_chance.as_ref().unwrap_or(&rate.chance)
}

fn pity_rows(pity: &[(Rate, Wait)]) -> Vec<Vec<String>> {
    let heading =
        ["Pity", "Base", "Long run", "Mean wait", "50% by", "90% by", "99% by", "Worst case"];
    let row = |(rate, wait): &(Rate, Wait)| {
        let mut row = vec![
            rate.name.into(),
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

fn csv(items: &Rates) -> std::io::Result<Vec<u8>> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record([
        "name",
        "chance",
        "one_in",
        "mean_quantity",
        "mean_stacks",
        "base_chance",
    ])?;
    for rate in items {
        // A spreadsheet would run such a name as a formula, even after a separator of its own choice.
        let mut name = String::new();
        for part in loot_compiler::printable(rate.name).split_inclusive([';', ',']) {
            let is_formula = part
                .trim_start_matches(|c: char| c.is_whitespace() || c == '"')
                .starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
            name.extend([if is_formula { "'" } else { "" }, part]);
        }
        let chance = rate.chance.to_f64();
        let one_in = if chance > 0.0 { (1.0 / chance).to_string() } else { String::new() };
        let [quantity, stacks, base] = [&rate.mean_quantity, &rate.mean_stacks, base(rate)]
            .map(|figure| figure.to_f64().to_string());
        writer.write_record([name, chance.to_string(), one_in, quantity, stacks, base])?;
    }
    writer.into_inner().map_err(|error| error.into_error())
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
    mean_wait: Option<f64>,
    worst_case: Option<u64>,
    rolls_for_50: Option<u64>,
    rolls_for_90: Option<u64>,
    rolls_for_99: Option<u64>,
}

fn json(
    table: Table<'_>,
    args: &[Setting],
    items: &Rates,
    pity: &[(Rate, Wait)],
) -> std::io::Result<Vec<u8>> {
    let item = |rate: &Rate| Item {
        name: rate.name,
        chance: rate.chance.to_f64(),
        exact: rate.chance.fraction(),
        mean_quantity: rate.mean_quantity.to_f64(),
        mean_stacks: rate.mean_stacks.to_f64(),
        base_chance: base(rate).to_f64(),
    };
    let with_wait = |(rate, wait): &(Rate, Wait)| {
        let [rolls_for_50, rolls_for_90, rolls_for_99] =
            MILESTONES.map(|chance| wait.rolls_for(chance));
        Pity {
            entry: item(rate),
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
