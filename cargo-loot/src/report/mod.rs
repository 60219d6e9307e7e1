//! One self-contained HTML page. Names reach it only as JSON, and its script sets them as text.

use std::collections::{HashMap, HashSet};

use loot_compiler::model::{Gives, Kind, Nest, Target};
use loot_compiler::odds::PityEntry;
use loot_compiler::present::describe::{self, Style};
use loot_table::Table;
use loot_table::odds::{Figure, Odds, OddsError, Rate};
use serde::Serialize;

use crate::args::{self, Analyst, Setting};
use crate::cli::Report;
use crate::commands::odds::{MILESTONES, base, pity_entries};
use crate::discover::{identity, shown};
use crate::library::{Library, Place, Store};
use crate::log::Log;
use crate::output::{Done, Failure, Output, counted};

/// How many points a curve with pity has at most.
const POINTS: u64 = 300;

#[derive(Serialize)]
struct Page<'a> {
    files: Vec<String>,
    tables: Vec<Listing<'a>>,
}

/// A table, named or inline.
#[derive(Serialize)]
struct Listing<'a> {
    name: &'a str,
    /// What a roll does, in words.
    does: String,
    /// For each row: its name, its odds, what it gives, and the listing that it rolls, which for
    /// an item is that of its properties.
    rows: Vec<(&'a str, String, String, Option<usize>)>,
    /// Only a named table has figures.
    #[serde(flatten)]
    figures: Option<Figures>,
}

#[derive(Default, Serialize)]
struct Figures {
    file: String,
    outermost: bool,
    args: String,
    error: Option<String>,
    /// For each item: its name, its chance, its mean quantity, and whether those are exact.
    items: Vec<(&'static str, f64, f32, bool)>,
    curves: Vec<Curve>,
}

/// An item or entry that pity bears on. The page draws other curves from the chance alone.
#[derive(Serialize)]
struct Curve {
    name: String,
    /// Whether it has pity itself.
    own: bool,
    base: f64,
    chance: f64,
    mean: Option<f64>,
    worst: Option<u64>,
    milestones: [Option<u64>; 3],
    points: Vec<(u64, f32)>,
}

pub fn run(command: &Report, out: &mut Output) -> Done {
    let store = Store::default();
    let mut library = Library::open(&command.mods.over(&command.paths), &store, out)?;
    library.require_plans(out)?;
    let places = library.tables().into_iter().map(|(place, _)| place);
    let tables = places.map(|place| library.table(place, out)).collect::<Done<Vec<_>>>()?;
    args::refuse_unknown(&command.settings.args, tables)?;
    let page = page(&mut library, &command.settings.args, out)?;
    // In a script element, only a `<` can end the data or begin a comment.
    let data = serde_json::to_string(&page).map_err(std::io::Error::from)?.replace('<', "\\u003c");
    let html = format!(
        include_str!("page.html"),
        style = include_str!("page.css"),
        script = include_str!("page.js"),
        data = data
    );
    if command.output.as_os_str() == "-" {
        return out.data(html.as_bytes());
    }
    let path = command.output.display();
    let output = identity(&command.output);
    if library.read_from().any(|read| read.is_file() && identity(read) == output) {
        return Err(Failure::Misuse(format!(
            "{path} holds tables: write the report to another file"
        )));
    }
    std::fs::write(&command.output, html)
        .map_err(|error| Failure::Misuse(format!("cannot write {path}: {error}")))?;
    out.line(format_args!("wrote {} to {path}", counted(library.tables().len(), "table")))
}

fn page<'a>(library: &mut Library<'a>, given: &[Setting], out: &mut Output) -> Done<Page<'a>> {
    let sets = library.sets();
    let places = sets
        .iter()
        .enumerate()
        .flat_map(|(index, set)| (0..set.model().tables.len()).map(move |id| (index, id)));
    let numbers: HashMap<Place, usize> = places.zip(0..).collect();
    let files = sets.iter().flat_map(|set| set.named().map(|(id, _)| shown(set.file_of(id))));
    let mut page = Page { files: files.collect(), tables: Vec::new() };
    page.files.dedup();
    let mut analyst = Analyst::default();
    for index in 0..sets.len() {
        let set = library.set(index);
        let named: HashSet<_> = set.named().map(|(id, _)| id).collect();
        let outermost: Vec<_> = set.outermost().map(|(id, _)| id).collect();
        for ((id, table), texts) in
            set.model().tables.iter().enumerate().zip(describe::rows(set.model(), Style::Plain))
        {
            let mut rows = Vec::new();
            for (row, text) in table.rows.iter().zip(texts) {
                let inner = match row.gives {
                    Gives::Nested(Nest { target: Target::Linked(link, _), .. }) => {
                        Some(library.link(index, link, out)?)
                    }
                    _ => row.nested_table().or(row.properties).map(|inner| (index, inner)),
                };
                rows.push((
                    row.name.text.as_str(),
                    text.odds,
                    text.gives,
                    inner.and_then(|place| numbers.get(&place).copied()),
                ));
            }
            let mut figures = None;
            if named.contains(&id) {
                let handle = library.table((index, id), out)?;
                let settings: Vec<_> = args::candidates(handle, given)
                    .into_iter()
                    .map(|mut values| values.remove(0))
                    .collect();
                args::require(handle, &settings)?;
                let pity = pity_entries(handle);
                if pity.is_cut_short {
                    out.warning(&format!(
                        "table {}: too many paths lead to its entries with pity, so only the \
                         shortest are charted",
                        loot_compiler::quoted(handle.name())
                    ));
                }
                let worked_out =
                    work_out(handle, &pity.entries, analyst.odds(handle, &settings, true))
                        .unwrap_or_else(|error| {
                            out.warning(&format!(
                                "table {}: {error}",
                                loot_compiler::quoted(handle.name())
                            ));
                            Figures { error: Some(error.to_string()), ..Figures::default() }
                        });
                figures = Some(Figures {
                    file: shown(set.file_of(id)),
                    outermost: outermost.binary_search(&id).is_ok(),
                    args: args::listed(&settings),
                    ..worked_out
                });
            }
            let does = match table.kind {
                Kind::One => "picks one entry",
                Kind::All => "rolls every entry",
                Kind::First => "takes the first entry that passes",
            };
            let cap =
                table.cap.map(|cap| format!(", for at most {}", counted(cap as usize, "stack")));
            let does = format!("{does}{}", cap.unwrap_or_default());
            page.tables.push(Listing { name: &table.path, does, rows, figures });
        }
    }
    Ok(page)
}

