//! Arguments to a table of another invocation, which only rustc can check.

use loot_table::loot_table;

mod other {
    loot_table::loot_table! {
        pub pity Luck;
        pub enum Gear(level: u8, rare: bool) { Sword(level): 1, Crown: 1 if rare }
        pub enum Wish(level: u8) { #[pity(by = 9)] Five(level): 1, Three: 9 }
    }
}

loot_table! { struct TooFew { Gear => other::Gear(30) } }
loot_table! { struct WrongType { Gear => other::Gear(30, 1) } }
loot_table! { struct WithPity cap 1 { Wishes[2] => other::Wish(30) } }

fn main() {}
