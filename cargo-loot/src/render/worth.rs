//! The worth of a roll, for a reader.

use loot_odds::text::{number, percent};

use super::document::{Document, LastColumn, cell, headed};
use crate::answers::Worth;
use crate::error::Result;
use crate::output::counted;

pub fn write(worth: &Worth, document: &mut Document<'_>) -> Result {
    document.paragraph(&format!(
        "Worth of a roll: {} on average, with a deviation of {}",
        number(worth.mean),
        deviation(worth.deviation)
    ))?;
    let rows = worth.items.iter().filter(|item| item.mean != 0.0).map(|item| {
        let share = worth.share(item).map(percent);
        vec![item.name.into(), number(item.price), number(item.mean), cell(share)]
    });
    let rows = headed(&["From", "Price", "Mean worth", "Share"], rows);
    document.further_table(rows, LastColumn::Figures)?;
    write_unpriced(&worth.unpriced, document)
}

pub fn deviation(deviation: Option<f64>) -> String {
    deviation.map_or("unknown".into(), number)
}

/// The sentence that lists the items with no price, if there are any.
pub fn unpriced(names: &[String]) -> Option<String> {
    let count = counted(names.len(), "item");
    let words = format!("Not counted, for want of a price ({count}): {}", names.join(", "));
    (!names.is_empty()).then_some(words)
}

pub fn write_unpriced(names: &[&str], document: &mut Document<'_>) -> Result {
    let names: Vec<_> = names.iter().map(|name| document.text(name)).collect();
    unpriced(&names).map_or(Ok(()), |words| document.paragraph(&words))
}
