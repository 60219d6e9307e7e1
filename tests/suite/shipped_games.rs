//! Tables of shipped games drop at their published rates.

use loot_table::odds::Odds;
use loot_table::{LootRng, Table};

use crate::support::{assert_rate, is_plausible, rolls};

/// Minecraft 1.20.1. Weights from Ersatz77/mcdata, rates from the Minecraft Wiki.
mod dungeon {
    loot_table::loot_table! {
        pub struct SimpleDungeon {
            Pool1[1..=3] => table!<saddle: 20, golden_apple: 15, enchanted_golden_apple: 2,
            music_disc_otherside: 2, music_disc_13: 15, music_disc_cat: 15, name_tag: 20,
            golden_horse_armor: 10, iron_horse_armor: 15, diamond_horse_armor: 5, book: 10>,
            Pool2[1..=4] => table!<iron_ingot(1..=4): 10, gold_ingot(1..=4): 5, bread: 20,
            wheat(1..=4): 20, bucket: 10, redstone(1..=4): 15, coal(1..=4): 15,
            melon_seeds(2..=4): 10, pumpkin_seeds(2..=4): 10, beetroot_seeds(2..=4): 10>,
            Pool3[3] => table!<bone(1..=8): 10, gunpowder(1..=8): 10, rotten_flesh(1..=8): 10,
            string(1..=8): 10>,
        }
    }
}

/// Minecraft 1.20.1. Weights from Ersatz77/mcdata.
mod fishing {
    loot_table::loot_table! {
        pub enum Fishing(luck: i32, open_water: bool, jungle: bool) {
            Junk: (10 - 2 * luck) => Junk(jungle),
            Treasure: (5 + 2 * luck) if open_water => Treasure, Fish: (85 - luck) => Fish,
            Nothing: rest,
        }
        pub enum Junk(jungle: bool) {
            lily_pad: 17, leather_boots: 10, leather: 10, bone: 10, potion_water: 10, string: 5,
            fishing_rod: 2, bowl: 10, stick: 5, ink_sac(10): 1, tripwire_hook: 10,
            rotten_flesh: 10, bamboo: 10 if jungle,
        }
        pub enum Treasure {
            name_tag: 1, saddle: 1, bow: 1, fishing_rod: 1, book: 1, nautilus_shell: 1,
        }
        pub enum Fish { cod: 60, salmon: 25, tropical_fish: 2, pufferfish: 13 }
    }
}

/// Old School RuneScape. Weights from oldschoolgg/oldschooljs, rates from wardgd3/dropTable.
mod graardor {
    loot_table::loot_table! {
        pub struct Graardor {
            Pool1 => table!<UniqueTable: 3 => UniqueTable, "Rune longsword": 8, "Rune 2h sword": 8,
            "Rune platebody": 8, "Rune pickaxe": 6, Coins(19500..=20000): 28,
            "Grimy snapdragon"(3): 8, "Snapdragon seed": 8, "Super restore(4)"(3): 8,
            "Adamantite ore"(15..=20): 8, Coal(115..=120): 8, "Magic logs"(15..=20): 8,
            "Nature rune"(65..=70): 8, GWRareDropTable: 8 => GWRareDropTable,
            GWGemTable: 2 => GWGemTable>, "Big bones", "Clue scroll (elite)": 1/250,
            "Long bone": 1/400, "Pet general graardor": 1/5000, "Curved bone": 1/5013,
        }
        pub enum UniqueTable {
            Armour: 4 => Armour, ShardTable: 2 => ShardTable, "Bandos hilt": 1,
            Coins(20100..=20600): 5,
        }
        pub enum Armour { "Bandos chestplate": 1, "Bandos tassets": 1, "Bandos boots": 1 }
        pub enum ShardTable { "Godsword shard 1": 1, "Godsword shard 2": 1, "Godsword shard 3": 1 }
        pub enum GWRareDropTable {
            "Nature rune"(62..=67): 3, "Adamant javelin"(15..=20): 2, "Death rune"(40..=45): 2,
            "Law rune"(40..=45): 2, "Rune arrow"(38..=43): 2, "Steel arrow"(145..=150): 2,
            "Rune 2h sword": 3, "Rune battleaxe": 3, "Rune sq shield": 2, "Dragon med helm": 1,
            "Rune kiteshield": 1, "Rune sword": 5, Coins(19500..=20000): 20,
            "Loop half of key": 21, "Tooth half of key": 20, Dragonstone: 2, "Silver ore"(100): 2,
            GWGemTable: 20 => GWGemTable, GWMegaRareTable: 15 => GWMegaRareTable,
        }
        pub enum GWGemTable {
            Coins(19500..=20000): 63, "Uncut sapphire": 32, "Uncut emerald": 16, "Uncut ruby": 8,
            "Chaos talisman": 3, "Uncut diamond": 2, "Rune javelin"(5): 1, "Loop half of key": 1,
            "Tooth half of key": 1, GWMegaRareTable: 1 => GWMegaRareTable,
        }
        pub enum GWMegaRareTable {
            Coins(19500..=20000): 113, "Rune spear": 8, "Shield left half": 4, "Dragon spear": 3,
        }
    }
}

