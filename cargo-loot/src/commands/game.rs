//! The commands about every table of a game: `list`, `sources` and `export`. An error loses only
//! the tables that it touches.

use loot_table::Table;

use crate::answers::{Calculator, Rulebook, Sources, SourcesQuestion, TableSummary, read_prices};
use crate::arguments::{self, ranges};
use crate::cli;
use crate::error::{Error, Result};
use crate::game::{Game, NamedTable};
use crate::output::{Log, Output};
use crate::project::Inputs;
use crate::render;
use crate::render::export::Printer;

/// Reads the game, and tells of its problems.
fn open(inputs: &Inputs, out: &mut Output) -> Result<Game> {
    let game = Game::open(inputs)?;
    game.report(out)?;
    Ok(game)
}

pub fn list(command: &cli::List, out: &mut Output) -> Result {
    let game = open(&command.mods.over(&command.paths), out)?;
    let tables: Vec<_> = game.tables().iter().map(|table| TableSummary::of(&game, table)).collect();
    render::list::print(&tables, command.format, out)
}

pub fn sources(command: &cli::Sources, out: &mut Output) -> Result {
    let game = open(&command.mods.over(&command.paths), out)?;
    let given = &command.settings.args;
    arguments::refuse_unknown(given, game.handles())?;
    let question =
        SourcesQuestion { target: &command.item, given, with_pity: !command.without_pity };
    let (mut calculator, alternatives) = (Calculator::new(&game), question.alternatives(&game));
    // A table needs only one of several alternatives, so a misspelt one would go unnoticed.
    for alternative in alternatives.iter().filter(|_| alternatives.len() > 1) {
        if alternative.target.is_empty() {
            return Err(Error::Misuse("write a target on each side of a single `|`".into()));
        }
        checked_sources(&mut calculator, alternative, out)?;
    }
    let sources = checked_sources(&mut calculator, &question, out)?;
    render::sources::print(question.target, &sources, command.format, out)
}

fn roots(game: &Game) -> impl Iterator<Item = &NamedTable> {
    game.tables().iter().filter(|table| table.rolled_by.is_empty())
}

/// The sources of a target, or why it has none.
fn checked_sources<'g>(
    calculator: &mut Calculator<'g>,
    question: &SourcesQuestion<'_>,
    out: &Output,
) -> Result<Sources<'g>> {
    let (game, given) = (calculator.game, question.given);
    let sources = calculator.sources(question, roots(game));
    let mut ask_alone = |table: Option<&'g NamedTable>| {
        let call = table.and_then(|table| calculator.call(table, given, false));
        call.map(|call| calculator.rate(&call, question.target)).transpose()
    };
    if game.item_number(question.item(game)).is_some() {
        for (call, _) in &sources.unknown {
            arguments::require(call.handle, &call.args)?;
        }
        // Only a table that has the item can tell what is wrong in the braces.
        ask_alone(roots(game).find(|table| sources.is_empty() && question.may_be_in(game, table)))?;
    }
    if sources.is_empty() {
        if out.errors() > 0 {
            // It may be in a table that was lost.
            return Err(Error::Reported);
        }
        // A table that has it as a property tells what to ask for.
        ask_alone(roots(game).find(|table| question.is_named_beneath(game, table)))?;
        return Err(Error::Misuse(question.not_found(game)));
    }
    Ok(sources)
}

pub fn export(command: &cli::Export, out: &mut Output) -> Result {
    let game = open(&command.mods.over(&command.paths), out)?;
    let prices = read_prices(command.values.sheet.as_deref())?;
    let named = command.tables.iter().map(|name| Ok(game.find(Some(name))?.id));
    let named = named.collect::<Result<Vec<_>>>()?;
    let tables = game.tables().iter().filter(|table| named.is_empty() || named.contains(&table.id));
    let handles = tables.clone().filter_map(|table| game.handle(table.id));
    let given = &command.settings.args;
    let arg_sets = |handle: Table<'_>| ranges::combinations(&ranges::taken(given, handle.params()));
    arguments::refuse_unknown(&ranges::firsts(given), handles.clone())?;
    // Too many combinations are refused before anything is printed.
    handles.clone().try_for_each(|handle| arg_sets(handle).map(drop))?;

    let mut printer = Printer::start(command.format, out)?;
    let rulebook = Rulebook::new(&game, printer.document.style());
    let mut calculator = Calculator::new(&game);
    for table in tables {
        for args in game.handle(table.id).map_or(Ok(vec![Vec::new()]), arg_sets)? {
            let Some(call) = calculator.call(table, &args, !command.without_pity) else {
                printer.failure(
                    table,
                    &[],
                    "it is lost to an error: `cargo loot check` shows it",
                )?;
                continue;
            };
            let out = &mut *printer.document.out;
            match calculator.export(&call, prices.as_ref(), &rulebook) {
                Ok(export) => {
                    export.odds.gaps.iter().for_each(|gap| out.warning(&table.about(gap)));
                    printer.table(&export)?;
                }
                Err(why) => {
                    out.error(&table.about(&why));
                    printer.failure(table, &call.args, &why.to_string())?;
                }
            }
        }
    }
    printer.finish()
}
