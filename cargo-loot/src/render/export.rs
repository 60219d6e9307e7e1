//! Every table's odds and rules. Each is printed as soon as it is worked out, since a game's
//! figures can be far larger than its tables.

use loot_odds::text::percent;
use loot_table::odds::Figure;
use serde::Serialize;

use super::csv::{as_text, print_csv};
use super::document::{Document, LastColumn, cell, headed};
use super::json::{Args, by_name, pretty};
use super::table::json::{RateJson, TableJson};
use super::table::sheet::{self, Row};
use super::table::text::{self, Detail, fraction};
use super::waits::WaitJson;
use crate::answers::{RowRule, Rules, TableExport};
use crate::arguments::{self, Setting};
use crate::cli::Format;
use crate::error::Result;
use crate::game::NamedTable;
use crate::output::{Output, counted};
use crate::project::paths::shown;

pub struct Printer<'a> {
    pub document: Document<'a>,
    format: Format,
    is_first: bool,
}

impl<'a> Printer<'a> {
    pub fn start(format: Format, out: &'a mut Output) -> Result<Self> {
        if format.csv {
            let heading = ["table", "args"].into_iter().chain(sheet::COLUMNS);
            print_csv([heading.map(String::from).collect()], out)?;
        } else if format.json {
            out.data(b"{\"tables\": [\n")?;
        }
        Ok(Self {
            document: Document { out, as_markdown: format.markdown },
            format,
            is_first: true,
        })
    }

    pub fn table(&mut self, export: &TableExport<'_>) -> Result {
        self.separate()?;
        let (call, entries) = (&export.odds.call, entries(&export.rules, &[]));
        if self.format.csv {
            self.print_rows(call.table, &call.args, sheet_rows(export, &entries))
        } else if self.format.json {
            self.document.out.data(pretty(&json(export, entries))?.as_bytes())
        } else {
            write(export, &entries, &mut self.document)
        }
    }

    /// Prints why a table has no figures, in the place where they would stand.
    pub fn failure(&mut self, table: &NamedTable, args: &[Setting], error: &str) -> Result {
        self.separate()?;
        if self.format.csv {
            self.print_rows(table, args, vec![Row::new("error", "").rule(error)])
        } else if self.format.json {
            let (file, args) = (shown(&table.file), by_name(args));
            let json = FailureJson { table: &table.name, args, file, error };
            self.document.out.data(pretty(&json)?.as_bytes())
        } else {
            let at = cell((!args.is_empty()).then(|| format!(" for {}", arguments::listed(args))));
            self.document.heading(&table.label)?;
            self.document.paragraph(&self.document.text(&format!("Not worked out{at}: {error}")))
        }
    }

    pub fn finish(self) -> Result {
        if self.format.json { self.document.out.data(b"\n]}\n") } else { Ok(()) }
    }

    fn separate(&mut self) -> Result {
        match std::mem::take(&mut self.is_first) || self.format.csv {
            true => Ok(()),
            false => self.document.out.data(if self.format.json { b",\n" } else { b"\n" }),
        }
    }

    fn print_rows(&mut self, table: &NamedTable, args: &[Setting], rows: Vec<Row>) -> Result {
        let lead = [as_text(&table.label), as_text(&arguments::listed(args))];
        print_csv(rows.into_iter().map(|row| [&lead[..], &row.0].concat()), self.document.out)
    }
}

/// A row in words.
#[derive(Serialize)]
struct Entry<'a> {
    path: Vec<&'a str>,
    rule: String,
}

/// Each row, followed by those of the table and the braces written in it.
fn entries<'a>(rules: &Rules<'a>, above: &[&'a str]) -> Vec<Entry<'a>> {
    let mut all = Vec::new();
    for RowRule { name, text, link, inner, properties, .. } in &rules.rows {
        let (path, odds, gives) = ([above, &[name]].concat(), &text.odds, &text.gives);
        // The words end in the table that the row rolls, or else in its braces.
        let rule = match inner.as_ref().or(properties.as_ref().filter(|_| link.is_none())) {
            Some(inner) => format!("{odds}; {gives}, which {}", inner.action),
            None if gives.is_empty() => odds.clone(),
            None => format!("{odds}; {gives}"),
        };
        all.push(Entry { path: path.clone(), rule });
        all.extend(inner.iter().chain(properties).flat_map(|inner| entries(inner, &path)));
    }
    all
}

fn cap_rule(cap: u32) -> String {
    format!("one roll gives at most {}", counted(cap as usize, "stack"))
}

fn write(export: &TableExport<'_>, entries: &[Entry<'_>], document: &mut Document<'_>) -> Result {
    let (odds, call) = (&export.odds, &export.odds.call);
    document.heading(&call.table.label)?;
    let mut words = format!("A roll {}.", export.rules.action);
    if !call.args.is_empty() {
        words += &format!(" The figures are for {}", document.text(&arguments::listed(&call.args)));
        if !call.chosen.is_empty() {
            let chosen = document.text(&call.chosen.join(", "));
            words += &format!(", where no value was given for {chosen}");
        }
        words += ".";
    }
    document.paragraph(&words)?;
    document.out.line("")?;
    text::write(odds, Detail::Export, document)?;
    let promises =
        export.promises.iter().map(|it| text::wait_row(it.label(), &it.rate, None, &it.wait));
    text::write_waits("Or better", promises.collect(), document)?;
    let rows = export.elsewhere.iter().map(|(args, rate)| {
        let (chance, mean) = (rate.chance.percent(), rate.mean_quantity.to_string());
        vec![rate.name.into(), chance, mean, cell(fraction(&rate.chance)), arguments::listed(args)]
    });
    let heading = ["At other arguments", "Chance", "Mean quantity", "Exact", "With"];
    document.further_table(headed(&heading, rows), LastColumn::Words)?;
    let rows = export.properties.iter().map(|property| {
        let (chance, share) = (&property.rate.chance, percent(property.share));
        vec![property.label(), chance.percent(), cell(fraction(chance)), share]
    });
    let heading = ["Property", "Chance", "Exact", "Of its stacks"];
    document.further_table(headed(&heading, rows), LastColumn::Figures)?;

    let point = |depth, name: &str, rule: &str| (depth, format!("{}: {rule}", document.text(name)));
    let pity = odds.pity.iter().zip(&export.pity_rules);
    let pity = pity.map(|(pity, rule)| point(0, &pity.entry.label(), rule));
    let caps = export.caps.iter().map(|&(table, cap)| point(0, table, &cap_rule(cap)));
    let entries = entries.iter().map(|Entry { path, rule }| {
        let depth = path.len() - 1;
        point(depth, path[depth], rule)
    });
    let lists: [(_, Vec<_>); 4] = [
        ("Pity rules:", pity.collect()),
        ("Caps:", caps.collect()),
        ("Entries:", entries.collect()),
        ("Left out:", odds.gaps.iter().map(|gap| (0, document.text(gap))).collect()),
    ];
    lists.into_iter().try_for_each(|(title, points)| document.list(title, points))
}

