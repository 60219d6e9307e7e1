//! The column `roll`, which gives odds as a rule book does: `01-50`, `51-95`, `96-00`.

use std::collections::HashMap;

use loot_compiler::numbers::Decimal;
use loot_compiler::syntax::ast::{Expr, Kind, Odds};
use loot_compiler::{Report, Span, quoted};

use super::numbers::{is_date, plain};
use super::row::Row;
use super::tables::loose_name;
use crate::values::{Value, invalid_odds};

const SIDES: [u32; 8] = [4, 6, 8, 10, 12, 20, 100, 1000];

/// What the rows of each table say about the column, by the [`loose_name`] of the table's name.
#[derive(Default)]
pub(super) struct Dice {
    tables: HashMap<String, Die>,
}

/// What the rows of one table say about the column.
#[derive(Default)]
struct Die {
    has_faces: bool,
    has_odds: bool,
    has_other_kind: bool,
    faces: Vec<Faces>,
}

impl Die {
    fn gives_odds(&self) -> bool {
        self.has_faces && !self.has_odds && !self.has_other_kind
    }
}

#[derive(Clone, Copy)]
struct Faces {
    /// Both are 0 for a lone `0`, which is the top face of whichever die the others make.
    low: u32,
    high: u32,
    span: Span,
}

impl Dice {
    /// Takes note of a row, before any is read.
    pub(super) fn observe(&mut self, row: &Row<'_>) {
        let Some(table) = row.raw("table").filter(|_| row.header.roll_place().is_some()) else {
            return;
        };
        let table = self.tables.entry(loose_name(table.text)).or_default();
        let has_chance = row.header.chance_places.iter().any(|&at| row.value_at(at).is_some());
        table.has_faces |= row.roll().is_some();
        table.has_odds |= row.cell("weight").is_some() || has_chance;
        table.has_other_kind |= row.kind().is_some_and(|kind| kind != Kind::One);
    }

    /// Whether the row's odds are in the column. One with no table may have lost its name.
    pub(super) fn reads(&self, row: &Row<'_>) -> bool {
        match row.raw("table") {
            _ if self.tables.is_empty() => false,
            Some(table) => self.tables.get(&loose_name(table.text)).is_some_and(Die::gives_odds),
            None => {
                row.roll().is_some_and(|cell| Faces::read(cell).is_ok())
                    && self.tables.values().any(Die::gives_odds)
            }
        }
    }

    /// The odds that the column gives to an entry of `table`, which is a [`loose_name`].
    pub(super) fn odds(&mut self, table: &str, row: &Row<'_>, report: &mut Report) -> Option<Odds> {
        let table = self.tables.get_mut(table).filter(|table| table.gives_odds())?;
        let Some(cell @ Value { span, .. }) = row.roll() else {
            let message = "this row has no `roll`, and the others of its table have: give it faces of the die, like `51-90`";
            return Some(invalid_odds(row.span(), message, report));
        };
        match Faces::read(cell) {
            Ok(faces) => {
                table.faces.push(faces);
                let count = Decimal::whole((faces.high - faces.low + 1).into());
                Some(Odds::plain(Expr::number(count, span)))
            }
            Err(message) => Some(invalid_odds(span, message, report)),
        }
    }

    /// Requires the faces of `table` to cover one die.
    pub(super) fn check(&mut self, table: &str, report: &mut Report) {
        if let Some(table) = self.tables.get_mut(table) {
            check_cover(&mut table.faces, report);
        }
    }
}

impl Faces {
    /// The error is a message.
    fn read(Value { typed, span, .. }: Value<'_>) -> Result<Self, String> {
        let text = plain(typed).to_ascii_lowercase();
        let ends = ["..=", "-", " to ", "~"].iter().find_map(|word| text.split_once(word));
        let (first, last) = ends.map_or((&*text, &*text), |(low, high)| (low.trim(), high.trim()));
        let faces = face(first).zip(face(last)).map(|(low, high)| match (first, last) {
            ("0", "0") => (0, 0),
            (_, "0") => (low, die_with_zero(low)),
            _ => (low, high),
        });
        let shown = quoted(typed);
        // A spreadsheet counts days from 1900, and shows that count for a date that lost its format.
        let is_day_count = text.len() == 5 && text.parse::<u32>().is_ok();
        match faces {
            _ if first != last && !first.is_empty() && first.bytes().all(|digit| digit == b'0') => {
                Err(format!(
                    "{shown} starts at 0, and a die's faces start at 1: add 1 to both ends on every row"
                ))
            }
            Some((low, high)) if low <= high => Ok(Self { low, high, span }),
            _ if is_day_count || text.len() <= 40 && is_date(&text) => Err(format!(
                "{shown} looks like a date, which is what a spreadsheet makes of faces like `1-4`: format the column as text, and type it again"
            )),
            Some(_) => Err(format!("{shown} runs backwards: write the lower face first")),
            None => Err(format!(
                "{shown} is not a die's faces: write one like `7` or a range like `51-90`, between 1 and 1000"
            )),
        }
    }
}

