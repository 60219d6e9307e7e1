//! A quantity and braces on an entry with a table. The random games check them against the reference.

use loot_table::odds::Odds;
use loot_table::{LootRng, PityMap, Table, Tables, loot_table};

use crate::support::{rolls, stacks};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Thing {
    Shirt,
    Boots,
    Nail,
    Gem,
    Bag,
}

mod other {
    loot_table::loot_table! {
        type Item = super::Thing;
        pub struct Pocket(size: u8) cap 2 { Nail(size) { Bent: 50% }, Gem: 50%, Boots }
    }
}

loot_table! {
    type Item = Thing;
    pity Luck;

    #[derive(Default, serde::Serialize, serde::Deserialize)]
    struct Zombie(rate: u8) {
        Worn { Damage(3..=4) }: 80% => all!<Shirt { Torn }, Feet(2) { Mud } => table!<Boots: 1, Nothing: 1>>,
        Loot(rate)[2] { Age(rate) } => other::Pocket(rate + 1),
    }
    enum Shrine {
        Gift(2) { #[pity(by = 3)] Blessed: 0% }: 1 => Offering,
        Gift(3)[2]: 1 => all!<Bag { Coins(5) { Old } => all!<Copper(2), Silver> }>,
    }
    enum Offering { #[pity(by = 4)] Gem: 0, Nail: 1 }
    struct Offer { Cards(2)[2 unique items] { Foil: 50% } => table!<Gem: 1, Worn: 1 => table!<Shirt: 1, Gem: 1>> }
    struct Sack { Bag { Coins(5) { Old } => all!<Copper(2), Silver> } }
}

/// Each stack of one roll, with its properties.
fn shown(table: Table<'_>) -> Vec<String> {
    let mut all = Vec::new();
    let each = |stack: loot_table::Stack<'_>| all.push(format!("{stack:?}").replace('"', ""));
    table.arg("rate", 0).roll_stacks(&mut LootRng::new(1), each).unwrap();
    all
}

fn load(text: &str) -> Tables {
    Tables::builder().text("a.loot", text).build().unwrap()
}

fn chance(tables: &Tables, target: &str) -> String {
    Odds::of(tables.get("T").unwrap()).rate(target).unwrap().chance.fraction().unwrap()
}

#[test]
fn nested_entries_apply_innermost_first() {
    let tables = load(
        "struct T { Outer(2) { C } => all!<Inner(3) { B } => all!<Sword(5) { A }, Nothing>, Axe>, Rope }",
    );
    assert_eq!(shown(tables.get("T").unwrap()), ["Sword(30) {A, B, C}", "Axe(2) {C}", "Rope"]);
}

#[test]
fn they_apply_inside_braces_but_do_not_reach_into_them() {
    let bag = Sack::roll(&mut LootRng::new(1)).items().stacks().next().unwrap();
    assert_eq!((bag.property("Copper"), bag.property("Silver"), bag.property("Old")), (10, 5, 0));
    assert!(bag.properties().all(|coins| coins.property("Old") == 1));

    let tables = load("struct T { All(2) { Wet } => all!<Bag { Coins(3) }> }");
    assert_eq!(shown(tables.get("T").unwrap()), ["Bag(2) {Coins(3), Wet}"]);
}

#[test]
fn a_product_saturates_and_0_is_no_stack() {
    let tables = load(
        "struct T(rate: u8) cap 2 {
            None(rate) { Lost } => all!<Gem>,
            Huge(70_000) => all!<Gold(70_000), Dust(1d2 * 70_000), Ash>,
        }",
    );
    let table = tables.get("T").unwrap();
    assert_eq!(shown(table), ["Gold(4294967295)", "Dust(4294967295)"]);
    let mut odds = Odds::of(table).arg("rate", 0);
    let mut mean = |item| odds.rate(item).unwrap().mean_quantity.to_f64();
    assert_eq!(
        ["Gem", "Gold", "Dust", "Ash"].map(&mut mean),
        [0.0, 4294967295.0, 4294967295.0, 0.0]
    );
}

#[test]
fn each_stack_has_draws_of_its_own() {
    let tables = load("struct T { Pair(1d3 - 2)[2] { Cursed: 50% } => all!<Gem> }");
    assert_eq!([chance(&tables, "Gem"), chance(&tables, "Gem { Cursed }")], ["5/9", "11/36"]);

    let tables = load("struct T { All { Damage(1..=2) } => all!<Sword { Damage(1..=2) }> }");
    assert_eq!(chance(&tables, "Sword { Damage == 3 }"), "1/2");
}

#[test]
fn caps_unique_and_filters_work_through_them() {
    let tables = load(
        "struct T cap 3 { First(2) { A } => Two, Second(0..=1)[2 unique] { B } => Pick }
         struct Two cap 2 { Gold, Gem: 50%, Ash }
         enum Pick { Axe: 1, Bow: 1, Cup: 2 }",
    );
    assert_eq!([chance(&tables, "Ash { A }"), chance(&tables, "Cup { B }")], ["1/2", "1/3"]);
    let keep = |item: &&str| !["Gold", "Axe", "Bow", "Cup"].contains(item);
    for drops in rolls(20, |rng| stacks(tables.get("T").unwrap().filter(keep), rng)) {
        assert!(matches!(drops[..], [("Gem", 2), ("Ash", 2)] | [("Ash", 2)]), "{drops:?}");
    }
}

#[test]
fn unique_items_are_modified_one_by_one() {
    for offer in rolls(20, Offer::roll) {
        let items = Vec::from_iter(offer.items());
        assert!(items.contains(&(Thing::Gem, 2)) && items.contains(&(Thing::Shirt, 2)));
    }
    let foil = Odds::of(Offer::table()).rate("_ { Foil }").unwrap();
    assert_eq!(foil.chance.fraction().unwrap(), "3/4");
}

#[test]
fn a_type_drops_as_its_handle_does_across_invocations() {
    let typed = rolls(200, |rng| {
        Vec::from_iter(Zombie::roll(rng, 3).items().stacks().map(|stack| format!("{stack:?}")))
    });
    let by_handle = rolls(200, |rng| {
        let (mut all, mut roll) = (Vec::new(), Zombie::table().arg("rate", 3));
        roll.roll_stacks(rng, |stack| all.push(format!("{stack:?}"))).unwrap();
        all
    });
    assert_eq!(typed, by_handle);
    assert!(typed.concat().contains(&r#"Nail(12) {"Bent", "Age"(3)}"#.into()), "{typed:?}");
    assert_eq!(Zombie::roll(&mut LootRng::new(1), 0).loot.items().count(), 0);
}

#[test]
fn pity_moves_beneath_them_and_in_their_braces() {
    let (mut luck, mut map) = (Luck::default(), PityMap::new());
    let typed = rolls(200, |rng| Shrine::roll(rng, &mut luck));
    let by_handle = rolls(200, |rng| stacks(Shrine::table().pity(&mut map), rng));
    assert_eq!(Vec::from_iter(typed.iter().map(|it| Vec::from_iter(it.items()))), by_handle);

    let gifts = typed.iter().flat_map(|shrine| shrine.items().stacks());
    for (gift, number) in gifts.filter(|gift| gift.quantity() == 2).zip(1..) {
        assert_eq!(gift.item() == Thing::Gem, number % 4 == 0);
        assert_eq!(gift.property("Blessed") == 1, number % 3 == 0);
    }
    let blessed = Odds::of(Shrine::table()).rate("_ { Blessed }").unwrap().chance.to_f64();
    assert!((blessed - 1.0 / 6.0).abs() < 1e-9, "{blessed}");
    let plain = rolls(50, Shrine::roll_without_pity);
    assert!(plain.iter().flat_map(Shrine::items).all(|(item, _)| item != Thing::Gem));
}

#[test]
fn their_lists_are_saved_by_name() {
    for zombie in rolls(50, |rng| Zombie::roll(rng, 2)).into_iter().chain([Zombie::default()]) {
        let saved = serde_json::to_string(&zombie).unwrap();
        assert_eq!(serde_json::from_str::<Zombie>(&saved).unwrap(), zombie);
    }
    let worn: ZombieWorn =
        serde_json::from_str(r#"[["Shirt", 1, [["Damage", 3, []]], 0]]"#).unwrap();
    assert_eq!(worn.items().stacks().next().unwrap().property("Damage"), 3);
}

#[test]
fn what_cannot_be_exact_is_refused() {
    let tables = "struct Two cap 1 { Gold, Gem } enum Pick { Axe: 1, Bow: 1 }";
    for (entry, expected) in [
        ("A(0..=1) => all!<B => Two>", "can be 0 for some stacks and not for others"),
        ("A { #[pity(by = 3)] B: 1% } => Two", "`Two` has a cap"),
        ("A[2 unique] { #[pity(by = 3)] B: 1% } => Pick", "`A` has `unique` rolls"),
        ("A { B[33] => Pick } => all!<C { D[32] => Pick }>", "65 properties"),
        ("A(dice(60_000, 6))[2] => Pick", "120,000 dice"),
        (
            "A[2 unique items] => table!<B(2): 1 => Pick>",
            "is a table with a quantity or properties",
        ),
        ("A { B => T } => Pick", "without end"),
        ("A { #[pity(by = 3)] B: 1% } => all!<#[pity(by = 5)] B: 1%>", "already uses the counter"),
    ] {
        let text = format!("struct T {{ {entry} }} {tables}");
        let error = Tables::builder().text("a.loot", text).build().unwrap_err();
        assert!(error.to_string().contains(expected), "{entry}: {error}");
    }
}

#[test]
fn paths_with_the_same_factors_share_their_odds() {
    let level = |at: u32| {
        format!("enum T{at} {{ A(2): 1 => T{0}, B(3): 1 => T{0}, C: 1 => T{0} }}", at + 1)
    };
    let tables = load(&((0..18).map(level).collect::<String>() + "struct T18 { Gold }"));
    let gold = Odds::of(tables.get("T0").unwrap()).rate("Gold").unwrap();
    assert_eq!(gold.mean_quantity.to_f64(), 2f64.powi(18));
}

#[test]
fn a_sheet_names_both_tables_in_one_cell() {
    let tables = Tables::from_csv(
        "table,kind,params,name,quantity,rolls,subtable,args
         T,all_of,rate: u8,Worn,3,2,Clothes with Wear(rate + 4),7
         T,all_of,,Locked,,,Chest with Lock,
         T,all_of,,Both,,,Chest with Lock with Wear(2),
         Clothes,all_of,size: u8,Shirt,size,,,
         Wear,all_of,level: u8,Damage,level,,,
         Chest with Lock,all_of,,Gem,,,,
         ",
    );
    let shirt = "Shirt(21) {Damage(4)}";
    assert_eq!(shown(tables.unwrap().get("T").unwrap()), [shirt, shirt, "Gem", "Gem {Damage(2)}"]);
}
