//! CSV and TSV, as people really save them: a row for each entry.

mod header;
mod numbers;
mod records;
mod row;
mod unread;

use std::borrow::Cow;
use std::collections::HashMap;

use header::Header;
use numbers::Convention;
use records::{Record, Records};
use row::Row;

pub use unread::UnreadColumn;
pub(super) use unread::unread_columns;

use super::{Sniff, values};
use crate::diagnostic::{Reported, quoted};
use crate::syntax::ast::{Body, Decoration, Health, Kind, Source, Table};
use crate::syntax::parse::Parsed;
use crate::{Report, Span};

pub(super) fn read(text: &str, file: u32, source: &mut Source, report: &mut Report) -> Parsed<()> {
    let text = with_plain_newlines(text);
    let header = Header::find(&text, file, report)?;
    let mut convention = Convention::default();
    convention.semicolons = header.delimiter == b';';

    let mut values = 0;
    let numeric = ["weight", "chance", "pity_step"].map(|column| header.place(column));
    each_row(&text, &header, file, report, |record, report| {
        numeric
            .iter()
            .filter_map(|&at| record.cells.get(at?))
            .for_each(|cell| convention.observe(cell));
        source.entries += 1;
        let operands =
            |cell: &&str| super::operands(cell) + 8 * cell.matches(';').take(256).count();
        values += header
            .known_places()
            .filter_map(|at| record.cells.get(at))
            .map(operands)
            .sum::<usize>();
        super::within_limits(
            source.entries,
            values,
            Span::File { file, line: record.row, column: 0 },
            report,
        )
    })?;

    let mut sheet = Sheet::default();
    each_row(&text, &header, file, report, |record, report| {
        sheet.add(&Row { record, header: &header, convention, file }, report);
        if report.is_full() { Err(Reported) } else { Ok(()) }
    })?;
    if sheet.tables.is_empty() && !sheet.lost_rows {
        return Err(report.error(
            Span::File { file, line: header.row, column: 0 },
            "this sheet has no rows under its header: add one for each entry",
        ));
    }
    source.incomplete |= sheet.incomplete;
    for Gathered { mut table, .. } in sheet.tables {
        if sheet.lost_rows {
            table.body.health = Health::Damaged;
        }
        source.tables.push(table);
    }
    Ok(())
}

fn with_plain_newlines(text: &str) -> Cow<'_, str> {
    if text.contains('\r') {
        text.replace("\r\n", "\n").replace('\r', "\n").into()
    } else {
        text.into()
    }
}

/// Whether some row heads columns of tables, names and odds, or nearly does.
pub(super) fn sniff(text: &str) -> Sniff {
    Header::likeliest(&with_plain_newlines(text)).map_or(Sniff::Other, |header| header.sniff())
}

fn is_spreadsheet_error(cell: &str) -> bool {
    let has_no_lower_case = || !cell.contains(|c: char| c.is_lowercase() || c == ' ');
    cell == "#N/A" || cell.starts_with('#') && cell.ends_with(['!', '?']) && has_no_lower_case()
}

