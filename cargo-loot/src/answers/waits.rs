//! How many rolls an item or a collection takes.

use loot_odds::{PityEntries, PityEntry};
use loot_table::odds::{Figure, OddsError, Target, Wait};

use super::{Calculator, Call};

/// The shares of players for whom a wait is given.
pub const MILESTONES: [f64; 3] = [0.5, 0.9, 0.99];

/// More rolls than any wait that ends.
const FOREVER: u64 = 1 << 60;

/// The figures by which a wait is told. Each is `None` if there is no such number of rolls.
#[derive(PartialEq)]
pub struct WaitSummary {
    pub mean: Option<Figure>,
    /// The rolls by which each of the [`MILESTONES`] is reached.
    pub milestones: [Option<u64>; 3],
    pub worst_case: Option<u64>,
}

impl WaitSummary {
    pub fn of(wait: &Wait) -> Self {
        Self {
            mean: wait.mean().cloned(),
            milestones: MILESTONES.map(|chance| wait.rolls_for(chance)),
            worst_case: wait.worst_case(),
        }
    }
}

/// The wait for some copies of each of some items.
pub struct Collection<'a> {
    pub call: &'a Call<'a>,
    pub items: &'a [String],
    pub copies: u32,
    pub wait: Wait,
    /// Those of the items that can never drop.
    pub impossible: Vec<&'a str>,
}

impl<'g> Calculator<'g> {
    /// The wait for a target, or for an entry by its name in [`pity_names`](Self::pity_names).
    pub fn wait(&mut self, call: &Call<'g>, name: &str) -> Result<Wait, OddsError> {
        let entries = self.pity_names(call);
        self.odds(call).wait(target(name, &entries))
    }

    pub fn collection<'a>(
        &mut self,
        call: &'a Call<'g>,
        items: &'a [String],
        copies: u32,
    ) -> Result<Collection<'a>, OddsError> {
        let entries = self.pity_names(call);
        let odds = self.odds(call);
        let wait = odds.collect(items.iter().map(|name| target(name, &entries)), copies)?;
        let is_impossible = |name: &&str| {
            let mut alone = || odds.collect([target(name, &entries)], 1);
            wait.mean().is_none() && alone().is_ok_and(|wait| wait.chance_within(FOREVER) == 0.0)
        };
        let impossible = items.iter().map(String::as_str).filter(is_impossible).collect();
        Ok(Collection { call, items, copies, wait, impossible })
    }

    /// Each entry with pity, after a name for it. One that has an item's name goes by its table's
    /// name too, since the item can have other sources.
    pub fn pity_names(&self, call: &Call<'_>) -> Vec<(String, PityEntry)> {
        let items = self.game.items_of(call.table.id);
        let name = |label: String| match self.game.item_number(&label) {
            Some(item) if items.contains(item) => format!("{}.{label}", call.table.name),
            _ => label,
        };
        let entries = PityEntries::of(call.handle).entries.into_iter();
        entries.map(|entry| (name(entry.label()), entry)).collect()
    }
}

pub(super) fn target<'a>(name: &'a str, entries: &'a [(String, PityEntry)]) -> Target<'a> {
    let entry = entries.iter().find(|(known, _)| known == name);
    entry.map_or(name.into(), |(_, entry)| entry.target())
}
