//! A shop draws visitors by weight, and never one who is already inside. An argument sets the seed.

mod common;

use loot_table::{LootRng, WeightError, Weights, loot_table, pick};

loot_table! {
    enum Visitor { Farmer: 50, Knight: 25, Bard: 15, Witch: 7.5, Santa: 0 }
}

struct Shop {
    visitors: Weights<Visitor>,
}

impl Shop {
    fn open(is_winter: bool) -> Result<Self, WeightError> {
        let mut visitors = Visitor::weights();
        if is_winter {
            visitors.set(VisitorEntry::Santa, 20)?;
        }
        Ok(Self { visitors })
    }

    /// `None` once everyone is inside.
    fn admit(&mut self, rng: &mut LootRng) -> Option<Visitor> {
        let visitor = self.visitors.roll(rng)?;
        self.visitors.exclude(visitor.entry());
        Some(visitor)
    }

    fn fill(&mut self, rng: &mut LootRng) -> Vec<Visitor> {
        std::iter::from_fn(|| self.admit(rng)).collect()
    }

    fn see_out(&mut self, visitor: Visitor) {
        self.visitors.include(visitor.entry());
    }
}

/// A row as a database might give it.
struct Customer {
    name: String,
    weight: f64,
    is_inside: bool,
}

fn admit_customer<'a>(
    rng: &mut LootRng,
    rows: &'a mut [Customer],
) -> Result<Option<&'a str>, WeightError> {
    let outside = rows.iter_mut().filter(|row| !row.is_inside);
    Ok(pick(rng, outside, |row| row.weight)?.map(|row| {
        row.is_inside = true;
        row.name.as_str()
    }))
}

fn customers() -> Vec<Customer> {
    let rows = [("Miller", 2.5), ("Tailor", 0.75), ("Hermit", 0.01), ("Ghost", 0.0)];
    rows.map(|(name, weight)| Customer { name: name.into(), weight, is_inside: false }).into()
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let rng = &mut LootRng::new(common::seed()?);
    for (season, is_winter) in [("Summer", false), ("Winter", true)] {
        let mut shop = Shop::open(is_winter)?;
        let inside = shop.fill(rng);
        println!("{season}: {inside:?} come in, and then no one.");
        shop.see_out(inside[0]);
        println!("  {:?} leaves, which lets {:?} in.", inside[0], shop.fill(rng));
    }
    let mut rows = customers();
    while let Some(name) = admit_customer(rng, &mut rows)? {
        println!("From the database: {name}");
    }
    Ok(())
}

#[test]
fn everyone_in_season_comes_exactly_once() {
    for seed in 0..100 {
        let rng = &mut LootRng::new(seed);
        for (is_winter, count) in [(false, 4), (true, 5)] {
            let inside = Shop::open(is_winter).unwrap().fill(rng);
            assert_eq!(
                [inside.len(), inside.iter().collect::<std::collections::HashSet<_>>().len()],
                [count; 2]
            );
            assert_eq!(inside.contains(&Visitor::Santa), is_winter);
        }
        let mut rows = customers();
        while admit_customer(rng, &mut rows).unwrap().is_some() {}
        assert_eq!(
            rows.iter().map(|row| row.is_inside).collect::<Vec<_>>(),
            [true, true, true, false]
        );
    }
}

#[test]
fn santa_comes_first_in_20_of_117_and_a_half() {
    let rng = &mut LootRng::new(1);
    let firsts =
        (0..47_000).filter(|_| Shop::open(true).unwrap().admit(rng) == Some(Visitor::Santa));
    assert!((7_600..8_400).contains(&firsts.count()));
}
