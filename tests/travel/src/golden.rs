//! The drops of fixed seeds, for every kind of table. `golden.txt` holds what this prints.
//!
//! Those drops are a promise to every game that has stored a seed: add lines, but change none.

use core::fmt::{self, Debug, Write};

use loot_table::{LootRng, PityState, Tables, loot_table, pick};
use rand_core::Rng;

loot_table! {
    pity Luck;

    enum Flat { A: 60, B: 28, C: 10, D: 2, E: 0, F: 0.5 }
    enum Chances { A: 1/3, B: 12.5%, C: rest }
    enum Huge { A: 18446744073709551615, B: 9000000000000000000.001, C: 1/7 }
    enum Inline { A: 6, B: 3 => table!<C: 3, D: 1 => table!<E: 1, F: 2>>, G: 2 => Flat, Nothing: 1 }
    enum FewQuantities { A(1..=60): 2, B(1..=3): 1, C: 1 }
    enum ManyQuantities { A(1..=61): 2, B(1..=3): 1, C: 1 }
    struct All {
        A, B(0..=4294967295), C: 1/3, D(2..=5): 50%, E[0..=2] => Flat, F: 7/10000000000, G: 3/4 => all!<H(1..=2), I: 9%>
    }
    struct Unique {
        Weights[3 unique] => Inline,
        Rest[2..=3 unique] => Chances,
        Scaled[3 unique] => table!<A: 1/2, B: 1/3, C: 1/6>,
    }
    #[allow(loot::cut_chance)]
    enum Varying(luck: i64, deep: bool) {
        A: (10 - luck), B(1..=luck): 2.5, C: (5 + luck)% if deep, D: 1/(9 - luck), E: (luck * luck) => Flat,
    }
    struct VaryingAll(luck: i64) { A: (luck)/8, B(luck..=6) if (luck > 2) }
    enum Banner {
        #[pity(from = 8, step = 6%, by = 20)]
        Five: 2% => table!<#[pity(by = 2)] Featured: 1, Standard: 1>,
        #[pity(from = 3, step = 30%, reset_by = [Five])]
        Four: 10%,
        Three(1..=3): 2,
        Two: 1,
    }
    enum Steady { #[pity(steady)] Hit: 25%, Miss: rest }
    #[allow(loot::pity_takes_from_rarer)]
    enum VaryingPity(luck: i64) { #[pity(by = 6)] A: 1, B: (luck), C: 9, D: 5% }
    struct AllPity { A: 1/2, #[pity(by = 5, reset_by = [C])] B(1..=9): 10%, C: 1/9 }
}

/// Folds text into FNV-1a.
pub struct Digest(pub u32);

impl Write for Digest {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.0 = text
            .bytes()
            .fold(self.0, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193));
        Ok(())
    }
}

/// Prints the first rolls of one seed, then a digest of 1,000 and of the next word.
pub fn line<T: Debug>(
    out: &mut dyn Write,
    title: &str,
    mut roll: impl FnMut(&mut LootRng, i64) -> T,
) -> fmt::Result {
    let (mut rng, mut digest) = (LootRng::new(42), Digest(0x811c_9dc5));
    write!(out, "{title}:")?;
    for count in 0..1_000 {
        let result = roll(&mut rng, count % 12);
        write!(digest, "{result:?}")?;
        if count < 4 {
            write!(out, " {result:?}")?;
        }
    }
    writeln!(out, " .. {:08x} {:08x}", digest.0, rng.next_u32())
}

/// The two counters of `golden.json`.
#[derive(Default)]
struct FileCounters([u32; 2]);

impl PityState for FileCounters {
    fn misses(&self, counter: &str) -> Option<u32> {
        Some(self.0[["Boss.Egg", "Scales"].iter().position(|name| *name == counter)?])
    }

    fn set_misses(&mut self, counter: &str, misses: u32) {
        self.0[usize::from(counter == "Scales")] = misses;
    }
}

/// `file` holds the tables of `golden.json`.
pub fn transcript(file: &Tables, out: &mut dyn Write) -> fmt::Result {
    line(out, "words", |rng, _| rng.next_u32())?;
    line(out, "keyed", |_, id| LootRng::keyed(42, "chest", id as u64).next_u32())?;
    line(out, "substream", |_, id| {
        LootRng::from_seed([7; 32]).substream("a longer label é", !(id as u64)).next_u32()
    })?;
    line(out, "flat", |rng, _| Flat::roll(rng))?;
    line(out, "chances", |rng, _| Chances::roll(rng))?;
    line(out, "huge", |rng, _| Huge::roll(rng))?;
    line(out, "inline", |rng, _| Inline::roll(rng))?;
    line(out, "64 outcomes", |rng, _| FewQuantities::roll(rng))?;
    line(out, "65 outcomes", |rng, _| ManyQuantities::roll(rng))?;
    line(out, "struct", |rng, _| All::roll(rng))?;
    line(out, "unique", |rng, _| Unique::roll(rng))?;
    line(out, "varying", |rng, luck| Varying::roll(rng, luck, luck % 2 == 0))?;
    line(out, "varying and huge", |rng, luck| Varying::roll(rng, -(1 << (3 * luck)), true))?;
    line(out, "varying struct", VaryingAll::roll)?;

    let luck = &mut Luck::default();
    line(out, "pity", |rng, _| Banner::roll(rng, luck))?;
    line(out, "without pity", |rng, _| Banner::roll_without_pity(rng))?;
    line(out, "steady", |rng, _| Steady::roll(rng, luck))?;
    line(out, "varying pity", |rng, weight| VaryingPity::roll(rng, luck, weight))?;
    line(out, "struct pity", |rng, _| AllPity::roll(rng, luck))?;
    writeln!(out, "{luck:?}")?;

    line(out, "fill", |rng, _| {
        let mut slots = [Inline::A; 5];
        Inline::fill(rng, &mut slots);
        slots
    })?;
    let mut weights = Inline::weights();
    weights.set(InlineEntry::B, 7.25).unwrap();
    weights.exclude(InlineEntry::A);
    line(out, "weights", |rng, _| weights.roll(rng))?;
    line(out, "pick", |rng, _| pick(rng, [0.1, 0.0, 2.0, 1.5], |weight| *weight).unwrap())?;
    line(out, "filter", |rng, _| {
        let mut last = None;
        Unique::table()
            .filter(|item| !["A", "E"].contains(item))
            .roll(rng, |item, _| last = Some(item))
            .unwrap();
        last
    })?;

    let (boss, counters) = (file.get("Boss").unwrap(), &mut FileCounters::default());
    line(out, "file", |rng, luck| {
        let mut digest = Digest(0);
        let mut roll =
            boss.arg("luck", luck).arg("deep", luck > 3).arg("biome", "Swamp").pity(counters);
        roll.roll(rng, |item, quantity| write!(digest, "{item}{quantity}").unwrap()).unwrap();
        digest.0
    })
}
