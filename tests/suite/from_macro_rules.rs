//! Tables that a `macro_rules!` fills in.

#![deny(warnings)]

macro_rules! monster {
    ($(#[$doc:meta])* $visibility:vis $name:ident($param:ident: $type:ty): $item:literal $weight:expr, $chance:literal, $range:expr, $gem:path) => {
        loot_table::loot_table! {
            $(#[$doc])*
            $visibility enum $name($param: $type) {
                $item($range): (2 * $weight),
                Rare: $chance%=>$gem,
                Nothing: ($param + 6),
                Rock: 6,
            }
        }
    };
}

mod gems {
    loot_table::loot_table! { pub enum Gem { Ruby: 1 } }
}

monster!(/** A goblin. */ pub(crate) Goblin(luck: i32): "Old coin" 1 + 2, 25, 1..=3, gems::Gem);

#[test]
fn fragments_keep_their_meaning() {
    let odds = loot_table::odds::Odds::of(Goblin::table()).arg("luck", 0).rate("Old coin").unwrap();
    assert_eq!(odds.mean_quantity.to_f64(), 0.5);
    Goblin::roll(&mut loot_table::LootRng::new(1), 0);
}
