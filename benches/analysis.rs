//! The cost of exact odds. Run it unoptimised, as a procedural macro runs:
//! `cargo bench --profile dev --bench analysis`.

mod games;

use std::hint::black_box;

use games::{Game, medians};
use loot_table::Tables;
use loot_table::odds::Odds;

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

fn main() {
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
}