fn sheet_rows(export: &TableExport<'_>, entries: &[Entry<'_>]) -> Vec<Row> {
    let mut rows = sheet::long(&export.odds, &export.pity_rules);
    for promise in &export.promises {
        rows.push(Row::new("or_better", &promise.label()).rate(&promise.rate).wait(&promise.wait));
    }
    for property in &export.properties {
        let row = Row::new("property", &property.label()).rate(&property.rate);
        rows.push(row.with("share_of_stacks", [property.share]));
    }
    for (args, rate) in &export.elsewhere {
        rows.push(Row::new("elsewhere", rate.name).rate(rate).rule(&arguments::listed(args)));
    }
    rows.push(Row::new("table", "").rule(&export.rules.action));
    for Entry { path, rule } in entries {
        let name = format!("{}.{}", export.odds.call.handle.name(), path.join("."));
        rows.push(Row::new("entry", &name).rule(rule));
    }
    for &(table, cap) in &export.caps {
        rows.push(Row::new("cap", "").rule(&format!("{table}: {}", cap_rule(cap))));
    }
    rows.extend(export.odds.gaps.iter().map(|gap| Row::new("gap", "").rule(gap)));
    rows
}

#[derive(Serialize)]
struct ExportJson<'a> {
    #[serde(flatten)]
    odds: TableJson<'a>,
    file: String,
    kind: &'static str,
    is_root: bool,
    chosen_args: &'a [&'a str],
    nothing_exact: Option<String>,
    or_better: Vec<PromiseJson<'a>>,
    caps: Vec<CapJson<'a>>,
    entries: Vec<Entry<'a>>,
    properties: Vec<PropertyJson<'a>>,
    elsewhere: Vec<ElsewhereJson<'a>>,
    gaps: &'a [String],
}

#[derive(Serialize)]
struct PromiseJson<'a> {
    #[serde(flatten)]
    rate: RateJson,
    paths: &'a [Vec<&'a str>],
    #[serde(flatten)]
    wait: WaitJson,
}

#[derive(Serialize)]
struct CapJson<'a> {
    table: &'a str,
    cap: u32,
}

#[derive(Serialize)]
struct PropertyJson<'a> {
    #[serde(flatten)]
    rate: RateJson,
    path: &'a [&'a str],
    share_of_stacks: f64,
}

#[derive(Serialize)]
struct ElsewhereJson<'a> {
    #[serde(flatten)]
    rate: RateJson,
    args: Args<'a>,
}

#[derive(Serialize)]
struct FailureJson<'a> {
    table: &'a str,
    args: Args<'a>,
    file: String,
    error: &'a str,
}

fn json<'a>(export: &'a TableExport<'_>, entries: Vec<Entry<'a>>) -> ExportJson<'a> {
    let (call, mut odds) = (&export.odds.call, TableJson::of(&export.odds));
    odds.call.table = &call.table.name;
    for (pity, rule) in odds.pity.iter_mut().zip(&export.pity_rules) {
        pity.rule = Some(rule);
    }
    let promises = export.promises.iter().map(|promise| PromiseJson {
        rate: RateJson::new(&promise.label(), &promise.rate),
        paths: &promise.paths,
        wait: WaitJson::of(&promise.wait),
    });
    let properties = export.properties.iter().map(|property| PropertyJson {
        rate: RateJson::new(&property.label(), &property.rate),
        path: &property.path,
        share_of_stacks: property.share,
    });
    let elsewhere = export.elsewhere.iter().map(|(args, rate)| ElsewhereJson {
        rate: RateJson::new(rate.name, rate),
        args: by_name(args),
    });
    ExportJson {
        odds,
        file: shown(&call.table.file),
        kind: export.rules.kind,
        is_root: call.table.rolled_by.is_empty(),
        chosen_args: &call.chosen,
        nothing_exact: export.odds.nothing.as_ref().and_then(Figure::fraction),
        or_better: promises.collect(),
        caps: export.caps.iter().map(|&(table, cap)| CapJson { table, cap }).collect(),
        entries,
        properties: properties.collect(),
        elsewhere: elsewhere.collect(),
        gaps: &export.odds.gaps,
    }
}
