//! Slays 100 random beasts, and logs what they drop. An argument sets the seed.

mod common;

use std::collections::BTreeMap;

use loot_table::{LootRng, Table, loot_table};
use rand::seq::IndexedRandom;

loot_table! {
    /// An even draw among the items whose commonness reaches the threshold.
    enum Find(threshold: u8) {
        Lollipop: 1 if (75 >= threshold),
        Gold: 1 if (50 >= threshold),
        Rocks: 1 if (95 >= threshold),
        Jewel: 1 if (25 >= threshold),
        Incense: 1 if (35 >= threshold),
        Equipment: 1 if (15 >= threshold),
        Nothing: rest,
    }

    struct Boar { Drop: 100% => Find(95) }
    struct Goblin { Drop: 75% => Find(75) }
    struct Squire { Drop: 65% => Find(55) }
    struct ZogZog { Drop: 45% => Find(95) }
    struct Owl { Drop: 15% => Find(15) }
    struct Mastodon { Drop: 35% => Find(50) }

    // With a threshold of 100, which no item reaches, the build stops here.
    assert chance(Boar, _) == 100%;
    assert chance(Goblin, _) == 75%;
    assert chance(Squire, _) == 65%;
    assert chance(ZogZog, _) == 45%;
    assert chance(Owl, _) == 15%;
    assert chance(Mastodon, _) == 35%;
}

const BEASTS: [Table<'static>; 6] = [
    Boar::table(),
    Goblin::table(),
    Squire::table(),
    ZogZog::table(),
    Owl::table(),
    Mastodon::table(),
];

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut rng = LootRng::new(common::seed()?);
    let mut tally = BTreeMap::<&str, u32>::new();
    for number in 1..=100 {
        let (beast, mut found) = (BEASTS.choose(&mut rng).unwrap(), None);
        beast.roll(&mut rng, |item, _| found = Some(item))?;
        println!("{number:>3}. {} drops {}", beast.name(), found.unwrap_or("nothing"));
        if let Some(item) = found {
            *tally.entry(item).or_default() += 1;
        }
    }
    println!("\n{} of 100 beasts dropped something", tally.values().sum::<u32>());
    for (item, count) in tally {
        println!("{count:>5} {item}");
    }
    Ok(())
}

#[test]
fn each_beast_draws_evenly_from_the_items_that_reach_its_threshold() {
    let gold = BEASTS
        .map(|beast| loot_table::odds::Odds::of(beast).rate("Gold").unwrap().chance.percent());
    assert_eq!(gold, ["0%", "0%", "0%", "0%", "2.5%", "11.67%"]);
    assert_eq!(Boar::roll(&mut LootRng::new(1)).drop, Some(Find::Rocks));
}
