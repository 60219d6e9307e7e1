//! One row of a sheet as an entry.

use loot_compiler::numbers::Decimal;
use loot_compiler::syntax::ast::{
    Amount, Body, Entry, Expr, ExprForm, Health, Kind, Name, Nested, Odds, Pity, Properties, Rolls,
};
use loot_compiler::{Report, Reported, Span, quoted};

use super::Origin;
use super::grid::Content;
use super::header::Header;
use super::looks::is_placeholder;
use super::numbers::{Convention, Role, die_range, plain};
use super::phrases::{Names, spaced};
use super::records::Record;
use super::unread::{StrayOdds, UnreadColumn};
use crate::values::{self, Scale, Text, invalid_odds};

pub(super) struct Row<'a> {
    pub(super) record: &'a Record<'a>,
    pub(super) header: &'a Header,
    pub(super) convention: Convention,
    pub(super) origin: Origin,
    pub(super) stray_odds: Option<StrayOdds>,
}

pub(super) type Cell<'a> = (&'a str, Span);

fn is_just(range: &Amount, values: &[u64]) -> bool {
    let is_value = |bound: &Expr| matches!(bound.form, ExprForm::Number(number) if values.iter().any(|&value| number == Decimal::whole(value)));
    is_value(&range.low) && range.high.as_ref().is_none_or(is_value)
}

impl<'a> Row<'a> {
    pub(super) fn span(&self) -> Span {
        self.origin.row(self.record.row)
    }

