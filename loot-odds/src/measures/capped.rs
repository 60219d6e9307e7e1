//! The figures of independent parts of a roll, which follow each other under one cap.
//!
//! What a part adds to a figure depends only on how many stacks came before it. So one list of odds,
//! by that number, serves every item, and the work grows with the rows and not with rows times items.

use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

use num_bigint::BigUint;
use num_integer::Integer;

use super::hits::BLANK;
use super::ordered::ByStacks;
use crate::budget::Budget;
use crate::error::OddsResult;
use crate::graph::Key;
use crate::item_figures::{EXACT_BITS, ItemFigures, ROUNDED_BITS};
use crate::numbers::lcm;
use crate::statistic::Statistic;

/// A part of a roll, and how many times in a row it is made.
pub(super) type Part = (Rc<ByStacks<ItemFigures>>, u32);

/// Numerators by a number of stacks, in rising order.
type Terms = Vec<(usize, BigUint)>;

/// What one part does for one key, or under [`BLANK`] its own odds.
#[derive(Default)]
struct Column {
    finished: Terms,
    cut_off: Terms,
}

/// The parts so far.
struct Progress {
    /// The odds of each number of stacks below the cap.
    stacks: Vec<BigUint>,
    /// The same with no hit yet, for each chance to which a later part can add.
    missed: HashMap<Key, Vec<BigUint>>,
    figures: BTreeMap<Key, BigUint>,
    /// The denominator of them all.
    whole: BigUint,
    is_rounded: bool,
}

pub(super) fn figures(
    parts: &[Part],
    cap: usize,
    statistic: Statistic,
    budget: &mut Budget,
) -> OddsResult<ItemFigures> {
    let mut last_part = HashMap::new();
    for (at, (part, _)) in parts.iter().enumerate() {
        let keys = events(part).flat_map(|event| &event.parts).map(|(key, _)| *key);
        last_part.extend(keys.filter(|&key| key != BLANK).map(|key| (key, at)));
    }
    let parts = &parts[..last_part.values().max().map_or(0, |last| last + 1)];
    let mut so_far = Progress {
        stacks: vec![1u8.into()],
        missed: HashMap::new(),
        figures: BTreeMap::new(),
        whole: 1u8.into(),
        is_rounded: false,
    };
    let mut exact = true;
    for (at, (part, times)) in parts.iter().enumerate() {
        if so_far.stacks.is_empty() {
            break;
        }
        let (mut columns, whole) = columns(part, budget)?;
        let part_odds = columns.remove(&BLANK).unwrap_or_default();
        for left in (0..*times).rev() {
            let recurs = |key| statistic == Statistic::Chance && (left > 0 || last_part[&key] > at);
            if !so_far.stacks.is_empty() {
                so_far.add(&part_odds, &columns, &whole, cap, recurs, budget)?;
            }
        }
        exact &= events(part).all(|event| event.exact);
    }
    let Progress { figures, whole, is_rounded, .. } = so_far;
    let parts = figures.into_iter().filter(|(_, part)| part.bits() != 0).collect();
    Ok(ItemFigures { parts, whole, exact: exact && !is_rounded })
}

fn events(part: &ByStacks<ItemFigures>) -> impl Iterator<Item = &ItemFigures> {
    part.finished.iter().chain(&part.cut_off).map(|(_, event)| event)
}

/// A part by key, and the denominator of all its terms.
fn columns(
    part: &ByStacks<ItemFigures>,
    budget: &mut Budget,
) -> OddsResult<(HashMap<Key, Column>, BigUint)> {
    let (mut columns, mut whole) = (HashMap::<_, Column>::new(), BigUint::from(1u8));
    for event in events(part) {
        budget.products(4, whole.bits(), event.whole.bits())?;
        whole = lcm(&whole, &event.whole);
    }
    for (events, is_cut_off) in [(&part.finished, false), (&part.cut_off, true)] {
        for (stacks, event) in events {
            let factor = &whole / &event.whole;
            budget.products(event.parts.len(), event.whole.bits(), factor.bits())?;
            for (key, part) in &event.parts {
                let Column { finished, cut_off } = columns.entry(*key).or_default();
                let terms = if is_cut_off { cut_off } else { finished };
                terms.push((*stacks as usize, part * &factor));
            }
        }
    }
    Ok((columns, whole))
}

