//! The tool's answers are those of `Odds`, in every command.

use std::collections::BTreeSet;

use loot_table::odds::{Odds, Rates};
use loot_table::{Table, Tables};
use serde_json::{Value, json};

use crate::Folder;
use crate::reference::game::Game;
use crate::reference::generate::games;

/// Games whose pity is quick to solve, each in a folder of its own and loaded.
fn random_games(seed: u64, count: usize) -> impl Iterator<Item = (Game, Folder, Tables)> {
    let is_quick = |game: &Game| game.rows().filter(|row| row.pity.is_some()).count() <= 1;
    games(seed, false).filter(is_quick).take(count).map(|game| {
        let folder = Folder::with(&[("game.json", &game.json())]);
        let tables = Tables::load(folder.0.path().join("game.json")).unwrap();
        (game, folder, tables)
    })
}

fn odds_at<'a>(table: Table<'a>, args: &Value) -> Odds<'a> {
    args.as_object().unwrap().iter().fold(Odds::of(table), |odds, (name, value)| match value {
        Value::Bool(value) => odds.arg(name, *value),
        Value::String(variant) => odds.arg(name, variant.as_str()),
        number => odds.arg(name, number.as_i64().unwrap()),
    })
}

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

#[track_caller]
fn assert_figures(shown: &Value, rates: &Rates, name: &str) {
    let rate = rates.iter().find(|rate| rate.name == name).unwrap();
    for (key, figure) in [("chance", &rate.chance), ("mean_quantity", &rate.mean_quantity)] {
        let (shown, exact) = (shown[key].as_f64().unwrap(), figure.to_f64());
        assert!((shown - exact).abs() <= 1e-12 * exact, "{key} of {name}: {shown}, not {exact}");
    }
}

