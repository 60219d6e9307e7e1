//! Tables as values.

use loot_runtime::handle::{Arguments, Drawn, Flow, Sink, Source, roll_into_sink};
use loot_table::odds::Odds;
use loot_table::traits::{Adjustable, Named, Outcome};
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
            "`biome` of `Mine` has the variant `Jungle`: write exactly that",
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

/// The plans of `a` and `b` have the same bytes.
mod twins {
    pub mod a {
        loot_table::loot_table! { pub enum Gem { Ruby: 1, Opal: 3 } }
    }
    pub mod b {
        loot_table::loot_table! { pub enum Herb { Sage: 1, Mint: 3 } }
    }
    loot_table::loot_table! { pub enum Chest { G: 1 => a::Gem, H: 1 => b::Herb } }
}

#[test]
fn tables_with_the_same_odds_are_told_apart() {
    let chest = twins::Chest::table();
    assert_eq!(Odds::of(chest).rate("Mint").unwrap().chance.fraction().unwrap(), "3/8");
    assert_rate(0.75, |rng| match without(chest, &["Ruby", "Opal"], rng)[..] {
        [("Mint", 1)] => true,
        [("Sage", 1)] => false,
        ref other => panic!("{other:?}"),
    });
    let herbs = chest.prepare_filter(|item| !["Ruby", "Opal"].contains(item));
    assert_rate(0.75, |rng| stacks(Roll::from(&herbs), rng) == [("Mint", 1)]);
}

#[test]
fn a_prepared_filter_is_asked_once_about_each_item() {
    let mut asked = Vec::new();
    let vault = Vault::table().prepare_filter(|item| {
        asked.push(*item);
        *item == "Orb"
    });
    let (mut luck, rng) = (Luck::default(), &mut LootRng::new(1));
    assert_eq!(stacks(vault.pity(&mut luck), rng), [("Orb", 1)]);
    assert!(vault.roll(rng, |_, _| {}).is_err(), "it still needs its pity state");
    assert_eq!(asked, ["Crown", "Orb", "Coin"]);
}

#[test]
fn a_filter_is_asked_anew_for_each_pick() {
    loot_table! { struct Haul { Finds[2] => table!<Ruby: 1, Opal: 1> } }
    for found in rolls(50, |rng| {
        let found = std::cell::RefCell::new(Vec::new());
        let mut roll = Haul::table().filter(|item| !found.borrow().contains(item));
        roll.roll(rng, |item, _| found.borrow_mut().push(item)).unwrap();
        found.take()
    }) {
        assert!(found == ["Ruby", "Opal"] || found == ["Opal", "Ruby"], "{found:?}");
    }
}

#[test]
fn a_sink_sees_the_tables_entered_and_can_stop_the_roll() {
    loot_table! {
        struct Lair { Hoard => Hoard, Bones, Piles[2] => Pile, Never(1..=9) }
        enum Hoard { Deep: 1 => Pile }
        enum Pile { Coin(2..=500): 1 }
    }
    #[derive(Default)]
    struct Paths {
        open: Vec<&'static str>,
        seen: Vec<String>,
    }
    impl<I> Sink<I> for Paths {
        fn stack(&mut self, source: &Source<'_, I>, drawn: Drawn, name: u32, _: u32) -> Flow {
            assert_eq!(drawn.row(&source.plan).name, name);
            self.seen.push([&self.open[..], &[source.plan.name(name)]].concat().join("."));
            if self.seen.len() == 3 { Flow::Break(()) } else { Flow::Continue(()) }
        }

        fn enter(&mut self, source: &Source<'_, I>, drawn: Drawn) {
            self.open.push(source.plan.name(drawn.row(&source.plan).name));
        }

        fn leave(&mut self, count: usize) {
            self.open.truncate(self.open.len() - count);
        }
    }
    let (mut paths, mut rng) = (Paths::default(), scripted(&[], 12_345));
    roll_into_sink(Lair::table(), Arguments::default(), None, None, &mut rng, &mut paths).unwrap();
    assert_eq!(paths.seen, ["Hoard.Deep.Coin", "Bones", "Piles.Coin"]);
    assert_eq!(rng.drawn, 5, "three picks and two quantities");
}

#[test]
fn code_can_be_generic_over_tables() {
    fn without_first<T: Adjustable + Named>(
        rng: &mut LootRng,
    ) -> (&'static str, Vec<&'static str>) {
        let (first, mut weights) = (T::roll(rng).entry(), T::weights());
        weights.exclude(first);
        let other = weights.roll(rng).unwrap();
        assert_ne!(other.entry(), first);
        (T::table().name(), other.items().map(|(item, _)| item).collect())
    }
    fn count<T: Outcome, const N: usize>(drops: loot_table::Drops<T, N>) -> usize {
        drops.len()
    }
    let (name, items) = without_first::<twins::a::Gem>(&mut LootRng::new(1));
    assert_eq!((name, items.len()), ("Gem", 1));
    assert_eq!(count(loot_table::Drops::<Purse, 3>::default()), 0);
}

