//! Everything that one roll can do to the relevant counters, with exact chances.

use std::collections::HashMap;
use std::rc::Rc;

use super::relevance::{Relevance, Slot};
use super::stages::{Braces, Branch, Inner, Payoff, Stage, Stages};
use super::step::{Counts, End, Step, Watch, as_totals};
use crate::budget::Budget;
use crate::conditions;
use crate::error::OddsResult;
use crate::graph::{Form, Node};
use crate::numbers::Fraction;

pub(super) struct Stepper<'a> {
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
        relevance: &'a Relevance,
        stages: &'a Stages,
        watch: &'a Watch,
        budget: &'a mut Budget,
    ) -> Self {
        Self { budget, relevance, stages, watch, exact: true, known: HashMap::new() }
    }

    /// One step of the chain.
    pub(super) fn step(&mut self, counts: &Counts) -> OddsResult<Step> {
        match &self.stages.top {
            // No state is left twice, so there is nothing to remember.
            Inner { stage, times } if times.constant() == Some(1) => self.roll(*stage, counts),
            top => self.rolls(top, &Payoff::None, counts),
        }
    }

    /// A random number of rolls of a stage, which gives `payoff` too unless that number is 0.
    fn rolls(&mut self, inner: &Inner, payoff: &Payoff, counts: &Counts) -> OddsResult<Step> {
        let (Inner { stage, times }, mut step) = (inner, Step::default());
        let chance = |count| Some(Fraction::new(times.weight(count)?.clone(), times.whole()));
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

    fn roll(&mut self, stage: usize, counts: &Counts) -> OddsResult<Step> {
        let Stage { node, branches, watch, .. } = &self.stages.stages[stage];
        let outer = self.watch;
        self.watch = watch.as_ref().unwrap_or(outer);
        self.exact &=
            !node.pity.rules.iter().any(|rule| rule.steady && self.relevance.slot(rule).is_some());
        let step = match node.form {
            Form::Choice => self.choice(node, branches, counts),
            Form::Sequence => self.sequence(node, branches, counts),
        };
        self.watch = outer;
        step
    }

    /// A branch's chance with its pity, before any other has taken its share.
    fn due(&self, node: &Node, branch: &Branch, counts: &Counts) -> Fraction {
        let rule = branch.rule.map(|at| &node.pity.rules[at]);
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

    fn choice(&mut self, node: &Node, branches: &[Branch], counts: &Counts) -> OddsResult<Step> {
        // What the rules leave, and the share of that which falls to no branch.
        let (mut left, mut idle) = (Fraction::one(), Fraction::one());
        let mut chances = vec![Fraction::zero(); branches.len()];
        for (chance, branch) in chances.iter_mut().zip(branches).filter(|it| it.1.rule.is_some()) {
            let due = self.due(node, branch, counts);
            *chance = if node.pity.in_turn { &left * &due } else { due.min(left.clone()) };
            left = left.saturating_sub(chance);
        }
        let mut step = Step::default();
        for (mut chance, branch) in chances.into_iter().zip(branches) {
            if branch.rule.is_none() || node.pity.hands_back {
                idle = idle.saturating_sub(&branch.chance);
                chance = &chance + &(&left * &branch.chance);
            }
            self.outcome(&mut step, &chance, node, Some(branch), counts)?;
        }
        self.outcome(&mut step, &(&left * &idle), node, None, counts)?;
        Ok(step)
    }

    /// Adds the case that a choice draws this branch, or a row on which nothing depends.
    fn outcome(
        &mut self,
        step: &mut Step,
        chance: &Fraction,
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

    fn sequence(&mut self, node: &Node, branches: &[Branch], counts: &Counts) -> OddsResult<Step> {
        // The rows that move this table's own counters are settled before any row is entered.
        let resets = |at: usize| node.pity.rules.iter().any(|rule| rule.reset_by.contains(&at));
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
                let chance = self.due(node, gate, counts);
                case = match is_open(gate.part.row()) {
                    Some(true) => &case * &chance,
                    _ => &case * &chance.complement(),
                };
            }
            if case.is_zero() {
                continue;
            }
            let was_hit = |at| is_open(Some(at)) == Some(true);
            let mut so_far = Step::idle(&self.recorded(node, counts, usize::MAX, &was_hit));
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
        let drawn =
            self.then(first, &|stepper, counts| stepper.branch(branch, counts).map(Rc::new))?;
        let mut step = Step::default();
        step.add(chance, &drawn, self.budget)?;
        step.add(&chance.complement(), first, self.budget)?;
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
        for (End { counts, draws }, chance) in &self.remembered(braces.stage, counts)?.ends {
            let are_met = conditions::each_holds(&braces.asked, &as_totals(draws, asked));
            let given = self.paying(payoff, counts, &|at| are_met[at]);
            step.add(&(&braces.rolled * chance), &given, self.budget)?;
        }
        step.add(&braces.rolled.complement(), &Step::idle(counts), self.budget)?;
        Ok(step)
    }
}

/// What a part of a roll does from given counts.
type Next<'n, 'a> = &'n dyn Fn(&mut Stepper<'a>, &Counts) -> OddsResult<Rc<Step>>;
