//! What `--values` adds to a command.

use std::path::PathBuf;

use loot_files::Prices;
use loot_odds::text;

use crate::cli::PriceSheet;
use crate::error::{Error, Result};
use crate::output::counted;

pub fn read(values: &PriceSheet) -> Result<Option<Prices>> {
    let open = |path: &PathBuf| {
        // As with tables, a file that is not there is misuse, and one that is wrong is a fault.
        let failure = if path.is_file() { Error::Fault } else { Error::Misuse };
        Prices::open(path).map_err(|error| failure(error.to_string()))
    };
    values.sheet.as_ref().map(open).transpose()
}

pub fn deviation(deviation: Option<f64>) -> String {
    deviation.map_or("unknown".into(), text::number)
}

/// The sentence that lists the items with no price, if there are any.
pub fn unpriced(names: &[String]) -> Option<String> {
    let count = counted(names.len(), "item");
    let words = format!("Not counted, for want of a price ({count}): {}", names.join(", "));
    (!names.is_empty()).then_some(words)
}
