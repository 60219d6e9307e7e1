//! `.xlsx` workbooks: each tab is a sheet.

mod number;
mod package;
mod tab;

use calamine::{Reader, Xlsx};
use loot_compiler::syntax::parse::Parsed;
use loot_compiler::{Report, Span, grouped};

use crate::cells::{Origin, Sheet};
use crate::limits;
use package::Metered;
pub(crate) use package::{size, tab_name};
use tab::Usage;

type Book<'a> = Xlsx<Metered<'a>>;

/// The tabs that have cells, and whose names do not start with `#`.
pub(crate) fn tabs(bytes: &[u8], file: u32, report: &mut Report) -> Parsed<Vec<Sheet<'static>>> {
    let mut refuse = |message: String| report.error(Span::whole_file(file), message);
    let package = package::inspect(bytes).map_err(&mut refuse)?;
    let mut book: Book<'_> =
        Xlsx::new(Metered::new(bytes)).map_err(|error| refuse(package::damaged(error)))?;
    let names = book.sheet_names();
    if names.len() > limits::TABS {
        let limit = grouped(limits::TABS);
        return Err(refuse(format!("this workbook passes the limit of {limit} tabs: split it")));
    }
    let (mut tabs, mut usage) = (Vec::new(), Usage::default());
    for (index, name) in names.into_iter().enumerate() {
        if !name.trim_start().starts_with('#') {
            let origin = Origin::tab(file, index);
            let grid = tab::read(&mut book, &name, origin, &package, &mut usage)
                .map_err(|refusal| report.error(refusal.span, refusal.message))?;
            tabs.extend(grid.map(|grid| Sheet::tab(name, origin, grid)));
        }
    }
    Ok(tabs)
}
