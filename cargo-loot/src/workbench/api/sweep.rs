//! The chart of a table's figures against one parameter.

use std::collections::{BTreeSet, HashSet};

use loot_compiler::model::ParamKind;
use loot_compiler::{nearest, quoted};
use loot_odds::text::number;
use loot_table::odds::{Figure, Rate};
use serde_json::json;

use super::question::{Answer, Question, Refusal};
use super::{Answers, with_suggestion};
use crate::answers::{Calculator, Call, Sweep, TableQuestion};
use crate::arguments::{Value, usual_values};
use crate::diff::Shift;

/// How many even steps along a parameter are charted, and how many of its breakpoints.
const MOST_STEPS: usize = 100;
/// How many lines a question may name.
const MOST_LINES: usize = 50;
/// How many it gets if it names none.
const CHOSEN_LINES: usize = 5;

/// One line of the chart, with a size and a text at each value that has a figure.
struct Line<'a> {
    name: &'a str,
    points: Vec<Option<(f64, String)>>,
}

impl Answers {
    pub(super) fn sweep(&self, question: &Question<'_>) -> Answer {
        let (subject, name) = (&self.subject(question)?.now, question.one("param")?);
        let (targets, plot) = (&question.items(MOST_LINES)?, question.one("plot")?);
        let (with_nothing, prices) =
            (plot == "nothing", subject.prices().filter(|_| plot == "worth"));
        let wanted = TableQuestion { targets, with_nothing, prices, ..Default::default() };
        subject.with_call(question, |calculator, call| {
            let at = subject.params().position(|param| param == name).ok_or_else(|| {
                let name = with_suggestion(name, nearest(name, subject.params()));
                Refusal::Unfit(format!("{} has no parameter {name}", quoted(&call.table.name)))
            })?;
            let values = values(calculator, call, at);
            let arg_sets = values.iter().take_while(|_| question.has_work_left()).map(|value| {
                let mut args = call.args.clone();
                args[at].value = value.clone();
                args
            });
            let sweep = calculator.sweep(call, vec![name.into()], arg_sets, wanted)?;
            if sweep.points.len() < values.len() {
                question.check_work("chart a few items, or a table beneath this one")?;
            }
            let mut lines = lines(&sweep, plot)?;
            let is_flat = lines.iter().all(|line| !line.movement().has_moved);
            if targets.is_empty() && lines.len() > 1 {
                lines = most_moved(lines, is_flat);
            }
            let lines =
                lines.iter().map(|line| json!({ "name": line.name, "figures": line.texts() }));
            let values: Vec<_> = values.iter().map(Value::to_string).collect();
            Ok(json!({ "values": values, "lines": lines.collect::<Vec<_>>(), "is_flat": is_flat }))
        })
    }
}

/// Evenly spaced integers with both ends, and at most `most` steps between them.
pub fn steps(from: i128, to: i128, most: usize) -> impl Iterator<Item = i128> {
    let count = (to - from).min(most as i128);
    (0..=count).map(move |step| from + (to - from) * step / count.max(1))
}

/// The values to chart. Even steps alone could pass over a guard's value, or the current one.
fn values(calculator: &mut Calculator<'_>, call: &Call<'_>, at: usize) -> Vec<Value> {
    let (id, defaults) = (call.table.id, &mut calculator.defaults);
    let param = &calculator.game.params(id)[at];
    let (ParamKind::Integer(..), &Value::Integer(current)) = (&param.kind, &call.args[at].value)
    else {
        return usual_values(param);
    };
    let span = defaults.span(id, at);
    let span = current.min(*span.start())..=current.max(*span.end());
    let even = steps((*span.start()).into(), (*span.end()).into(), MOST_STEPS);
    let breakpoints = defaults.breakpoints(id, at).into_iter().filter(|it| span.contains(it));
    let values = even.map(|step| step as i64).chain(breakpoints.take(MOST_STEPS)).chain([current]);
    BTreeSet::from_iter(values).into_iter().map(Value::Integer).collect()
}

fn lines<'a>(sweep: &'a Sweep<'_>, plot: &str) -> Answer<Vec<Line<'a>>> {
    let chance = |chance: &Figure| (chance.to_f64(), chance.percent());
    let each_item = |point: &dyn Fn(&Rate) -> (f64, String)| {
        let line = |(name, rates): (_, Vec<Option<_>>)| Line {
            name,
            points: rates.into_iter().map(|rate| rate.map(point)).collect(),
        };
        sweep.by_item().into_iter().map(line).collect()
    };
    let points = sweep.points.iter();
    Ok(match plot {
        "chance" => each_item(&|rate| chance(&rate.chance)),
        "mean" => each_item(&|rate| (rate.mean_quantity.to_f64(), rate.mean_quantity.to_string())),
        "nothing" => {
            let points = points.map(|point| point.nothing.as_ref().map(chance));
            vec![Line { name: "Chance of nothing", points: points.collect() }]
        }
        "worth" => {
            let points =
                points.map(|point| point.worth.as_ref().map(|it| (it.mean, number(it.mean))));
            vec![Line { name: "Worth of a roll", points: points.collect() }]
        }
        _ => return Err(Refusal::Unfit("plot `chance`, `mean`, `nothing` or `worth`".into())),
    })
}

/// The lines that move by the largest factors, or else the first that are not 0.
fn most_moved(mut lines: Vec<Line<'_>>, is_flat: bool) -> Vec<Line<'_>> {
    lines
        .retain(|line| if is_flat { line.movement().new > 0.0 } else { line.movement().has_moved });
    lines.sort_by_cached_key(|line| std::cmp::Reverse(line.movement().size()));
    // Lines that would lie on each other say no more than one of them.
    let mut seen = HashSet::new();
    lines.into_iter().filter(|line| seen.insert(line.texts())).take(CHOSEN_LINES).collect()
}

impl Line<'_> {
    fn texts(&self) -> Vec<Option<String>> {
        self.points.iter().map(|point| point.as_ref().map(|(_, text)| text.clone())).collect()
    }

    /// From its least figure to its greatest.
    fn movement(&self) -> Shift {
        let sizes = || self.points.iter().flatten().map(|&(size, _)| size);
        let [least, most] = [f64::min, f64::max].map(|pick| sizes().reduce(pick).unwrap_or(0.0));
        Shift::of_floats(least, most)
    }
}
