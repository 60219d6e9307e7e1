//! Multi-pulls, large chains and independent counters, against plain chains and longer spellings.

use std::collections::HashMap;

use loot_table::Tables;
use loot_table::odds::{Odds, Target};

fn load(text: &str) -> Tables {
    Tables::builder().text("game.loot", text).build().unwrap()
}

#[track_caller]
fn assert_near(ours: f64, expected: f64) {
    assert!((ours - expected).abs() < 1e-10, "{ours} for {expected}");
}

/// The misses on each counter.
type Counts = [u32; 4];
/// Each item that a roll can give, with its chance and the counts after it.
type Outcomes = Vec<(&'static str, f64, Counts)>;

/// Every state of a table's counters, fresh ones first, with the outcomes of a roll from each.
struct Plain(Vec<Vec<(&'static str, f64, usize)>>);

impl Plain {
    fn of(roll: impl Fn(Counts) -> Outcomes) -> Self {
        let (mut found, mut numbers) = (vec![[0; 4]], HashMap::from([([0; 4], 0)]));
        let mut states = Vec::new();
        while let Some(&counts) = found.get(states.len()) {
            let possible = roll(counts).into_iter().filter(|outcome| outcome.1 > 0.0);
            let numbered = possible.map(|(item, chance, counts)| {
                let number = numbers.entry(counts).or_insert_with(|| {
                    found.push(counts);
                    found.len() - 1
                });
                (item, chance, *number)
            });
            states.push(numbered.collect());
        }
        Self(states)
    }

    fn fresh(&self) -> Vec<f64> {
        (0..self.0.len()).map(|state| f64::from(state == 0)).collect()
    }

    /// The chance of each state after some rolls, none of which gave `item`.
    fn without(&self, item: &str, start: &[f64], rolls: u64) -> Vec<f64> {
        (0..rolls).fold(start.to_vec(), |standing, _| {
            let mut next = vec![0.0; standing.len()];
            for (outcomes, share) in self.0.iter().zip(standing) {
                for &(given, chance, to) in outcomes {
                    next[to] += if given == item { 0.0 } else { share * chance };
                }
            }
            next
        })
    }

    /// Holds a table that makes this many `pulls` of the chain against it.
    fn check(&self, mut odds: Odds<'_>, pulls: u64, warm_up: u64) {
        let shares = self.without("", &self.fresh(), warm_up);
        for rate in odds.items().unwrap() {
            let within =
                |start, rolls| 1.0 - self.without(rate.name, start, rolls).iter().sum::<f64>();
            assert_near(rate.chance.to_f64(), within(&shares, pulls));
            assert_near(rate.mean_quantity.to_f64(), pulls as f64 * within(&shares, 1));
            let (wait, fresh) = (odds.wait(rate.name).unwrap(), self.fresh());
            for rolls in [1, 3, 8] {
                let missed: f64 = self.without(rate.name, &fresh, rolls * pulls).iter().sum();
                assert_near(wait.chance_within(rolls), 1.0 - missed);
            }
        }
    }
}

#[test]
fn a_ten_pull_matches_a_plain_chain() {
    let tables = load(
        "enum Banner {
            #[pity(from = 74, step = 6%, by = 90)]
            Five: 0.6% => table!<#[pity(by = 2)] Featured: 1, Standard: 1>,
            #[pity(by = 10, or_better = [Five])]
            Four: 5.1% => table!<#[pity(by = 2)] RateUp: 1, Other: 1>,
            Three: rest,
        }
        struct Ten { Pulls[10] => Banner }",
    );
    // The counter of `Featured` is left out, since it bears on nothing else.
    let plain = Plain::of(|[five, four, _, lost]| {
        let top = (0.006 + 0.06 * f64::from(five.saturating_sub(72))).min(1.0);
        let middle = if four == 9 { 1.0 - top } else { (1.0 - top).min(0.051) };
        let up = if lost == 1 { 1.0 } else { 0.5 };
        vec![
            ("Five", top, [0, 0, 0, lost]),
            ("RateUp", middle * up, [five + 1, 0, 0, 0]),
            ("Other", middle * (1.0 - up), [five + 1, 0, 0, 1]),
            ("Three", 1.0 - top - middle, [five + 1, four + 1, 0, lost]),
        ]
    });
    let mut odds = Odds::of(tables.get("Ten").unwrap());
    let shares = plain.without("", &plain.fresh(), 4_000);
    for item in ["Five", "RateUp", "Other", "Three"] {
        let within =
            |start: &[f64], rolls| 1.0 - plain.without(item, start, rolls).iter().sum::<f64>();
        let rate = odds.rate(item).unwrap();
        assert_near(rate.chance.to_f64(), within(&shares, 10));
        assert_near(rate.mean_quantity.to_f64(), 10.0 * within(&shares, 1));
        assert_near(odds.wait(item).unwrap().chance_within(2), within(&plain.fresh(), 20));
    }
    let (five, featured) = (odds.rate("Five").unwrap(), odds.rate("Featured").unwrap());
    assert_near(featured.mean_quantity.to_f64(), five.mean_quantity.to_f64() * 2.0 / 3.0);
    assert!(featured.chance.fraction().is_some());
    assert_eq!(odds.wait("Featured").unwrap().worst_case(), Some(18));
    assert_eq!(odds.quantity_ranges().unwrap()["Standard"], 1..=5);
    assert_eq!(odds.nothing().unwrap().to_f64(), 0.0);
}

#[test]
fn three_guarantees_in_one_enum_match_a_plain_chain() {
    let tables = load(
        "enum Chest {
            #[pity(by = 20)] A: 5%, #[pity(by = 12)] B: 10%, #[pity(by = 8)] C: 20%, D: rest,
        }
        struct Pack { Chests[2] => Chest }
        struct Crate { Packs[3] => Pack }",
    );
    let plain = Plain::of(|counts| {
        let tiers = [("A", 0.05, 20), ("B", 0.1, 12), ("C", 0.2, 8)];
        let missed =
            [0, 1, 2, 3].map(|at| tiers.get(at).map_or(0, |it| (counts[at] + 1).min(it.2 - 1)));
        let (mut outcomes, mut left) = (Vec::new(), 1.0_f64);
        for (at, (item, written, by)) in tiers.into_iter().enumerate() {
            let chance = if counts[at] + 1 == by { left } else { left.min(written) };
            let mut after = missed;
            after[at] = 0;
            outcomes.push((item, chance, after));
            left -= chance;
        }
        outcomes.push(("D", left, missed));
        outcomes
    });
    assert!(plain.0.len() > 1_000);
    plain.check(Odds::of(tables.get("Chest").unwrap()), 1, 600);
    plain.check(Odds::of(tables.get("Crate").unwrap()), 6, 600);
}

/// Rolls in rows of their own are followed together, and not as steps of one chain.
#[test]
fn a_repeat_has_the_figures_of_its_rolls_written_out() {
    let tables = [
        "enum T { #[pity(by = 5)] A(1..=2): 10%, B: 30%, Nothing: rest }",
        "enum T { #[pity(by = 3)] A: 0%, B: 30%, Nothing: rest }",
        "struct T { #[pity(by = 4)] A: 10%, #[pity(by = 3)] B: 20%, C: 5% }",
        "struct T { #[pity(by = 2)] A: 0%, #[pity(by = 6)] B: 0% }",
    ];
    for table in tables {
        let tables = load(&format!(
            "{table} struct Repeated {{ All[4] => T }} struct Listed {{ W => T, X => T, Y => T, Z => T }}"
        ));
        let answers = |name| {
            let mut odds = Odds::of(tables.get(name).unwrap());
            let wait = odds.wait(Target::AnyItem).unwrap();
            let exact = (odds.items().unwrap(), wait.worst_case());
            let nothing = odds.nothing().unwrap().to_f64();
            assert!(exact.0.iter().all(|rate| rate.chance.fraction().is_some()));
            let spread = odds
                .worth(|item| Some(if item == "A" { 3.0 } else { 1.0 }))
                .unwrap()
                .deviation
                .unwrap();
            ((exact, odds.quantity_ranges().unwrap()), [wait.chance_within(2), spread, nothing])
        };
        let (repeated, listed) = (answers("Repeated"), answers("Listed"));
        assert_eq!(repeated.0, listed.0, "{table}");
        repeated.1.into_iter().zip(listed.1).for_each(|(ours, listed)| assert_near(ours, listed));
    }
}

#[test]
fn independent_counters_multiply() {
    let pets: String = (1..=5).map(|at| format!("#[pity(by = {at}00)] Pet{at}: 1%,")).collect();
    let tables = load(&format!(
        "struct Rich {{ Gold(10..=20), {pets} }} struct Poor {{ Gold: 60%, {pets} }}"
    ));
    assert_eq!(Odds::of(tables.get("Rich").unwrap()).nothing().unwrap().to_f64(), 0.0);
    let mut odds = Odds::of(tables.get("Poor").unwrap());
    let no_pet: f64 = (1..=5).map(|at| 1.0 - 0.01 / (1.0 - 0.99_f64.powi(100 * at))).product();
    assert_near(odds.nothing().unwrap().to_f64(), 0.4 * no_pet);
    let wait = odds.wait(Target::AnyItem).unwrap();
    assert_near(wait.chance_within(3), 1.0 - (0.4 * 0.99_f64.powi(5)).powi(3));
    assert_eq!(wait.worst_case(), Some(100));
}

#[test]
fn counters_that_go_round_in_cycles_stay_in_step() {
    let tables = load("struct T { #[pity(by = 2)] A: 0%, #[pity(by = 4)] B: 0% }");
    assert_eq!(Odds::of(tables.get("T").unwrap()).nothing().unwrap().to_f64(), 0.5);
}

#[test]
fn pity_can_make_a_roll_empty_that_never_is_as_written() {
    let tables =
        load("enum T { #[pity(by = 4)] Box: 0% => table!<Gem: 1, Nothing: 1>, Coin: rest }");
    assert_eq!(Odds::of(tables.get("T").unwrap()).nothing().unwrap().to_f64(), 0.125);
}