/// The items that drop at some of the arguments that the games' guards tell apart.
fn droppable(table: Table<'_>) -> BTreeSet<&'static str> {
    let mut items = BTreeSet::new();
    let count = if table.params().next().is_some() { 24 } else { 1 };
    for at in 0..count {
        let biome = ["Plains", "Swamp"][at / 12];
        let args = json!({ "luck": (at % 6) as i64 - 2, "deep": at / 6 % 2 == 1, "biome": biome });
        let rates = odds_at(table, &args).without_pity().items().unwrap();
        for rate in rates.iter().filter(|rate| rate.chance.to_f64() > 0.0) {
            // Another entry's pity may always crowd it out.
            let drops = || odds_at(table, &args).rate(rate.name).unwrap().chance.to_f64() > 0.0;
            if !items.contains(rate.name) && drops() {
                items.insert(rate.name);
            }
        }
    }
    items
}

#[test]
fn an_export_has_the_figures_of_odds_and_finds_every_item_that_can_drop() {
    for (game, folder, tables) in random_games(21, 30) {
        for export in list(&folder.json("export game.json")["tables"]) {
            let table = tables.get(export["table"].as_str().unwrap()).unwrap();
            let rates = odds_at(table, &export["args"]).items().unwrap();
            assert_eq!(list(&export["items"]).len(), rates.len());
            let mut found = BTreeSet::new();
            for item in list(&export["items"]).iter().chain(list(&export["elsewhere"])) {
                let name = item["name"].as_str().unwrap();
                match item.get("args") {
                    Some(args) => {
                        assert_figures(item, &odds_at(table, args).items().unwrap(), name)
                    }
                    None => assert_figures(item, &rates, name),
                }
                found.extend((item["chance"] != 0.0).then_some(name));
            }
            assert!(droppable(table).is_subset(&found), "{}: {}", table.name(), game.inline());
        }
    }
}

#[test]
fn an_export_gives_each_property_the_rate_that_it_has_when_asked_alone() {
    // Items share properties, at two depths, beneath a cap, unique picks and an entry's braces.
    let text = "
        struct Chest cap 3 {
            Sword(0..=2) { Keen: 20%, Gem { Flawless: 10% }: 50% }: 75%,
            Worn(2)[1..=2 unique] { Keen: 5%, Wet(0..=1) } => Clothes,
            Sword { Gem[2] => table!<Gem { Flawless: 30% }: 1, Keen: 2> },
        }
        enum Clothes { Shirt { Keen: 50% }: 3, Boots: 2, Hat { Gem }: 1 }";
    let folder = Folder::with(&[("game.loot", text)]);
    let tables = Tables::load(folder.0.path().join("game.loot")).unwrap();
    let export = &folder.json("export game.loot --table Chest")["tables"][0];
    let mut odds = Odds::of(tables.get("Chest").unwrap());
    assert_eq!(list(&export["properties"]).len(), 10);
    for property in list(&export["properties"]) {
        let target = property["name"].as_str().unwrap();
        let rate = odds.rate(target).unwrap();
        assert_eq!(property["exact"], rate.chance.fraction().unwrap(), "{target}");
        let of_item = odds.rate(property["path"][0].as_str().unwrap()).unwrap().mean_stacks;
        for (key, figure) in [
            ("mean_quantity", rate.mean_quantity.to_f64()),
            ("mean_stacks", rate.mean_stacks.to_f64()),
            ("share_of_stacks", rate.mean_stacks.to_f64() / of_item.to_f64()),
        ] {
            assert!((property[key].as_f64().unwrap() - figure).abs() < 1e-12, "{key} of {target}");
        }
    }
}

#[test]
fn sources_and_the_page_find_each_item_at_the_figures_of_odds() {
    for (game, folder, tables) in random_games(22, 12) {
        let (root, server) = (game.root_name(), folder.serve("game.json"));
        let table = tables.get(&root).unwrap();
        for item in droppable(table).into_iter().take(3) {
            let of_root = |answer: Value| {
                let found = list(&answer["sources"]).iter().find(|it| it["table"] == root);
                found.unwrap_or_else(|| panic!("{item} in {}", game.inline())).clone()
            };
            let source = of_root(folder.json(&format!("sources game.json --item {item}")));
            assert_figures(&source, &odds_at(table, &source["args"]).items().unwrap(), item);
            assert_eq!(
                of_root(server.ask(&format!("item?item={item}")))["chance"]
                    .as_str()
                    .unwrap()
                    .trim_start_matches('~'),
                loot_odds::text::percent(source["chance"].as_f64().unwrap())
            );
        }
    }
}

#[test]
fn an_item_is_found_whatever_decides_that_it_can_drop() {
    for (table, item, chance, args) in [
        ("struct T { Gold(6 - 1d6), Tail }", "Gold", 5.0 / 6.0, json!({})),
        (
            "struct T(level: u8) { Ruby(if 1d20 == 1 { 2 } else { 0 }) if (level >= 10), Tail }",
            "Ruby",
            0.05,
            json!({ "level": 10 }),
        ),
        (
            "struct T(level: u8) cap 1 { Gold if (level < 10), Ruby }",
            "Ruby",
            1.0,
            json!({ "level": 10 }),
        ),
    ] {
        let folder = Folder::with(&[("game.loot", table)]);
        let source = &folder.json(&format!("sources game.loot --item {item}"))["sources"][0];
        assert_eq!((&source["chance"], &source["args"]), (&json!(chance), &args), "{table}");
        let export = &folder.json("export game.loot")["tables"][0];
        let mut items = list(&export["items"]).iter().chain(list(&export["elsewhere"]));
        assert!(items.any(|it| it["name"] == item && it["chance"] == chance), "{table}");
    }
}

#[test]
fn diff_gives_the_wait_for_a_sub_table_beside_an_item_of_its_name() {
    let table = |by| {
        format!(
            "enum T {{ #[pity(by = {by})] Gem: 1 => Gems, Gem: 1, Dust: 98 }} enum Gems {{ Opal: 1 }}"
        )
    };
    let folder = Folder::with(&[("old.loot", &table(5)), ("new.loot", &table(50))]);
    let change = &folder.json("diff old.loot new.loot")["pity"][0];
    for (side, by) in [("old", 5), ("new", 50)] {
        let odds = &folder.json(&format!("odds {side}.loot"))["pity"][0];
        assert_eq!(change[format!("{side}_worst_case")], by);
        assert_eq!(change[format!("{side}_mean_wait")], odds["mean_wait"]);
    }
}

#[test]
fn a_chance_has_one_text_in_the_terminal_and_on_the_page() {
    let folder = Folder::with(&[("game.loot", "enum T { Gem: 1, Dust: 63 }")]);
    let text = &folder.serve("game.loot").ask("table?table=T")["rarest"]["chance"];
    assert_eq!(text, "1.562%");
    assert!(folder.lines("odds game.loot").iter().any(|line| line.starts_with("Gem 1.562% ")));
}
