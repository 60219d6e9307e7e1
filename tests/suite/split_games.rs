//! A random game, split over a folder in every format, against the same game in one file.

use std::collections::BTreeMap;

use loot_table::odds::Odds;
use loot_table::{LootRng, PityMap, Property, Table, Tables};
use rand::RngExt;

use crate::folders::Folder;
use crate::reference::game::{Args, Game};
use crate::reference::generate::{Size, args, games_of_size};
use crate::support::scaled;
use crate::xlsx;

/// Each table goes to one of a few files, which sort in no relation to what rolls what. Gives the
/// extensions of the files.
fn split(game: &Game, folder: &Folder, rng: &mut LootRng) -> Vec<&'static str> {
    let mut files = BTreeMap::<_, Vec<usize>>::new();
    let (mut sheets, mut others) = (rng.random_range(0..2), rng.random_range(0..2));
    for index in 0..game.tables.len() {
        // Tables take turns, so that most formats meet in a game. A sheet cannot spell them all.
        let (formats, turn) = match game.sheet_of(&[index]) {
            Some(_) if sheets <= others + 1 => (["csv", "xlsx"], &mut sheets),
            _ => (["json", "loot"], &mut others),
        };
        *turn += 1;
        let format = formats[*turn % 2];
        let stem = ["a", "m/deep/b", "z"][rng.random_range(0..3)];
        let tables = files.entry((stem, format)).or_default();
        tables.insert(rng.random_range(0..=tables.len()), index);
    }
    for (&(stem, format), tables) in &files {
        let bytes = match format {
            "json" => game.json_of(tables).into_bytes(),
            "loot" => String::from_iter(tables.iter().map(|&at| game.table_in_loot(at))).into(),
            "csv" => game.sheet_of(tables).unwrap().into(),
            _ => {
                let tab = |&at: &usize| (format!("Tab {at}"), game.sheet_of(&[at]).unwrap());
                let tabs = Vec::from_iter(tables.iter().map(tab));
                xlsx::from_csv(&Vec::from_iter(tabs.iter().map(|(name, csv)| (&**name, &**csv))))
            }
        };
        folder.write(&format!("{stem}.{format}"), bytes);
    }
    files.into_keys().map(|(_, format)| format).collect()
}

fn tree(properties: &mut dyn Iterator<Item = Property<'_>>) -> String {
    let text = |it: Property<'_>| {
        format!("{} {} [{}] ", it.item(), it.quantity(), tree(&mut it.properties()))
    };
    properties.map(text).collect()
}

/// The stacks of some rolls, the pity that they leave, and where they leave the generator.
pub fn drops(
    table: Table<'_>,
    Args { luck, deep, biome }: Args,
) -> impl PartialEq + std::fmt::Debug + use<> {
    let (mut rng, mut pity, mut stacks) = (LootRng::new(3), PityMap::new(), Vec::new());
    for _ in 0..12 {
        let mut roll =
            table.arg("luck", luck).arg("deep", deep).arg("biome", biome).pity(&mut pity);
        roll.roll_stacks(&mut rng, |it| {
            stacks.push((it.item(), it.quantity(), tree(&mut it.properties())))
        })
        .unwrap();
    }
    let counters =
        BTreeMap::from_iter(pity.counters().map(|(name, misses)| (name.to_owned(), misses)));
    (stacks, counters, rng.random::<u32>())
}

pub fn fractions(
    table: Table<'_>,
    Args { luck, deep, biome }: Args,
) -> BTreeMap<String, [Option<String>; 2]> {
    let mut odds =
        Odds::of(table).arg("luck", luck).arg("deep", deep).arg("biome", biome).without_pity();
    let rates = odds.items().unwrap();
    rates
        .iter()
        .map(|it| (it.name.into(), [it.chance.fraction(), it.mean_quantity.fraction()]))
        .collect()
}

#[test]
fn a_split_game_has_the_drops_and_odds_of_one_file() {
    let (mut rng, mut in_all_formats) = (LootRng::new(13), 0);
    for (size, count) in [(Size::Small, 60), (Size::Deep, 40), (Size::Tangled, 20)] {
        let has_few_outcomes = matches!(size, Size::Small);
        for game in games_of_size(13, size).filter(|game| game.tables.len() > 1).take(scaled(count))
        {
            let folder = Folder::new("split", &[]);
            let formats = split(&game, &folder, &mut rng);
            in_all_formats +=
                usize::from(["json", "loot", "csv", "xlsx"].iter().all(|it| formats.contains(it)));
            let whole = Tables::from_json(game.json()).unwrap();
            let parts = Tables::load(&folder.0)
                .unwrap_or_else(|error| panic!("{error}\n{}", game.inline()));
            assert_eq!((parts.iter().len(), parts.skipped()), (game.tables.len(), &[][..]));
            for one in &whole {
                let (other, args) = (parts.get(one.name()).unwrap(), args(&mut rng));
                assert_eq!(drops(one, args), drops(other, args), "{}", game.inline());
                if has_few_outcomes {
                    assert_eq!(fractions(one, args), fractions(other, args), "{}", game.inline());
                }
            }
        }
    }
    assert!(in_all_formats >= 5, "{in_all_formats}");
}
