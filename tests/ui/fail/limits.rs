//! Tables past a limit. The suite tests those that take a huge input.

use loot_table::loot_table;
use seq_macro::seq;

/// Nests `table!` or `all!` once for each `x`.
macro_rules! nested {
    ($entry:tt $kind:ident [$($inner:tt)*]) => { const _: () = { loot_table! { $($inner)* } }; };
    ([$($entry:tt)*] $kind:ident [$($inner:tt)*] x $($more:tt)*) => {
        nested!([$($entry)*] $kind [$($entry)* => $kind!<$($inner)*>] $($more)*);
    };
}

seq!(N in 0..64 { nested!([A: 1] table [A: 1] #(x)*); });
seq!(N in 0..43 { nested!([A[1]: 1] table [A: 1] #(x)*); });
seq!(N in 0..17 { const _: () = { loot_table! { enum Mine(#(p~N: i32,)*) { Ore: 1 } } }; });
seq!(N in 0..129 { const _: () = { loot_table! { pity Luck; struct Boss { #(#[pity(by = 9)] E~N: 1%,)* } } }; });

const _: () = { loot_table! { Gems[4097]: 1 => table!<Ruby: 1> } };
const _: () = { loot_table! { Bags[100]: 1 => table!<Gems[100]: 1 => table!<Ruby: 1>> } };
const _: () = { loot_table! { Piles[3000]: 1 => table!<Gold(1..=9): 1, Ruby: 1> } };

mod bags {
    loot_table::loot_table! { pub struct Bag { Gems[100] => table!<Ruby: 1> } }
}
loot_table! { Bags[100]: 1 => bags::Bag }

fn main() {}
