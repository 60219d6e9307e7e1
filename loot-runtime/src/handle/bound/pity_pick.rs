//! The first pick of a bound table whose pity is [simple](crate::plan::PityDef::is_simple), with all
//! that most rolls read decoded beforehand.

use alloc::boxed::Box;

use rand_core::Rng;

use crate::pity::PityMap;
use crate::pity::claim::{claim, take};
use crate::plan::{Columns, PityRule, Plan, Ref, Step};

pub(super) struct PityPick {
    rules: Box<[Rule]>,
    others: Columns,
    /// The step of the row without a rule, if there is just one.
    only_other: Option<Step>,
}

struct Rule {
    counter: u32,
    name: &'static str,
    misses_before_gain: u32,
    base: u64,
    step: Step,
    whole: Ref<PityRule>,
}

impl PityPick {
    /// `None` unless `step` starts such a table.
    pub(super) fn of(plan: &Plan<'_>, step: Step) -> Option<Self> {
        let table = plan.table(step.pick().is_none().then(|| step.table())?);
        let pity = Some(plan.get(table.pity?)).filter(|it| it.is_simple && table.cap.is_none())?;
        let rule = |whole: Ref<PityRule>| {
            let PityRule { row, counter, name, misses_before_gain, base, .. } = plan.get(whole);
            let (counter, base) = (counter?, base.try_into().ok()?);
            let (name, step) = (plan.name(name), plan.view(table.rows.at(row.into())).step());
            Some(Rule { counter, name, misses_before_gain, base, step, whole })
        };
        let rules =
            (0..pity.rules.len()).map(|at| rule(pity.rules.at(at))).collect::<Option<_>>()?;
        let mut rows = plan.columns(pity.others?).flat_map(|(_, rows)| rows);
        let only_other =
            rows.next().filter(|first| rows.all(|row| row == *first)).map(|row| row.step);
        let others = Columns::of(pity.others?, plan.get(pity.others?).columns);
        Some(Self { rules, others, only_other })
    }

    #[inline(always)]
    pub(super) fn roll<R: Rng + ?Sized>(
        &self,
        rng: &mut R,
        plan: &Plan<'_>,
        pity: &mut PityMap,
    ) -> Step {
        let claimed = claim(
            rng,
            self.rules.iter(),
            #[inline(always)]
            |rule, change| pity.update(rule.counter, rule.name, change),
            #[inline(always)]
            |rule, misses, point| match misses < rule.misses_before_gain {
                true => take(rule.base.into(), rule.base.into(), point),
                false => plan.view(rule.whole).take_fixed(plan, misses, point),
            },
        );
        match (claimed, self.only_other) {
            (Some((rule, _)), _) => rule.step,
            (None, Some(step)) => {
                // The sequence draws a word even for a pick that has one outcome.
                rng.next_u32();
                step
            }
            (None, None) => plan.land(rng, self.others).0,
        }
    }
}
