//! The types that `loot_table!` declares, and what their results hold.

use std::collections::HashSet;

use loot_table::{Drops, LootRng, loot_table};
use rand::distr::Distribution;

use crate::support::{assert_rate, rolls, stacks};

loot_table! { Common: 60, Rare: 10 => table!<Sword: 3, Shield: 1>, Nothing: 5 }

loot_table! {
    const COMMON = BASE * 2;
    const BASE = 30;
    const PET = 1/5000;

    /// Docs are forwarded.
    #[derive(PartialOrd, Ord)]
    pub enum Chest {
        Common: COMMON,
        Gold(10..=50): 24.5,
        Rare: 10 => table!<Sword: 3, Shield: 1>,
        Jewel: 1/128 => Gem,
        Hoard[2..=4]: 5% => Gem,
        Kit: 1 => all!<Bow, Arrow(5..=10)>,
        Nothing: 5,
    }
    #[derive(PartialOrd, Ord)]
    pub enum Gem { Ruby: 1, Opal: 2, Jade: 5 }
    pub struct Dragon {
        Bones,
        Gold(100..=250),
        Main => Chest,
        Gems[2 unique] => Gem,
        Pet: PET,
        Key: 15% => table!<Iron: 3, Brass: 1>,
    }
    assert chance(Dragon, Pet) == 1/5000;
    assert chance(Chest, Sword) in 7%..=8%;
    assert chance(Chest, Rare.Sword) < 8%;
    assert mean(Dragon, Gold) in 170..=190;
    assert chance(Dragon, _) == 100%;
}

#[test]
fn the_bare_form_declares_loot() {
    assert_rate(0.1, |rng| Loot::roll(rng) == Loot::Rare(LootRare::Sword));
    assert_rate(1.0 / 15.0, |rng| Loot::roll(rng).items().next().is_none());
}

#[test]
fn a_struct_has_a_field_for_all_that_can_vary() {
    for dragon in rolls(500, Dragon::roll) {
        let Dragon { gold, main, gems, pet, key } = dragon;
        let _: (Chest, DragonGems, Drops<Gem, 2>, bool, Option<DragonKey>) =
            (main, gems, gems, pet, key);
        assert!((100..=250).contains(&gold));
        assert!(gems.len() == 2 && gems[0] != gems[1]);
    }
    assert_rate(0.15 * 0.75, |rng| Dragon::roll(rng).key == Some(DragonKey::Iron));
}

#[test]
fn items_come_in_declaration_order() {
    let gems = Dragon::roll(&mut LootRng::new(1)).gems;
    let dragon =
        Dragon { gold: 120, main: Chest::Kit(ChestKit { arrow: 7 }), gems, pet: true, key: None };
    let [first, second] = [0, 1].map(|at| (gems[at].entry().name(), 1));
    let expected =
        [("Bones", 1), ("Gold", 120), ("Bow", 1), ("Arrow", 7), first, second, ("Pet", 1)];
    assert_eq!(dragon.items().collect::<Vec<_>>(), expected);
    assert_eq!(Chest::Gold(0).items().chain(Chest::Nothing.items()).count(), 0);
}

#[test]
fn drops_act_as_a_slice() {
    let hoard = |rng: &mut LootRng| {
        if let Chest::Hoard(hoard) = Chest::roll(rng) { Some(hoard) } else { None }
    };
    let hoards: Vec<ChestHoard> = rolls(2_000, hoard).into_iter().flatten().collect();
    assert_eq!(hoards.iter().map(|hoard| hoard.len()).collect::<HashSet<_>>(), [2, 3, 4].into());
    for hoard in hoards {
        assert_eq!(hoard.into_iter().collect::<Vec<_>>(), hoard.to_vec());
        assert_eq!(format!("{hoard:?}"), format!("{:?}", &hoard[..]));
        assert_eq!(hoard.items().count(), hoard.len());
    }
}

#[test]
fn results_print_compare_and_hash_like_derived_types() {
    let results = [
        Chest::Common,
        Chest::Gold(1),
        Chest::Gold(2),
        Chest::Rare(ChestRare::Sword),
        Chest::Rare(ChestRare::Shield),
    ];
    assert_eq!(format!("{results:?}"), "[Common, Gold(1), Gold(2), Rare(Sword), Rare(Shield)]");
    assert_eq!(format!("{:#?}", results[1]), "Gold(\n    1,\n)");
    assert_eq!(results.iter().chain(&results).collect::<HashSet<_>>().len(), 5);
    assert!(results.is_sorted(), "a derive reaches inline tables");
}

#[test]
fn the_companion_lists_and_parses_entries() {
    assert_eq!(
        ChestEntry::ALL.map(ChestEntry::name),
        ["Common", "Gold", "Rare", "Jewel", "Hoard", "Kit", "Nothing"]
    );
    assert_eq!(Chest::Gold(3).entry(), ChestEntry::Gold);
    assert_eq!("Jewel".parse(), Ok(ChestEntry::Jewel));
    assert_eq!(
        "Jewl".parse::<ChestEntry>().unwrap_err().to_string(),
        "`Chest` has no entry of that name"
    );
}

#[test]
fn the_distribution_gives_the_drops_of_roll() {
    assert_eq!(rolls(100, |rng| Dragon::distribution().sample(rng)), rolls(100, Dragon::roll));
}

#[test]
fn fill_keeps_the_odds_in_every_slot() {
    let filled = |rng: &mut LootRng| {
        let mut slots = [Gem::Jade; 3];
        Gem::fill(rng, &mut slots);
        slots
    };
    (0..3).for_each(|at| assert_rate(0.25, |rng| filled(rng)[at] == Gem::Opal));
    assert_rate(0.25 * 0.125, |rng| filled(rng)[..2] == [Gem::Opal, Gem::Ruby]);
}

