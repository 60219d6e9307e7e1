//! Slays a wyrm every second, and reloads its table whenever the file is saved.
//!
//! Run `cargo run --features load --example hot_reload [FILE [TABLE]]`, and edit `examples/assets/loot.json`.

use std::io::IsTerminal;
use std::path::Path;
use std::time::{Duration, SystemTime};

use loot_table::{LootRng, PityMap, Tables};

fn saved_at(path: &Path) -> Option<SystemTime> {
    path.metadata().and_then(|metadata| metadata.modified()).ok()
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut args = std::env::args().skip(1);
    let path = args
        .next()
        .unwrap_or(concat!(env!("CARGO_MANIFEST_DIR"), "/examples/assets/loot.json").into());
    let (path, name) = (Path::new(&path), args.next().unwrap_or("Wyrm".into()));

    let (mut loaded_at, mut tables) = (saved_at(path), Tables::load(path)?);
    let (mut rng, mut pity) = (LootRng::new(1), PityMap::new());
    let is_watched = std::io::stdout().is_terminal();
    println!("Edit {} and save it. Ctrl-C stops.", path.display());

    for _ in 0..if is_watched { u64::MAX } else { 3 } {
        if saved_at(path) != loaded_at {
            loaded_at = saved_at(path);
            match tables.reload(path) {
                Ok(()) => println!("Reloaded."),
                Err(error) => println!("{error}\nThe old tables stay."),
            }
        }
        let mut drops = Vec::new();
        match tables.get(&name).map(|table| table.pity(&mut pity).roll_into(&mut rng, &mut drops)) {
            Some(Ok(())) => println!("{drops:?}, pity {:?}", pity.counters().collect::<Vec<_>>()),
            Some(Err(error)) => println!("{error}"),
            None => println!("The file has no table `{name}`."),
        }
        std::thread::sleep(Duration::from_secs(is_watched.into()));
    }
    Ok(())
}
