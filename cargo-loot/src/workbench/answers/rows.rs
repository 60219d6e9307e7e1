//! A table's rows, in words.

use loot_compiler::model::Kind;
use loot_compiler::present::describe::{self, RowText, Style};
use serde_json::{Value, json};

use super::reading::Game;
use crate::game::TableRef;
use crate::words::does;

/// With inline tables unfolded, and named ones linked.
pub fn of(game: &Game<'_>, place: TableRef) -> Vec<Value> {
    let model = game.models.model(place);
    let words =
        &game.words[place.unit].get_or_init(|| describe::rows(model, Style::Plain))[place.index];
    let rows =
        model.tables[place.index].rows.iter().zip(words).map(|(row, RowText { odds, gives })| {
            let beneath = game.models.beneath(place, row);
            let inline = beneath.filter(|&inner| !game.models.is_named(inner));
            let mut inner = [inline.map(|inner| of(game, inner)).unwrap_or_default(), Vec::new()];
            if row.properties.is_some() {
                inner.reverse();
            }
            let words = if gives.is_empty() { odds } else { &format!("{odds}: {gives}") };
            // The rows of an inline table read as those of a pick unless it says otherwise.
            let how = match inline.map(|inner| game.models.table(inner)) {
                Some(inner) if row.properties.is_none() => match inner.kind {
                    Kind::One => String::new(),
                    Kind::All | Kind::First => format!(", which {}", does(inner)),
                },
                _ => String::new(),
            };
            json!({
                "name": row.name.text, "words": game.paths.relative(words) + &how,
                "table": beneath.and_then(|inner| game.by_place.get(&inner)).map(|inner| &inner.id),
                "rows": inner[0], "properties": inner[1],
            })
        });
    rows.collect()
}
