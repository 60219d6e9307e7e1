//! Generic types as the item type and as a parameter's type, also from a `macro_rules!`.

#[derive(Debug, PartialEq)]
enum Item<T> {
    Sword,
    Potion(T),
}

#[derive(Clone, Copy)]
enum Biome<const DEPTH: u8> {
    Cave,
    Field,
}

loot_table::loot_table! {
    type Item = Item<u16>;
    struct Chest(biome: Biome<3>) {
        Sword if (biome is Cave),
        #[item(Item::Potion(7))]
        Potion,
    }
}

macro_rules! rack {
    ($item:ty) => {
        loot_table::loot_table! { type Item = $item; enum Rack { Sword: 1 } }
    };
}
rack!(Item<u16>);

fn main() {
    let rng = &mut loot_table::LootRng::new(1);
    let items: Vec<_> = Chest::roll(rng, Biome::Cave).items().collect();
    assert_eq!(items, [(Item::Sword, 1), (Item::Potion(7), 1)]);
    assert_eq!(Chest::roll(rng, Biome::Field).items().count(), 1);
    assert_eq!(Rack::roll(rng).items().next(), Some((Item::Sword, 1)));
}
