//! The game's own items and generator: `with_items`, odds by item, `possible_items` and `from_fn`.

use loot_table::odds::{Odds, OddsErrorKind};
use loot_table::{LootRng, Tables, from_fn, include_tables, loot_table};
use rand::Rng;

use crate::support::{is_plausible, rolls, stacks};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Item {
    Gold,
    Sword,
    Gem,
    Potion(u8),
}

fn item_named(name: &str) -> Option<Item> {
    match name {
        "Gold" | "Coins" => Some(Item::Gold),
        "Sword" => Some(Item::Sword),
        "Gem" => Some(Item::Gem),
        _ => None,
    }
}

const GAME: &str = r#"{ "tables": {
    "Chest": { "all_of": [
        { "name": "Gold", "chance": "1/2", "quantity": 3 },
        { "name": "Coins", "chance": "1/3" },
        { "name": "Nothing", "chance": "1/9" },
        { "name": "Sword", "chance": "1/4", "with": [{ "name": "Affixes", "table": "Affix" }] }] },
    "Affix": { "one_of": [{ "name": "Keen", "weight": 1 }] },
    "Wish": { "one_of": [
        { "name": "Gold", "weight": 1, "pity": { "by": 2 } },
        { "name": "Coins", "weight": 1 }, { "name": "Gem", "weight": 2 }] },
    "Two": { "cap": 1, "all_of": [{ "name": "Picks", "rolls": "2 unique", "one_of": [
        { "name": "Gold", "weight": 1 }, { "name": "Coins", "weight": 1 }, { "name": "Gem", "weight": 1 }] }] }
} }"#;

fn game() -> Tables {
    Tables::from_json(GAME).unwrap()
}

#[test]
fn handles_yield_the_games_items_for_the_same_words() {
    let (named, mut asked) = (game(), Vec::new());
    let note = |name| {
        asked.push(name);
        item_named(name)
    };
    let typed = named.with_items(note).unwrap();
    assert_eq!(asked, ["Gold", "Coins", "Sword", "Gem"]);

    let by_name = rolls(100, |rng| stacks(named.get("Chest").unwrap().into(), rng));
    let as_items = |drops: Vec<(_, u32)>| {
        Vec::from_iter(drops.into_iter().map(|(name, count)| (item_named(name).unwrap(), count)))
    };
    let expected: Vec<_> = by_name.into_iter().map(as_items).collect();
    assert_eq!(rolls(100, |rng| stacks(typed.get("Chest").unwrap().into(), rng)), expected);

    let swords = typed.get("Chest").unwrap().prepare_filter(|item| *item == Item::Sword);
    let mut seen = Vec::new();
    rolls(20, |rng| {
        swords.roll_stacks(rng, |stack| seen.push((stack.item(), stack.property("Keen"))))
    });
    seen.dedup();
    assert_eq!(seen, [(Item::Sword, 1)]);
}

#[test]
fn a_table_of_properties_has_no_handle_of_items() {
    let typed = game().with_items(item_named).unwrap();
    assert!(typed.get("Affix").is_none() && game().get("Affix").is_some());
    assert_eq!(typed.iter().len(), 3);
    assert!(typed.iter().map(|table| table.name()).eq(["Chest", "Wish", "Two"]));
}

#[test]
fn the_error_lists_every_unknown_name_once() {
    let unknown = game().with_items(|name| (name == "Gold").then_some(())).unwrap_err();
    assert!(unknown.names().eq(["Coins", "Sword", "Gem"]));
    let message = "the game has none of these items: `Coins` (in `Chest`), `Sword` (in `Chest`), `Gem` (in `Wish`)";
    assert_eq!(unknown.to_string(), message);
}

#[test]
fn baked_items_may_be_references_and_cross_threads() {
    let baked = include_tables!("../examples/assets/loot.json");
    let registry: Vec<String> =
        baked.iter().flat_map(|table| table.possible_items()).map(str::to_uppercase).collect();
    let registry: &[String] = registry.leak();
    let typed =
        baked.with_items(|name| registry.iter().find(|known| known.eq_ignore_ascii_case(name)));
    let typed = typed.unwrap();
    let chest = typed.get("Chest").unwrap();
    let roll = move || rolls(9, |rng| stacks(chest.without_pity(), rng)).concat();
    let drops = std::thread::scope(|scope| scope.spawn(roll).join().unwrap());
    assert!(!drops.is_empty() && drops.iter().all(|(item, _)| registry.contains(item)));
}

