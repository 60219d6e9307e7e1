//! The chances that a table's branches have at given counts.
//!
//! They are worked out in fractions even for a chain in floats, since they need subtraction.

use super::relevance::Relevance;
use super::stages::{Branch, Stage};
use super::step::Counts;
use crate::graph::{Form, Node};
use crate::numbers::Fraction;

/// How pity bears on a branch. Most counts are alike in this.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Due {
    Written,
    /// On a ramp, with the number of the roll.
    Ramped(u32),
    Certain,
}

impl Due {
    /// One for each branch.
    pub(super) fn all(stage: &Stage, relevance: &Relevance, counts: &Counts) -> Vec<Self> {
        let of_branch = |branch: &Branch| {
            let rule = &stage.node.pity.rules[branch.rule?];
            let roll = counts[relevance.slot(rule)?.place].saturating_add(1);
            if rule.by != 0 && roll >= rule.by {
                return Some(Self::Certain);
            }
            let is_ramped = rule.steady || rule.ramps.iter().any(|ramp| roll >= ramp.from);
            is_ramped.then_some(Self::Ramped(roll))
        };
        stage.branches.iter().map(|branch| of_branch(branch).unwrap_or(Self::Written)).collect()
    }

    /// A branch's chance with its pity, before any other has taken its share.
    fn chance(self, node: &Node, branch: &Branch) -> Fraction {
        let (rule, roll) = match (self, branch.rule) {
            (Self::Certain, _) => return Fraction::one(),
            (Self::Ramped(roll), Some(rule)) => (&node.pity.rules[rule], roll),
            _ => return branch.chance.clone(),
        };
        let base = if rule.steady { Fraction::zero() } else { branch.chance.clone() };
        let chance = rule.ramps.iter().fold(base, |chance, ramp| {
            let steps = roll.min(ramp.to).saturating_sub(ramp.from - 1);
            &chance + &(&ramp.written.into() * &Fraction::new(steps, 1u8))
        });
        chance.min(Fraction::one())
    }
}

/// The chance that each branch is drawn. After those, a sequence has the chance that each is not,
/// and a choice the chance that none is.
pub(super) fn chances(Stage { node, branches, .. }: &Stage, dues: &[Due]) -> Vec<Fraction> {
    let mut chances: Vec<_> =
        dues.iter().zip(branches).map(|(due, branch)| due.chance(node, branch)).collect();
    if node.form == Form::Sequence {
        let misses: Vec<_> = chances.iter().map(Fraction::complement).collect();
        return [chances, misses].concat();
    }
    // What the rules leave, and the share of that which falls to no branch.
    let (mut left, mut idle) = (Fraction::one(), Fraction::one());
    for (chance, branch) in chances.iter_mut().zip(branches) {
        *chance = match (branch.rule, node.pity.in_turn) {
            (None, _) => Fraction::zero(),
            (Some(_), true) => &left * chance,
            (Some(_), false) => (&left).min(chance).clone(),
        };
        left = left.saturating_sub(chance);
    }
    for (chance, branch) in chances.iter_mut().zip(branches) {
        if branch.rule.is_none() || node.pity.hands_back {
            idle = idle.saturating_sub(&branch.chance);
            *chance = &*chance + &(&left * &branch.chance);
        }
    }
    chances.push(&left * &idle);
    chances
}
