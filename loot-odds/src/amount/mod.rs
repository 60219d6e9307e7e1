//! Quantities and numbers of rolls, and their exact distributions.
//!
//! Each term is drawn once and independently, so the odds of an expression follow from those of
//! its operands.

mod formula;
mod operators;
mod outline;
mod spread;
mod terms;
#[cfg(test)]
mod tests;
mod work;

use std::collections::HashMap;
use std::sync::Arc;

use loot_runtime::plan::{self, Op, Plan};
use loot_runtime::sample::{Ends, clamped};

use self::formula::{Formula, Operation};
pub(crate) use self::outline::Outline;
use self::work::Work;
use crate::budget::{Budget, Task};
use crate::distribution::Distribution;
use crate::error::OddsResult;
use crate::memory;

/// An amount with its arguments filled in.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Amount {
    /// Each value from one to the other alike. The first is not the greater.
    Range(u32, u32),
    /// Its odds can take much work, so they wait until they are needed.
    Formula(Arc<Formula>),
}

impl Amount {
    pub(crate) fn of(plan: &Plan<'_>, amount: plan::Amount, args: &[i64]) -> Self {
        let Ends { low, high } = match amount {
            plan::Amount::Range(low, high) => Ends { low, high },
            plan::Amount::RangeOf(low, high) => plan.ends(low, high, args),
            plan::Amount::Formula(expr) => match Formula::of(plan, expr, args) {
                Formula::Constant(value) => Ends { low: clamped(value), high: clamped(value) },
                formula => return Self::Formula(Arc::new(formula)),
            },
        };
        Self::Range(low, high.max(low))
    }

    /// A constant times amounts that are each drawn by themselves.
    pub(crate) fn product(constant: u32, factors: &[Self]) -> Self {
        match (constant, factors) {
            (0, _) | (_, []) => return Self::Range(constant, constant),
            (1, [only]) => return only.clone(),
            _ => {}
        }
        let number = |value: u32| Formula::Constant(value.into());
        let apply = |op, left, right| Formula::Of(Operation::Apply(op), vec![left, right]);
        let factors = factors.iter().map(|factor| match factor {
            Self::Range(low, high) => {
                Formula::Of(Operation::Range, vec![number(*low), number(*high)])
            }
            // An amount is never below 0. One that is too large makes the product so too.
            Self::Formula(formula) => apply(Op::Max, Formula::clone(formula), number(0)),
        });
        let product = factors.fold(number(constant), |all, it| apply(Op::Multiply, all, it));
        Self::Formula(Arc::new(product))
    }

    pub(crate) fn bytes(&self) -> usize {
        match self {
            Self::Range(..) => 0,
            Self::Formula(formula) => memory::ALLOCATION + formula.bytes(),
        }
    }
}

/// The formulas that have been worked out, or found too wide.
#[derive(Debug, Default)]
pub(crate) struct Formulas {
    odds: HashMap<Arc<Formula>, Option<Distribution>>,
    outlines: HashMap<Arc<Formula>, Option<Outline>>,
}

impl Formulas {
    pub(crate) fn bytes(&self) -> usize {
        memory::of_map(&self.odds) + memory::of_map(&self.outlines)
    }

    /// An amount that has these odds.
    #[cfg(test)]
    pub(crate) fn with_odds(&mut self, odds: Distribution) -> Amount {
        let formula = Arc::new(Formula::Constant(self.odds.len() as i64));
        self.outlines.insert(Arc::clone(&formula), Some(Outline::of(&odds)));
        self.odds.insert(Arc::clone(&formula), Some(odds));
        Amount::Formula(formula)
    }

    /// The odds of an amount of the entry that is called `name`.
    pub(crate) fn distribution(
        &mut self,
        amount: &Amount,
        name: &str,
        budget: &mut Budget,
    ) -> OddsResult<Distribution> {
        let formula = match amount {
            Amount::Range(low, high) => return Ok(Distribution::uniform(*low, *high)),
            Amount::Formula(formula) => formula,
        };
        if let Some(known) = self.odds.get(formula) {
            return known.clone().ok_or_else(|| work::too_wide(name));
        }
        let spread =
            budget.on(Task::Amounts, |budget| formula.spread(&mut Work::new(name, budget)));
        // With another budget it may yet be worked out.
        budget.spend(0)?;
        let distribution = spread.map(spread::Spread::into_distribution);
        budget.keep(formula.bytes() + distribution.as_ref().map_or(0, Distribution::bytes));
        self.odds.insert(Arc::clone(formula), distribution.clone().ok());
        distribution
    }

    /// The outline of such an amount, which may be far too wide for a distribution.
    pub(crate) fn outline(
        &mut self,
        amount: &Amount,
        name: &str,
        budget: &mut Budget,
    ) -> OddsResult<Outline> {
        let formula = match amount {
            Amount::Range(low, high) => return Ok(Outline::uniform(*low, *high)),
            Amount::Formula(formula) => formula,
        };
        if let Some(known) = self.outlines.get(formula) {
            return known.clone().ok_or_else(|| work::too_wide(name));
        }
        let outline = budget
            .on(Task::Amounts, |budget| Outline::of_formula(formula, &mut Work::new(name, budget)))
            .transpose()
            .unwrap_or_else(|| Ok(Outline::of(&self.distribution(amount, name, budget)?)));
        budget.spend(0)?;
        budget.keep(formula.bytes() + outline.as_ref().map_or(0, Outline::bytes));
        self.outlines.insert(Arc::clone(formula), outline.clone().ok());
        outline
    }
}
