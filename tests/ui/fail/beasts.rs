//! No item is common enough for a threshold of 100, so a boar would never drop anything.

loot_table::loot_table! {
    enum Find(threshold: u8) {
        Lollipop: 1 if (threshold <= 75),
        Rocks: 1 if (threshold <= 95),
        Nothing: rest,
    }
    struct Boar { Drop: 100% => Find(100) }
    struct ZogZog { Drop: 45% => Find(100) }

    assert chance(Boar, _) == 100%;
    assert chance(ZogZog, _) == 45%;
}

fn main() {}
