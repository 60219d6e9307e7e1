//! The most that one roll can give at given arguments, whatever its odds and its caps.

use std::ops::ControlFlow;
use std::sync::{Arc, LazyLock};

use num_bigint::BigUint;

use crate::amount::Amount;
use crate::analysis::Analysis;
use crate::distribution::Distribution;
use crate::error::OddsResult;
use crate::fold::{self, At, Case, In, Measure, Memo};
use crate::graph::{Node, NodeId, Row, Stack};
use crate::matcher::{Matcher, Targets};
use crate::pool::Pool;

#[derive(Debug)]
pub(crate) struct Bounds;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Most {
    /// How many times a roll counts for the targets, all together.
    pub(crate) hits: u32,
    /// Whether no stack can hold more than one.
    pub(crate) gives_only_ones: bool,
}

impl Analysis<'_> {
    pub(crate) fn most(&mut self, id: NodeId, targets: &Targets) -> OddsResult<Most> {
        fold::table(&mut Bounds, self, id, targets)
    }

    /// The same, where every stack counts.
    pub(crate) fn size(&mut self, id: NodeId) -> OddsResult<Most> {
        static ANY: LazyLock<Targets> =
            LazyLock::new(|| Targets(Arc::new([Some(Matcher::AnyItem)])));
        self.most(id, &ANY)
    }

    /// A table's cap, unless no roll can reach it.
    pub(crate) fn cap(&mut self, node: &Node) -> OddsResult<Option<u32>> {
        let Some(cap) = node.cap else { return Ok(None) };
        Ok((cap <= self.size(node.id)?.hits).then_some(cap))
    }
}

fn joined(values: impl Iterator<Item = Most>, join: fn(u32, u32) -> u32) -> Most {
    values.fold(Most { hits: 0, gives_only_ones: true }, |one, other| Most {
        hits: join(one.hits, other.hits),
        gives_only_ones: one.gives_only_ones && other.gives_only_ones,
    })
}

impl Measure for Bounds {
    type View = Targets;
    type Value = Most;

    const WITH_PITY: bool = true;

    fn memo<'m>(&'m mut self, analysis: &'m mut Analysis<'_>) -> &'m mut Memo<Self> {
        &mut analysis.known.bounds
    }

    fn nothing(&mut self, At { analysis, row, view }: At<'_, '_, Self>) -> OddsResult<Most> {
        analysis.budget.spend(8 * view.0.len() as u64)?;
        Ok(Most { hits: view.hits(row).map(u32::from).sum(), gives_only_ones: true })
    }

    fn stack(&mut self, at: At<'_, '_, Self>, stack: &Stack) -> OddsResult<Most> {
        let gives_only_ones = matches!(stack.quantity, Amount::Range(_, ..=1));
        Ok(Most { gives_only_ones, ..self.nothing(at)? })
    }

    fn enter(&mut self, row: &Row, view: &Targets) -> ControlFlow<Most, Targets> {
        ControlFlow::Continue(view.inside(row))
    }

    fn repeat(
        &mut self,
        at: At<'_, '_, Self>,
        once: Most,
        times: &Distribution,
    ) -> OddsResult<Most> {
        let beneath = once.hits.saturating_mul(times.greatest());
        Ok(Most { hits: beneath.saturating_add(self.nothing(at)?.hits), ..once })
    }

    fn unique(
        &mut self,
        at: At<'_, '_, Self>,
        pool: Pool<Most>,
        picks: &Distribution,
    ) -> OddsResult<Most> {
        self.repeat(at, joined(pool.picks.iter().map(|pick| pick.value), u32::max), picks)
    }

    fn choice(
        &mut self,
        _: In<'_, '_, Self>,
        cases: Vec<Case<'_, Most>>,
        _: &BigUint,
    ) -> OddsResult<Most> {
        Ok(joined(cases.iter().map(|case| case.value), u32::max))
    }

    fn sequence(&mut self, _: In<'_, '_, Self>, cases: Vec<Case<'_, Most>>) -> OddsResult<Most> {
        Ok(joined(cases.iter().map(|case| case.value), u32::saturating_add))
    }

    fn cap(&mut self, table: In<'_, '_, Self>, _: u32) -> OddsResult<Most> {
        fold::rows(self, table.analysis, table.node, None, table.view)
    }
}
