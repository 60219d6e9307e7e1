use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

use clap::Args;
use loot_compiler::numbers::text;
use loot_compiler::present::describe::markdown;
use loot_compiler::{printable, quoted};
use loot_table::Table;
use loot_table::odds::{Figure, Rate};

use crate::args::{self, Analyst, Setting};
use crate::cli::Settings;
use crate::library::Library;
use crate::output::{BOLD, Done, Failure, Output, counted};

#[derive(Args)]
pub struct Diff {
    /// The file or folder before the change
    pub old: PathBuf,
    /// The file or folder after it
    pub new: PathBuf,
    /// Compare only this table
    #[arg(long, short)]
    pub table: Option<String>,
    #[command(flatten)]
    pub settings: Settings,
    /// Print Markdown, for a pull request
    #[arg(long)]
    pub markdown: bool,
}

/// One version of the tables.
struct Side {
    /// By name. A name that several invocations use is numbered in source order.
    tables: BTreeMap<String, Table<'static>>,
    analyst: Analyst,
}

impl Side {
    fn open(path: &Path, out: &mut Output) -> Done<Self> {
        let mut library = Library::open(&[path.into()], out)?;
        library.require_plans(out)?;
        let (mut tables, mut uses) = (BTreeMap::new(), HashMap::new());
        for (place, name) in library.tables() {
            let count: &mut usize = uses.entry(name).or_default();
            *count += 1;
            tables.insert(
                if *count == 1 { name.into() } else { format!("{name} #{count}") },
                library.table(place, out)?,
            );
        }
        Ok(Self { tables, analyst: Analyst::default() })
    }

    fn rates(&mut self, name: &str, settings: &[Setting]) -> Done<BTreeMap<&'static str, Rate>> {
        let table = self.tables[name];
        args::require(table, settings)?;
        let rates = self.analyst.odds(table, settings, true).items();
        let rates =
            rates.map_err(|error| Failure::Fault(format!("table {}: {error}", quoted(name))))?;
        Ok(rates.iter().map(|rate| (rate.name, rate.clone())).collect())
    }
}

pub fn run(command: &Diff, out: &mut Output) -> Done {
    let (mut old, mut new) = (Side::open(&command.old, out)?, Side::open(&command.new, out)?);
    let mut names: Vec<_> = old.tables.keys().chain(new.tables.keys()).cloned().collect();
    names.sort_unstable();
    names.dedup();
    if let Some(only) = &command.table {
        if !names.contains(only) {
            return Err(Failure::Misuse(format!("neither version has a table {}", quoted(only))));
        }
        names = vec![only.clone()];
    }

    let (mut changed, mut sampled) = (0, 0);
    for name in &names {
        let (note, rows) = match (old.tables.get(name).copied(), new.tables.get(name).copied()) {
            (Some(before), Some(after)) => {
                let trials = trials(before, after, &command.settings.args);
                sampled += usize::from(trials.len() > 1);
                let mut found = None;
                for settings in trials {
                    let rows = changes(&old.rates(name, &settings)?, &new.rates(name, &settings)?);
                    if !rows.is_empty() {
                        found = Some((
                            if settings.is_empty() {
                                String::new()
                            } else {
                                format!("with {}", args::listed(&settings))
                            },
                            rows,
                        ));
                        break;
                    }
                }
                let Some(found) = found else { continue };
                found
            }
            (None, _) => ("is new".into(), Vec::new()),
            (_, None) => ("is removed".into(), Vec::new()),
        };
        changed += 1;
        if command.markdown {
            out.line(
                format!("### {} {}", markdown(name), markdown(&note)).trim_end().to_owned() + "\n",
            )?;
        } else {
            out.line(format!("{BOLD}{}{BOLD:#} {note}", printable(name)).trim_end())?;
        }
        if !rows.is_empty() {
            let heading = [
                "Item",
                "Old chance",
                "New chance",
                "Change",
                "Old mean",
                "New mean",
                "Mean change",
            ]
            .map(String::from)
            .to_vec();
            out.table(&[vec![heading], rows].concat(), command.markdown)?;
        }
        out.line("")?;
    }
    out.line(format_args!("{changed} of {} changed", counted(names.len(), "table")))?;
    if sampled > 0 {
        out.line(format_args!(
            "{} with parameters: compared at sample values only, which `--arg` sets",
            counted(sampled, "table")
        ))?;
    }
    Ok(())
}

/// The arguments to compare at: the plainest, then each parameter varied by itself.
fn trials(old: Table<'_>, new: Table<'_>, given: &[Setting]) -> Vec<Vec<Setting>> {
    let mut params = args::candidates(new, given);
    for values in args::candidates(old, given) {
        match params.iter_mut().find(|known| known[0].name == values[0].name) {
            Some(known) => known.extend(
                values.into_iter().filter(|value| !known.contains(value)).collect::<Vec<_>>(),
            ),
            None => params.push(values),
        }
    }
    let plainest: Vec<_> = params.iter().map(|values| values[0].clone()).collect();
    let mut trials = vec![plainest.clone()];
    for (at, values) in params.iter().enumerate() {
        for value in &values[1..] {
            trials.push(plainest.clone());
            trials.last_mut().into_iter().for_each(|trial| trial[at] = value.clone());
        }
    }
    trials
}

fn value(figure: Option<&Figure>) -> f64 {
    figure.map_or(0.0, Figure::to_f64)
}

fn differ(old: Option<&Figure>, new: Option<&Figure>) -> bool {
    match (old, new) {
        (Some(old), Some(new)) if old.is_exact() && new.is_exact() => old != new,
        _ => (value(old) - value(new)).abs() > 1e-9 * value(old),
    }
}

/// A row for each item whose figures moved, largest relative change first.
fn changes(
    old: &BTreeMap<&'static str, Rate>,
    new: &BTreeMap<&'static str, Rate>,
) -> Vec<Vec<String>> {
    let mut rows = Vec::new();
    for name in old.keys().chain(new.keys().filter(|name| !old.contains_key(*name))) {
        let sides = [old.get(name), new.get(name)];
        let (chances, means) =
            (sides.map(|rate| Some(&rate?.chance)), sides.map(|rate| Some(&rate?.mean_quantity)));
        if !differ(chances[0], chances[1]) && !differ(means[0], means[1]) {
            continue;
        }
        let mut row = vec![name.to_string()];
        row.extend(chances.map(|chance| chance.map_or("0%".into(), Figure::percent)));
        row.push(change(chances));
        row.extend(means.map(|mean| mean.map_or("0".into(), Figure::to_string)));
        row.push(change(means));
        let size = |[old, new]: [Option<&Figure>; 2]| (value(new) / value(old)).ln().abs();
        rows.push((size(chances).max(size(means)), row));
    }
    rows.sort_by(|left, right| right.0.total_cmp(&left.0));
    rows.into_iter().map(|(_, row)| row).collect()
}

fn change([old, new]: [Option<&Figure>; 2]) -> String {
    match (value(old), value(new)) {
        _ if !differ(old, new) => "same".into(),
        (0.0, _) => "new".into(),
        (_, 0.0) => "gone".into(),
        (old, new) => format!(
            "{}{}%",
            if new > old { "+" } else { "" },
            text::number(100.0 * (new / old - 1.0))
        ),
    }
}
