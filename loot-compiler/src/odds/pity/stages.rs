//! The tables that move the counters, cut down to what matters to a group of targets.

use std::collections::HashMap;
use std::sync::Arc;

use loot_runtime::plan::Kind;
use num_bigint::BigUint;

use super::places::Places;
use super::relevance::Relevance;
use super::route::Core;
use crate::numbers::Fraction;
use crate::odds::analysis::{Analysis, Rows};
use crate::odds::distribution::Distribution;
use crate::odds::error::OddsResult;
use crate::odds::graph::{Node, NodeId, Part, Yields, rows_to_last_rule};
use crate::odds::item_figures::ItemFigures;
use crate::odds::matcher::{Match, Matcher};
use crate::odds::measure::Measures;

/// A position in [`Stages::lots`].
pub(super) type Lot = usize;

pub(super) struct Stages {
    /// Each after those that it rolls, so the core's is last.
    pub(super) stages: Vec<Stage>,
    /// The figures of each lot, given that it is drawn.
    pub(super) lots: Vec<Measures<Arc<ItemFigures>>>,
}

/// A table, as one matcher sees it.
pub(super) struct Stage {
    pub(super) node: NodeId,
    /// In a pick, in the order served.
    pub(super) branches: Vec<Branch>,
    /// The most lots that one roll can draw.
    pub(super) most_draws: u64,
}

/// A part of a table on which a target or a counter depends.
pub(super) struct Branch {
    pub(super) part: Part,
    /// Its position in the table's rules, if it has pity.
    pub(super) rule: Option<usize>,
    /// As written. For a part of a pick that has no pity, or a part of a first match after the
    /// last row that has, its share of what is left to such parts.
    pub(super) chance: Fraction,
    pub(super) lot: Option<Lot>,
    /// Its sub-table, if that moves a counter. Its lot is then drawn only if the table is rolled.
    pub(super) inner: Option<Inner>,
}

pub(super) struct Inner {
    pub(super) stage: usize,
    pub(super) rolls: Distribution,
}

impl Stages {
    pub(super) fn of(
        analysis: &mut Analysis,
        core: &Core,
        places: &Places,
        relevance: &Relevance,
    ) -> OddsResult<Self> {
        let found = Self { stages: Vec::new(), lots: Vec::new() };
        let mut builder = Builder { analysis, places, relevance, found, known: HashMap::new() };
        builder.stage(core.node, Some(&core.matcher))?;
        Ok(builder.found)
    }

    /// The stage of the core.
    pub(super) fn top(&self) -> usize {
        self.stages.len() - 1
    }
}

struct Builder<'a> {
    analysis: &'a mut Analysis,
    places: &'a Places,
    relevance: &'a Relevance,
    found: Stages,
    known: HashMap<(NodeId, Option<Matcher>), usize>,
}

impl Builder<'_> {
    /// With no `matcher`, nothing in the table counts, but its counters still move.
    fn stage(&mut self, id: NodeId, matcher: Option<&Matcher>) -> OddsResult<usize> {
        if let Some(&known) = self.known.get(&(id, matcher.cloned())) {
            return Ok(known);
        }
        let node = &self.analysis.graph.nodes[id];
        let kind = node.kind;
        let parts = self.relevance.needed.range((id, Part::Plain)..(id + 1, Part::Plain));
        let mut branches = bare_branches(node, parts.map(|(_, part)| *part));
        let mut most_draws = 0u64;
        for branch in &mut branches {
            self.fill(id, branch, matcher)?;
            let below = branch.inner.as_ref().map_or(0, |Inner { stage, rolls }| {
                self.found.stages[*stage].most_draws.saturating_mul(rolls.greatest().into())
            });
            let draws = below.saturating_add(branch.lot.is_some().into());
            most_draws = match kind {
                Kind::One | Kind::First => most_draws.max(draws),
                Kind::All => most_draws.saturating_add(draws),
            };
        }
        self.found.stages.push(Stage { node: id, branches, most_draws });
        self.known.insert((id, matcher.cloned()), self.found.top());
        Ok(self.found.top())
    }

    /// Gives a branch its lot and its sub-table.
    fn fill(
        &mut self,
        id: NodeId,
        branch: &mut Branch,
        matcher: Option<&Matcher>,
    ) -> OddsResult<()> {
        let edges = &self.analysis.graph.nodes[id].edges;
        let edge = branch.part.row().map(|at| &edges[at]);
        if let Some(edge) = edge.filter(|edge| self.relevance.is_moved_by(edge)) {
            let Yields::Table { node, rolls, .. } = edge.yields.clone() else { return Ok(()) };
            let inside = match matcher.map(|matcher| matcher.test(edge)) {
                // The row itself is the hit, and its means are those of everything in it.
                Some(Match::Hit(key)) => {
                    let chance = Arc::new(ItemFigures::single(key, Fraction::one()));
                    branch.lot = Some(self.lot(Measures { chance, ..Measures::default() }));
                    Some(Matcher::AnyItem)
                }
                Some(Match::Inside(matcher)) => Some(matcher),
                Some(Match::Miss) | None => None,
            };
            branch.inner = Some(Inner { stage: self.stage(node, inside.as_ref())?, rolls });
        } else if let Some(matcher) = matcher.filter(|_| self.places.contains(&(id, branch.part))) {
            let figures = Measures::try_each(|measure| match branch.part {
                Part::Plain => self.analysis.some_rows(id, Rows::Plain, matcher, measure),
                Part::Row(at) => {
                    Ok(self.analysis.row(id, at, matcher, measure)?.unwrap_or_default())
                }
            })?;
            branch.lot = Some(self.lot(figures));
        }
        Ok(())
    }

    fn lot(&mut self, figures: Measures<Arc<ItemFigures>>) -> Lot {
        self.found.lots.push(figures);
        self.found.lots.len() - 1
    }
}

/// The branches of these parts, with their odds but not yet with what they give.
fn bare_branches(node: &Node, parts: impl Iterator<Item = Part>) -> Vec<Branch> {
    let rule_of: HashMap<_, _> = node.rules.iter().map(|rule| rule.row).zip(0..).collect();
    let tried_singly = rows_to_last_rule(&node.rules);
    let shares_what_is_left = |at: usize| match node.kind {
        Kind::One => !rule_of.contains_key(&at),
        Kind::All => false,
        Kind::First => at >= tried_singly,
    };
    let without_pity: BigUint = (node.shares.parts.iter().enumerate())
        .filter_map(|(at, part)| shares_what_is_left(at).then_some(part))
        .sum();
    let of_what_is_left = |share: BigUint| match share.bits() {
        0 => Fraction::zero(),
        _ => Fraction::new(share, without_pity.clone()),
    };
    let branch = |part: Part| {
        let rule = part.row().and_then(|at| rule_of.get(&at).copied());
        let chance = match (node.kind, part) {
            (Kind::One | Kind::First, Part::Plain) => of_what_is_left(node.plain_share()),
            (_, Part::Row(at)) if shares_what_is_left(at) => {
                of_what_is_left(node.shares.parts[at].clone())
            }
            (Kind::All, Part::Plain) => Fraction::one(),
            (Kind::One | Kind::All, Part::Row(at)) => node.shares.chance(at),
            (Kind::First, Part::Row(at)) => node.edges[at].own_chance(),
        };
        Branch { part, rule, chance: chance.reduced(), lot: None, inner: None }
    };
    let mut branches: Vec<_> = parts.map(branch).collect();
    match node.kind {
        Kind::One => branches.sort_by_key(|branch| branch.rule.unwrap_or(usize::MAX)),
        Kind::All | Kind::First => {}
    }
    branches
}
