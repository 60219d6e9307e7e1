#![deny(warnings, deprecated)]
#![forbid(unused, nonstandard_style, unsafe_code)]

loot_table::loot_table! {
    pub enum Camp { Goblin: 1, Ruby: 0% }
    pub struct Goblin { ruby }
}

#[forbid(warnings)]
pub mod forbidden {
    loot_table::loot_table! { Coin: 1, Gem: 0% }
}

#[forbid(warnings, deprecated)]
pub mod allowed {
    loot_table::loot_table! {
        #[allow(loot::never_drops, clippy::enum_variant_names, reason = "not in this season")]
        pub enum Chest { Coin: 1, Rare: 1 => table!<Gem: 0%, Key: 1> }
        pub struct Boss {
            #[allow(loot::item_named_like_table)]
            Chest,
            #[allow(clippy::struct_field_names, loot::never_drops)]
            Hat: 0%,
        }
    }
}

fn main() {
    loot_table::loot_table! { enum Local { Coin: 1, Gem: 0% } }

    let rng = &mut loot_table::LootRng::new(1);
    assert_eq!((Camp::roll(rng), Local::roll(rng)), (Camp::Goblin, Local::Coin));
}
