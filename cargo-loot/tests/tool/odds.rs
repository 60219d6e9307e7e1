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
