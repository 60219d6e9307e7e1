//! One property, asked of every item at once.

use loot_runtime::plan::Op;

use crate::matcher::Matcher;
use crate::target::Condition;
use crate::{Odds, OddsError, Rate};

impl<I> Odds<'_, I> {
    /// For the tool: the figures of each item's stacks that have the first property of `path`, with
    /// the second on that, and so on. They are at the written odds.
    #[doc(hidden)]
    pub fn written_rates_with(&mut self, path: &[&str]) -> Result<Vec<Rate>, OddsError> {
        let root = self.root()?;
        let conditions = path.iter().rev().fold(Vec::new(), |inner, &name| {
            vec![Condition { name, comparison: Op::GreaterOrEqual, bound: 1, inner }]
        });
        let matcher = Matcher::EachItem.with(&self.analysis.graph, root, &conditions);
        let matcher = matcher.map_err(|(_, error)| error)?;
        self.written_rates(root, &matcher, &self.item_keys(root))
    }
}
