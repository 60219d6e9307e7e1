//! Gives each row of a sheet to its table.

use std::collections::{HashMap, HashSet};

use loot_compiler::syntax::ast::{Health, Name, Source};
use loot_compiler::{Lint, Report, quoted};

use super::die::Dice;
use super::phrases::Names;
use super::row::Row;
use super::table::PartialTable;

/// What the rows so far have given.
#[derive(Default)]
pub(super) struct Tables {
    tables: Vec<PartialTable>,
    /// By the [`loose_name`] of the name.
    places: HashMap<String, usize>,
    /// Whether a row could not be given to any table, so that no table's total can be judged.
    pub(super) lost_rows: bool,
    /// Whether a list of parameters could not be read.
    lost_params: bool,
    pub(super) names: Names,
    pub(super) dice: Dice,
    /// The [`loose_name`] of each table that has a weight of 1 or more in the format of a fraction.
    with_mixed_numbers: HashSet<String>,
}

impl Tables {
    /// Takes note of a row, before any is read.
    pub(super) fn observe(&mut self, row: &Row<'_>) {
        self.names.observe(row);
        self.dice.observe(row);
        if row.is_proper_fraction() == Some(false) {
            self.with_mixed_numbers.extend(row.raw("table").map(|table| loose_name(table.text)));
        }
    }

    /// `allowed` is there if the row has an `allow`.
    pub(super) fn add(&mut self, row: &Row<'_>, allowed: Option<Vec<Name>>, report: &mut Report) {
        let Some(table) = row.raw("table") else {
            self.lost_rows = true;
            report.error(row.span(), "this row has no `table`: name it on every row, or start the row with `#` if it is a note");
            return;
        };
        let (mark, errors) = (report.mark(), report.error_count());
        let name = row.name(table, report);
        let key = loose_name(&name.text);
        let at = *self.places.entry(key.clone()).or_insert_with(|| {
            self.tables.push(PartialTable::new(name.clone()));
            self.tables.len() - 1
        });
        let partial = &mut self.tables[at];
        if partial.table.name.text != name.text {
            let message = format!(
                "an earlier row spells this table {}: spell it the same way on every row",
                quoted(&partial.table.name.text)
            );
            report.conflict(
                name.span,
                message,
                partial.table.name.span,
                "the earlier spelling is here",
            );
        }
        self.lost_params |= partial.describe(row, report).is_err();

        let entry = row.raw("name").map(|name| row.name(name, report));
        let is_on_die = self.dice.reads(row);
        let settings =
            ["table", "kind", "params"].map(|column| row.at(row.header.place(column)?));
        let describes_only = row.filled_cells() == settings.iter().flatten().count()
            && (row.raw("kind").is_some() || row.raw("params").is_some() || allowed.is_some())
            && !(is_on_die && row.roll().is_some());
        let mut allowed = allowed.unwrap_or_default();
        match (&entry, misalignment(row)) {
            (_, Some(message)) => _ = report.error(row.span(), message),
            (Some(name), None) => {
                if is_on_die {
                    // Rows that differ in their faces are no repeats, though their weights agree.
                    allowed.push(Name { text: Lint::RepeatedRow.name().into(), span: name.span });
                }
                if name.text.trim_matches(';').contains(';') {
                    let message = format!(
                        "{} is one entry, though it looks like a list: give each item a row of its own",
                        quoted(&name.text)
                    );
                    report.warning(Lint::ListInName, name.span, message);
                }
                let is_doubtful = row.is_proper_fraction() == Some(true)
                    && self.with_mixed_numbers.contains(&key);
                if let Some(cell) = row.raw("weight").filter(|_| is_doubtful) {
                    let message = format!(
                        "{} is a chance, but other cells of this table in the format of a fraction are weights: format every weight as a plain number",
                        quoted(cell.text)
                    );
                    report.error(cell.span, message);
                }
                let faces = self.dice.odds(&key, row, report);
                let entry = row.entry(name.clone(), faces, allowed, &self.names, report);
                partial.table.body.entries.push(entry);
            }
            (None, None) if describes_only => partial.table.allowed.extend(allowed),
            (None, None) => {
                report.error(row.span(), "this row has no `name`: write one, `Nothing` for no item, or start the row with `#` if it is a note");
            }
        }
        if report.error_count() != errors {
            partial.table.body.health = Health::Damaged;
        }
        report.attribute(mark, &name.text, entry.as_ref().map(|name| name.text.as_str()));
    }

    /// Whether no row was meant for a table.
    pub(super) fn is_empty(&self) -> bool {
        self.tables.is_empty() && !self.lost_rows
    }

    /// Adds the tables to `source`, once every row has been read.
    pub(super) fn finish(mut self, source: &mut Source, report: &mut Report) {
        source.incomplete |= self.lost_params;
        for PartialTable { mut table, .. } in self.tables {
            if self.lost_rows {
                table.body.health = Health::Damaged;
            } else if table.body.health == Health::Whole {
                let mark = report.mark();
                self.dice.check(&loose_name(&table.name.text), report);
                report.attribute(mark, &table.name.text, None);
            }
            source.tables.push(table);
        }
    }
}

/// A table's name without what is easily mistyped. Such a slip would otherwise move its row to a
/// new table, and silently change the odds of the rest.
pub(super) fn loose_name(name: &str) -> String {
    let narrow = |character: char| match character {
        '！'..='～' => char::from((u32::from(character) - 0xfee0) as u8),
        _ => character,
    };
    let letters =
        name.chars().map(narrow).filter(|c| !c.is_whitespace()).flat_map(char::to_lowercase);
    letters.collect::<String>().trim_end_matches(['.', ',', ';', ':']).into()
}

/// Why a row's cells may not stand under their headings, as after an unquoted `1/16,384`.
fn misalignment(row: &Row<'_>) -> Option<String> {
    let (cells, headings) = (&row.record.cells, &row.header.headings);
    let has_stray = |from: usize| cells.iter().skip(from).any(|cell| !cell.is_empty());
    let is_digit = |c: char| c.is_ascii_digit();
    let split = cells.windows(2).find(|pair| {
        pair[0].ends_with(is_digit) && pair[1].starts_with(is_digit) && row.header.delimiter == b','
    });
    let is_long = cells.len() > headings.len()
        || cells.get(row.header.width()).is_some_and(|cell| cell.starts_with(is_digit));
    match split {
        Some(pair) if is_long => Some(format!(
            "this row has more cells than the header, perhaps because {} is split at its comma: put it in quotes, or remove the extra cell",
            quoted(&pair.join(","))
        )),
        _ => has_stray(headings.len()).then(|| {
            format!("this row has {} cells and the header {}: put any value with a separator in quotes, or add a heading", cells.len(), headings.len())
        }),
    }
}
