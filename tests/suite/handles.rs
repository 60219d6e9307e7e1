//! Tables as values.

use loot_table::{Arg, LootRng, PityMap, Roll, Table, loot_table};

use crate::parameters::Biome;
use crate::support::{assert_rate, rolls, scripted, stacks};

loot_table! {
    pity Luck;
    enum Purse { Gems: 1 => table!<Ruby: 1, Opal: 1>, Coin: 1 }
    enum Slots { Common: 127/128, Relic: 1/128 }
    enum Mine(luck: u8, deep: bool, biome: Biome) { Ore: (luck) if deep, Vine: 1 if (biome is Jungle), Stone: 1 }
    enum Vault { Artifacts: 1 => Artifact, Coin: 1 }
    enum Artifact { #[pity(by = 5)] Crown: 1, Orb: 9 }
}

mod other {
    loot_table::loot_table! { #[pity(by = 2)] Prize: 1, Nothing: 1 }
}

fn without(table: Table<'_>, refused: &[&str], rng: &mut LootRng) -> Vec<(&'static str, u32)> {
    stacks(table.filter(|item| !refused.contains(item)), rng)
}

#[test]
fn one_call_site_serves_every_table() {
    let (mut luck, rng) = (Luck::default(), &mut LootRng::new(1));
    for table in [Purse::table(), Mine::table(), Vault::table()] {
        let roll = table
            .arg("luck", 3)
            .arg("deep", true)
            .arg("biome", Arg::variant(&Biome::Swamp))
            .pity(&mut luck);
        assert_eq!(stacks(roll, rng).len(), 1);
    }
    assert_eq!(
        (Mine::table().name(), Mine::table().params().collect()),
        ("Mine", vec!["luck", "deep", "biome"])
    );
    assert!(Vault::table().has_pity() && !Mine::table().has_pity());
}

#[test]
fn a_prepared_roll_takes_a_short_lived_state() {
    fn prepared() -> Roll<'static> {
        Vault::table().arg("luck", 1)
    }
    assert_eq!(stacks(prepared().pity(&mut Luck::default()), &mut LootRng::new(1)).len(), 1);
}

#[test]
fn a_roll_that_lacks_something_says_what_and_draws_nothing() {
    let mine = || Mine::table().arg("luck", 1).arg("deep", true);
    let mut foreign = other::LootPity::default();
    for (mut roll, message) in [
        (mine(), "`Mine` needs the argument `biome`"),
        (mine().arg("luck", 256), "`luck` of `Mine` takes an integer from 0 to 255"),
        (mine().arg("deep", 1), "`deep` of `Mine` takes `true` or `false`"),
        (mine().arg("biome", 1), "`biome` of `Mine` takes a variant of an enum, or its name"),
        (
            mine().arg("biome", "jungle"),
            "`biome` of `Mine` is tested for `Jungle`: write it in that case",
        ),
        (
            Roll::from(Vault::table()),
            "`Vault` has pity: add `.pity(&mut state)` or `.without_pity()`",
        ),
        (Vault::table().pity(&mut foreign), "`Vault` needs the pity counter `Artifact.Crown`"),
    ] {
        let mut rng = scripted(&[], 0);
        let error = roll.roll(&mut rng, |_, _| panic!("nothing drops")).unwrap_err().to_string();
        assert!(error.starts_with(message) && rng.drawn == 0, "{error}");
    }
    assert!(Mine::table().roll(&mut LootRng::new(0), |_, _| {}).is_err());
    assert!(Vault::table().roll(&mut LootRng::new(0), |_, _| {}).is_err());
}

#[test]
fn an_emptied_branch_drops_out_of_its_parent() {
    assert_rate(1.0, |rng| without(Purse::table(), &["Ruby", "Opal"], rng) == [("Coin", 1)]);
    assert_rate(0.5, |rng| without(Purse::table(), &["Ruby"], rng) == [("Opal", 1)]);
    assert_rate(1.0, |rng| without(Purse::table(), &["Ruby", "Opal", "Coin"], rng).is_empty());
}

#[test]
fn a_filter_never_makes_a_chance_grow() {
    assert_rate(1.0 / 128.0, |rng| without(Slots::table(), &["Common"], rng) == [("Relic", 1)]);
}

#[test]
fn a_filter_that_refuses_nothing_changes_no_drop() {
    assert_eq!(
        rolls(100, |rng| without(Purse::table(), &[], rng)),
        rolls(100, |rng| Purse::roll(rng).items().collect::<Vec<_>>())
    );
}

#[test]
fn an_abandoned_branch_moves_no_counter() {
    let mut luck = Luck::default();
    luck.set("Artifact.Crown", 2).unwrap();
    let before = luck;
    rolls(100, |rng| stacks(Vault::table().pity(&mut luck).filter(|item| *item == "Coin"), rng));
    rolls(100, |rng| stacks(Vault::table().pity(&mut luck).filter(|item| *item != "Crown"), rng));
    assert_eq!(luck, before);
}

#[test]
fn a_map_and_a_declared_state_count_alike() {
    let (mut luck, mut map) = (Luck::default(), PityMap::new());
    let typed = rolls(200, |rng| Vault::roll(rng, &mut luck).items().collect::<Vec<_>>());
    assert_eq!(typed, rolls(200, |rng| stacks(Vault::table().pity(&mut map), rng)));
    assert_eq!(luck.get("Artifact.Crown"), Some(map.get("Artifact.Crown")));
}
