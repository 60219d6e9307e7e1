//! A player's pity counters, from the command line.

use std::str::FromStr;

use loot_odds::counters;
use loot_odds::text::{did_you_mean, nearest, quoted};
use loot_table::{PityMap, Table};

use crate::error::{Error, Result};
use crate::output::some_of;

/// The misses on one counter.
#[derive(Clone)]
pub struct Count {
    counter: String,
    misses: u32,
}

impl FromStr for Count {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (counter, misses) = text
            .rsplit_once('=')
            .ok_or("write a counter and its misses, like `Banner.FiveStar=73`")?;
        let misses =
            misses.trim().parse().map_err(|_| "misses are a whole number from 0 to 4294967295")?;
        Ok(Self { counter: counter.trim().into(), misses })
    }
}

/// The state that has these counts, if any are given. Each must be of a counter of `table`.
pub fn pity_state(table: Table<'_>, counts: &[Count]) -> Result<Option<PityMap>> {
    let (known, mut state) = (counters(table), PityMap::new());
    for Count { counter, misses } in counts {
        if !known.contains(&counter.as_str()) {
            let (table, advice) = (quoted(table.name()), advice(counter, &known));
            let counter = quoted(counter);
            return Err(Error::Misuse(format!("{table} has no pity counter {counter}{advice}")));
        }
        state.set(counter, *misses);
    }
    Ok((!counts.is_empty()).then_some(state))
}

fn advice(counter: &str, known: &[&str]) -> String {
    let ending = format!(".{counter}");
    let longer: Vec<_> = known.iter().copied().filter(|name| name.ends_with(&ending)).collect();
    match (&longer[..], nearest(counter, known.iter().copied())) {
        (&[meant], _) | ([], Some(meant)) => did_you_mean(Some(meant)),
        _ if known.is_empty() => ": it has no pity, so leave out `--pity`".into(),
        _ => format!(": it has {}", some_of(known.iter().copied())),
    }
}
