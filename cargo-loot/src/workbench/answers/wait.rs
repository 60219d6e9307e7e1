//! How long an item or a collection takes.

use std::collections::BTreeSet;

use loot_odds::{PityEntries, PityEntry};
use loot_table::odds::{Figure, Odds, OddsError, Target, Wait};
use serde_json::{Value, json};

use super::Answers;
use super::question::{Answer, Question, Refusal};
use super::reading::{Game, Listing};
use crate::words::MILESTONES;

/// How many points a curve has, besides its milestones.
const POINTS: u64 = 120;
const MOST_TARGETS: usize = 200;
const MOST_COPIES: u32 = 10_000;

impl Answers {
    pub(super) fn wait(&self, question: &Question<'_>) -> Answer {
        self.waits(question, &[question.one("item")?], |odds, targets| odds.wait(targets[0]))
    }

    pub(super) fn collect(&self, question: &Question<'_>) -> Answer {
        let items = question.all("item", MOST_TARGETS)?;
        if items.is_empty() {
            return Err(Refusal::Unfit("choose an item to collect".into()));
        }
        let copies = question.number("copies", 1..=MOST_COPIES)?.unwrap_or(1);
        self.waits(question, &items, |odds, targets| odds.collect(targets.iter().copied(), copies))
    }

    fn waits(
        &self,
        question: &Question<'_>,
        items: &[&str],
        ask: impl Fn(&mut Odds<'_>, &[Target<'_>]) -> Result<Wait, OddsError>,
    ) -> Answer {
        let subject = self.subject(question)?;
        let settings = subject.settings(question);
        subject.with(|game, table| {
            let entries = PityEntries::of(game.handles[&table.place]).entries;
            let names = pity_names(&entries, game, table);
            let targets = items.iter().map(|&item| {
                let entry = names.iter().position(|name| name == item);
                entry.map_or(item.into(), |at| entries[at].target())
            });
            let targets: Vec<_> = targets.collect();
            let wait = |pity| game.odds(table, &settings, pity, |odds| ask(odds, &targets));
            let own = wait(question.with_pity)?;
            let written =
                (question.with_pity && table.has_pity).then(|| wait(false).ok()).flatten();
            // Both curves have points at the same rolls, so that they can be compared there.
            let rolls = [&own].into_iter().chain(&written).flat_map(points).collect();
            let mut answer = described(&own, &rolls);
            let written = written.map(|written| described(&written, &rolls));
            answer["without_pity"] = written.filter(|written| *written != answer).into();
            Ok(answer)
        })
    }
}

/// What `wait` takes for each entry with pity. One that has an item's name goes by its table's too,
/// since the item can have other sources.
pub fn pity_names(entries: &[PityEntry], game: &Game<'_>, table: &Listing) -> Vec<String> {
    let name = |entry: &PityEntry| match game.models.item_number(&entry.label()) {
        Some(item) if table.items.contains(item) => format!("{}.{}", table.name, entry.label()),
        _ => entry.label(),
    };
    entries.iter().map(name).collect()
}

fn milestones(wait: &Wait) -> [Option<u64>; 3] {
    MILESTONES.map(|chance| wait.rolls_for(chance))
}

/// The numbers of rolls that show a wait's curve.
fn points(wait: &Wait) -> Vec<u64> {
    let likely = wait.rolls_for(0.995);
    // A guarantee is shown unless it lies so far out that it would flatten the curve.
    let sure = wait.worst_case().filter(|&sure| likely.is_none_or(|likely| sure / 2 <= likely));
    let reach = sure.or(likely).unwrap_or(100).max(2);
    let steps =
        (0..=POINTS).map(|step| (u128::from(reach) * u128::from(step) / u128::from(POINTS)) as u64);
    steps.chain(milestones(wait).into_iter().flatten()).collect()
}

fn described(wait: &Wait, rolls: &BTreeSet<u64>) -> Value {
    let milestones = milestones(wait);
    json!({
        "mean": wait.mean().map(Figure::to_f64), "worst_case": wait.worst_case(),
        "rolls_for_50": milestones[0], "rolls_for_90": milestones[1], "rolls_for_99": milestones[2],
        "curve": rolls.iter().map(|&rolls| (rolls, wait.chance_within(rolls))).collect::<Vec<_>>(),
    })
}