loot_table! {
    enum Real {
        "3rd age amulet": 1, "Super restore(4)": 1, "minecraft:bone": 1, "Épée": 1, "金币": 1,
        Type: 1, Box: 1, Item: 1, "self": 1, #[ident(Question)] "???": 1,
        Coins(1..=5): 1, Coins(100): 1,
    }
    struct Fields { Type: 50%, Box(2), "3rd age amulet": 50%, Gem => Real, Gem => Real }
}

#[test]
fn names_from_real_data_become_identifiers() {
    use RealEntry as E;
    let entries = [
        E::_3rdAgeAmulet,
        E::SuperRestore4,
        E::MinecraftBone,
        E::Épée,
        E::金币,
        E::Type,
        E::Box,
        E::Item,
    ];
    let names = [
        "3rd age amulet",
        "Super restore(4)",
        "minecraft:bone",
        "Épée",
        "金币",
        "Type",
        "Box",
        "Item",
    ];
    assert_eq!(entries.map(E::name), names);
    let fields = Fields {
        r#type: true,
        r#box: 2,
        _3rd_age_amulet: false,
        gem: Real::Self_,
        gem_2: Real::Question,
    };
    assert_eq!(
        fields.items().collect::<Vec<_>>(),
        [("Type", 1), ("Box", 2), ("self", 1), ("???", 1)]
    );
}

#[test]
fn rows_that_share_a_name_share_a_variant() {
    assert_eq!(RealEntry::ALL.len(), 11);
    assert_rate(1.0 / 12.0, |rng| Real::roll(rng) == Real::Coins(100));
    assert_rate(1.0 / 12.0, |rng| matches!(Real::roll(rng), Real::Coins(1..=5)));
}

/// An item type needs no traits at all, so this one is not `Copy`.
#[derive(Debug, PartialEq)]
pub enum Item {
    RuneSword,
    Potion(u8),
    Note(String),
    Ruby,
}

mod gems {
    loot_table::loot_table! {
        type Item = crate::language::Item;
        pub enum Gem { Ruby(1..=2): 3, Nothing: 1 }
    }
}

loot_table! {
    type Item = Item;
    struct Boss {
        "Rune sword",
        #[item(Item::Potion(1))]
        Potion(2),
        Spare => table!<#[item(Item::Potion(9))] Potion: 1>,
        #[item(Item::Note("hello".into()))]
        Note,
        Gems[0..=3] => gems::Gem,
    }
}

#[test]
fn items_can_be_the_games_own() {
    let boss = Boss { potion: 2, spare: BossSpare::Potion, gems: Drops::default() };
    let expected = [
        (Item::RuneSword, 1),
        (Item::Potion(1), 2),
        (Item::Potion(9), 1),
        (Item::Note("hello".into()), 1),
    ];
    assert_eq!(boss.items().collect::<Vec<_>>(), expected);
}

#[test]
fn a_table_of_another_invocation_nests() {
    let typed = rolls(200, |rng| Boss::roll(rng).items().collect::<Vec<_>>());
    assert_eq!(typed, rolls(200, |rng| stacks(Boss::table().into(), rng)));
    let chance = loot_table::odds::Odds::of(Boss::table()).rate("Ruby").unwrap().chance;
    assert_eq!(chance.fraction().unwrap(), "171/256");
    assert_rate(171.0 / 256.0, |rng| Boss::roll(rng).items().any(|(item, _)| item == Item::Ruby));
}

loot_table! {
    enum Slots { A: 1/2, B: 1/4, C: 1/4 }
    enum Mostly { Relic: 1/10, Coin(1): 1, Coin(2): 1, Rock: 1 }
    enum Sparse { Relic: 1, Nothing: 1 }
    struct Draws { Scaled[2 unique] => Slots, Absorbed[2 unique] => Mostly, Many[5 unique] => Sparse }
}

#[test]
fn unique_removes_a_variant_with_all_its_rows() {
    assert_rate(0.0, |rng| {
        Draws::roll(rng).absorbed.iter().all(|pick| pick.entry() == MostlyEntry::Coin)
    });
    assert_rate(0.9 * 0.1, |rng| Draws::roll(rng).absorbed[1] == Mostly::Relic);
}

#[test]
fn unique_scales_chances_up_only_when_nothing_absorbs() {
    assert_rate(0.25 * 2.0 / 3.0, |rng| Draws::roll(rng).scaled[..] == [Slots::B, Slots::A]);
}

#[test]
fn unique_never_removes_nothing() {
    assert_rate(31.0 / 32.0, |rng| Draws::roll(rng).many.items().count() == 1);
    assert_rate(1.0, |rng| Draws::roll(rng).many.len() == 5);
}

#[test]
fn rustdoc_shows_the_odds() {
    let source = "enum Chest { Gold(10..=50): 3, Rare: 1 => table!<\"*Sword*\": 1, Shield: 2> }";
    let compiled = loot_compiler::rust::Invocation::compile(source.parse().unwrap());
    let docs = loot_compiler::rust::docs::of(&compiled.model);
    assert_eq!(docs[0].rows[0], "Odds: 75% (3/4). Gives a stack of 10 to 50.");
    assert!(
        docs[1].table.contains(
            "| \\*Sword\\* | 33.33% (1/3), which is 8.333% (1/12) of the rolls of Chest |"
        )
    );
}