/// Diablo II 1.12a, one player. Weights and rates from silospen/DropCalc.
mod diablo {
    loot_table::loot_table! {
        pub enum Act5H2HB {
            gld: 21, Act5EquipB: 16 => Act5EquipB, Act5Junk: 21 => Act5Junk,
            Act5Good: 2 => Act5Good, Nothing: 100,
        }
        pub enum Act5EquipB {
            weap30: 2, armo30: 1, weap33: 6, armo33: 2, weap36: 14, armo36: 7, weap39: 2,
            armo39: 1, Act5EquipA: 731 => Act5EquipA,
        }
        pub enum Act5EquipA {
            weap27: 2, armo27: 1, weap30: 6, armo30: 3, weap33: 14, armo33: 3, weap36: 7,
            armo36: 5, Act4EquipB: 629 => Act4EquipB,
        }
        pub enum Act4EquipB {
            weap27: 2, armo27: 1, weap30: 6, armo30: 3, weap33: 14, armo33: 3, weap36: 2,
            armo36: 1, Act4EquipA: 500 => Act4EquipA,
        }
        pub enum Act4EquipA {
            weap24: 2, armo24: 1, weap27: 6, armo27: 3, weap30: 14, armo30: 4, weap33: 2,
            armo33: 1, Act3EquipC: 430 => Act3EquipC,
        }
        pub enum Act3EquipC {
            weap21: 2, armo21: 1, weap24: 6, armo24: 3, weap27: 14, armo27: 7, weap30: 2,
            armo30: 1, Act3EquipB: 340 => Act3EquipB,
        }
        pub enum Act3EquipB {
            weap18: 2, armo18: 1, weap21: 6, armo21: 3, weap24: 14, armo24: 7, weap27: 2,
            armo27: 1, Act3EquipA: 200 => Act3EquipA,
        }
        pub enum Act3EquipA {
            weap15: 2, armo15: 1, weap18: 6, armo18: 3, weap21: 14, armo21: 7, weap24: 2,
            armo24: 1, Act2EquipC: 100 => Act2EquipC,
        }
        pub enum Act2EquipC {
            weap12: 2, armo12: 1, weap15: 6, armo15: 3, weap18: 14, armo18: 7, weap21: 2,
            armo21: 1, Act2EquipB: 80 => Act2EquipB,
        }
        pub enum Act2EquipB {
            weap9: 2, armo9: 1, weap12: 6, armo12: 3, weap15: 14, armo15: 7, weap18: 2, armo18: 1,
            Act2EquipA: 60 => Act2EquipA,
        }
        pub enum Act2EquipA {
            weap6: 2, armo6: 1, weap9: 6, armo9: 3, weap12: 14, armo12: 7, weap15: 2, armo15: 1,
            Act1EquipC: 30 => Act1EquipC,
        }
        pub enum Act1EquipC {
            weap3: 2, armo3: 1, weap6: 6, armo6: 3, weap9: 14, armo9: 7, weap12: 2, armo12: 1,
        }
        pub enum Act5Junk {
            Act4Junk: 2 => Act4Junk, Potion5: 8 => Potion5, Misc2: 4 => Misc2, Ammo: 4 => Ammo,
        }
        pub enum Act4Junk {
            Act3Junk: 2 => Act3Junk, Potion4: 8 => Potion4, Misc1: 4 => Misc1, Ammo: 4 => Ammo,
        }
        pub enum Act3Junk {
            Act2Junk: 2 => Act2Junk, Potion3: 8 => Potion3, Misc1: 4 => Misc1, Ammo: 4 => Ammo,
        }
        pub enum Act2Junk {
            Act1Junk: 2 => Act1Junk, Potion2: 8 => Potion2, Misc0: 4 => Misc0, Ammo: 4 => Ammo,
        }
        pub enum Act1Junk { Potion1: 8 => Potion1, Misc0: 4 => Misc0, Ammo: 4 => Ammo }
        pub enum Potion1 { hp1: 12, hp2: 4, mp1: 5, mp2: 4, rvs: 1, vps: 4 }
        pub enum Misc0 { key: 3, tsc: 3, isc: 3, opl: 2, gpl: 2 }
        pub enum Ammo { aqv: 1, cqv: 1 }
        pub enum Potion2 { hp1: 4, hp2: 8, hp3: 5, mp2: 2, mp3: 5, rvs: 1, vps: 2, yps: 3, wms: 1 }
        pub enum Potion3 { hp2: 6, hp3: 6, hp4: 4, mp3: 3, mp4: 3, rvs: 1, vps: 2, yps: 2, wms: 1 }
        pub enum Misc1 { key: 3, tsc: 3, isc: 3, opm: 2, gpm: 2 }
        pub enum Potion4 { hp3: 6, hp4: 6, hp5: 4, mp4: 3, mp5: 3, rvs: 1, vps: 2, yps: 2, wms: 1 }
        pub enum Potion5 { hp3: 4, hp4: 6, hp5: 6, mp5: 5, rvs: 1, vps: 2, yps: 2, wms: 1 }
        pub enum Misc2 { key: 3, tsc: 3, isc: 3, ops: 2, gps: 2 }
        pub enum Act5Good {
            JewelryC: 50 => JewelryC, ChippedGem: 6 => ChippedGem, FlawedGem: 8 => FlawedGem,
            NormalGem: 24 => NormalGem, FlawlessGem: 4 => FlawlessGem, Runes7: 10 => Runes7,
        }
        pub enum JewelryC { rin: 8, amu: 4, jew: 2, cm3: 2, cm2: 2, cm1: 2 }
        pub enum ChippedGem { gcv: 3, gcy: 3, gcb: 3, gcg: 3, gcr: 3, gcw: 3, skc: 2 }
        pub enum FlawedGem { gfv: 3, gfy: 3, gfb: 3, gfg: 3, gfr: 3, gfw: 3, skf: 2 }
        pub enum NormalGem { gsv: 3, gsy: 3, gsb: 3, gsg: 3, gsr: 3, gsw: 3, sku: 2 }
        pub enum FlawlessGem { gzv: 3, gly: 3, glb: 3, glg: 3, glr: 3, glw: 3, skl: 2 }
        pub enum Runes7 { r13: 3, r14: 2, Runes6: 180 => Runes6 }
        pub enum Runes6 { r11: 3, r12: 2, Runes5: 90 => Runes5 }
        pub enum Runes5 { r09: 3, r10: 2, Runes4: 50 => Runes4 }
        pub enum Runes4 { r07: 3, r08: 2, Runes3: 30 => Runes3 }
        pub enum Runes3 { r05: 3, r06: 2, Runes2: 20 => Runes2 }
        pub enum Runes2 { r03: 3, r04: 2, Runes1: 9 => Runes1 }
        pub enum Runes1 { r01: 3, r02: 2 }
    }
}

