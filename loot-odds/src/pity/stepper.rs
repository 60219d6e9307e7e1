//! Everything that one roll can do to the relevant counters.

use std::collections::HashMap;
use std::rc::Rc;

use super::due::{self, Due};
use super::number::Number;
use super::relevance::{Relevance, Slot};
use super::stages::{Braces, Branch, Inner, Payoff, Stage, Stages};
use super::step::{Counts, End, Step, Watch, as_totals};
use crate::budget::Budget;
use crate::conditions;
use crate::error::OddsResult;
use crate::graph::{Form, Node};

pub(super) struct Stepper<'a> {
    budget: &'a mut Budget,
    relevance: &'a Relevance,
    stages: &'a Stages,
    watch: &'a Watch,
    /// Whether it still works in fractions.
    exact: bool,
    known: HashMap<(usize, Counts), Rc<Step>>,
    chances: HashMap<(usize, Vec<Due>), Rc<[Number]>>,
    /// Rolls that it takes as given, with what they do.
    pub(super) given: Option<(&'a Inner, Step)>,
}

impl<'a> Stepper<'a> {
    pub(super) fn new(
        relevance: &'a Relevance,
        stages: &'a Stages,
        watch: &'a Watch,
        budget: &'a mut Budget,
    ) -> Self {
        let (known, chances) = (HashMap::new(), HashMap::new());
        Self { budget, relevance, stages, watch, exact: true, known, chances, given: None }
    }

    pub(super) fn is_exact(&self) -> bool {
        self.exact
    }

    pub(super) fn go_over_to_floats(&mut self) {
        if std::mem::take(&mut self.exact) {
            self.known.clear();
            self.chances.clear();
        }
    }

    /// One step of a chain.
    pub(super) fn step(&mut self, top: &Inner, counts: &Counts) -> OddsResult<Step> {
        self.budget.spend(10 * Budget::OVERHEAD)?;
        match top.times.constant() {
            // No state is left twice, so there is nothing to remember.
            Some(1) => self.roll(top.stage, counts),
            _ => self.rolls(top, &Payoff::None, counts),
        }
    }

    /// A random number of rolls of a stage, which gives `payoff` too unless that number is 0.
    pub(super) fn rolls(
        &mut self,
        inner: &Inner,
        payoff: &Payoff,
        counts: &Counts,
    ) -> OddsResult<Step> {
        if let Some((_, step)) = self.given.as_ref().filter(|(given, _)| *given == inner) {
            return Ok(step.clone());
        }
        let (Inner { stage, times }, mut step) = (inner, Step::default());
        let chance = |count| Some(Number::share(times.weight(count)?.clone(), times));
        if let Some(chance) = chance(0) {
            step.add(&chance, &Step::idle(counts), self.budget)?;
        }
        let mut so_far = self.paying(payoff, counts, &|_| true);
        for count in 1..=times.greatest() {
            so_far = self.then(&so_far, &|stepper, counts| stepper.remembered(*stage, counts))?;
            if let Some(chance) = chance(count) {
                step.add(&chance, &so_far, self.budget)?;
            }
        }
        Ok(step)
    }

    fn remembered(&mut self, stage: usize, counts: &Counts) -> OddsResult<Rc<Step>> {
        let key = (stage, counts.clone());
        if let Some(known) = self.known.get(&key) {
            return Ok(Rc::clone(known));
        }
        let step = Rc::new(self.roll(stage, counts)?);
        self.known.insert(key, Rc::clone(&step));
        Ok(step)
    }

    fn roll(&mut self, at: usize, counts: &Counts) -> OddsResult<Step> {
        let stage @ Stage { node, watch, .. } = &self.stages.stages[at];
        let outer = self.watch;
        self.watch = watch.as_ref().unwrap_or(outer);
        if node.pity.rules.iter().any(|rule| rule.steady && self.relevance.slot(rule).is_some()) {
            self.go_over_to_floats();
        }
        let chances = self.chances(at, counts)?;
        let step = match node.form {
            Form::Choice => self.choice(stage, &chances, counts),
            Form::Sequence => self.sequence(stage, &chances, counts),
        };
        self.watch = outer;
        step
    }

    /// What [`due::chances`] gives at these counts.
    fn chances(&mut self, at: usize, counts: &Counts) -> OddsResult<Rc<[Number]>> {
        let stage = &self.stages.stages[at];
        let key = (at, Due::all(stage, self.relevance, counts));
        if let Some(known) = self.chances.get(&key) {
            return Ok(Rc::clone(known));
        }
        self.budget.spend(10 * Budget::OVERHEAD * stage.branches.len() as u64)?;
        let number = |chance| Number::of(chance).rounded_unless(self.exact);
        let chances: Rc<[_]> = due::chances(stage, &key.1).into_iter().map(number).collect();
        self.chances.insert(key, Rc::clone(&chances));
        Ok(chances)
    }

    /// The counts after a roll of `node` that tried its first `tried` rules, and in which `was_hit`
    /// tells the rows that were drawn.
    fn recorded(
        &self,
        node: &Node,
        counts: &Counts,
        tried: usize,
        was_hit: &dyn Fn(usize) -> bool,
    ) -> Counts {
        let mut counts = counts.clone();
        for (at, rule) in node.pity.rules.iter().enumerate() {
            let Some(&Slot { place, limit, .. }) = self.relevance.slot(rule) else { continue };
            if was_hit(rule.row) || rule.reset_by.iter().any(|&row| was_hit(row)) {
                counts[place] = 0;
            } else if at < tried {
                counts[place] = counts[place].saturating_add(1).min(limit);
            }
        }
        counts
    }

