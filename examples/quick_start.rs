//! The README's table. Run it with `cargo run --example quick_start`.

use loot_table::{LootRng, loot_table};

loot_table! { Common: 60, Rare: 10 => table!<Sword: 3, Shield: 1>, Nothing: 5 }

fn main() {
    let mut rng = LootRng::new(42);
    for _ in 0..10 {
        match Loot::roll(&mut rng) {
            Loot::Rare(LootRare::Sword) => println!("A sword!"),
            other => println!("{other:?}"),
        }
    }
}
