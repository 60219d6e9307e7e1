//! What `unique` can pick from, and how many picks it can ask for.

use crate::Report;
use crate::diagnostic::quoted;
use crate::model::{AmountForm, Gives, Health, Kind, Model, Rolls};

pub(super) fn check(model: &Model, report: &mut Report) {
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
                let is_sure = |rows: &&Vec<usize>| rows.iter().any(|&at| target.rows[at].is_sure());
                let never_runs_out = target
                    .rows
                    .iter()
                    .any(|row| row.is_sure() && matches!(row.gives, Gives::Nothing));
                if never_runs_out {
                    usize::MAX
                } else {
                    target.entries().iter().filter(is_sure).count()
                }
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
