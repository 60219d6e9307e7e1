use std::fmt;
use std::ops::Deref;

use super::{Figure, layout, text};

/// The figures of one item or entry, for one roll.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Rate {
    /// Its name as written, or `_` for any item.
    pub name: &'static str,
    /// The chance of at least one.
    pub chance: Figure,
    /// The mean quantity.
    pub mean_quantity: Figure,
    /// The mean number of stacks.
    pub mean_stacks: Figure,
    /// The chance at the written odds, if pity bears on it.
    pub base_chance: Option<Figure>,
}

/// The figures of a table's items, likeliest first. It derefs to a slice, and prints as a table.
#[derive(Clone, Debug, PartialEq)]
pub struct Rates(Vec<Rate>);

impl Rates {
    pub(super) fn new(mut rates: Vec<Rate>) -> Self {
        // The bits of floats that are not negative sort as the floats do.
        rates.sort_by_cached_key(|rate| std::cmp::Reverse(rate.chance.to_f64().to_bits()));
        Self(rates)
    }

    /// The figures of the item with this name.
    pub fn item(&self, name: &str) -> Option<&Rate> {
        self.iter().find(|rate| rate.name == name)
    }
}

impl Deref for Rates {
    type Target = [Rate];

    fn deref(&self) -> &[Rate] {
        &self.0
    }
}

impl<'a> IntoIterator for &'a Rates {
    type Item = &'a Rate;
    type IntoIter = std::slice::Iter<'a, Rate>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl fmt::Display for Rates {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let has_pity = self.iter().any(|rate| rate.base_chance.is_some());
        let likeliest = self.first().map_or(1.0, |rate| rate.chance.to_f64());
        let mut rows = vec![
            ["Item", "Chance", "Without pity", "Odds", "Mean quantity", ""]
                .map(String::from)
                .to_vec(),
        ];
        rows.extend(self.iter().map(|rate| {
            let chance = rate.chance.to_f64();
            vec![
                rate.name.into(),
                rate.chance.percent(),
                rate.base_chance.as_ref().unwrap_or(&rate.chance).percent(),
                text::one_in(chance),
                rate.mean_quantity.to_string(),
                layout::bar(chance / likeliest, 24),
            ]
        }));
        if !has_pity {
            rows.iter_mut().for_each(|row| _ = row.remove(2));
        }
        layout::columns(f, &rows)
    }
}
