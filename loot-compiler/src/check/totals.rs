//! Whether every roll of a table gives a row. Each kind that needs it has its checks in a file.

use super::{first, pick};
use crate::Report;
use crate::model::{Health, Kind, Model, Search, TableId};

pub(super) fn check(model: &mut Model, id: TableId, search: &mut Search, report: &mut Report) {
    let table = &mut model.tables[id];
    if table.health != Health::Whole {
        return;
    }
    table.places = table.rows.iter().filter_map(pick::places).max().unwrap_or(0);
    let (table, errors) = (&model.tables[id], report.error_count());
    if table.rows.is_empty() {
        let odds = if table.kind.shares_odds() { " with a weight of 1" } else { "" };
        let message = format!("this table is empty: give it an entry, such as `Nothing`{odds}");
        table.error(report, None, table.name.span, message);
    } else {
        match table.kind {
            Kind::One => pick::check(table, model.params(id), search, report),
            Kind::All => {}
            Kind::First => first::check(table, report),
        }
    }
    if report.error_count() != errors {
        model.tables[id].health = Health::Damaged;
    }
}
