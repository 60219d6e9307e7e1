//! `.xlsx` workbooks: each tab is a sheet.

mod number;
mod package;
mod tab;

use calamine::{Reader, Xlsx};

use package::Metered;
pub(super) use package::{size, tab_name};
use tab::Room;

use loot_compiler::syntax::ast::Source;
use loot_compiler::syntax::parse::Parsed;
use loot_compiler::{Report, Reported, Span, grouped};

use super::sheet::Origin;
use super::sheet::grid::Grid;
use super::{Sniff, UnreadColumn};
use crate::limits;

type Book<'a> = Xlsx<Metered<'a>>;

/// Why a workbook cannot be read any further.
struct Refusal {
    span: Span,
    message: String,
}

struct Tab {
    name: String,
    origin: Origin,
    grid: Grid,
}

pub(super) fn read(
    bytes: &[u8],
    file: u32,
    source: &mut Source,
    report: &mut Report,
) -> Parsed<Vec<UnreadColumn>> {
    let tabs =
        tabs(bytes, file).map_err(|Refusal { span, message }| report.error(span, message))?;
    if tabs.is_empty() {
        let message = "every tab of this workbook is empty or has a name that starts with `#`: add one with a header like `table`, `name`, `weight`";
        return Err(report.error(Span::File { file, line: 0, column: 0, is_loot: false }, message));
    }
    let mut unread = Vec::new();
    for Tab { name, origin, grid } in tabs {
        match grid.read(origin, source, report) {
            Ok(columns) => unread.extend(
                columns
                    .into_iter()
                    .map(|column| UnreadColumn { tab: Some(name.clone()), ..column }),
            ),
            Err(Reported) if super::must_stop(source, report) => {
                return Err(Reported);
            }
            Err(Reported) => source.incomplete = true,
        }
    }
    Ok(unread)
}

/// The cells of the tabs that are not skipped.
pub(super) fn grids(bytes: &[u8], file: u32, report: &mut Report) -> Parsed<Vec<(Origin, Grid)>> {
    let tabs =
        tabs(bytes, file).map_err(|Refusal { span, message }| report.error(span, message))?;
    Ok(tabs.into_iter().map(|tab| (tab.origin, tab.grid)).collect())
}

/// A workbook that cannot be opened may hold tables, so it is never passed over.
pub(super) fn sniff(bytes: &[u8]) -> Sniff {
    let Ok(tabs) = tabs(bytes, 0) else { return Sniff::NearlyTables };
    let found: Vec<_> = tabs.iter().map(|tab| tab.grid.sniff()).collect();
    let best = [Sniff::Tables, Sniff::NearlyTables].into_iter().find(|best| found.contains(best));
    best.unwrap_or(Sniff::Other)
}

/// The tabs that are not skipped.
fn tabs(bytes: &[u8], file: u32) -> Result<Vec<Tab>, Refusal> {
    let refuse = |message| Refusal {
        span: Span::File { file, line: 0, column: 0, is_loot: false },
        message,
    };
    let package = package::inspect(bytes).map_err(refuse)?;
    let mut book: Book<'_> =
        Xlsx::new(Metered::new(bytes)).map_err(|error| refuse(package::damaged(error)))?;
    let names = book.sheet_names();
    if names.len() > limits::TABS {
        let limit = grouped(limits::TABS);
        return Err(refuse(format!("this workbook passes the limit of {limit} tabs: split it")));
    }
    let (mut tabs, mut room) = (Vec::new(), Room::default());
    for (index, name) in names.into_iter().enumerate() {
        if !name.trim_start().starts_with('#') {
            let origin = Origin::tab(file, index);
            let grid = tab::read(&mut book, &name, origin, package.awaits_calculation, &mut room)?;
            tabs.extend(grid.map(|grid| Tab { name, origin, grid }));
        }
    }
    Ok(tabs)
}