/// Genshin Impact's character banner, in the community model of OneBST/GGanalysis.
mod genshin {
    loot_table::loot_table! {
        pub pity Luck;
        pub enum Banner {
            #[pity(from = 74, step = 6%,
            by = 90)] FiveStar: 0.6% => table!<#[pity(by = 2)] Featured: 1, Standard: 1>,
            #[pity(from = 9, step = 51%)] FourStar: 5.1%, ThreeStar: rest,
        }
    }
}

/// Checks the exact odds, and that typed rolls meet them.
fn check<I: Iterator<Item = (&'static str, u32)>>(
    table: Table<'_>,
    roll: impl Fn(&mut LootRng) -> I,
    published: &[(&str, &str)],
) {
    const ROLLS: usize = 100_000;
    let rates = Odds::of(table).items().unwrap();
    for (item, fraction) in published {
        assert_eq!(rates.item(item).unwrap().chance.fraction().unwrap(), *fraction, "{item}");
    }
    let mut hits = std::collections::HashMap::<_, usize>::new();
    for mut items in rolls(ROLLS, |rng| roll(rng).map(|(item, _)| item).collect::<Vec<_>>()) {
        items.sort_unstable();
        items.dedup();
        items.into_iter().for_each(|item| *hits.entry(item).or_default() += 1);
    }
    for rate in &rates {
        let hits = hits.get(rate.name).copied().unwrap_or(0);
        assert!(is_plausible(hits, ROLLS, rate.chance.to_f64()), "{hits} of {rate:?}");
    }
}

