//! Pity odds that many items and many tables share.

use loot_table::odds::{Odds, OddsErrorKind, Rate, Target};
use loot_table::{LootRng, Tables};
use num_traits::ToPrimitive;
use rand::RngExt;

use crate::random_odds::{Chain, capped, chain, load, odds};
use crate::reference::formula::Amount;
use crate::reference::game::{self, Game, Gives, Kind, Named, Params, Row};
use crate::reference::generate::{args, games};
use crate::reference::haul::{Stack, Stacks};
use crate::reference::naive::figures;

/// Adds a table that sometimes rolls the root, and sometimes gives one of its items itself.
fn with_monster(mut game: Game, rng: &mut LootRng) -> Option<Game> {
    let row = |name: &str, odds, gives| Row::new(name, odds, gives);
    let count = Amount::between(rng.random_range(0..2), rng.random_range(1..3));
    let rolls = game::Rolls { count, unique: None };
    let root = game::Target::Named { index: game.tables.len() - 1, more_luck: 0 };
    let rows = vec![
        row(
            "Shared",
            game::Odds::Chance(1, 2),
            Gives::Table(root, rng.random::<bool>().then_some(rolls)),
        ),
        row(game.items().first()?, game::Odds::Chance(1, 3), Gives::Item(game::Item::default())),
        row("Scrap", game::Odds::Chance(1, 6), Gives::Item(game::Item::default())),
    ];
    let kind = if rng.random() { Kind::OneOf } else { Kind::AllOf };
    game.tables.push(Named {
        invocation: 0,
        params: Params::All,
        table: game::Table::new(kind, rows),
    });
    Some(game)
}

/// One outcome of a roll, between numbered states.
struct Move<'a> {
    from: usize,
    to: usize,
    stacks: &'a Stacks,
    chance: f64,
}

fn moves(chain: &Chain) -> Vec<Move<'_>> {
    let mut moves = Vec::new();
    for (from, outcomes) in chain.values().enumerate() {
        for ((stacks, counters), chance) in outcomes {
            let to = chain.keys().position(|known| *known == capped(counters)).unwrap();
            moves.push(Move { from, to, stacks, chance: chance.to_f64().unwrap() });
        }
    }
    moves
}

