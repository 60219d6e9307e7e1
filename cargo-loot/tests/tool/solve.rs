//! `solve`.

use loot_table::Tables;
use loot_table::odds::Odds;
use num_traits::ToPrimitive;

use crate::Folder;
use crate::reference::game::{self, Game, Kind};
use crate::reference::generate::games;
use crate::reference::naive::outcomes;
use crate::reference::setup::Setup;

/// What to write in place of the `?`, where `now` stands, after a check of what that gives.
#[track_caller]
fn solved(text: &str, now: &str, entry: &str, item: &str, goal: (u32, u32)) -> String {
    let folder = Folder::with(&[("t.loot", &text.replace('?', now))]);
    let (hits, tries) = goal;
    let answer = folder
        .json(&format!("solve t.loot -t T --entry {entry} --item {item} --chance {hits}/{tries}"));
    let write = answer["write"].as_str().unwrap();
    let tables = Tables::builder().text("t.loot", text.replace('?', write)).build().unwrap();
    let chance = Odds::of(tables.get("T").unwrap()).rate(item).unwrap().chance.to_f64();
    assert!((chance - answer["chance"].as_f64().unwrap()).abs() < 1e-12);
    assert!(
        (chance * f64::from(tries) - f64::from(hits)).abs() <= 1e-3 * f64::from(hits),
        "{chance}"
    );
    write.into()
}

#[test]
fn the_answer_is_short_and_gives_the_chance_once_written() {
    let egg = |text, now, entry| solved(text, now, entry, "Egg", (1, 600));
    assert_eq!(egg("enum T { Egg: ?, Junk: 5990 }", "1", "Egg"), "10");
    assert_eq!(egg("enum T { Egg: ?, Junk: 5990 }", "0", "Egg"), "10");
    assert_eq!(egg("enum T { Egg: 1, Junk: ? }", "9", "Junk"), "599");
    assert_eq!(egg("struct T { Egg: ?, Gold }", "1%", "Egg"), "1/600");
    assert_eq!(
        egg("struct T { Rare: 1/30 => R } enum R { Egg: ?, Nothing: rest }", "1%", "Rare.Egg"),
        "5%"
    );
    assert_eq!(egg("struct T { Rare[3] => table!<Egg: ?, Junk: 1000> }", "1", "Egg"), "0.556");
    assert_eq!(solved("enum T { A: ?, B: 12%, Nothing: rest }", "1%", "A", "A", (88, 100)), "88%");
    assert_eq!(solved("enum T { A: ?, B: 1 }", "1", "A", "A", (0, 1)), "0");
}

#[test]
fn pity_is_allowed_for() {
    assert_eq!(solved("enum T { #[pity(by = 2)] A: ?, B: rest }", "9%", "A", "A", (2, 3)), "50%");
    assert_eq!(solved("enum T { #[pity(steady)] A: ?, B: rest }", "9%", "A", "A", (1, 7)), "1/7");
    solved(
        "enum T { #[pity(from = 74, step = 6%, by = 90)] A: ?, B: rest }",
        "0.6%",
        "A",
        "A",
        (1, 50),
    );
}

#[test]
fn what_cannot_be_reached_or_found_is_said() {
    let text = "enum T { #[pity(by = 10)] A: 1%, B: 50%, C: rest } assert chance(T, A) < 20%;
        struct U { X => table!<A: 1, B: 1>, Y => table!<A: 50%, C: 50%> }";
    let folder = Folder::with(&[("t.loot", text)]);
    for (words, status, part) in [
        (
            "T --entry A --item A --chance 1%",
            1,
            "no odds of `A` give `A` a chance of 1%: they give from 10% to 50",
        ),
        ("U --entry X.A --item C --chance 1%", 1, "it stays at 50%"),
        ("U --entry Y.A --item C --chance 1%", 1, "the chances total"),
        ("T --entry C --item A --chance 1%", 2, "`C` has no plain number"),
        ("U --entry A --item A --chance 1%", 2, "`A` is in both `U.X` and `U.Y`"),
        ("U --entry X.Z --item A --chance 1%", 2, "`U` has no entry `X.Z`"),
        ("T --entry A --item A --chance 0.5", 2, "like `1/600` or `0.5%`"),
        ("T --entry A --item A --chance 15% --pity T.A=3", 2, "`--pity` does not change"),
        ("T --entry A --item A --chance 30%", 0, "chance(T, A)"),
    ] {
        let ran = folder.run(&format!("solve t.loot -t {words}"));
        assert!(ran.status == status && ran.err.contains(part), "{words}: {}", ran.err);
    }
}