loot_table! {
    enum Guarded(a: i8, b: u32, c: i64, d: i32, e: u8, f: bool) {
        Below: 1 if (a < 0),
        AtMost: 2 if (d <= 1),
        Plain: 3,
        Above: 4 if (b > 1),
        AtLeast: (b) if (c >= 1),
        Equal: (c) if (e == 1),
        Within: 5 if (c in -1..=1),
        Flagged: 6 if f,
    }
    enum Crowded(a: i8) {
        A: (a), B: (2 * a), C: (3 - a), D: (a + 1), E: (a + 2), F: (a), G: (a), H: (a), I: (a), J: 7,
    }
}

#[test]
fn guards_and_weights_at_their_edges_drop_as_typed_in_any_order_of_arguments() {
    use rand::seq::{IndexedRandom, SliceRandom};
    rolls(2000, |rng| {
        let mut near = |least: i64, most: i64| {
            [i64::MIN, -2, -1, 0, 1, 2, 1 << 32, i64::MAX]
                .choose(rng)
                .unwrap()
                .clamp(&least, &most)
                .to_owned()
        };
        let (a, b, c) =
            (near(-128, 127) as i8, near(0, u32::MAX.into()) as u32, near(i64::MIN, i64::MAX));
        let (d, e, f) =
            (near(i32::MIN.into(), i32::MAX.into()) as i32, near(0, 255) as u8, near(0, 1) == 1);
        let mut args: [(_, Arg<'_>); 6] = [
            ("a", a.into()),
            ("b", b.into()),
            ("c", c.into()),
            ("d", d.into()),
            ("e", e.into()),
            ("f", f.into()),
        ];
        args.shuffle(rng);
        let given = |table: Table<'static>| {
            args.iter().fold(table.arg("e", 9), |roll, &(name, value)| roll.arg(name, value))
        };
        let typed = Guarded::roll(&mut rng.clone(), a, b, c, d, e, f);
        assert_eq!(stacks(given(Guarded::table()), rng), Vec::from_iter(typed.items()));
        let typed = Crowded::roll(&mut rng.clone(), a);
        assert_eq!(stacks(given(Crowded::table()), rng), Vec::from_iter(typed.items()));
    });
}

#[test]
fn a_kept_roll_is_checked_again_once_it_changes() {
    let rng = &mut LootRng::new(1);
    let mut roll = Crowded::table().arg("a", 1);
    assert!(roll.roll(rng, |_, _| {}).is_ok());
    assert!(roll.arg("a", 1000).roll(rng, |_, _| {}).is_err());

    let mut roll = Vault::table().without_pity();
    assert!(roll.roll(rng, |_, _| {}).is_ok());
    assert!(roll.pity(&mut other::LootPity::default()).roll(rng, |_, _| {}).is_err());
}

#[test]
fn every_filter_applies() {
    let no_ruby: fn(&&'static str) -> bool = |item| *item != "Ruby";
    let owned = String::from("Coin");
    let drops = rolls(50, |rng| {
        stacks(Purse::table().filter(no_ruby).filter(|_| true).filter(|item| *item != owned), rng)
    });
    assert_eq!(drops, vec![[("Opal", 1)]; 50]);
}

#[test]
fn the_last_value_of_an_argument_counts() {
    let mine = || Mine::table().arg("biome", "Plains");
    let drops = |roll: &dyn Fn() -> Roll<'static>| rolls(50, |rng| stacks(roll(), rng));
    let unfit = || mine().arg("luck", 999).arg("deep", 3);
    assert_eq!(
        drops(&|| unfit().arg("luck", 2).arg("deep", true)),
        drops(&|| mine().arg("luck", 2).arg("deep", true))
    );
    let blamed =
        |mut roll: Roll<'_>| roll.roll(&mut LootRng::new(1), |_, _| {}).unwrap_err().to_string();
    assert!(blamed(unfit().arg("luck", 2)).starts_with("`deep` of `Mine` takes `true`"));
    assert!(blamed(unfit().arg("deep", true)).starts_with("`luck` of `Mine` takes an integer"));
    assert!(blamed(mine().arg("deep", true).arg("luck", 2).arg("luck", 999)).starts_with("`luck`"));

    let odds = Odds::of(Mine::table()).arg("biome", "Plains").arg("deep", true);
    let ore = odds.arg("luck", 999).arg("luck", 2).rate("Ore").unwrap();
    assert_eq!(ore.chance.fraction().unwrap(), "2/3");
}
