//! What a roll is worth, by a sheet of prices.

use std::path::Path;

use loot_files::Prices;
use loot_table::odds::OddsError;
use serde::Serialize;

use super::{Calculator, Call};
use crate::error::{Error, Result};

#[derive(Serialize)]
pub struct Worth {
    pub mean: f64,
    /// `None` if it takes too much work.
    pub deviation: Option<f64>,
    /// Those that have a price.
    pub items: Vec<ItemWorth>,
    pub unpriced: Vec<&'static str>,
    #[serde(skip)]
    has_shares: bool,
}

#[derive(Serialize)]
pub struct ItemWorth {
    pub name: &'static str,
    pub price: f64,
    /// Its part of the mean worth of a roll.
    pub mean: f64,
}

impl Worth {
    /// An item's share of the mean. With costs among the prices, a share means nothing.
    pub fn share(&self, item: &ItemWorth) -> Option<f64> {
        self.has_shares.then(|| (item.mean / self.mean).min(1.0))
    }
}

impl<'g> Calculator<'g> {
    pub fn worth(&mut self, call: &Call<'g>, prices: &Prices) -> Result<Worth, OddsError> {
        let worth = self.odds(call).worth(|name| prices.get(name))?;
        let items = worth.items.iter().map(|item| ItemWorth {
            name: item.name,
            price: prices.get(item.name).unwrap_or_default(),
            mean: item.mean,
        });
        Ok(Worth {
            mean: worth.mean,
            deviation: worth.deviation,
            has_shares: worth.mean > 0.0 && worth.items.iter().all(|item| item.mean >= 0.0),
            items: items.collect(),
            unpriced: worth.unpriced,
        })
    }
}

/// Reads the sheet that `--values` names, if it names one.
pub fn read_prices(sheet: Option<&Path>) -> Result<Option<Prices>> {
    let open = |path: &Path| {
        // As with tables, a file that is not there is misuse, and one that is wrong is a fault.
        let kind = if path.is_file() { Error::Fault } else { Error::Misuse };
        Prices::open(path).map_err(|error| kind(error.to_string()))
    };
    sheet.map(open).transpose()
}
