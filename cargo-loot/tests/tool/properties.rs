//! Properties, first match, caps and linked arguments in each command.

use serde_json::{Value, json};

use crate::Folder;

const GAME: &str = "
    mod affix { loot_table! { pub struct Affix(level: u8, hot: bool) { Flaming(level) if hot } } }
    loot_table! {
        struct Chest(level: i32) cap 2 {
            Sword { Damage(7), Affixes => affix::Affix(level, true), Socket { Ruby } },
            Coin => first!<Gold(2) if (level > 0), Copper>,
            Dust: 50% if (level < 0),
        }
    }";

fn game(text: &str) -> Folder {
    Folder::with(&[("game.rs", text)])
}

#[test]
fn roll_shows_properties() {
    let roll = |words| game(GAME).out(&format!("roll game.rs --table Chest --seed 1 {words}"));
    assert_eq!(
        roll("--arg level=300"),
        "Sword x1 { Damage x7, Flaming x255, Socket x1 { Ruby x1 } }, Gold x2\n"
    );
    let socket = json!({ "name": "Socket", "quantity": 1, "properties": [{ "name": "Ruby", "quantity": 1 }] });
    assert_eq!(
        roll("--arg level=0 --json").parse::<Value>().unwrap(),
        json!([
            { "name": "Sword", "quantity": 1, "properties": [{ "name": "Damage", "quantity": 7 }, socket] },
            { "name": "Copper", "quantity": 1 },
        ])
    );
}

#[test]
fn odds_takes_a_target() {
    let folder = game("loot_table! { Sword { Damage(2d4), Flaming: 25% }: 1, Shield: 1 }");
    let odds = |target, format: &[&str]| {
        let mut command = folder.command("odds game.rs --item Shield --item");
        let output = command.arg(target).args(format).output().unwrap();
        let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        (output.status.code().unwrap(), text)
    };
    let target = "Sword { Flaming, Damage >= 7 }";
    let items = &odds(target, &["--json"]).1.parse::<Value>().unwrap()["items"];
    assert_eq!((&items[0]["name"], &items[0]["exact"]), (&json!("Shield"), &json!("1/2")));
    assert_eq!((&items[1]["name"], &items[1]["exact"]), (&json!(target), &json!("3/128")));
    assert!(odds(target, &[]).1.contains(&format!("{target}  2.344%")));
    assert!(odds(target, &["--csv"]).1.contains(&format!("\"{target}\",0.0234375,")));
    for slip in ["Swrod", "Sword { Flamming }", "Sword { Damage >= }"] {
        assert_eq!(odds(slip, &[]).0, 2, "{slip}");
    }
}

#[test]
fn simulate_and_the_report_take_every_kind() {
    let folder =
        game(&GAME.replace("Damage(7)", "Damage(2d4)").replace("Sword {", "Sword(0..=1) {"));
    let simulated = folder.out("simulate game.rs --table Chest --arg level=-1");
    assert!(
        simulated.contains("25%") && simulated.ends_with("surprising rows: 0\n"),
        "{simulated}"
    );
    let page = folder.saved("game.rs");
    for words in [
        "rolls every entry, for at most 2 stacks",
        "takes the first entry that passes",
        "\"key\":\"Sword.Damage\"",
    ] {
        assert!(page.contains(words), "{words}");
    }
}

#[test]
fn a_link_that_rustc_would_refuse_is_refused() {
    for (from, to, complaint) in [
        ("(level, true)", "(level)", "`Affix` takes 2 arguments, but is given 1"),
        ("(level, true)", "(level, 1)", "`Affix` takes a `bool` for `hot`"),
        ("hot: bool)", "hot: bool, biome: Biome)", "has the enum parameter `biome`"),
        ("Flaming(level) if hot", "Many[62] => table!<A: 1>", "limit of 64 properties on a stack"),
    ] {
        let ran = game(&GAME.replace(from, to)).run("roll game.rs -t Chest -s 1 --arg level=1");
        assert!(ran.status == 1 && ran.err.contains(complaint), "{to}: {}", ran.err);
    }
}

const ZOMBIE: &str = "
    struct Zombie { Worn(2) { Damage(1..=2), Wet: 10% } => all!<Shirt { Torn: 50% }, Feet => Shoes> }
    enum Shoes { Boots: 1, Nothing: 3 }";

#[test]
fn export_lists_what_an_entry_adds_to_the_stacks_of_its_table() {
    let text = Folder::with(&[("game.loot", ZOMBIE)]).out("export game.loot --table Zombie --json");
    for expected in [
        "Shirt { Torn }",
        "Shirt { Wet }",
        "Boots { Damage }",
        "stacks multiplied by 2, with this entry's properties, from a roll of Zombie.Worn",
    ] {
        assert!(text.contains(expected), "{expected} is not in {text}");
    }
    assert!(!text.contains("Boots { Torn }"), "{text}");
}

#[test]
fn diff_tells_an_entrys_braces_from_its_table() {
    let new = ZOMBIE.replace("Wet: 10%", "Wet: 20%").replace("Torn: 50%", "Torn: 25%");
    let folder = Folder::with(&[("old.loot", ZOMBIE), ("new.loot", &new.replace("(2)", "(3)"))]);
    let lines = folder.lines("diff old.loot new.loot");
    for expected in [
        "Worn: quantity 2 -> 3",
        "Worn.Shirt.Torn: odds 50% -> 25%",
        "Worn.Wet: odds 10% -> 20%",
        "Boots 25% 25% same 0.5 0.75 +50%",
        "Worn.Shirt { Torn } 50% 25% -50% 0.5 0.25 -50%",
        "Worn { Wet } 10% 20% +100% 0.1 0.2 +100%",
    ] {
        assert!(lines.contains(&expected.into()), "{expected} is not in {lines:#?}");
    }
}

#[test]
fn a_property_is_found_whatever_characters_its_names_have() {
    for name in ["ดาบที่", "Fe\u{301}e", "No\u{a0}break", "Heart \u{2764}\u{fe0f}", "a\\b \"c\""]
    {
        let text =
            format!("struct T {{ #[pity(by = 3)] Egg: 10%, {name:?} {{ {name:?}: 20% }}: 50% }}");
        let folder = Folder::with(&[("game.loot", &text)]);
        let export = &folder.json("export game.loot")["tables"][0];
        assert_eq!(export["properties"][0]["exact"], "1/10", "{}", export["gaps"]);

        let server = folder.serve("game.loot");
        let rate = |pairs: &[(&str, &str)]| {
            let mut query = form_urlencoded::Serializer::new(String::new());
            server.ask(&format!("rate?table=T&{}", query.extend_pairs(pairs).finish()))
        };
        let offered = &rate(&[("item", name)])["properties"][0];
        assert_eq!(rate(&[("item", name), ("with", offered.as_str().unwrap())])["chance"], "10%");
    }
}