fn work_out(
    table: Table<'_>,
    entries: &[PityEntry],
    odds: &mut Odds<'_>,
) -> Result<Figures, OddsError> {
    let items = odds.items()?;
    let mut own = Vec::new();
    for entry in entries {
        // The page finds a curve by its name, so an entry shares one with an item only if it is
        // that item's one source.
        let label = match items.item(&entry.label()) {
            Some(item) if item.chance != odds.rate(entry.target())?.chance => {
                format!("{}.{}", table.name(), entry.label())
            }
            _ => entry.label(),
        };
        own.push((label, entry.target(), true));
    }
    let labels: HashSet<_> = own.iter().map(|(label, ..)| label.clone()).collect();
    let affected =
        items.iter().filter(|rate| rate.base_chance.is_some() && !labels.contains(rate.name));
    let others = affected.map(|rate| (rate.name.into(), rate.name.into(), false));
    let mut curves = Vec::new();
    for (name, target, own) in own.into_iter().chain(others) {
        let (rate, wait) = (odds.rate(target)?, odds.wait(target)?);
        let base = base(&rate).to_f64();
        // Far enough to show where pity ends, and how the curve without it goes on.
        let reach = wait
            .worst_case()
            .or(wait.rolls_for(0.995))
            .unwrap_or(100)
            .saturating_mul(3)
            .div_ceil(2)
            .max(10);
        let points = (0..=reach).step_by(reach.div_ceil(POINTS).try_into().unwrap_or(usize::MAX));
        curves.push(Curve {
            name,
            own,
            base,
            chance: rate.chance.to_f64(),
            mean: wait.mean().map(Figure::to_f64),
            worst: wait.worst_case(),
            milestones: MILESTONES.map(|chance| wait.rolls_for(chance)),
            points: points.map(|rolls| (rolls, wait.chance_within(rolls) as f32)).collect(),
        });
    }
    let item = |rate: &Rate| {
        (
            rate.name,
            rate.chance.to_f64(),
            rate.mean_quantity.to_f64() as f32,
            rate.chance.is_exact(),
        )
    };
    Ok(Figures { items: items.iter().map(item).collect(), curves, ..Figures::default() })
}
