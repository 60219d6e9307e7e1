//! The cost of exact odds. Run it unoptimised, as a procedural macro runs:
//! `cargo bench -p loot-benches --profile dev --bench analysis`. The figures for pity at run time, which come
//! last, are meant for `cargo bench -p loot-benches --bench analysis`. So is the capped boss, which the argument
//! `boss` runs alone, and `FILE.json TABLE` runs over a table of your own.

mod games;

use std::hint::black_box;

use games::{Game, medians};
use loot_table::Tables;
use loot_table::odds::{Odds, roots, sources};

/// The community's model of Genshin Impact's character banner.
const BANNER: &str = r#"{ "tables": { "Banner": { "one_of": [
    { "name": "FiveStar", "chance": "0.6%", "pity": { "from": 74, "step": "6%", "by": 90 },
      "one_of": [{ "name": "Featured", "weight": 1, "pity": { "by": 2 } }, { "name": "Standard", "weight": 1 }] },
    { "name": "FourStar", "chance": "5.1%", "pity": { "from": 9, "step": "51%" } },
    { "name": "ThreeStar", "weight": "rest" }] } }, "assert": [] }"#;

fn added(title: &str, without: &str, with: &str) {
    let load = |json: &str| _ = black_box(Tables::from_json(json).unwrap());
    let [without, with] = medians(9, [&mut || load(without), &mut || load(with)]);
    println!("{title}: {:.1} ms on top of {:.1} ms", (with - without) * 1e3, without * 1e3);
}

/// `count` items with different weights, as the entries of a pick.
fn weighted(prefix: &str, count: usize) -> String {
    let entry = |at| format!(r#"{{ "name": "{prefix}{at}", "weight": {} }}"#, at + 1);
    (0..count).map(entry).collect::<Vec<_>>().join(",")
}

/// A table with one rare pet, which is certain by roll 5,000.
fn pet_among(weights: usize) -> String {
    format!(
        r#"{{ "tables": {{ "Boss": {{ "one_of": [
            {{ "name": "Pet", "chance": "1/5000", "pity": {{ "by": 5000 }} }}, {}] }} }} }}"#,
        weighted("Item", weights)
    )
}

/// A banner with hard pity at 90 and at 10, over 1,000 items.
fn two_tiers() -> String {
    format!(
        r#"{{ "tables": {{ "Banner": {{ "one_of": [
            {{ "name": "FiveStar", "chance": "0.6%", "pity": {{ "by": 90 }}, "one_of": [{}] }},
            {{ "name": "FourStar", "chance": "5.1%", "pity": {{ "by": 10 }}, "one_of": [{}] }},
            {{ "name": "ThreeStar", "weight": "rest", "one_of": [{}] }}] }} }} }}"#,
        weighted("Five", 100),
        weighted("Four", 300),
        weighted("Three", 600)
    )
}

/// Monsters with 20 items of their own, and each a different chance to roll a table of 40 that
/// has pity.
fn monsters(count: usize) -> String {
    let monster = |at| {
        format!(
            r#""Monster{at}": {{ "all_of": [{{ "name": "Own", "one_of": [{}] }},
                {{ "name": "Lucky", "chance": "1/{}", "table": "Rare" }}] }}"#,
            weighted(&format!("Part{at}x"), 20),
            at + 10
        )
    };
    format!(
        r#"{{ "tables": {{ {}, "Rare": {{ "one_of": [
            {{ "name": "Relic", "chance": "1%", "pity": {{ "by": 100 }},
                "allow": ["pity_takes_from_rarer"] }}, {}] }} }} }}"#,
        (0..count).map(monster).collect::<Vec<_>>().join(","),
        weighted("Gem", 39)
    )
}

/// What a report asks of every table: its items, and a curve for each that pity bears on.
fn report(tables: &Tables) {
    let mut odds = Odds::of(tables.iter().next().unwrap());
    for table in tables.iter() {
        odds = odds.switch_to(table);
        for item in odds.items().unwrap().iter().filter(|item| item.base_chance.is_some()) {
            let (rate, wait) = (odds.rate(item.name).unwrap(), odds.wait(item.name).unwrap());
            let [.., reach] = [0.5, 0.9, 0.99, 0.995].map(|chance| wait.rolls_for(chance).unwrap());
            let curve = (0..=300).map(|point| wait.chance_within(reach * point / 200));
            black_box((rate, curve.sum::<f64>()));
        }
    }
}

