//! The rows that unique picks draw from, and what each pick takes out.

use std::collections::{HashMap, HashSet};
use std::hash::Hash;

use loot_runtime::pick::Share;
use loot_runtime::plan::Kind;
use num_bigint::BigUint;

use crate::numbers::{Fraction, Shares, lcm};

/// The group of each pick so far, in rising order.
pub(crate) type Taken = Vec<u32>;

/// A row, or several that are alike, with its value for some measure.
#[derive(Clone)]
pub(crate) struct Pick<V> {
    /// Of each of the rows.
    pub(crate) share: Share,
    /// What picking it takes out. With none, it stays.
    pub(crate) group: Option<u32>,
    /// How many rows it stands for. Picking takes out only one of several.
    pub(crate) count: usize,
    pub(crate) value: V,
}

/// The rows that can ever be picked, and the tables that they are in.
#[derive(Clone)]
pub(crate) struct Pool<V> {
    /// In their order. Their groups are numbered as they first appear.
    pub(crate) picks: Vec<Pick<V>>,
    /// The rows of the table that each pick starts from.
    pub(crate) slots: Vec<Slot>,
}

/// One row of a table in a pool.
#[derive(Clone)]
pub(crate) enum Slot {
    /// A position in [`Pool::picks`].
    Pick(usize),
    /// A sub-table, which has this share for as long as anything in it is left.
    Table(Share, Vec<Slot>),
    /// The position of the pick that gives nothing, for want of the rows that a filter refuses.
    Gap(usize),
    /// One of those rows, with its share and its group. No chance grows into that share.
    Refused(Share, Option<u32>),
}

/// The rows of a pool of weights that are taken out together, or all those that stay.
pub(crate) struct Group<'p, V> {
    pub(crate) weight: u128,
    pub(crate) stays: bool,
    pub(crate) rows: Vec<(BigUint, &'p V)>,
}

impl Slot {
    fn is_refused(&self) -> bool {
        matches!(self, Self::Refused(..))
    }
}

impl<V> Pick<V> {
    /// The share of those of its rows that are left.
    fn share_left(&self, taken: &Taken) -> Share {
        let gone = taken.iter().filter(|&&group| Some(group) == self.group).count();
        match (self.share, self.count - gone) {
            (_, 0) => Share::Out,
            (Share::Weight(weight), left) => Share::Weight(weight * left as u128),
            (share, _) => share,
        }
    }

    /// What has been taken once it is picked too.
    pub(crate) fn after(&self, taken: &Taken) -> Taken {
        let mut taken = taken.clone();
        if let Some(group) = self.group {
            taken.insert(taken.partition_point(|&other| other < group), group);
        }
        taken
    }
}

impl<V> Pool<V> {
    pub(crate) fn new(mut picks: Vec<Pick<V>>, mut slots: Vec<Slot>) -> Self {
        let mut numbers = HashMap::new();
        for group in picks.iter_mut().filter_map(|pick| pick.group.as_mut()) {
            let next = numbers.len() as u32;
            *group = *numbers.entry(*group).or_insert(next);
        }
        for slot in &mut slots {
            if let Slot::Refused(_, group) = slot {
                *group = group.and_then(|group| numbers.get(&group).copied());
            }
        }
        Self { picks, slots }
    }

    fn is_one_table(&self) -> bool {
        self.slots.iter().all(|slot| matches!(slot, Slot::Pick(_)))
    }

    /// The chance of each row at the next pick.
    pub(crate) fn shares(&self, taken: &Taken) -> Shares {
        self.shares_in(&self.slots, taken)
    }

    /// The same for the rows in and beneath one table, given that the pick comes to it.
    fn shares_in(&self, slots: &[Slot], taken: &Taken) -> Shares {
        let inner = |slot: &Slot| match slot {
            Slot::Table(_, slots) => Some(self.shares_in(slots, taken)),
            Slot::Pick(_) | Slot::Gap(_) | Slot::Refused(..) => None,
        };
        let tables: Vec<_> = slots.iter().filter(|slot| !slot.is_refused()).map(inner).collect();
        let of_slots = self.slot_shares(slots, taken);
        let Some(scale) =
            tables.iter().flatten().map(|it| it.whole.clone()).reduce(|a, b| lcm(&a, &b))
        else {
            return of_slots;
        };
        let mut parts = Vec::new();
        for (part, table) in of_slots.parts.into_iter().zip(tables) {
            match table {
                None => parts.push(part * &scale),
                Some(table) => {
                    let factor = part * (&scale / table.whole);
                    parts.extend(table.parts.into_iter().map(|inner| inner * &factor));
                }
            }
        }
        Shares { parts, whole: of_slots.whole * scale }
    }

