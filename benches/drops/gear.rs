//! Gear with a rarity, a rolled stat and unique affixes, and plain dice, beside the same written
//! by hand on rand.

use std::hint::black_box;

use loot_table::{PityMap, Property, Stack, loot_table};
use rand::distr::weighted::WeightedIndex;
use rand::{Rng, RngExt};

use crate::contest::{Group, Series};
use crate::race::Generator;

loot_table! {
    enum Gear(level: u8) {
        Sword { Damage(2d4 + level), Rarity => Rarity(level) }: 10,
        Bow { Damage(1d8 + level), Rarity => Rarity(level) }: 6,
        Helm { Armour(4..=(8 + div(level, 2))), Rarity => Rarity(level) }: 8,
    }
    enum Rarity(level: u8) {
        Common: 70,
        Magic[1..=2 unique]: 25 => Affix(level),
        Rare[3 unique]: (2.5 + 0.25 * level) => Affix(level),
    }
    enum Affix(level: u8) {
        Flaming(1..=[2, 4, 6][div(level, 15)]): 10,
        Keen(1..=5): 10,
        Sturdy(5 * 1d4): 8,
        Rusty: 4 if (level in 1..=9),
        Vampiric(1..=3): 1 if (level >= 20),
    }
    struct Purse { Gold(3d6) }
}

/// Every contender reads the base item, its stat, and the strength of each affix.
fn typed_worth(gear: Gear) -> usize {
    let (base, stat, rarity) = match gear {
        Gear::Sword(sword) => (0, sword.damage, sword.rarity),
        Gear::Bow(bow) => (1, bow.damage, bow.rarity),
        Gear::Helm(helm) => (2, helm.armour, helm.rarity),
    };
    let strength = |affix: &Affix| match *affix {
        Affix::Flaming(strength)
        | Affix::Keen(strength)
        | Affix::Sturdy(strength)
        | Affix::Vampiric(strength) => strength,
        Affix::Rusty => 1,
    };
    let affixes: u32 = match rarity {
        Rarity::Common => 1,
        Rarity::Magic(affixes) => affixes.iter().map(strength).sum(),
        Rarity::Rare(affixes) => affixes.iter().map(strength).sum(),
    };
    base + (stat + affixes) as usize
}

fn stack_worth<'a>(item: &str, properties: impl Iterator<Item = Property<'a>>) -> usize {
    let base = usize::from(item.len() == 3) + 2 * usize::from(item.len() == 4);
    base + properties.map(|property| property.quantity() as usize).sum::<usize>()
}

/// The roll by hand. `pick` chooses among weights that depend on the level.
fn by_hand<R: Rng>(
    rng: &mut R,
    bases: &WeightedIndex<u32>,
    level: u32,
    pick: impl Fn(&mut R, &[u32]) -> usize,
) -> usize {
    let base = rng.sample(bases);
    let stat = match base {
        0 => rng.random_range(1..=4) + rng.random_range(1..=4) + level,
        1 => rng.random_range(1..=8) + level,
        _ => rng.random_range(4..=8 + level / 2),
    };
    let count = match pick(rng, &[280, 100, 10 + level]) {
        0 => return base + stat as usize + 1,
        1 => rng.random_range(1..=2),
        _ => 3,
    };
    let mut weights = [10, 10, 8, 4 * u32::from((1..=9).contains(&level)), u32::from(level >= 20)];
    let mut affixes = 0;
    for _ in 0..count {
        let affix = pick(rng, &weights);
        weights[affix] = 0;
        affixes += match affix {
            0 => rng.random_range(1..=[2, 4, 6][(level as usize / 15).min(2)]),
            1 => rng.random_range(1..=5),
            2 => 5 * rng.random_range(1..=4),
            3 => 1,
            _ => rng.random_range(1..=3),
        };
    }
    base + (stat + affixes) as usize
}

/// It allocates nothing.
#[inline(always)]
fn linear_walk(rng: &mut impl Rng, weights: &[u32]) -> usize {
    let mut point = rng.random_range(0..weights.iter().sum::<u32>());
    let passes = |&weight: &u32| point.checked_sub(weight).map(|rest| point = rest).is_none();
    weights.iter().position(passes).unwrap()
}

fn weighted_index(rng: &mut impl Rng, weights: &[u32]) -> usize {
    rng.sample(WeightedIndex::new(weights).unwrap())
}

pub fn races<G: Generator>(mut series: Series<'_, G>) {
    let bases = WeightedIndex::new([10u32, 6, 8]).unwrap();
    let handle = black_box(Gear::table());
    let (bound, mut pity) = (black_box(handle.arg("level", 30).bind().unwrap()), PityMap::new());
    let gear = Group::beside(|rng: &mut G| by_hand(rng, &bases, black_box(30), linear_walk))
        .enter("peer with a new WeightedIndex", |rng| {
            by_hand(rng, &bases, black_box(30), weighted_index)
        })
        .enter("typed, fields", |rng| typed_worth(Gear::roll(rng, black_box(30))))
        .enter("typed, stacks", |rng| {
            let stacks = Gear::roll(rng, black_box(30)).items().stacks();
            stacks.map(|stack| stack_worth(stack.item(), stack.properties())).sum()
        })
        .enter("handle, stacks", |rng| {
            let mut worth = 0;
            let each = |stack: Stack<'_>| worth += stack_worth(stack.item(), stack.properties());
            handle.arg("level", black_box(30)).roll_stacks(rng, each).unwrap();
            worth
        })
        .enter("bound, stacks", |rng| {
            let mut worth = 0;
            let each = |stack: Stack<'_>| worth += stack_worth(stack.item(), stack.properties());
            bound.roll_stacks(rng, &mut pity, each);
            worth
        });
    series.race("gear", gear, None);

    let handle = black_box(Purse::table());
    let dice =
        Group::beside(|rng: &mut G| (0..3).map(|_| rng.random_range(1..=6u32) as usize).sum())
            .enter("typed", |rng| Purse::roll(rng).gold as usize)
            .enter("handle", |rng| {
                let mut gold = 0;
                handle.roll(rng, |_, quantity| gold += quantity as usize).unwrap();
                gold
            });
    series.race("3d6", dice, None);
}
