//! Rolls a boss into the game's own items, and adds them to an inventory.

use std::collections::BTreeMap;

use loot_table::{LootRng, loot_table};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Item {
    DragonBones,
    Gold,
    Potion { strength: u8 },
    RuneSword,
    Bow,
    Arrow,
    Ruby,
    Opal,
    Jade,
    Whelp,
}

loot_table! {
    type Item = crate::Item;

    struct Dragon {
        "Dragon bones",
        Gold(100..=250),
        Hoard[1..=3] => table!<
            #[item(Item::Potion { strength: 2 })]
            Potion(1..=3): 60,
            "Rune sword": 1/128,
            Kit: 15 => all!<Bow, Arrow(5..=10)>,
            Nothing: 25,
        >,
        Gems[2 unique] => Gem,
        Whelp: 1/5000,
    }
    enum Gem { Ruby: 1, Opal: 2, Jade: 5 }

    assert mean(Dragon, Gold) == 175;
    assert chance(Dragon, "Rune sword") in 1.5%..=1.6%;
}

fn main() {
    let mut rng = LootRng::new(7);
    let mut inventory = BTreeMap::<Item, u32>::new();
    for _ in 0..5 {
        let drop = Dragon::roll(&mut rng);
        println!("{drop:?}");
        for (item, quantity) in drop.items() {
            *inventory.entry(item).or_default() += quantity;
        }
    }
    println!("\nInventory");
    for (item, quantity) in inventory {
        println!("{quantity:>6} {item:?}");
    }
}
