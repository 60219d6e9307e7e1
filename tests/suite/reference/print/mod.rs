//! A game in each of the forms that the product reads. Values are spelt alike in them all.

mod files;
mod inline;

use serde_json::{Value, json};

use super::game::{Amount, Game, Gives, Guard, Linear, Odds, Pity, Rolls, Row};

const PARAMS: [&str; 3] = ["luck: i32", "deep: bool", "biome: crate::Biome"];

fn linear(Linear { base, per_luck }: Linear) -> String {
    if per_luck == 0 { base.to_string() } else { format!("({base} + {per_luck} * luck)") }
}

fn amount(amount: Amount) -> String {
    let Amount::Range { low, high } = amount;
    format!("{}..={}", linear(low), linear(high))
}

fn odds(odds: Odds) -> Option<String> {
    Some(match odds {
        Odds::Always => return None,
        Odds::Rest => "rest".into(),
        Odds::Weight(tenths) => format!("{}.{}", tenths / 10, tenths % 10),
        Odds::WeightOf(weight) => linear(weight),
        Odds::Chance(part, 100) => format!("{part}%"),
        Odds::Chance(part, whole) => format!("{part}/{whole}"),
        Odds::ChanceOf(part, whole) => format!("{}/{}", linear(part), linear(whole)),
    })
}

fn guard(row: &Row) -> Option<String> {
    Some(match row.guard? {
        Guard::Deep => "deep".into(),
        Guard::LuckAbove(bound) => format!("(luck > {bound})"),
        Guard::WetAndShallow => "(biome is Swamp | Ocean && !deep)".into(),
    })
}

fn quantity(row: &Row) -> Option<String> {
    let Gives::Item(item) = row.gives else { return None };
    item.quantity.map(amount)
}

fn rolls(row: &Row) -> Option<String> {
    let Gives::Table(_, Some(Rolls { count, unique })) = row.gives else { return None };
    Some(format!("{}{}", amount(count), if unique { " unique" } else { "" }))
}

/// The settings of each `#[pity]` attribute.
fn pity(pity: &Pity) -> Vec<Value> {
    let mut all = vec![json!({ "counter": pity.counter })];
    all.extend(pity.by.map(|by| json!({ "by": by })));
    all.extend(pity.steady.then(|| json!({ "steady": true })));
    all.extend(pity.reset_by.iter().map(|name| json!({ "reset_by": [name] })));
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
        args.into_iter().filter(|_| self.tables[index].has_params).collect()
    }
}
