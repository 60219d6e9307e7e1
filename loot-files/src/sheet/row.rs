//! One row of a sheet as an entry, a constant or an enum type.

use loot_compiler::numbers::Decimal;
use loot_compiler::syntax::ast::{
    Amount, Body, Const, Entry, EnumType, Expr, ExprForm, Kind, Name, Nested, Odds, Properties,
    Rolls,
};
use loot_compiler::syntax::parse::Parsed;
use loot_compiler::{Report, Reported, Span, quoted};

use super::header::Header;
use super::looks::is_placeholder;
use super::numbers::{Convention, Meaning, die_range, plain};
use super::phrases::{Names, spaced};
use super::table::kind_and_cap;
use super::unread::{StrayOdds, UnreadColumn};
use crate::cells::{Content, Origin, Record, is_spreadsheet_error};
use crate::values::{self, Scale, Value, invalid_odds};

pub(super) struct Row<'a> {
    pub(super) record: &'a Record<'a>,
    pub(super) header: &'a Header,
    pub(super) convention: Convention,
    pub(super) origin: Origin,
    pub(super) stray_odds: Option<StrayOdds>,
}

impl<'a> Row<'a> {
    pub(super) fn span(&self) -> Span {
        self.origin.row(self.record.row)
    }

    pub(super) fn cell_span(&self, at: usize) -> Span {
        self.origin.cell(self.record.row, at)
    }

