//! A part of a roll, by how many stacks it gives.

use std::collections::BTreeMap;

use num_bigint::BigUint;

use super::Tracker;
use crate::budget::Budget;
use crate::error::OddsResult;
use crate::graph::Key;
use crate::item_figures::ItemFigures;
use crate::numbers::Fraction;

/// The key of an event in which nothing counts. No name has it.
pub(crate) const BLANK: Key = Key::MAX;

/// How many stacks the caps around a part of a roll may still let through, at most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Room {
    For(u32),
    /// With no cap around it, its stacks are not counted.
    Endless,
}

/// Events by a number of stacks.
type Events = BTreeMap<u32, ItemFigures>;

/// What a part of a roll does, in a form that serves wherever in its room a cap falls.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Run {
    /// That it ends with exactly this many stacks, which leave some room.
    ended: Events,
    /// That it gives at least this many, with only what it did up to the last of them.
    stopped: Events,
}

impl Run {
    /// It does nothing.
    pub(super) fn idle() -> Self {
        Self::without_stacks(ItemFigures::single(BLANK, Fraction::one()))
    }

    pub(super) fn without_stacks(event: ItemFigures) -> Self {
        Self { ended: [(0, event)].into(), stopped: Events::new() }
    }

    /// It gives one stack with this chance, which is the event `stack`, or else does nothing.
    pub(super) fn of_stack(
        chance: &Fraction,
        stack: ItemFigures,
        room: Room,
        budget: &mut Budget,
    ) -> OddsResult<Self> {
        let none = ItemFigures::single(BLANK, Fraction::one().saturating_sub(chance));
        let (ended, stopped) = match room {
            Room::Endless => (vec![(0, none), (0, stack)], Vec::new()),
            Room::For(1) => (vec![(0, none)], vec![(1, stack)]),
            Room::For(_) => (vec![(0, none), (1, stack.clone())], vec![(1, stack)]),
        };
        Ok(Self { ended: summed(ended, budget)?, stopped: summed(stopped, budget)? })
    }

    /// How many stacks it is sure to give, if it can end at all.
    pub(super) fn fewest_stacks(&self) -> Option<u32> {
        self.ended.keys().next().copied()
    }

    /// The sum of each run times its factor, over `divisor`.
    pub(super) fn mix<'a>(
        cases: impl IntoIterator<Item = (&'a BigUint, &'a Self)>,
        divisor: &BigUint,
        budget: &mut Budget,
    ) -> OddsResult<Self> {
        let cases: Vec<_> = cases.into_iter().collect();
        let mut mix = |events: fn(&Self) -> &Events| {
            let terms = cases.iter().flat_map(|&(factor, run)| {
                events(run).iter().map(move |(stacks, event)| (*stacks, factor, event))
            });
            mixed(terms, divisor, budget)
        };
        Ok(Self { ended: mix(|run| &run.ended)?, stopped: mix(|run| &run.stopped)? })
    }

    /// One of these runs, each with its part of `whole`. What they leave of it does nothing.
    pub(super) fn one_of<'a>(
        cases: impl IntoIterator<Item = (&'a BigUint, &'a Self)>,
        whole: &BigUint,
        budget: &mut Budget,
    ) -> OddsResult<Self> {
        let mut cases: Vec<_> = cases.into_iter().collect();
        let left = whole - cases.iter().map(|(part, _)| *part).sum::<BigUint>();
        let idle = Self::idle();
        cases.push((&left, &idle));
        Self::mix(cases, whole, budget)
    }

    /// This, and then `next` in the room that is left.
    pub(super) fn then(
        &self,
        next: &Self,
        room: Room,
        tracker: &mut impl Tracker,
        budget: &mut Budget,
    ) -> OddsResult<Self> {
        let room = if let Room::For(room) = room { room } else { u32::MAX };
        let mut follow = |events: &Events, most: u32, mut terms: Vec<_>| {
            for (before, first) in self.ended.range(..=most) {
                for (after, second) in events.range(..=most - before) {
                    let both = match (is_blank(first), is_blank(second)) {
                        (true, _) => second.clone(),
                        (_, true) => first.clone(),
                        _ => tracker.both(
                            &*first.short_enough(second, budget)?,
                            &*second.short_enough(first, budget)?,
                            budget,
                        )?,
                    };
                    terms.push((before + after, both));
                }
            }
            summed(terms, budget)
        };
        let stopped = self.stopped.range(..=room).map(|(stacks, event)| (*stacks, event.clone()));
        Ok(Self {
            ended: follow(&next.ended, room - 1, Vec::new())?,
            stopped: follow(&next.stopped, room, stopped.collect())?,
        })
    }

    /// A run that had room for `cap`, as the table with that cap gives it in a greater `room`.
    pub(super) fn capped(mut self, cap: u32, room: Room, budget: &mut Budget) -> OddsResult<Self> {
        self.ended.extend(self.stopped.get(&cap).map(|full| (cap, full.clone())));
        match room {
            Room::For(_) => Ok(self),
            Room::Endless => Ok(Self::without_stacks(self.whole_roll(budget)?)),
        }
    }

    /// All the ways in which it ends.
    pub(super) fn whole_roll(&self, budget: &mut Budget) -> OddsResult<ItemFigures> {
        let one = BigUint::from(1u8);
        ItemFigures::mix(self.ended.values().map(|event| (&one, event)), &one, budget)
    }
}

/// Whether an event is certain, and nothing counts in it.
fn is_blank(event: &ItemFigures) -> bool {
    event.exact && matches!(&event.parts[..], [(BLANK, part)] if *part == event.whole)
}

fn summed(terms: Vec<(u32, ItemFigures)>, budget: &mut Budget) -> OddsResult<Events> {
    let one = BigUint::from(1u8);
    mixed(terms.iter().map(|(stacks, event)| (*stacks, &one, event)), &one, budget)
}

fn mixed<'a>(
    terms: impl Iterator<Item = (u32, &'a BigUint, &'a ItemFigures)>,
    divisor: &BigUint,
    budget: &mut Budget,
) -> OddsResult<Events> {
    let mut by_stacks = BTreeMap::<_, Vec<_>>::new();
    for (stacks, factor, event) in terms {
        budget.spend(4 * Budget::OVERHEAD)?;
        by_stacks.entry(stacks).or_default().push((factor, event));
    }
    let mut events = Events::new();
    for (stacks, terms) in by_stacks {
        let event = ItemFigures::mix(terms, divisor, budget)?;
        // In lowest terms, rows in which nothing counts compare equal and lengthen no denominator.
        if is_blank(&event) {
            events.insert(stacks, ItemFigures::single(BLANK, Fraction::one()));
        } else if !event.parts.is_empty() {
            events.insert(stacks, event);
        }
    }
    Ok(events)
}
