//! One row of a sheet as an entry.

use super::header::Header;
use super::numbers::{Convention, Role, plain};
use super::records::Record;
use crate::diagnostic::{Reported, quoted};
use crate::files::values;
use crate::numbers::Decimal;
use crate::syntax::ast::{Amount, Entry, Expr, ExprForm, Kind, Name, Nested, Odds, Pity, Rolls};
use crate::{Report, Span};

pub(super) struct Row<'a> {
    pub(super) record: &'a Record<'a>,
    pub(super) header: &'a Header,
    pub(super) convention: Convention,
    pub(super) file: u32,
}

pub(super) type Cell<'a> = (&'a str, Span);

fn is_just(range: &Amount, values: &[u64]) -> bool {
    let is_value = |bound: &Expr| matches!(bound.form, ExprForm::Number(number) if values.iter().any(|&value| number == Decimal::whole(value)));
    is_value(&range.low) && range.high.as_ref().is_none_or(is_value)
}

impl<'a> Row<'a> {
    pub(super) fn span(&self) -> Span {
        Span::File { file: self.file, line: self.record.row, column: 0 }
    }

    /// A cell that is not empty.
    pub(super) fn raw(&self, column: &str) -> Option<Cell<'a>> {
        let at = self.header.place(column)?;
        let text = self.record.cells.get(at).filter(|text| !text.is_empty())?;
        Some((text, Span::File { file: self.file, line: self.record.row, column: at as u32 + 1 }))
    }

    /// A cell that is neither empty nor a placeholder for empty.
    pub(super) fn cell(&self, column: &str) -> Option<Cell<'a>> {
        self.raw(column).filter(|(text, _)| !["-", "–", "—", "n/a", "N/A"].contains(text))
    }

    pub(super) fn name(&self, (text, span): Cell<'_>, report: &mut Report) -> Name {
        if super::is_spreadsheet_error(text) {
            report.error(
                span,
                format!("{} is a spreadsheet's error, not a name: mend the cell", quoted(text)),
            );
        }
        values::name(&text.replace(['\u{a0}', '\u{202f}'], " "), span, report)
    }

    pub(super) fn kind(&self, report: &mut Report) -> Option<(Kind, Span)> {
        let (text, span) = self.cell("kind")?;
        match text.to_ascii_lowercase().replace([' ', '_', '-'], "").as_str() {
            "oneof" => Some((Kind::One, span)),
            "allof" => Some((Kind::All, span)),
            _ => {
                report.error(
                    span,
                    format!("the kind {} is unknown: write `one_of` or `all_of`", quoted(text)),
                );
                None
            }
        }
    }

    pub(super) fn entry(&self, name: Name, report: &mut Report) -> Entry {
        let mut entry = Entry::named(name);
        entry.odds = self.odds(report);
        entry.guard = self
            .cell("if")
            .map(|(text, span)| Box::new(values::expression(&spelt_booleans(text), span, report)));
        entry.nested = self.nested(report).map(Box::new);
        let rolls = self.cell("rolls").map(|(text, span)| match self.convention.range(text) {
            Ok(text) => values::rolls(&text, span, report),
            Err(message) => Rolls { count: invalid_range(span, message, report), unique: false },
        });
        // A column that is filled all the way down says 1 where it does not apply.
        let is_leaf = entry.nested.is_none();
        entry.rolls = rolls.filter(|rolls| !is_leaf || !is_just(&rolls.count, &[1])).map(Box::new);
        let idle: &[u64] = if entry.name.text.eq_ignore_ascii_case("nothing") {
            &[0, 1]
        } else if is_leaf {
            &[]
        } else {
            &[1]
        };
        entry.quantity =
            self.quantity(report).filter(|quantity| !is_just(quantity, idle)).map(Box::new);
        if let Some(ident) = self.cell("ident") {
            entry.extras.get_or_insert_default().ident = Some(self.name(ident, report));
        }
        if let Some(pity) = self.pity(report) {
            entry.extras.get_or_insert_default().pity = pity;
        }
        entry
    }

    fn odds(&self, report: &mut Report) -> Option<Odds> {
        let (column, (text, span)) = match (self.cell("weight"), self.cell("chance")) {
            (Some(_), Some((_, span))) => {
                let message = "this row has both a weight and a chance: empty one, or head a worked-out column `# chance`";
                report.error(span, message);
                return Some(Odds::invalid(span));
            }
            (Some(weight), None) => ("weight", weight),
            (None, Some(chance)) => ("chance", chance),
            (None, None) => {
                let (text, span) = self.raw("weight").or(self.raw("chance"))?;
                report.error(
                    span,
                    format!(
                        "{} could mean never or always: write `0%`, `Always` or a weight",
                        quoted(text)
                    ),
                );
                return Some(Odds::invalid(span));
            }
        };
        (!text.eq_ignore_ascii_case("always")).then(|| self.odds_in(column, text, span, report))
    }

    fn odds_in(&self, column: &str, text: &str, span: Span, report: &mut Report) -> Odds {
        match self
            .convention
            .odds(text, if column == "weight" { Role::Weight } else { Role::Percent })
        {
            Ok(text) if column == "weight" => values::weight(&text, span, report),
            Ok(text) => values::chance(&text, span, self.header.is_percent(column), report),
            Err(message) => {
                report.error(span, message);
                Odds::invalid(span)
            }
        }
    }

    fn range(&self, (text, span): Cell<'_>, report: &mut Report) -> Amount {
        match self.convention.range(text) {
            Ok(text) => values::quantity(&text, span, report),
            Err(message) => invalid_range(span, message, report),
        }
    }

    fn count(&self, cell: Cell<'_>, report: &mut Report) -> Expr {
        match self.range(cell, report) {
            Amount { low, high: None, .. } => low,
            Amount { span, .. } => {
                invalid_range(span, "this column takes one number, not a range".into(), report).low
            }
        }
    }

    fn quantity(&self, report: &mut Report) -> Option<Amount> {
        Some(match (self.cell("quantity"), self.cell("min"), self.cell("max")) {
            (None, None, None) => return None,
            (Some(quantity), None, None) => self.range(quantity, report),
            (None, Some(min), Some(max)) => Amount {
                low: self.count(min, report),
                high: Some(self.count(max, report)),
                span: min.1,
            },
            (Some((_, span)), ..) => invalid_range(
                span,
                "this row has both `quantity` and `min` or `max`: empty one".into(),
                report,
            ),
            (None, Some((_, span)), None) | (None, None, Some((_, span))) => invalid_range(
                span,
                "`min` and `max` go together: fill in both, even if they are equal".into(),
                report,
            ),
        })
    }

    fn nested(&self, report: &mut Report) -> Option<Nested> {
        let args = self.cell("args").map(|(text, span)| {
            let args =
                values::parse(&spelt_booleans(text).replace(';', ","), span, report, |parser| {
                    parser.separated(|parser| parser.expression())
                });
            (args.unwrap_or_else(|Reported| vec![Expr::invalid(span)]), span)
        });
        match (self.cell("subtable"), args) {
            (Some(table), args) => Some(Nested::Named(
                self.name(table, report),
                args.map(|(args, _)| args).unwrap_or_default(),
            )),
            (None, Some((_, span))) => {
                report.error(span, "`args` go to a `subtable`, and this row has none: remove them");
                None
            }
            (None, None) => None,
        }
    }

    /// Several ramps are written as lists, with `;` between the values.
    fn pity(&self, report: &mut Report) -> Option<Vec<Pity>> {
        let steady = self
            .cell("pity_steady")
            .filter(|(text, _)| !["false", "no", "0"].contains(&text.to_lowercase().as_str()));
        let others = ["pity_by", "pity_from", "pity_step", "pity_reset_by", "pity_counter"]
            .map(|column| self.cell(column));
        let span = others.iter().flatten().chain(&steady).next()?.1;
        let [by, from, step, reset_by, counter] = others;
        let errors = report.error_count();
        let list = |cell: Option<Cell<'a>>, separators: &'static [char]| {
            cell.into_iter().flat_map(move |(text, span)| {
                text.split(separators).take(256).map(move |text| (text.trim(), span))
            })
        };

        let mut first = Pity::at(span);
        first.steady = steady.is_some();
        if let Some((text, span)) = steady
            .filter(|(text, _)| !["true", "yes", "1", "x"].contains(&text.to_lowercase().as_str()))
        {
            report.error(
                span,
                format!(
                    "{} is neither true nor false: write `yes`, or leave the cell empty",
                    quoted(text)
                ),
            );
        }
        first.by = by.map(|by| self.count(by, report));
        first.counter = counter.map(|counter| self.name(counter, report));
        first.reset_by =
            list(reset_by, &[';', ',']).map(|sibling| self.name(sibling, report)).collect();
        let mut all = vec![first];
        let (mut froms, mut steps) = (list(from, &[';']), list(step, &[';']));
        let ramps = std::iter::from_fn(|| Some((froms.next(), steps.next())));
        for (from, step) in ramps.take_while(|(from, step)| from.is_some() || step.is_some()) {
            let from = from.map(|from| self.count(from, report));
            let step = step.map(|(text, span)| self.odds_in("pity_step", text, span, report));
            all.push(Pity { from, step, ..Pity::at(span) });
        }
        all[0].damaged = report.error_count() != errors;
        Some(all)
    }
}

fn invalid_range(span: Span, message: String, report: &mut Report) -> Amount {
    report.error(span, message);
    Amount::invalid(span)
}

/// Spreadsheets rewrite a lone `true` as `TRUE`.
fn spelt_booleans(cell: &str) -> String {
    let text = plain(cell);
    if text.eq_ignore_ascii_case("true") || text.eq_ignore_ascii_case("false") {
        text.to_lowercase()
    } else {
        text
    }
}
