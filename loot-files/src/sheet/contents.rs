//! The cells of a workbook that hold neither text nor a number.

use loot_compiler::syntax::parse::Parsed;
use loot_compiler::{Report, Reported, quoted};

use super::row::Row;
use crate::cells::grid::{Content, UNSAVED};

/// Names the cells of a row that should be read and cannot be.
pub(super) fn check(row: &Row<'_>, report: &mut Report) -> Parsed<()> {
    if row.record.contents.is_empty() {
        return Ok(());
    }
    let (mark, errors) = (report.mark(), report.error_count());
    let describes_table =
        |at| ["table", "kind", "params"].iter().any(|column| row.header.place(column) == Some(at));
    let has_faces = |_: &usize| row.lacks_odds();
    let others = row.header.roll_place().filter(has_faces).into_iter().chain(row.spare_chance());
    for at in row.header.known_places().chain(others) {
        let shown = || quoted(row.record.cells[at]);
        let message = match row.record.content(at) {
            Content::Text | Content::Number | Content::Fraction | Content::Blanked => continue,
            Content::MergedDown if describes_table(at) => continue,
            Content::MergedDown | Content::MergedAcross => {
                "this cell is merged with another, so it is unclear what it holds: unmerge them and give each its own value, or start the row with `#` if it is a note".into()
            }
            Content::UnclearNumber => {
                "this cell's format leaves in doubt what its number stands for: give it a plain format".into()
            }
            Content::Date => format!(
                "this cell holds the date {}, which is what a spreadsheet makes of `1/8` or `1-3`: format the column as text, and type it again",
                shown()
            ),
            Content::Time => format!(
                "this cell holds the time {}, which is what a spreadsheet makes of `1:20`: format the column as text, and type it again, with a chance like `1/20`",
                shown()
            ),
            Content::Error => format!("{} is a spreadsheet's error, not a value: mend the cell", shown()),
            Content::Unsaved => UNSAVED.into(),
        };
        report.error(row.cell_span(at), message);
    }
    let name = |column| {
        let is_text = matches!(
            row.record.content(row.header.place(column)?),
            Content::Text | Content::MergedDown
        );
        row.raw(column).filter(|_| is_text).map(|cell| cell.text)
    };
    if report.error_count() == errors {
        return Ok(());
    }
    if let Some(table) = name("table") {
        report.attribute(mark, table, name("name"));
    }
    Err(Reported)
}
