//! The tables that move the counters, cut down to what matters to a group of targets.

use std::collections::HashMap;
use std::sync::Arc;

use loot_runtime::plan::Kind;
use num_bigint::BigUint;

use super::braces::{Asked, Braces, Owner, Totals};
use super::places::Places;
use super::relevance::Relevance;
use super::route::Core;
use super::step::Watch;
use crate::analysis::{Analysis, Rows};
#[cfg(feature = "questions")]
use crate::collect::Wanted;
use crate::distribution::Distribution;
use crate::error::OddsResult;
use crate::graph::{Node, NodeId, Part, Yields, rows_to_last_rule};
use crate::item_figures::ItemFigures;
use crate::matcher::{Match, Matcher};
use crate::measure::Measures;
use crate::numbers::Fraction;
use crate::properties::{self, Conditions};

/// A position in [`Stages::lots`].
pub(super) type Lot = usize;

pub(super) struct Stages {
    /// Each after those that it rolls, so the core's is last.
    pub(super) stages: Vec<Stage>,
    /// The figures of each lot, given that it is drawn.
    pub(super) lots: Vec<Measures<Arc<ItemFigures>>>,
    /// Whether no totals of properties are rounded.
    pub(super) exact: bool,
}

/// A table, as one matcher sees it.
pub(super) struct Stage {
    pub(super) node: NodeId,
    /// In a pick, in the order served.
    pub(super) branches: Vec<Branch>,
    /// The most lots that one roll can draw.
    pub(super) most_draws: u64,
    /// Inside braces, the totals that its steps tell apart.
    pub(super) watch: Option<Watch>,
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
    /// Its item's braces, if they move a counter. Its lot or totals are then those of a stack that
    /// is not empty and meets every condition.
    pub(super) braces: Option<Braces>,
    /// Inside braces or for a collection, what it gives in place of a lot.
    pub(super) totals: Option<Totals>,
}

/// What counts in a table.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum View {
    /// With no matcher nothing does, but its counters still move.
    Drops(Option<Matcher>),
    Properties(Asked),
    #[cfg(feature = "questions")]
    Gains(Wanted),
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
        let view = View::Drops(Some(core.matcher.clone()));
        Self::seen_as(&view, analysis, core.node, places, relevance)
    }

    pub(super) fn seen_as(
        view: &View,
        analysis: &mut Analysis,
        id: NodeId,
        places: &Places,
        relevance: &Relevance,
    ) -> OddsResult<Self> {
        let found = Self { stages: Vec::new(), lots: Vec::new(), exact: true };
        let mut builder = Builder { analysis, places, relevance, found, known: HashMap::new() };
        builder.stage(id, view)?;
        Ok(builder.found)
    }

    /// The stage of the core.
    pub(super) fn top(&self) -> usize {
        self.stages.len() - 1
    }
}

pub(super) struct Builder<'a> {
    pub(super) analysis: &'a mut Analysis,
    places: &'a Places,
    pub(super) relevance: &'a Relevance,
    found: Stages,
    known: HashMap<(NodeId, View), usize>,
}

