//! The answers behind the page's panels.

use serde_json::{Value, json};

use super::Server;
use crate::Folder;

fn serve(name: &str, text: &str) -> (Folder, Server) {
    let folder = Folder::with(&[(name, text)]);
    let server = folder.serve(name);
    (folder, server)
}

fn each<'a>(list: &'a Value, field: &str) -> Vec<&'a str> {
    list.as_array().unwrap().iter().map(|own| own[field].as_str().unwrap()).collect()
}

#[test]
fn pity_is_charted_by_path() {
    let (_folder, server) = serve(
        "t.csv",
        "table,name,weight,subtable,pity_by\n\
         Banner,Five,1%,FiveStar,9\nBanner,Four,rest,FourStar,\n\
         FiveStar,Featured,1,,2\nFiveStar,Standard,1,,\n\
         FourStar,Featured,1,,2\nFourStar,Standard,1,,",
    );
    let wait = |item| server.ask(&format!("wait?table=Banner&item={item}"))["waits"][0].take();
    assert_eq!(wait("Five.Featured")["worst_case"], "18");
    assert_ne!(wait("Four.Featured"), wait("Featured"));
    assert_eq!(server.ask("table?table=Banner")["first_item"], "Five");
}

#[test]
fn an_item_with_another_source_keeps_its_own_curve() {
    let (_folder, server) = serve(
        "t.csv",
        "table,name,weight,subtable,pity_by\n\
         Boss,Gem,1,,10\nBoss,Bag,9,Pouch,\nPouch,Gem,1,,2\nPouch,Coin,1,,",
    );
    let worst =
        |item| server.ask(&format!("wait?table=Boss&item={item}"))["waits"][0]["worst_case"].take();
    assert_eq!([worst("Boss.Gem"), worst("Gem")], ["10", "2"]);
}

#[test]
fn the_pity_table_is_the_one_that_odds_prints() {
    let (folder, server) = serve(
        "t.loot",
        "enum T { #[pity(by = 4)] Star: 10% => table!<#[pity(by = 2)] Red: 1, Blue: 1>, Dust: rest }",
    );
    for (flag, param) in [("", ""), (" --pity T.Star=3", "&pity=T.Star%3D3")] {
        let printed = folder.lines(&format!("odds t.loot{flag}"));
        let rows: Vec<Vec<String>> =
            serde_json::from_value(server.ask(&format!("pity?table=T{param}"))["rows"].take())
                .unwrap();
        assert_eq!(rows.len(), 2);
        for mut cells in rows {
            cells.retain(|cell| !cell.is_empty());
            assert!(printed.contains(&cells.join(" ")), "{cells:?} in {printed:?}");
        }
    }
}

#[test]
fn tables_are_shown_where_their_items_drop() {
    let (_folder, server) = serve(
        "t.loot",
        "enum Deep(level: u32, boss: bool) { Coin: 9, Crown: 1 if (level >= 40 && boss) }
         enum Outer(depth: u32) { Down: 1 => Deep(depth * 2, true) }
         enum Ore(silk: bool) { Block: 1 if silk, Gem: 1 if (!silk), Nothing: rest }
         enum Party(players: u8) { Nothing: ([9, 4, 1][players - 1]), Rune: 1 }
         #[allow(loot::weight_takes_rest)]
         enum Zombie(burning: bool) { Baked: 1 if (!burning), Ash: 1% if (!burning), Potato: rest }",
    );
    let table = |query| server.ask(&format!("table?table={query}"));
    assert_eq!(each(&table("Deep")["params"], "value"), ["40", "true"]);
    assert_eq!(each(&table("Deep&arg=boss%3Dfalse")["params"], "value"), ["40", "false"]);
    assert_eq!(each(&table("Outer")["params"], "value"), ["20"]);
    assert_eq!(table("Ore")["items"][1]["hint"]["args"], json!(["silk=true"]));
    assert_eq!(table("Zombie")["items"][2]["hint"]["args"], json!(["burning=true"]));
    let sweep = server.ask("sweep?table=Party&param=players&plot=chance");
    assert_eq!(sweep["values"], json!(["1", "2", "3"]));
    assert_eq!(sweep["lines"][0]["figures"], json!(["10%", "20%", "50%"]));
}

#[test]
fn a_sweep_has_the_lines_that_move_at_every_value_that_matters() {
    let common: Vec<_> = (1..150).map(|at| format!("Item{at}: {at}/1000")).collect();
    let (_folder, server) = serve(
        "t.loot",
        &format!(
            "struct Hoard(luck: u8) {{ {}, Rare: (77 + luck)/100000 }}
             struct Door(level: u32) {{ Key: 5% if (level == 777), Dust }}
             struct Flat(luck: u8) {{ Dust }}",
            common.join(", ")
        ),
    );
    let sweep = |query| server.ask(&format!("sweep?plot=chance&table={query}"));
    assert_eq!(each(&sweep("Hoard&param=luck")["lines"], "name"), ["Rare"]);
    let door = sweep("Door&param=level&arg=level%3D123457");
    let figure = |value| {
        let at = door["values"].as_array().unwrap().iter().position(|it| it == value).unwrap();
        &door["lines"][0]["figures"][at]
    };
    assert_eq!(["776", "777", "123457"].map(figure), ["0%", "5%", "0%"]);
    assert_eq!([&door["is_flat"], &sweep("Flat&param=luck")["is_flat"]], [false, true]);
}

#[test]
fn solve_spells_the_line_as_its_file_does_and_tells_namesakes_apart() {
    let json = r#"{ "tables": { "T": { "all_of": [{ "name": "Egg", "chance": "1%" }] } } }"#;
    for (name, text, row, line) in [
        ("t.loot", "struct T { Egg: 1% }", "Egg", "Egg: 1/600"),
        ("t.json", json, "Egg", r#""name": "Egg", "chance": "1/600""#),
        ("t.csv", "table,kind,name,chance\nT,all_of,Egg,1%", "Egg", "1 in 600"),
        ("t.loot", "enum T { Egg: 1, Egg(2): 5, Dust: 1198 }", "Egg+%232", "Egg: 1"),
    ] {
        let (_folder, server) = serve(name, text);
        let found = server.ask(&format!("solve?table=T&row={row}&item=Egg&chance=1%2F600"));
        assert_eq!([&found["line"], &found["after"]["one_in"]], [line, "1 in 600"]);
    }
}

#[test]
fn a_histogram_holds_every_total_once() {
    let (_folder, server) = serve("t.loot", "struct T { Gold(10): 50% }");
    let total = server.ask("total?table=T&item=Gold&rolls=3&at_least=11");
    assert_eq!(total["bars"], json!(["0", "10", "20", "30"]));
    assert_eq!(total["chances"], json!(["12.5%", "37.5%", "37.5%", "12.5%"]));
    assert_eq!(total["at_least"], json!(["11", "50%"]));
    let total = server.ask("total?table=T&item=Gold&rolls=10000");
    let chances = total["chances"].as_array().unwrap().iter();
    let sum: f64 =
        chances.map(|it| it.as_str().unwrap().trim_end_matches('%').parse::<f64>().unwrap()).sum();
    assert!((sum - 100.0).abs() < 0.02 && total["bars"].as_array().unwrap().len() <= 42, "{total}");
}
