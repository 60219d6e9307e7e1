//! Everything that one roll can do to the relevant counters, with exact chances.

use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

use loot_runtime::plan::Kind;

use super::relevance::Relevance;
use crate::numbers::Fraction;
use crate::odds::analysis::{Aim, Analysis, Measure, Sight};
use crate::odds::error::{Budget, OddsResult};

use crate::odds::graph::{Key, Node, NodeId, Rule, Yields};

/// The misses on each relevant counter.
type Counts = Vec<u32>;

/// What part of a roll does. Its chances may total less than 1 while it is being gathered.
#[derive(Clone, Debug)]
pub(super) struct Step {
    /// The chance of each end state, with and without a hit.
    pub(super) ends: BTreeMap<(Counts, bool), Fraction>,
    /// The mean quantity and the mean number of stacks.
    pub(super) means: [Fraction; 2],
}

impl Step {
    fn none() -> Self {
        Self { ends: BTreeMap::new(), means: [Fraction::zero(), Fraction::zero()] }
    }

    fn certain(counts: Counts, hit: bool) -> Self {
        Self { ends: BTreeMap::from([((counts, hit), Fraction::one())]), ..Self::none() }
    }

    /// Adds `other` as a case that has `chance`, and follows a hit if `after_hit`.
    fn add(
        &mut self,
        chance: &Fraction,
        other: &Self,
        after_hit: bool,
        budget: &mut Budget,
    ) -> OddsResult<()> {
        if chance.is_zero() {
            return Ok(());
        }
        for ((counts, hit), within) in &other.ends {
            budget.products(12, chance.whole.bits(), within.whole.bits())?;
            let sum =
                self.ends.entry((counts.clone(), after_hit || *hit)).or_insert_with(Fraction::zero);
            *sum = &*sum + &(chance * within);
        }
        for (sum, mean) in
            self.means.iter_mut().zip(&other.means).filter(|(_, mean)| !mean.is_zero())
        {
            *sum = &*sum + &(chance * mean);
        }
        Ok(())
    }
}

/// A row that moves no relevant counter: its chance of a hit, and its means.
type Still = Rc<[Fraction; 3]>;

pub(super) struct Stepper<'a> {
    analysis: &'a mut Analysis,
    relevance: &'a Relevance,
    key: Key,
    pub(super) exact: bool,
    steps: HashMap<(NodeId, Option<Aim>, Counts), Rc<Step>>,
    stills: HashMap<(NodeId, usize, Option<Aim>), Still>,
    commons: HashMap<(NodeId, Option<Aim>), Rc<Commons>>,
}

/// A pick's rows without pity, which keep their proportions whatever the counters say.
struct Commons {
    /// Those that move or reset a counter, each with its part of what pity leaves.
    apart: Vec<(usize, Fraction)>,
    /// The part of all the others, and their figures given that one of them is drawn.
    together: (Fraction, [Fraction; 3]),
}

impl<'a> Stepper<'a> {
    pub(super) fn new(analysis: &'a mut Analysis, relevance: &'a Relevance, key: Key) -> Self {
        Self {
            analysis,
            relevance,
            key,
            exact: true,
            steps: HashMap::new(),
            stills: HashMap::new(),
            commons: HashMap::new(),
        }
    }

    fn node(&self, id: NodeId) -> &Node {
        &self.analysis.graph.nodes[id]
    }

    /// One roll of a table. With no `aim`, nothing in it counts, but its counters still move.
    pub(super) fn roll(
        &mut self,
        id: NodeId,
        aim: Option<&Aim>,
        counts: &Counts,
    ) -> OddsResult<Step> {
        self.exact &= !self
            .node(id)
            .rules
            .iter()
            .any(|rule| rule.steady && self.relevance.slots.contains_key(&rule.counter));
        match self.node(id).kind {
            Kind::One => self.pick(id, aim, counts),
            Kind::All => self.every_row(id, aim, counts),
        }
    }

    fn nested(&mut self, id: NodeId, aim: Option<&Aim>, counts: &Counts) -> OddsResult<Rc<Step>> {
        let identity = (id, aim.cloned(), counts.clone());
        if let Some(known) = self.steps.get(&identity) {
            return Ok(Rc::clone(known));
        }
        let step = Rc::new(self.roll(id, aim, counts)?);
        self.steps.insert(identity, Rc::clone(&step));
        Ok(step)
    }

    fn written(&self, id: NodeId, at: usize) -> Fraction {
        self.node(id).shares.chance(at).reduced()
    }

