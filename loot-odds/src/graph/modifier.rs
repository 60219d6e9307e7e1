//! What the rows above a table do to each of its stacks. It ends in those stacks as they are lowered.
//!
//! So a table is lowered once for each distinct modifier above it.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::Arc;

use loot_runtime::pick::Share;
use loot_runtime::plan::Kind;
use loot_runtime::sample::Ratio;

use super::{Gives, Graph, NodeId, Rolls, Row, Stack};
use crate::amount::Amount;
use crate::budget::Budget;
use crate::error::OddsResult;
use crate::memory::ALLOCATION;

/// The quantities and the braces of the rows that lead to a table.
///
/// The order of factors is forgotten, so that the paths to a shared table come to few nodes.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Modifier {
    /// The product of the quantities that are constant.
    factor: u32,
    /// The others, each of which is drawn by itself.
    random_factors: Vec<Amount>,
    /// All the braces as one table.
    pub(crate) braces: Option<NodeId>,
}

impl Modifier {
    pub(crate) const NONE: Self = Self { factor: 1, random_factors: Vec::new(), braces: None };

    /// Takes in one more quantity.
    fn multiply(&mut self, quantity: Amount) {
        match quantity {
            Amount::Range(low, high) if low == high => {
                self.factor = self.factor.saturating_mul(low)
            }
            _ => {
                let rank = |it: &Amount| BuildHasherDefault::<DefaultHasher>::new().hash_one(it);
                let at = self.random_factors.partition_point(|it| rank(it) < rank(&quantity));
                self.random_factors.insert(at, quantity);
            }
        }
    }

    /// What becomes of a stack's own quantity.
    pub(crate) fn applied_to(&self, quantity: Amount) -> Amount {
        if self.factor == 1 && self.random_factors.is_empty() {
            return quantity;
        }
        let mut all = self.clone();
        all.multiply(quantity);
        Amount::product(all.factor, &all.random_factors)
    }
}

impl Graph<'_> {
    /// The modifier beneath a row with this quantity and these braces, which lies beneath `outer`.
    pub(super) fn modifier(
        &mut self,
        outer: Option<&Modifier>,
        quantity: Amount,
        braces: Option<NodeId>,
        budget: &mut Budget,
    ) -> OddsResult<Option<Arc<Modifier>>> {
        let mut modifier = outer.cloned().unwrap_or(Modifier::NONE);
        modifier.multiply(quantity);
        modifier.braces = self.joined_braces(braces, modifier.braces, budget)?;
        let amounts = modifier.random_factors.capacity() * size_of::<Amount>();
        budget.keep(2 * ALLOCATION + size_of::<Modifier>() + amounts);
        Ok((modifier != Modifier::NONE).then(|| Arc::new(modifier)))
    }

    /// A stack with all that the rows above it add.
    pub(super) fn modified(
        &mut self,
        Stack { quantity, properties }: Stack,
        modifier: &Modifier,
        budget: &mut Budget,
    ) -> OddsResult<Stack> {
        let properties = self.joined_braces(properties, modifier.braces, budget)?;
        Ok(Stack { quantity: modifier.applied_to(quantity), properties })
    }

    /// A table that rolls one pair of braces and then another.
    fn joined_braces(
        &mut self,
        first: Option<NodeId>,
        second: Option<NodeId>,
        budget: &mut Budget,
    ) -> OddsResult<Option<NodeId>> {
        let Some(both) = first.zip(second).map(<[NodeId; 2]>::from) else {
            return Ok(first.or(second));
        };
        if let Some(&known) = self.joined.get(&both) {
            return Ok(Some(known));
        }
        budget.spend(100 * Budget::OVERHEAD)?;
        // No entry has an empty name, so no target can mean these rows.
        let (name, always) = (self.key(""), Share::Chance(Ratio::ALWAYS));
        let rows = both.map(|id| Row::new(name, always, Gives::Repeat(Rolls::once(id))));
        let id = self.add(Kind::All, rows.into(), Vec::new());
        budget.keep(self[id].bytes());
        self.joined.insert(both, id);
        Ok(Some(id))
    }

    /// A node's table and arguments without its modifier, and that modifier.
    pub(crate) fn unmodified(&mut self, id: NodeId) -> (NodeId, Modifier) {
        match self.slots[id].modifier.as_deref().cloned().zip(self.origin(id).cloned()) {
            Some((modifier, origin)) => {
                (self.id(origin.source, origin.table, &origin.args), modifier)
            }
            None => (id, Modifier::NONE),
        }
    }
}
