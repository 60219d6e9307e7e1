//! `collect`.

use serde_json::{Value, json};

use crate::Folder;

fn game() -> Folder {
    Folder::with(&[("game.loot", "enum Chest { #[pity(by = 2)] Gem: 50%, Coin(5): 1, Relic: 0 }")])
}

#[test]
fn text_gives_the_mean_the_milestones_and_the_guarantee() {
    let text = game().out("collect game.loot --item Gem --copies 2 --within 3");
    let lines: Vec<_> =
        text.lines().map(|it| it.split_whitespace().collect::<Vec<_>>().join(" ")).collect();
    assert_eq!(
        lines.join("\n"),
        "To collect 2 of `Gem` from `Chest`, from fresh pity:\n\nPlayers Rolls\nOn average 3\n\
         50% finish by 3\n90% finish by 4\n99% finish by 4\nAll finish by 4\n\nWithin rolls Chance\n3 75%"
    );
}

#[test]
fn json_counts_quantities() {
    let words = "collect game.loot --item Coin --copies 10 --without-pity --json";
    let answer: Value = game().out(words).parse().unwrap();
    assert!((answer["mean_rolls"].as_f64().unwrap() - 4.0).abs() < 1e-9);
    let keys = ["rolls_for_50", "rolls_for_90", "rolls_for_99", "worst_case"];
    assert_eq!(json!(keys.map(|key| &answer[key])), json!([3, 7, 11, null]));
}

#[test]
fn an_item_that_never_drops_is_named_and_an_unknown_one_is_misuse() {
    let words = "collect game.loot --item Gem --item Relic";
    assert!(game().out(words).ends_with("never\n\n`Relic` can never drop.\n"));
    let answer: Value = game().out(&format!("{words} --json")).parse().unwrap();
    assert_eq!([&answer["mean_rolls"], &answer["rolls_for_50"]], [&Value::Null; 2]);
    let ran = game().run("collect game.loot --item Gen");
    assert!(ran.status == 2 && ran.err.contains("did you mean `Gem`?"), "{}", ran.err);
}
