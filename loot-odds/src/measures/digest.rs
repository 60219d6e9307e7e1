//! Hashes that tell whether two tables roll alike, in two versions of a game or at two sets of
//! arguments, without working out any odds.

use std::hash::{DefaultHasher, Hash, Hasher};

use loot_runtime::pick::Share;
use num_bigint::BigUint;
use num_integer::Integer;

use crate::amount::Amount;
use crate::analysis::Analysis;
use crate::distribution::Distribution;
use crate::error::OddsResult;
use crate::fold::{self, At, Case, In, Measure, Memo};
use crate::graph::{NodeId, Stack};
use crate::numbers::gcd;
use crate::pool::{Pool, Slot};

/// A row that a roll can select.
#[derive(Clone, Copy, Debug)]
pub struct Selectable {
    /// Its position in its table.
    pub row: usize,
    /// A digest of its own odds, whatever those of the other rows.
    pub odds: u64,
    /// A digest of its quantity and its number of rolls.
    pub amount: u64,
    /// The table that it rolls, without what the row does to that table's stacks.
    pub table: Option<NodeId>,
    /// Its own braces.
    pub braces: Option<NodeId>,
}

impl Analysis<'_> {
    /// A number that two tables share only if all their odds are the same. It depends on the names
    /// of their rows, and not on their own names or plans.
    pub fn digest(&mut self, id: NodeId) -> OddsResult<u64> {
        fold::table(&mut Digest, self, id, &())
    }

    /// The rows of a table that a roll can select.
    pub fn selectable(&mut self, id: NodeId) -> OddsResult<Vec<Selectable>> {
        let (node, origin) = (self.node(id)?, self.origin(id));
        let scale = 10u128.pow(origin.source.plan.table_view(origin.table).places().into());
        let rows = node.rows.iter().enumerate();
        let selectable = rows.filter(|(_, row)| row.can_be_drawn || row.share.is_possible());
        let described = selectable.map(|(at, row)| {
            let (table, modifier) = row.rolls().map(|it| self.graph.unmodified(it.node)).unzip();
            let quantity = match &modifier {
                Some(modifier) => Some(modifier.applied_to(Amount::Range(1, 1))),
                None => row.stack().map(|stack| stack.quantity.clone()),
            };
            Selectable {
                row: at,
                odds: of_share(row.share, scale),
                amount: hash((quantity, row.rolls().map(|it| &it.times))),
                table,
                braces: modifier.map_or(row.properties(), |modifier| modifier.braces),
            }
        });
        Ok(described.collect())
    }
}

fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// Weights are taken as parts of `scale`.
fn of_share(share: Share, scale: u128) -> u64 {
    let reduced = |part: u128, whole: u128| [part, whole].map(|it| it / part.gcd(&whole).max(1));
    match share {
        Share::Weight(weight) => hash(("weight", reduced(weight, scale))),
        Share::Chance(chance) => hash(("chance", reduced(chance.numerator, chance.denominator))),
        Share::Rest => hash("rest"),
        Share::Out => hash("out"),
    }
}

#[derive(Debug)]
pub(crate) struct Digest;

fn name<'t>(at: &'t At<'_, '_, Digest>) -> &'t str {
    at.analysis.graph.name(at.row.name)
}

fn of_rows(table: &In<'_, '_, Digest>, cases: &[Case<'_, u64>]) -> u64 {
    let (graph, node, mut hasher) = (&table.analysis.graph, table.node, DefaultHasher::new());
    // In lowest terms, so that doubling every weight changes nothing.
    let mut divisor = node.shares.whole.clone();
    for case in cases {
        divisor = if divisor.bits() > 1 { gcd(case.part, &divisor) } else { divisor };
    }
    (&node.shares.whole / &divisor).hash(&mut hasher);
    for Case { row, part, value } in cases {
        (*part / &divisor, value, row.rule).hash(&mut hasher);
    }
    for rule in &node.pity.rules {
        let (counter, written) = (rule.counter.map(|key| graph.name(key)), rule.written.reduced());
        (counter, written.part, written.whole, rule.steady, rule.by).hash(&mut hasher);
        node.pity.in_turn.hash(&mut hasher);
        rule.ramps.iter().for_each(|ramp| (ramp.from, ramp.to, ramp.written).hash(&mut hasher));
        rule.reset_by.iter().for_each(|&at| graph.name(node.rows[at].name).hash(&mut hasher));
    }
    hasher.finish()
}

fn of_slots(pool: &Pool<u64>, slots: &[Slot]) -> u64 {
    let row = |slot: &Slot| match slot {
        &Slot::Refused(claim, group) => (claim, hash(group)),
        &(Slot::Pick(at) | Slot::Gap(at)) => {
            (pool.picks[at].share, hash((pool.picks[at].group, pool.picks[at].value)))
        }
        Slot::Table(share, inner) => (*share, of_slots(pool, inner)),
    };
    let rows: Vec<_> = slots.iter().map(row).collect();
    let weight = |share| if let Share::Weight(weight) = share { weight } else { 0 };
    let total = rows.iter().map(|(share, _)| weight(*share)).sum();
    hash(Vec::from_iter(rows.iter().map(|(share, row)| (of_share(*share, total), row))))
}

impl Measure for Digest {
    type View = ();
    type Value = u64;

    const WITH_PITY: bool = true;

    fn memo<'m>(&'m mut self, analysis: &'m mut Analysis<'_>) -> &'m mut Memo<Self> {
        &mut analysis.known.digests
    }

    fn nothing(&mut self, _: At<'_, '_, Self>) -> OddsResult<u64> {
        Ok(hash("nothing"))
    }

    fn stack(&mut self, at: At<'_, '_, Self>, stack: &Stack) -> OddsResult<u64> {
        let properties = stack.properties.map(|id| at.analysis.digest(id)).transpose()?;
        Ok(hash(("stack", name(&at), &stack.quantity, properties)))
    }

    fn repeat(&mut self, at: At<'_, '_, Self>, once: u64, times: &Distribution) -> OddsResult<u64> {
        Ok(hash(("repeat", name(&at), (times.greatest() > 0).then_some(once), times)))
    }

    fn unique(
        &mut self,
        at: At<'_, '_, Self>,
        pool: Pool<u64>,
        picks: &Distribution,
    ) -> OddsResult<u64> {
        Ok(hash(("unique", name(&at), of_slots(&pool, &pool.slots), picks)))
    }

    fn choice(
        &mut self,
        table: In<'_, '_, Self>,
        cases: Vec<Case<'_, u64>>,
        _: &BigUint,
    ) -> OddsResult<u64> {
        Ok(hash(("choice", of_rows(&table, &cases))))
    }

    fn sequence(&mut self, table: In<'_, '_, Self>, cases: Vec<Case<'_, u64>>) -> OddsResult<u64> {
        Ok(hash(("sequence", of_rows(&table, &cases))))
    }

    fn cap(&mut self, table: In<'_, '_, Self>, cap: u32) -> OddsResult<u64> {
        Ok(hash(("cap", cap, fold::rows(self, table.analysis, table.node, None, &())?)))
    }
}
