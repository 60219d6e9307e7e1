//! What a filter takes out of a table. The runtime says which rows, and they end as it is lowered.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use loot_runtime::handle::{LeafFilter, Scope};
use loot_runtime::pick::Share;
use loot_runtime::plan::Kind;
use loot_runtime::sample::Ratio;

use super::{Gives, Graph, Leaf, Origin, Row};
use crate::budget::Budget;
use crate::error::{OddsError, OddsResult};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Filter {
    pub(crate) refused: Arc<BTreeSet<Leaf>>,
    pub(crate) rescales: bool,
    /// With pity, a row that has no odds of its own still keeps its table in play.
    pub(crate) with_pity: bool,
}

/// A position in [`Graph::filters`].
pub(crate) type FilterId = usize;

/// A row's part in a choice in which a filter must let no chance grow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Filtered {
    /// It is out of the table, and had this share.
    Refused(Share),
    /// A last row that nobody wrote, which takes what no other row does.
    Gap,
}

impl Filter {
    /// Lends `body` the runtime's form of it. Also tells how often that was asked about an item.
    pub(crate) fn lend<T>(&self, body: impl FnOnce(&LeafFilter<'_>) -> T) -> (T, u64) {
        let asked = AtomicU64::new(0);
        let keeps = &|plan, name| {
            asked.fetch_add(1, Ordering::Relaxed);
            !self.refused.contains(&Leaf { plan, name })
        };
        (body(&LeafFilter { keeps, rescales: self.rescales }), asked.into_inner())
    }
}

impl Graph<'_> {
    /// `None` for one that refuses nothing.
    #[cfg(feature = "questions")]
    pub(crate) fn filter_id(&mut self, filter: Filter) -> Option<FilterId> {
        if filter.refused.is_empty() {
            return None;
        }
        self.filters.iter().position(|known| *known == filter).or_else(|| {
            self.argument_bytes += 2 * filter.refused.len() * size_of::<Leaf>();
            self.filters.push(filter);
            Some(self.filters.len() - 1)
        })
    }

    /// Takes out of a table's rows those that a filter refuses.
    pub(super) fn apply_filter(
        &mut self,
        filter: FilterId,
        Origin { source, table, args }: &Origin<'_>,
        rows: &mut Vec<Row>,
        budget: &mut Budget,
    ) -> OddsResult<()> {
        let (filter, mut refused) = (&self.filters[filter], Vec::new());
        let (found, asked) = filter.lend(|it| {
            it.each_refused(&Scope { source, args }, *table, filter.with_pity, &mut |at| {
                refused.push(at)
            })
        });
        found.map_err(OddsError::of_filter)?;
        budget.spend(asked.saturating_mul(Budget::OVERHEAD))?;

        let claims: Vec<_> =
            refused.iter().map(|&at| std::mem::replace(&mut rows[at].share, Share::Out)).collect();
        let has_chances = rows.iter().any(|row| matches!(row.share, Share::Chance(_)));
        // The rows of a choice must still add up to the whole of it.
        let gap = match source.plan.table_view(*table).kind() {
            _ if refused.is_empty() => return Ok(()),
            Kind::One if has_chances && !filter.rescales => Share::Rest,
            Kind::First => Share::Chance(Ratio::ALWAYS),
            Kind::One | Kind::All => return Ok(()),
        };
        for (at, claim) in refused.into_iter().zip(claims) {
            rows[at].filtered = Some(Filtered::Refused(claim));
        }
        // No entry has an empty name, so no target can mean this row.
        let gap = Row::new(self.key(""), gap, Gives::Nothing);
        rows.push(Row { filtered: Some(Filtered::Gap), ..gap });
        Ok(())
    }
}