/// Calls `each` with the rows under the header that are neither empty nor comments.
fn each_row(
    text: &str,
    header: &Header,
    file: u32,
    report: &mut Report,
    mut each: impl FnMut(&Record<'_>, &mut Report) -> Parsed<()>,
) -> Parsed<()> {
    let mut records = Records::new(text, header.delimiter);
    while let Some(record) = records
        .next()
        .map_err(|(line, message)| report.error(Span::File { file, line, column: 0 }, message))?
    {
        let is_empty =
            header.known_places().all(|at| record.cells.get(at).is_none_or(|cell| cell.is_empty()));
        // `#1 Fan` is a name and `#REF!` a broken value: to skip their rows would change the odds.
        let is_comment = record.cells.first().is_some_and(|first| {
            let is_numbered = first.chars().nth(1).is_some_and(|c| c.is_ascii_digit())
                && header.place("table") != Some(0);
            first.starts_with('#') && !is_numbered && !is_spreadsheet_error(first)
        });
        if record.row > header.row && !is_empty && !is_comment && !header.is_repeated_by(&record) {
            each(&record, report)?;
        }
    }
    Ok(())
}

#[derive(Default)]
struct Sheet {
    tables: Vec<Gathered>,
    /// By the [`likeness`] of the name.
    places: HashMap<String, usize>,
    /// Whether a row could not be given to any table, so that no table's total can be judged.
    lost_rows: bool,
    incomplete: bool,
}

/// A table, and what its rows have said about it so far.
struct Gathered {
    table: Table,
    has_kind: bool,
    params: Option<String>,
}

impl Sheet {
    fn add(&mut self, row: &Row<'_>, report: &mut Report) {
        let Some(table) = row.raw("table") else {
            self.lost_rows = true;
            report.error(row.span(), "this row has no `table`: name it on every row, or start the row with `#` if it is a note");
            return;
        };
        let (mark, errors) = (report.mark(), report.error_count());
        let name = row.name(table, report);
        let at = *self.places.entry(likeness(&name.text)).or_insert_with(|| {
            let body = Body { kind: Kind::One, entries: Vec::new(), health: Health::Whole };
            let table = Table {
                name: name.clone(),
                decoration: Decoration::default(),
                allowed: Vec::new(),
                params: Vec::new(),
                body,
            };
            self.tables.push(Gathered { table, has_kind: false, params: None });
            self.tables.len() - 1
        });
        let gathered = &mut self.tables[at];
        if gathered.table.name.text != name.text {
            let message = format!(
                "an earlier row spells this table {}: spell it the same way on every row",
                quoted(&gathered.table.name.text)
            );
            report.error(name.span, message);
        }
        self.incomplete |= gathered.describe(row, report).is_err();

        let entry = row.raw("name").map(|name| row.name(name, report));
        let describes_only = row
            .header
            .known_places()
            .filter(|&at| row.record.cells.get(at).is_some_and(|cell| !cell.is_empty()))
            .count()
            == 1 + ["kind", "params"].iter().filter(|column| row.raw(column).is_some()).count()
            && (row.raw("kind").is_some() || row.raw("params").is_some());
        match (&entry, misalignment(row)) {
            (_, Some(message)) => _ = report.error(row.span(), message),
            (Some(name), None) => gathered.table.body.entries.push(row.entry(name.clone(), report)),
            (None, None) if describes_only => {}
            (None, None) => {
                report.error(row.span(), "this row has no `name`: write one, `Nothing` for no item, or start the row with `#` if it is a note");
            }
        }
        if report.error_count() != errors {
            gathered.table.body.health = Health::Damaged;
        }
        report.attribute(mark, &name.text, entry.as_ref().map(|name| name.text.as_str()));
    }
}

/// A table's name without what is easily mistyped. Such a slip would otherwise move its row to a
/// new table, and silently change the odds of the rest.
fn likeness(name: &str) -> String {
    let narrow = |character: char| match character {
        '！'..='～' => char::from((u32::from(character) - 0xfee0) as u8),
        _ => character,
    };
    let letters =
        name.chars().map(narrow).filter(|c| !c.is_whitespace()).flat_map(char::to_lowercase);
    letters.collect::<String>().trim_end_matches(['.', ',', ';', ':']).into()
}

/// Why a row's cells may not stand under their headings, as after an unquoted `1/16,384`.
fn misalignment(row: &Row<'_>) -> Option<String> {
    let (cells, headings) = (&row.record.cells, &row.header.headings);
    let headed =
        headings.iter().rposition(|heading| !heading.is_empty()).map_or(0, |last| last + 1);
    let has_stray = |from: usize| cells.iter().skip(from).any(|cell| !cell.is_empty());
    let is_digit = |c: char| c.is_ascii_digit();
    let split = cells.windows(2).find(|pair| {
        pair[0].ends_with(is_digit) && pair[1].starts_with(is_digit) && row.header.delimiter == b','
    });
    let is_long = cells.len() > headings.len()
        || cells.get(headed).is_some_and(|cell| cell.starts_with(is_digit));
    match split {
        Some(pair) if is_long => Some(format!(
            "this row has more cells than the header, perhaps because {} is split at its comma: put it in quotes, or remove the extra cell",
            quoted(&pair.join(","))
        )),
        _ => has_stray(headings.len()).then(|| {
            format!("this row has {} cells and the header {}: put any value with a separator in quotes, or add a heading", cells.len(), headings.len())
        }),
    }
}

impl Gathered {
    /// Takes the table's kind and parameters from a row. Any row may give them, and all must agree.
    fn describe(&mut self, row: &Row<'_>, report: &mut Report) -> Parsed<()> {
        if let Some((kind, span)) = row.kind(report) {
            if !std::mem::replace(&mut self.has_kind, true) {
                self.table.body.kind = kind;
            } else if kind != self.table.body.kind {
                report.error(span, "an earlier row gives this table the other kind: make them agree, or use two tables");
            }
        }
        let Some((text, span)) = row.cell("params") else { return Ok(()) };
        let text = text.replace(';', ",");
        let squeezed: String = text.split_whitespace().collect();
        match &self.params {
            Some(earlier) if *earlier == squeezed => {}
            Some(_) => {
                _ = report.error(
                    span,
                    "an earlier row gives this table other `params`: list them all, on one row",
                )
            }
            None => {
                self.params = Some(squeezed);
                self.table.params = values::parse(&text, span, report, |parser| {
                    parser.separated(|parser| parser.param())
                })?;
            }
        }
        Ok(())
    }
}