#[test]
fn odds_join_the_names_of_one_item() {
    let typed = game().with_items(item_named).unwrap();
    let odds = |name| Odds::of(typed.get(name).unwrap());
    let chances = |name| {
        let rates = odds(name).item_rates().unwrap().into_iter();
        Vec::from_iter(rates.map(|(item, rate)| (item, rate.chance.fraction().unwrap())))
    };
    assert_eq!(chances("Chest"), [(Item::Gold, "2/3".into()), (Item::Sword, "1/4".into())]);
    assert_eq!(chances("Two"), [(Item::Gold, "2/3".into()), (Item::Gem, "1/3".into())]);
    // 4/7 of the rolls follow a hit, and half of those give a gem.
    assert_eq!(chances("Wish"), [(Item::Gold, "5/7".into()), (Item::Gem, "2/7".into())]);
    assert_eq!(
        odds("Chest").rate_of(&Item::Gold).unwrap().mean_quantity.fraction().unwrap(),
        "11/6"
    );
    assert_eq!(odds("Wish").wait_for(&Item::Gold).unwrap().rolls_for(1.0), Some(2));
    assert_eq!(odds("Chest").rate_of(&Item::Gem).unwrap_err().kind(), OddsErrorKind::UnknownTarget);
}

mod far {
    loot_table::loot_table! { type Item = super::Item; pub enum Vein { Gem: 1, Gold: 1 } }
}

loot_table! {
    type Item = Item;
    pity Luck;

    struct Shelf {
        Weak => table!<#[item(Item::Potion(1))] Potion: 1, Nothing: 1>,
        Strong => table!<#[item(Item::Potion(2))] Potion: 1, Nothing: 3>,
    }

    enum Beast(level: u8) {
        Sword { Keen }: 1 if (level > 200),
        Gold: (level),
        #[item(Item::Potion(0))]
        Unused: 0,
        #[item(Item::Potion(1))]
        #[pity(by = 9)]
        Owed: 0,
        Veins[2]: 1 => far::Vein,
        Nothing: 1,
    }
}

#[test]
fn odds_part_the_items_of_one_name() {
    let mut odds = Odds::of(Shelf::table());
    let rates =
        odds.item_rates().unwrap().into_iter().map(|(item, rate)| (item, rate.chance.to_f64()));
    assert!(rates.eq([(Item::Potion(1), 0.5), (Item::Potion(2), 0.25)]));
    assert_eq!(odds.rate("Potion").unwrap().chance.to_f64(), 0.625);
}

#[test]
fn possible_items_are_listed_once_whatever_the_arguments() {
    let items: Vec<_> = Beast::table().possible_items().collect();
    assert_eq!(items, [Item::Sword, Item::Gold, Item::Potion(1), Item::Gem]);
}

#[test]
fn possible_items_of_a_long_table_are_each_there_once() {
    let rows: String = (0..200).map(|row| format!("\nLong,N{row},1")).collect();
    let named = Tables::from_csv(format!("table,name,weight{rows}")).unwrap();
    for kinds in [1, 31, 32, 33, 64, 150, 200] {
        let typed = named.with_items(|name| Some(name[1..].parse::<u32>().ok()? % kinds)).unwrap();
        assert!(typed.get("Long").unwrap().possible_items().eq(0..kinds), "{kinds}");
    }
}

#[test]
fn from_fn_draws_the_words_that_it_is_given() {
    let through = |rng: &mut LootRng| Beast::roll_without_pity(&mut from_fn(|| rng.next_u32()), 3);
    assert_eq!(rolls(100, through), rolls(100, |rng| Beast::roll_without_pity(rng, 3)));

    let (mut direct, mut source) = (LootRng::new(1), LootRng::new(1));
    let (mut filled, mut expected) = ([far::Vein::Gem; 9], [far::Vein::Gem; 9]);
    far::Vein::fill(&mut from_fn(|| source.next_u32()), &mut filled);
    far::Vein::fill(&mut direct, &mut expected);
    assert_eq!((filled, source), (expected, direct));
}

#[test]
fn other_generators_give_the_written_odds() {
    fn check(next_word: impl FnMut() -> u32) {
        let mut rng = from_fn(next_word);
        let is_strong = |(item, _): (Item, u32)| item == Item::Potion(2);
        let hits = (0..20_000).filter(|_| Shelf::roll(&mut rng).items().any(is_strong)).count();
        assert!(is_plausible(hits, 20_000, 0.25), "{hits}");
    }
    let mut old = <rand_08::rngs::SmallRng as rand_08::SeedableRng>::seed_from_u64(1);
    check(|| rand_08::RngCore::next_u32(&mut old));
    let mut newer = <rand_09::rngs::SmallRng as rand_09::SeedableRng>::seed_from_u64(1);
    check(|| rand_09::RngCore::next_u32(&mut newer));
    let mut fast = fastrand::Rng::with_seed(1);
    check(|| fast.u32(..));
}

#[test]
fn a_reload_never_loses_the_games_items() {
    let path = "../examples/assets/loot.json";
    let mut renamed = Tables::load(path).unwrap().with_items(|_| Some("Ours")).unwrap().clone();
    let error = renamed.reload(path).unwrap_err().to_string();
    assert!(error.contains("assign `Tables::load(path)?.with_items(..)?`"), "{error}");
    assert_eq!(Vec::from_iter(renamed.get("Chest").unwrap().possible_items()), ["Ours"]);
}
