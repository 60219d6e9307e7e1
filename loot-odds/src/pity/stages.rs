//! The tables that move the counters, cut down to what matters to a group of targets.

use std::collections::HashMap;
use std::sync::Arc;

use num_bigint::BigUint;

use super::places::{Places, parts_of};
use super::relevance::Relevance;
use super::step::{Additions, Reward, Watch};
use crate::analysis::Analysis;
use crate::conditions::Conditions;
use crate::distribution::Distribution;
use crate::error::OddsResult;
use crate::graph::{Form, Gives, Node, NodeId, Part, Rolls, Row, Stack};
use crate::item_figures::ItemFigures;
use crate::matcher::{Match, Matcher};
use crate::measures::totals::Totals;
use crate::measures::{Joint, figures};
use crate::numbers::Fraction;
use crate::statistic::Statistics;

pub(super) struct Stages {
    /// Each after those that it rolls.
    pub(super) stages: Vec<Stage>,
    /// The rolls that make one step.
    pub(super) top: Inner,
    /// The figures of each reward, given that it is drawn.
    pub(super) rewards: Vec<Statistics<Arc<ItemFigures>>>,
    /// Whether no totals are rounded.
    pub(super) exact: bool,
}

/// A table, as one view sees it.
pub(super) struct Stage {
    pub(super) node: Arc<Node>,
    /// In a choice, in the order served.
    pub(super) branches: Vec<Branch>,
    /// The most rewards that one roll can draw.
    pub(super) most_draws: u64,
    /// The totals that its steps tell apart, if it has totals in place of rewards.
    pub(super) watch: Option<Watch>,
    pub(super) shape: Shape,
}

/// All that the steps of a stage depend on, besides the counters. Different targets often agree in it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Shape {
    node: NodeId,
    totals: Option<Totals>,
    pub(super) branches: Vec<BranchShape>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct BranchShape {
    part: Part,
    reward: Option<Reward>,
    inner: Option<usize>,
    braces: Option<(usize, Vec<Conditions>)>,
}

impl Branch {
    fn shape(&self) -> BranchShape {
        BranchShape {
            part: self.part,
            reward: if let Payoff::Reward(reward) = self.payoff { Some(reward) } else { None },
            inner: self.inner.as_ref().map(|inner| inner.stage),
            braces: self.braces.as_ref().map(|braces| (braces.stage, braces.asked.clone())),
        }
    }
}

/// A part of a table on which a target or a counter depends.
pub(super) struct Branch {
    pub(super) part: Part,
    /// Its position in the table's rules, if it has one.
    pub(super) rule: Option<usize>,
    /// As written. For a part of a choice that has no rule, its share of what the rules leave.
    pub(super) chance: Fraction,
    /// If the branch rolls a stage, this is drawn only if there is a roll. If it has braces, this
    /// is for a stack that is not empty and meets every condition.
    pub(super) payoff: Payoff,
    /// Its sub-table, if that moves a counter.
    pub(super) inner: Option<Inner>,
    /// Its item's braces, if they move a counter.
    pub(super) braces: Option<Braces>,
}

/// What a branch gives that counts.
pub(super) enum Payoff {
    None,
    Reward(Reward),
    Totals(Additions),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Inner {
    pub(super) stage: usize,
    pub(super) times: Distribution,
}

/// What such braces give depends on the counters, so they are stepped through like any table. The
/// draws of a step there are the totals that the conditions ask about.
pub(super) struct Braces {
    pub(super) stage: usize,
    /// The chance of a stack that is not empty, without which they are not rolled.
    pub(super) rolled: Fraction,
    /// What must hold for the branch's reward, or for each of its totals, to count.
    pub(super) asked: Vec<Conditions>,
}

/// What counts in a table.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum View {
    /// With no matcher nothing does, but its counters still move.
    Drops(Option<Matcher>),
    Totals(Totals),
}

impl Stages {
    pub(super) fn of(
        analysis: &mut Analysis<'_>,
        rolls: &Rolls,
        view: &View,
        places: &Places,
        relevance: &Relevance,
    ) -> OddsResult<Self> {
        let top = Inner { stage: 0, times: rolls.times.clone() };
        let found = Self { stages: Vec::new(), top, rewards: Vec::new(), exact: true };
        let mut builder = Builder { analysis, places, relevance, found, known: HashMap::new() };
        builder.found.top = builder.inner(rolls, view)?;
        Ok(builder.found)
    }

