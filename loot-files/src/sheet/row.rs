//! One row of a sheet as an entry, a constant or an enum type.

use loot_compiler::numbers::Decimal;
use loot_compiler::syntax::ast::{
    Amount, Body, Const, Entry, EnumType, Expr, ExprForm, Kind, Name, Nested, Odds, Properties,
    Rolls,
};
use loot_compiler::syntax::parse::Parsed;
use loot_compiler::{Report, Reported, Span, quoted};

use super::header::Header;
use super::numbers::{Convention, Meaning, die_range, is_numeric, plain};
use super::phrases::{Names, With, spaced};
use super::table::kind_and_cap;
use crate::cells::{Content, Origin, Record, is_spreadsheet_error};
use crate::float::{Float, Fraction, InCell, shorter_fraction};
use crate::values::{self, Scale, Value, invalid_odds};

pub(super) struct Row<'a> {
    pub(super) record: &'a Record<'a>,
    pub(super) header: &'a Header,
    pub(super) convention: Convention,
    pub(super) origin: Origin,
    /// The place of the cell whose `#` makes it a comment.
    pub(super) comment: Option<usize>,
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

    /// The cell at `at`, unless it is empty or a placeholder like `-`.
    pub(super) fn value_at(&self, at: usize) -> Option<Value<'a>> {
        self.at(at).filter(|cell| !["-", "–", "—", "n/a", "N/A"].contains(&cell.text))
    }

    /// The cell in `column`, unless it is empty.
    pub(super) fn raw(&self, column: &str) -> Option<Value<'a>> {
        match &self.header.only_table {
            Some(name) if column == "table" => {
                Some(Value::new(name, self.origin.row(self.header.row)))
            }
            _ => self.at(self.header.place(column)?),
        }
    }

    /// The cell in `column`, unless it is empty or a placeholder like `-`.
    pub(super) fn cell(&self, column: &str) -> Option<Value<'a>> {
        self.value_at(self.header.place(column)?)
    }

    /// The cell in the column `roll`.
    pub(super) fn roll(&self) -> Option<Value<'a>> {
        self.value_at(self.header.roll_place()?)
    }

    /// Whether it is a comment or a title.
    pub(super) fn is_skipped(&self) -> bool {
        self.comment.is_some() || self.record.row < self.header.row
    }

    /// How many of the known columns have something.
    pub(super) fn filled_cells(&self) -> usize {
        self.header.known_places().filter_map(|at| self.at(at)).count()
    }

    /// Whether it is an entry with nothing in the columns for odds.
    pub(super) fn lacks_odds(&self) -> bool {
        self.raw("name").is_some() && self.raw("weight").or(self.raw("chance")).is_none()
    }

    /// For such an entry, the place of a number or `Always` under another word for `chance`.
    pub(super) fn spare_chance(&self) -> Option<usize> {
        let is_literal = |cell: Value<'_>| {
            let text =
                plain(cell.text).to_lowercase().replace(" in ", "/").replace(" out of ", "/");
            text == "always"
                || text.split(['/', '%']).all(|part| part.is_empty() || is_numeric(part.trim()))
        };
        let mut places = self.header.chance_places.iter().copied().filter(|_| self.lacks_odds());
        places.find(|&at| self.value_at(at).is_some_and(is_literal))
    }

    /// The kind that it gives its table.
    pub(super) fn kind(&self) -> Option<Kind> {
        kind_and_cap(self.raw("kind")?.text).map(|(kind, _)| kind)
    }

    /// A cell that holds a number has a decimal point, however the sheet's text is spelt.
    fn convention_of(&self, cell: Value<'_>) -> Convention {
        if self.is_number(cell) { Convention::POINT } else { self.convention }
    }

    fn is_number(&self, cell: Value<'_>) -> bool {
        let Span::File { column: column @ 1.., .. } = cell.span else { return false };
        matches!(self.record.content(column as usize - 1), Content::Number | Content::Fraction)
    }

    /// For a `weight` in the format of a fraction, whether it is below 1, and so a chance.
    pub(super) fn is_proper_fraction(&self) -> Option<bool> {
        let at = self
            .header
            .place("weight")
            .filter(|&at| self.record.content(at) == Content::Fraction)?;
        Some(self.record.cell(at).contains(['/', '%']))
    }

    pub(super) fn name(&self, cell: Value<'_>, report: &mut Report) -> Name {
        if is_spreadsheet_error(cell.text) {
            let shown = quoted(cell.text);
            let message = format!("{shown} is a spreadsheet's error, not a name: mend the cell");
            report.error(cell.span, message);
        }
        values::name(cell.spelt(&spaced(cell.text)), report)
    }

    /// The cell of a row that may be a declaration: its only one, under `table`, or else `name`.
    fn lone_cell(&self) -> Option<Value<'a>> {
        let column = if self.header.only_table.is_some() { "name" } else { "table" };
        self.raw(column).filter(|_| self.filled_cells() == 1)
    }

    /// Reads a row that holds only something like `const FLINT = [10, 7, 4, 1]`.
    pub(super) fn constant(&self, report: &mut Report) -> Option<Parsed<Const>> {
        let Value { text, span, .. } = self.lone_cell()?;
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

    /// Reads a row that holds only something like `type Biome = Ocean | Jungle`.
    pub(super) fn enum_type(&self, report: &mut Report) -> Option<Parsed<EnumType>> {
        let cell = self.lone_cell()?;
        let text = plain(cell.text);
        let (word, declaration) = text.split_once(' ')?;
        let declaration = cell.spelt(declaration.trim_end_matches(';'));
        (word.eq_ignore_ascii_case("type") && text.contains('='))
            .then(|| values::parse(declaration, report, |parser| parser.enum_type()))
    }

    /// Whether it gives a kind or declares something, which no other kind of sheet does.
    pub(super) fn declares(&self) -> bool {
        let report = &mut Report::default();
        self.kind().is_some() || self.constant(report).is_some() || self.enum_type(report).is_some()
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
        if let Some(group) = self.cell("unique_group") {
            entry.extras_mut().group = Some(self.name(group, report));
        }
        if let Some(ident) = self.cell("ident") {
            entry.extras_mut().ident = Some(self.name(ident, report));
        }
        if let Some(pity) = self.pity(names, report) {
            entry.extras_mut().pity = pity;
        }
        entry
    }

    /// Reads `subtable`, `args` and `rolls`. The table after `with` is rolled in the entry's braces.
    fn subtable(&self, entry: &mut Entry, names: &Names, report: &mut Report) {
        let (subtable, args) = (self.cell("subtable"), self.cell("args"));
        let with = subtable.and_then(|cell| Some((cell, names.with(cell.text)?)));
        let first =
            with.as_ref().map(|(cell, it)| cell.spelt(it.table.as_ref().unwrap_or(&it.properties)));
        entry.nested = self.nested(first.or(subtable), args, report).map(Box::new);
        let rolls = self.cell("rolls").map(|cell| {
            self.range(cell, values::rolls, report).unwrap_or(Rolls::invalid(cell.span))
        });
        let is_table = subtable.is_some() && with.as_ref().is_none_or(|(_, it)| it.table.is_some());
        entry.rolls = rolls.filter(|it| is_table || !is_among(&it.count, &[1])).map(Box::new);
        let Some((cell, With { properties, args, .. })) = &with else { return };
        let span = cell.span;
        let mut roll = Entry::named(Name { text: properties.chars().take(80).collect(), span });
        if is_table {
            let args = args.as_ref().map(|args| cell.spelt(args));
            roll.nested = self.nested(Some(cell.spelt(properties)), args, report).map(Box::new);
        } else {
            (roll.nested, roll.rolls) = (entry.nested.take(), entry.rolls.take());
        }
        let body = Body { entries: vec![roll], ..Body::new(Kind::All) };
        entry.properties = Some(Box::new(Properties { body, span }));
    }

    fn nested(
        &self,
        subtable: Option<Value<'_>>,
        args: Option<Value<'_>>,
        report: &mut Report,
    ) -> Option<Nested> {
        let passed = args.map_or_else(Vec::new, |cell| {
            let list = with_booleans(cell.text).replace(';', ",");
            values::parse(cell.spelt(&list), report, |list| list.separated(|it| it.argument()))
                .unwrap_or_else(|Reported| vec![Expr::invalid(cell.span)])
        });
        if let (None, Some(args)) = (subtable, args) {
            report
                .error(args.span, "`args` go to a `subtable`, and this row has none: remove them");
        }
        Some(Nested::Named(self.name(subtable?, report), passed))
    }

    fn odds(&self, report: &mut Report) -> Option<Odds> {
        let (cell, scale) = match (self.cell("weight"), self.cell("chance"), self.spare_chance()) {
            (Some(weight), None, _) => (weight, None),
            (None, Some(chance), _) => (chance, Some(self.scale("chance"))),
            (None, None, Some(at)) => (self.at(at)?, Some(self.header.scale(at))),
            (Some(_), Some(chance), _) => {
                let message = "this row has both a weight and a chance: empty one, or start the heading of a worked-out column with `#`";
                return Some(invalid_odds(chance.span, message, report));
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
        if let Some((hits, tries)) =
            self.is_number(cell).then(|| quotient(cell.text, scale)).flatten()
        {
            return values::weight(cell.spelt(&format!("{hits}/{tries}")), report);
        }
        let bare = match scale {
            None | Some(Scale::Per(_)) => Meaning::Weight,
            Some(Scale::OneIn) => Meaning::Count,
            Some(_) => Meaning::Percent,
        };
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

/// The fraction that a workbook has rounded to the chance `text`, as it does with `=1/6`.
fn quotient(text: &str, scale: Option<Scale>) -> Option<Fraction> {
    let (number, tries) = match (text.strip_suffix('%'), scale) {
        (Some(percent), _) => (percent, 100),
        (None, Some(Scale::Percent)) => (text, 100),
        (None, Some(Scale::ZeroToOne)) => (text, 1),
        (None, Some(Scale::Per(tries))) => (text, tries),
        (None, _) => return None,
    };
    shorter_fraction(InCell::nearest(number.parse::<f64>().ok()? / f64::from(tries)))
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
