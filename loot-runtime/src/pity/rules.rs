//! How pity changes a roll, and how a roll changes the counters.

use rand_core::Rng;

use super::Counters;
use crate::pick::{Adjustment, AnyAdjustment, Pick, Share};
use crate::plan::{PityDef, Plan, Ref, Row, RuleView};
use crate::sample::{CERTAIN, below, first_past, scale_up};

impl RuleView<'_> {
    /// The chance of the roll after `misses` misses, in units of 2^-64.
    #[inline(always)]
    fn chance(self, plan: &Plan<'_>, base: u128, misses: u32) -> u128 {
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

    /// Counts this roll as a miss until it is [settled](Self::settle), and gives the misses before it.
    #[inline(always)]
    fn count_miss(self, plan: &Plan<'_>, counters: &mut (impl Counters + ?Sized)) -> Option<u32> {
        Some(counters.update(plan, self.counter()?, self.name(), |misses| misses.saturating_add(1)))
    }

    /// Counts this roll, and gives its chance. A row that `or_better` only protects is due its
    /// written chance.
    #[inline(always)]
    fn due(self, plan: &Plan<'_>, base: u128, counters: &mut (impl Counters + ?Sized)) -> u128 {
        match self.count_miss(plan, counters) {
            Some(misses) => self.chance(plan, base, misses),
            None => base,
        }
    }

    /// Tries a row that has a draw of its own.
    #[inline(always)]
    pub(crate) fn passes<R: Rng + ?Sized>(
        self,
        rng: &mut R,
        plan: &Plan<'_>,
        counters: &mut (impl Counters + ?Sized),
    ) -> bool {
        let due = self.due(plan, self.base(), counters);
        note_if_certain(counters, self.base(), due);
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
        let Some(counter) = self.counter() else { return };
        if was_hit(self.row())
            || !self.reset_by().is_empty() && plan.iter(self.reset_by()).any(&was_hit)
        {
            counters.update(plan, counter, self.name(), |_| 0);
        }
    }
}

#[inline(always)]
fn note_if_certain(counters: &mut (impl Counters + ?Sized), base: u128, due: u128) {
    if due == CERTAIN && base < CERTAIN {
        counters.note_guarantee();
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

    /// Whether pity made it certain, if it is a gate at all.
    #[inline(always)]
    pub(crate) fn guaranteed(self, gate: u32) -> bool {
        self.guaranteed.checked_shr(gate).is_some_and(|bits| bits & 1 == 1)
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
        self.serve(
            rng,
            pity,
            counters,
            |rule| Some(rule.base()),
            #[inline(always)]
            |rng| match pity.others {
                Some(others) => Some(self.plan.sample(rng, others)),
                None => self.roll_as_written(rng),
            },
        )
    }

    /// For a table in which every row with a share has a rule, and none was due.
    #[cold]
    fn roll_as_written<R: Rng + ?Sized>(&self, rng: &mut R) -> Option<Ref<Row>> {
        self.roll_without_pity(rng)
    }

    /// `base` gives a rule's written chance, or `None` if its row is out of the table.
    #[inline(always)]
    fn serve<R: Rng + ?Sized>(
        &self,
        rng: &mut R,
        pity: PityDef,
        counters: &mut (impl Counters + ?Sized),
        base: impl Fn(RuleView<'_>) -> Option<u128>,
        others: impl FnOnce(&mut R) -> Option<Ref<Row>>,
    ) -> Option<Ref<Row>> {
        let rules = self.plan.views(pity.rules);
        let (mut point, mut due, mut unserved) = (below(rng, CERTAIN), None, rules.clone());
        for rule in unserved.by_ref() {
            let Some(base) = base(rule) else { continue };
            let chance = rule.due(self.plan, base, counters);
            if point < chance {
                note_if_certain(counters, base, chance);
                due = Some(self.place(rule.row().into()));
                break;
            }
            point -= chance;
        }
        for rule in unserved {
            if base(rule).is_some() {
                rule.count_miss(self.plan, counters);
            }
        }
        let picked = if due.is_some() { due } else { others(rng) }?;
        let row = self.plan.view(picked);
        if row.resets() {
            for rule in rules {
                if base(rule).is_some() {
                    rule.settle(self.plan, counters, |position| position == row.index());
                }
            }
        }
        Some(picked)
    }

    /// The same for a table whose written odds must be worked out first.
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
        let base = |rule: RuleView<'_>| match self.share(self.row(rule.row().into())) {
            Share::Out => None,
            Share::Weight(weight) => Some(scale_up(left, weight.min(weights), weights.max(1))),
            _ => chances().nth(rule.row().into()).map(|(_, chance)| chance),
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
        self.serve(rng, pity, counters, base, others)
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