    /// A row's chance with its pity, before any other row has taken its own.
    fn wanted(&self, id: NodeId, at: usize, rule: Option<&Rule>, counts: &Counts) -> Fraction {
        let slot = rule.and_then(|rule| Some((rule, self.relevance.slots.get(&rule.counter)?.0)));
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
            if let Some(&(slot, cap)) = self.relevance.slots.get(&rule.counter) {
                let reset = was_hit(rule.row) || rule.reset_by.iter().any(|&at| was_hit(at));
                counts[slot] = if reset { 0 } else { counts[slot].saturating_add(1).min(cap) };
            }
        }
        counts
    }

    fn pick(&mut self, id: NodeId, aim: Option<&Aim>, counts: &Counts) -> OddsResult<Step> {
        let mut left = Fraction::one();
        let mut cases = Vec::new();
        for rule in &self.node(id).rules {
            let chance = self.wanted(id, rule.row, Some(rule), counts).min(left.clone());
            left = left.saturating_sub(&chance);
            cases.push((rule.row, chance));
        }
        let commons = self.commons(id, aim)?;
        cases.extend(commons.apart.iter().map(|(at, part)| (*at, &left * part)));

        let mut step = Step::none();
        for (at, chance) in cases.into_iter().filter(|(_, chance)| !chance.is_zero()) {
            let drawn = self.row(id, at, aim, self.recorded(id, counts, |row| row == at))?;
            step.add(&chance, &drawn, false, &mut self.analysis.budget)?;
        }
        let (part, figures) = &commons.together;
        let drawn = still_step(figures, self.recorded(id, counts, |_| false));
        step.add(&(&left * part), &drawn, false, &mut self.analysis.budget)?;
        Ok(step)
    }

    fn commons(&mut self, id: NodeId, aim: Option<&Aim>) -> OddsResult<Rc<Commons>> {
        if let Some(known) = self.commons.get(&(id, aim.cloned())) {
            return Ok(Rc::clone(known));
        }
        let node = self.node(id);
        let is_common = |at: &usize| {
            node.shares.is_possible(*at) && node.rules.iter().all(|rule| rule.row != *at)
        };
        let rows: Vec<_> = (0..node.edges.len())
            .filter(is_common)
            .map(|at| (at, node.shares.parts[at].clone()))
            .collect();
        let whole: num_bigint::BigUint = rows.iter().map(|(_, part)| part).sum();

        let mut apart = Vec::new();
        let (mut together, mut figures) = (Fraction::zero(), [(); 3].map(|()| Fraction::zero()));
        for (at, part) in rows {
            let part = Fraction::new(part, whole.clone());
            if self.moves(id, at)
                || self.node(id).rules.iter().any(|rule| rule.reset_by.contains(&at))
            {
                apart.push((at, part.reduced()));
                continue;
            }
            together = &together + &part;
            if self.relevance.needed.contains(&(id, at)) {
                for (sum, figure) in figures.iter_mut().zip(self.still(id, at, aim)?.iter()) {
                    *sum = &*sum + &(&part * figure);
                }
            }
        }
        let figures = figures.map(|sum| sum.checked_div(&together).unwrap_or(sum).reduced());
        let commons = Rc::new(Commons { apart, together: (together.reduced(), figures) });
        self.commons.insert((id, aim.cloned()), Rc::clone(&commons));
        Ok(commons)
    }

    fn every_row(&mut self, id: NodeId, aim: Option<&Aim>, counts: &Counts) -> OddsResult<Step> {
        let node = self.node(id);
        let needed: Vec<_> =
            (0..node.edges.len()).filter(|&at| self.relevance.needed.contains(&(id, at))).collect();
        let is_gate = |at: &usize| {
            node.rules.iter().any(|rule| rule.row == *at || rule.reset_by.contains(at))
        };
        let gates: Vec<_> = needed.iter().copied().filter(is_gate).collect();
        let cases = 1u64.checked_shl(gates.len() as u32).unwrap_or(u64::MAX);
        self.analysis.budget.spend(cases.saturating_mul(8 * Budget::OVERHEAD))?;

        let mut step = Step::none();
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
            let mut so_far =
                Step::certain(self.recorded(id, counts, |at| gate(at) == Some(true)), false);
            for &at in needed.iter().filter(|&&at| gate(at) != Some(false)) {
                let chance =
                    if gate(at).is_some() { Fraction::one() } else { self.written(id, at) };
                let drawn = self.then(&so_far, |stepper, counts| {
                    stepper.row(id, at, aim, counts.clone()).map(Rc::new)
                })?;
                let skipped = std::mem::replace(&mut so_far, Step::none());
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
        for ((counts, hit), chance) in &first.ends {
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
        aim: Option<&Aim>,
        counts: Counts,
    ) -> OddsResult<Step> {
        let edge = &self.node(id).edges[at];
        let (Yields::Table { node, rolls, .. }, true) = (edge.yields.clone(), self.moves(id, at))
        else {
            return Ok(still_step(&*self.still(id, at, aim)?, counts));
        };
        let (inside, is_hit) = match aim.map(|aim| aim.sight(edge)) {
            Some(Sight::Hit(_)) => (Some(Aim::AnyItem), true),
            Some(Sight::Inside(aim)) => (Some(aim), false),
            Some(Sight::Miss) | None => (None, false),
        };
        let whole = rolls.whole();
        let (mut step, mut so_far) = (Step::none(), Step::certain(counts, false));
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

    fn still(&mut self, id: NodeId, at: usize, aim: Option<&Aim>) -> OddsResult<Still> {
        let identity = (id, at, aim.cloned());
        if let Some(known) = self.stills.get(&identity) {
            return Ok(Rc::clone(known));
        }
        let mut figures = [(); 3].map(|()| Fraction::zero());
        if let Some(aim) = aim.filter(|_| self.relevance.needed.contains(&(id, at))) {
            for (figure, measure) in
                figures.iter_mut().zip([Measure::Chance, Measure::Quantity, Measure::Stacks])
            {
                if let Some(spread) = self.analysis.row(id, at, aim, measure)? {
                    self.exact &= spread.exact;
                    *figure = spread.get(self.key).reduced();
                }
            }
        }
        Ok(Rc::clone(self.stills.entry(identity).or_insert(Rc::new(figures))))
    }
}

fn still_step([chance, quantity, stacks]: &[Fraction; 3], counts: Counts) -> Step {
    let ends = [(true, chance.clone()), (false, Fraction::one().saturating_sub(chance))];
    let ends = ends.into_iter().filter(|(_, chance)| !chance.is_zero());
    Step {
        ends: ends.map(|(hit, chance)| ((counts.clone(), hit), chance)).collect(),
        means: [quantity.clone(), stacks.clone()],
    }
}
