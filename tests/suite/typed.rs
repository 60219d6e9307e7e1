//! Generated types draw the words that handles draw, and have the shapes that the manual gives.

use std::fmt::Debug;

use loot_table::{Drops, LootRng, OwnedStack, Roll, loot_table};
use rand::Rng;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq)]
enum Item {
    Sword,
    Flask,
    Gold,
    Rune,
    Ruby,
    Sigil(u8),
}

mod gems {
    use super::Item;

    loot_table::loot_table! {
        type Item = Item;
        #[derive(serde::Serialize, serde::Deserialize)]
        pub enum Gem(level: u8, cut: bool) {
            Ruby(level) { Facets(1d4 + level): 50% if cut }: 3,
            Nothing: 1,
        }
        #[derive(serde::Serialize, serde::Deserialize)]
        pub struct Pouch cap 2 { Gems[4] => Gem(3, true), #[item(Item::Sigil(2))] Rune }
    }
}

mod curses {
    loot_table::loot_table! { pub enum Curse { Doom(1..=3) { Slow: 50% }: 1, Rot: 2 } }
}

loot_table! {
    type Item = Item;
    pity Luck;

    #[derive(Serialize, Deserialize)]
    enum Gear(level: u8) {
        Sword { Damage(2d4 + level), Affixes[0..=2 unique] => Affix(level) }: 10,
        Flask(0..=2) { Water(3) { Salt(1..=2): 50% }: 50%, Seals[1..=3 unique] => Seal }: 5,
        Gold(3d6): 2,
        Rune(1..=3): 2,
    }
    #[derive(Serialize, Deserialize)]
    enum Affix(level: u8) {
        Flaming(1..=6): 10,
        Vampiric: 1 if (level >= 20),
        Keen(1d3): (0.5 * level),
        Keen(9): 2.25,
        Nothing: 20,
    }
    #[derive(Serialize, Deserialize)]
    enum Seal { Wax(1..=2): 3, Lead: 1, Tin: 2 }

    enum Metal { Gold(1..=9): 1, Rune: 1 }
    struct Cursed(level: i32) {
        Sword { Curses[2] => curses::Curse, Inlay => Metal, Socket => gems::Gem(level, true) }: 80%,
        Rune(min(1d6, 1)) { #[pity(by = 3)] Glow: 10% },
        Ore => Metal,
        Gems[min(1d2 + level, 4)] => gems::Gem(level * 100, level > 1),
    }

    #[derive(Serialize, Deserialize)]
    struct Countess(level: u8) cap 4 {
        Items[3] => Gear(level),
        Purse: 50% => gems::Pouch,
        Rest[200] => table!<#[item(Item::Sigil(1))] Rune: 1, Nothing: 99>,
    }
    enum Urn cap 2 { Runes[5]: 1 => all!<Rune: 50%>, Gold(1d6): 1 }
    struct Crypt { Urns[2] => Urn, Boss: 50% => Countess(30) }
}

loot_table! {
    pity Streak;
    const FLINT = [10, 7, 4, 1];

    struct Vein(fortune: u8, rich: bool) {
        Gold(3d6 * 10),
        Lapis((4..=9) * max(1, 0..=(fortune + 1))),
        Seeds(1 + binomial(3 + fortune, 4/7)),
        Dust(if rich { dice(fortune, 4) } else { 1 }),
        Clay([1, 1d4, 2..=9][1d4 - 1]): (2.5 + fortune)%,
        Coal if (fortune in 1..=2),
        Gravels[min(1d2 + fortune, 4)] => Gravel(fortune, rich),
    }
    first enum Gravel(fortune: u8, silk: bool) {
        Gravel if silk,
        Flint(1..=2): 1/(FLINT[fortune]),
        Bones: 1/3 => first!<Skull(1d2): 10%, Nothing>,
        Gravel,
    }
    first enum Toss { Heads: 50%, Tails }
    struct Wishes {
        Tries => first!<#[pity(by = 4)] Relic: 5%, Coin(1..=3): 50%, Nothing>,
        Banner => table!<#[pity(by = 9)] Five: 5%, #[pity(by = 3, or_better = [Five])] Four: 10%, Three: rest>,
    }
}

/// The stacks of one typed roll, and the word that follows it.
fn typed<I: Debug>(stacks: impl Iterator<Item = OwnedStack<I>>, rng: &mut LootRng) -> String {
    format!("{:?} {}", stacks.map(|stack| format!("{stack:?}")).collect::<Vec<_>>(), rng.next_u32())
}

fn by_handle<I: Debug>(mut roll: Roll<'_, I>, rng: &mut LootRng) -> String {
    let mut stacks = Vec::new();
    roll.roll_stacks(rng, |stack| stacks.push(format!("{stack:?}"))).unwrap();
    format!("{stacks:?} {}", rng.next_u32())
}

/// Compares 600 rolls of a type with those of its handle. Both see the generator and the round.
macro_rules! assert_agree {
    (|$rng:ident, $round:pat_param| $typed:expr, $handle:expr) => {
        let (one, other) = (&mut LootRng::new(3), &mut LootRng::new(3));
        for round in 0..600u16 {
            let ($rng, $round) = (&mut *one, (round % 40) as u8);
            let result = $typed;
            let pairs = result.items().stacks().map(|stack| (stack.item(), stack.quantity()));
            assert!(pairs.eq(result.items()));
            assert_eq!(typed(result.items().stacks(), one), by_handle($handle.into(), other));
        }
    };
}

#[test]
fn amounts_and_expressions_agree() {
    assert_agree!(
        |rng, n| Vein::roll(rng, n % 5, n % 3 == 0),
        Vein::table().arg("fortune", n % 5).arg("rich", n % 3 == 0)
    );
    let _: fn(Vein) -> Drops<Gravel, 4> = |vein| vein.gravels;
}

#[test]
fn first_match_and_or_better_agree() {
    assert_agree!(|rng, _| Toss::roll(rng), Toss::table());
    assert_agree!(|rng, _| Wishes::roll_without_pity(rng), Wishes::table().without_pity());
    let (mut one, mut other) = (Streak::default(), Streak::default());
    assert_agree!(|rng, _| Wishes::roll(rng, &mut one), Wishes::table().pity(&mut other));
    assert_eq!(one, other);

    let mut tosses = [Toss::Tails; 40];
    Toss::fill(&mut LootRng::new(1), &mut tosses);
    assert!(TossEntry::ALL.iter().all(|entry| tosses.iter().any(|toss| toss.entry() == *entry)));
}

#[test]
fn properties_agree() {
    assert_agree!(|rng, n| Gear::roll(rng, n), Gear::table().arg("level", n));
    assert_agree!(|rng, n| Affix::roll(rng, n), Affix::table().arg("level", n));
}

#[test]
fn links_with_arguments_and_inside_braces_agree() {
    let (mut one, mut other) = (Luck::default(), Luck::default());
    assert_agree!(
        |rng, n| Cursed::roll(rng, &mut one, i32::from(n) - 5),
        Cursed::table().arg("level", i32::from(n) - 5).pity(&mut other)
    );
}

#[test]
fn caps_agree() {
    assert_agree!(|rng, n| Countess::roll(rng, n), Countess::table().arg("level", n));
    assert_agree!(|rng, _| Urn::roll(rng), Urn::table());
    assert_agree!(|rng, _| Crypt::roll(rng), Crypt::table());
}

#[test]
fn changed_weights_still_draw_formulas_and_properties() {
    loot_table! { Gold(3d6): 1, Sword(1..=2) { Damage(1d8) }: 1 }
    let (weights, one, other) = (Loot::weights(), &mut LootRng::new(1), &mut LootRng::new(1));
    for _ in 0..100 {
        assert_eq!(weights.roll(one), Some(Loot::roll(other)));
    }
}

#[test]
fn properties_are_fields_and_names() {
    let flask = GearFlask {
        quantity: 2,
        water: Some(GearFlaskWater { quantity: 3, salt: Some(1) }),
        seals: Drops::default(),
    };
    assert_eq!(flask.items().collect::<Vec<_>>(), [("Water", 3)]);
    assert_eq!(Gear::Flask(flask).items().collect::<Vec<_>>(), [(Item::Flask, 2)]);
    assert_eq!(Gear::Flask(flask).entry(), GearEntry::Flask);

    let stack = Gear::Flask(flask).items().stacks().next().unwrap();
    assert_eq!((stack.property("Water"), stack.property("Salt")), (3, 0));
    assert_eq!(stack.properties().next().unwrap().property("Salt"), 1);

    let empty = GearFlask { quantity: 0, ..flask };
    assert_eq!((empty.items().count(), Gear::Flask(empty).items().stacks().count()), (0, 0));

    let sword = Gear::Sword(GearSword { damage: 7, affixes: Drops::default() });
    let json = serde_json::to_string(&sword).unwrap();
    assert_eq!(json, r#"{"Sword":{"damage":7,"affixes":[]}}"#);
    assert_eq!(serde_json::from_str::<Gear>(&json).unwrap(), sword);
}

#[test]
fn a_capped_type_is_sized_by_its_cap() {
    assert!(size_of::<Urn>() <= 2 * 8 + 8);
    assert!(size_of::<Countess>() < 1024, "{}", size_of::<Countess>());
}

#[test]
fn a_capped_result_saves_by_name() {
    let rng = &mut LootRng::new(1);
    for _ in 0..200 {
        let result = Countess::roll(rng, 30);
        let from_json: Countess =
            serde_json::from_str(&serde_json::to_string(&result).unwrap()).unwrap();
        let from_bytes: Countess =
            postcard::from_bytes(&postcard::to_allocvec(&result).unwrap()).unwrap();
        assert_eq!((from_json, from_bytes), (result, result));
        assert!(from_json.items().eq(result.items()));
    }

    let read = |json: &str| serde_json::from_str::<gems::Pouch>(json).map_err(|e| e.to_string());
    let pouch = read(r#"[["Ruby",3,[["Facets",5,[]]],0]]"#).unwrap();
    assert_eq!(format!("{pouch:?}"), r#"Pouch(["Ruby"(3) {"Facets"(5)}])"#);
    for (json, fault) in [
        (r#"[["Facets",1,[],0]]"#, "no item \"Facets\""),
        (r#"[["Ruby",1,[],1]]"#, "no item \"Ruby\""),
        (r#"[["Ruby",0,[],0]]"#, "nonzero"),
        (r#"[["Ruby",1,[["Shine",1,[]]],0]]"#, "no property \"Shine\""),
        (r#"[["Ruby",1,[["Facets",1,[["Facets",1,[]]]]],0]]"#, "more properties"),
        (r#"[["Ruby",1,[],0],["Ruby",1,[],0],["Ruby",1,[],0]]"#, "at most 2"),
    ] {
        assert!(read(json).unwrap_err().contains(fault), "{json}: {:?}", read(json));
    }
}
