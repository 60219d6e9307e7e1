//! The input chooses the calls that make some `Definition`s, with any numbers and any text.

#![no_main]

use libfuzzer_sys::arbitrary::{Result, Unstructured};
use loot_table::traits::Formula;
use loot_table::{Definition, Entry, Pity, Tables};

/// Most text is one of these, since random letters seldom get past the first check.
const NAMES: &[&str] = &["A", "B", "C", "Gem", "Old map", "Nothing"];
const FORMULAS: &[&str] = &[
    "n",
    "1 + n",
    "n >= 2",
    "2d6",
    "2 unique",
    "2 unique items",
    "..",
    "1..=n",
    "5%",
    "n/8",
    "rest",
    "K",
];

fn text<'a>(input: &mut Unstructured<'a>, usual: &[&'a str]) -> Result<&'a str> {
    if input.ratio(15, 16)? { input.choose(usual).copied() } else { input.arbitrary() }
}

fn formula<'a>(input: &mut Unstructured<'a>) -> Result<Box<dyn Formula + 'a>> {
    Ok(match input.int_in_range(0..=9)? {
        0..=2 => Box::new(input.int_in_range(0..=5u8)?),
        3 => Box::new(input.arbitrary::<i128>()? >> input.int_in_range(0..=127)?),
        4 => Box::new(input.arbitrary::<f64>()?),
        5 => Box::new(input.arbitrary::<f32>()?),
        6 => Box::new(input.arbitrary::<u8>()?..=input.arbitrary()?),
        7 => Box::new(input.arbitrary::<i64>()?..input.arbitrary()?),
        _ => Box::new(text(input, FORMULAS)?),
    })
}

fn chance(input: &mut Unstructured<'_>) -> Result<f64> {
    if input.ratio(7, 8)? {
        Ok(1.0 / f64::from(input.arbitrary::<u8>()?))
    } else {
        input.arbitrary()
    }
}

fn pity(input: &mut Unstructured<'_>) -> Result<Pity> {
    (0..input.int_in_range(1..=3)?).try_fold(Pity::new(), |pity, _| {
        Ok(match input.int_in_range(0..=5)? {
            0 => pity.by(&*formula(input)?),
            1 => pity.ramp(&*formula(input)?, chance(input)?),
            2 => pity.steady(),
            3 => pity.reset_by(text(input, NAMES)?),
            4 => pity.or_better(text(input, NAMES)?),
            _ => pity.counter(text(input, NAMES)?),
        })
    })
}

fn entry(input: &mut Unstructured<'_>, depth: u32) -> Result<Entry> {
    let name = text(input, NAMES)?;
    let entry = match input.int_in_range(0..=5)? {
        3 => Entry::nothing(),
        4 => Entry::table(name, text(input, NAMES)?),
        5 if depth < 4 => Entry::inline(name, definition(input, depth + 1)?),
        _ => Entry::item(name),
    };
    (0..input.int_in_range(0..=4)?).try_fold(entry, |entry, _| {
        Ok(match input.int_in_range(0..=11)? {
            0 => entry.weight(&*formula(input)?),
            1 => entry.chance(chance(input)?),
            2 => entry.chance(text(input, FORMULAS)?),
            3 => entry.rest(),
            4 => entry.quantity(&*formula(input)?),
            5 => entry.rolls(&*formula(input)?),
            6 => entry.guard(&*formula(input)?),
            7 => entry.arg(&*formula(input)?),
            8 => entry.pity(pity(input)?),
            9 if depth < 4 => entry.with(entries(input, depth + 1)?),
            10 => entry.group(text(input, NAMES)?),
            _ => entry.allow(text(input, &["cut_chance", "weight_takes_rest"])?),
        })
    })
}

fn entries(input: &mut Unstructured<'_>, depth: u32) -> Result<Vec<Entry>> {
    (0..input.int_in_range(0..=5)?).map(|_| entry(input, depth)).collect()
}

fn definition(input: &mut Unstructured<'_>, depth: u32) -> Result<Definition> {
    let kind = input.choose(&[Definition::all_of, Definition::one_of, Definition::first_of])?;
    let definition = kind(entries(input, depth)?);
    Ok(match input.int_in_range(0..=5)? {
        4 => definition.param(text(input, &["n: u8", "n: i32 in -2..=9", "n: bool"])?),
        5 => definition.cap(&*formula(input)?),
        _ => definition,
    })
}

fn build(input: &mut Unstructured<'_>) -> Result<()> {
    let mut builder = Tables::builder();
    for name in &NAMES[..input.int_in_range(1..=3)?] {
        builder = builder.table(name, definition(input, 0)?);
    }
    if input.ratio(1, 4)? {
        builder = builder.constant("K", &*formula(input)?);
    }
    loot_fuzz::accepted(builder.build());
    Ok(())
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    _ = build(&mut Unstructured::new(bytes));
});
