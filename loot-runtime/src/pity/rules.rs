//! How pity changes a roll, and how a roll changes the counters.

use rand_core::Rng;

use super::Counters;
use super::claim::{Change, HIT, MISS, Taken, claim, take};
use crate::pick::{Adjustment, AnyAdjustment, Pick, Share};
use crate::plan::{List, PityDef, PityRule, Plan, Ref, Row, RuleView};
use crate::sample::{CERTAIN, below, first_past, scale_up};

impl RuleView<'_> {
    /// The chance of the roll after `misses` misses, in units of 2^-64.
    #[inline(always)]
    pub fn chance(self, plan: &Plan<'_>, base: u128, misses: u32) -> u128 {
        if misses < self.misses_before_gain() {
            return base;
        }
        let roll = misses.saturating_add(1);
        if self.by() != 0 && roll >= self.by() {
            return CERTAIN;
        }
        let mut chance = if self.steady() { 0 } else { base };
        for ramp in plan.views(self.ramps()) {
            let steps = roll.min(ramp.to()).saturating_sub(ramp.from() - 1);
            chance += ramp.step() * u128::from(steps);
        }
        chance.min(CERTAIN)
    }

    /// [`take`] for a row whose written chance is constant. Its gains are listed, as a rule.
    #[inline(always)]
    pub(crate) fn take_fixed(self, plan: &Plan<'_>, misses: u32, point: &mut u64) -> Option<Taken> {
        let (base, dues) = (self.base(), self.dues());
        match misses.checked_sub(self.misses_before_gain()) {
            None => take(base, base, point),
            Some(_) if dues.is_empty() => take(base, self.unlisted_chance(plan, misses), point),
            Some(gains) => match plan.get(dues.at((gains as usize).min(dues.len() - 1))) {
                u64::MAX => take(base, CERTAIN, point),
                due => take(base, due.into(), point),
            },
        }
    }

    #[inline(never)]
    fn unlisted_chance(self, plan: &Plan<'_>, misses: u32) -> u128 {
        self.chance(plan, self.base(), misses)
    }

    /// Changes its counter, and gives the misses from before. A row that `or_better` only protects
    /// has none, and so is due its written chance.
    #[inline(always)]
    fn update(
        self,
        plan: &Plan<'_>,
        counters: &mut (impl Counters + ?Sized),
        change: Change,
    ) -> u32 {
        let Some(counter) = self.counter() else { return 0 };
        counters.update(plan, counter, self.name(), change)
    }

    /// Tries a row that has a draw of its own.
    #[inline(always)]
    pub(crate) fn passes<R: Rng + ?Sized>(
        self,
        rng: &mut R,
        plan: &Plan<'_>,
        counters: &mut (impl Counters + ?Sized),
    ) -> bool {
        let due = self.chance(plan, self.base(), self.update(plan, counters, MISS));
        if due == CERTAIN && self.base() < CERTAIN {
            counters.note_guarantee();
        }
        below(rng, CERTAIN) < due
    }

    /// Resets the counter if its own row was hit, or one that it lists.
    #[inline(always)]
    pub(crate) fn settle(
        self,
        plan: &Plan<'_>,
        counters: &mut (impl Counters + ?Sized),
        was_hit: impl Fn(u16) -> bool,
    ) {
        if was_hit(self.row())
            || !self.reset_by().is_empty() && plan.iter(self.reset_by()).any(&was_hit)
        {
            self.update(plan, counters, HIT);
        }
    }
}

impl<'a> Plan<'a> {
    /// The rule that [claims](claim) a pick, if any does.
    #[inline(always)]
    fn claim<R: Rng + ?Sized>(
        &self,
        rng: &mut R,
        rules: impl Iterator<Item = RuleView<'a>>,
        counters: &mut (impl Counters + ?Sized),
        take: impl Fn(RuleView<'a>, u32, &mut u64) -> Option<Taken>,
    ) -> Option<RuleView<'a>> {
        let (rule, taken) = claim(
            rng,
            rules,
            #[inline(always)]
            |rule, change| rule.update(self, counters, change),
            take,
        )?;
        if taken == Taken::Guaranteed {
            counters.note_guarantee();
        }
        Some(rule)
    }

    /// The same for a pick with fixed odds.
    #[inline(always)]
    pub(crate) fn fixed_claim<R: Rng + ?Sized>(
        &self,
        rng: &mut R,
        rules: List<PityRule>,
        counters: &mut (impl Counters + ?Sized),
    ) -> Option<RuleView<'a>> {
        self.claim(
            rng,
            self.views(rules),
            counters,
            #[inline(always)]
            |rule, misses, point| rule.take_fixed(self, misses, point),
        )
    }
}

/// How a roll-all table's [`PityDef::gates`] were decided. Each has a bit.
#[derive(Clone, Copy, Debug, Default)]
pub struct Gates {
    opened: u128,
    guaranteed: u128,
}

impl Gates {
    /// The most gates that a table may have.
    pub const CAPACITY: usize = 128;

    /// Whether the gate at this place opened.
    #[inline]
    pub fn opened(self, gate: u32) -> bool {
        self.opened >> gate & 1 == 1
    }

    /// Whether pity made it certain.
    #[inline(always)]
    pub(crate) fn guaranteed(self, gate: u32) -> bool {
        self.guaranteed >> gate & 1 == 1
    }
}

