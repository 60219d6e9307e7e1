//! A game in each of the forms that the product reads. Values are spelt alike in them all.

mod files;
mod formula;
mod inline;

use serde_json::{Value, json};

use self::formula::{amount, odds};
use super::game::{Game, Gives, Params, Pity, Rolls, Row, Unique};

/// Random odds set off these lints, and the reference says what the tables then drop.
const ALLOWED: [&str; 5] = [
    "cut_chance",
    "weight_takes_rest",
    "unique_takes_all",
    "unsteady_rate",
    "pity_takes_from_rarer",
];

fn params(params: Params) -> &'static [&'static str] {
    match params {
        Params::None => &[],
        Params::Narrow => &["luck: i8", "deep: bool"],
        Params::All => &["luck: i32", "deep: bool", "biome: crate::Biome"],
    }
}

fn guard(row: &Row) -> Option<String> {
    row.guard.map(formula::guard)
}

fn quantity(row: &Row) -> Option<String> {
    let Gives::Item(item) = &row.gives else { return row.modifier.quantity.as_ref().map(amount) };
    item.quantity.as_ref().map(amount)
}

fn rolls(row: &Row) -> Option<String> {
    let Gives::Table(_, Some(Rolls { count, unique })) = &row.gives else { return None };
    let words = match unique {
        None => "",
        Some(Unique::Entries) => " unique",
        Some(Unique::Items) => " unique items",
    };
    Some(amount(count) + words)
}

/// The settings of each `#[pity]` attribute.
fn pity(pity: &Pity) -> Vec<Value> {
    let mut all = vec![json!({ "counter": pity.counter })];
    all.extend(pity.by.map(|by| json!({ "by": by })));
    all.extend(pity.steady.then(|| json!({ "steady": true })));
    all.extend(pity.reset_by.iter().map(|name| json!({ "reset_by": [name] })));
    all.extend(pity.or_better.iter().map(|name| json!({ "or_better": [name] })));
    all.extend(
        pity.ramps
            .iter()
            .map(|ramp| json!({ "from": ramp.from, "step": format!("{}%", ramp.step_percent) })),
    );
    all
}

impl Game {
    fn args(&self, index: usize, more_luck: i32) -> Vec<String> {
        let args = [format!("luck + {more_luck}"), "deep".into(), "biome".into()];
        let count = params(self.tables[index].params).len();
        // `..` does not reach into another invocation, and the types of `luck` may differ.
        if count > 0 && index % 2 == 1 && self.tables.iter().all(|named| named.invocation == 0) {
            return vec![args[0].clone(), "..".into()];
        }
        args.into_iter().take(count).collect()
    }
}
