//! Questions about many tables at once.

use std::collections::HashSet;

use loot_runtime::handle::{Scope, Source, Table};
use loot_runtime::plan::{Gives, PlanId};

use crate::analysis::Analysis;
use crate::error::OddsResult;
use crate::matcher::Matcher;
use crate::{Odds, OddsError, Rate, Target};

/// The figures of a target in each of `tables` that has it, likeliest first. Among equal chances,
/// the larger mean quantity comes first.
///
/// Each table comes with a label of your choice, as an [`Odds`] that holds its arguments. They
/// share their work. A table that names the target and cannot drop it with those arguments has a
/// chance of 0. One whose odds cannot be worked out comes last, with its error. Of several
/// alternatives, a table needs to have only one.
///
/// ```
/// use loot_table::odds::{Odds, sources};
///
/// loot_table::loot_table! {
///     enum Gem { Ruby: 1, Opal: 3 }
///     enum Rat { Tail: 9, Jewel: 1 => Gem }
///     enum Imp { Ruby: 1, Ash: 1 }
/// }
///
/// let monsters = [Rat::table(), Imp::table()].map(|table| (table.name(), Odds::of(table)));
/// let (best, rate) = sources(monsters, "Ruby").remove(0);
/// assert_eq!((best, rate?.chance.to_f64()), ("Imp", 0.5));
/// # Ok::<(), loot_table::odds::OddsError>(())
/// ```
pub fn sources<'a, 't, L, I: 'a>(
    tables: impl IntoIterator<Item = (L, Odds<'a, I>)>,
    target: impl Into<Target<'t>>,
) -> Vec<(L, Result<Rate, OddsError>)> {
    let (target, mut analysis, mut found) = (target.into(), Analysis::new(), Vec::new());
    for (label, mut odds) in tables {
        odds.analysis = analysis;
        found.extend(rate_if_named(&mut odds, target).transpose().map(|rate| (label, rate)));
        analysis = odds.analysis;
    }
    // The bits of floats that are not negative sort as the floats do.
    let rank = |rate: &Rate| [&rate.chance, &rate.mean_quantity].map(|it| it.to_f64().to_bits());
    found.sort_by_cached_key(|(_, rate)| std::cmp::Reverse(rate.as_ref().ok().map(rank)));
    found
}

fn rate_if_named<I>(odds: &mut Odds<'_, I>, target: Target<'_>) -> OddsResult<Option<Rate>> {
    let root = odds.root()?;
    // Most tables lack most items, and wording that as an error is slow.
    if let Target::Name(name) = target {
        let graph = &odds.analysis.graph;
        let keys = [name, name.trim()].map(|name| graph.keys.get(name).copied());
        let is_bare = !name.contains(['{', '.', '"', '#', '|'])
            && !["_", "nothing"].contains(&&*name.trim().to_lowercase());
        if is_bare && !graph.rows_from(vec![root]).iter().any(|row| keys.contains(&Some(row.name)))
        {
            return Ok(None);
        }
    }
    let found: Vec<_> = odds.lookup(root).alternatives(target).into_iter().flatten().collect();
    (!found.is_empty()).then(|| odds.rate_at(root, &Matcher::any_of(found))).transpose()
}

/// The labels of those `tables` that none of the others rolls, for drops or for properties, with
/// any arguments. They keep their order.
///
/// ```
/// loot_table::loot_table! {
///     enum Gem { Ruby: 1, Opal: 3 }
///     enum Rat { Tail: 9, Jewel: 1 => Gem }
///     enum Imp { Ruby: 1, Ash: 1 }
/// }
///
/// let tables = [Gem::table(), Rat::table(), Imp::table()].map(|table| (table.name(), table));
/// assert_eq!(loot_table::odds::roots(tables), ["Rat", "Imp"]);
/// ```
pub fn roots<'a, L, I: 'a>(tables: impl IntoIterator<Item = (L, Table<'a, I>)>) -> Vec<L> {
    let (mut rolled, mut labels) = (HashSet::new(), Vec::new());
    for (label, table) in tables {
        let (source, index) = Source::of(table);
        note_rolled(
            &Scope { source: &source, args: &[0; loot_runtime::plan::MAX_PARAMS] },
            index,
            &mut rolled,
        );
        labels.push((label, (source.plan.id(), index)));
    }
    labels.into_iter().filter(|(_, id)| !rolled.contains(id)).map(|(label, _)| label).collect()
}

fn note_rolled<I>(scope: &Scope<'_, I>, table: u32, rolled: &mut HashSet<(PlanId, u32)>) {
    fn enter<I>(scope: &Scope<'_, I>, table: u32, rolled: &mut HashSet<(PlanId, u32)>) {
        if rolled.insert((scope.source.plan.id(), table)) {
            note_rolled(scope, table, rolled);
        }
    }
    let plan = &scope.source.plan;
    for row in plan.views(plan.table(table).rows) {
        match row.gives() {
            Gives::Nothing | Gives::Item(_) => {}
            Gives::Flattened(table) => enter(scope, table, rolled),
            Gives::Nested(nest) => {
                scope.enter(plan.get(nest).target, |scope, table| enter(scope, table, rolled));
            }
        }
        if let Some(braces) = row.properties() {
            enter(&Scope { source: &scope.source.named(), args: scope.args }, braces, rolled);
        }
    }
}
