use std::io::{BufRead, BufReader};
use std::process::Stdio;

use loot_table::{LootRng, loot_table};
use serde_json::{Value, json};

use crate::{Folder, HOSTILE, LOOT};

const MANIFEST: (&str, &str) = ("Cargo.toml", "[package]\nname = \"game\"");

#[test]
fn check_searches_the_package_and_reports_everything() {
    let folder = Folder::with(&[
        MANIFEST,
        (
            "src/main.rs",
            "fn main() {}\nloot_table! { Coin: 1, Never: 0%, assert chance(Loot, Coin) < 50%; }",
        ),
        ("assets/loot.csv", "table,name,weight\nT,A,1\nT,A,1"),
        ("assets/settings.json", r#"{ "volume": 3 }"#),
        ("target/old.rs", "loot_table! { Stale: -1 }"),
    ]);
    let ran = folder.run("check");
    assert_eq!(
        (ran.status, ran.out.as_str()),
        (1, "checked 2 tables in 2 files: 1 error, 2 warnings\n")
    );
    for complaint in [
        "main.rs:2:42: assertion failed: `chance(Loot, Coin)` is 1 (100%)",
        "table `Loot`, entry `Never`: this entry can never drop, because its chance is 0%",
        "loot.csv, row 3, column B: table `T`, entry `A`: this repeats",
    ] {
        assert!(ran.err.contains(complaint), "{}", ran.err);
    }
    assert_eq!(folder.run("check assets").status, 0, "warnings do not fail");
}

#[test]
fn misuse_exits_with_2_and_faults_with_1() {
    let folder = Folder::with(&[("loot.json", LOOT), ("bad.json", "{")]);
    for (words, status, complaint) in [
        ("odds missing.json", 2, "cannot read missing.json"),
        ("odds loot.json", 2, "choose a table with `--table`"),
        ("odds loot.json --table Chets", 2, "did you mean `Chest`?"),
        ("odds loot.json --table Mine", 2, "add --arg luck=.. --arg deep=.."),
        ("odds loot.json --table Mine --arg luck=1 --arg deep=3", 2, "takes `true` or `false`"),
        ("odds loot.json --table Gem --csv --json", 2, "cannot be used with"),
        ("roll loot.json --table Mine --arg luck=0..=3", 2, "only `odds` and `export`"),
        ("odds loot.json --table Mine --arg luck=3..=1", 2, "lowest value first"),
        ("odds loot.json --table Mine --arg luck=1..", 2, "two integers"),
        ("odds loot.json --table Mine --arg luck=0..=99999999999", 2, "at most 10,000"),
        ("odds loot.json --table Mine --arg luck=0..6000 --arg deep=true,false", 2, "multiply"),
        ("odds loot.json --table Mine --arg luck=1 --arg deep=true,3", 2, "`true` or `false`"),
        ("odds loot.json --table Gem --values absent.csv", 2, "absent.csv: cannot read"),
        ("sources loot.json --item Rubby", 2, "did you mean `Ruby`?"),
        ("export loot.json --table Chets", 2, "did you mean `Chest`?"),
        ("report loot.json -o loot.json", 2, "holds tables"),
        ("check", 2, "no Cargo package"),
        ("odds bad.json --table Gem", 1, "not valid JSON"),
        ("diff loot.json bad.json", 1, "not valid JSON"),
    ] {
        let ran = folder.run(words);
        assert!(
            ran.status == status && ran.err.contains(complaint),
            "{words}: {} {}",
            ran.status,
            ran.err
        );
        assert!(ran.out.is_empty() && !ran.err.contains('\x1b'), "{words}");
    }
}

#[test]
fn a_mistyped_argument_is_misuse_and_a_spare_one_a_warning() {
    let folder = Folder::with(&[("t.csv", "table,params,name,weight\nT,luck: i32,Gem,1")]);
    for (args, status, complaint) in [
        ("lukc=50", 2, "error: `T` has no parameter `lukc`: did you mean `luck`?\n"),
        ("luck=1 --arg lukc=5", 0, "warning: `T` has no parameter `lukc`: did you mean `luck`?\n"),
        ("luck=1 --arg depth=5", 0, "warning: `T` has no parameter `depth`\n"),
    ] {
        let ran = folder.run(&format!("odds t.csv --arg {args}"));
        assert_eq!((ran.status, ran.err.as_str()), (status, complaint));
    }
}

#[test]
fn a_table_is_suggested_by_the_end_of_its_name() {
    let sheet =
        "table,name,weight\nblocks/deep_diamond_ore,A,1\nblocks/diamond_ore,A,1\nzombie,A,1";
    let folder = Folder::with(&[("t.csv", sheet)]);
    for name in ["diamond_ore", "Diamond_Ore", "daimond_ore", "minecraft:ores/diamond_ore"] {
        let ran = folder.run(&format!("odds t.csv --table {name}"));
        assert!(ran.err.contains("did you mean `blocks/diamond_ore`?"), "{name}: {}", ran.err);
    }
}

#[test]
fn the_json_and_csv_of_odds_are_frozen() {
    let folder = Folder::with(&[(
        "t.csv",
        "table,params,name,weight,quantity,pity_by\nT,luck: i32,Gem,1/4,3,2\nT,,Nothing,rest,,",
    )]);
    let mut item = json!({ "name": "Gem", "chance": 4.0 / 7.0, "exact": "4/7", "mean_quantity": 12.0 / 7.0, "mean_stacks": 4.0 / 7.0, "base_chance": 0.25 });
    let mut pity = item.clone();
    let waits = json!({ "path": ["Gem"], "mean_wait": 1.75, "worst_case": 2, "rolls_for_50": 2, "rolls_for_90": 2, "rolls_for_99": 2 });
    pity.as_object_mut().unwrap().extend(waits.as_object().unwrap().clone());
    (item["min_quantity"], item["max_quantity"]) = (json!(3), json!(3));
    let expected = json!({ "table": "T", "args": { "luck": 3 }, "items": [item], "pity": [pity], "nothing": 3.0 / 7.0 });
    let reparsed = |text: &str| serde_json::from_str::<Value>(text).unwrap();
    assert_eq!(
        reparsed(&folder.out("odds t.csv --arg luck=3 --json")),
        reparsed(&expected.to_string())
    );
    assert_eq!(
        folder.out("odds t.csv --arg luck=3 --csv --without-pity"),
        "name,chance,one_in,mean_quantity,mean_stacks,base_chance\nGem,0.25,4,0.75,0.25,0.25\n"
    );
}

#[test]
fn odds_print_with_bars_and_pity_figures() {
    let printed = Folder::with(&[("loot.json", LOOT)]).out("odds loot.json --table Wyrm");
    let words = printed.split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(words.contains("Wyrm bones 100% 100% 1 in 1 1 ████"), "{printed}");
    assert!(words.contains("Wyrm egg 1% ") && words.ends_with(" 80"), "{printed}");
}

#[test]
fn odds_follow_a_path_into_another_invocation() {
    let folder = Folder::with(&[
        MANIFEST,
        ("src/main.rs", "loot_table! { Jewel: 1 => gems::Gem, Coin: 3 }"),
        ("src/gems.rs", "loot_table::loot_table! { pub enum Gem { Ruby: 1, Opal: 1 } }"),
    ]);
    assert!(folder.out("odds src/main.rs --csv").contains("\nRuby,0.125,"));
}

#[test]
fn roll_tells_the_seed_that_it_picks() {
    let folder = Folder::with(&[("loot.json", LOOT)]);
    let words = "roll loot.json --table Wyrm -n 20 --json -q";
    let [first, second] = [(); 2].map(|()| folder.run(words));
    let seed = first.err.trim().strip_prefix("note: rolling with ").unwrap();
    assert_eq!(folder.out(&format!("{words} {seed}")), first.out);
    assert_ne!(first.out, second.out);
}

#[test]
fn roll_gives_the_very_drops_of_the_game() {
    loot_table! { Gold(1..=500): 6, #[pity(by = 4)] Rare: 1 => all!<Bow, Arrow(5..=9)>, Nothing: 1 }
    let folder = Folder::with(&[("loot.rs", include_str!("commands.rs"))]);
    for (flags, mut rng) in
        [("", LootRng::new(42)), (" --key chest:7", LootRng::keyed(42, "chest", 7))]
    {
        let mut pity = LootPity::default();
        let printed = folder.out(&format!("roll loot.rs --seed 42 -n 50 --json{flags}"));
        let stack = |(name, quantity)| json!({ "name": name, "quantity": quantity });
        let expected: Vec<Value> =
            (0..50).map(|_| Loot::roll(&mut rng, &mut pity).items().map(stack).collect()).collect();
        assert_eq!(
            printed.lines().map(|line| line.parse().unwrap()).collect::<Vec<Value>>(),
            expected
        );
    }
}

#[test]
fn simulate_sets_counts_beside_the_odds() {
    let printed =
        Folder::with(&[("loot.json", LOOT)]).out("simulate loot.json --table Gem -n 25000");
    let jade: Vec<_> = printed.lines().nth(1).unwrap().split_whitespace().collect();
    assert_eq!([jade[0], jade[3]], ["Jade", "50%"]);
    assert!((12_000..13_000).contains(&jade[1].replace(',', "").parse().unwrap()));
    assert!(printed.ends_with("25,000 rolls with seed 0; surprising rows: 0\n"));
}

#[test]
fn names_stay_text() {
    let folder = Folder::with(&[("loot.json", HOSTILE)]);
    assert!(folder.out("odds loot.json --csv").contains("\n'=1+1,"));
    let markdown = folder.out("odds loot.json --markdown");
    assert!(markdown.contains(r"| a\|b \*c\* ") && markdown.contains(r"\<img"), "{markdown}");
    assert!(folder.out("odds loot.json").contains(r"\u{1b}[31m"));
    assert!(!folder.out("report loot.json -o -").contains("<img"));
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let folder = Folder::with(&[("loot.json", LOOT)]);
    let mut command = folder.command("roll loot.json --table Gem --seed 1 -n 100000000");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &b""[..]));
}