#[test]
fn minecraft_dungeon_chest() {
    use dungeon::SimpleDungeon;
    check(
        SimpleDungeon::table(),
        |rng| SimpleDungeon::roll(rng).items(),
        &[("bone", "37/64"), ("bread", "133186/390625"), ("music_disc_13", "51295/238521")],
    );
    let flesh = Odds::of(SimpleDungeon::table()).rate("rotten_flesh").unwrap();
    assert_eq!(
        [flesh.mean_quantity, flesh.mean_stacks].map(|mean| mean.fraction().unwrap()),
        ["27/8", "3/4"]
    );
}

#[test]
fn general_graardor() {
    use graardor::Graardor;
    check(
        Graardor::table(),
        |rng| Graardor::roll(rng).items(),
        &[
            ("Bandos boots", "1/381"),
            ("Bandos hilt", "1/508"),
            ("Loop half of key", "685/65024"),
            ("Dragon spear", "1479/8323072"),
        ],
    );
}

#[test]
fn diablo_monster() {
    use diablo::Act5H2HB;
    check(
        Act5H2HB::table(),
        |rng| Act5H2HB::roll(rng).items(),
        &[
            ("amu", "1/816"),
            ("mp1", "7/4199040"),
            ("r04", "648/6441589"),
            ("weap21", "9294020641775/1016585856366584"),
        ],
    );
}

#[test]
fn minecraft_fishing() {
    for (luck, open_water, target, part, whole) in [
        (0, true, "salmon", 17, 80),
        (0, true, "fishing_rod", 31, 3000),
        (2, true, "salmon", 83, 392),
        (3, false, "Fish", 41, 43),
    ] {
        let mut odds = Odds::of(fishing::Fishing::table())
            .arg("luck", luck)
            .arg("open_water", open_water)
            .arg("jungle", false);
        assert_eq!(
            odds.rate(target).unwrap().chance.fraction().unwrap(),
            format!("{part}/{whole}")
        );
        assert_rate(f64::from(part) / f64::from(whole), |rng| {
            let catch = fishing::Fishing::roll(rng, luck, open_water, false);
            catch.entry().name() == target || catch.items().any(|(item, _)| item == target)
        });
    }
}

#[test]
fn genshin_banner() {
    use genshin::{Banner, Luck};
    let mut odds = Odds::of(Banner::table());
    for (target, published) in [
        ("FiveStar", 0.016_052_051_785_5),
        ("FourStar", 0.130_566_566_833_9),
        ("Featured", 0.010_701_367_857),
    ] {
        assert!((odds.rate(target).unwrap().chance.to_f64() - published).abs() < 1e-9, "{target}");
        let mut luck = Luck::default();
        assert_rate(published, |rng| {
            let wish = Banner::roll(rng, &mut luck);
            wish.entry().name() == target || wish.items().any(|(item, _)| item == target)
        });
    }
    assert_eq!(odds.rate("FiveStar").unwrap().base_chance.unwrap().fraction().unwrap(), "3/500");
    let featured = odds.wait("Featured").unwrap();
    assert!((featured.mean().unwrap().to_f64() - 93.445_998_059).abs() < 1e-7);
    assert_eq!(featured.worst_case(), Some(180));
    assert!(Luck::default().counters().any(|(name, _)| name == "Banner.FiveStar.Featured"));
}
