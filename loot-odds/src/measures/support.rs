//! Which items can drop. This is far cheaper to tell than any odds.
//!
//! Under a cap, an item can drop if few enough stacks can come before it. So a value keeps the
//! fewest stacks that a part of a roll gives, and for each item the fewest that come before it.

use std::collections::HashMap;
use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::Arc;

use num_bigint::BigUint;

use crate::amount::Amount;
use crate::analysis::Analysis;
use crate::distribution::Distribution;
use crate::error::OddsResult;
use crate::fold::{self, At, Case, In, Measure, Memo};
use crate::graph::{Graph, Key, NodeId, Row, Stack};
use crate::memory::ALLOCATION;
use crate::pool::Pool;

/// The items that a table can drop.
///
/// It never leaves one out. It may hold an item that pity always crowds out, that `unique` picks
/// always push past a cap, or whose amount is too wide for exact odds.
#[derive(Debug)]
pub struct Support<'s> {
    graph: &'s Graph<'s>,
    items: Bits,
}

impl Support<'_> {
    /// Whether an item of this name can drop.
    pub fn contains(&self, name: &str) -> bool {
        self.graph.keys.get(name).is_some_and(|&key| self.items.contains(key))
    }

    /// How many items can.
    pub fn count(&self) -> usize {
        self.items.0.iter().map(|word| word.count_ones() as usize).sum()
    }
}

impl Analysis<'_> {
    /// The items that a roll of a table can drop, with pity.
    pub fn support(&mut self, id: NodeId) -> OddsResult<Support<'_>> {
        let mut all = Earliest::default();
        all.add(0, &fold::table(&mut CanDrop, self, id, &None)?, None);
        Ok(Support { graph: &self.graph, items: all.items.pop().unwrap_or_default() })
    }
}

/// A set of keys.
#[derive(Clone, Debug, Default)]
struct Bits(Vec<u64>);

impl Bits {
    fn contains(&self, key: Key) -> bool {
        self.0.get(key as usize / 64).is_some_and(|word| word >> (key % 64) & 1 == 1)
    }

    /// Adds the keys of `words`, of which the first is word number `first` of a set.
    fn add(&mut self, first: usize, words: &[u64]) {
        self.0.resize(self.0.len().max(first + words.len()), 0);
        self.0[first..].iter_mut().zip(words).for_each(|(word, added)| *word |= added);
    }
}

#[derive(Debug)]
pub(crate) struct CanDrop;

/// How many stacks the caps around a table let through, if there are any caps.
type Capacity = Option<u32>;

#[derive(Clone, Debug, Default)]
pub(crate) struct Value {
    fewest_stacks: u32,
    items: Items,
}

#[derive(Clone, Debug, Default)]
enum Items {
    #[default]
    None,
    One(Key),
    Many(Arc<Earliest>),
}

/// Items by a number of stacks that can come before them. With no cap, all count as first.
#[derive(Debug, Default)]
struct Earliest {
    items: Vec<Bits>,
}

impl Earliest {
    /// Adds the items of a part that can start after `before` stacks.
    fn add(&mut self, before: u32, value: &Value, capacity: Capacity) {
        let mut add = |within: usize, first: usize, words: &[u64]| {
            let place = capacity.map_or(0, |_| before as usize + within);
            if capacity.is_none_or(|capacity| place < capacity as usize) {
                self.items.resize_with(self.items.len().max(place + 1), Bits::default);
                self.items[place].add(first, words);
            }
        };
        match &value.items {
            Items::None => {}
            Items::One(key) => add(0, *key as usize / 64, &[1 << (key % 64)]),
            Items::Many(many) => {
                many.items.iter().enumerate().for_each(|(within, bits)| add(within, 0, &bits.0));
            }
        }
    }

    fn with_fewest(self, fewest_stacks: u32) -> Value {
        Value { fewest_stacks, items: Items::Many(Arc::new(self)) }
    }
}

impl Measure for CanDrop {
    type View = Capacity;
    type Value = Value;

    const WITH_PITY: bool = true;

