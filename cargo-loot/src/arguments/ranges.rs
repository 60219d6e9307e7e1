//! Arguments with several values, like `luck=0..=100` or `deep=false,true`.

use std::str::FromStr;

use loot_compiler::grouped;

use crate::arguments::{Setting, Value};
use crate::error::{Error, Result};

/// The most sets of arguments in one sweep.
const MOST: usize = 10_000;

/// A parameter, and the values to give it in turn.
#[derive(Clone)]
pub struct Range {
    /// Never empty.
    settings: Vec<Setting>,
    /// Whether it was written as a range or a list, even one of a single value.
    pub is_sweep: bool,
}

impl FromStr for Range {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (name, values) =
            text.split_once('=').ok_or("write a name and a value, like `luck=3`")?;
        let mut settings = Vec::new();
        for part in values.split(',') {
            match part.split_once("..") {
                None => settings.push(format!("{name}={part}").parse()?),
                Some((from, to)) => {
                    let setting =
                        |value| Setting { name: name.trim().into(), value: Value::Integer(value) };
                    settings.extend(integers(from, to)?.take(MOST + 1).map(setting));
                }
            }
            if settings.len() > MOST {
                return Err(too_many());
            }
        }
        Ok(Self { settings, is_sweep: values.contains(',') || values.contains("..") })
    }
}

/// The integers of a range that was split at its `..`.
fn integers(from: &str, to: &str) -> Result<std::ops::RangeInclusive<i64>, &'static str> {
    let end = |text: &str| {
        text.trim().parse::<i64>().map_err(|_| "a range has two integers, like `luck=0..=100`")
    };
    let last = match to.strip_prefix('=') {
        Some(last) => Some(end(last)?),
        None => end(to)?.checked_sub(1),
    };
    let first = end(from)?;
    let range = last.map(|last| first..=last).filter(|range| !range.is_empty());
    range.ok_or("this range is empty: write its lowest value first, like `luck=0..=100`")
}

fn too_many() -> String {
    format!(
        "a sweep has at most {} sets of arguments: narrow a range, or list values like `luck=0,10,100`",
        grouped(MOST)
    )
}

impl Range {
    pub fn name(&self) -> &str {
        &self.settings[0].name
    }
}

/// The first value of each.
pub fn firsts(ranges: &[Range]) -> Vec<Setting> {
    ranges.iter().map(|range| range.settings[0].clone()).collect()
}

/// The ranges that a table with these parameters takes. Of two for one name, the later holds.
pub fn taken<'a, 'p>(ranges: &'a [Range], params: impl Iterator<Item = &'p str>) -> Vec<&'a Range> {
    let mut positions: Vec<_> =
        params.filter_map(|param| ranges.iter().rposition(|range| range.name() == param)).collect();
    positions.sort_unstable();
    positions.into_iter().map(|at| &ranges[at]).collect()
}

/// Every combination of their values, with the last range turning fastest.
pub fn combinations(ranges: &[&Range]) -> Result<Vec<Vec<Setting>>> {
    let mut all = vec![Vec::new()];
    for Range { settings, .. } in ranges {
        if all.len() * settings.len() > MOST {
            return Err(Error::Misuse(format!("the ranges multiply, and {}", too_many())));
        }
        let longer = |start: &Vec<Setting>| {
            let with = |setting| [start, std::slice::from_ref(setting)].concat();
            settings.iter().map(with).collect::<Vec<_>>()
        };
        all = all.iter().flat_map(longer).collect();
    }
    Ok(all)
}
