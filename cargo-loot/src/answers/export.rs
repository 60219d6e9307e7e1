//! All that a disclosure of rates says about one table.

use loot_files::Prices;
use loot_table::odds::Rate;

use super::properties::PropertyOdds;
use super::{Calculator, Call, Rulebook, Rules, TableOdds, TableQuestion};
use crate::arguments::{self, Setting};
use crate::error::Result;

pub struct TableExport<'a> {
    pub odds: TableOdds<'a>,
    pub rules: Rules<'a>,
    /// One for each entry with pity in `odds`.
    pub pity_rules: Vec<String>,
    /// The table's cap and those of the tables that it rolls, each with that table's name.
    pub caps: Vec<(&'a str, u32)>,
    pub properties: Vec<PropertyOdds<'a>>,
    /// The items that do not drop at the chosen arguments, each at some where it does.
    pub elsewhere: Vec<(Vec<Setting>, Rate)>,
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
            caps: game.descendants(id).into_iter().filter_map(cap).collect(),
            properties: self.properties(&mut odds),
            elsewhere: self.elsewhere(&mut odds),
            odds,
        })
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