/// The chance of each state after `rolls` that make only these moves, or else stay put.
fn follow(states: usize, moves: &[&Move<'_>], rolls: u64, stay: f64) -> Vec<f64> {
    let fresh = (0..states).map(|state| f64::from(state == 0)).collect();
    (0..rolls).fold(fresh, |standing: Vec<f64>, _| {
        let mut next: Vec<_> = standing.iter().map(|chance| chance * stay).collect();
        for Move { from, to, chance, .. } in moves {
            next[*to] += (1.0 - stay) * standing[*from] * chance;
        }
        next
    })
}

fn floats(rate: &Rate) -> [f64; 3] {
    [&rate.chance, &rate.mean_quantity, &rate.mean_stacks].map(|figure| figure.to_f64())
}

#[test]
fn every_item_of_a_monster_matches_brute_force() {
    let mut rng = LootRng::new(11);
    let cases = games(11, false)
        .filter(|game| game.reaches_pity(game.root()) && !game.has_steady())
        .filter_map(|game| {
            let (game, args) = (with_monster(game, &mut rng)?, args(&mut rng));
            Some((chain(&game, args)?, game, args))
        });
    for (chain, game, args) in cases.take(40) {
        let tables = load(&game);
        let monster = tables.get(&game.root_name()).unwrap();
        // The shared table goes first, so that the monster finds its chains solved.
        let mut warm = odds(tables.get(&format!("T{}", game.tables.len() - 2)).unwrap(), args);
        warm.items().unwrap();
        let warm = warm.switch_to(monster).arg("luck", args.luck).arg("deep", args.deep);
        let mut warm = warm.arg("biome", args.biome);
        let moves = moves(&chain);
        let shares = follow(chain.len(), &moves.iter().collect::<Vec<_>>(), 3_000, 0.5);

        let any = warm.rate(Target::AnyItem).unwrap();
        for rate in warm.items().unwrap().into_iter().chain([any]) {
            let target = if rate.name == "_" { Target::AnyItem } else { rate.name.into() };
            let is_wanted = |stack: &Stack| [&stack.item, "_"].contains(&rate.name);
            let assert_near = |ours: f64, expected: f64| {
                let is_near = (ours - expected).abs() < 1e-9;
                assert!(
                    is_near,
                    "{}: {ours} for {expected} in {}{args:?}",
                    rate.name,
                    game.inline()
                );
            };
            let by_state: Vec<_> = chain.values().map(|ends| figures(ends, is_wanted)).collect();
            let alone = odds(monster, args).rate(target).unwrap();
            for at in 0..3 {
                let weighed = by_state.iter().zip(&shares);
                let expected = weighed.map(|(own, share)| share * own[at].to_f64().unwrap()).sum();
                assert_near(floats(&rate)[at], expected);
                assert_near(floats(&alone)[at], expected);
            }
            let is_miss = |next: &&Move<'_>| !next.stacks.iter().any(is_wanted);
            let misses: Vec<_> = moves.iter().filter(is_miss).collect();
            let wait = warm.wait(target).unwrap();
            for rolls in [1, 7, 60] {
                let missed: f64 = follow(chain.len(), &misses, rolls, 0.0).iter().sum();
                assert_near(wait.chance_within(rolls), 1.0 - missed);
            }
        }
    }
}

fn sheet(rows: &str) -> Tables {
    let header = "table,kind,name,weight,pity_by,rolls,subtable,allow";
    Tables::from_csv(format!("{header}\n,,,,,,,pity_takes_from_rarer\n{rows}\n")).unwrap()
}

fn weighted(table: &str, count: u32) -> String {
    (1..=count).map(|at| format!("{table},one_of,{table}{at},{at},,,\n")).collect()
}

#[test]
fn a_rare_pet_among_600_weights() {
    let tables = sheet(&format!("Boss,one_of,Pet,1/5000,5000,,\n{}", weighted("Boss", 600)));
    let items = Odds::of(tables.get("Boss").unwrap()).items().unwrap();
    let pet = 0.0002 / (1.0 - 0.9998f64.powi(5_000));
    for (name, expected) in [("Pet", pet), ("Boss7", (1.0 - pet) * 7.0 / 180_300.0)] {
        assert!((items.item(name).unwrap().chance.to_f64() / expected - 1.0).abs() < 1e-9);
    }
}

#[test]
fn two_tiers_over_1000_items() {
    let tiers = "Banner,one_of,A,0.6%,90,,Five\nBanner,one_of,B,5.1%,10,,Four\nBanner,one_of,C,rest,,,Three\n";
    let pools = [weighted("Five", 100), weighted("Four", 300), weighted("Three", 600)];
    let tables = sheet(&format!("{tiers}{}", pools.concat()));
    let mut odds = Odds::of(tables.get("Banner").unwrap());
    let items = odds.items().unwrap();
    assert!((items.iter().map(|rate| rate.chance.to_f64()).sum::<f64>() - 1.0).abs() < 1e-9);
    let (five, tier) = (&items.item("Five1").unwrap().chance, 0.006 / (1.0 - 0.994f64.powi(90)));
    assert!(five.is_exact() && (five.to_f64() * 5_050.0 / tier - 1.0).abs() < 1e-12);
    let four = items.item("Four3").unwrap().chance.to_f64() * 45_150.0 / 3.0;
    assert!((four / odds.rate("B").unwrap().chance.to_f64() - 1.0).abs() < 1e-9);
}

#[test]
fn several_rolls_of_a_table_give_the_same_figures_for_all_items_as_for_each() {
    let rows = "Pack,all_of,Cards,,,2..=3,Card\nCard,one_of,Foil,1/9,4,,\n";
    let tables = sheet(&format!("{rows}{}", weighted("Card", 6)));
    let pack = tables.get("Pack").unwrap();
    for rate in Odds::of(pack).items().unwrap() {
        assert!(rate.chance.is_exact());
        assert_eq!(rate, Odds::of(pack).rate(rate.name).unwrap());
    }
}

#[test]
fn a_long_wait_through_one_row_is_that_through_two_of_half_the_chance() {
    let rows = "One,one_of,A,1/20,,,Rare\nOne,one_of,Nothing,rest,,,\n\
                Two,one_of,A,1/40,,,Rare\nTwo,one_of,B,1/40,,,Rare\nTwo,one_of,Nothing,rest,,,\n\
                Rare,one_of,Relic,1%,12,,\nRare,one_of,Gem,1,,,\nRare,one_of,Dust,99,,,\n";
    let tables = sheet(rows);
    for item in ["Relic", "Gem"] {
        let [one, two] =
            ["One", "Two"].map(|name| Odds::of(tables.get(name).unwrap()).wait(item).unwrap());
        assert_eq!((one.mean(), one.worst_case(), one.rolls_for(1.0)), (two.mean(), None, None));
        for rolls in [0, 1, 30, 240, 2_000, 20_000, 1_000_000, u64::MAX] {
            assert!((one.chance_within(rolls) - two.chance_within(rolls)).abs() < 1e-9, "{rolls}");
        }
        for chance in [0.001, 0.5, 0.99, 0.999_99] {
            assert_eq!(one.rolls_for(chance), two.rolls_for(chance));
        }
    }
}

#[test]
fn a_guarantee_holds_through_a_table_that_is_always_rolled() {
    let rows = "Boss,all_of,Relic,1/2,,,\nBoss,all_of,Loot,,,2,Rare\n\
                Rare,one_of,Relic,10%,900,,\nRare,one_of,Dust,rest,,,\n";
    let wait = Odds::of(sheet(rows).get("Boss").unwrap()).wait("Relic").unwrap();
    assert_eq!((wait.worst_case(), wait.rolls_for(1.0)), (Some(450), Some(450)));
    assert!((wait.chance_within(1) - (1.0 - 0.5 * 0.81)).abs() < 1e-12);
}

#[test]
fn what_steady_leaves_goes_back_to_the_entries_with_pity_if_no_other_can_take_it() {
    let json = r#"{ "allow": ["unsteady_rate"], "tables": { "T": { "params": ["a: bool"], "one_of": [
        { "name": "A", "chance": "40%", "pity": { "steady": true } },
        { "name": "B", "chance": "60%", "if": "a", "pity": { "by": 5 } },
        { "name": "C", "weight": "rest" }] } } }"#;
    let tables = Tables::from_json(json).unwrap();
    let mut simulation = Odds::of(tables.get("T").unwrap()).arg("a", true).simulation().unwrap();
    simulation.run(&mut LootRng::new(1), 100_000);
    let tallies = simulation.tallies();
    assert!(tallies.iter().all(|tally| !tally.surprising), "{simulation}");
    let total: f64 = tallies.iter().map(|tally| tally.expected.chance.to_f64()).sum();
    assert!((total - 1.0).abs() < 1e-9, "{simulation}");
}

#[test]
fn the_work_limit_blames_pity_where_pity_is_the_cause() {
    let pet = |at| format!("#[pity(by = 2, reset_by = [Egg])] Pet{at}: 1%,");
    let text = format!("struct Boss {{ {} Egg: 1% }}", (0..30).map(pet).collect::<String>());
    let tables = Tables::builder().text("game.loot", &text).build().unwrap();
    let error = Odds::of(tables.get("Boss").unwrap()).rate(Target::AnyItem).unwrap_err();
    assert_eq!(error.kind(), OddsErrorKind::WorkLimit);
    assert!(error.to_string().contains("because of pity"), "{error}");
}
