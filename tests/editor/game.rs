//! What `check.py` opens in rust-analyzer. Each name that it renames means one thing here.

#![deny(warnings)]

use loot_table::{LootRng, loot_table};

#[derive(Clone, Copy)]
pub enum Biome { Swamp, Desert, Tundra }

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Goods { Sword, Coin, Wand }

pub mod other {
    loot_table::loot_table! {
        pub enum Ore { Iron: 1, Tin: 2 }
        pub struct Vein(depth: u8) { Lump(1d4 + depth) }
    }
}

loot_table! {
    pub pity Luck;
    const SCARCE = 1/128;
    const BASE = 4;
    const TWICE = 2 * BASE;

    pub enum Gem { Ruby: 1, Opal: BASE, Rare: 1 => table!<Star: 1, Moon: 2> }
    pub enum Herb(place: Biome) { Moss: 1 if (place is Swamp), Weed: 3 }
    pub enum Affix(tier: u8, rng: bool) { Keen: (tier), Dull: 2 if rng, Nothing: 9 }

    pub struct Boss(level: u8, biome: Biome) {
        Gold(1..=(9 + level)): (level)% if (level > 2),
        Single => Gem,
        Several[1..=TWICE] => Gem,
        Distinct[2 unique] => Gem,
        Blade { Edge(2d4 + level), Affixes[0..=2 unique] => Affix(level, true), Inlay => Gem }: SCARCE,
        Chest => table!<Key: ([9, 4][level]), Inner: 1 => Gem, Vine: 1 if (biome is Swamp)>,
        Local => Herb(biome),
        Dry => Herb(Desert),
        Reed if (biome is Swamp),
        Near => other::Ore,
        Far => other::Ore,
        Deep => other::Vein(level),
        #[pity(by = TWICE)]
        Pet: 5%,
    }
    pub struct Countess(rank: u8) cap BASE { Extra => Affix(rank, false), Stones[5] => Gem }
    pub enum Banner { #[pity(by = 9, or_better = [Five])] Four: 5%, Five: 1%, Three: rest }

    assert chance(Gem, Ruby) > SCARCE;
    assert chance(Herb(Swamp), Moss) > 1%;
}

loot_table! {
    type Item = Goods;
    pub enum Shop { Sword: 1, Coin(1..=3): 2, #[item(Goods::Wand)] Stick: 1 }
    pub struct Stall cap 2 { Sword: 50%, Again => Shop }
    assert chance(Stall, Sword) > 1%;
}

loot_table! { Plain: 3, Fine: 1 => table!<Cup: 1, Bowl: 1> }

macro_rules! wrapped {
    ($($tables:tt)*) => { loot_table! { $($tables)* } };
}

pub fn inside_a_function(dice: &mut LootRng) -> usize {
    wrapped! {
        enum Fish(bait: u8) { Cod: (bait), Eel: 1 }
        struct Net { Catch[3] => Fish(2) }
    }
    Net::roll(dice).catch.len()
}

pub fn play(dice: &mut LootRng, luck: &mut Luck) -> (Gem, Option<GemRare>, Option<LootFine>) {
    let boss = Boss::roll(dice, luck, 3, Biome::Tundra);
    let _: (other::Ore, BossSeveral, Countess) = (boss.near, boss.several, Countess::roll(dice, 1));
    let _ = (Herb::roll(dice, Biome::Swamp), Affix::roll(dice, 1, true), Loot::roll(dice));
    let _ = (Gem::Ruby, GemEntry::Ruby, Shop::Sword, Goods::Sword, Banner::Five);
    (boss.single, None, None)
}
