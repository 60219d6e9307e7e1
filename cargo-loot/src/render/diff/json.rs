//! The review as JSON, with nothing left out.

use std::cmp::Reverse;

use serde::Serialize;

use crate::diff::{Effect, ItemChange, Review, WorthChange, Worths};
use crate::error::Result;
use crate::output::Output;
use crate::render::json::{Args, UnknownJson, by_name, print_json};

#[derive(Serialize)]
struct Document<'a> {
    edits: Vec<Edit<'a>>,
    changes: Vec<Change<'a>>,
    properties: Vec<Property<'a>>,
    pity: Vec<Pity<'a>>,
    unknown: Vec<UnknownJson<'a>>,
    tables: usize,
    tables_changed: usize,
    #[serde(flatten)]
    valued: Option<Valued<'a>>,
}

#[derive(Serialize)]
struct Valued<'a> {
    values: Vec<Worth<'a>>,
    unpriced: Vec<&'a str>,
}

#[derive(Serialize)]
struct Worth<'a> {
    table: &'a str,
    args: Args<'a>,
    old: f64,
    new: f64,
    old_deviation: Option<f64>,
    new_deviation: Option<f64>,
}

#[derive(Serialize)]
struct Edit<'a> {
    table: &'a str,
    entry: Option<&'a str>,
    path: &'a [&'a str],
    guard: Option<&'a str>,
    what: &'a str,
    old: Option<&'a str>,
    new: Option<&'a str>,
    notes: &'a [String],
    effect_found: Option<bool>,
}

#[derive(Serialize)]
struct Change<'a> {
    table: &'a str,
    item: &'a str,
    args: Args<'a>,
    old: f64,
    new: f64,
    old_mean: f64,
    new_mean: f64,
}

#[derive(Serialize)]
struct Property<'a> {
    path: &'a [&'a str],
    #[serde(flatten)]
    change: Change<'a>,
}

#[derive(Serialize)]
struct Pity<'a> {
    table: &'a str,
    entry: &'a str,
    args: Args<'a>,
    old_worst_case: Option<u64>,
    new_worst_case: Option<u64>,
    old_mean_wait: Option<f64>,
    new_mean_wait: Option<f64>,
}

pub fn print(review: &Review<'_>, out: &mut Output) -> Result {
    let Review { versions, edits, effects, compared, changed } = review;
    let edits = edits.iter().enumerate().map(|(number, edit)| Edit {
        table: versions.label(edit.pair),
        entry: edit.path.last().copied(),
        path: &edit.path,
        guard: edit.guard.as_deref(),
        what: edit.what.name(),
        old: edit.old.as_deref(),
        new: edit.new.as_deref(),
        notes: &edit.notes,
        effect_found: review.has_effect(number),
    });
    let unknown = effects.unknown.iter().map(|table| UnknownJson {
        table: versions.label(table.pair),
        reason: table.reason.clone(),
    });
    let document = Document {
        edits: edits.collect(),
        changes: changes(review),
        properties: properties(review),
        pity: pity(review),
        unknown: unknown.collect(),
        tables: *compared,
        tables_changed: *changed,
        valued: effects.worths.as_ref().map(|worths| valued(review, worths)),
    };
    print_json(&document, out)
}

fn valued<'a>(review: &'a Review<'_>, worths: &'a Worths) -> Valued<'a> {
    let worth = |WorthChange { pair, args, mean, deviation }: &'a WorthChange| Worth {
        table: review.versions.label(*pair),
        args: by_name(args),
        old: mean.old,
        new: mean.new,
        old_deviation: deviation.map(|shift| shift.old),
        new_deviation: deviation.map(|shift| shift.new),
    };
    Valued {
        values: worths.changes.iter().map(worth).collect(),
        unpriced: worths.unpriced.iter().copied().collect(),
    }
}

fn changes<'a>(review: &'a Review<'_>) -> Vec<Change<'a>> {
    let effects = review.effects.found.iter();
    let mut changes: Vec<_> =
        effects.flat_map(|effect| effect.items.iter().map(move |item| (effect, item))).collect();
    changes.sort_by_cached_key(|(_, change)| Reverse(change.largest().size()));
    changes.into_iter().map(|(effect, item)| change(review, effect, item)).collect()
}

fn change<'a>(review: &'a Review<'_>, effect: &'a Effect<'a>, change: &ItemChange) -> Change<'a> {
    Change {
        table: review.versions.label(effect.pair),
        item: change.item,
        args: by_name(&effect.args),
        old: change.chance.old,
        new: change.chance.new,
        old_mean: change.mean.old,
        new_mean: change.mean.new,
    }
}

fn properties<'a>(review: &'a Review<'_>) -> Vec<Property<'a>> {
    let of_effect = |effect: &'a Effect<'a>| {
        let found = effect.properties.iter();
        found.map(|it| Property { path: &it.path, change: change(review, effect, &it.change) })
    };
    review.effects.found.iter().flat_map(of_effect).collect()
}

fn pity<'a>(review: &'a Review<'_>) -> Vec<Pity<'a>> {
    let wait = |mean: f64| (mean > 0.0).then_some(mean);
    let of_effect = |effect: &'a Effect<'a>| {
        effect.pity.iter().map(move |change| Pity {
            table: review.versions.label(effect.pair),
            entry: &change.entry,
            args: by_name(&effect.args),
            old_worst_case: change.worst_case[0],
            new_worst_case: change.worst_case[1],
            old_mean_wait: wait(change.mean_wait.old),
            new_mean_wait: wait(change.mean_wait.new),
        })
    };
    review.effects.found.iter().flat_map(of_effect).collect()
}
