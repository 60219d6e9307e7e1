//! What every target does with tables that were accepted.

use loot_runtime::handle::Source;
use loot_runtime::plan::ParamKind;
use loot_table::odds::Odds;
use loot_table::{Arg, LootRng, PityMap, Roll, Table};

/// Rolls a table with and without a filter, and checks the drops against its odds.
pub fn exercise(table: Table<'_>) {
    let (Source { plan, .. }, index) = Source::of(table);
    let args = plan.iter(plan.table(index).params).map(|param| match param.kind {
        ParamKind::Integer(..) => (plan.name(param.name), Arg::from(3)),
        ParamKind::Bool => (plan.name(param.name), true.into()),
        ParamKind::Enum(_) => (plan.name(param.name), "(other)".into()),
    });
    let roll = || args.clone().fold(Roll::from(table), |roll, (name, value)| roll.arg(name, value));
    let odds = args.clone().fold(Odds::of(table), |odds, (name, value)| odds.arg(name, value));

    let (rng, mut pity, mut drops) = (&mut LootRng::new(1), PityMap::new(), Vec::new());
    for _ in 0..4 {
        roll().without_pity().roll_into(rng, &mut drops).unwrap();
        roll().pity(&mut pity).roll(rng, |_, quantity| assert_ne!(quantity, 0)).unwrap();
        let filtered = roll().pity(&mut pity).filter(|item| item.len() % 2 == 0);
        _ = { filtered }.roll(rng, |item, _| assert_eq!(item.len() % 2, 0));
    }
    if let Ok(rates) = odds.without_pity().items() {
        assert!(rates.iter().all(|rate| rate.chance.to_f64() <= 1.0));
        assert!(drops.iter().all(|(item, _)| rates.item(item).unwrap().chance.to_f64() > 0.0));
    }
}
