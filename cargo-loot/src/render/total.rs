//! The total of many rolls.

use std::collections::BTreeMap;

use loot_odds::text::{grouped, number, percent, quoted};
use serde::Serialize;

use super::document::{Document, LastColumn, headed};
use super::json::{CallJson, print_json};
use super::waits::starting_point;
use crate::answers::Total;
use crate::error::Result;
use crate::output::Output;

/// The digits of a chance that is nearer than this to 0 or 1 may be only rounding.
const ACCURACY: f64 = 1e-9;

#[derive(Serialize)]
struct TotalJson<'a> {
    #[serde(flatten)]
    call: CallJson<'a>,
    item: &'a str,
    rolls: u64,
    mean: f64,
    deviation: f64,
    percentiles: BTreeMap<u8, u64>,
    at_least: Option<f64>,
}

pub fn print(total: &Total<'_>, as_json: bool, out: &mut Output) -> Result {
    let &Total { call, item, rolls, ref distribution, percentiles, at_least } = total;
    let (mean, deviation) = (distribution.mean(), distribution.deviation());
    if as_json {
        let json = TotalJson {
            call: CallJson::of(call),
            item,
            rolls,
            mean,
            deviation,
            percentiles: percentiles.into(),
            at_least: at_least.map(|(_, chance)| chance),
        };
        return print_json(&json, out);
    }

    out.line(format_args!(
        "The total of {} in {} {} of {}{}:\n",
        quoted(item),
        grouped(rolls),
        if rolls == 1 { "roll" } else { "rolls" },
        quoted(call.handle.name()),
        starting_point(call),
    ))?;
    let mut rows = vec![vec!["On average".into(), number(mean)]];
    rows.extend(
        percentiles.map(|(share, most)| vec![format!("{share}% get at most"), grouped(most)]),
    );
    Document::for_terminal(out)
        .columns(headed(&["Players", "Total"], rows), LastColumn::Figures)?;
    out.line(format_args!("\nStandard deviation: {}", number(deviation)))?;
    at_least.into_iter().try_for_each(|(goal, chance)| {
        out.line(format_args!("Chance of at least {}: {}", grouped(goal), as_far_as_known(chance)))
    })
}

/// The chance of some totals, as text.
pub fn as_far_as_known(chance: f64) -> String {
    if chance > 0.0 && chance < ACCURACY {
        format!("under {}", percent(ACCURACY))
    } else if chance < 1.0 && chance > 1.0 - ACCURACY {
        format!("over {}", percent(1.0 - ACCURACY))
    } else {
        percent(chance)
    }
}
