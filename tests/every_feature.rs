// Included by callers that are awkward in different ways.

/// Where the player is.
#[derive(Clone, Copy, Debug)]
pub enum Biome {
    /// Wet.
    Swamp,
    /// Dry.
    Desert,
}

/// Tables of another invocation.
pub mod gems {
    ::loot_table::loot_table! {
        /// A gem.
        pub enum Gem { Ruby: 1, Opal(1..=200): 2.5, "Rune sword": 1/128 }
        /// A vein.
        pub struct Vein(depth: u8, rich: bool) { Ore(1d4 + depth) if rich }
    }
}

::loot_table::loot_table! {
    /// A player's luck.
    pub pity Luck;
    /// Names that the prelude has too.
    pub enum Plain { Some: 1, None: 1, Ok(1..=3): 1, Err: 1 => table!<Item: 1, Output: 1>, Nothing: 1 }
    /// Every kind of entry.
    pub struct Boss(luck: i32, deep: bool, biome: Biome) {
        Bones,
        Gold(1..=(9 + luck)): 50% if deep,
        Gems[0..=2] => gems::Gem,
        Picks[2 unique] => Plain,
        Chest => table!<Key: (luck), Vine: (luck)% if (biome is Swamp), Kit: 1 => all!<Bow, Arrow(2)>>,
        Wish => table!<#[pity(by = 9)] Five: 1%, Three: rest>,
        #[pity(steady)]
        Pet: 5%,
    }
}

::loot_table::loot_table! {
    /// An affix.
    pub enum Affix(level: u8) { Flaming(1..=6): (0.5 * level), Keen: 1 if (level in 3..=7), Nothing: 9 }
    /// Amounts, first match and properties.
    pub first enum Gear(level: u8) {
        Sword { Damage(2d4 + level), Affixes[0..=2 unique] => Affix(level) }: 1/([9, 4][level]),
        Flask(0..=2) { Inlay => gems::Gem }: 10%,
        Gold(if level > 3 { binomial(3, 4/7) } else { [1, 1d4][level] }),
    }
    /// A cap.
    pub struct Countess(level: u8) cap 3 { Items[5] => Gear(level), Vein => gems::Vein(level, true) }
}

/// Counts what some rolls give.
#[must_use]
pub fn roll_everything() -> ::core::primitive::usize {
    let rng = &mut ::loot_table::LootRng::new(1);
    let luck = &mut <Luck as ::core::default::Default>::default();
    let bosses = [Boss::roll(rng, luck, 1, true, Biome::Swamp), Boss::roll_without_pity(rng, 2, false, Biome::Desert)];
    ::core::iter::Iterator::count(bosses[0].items()) + bosses[1].picks.len()
        + ::core::iter::Iterator::count(Countess::roll(rng, 5).items().stacks())
}
