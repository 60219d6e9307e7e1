//! Everything that one roll can do to the relevant counters, with exact chances.

use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

use loot_runtime::plan::Kind;

use super::braces::{Braces, Owner, Totals, as_totals};
use super::relevance::{Relevance, Slot};
use super::stages::{Branch, Inner, Lot, Stage, Stages};
use super::step::{Counts, End, Step, Watch};
use crate::analysis::Analysis;
use crate::budget::Budget;
use crate::error::OddsResult;
use crate::graph::{Graph, Node, rows_to_last_rule};
use crate::numbers::Fraction;
use crate::properties;

pub(super) struct Stepper<'a> {
    graph: &'a Graph,
    budget: &'a mut Budget,
    relevance: &'a Relevance,
    stages: &'a Stages,
    watch: &'a Watch,
    /// Whether no `steady` counter has come into it.
    pub(super) exact: bool,
    known: HashMap<(usize, Counts), Rc<Step>>,
}

impl<'a> Stepper<'a> {
    pub(super) fn new(
        analysis: &'a mut Analysis,
        relevance: &'a Relevance,
        stages: &'a Stages,
        watch: &'a Watch,
    ) -> Self {
        let Analysis { graph, budget, .. } = analysis;
        Self { graph, budget, relevance, stages, watch, exact: true, known: HashMap::new() }
    }

    /// A random number of rolls of a stage, which draws `lot` or adds `totals` too unless that
    /// number is 0.
    pub(super) fn rolls(
        &mut self,
        inner: &Inner,
        lot: Option<Lot>,
        totals: Option<&Totals>,
        counts: Counts,
    ) -> OddsResult<Step> {
        let Inner { stage, rolls } = inner;
        if rolls.constant() == Some(1) && lot.is_none() && *stage == self.stages.top() {
            return self.roll(*stage, &counts);
        }
        let whole = rolls.whole();
        let mut step = Step::default();
        if let Some(weight) = rolls.weight(0) {
            let idle = Step::drawing(None, counts.clone(), self.watch);
            step.add(&Fraction::new(weight.clone(), whole.clone()), &idle, self.budget)?;
        }
        let mut so_far = match totals {
            Some(totals) => totals.step(&counts, |_| true),
            None => Step::drawing(lot, counts, self.watch),
        };
        for count in 1..=rolls.greatest() {
            so_far = self.then(&so_far, |stepper, counts| stepper.remembered(*stage, counts))?;
            if let Some(weight) = rolls.weight(count) {
                step.add(&Fraction::new(weight.clone(), whole.clone()), &so_far, self.budget)?;
            }
        }
        Ok(step)
    }

    fn remembered(&mut self, stage: usize, counts: &Counts) -> OddsResult<Rc<Step>> {
        let identity = (stage, counts.clone());
        if let Some(known) = self.known.get(&identity) {
            return Ok(Rc::clone(known));
        }
        let step = Rc::new(self.roll(stage, counts)?);
        self.known.insert(identity, Rc::clone(&step));
        Ok(step)
    }

    fn roll(&mut self, stage: usize, counts: &Counts) -> OddsResult<Step> {
        let Stage { node, branches, watch, .. } = &self.stages.stages[stage];
        let outer = self.watch;
        self.watch = watch.as_ref().unwrap_or(outer);
        let node = &self.graph.nodes[*node];
        self.exact &=
            !node.rules.iter().any(|rule| rule.steady && self.relevance.slot(rule).is_some());
        let step = match node.kind {
            Kind::One => self.pick(node, branches, counts),
            Kind::All => self.every_row(node, branches, counts),
            Kind::First => self.first_row(node, branches, counts),
        };
        self.watch = outer;
        step
    }

    /// A branch's chance with its pity, before any other has taken its own.
    fn wanted(&self, node: &Node, branch: &Branch, counts: &Counts) -> Fraction {
        let rule = branch.rule.map(|at| &node.rules[at]);
        let Some((rule, slot)) = rule.and_then(|rule| Some((rule, self.relevance.slot(rule)?)))
        else {
            return branch.chance.clone();
        };
        let roll = counts[slot.place].saturating_add(1);
        if rule.by != 0 && roll >= rule.by {
            return Fraction::one();
        }
        let base = if rule.steady { Fraction::zero() } else { branch.chance.clone() };
        let chance = rule.ramps.iter().fold(base, |chance, ramp| {
            let steps = roll.min(ramp.to).saturating_sub(ramp.from - 1);
            &chance + &(&ramp.written.into() * &Fraction::new(steps, 1u8))
        });
        chance.min(Fraction::one())
    }

