//! The rolls until a player has some copies of each of some items.

use loot_compiler::grouped;
use loot_odds::text;
use loot_table::odds::{Figure, Wait};
use serde::Serialize;

use super::data;
use crate::args::Analyst;
use crate::cli::Collect;
use crate::error::Result;
use crate::game::Game;
use crate::output::{Output, some_of};
use crate::words::MILESTONES;

#[derive(Serialize)]
struct Document<'a> {
    table: &'a str,
    args: data::Args<'a>,
    items: &'a [String],
    copies: u32,
    mean_rolls: Option<f64>,
    rolls_for_50: Option<u64>,
    rolls_for_90: Option<u64>,
    rolls_for_99: Option<u64>,
    worst_case: Option<u64>,
    within: Vec<Within>,
}

#[derive(Serialize)]
struct Within {
    rolls: u64,
    chance: f64,
}

pub fn run(command: &Collect, out: &mut Output) -> Result {
    let Collect { subject, items, copies, within, json } = command;
    let game = Game::open(&subject.inputs())?;
    let table = super::subject::table(&game, subject, out)?;
    let mut analyst = Analyst::default();
    let odds = analyst.odds(table, &subject.settings.args, !subject.without_pity);
    let names = || items.iter().map(String::as_str);
    let wait = odds.collect(names(), *copies)?;
    if *json {
        let used = subject.settings.args.iter().filter(|it| table.params().any(|p| p == it.name));
        let [rolls_for_50, rolls_for_90, rolls_for_99] = MILESTONES.map(|it| wait.rolls_for(it));
        let within =
            within.iter().map(|&rolls| Within { rolls, chance: wait.chance_within(rolls) });
        let document = Document {
            table: table.name(),
            args: used.map(|setting| (setting.name.as_str(), &setting.value)).collect(),
            items,
            copies: *copies,
            mean_rolls: wait.mean().map(Figure::to_f64),
            rolls_for_50,
            rolls_for_90,
            rolls_for_99,
            worst_case: wait.worst_case(),
            within: within.collect(),
        };
        return data::print_json(&document, out);
    }

    let each = if items.len() > 1 { "each of " } else { "" };
    let fresh = if table.has_pity() && !subject.without_pity { ", from fresh pity" } else { "" };
    out.line(format_args!(
        "To collect {} of {each}{} from {}{fresh}:\n",
        grouped(copies),
        some_of(names()),
        some_of([table.name()].into_iter())
    ))?;
    out.table(&rows(&wait), false)?;
    if !within.is_empty() {
        let row = |&rolls: &u64| vec![grouped(rolls), text::percent(wait.chance_within(rolls))];
        let heading = vec!["Within rolls".into(), "Chance".into()];
        out.line("")?;
        out.table(&[heading].into_iter().chain(within.iter().map(row)).collect::<Vec<_>>(), false)?;
    }
    if wait.mean().is_none() {
        let never_drops =
            |name: &&str| odds.collect([*name], 1).is_ok_and(|it| it.chance_within(1 << 60) == 0.0);
        out.line(match some_of(names().filter(never_drops)).as_str() {
            "" => "\nSome players never finish, as guarantees take every roll.".into(),
            never => format!("\n{never} can never drop."),
        })?;
    }
    Ok(())
}

fn rows(wait: &Wait) -> Vec<Vec<String>> {
    let never = || String::from("never");
    let mean = wait.mean().map_or_else(never, |mean| text::number(mean.to_f64()));
    let mut rows = vec![vec!["Players".into(), "Rolls".into()], vec!["On average".into(), mean]];
    for chance in MILESTONES {
        let rolls = wait.rolls_for(chance).map_or_else(never, grouped);
        rows.push(vec![format!("{} finish by", text::percent(chance)), rolls]);
    }
    rows.extend(wait.worst_case().map(|most| vec!["All finish by".into(), grouped(most)]));
    rows
}