    fn memo<'m>(&'m mut self, analysis: &'m mut Analysis<'_>) -> &'m mut Memo<Self> {
        &mut analysis.known.support
    }

    fn bytes(value: &Value) -> usize {
        let Items::Many(many) = &value.items else { return 0 };
        let words = many.items.iter().map(|bits| ALLOCATION + 8 * bits.0.capacity());
        2 * ALLOCATION + many.items.capacity() * size_of::<Bits>() + words.sum::<usize>()
    }

    fn nothing(&mut self, _: At<'_, '_, Self>) -> OddsResult<Value> {
        Ok(Value::default())
    }

    fn stack(&mut self, at: At<'_, '_, Self>, stack: &Stack) -> OddsResult<Value> {
        let (least, most) = match stack.quantity {
            Amount::Range(low, high) => (low, high),
            Amount::Formula(_) => match at.analysis.outline(at.row.name, stack) {
                Ok(quantity) => (quantity.lowest(), quantity.greatest),
                // Unless the whole budget is spent, it is only too wide to work out.
                Err(_) => at.analysis.budget.spend(0).map(|()| (0, 1))?,
            },
        };
        let items = if most > 0 { Items::One(at.row.name) } else { Items::None };
        Ok(Value { fewest_stacks: least.min(1), items })
    }

    fn enter(&mut self, row: &Row, capacity: &Capacity) -> ControlFlow<Value, Capacity> {
        let is_rolled = row.rolls().is_some_and(|rolls| rolls.times.greatest() > 0);
        if is_rolled { Continue(*capacity) } else { Break(Value::default()) }
    }

    fn repeat(
        &mut self,
        _: At<'_, '_, Self>,
        once: Value,
        times: &Distribution,
    ) -> OddsResult<Value> {
        Ok(Value { fewest_stacks: once.fewest_stacks.saturating_mul(times.least()), ..once })
    }

    fn unique(
        &mut self,
        at: At<'_, '_, Self>,
        pool: Pool<Value>,
        picks: &Distribution,
    ) -> OddsResult<Value> {
        at.analysis.budget.spend(pool.picks.len() as u64 * u64::from(picks.greatest()))?;
        let (mut items, mut fewest) = (Earliest::default(), HashMap::new());
        for (pick, _) in pool.picks.iter().zip(pool.reachable(picks.greatest())).filter(|it| it.1) {
            items.add(0, &pick.value, *at.view);
            let in_group = fewest.entry(pick.group).or_insert(u32::MAX);
            *in_group = pick.value.fewest_stacks.min(*in_group);
        }
        // A row that stays is `Nothing`, which can take every pick.
        let counted = if fewest.contains_key(&None) { 0 } else { picks.least() as usize };
        let mut fewest: Vec<u32> = fewest.into_values().collect();
        fewest.sort_unstable();
        Ok(items.with_fewest(fewest.into_iter().take(counted).fold(0, u32::saturating_add)))
    }

    fn choice(
        &mut self,
        table: In<'_, '_, Self>,
        cases: Vec<Case<'_, Value>>,
        whole: &BigUint,
    ) -> OddsResult<Value> {
        let mut items = Earliest::default();
        cases.iter().for_each(|case| items.add(0, &case.value, *table.view));
        let always_draws = || cases.iter().map(|case| case.part).sum::<BigUint>() == *whole;
        let fewest = cases.iter().map(|case| case.value.fewest_stacks).min();
        Ok(items.with_fewest(fewest.filter(|&fewest| fewest > 0 && always_draws()).unwrap_or(0)))
    }

    fn sequence(
        &mut self,
        table: In<'_, '_, Self>,
        cases: Vec<Case<'_, Value>>,
    ) -> OddsResult<Value> {
        let (mut items, mut before) = (Earliest::default(), 0u32);
        for Case { part, value, .. } in &cases {
            items.add(before, value, *table.view);
            if **part == table.node.shares.whole {
                before = before.saturating_add(value.fewest_stacks);
            }
        }
        Ok(items.with_fewest(before))
    }

    fn cap(&mut self, table: In<'_, '_, Self>, cap: u32) -> OddsResult<Value> {
        let capacity = Some(table.view.map_or(cap, |outer| outer.min(cap)));
        let value = fold::rows(self, table.analysis, table.node, None, &capacity)?;
        Ok(Value { fewest_stacks: value.fewest_stacks.min(cap), ..value })
    }
}
