//! Parameters, expressions and guards.

use loot_table::{Arg, loot_table};

use crate::support::{assert_rate, rolls, scripted, stacks};

#[derive(Clone, Copy, Debug)]
pub enum Biome {
    Plains,
    Jungle,
    Swamp,
}

loot_table! {
    #[allow(loot::cut_chance)]
    enum Fishing(luck: i32, open_water: bool, biome: Biome) {
        Junk: (10 - 2 * luck) => Junk(biome),
        Treasure: (5 + 2 * luck) if open_water,
        Bamboo: (2 + luck)% if (biome is Jungle),
        Fish(1..=(1 + luck)): 85,
        Pet: 1/(5000 - 25 * luck) if (luck >= 2),
    }
    enum Junk(biome: Biome) { Boot: 1, Lily: 1 if (biome is Jungle | Swamp) }

    struct Sums(a: i64, b: i64) {
        Quotient(div(a, b)), Least(min(a, b)), Most(max(a, b)), Product(a * b), Range(a..=b), Negated(-a),
        Logic if (a < b && !(a == 0) || b == 7),
    }
    #[allow(loot::cut_chance)]
    enum Clamped(first: u8, top: i64, bottom: i64) { First: (first)%, Second: (top)/(bottom), Nothing: rest }
    enum Guarded(on: bool) { Common: 127/128 if on, Relic: 1/128, Nothing: rest }
    enum Narrow(value: u8) { Small(value): 1 }
    struct Passes(value: i64) { Inner => Narrow(value) }
    enum Shadows(rng: i32, pity: i32, r#type: i32) { Sum(rng + pity + r#type): 1 }
}

#[test]
fn weights_follow_their_expressions() {
    assert_rate(5.0 / 100.0, |rng| Fishing::roll(rng, 0, true, Biome::Plains) == Fishing::Treasure);
    assert_rate(10.0 / 95.0 / 2.0, |rng| {
        Fishing::roll(rng, 0, false, Biome::Swamp) == Fishing::Junk(Junk::Lily)
    });
    assert_rate(0.0, |rng| {
        Fishing::roll(rng, 9, true, Biome::Plains).entry() == FishingEntry::Junk
    });
    assert_rate(0.05, |rng| Fishing::roll(rng, 3, true, Biome::Jungle) == Fishing::Bamboo);
}

#[test]
fn arithmetic_saturates_and_quantities_clamp() {
    let sums = |a, b| Sums::roll(&mut scripted(&[], 0), a, b);
    assert_eq!(
        sums(7, 2),
        Sums { quotient: 3, least: 2, most: 7, product: 14, range: 7, negated: 0, logic: false }
    );
    assert_eq!(
        sums(-3, 0),
        Sums { quotient: 0, least: 0, most: 0, product: 0, range: 0, negated: 3, logic: true }
    );
    let (all, most) = (sums(i64::MIN, -1), u32::MAX);
    assert_eq!((all.quotient, all.product, all.negated), (most, most, most));
    assert!(sums(0, 7).logic && !sums(0, 6).logic);
}

#[test]
fn a_chance_is_clamped_to_what_is_left() {
    assert_rate(0.3, |rng| Clamped::roll(rng, 70, 1, 2) == Clamped::Second);
    assert_rate(1.0, |rng| Clamped::roll(rng, 255, 1, 2) == Clamped::First);
    for (top, bottom, chance) in [(1, 0, 1.0), (1, -5, 1.0), (0, 0, 0.0), (-1, -2, 0.0)] {
        assert_rate(chance, |rng| Clamped::roll(rng, 0, top, bottom) == Clamped::Second);
    }
}

#[test]
fn a_false_guard_never_makes_a_chance_grow() {
    assert_rate(1.0 / 128.0, |rng| Guarded::roll(rng, false) == Guarded::Relic);
}

#[test]
fn an_argument_is_clamped_to_its_parameters_type() {
    let passed = [-1, 200, 256].map(|value| Passes::roll(&mut scripted(&[], 0), value).inner);
    assert_eq!(passed, [0, 200, 255].map(Narrow::Small));
}

#[test]
fn parameters_may_take_the_names_that_roll_uses() {
    assert_eq!(Shadows::roll(&mut scripted(&[], 0), 1, 2, 3), Shadows::Sum(6));
}

#[test]
fn extreme_arguments_give_the_same_drops_typed_and_by_handle() {
    for luck in [i32::MIN, -1, 0, 199, 200, 201, i32::MAX] {
        let typed = rolls(50, |rng| {
            Fishing::roll(rng, luck, true, Biome::Jungle).items().collect::<Vec<_>>()
        });
        let roll = || {
            Fishing::table()
                .arg("luck", luck)
                .arg("open_water", true)
                .arg("biome", Arg::variant(&Biome::Jungle))
        };
        assert_eq!(typed, rolls(50, |rng| stacks(roll(), rng)));
    }
    for (a, b) in [i64::MIN, -1, 0, i64::MAX]
        .into_iter()
        .flat_map(|a| [i64::MIN, -1, 0, i64::MAX].map(|b| (a, b)))
    {
        let typed = rolls(5, |rng| Sums::roll(rng, a, b).items().collect::<Vec<_>>());
        assert_eq!(typed, rolls(5, |rng| stacks(Sums::table().arg("a", a).arg("b", b), rng)));
    }
}
