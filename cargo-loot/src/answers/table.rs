//! The odds of one table at one set of arguments.

use std::ops::RangeInclusive;

use loot_files::Prices;
use loot_odds::text::grouped;
use loot_odds::{PityEntries, PityEntry};
use loot_table::odds::{Figure, OddsError, Rate};

use super::{Calculator, Call, WaitSummary, Worth, waits};

/// What is wanted of a table, besides its items' chances and means.
#[derive(Clone, Copy, Default)]
pub struct TableQuestion<'a> {
    /// Every item, if this is empty.
    pub targets: &'a [String],
    /// The figures of each entry with pity.
    pub with_waits: bool,
    pub with_ranges: bool,
    pub with_nothing: bool,
    /// For the worth of a roll.
    pub prices: Option<&'a Prices>,
}

impl<'a> TableQuestion<'a> {
    /// Every figure of every item.
    pub fn everything(prices: Option<&'a Prices>) -> Self {
        Self { targets: &[], with_waits: true, with_ranges: true, with_nothing: true, prices }
    }
}

pub struct TableOdds<'g> {
    pub call: Call<'g>,
    /// The targets in the order asked for, or else every item, likeliest first.
    pub items: Vec<ItemOdds>,
    pub pity: Vec<PityOdds>,
    /// The chance that a roll drops nothing.
    pub nothing: Option<Figure>,
    pub worth: Option<Worth>,
    /// What is left out, and why.
    pub gaps: Vec<String>,
}

pub struct ItemOdds {
    /// An item's name, or a target as it was asked for.
    pub name: String,
    pub rate: Rate,
    /// The total quantity in a roll that drops it.
    pub range: Option<RangeInclusive<u64>>,
    /// A target's chance in the next roll, from a player's counters.
    pub next_chance: Option<f64>,
}

/// The figures of one entry with pity.
pub struct PityOdds {
    pub entry: PityEntry,
    pub rate: Rate,
    pub wait: WaitSummary,
    /// Its chance in the next roll, from a player's counters.
    pub next_chance: Option<f64>,
}

impl<'g> Calculator<'g> {
    pub fn table_odds(
        &mut self,
        call: &Call<'g>,
        question: TableQuestion<'_>,
    ) -> Result<TableOdds<'g>, OddsError> {
        let odds = self.odds(call);
        let (mut items, mut pity, mut gaps) = (Vec::new(), Vec::new(), Vec::new());
        let item =
            |name: &str, rate| ItemOdds { name: name.into(), rate, range: None, next_chance: None };
        for target in question.targets {
            let wait = call.start.as_ref().map(|_| odds.wait(target.as_str())).transpose()?;
            let next_chance = wait.map(|wait| wait.chance_within(1));
            items.push(ItemOdds { next_chance, ..item(target, odds.rate(target.as_str())?) });
        }
        if question.targets.is_empty() {
            items.extend(odds.items()?.into_iter().map(|rate| item(rate.name, rate)));
        }
        if question.with_waits && call.with_pity {
            let listed = PityEntries::of(call.handle);
            if listed.is_cut_short {
                gaps.push(format!(
                    "tables with pity are reached by over {} further paths, so only the shortest \
                     are listed: ask about a sub-table with `--table` to see the others",
                    grouped(PityEntries::REPEATS)
                ));
            }
            for entry in listed.entries {
                let (rate, wait) = (odds.rate(entry.target())?, odds.wait(entry.target())?);
                let next_chance = call.start.as_ref().map(|_| wait.chance_within(1));
                pity.push(PityOdds { entry, rate, next_chance, wait: WaitSummary::of(&wait) });
            }
        }

        // The chances are still worth having without these two.
        match question.with_ranges.then(|| odds.quantity_ranges()) {
            Some(Ok(ranges)) => {
                items.iter_mut().for_each(|item| item.range = ranges.get(&*item.name).cloned());
            }
            Some(Err(error)) => {
                gaps.push(format!("the quantities' ranges were not worked out: {error}"));
            }
            None => {}
        }
        let nothing = question.with_nothing.then(|| odds.nothing()).transpose();
        let nothing = nothing.unwrap_or_else(|error| {
            gaps.push(format!("the chance of nothing was not worked out: {error}"));
            None
        });
        let worth = question.prices.map(|prices| self.worth(call, prices)).transpose()?;
        Ok(TableOdds { call: call.clone(), items, pity, nothing, worth, gaps })
    }

    /// The figures of a target, or of an entry by its name in [`pity_names`](Self::pity_names).
    pub fn rate(&mut self, call: &Call<'g>, target: &str) -> Result<Rate, OddsError> {
        let entries = self.pity_names(call);
        self.odds(call).rate(waits::target(target, &entries))
    }
}

impl TableOdds<'_> {
    /// The items that can drop, rarest first.
    pub fn rarest_first(&self) -> Vec<&ItemOdds> {
        let mut items: Vec<_> = self.items.iter().filter(|item| item.can_drop()).collect();
        // The bits of floats that are not negative sort as the floats do.
        items.sort_by_cached_key(|item| item.rate.chance.to_f64().to_bits());
        items
    }

    /// The mean number of stacks in a roll.
    pub fn mean_stacks(&self) -> f64 {
        self.items.iter().map(|item| item.rate.mean_stacks.to_f64()).sum()
    }
}

impl ItemOdds {
    pub fn can_drop(&self) -> bool {
        self.rate.chance.to_f64() > 0.0
    }
}

/// The chance at the written odds, which is the chance itself where no pity bears on it.
pub fn base_chance(rate: &Rate) -> &Figure {
    rate.base_chance.as_ref().unwrap_or(&rate.chance)
}