impl Builder<'_> {
    pub(super) fn stage(&mut self, id: NodeId, view: &View) -> OddsResult<usize> {
        if let Some(&known) = self.known.get(&(id, view.clone())) {
            return Ok(known);
        }
        let node = &self.analysis.graph.nodes[id];
        let kind = node.kind;
        let parts = self.relevance.needed.range((id, Part::Plain)..(id + 1, Part::Plain));
        let mut parts: Vec<_> = parts.map(|(_, part)| *part).collect();
        let watch = match view {
            View::Drops(_) => None,
            #[cfg(feature = "questions")]
            View::Gains(_) => None,
            View::Properties(asked) => Some(Watch::Totals(properties::ceilings(&asked.conditions))),
        };
        // Totals are worked out a row at a time.
        if !matches!(view, View::Drops(_)) && parts.first() == Some(&Part::Plain) {
            let needed = |&at: &usize| self.relevance.needed.contains(&(id, node.part(at)));
            parts = (0..node.edges.len()).filter(needed).map(Part::Row).collect();
        }
        let mut branches = bare_branches(node, parts.into_iter());
        let mut most_draws = 0u64;
        for branch in &mut branches {
            match (view, branch.part) {
                (View::Drops(matcher), _) => self.fill(id, branch, matcher.as_ref())?,
                (View::Properties(asked), Part::Row(at)) => {
                    self.fill_property(id, at, branch, asked)?
                }
                #[cfg(feature = "questions")]
                (View::Gains(wanted), Part::Row(at)) => self.fill_gains(id, at, branch, wanted)?,
                (_, Part::Plain) => unreachable!("it was cut into its rows"),
            }
            let below = branch.inner.as_ref().map_or(0, |Inner { stage, rolls }| {
                self.found.stages[*stage].most_draws.saturating_mul(rolls.greatest().into())
            });
            let draws = below.saturating_add(branch.lot.is_some().into());
            most_draws = match kind {
                Kind::One | Kind::First => most_draws.max(draws),
                Kind::All => most_draws.saturating_add(draws),
            };
        }
        // A plain row that was cut out and gives nothing is as good as no row.
        let node = &self.analysis.graph.nodes[id];
        branches.retain(|it| {
            it.totals.is_some() || it.part.row().is_none_or(|at| node.part(at) != Part::Plain)
        });
        self.found.stages.push(Stage { node: id, branches, most_draws, watch });
        self.known.insert((id, view.clone()), self.found.top());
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
            let Yields::Table { node, rolls, .. } = edge.yields.clone() else {
                return self.fill_drop(id, branch, matcher);
            };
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
            branch.inner = Some(Inner { stage: self.stage(node, &View::Drops(inside))?, rolls });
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

    /// The same for an item whose braces move a counter.
    fn fill_drop(
        &mut self,
        id: NodeId,
        branch: &mut Branch,
        matcher: Option<&Matcher>,
    ) -> OddsResult<()> {
        let Some(at) = branch.part.row() else { return Ok(()) };
        let (items, conditions) = match matcher.filter(|_| self.places.contains(&(id, branch.part)))
        {
            Some(Matcher::With(items, conditions)) => (Some(&**items), conditions.clone()),
            items => (items, Conditions::default()),
        };
        branch.braces = self.braces(id, at, conditions.clone(), Owner::Drop(conditions))?;
        let per_stack =
            branch.braces.as_ref().and_then(|it| Fraction::one().checked_div(&it.rolled));
        if let (Some(items), Some(per_stack)) = (items, per_stack) {
            let figures = Measures::try_each(|measure| {
                let figures = self.analysis.row(id, at, items, measure)?.unwrap_or_default();
                figures.times(&per_stack, &mut self.analysis.budget).map(Arc::new)
            })?;
            branch.lot = Some(self.lot(figures));
        }
        Ok(())
    }

    /// Gives a row inside braces its totals, and its sub-table or its own braces.
    fn fill_property(
        &mut self,
        id: NodeId,
        at: usize,
        branch: &mut Branch,
        asked: &Asked,
    ) -> OddsResult<()> {
        let edge = &self.analysis.graph.nodes[id].edges[at];
        let totals = if !self.relevance.is_moved_by(edge) {
            Totals::of_row(self.analysis, asked, id, at)?
        } else if let Yields::Table { node, rolls, .. } = edge.yields.clone() {
            let stage = self.stage(node, &View::Properties(asked.clone()))?;
            branch.inner = Some(Inner { stage, rolls });
            return Ok(());
        } else {
            let inner = properties::asked_of(&asked.conditions, edge.name);
            let owner = Owner::Property(edge.name, asked.conditions.clone());
            branch.braces = self.braces(id, at, inner, owner)?;
            let Some(Braces { rolled, .. }) = &branch.braces else { return Ok(()) };
            let asked = Asked { conditions: properties::outermost(&asked.conditions), ..*asked };
            Totals::of_row(self.analysis, &asked, id, at)?.given_a_stack(rolled)
        };
        self.found.exact &= totals.exact;
        branch.totals = Some(totals);
        Ok(())
    }

    pub(super) fn braces(
        &mut self,
        id: NodeId,
        at: usize,
        conditions: Conditions,
        owner: Owner,
    ) -> OddsResult<Option<Braces>> {
        let edge = &self.analysis.graph.nodes[id].edges[at];
        let (Yields::Item(quantity), Some(braces)) = (&edge.yields, edge.properties) else {
            return Ok(None);
        };
        let rolled = quantity.chance_positive();
        let stage = self.stage(braces, &View::Properties(Asked { braces, conditions }))?;
        Ok(Some(Braces { stage, rolled, owner }))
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
        Branch {
            part,
            rule,
            chance: chance.reduced(),
            lot: None,
            inner: None,
            braces: None,
            totals: None,
        }
    };
    let mut branches: Vec<_> = parts.map(branch).collect();
    match node.kind {
        Kind::One => branches.sort_by_key(|branch| branch.rule.unwrap_or(usize::MAX)),
        Kind::All | Kind::First => {}
    }
    branches
}
