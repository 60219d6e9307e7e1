//! Pity: its schedules and its counters.

use loot_table::odds::Odds;
use loot_table::{LootRng, PityMap, loot_table};

use crate::support::{Scripted, assert_rate, rolls, scripted};

loot_table! {
    pub pity Luck;
    enum Hard { #[pity(by = 10)] Hit: 10%, Miss: rest }
    enum Soft {
        #[pity(from = 3, step = 10%)]
        #[pity(from = 5, step = 25%)]
        Hit: 1%,
        Miss: rest,
    }
    enum Steady { #[pity(steady)] Hit: 25%, Miss: rest }
    enum Tiers {
        #[pity(by = 3, reset_by = [Legendary])] Rare: 10%,
        #[pity(by = 3)] Epic: 5%,
        #[pity(by = 3)] Legendary: 1%,
        Common: 3,
        Junk: 1,
    }
    struct Wolf { #[pity(counter = Pelt, by = 4)] Pelt: 0% }
    struct Bear(awake: bool) { #[pity(counter = Pelt, by = 4)] Pelt: 0% if awake }
    #[allow(loot::never_drops)]
    struct Twice { First => Hard, Second => Hard, Never: 0% => Soft }
}

mod bare {
    loot_table::loot_table! { Common: 98, #[pity(by = 31)] Legendary: 2 }
}

/// The plan lists a rule's chances if they stop growing within 128 rolls, as `Short`'s just do.
mod ramps {
    loot_table::loot_table! {
        pub pity Luck;
        pub enum Short { #[pity(from = 3, step = 1/256, by = 130)] Hit: 1/1024, Miss: rest }
        pub enum Long { #[pity(from = 3, step = 1/256, by = 131)] Hit: 1/1024, Miss: rest }
        pub enum Level {
            #[pity(from = 3, step = 1/256)]
            #[pity(from = 9, step = 0%)]
            Hit: 1/1024,
            Miss: rest,
        }
    }
}

fn after(counter: &str, misses: u32) -> Luck {
    let mut luck = Luck::default();
    luck.set(counter, misses).unwrap();
    luck
}

/// Words that miss whatever can be missed.
fn unlucky() -> Scripted {
    scripted(&[], u32::MAX)
}

#[test]
fn a_guarantee_counts_from_the_last_hit() {
    let mut luck = Luck::default();
    let hit = |roll: &u32| {
        Hard::roll(&mut scripted(&[], if *roll == 3 { 0 } else { u32::MAX }), &mut luck)
            == Hard::Hit
    };
    assert_eq!((1..=25).filter(hit).collect::<Vec<_>>(), [3, 13, 23]);
}

#[test]
fn hard_pity_bounds_every_gap_and_lifts_the_rate() {
    let mut luck = Luck::default();
    let results = rolls(100_000, |rng| Hard::roll(rng, &mut luck));
    let gaps: Vec<_> =
        results.split_inclusive(|result| *result == Hard::Hit).map(<[_]>::len).collect();
    assert_eq!(gaps.iter().max(), Some(&10));
    assert!((15_000..15_700).contains(&gaps.len()));
    assert_eq!(Odds::of(Hard::table()).rate("Hit").unwrap().chance.percent(), "15.35%");
}

#[test]
fn a_second_ramp_replaces_the_step() {
    for (roll, chance) in [(2, 0.01), (3, 0.11), (4, 0.21), (5, 0.46), (7, 0.96), (8, 1.0)] {
        assert_rate(chance, |rng| Soft::roll(rng, &mut after("Soft.Hit", roll - 1)) == Soft::Hit);
    }
}

#[test]
fn every_form_gives_a_ramp_its_exact_chance_on_every_roll() {
    use ramps::{Level, Long, Short};
    type Typed = fn(&mut Scripted, &mut ramps::Luck) -> bool;
    let short: Typed = |rng, luck| Short::roll(rng, luck) == Short::Hit;
    let long: Typed = |rng, luck| Long::roll(rng, luck) == Long::Hit;
    let level: Typed = |rng, luck| Level::roll(rng, luck) == Level::Hit;
    for (table, typed, last_gain, by) in [
        (Short::table(), short, 129, 130),
        (Long::table(), long, 130, 131),
        (Level::table(), level, 8, u128::MAX),
    ] {
        let (counter, bound) = (format!("{}.Hit", table.name()), table.bind().unwrap());
        for misses in (0..140).chain([u32::MAX]) {
            let hits = |point: u128| {
                let rng = || scripted(&[(point >> 32) as u32, point as u32], 0);
                let (mut luck, mut map) = (ramps::Luck::default(), PityMap::new());
                luck.set(&counter, misses).unwrap();
                map.set(&counter, misses);
                let by_handle = table.pity(&mut map.clone()).drops(&mut rng()).unwrap();
                let by_bound = bound.drops(&mut rng(), &mut map);
                [typed(&mut rng(), &mut luck), by_handle[0].0 == "Hit", by_bound[0].0 == "Hit"]
            };
            let roll = u128::from(misses) + 1;
            if roll >= by {
                assert_eq!(hits(u64::MAX.into()), [true; 3], "{counter} on roll {roll}");
            } else {
                let due = (1 << 54) + (roll.min(last_gain).saturating_sub(2) << 56);
                let sides = (hits(due - 1), hits(due));
                assert_eq!(sides, ([true; 3], [false; 3]), "{counter} on roll {roll}");
            }
        }
    }
}

#[test]
fn steady_keeps_the_rate_and_cuts_streaks() {
    let mut odds = Odds::of(Steady::table());
    assert!((odds.rate("Hit").unwrap().chance.to_f64() - 0.25).abs() < 1e-9);
    assert_eq!(odds.wait("Hit").unwrap().worst_case(), Some(12));
    assert_rate(3.0 * 0.084_744_092, |rng| {
        Steady::roll(rng, &mut after("Steady.Hit", 2)) == Steady::Hit
    });
    let mut luck = Luck::default();
    assert_rate(0.25, |rng| Steady::roll(rng, &mut luck) == Steady::Hit);
}

#[test]
fn the_rarest_tier_goes_first_and_a_loser_stays_due() {
    let mut luck = Luck::default();
    let results = [(); 6].map(|()| Tiers::roll(&mut unlucky(), &mut luck));
    assert_eq!(results[2..4], [Tiers::Legendary, Tiers::Epic]);
    assert_ne!(results[4], Tiers::Rare, "Legendary reset its counter");
    assert_eq!((results[5], luck.get("Tiers.Rare")), (Tiers::Legendary, Some(0)));
}

#[test]
fn the_other_entries_share_what_is_left_in_proportion() {
    assert_rate(0.84 * 0.25, |rng| Tiers::roll(rng, &mut Luck::default()) == Tiers::Junk);
    assert_rate(1.0, |rng| Tiers::roll(rng, &mut after("Tiers.Epic", 2)) != Tiers::Junk);
}

#[test]
fn a_shared_counter_moves_only_while_its_guard_holds() {
    let (rng, luck) = (&mut LootRng::new(0), &mut Luck::default());
    let pelts = [
        Wolf::roll(rng, luck).pelt,
        Bear::roll(rng, luck, false).pelt,
        Bear::roll(rng, luck, true).pelt,
    ];
    assert_eq!((pelts, luck.get("Pelt")), ([false; 3], Some(2)));
    assert_eq!([Wolf::roll(rng, luck).pelt, Bear::roll(rng, luck, true).pelt], [false, true]);
}

#[test]
fn an_entry_has_one_counter_however_it_is_reached() {
    let mut luck = Luck::default();
    Twice::roll(&mut unlucky(), &mut luck);
    assert_eq!(
        luck.counters().filter(|(_, misses)| *misses != 0).collect::<Vec<_>>(),
        [("Hard.Hit", 2)]
    );
}

#[test]
fn a_counter_saturates() {
    let mut luck = after("Tiers.Epic", u32::MAX);
    luck.set("Tiers.Legendary", u32::MAX).unwrap();
    assert_eq!(Tiers::roll(&mut unlucky(), &mut luck), Tiers::Legendary);
    assert_eq!(luck.get("Tiers.Epic"), Some(u32::MAX));
}

#[test]
fn an_unknown_counter_is_refused() {
    let mut luck = Luck::default();
    assert_eq!(luck.get("Hard.Miss"), None);
    assert_eq!(
        luck.set("Hard.Miss", 1).unwrap_err().to_string(),
        "`Luck` has no pity counter of that name"
    );
}

#[test]
fn the_bare_form_has_its_own_state() {
    let mut pity = bare::LootPity::default();
    pity.set("Loot.Legendary", 30).unwrap();
    assert_eq!(bare::Loot::roll(&mut unlucky(), &mut pity), bare::Loot::Legendary);
    assert_rate(0.02, |rng| bare::Loot::roll_without_pity(rng) == bare::Loot::Legendary);
}
