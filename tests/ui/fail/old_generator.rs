use loot_table::loot_table;

loot_table! { Coin: 9, Gem: 1 }

fn open(rng: &mut rand_08::rngs::mock::StepRng) {
    Loot::roll(rng);
    _ = Loot::table().roll(rng, |_, _| {});
}

fn main() {}
