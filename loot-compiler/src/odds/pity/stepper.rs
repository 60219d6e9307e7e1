//! Everything that one roll can do to the relevant counters, with exact chances.

use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

use loot_runtime::plan::Kind;

use super::relevance::{Relevance, Slot};
use super::step::{Counts, End, Step};
use crate::numbers::Fraction;
use crate::odds::analysis::Analysis;
use crate::odds::budget::Budget;
use crate::odds::error::OddsResult;
use crate::odds::matcher::{Match, Matcher};
use crate::odds::measure::Measures;

use crate::odds::graph::{Key, Node, NodeId, Rule, Yields};

pub(super) struct Stepper<'a> {
    analysis: &'a mut Analysis,
    relevance: &'a Relevance,
    key: Key,
    pub(super) exact: bool,
    steps: HashMap<(NodeId, Option<Matcher>, Counts), Rc<Step>>,
    row_figures: HashMap<(NodeId, usize, Option<Matcher>), Rc<Measures<Fraction>>>,
    rows_without_pity: HashMap<(NodeId, Option<Matcher>), Rc<RowsWithoutPity>>,
}

/// A pick's rows without pity, which keep their proportions whatever the counters say.
struct RowsWithoutPity {
    /// Those that move or reset a counter, each with its part of what pity leaves.
    apart: BTreeMap<usize, Fraction>,
    /// The part of all the others, which are taken together.
    together: Fraction,
    /// Their figures, given that one of them is drawn.
    figures: Measures<Fraction>,
}

impl<'a> Stepper<'a> {
    pub(super) fn new(analysis: &'a mut Analysis, relevance: &'a Relevance, key: Key) -> Self {
        Self {
            analysis,
            relevance,
            key,
            exact: true,
            steps: HashMap::new(),
            row_figures: HashMap::new(),
            rows_without_pity: HashMap::new(),
        }
    }

    fn node(&self, id: NodeId) -> &Node {
        &self.analysis.graph.nodes[id]
    }

    /// One roll of a table. With no `matcher`, nothing in it counts, but its counters still move.
    pub(super) fn roll(
        &mut self,
        id: NodeId,
        matcher: Option<&Matcher>,
        counts: &Counts,
    ) -> OddsResult<Step> {
        self.exact &= !self
            .node(id)
            .rules
            .iter()
            .any(|rule| rule.steady && self.relevance.slots.contains_key(&rule.counter));
        match self.node(id).kind {
            Kind::One => self.pick(id, matcher, counts),
            Kind::All => self.every_row(id, matcher, counts),
        }
    }

    fn nested(
        &mut self,
        id: NodeId,
        matcher: Option<&Matcher>,
        counts: &Counts,
    ) -> OddsResult<Rc<Step>> {
        let identity = (id, matcher.cloned(), counts.clone());
        if let Some(known) = self.steps.get(&identity) {
            return Ok(Rc::clone(known));
        }
        let step = Rc::new(self.roll(id, matcher, counts)?);
        self.steps.insert(identity, Rc::clone(&step));
        Ok(step)
    }

    fn written(&self, id: NodeId, at: usize) -> Fraction {
        self.node(id).shares.chance(at).reduced()
    }

    /// A row's chance with its pity, before any other row has taken its own.
    fn wanted(&self, id: NodeId, at: usize, rule: Option<&Rule>, counts: &Counts) -> Fraction {
        let slot =
            rule.and_then(|rule| Some((rule, self.relevance.slots.get(&rule.counter)?.place)));
        let Some((rule, slot)) = slot else { return self.written(id, at) };
        let roll = counts[slot].saturating_add(1);
        if rule.by != 0 && roll >= rule.by {
            return Fraction::one();
        }
        let base = if rule.steady { Fraction::zero() } else { self.written(id, at) };
        let chance = rule.ramps.iter().fold(base, |chance, ramp| {
            let steps = roll.min(ramp.to).saturating_sub(ramp.from - 1);
            &chance + &(&ramp.written.into() * &Fraction::new(steps, 1u8))
        });
        chance.min(Fraction::one())
    }

