//! A game with two mods that overlap, and a third that is broken.
//!
//! Both good mods take the carp out of the lake, which is only a warning. The broken one is named
//! in its error, and the game goes on with the tables that it had.

use std::error::Error;
use std::path::Path;

use loot_table::odds::Odds;
use loot_table::{Tables, TablesBuilder};

const MODS: [&str; 2] = ["mods/eels", "mods/winter.json"];

fn game_with(mods: &[&str]) -> TablesBuilder {
    let assets = Path::new(env!("CARGO_MANIFEST_DIR")).join("examples/assets");
    let game = Tables::builder().path(assets.join("lake"));
    mods.iter().fold(game, |game, name| game.patch_path(assets.join(name)))
}

fn pier(tables: &Tables) -> Odds<'_> {
    Odds::of(tables.get("Pier").expect("no mod can remove a table"))
}

fn main() -> Result<(), Box<dyn Error>> {
    println!("The base game\n{}", pier(&game_with(&[]).build()?).items()?);

    let mut tables = game_with(&MODS).build()?;
    println!("With {}\n{}", MODS.join(" and "), pier(&tables).items()?);
    for warning in tables.warnings() {
        println!("warning: {warning}");
    }

    let downloaded = "patch Pier { Gold: 100% }";
    match game_with(&MODS).patch_text("gold_rush.loot", downloaded).build() {
        Ok(modded) => tables = modded,
        Err(error) => println!("\nerror: {error}"),
    }
    println!("\nA pearl's chance is still {}", pier(&tables).rate("Pearl")?.chance);
    Ok(())
}

#[test]
fn both_mods_apply_and_their_overlap_is_a_warning() {
    let tables = game_with(&MODS).build().unwrap();
    let rates = pier(&tables).items().unwrap();
    let names: Vec<_> = rates.iter().map(|rate| rate.name).collect();
    assert_eq!(names, ["Char", "Eel", "Boot", "Pike", "Electric eel", "Pearl"]);
    assert_eq!(rates.item("Pearl").unwrap().chance.fraction().unwrap(), "1/50");
    let [overlap] = tables.warnings() else { panic!("{:?}", tables.warnings()) };
    assert!(overlap.patch().unwrap().ends_with("winter.json"));
}