    fn choice(&mut self, stage: &Stage, chances: &[Number], counts: &Counts) -> OddsResult<Step> {
        let mut step = Step::default();
        for (at, chance) in chances.iter().enumerate() {
            self.outcome(&mut step, chance, &stage.node, stage.branches.get(at), counts)?;
        }
        Ok(step)
    }

    /// Adds the case that a choice draws this branch, or a row on which nothing depends.
    fn outcome(
        &mut self,
        step: &mut Step,
        chance: &Number,
        node: &Node,
        branch: Option<&Branch>,
        counts: &Counts,
    ) -> OddsResult<()> {
        if chance.is_zero() {
            return Ok(());
        }
        self.budget.spend(node.pity.rules.len() as u64)?;
        let tried = branch.and_then(|it| it.rule).filter(|_| node.pity.in_turn);
        let row = branch.and_then(|it| it.part.row());
        let counts =
            self.recorded(node, counts, tried.unwrap_or(usize::MAX), &|at| row == Some(at));
        let drawn = match branch {
            Some(branch) => self.branch(branch, &counts)?,
            None => Step::idle(&counts),
        };
        step.add(chance, &drawn, self.budget)
    }

    fn sequence(&mut self, stage: &Stage, chances: &[Number], counts: &Counts) -> OddsResult<Step> {
        let Stage { node, branches, .. } = stage;
        let (hits, misses) = chances.split_at(branches.len());
        // The rows that move this table's own counters are settled before any row is entered.
        let resets = |at: usize| node.pity.rules.iter().any(|rule| rule.reset_by.contains(&at));
        let is_gate =
            |branch: &Branch| branch.rule.is_some() || branch.part.row().is_some_and(resets);
        let gates: Vec<_> = (0..branches.len()).filter(|&at| is_gate(&branches[at])).collect();
        let cases = 1u64.checked_shl(gates.len() as u32).unwrap_or(u64::MAX);
        self.budget.spend(cases.saturating_mul(8 * Budget::OVERHEAD))?;

        let mut step = Step::default();
        for opened in 0..cases {
            let is_open = |row: Option<usize>| {
                let place = gates.iter().position(|&gate| branches[gate].part.row() == row)?;
                Some(opened >> place & 1 == 1)
            };
            let case = gates.iter().enumerate().fold(Number::One, |case, (place, &gate)| {
                case.times(if opened >> place & 1 == 1 { &hits[gate] } else { &misses[gate] })
            });
            if case.is_zero() {
                continue;
            }
            let was_hit = |at| is_open(Some(at)) == Some(true);
            let mut so_far = Step::idle(&self.recorded(node, counts, usize::MAX, &was_hit));
            for (at, branch) in branches.iter().enumerate() {
                let is_open = is_open(branch.part.row());
                if is_open == Some(false) {
                    continue;
                }
                let drawn = self.then(&so_far, &|stepper, counts| {
                    stepper.branch(branch, counts).map(Rc::new)
                })?;
                let before = std::mem::take(&mut so_far);
                if is_open.is_some() {
                    so_far = drawn;
                } else {
                    so_far.add(&hits[at], &drawn, self.budget)?;
                    so_far.add(&misses[at], &before, self.budget)?;
                }
            }
            step.add(&case, &so_far, self.budget)?;
        }
        Ok(step)
    }

    /// `first`, followed by `next` from each of its end states.
    fn then(&mut self, first: &Step, next: Next<'_, 'a>) -> OddsResult<Step> {
        let mut both = Step { mean_draws: first.mean_draws.clone(), ..Step::default() };
        for (End { counts, draws }, chance) in &first.ends {
            let second = next(self, counts)?;
            both.add_after(draws, self.watch, chance, &second, self.budget)?;
        }
        Ok(both)
    }

    /// What a branch does once it is drawn.
    fn branch(&mut self, branch: &Branch, counts: &Counts) -> OddsResult<Step> {
        match (&branch.inner, &branch.braces) {
            (Some(inner), _) => self.rolls(inner, &branch.payoff, counts),
            (None, Some(braces)) => self.stack(&branch.payoff, braces, counts),
            (None, None) => Ok(self.paying(&branch.payoff, counts, &|_| true)),
        }
    }

    /// Gives a reward if `is_met` holds for 0, or adds to the totals for whose positions it does.
    fn paying(&self, payoff: &Payoff, counts: &Counts, is_met: &dyn Fn(usize) -> bool) -> Step {
        match payoff {
            Payoff::Reward(reward) if is_met(0) => Step::drawing(*reward, counts, self.watch),
            Payoff::Totals(additions) => additions.step(counts, is_met),
            Payoff::Reward(_) | Payoff::None => Step::idle(counts),
        }
    }

    /// Rolls the braces of a branch's item, whose totals decide what the item counts for.
    fn stack(&mut self, payoff: &Payoff, braces: &Braces, counts: &Counts) -> OddsResult<Step> {
        let (mut step, asked) = (Step::default(), braces.asked.iter().map(|it| it.len()).sum());
        let rolled = Number::of(braces.rolled.clone());
        for (End { counts, draws }, chance) in &self.remembered(braces.stage, counts)?.ends {
            let are_met = conditions::each_holds(&braces.asked, &as_totals(draws, asked));
            let given = self.paying(payoff, counts, &|at| are_met[at]);
            step.add(&rolled.times(chance), &given, self.budget)?;
        }
        step.add(&Number::of(braces.rolled.complement()), &Step::idle(counts), self.budget)?;
        Ok(step)
    }
}

/// What a part of a roll does from given counts.
type Next<'n, 'a> = &'n dyn Fn(&mut Stepper<'a>, &Counts) -> OddsResult<Rc<Step>>;
