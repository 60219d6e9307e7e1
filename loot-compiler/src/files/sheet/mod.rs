//! CSV, TSV and the tabs of workbooks, as people really save them: a row for each entry.

mod allow;
mod die;
mod formulas;
#[cfg_attr(not(feature = "workbooks"), allow(dead_code))]
pub(super) mod grid;
mod header;
mod kind;
mod looks;
mod numbers;
mod origin;
mod phrases;
mod prices;
mod records;
mod row;
mod unread;

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};

use die::Dice;
use grid::Content;
use header::Header;
use kind::Gathered;
use numbers::Convention;
pub(super) use origin::Origin;
use phrases::Names;
pub use prices::Prices;
use records::{Cells, Record};
use row::Row;

pub(super) use phrases::after_with;
use unread::Unread;
pub use unread::UnreadColumn;

use super::Sniff;
use super::values;
use crate::diagnostic::{Reported, quoted};
use crate::syntax::ast::{Body, Const, Decoration, Health, Kind, Name, Source, Table};
use crate::syntax::parse::Parsed;
use crate::{Lint, Report};

pub(super) fn read(
    text: &str,
    file: u32,
    source: &mut Source,
    report: &mut Report,
) -> Parsed<Vec<UnreadColumn>> {
    read_cells(Cells::Text(&with_plain_newlines(text)), Origin::file(file), source, report)
}

fn read_cells(
    cells: Cells<'_>,
    origin: Origin,
    source: &mut Source,
    report: &mut Report,
) -> Parsed<Vec<UnreadColumn>> {
    let header = Header::find(cells, origin, report)?;
    let mut convention = Convention::default();
    // Nothing in a workbook says how its author writes decimals in text.
    convention.semicolons = header.delimiter == b';' || matches!(cells, Cells::Grid(_));

    let numeric = ["weight", "chance", "pity_step"].map(|column| header.place(column));
    let (allow_place, mut names_warnings) = (allow::place(&header), false);
    let mut sheet = Sheet::default();
    each_row(cells, &header, origin, report, |record, report| {
        names_warnings = names_warnings
            || allow_place.is_some_and(|at| allow::are_warnings(&allow::names(record, at, origin)));
        if header.finds_nothing_in(record) {
            return Ok(());
        }
        let row = Row { record, header: &header, convention, origin, stray_odds: None };
        sheet.names.observe(&row);
        sheet.dice.observe(&row);
        numeric
            .iter()
            .flatten()
            .filter(|&&at| record.content(at) == Content::Text)
            .filter_map(|&at| record.cells.get(at))
            .for_each(|cell| convention.observe(cell));
        source.entries += 1;
        let operands =
            |cell: &&str| super::operands(cell) + 8 * cell.matches(';').take(256).count();
        source.values += header
            .known_places()
            .filter_map(|at| record.cells.get(at))
            .map(operands)
            .sum::<usize>();
        super::within_limits(source.entries, source.values, origin.row(record.row), report)
    })?;

    let allow_place = allow_place.filter(|_| names_warnings);
    let mut unread = Unread::new(&header, allow_place);
    sheet.names.elsewhere = source.named_like_phrases.clone();
    let (mut allowed_in_sheet, earlier_consts) = (HashSet::new(), source.consts.len());
    each_row(cells, &header, origin, report, |record, report| {
        let row = Row { record, header: &header, convention, origin, stray_odds: None };
        if grid::check(&row, report).is_err() {
            (sheet.lost_rows, sheet.incomplete) = (true, true);
            return if report.is_full() { Err(Reported) } else { Ok(()) };
        }
        if let Some(constant) = constant(&row, report) {
            source.incomplete |= constant.is_none();
            source.consts.extend(constant);
            return if report.is_full() { Err(Reported) } else { Ok(()) };
        }
        let faces = header.roll_place().filter(|_| sheet.dice.reads(&row));
        let is_entry_or_table = faces.is_some() || !header.finds_nothing_in(record);
        let (for_sheet, allowed): (Vec<_>, _) = allow_place
            .into_iter()
            .flat_map(|at| allow::names(record, at, origin))
            .partition(|name| !is_entry_or_table || allow::is_for_sheet(name));
        let has_allow = !for_sheet.is_empty() || !allowed.is_empty();
        if allowed_in_sheet.len() < crate::limits::FILE_VALUES {
            let is_new = |name: &Name| allowed_in_sheet.insert(name.text.clone());
            source.allowed.extend(for_sheet.into_iter().filter(is_new));
        }
        if is_entry_or_table {
            // A column that groups rows by their own table or sub-table says nothing new.
            let is_other_table = |cell: &str| {
                let is_in = |column| row.raw(column).is_some_and(|(own, _)| own == cell);
                sheet.names.tables.contains(cell) && !is_in("table") && !is_in("subtable")
            };
            let lacks_odds = row.lacks_odds() && faces.is_none();
            let stray_odds = unread.observe(record, lacks_odds, faces, is_other_table);
            sheet.add(&Row { stray_odds, ..row }, has_allow.then_some(allowed), report);
        }
        if report.is_full() { Err(Reported) } else { Ok(()) }
    })?;
    if sheet.tables.is_empty() && !sheet.lost_rows && source.consts.len() == earlier_consts {
        return Err(report.error(
            origin.row(header.row),
            format!(
                "this sheet has no rows under its header: add one for each entry{}",
                origin.or_rename()
            ),
        ));
    }
    source.incomplete |= sheet.incomplete;
    for Gathered { mut table, .. } in sheet.tables {
        if sheet.lost_rows {
            table.body.health = Health::Damaged;
        } else if table.body.health == Health::Whole {
            let mark = report.mark();
            sheet.dice.check(&likeness(&table.name.text), report);
            report.attribute(mark, &table.name.text, None);
        }
        source.tables.push(table);
    }
    Ok(unread.finish(origin, report))
}

