//! What `unique` can pick from, and how many picks it can ask for.

use super::coverage;
use crate::Report;
use crate::diagnostic::quoted;
use crate::model::{AmountForm, Health, Kind, Model, Rolls, Search};

pub(super) fn check(model: &Model, search: &mut Search, report: &mut Report) {
    // One search for each table answers all the rows that pick from it.
    let mut most_wanted = vec![0; model.tables.len()];
    for row in model.tables.iter().flat_map(|table| &table.rows).filter(|row| row.is_unique()) {
        if let Some((id, count)) = row.nested_table().zip(row.amount()) {
            most_wanted[id] = most_wanted[id].max(count.bounds().most as usize);
        }
    }
    let mut capacities = vec![None; model.tables.len()];
    for table in &model.tables {
        for row in &table.rows {
            let Some(&Rolls { unique: true, ref count, span }) = row.rolls() else { continue };
            let Some((id, target)) = row.nested_table().map(|id| (id, &model.tables[id])) else {
                table.error(
                    report,
                    Some(row),
                    span,
                    "`unique` needs a table of this `loot_table!`: declare it here",
                );
                continue;
            };
            let capacity = *capacities[id].get_or_insert_with(|| {
                let rows: Vec<_> = target.rows.iter().collect();
                coverage::picks_supplied(&rows, model.params(id), most_wanted[id], search)
            });
            let shown = quoted(&target.path);
            let most = count.bounds().most;
            let message = match target.kind {
                Kind::All => format!(
                    "`unique` removes what was picked, and {shown} rolls every entry: remove `unique`"
                ),
                Kind::First => format!(
                    "`unique` shares out the odds of what was picked, and {shown} tries its entries in order: remove `unique`, or pick from a table of weights"
                ),
                Kind::One if target.cap.is_some() => format!(
                    "`unique` cannot pick from {shown}, which has a cap: remove one or the other"
                ),
                Kind::One if !target.counters.is_empty() => format!(
                    "`unique` cannot pick from {shown}, which has pity: remove one or the other"
                ),
                Kind::One if target.health == Health::Whole && most as usize > capacity => {
                    let fewer = match count.form() {
                        AmountForm::Range(_) => "ask for fewer".into(),
                        _ => format!("bound the number with `min(.., {capacity})`"),
                    };
                    format!(
                        "this asks for {most} unique picks, and {shown} can always give only {capacity}: {fewer}, or give it a `Nothing`, which takes a share of every pick"
                    )
                }
                Kind::One => continue,
            };
            table.error(report, Some(row), span, message);
            if target.owner == id {
                report.other_end(target.name.span, format!("the table {shown} is declared here"));
            }
        }
    }
}