    /// The chance of each slot of one table, apart from the refused ones.
    fn slot_shares(&self, slots: &[Slot], taken: &Taken) -> Shares {
        let claims: Vec<_> = slots.iter().map(|slot| self.claim(slot, taken)).collect();
        let Some((Slot::Gap(_), written)) = slots.split_last() else {
            return Shares::of(Kind::One, &claims);
        };
        let claims = &claims[..written.len()];
        if !claims.contains(&Share::Out) || claims.iter().any(|claim| claim.takes_remainder()) {
            let kept = written.iter().zip(claims).filter(|(slot, _)| !slot.is_refused());
            let shares: Vec<_> = kept.map(|(_, claim)| *claim).chain([Share::Rest]).collect();
            return Shares::of(Kind::One, &shares);
        }
        // The chances scale up, and the refused ones with them.
        let Shares { parts, whole } = Shares::of(Kind::One, claims);
        let (mut kept, mut gap) = (Vec::new(), BigUint::ZERO);
        for (slot, part) in written.iter().zip(parts) {
            if slot.is_refused() { gap += part } else { kept.push(part) }
        }
        kept.push(gap);
        Shares { parts: kept, whole }
    }

    /// What a slot still has of its written share.
    fn claim(&self, slot: &Slot, taken: &Taken) -> Share {
        match slot {
            Slot::Pick(at) => self.picks[*at].share_left(taken),
            Slot::Table(share, slots) => {
                let mut kept = slots.iter().filter(|slot| !slot.is_refused());
                if kept.any(|slot| self.claim(slot, taken) != Share::Out) {
                    *share
                } else {
                    Share::Out
                }
            }
            Slot::Refused(_, Some(group)) if taken.contains(group) => Share::Out,
            Slot::Refused(share, _) => *share,
            Slot::Gap(_) => Share::Out,
        }
    }

    /// Its rows by group, if they are all weights of one table.
    pub(crate) fn weights(&self) -> Option<Vec<Group<'_, V>>> {
        if !self.is_one_table() {
            return None;
        }
        let (mut groups, mut places) = (Vec::new(), HashMap::new());
        for pick in &self.picks {
            let Share::Weight(weight) = pick.share else { return None };
            let place = *places.entry(pick.group).or_insert(groups.len());
            if place == groups.len() {
                groups.push(Group { weight: 0, stays: pick.group.is_none(), rows: Vec::new() });
            }
            groups[place].weight += weight;
            groups[place].rows.push((weight.into(), &pick.value));
        }
        Some(groups)
    }

    /// Its rows that are not weights, and those that are, if this many picks leave the odds of the
    /// first as they are whichever weights they take.
    pub(crate) fn split(&self, picks: u32) -> Option<[Self; 2]>
    where
        V: Clone,
    {
        let (weights, others): (Vec<_>, Vec<_>) =
            self.picks.iter().cloned().partition(|pick| matches!(pick.share, Share::Weight(_)));
        let groups: HashSet<_> = weights.iter().map(|pick| pick.group).collect();
        let lasts = groups.contains(&None) || groups.len() >= picks as usize;
        let is_apart = |pick: &Pick<V>| pick.group.is_none() || !groups.contains(&pick.group);
        let splits = lasts && !others.is_empty() && others.iter().all(is_apart);
        (splits && self.is_one_table()).then(|| [others, weights].map(Self::of_one_table))
    }

    pub(crate) fn of_one_table(picks: Vec<Pick<V>>) -> Self {
        let slots = (0..picks.len()).map(Slot::Pick).collect();
        Self::new(picks, slots)
    }

    /// For each row, whether one of this many picks can draw it.
    ///
    /// A row waits either for chances to leave it some share, or, if it is `rest`, for every weight
    /// to go. So the quickest way to them all takes the largest chances first, and then weights.
    /// Among several tables there is no one quickest way, and every row counts.
    pub(crate) fn reachable(&self, picks: u32) -> Vec<bool> {
        if !self.is_one_table() {
            return vec![true; self.picks.len()];
        }
        let (mut taken, mut reached) = (Taken::new(), vec![false; self.picks.len()]);
        for _ in 0..picks {
            let (shares, mut best) = (self.shares(&taken), None);
            let mut chances = HashMap::<_, Fraction>::new();
            for (at, pick) in
                self.picks.iter().enumerate().filter(|(at, _)| shares.is_possible(*at))
            {
                reached[at] = true;
                let sum = chances.entry(pick.group).or_default();
                if let Share::Chance(chance) = pick.share {
                    *sum = &*sum + &chance.into();
                }
                let rank = (matches!(pick.share, Share::Weight(_)), sum.clone());
                if pick.group.is_some() && best.as_ref().is_none_or(|(most, _)| rank > *most) {
                    best = Some((rank, pick));
                }
            }
            match best {
                Some((_, pick)) if reached.contains(&false) => taken = pick.after(&taken),
                _ => break,
            }
        }
        reached
    }

    pub(crate) fn map<U, E>(self, mut change: impl FnMut(V) -> Result<U, E>) -> Result<Pool<U>, E> {
        let pick = |Pick { share, group, count, value }| {
            Ok(Pick { share, group, count, value: change(value)? })
        };
        Ok(Pool {
            picks: self.picks.into_iter().map(pick).collect::<Result<_, _>>()?,
            slots: self.slots,
        })
    }
}