#[test]
fn a_filter_and_alternatives_count() {
    let folder = Folder::with(&[("t.loot", "enum T { A: 1, B: 1, C: 4, D: 50 }")]);
    let answer = folder.json("solve t.loot --entry A --item A|B --without D --chance 50%");
    assert_eq!(answer["write"], "3");
}

#[test]
fn text_says_where_to_write_it() {
    let folder =
        Folder::with(&[("t.loot", "struct Wyrm { Rare: 10% => table!<Egg: 1, Scale: 118> }")]);
    assert_eq!(
        folder.out("solve t.loot --entry Rare.Egg --item Egg --chance 1/600"),
        "In `Wyrm.Rare`, give `Egg` the odds `2`.\n\
         `Egg` then drops at 0.1667% (1 in 600), and not at 0.08403% (1 in 1,190).\n"
    );
}

/// The reference works out the chance with other odds on a row, and again with those that are found.
#[test]
fn random_games_get_the_chance_that_the_reference_gives() {
    let chance = |game: &Game, item: &str| {
        let all = outcomes(game, game.root(), &Setup::default(), 200)?;
        let hits = all.iter().filter(|((stacks, _), _)| stacks.iter().any(|it| it.item == item));
        Some(hits.map(|(_, chance)| chance.to_f64().unwrap()).sum::<f64>())
    };
    let with_weight = |game: &Game, at: usize, tenths| {
        let mut game = game.clone();
        game.tables.last_mut().unwrap().table.rows[at].odds = game::Odds::Weight(tenths);
        game
    };
    let cases =
        games(22, false).filter(|game| game.root().kind == Kind::OneOf).filter_map(|game| {
            let rows = &game.root().rows;
            let is_alone = |name: &str| rows.iter().filter(|row| row.name == name).count() == 1;
            let at = rows.iter().position(|row| {
                matches!(row.odds, game::Odds::Weight(1..)) && is_alone(&row.name)
            })?;
            let item = game.items().into_iter().find(|item| {
                chance(&with_weight(&game, at, 70), item)
                    != chance(&with_weight(&game, at, 10), item)
            })?;
            Some((chance(&with_weight(&game, at, 70), &item)?, at, item, game))
        });
    for (goal, at, item, game) in cases.take(12) {
        let folder = Folder::with(&[("game.json", &game.json())]);
        let mut command = folder.command("solve game.json --without-pity --json --arg luck=0 --arg deep=false --arg biome=Plains");
        let (entry, goal_text) = (&game.root().rows[at].name, format!("{goal}/1"));
        command.args([
            "-t",
            &game.root_name(),
            "--entry",
            entry,
            "--item",
            &item,
            "--chance",
            &goal_text,
        ]);
        let output = command.output().unwrap();
        let answer: serde_json::Value =
            serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{output:?}"));
        let found = answer["chance"].as_f64().unwrap();
        assert!((found - goal).abs() <= 1e-3 * goal, "{answer} in {}", game.json());
        let tenths = answer["write"].as_str().unwrap().parse::<f64>().unwrap() * 10.0;
        let written = chance(&with_weight(&game, at, tenths.round() as u64), &item).unwrap();
        assert!((written - found).abs() < 1e-12, "{answer} in {}", game.json());
    }
}
