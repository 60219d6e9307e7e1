//! The odds written are exactly the odds rolled.

use std::collections::BTreeMap;

use loot_runtime::handle::Source;
use loot_runtime::plan::{Amount, Gives, Row, Step};
use loot_table::{Table, Tables, Weighted, loot_table, pick};
use num_bigint::{BigInt, BigUint};
use num_traits::{One, ToPrimitive, Zero};
use rand::RngExt;
use serde_json::{Value, json};

use crate::reference::{Q, q};
use crate::support::{assert_exact, rolls, scripted, stacks};

/// A random `one_of` of weights and chances of any size, whose leaves go into `expected`.
fn random_pick(
    rng: &mut impl rand::Rng,
    reach: &Q,
    depth: u32,
    expected: &mut BTreeMap<String, Q>,
) -> Value {
    let count = rng.random_range(1..if depth == 0 { 24 } else { 5 });
    let mut odds = vec![(false, q(1, 1), "1".to_owned())];
    for _ in 1..count {
        let number = rng.random::<u64>() >> rng.random_range(0..64);
        let places = rng.random_range(0..8);
        odds.push(match rng.random_range(0..4) {
            0 => (true, q(1, number.max(30)), format!("1/{}", number.max(30))),
            _ => (false, q(number, 10i128.pow(places)), format!("{number}e-{places}")),
        });
    }
    let sum =
        |chances: bool| odds.iter().filter(|odds| odds.0 == chances).map(|odds| &odds.1).sum::<Q>();
    let per_weight = (Q::one() - sum(true)) / sum(false);
    let entry = |(is_chance, value, written): &(bool, Q, String)| {
        let chance = if *is_chance { value * reach } else { value * reach * &per_weight };
        if depth < 2 && rng.random_ratio(1, 8) {
            let name = format!("Inner{}", rng.random::<u32>());
            return json!({ "name": name, "weight": written, "one_of": random_pick(rng, &chance, depth + 1, expected) });
        }
        let name = format!("Leaf{}", expected.len());
        expected.insert(name.clone(), chance);
        json!({ "name": name, "weight": written })
    };
    odds.iter().map(entry).collect()
}

fn random_tables() -> Vec<(Tables, BTreeMap<String, Q>)> {
    rolls(40, |rng| {
        let mut expected = BTreeMap::new();
        let entries = random_pick(rng, &Q::one(), 0, &mut expected);
        expected.retain(|_, chance| !chance.is_zero());
        (
            Tables::from_json(json!({ "tables": { "T": { "one_of": entries } } }).to_string())
                .unwrap(),
            expected,
        )
    })
}

