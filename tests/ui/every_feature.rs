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

/// Counts what some rolls give.
#[must_use]
pub fn roll_everything() -> ::core::primitive::usize {
    let rng = &mut ::loot_table::LootRng::new(1);
    let luck = &mut <Luck as ::core::default::Default>::default();
    let bosses = [Boss::roll(rng, luck, 1, true, Biome::Swamp), Boss::roll_without_pity(rng, 2, false, Biome::Desert)];
    ::core::iter::Iterator::count(bosses[0].items()) + bosses[1].picks.len()
}
