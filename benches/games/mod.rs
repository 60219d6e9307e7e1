//! Made-up games of a given size, as inline tables and as JSON.

#![allow(dead_code, reason = "each benchmark uses a part")]

use std::time::Instant;

use loot_table::{Definition, Tables, TablesBuilder};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Xoshiro;

pub struct Entry {
    name: String,
    /// A weight, or in a roll-all table, N in a chance of 1/N.
    odds: u32,
    quantity: Option<u32>,
    rolls: Option<u32>,
    table: Option<usize>,
}

pub struct Table {
    all: bool,
    entries: Vec<Entry>,
}

pub struct Game(pub Vec<Table>);

impl Game {
    /// One enum of leaves.
    pub fn flat(entries: usize) -> Self {
        let entry = |at| Entry {
            name: format!("Item{at}"),
            odds: 1 + 100_000 / (at as u32 + 1),
            quantity: None,
            rolls: None,
            table: None,
        };
        Self(vec![Table { all: false, entries: (0..entries).map(entry).collect() }])
    }

    /// One table in five is a monster that rolls three picks. A third of the leaves have a quantity.
    pub fn usual(tables: usize, entries: usize) -> Self {
        let mut rng = Xoshiro::seed_from_u64(1);
        let table = |id: usize| {
            let (all, count) = (id % 5 == 4, entries / tables + usize::from(id < entries % tables));
            let first_item = rng.random_range(0..entries / 5);
            let entry = |at: usize| {
                let table =
                    (all && at < 3 || !id.is_multiple_of(5) && at == 0).then(|| id - 1 - at);
                let quantity =
                    (table.is_none() && rng.random_ratio(1, 3)).then(|| rng.random_range(2..50));
                Entry {
                    name: format!("Item{}", first_item + at),
                    odds: rng.random_range(2..200),
                    quantity,
                    rolls: (all && at == 1).then_some(3),
                    table,
                }
            };
            Table { all, entries: (0..count).map(entry).collect() }
        };
        Self((0..tables).map(table).collect())
    }

    /// Shaped like Diablo II's treasure classes: four chains that mostly defer to the tier below,
    /// monsters that pick among the chains, and one boss in twenty who picks up to 5 times.
    pub fn deep(tables: usize, depth: usize) -> Self {
        let mut rng = Xoshiro::seed_from_u64(2);
        let tiers = depth - 2;
        let leaf = |name, odds| Entry { name, odds, quantity: None, rolls: None, table: None };
        let nested =
            |table, odds| Entry { table: Some(table), ..leaf(format!("Via{table}"), odds) };
        let mut game = Vec::new();
        for id in 0..tables {
            let (chain, tier) = (id / tiers, id % tiers);
            let mut entries = Vec::new();
            if chain < 4 {
                entries.extend((0..8).map(|at| {
                    leaf(format!("Item{chain}x{}", 2 * tier + at), rng.random_range(1..15))
                }));
                entries.extend((tier > 0).then(|| nested(id - 1, rng.random_range(30..1500))));
            } else if id % 20 == 19 {
                entries.push(Entry { rolls: Some(5), ..nested(id - 1, 1) });
            } else {
                let tier = if id == tables - 2 { tiers - 1 } else { rng.random_range(0..tiers) };
                entries.extend([
                    Entry { quantity: Some(50), ..leaf("Gold".into(), 21) },
                    leaf("Nothing".into(), 100),
                ]);
                entries.extend(
                    (1..4).map(|step| {
                        nested((id + step) % 4 * tiers + tier, rng.random_range(2..22))
                    }),
                );
            }
            game.push(Table { all: false, entries });
        }
        Self(game)
    }

    pub fn inline(&self) -> String {
        let mut text = String::from("loot_table::loot_table! {\n");
        for (id, table) in self.0.iter().enumerate() {
            text += &format!("pub {} T{id} {{\n", if table.all { "struct" } else { "enum" });
            for entry in &table.entries {
                text += &entry.name;
                text.extend(entry.quantity.map(|most| format!("(1..={most})")));
                text.extend(entry.rolls.map(|most| format!("[1..={most}]")));
                text += &format!(": {}{}", if table.all { "1/" } else { "" }, entry.odds);
                text.extend(entry.table.map(|id| format!(" => T{id}")));
                text += ",\n";
            }
            text += "}\n";
        }
        text + "}\n"
    }

    pub fn json(&self, assertions: &[&str]) -> String {
        let tables = self.tables_in_json().join(",\n");
        format!("{{ \"tables\": {{\n{tables} }},\n\"assert\": {assertions:?} }}")
    }

    pub fn definitions(&self) -> TablesBuilder {
        let table = |builder: TablesBuilder, (id, table): (usize, &Table)| {
            let entries = table.entries.iter().map(|entry| {
                let made = match entry.table {
                    Some(id) => loot_table::Entry::table(&entry.name, format!("T{id}")),
                    None => loot_table::Entry::item(&entry.name),
                };
                let made = entry.quantity.iter().fold(made, |made, &most| made.quantity(1..=most));
                let made = entry.rolls.iter().fold(made, |made, &most| made.rolls(1..=most));
                if table.all {
                    made.chance(format!("1/{}", entry.odds))
                } else {
                    made.weight(entry.odds)
                }
            });
            let made =
                if table.all { Definition::all_of(entries) } else { Definition::one_of(entries) };
            builder.table(format!("T{id}"), made)
        };
        self.0.iter().enumerate().fold(Tables::builder(), table)
    }

    /// A file for each table.
    pub fn json_files(&self) -> Vec<String> {
        let file = |table: &String| format!("{{ \"tables\": {{\n{table} }} }}");
        self.tables_in_json().iter().map(file).collect()
    }

    fn tables_in_json(&self) -> Vec<String> {
        let table = |(id, table): (usize, &Table)| {
            let entry = |entry: &Entry| {
                let mut text = format!("{{ \"name\": \"{}\", ", entry.name);
                text.extend(entry.quantity.map(|most| format!("\"quantity\": \"1..={most}\", ")));
                text.extend(entry.rolls.map(|most| format!("\"rolls\": \"1..={most}\", ")));
                text.extend(entry.table.map(|id| format!("\"table\": \"T{id}\", ")));
                text + &if table.all {
                    format!("\"chance\": \"1/{}\" }}", entry.odds)
                } else {
                    format!("\"weight\": {} }}", entry.odds)
                }
            };
            let entries: Vec<_> = table.entries.iter().map(entry).collect();
            format!(
                "\"T{id}\": {{ \"{}\": [\n  {}] }}",
                if table.all { "all_of" } else { "one_of" },
                entries.join(",\n  ")
            )
        };
        self.0.iter().enumerate().map(table).collect()
    }
}

/// The median time of each job in seconds, with the jobs run in turn.
pub fn medians<const N: usize>(rounds: usize, mut jobs: [&mut dyn FnMut(); N]) -> [f64; N] {
    let mut times = [(); N].map(|()| Vec::new());
    for _ in 0..rounds {
        for (job, times) in jobs.iter_mut().zip(&mut times) {
            let start = Instant::now();
            job();
            times.push(start.elapsed().as_secs_f64());
        }
    }
    times.map(|mut times| {
        times.sort_by(f64::total_cmp);
        times[times.len() / 2]
    })
}