    /// The counts after a roll of `node` in which `was_hit` tells the rows that were drawn.
    fn recorded(&self, node: &Node, counts: &Counts, was_hit: impl Fn(usize) -> bool) -> Counts {
        let mut counts = counts.clone();
        for rule in &node.rules {
            let Some(&Slot { place, cap }) = self.relevance.slot(rule) else { continue };
            let was_tried = || match node.kind {
                Kind::One | Kind::All => true,
                Kind::First => !(0..rule.row).any(&was_hit),
            };
            if was_hit(rule.row) || rule.reset_by.iter().any(|&at| was_hit(at)) {
                counts[place] = 0;
            } else if was_tried() {
                counts[place] = counts[place].saturating_add(1).min(cap);
            }
        }
        counts
    }

    fn pick(&mut self, node: &Node, branches: &[Branch], counts: &Counts) -> OddsResult<Step> {
        // What pity leaves, and the share of that which falls to no branch.
        let (mut left, mut idle) = (Fraction::one(), Fraction::one());
        let mut chances = vec![Fraction::zero(); branches.len()];
        for (chance, branch) in chances.iter_mut().zip(branches) {
            if branch.rule.is_some() {
                *chance = self.wanted(node, branch, counts).min(left.clone());
                left = left.saturating_sub(chance);
            }
        }
        let hands_back = node.hands_back();
        let mut step = Step::default();
        for (mut chance, branch) in chances.into_iter().zip(branches) {
            if branch.rule.is_none() || hands_back {
                idle = idle.saturating_sub(&branch.chance);
                chance = &chance + &(&left * &branch.chance);
            }
            self.outcome(&mut step, &chance, node, branch.part.row(), Some(branch), counts)?;
        }
        self.outcome(&mut step, &(&left * &idle), node, None, None, counts)?;
        Ok(step)
    }

    /// Tries the rows one by one as far as pity reaches. Those after it share what is left.
    fn first_row(&mut self, node: &Node, branches: &[Branch], counts: &Counts) -> OddsResult<Step> {
        let tried_singly = rows_to_last_rule(&node.rules);
        let (mut step, mut left) = (Step::default(), Fraction::one());
        for (at, edge) in node.edges[..tried_singly].iter().enumerate() {
            self.budget.spend(Budget::OVERHEAD + (at * node.rules.len()) as u64)?;
            let found = branches.binary_search_by_key(&Some(at), |branch| branch.part.row());
            let branch = found.ok().map(|place| &branches[place]);
            let passes = branch.map_or_else(|| edge.own_chance(), |b| self.wanted(node, b, counts));
            self.outcome(&mut step, &(&left * &passes), node, Some(at), branch, counts)?;
            left = &left * &Fraction::one().saturating_sub(&passes);
        }
        let mut idle = Fraction::one();
        for branch in branches.iter().filter(|b| b.part.row().is_none_or(|at| at >= tried_singly)) {
            idle = idle.saturating_sub(&branch.chance);
            let chance = &left * &branch.chance;
            self.outcome(&mut step, &chance, node, branch.part.row(), Some(branch), counts)?;
        }
        self.outcome(&mut step, &(&left * &idle), node, None, None, counts)?;
        Ok(step)
    }

    /// Adds the case that `row` alone is drawn. It has a branch if anything depends on it.
    fn outcome(
        &mut self,
        step: &mut Step,
        chance: &Fraction,
        node: &Node,
        row: Option<usize>,
        branch: Option<&Branch>,
        counts: &Counts,
    ) -> OddsResult<()> {
        if chance.is_zero() {
            return Ok(());
        }
        let counts = self.recorded(node, counts, |at| row == Some(at));
        let drawn = match branch {
            Some(branch) => self.branch(branch, counts)?,
            None => Step::drawing(None, counts, self.watch),
        };
        step.add(chance, &drawn, self.budget)
    }