impl<V> Pool<V> {
    /// For each row, the first that is alike: in one table, with one weight and one `key`, and each a
    /// group of its of_slots.
    pub(crate) fn first_alike<'p, K: Eq + Hash>(&'p self, key: impl Fn(&'p V) -> K) -> Vec<usize> {
        let mut sizes = HashMap::<_, usize>::new();
        self.picks.iter().for_each(|pick| *sizes.entry(pick.group).or_default() += 1);
        for slot in &self.slots {
            if let Slot::Refused(_, group) = slot {
                *sizes.entry(*group).or_default() += 1;
            }
        }
        let (mut firsts, mut tables) = (Vec::from_iter(0..self.picks.len()), vec![&self.slots]);
        while let Some(slots) = tables.pop() {
            let mut known = HashMap::new();
            for slot in slots {
                match slot {
                    Slot::Table(_, inner) => tables.push(inner),
                    Slot::Gap(_) | Slot::Refused(..) => {}
                    &Slot::Pick(at) => {
                        let Pick { share, group, ref value, .. } = self.picks[at];
                        if let (Share::Weight(weight), Some(_), 1) = (share, group, sizes[&group]) {
                            firsts[at] = *known.entry((weight, key(value))).or_insert(at);
                        }
                    }
                }
            }
        }
        firsts
    }
}

impl<V: Eq + Hash> Pool<V> {
    /// Merges the rows that are alike and have one value, so that picks among hundreds of rows cost
    /// only as much as there are sorts of row.
    pub(crate) fn merged(self) -> Self {
        let firsts = self.first_alike(|value| value);
        let (mut picks, mut places) = (Vec::<Pick<V>>::new(), Vec::<Option<usize>>::new());
        for (pick, first) in self.picks.into_iter().zip(firsts) {
            match places.get(first).copied().flatten() {
                Some(place) => {
                    picks[place].count += 1;
                    places.push(None);
                }
                None => {
                    places.push(Some(picks.len()));
                    picks.push(pick);
                }
            }
        }
        Self { picks, slots: moved(self.slots, &places) }
    }
}

/// The slots of the picks that have a new place.
fn moved(slots: Vec<Slot>, places: &[Option<usize>]) -> Vec<Slot> {
    let slot = |slot| match slot {
        Slot::Pick(at) => places[at].map(Slot::Pick),
        Slot::Gap(at) => places[at].map(Slot::Gap),
        Slot::Refused(..) => Some(slot),
        Slot::Table(share, inner) => Some(Slot::Table(share, moved(inner, places))),
    };
    slots.into_iter().filter_map(slot).collect()
}
