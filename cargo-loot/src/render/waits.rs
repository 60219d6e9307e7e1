//! Waits and collections.

use loot_odds::text::{grouped, number, percent, printable, quoted};
use loot_table::odds::Figure;
use serde::Serialize;

use super::document::{Document, LastColumn, headed};
use super::json::{CallJson, print_json};
use crate::answers::{Call, Collection, MILESTONES, WaitSummary};
use crate::error::Result;
use crate::output::{Output, some_of};

/// The milestones of a wait, as fields of a JSON object.
#[derive(Serialize)]
struct Milestones {
    rolls_for_50: Option<u64>,
    rolls_for_90: Option<u64>,
    rolls_for_99: Option<u64>,
}

impl Milestones {
    fn of(wait: &WaitSummary) -> Self {
        let [rolls_for_50, rolls_for_90, rolls_for_99] = wait.milestones;
        Self { rolls_for_50, rolls_for_90, rolls_for_99 }
    }
}

/// The wait for one drop, as fields of a JSON object.
#[derive(Serialize)]
pub struct WaitJson {
    mean_wait: Option<f64>,
    worst_case: Option<u64>,
    #[serde(flatten)]
    milestones: Milestones,
}

impl WaitJson {
    pub fn of(wait: &WaitSummary) -> Self {
        let mean_wait = wait.mean.as_ref().map(Figure::to_f64);
        Self { mean_wait, worst_case: wait.worst_case, milestones: Milestones::of(wait) }
    }
}

#[derive(Serialize)]
struct CollectionJson<'a> {
    #[serde(flatten)]
    call: CallJson<'a>,
    items: &'a [String],
    copies: u32,
    mean_rolls: Option<f64>,
    #[serde(flatten)]
    milestones: Milestones,
    worst_case: Option<u64>,
    within: Vec<Within>,
}

#[derive(Serialize)]
struct Within {
    rolls: u64,
    chance: f64,
}

/// A figure of a wait, which is `None` if the wait has no end.
pub fn or_never(figure: Option<impl ToString>) -> String {
    figure.map_or("never".into(), |figure| figure.to_string())
}

/// The end of a sentence that says whose counters an answer starts from, if it depends on any.
pub fn starting_point(call: &Call<'_>) -> String {
    let Some(start) = &call.start else {
        return if call.uses_pity() { ", from fresh pity" } else { "" }.into();
    };
    let counts = start.counters().map(|(name, misses)| format!("{}={misses}", printable(name)));
    let counts: Vec<_> = counts.collect();
    let has_others = loot_odds::counters(call.handle).len() > counts.len();
    let others = if has_others { " and other counters at 0" } else { "" };
    format!(", from {}{others}", counts.join(", "))
}

/// Prints the wait, and the chance that it ends within each of these numbers of `rolls`.
pub fn print_collection(
    collection: &Collection<'_>,
    rolls: &[u64],
    as_json: bool,
    out: &mut Output,
) -> Result {
    let Collection { call, items, copies, wait, impossible } = collection;
    let within = rolls.iter().map(|&rolls| Within { rolls, chance: wait.chance_within(rolls) });
    let wait = WaitSummary::of(wait);
    let mean = wait.mean.as_ref().map(Figure::to_f64);
    if as_json {
        let json = CollectionJson {
            call: CallJson::of(call),
            items,
            copies: *copies,
            mean_rolls: mean,
            milestones: Milestones::of(&wait),
            worst_case: wait.worst_case,
            within: within.collect(),
        };
        return print_json(&json, out);
    }

    out.line(format_args!(
        "To collect {} of {}{} from {}{}:\n",
        grouped(copies),
        if items.len() > 1 { "each of " } else { "" },
        some_of(items.iter().map(String::as_str)),
        quoted(call.handle.name()),
        starting_point(call),
    ))?;
    let mut rows = vec![vec!["On average".into(), or_never(mean.map(number))]];
    for (chance, rolls) in MILESTONES.into_iter().zip(wait.milestones) {
        rows.push(vec![format!("{} finish by", percent(chance)), or_never(rolls.map(grouped))]);
    }
    rows.extend(wait.worst_case.map(|most| vec!["All finish by".into(), grouped(most)]));
    let mut document = Document::for_terminal(out);
    document.columns(headed(&["Players", "Rolls"], rows), LastColumn::Mixed)?;
    let rows = within.map(|Within { rolls, chance }| vec![grouped(rolls), percent(chance)]);
    document.further_table(headed(&["Within rolls", "Chance"], rows), LastColumn::Mixed)?;
    if !impossible.is_empty() {
        out.line(format_args!("\n{} can never drop.", some_of(impossible.iter().copied())))?;
    } else if mean.is_none() {
        out.line("\nSome players never finish, as guarantees take every roll.")?;
    }
    Ok(())
}