    fn every_row(&mut self, node: &Node, branches: &[Branch], counts: &Counts) -> OddsResult<Step> {
        // The rows that move this table's own counters are settled before any row is entered.
        let resets = |at: usize| node.rules.iter().any(|rule| rule.reset_by.contains(&at));
        let is_gate =
            |branch: &&Branch| branch.rule.is_some() || branch.part.row().is_some_and(resets);
        let gates: Vec<_> = branches.iter().filter(is_gate).collect();
        let cases = 1u64.checked_shl(gates.len() as u32).unwrap_or(u64::MAX);
        self.budget.spend(cases.saturating_mul(8 * Budget::OVERHEAD))?;

        let mut step = Step::default();
        for opened in 0..cases {
            let is_open = |row: Option<usize>| {
                let place = gates.iter().position(|gate| gate.part.row() == row)?;
                Some(opened >> place & 1 == 1)
            };
            let mut case = Fraction::one();
            for gate in &gates {
                let chance = self.wanted(node, gate, counts);
                case = match is_open(gate.part.row()) {
                    Some(true) => &case * &chance,
                    _ => &case * &Fraction::one().saturating_sub(&chance),
                };
            }
            if case.is_zero() {
                continue;
            }
            let counts = self.recorded(node, counts, |at| is_open(Some(at)) == Some(true));
            let mut so_far = Step::drawing(None, counts, self.watch);
            for branch in branches {
                so_far = match is_open(branch.part.row()) {
                    Some(false) => continue,
                    Some(true) => self.perhaps(&so_far, branch, &Fraction::one())?,
                    None => self.perhaps(&so_far, branch, &branch.chance)?,
                };
            }
            step.add(&case, &so_far, self.budget)?;
        }
        Ok(step)
    }

    /// `first`, followed with this chance by a branch.
    fn perhaps(&mut self, first: &Step, branch: &Branch, chance: &Fraction) -> OddsResult<Step> {
        let drawn = self
            .then(first, |stepper, counts| stepper.branch(branch, counts.clone()).map(Rc::new))?;
        let mut step = Step::default();
        step.add(chance, &drawn, self.budget)?;
        step.add(&Fraction::one().saturating_sub(chance), first, self.budget)?;
        Ok(step)
    }

    /// `first`, followed by `next` from each of its end states.
    fn then(
        &mut self,
        first: &Step,
        next: impl Fn(&mut Self, &Counts) -> OddsResult<Rc<Step>>,
    ) -> OddsResult<Step> {
        let mut both = Step { ends: BTreeMap::new(), mean_draws: first.mean_draws.clone() };
        for (End { counts, draws }, chance) in &first.ends {
            let second = next(self, counts)?;
            both.add_after(draws, self.watch, chance, &second, self.budget)?;
        }
        Ok(both)
    }

    /// What a branch does once it is drawn.
    fn branch(&mut self, branch: &Branch, counts: Counts) -> OddsResult<Step> {
        match (&branch.inner, &branch.braces, &branch.totals) {
            (Some(inner), _, totals) => self.rolls(inner, branch.lot, totals.as_ref(), counts),
            (None, Some(braces), _) => self.stack(branch, braces, counts),
            (None, None, Some(totals)) => Ok(totals.step(&counts, |_| true)),
            (None, None, None) => Ok(Step::drawing(branch.lot, counts, self.watch)),
        }
    }

    /// Rolls the braces of a branch's item, whose totals decide what the item counts for.
    fn stack(&mut self, branch: &Branch, braces: &Braces, counts: Counts) -> OddsResult<Step> {
        let mut step = Step::default();
        for (End { counts, draws }, chance) in &self.remembered(braces.stage, &counts)?.ends {
            let given = match (&braces.owner, &branch.totals) {
                (Owner::Drop(conditions), _) => {
                    let is_met =
                        properties::all_hold(conditions, &as_totals(draws, conditions.len()));
                    Step::drawing(branch.lot.filter(|_| is_met), counts.clone(), self.watch)
                }
                (Owner::Property(name, conditions), Some(totals)) => {
                    let own = as_totals(draws, properties::asked_of(conditions, *name).len());
                    let is_counted = properties::counted_by(conditions, *name, &own);
                    totals.step(counts, |at| is_counted[at])
                }
                #[cfg(feature = "questions")]
                (Owner::Gain(asked), Some(totals)) => {
                    let own = as_totals(draws, asked.iter().map(|it| it.len()).sum());
                    let is_met = properties::each_holds(asked, &own);
                    totals.step(counts, |at| is_met[at])
                }
                (_, None) => Step::drawing(None, counts.clone(), self.watch),
            };
            step.add(&(&braces.rolled * chance), &given, self.budget)?;
        }
        let empty = Step::drawing(None, counts, self.watch);
        step.add(&Fraction::one().saturating_sub(&braces.rolled), &empty, self.budget)?;
        Ok(step)
    }
}
