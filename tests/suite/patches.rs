//! Patches: the same game as one edited by hand, and errors that name the patch.

use loot_table::odds::Odds;
use loot_table::{LootRng, PityMap, Tables, TablesBuilder};
use rand::RngExt;
use serde_json::{Value, json};

use crate::folders::Folder;
use crate::reference::game::{Game, Kind, Row};
use crate::reference::generate::{Size, args, games_of_size};
use crate::split_games::{drops, fractions};
use crate::support::{scaled, scripted, stacks};

/// Edits one table of `game` by hand, and gives the name and the text of a patch that does the same.
fn edit(game: &mut Game, rng: &mut LootRng) -> (&'static str, String) {
    let index = rng.random_range(0..game.tables.len());
    let table = game.tables[index].table.clone();
    let mut any_row = || table.rows[rng.random_range(0..table.rows.len())].clone();
    let (removed, copied) = (any_row(), any_row());
    let mut added = vec![Row { name: format!("Extra{}", table.rows.len()), pity: None, ..copied }];
    added.retain(|row| row.item().is_some() || row.inner().is_some());
    // A name that an inline table also has can only be changed, and not removed.
    let mut inner = table.with_inline_tables().into_iter().skip(1).flat_map(|it| &it.rows);
    if rng.random_bool(0.7) || inner.any(|row| row.name == removed.name) {
        added.extend(table.rows.iter().filter(|row| row.name == removed.name).cloned());
    }

    let mut only_added = game.clone();
    only_added.tables[index].table.rows.clone_from(&added);
    let rows = &mut game.tables[index].table.rows;
    let keeps_last = table.kind == Kind::First && rows.last().unwrap().name != removed.name;
    rows.retain(|row| row.name != removed.name);
    let end = rows.len() - usize::from(keeps_last);
    rows.splice(end..end, added.clone());

    let name = format!("T{index}");
    if rng.random() {
        let rows = Vec::from_iter(added.iter().map(|row| game.row_in_loot(row))).join(", ");
        return ("mod.loot", format!("patch {name} {{ remove {:?}; {rows} }}", removed.name));
    }
    let file: Value = only_added.json_of(&[index]).parse().unwrap();
    let rows = ["one_of", "all_of", "first_of"]
        .into_iter()
        .find_map(|kind| file["tables"][&name].get(kind));
    (
        "mod.json",
        json!({ "patch": { name: { "remove": [removed.name], "add": rows } } }).to_string(),
    )
}

#[test]
fn a_patched_game_is_the_same_game_edited_by_hand() {
    let (mut rng, mut sound, mut broken) = (LootRng::new(5), 0, 0);
    for mut game in games_of_size(17, Size::Small).take(scaled(300)) {
        let mut builder = Tables::builder().text("game.json", game.json());
        let mut story = game.loot();
        for _ in 0..rng.random_range(1..=2) {
            if game.tables.iter().all(|named| !named.table.rows.is_empty()) {
                let (name, text) = edit(&mut game, &mut rng);
                story += &format!("\n{text}");
                builder = builder.patch_text(name, text);
            }
        }
        match (builder.build(), Tables::from_json(game.json())) {
            (Ok(patched), Ok(edited)) => {
                let (name, args) = (game.root_name(), args(&mut rng));
                let [patched, edited] =
                    [&patched, &edited].map(|tables| tables.get(&name).unwrap());
                assert_eq!(drops(patched, args), drops(edited, args), "{story}");
                assert_eq!(fractions(patched, args), fractions(edited, args), "{story}");
                sound += 1;
            }
            (Err(error), Err(_)) => {
                assert!(error.problems().iter().all(|it| it.patch().is_some()), "{error}\n{story}");
                broken += 1;
            }
            (patched, edited) => panic!("{patched:?}\n{edited:?}\n{story}"),
        }
    }
    assert!(sound > 60 && broken > 30, "{sound} and {broken}");
}

