//! `cargo loot list` and `sources`.

use serde_json::{Value, json};

use crate::Folder;

const GAME: &str = "
    mod gems { loot_table! { pub enum Gem { Ruby: 1, Opal: 3 } } }
    loot_table! {
        enum Rat { Jewel: 1 => gems::Gem, Tail: 1 }
        struct Vault(level: u8) cap 3 { Ruby(4) { Cut: 50% }: 50% if (level >= 37), Dust }
        struct Crab { Shell }
    }";

fn game() -> Folder {
    Folder::with(&[("game.rs", GAME)])
}

fn column(list: &Value, key: &str) -> Value {
    list.as_array().unwrap().iter().map(|row| row[key].clone()).collect()
}

#[test]
fn list_tells_who_rolls_each_table() {
    let tables = &game().json("list game.rs")["tables"];
    assert_eq!(column(tables, "name"), json!(["Gem", "Rat", "Vault", "Crab"]));
    assert_eq!(column(tables, "rolled_by"), json!([["Rat"], [], [], []]));
    assert_eq!(column(tables, "items"), json!([2, 3, 2, 1]));
    assert!(game().lines("list game.rs").contains(&"Vault 2 2 takes level: u8; cap 3".into()));
}

#[test]
fn sources_are_the_outermost_tables_at_arguments_that_let_the_item_drop() {
    let sources = &game().json("sources game.rs --item Ruby")["sources"];
    assert_eq!(column(sources, "table"), json!(["Vault", "Rat"]));
    assert_eq!(column(sources, "chance"), json!([0.5, 0.125]));
    assert_eq!(column(sources, "mean_quantity"), json!([2.0, 0.125]));
    assert_eq!(column(sources, "args"), json!([{ "level": 37 }, {}]));
    assert_eq!(game().lines("sources game.rs --item Ruby")[1], "Vault 50% 1 in 2 2 level = 37");

    let chances = |words| column(&game().json(words)["sources"], "chance");
    assert_eq!(chances("sources game.rs --item Ruby --arg level=36"), json!([0.125]));
    assert_eq!(chances("sources game.rs --item Ruby{Cut}"), json!([0.25]));
    assert_eq!(game().run("sources game.rs --item Ruby{Cutt}").status, 2);
    assert_eq!(game().run("sources game.rs --item Ruby --arg level=300").status, 2);
}

#[test]
fn a_broken_file_loses_only_its_own_tables() {
    let folder = Folder::with(&[("game.rs", GAME), ("bad.loot", "enum Bad { A: 1 => Absent }")]);
    for (words, kept) in [("list .", "Crab"), ("sources . --item Ruby", "Vault")] {
        let ran = folder.run(words);
        assert!(ran.status == 1 && ran.err.contains("Absent") && ran.out.contains(kept), "{words}");
    }
}

#[test]
fn chosen_arguments_are_those_that_the_parameters_admit() {
    let table = |top| {
        format!(
            "struct T(level: u8 in 20..={top}, biome: Biome) {{ Moss: (level)% if (biome is Bog) }}"
        )
    };
    let (old, new) = (table(60), table(70).replace("(level)%", "(level + 1)%"));
    let types = "type Biome = Air | Bog;";
    let folder = Folder::with(&[
        ("old/t.loot", &old),
        ("old/types.loot", types),
        ("new/t.loot", &new),
        ("new/types.loot", types),
    ]);
    let args = json!({ "level": 20, "biome": "Bog" });
    assert_eq!(folder.json("sources old --item Moss")["sources"][0]["args"], args);
    assert_eq!(folder.json("list old")["tables"][0]["params"][0]["type"], "u8 in 20..=60");
    let review = folder.json("diff old new");
    assert_eq!(review["edits"][0]["new"], "level: u8 in 20..=70, biome: Biome");
    assert_eq!(review["changes"][0]["args"], args);
    for args in ["level=19 --arg biome=Bog", "level=20 --arg biome=Bgo"] {
        assert_eq!(folder.run(&format!("odds old --arg {args}")).status, 2, "{args}");
    }
    let params = &folder.serve("old").ask("table?table=T")["params"];
    assert_eq!([&params[0]["low"], &params[0]["high"]], ["20", "60"]);
    assert_eq!(params[1]["choices"], json!(["Air", "Bog"]));
}

#[test]
fn a_property_is_answered_with_the_target_to_ask_for() {
    let ran = game().run("sources game.rs --item Cut");
    assert!(ran.status == 2 && ran.err.contains("ask for `Ruby { Cut }`"), "{}", ran.err);
    assert!(game().run("sources game.rs --item Rubby").err.contains("did you mean `Ruby`?"));
}

#[test]
fn an_item_of_a_refused_table_gets_that_error_alone() {
    let bad = ("bad.loot", "enum Bad { Pearl: 1, B: 1 => Absent }");
    for path in [".", "bad.loot"] {
        let ran =
            Folder::with(&[("game.rs", GAME), bad]).run(&format!("sources {path} --item Pearl"));
        assert_eq!(
            (ran.status, ran.out.as_str(), ran.err.lines().count()),
            (1, "", 1),
            "{}",
            ran.err
        );
        assert!(ran.err.contains("Absent"));
    }
}
