//! Shapes that make naive code exponential, or rustc slow.

use loot_table::odds::Odds;
use loot_table::{LootRng, loot_table};
use seq_macro::seq;

use crate::support::{assert_rate, rolls, stacks};

/// Declares a chain in which each table names the next twice, so that its paths double.
macro_rules! doubled_chain {
    ($params:tt $args:tt [$($done:tt)*] $last:ident) => {
        loot_table::loot_table! { $($done)* pub enum $last $params { Ruby: 1, Opal: 3 } }
    };
    ($params:tt $args:tt [$($done:tt)*] $table:ident $next:ident $($more:ident)*) => {
        doubled_chain! {
            $params $args [$($done)* pub enum $table $params { Left: 1 => $next $args, Right: 2 => $next $args }]
            $next $($more)*
        }
    };
}

seq!(N in 0..64 {
    mod plain {
        doubled_chain! { () () [] #(T~N)* }
    }
    mod with_arguments {
        doubled_chain! { (luck: i32) (luck) [] #(T~N)* }
    }
});

#[test]
fn the_doubled_chain_rolls_and_iterates() {
    // With `collect`, clippy would walk every path through the type.
    let typed = rolls(200, |rng| Vec::from_iter(plain::T0::roll(rng).items()));
    assert_eq!(typed, rolls(200, |rng| stacks(plain::T0::table().into(), rng)));
    assert_eq!(typed, rolls(200, |rng| Vec::from_iter(with_arguments::T0::roll(rng, 1).items())));
    assert!(typed.contains(&vec![("Ruby", 1)]));
    let result = plain::T0::roll(&mut LootRng::new(0));
    assert_eq!(format!("{result:?}").matches('(').count(), 63);
    assert_eq!(
        Odds::of(plain::T0::table()).rate("Ruby").unwrap().chance.fraction().unwrap(),
        "1/4"
    );
}

#[test]
fn a_filter_asks_about_each_leaf_of_the_doubled_chain_a_few_times() {
    for table in [plain::T0::table(), with_arguments::T0::table()] {
        for kept in ["", "Ruby"] {
            let asked = std::cell::Cell::new(0);
            let roll = table.arg("luck", 1).filter(|item| {
                asked.set(asked.get() + 1);
                assert!(asked.get() < 200);
                *item == kept
            });
            let expected = if kept.is_empty() { &[][..] } else { &[("Ruby", 1)] };
            assert_eq!(stacks(roll, &mut LootRng::new(0)), expected);
        }
    }
}

seq!(N in 0..600 {
    loot_table! {
        enum Plain { #(E~N: (N + 1),)* }
        enum Stacked(luck: i32) { #(E~N(1..=9): (N + luck),)* Gem[1..=2]: 1000 => table!<Ruby: 1, Opal: 1> }
    }
});

#[test]
fn a_long_enum_acts_like_a_short_one() {
    assert_rate(2.0 / 601.0, |rng| Plain::roll(rng) == Plain::E599);
    assert_eq!(format!("{:?}", (Plain::E300, Stacked::E599(2))), "(E300, E599(2))");
    assert_eq!(Stacked::E599(2).entry(), StackedEntry::E599);
    assert!(Stacked::E599(2) == Stacked::E599(2) && Stacked::E599(2) != Stacked::E599(3));
    let results = rolls(1_000, |rng| Stacked::roll(rng, 2));
    let gems: Vec<_> =
        results.iter().filter(|result| result.entry() == StackedEntry::Gem).collect();
    assert!(gems.iter().any(|gem| gem != &gems[0]) && gems.contains(&gems[0]));
    let typed: Vec<Vec<_>> = results.iter().map(|result| result.items().collect()).collect();
    assert_eq!(typed, rolls(1_000, |rng| stacks(Stacked::table().arg("luck", 2), rng)));
}
