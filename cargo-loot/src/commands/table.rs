//! The commands about one table: `odds`, `collect`, `total`, `roll` and `simulate`.

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use indicatif::ProgressBar;
use loot_odds::text::{did_you_mean, nearest, quoted};
use loot_table::LootRng;

use crate::answers::{Calculator, Call, TableOdds, TableQuestion, random_seed, read_prices};
use crate::arguments::{self, ranges};
use crate::cli::{self, Subject};
use crate::error::{Error, Result};
use crate::game::{self, Game, NamedTable};
use crate::output::{self, Log, Output};
use crate::render;
use crate::render::table::text::Detail;

/// A shorter simulation shows no progress bar.
const PROGRESS_DELAY: Duration = Duration::from_millis(300);

/// The table that a command is about, with its arguments checked. Tells of its problems.
fn call<'g>(game: &'g Game, subject: &Subject, out: &mut Output) -> Result<Call<'g>> {
    let game::Subject { table, handle, warnings } = game.subject(subject.table.as_deref(), out)?;
    let mut args = subject.settings.args.clone();
    arguments::refuse_unknown(&args, [handle])?;
    arguments::require(handle, &args)?;
    out.first_warnings(&warnings);
    args.retain(|arg| handle.params().any(|param| param == arg.name));
    let with_pity = !subject.without_pity;
    let start = arguments::pity_state(handle, &subject.pity)?;
    let without = subject.without.clone();
    without.iter().try_for_each(|name| require_item(game, table, name))?;
    Ok(Call { table, handle, args, chosen: Vec::new(), start, with_pity, without })
}

/// Refuses a name for `--without` that is none of the table's items.
fn require_item(game: &Game, table: &NamedTable, name: &str) -> Result {
    let items = || game.item_names(table.id);
    if items().any(|item| item == name) {
        return Ok(());
    }
    let advice = match nearest(name, items()) {
        None => ": `--without` takes one item, and no property or entry with a table".into(),
        meant => did_you_mean(meant),
    };
    Err(Error::Misuse(format!("{} has no item {}{advice}", quoted(&table.name), quoted(name))))
}

/// Refuses `--pity` for a command whose `purpose` is the long run.
fn refuse_counters(subject: &Subject, purpose: &str, advice: &str) -> Result {
    let message = format!("{purpose} the long run, which `--pity` does not change: {advice}");
    if subject.pity.is_empty() { Ok(()) } else { Err(Error::Misuse(message)) }
}

pub fn odds(command: &cli::Odds, out: &mut Output) -> Result {
    if command.all {
        return super::game::export(&command.as_export(), out);
    }
    let (subject, format) = (command.subject.at_first_values(), command.format);
    let game = Game::open(&subject.inputs())?;
    let call = call(&game, &subject, out)?;
    let prices = read_prices(command.values.sheet.as_deref())?;
    let given = &command.subject.settings.args;
    let taken = ranges::taken(given, call.handle.params());
    let mut arg_sets = ranges::combinations(&taken)?;
    arg_sets.iter().try_for_each(|args| arguments::require(call.handle, args))?;

    let is_sweep = given.iter().any(|range| range.is_sweep);
    if call.start.is_some() && (is_sweep || format.csv) {
        let message = "a sweep and CSV give the long run, which `--pity` does not change: ask about \
                       one set of arguments, as text or `--json`";
        return Err(Error::Misuse(message.into()));
    }
    let is_short_sheet = format.csv && !is_sweep && prices.is_none();
    let detail = if command.items.is_empty() { Detail::Table } else { Detail::Targets };
    let question = TableQuestion {
        targets: &command.items,
        with_waits: command.items.is_empty(),
        with_ranges: !is_short_sheet,
        with_nothing: !is_short_sheet,
        prices: prices.as_ref(),
    };
    let mut calculator = Calculator::new(&game);
    if is_sweep {
        let swept = taken.iter().filter(|range| range.is_sweep).map(|range| range.name().into());
        let sweep = calculator.sweep(&call, swept.collect(), arg_sets, question)?;
        warn_of_gaps(&sweep.points, out);
        render::sweep::print(&sweep, detail, format, out)
    } else {
        let table = calculator.table_odds(&Call { args: arg_sets.remove(0), ..call }, question)?;
        warn_of_gaps([&table], out);
        render::table::print(&table, detail, format, out)
    }
}

fn warn_of_gaps<'a>(tables: impl IntoIterator<Item = &'a TableOdds<'a>>, out: &mut Output) {
    let gaps: BTreeSet<_> = tables.into_iter().flat_map(|table| &table.gaps).collect();
    gaps.into_iter().for_each(|gap| out.warning(gap));
}

pub fn collect(command: &cli::Collect, out: &mut Output) -> Result {
    let game = Game::open(&command.subject.inputs())?;
    let call = call(&game, &command.subject, out)?;
    let collection = Calculator::new(&game).collection(&call, &command.items, command.copies)?;
    render::waits::print_collection(&collection, &command.within, command.json, out)
}

pub fn solve(command: &cli::Solve, out: &mut Output) -> Result {
    let cli::Solve { subject, entry, item, chance, json } = command;
    refuse_counters(subject, "`solve` aims at", "leave it out")?;
    let game = Game::open(&subject.inputs())?;
    let call = call(&game, subject, out)?;
    let row = game.find_row(call.table.id, entry)?;
    let solution = Calculator::new(&game).solve(&call, row, item, *chance)?;
    render::solve::print(&solution, item, *json, out)
}

pub fn total(command: &cli::Total, out: &mut Output) -> Result {
    let game = Game::open(&command.subject.inputs())?;
    let call = call(&game, &command.subject, out)?;
    let total =
        Calculator::new(&game).total(&call, &command.item, command.rolls, command.at_least)?;
    render::total::print(&total, command.json, out)
}

pub fn roll(command: &cli::Roll, out: &mut Output) -> Result {
    let game = Game::open(&command.subject.inputs())?;
    let call = call(&game, &command.subject, out)?;
    let seed = command.seed.unwrap_or_else(random_seed);
    if command.seed.is_none() {
        output::tell_always(&format!("rolling with --seed {seed}"));
    }
    let rng = match &command.key {
        Some((label, id)) => LootRng::keyed(seed, label, *id),
        None => LootRng::new(seed),
    };
    call.roll(rng, command.rolls, |drops| render::rolls::print_roll(drops, command.json, out))
}

pub fn simulate(command: &cli::Simulate, out: &mut Output) -> Result {
    let advice = "use `roll` for a player's next drops";
    refuse_counters(&command.subject, "`simulate` compares with", advice)?;
    let game = Game::open(&command.subject.inputs())?;
    let call = call(&game, &command.subject, out)?;
    let (start, mut bar) = (Instant::now(), None);
    let progress = |rolls| {
        if start.elapsed() > PROGRESS_DELAY && !out.is_quiet() {
            // It draws on standard error, and only if that is a terminal.
            bar.get_or_insert_with(|| ProgressBar::new(command.rolls)).set_position(rolls);
        }
    };
    let rng = LootRng::new(command.seed);
    let simulation =
        Calculator::new(&game).simulation(&call, &command.items, rng, command.rolls, progress)?;
    bar.iter().for_each(ProgressBar::finish_and_clear);
    render::rolls::print_simulation(&simulation, command.seed, out)
}