    /// The cell at `at`, unless it is empty.
    pub(super) fn at(&self, at: usize) -> Option<Value<'a>> {
        Some(Value::new(self.record.cell(at), self.cell_span(at))).filter(|it| !it.text.is_empty())
    }

    /// The cell in `column`, unless it is empty.
    pub(super) fn raw(&self, column: &str) -> Option<Value<'a>> {
        self.at(self.header.place(column)?)
    }

    /// The same, unless it is a placeholder for empty.
    pub(super) fn cell(&self, column: &str) -> Option<Value<'a>> {
        self.raw(column).filter(|cell| !is_placeholder(cell.text))
    }

    /// The cell in the column `roll`.
    pub(super) fn roll(&self) -> Option<Value<'a>> {
        self.at(self.header.roll_place()?).filter(|cell| !is_placeholder(cell.text))
    }

    /// How many of the known columns have something.
    pub(super) fn filled_cells(&self) -> usize {
        self.header.known_places().filter_map(|at| self.at(at)).count()
    }

    /// Whether it is an entry with nothing in the columns for odds.
    pub(super) fn lacks_odds(&self) -> bool {
        self.raw("name").is_some() && self.raw("weight").or(self.raw("chance")).is_none()
    }

    /// The kind that it gives its table.
    pub(super) fn kind(&self) -> Option<Kind> {
        kind_and_cap(self.raw("kind")?.text).map(|(kind, _)| kind)
    }

    /// A cell that holds a number has a decimal point, however the sheet's text is spelt.
    fn convention_of(&self, cell: Value<'_>) -> Convention {
        let Span::File { column: column @ 1.., .. } = cell.span else { return self.convention };
        let is_number = self.record.content(column as usize - 1) == Content::Number;
        if is_number { Convention::POINT } else { self.convention }
    }

    pub(super) fn name(&self, cell: Value<'_>, report: &mut Report) -> Name {
        if is_spreadsheet_error(cell.text) {
            let shown = quoted(cell.text);
            let message = format!("{shown} is a spreadsheet's error, not a name: mend the cell");
            report.error(cell.span, message);
        }
        values::name(cell.spelt(&spaced(cell.text)), report)
    }

    /// Reads a row that holds only something like `const FLINT = [10, 7, 4, 1]`, under `table`.
    pub(super) fn constant(&self, report: &mut Report) -> Option<Parsed<Const>> {
        let Value { text, span, .. } = self.raw("table").filter(|_| self.filled_cells() == 1)?;
        let text = plain(text);
        let (word, declaration) = text.split_once(' ')?;
        let (name, value) =
            declaration.split_once('=').filter(|_| word.eq_ignore_ascii_case("const"))?;
        let name = Value::new(name.trim(), span);
        Some(match self.convention.odds(value.trim_end_matches(';'), Meaning::Weight) {
            Ok(value) => values::constant(name, Value::new(&value, span), report).ok_or(Reported),
            Err(message) => Err(report.error(span, message)),
        })
    }

    /// Reads a row that holds only something like `type Biome = Ocean | Jungle`, under `table`.
    pub(super) fn enum_type(&self, report: &mut Report) -> Option<Parsed<EnumType>> {
        let cell = self.raw("table").filter(|_| self.filled_cells() == 1)?;
        let text = plain(cell.text);
        let (word, declaration) = text.split_once(' ')?;
        let declaration = cell.spelt(declaration.trim_end_matches(';'));
        (word.eq_ignore_ascii_case("type") && text.contains('='))
            .then(|| values::parse(declaration, report, |parser| parser.enum_type()))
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
            entry.extras_mut().allowed = allowed;
        }
        entry.odds = faces.or_else(|| self.odds(report));
        if let Some(cell) = self.cell("if") {
            let guard = values::expression(cell.spelt(&with_booleans(cell.text)), report);
            entry.guard = Some(Box::new(guard));
        }
        self.subtable(&mut entry, names, report);
        // A column that is filled all the way down says 1 where it does not apply.
        let fillers: &[u64] = match entry.nested {
            _ if entry.name.text.eq_ignore_ascii_case("nothing") => &[0, 1],
            Some(_) => &[1],
            None => &[],
        };
        entry.quantity = self.quantity(report).filter(|it| !is_among(it, fillers)).map(Box::new);
        if let Some(ident) = self.cell("ident") {
            entry.extras_mut().ident = Some(self.name(ident, report));
        }
        if let Some(pity) = self.pity(names, report) {
            entry.extras_mut().pity = pity;
        }
        entry
    }

    /// Reads `subtable`, `args` and `rolls`. After `with`, the table is rolled in the entry's braces.
    fn subtable(&self, entry: &mut Entry, names: &Names, report: &mut Report) {
        let subtable = self.cell("subtable");
        let with = subtable.and_then(|cell| Some((cell, names.after_with(cell.text)?)));
        let with = with.as_ref().map(|(cell, table)| cell.spelt(table));
        entry.nested = self.nested(with.or(subtable), report).map(Box::new);
        let rolls = self.cell("rolls").map(|cell| {
            self.range(cell, values::rolls, report).unwrap_or(Rolls::invalid(cell.span))
        });
        let is_table = subtable.is_some() && with.is_none();
        entry.rolls = rolls.filter(|it| is_table || !is_among(&it.count, &[1])).map(Box::new);
        if let Some(Value { text, span, .. }) = with {
            let mut roll = Entry::named(Name { text: text.chars().take(80).collect(), span });
            (roll.nested, roll.rolls) = (entry.nested.take(), entry.rolls.take());
            let body = Body { entries: vec![roll], ..Body::new(Kind::All) };
            entry.properties = Some(Box::new(Properties { body, span }));
        }
    }

    fn nested(&self, subtable: Option<Value<'_>>, report: &mut Report) -> Option<Nested> {
        let args = self.cell("args").map_or_else(Vec::new, |cell| {
            let list = with_booleans(cell.text).replace(';', ",");
            values::parse(cell.spelt(&list), report, |list| list.separated(|it| it.expression()))
                .unwrap_or_else(|Reported| vec![Expr::invalid(cell.span)])
        });
        if let (None, Some(args)) = (subtable, self.cell("args")) {
            report
                .error(args.span, "`args` go to a `subtable`, and this row has none: remove them");
        }
        Some(Nested::Named(self.name(subtable?, report), args))
    }

    fn odds(&self, report: &mut Report) -> Option<Odds> {
        let (cell, scale) = match (self.cell("weight"), self.cell("chance"), &self.stray_odds) {
            (Some(weight), None, _) => (weight, None),
            (None, Some(chance), _) => (chance, Some(self.scale("chance"))),
            (None, None, &Some(StrayOdds::Plain(at))) => {
                (self.at(at)?, Some(self.header.scale(at)))
            }
            (Some(_), Some(chance), _) => {
                let message = "this row has both a weight and a chance: empty one, or start the heading of a worked-out column with `#`";
                return Some(invalid_odds(chance.span, message, report));
            }
            (None, None, &Some(StrayOdds::Unclear(at))) => {
                let message = format!(
                    "this row has no odds, and {} in column {} looks like them but is not read: move it to a column `chance`, or start that heading with `#` if it holds notes",
                    quoted(self.record.cell(at)),
                    UnreadColumn::at(at, self.header)
                );
                return Some(invalid_odds(self.cell_span(at), message, report));
            }
            (None, None, None) => {
                let placeholder = self.raw("weight").or(self.raw("chance"))?;
                let message = format!(
                    "{} could mean never or always: write `0%`, `Always` or a weight",
                    quoted(placeholder.text)
                );
                return Some(invalid_odds(placeholder.span, message, report));
            }
        };
        (!cell.text.eq_ignore_ascii_case("always")).then(|| self.odds_in(cell, scale, report))
    }

    pub(super) fn scale(&self, column: &str) -> Scale {
        self.header.place(column).map_or(Scale::Unstated, |at| self.header.scale(at))
    }

    /// A chance in a column with that `scale`, or with none, a weight.
    pub(super) fn odds_in(
        &self,
        cell: Value<'_>,
        scale: Option<Scale>,
        report: &mut Report,
    ) -> Odds {
        let may_be_faces = matches!(scale, None | Some(Scale::UnstatedInHeading));
        if let Some(message) = may_be_faces.then(|| die_range(cell.text)).flatten() {
            return invalid_odds(cell.span, message, report);
        }
        let bare = if scale.is_some() { Meaning::Percent } else { Meaning::Weight };
        match (&self.convention_of(cell).odds(cell.text, bare), scale) {
            (Ok(text), None) => values::weight(cell.spelt(text), report),
            (Ok(text), Some(scale)) => values::chance(cell.spelt(text), scale, report),
            (Err(message), _) => invalid_odds(cell.span, message, report),
        }
    }

    /// A count or a range of them, as `read` takes it.
    fn range<T>(
        &self,
        cell: Value<'_>,
        read: fn(Value<'_>, &mut Report) -> T,
        report: &mut Report,
    ) -> Parsed<T> {
        let text = self.convention_of(cell).range(cell.text);
        let text = text.map_err(|message| report.error(cell.span, message))?;
        Ok(read(cell.spelt(&text), report))
    }

    pub(super) fn count(&self, cell: Value<'_>, report: &mut Report) -> Expr {
        match self.range(cell, values::quantity, report) {
            Ok(Amount { low, high: None, .. }) => return low,
            Ok(_) => _ = report.error(cell.span, "this column takes one number, not a range"),
            Err(Reported) => {}
        }
        Expr::invalid(cell.span)
    }

    fn quantity(&self, report: &mut Report) -> Option<Amount> {
        let (cell, message) = match (self.cell("quantity"), self.cell("min"), self.cell("max")) {
            (None, None, None) => return None,
            (Some(cell), None, None) => {
                let read = self.range(cell, values::quantity, report);
                return Some(read.unwrap_or(Amount::invalid(cell.span)));
            }
            (None, Some(min), Some(max)) => {
                let (low, high) = (self.count(min, report), self.count(max, report));
                return Some(Amount { low, high: Some(high), span: min.span });
            }
            (Some(cell), ..) => {
                (cell, "this row has both `quantity` and `min` or `max`: empty one")
            }
            (None, Some(cell), None) | (None, None, Some(cell)) => {
                (cell, "`min` and `max` go together: fill in both, even if they are equal")
            }
        };
        report.error(cell.span, message);
        Some(Amount::invalid(cell.span))
    }
}

/// Whether each end of `amount` is a literal among `values`.
fn is_among(amount: &Amount, values: &[u64]) -> bool {
    [&amount.low].into_iter().chain(&amount.high).all(|end| {
        let ExprForm::Number(number) = end.form else { return false };
        values.iter().any(|&value| number == Decimal::whole(value))
    })
}

/// Spreadsheets rewrite a lone `true` as `TRUE`.
fn with_booleans(cell: &str) -> String {
    let text = plain(cell);
    let is_boolean = text.eq_ignore_ascii_case("true") || text.eq_ignore_ascii_case("false");
    if is_boolean { text.to_lowercase() } else { text }
}
