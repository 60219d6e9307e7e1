//! What the targets share.

use loot_compiler::rust::Invocation;
use loot_runtime::handle::Source;
use loot_runtime::plan::ParamKind;
use loot_table::odds::Odds;
use loot_table::{Arg, LoadError, LootRng, PityMap, Roll, Table, Tables};

/// Compiles the inside of a `loot_table!`, unless rustc would refuse its tokens or it reads files.
pub fn inline(text: &str) -> Option<Invocation> {
    let tokens = text.parse().ok().filter(|_| !text.contains("include"))?;
    Some(Invocation::compile(tokens))
}

/// Exercises tables that loaded. Either way, each problem must be one line that is safe to print.
pub fn accepted(loaded: Result<Tables, LoadError>) -> Option<Tables> {
    let problems = loaded.as_ref().map_or_else(LoadError::problems, Tables::warnings);
    assert!(loaded.is_ok() || !problems.is_empty());
    for line in problems.iter().map(ToString::to_string) {
        assert!(!line.contains(char::is_control), "{line:?}");
    }
    loaded.ok().inspect(|tables| tables.iter().for_each(exercise))
}

fn args(table: Table<'_>) -> impl Iterator<Item = (&str, Arg<'_>)> {
    let (Source { plan, .. }, index) = Source::of(table);
    plan.iter(plan.table(index).params).map(move |param| match param.kind {
        ParamKind::Integer(min, max) => (plan.name(param.name), Arg::from(3.clamp(min, max))),
        ParamKind::Bool => (plan.name(param.name), true.into()),
        ParamKind::Enum(variants, _) => {
            let first = plan.iter(variants).next().map(|id| plan.name(id));
            (plan.name(param.name), first.unwrap_or("(other)").into())
        }
    })
}

fn roll(table: Table<'_>) -> Roll<'_, &'static str> {
    args(table).fold(Roll::from(table), |roll, (name, value)| roll.arg(name, value))
}

/// The stacks of a few rolls with pity.
pub fn drops(table: Table<'_>) -> Vec<(&'static str, u32)> {
    let (rng, mut pity, mut drops) = (&mut LootRng::new(2), PityMap::new(), Vec::new());
    (0..8).for_each(|_| roll(table).pity(&mut pity).roll_into(rng, &mut drops).unwrap());
    drops
}

/// Rolls a table bound, and with and without a filter, and checks the drops against its odds.
pub fn exercise(table: Table<'_>) {
    if let Ok(bound) = roll(table).bind() {
        let (rng, pity) = (&mut LootRng::new(2), &mut PityMap::new());
        assert_eq!(Vec::from_iter((0..8).flat_map(|_| bound.drops(rng, pity))), drops(table));
    }
    let odds = args(table).fold(Odds::of(table), |odds, (name, value)| odds.arg(name, value));
    let (rng, mut pity, mut drops) = (&mut LootRng::new(1), PityMap::new(), Vec::new());
    for _ in 0..4 {
        roll(table).without_pity().roll_into(rng, &mut drops).unwrap();
        roll(table).pity(&mut pity).roll(rng, |_, quantity| assert_ne!(quantity, 0)).unwrap();
        let filtered = roll(table).pity(&mut pity).filter(|item| item.len() % 2 == 0);
        _ = { filtered }.roll(rng, |item, _| assert_eq!(item.len() % 2, 0));
    }
    if let Ok(rates) = odds.without_pity().items() {
        assert!(rates.iter().all(|rate| rate.chance.to_f64() <= 1.0));
        assert!(drops.iter().all(|(item, _)| rates.item(item).unwrap().chance.to_f64() > 0.0));
    }
}