/// The sides of the smallest die that has `face`, and that shows its top face as zeros.
fn die_with_zero(face: u32) -> u32 {
    [10, 100].into_iter().find(|&sides| sides >= face).unwrap_or(1000)
}

/// The number on a face. Percentile dice show their top face as zeros.
fn face(text: &str) -> Option<u32> {
    match text {
        "00" => Some(100),
        "000" | "1,000" | "1.000" | "1 000" | "1'000" => Some(1000),
        _ if text.starts_with('+') => None,
        _ => text.parse().ok().filter(|&face| face <= 1000),
    }
}

fn check_cover(faces: &mut [Faces], report: &mut Report) {
    let highest = faces.iter().map(|faces| faces.high).max().unwrap_or(0);
    // A spreadsheet saves `00` as `0`.
    let top = die_with_zero(highest);
    for zero in faces.iter_mut().filter(|faces| faces.high == 0) {
        if highest + 1 != top {
            let message = format!(
                "`0` is the top face of a die with 10, 100 or 1,000 sides, and the other rows end at {highest}: number the faces from 1"
            );
            report.error(zero.span, message);
            return;
        }
        (zero.low, zero.high) = (top, top);
    }
    faces.sort_by_key(|faces| faces.low);
    let Some((&first, others)) = faces.split_first() else { return };
    if first.low > 1 {
        let totals = weights_of_totals(faces, first.low, highest).unwrap_or_else(|| {
            "if this is a total of several dice, give weights, since totals are not equally likely".into()
        });
        let message = format!(
            "the faces of this table start at {}, and one die's start at 1: add a row for the rest, or {totals}",
            first.low
        );
        report.error(first.span, message);
        return;
    }
    let mut last = first;
    for &next in others {
        if next.low != last.high + 1 {
            let message = if next.low > last.high {
                format!(
                    "no row has {}: widen a range, or add a row, with `Nothing` for no item",
                    described(last.high + 1, next.low - 1)
                )
            } else {
                format!(
                    "two rows have {}: give each face to one row",
                    described(next.low, next.high.min(last.high))
                )
            };
            report.conflict(next.span, message, last.span, "the faces before these are here");
        }
        if next.high > last.high {
            last = next;
        }
    }
    if !SIDES.contains(&last.high) {
        let message = format!(
            "the faces of this table end at {}, and a die has 4, 6, 8, 10, 12, 20, 100 or 1,000: add a row for the rest, with `Nothing` for no item, or give weights",
            last.high
        );
        report.error(last.span, message);
    }
}

/// Advice with the weights to write, where each total of some like dice is on one row.
fn weights_of_totals(faces: &[Faces], dice: u32, highest: u32) -> Option<String> {
    let sides =
        SIDES.into_iter().find(|&sides| dice <= 8 && sides <= 100 && dice * sides == highest)?;
    if faces.windows(2).any(|pair| pair[1].low != pair[0].high + 1) {
        return None;
    }
    // By total, the number of ways to roll it.
    let mut ways = vec![1_u64];
    for _ in 0..dice {
        let ways_to = |total: u32| {
            (1..=sides.min(total)).filter_map(|face| ways.get((total - face) as usize)).sum()
        };
        ways = (0..=highest).map(ways_to).collect();
    }
    let weights = faces.iter().map(|&Faces { low, high, .. }| {
        let weight: u64 = ways[low as usize..=high as usize].iter().sum();
        if low == high {
            format!("`{weight}` for {low}")
        } else {
            format!("`{weight}` for {low}-{high}")
        }
    });
    Some(format!(
        "if they are totals of {dice}d{sides}, head the column `weight`, and write {}",
        Vec::from_iter(weights).join(", ")
    ))
}

fn described(low: u32, high: u32) -> String {
    if low == high { format!("the face {low}") } else { format!("the faces {low} to {high}") }
}
