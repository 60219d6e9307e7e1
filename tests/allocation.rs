//! Rolling never allocates, and an `Odds` keeps only so much. This is a program of its own, since
//! the counter is global.

use std::alloc::System;
use std::hint::black_box;

use loot_table::odds::Odds;
use loot_table::{LootRng, PityMap, Tables, Weighted, include_tables, loot_table, pick};
use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

loot_table! {
    pity Luck;
    enum Gem { Ruby: 1, Opal(1..=500): 2.5, Cut: 5 => table!<Jade: 1, Onyx: 2>, Star: 1/128 }
    struct Boss(luck: i32) {
        Bones,
        Gold(1..=(9 + luck)),
        Gems[2..=3 unique] => Gem,
        Chest[0..=4] => table!<Key: (luck), #[pity(by = 5)] Map: 1, Gem: 9 => Gem>,
        #[pity(steady)]
        Pet: 5%,
    }
}

loot_table! {
    enum Affix(level: u8) { Flaming(1..=6): 10, Vampiric: 1 if (level >= 20), Nothing: 20 }
    first enum Gear(level: u8) {
        Sword { Damage(2d4 + level), Affixes[0..=2 unique] => Affix(level) }: 1/3,
        Gold(binomial(level, 10%)),
    }
    struct Countess(level: u8) cap 4 { Items[1d6] => Gear(level), Gems[2] => self::Gem }
}

loot_table! {
    enum Card { Common: 9 => table!<#[group(Hit)] Jab: 1, #[group(Hit)] Hook: 1, Guard: 1>, Rare: 1 => Relic }
    enum Relic { Orb: 1, Idol: 1 }
    struct Offer { Cards[3 unique items] => Card }
    struct Loot { Worn(1..=2) { Damage(3..=4) }: 80% => Offer }
}

fn allocations(mut job: impl FnMut(&mut LootRng, i32)) -> usize {
    let region = Region::new(ALLOCATOR);
    let rng = &mut LootRng::keyed(1, "chest", 2);
    (0..10_000).for_each(|round| job(rng, round % 50));
    region.change().allocations + region.change().reallocations
}

/// The most bytes that one `Odds` holds between questions, and how often it forgets.
fn kept_by_odds(arguments: u32) -> (usize, usize) {
    loot_table! {
        pity Streak;
        enum Vein(luck: u32) { #[pity(by = 2)] Gem(1d2 + luck): 1, Rock: (9 + luck) }
        struct Mine(luck: u32) { Find => Vein(luck), Coin(1d20 * luck) }
    }
    let (region, mut odds) = (Region::new(ALLOCATOR), Odds::of(Mine::table()));
    let mut held = Vec::with_capacity(arguments as usize);
    for luck in 0..arguments {
        odds = odds.arg("luck", luck);
        let written = odds.rate("Gem").unwrap().base_chance.unwrap().to_f64();
        assert!((written - 1.0 / f64::from(10 + luck)).abs() < 1e-12);
        held.push(region.change().bytes_allocated - region.change().bytes_deallocated);
    }
    let forgettings = held.windows(2).filter(|pair| pair[1] < pair[0] / 2).count();
    (held.into_iter().max().unwrap(), forgettings)
}

fn main() {
    let (most, forgettings) = kept_by_odds(6_000);
    assert!((12 << 20..34 << 20).contains(&most) && forgettings > 0, "{most}, {forgettings}");

    assert_eq!(allocations(|_, _| _ = black_box(Box::new(1))), 10_000, "the counter counts");

    let (mut luck, mut weights) = (Luck::default(), Gem::weights());
    let list = Weighted::new([("a", 1.0), ("b", 2.5)]).unwrap();
    let (baked, loaded) = (
        include_tables!("../examples/assets/loot.json"),
        Tables::load("../examples/assets/loot.json").unwrap(),
    );
    let mut pity = PityMap::new();
    pity.set("Wyrm.Wyrm egg", 0);
    let no_jade = Boss::table().prepare_filter(|item| *item != "Jade");
    let bound =
        [Boss::table().arg("luck", 3), Countess::table().arg("level", 30), Loot::table().into()];
    let bound = bound.map(|roll| roll.filter(|item| *item != "Jade").bind().unwrap());
    // A map allocates when a counter first moves.
    (0..50).for_each(|seed| bound[0].roll(&mut LootRng::new(seed), &mut pity, |_, _| {}));
    let keep = |item, quantity| _ = black_box((item, quantity));

    let count = allocations(|rng, number| {
        Boss::roll(rng, &mut luck, number)
            .items()
            .for_each(|(item, quantity)| keep(item, quantity));
        let level = number as u8;
        let stacks = Gear::roll(rng, level).items().stacks();
        for stack in stacks.chain(Countess::roll(rng, level).items().stacks()) {
            keep(stack.item(), stack.property("Damage"));
        }
        for stack in Offer::roll(rng).items().stacks().chain(Loot::roll(rng).items().stacks()) {
            keep(stack.item(), stack.property("Damage"));
        }
        Gem::fill(rng, black_box(&mut [Gem::Ruby; 5]));
        weights.set(GemEntry::Ruby, f64::from(number) / 8.0).unwrap();
        weights.exclude(GemEntry::Opal);
        black_box(weights.roll(rng));
        weights.reset(GemEntry::Opal);
        black_box((pick(rng, 0..4, |item| f64::from(*item)).unwrap(), list.roll(rng)));
        let roll = Boss::table().arg("luck", number).pity(&mut luck);
        roll.filter(|item| *item != "Jade").roll(rng, keep).unwrap();
        no_jade.arg("luck", number).pity(&mut luck).roll(rng, keep).unwrap();
        for table in &bound {
            table.clone().roll(rng, &mut pity, keep);
            table.roll_stacks(rng, &mut pity, |stack| keep(stack.item(), stack.property("Damage")));
        }
        for tables in [baked, &loaded] {
            tables.get("Wyrm").unwrap().pity(&mut pity).roll(rng, keep).unwrap();
        }
    });
    assert_eq!(count, 0);
    println!("no allocation in 10,000 rounds of every kind of roll");
}
