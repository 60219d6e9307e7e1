#![deny(warnings)]

fn main() {
    #[derive(Debug, PartialEq)]
    enum Item { Sword, Item }
    #[derive(Clone, Copy)]
    enum Biome { Jungle }

    loot_table::loot_table! {
        type Item = Item;
        enum Chest(biome: Biome) { Item: 0, Rare: 1 if (biome is Jungle) => table!<Sword: 1>, Nothing: rest }
    }

    let chest = Chest::roll(&mut loot_table::LootRng::new(1), Biome::Jungle);
    assert_eq!(chest.items().collect::<Vec<_>>(), [(Item::Sword, 1)]);
}
