//! The page's charts: figures against a parameter, and the curve of a wait.

use std::collections::BTreeSet;

use loot_compiler::model::ParamKind;
use loot_compiler::{nearest, quoted};
use loot_odds::text::{number, percent};
use loot_table::odds::{Figure, OddsError, Wait};
use serde_json::{Value, json};

use super::question::{Answer, Question, Refusal};
use super::{Answers, with_suggestion};
use crate::answers::{Calculator, Call, Sweep, TableQuestion, WaitSummary};
use crate::arguments::{self, usual_values};

const MOST_STEPS: usize = 100;
/// How many items a sweep may name. With none, it has all of the table's, up to this many.
const MOST_SWEPT: usize = 1_000;
/// How many points a curve has, besides its milestones.
const CURVE_POINTS: usize = 120;
const MOST_COLLECTED: usize = 200;
const MOST_COPIES: u32 = 10_000;

impl Answers {
    pub(super) fn sweep(&self, question: &Question<'_>) -> Answer {
        let (subject, name) = (&self.subject(question)?.now, question.one("param")?);
        let (targets, prices) = (&question.items(MOST_SWEPT)?, self.prices.as_ref());
        let wanted = TableQuestion { targets, with_nothing: true, prices, ..Default::default() };
        subject.with_call(&question.args, question.with_pity, |calculator, call| {
            let at = subject.params().position(|param| param == name).ok_or_else(|| {
                let name = with_suggestion(name, nearest(name, subject.params()));
                Refusal::Unfit(format!("{} has no parameter {name}", quoted(&call.table.name)))
            })?;
            let param = &calculator.game.params(call.table.id)[at];
            let mut values = match &param.kind {
                &ParamKind::Integer(min, max) => {
                    let span = calculator.defaults.span(call.table.id, at, &call.args);
                    let from = question.number("from", min..=max)?.unwrap_or(*span.start());
                    let to = question.number("to", from..=max)?.unwrap_or(from.max(*span.end()));
                    let steps = steps(from.into(), to.into(), MOST_STEPS);
                    steps.map(|step| arguments::Value::Integer(step as i64)).collect()
                }
                _ => usual_values(param),
            };
            values.truncate(MOST_STEPS + 1);
            let arg_sets = values.iter().take_while(|_| !question.is_overdue()).map(|value| {
                let mut args = call.args.clone();
                args[at].value = value.clone();
                args
            });
            let sweep = calculator.sweep(call, vec![name.into()], arg_sets, wanted)?;
            if sweep.points.len() < values.len() {
                question.check_time("ask about fewer items or a narrower range")?;
            }
            Ok(sweep_json(&sweep, &values))
        })
    }

    pub(super) fn wait(&self, question: &Question<'_>) -> Answer {
        let item = question.one("item")?;
        self.curves(question, |calculator, call| calculator.wait(call, item))
    }

    pub(super) fn collect(&self, question: &Question<'_>) -> Answer {
        let items = question.items(MOST_COLLECTED)?;
        if items.is_empty() {
            return Err(Refusal::Unfit("choose an item to collect".into()));
        }
        let copies = question.number("copies", 1..=MOST_COPIES)?.unwrap_or(1);
        self.curves(question, |calculator, call| {
            Ok(calculator.collection(call, &items, copies)?.wait)
        })
    }

    /// A wait, and the same without pity if that differs.
    fn curves(
        &self,
        question: &Question<'_>,
        ask: impl for<'g> Fn(&mut Calculator<'g>, &Call<'g>) -> Result<Wait, OddsError>,
    ) -> Answer {
        self.subject(question)?.now.with_call(
            &question.args,
            question.with_pity,
            |calculator, call| {
                let wait = ask(calculator, call)?;
                let without_pity = Call { with_pity: false, ..call.clone() };
                let plain = call.uses_pity().then(|| ask(calculator, &without_pity).ok()).flatten();
                // Both curves have points at the same rolls, so that they can be compared there.
                let rolls = [&wait].into_iter().chain(&plain).flat_map(curve_rolls).collect();
                let mut answer = wait_json(&wait, &rolls);
                let plain = plain.map(|plain| wait_json(&plain, &rolls));
                answer["without_pity"] = plain.filter(|plain| *plain != answer).into();
                Ok(answer)
            },
        )
    }
}

/// Evenly spaced integers with both ends, and at most `most` steps between them.
fn steps(from: i128, to: i128, most: usize) -> impl Iterator<Item = i128> {
    let count = (to - from).min(most as i128);
    (0..=count).map(move |step| from + (to - from) * step / count.max(1))
}

fn sweep_json(sweep: &Sweep<'_>, values: &[arguments::Value]) -> Value {
    let items = sweep.by_item().into_iter().take(MOST_SWEPT).map(|(name, rates)| {
        let chances = || rates.iter().map(|rate| rate.map(|rate| &rate.chance));
        let means = || rates.iter().map(|rate| rate.map(|rate| &rate.mean_quantity));
        json!({
            "name": name,
            "chances": each(chances(), Figure::to_f64), "chances_text": each(chances(), Figure::percent),
            "means": each(means(), Figure::to_f64), "means_text": each(means(), Figure::to_string),
        })
    });
    let nothing = || sweep.points.iter().map(|point| point.nothing.as_ref());
    let worth = || sweep.points.iter().map(|point| point.worth.as_ref().map(|worth| worth.mean));
    json!({
        "param": sweep.params[0], "values": values, "items": items.collect::<Vec<_>>(),
        "nothing": each(nothing(), Figure::to_f64), "nothing_text": each(nothing(), Figure::percent),
        "worth": worth().collect::<Value>(), "worth_text": each(worth(), number),
    })
}

/// One form of each figure of a line, with `null` where it has none.
fn each<T, U: Into<Value>>(line: impl Iterator<Item = Option<T>>, form: fn(T) -> U) -> Value {
    line.map(|figure| figure.map(form)).collect()
}

/// The numbers of rolls that show a wait's curve.
fn curve_rolls(wait: &Wait) -> Vec<u64> {
    let likely = wait.rolls_for(0.995);
    // A guarantee is shown unless it lies so far out that it would flatten the curve.
    let sure = wait.worst_case().filter(|&sure| likely.is_none_or(|likely| sure / 2 <= likely));
    let last = sure.or(likely).unwrap_or(100).max(2);
    let steps = steps(0, last.into(), CURVE_POINTS).map(|rolls| rolls as u64);
    steps.chain(WaitSummary::of(wait).milestones.into_iter().flatten()).collect()
}

fn wait_json(wait: &Wait, rolls: &BTreeSet<u64>) -> Value {
    let WaitSummary { mean, milestones, worst_case } = WaitSummary::of(wait);
    let chances: Vec<_> = rolls.iter().map(|&rolls| wait.chance_within(rolls)).collect();
    json!({
        "mean": mean.as_ref().map(Figure::to_f64), "mean_text": mean.as_ref().map(Figure::to_string),
        "rolls_for_50": milestones[0], "rolls_for_90": milestones[1], "rolls_for_99": milestones[2],
        "worst_case": worst_case, "rolls": rolls,
        "chances": chances, "chances_text": chances.iter().copied().map(percent).collect::<Value>(),
    })
}
