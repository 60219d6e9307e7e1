//! A game keeps its monsters in a RON file of its own shape, and makes tables of them.
//!
//! Give it a path, and it also writes the tables there for the workbench:
//!
//! ```sh
//! cargo run --example own_data --features load,serde -- monsters.json
//! cargo loot serve monsters.json
//! ```

use std::collections::{BTreeMap, HashMap};
use std::error::Error;

use loot_table::{Definition, Entry, LootRng, PityMap, Tables};
use serde::Deserialize;

#[derive(Clone, Copy, Debug, Deserialize)]
enum Item {
    Tail,
    Gold,
    Potion,
    Dagger,
    RuneBlade,
}

#[derive(Deserialize)]
struct Monster {
    name: String,
    glyph: char,
    hit_points: u32,
    drops: Vec<Row>,
}

#[derive(Deserialize)]
struct Row {
    item: Item,
    chance: f32,
    count: Option<(u32, u32)>,
    depth: Option<(u8, u8)>,
}

impl Row {
    fn name(&self) -> String {
        format!("{:?}", self.item)
    }

    fn entry(&self) -> Entry {
        let (least, most) = self.count.unwrap_or((1, 1));
        let entry = Entry::item(self.name()).chance(self.chance).quantity(least..=most);
        match self.depth {
            Some((top, bottom)) => entry.guard(format!("depth in {top}..={bottom}")),
            None => entry,
        }
    }
}

fn monsters() -> Result<Vec<Monster>, ron::error::SpannedError> {
    let options =
        ron::Options::default().with_default_extension(ron::extensions::Extensions::IMPLICIT_SOME);
    options.from_str(include_str!("assets/monsters.ron"))
}

fn definitions(monsters: &[Monster]) -> impl Iterator<Item = (&str, Definition)> {
    monsters.iter().map(|monster| {
        let table = Definition::all_of(monster.drops.iter().map(Row::entry));
        (monster.name.as_str(), table.param("depth: u8 in 1..=20"))
    })
}

fn tables(monsters: &[Monster]) -> Result<Tables<Item>, Box<dyn Error>> {
    let rows = monsters.iter().flat_map(|monster| &monster.drops);
    let items: HashMap<String, Item> = rows.map(|row| (row.name(), row.item)).collect();
    let builder =
        definitions(monsters).fold(Tables::builder(), |all, (name, it)| all.table(name, it));
    Ok(builder.build()?.with_items(|name| items.get(name).copied())?)
}

/// A data file with the same tables, which `cargo loot` reads.
fn json(monsters: &[Monster]) -> serde_json::Result<String> {
    let tables = BTreeMap::from_iter(definitions(monsters));
    serde_json::to_string_pretty(&BTreeMap::from([("tables", tables)]))
}

fn main() -> Result<(), Box<dyn Error>> {
    let monsters = monsters()?;
    let tables = tables(&monsters)?;
    let (mut rng, mut pity) = (LootRng::new(3), PityMap::new());
    for Monster { name, glyph, hit_points, .. } in &monsters {
        // Bind once when the level is made, and keep the result on each monster of this kind.
        let loot = tables.get(name).ok_or("no such table")?.arg("depth", 6).bind()?;
        println!("{glyph} {name}, {hit_points} hit points");
        for _ in 0..3 {
            println!("    {:?}", loot.drops(&mut rng, &mut pity));
        }
    }
    if let Some(path) = std::env::args().nth(1) {
        std::fs::write(&path, json(&monsters)?)?;
        println!("To see the odds, run `cargo loot serve {path}`.");
    }
    Ok(())
}

#[test]
fn the_written_file_drops_what_the_game_does() -> Result<(), Box<dyn Error>> {
    let monsters = monsters()?;
    let (own, written) = (tables(&monsters)?, Tables::from_json(json(&monsters)?)?);
    let mut blades = 0;
    for seed in 0..2_000 {
        let own = own.get("Orc Captain").unwrap().arg("depth", 6).drops(&mut LootRng::new(seed))?;
        let named =
            written.get("Orc Captain").unwrap().arg("depth", 6).drops(&mut LootRng::new(seed))?;
        assert_eq!(format!("{own:?}"), format!("{named:?}").replace('"', ""));
        blades += own.iter().filter(|(item, _)| matches!(item, Item::RuneBlade)).count();
    }
    assert!((10..60).contains(&blades), "{blades} rune blades");
    Ok(())
}
