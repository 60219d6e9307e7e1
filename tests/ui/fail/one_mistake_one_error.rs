//! After a mistake the types are still there, so the rest of the program adds no error.

use loot_table::{LootRng, loot_table};

loot_table! {
    pity Luck;
    enum Chest(luck: i32) {
        Common: 60,
        Rare: -3 => table!<Sword: 3, Shield: 1>,
        #[pity(by = 30)]
        Epic:,
        Jewel: 1 => Gme,
    }
    enum Gem { Ruby: 1 }
    struct Dragon { Gold(9..=1), Main => Chest(2), Gems[2] => Gem }
    assert chance(Dragon, Sword) > 50%;
}

loot_table! { Rare: 10 => table!<Sword: 3, Shield: 1, Nothing: 5 }
loot_table! { enum Mine(luck: f32) { Ore: (luck), Stone: 1 } }

fn main() {
    let (rng, luck) = (&mut LootRng::new(1), &mut Luck::default());
    match Chest::roll(rng, luck, 3) {
        Chest::Rare(ChestRare::Sword) | Chest::Epic => {}
        Chest::Jewel(gem) => println!("{}", gem.items().count() + usize::from(gem == Gem::Ruby)),
        other => println!("{}", other.entry().name()),
    }
    let dragon = Dragon::roll(rng, luck);
    println!("{} {} {}", dragon.gold + 1, dragon.gems.len(), dragon.items().count());
    println!("{:?} {:?}", Gem::weights().roll(rng), Gem::table());
    println!("{} {:?}", Loot::roll(rng) == Loot::Rare(LootRare::Sword), Mine::roll(rng, 0.5));
}
