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
mod tables;
mod unread;

use std::borrow::Cow;
use std::collections::HashSet;

use grid::Content;
use header::Header;
use kind::Gathered;
use numbers::Convention;
pub(super) use origin::Origin;
pub(super) use phrases::after_with;
pub use prices::Prices;
use records::{Cells, Record};
use row::Row;
use tables::{Sheet, likeness};
use unread::Unread;
pub use unread::UnreadColumn;

use loot_compiler::syntax::ast::{Const, Health, Name, Source};
use loot_compiler::syntax::parse::Parsed;
use loot_compiler::{Report, Reported};

use super::{Sniff, values};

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