    /// Passes the tables at the top that only repeat another: ten packs of five are fifty cards.
    pub(super) fn flatten_top(&mut self) {
        while let [Branch { rule: None, chance, payoff: Payoff::None, inner: Some(inner), .. }] =
            &self.stages[self.top.stage].branches[..]
        {
            let Stage { node, .. } = &self.stages[self.top.stage];
            let is_certain = node.pity.rules.is_empty() && chance.complement().is_zero();
            let times = match (self.top.times.constant(), inner.times.constant()) {
                _ if !is_certain => break,
                (Some(1), _) => inner.times.clone(),
                (Some(outer), Some(inner)) => match outer.checked_mul(inner) {
                    Some(times) => Distribution::uniform(times, times),
                    None => break,
                },
                _ => break,
            };
            self.top = Inner { stage: inner.stage, times };
        }
    }
}

struct Builder<'s, 'a> {
    analysis: &'s mut Analysis<'a>,
    places: &'s Places,
    relevance: &'s Relevance,
    found: Stages,
    known: HashMap<(NodeId, View), usize>,
}

impl Builder<'_, '_> {
    fn inner(&mut self, Rolls { node, times }: &Rolls, view: &View) -> OddsResult<Inner> {
        Ok(Inner { stage: self.stage(*node, view)?, times: times.clone() })
    }

    fn stage(&mut self, id: NodeId, view: &View) -> OddsResult<usize> {
        if let Some(&known) = self.known.get(&(id, view.clone())) {
            return Ok(known);
        }
        let node = self.analysis.node(id)?;
        let mut branches = bare_branches(&node, parts_of(&self.relevance.needed, id));
        let mut most_draws = 0u64;
        for branch in &mut branches {
            let row = branch.part.row().map(|at| &node.rows[at]);
            let moving = row.filter(|row| self.relevance.is_moved_by(row));
            match view {
                View::Drops(matcher) => self.fill_drops(id, branch, moving, matcher.as_ref())?,
                View::Totals(totals) => self.fill_totals(id, branch, moving, totals)?,
            }
            let below = branch.inner.as_ref().map_or(0, |Inner { stage, times }| {
                self.found.stages[*stage].most_draws.saturating_mul(times.greatest().into())
            });
            let draws = below.saturating_add(matches!(branch.payoff, Payoff::Reward(_)).into());
            most_draws = match node.form {
                Form::Choice => most_draws.max(draws),
                Form::Sequence => most_draws.saturating_add(draws),
            };
        }
        let totals = if let View::Totals(totals) = view { Some(totals.clone()) } else { None };
        let watch = totals.as_ref().map(|totals| Watch::Totals(totals.ceilings()));
        let shape =
            Shape { node: id, totals, branches: branches.iter().map(Branch::shape).collect() };
        self.known.insert((id, view.clone()), self.found.stages.len());
        self.found.stages.push(Stage { node, branches, most_draws, watch, shape });
        Ok(self.found.stages.len() - 1)
    }

    /// Gives a branch its reward, and the table of its row if that is `moving` a counter.
    fn fill_drops(
        &mut self,
        id: NodeId,
        branch: &mut Branch,
        moving: Option<&Row>,
        matcher: Option<&Matcher>,
    ) -> OddsResult<()> {
        let mut counted = matcher.filter(|_| self.places.contains(&(id, branch.part))).cloned();
        match moving.map(|row| (row, &row.gives)) {
            Some((row, Gives::Repeat(rolls) | Gives::Unique(rolls, _))) => {
                let inside = match matcher.map(|matcher| matcher.test(row)) {
                    // The row itself is the hit, and its means are those of everything in it.
                    Some(Match::Hit(key)) => {
                        let chance = Arc::new(ItemFigures::single(key, Fraction::one()));
                        branch.payoff = self.reward(Statistics { chance, ..Statistics::default() });
                        Some(Matcher::AnyItem)
                    }
                    Some(Match::Inside(matcher)) => Some(matcher),
                    Some(Match::Miss) | None => None,
                };
                branch.inner = Some(self.inner(rolls, &View::Drops(inside))?);
                return Ok(());
            }
            Some((row, Gives::Stack(stack))) => {
                let asked = counted.as_ref().map(|it| it.conditions(row)).unwrap_or_default();
                branch.braces = self.braces(row, stack, vec![asked])?;
                counted = counted.as_ref().map(Matcher::without_conditions);
            }
            Some((_, Gives::Nothing)) | None => {}
        }
        let Some(matcher) = &counted else { return Ok(()) };
        let per_stack =
            branch.braces.as_ref().and_then(|it| Fraction::one().checked_div(&it.rolled));
        let figures = Statistics::try_each(|statistic| {
            let figures = figures::of_part(self.analysis, id, branch.part, matcher, statistic)?;
            match &per_stack {
                Some(factor) => figures.times(factor, &mut self.analysis.budget).map(Arc::new),
                None => Ok(figures),
            }
        })?;
        branch.payoff = self.reward(figures);
        Ok(())
    }

