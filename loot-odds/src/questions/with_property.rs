//! One property, asked of every item at once.

use loot_runtime::plan::Op;

use crate::matcher::Matcher;
use crate::target::Condition;
use crate::{Odds, OddsError, Rate};

/// The figures of each item's stacks that have the first property of `path`, with the second on
/// that, and so on. They are at the written odds.
pub fn written_rates_with<I>(
    odds: &mut Odds<'_, I>,
    path: &[&str],
) -> Result<Vec<Rate>, OddsError> {
    let root = odds.root()?;
    let conditions = path.iter().rev().fold(Vec::new(), |inner, &name| {
        vec![Condition { name, comparison: Op::GreaterOrEqual, bound: 1, inner }]
    });
    let matcher = Matcher::EachItem.with(&odds.analysis.graph, root, &conditions);
    let matcher = matcher.map_err(|(_, error)| error)?;
    odds.written_rates(root, &matcher, &odds.item_keys(root))
}
