//! The columns of a row's pity.

use loot_compiler::syntax::ast::Pity;
use loot_compiler::{Report, quoted};

use super::phrases::Names;
use super::row::Row;
use crate::values::Value;

impl Row<'_> {
    /// Several ramps are written as lists, with `;` between the values.
    pub(super) fn pity(&self, names: &Names, report: &mut Report) -> Option<Vec<Pity>> {
        let steady =
            self.cell("pity_steady").filter(|cell| !is_one_of(cell, &["false", "no", "0"]));
        let others = ["pity_by", "pity_from", "pity_step", "pity_reset_by", "pity_counter"]
            .map(|column| self.cell(column));
        let span = others.iter().flatten().chain(&steady).next()?.span;
        let [by, from, step, reset_by, counter] = others;
        let errors = report.error_count();

        let mut first = Pity { steady: steady.is_some(), ..Pity::at(span) };
        if let Some(cell) = steady.filter(|cell| !is_one_of(cell, &["true", "yes", "1", "x"])) {
            let advice = "write `yes`, or leave the cell empty";
            report.error(
                cell.span,
                format!("{} is neither true nor false: {advice}", quoted(cell.text)),
            );
        }
        first.by = by.map(|by| self.count(by, report));
        first.counter = counter.map(|counter| self.name(counter, report));
        if let Some((cell, table)) = reset_by.zip(self.raw("table")) {
            for (sibling, is_better) in names.siblings(table.text, cell.text) {
                let list = if is_better { &mut first.or_better } else { &mut first.reset_by };
                list.push(self.name(cell.spelt(&sibling), report));
            }
        }
        let mut all = vec![first];
        let (mut froms, mut steps) = (list(from), list(step));
        let ramps = std::iter::from_fn(|| Some((froms.next(), steps.next())));
        for (from, step) in ramps.take_while(|(from, step)| from.is_some() || step.is_some()) {
            let from = from.map(|from| self.count(from, report));
            let step = step.map(|step| self.odds_in(step, Some(self.scale("pity_step")), report));
            all.push(Pity { from, step, ..Pity::at(span) });
        }
        all[0].damaged = report.error_count() != errors;
        Some(all)
    }
}

fn is_one_of(cell: &Value<'_>, words: &[&str]) -> bool {
    words.iter().any(|word| cell.text.eq_ignore_ascii_case(word))
}

/// The values between the `;`s of a cell.
fn list(cell: Option<Value<'_>>) -> impl Iterator<Item = Value<'_>> {
    cell.into_iter().flat_map(|cell| {
        cell.text.split(';').take(256).map(move |text| Value::new(text.trim(), cell.span))
    })
}
