//! Which answers a report holds: every table's and item's page, and then those that are the fewest
//! clicks away, until it is full or has had its share of work.

use std::collections::{HashSet, VecDeque};

use loot_compiler::quoted;
use loot_odds::steps_taken;
use serde_json::{Value, json};

use super::archive::Archive;
use super::links::{Ask, Links};
use crate::error::Result;
use crate::output::{Log, Output};
use crate::workbench::api::Answers;

/// The work for the answers that no page needs in order to open.
const MOST_STEPS: u64 = 5_000_000_000;
/// How many such answers are saved. It bounds the work that takes no steps, such as rolls and curves.
const MOST_EXTRAS: usize = 30_000;

pub fn save(answers: &Answers, budget: usize, out: &mut Output) -> Result<String> {
    let mut saver = Saver { answers, archive: Archive::new(), seen: HashSet::new(), extras: 0 };
    let game = Ask::new("game");
    let overview = saver.answer(&game);
    saver.archive.add(&game.key(), &overview, usize::MAX)?;
    let (mut at_once, mut after_click) = (VecDeque::new(), VecDeque::new());
    for page in Ask::pages(&overview) {
        let answer = saver.answer(&page);
        if let (Some(id), Some(error)) = (answer["id"].as_str(), answer["error"].as_str())
            && answer["rows"] != json!([])
        {
            out.warning(&format!("table {}: {error}", quoted(id)));
        }
        saver.archive.add(&page.key(), &answer, usize::MAX)?;
        saver.follow(page.links(&answer), &mut at_once, &mut after_click);
        saver.seen.insert(page);
    }

    let last_step = steps_taken() + MOST_STEPS;
    while let Some(ask) = at_once.pop_front().or_else(|| after_click.pop_front()) {
        if saver.seen.contains(&ask) {
            continue;
        }
        saver.extras += 1;
        let has_work_left = saver.extras <= MOST_EXTRAS && steps_taken() <= last_step;
        let answer = has_work_left.then(|| saver.answer(&ask));
        match answer {
            Some(answer) if saver.archive.add(&ask.key(), &answer, budget)? => {
                saver.follow(ask.links(&answer), &mut at_once, &mut after_click);
                saver.seen.insert(ask);
            }
            _ => {
                out.note("the report has every table and item, but not every chart: `cargo loot serve` has all");
                break;
            }
        }
    }
    Ok(saver.archive.finish()?)
}

struct Saver<'a> {
    answers: &'a Answers,
    archive: Archive,
    seen: HashSet<Ask>,
    extras: usize,
}

impl Saver<'_> {
    /// A refusal is saved as the server would send it.
    fn answer(&self, ask: &Ask) -> Value {
        let answer = self.answers.ask(ask.name, &ask.params);
        answer.unwrap_or_else(|refusal| json!({ "error": refusal.to_string() }))
    }

    fn follow(&self, links: Links, at_once: &mut VecDeque<Ask>, after_click: &mut VecDeque<Ask>) {
        at_once.extend(links.at_once);
        // Those that it could never get to need not wait in line.
        let space = (4 * MOST_EXTRAS).saturating_sub(after_click.len());
        after_click.extend(links.after_click.into_iter().take(space));
    }
}
