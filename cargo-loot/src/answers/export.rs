//! All that a disclosure of rates says about one table.

use loot_compiler::model::Gives;
use loot_files::Prices;
use loot_table::odds::{Rate, Target};

use super::properties::PropertyOdds;
use super::{Calculator, Call, Rulebook, Rules, TableOdds, TableQuestion, WaitSummary};
use crate::arguments::{self, Setting};
use crate::error::Result;

pub struct TableExport<'a> {
    pub odds: TableOdds<'a>,
    pub rules: Rules<'a>,
    /// One for each entry with pity in `odds`.
    pub pity_rules: Vec<String>,
    pub promises: Vec<Promise<'a>>,
    /// The table's cap and those of the tables that it rolls, each with that table's name.
    pub caps: Vec<(&'a str, u32)>,
    pub properties: Vec<PropertyOdds<'a>>,
    /// The items that do not drop at the chosen arguments, each at some where it does.
    pub elsewhere: Vec<(Vec<Setting>, Rate)>,
}

/// What an entry with `or_better` guarantees: itself, or any entry that it lists.
pub struct Promise<'a> {
    /// The path of each, its own first.
    pub paths: Vec<Vec<&'a str>>,
    pub rate: Rate,
    pub wait: WaitSummary,
}

impl Promise<'_> {
    /// Like `FourStar | FiveStar`.
    pub fn label(&self) -> String {
        self.paths.iter().map(|path| path.join(".")).collect::<Vec<_>>().join(" | ")
    }
}

impl<'g> Calculator<'g> {
    pub fn export(
        &mut self,
        call: &Call<'g>,
        prices: Option<&Prices>,
        rulebook: &'g Rulebook<'_>,
    ) -> Result<TableExport<'g>> {
        arguments::require(call.handle, &call.args)?;
        let (game, id) = (self.game, call.table.id);
        let mut odds = self.table_odds(call, TableQuestion::everything(prices))?;
        let cap = |inner| Some((game.name(inner), game.table(inner).cap?));
        Ok(TableExport {
            rules: rulebook.rules(id),
            pity_rules: odds.pity.iter().map(|pity| rulebook.pity_rule(id, &pity.entry)).collect(),
            promises: self.promises(&mut odds, rulebook),
            caps: game.descendants(id).into_iter().filter_map(cap).collect(),
            properties: self.properties(&mut odds),
            elsewhere: self.elsewhere(&mut odds),
            odds,
        })
    }

    fn promises(&mut self, table: &mut TableOdds<'g>, rulebook: &Rulebook<'g>) -> Vec<Promise<'g>> {
        let (odds, mut promises) = (self.odds(&table.call), Vec::new());
        for entry in table.pity.iter().map(|pity| &pity.entry) {
            let better = rulebook.better_rows(table.call.table.id, entry);
            if better.is_empty() {
                continue;
            }
            let (above, mut paths) =
                (&entry.path()[..entry.path().len() - 1], vec![entry.path().to_vec()]);
            paths.extend(better.iter().map(|row| [above, &[&row.name.text]].concat()));
            let others = better.iter().zip(&paths[1..]).map(|(row, path)| match row.gives {
                Gives::Nested(_) => Target::SubTable(path),
                _ => Target::Path(path),
            });
            let targets: Vec<_> = [entry.target()].into_iter().chain(others).collect();
            let any = Target::AnyOf(&targets);
            match odds.rate(any).and_then(|rate| Ok((rate, odds.wait(any)?))) {
                Ok((rate, wait)) => {
                    paths.dedup();
                    promises.push(Promise { paths, rate, wait: WaitSummary::of(&wait) });
                }
                Err(why) => table.gaps.push(format!("{} or better: {why}", entry.label())),
            }
        }
        promises
    }

    fn elsewhere(&mut self, table: &mut TableOdds<'g>) -> Vec<(Vec<Setting>, Rate)> {
        let mut found = Vec::new();
        let has_choice = !table.call.chosen.is_empty();
        for item in table.items.iter().filter(|item| has_choice && !item.can_drop()) {
            let Some(call) = self.call_for_item(&table.call, &item.name) else { continue };
            match self.rate(&call, &item.name) {
                Ok(rate) if rate.chance.to_f64() == 0.0 => {}
                Ok(rate) => found.push((call.args, rate)),
                Err(why) => table.gaps.push(format!("{} at other arguments: {why}", item.name)),
            }
        }
        found
    }
}