    /// The counts after a roll of `id` in which `was_hit` tells the rows that were drawn.
    fn recorded(&self, id: NodeId, counts: &Counts, was_hit: impl Fn(usize) -> bool) -> Counts {
        let mut counts = counts.clone();
        for rule in &self.node(id).rules {
            if let Some(&Slot { place, cap }) = self.relevance.slots.get(&rule.counter) {
                let reset = was_hit(rule.row) || rule.reset_by.iter().any(|&at| was_hit(at));
                counts[place] = if reset { 0 } else { counts[place].saturating_add(1).min(cap) };
            }
        }
        counts
    }

    fn pick(&mut self, id: NodeId, matcher: Option<&Matcher>, counts: &Counts) -> OddsResult<Step> {
        let mut left = Fraction::one();
        let mut cases = Vec::new();
        for rule in &self.node(id).rules {
            let chance = self.wanted(id, rule.row, Some(rule), counts).min(left.clone());
            left = left.saturating_sub(&chance);
            cases.push((rule.row, chance));
        }
        let others = self.rows_without_pity(id, matcher)?;
        cases.extend(others.apart.iter().map(|(at, part)| (*at, &left * part)));

        let mut step = Step::default();
        for (at, chance) in cases.into_iter().filter(|(_, chance)| !chance.is_zero()) {
            let drawn = self.row(id, at, matcher, self.recorded(id, counts, |row| row == at))?;
            step.add(&chance, &drawn, false, &mut self.analysis.budget)?;
        }
        let RowsWithoutPity { together, figures, .. } = &*others;
        let drawn = Step::giving(figures, self.recorded(id, counts, |_| false));
        step.add(&(&left * together), &drawn, false, &mut self.analysis.budget)?;
        Ok(step)
    }

    fn rows_without_pity(
        &mut self,
        id: NodeId,
        matcher: Option<&Matcher>,
    ) -> OddsResult<Rc<RowsWithoutPity>> {
        if let Some(known) = self.rows_without_pity.get(&(id, matcher.cloned())) {
            return Ok(Rc::clone(known));
        }
        let node = self.node(id);
        let has_no_pity = |at: &usize| {
            node.shares.is_possible(*at) && node.rules.iter().all(|rule| rule.row != *at)
        };
        let rows: Vec<_> = (0..node.edges.len())
            .filter(has_no_pity)
            .map(|at| (at, node.shares.parts[at].clone()))
            .collect();
        let whole: num_bigint::BigUint = rows.iter().map(|(_, part)| part).sum();

        let mut apart = BTreeMap::new();
        let (mut together, mut figures) = (Fraction::zero(), Measures::default());
        for (at, part) in rows {
            let part = Fraction::new(part, whole.clone());
            if self.moves(id, at)
                || self.node(id).rules.iter().any(|rule| rule.reset_by.contains(&at))
            {
                apart.insert(at, part.reduced());
                continue;
            }
            together = &together + &part;
            if self.relevance.needed.contains(&(id, at)) {
                let own = self.row_figures(id, at, matcher)?;
                figures = figures.zip(&own, |sum, figure| sum + &(&part * figure));
            }
        }
        let figures = figures.map(|sum| sum.checked_div(&together).unwrap_or_default().reduced());
        let rows = Rc::new(RowsWithoutPity { apart, together: together.reduced(), figures });
        self.rows_without_pity.insert((id, matcher.cloned()), Rc::clone(&rows));
        Ok(rows)
    }