impl<A: Adjustment> Pick<'_, A> {
    /// Picks a row with the pity rows served first, and moves their counters.
    #[inline(always)]
    pub(crate) fn roll_with_pity<R: Rng + ?Sized>(
        &self,
        rng: &mut R,
        pity: Ref<PityDef>,
        counters: &mut (impl Counters + ?Sized),
    ) -> Option<Ref<Row>> {
        let pity = self.plan.get(pity);
        if A::CHANGES || self.table.alias().is_none() {
            return self.roll_varying(rng, pity, counters);
        }
        let picked = match (self.plan.fixed_claim(rng, pity.rules, counters), pity.others) {
            (Some(rule), _) => self.place(rule.row().into()),
            (None, Some(others)) => self.plan.sample(rng, others),
            (None, None) => self.roll_as_written(rng)?,
        };
        if !pity.is_simple {
            self.settle(self.plan.views(pity.rules), counters, picked);
        }
        Some(picked)
    }

    /// For a table in which every row with a share has a rule, and none was due.
    #[cold]
    fn roll_as_written<R: Rng + ?Sized>(&self, rng: &mut R) -> Option<Ref<Row>> {
        self.roll_without_pity(rng)
    }

    /// Resets the counters of the rules that list the row that was picked.
    #[inline(always)]
    fn settle<'r>(
        &self,
        rules: impl Iterator<Item = RuleView<'r>>,
        counters: &mut (impl Counters + ?Sized),
        picked: Ref<Row>,
    ) {
        let row = self.plan.view(picked);
        if row.resets() {
            for rule in rules {
                rule.settle(self.plan, counters, |position| position == row.index());
            }
        }
    }

    /// A pick with pity from a table whose written odds must be worked out first.
    #[inline(never)]
    fn roll_varying<R: Rng + ?Sized>(
        &self,
        rng: &mut R,
        pity: PityDef,
        counters: &mut (impl Counters + ?Sized),
    ) -> Option<Ref<Row>> {
        let chances = || {
            self.rows().scan(CERTAIN, |remaining, row| {
                let taken = self.share(row).chance_units().min(*remaining);
                *remaining -= taken;
                Some((row, taken))
            })
        };
        let left = CERTAIN - chances().map(|(_, chance)| chance).sum::<u128>();
        let (mut weights, mut other_weights) = (0, 0);
        for row in self.rows() {
            let weight = self.share(row).weight();
            weights += weight;
            other_weights += if row.has_rule() { 0 } else { weight };
        }
        let share = |rule: RuleView<'_>| self.share(self.row(rule.row().into()));
        let rules = self.plan.views(pity.rules).filter(|&rule| share(rule) != Share::Out);
        let due = |rule: RuleView<'_>, misses, point: &mut u64| {
            let base = match share(rule) {
                Share::Weight(weight) => scale_up(left, weight.min(weights), weights.max(1)),
                _ => chances().nth(rule.row().into()).map_or(0, |(_, chance)| chance),
            };
            take(base, rule.chance(self.plan, base, misses), point)
        };
        let others = |rng: &mut R| {
            let other_chances =
                || chances().map(|(row, chance)| if row.has_rule() { 0 } else { chance });
            let unclaimed =
                if weights == 0 { left } else { scale_up(left, other_weights, weights) };
            let whole = other_chances().sum::<u128>() + unclaimed;
            if whole == 0 {
                return self.roll_as_written(rng);
            }
            if let Some(position) = first_past(other_chances(), below(rng, whole)) {
                return Some(self.place(position));
            }
            let unclaiming: AnyAdjustment<'_> = &|row, _| match self.share(row) {
                share @ (Share::Weight(_) | Share::Rest) if !row.has_rule() => share,
                _ => Share::Out,
            };
            self.adjusted(unclaiming).walk(rng)
        };
        let picked = match self.plan.claim(rng, rules.clone(), counters, due) {
            Some(rule) => self.place(rule.row().into()),
            None => others(rng)?,
        };
        self.settle(rules, counters, picked);
        Some(picked)
    }

    /// Decides the rows of a roll-all table that pity involves. They go before the others so
    /// that each sees the counters as the roll found them.
    pub(crate) fn open_gates<R: Rng + ?Sized>(
        &self,
        rng: &mut R,
        counters: &mut (impl Counters + ?Sized),
    ) -> Gates {
        let mut gates = Gates::default();
        let Some(pity) = self.table.pity().map(|pity| self.plan.get(pity)) else { return gates };
        let enabled = counters.enabled();
        let rules = self.plan.views(pity.rules).filter(|_| enabled);
        for position in self.plan.iter(pity.gates) {
            let row = self.row(position.into());
            let Share::Chance(written) = self.share(row) else { continue };
            let opened = match rules.clone().find(|rule| rule.row() == position) {
                Some(rule) => rule.passes(rng, self.plan, counters),
                None => written.happens(rng),
            };
            gates.opened |= u128::from(opened) << row.outcome();
            gates.guaranteed |= u128::from(counters.take_guarantee()) << row.outcome();
        }
        for rule in rules.filter(|rule| self.share(self.row(rule.row().into())) != Share::Out) {
            rule.settle(self.plan, counters, |row| gates.opened(self.row(row.into()).outcome()));
        }
        gates
    }
}
