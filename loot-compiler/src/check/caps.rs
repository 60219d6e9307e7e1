//! A cap on the stacks that one roll of a table gives.

use super::Checker;
use crate::diagnostic::quoted;
use crate::model::{Model, Pity, Row, TableId};
use crate::syntax::ast;
use crate::{Report, Span, limits};

impl Checker<'_> {
    /// A faulty cap is still a cap, so that the table keeps the type that its callers use.
    pub(super) fn cap(&mut self, id: TableId, written: &ast::Expr) -> u32 {
        self.caps.push((id, written.span));
        self.count(written, "a cap", 1..=limits::STACKS, Some(id)).unwrap_or(limits::STACKS)
    }
}

/// Refuses pity beneath each cap.
pub(super) fn check_pity(model: &Model, caps: &[(TableId, Span)], report: &mut Report) {
    if caps.is_empty() {
        return;
    }
    let mut first_pity: Vec<Option<(&Row, &Pity)>> = vec![None; model.tables.len()];
    for &id in &model.bottom_up {
        let table = &model.tables[id];
        let below = || table.rows.iter().flat_map(Row::inner_tables).find_map(|it| first_pity[it]);
        first_pity[id] = table.pity_rows().next().or_else(below);
    }
    for &(id, span) in caps {
        let Some((row, pity)) = first_pity[id] else { continue };
        let shown = quoted(&row.name.text);
        let message = format!(
            "this cap could cut off what the pity of {shown} guarantees: roll that entry from outside the capped table, or remove the cap"
        );
        model.tables[id].error(report, None, span, message);
        report.other_end(pity.span, format!("the pity of {shown} is here"));
    }
}