struct Column {
    threshold: u32,
    /// Where it starts, where its outcome changes, and where it ends, within 0 to 1.
    points: [Q; 3],
    outcomes: [&'static str; 2],
}

fn columns(table: Table<'_>) -> Vec<Column> {
    let (Source { plan, .. }, index) = Source::of(table);
    let alias = plan.get(plan.table(index).alias.unwrap());
    let (count, limbs) = (alias.columns, alias.total.len());
    let number = |place: usize| {
        let limbs = (place * limbs..(place + 1) * limbs).map(|at| plan.get(alias.total.at(at)));
        BigInt::from(BigUint::new(limbs.collect()))
    };
    let name = |(step, row): (Step, Row)| {
        assert_eq!((row.gives, step.stack()), (Gives::Item(Amount::ONE), Some((row.name, 1))));
        plan.name(row.name)
    };
    let columns = plan.columns(plan.table(index).alias.unwrap()).enumerate();
    let columns = columns.map(|(at, (column, rows))| Column {
        threshold: column.threshold,
        points: [Q::zero(), Q::new(number(at + 1), number(0)), Q::one()]
            .map(|within| (within + BigInt::from(at)) / BigInt::from(count)),
        outcomes: [(column.below, rows[0]), (column.above, rows[1])].map(name),
    });
    columns.collect()
}

#[test]
fn columns_sum_to_the_written_fractions() {
    for (tables, expected) in random_tables() {
        let mut sums = BTreeMap::<String, Q>::new();
        for Column { threshold, points, outcomes } in columns(tables.get("T").unwrap()) {
            assert_eq!((&points[1] * q(1u64 << 32, 1)).floor(), q(threshold, 1));
            for (name, ends) in outcomes.iter().zip(points.windows(2)) {
                *sums.entry(name.to_string()).or_default() += &ends[1] - &ends[0];
            }
        }
        assert_eq!(sums, expected);
    }
}

#[test]
fn a_tie_goes_on_through_the_fraction_both_ways() {
    let mut ties = 0;
    for (tables, _) in random_tables().into_iter().take(12) {
        let table = tables.get("T").unwrap();
        for Column { points: [_, split, _], outcomes, .. } in columns(table) {
            for length in [2usize, 3, 6] {
                let scaled = &split * (BigInt::one() << (32 * length));
                let word = |at: usize| {
                    ((scaled.to_integer() >> (32 * at)) & BigInt::from(u32::MAX)).to_u32().unwrap()
                };
                let mut words: Vec<_> = (0..length).rev().map(word).collect();
                let last = words.pop().unwrap();
                for (side, last) in
                    [last.checked_sub(1), last.checked_add(1)].into_iter().enumerate()
                {
                    let Some(last) = last.filter(|_| !scaled.is_integer()) else { continue };
                    let mut rng = scripted(&[&words[..], &[last]].concat(), 0);
                    assert_eq!(stacks(table.into(), &mut rng), [(outcomes[side], 1)]);
                    assert_eq!(rng.drawn, length);
                    ties += 1;
                }
            }
        }
    }
    assert!(ties > 500, "{ties}");
}

loot_table! {
    enum Thirds { A: 1, B: 2 }
    enum Halves { A: 1, B: 1 }
    enum Mixed { Common: 60, Gold(1..=3): 24.5, Rare: 10 => table!<Sword: 3, Shield: 1>, Jewel: 1/128, Hoard: 0.5% }
    enum Overflowing { A: 2, B: 18446744073709551615 }
    enum ThreeFull { A: 4294967295, B: 4294967295, C: 4294967295 }
    enum Tenth { A: 1, B: 1, C: 0.1 }
    enum Tiny { A: 1, B: 0.00004 }
    enum RareFirst { Rare: 1, Nothing: 99 }
    enum RareLast { Nothing: 99, Rare: 1 }
    enum ZeroFirst { Never: 0, Always: 1 }
    #[allow(loot::never_drops)]
    enum ZeroLast { Always: 1, Never: 0, Nor: 0% }
    enum Lucky(luck: i64) { A: (luck), B: 2.5, C: 3 if (luck > 0) }
    struct Pet { Pet: 1/5000 }
    struct FarPet { Pet: 3/18446744073709551557 }
    struct Pair { Coins(7..=8) }
    struct Seven { Coins(3..=9) }
    struct Edges { Four(4..=4), Any(0..=4294967295) }
}

#[test]
fn a_typed_roll_draws_one_word_unless_it_ties() {
    // The split of the first column is at 1/3, which is 0x5555.. for ever.
    for (words, outcome) in [
        (&[0x5555_5554][..], Thirds::A),
        (&[0x5555_5556], Thirds::B),
        (&[0x5555_5555, 0x5555_5555, 0x5555_5554], Thirds::A),
        (&[0x5555_5555, 0x5555_5555, 0x5555_5556], Thirds::B),
    ] {
        let mut rng = scripted(words, 0);
        assert_eq!((Thirds::roll(&mut rng), rng.drawn), (outcome, words.len()));
    }
    let mut rng = scripted(&[1 << 31], 0);
    assert_eq!(
        (Halves::roll(&mut rng), rng.drawn),
        (Halves::B, 1),
        "a split that ends needs no more"
    );
}

#[test]
fn every_word_of_a_mixed_table() {
    let weight = |weight: Q| weight / q(189, 2) * (q(1, 1) - q(1, 128) - q(1, 200));
    let mut expected = vec![
        (Mixed::Common, weight(q(60, 1))),
        (Mixed::Rare(MixedRare::Sword), weight(q(15, 2))),
        (Mixed::Rare(MixedRare::Shield), weight(q(5, 2))),
        (Mixed::Jewel, q(1, 128)),
        (Mixed::Hoard, q(1, 200)),
    ];
    expected.extend([1, 2, 3].map(|count| (Mixed::Gold(count), weight(q(49, 6)))));
    assert_exact(Mixed::roll, &expected);
}

#[test]
fn totals_do_not_overflow() {
    let total = i128::from(u64::MAX) + 2;
    assert_exact(
        Overflowing::roll,
        &[(Overflowing::A, q(2, total)), (Overflowing::B, q(u64::MAX, total))],
    );
    assert_exact(
        ThreeFull::roll,
        &[ThreeFull::A, ThreeFull::B, ThreeFull::C].map(|each| (each, q(1, 3))),
    );
}

#[test]
fn a_small_weight_is_kept() {
    assert_exact(
        Tenth::roll,
        &[(Tenth::A, q(10, 21)), (Tenth::B, q(10, 21)), (Tenth::C, q(1, 21))],
    );
    assert_exact(Tiny::roll, &[(Tiny::A, q(25_000, 25_001)), (Tiny::B, q(1, 25_001))]);
}

#[test]
fn order_does_not_shift_a_weight() {
    let expected = [(true, q(1, 100)), (false, q(99, 100))];
    assert_exact(|rng| RareFirst::roll(rng) == RareFirst::Rare, &expected);
    assert_exact(|rng| RareLast::roll(rng) == RareLast::Rare, &expected);
}

#[test]
fn a_zero_weight_is_never_drawn() {
    assert_exact(ZeroFirst::roll, &[(ZeroFirst::Always, q(1, 1))]);
    assert_exact(ZeroLast::roll, &[(ZeroLast::Always, q(1, 1))]);
}

#[test]
fn run_time_weights_are_exact() {
    for luck in [1, 1 << 40, i64::MAX] {
        let total = 2 * i128::from(luck) + 11;
        let expected =
            [(Lucky::A, q(total - 11, total)), (Lucky::B, q(5, total)), (Lucky::C, q(6, total))];
        assert_exact(|rng| Lucky::roll(rng, luck), &expected);
    }
    assert_exact(|rng| Lucky::roll(rng, -4), &[(Lucky::B, q(1, 1))]);
}

#[test]
fn independent_chances_are_exact() {
    assert_exact(|rng| Pet::roll(rng).pet, &[(true, q(1, 5000)), (false, q(4999, 5000))]);
    let far = q(3, 18446744073709551557u64);
    assert_exact(|rng| FarPet::roll(rng).pet, &[(false, Q::one() - &far), (true, far)]);
}

#[test]
fn both_ends_of_a_range_drop() {
    assert_exact(|rng| Pair::roll(rng).coins, &[(7, q(1, 2)), (8, q(1, 2))]);
    assert_exact(
        |rng| Seven::roll(rng).coins,
        &(3..=9).map(|count| (count, q(1, 7))).collect::<Vec<_>>(),
    );
    for word in [0, 12_345, u32::MAX] {
        assert_eq!(Edges::roll(&mut scripted(&[], word)), Edges { four: 4, any: word });
    }
}

#[test]
fn changed_weights_are_exact() {
    let mut weights = Tenth::weights();
    weights.set(TenthEntry::A, 0.35).unwrap();
    let expected = [(Tenth::A, 35), (Tenth::B, 100), (Tenth::C, 10)]
        .map(|(entry, part)| (Some(entry), q(part, 145)));
    assert_exact(|rng| weights.roll(rng), &expected);
}

#[test]
fn run_time_lists_are_exact() {
    let weights = [0.1, 0.0, 3.0, 1e-20];
    let exact = weights.map(|weight: f64| Q::from_float(weight).unwrap());
    let share =
        |at: usize, among: &[usize]| &exact[at] / among.iter().map(|&at| &exact[at]).sum::<Q>();
    let list = Weighted::new((0..).zip(weights)).unwrap();
    assert_exact(|rng| *list.roll(rng).unwrap(), &[0, 2, 3].map(|at| (at, share(at, &[0, 2, 3]))));
    let one_draw = |rng: &mut _| pick(rng, 0..3, |&at| weights[at]).unwrap().unwrap();
    assert_exact(one_draw, &[0, 2].map(|at| (at, share(at, &[0, 2]))));
}