    fn every_row(
        &mut self,
        id: NodeId,
        matcher: Option<&Matcher>,
        counts: &Counts,
    ) -> OddsResult<Step> {
        let node = self.node(id);
        let needed: Vec<_> =
            (0..node.edges.len()).filter(|&at| self.relevance.needed.contains(&(id, at))).collect();
        let is_gate = |at: &usize| {
            node.rules.iter().any(|rule| rule.row == *at || rule.reset_by.contains(at))
        };
        let gates: Vec<_> = needed.iter().copied().filter(is_gate).collect();
        let cases = 1u64.checked_shl(gates.len() as u32).unwrap_or(u64::MAX);
        self.analysis.budget.spend(cases.saturating_mul(8 * Budget::OVERHEAD))?;

        let mut step = Step::default();
        for opened in 0..cases {
            let gate = |at: usize| {
                gates.iter().position(|&gate| gate == at).map(|place| opened >> place & 1 == 1)
            };
            let mut case = Fraction::one();
            for &at in &gates {
                let chance = self.wanted(
                    id,
                    at,
                    self.node(id).rules.iter().find(|rule| rule.row == at),
                    counts,
                );
                case = &case
                    * &if gate(at) == Some(true) {
                        chance
                    } else {
                        Fraction::one().saturating_sub(&chance)
                    };
            }
            if case.is_zero() {
                continue;
            }
            let mut so_far = Step::idle(self.recorded(id, counts, |at| gate(at) == Some(true)));
            for &at in needed.iter().filter(|&&at| gate(at) != Some(false)) {
                let chance =
                    if gate(at).is_some() { Fraction::one() } else { self.written(id, at) };
                let drawn = self.then(&so_far, |stepper, counts| {
                    stepper.row(id, at, matcher, counts.clone()).map(Rc::new)
                })?;
                let skipped = std::mem::take(&mut so_far);
                so_far.add(&chance, &drawn, false, &mut self.analysis.budget)?;
                so_far.add(
                    &Fraction::one().saturating_sub(&chance),
                    &skipped,
                    false,
                    &mut self.analysis.budget,
                )?;
            }
            step.add(&case, &so_far, false, &mut self.analysis.budget)?;
        }
        Ok(step)
    }

    /// `first`, followed by `next` from each of its end states.
    fn then(
        &mut self,
        first: &Step,
        next: impl Fn(&mut Self, &Counts) -> OddsResult<Rc<Step>>,
    ) -> OddsResult<Step> {
        let mut both = Step { ends: BTreeMap::new(), means: first.means.clone() };
        for (End { counts, hit }, chance) in &first.ends {
            let second = next(self, counts)?;
            both.add(chance, &second, *hit, &mut self.analysis.budget)?;
        }
        Ok(both)
    }

    fn moves(&self, id: NodeId, at: usize) -> bool {
        matches!(self.node(id).edges[at].yields, Yields::Table { node, .. } if self.relevance.moving.contains(&node))
    }

    /// What a row does once it is drawn.
    fn row(
        &mut self,
        id: NodeId,
        at: usize,
        matcher: Option<&Matcher>,
        counts: Counts,
    ) -> OddsResult<Step> {
        let edge = &self.node(id).edges[at];
        let (Yields::Table { node, rolls, .. }, true) = (edge.yields.clone(), self.moves(id, at))
        else {
            return Ok(Step::giving(&*self.row_figures(id, at, matcher)?, counts));
        };
        let (inside, is_hit) = match matcher.map(|matcher| matcher.test(edge)) {
            Some(Match::Hit(_)) => (Some(Matcher::AnyItem), true),
            Some(Match::Inside(matcher)) => (Some(matcher), false),
            Some(Match::Miss) | None => (None, false),
        };
        let whole = rolls.whole();
        let (mut step, mut so_far) = (Step::default(), Step::idle(counts));
        for count in 0..=rolls.greatest() {
            if count > 0 {
                so_far = self.then(&so_far, |stepper, counts| {
                    stepper.nested(node, inside.as_ref(), counts)
                })?;
            }
            if let Some(weight) = rolls.weight(count) {
                let chance = Fraction::new(weight.clone(), whole.clone());
                step.add(&chance, &so_far, is_hit && count > 0, &mut self.analysis.budget)?;
            }
        }
        Ok(step)
    }

    /// The figures of a row that moves no relevant counter, given that it is drawn.
    fn row_figures(
        &mut self,
        id: NodeId,
        at: usize,
        matcher: Option<&Matcher>,
    ) -> OddsResult<Rc<Measures<Fraction>>> {
        let identity = (id, at, matcher.cloned());
        if let Some(known) = self.row_figures.get(&identity) {
            return Ok(Rc::clone(known));
        }
        let figures = match matcher.filter(|_| self.relevance.needed.contains(&(id, at))) {
            Some(matcher) => Measures::try_each(|measure| {
                let Some(figures) = self.analysis.row(id, at, matcher, measure)? else {
                    return Ok(Fraction::zero());
                };
                self.exact &= figures.exact;
                Ok(figures.get(self.key).reduced())
            })?,
            None => Measures::default(),
        };
        Ok(Rc::clone(self.row_figures.entry(identity).or_insert(Rc::new(figures))))
    }
}