fn lake() -> TablesBuilder {
    let game = "
        const BAIT = 3;
        struct Trip(luck: u8) { Catch => Fish(luck), Shore => Shore }
        enum Fish(luck: u8) { #[pity(by = 3, reset_by = [Pike])] Koi: 1%, Pike: 9%, Cod: (BAIT + luck), Carp: 1 }
        first enum Shore { Pearl: 1/2, Sand }
        assert chance(Shore, Pearl) == 1/2;";
    Tables::builder().text("lake.loot", game)
}

fn chance(tables: &Tables, table: &str, item: &str) -> String {
    let mut odds = Odds::of(tables.get(table).unwrap()).arg("luck", 0).without_pity();
    odds.rate(item).unwrap().chance.fraction().unwrap()
}

#[test]
fn constants_sheets_and_folders_are_patches_too() {
    let bait = lake().patch_text("bait.loot", "const BAIT = 8;").build().unwrap();
    assert_eq!(chance(&bait, "Fish", "Cod"), "4/5");

    let sheet = lake().patch_text("shore.csv", "table,name,weight\nShore,Pearl,1\nShore,Kelp,3");
    assert_eq!(chance(&sheet.build().unwrap(), "Trip", "Kelp"), "3/4");

    let folder = Folder::new("patch", &[]);
    folder.write("a.loot", "patch Shore { Pearl: 1/4, Crabs: 1/3 => Crabs }");
    folder.write("b.loot", "enum Crabs { Crab: 1 } patch Shore { remove Pearl; }");
    let tables = lake().patch_path(&folder.0).build().unwrap();
    let chances = ["Pearl", "Crab", "Sand"].map(|item| chance(&tables, "Shore", item));
    assert_eq!(chances, ["1/4", "1/4", "1/2"]);
}

#[test]
fn an_error_names_the_patch_that_caused_it() {
    for (patch, words) in [
        ("patch Fish { Eel: 95% }", "100%"),
        ("patch Shore { Loop: 1/2 => Trip(1) }", "Shore"),
        ("patch Fish { remove Pike; }", "Pike"),
        ("enum Fish { Cod: 1 }", "Fish"),
        ("patch Fsh { Eel: 1 }", "did you mean `Fish`"),
        ("patch Fish { Eel: 1 => Eels }", "Eels"),
        ("patch Fish { Eel: }", "no odds"),
        ("assert chance(Shore, Pearl) == 1/3;", "1/2"),
    ] {
        let good =
            |builder: TablesBuilder| builder.patch_text("good.loot", "patch Trip { Sunburn: 1% }");
        let error = good(
            good(lake())
                .patch_text("bad.loot", patch)
                .patch_text("undo.loot", "patch Trip { remove Sunburn; }"),
        )
        .build()
        .unwrap_err();
        assert!(
            error.problems().iter().all(|it| it.patch() == Some("bad.loot")),
            "{patch}: {error}"
        );
        assert!(
            error.to_string().contains("bad.loot") && error.to_string().contains(words),
            "{patch}: {error}"
        );
    }
}

#[test]
fn a_lint_in_the_games_file_names_the_patch_that_caused_it() {
    let game = "
        const BOOTS = 3; const BONUS = 0;
        enum Fish { Cod: 6, Boot: (BOOTS), #[pity(by = 4)] Pearl: 10% }
        enum Mine(luck: u8 in 0..=9) { Gem: (luck + BONUS)%, Ore: 50%, Nothing: rest }
        enum Gift(event: bool) { Toy: 1 if event, Coal: 2 if event, Gem: 10%, Junk: rest }
        struct Offer { Cards[2 unique] => Tiers }
        enum Tiers { Low: 5 => Fish2, High: 1 => Fish2, Top: 1 } enum Fish2 { A: 1, B: 1 }
        struct Boss { #[pity(steady, counter = Luck)] Pet: 1% }";
    let with = |game: &str, patch| {
        let builder = Tables::builder().text("game.loot", game);
        let builder = builder.patch_text("before.loot", "patch Offer { Hat: 1% }");
        builder.patch_text("bad.loot", patch).patch_text("after.loot", "patch Offer { Cap: 1% }")
    };
    with(game, "const UNUSED = 1;").build().unwrap();
    for (patch, lint) in [
        ("patch Fish { Eel: 50 }", "pity_takes_from_rarer"),
        ("const BONUS = 45;", "cut_chance"),
        ("patch Gift { remove Coal; }", "weight_takes_rest"),
        ("patch Tiers { remove Top; }", "unique_takes_all"),
        ("struct Elite { #[pity(steady, counter = Luck)] Pet: 5% }", "unsteady_rate"),
    ] {
        let error = with(game, patch).build().unwrap_err();
        for problem in error.problems() {
            assert_eq!((problem.patch(), problem.warning_name()), (Some("bad.loot"), Some(lint)));
        }
    }
    // The game's own fault is no mod's, and what it allows stays allowed.
    let cut = game.replace("BONUS = 0", "BONUS = 45");
    let error = with(&cut, "const UNUSED = 1;").build().unwrap_err();
    assert_eq!(Vec::from_iter(error.problems().iter().map(|it| it.patch())), [None], "{error}");
    let allowed = format!("#![allow(loot::cut_chance)] {cut}");
    let error = with(&allowed, "patch Fish { Eel: 50 }").build().unwrap_err();
    let patches = Vec::from_iter(error.problems().iter().map(|it| it.patch()));
    assert_eq!(patches, [Some("bad.loot")], "{error}");
}

#[test]
fn the_game_itself_holds_no_patch() {
    let error = lake().text("more.loot", "patch Fish { Eel: 1 }").build().unwrap_err();
    assert!(error.to_string().contains("patch_path"), "{error}");
}

#[test]
fn pity_carries_on_through_mods_good_and_bad() {
    let (mut tables, mut pity) = (lake().build().unwrap(), PityMap::new());
    let mut cast = |tables: &Tables| {
        let roll = tables.get("Fish").unwrap().arg("luck", 0).pity(&mut pity);
        stacks(roll, &mut scripted(&[], u32::MAX))[0].0
    };
    let mut catches = vec![cast(&tables)];
    for patch in ["patch Fish { Eel: 1 }", "patch Fish { Eel: 200% }"] {
        tables = lake().patch_text("eels.loot", patch).build().unwrap_or(tables);
        catches.push(cast(&tables));
    }
    catches.push(cast(&tables));
    assert_eq!(catches, ["Carp", "Eel", "Koi", "Eel"]);
}
