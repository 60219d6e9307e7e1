//! `total`, and `--pity`.

use serde_json::json;

use crate::Folder;

fn game() -> Folder {
    Folder::with(&[("game.loot", "enum Chest { #[pity(by = 2)] Gem: 50%, Coin(5): 1 }")])
}

#[test]
fn text_gives_the_mean_the_percentiles_and_the_chance() {
    assert_eq!(
        game().lines("total game.loot --item Coin --rolls 3 --at-least 10").join("\n"),
        "The total of `Coin` in 3 rolls of `Chest`, from fresh pity:\n\nPlayers Total\n\
         On average 5.625\n1% get at most 0\n10% get at most 0\n50% get at most 5\n\
         90% get at most 10\n99% get at most 10\n\nStandard deviation: 2.997\n\
         Chance of at least 10: 25%"
    );
}

#[test]
fn json_has_every_figure() {
    let answer = game().json("total game.loot --item Gem --rolls 4 --without-pity");
    assert_eq!(answer["percentiles"], json!({ "1": 0, "10": 1, "50": 2, "90": 3, "99": 4 }));
    let figures = ["mean", "deviation", "at_least"].map(|key| &answer[key]);
    assert_eq!(json!(figures), json!([2.0, 1.0, null]));
}

#[test]
fn commands_start_from_the_given_counters_and_say_so() {
    // A count past the guarantee is due at once.
    let (game, from) = (game(), "game.loot --pity Chest.Gem=7");
    let total = game.json(&format!("total {from} --item Gem --rolls 1 --at-least 1"));
    assert_eq!(total["at_least"], 1.0);
    assert_eq!(total["starting_from"], json!({ "Chest.Gem": 7 }));
    let text = game.lines(&format!("collect {from} --item Gem"));
    assert_eq!(text[0], "To collect 1 of `Gem` from `Chest`, from Chest.Gem=7:");
    assert_eq!(text[3], "On average 1");
    let pity = &game.json(&format!("odds {from}"))["pity"][0];
    assert_eq!(
        json!([pity["next_chance"], pity["worst_case"], pity["exact"]]),
        json!([1.0, 1, "2/3"])
    );
    assert_eq!(game.json(&format!("odds {from} --item Coin"))["items"][0]["next_chance"], 0.0);
    for seed in 0..4 {
        assert_eq!(game.out(&format!("roll {from} --seed {seed}")), "Gem x1\n");
    }
}

#[test]
fn counters_that_cannot_be_used_are_misuse() {
    for (words, message) in [
        ("odds game.loot --pity Chest.Gen=1", "did you mean `Chest.Gem`?"),
        ("odds game.loot --pity Gem=1", "did you mean `Chest.Gem`?"),
        ("odds game.loot --pity Luck=1", "it has `Chest.Gem`"),
        ("odds game.loot --pity Chest.Gem=-1", "a whole number"),
        ("odds game.loot --pity Chest.Gem=1 --without-pity", "cannot be used with"),
        ("odds game.loot --pity Chest.Gem=1 --csv", "the long run"),
        ("simulate game.loot --pity Chest.Gem=1", "the long run"),
    ] {
        let ran = game().run(words);
        assert!(ran.status == 2 && ran.err.contains(message), "{words}: {}", ran.err);
    }
}
