loot_table::loot_table! {
    enum Boss { Coins: 100/128, Rune: 26/128, Hilt: 1/128 }
}

fn main() {}
