//! CSV, TSV and the tabs of workbooks, as people really save them: a row for each entry.

mod allow;
mod contents;
mod die;
mod formulas;
pub(crate) mod header;
pub(crate) mod numbers;
pub(crate) mod phrases;
mod pity;
mod row;
mod skipped;
mod table;
mod tables;
mod unit;
mod unread;

use std::collections::HashSet;

use loot_compiler::syntax::ast::Name;
use loot_compiler::syntax::parse::Parsed;
use loot_compiler::{Report, Reported, Span};

use crate::cells::{CUT_OFF, Content, Sheet};
use crate::limits;
use crate::tree::{Tree, operands};
use header::Header;
use numbers::Convention;
pub(crate) use phrases::has_with;
use row::Row;
pub(crate) use skipped::ABOVE_HEADER;
use tables::Tables;
use unread::Unread;
pub use unread::UnreadColumn;

/// Reads the tabs of the workbook with the number `file`. `stem` is as for [`read`], and serves a lone tab.
pub(crate) fn read_tabs(
    tabs: &[Sheet<'_>],
    file: u32,
    stem: Option<&str>,
    tree: &mut Tree,
) -> Parsed<Vec<UnreadColumn>> {
    if tabs.is_empty() {
        let message = "every tab of this workbook is empty or has a name that starts with `#`: add one with a header like `table`, `name`, `weight`";
        return Err(tree.report.error(Span::whole_file(file), message));
    }
    let mut unread = Vec::new();
    for tab in tabs {
        match read(tab, stem.filter(|_| tabs.len() == 1), tree) {
            Ok(columns) => unread.extend(columns),
            Err(Reported) if tree.is_full() => return Err(Reported),
            Err(Reported) => tree.source.incomplete = true,
        }
    }
    Ok(unread)
}

/// Reads one sheet, and gives the columns that it leaves unread. `stem` names the table of a sheet
/// that has no column for that.
pub(crate) fn read(
    sheet: &Sheet<'_>,
    stem: Option<&str>,
    tree: &mut Tree,
) -> Parsed<Vec<UnreadColumn>> {
    let header = Header::find(sheet, stem, &mut tree.report)?;
    let Survey { convention, allow_place, mut tables } = Survey::of(sheet, &header, tree)?;
    let Tree { source, report, .. } = tree;
    let mut unread = Unread::default();
    let (mut allowed_in_sheet, earlier) =
        (HashSet::new(), source.consts.len() + source.types.len());
    each_row(sheet, &header, convention, report, |row, report| {
        let checked = match row.comment {
            Some(at) => skipped::check_comment(&row, at, report),
            None if row.record.row < header.row => {
                skipped::check_title(&row, &tables.names, report)
            }
            None if row.record.is_cut_off(header.width()) => Err(report.error(row.span(), CUT_OFF)),
            None => contents::check(&row, report),
        };
        if checked.is_err() {
            (tables.lost_rows, source.incomplete) = (true, true);
        }
        if checked.is_err() || row.is_skipped() {
            return Ok(());
        }
        if let Some(constant) = row.constant(report) {
            source.incomplete |= constant.is_err();
            source.consts.extend(constant);
            unread.observe(&row, [None; 2], None);
            return Ok(());
        } else if let Some(declared) = row.enum_type(report) {
            source.incomplete |= declared.is_err();
            source.types.extend(declared);
            unread.observe(&row, [None; 2], None);
            return Ok(());
        }
        let faces = header.roll_place().filter(|_| tables.dice.reads(&row));
        let is_entry_or_table = faces.is_some() || row.filled_cells() > 0;
        let (for_sheet, allowed): (Vec<_>, _) = allow::names(&row, allow_place)
            .partition(|name| !is_entry_or_table || allow::is_for_sheet(name));
        let has_allow = !for_sheet.is_empty() || !allowed.is_empty();
        if allowed_in_sheet.len() < limits::FILE_VALUES {
            let is_new = |name: &Name| allowed_in_sheet.insert(name.text.clone());
            source.allowed.extend(for_sheet.into_iter().filter(is_new));
        }
        let errors = report.error_count();
        if is_entry_or_table {
            tables.add(&row, has_allow.then_some(allowed), report);
        }
        if report.error_count() == errors {
            unread.observe(&row, [faces, row.spare_chance()], allow_place);
        }
        Ok(())
    })?;
    if tables.is_empty() && source.consts.len() + source.types.len() == earlier {
        let or_rename = sheet.origin.or_rename();
        let message =
            format!("this sheet has no rows under its header: add one for each entry{or_rename}");
        return Err(report.error(sheet.origin.row(header.row), message));
    }
    tables.finish(source, report);
    Ok(unread.finish(&header, sheet, report))
}

/// What must be known of a whole sheet before any row can be read.
struct Survey {
    convention: Convention,
    /// The place of the column `allow`, if it names warnings.
    allow_place: Option<usize>,
    /// The names of the tables and their use of dice, with no rows yet.
    tables: Tables,
}

impl Survey {
    /// Also counts the sheet towards the limits of `tree`.
    fn of(sheet: &Sheet<'_>, header: &Header, tree: &mut Tree) -> Parsed<Self> {
        let mut convention = Convention::new(header.delimiter);
        let numeric = ["weight", "chance", "pity_step"].map(|column| header.place(column));
        let (allow_place, mut names_warnings) = (allow::place(header), false);
        let mut tables = Tables::default();
        tables.names.elsewhere = tree.named_like_phrases.clone();
        each_row(sheet, header, convention, &mut tree.report, |row, report| {
            if row.is_skipped() {
                return Ok(());
            }
            names_warnings = names_warnings || allow::has_warnings(&row, allow_place);
            if row.filled_cells() == 0 {
                return Ok(());
            }
            tables.observe(&row);
            for &at in numeric.iter().flatten() {
                if row.record.content(at) == Content::Text {
                    convention.observe(row.record.cell(at));
                }
            }
            tree.size.entries += 1;
            for cell in header.known_places().map(|at| row.record.cell(at)) {
                tree.size.values += operands(cell) + 8 * cell.matches(';').take(256).count();
            }
            tree.size.check(row.span(), report)
        })?;
        Ok(Self { convention, allow_place: allow_place.filter(|_| names_warnings), tables })
    }
}

/// Whether some row heads columns of tables, names and odds, or nearly does.
pub(crate) fn is_ours(sheet: &Sheet<'_>) -> bool {
    Header::likeliest(sheet).is_some_and(|header| {
        header.is_ours() || header.is_whole() && needs_no_odds(sheet, &header)
    })
}

/// Whether a row names a kind of table or declares a constant.
fn needs_no_odds(sheet: &Sheet<'_>, header: &Header) -> bool {
    let mut is_found = false;
    _ = each_row(sheet, header, Convention::default(), &mut Report::default(), |row, _| {
        is_found = !row.is_skipped() && row.declares();
        if is_found { Err(Reported) } else { Ok(()) }
    });
    is_found
}

/// Calls `each` with every row but the header and its repeats.
fn each_row(
    sheet: &Sheet<'_>,
    header: &Header,
    convention: Convention,
    report: &mut Report,
    mut each: impl FnMut(Row<'_>, &mut Report) -> Parsed<()>,
) -> Parsed<()> {
    // On a tab, a table often stands some columns in from the edge.
    let unheaded = header.headings.iter().take_while(|heading| heading.is_empty()).count();
    let margin = if sheet.tab_name().is_some() { unheaded } else { 0 };
    let (origin, tables) = (sheet.origin, header.place("table"));
    sheet.each_row(header.delimiter, report, |record, report| {
        if header.is_repeated_by(record) {
            return Ok(());
        }
        let comment = record.comment(margin, tables);
        each(Row { record, header, convention, origin, comment }, report)
    })
}
