//! How rates and simulations print.

use std::fmt;

use crate::layout;
use crate::text::{self, grouped};
use crate::{Rates, Sample, Simulation};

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

impl<I> fmt::Display for Simulation<'_, I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let most = self.tallies().iter().map(|tally| tally.hits).max().unwrap_or(0).max(1);
        let mut rows = vec![["Item", "Hits", "Observed", "Exact", ""].map(String::from).to_vec()];
        rows.extend(self.tallies().iter().zip(self.sample.counts()).map(|(tally, count)| {
            let flag = if tally.surprising { " surprising" } else { "" };
            vec![
                count.name.clone(),
                grouped(tally.hits),
                text::percent(tally.hits as f64 / self.rolls().max(1) as f64),
                tally.expected.chance.percent(),
                layout::bar(tally.hits as f64 / most as f64, 24) + flag,
            ]
        }));
        layout::columns(f, &rows)
    }
}

impl<I> fmt::Display for Sample<'_, I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut counts = Vec::from_iter(self.counts());
        counts.sort_by_key(|count| std::cmp::Reverse(count.hits));
        let most = counts.first().map_or(0, |count| count.hits).max(1);
        let mut rows = vec![["Item", "Hits", "Observed", ""].map(String::from).to_vec()];
        rows.extend(counts.iter().map(|count| {
            vec![
                count.name.clone(),
                grouped(count.hits),
                text::percent(count.hits as f64 / self.rolls().max(1) as f64),
                layout::bar(count.hits as f64 / most as f64, 24),
            ]
        }));
        layout::columns(f, &rows)
    }
}
