//! Gives each row of a sheet to its table.

use std::collections::HashMap;

use loot_compiler::syntax::ast::{Body, Decoration, Health, Kind, Name, Table};
use loot_compiler::{Lint, Report, quoted};

use super::die::Dice;
use super::kind::Gathered;
use super::phrases::Names;
use super::row::Row;
use crate::values;

/// What the rows so far have given.
#[derive(Default)]
pub(super) struct Sheet {
    pub(super) tables: Vec<Gathered>,
    /// By the [`likeness`] of the name.
    places: HashMap<String, usize>,
    /// Whether a row could not be given to any table, so that no table's total can be judged.
    pub(super) lost_rows: bool,
    pub(super) incomplete: bool,
    pub(super) names: Names,
    pub(super) dice: Dice,
}

impl Sheet {
    /// `allowed` is there if the row has an `allow`.
    pub(super) fn add(&mut self, row: &Row<'_>, allowed: Option<Vec<Name>>, report: &mut Report) {
        let Some(table) = row.raw("table") else {
            self.lost_rows = true;
            report.error(row.span(), "this row has no `table`: name it on every row, or start the row with `#` if it is a note");
            return;
        };
        let (mark, errors) = (report.mark(), report.error_count());
        let name = row.name(table, report);
        let key = likeness(&name.text);
        let at = *self.places.entry(key.clone()).or_insert_with(|| {
            let body = Body { kind: Kind::One, entries: Vec::new(), health: Health::Whole };
            let table = Table {
                cap: None,
                name: name.clone(),
                decoration: Decoration::default(),
                allowed: Vec::new(),
                params: Vec::new(),
                body,
            };
            self.tables.push(Gathered::new(table));
            self.tables.len() - 1
        });
        let gathered = &mut self.tables[at];
        if gathered.table.name.text != name.text {
            let message = format!(
                "an earlier row spells this table {}: spell it the same way on every row",
                quoted(&gathered.table.name.text)
            );
            report.error(name.span, message);
            report.other_end(gathered.table.name.span, "the earlier spelling is here");
        }
        self.incomplete |= gathered.describe(row, report).is_err();

        let entry = row.raw("name").map(|name| row.name(name, report));
        let is_on_die = self.dice.reads(row);
        let describes_only = row.filled_cells()
            == 1 + ["kind", "params"].iter().filter(|column| row.raw(column).is_some()).count()
            && (row.raw("kind").is_some() || row.raw("params").is_some() || allowed.is_some())
            && !(is_on_die && row.roll().is_some());
        let mut allowed = allowed.unwrap_or_default();
        match (&entry, misalignment(row)) {
            (_, Some(message)) => _ = report.error(row.span(), message),
            (Some(name), None) => {
                if is_on_die {
                    // Rows that differ in their faces are no repeats, though their weights agree.
                    allowed.push(values::warning_name(Lint::RepeatedRow.name(), name.span));
                }
                let faces = self.dice.odds(&key, row, report);
                let entry = row.entry(name.clone(), faces, allowed, &self.names, report);
                gathered.table.body.entries.push(entry);
            }
            (None, None) if describes_only => gathered.table.allowed.extend(allowed),
            (None, None) => {
                report.error(row.span(), "this row has no `name`: write one, `Nothing` for no item, or start the row with `#` if it is a note");
            }
        }
        if report.error_count() != errors {
            gathered.table.body.health = Health::Damaged;
        }
        report.attribute(mark, &name.text, entry.as_ref().map(|name| name.text.as_str()));
    }
}

/// A table's name without what is easily mistyped. Such a slip would otherwise move its row to a
/// new table, and silently change the odds of the rest.
pub(super) fn likeness(name: &str) -> String {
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
    let headed =
        headings.iter().rposition(|heading| !heading.is_empty()).map_or(0, |last| last + 1);
    let has_stray = |from: usize| cells.iter().skip(from).any(|cell| !cell.is_empty());
    let is_digit = |c: char| c.is_ascii_digit();
    let split = cells.windows(2).find(|pair| {
        pair[0].ends_with(is_digit) && pair[1].starts_with(is_digit) && row.header.delimiter == b','
    });
    let is_long = cells.len() > headings.len()
        || cells.get(headed).is_some_and(|cell| cell.starts_with(is_digit));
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
