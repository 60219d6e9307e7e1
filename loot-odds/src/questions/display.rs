//! How rates and simulations print.

use std::fmt;

use crate::layout;
use crate::text::{self, grouped};
use crate::{Count, Rates, Sample, Simulation};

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
        let mut rows = count_rows(self.sample.counts(), self.rolls());
        rows[0].insert(3, "Exact".into());
        for (row, tally) in rows[1..].iter_mut().zip(self.tallies()) {
            row[3] += if tally.surprising { " surprising" } else { "" };
            row.insert(3, tally.expected.chance.percent());
        }
        layout::columns(f, &rows)
    }
}

impl<I> fmt::Display for Sample<'_, I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut counts = self.counts().to_vec();
        counts.sort_by_key(|count| std::cmp::Reverse(count.hits));
        layout::columns(f, &count_rows(&counts, self.rolls()))
    }
}

/// A heading, and a row for each count, which ends in its bar.
fn count_rows(counts: &[Count], rolls: u64) -> Vec<Vec<String>> {
    let most = counts.iter().map(|count| count.hits).max().unwrap_or(0).max(1);
    let mut rows = vec![["Item", "Hits", "Observed", ""].map(String::from).to_vec()];
    rows.extend(counts.iter().map(|count| {
        vec![
            count.name.clone(),
            grouped(count.hits),
            text::percent(count.hits as f64 / rolls.max(1) as f64),
            layout::bar(count.hits as f64 / most as f64, 24),
        ]
    }));
    rows
}
