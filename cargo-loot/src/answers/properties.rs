//! The odds of every property that a table's items can have.

use std::collections::{BTreeSet, HashMap};

use loot_compiler::model::{Gives, Row};
use loot_odds::target::{in_quotes, spelled};
use loot_odds::written_rates_with;
use loot_table::odds::{OddsErrorKind, Rate};

use super::{Calculator, TableOdds};
use crate::game::{Game, TableRef};

/// The most properties that are listed for one table. Braces within braces multiply them.
const MOST_PROPERTIES: usize = 2_000;

/// The stacks of an item that have some property.
pub struct PropertyOdds<'g> {
    /// The item, then each property down to this one.
    pub path: Vec<&'g str>,
    pub rate: Rate,
    /// Their share of the item's stacks.
    pub share: f64,
}

impl PropertyOdds<'_> {
    /// Like `Sword { Gem { Flawless } }`.
    pub fn label(&self) -> String {
        braced(&self.path, str::to_owned)
    }
}

/// Like `Sword { Gem { Flawless } }`, with each name as `spell` writes it.
pub fn braced(path: &[&str], spell: fn(&str) -> String) -> String {
    let names: Vec<_> = path.iter().copied().map(spell).collect();
    names.join(" { ") + &" }".repeat(path.len() - 1)
}

/// Each property that an item of the table `top` can have, as a target's braces ask for it.
pub fn conditions_of(game: &Game, top: TableRef, item: &str) -> Vec<String> {
    let mut paths = BTreeSet::new();
    find_paths(game, top, Some(item), &[], &mut paths);
    paths.iter().map(|path| braced(&path[1..], spelled)).collect()
}

impl<'g> Calculator<'g> {
    /// The properties of the items that drop in `table`. Any that is left out is added to its gaps.
    pub(super) fn properties(&mut self, table: &mut TableOdds<'g>) -> Vec<PropertyOdds<'g>> {
        let (mut paths, mut properties) = (BTreeSet::new(), Vec::new());
        find_paths(self.game, table.call.table.id, None, &[], &mut paths);
        if paths.len() > MOST_PROPERTIES {
            table.gaps.push("it has too many properties to list them all".into());
        }
        let odds = self.odds(&table.call);
        let stacks =
            table.items.iter().map(|item| (item.rate.name, item.rate.mean_stacks.to_f64()));
        let (stacks, mut by_property) = (HashMap::<_, _>::from_iter(stacks), HashMap::new());
        for path in paths.into_iter().take(MOST_PROPERTIES) {
            let stacks = stacks.get(path[0]).copied().unwrap_or(0.0);
            if stacks == 0.0 {
                continue;
            }
            // One question about every item costs little more than one about a single item.
            let rates = by_property.entry(path[1..].to_vec()).or_insert_with(|| {
                let rates = (!table.call.uses_pity()).then(|| written_rates_with(odds, &path[1..]));
                let rates = rates.and_then(Result::ok).unwrap_or_default();
                HashMap::<_, _>::from_iter(rates.into_iter().map(|rate| (rate.name, rate)))
            });
            let alone = || odds.rate(braced(&path, in_quotes).as_str());
            match rates.remove(path[0]).map_or_else(alone, Ok) {
                Ok(rate) => {
                    let share = (rate.mean_stacks.to_f64() / stacks).min(1.0);
                    properties.push(PropertyOdds { path, rate, share });
                }
                Err(error) => {
                    let label = braced(&path, str::to_owned);
                    table.gaps.push(format!("{label} was not worked out: {error}"));
                    if error.kind() == OddsErrorKind::WorkLimit {
                        table.gaps.push("nor were the properties after it".into());
                        break;
                    }
                }
            }
        }
        properties
    }
}

/// Adds the path of each property beneath `top`. That table gives items if `owner` is empty, and
/// else the properties of the item or property with that path. `only` leaves out its other names.
fn find_paths<'g>(
    game: &'g Game,
    top: TableRef,
    only: Option<&str>,
    owner: &[&'g str],
    paths: &mut BTreeSet<Vec<&'g str>>,
) {
    for id in game.descendants(top) {
        for row in &game.table(id).rows {
            if paths.len() > MOST_PROPERTIES {
                return;
            }
            if let Some(braces) = row.properties {
                let names = stack_names(game, id, row).into_iter();
                for name in names.filter(|&name| only.is_none_or(|only| only == name)) {
                    find_paths(game, id.sibling(braces), None, &[owner, &[name]].concat(), paths);
                }
            }
            if is_item(&row) && !owner.is_empty() {
                paths.insert([owner, &[&row.name.text]].concat());
            }
        }
    }
}

fn is_item(row: &&Row) -> bool {
    matches!(row.gives, Gives::Item(_))
}

/// The names of the stacks that a row of the table `id` gives.
fn stack_names<'g>(game: &'g Game, id: TableRef, row: &'g Row) -> BTreeSet<&'g str> {
    let tables = game.sub_table(id, row).into_iter().flat_map(|inner| game.descendants(inner));
    let rows = tables.flat_map(|inner| &game.table(inner).rows).chain([row]);
    rows.filter(is_item).map(|row| row.name.text.as_str()).collect()
}