/// Reads a row that holds only something like `const FLINT = [10, 7, 4, 1]`, under `table`. The
/// inner `None` is for one with an error.
fn constant(row: &Row<'_>, report: &mut Report) -> Option<Option<Const>> {
    let (cell, span) = row.raw("table").filter(|_| row.filled_cells() == 1)?;
    let text = numbers::plain(cell);
    let (word, declaration) = text.split_once(' ')?;
    let (name, value) =
        declaration.split_once('=').filter(|_| word.eq_ignore_ascii_case("const"))?;
    Some(match row.convention.odds(value.trim_end_matches(';'), numbers::Role::Weight) {
        Ok(value) => values::constant((name.trim(), span), (&value, span), report),
        Err(message) => {
            report.error(span, message);
            None
        }
    })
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
    sniff_cells(Cells::Text(&with_plain_newlines(text)))
}

fn sniff_cells(cells: Cells<'_>) -> Sniff {
    let Some(header) = Header::likeliest(cells) else { return Sniff::Other };
    match header.sniff() {
        Sniff::Other if header.is_whole() && needs_no_odds(cells, &header) => Sniff::Tables,
        sniff => sniff,
    }
}

/// Whether a row names a kind of table or declares a constant.
fn needs_no_odds(cells: Cells<'_>, header: &Header) -> bool {
    let (mut is_found, convention, origin) = (false, Convention::default(), Origin::file(0));
    _ = each_row(cells, header, origin, &mut Report::default(), |record, report| {
        let row = Row { record, header, convention, origin, stray_odds: None };
        is_found = row.raw("kind").is_some_and(|(cell, _)| kind::split(cell).is_some())
            || constant(&row, report).is_some();
        if is_found { Err(Reported) } else { Ok(()) }
    });
    is_found
}

