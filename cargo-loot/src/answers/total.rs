//! How much of an item some rolls give.

use loot_table::odds::{self, OddsError};

use super::waits::target;
use super::{Calculator, Call};

/// The percentiles by which a total is told.
const PERCENTILES: [u8; 5] = [1, 10, 50, 90, 99];

pub struct Total<'a> {
    pub call: &'a Call<'a>,
    pub item: &'a str,
    pub rolls: u64,
    pub distribution: odds::Total,
    /// Each percentile, with its total.
    pub percentiles: [(u8, u64); 5],
    /// The total that was asked about, and the chance of reaching it.
    pub at_least: Option<(u64, f64)>,
}

impl<'g> Calculator<'g> {
    pub fn total<'a>(
        &mut self,
        call: &'a Call<'g>,
        item: &'a str,
        rolls: u64,
        at_least: Option<u64>,
    ) -> Result<Total<'a>, OddsError> {
        let entries = self.pity_names(call);
        let total = self.odds(call).total(target(item, &entries), rolls)?;
        let percentile =
            |share: u8| total.percentile(f64::from(share) / 100.0).expect("it is between 0 and 1");
        Ok(Total {
            call,
            item,
            rolls,
            percentiles: PERCENTILES.map(|it| (it, percentile(it))),
            at_least: at_least.map(|goal| (goal, total.chance_at_least(goal))),
            distribution: total,
        })
    }
}