impl Column {
    /// What it adds to its key's figure, after stacks with these odds.
    fn gain(&self, before: &[BigUint], fewer_than: &[BigUint], cap: usize) -> BigUint {
        let finished = self.finished.iter();
        let finished =
            finished.map(|(stacks, part)| part * &fewer_than[(cap - stacks).min(before.len())]);
        let cut_off = self.cut_off.iter();
        let cut_off = cut_off.filter_map(|(stacks, part)| Some(part * before.get(cap - stacks)?));
        finished.chain(cut_off).sum()
    }

    /// The odds of the ways to finish, less those of `hits`.
    fn without(&self, hits: &Self) -> Terms {
        let mut terms = self.finished.clone();
        for (stacks, hit) in &hits.finished {
            if let Ok(at) = terms.binary_search_by_key(stacks, |(stacks, _)| *stacks) {
                // Rounding can put a part past the chance of its event.
                terms[at].1 = &terms[at].1 - hit.min(&terms[at].1);
            }
        }
        terms
    }
}

/// For each number of stacks, the odds of fewer.
fn running_sums(odds: &[BigUint]) -> Vec<BigUint> {
    let mut sums = vec![BigUint::ZERO];
    for (at, each) in odds.iter().enumerate() {
        sums.push(&sums[at] + each);
    }
    sums
}

/// The odds of each number of stacks below the cap, once `next` has followed `before`.
fn followed(before: &[BigUint], next: &Terms, cap: usize) -> Vec<BigUint> {
    let mut after = Vec::new();
    for (stacks, odds) in before.iter().enumerate().filter(|(_, odds)| odds.bits() != 0) {
        for (more, part) in next.iter().take_while(|(more, _)| stacks + more < cap) {
            after.resize(after.len().max(stacks + more + 1), BigUint::ZERO);
            after[stacks + more] += odds * part;
        }
    }
    after
}

impl Progress {
    fn add(
        &mut self,
        part_odds: &Column,
        columns: &HashMap<Key, Column>,
        whole: &BigUint,
        cap: usize,
        recurs: impl Fn(Key) -> bool,
        budget: &mut Budget,
    ) -> OddsResult<()> {
        if !self.is_rounded && self.whole.bits() + whole.bits() > EXACT_BITS {
            self.round(budget)?;
        }
        let lists = 1 + self.missed.len() + columns.keys().filter(|&&key| recurs(key)).count();
        let live = self.stacks.iter().filter(|odds| odds.bits() != 0).count();
        let terms: usize = columns.values().map(|it| it.finished.len() + 1).sum();
        budget.products(
            live * lists * (part_odds.finished.len() + 1) + terms,
            self.whole.bits(),
            whole.bits(),
        )?;
        budget.spend((lists * self.stacks.len()) as u64 * (4 + self.whole.bits() / 64))?;
        if !self.is_rounded {
            budget.products(self.figures.len(), self.whole.bits(), whole.bits())?;
            self.figures.values_mut().for_each(|figure| *figure *= whole);
            self.whole *= whole;
        }
        // Rounding is upwards, so that nothing possible becomes impossible.
        let is_rounded = self.is_rounded;
        let scaled = |part: BigUint| if is_rounded { part.div_ceil(whole) } else { part };
        let advanced =
            |before: &[_], next: &_| followed(before, next, cap).into_iter().map(scaled).collect();

        let (mut missed, fewer_than) = (HashMap::new(), running_sums(&self.stacks));
        for (&key, column) in columns {
            let earlier = self.missed.remove(&key);
            let before = earlier.as_ref().unwrap_or(&self.stacks);
            let sums = earlier.as_deref().map(running_sums);
            let gain = column.gain(before, sums.as_ref().unwrap_or(&fewer_than), cap);
            *self.figures.entry(key).or_default() += scaled(gain);
            if recurs(key) {
                missed.insert(key, advanced(before, &part_odds.without(column)));
            }
        }
        missed
            .extend(self.missed.drain().map(|(key, it)| (key, advanced(&it, &part_odds.finished))));
        (self.stacks, self.missed) = (advanced(&self.stacks, &part_odds.finished), missed);
        Ok(())
    }

    fn round(&mut self, budget: &mut Budget) -> OddsResult<()> {
        let lists = self.missed.values_mut().chain([&mut self.stacks]);
        for part in lists.flatten().chain(self.figures.values_mut()) {
            budget.products(1, self.whole.bits(), ROUNDED_BITS)?;
            *part = (&*part << ROUNDED_BITS).div_ceil(&self.whole);
        }
        (self.whole, self.is_rounded) = (BigUint::from(1u8) << ROUNDED_BITS, true);
        Ok(())
    }
}
