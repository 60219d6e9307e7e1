//! `cargo loot odds` in each of its formats.

use serde_json::{Value, json};

use crate::Folder;

const BANNER: &str = "loot_table! { pity Luck; enum Banner {
    #[pity(by = 90)] FiveStar: 0.6% => table!<#[pity(by = 2)] Featured: 1, Standard: 1>,
    #[pity(by = 10)] FourStar: 5.1% => table!<#[pity(by = 2)] Featured: 1, Standard: 1>,
    ThreeStar: rest,
} }";

#[test]
fn entries_with_pity_and_one_name_each_have_a_row() {
    let folder = Folder::with(&[("banner.rs", BANNER)]);
    let document: Value = serde_json::from_str(&folder.out("odds banner.rs --json")).unwrap();
    let pity = document["pity"].as_array().unwrap();
    let paths: Value = pity.iter().map(|entry| entry["path"].clone()).collect();
    assert_eq!(
        paths,
        json!([["FiveStar"], ["FourStar"], ["FiveStar", "Featured"], ["FourStar", "Featured"]])
    );
    assert_eq!((&pity[2]["name"], &pity[2]["worst_case"]), (&json!("Featured"), &json!(180)));

    for (flag, end) in [("", " 180"), (" --markdown", "| 180 |")] {
        let printed = folder.out(&format!("odds banner.rs{flag}")).replace('\\', "");
        let row = printed.lines().find(|line| line.contains("FiveStar.Featured")).unwrap();
        assert!(row.ends_with(end) && printed.contains("FourStar.Featured"), "{printed}");
        assert!(printed.contains("Without pity"), "{printed}");
    }
    let csv = folder.out("odds banner.rs --csv");
    let row = csv.lines().find(|line| line.starts_with("Banner.FiveStar.Featured,")).unwrap();
    assert_eq!(row.split(',').nth(8), Some("180"));
}

#[test]
fn csv_has_the_figures_of_pity_after_those_of_items() {
    let sheet = "table,name,weight,pity_by\nT,Gem,0,2\nT,Nothing,1,";
    assert_eq!(
        Folder::with(&[("t.csv", sheet)]).out("odds t.csv --csv"),
        "name,chance,one_in,mean_quantity,mean_stacks,base_chance,\
         kind,mean_wait,worst_case,rolls_for_50,rolls_for_90,rolls_for_99\n\
         Gem,0.5,2,0.5,0.5,0,item,,,,,\n\
         T.Gem,0.5,2,0.5,0.5,0,pity,2,2,2,2,2\n"
    );
}

#[test]
fn csv_alters_only_a_name_that_starts_like_a_formula() {
    let table = r#"loot_table! { "Sword, +2": 1, "Axe; +2": 1, "+2 Bow": 1, "Half-elf": 1 }"#;
    let csv = Folder::with(&[("t.rs", table)]).out("odds t.rs --csv");
    let names: Vec<_> = csv.lines().skip(1).map(|row| row.split(",0.25").next().unwrap()).collect();
    assert_eq!(names, [r#""Sword, +2""#, r#""Axe; +2""#, "'+2 Bow", "Half-elf"]);
}

#[test]
fn endless_paths_are_cut_short_with_a_warning() {
    let level = |at| format!("T{at},Left,1,T{0},\nT{at},Right,1,T{0},\n", at + 1);
    let levels: String = (0..40).map(level).collect();
    let sheet = format!("table,name,weight,subtable,pity_by\n{levels}T40,Gem,1,,2\nT40,Rock,1,,");
    let ran = Folder::with(&[("t.csv", &sheet)]).run("odds t.csv --table T0");
    assert!(ran.status == 0 && ran.err.contains("only the shortest are listed"), "{}", ran.err);
    assert!(ran.out.contains(&format!("{}Gem", "Left.".repeat(40))), "{}", ran.out);
}

const MINE: &str = "loot_table! { enum Mine(luck: u8, deep: bool) {
    Gem(1..=3): (1 + luck), Stone: 1 if deep, Nothing: 3,
} }";

fn mine() -> Folder {
    Folder::with(&[("t.rs", MINE), ("prices.csv", "name,value\nGem,6")])
}

#[test]
fn worth_comes_with_its_items_and_those_that_have_no_price() {
    let words = "odds t.rs --arg luck=3 --arg deep=true --values prices.csv";
    let document = mine().json(words);
    // Half of the rolls are worth 6, 12 or 18, so the mean square is 84.
    let value = &document["value"];
    assert_eq!((&value["mean"], &value["unpriced"]), (&json!(6.0), &json!(["Stone"])));
    assert!((value["deviation"].as_f64().unwrap() - 48f64.sqrt()).abs() < 1e-9);
    assert_eq!(value["items"], json!([{ "name": "Gem", "price": 6.0, "mean": 6.0 }]));

    let printed = mine().lines(words).join("\n");
    for line in [
        "Gem 50% 1 in 2 1 1 to 3 █",
        "Chance of nothing: 37.5%",
        "Worth of a roll: 6 on average, with a deviation of 6.928",
        "Gem 6 6 100%",
        "for want of a price (1 item): Stone",
    ] {
        assert!(printed.contains(line), "{line}: {printed}");
    }
    let csv = mine().out(&format!("{words} --csv"));
    assert!(csv.contains("\nGem,0.5,2,1,0.5,0.5,item,,,,,,1,2,1,3,6,6,,,\n"), "{csv}");
    assert!(csv.contains(",no price\n") && csv.contains(",value,"), "{csv}");
}

#[test]
fn a_sweep_is_the_usual_answer_at_each_set_of_arguments() {
    let folder = mine();
    let single =
        |(luck, deep)| folder.json(&format!("odds t.rs --arg luck={luck} --arg deep={deep}"));
    assert_eq!(
        folder.json("odds t.rs --arg luck=0..2 --arg deep=false,true"),
        json!([(0, false), (0, true), (1, false), (1, true)].map(single))
    );
    assert_eq!(
        folder.json("odds t.rs --arg luck=1..=1 --arg deep=true"),
        json!([single((1, true))])
    );

    let words = "odds t.rs --arg deep=true --arg luck=0,3";
    assert_eq!(
        folder.lines(words),
        ["luck Gem Gem mean Stone Nothing", "0 20% 0.4 20% 60%", "3 50% 1 12.5% 37.5%"]
    );
    assert!(folder.out(&format!("{words} --markdown")).contains("| 3 | 50% | 1 | 12.5% | 37.5% |"));
    let csv = folder.out(&format!("{words} --csv"));
    assert!(csv.starts_with("luck,name,chance,") && csv.contains("\n3,Stone,0.125,"), "{csv}");
}
