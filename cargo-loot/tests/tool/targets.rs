//! `--item 'A | B'`, `--without`, `simulate --item`, and what `or_better` promises.

use serde_json::json;

use crate::Folder;

fn game() -> Folder {
    let text = r#"
        enum Pull {
            #[pity(by = 20)] Five: 1%,
            #[pity(by = 5, or_better = [Five])] Four { Shiny: 50% }: 10%,
            Three: rest,
        }
        enum Chest { A: 1, B: 1, "A|B": 4, Rare: 2 => table!<Crown: 1> }
    "#;
    Folder::with(&[("game.loot", text)])
}

#[test]
fn a_name_with_a_bar_wins_over_alternatives() {
    let odds = game().json("odds game.loot -t Chest --item A|B --item B|A --item A|B|Crown");
    assert_eq!([0, 1, 2].map(|at| &odds["items"][at]["exact"]), ["1/2", "1/4", "3/4"]);
}

#[test]
fn a_source_needs_one_alternative_and_each_needs_a_source() {
    let text = game().out("sources game.loot --item Crown|Five");
    assert!(text.contains("Chest") && text.contains("Pull"), "{text}");
    let ran = game().run("sources game.loot --item Crown|Fiv");
    assert!(ran.status == 2 && ran.err.contains("did you mean `Five`?"), "{}", ran.err);
}

#[test]
fn every_command_about_a_table_leaves_items_out() {
    let (game, table) = (game(), "game.loot -t Chest --without Crown --without A|B");
    assert_eq!(game.json(&format!("odds {table} --item A"))["items"][0]["exact"], "1/2");
    assert_eq!(game.json(&format!("collect {table} --item A"))["mean_rolls"], 2.0);
    assert!(
        game.out(&format!("roll {table} -s 1 -n 50"))
            .lines()
            .all(|it| ["A x1", "B x1"].contains(&it))
    );
    let lines = game.lines(&format!("simulate {table} -n 50 --item B|A"));
    assert!(lines[1].starts_with("B|A 50 100% 100%"), "{lines:?}");

    let ran = game.run("odds game.loot -t Chest --without Crwn");
    assert!(ran.status == 2 && ran.err.contains("did you mean `Crown`?"), "{}", ran.err);
}

#[test]
fn simulate_counts_what_has_no_exact_odds() {
    let text = "struct Hoard { Gold(1 + max(1d60000 * 1d60000, 7)) { Shiny: 100% } }";
    let game = Folder::with(&[("game.loot", text)]);
    for (flags, row) in [("", "Gold 20 100%"), (" --item Gold{Shiny}", "Gold{Shiny} 20 100%")] {
        let lines = game.lines(&format!("simulate game.loot -n 20{flags}"));
        assert!(
            lines[1].starts_with(row) && lines[3].contains("no exact odds beside them: "),
            "{lines:?}"
        );
    }
}

#[test]
fn an_export_states_the_worst_case_for_an_entry_or_better() {
    let (game, words) = (game(), "export game.loot -t Pull");
    let promise = &game.json(words)["tables"][0]["or_better"][0];
    assert_eq!(json!([promise["paths"], promise["worst_case"]]), json!([[["Four"], ["Five"]], 5]));
    assert!(
        game.lines(words).iter().any(|it| it.starts_with("Four | Five 11%") && it.ends_with(" 5"))
    );
    assert!(game.out(&format!("{words} --markdown")).contains(r"| Four \| Five | 11% |"));
    let csv = game.out(&format!("{words} --csv"));
    let row: Vec<_> =
        csv.lines().find(|it| it.contains(",or_better,")).unwrap().split(',').collect();
    assert_eq!([row[2], row[10]], ["Four | Five", "5"]);
}