fn pity() {
    let items = |tables: &Tables| {
        black_box(Odds::of(tables.iter().next().unwrap()).items().unwrap());
    };
    let time = |title: &str, json: String, job: fn(&Tables)| {
        let tables = Tables::from_json(json).unwrap();
        let [seconds] = medians(3, [&mut || job(&tables)]);
        println!("{title}: {seconds:.3} s");
    };
    time("every item beside a pet with pity, among 600 weights", pet_among(600), items);
    time("every item of a two-tier banner of 1,000", two_tiers(), items);
    time("the odds and waits of 100 monsters that share pity", monsters(100), report);
}

/// Adds to a game a boss who makes seven picks from `table` or nothing, and stops at six drops.
fn capped_boss(title: &str, game: &str, table: &str) {
    let mut game: serde_json::Value = serde_json::from_str(game).unwrap();
    game["tables"]["Capped Boss"] = serde_json::json!({ "cap": 6, "all_of": [
        { "name": "Picks", "rolls": 7, "one_of": [
            { "name": "Loot", "weight": 48, "table": table }, { "name": "Nothing", "weight": 19 }] }] });
    let tables = Tables::from_json(game.to_string()).unwrap();
    let items = || Odds::of(tables.get("Capped Boss").unwrap()).items().unwrap();
    let [seconds] = medians(5, [&mut || _ = black_box(items())]);
    let rates = items();
    let exact = rates.iter().filter(|rate| rate.chance.is_exact()).count();
    println!("a capped boss over {title}: {seconds:.3} s for {} items, {exact} exact", rates.len());

    let boss = || Odds::of(tables.get("Capped Boss").unwrap());
    let rarest = rates[rates.len() - 1].name;
    // Diablo II's tables have this parameter, and others ignore it.
    let all = || tables.iter().map(|table| (table.name(), Odds::of(table).arg("players", 1)));
    assert!(sources(all(), rarest).iter().all(|(_, rate)| rate.is_ok()));
    let times = medians(
        5,
        [
            &mut || _ = black_box(items()),
            &mut || _ = black_box(boss().quantity_ranges().unwrap()),
            &mut || _ = black_box(boss().worth(|name| Some(name.len() as f64)).unwrap()),
            &mut || _ = black_box(sources(all(), rarest)),
            &mut || _ = black_box(sources(all(), rates[0].name)),
            &mut || _ = black_box(roots(tables.iter().map(|table| ((), table)))),
        ],
    );
    let jobs = ["items", "ranges", "worth", "sources of the rarest", "of the likeliest", "roots"];
    for (job, seconds) in jobs.into_iter().zip(times) {
        println!("  {job}: {:.1} ms, {:.2} of `items`", seconds * 1e3, seconds / times[0]);
    }
}

fn main() {
    let words: Vec<_> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    if let [file, table] = &words[..] {
        return capped_boss(table, &std::fs::read_to_string(file).unwrap(), table);
    }
    capped_boss("45 made-up levels", &Game::deep(180, 45).json(&[]), "T178");
    if words == ["boss"] {
        return;
    }
    let usual = Game::usual(15, 200);
    added(
        "one assertion in a game of 200 entries",
        &usual.json(&[]),
        &usual.json(&["mean(T14, _) > 0"]),
    );
    let deep = Game::deep(180, 45);
    added(
        "one assertion through 45 levels",
        &deep.json(&[]),
        &deep.json(&["chance(T179, Item0x0) > 0%"]),
    );
    let banner = r#"["chance(Banner, FiveStar) > 1.6%", "chance(Banner, FourStar) > 13%", "chance(Banner, Featured) > 1%"]"#;
    added("three assertions on the gacha banner", BANNER, &BANNER.replace("[]", banner));

    let entries: Vec<_> = (0..794)
        .map(|at| {
            format!(
                r#"{{ "name": "I{at}", "weight": {} }}"#,
                [1, 2, 5, 10, 15, 20, 25, 30, 50, 100][at % 10]
            )
        })
        .collect();
    let shelf = format!(
        r#"{{ "tables": {{ "Shelf": {{ "all_of": [{{ "name": "Stock", "rolls": "10 unique", "one_of": [{}] }}] }} }}, "assert": [] }}"#,
        entries.join(",")
    );
    added(
        "one assertion on 10 unique picks of 794",
        &shelf,
        &shelf.replace("[]", r#"["chance(Shelf, I9) > 0%"]"#),
    );

    let game = Tables::from_json(Game::deep(1_200, 45).json(&[])).unwrap();
    let mut figures = 0;
    let [all] = medians(
        3,
        [&mut || {
            let mut odds = Odds::of(game.get("T0").unwrap());
            figures = 0;
            for table in game.iter() {
                odds = odds.switch_to(table);
                figures += odds.items().unwrap().len();
            }
        }],
    );
    println!(
        "every item of every table, in a game of 1,200 tables 45 deep: {all:.2} s for {figures} items"
    );
    pity();
}