    /// A cell that is not empty.
    pub(super) fn raw(&self, column: &str) -> Option<Cell<'a>> {
        self.at(self.header.place(column)?)
    }

    fn at(&self, at: usize) -> Option<Cell<'a>> {
        let text = self.record.cells.get(at).filter(|text| !text.is_empty())?;
        Some((text, self.origin.cell(self.record.row, at)))
    }

    /// A cell that holds a number has a decimal point, however the sheet's text is spelt.
    fn convention_at(&self, cell: Span) -> Convention {
        match cell {
            Span::File { column: column @ 1.., .. }
                if self.record.content(column as usize - 1) == Content::Number =>
            {
                Convention::POINT
            }
            _ => self.convention,
        }
    }

    /// A cell that is neither empty nor a placeholder for empty.
    pub(super) fn cell(&self, column: &str) -> Option<Cell<'a>> {
        self.raw(column).filter(|(text, _)| !is_placeholder(text))
    }

    /// How many of the known columns have something.
    pub(super) fn filled_cells(&self) -> usize {
        self.header.known_places().filter_map(|at| self.at(at)).count()
    }

    /// The cell in the column `roll`.
    pub(super) fn roll(&self) -> Option<Cell<'a>> {
        self.at(self.header.roll_place()?).filter(|(text, _)| !is_placeholder(text))
    }

    /// Whether it is an entry with nothing in the columns for odds.
    pub(super) fn lacks_odds(&self) -> bool {
        self.raw("name").is_some() && self.raw("weight").or(self.raw("chance")).is_none()
    }

    pub(super) fn name(&self, (text, span): Cell<'_>, report: &mut Report) -> Name {
        if super::is_spreadsheet_error(text) {
            report.error(
                span,
                format!("{} is a spreadsheet's error, not a name: mend the cell", quoted(text)),
            );
        }
        values::name(&spaced(text), span, report)
    }

    /// `faces` are its odds, if the column `roll` gave any.
    pub(super) fn entry(
        &self,
        name: Name,
        faces: Option<Odds>,
        allowed: Vec<Name>,
        names: &Names,
        report: &mut Report,
    ) -> Entry {
        let mut entry = Entry::named(name);
        if !allowed.is_empty() {
            entry.extras.get_or_insert_default().allowed = allowed;
        }
        entry.odds = faces.or_else(|| self.odds(report));
        entry.guard = self.cell("if").map(|(typed, span)| {
            let spelt = &spelt_booleans(typed);
            Box::new(values::expression(Text { spelt, typed }, span, report))
        });
        let subtable = self.cell("subtable");
        let with = subtable.and_then(|(text, span)| Some((names.after_with(text)?, span)));
        let with = with.as_ref().map(|(table, span)| (table.as_str(), *span));
        entry.nested = self.nested(with.or(subtable), report).map(Box::new);
        let rolls =
            self.cell("rolls").map(|(typed, span)| match self.convention_at(span).range(typed) {
                Ok(spelt) => values::rolls(Text { spelt: &spelt, typed }, span, report),
                Err(message) => {
                    Rolls { count: invalid_range(span, message, report), unique: false }
                }
            });
        // A column that is filled all the way down says 1 where it does not apply.
        entry.rolls = rolls
            .filter(|rolls| subtable.is_some() && with.is_none() || !is_just(&rolls.count, &[1]))
            .map(Box::new);
        if let Some((table, span)) = with {
            let mut roll = Entry::named(Name { text: table.chars().take(80).collect(), span });
            (roll.nested, roll.rolls) = (entry.nested.take(), entry.rolls.take());
            let body = Body { kind: Kind::All, entries: vec![roll], health: Health::Whole };
            entry.properties = Some(Box::new(Properties { body, span }));
        }
        let is_leaf = entry.nested.is_none();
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
        if let Some(pity) = self.pity(names, report) {
            entry.extras.get_or_insert_default().pity = pity;
        }
        entry
    }

    fn odds(&self, report: &mut Report) -> Option<Odds> {
        let (cell, scale) = match (self.cell("weight"), self.cell("chance")) {
            (Some(_), Some((_, span))) => {
                let message = "this row has both a weight and a chance: empty one, or start the heading of a worked-out column with `#`";
                return Some(invalid_odds(span, message, report));
            }
            (Some(weight), None) => (weight, None),
            (None, Some(chance)) => (chance, Some(self.scale("chance"))),
            (None, None) => match self.stray_odds {
                Some(StrayOdds::Plain(at)) => (self.at(at)?, Some(self.header.scale(at))),
                Some(StrayOdds::Unclear(at)) => {
                    let (text, span) = self.at(at)?;
                    let message = format!(
                        "this row has no odds, and {} in column {} looks like them but is not read: move it to a column `chance`, or start that heading with `#` if it holds notes",
                        quoted(text),
                        UnreadColumn::at(at, self.header)
                    );
                    return Some(invalid_odds(span, message, report));
                }
                None => {
                    let (text, span) = self.raw("weight").or(self.raw("chance"))?;
                    let message = format!(
                        "{} could mean never or always: write `0%`, `Always` or a weight",
                        quoted(text)
                    );
                    return Some(invalid_odds(span, message, report));
                }
            },
        };
        (!cell.0.eq_ignore_ascii_case("always")).then(|| self.odds_in(cell, scale, report))
    }

    fn scale(&self, column: &str) -> Scale {
        self.header.place(column).map_or(Scale::Unstated, |at| self.header.scale(at))
    }

    /// A chance in a column with that `scale`, or with none, a weight.
    fn odds_in(&self, (typed, span): Cell<'_>, scale: Option<Scale>, report: &mut Report) -> Odds {
        let may_be_faces = matches!(scale, None | Some(Scale::UnstatedInHeading));
        if let Some(message) = may_be_faces.then(|| die_range(typed)).flatten() {
            return invalid_odds(span, message, report);
        }
        let bare = if scale.is_some() { Role::Percent } else { Role::Weight };
        match (&self.convention_at(span).odds(typed, bare), scale) {
            (Ok(spelt), None) => values::weight(Text { spelt, typed }, span, report),
            (Ok(spelt), Some(scale)) => values::chance(Text { spelt, typed }, span, scale, report),
            (Err(message), _) => invalid_odds(span, message, report),
        }
    }

    fn range(&self, (typed, span): Cell<'_>, report: &mut Report) -> Amount {
        match self.convention_at(span).range(typed) {
            Ok(spelt) => values::quantity(Text { spelt: &spelt, typed }, span, report),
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

    fn nested(&self, subtable: Option<Cell<'_>>, report: &mut Report) -> Option<Nested> {
        let args = self.cell("args").map(|(typed, span)| {
            let spelt = &spelt_booleans(typed).replace(';', ",");
            let args = values::parse(Text { spelt, typed }, span, report, |parser| {
                parser.separated(|parser| parser.expression())
            });
            (args.unwrap_or_else(|Reported| vec![Expr::invalid(span)]), span)
        });
        match (subtable, args) {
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
    fn pity(&self, names: &Names, report: &mut Report) -> Option<Vec<Pity>> {
        let steady = self
            .cell("pity_steady")
            .filter(|(text, _)| !["false", "no", "0"].contains(&text.to_lowercase().as_str()));
        let others = ["pity_by", "pity_from", "pity_step", "pity_reset_by", "pity_counter"]
            .map(|column| self.cell(column));
        let span = others.iter().flatten().chain(&steady).next()?.1;
        let [by, from, step, reset_by, counter] = others;
        let errors = report.error_count();
        let list = |cell: Option<Cell<'a>>| {
            cell.into_iter().flat_map(|(text, span)| {
                text.split(';').take(256).map(move |text| (text.trim(), span))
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
        if let Some(((cell, span), (table, _))) = reset_by.zip(self.raw("table")) {
            for (sibling, is_better) in names.siblings(table, cell) {
                let list = if is_better { &mut first.or_better } else { &mut first.reset_by };
                list.push(self.name((&sibling, span), report));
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
