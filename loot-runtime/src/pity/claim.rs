//! How the rules of a pick are served: each in turn takes its share of one point.

use rand_core::Rng;

use crate::sample::{CERTAIN, below};

/// What a roll does to a counter.
pub(crate) type Change = fn(u32) -> u32;

pub(super) const MISS: Change = |misses| misses.saturating_add(1);
pub(super) const HIT: Change = |_| 0;

/// How a rule took a pick.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Taken {
    ByChance,
    /// Pity made it certain.
    Guaranteed,
}

/// Takes the pick if `point` lies within the chance that is `due` to a row whose written chance is
/// `base`. Otherwise it moves the point past that chance.
#[inline(always)]
pub(crate) fn take(base: u128, due: u128, point: &mut u64) -> Option<Taken> {
    let Ok(due) = u64::try_from(due) else {
        return Some(if base < CERTAIN { Taken::Guaranteed } else { Taken::ByChance });
    };
    let is_within;
    (*point, is_within) = point.overflowing_sub(due);
    is_within.then_some(Taken::ByChance)
}

/// Draws the point, and gives the first rule that [takes](take) it after its misses. That rule's
/// counter is reset, and every other counts a miss. `update` gives a counter's misses from before.
#[inline(always)]
pub(crate) fn claim<R: Rng + ?Sized, Rule: Copy>(
    rng: &mut R,
    mut rules: impl Iterator<Item = Rule>,
    mut update: impl FnMut(Rule, Change) -> u32,
    take: impl Fn(Rule, u32, &mut u64) -> Option<Taken>,
) -> Option<(Rule, Taken)> {
    let mut point = below(rng, CERTAIN) as u64;
    while let Some(rule) = rules.next() {
        if let Some(taken) = take(rule, update(rule, MISS), &mut point) {
            update(rule, HIT);
            rules.for_each(|unserved| _ = update(unserved, MISS));
            return Some((rule, taken));
        }
    }
    None
}
