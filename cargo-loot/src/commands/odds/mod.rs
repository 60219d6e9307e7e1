//! `cargo loot odds`, and `export`, which is the same for every table.

pub mod export;
mod figures;
mod json;
pub mod ranges;
mod rules;
mod sheet;
mod sweep;
mod text;

use std::collections::BTreeSet;

use loot_odds::PityEntries;
use loot_table::Table;
use loot_table::odds::{Figure, Rate};

use self::figures::Question;
use self::text::Form;
use super::data::{print_csv, print_json};
use super::page::Page;
use super::values;
use crate::args::{self, Analyst};
use crate::cli;
use crate::error::{Error, Result};
use crate::game::Game;
use crate::output::{Log, Output};

pub fn run(command: &cli::Odds, out: &mut Output) -> Result {
    if command.all {
        return export::run(&command.as_export(), out);
    }
    let (subject, format) = (&command.subject, command.format);
    let game = Game::open(&subject.inputs())?;
    let table = super::subject::table(&game, &subject.at_first_values(), out)?;
    let prices = values::read(&command.values)?;
    let taken = ranges::taken(&subject.settings.args, table.params());
    let combinations = ranges::combinations(&taken)?;
    combinations.iter().try_for_each(|settings| args::require(table, settings))?;

    let is_sweep = subject.settings.args.iter().any(|range| range.is_sweep);
    let is_short_sheet = format.csv && !is_sweep && prices.is_none();
    let question = Question {
        targets: &command.items,
        with_pity: !subject.without_pity,
        is_full: !is_short_sheet,
        prices: prices.as_ref(),
    };
    let (mut analyst, mut answers) = (Analyst::default(), Vec::new());
    for settings in combinations {
        let odds = analyst.odds(table, &settings, question.with_pity);
        let answer = question.answer(table, settings.clone(), odds).map_err(Error::from);
        answers.push(answer.map_err(|failure| match failure {
            Error::Fault(fault) if is_sweep => {
                Error::Fault(format!("with {}: {fault}", args::listed(&settings)))
            }
            failure => failure,
        })?);
    }
    let gaps: BTreeSet<_> = answers.iter().flat_map(|figures| &figures.gaps).collect();
    gaps.into_iter().for_each(|gap| out.warning(gap));

    let swept: Vec<_> = taken.iter().filter(|own| own.is_sweep).map(|own| own.name()).collect();
    let form = if command.items.is_empty() { Form::Table } else { Form::Targets };
    let mut page = Page { out, as_markdown: format.markdown };
    if format.json {
        let documents: Vec<_> = answers.iter().map(|own| json::document(own, None)).collect();
        if is_sweep { print_json(&documents, out) } else { print_json(&documents[0], out) }
    } else if is_short_sheet {
        print_csv(sheet::short(&answers[0]), out)
    } else if format.csv {
        sweep::print_sheet(&answers, &swept, out)
    } else if swept.is_empty() {
        text::write(&answers[0], form, &mut page)
    } else {
        sweep::write(&answers, &swept, form, &mut page)
    }
}

/// The entries with pity that a roll of `table` can reach, by path.
pub fn pity_entries(table: Table<'_>) -> PityEntries {
    PityEntries::of(table)
}

/// The chance at the written odds.
pub fn base(rate: &Rate) -> &Figure {
    rate.base_chance.as_ref().unwrap_or(&rate.chance)
}
