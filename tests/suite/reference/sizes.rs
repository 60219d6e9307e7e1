//! How much one roll can give, with `Nothing` counted and caps ignored.

use super::formula::Amount;
use super::game::{Game, Gives, Kind, Row, Table};

/// Only slips leave `luck` with no bound, and only where it is an `i32`.
pub fn most(amount: &Amount) -> i64 {
    amount.term().most(i32::MAX.into())
}

pub fn most_stacks(game: &Game, table: &Table, with_properties: bool) -> i64 {
    let rows = table.rows.iter().map(|row| match &row.gives {
        Gives::Item(_) if with_properties => most_properties(game, row).saturating_add(1),
        Gives::Nothing | Gives::Item(_) => 1,
        Gives::Table(target, rolls) => {
            // In a list of stacks, each has room for the most properties.
            let each = match with_properties && row.has_modifier() {
                true => most_stacks(game, game.target(target), false)
                    .saturating_mul(most_properties(game, row) + 1),
                false => most_stacks(game, game.target(target), with_properties),
            };
            each.saturating_mul(rolls.as_ref().map_or(1, |rolls| most(&rolls.count)))
        }
    });
    match table.kind {
        Kind::OneOf | Kind::First => rows.max().unwrap_or(0),
        Kind::AllOf => rows.fold(0, i64::saturating_add),
    }
}

/// Nested ones included.
pub fn most_properties(game: &Game, row: &Row) -> i64 {
    let added = row.braces().map_or(0, |table| most_stacks(game, table, true));
    let Gives::Table(target, _) = &row.gives else { return added };
    let own = game.target(target).rows.iter().map(|row| most_properties(game, row));
    added.saturating_add(own.max().unwrap_or(0))
}