fn is_spreadsheet_error(cell: &str) -> bool {
    let has_no_lower_case = || !cell.contains(|c: char| c.is_lowercase() || c == ' ');
    cell == "#N/A" || cell.starts_with('#') && cell.ends_with(['!', '?']) && has_no_lower_case()
}

/// Calls `each` with the rows under the header that are not comments.
fn each_row(
    cells: Cells<'_>,
    header: &Header,
    origin: Origin,
    report: &mut Report,
    mut each: impl FnMut(&Record<'_>, &mut Report) -> Parsed<()>,
) -> Parsed<()> {
    let mut records = cells.records(header.delimiter);
    // On a tab, a table often stands some columns in from the edge.
    let margin = match cells {
        Cells::Text(_) => 0,
        Cells::Grid(_) => header.headings.iter().take_while(|heading| heading.is_empty()).count(),
    };
    while let Some(record) =
        records.next().map_err(|(line, message)| report.error(origin.row(line), message))?
    {
        // `#1 Fan` is a name and `#REF!` a broken value: to skip their rows would change the odds.
        let first =
            record.cells.iter().take(margin + 1).enumerate().find(|(_, cell)| !cell.is_empty());
        let is_comment = first.is_some_and(|(at, first)| {
            let is_numbered = first.chars().nth(1).is_some_and(|c| c.is_ascii_digit())
                && header.place("table") != Some(at);
            first.starts_with('#')
                && !is_numbered
                && !is_spreadsheet_error(first)
                && record.content(at) != Content::Error
        });
        if record.row > header.row && !is_comment && !header.is_repeated_by(&record) {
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
    names: Names,
    dice: Dice,
}

impl Sheet {
    /// `allowed` is there if the row has an `allow`.
    fn add(&mut self, row: &Row<'_>, allowed: Option<Vec<Name>>, report: &mut Report) {
        let Some(table) = row.raw("table") else {
            self.lost_rows = true;
            report.error(row.span(), "this row has no `table`: name it on every row, or start the row with `#` if it is a note");
            return;
        };
        let (mark, errors) = (report.mark(), report.error_count());
        let name = row.name(table, report);
        let key = likeness(&name.text);
        let at = *self.places.entry(key.clone()).or_insert_with(|| {
            let body = Body { kind: Kind::One, entries: Vec::new(), health: Health::Whole };
            let table = Table {
                cap: None,
                name: name.clone(),
                decoration: Decoration::default(),
                allowed: Vec::new(),
                params: Vec::new(),
                body,
            };
            self.tables.push(Gathered::new(table));
            self.tables.len() - 1
        });
        let gathered = &mut self.tables[at];
        if gathered.table.name.text != name.text {
            let message = format!(
                "an earlier row spells this table {}: spell it the same way on every row",
                quoted(&gathered.table.name.text)
            );
            report.error(name.span, message);
            report.other_end(gathered.table.name.span, "the earlier spelling is here");
        }
        self.incomplete |= gathered.describe(row, report).is_err();

        let entry = row.raw("name").map(|name| row.name(name, report));
        let is_on_die = self.dice.reads(row);
        let describes_only = row.filled_cells()
            == 1 + ["kind", "params"].iter().filter(|column| row.raw(column).is_some()).count()
            && (row.raw("kind").is_some() || row.raw("params").is_some() || allowed.is_some())
            && !(is_on_die && row.roll().is_some());
        let mut allowed = allowed.unwrap_or_default();
        match (&entry, misalignment(row)) {
            (_, Some(message)) => _ = report.error(row.span(), message),
            (Some(name), None) => {
                if is_on_die {
                    // Rows that differ in their faces are no repeats, though their weights agree.
                    allowed.push(values::warning_name(Lint::RepeatedRow.name(), name.span));
                }
                let faces = self.dice.odds(&key, row, report);
                let entry = row.entry(name.clone(), faces, allowed, &self.names, report);
                gathered.table.body.entries.push(entry);
            }
            (None, None) if describes_only => gathered.table.allowed.extend(allowed),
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
