//! The panels about chosen items: their chance, their wait and their total, and the pity table.

use std::collections::BTreeSet;

use loot_odds::histogram;
use loot_odds::target::spelled;
use loot_odds::text::{grouped, number, percent};
use loot_table::odds::{Figure, OddsError, Wait};
use serde_json::{Value, json};

use super::question::{Answer, Question, Refusal};
use super::sweep::steps;
use super::table::{range_text, rate_json};
use crate::answers::{Calculator, Call, TableQuestion, WaitSummary, conditions_of};
use crate::render::table::text::{WAIT_HEADING, pity_row};
use crate::render::total::as_far_as_known;

/// How many points a curve has, besides its milestones.
const CURVE_POINTS: usize = 120;
const BARS: u32 = 40;
const USUAL_ROLLS: [u64; 4] = [100, 1_000, 10_000, 100_000];
/// How many items, or how many properties, one question may name.
const MOST_NAMED: usize = 200;
const MOST_COPIES: u32 = 10_000;

/// The pity table, as `odds` prints it.
pub fn pity<'g>(calculator: &mut Calculator<'g>, call: &Call<'g>, _: &Question<'_>) -> Answer {
    let odds =
        calculator.table_odds(call, TableQuestion { with_waits: true, ..Default::default() })?;
    let rows: Vec<_> = odds.pity.iter().map(pity_row).collect();
    Ok(json!({ "heading": WAIT_HEADING, "rows": rows, "gaps": odds.gaps }))
}

/// Any of a question's items, each with all of its properties, as `--item` spells that.
fn target(calculator: &Calculator<'_>, question: &Question<'_>) -> Answer<String> {
    let (items, with) = (question.all("item", MOST_NAMED)?, question.all("with", MOST_NAMED)?);
    if with.is_empty() && items.len() < 2 {
        return question.one("item").map(String::from);
    }
    let braces =
        if with.is_empty() { String::new() } else { format!(" {{ {} }}", with.join(", ")) };
    let alternative = |&name: &&str| match calculator.game.item_number(name) {
        Some(_) => spelled(name) + &braces,
        None => format!("{name}{braces}"),
    };
    Ok(items.iter().map(alternative).collect::<Vec<_>>().join(" | "))
}

/// The figures of a target, and the properties that all of its items can have.
pub fn rate<'g>(
    calculator: &mut Calculator<'g>,
    call: &Call<'g>,
    question: &Question<'_>,
) -> Answer {
    let target = target(calculator, question)?;
    let mut answer = rate_json(&calculator.rate(call, &target)?);
    let items = question.all("item", MOST_NAMED)?.into_iter();
    let each = items.map(|item| conditions_of(calculator.game, call.table.id, item));
    let common = each.reduce(|mut common, of_item| {
        common.retain(|condition| of_item.contains(condition));
        common
    });
    answer["properties"] = common.into();
    answer["target"] = target.into();
    Ok(answer)
}

pub fn wait<'g>(
    calculator: &mut Calculator<'g>,
    call: &Call<'g>,
    question: &Question<'_>,
) -> Answer {
    let target = target(calculator, question)?;
    let mut answer = curves(call, |call| calculator.wait(call, &target))?;
    answer["is_mean_long_run"] = (call.uses_pity() && call.start.is_none()).into();
    Ok(answer)
}

pub fn collect<'g>(
    calculator: &mut Calculator<'g>,
    call: &Call<'g>,
    question: &Question<'_>,
) -> Answer {
    let items = question.items(MOST_NAMED)?;
    let usual = match items.len() {
        0 => return Err(Refusal::Unfit("choose an item to collect".into())),
        1 => 5,
        _ => 1,
    };
    let copies = question.number("copies", 1..=MOST_COPIES)?.unwrap_or(usual);
    let mut answer = curves(call, |call| Ok(calculator.collection(call, &items, copies)?.wait))?;
    answer["copies"] = copies.to_string().into();
    Ok(answer)
}

pub fn total<'g>(
    calculator: &mut Calculator<'g>,
    call: &Call<'g>,
    question: &Question<'_>,
) -> Answer {
    let target = target(calculator, question)?;
    // Unless it is told, it takes enough rolls for the target to be likely to drop.
    let chance = calculator.rate(call, &target)?.chance.to_f64();
    let enough =
        USUAL_ROLLS.into_iter().find(|&rolls| chance == 0.0 || rolls as f64 * chance >= 1.0);
    let rolls = question.number("rolls", 1..=u64::MAX)?.or(enough).unwrap_or(1_000_000);
    let total =
        calculator.total(call, &target, rolls, question.number("at_least", 0..=u64::MAX)?)?;
    let bar = |(totals, chance)| (range_text(totals), as_far_as_known(chance));
    let (bars, chances): (Vec<_>, Vec<_>) =
        histogram(&total.distribution, BARS).into_iter().map(bar).unzip();
    Ok(json!({
        "rolls": rolls.to_string(), "bars": bars, "chances": chances,
        "mean": number(total.distribution.mean()), "deviation": number(total.distribution.deviation()),
        "percentiles": total.percentiles.map(|(share, most)| [format!("{share}%"), grouped(most)]),
        "at_least": total.at_least.map(|(goal, chance)| [grouped(goal), as_far_as_known(chance)]),
    }))
}

/// A wait, and the same without pity if that differs.
fn curves<'g>(
    call: &Call<'g>,
    mut ask: impl FnMut(&Call<'g>) -> Result<Wait, OddsError>,
) -> Answer {
    let wait = ask(call)?;
    let without_pity = Call { with_pity: false, start: None, ..call.clone() };
    let plain = call.uses_pity().then(|| ask(&without_pity).ok()).flatten();
    // Both curves have points at the same rolls, so that they can be compared there.
    let rolls: BTreeSet<_> = [&wait].into_iter().chain(&plain).flat_map(curve_rolls).collect();
    let mut waits: Vec<_> =
        [&wait].into_iter().chain(&plain).map(|it| wait_json(it, &rolls)).collect();
    waits.dedup();
    Ok(json!({ "rolls": rolls.iter().map(grouped).collect::<Value>(), "waits": waits }))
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
    json!({
        "mean": mean.as_ref().map(Figure::to_string),
        "milestones": milestones.map(|rolls| rolls.map(grouped)), "worst_case": worst_case.map(grouped),
        "chances": rolls.iter().map(|&rolls| percent(wait.chance_within(rolls))).collect::<Value>(),
    })
}
