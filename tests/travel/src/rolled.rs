//! The drops of fixed seeds for amounts, first match, caps, properties and `or_better`.
//! `rolled.txt` holds what this prints, under the same promise as `golden.txt`.

use core::fmt::{self, Write};

use loot_table::{LootRng, Table, loot_table};

use super::golden::{Digest, line};

mod gems {
    loot_table::loot_table! { pub enum Gem(luck: i8, deep: bool) { Ruby: (luck) if deep, Opal(1d4): 100 } }
}

loot_table! {
    pity Luck;

    struct Dice { A(3d6 * 10), B(11d6), C(26d2 - 30), D(3d4097), E(4d1), F(div(2d5000000000, 3)) }
    struct Formulas(luck: u8) {
        A((4..=9) * max(1, 0..=(luck + 1))),
        B(1 + binomial(3 + luck, 4/7) + binomial(2, (2.5 + luck)%)),
        C(if 1d6 in 2..=4 || 1d2 == 1 { dice(luck, 4) } else { [1d4, 7, 2d3][0..=3] }),
        D((1d4 - 2)..=1d6),
        E[min(1d2 + luck, 4)] => table!<F(1..=3): 2, G(1d3): 1>,
    }
    #[allow(loot::cut_chance)]
    enum Decimals(luck: u8) { A: (0.25 * luck), B: 1.5, C: (2.5 + luck)%, D: 1/([10, 7.5, 4][luck]) }
    struct Linked(luck: u8) { Gems[2] => gems::Gem(20 * luck, luck in 2..=9) }
    first enum Gravel(luck: u8) {
        Whole if (luck == 7),
        Flint(1..=2): 1/([10, 7, 4, 1][luck]),
        #[pity(by = 4, or_better = [Flint])]
        Shard: 10% => table!<A: 1, B: 2>,
        Nothing,
    }
    struct Few cap 2 { A(0..=2), B: 1/2, C(1d6), D(1d6) }
    struct Capped cap 4 { E: 1/3, Fews[1..=3] => Few, F(1d6) { G(1d6) }, H: 1/2 }
    enum Gear(luck: u8) {
        Sword { Damage(2d4 + luck), Affixes[0..=2 unique] => Affix }: 10,
        Flask(0..=2) { Water(3) { #[pity(by = 3)] Salt: 10% }: 50%, Rolls => Few }: 5,
    }
    enum Affix { Flaming(1..=6): 10, Keen: 5, Nothing: 20 }
    enum Tiers {
        #[pity(by = 20)]
        Five: 6%,
        #[pity(by = 5, or_better = [Five, Event])]
        Four: 5%,
        Event: 8%,
        Three: rest,
    }
}

/// A digest of all that `roll_stacks` tells.
fn stacks(table: Table<'_>, rng: &mut LootRng, pity: &mut Luck, luck: i64) -> u32 {
    let mut digest = Digest(0);
    let mut roll = table.arg("luck", luck).pity(pity);
    roll.roll_stacks(rng, |stack| {
        stack.path().for_each(|name| digest.write_str(name).unwrap());
        write!(digest, "{}{}", stack.quantity(), stack.guaranteed()).unwrap();
        for outer in stack.properties() {
            for property in outer.properties().chain([outer]) {
                write!(digest, "{}{}", property.item(), property.quantity()).unwrap();
            }
        }
    })
    .unwrap();
    digest.0
}

pub fn transcript(out: &mut dyn Write) -> fmt::Result {
    let pity = &mut Luck::default();
    for (title, table) in [
        ("dice", Dice::table()),
        ("formulas", Formulas::table()),
        ("decimals", Decimals::table()),
        ("linked arguments", Linked::table()),
        ("first", Gravel::table()),
        ("caps", Capped::table()),
        ("properties", Gear::table()),
        ("or better", Tiers::table()),
    ] {
        line(out, title, |rng, luck| stacks(table, rng, pity, luck))?;
    }
    line(out, "typed dice", |rng, _| Dice::roll(rng))?;
    line(out, "typed formulas", |rng, luck| Formulas::roll(rng, luck as u8))?;
    line(out, "typed decimals", |rng, luck| Decimals::roll(rng, luck as u8))?;
    line(out, "typed linked arguments", |rng, luck| Linked::roll(rng, luck as u8))?;
    line(out, "typed first", |rng, luck| Gravel::roll(rng, pity, luck as u8))?;
    line(out, "typed caps", |rng, _| Capped::roll(rng).items().last())?;
    line(out, "typed properties", |rng, luck| {
        let gear = Gear::roll(rng, pity, luck as u8);
        gear.items().stacks().next().map(|stack| (stack.item(), stack.property("Damage")))
    })?;
    line(out, "typed or better", |rng, _| Tiers::roll(rng, pity))?;
    writeln!(out, "{pity:?}")
}