    /// The same, where what a branch gives is added to totals.
    fn fill_totals(
        &mut self,
        id: NodeId,
        branch: &mut Branch,
        moving: Option<&Row>,
        totals: &Totals,
    ) -> OddsResult<()> {
        let (targets, part) = (&totals.targets, Some(branch.part));
        let joint = match moving.map(|row| (row, &row.gives)) {
            Some((row, Gives::Repeat(rolls) | Gives::Unique(rolls, _))) => {
                let inside = View::Totals(totals.of(targets.inside(row)));
                branch.inner = Some(self.inner(rolls, &inside)?);
                Joint::certain(targets.hits(row).map(u32::from).collect())
            }
            Some((row, Gives::Stack(stack))) => {
                branch.braces = self.braces(row, stack, targets.conditions(row))?;
                totals.of(targets.without_conditions()).joint(self.analysis, id, part)?
            }
            Some((_, Gives::Nothing)) | None => totals.joint(self.analysis, id, part)?,
        };
        self.found.exact &= joint.exact;
        let rolled = branch.braces.as_ref().map(|braces| &braces.rolled);
        branch.payoff = Payoff::Totals(Additions::of(joint, rolled));
        Ok(())
    }

    fn braces(
        &mut self,
        row: &Row,
        stack: &Stack,
        asked: Vec<Conditions>,
    ) -> OddsResult<Option<Braces>> {
        let Some(braces) = stack.properties else { return Ok(None) };
        let rolled = self.analysis.outline(row.name, stack)?.chance_positive();
        let totals = Totals::of_conditions(self.analysis, braces, &asked.concat())?;
        Ok(Some(Braces { stage: self.stage(braces, &View::Totals(totals))?, rolled, asked }))
    }

    fn reward(&mut self, figures: Statistics<Arc<ItemFigures>>) -> Payoff {
        self.found.rewards.push(figures);
        Payoff::Reward(self.found.rewards.len() - 1)
    }
}

/// The branches of these parts, with their odds but not yet with what they give.
fn bare_branches(node: &Node, parts: impl Iterator<Item = Part>) -> Vec<Branch> {
    let without_rules = node.share_of(|row| row.rule.is_none());
    let of_what_is_left = |share: BigUint| match share.bits() {
        0 => Fraction::zero(),
        _ => Fraction::new(share, without_rules.clone()),
    };
    // Those with rules go to their places in the order served, and the others after them.
    let mut branches: Vec<_> = node.pity.rules.iter().map(|_| None).collect();
    for part in parts {
        let rule = part.row().and_then(|at| node.rows[at].rule);
        let chance = match (node.form, part.row(), rule) {
            (_, _, Some(rule)) => node.pity.rules[rule].written.clone(),
            (Form::Choice, None, _) => of_what_is_left(node.plain_share()),
            (Form::Choice, Some(at), _) => of_what_is_left(node.shares.parts[at].clone()),
            (Form::Sequence, None, _) => Fraction::one(),
            (Form::Sequence, Some(at), _) => node.rows[at].chance(),
        };
        let (chance, payoff) = (chance.reduced(), Payoff::None);
        let branch = Some(Branch { part, rule, chance, payoff, inner: None, braces: None });
        match rule.filter(|_| node.form == Form::Choice) {
            Some(place) => branches[place] = branch,
            None => branches.push(branch),
        }
    }
    branches.into_iter().flatten().collect()
}
