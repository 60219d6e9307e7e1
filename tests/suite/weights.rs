//! Weights that change during play, and lists that exist only at run time.

use loot_table::{LootRng, Weighted, loot_table, pick};

use crate::support::{assert_rate, rolls};

loot_table! {
    enum Visitor {
        Farmer: 6, Bard: 1.5, Guard: 2.5 => table!<Captain: 1, Recruit: 3>, Santa: 0, King: 1/128,
        Thief(1): 0, Thief(2): 0,
    }
    enum Slots { Common: 100/128, Relic: 1/128, Nothing: rest }
}

#[test]
fn unchanged_weights_give_the_drops_of_roll() {
    let mut weights = Visitor::weights();
    weights.set(VisitorEntry::Santa, 20).unwrap();
    weights.exclude(VisitorEntry::Santa);
    weights.reset(VisitorEntry::Santa);
    assert_eq!(rolls(200, |rng| weights.roll(rng).unwrap()), rolls(200, Visitor::roll));
}

#[test]
fn a_weight_is_set_in_the_written_units() {
    let mut weights = Visitor::weights();
    weights.set(VisitorEntry::Santa, 10).unwrap();
    assert_rate(127.0 / 256.0, |rng| weights.roll(rng) == Some(Visitor::Santa));
    assert_rate(127.0 / 128.0 / 32.0, |rng| {
        weights.roll(rng) == Some(Visitor::Guard(VisitorGuard::Captain))
    });
    weights.exclude(VisitorEntry::Santa);
    assert_rate(0.0, |rng| weights.roll(rng) == Some(Visitor::Santa));
    weights.include(VisitorEntry::Santa);
    assert_rate(127.0 / 256.0, |rng| weights.roll(rng) == Some(Visitor::Santa));
}

#[test]
fn excluding_the_common_entries_leaves_a_chance_as_it_was() {
    let mut weights = Visitor::weights();
    [VisitorEntry::Farmer, VisitorEntry::Bard, VisitorEntry::Guard]
        .into_iter()
        .for_each(|entry| weights.exclude(entry));
    assert_rate(127.0 / 128.0, |rng| weights.roll(rng).is_none());
    let mut slots = Slots::weights();
    slots.exclude(SlotsEntry::Common);
    assert_rate(127.0 / 128.0, |rng| slots.roll(rng) == Some(Slots::Nothing));
}

#[test]
fn a_refused_change_leaves_the_table_as_it_was() {
    let mut weights = Visitor::weights();
    weights.set(VisitorEntry::Bard, 4).unwrap();
    let untouched = weights;
    for (entry, weight, complaint) in [
        (VisitorEntry::Bard, -1.0, "negative"),
        (VisitorEntry::Bard, f64::NAN, "NaN"),
        (VisitorEntry::Bard, f64::INFINITY, "infinite"),
        (VisitorEntry::Bard, 1e30, "too large"),
        (VisitorEntry::Bard, 1e-300, "too fine"),
        (VisitorEntry::Bard, 1e-38, "too fine"),
        (VisitorEntry::King, 1.0, "has a chance"),
        (VisitorEntry::Thief, 1.0, "several rows"),
    ] {
        let error = weights.set(entry, weight).unwrap_err().to_string();
        assert!(error.contains(complaint), "{error}");
        assert_eq!(rolls(100, |rng| weights.roll(rng)), rolls(100, |rng| untouched.roll(rng)));
    }
}

#[test]
fn pick_draws_in_proportion() {
    let rows = [("inn", 0.5f32), ("shut", 0.0), ("mill", 1.0), ("farm", 2.5)];
    for (name, weight) in rows {
        assert_rate(f64::from(weight) / 4.0, |rng| {
            pick(rng, &rows, |row| row.1).unwrap().unwrap().0 == name
        });
    }
    assert_rate(1.0 / 3.0, |rng| pick(rng, 0..3, |_| u64::MAX) == Ok(Some(1)));
    assert_rate(0.5, |rng| {
        pick(rng, [5e-324, f64::MAX, f64::MAX].iter().zip(0..), |row| *row.0).unwrap().unwrap().1
            == 1
    });
}

#[test]
fn a_list_with_no_weight_gives_nothing() {
    let rng = &mut LootRng::new(0);
    for weights in [&[][..], &[0.0, -0.0]] {
        assert_eq!(pick(rng, weights, |weight| **weight), Ok(None));
        assert_eq!(
            Weighted::new(weights.iter().map(|weight| ((), *weight))).unwrap().roll(rng),
            None
        );
    }
}

#[test]
fn a_bad_weight_in_a_list_is_located() {
    for bad in [-1.0, f64::NAN, f64::INFINITY] {
        let error = pick(&mut LootRng::new(0), [1.0, 2.0, bad], |weight| *weight).unwrap_err();
        assert_eq!(error.position(), Some(2));
        assert_eq!(Weighted::new([1.0, 2.0, bad].map(|weight| ((), weight))).unwrap_err(), error);
    }
    let error = Weighted::new([("a", -1)]).unwrap_err();
    assert_eq!(error.to_string(), "item 0: a weight cannot be negative: use 0 for never");
}

#[test]
fn weighted_spans_the_whole_range_of_floats() {
    let list = Weighted::new([(0, 5e-324), (1, f64::MAX), (2, f64::MAX / 3.0)]).unwrap();
    assert_rate(0.25, |rng| list.roll(rng) == Some(&2));
}

#[test]
fn weighted_gives_the_drops_of_a_written_table() {
    loot_table! { A: 60, B: 28, C: 0, D: 10, E: 2 }
    let list = Weighted::new(LootEntry::ALL.into_iter().zip([60, 28, 0, 10, 2])).unwrap();
    assert_eq!(
        rolls(500, |rng| *list.roll(rng).unwrap()),
        rolls(500, |rng| Loot::roll(rng).entry())
    );
}
