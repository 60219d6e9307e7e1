//! Odds at run time.

use loot_table::odds::{Odds, Target};
use loot_table::{LootRng, Tables, loot_table};
use rand::TryRng;

loot_table! {
    pity Luck;
    enum Chest { Common: 60, Gold(10..=20): 28, Rare: 10 => table!<Sword: 3, Gold(5): 1>, #[pity(by = 31)] Legendary: 2 }
    enum Coin { Heads: 1, Tails: 1, Edge: 0 }
    enum Mine(luck: i32) { Ore: (luck), Stone: 1 }
}

#[test]
fn a_target_is_a_name_a_path_or_any_item() {
    let mut odds = Odds::of(Chest::table()).without_pity();
    let targets = [
        "Gold".into(),
        Target::Path(&["Rare", "Gold"]),
        Target::Path(&["Chest", "Gold"]),
        "Rare".into(),
        Target::AnyItem,
    ];
    let chances = targets.map(|target| odds.rate(target).unwrap().chance.fraction().unwrap());
    assert_eq!(chances, ["61/200", "1/40", "7/25", "1/10", "1/1"]);
    assert_eq!(odds.rate("Rare").unwrap().mean_quantity.fraction().unwrap(), "1/5");
    assert_eq!(
        odds.rate("Swrod").unwrap_err().to_string(),
        "there is no entry `Swrod` in `Chest`: did you mean `Sword`?"
    );
    assert_eq!(
        Odds::of(Mine::table()).items().unwrap_err().to_string(),
        "`Mine` needs the argument `luck`"
    );
}

#[test]
fn pity_has_a_base_and_a_long_run() {
    let mut odds = Odds::of(Chest::table());
    let (rate, wait) = (odds.rate("Legendary").unwrap(), odds.wait("Legendary").unwrap());
    let mean = (1.0 - 0.98f64.powi(31)) / 0.02;
    assert!(rate.chance.is_exact() && (rate.chance.to_f64() - 1.0 / mean).abs() < 1e-15);
    assert_eq!(rate.base_chance.unwrap().percent(), "2%");
    assert!((wait.mean().unwrap().to_f64() - mean).abs() < 1e-12);
    assert_eq!(
        [wait.rolls_for(0.4), wait.rolls_for(0.5), wait.worst_case()],
        [Some(26), Some(31), Some(31)]
    );
}

#[test]
fn waits_without_pity_are_geometric() {
    let mut odds = Odds::of(Coin::table());
    let (heads, edge) = (odds.wait("Heads").unwrap(), odds.wait("Edge").unwrap());
    assert_eq!(
        [0.5, 0.9, 0.99, 1.0].map(|chance| heads.rolls_for(chance)),
        [Some(1), Some(4), Some(7), None]
    );
    assert_eq!((heads.chance_within(3), heads.worst_case()), (0.875, None));
    assert_eq!((edge.mean(), edge.rolls_for(0.5), edge.chance_within(9)), (None, None, 0.0));
}

#[test]
fn rates_print_as_a_table() {
    let printed = Odds::of(Mine::table()).arg("luck", 3).items().unwrap().to_string();
    let expected = "\
Item   Chance        Odds  Mean quantity
Ore       75%  1 in 1.333           0.75  ████████████████████████
Stone     25%      1 in 4           0.25  ████████
";
    assert_eq!(printed, expected);
}

#[test]
fn a_simulation_flags_a_loaded_generator_and_not_a_fair_one() {
    struct Loaded(LootRng);
    impl TryRng for Loaded {
        type Error = std::convert::Infallible;
        fn try_next_u32(&mut self) -> Result<u32, Self::Error> {
            Ok(self.0.try_next_u32()? / 10 * 9)
        }
        fn try_next_u64(&mut self) -> Result<u64, Self::Error> {
            self.0.try_next_u64()
        }
        fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Self::Error> {
            self.0.try_fill_bytes(bytes)
        }
    }
    let fair = Odds::of(Chest::table()).simulate(&mut LootRng::new(1)).unwrap();
    assert_eq!(
        (fair.rolls(), fair.tallies().iter().map(|tally| tally.hits).sum()),
        (10_000, 10_000)
    );
    assert!(!fair.to_string().contains("surprising"));
    let loaded = Odds::of(Coin::table()).simulate(&mut Loaded(LootRng::new(1))).unwrap();
    assert_eq!(loaded.to_string().matches("surprising").count(), 2);
}

fn shelf(picks: u32, entries: u32, odds: impl Fn(u32) -> String) -> Tables {
    let rows: String =
        (0..entries).map(|at| format!("Stock,one_of,I{at},{},,\n", odds(at))).collect();
    Tables::from_csv(format!(
        "table,kind,name,weight,rolls,subtable\nShelf,all_of,Picks,,{picks} unique,Stock\n{rows}"
    ))
    .unwrap()
}

#[test]
fn many_unique_picks_from_a_long_table_sum_to_their_number() {
    let tables = shelf(6, 300, |at| [1, 5, 20][at as usize % 3].to_string());
    let rates = Odds::of(tables.get("Shelf").unwrap()).items().unwrap();
    assert!((rates.iter().map(|rate| rate.chance.to_f64()).sum::<f64>() - 6.0).abs() < 1e-9);
}

#[test]
fn a_figure_that_is_too_long_to_keep_is_marked() {
    let sheet = "table,kind,name,chance,rolls,subtable\nHunt,all_of,Kills,,4000,Kill\nKill,all_of,Pet,1/5000,,";
    let tables = Tables::from_csv(sheet).unwrap();
    let chance = Odds::of(tables.get("Hunt").unwrap()).rate("Pet").unwrap().chance;
    assert!((chance.to_f64() - (1.0 - 0.9998f64.powi(4000))).abs() < 1e-9);
    assert_eq!((chance.fraction(), chance.percent()), (None, "~55.07%".into()));
}

#[test]
fn work_past_the_limit_is_refused_by_name() {
    let tables = shelf(12, 200, |at| if at == 0 { "1".into() } else { format!("{at}/100000") });
    let error = Odds::of(tables.get("Shelf").unwrap()).items().unwrap_err().to_string();
    assert!(error.contains("work limit of 2,000,000,000 steps"), "{error}");
}
