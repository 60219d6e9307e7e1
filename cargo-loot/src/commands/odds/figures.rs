//! Works out what `odds` prints of one table at one set of arguments.

use std::ops::RangeInclusive;

use loot_compiler::grouped;
use loot_files::Prices;
use loot_odds::{PityEntries, PityEntry};
use loot_table::Table;
use loot_table::odds::{Figure, ItemWorth, Odds, OddsError, Rate, Wait, Worth};

use crate::args::Setting;

/// What is wanted of a table.
pub struct Question<'a> {
    /// Every item, if this is empty.
    pub targets: &'a [String],
    pub with_pity: bool,
    /// Whether to add the quantities' ranges and the chance of nothing.
    pub is_full: bool,
    pub prices: Option<&'a Prices>,
}

pub struct Figures {
    pub table: &'static str,
    pub args: Vec<Setting>,
    pub items: Vec<ItemFigures>,
    pub pity: Vec<PityFigures>,
    pub nothing: Option<Figure>,
    pub value: Option<Value>,
    /// What is left out, and why.
    pub gaps: Vec<String>,
}

pub struct Value {
    pub worth: Worth,
    /// One for each of the worth's items.
    prices: Vec<f64>,
}

impl Value {
    /// Each item that has a price, and that price.
    pub fn items(&self) -> impl Iterator<Item = (&ItemWorth, f64)> {
        self.worth.items.iter().zip(self.prices.iter().copied())
    }
}

pub struct ItemFigures {
    /// An item's name, or a target as it was asked for.
    pub name: String,
    pub rate: Rate,
    /// The total of a roll that drops it.
    pub range: Option<RangeInclusive<u64>>,
}

/// The figures of one entry with pity.
pub struct PityFigures {
    pub entry: PityEntry,
    pub rate: Rate,
    pub wait: Wait,
}

impl Question<'_> {
    /// `odds` is on `table`, at `args`.
    pub fn answer(
        &self,
        table: Table<'_>,
        args: Vec<Setting>,
        odds: &mut Odds<'_>,
    ) -> Result<Figures, OddsError> {
        let (items, pity, gaps) = Default::default();
        let mut figures =
            Figures { table: table.name(), args, items, pity, nothing: None, value: None, gaps };
        let item = |name: &str, rate| ItemFigures { name: name.into(), rate, range: None };
        for target in self.targets {
            figures.items.push(item(target, odds.rate(target.as_str())?));
        }
        if self.targets.is_empty() {
            figures.items.extend(odds.items()?.into_iter().map(|rate| item(rate.name, rate)));
            if self.with_pity {
                figures.add_pity(table, odds)?;
            }
        }
        // The odds are still worth having without these.
        if self.is_full {
            if let Err(error) = figures.add_ranges(odds) {
                figures.gaps.push(format!("the quantities' ranges were not worked out: {error}"));
            }
            let gap = |error| format!("the chance of nothing was not worked out: {error}");
            figures.nothing = odds.nothing().map_err(|error| figures.gaps.push(gap(error))).ok();
        }
        if let Some(prices) = self.prices {
            let worth = odds.worth(|name| prices.get(name))?;
            let price = |item: &ItemWorth| prices.get(item.name).unwrap_or_default();
            figures.value = Some(Value { prices: worth.items.iter().map(price).collect(), worth });
        }
        Ok(figures)
    }
}

impl Figures {
    fn add_pity(&mut self, table: Table<'_>, odds: &mut Odds<'_>) -> Result<(), OddsError> {
        let listed = PityEntries::of(table);
        if listed.is_cut_short {
            self.gaps.push(format!(
                "tables with pity are reached by over {} further paths, so only the shortest are \
                 listed: ask about a sub-table with `--table` to see the others",
                grouped(PityEntries::REPEATS)
            ));
        }
        for entry in listed.entries {
            let (rate, wait) = (odds.rate(entry.target())?, odds.wait(entry.target())?);
            self.pity.push(PityFigures { entry, rate, wait });
        }
        Ok(())
    }

    fn add_ranges(&mut self, odds: &mut Odds<'_>) -> Result<(), OddsError> {
        let ranges = odds.quantity_ranges()?;
        for item in &mut self.items {
            item.range = ranges.get(item.name.as_str()).cloned();
        }
        Ok(())
    }
}
