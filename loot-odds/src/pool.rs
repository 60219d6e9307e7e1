//! The rows that unique picks draw from, and what each pick takes out.

use std::collections::HashMap;
use std::hash::Hash;

use loot_runtime::pick::Share;
use loot_runtime::plan::Kind;
use num_bigint::BigUint;

use crate::numbers::{Fraction, Shares};

/// The group of each pick so far, in rising order.
pub(crate) type Taken = Vec<u16>;

/// A row, or several that are alike, with its value for some measure.
pub(crate) struct Pick<V> {
    /// Of each of the rows.
    pub(crate) share: Share,
    /// What picking it takes out. With none, it stays.
    pub(crate) group: Option<u16>,
    /// How many rows it stands for. Picking takes out only one of several.
    pub(crate) count: usize,
    pub(crate) value: V,
}

/// The rows that can ever be picked, in their order.
pub(crate) struct Pool<V>(pub(crate) Vec<Pick<V>>);

/// The rows of a pool of weights that are taken out together, or all those that stay.
pub(crate) struct Group<'p, V> {
    pub(crate) weight: u128,
    pub(crate) stays: bool,
    pub(crate) rows: Vec<(BigUint, &'p V)>,
}

impl<V> Pick<V> {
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
    /// The chance of each row at the next pick.
    pub(crate) fn shares(&self, taken: &Taken) -> Shares {
        let share = |pick: &Pick<V>| {
            let gone = taken.iter().filter(|&&group| Some(group) == pick.group).count();
            match (pick.share, pick.count - gone) {
                (_, 0) => Share::Out,
                (Share::Weight(weight), left) => Share::Weight(weight * left as u128),
                (share, _) => share,
            }
        };
        Shares::of(Kind::One, &self.0.iter().map(share).collect::<Vec<_>>())
    }

    /// Its rows by group, if they are all weights.
    pub(crate) fn weights(&self) -> Option<Vec<Group<'_, V>>> {
        let (mut groups, mut places) = (Vec::new(), HashMap::new());
        for pick in &self.0 {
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

    /// For each row, whether one of this many picks can draw it.
    ///
    /// A row waits either for chances to leave it some share, or, if it is `rest`, for every weight
    /// to go. So the quickest way to them all takes the largest chances first, and then weights.
    pub(crate) fn reachable(&self, picks: u32) -> Vec<bool> {
        let (mut taken, mut reached) = (Taken::new(), vec![false; self.0.len()]);
        for _ in 0..picks {
            let (shares, mut best) = (self.shares(&taken), None);
            let mut chances = HashMap::<_, Fraction>::new();
            for (at, pick) in self.0.iter().enumerate().filter(|(at, _)| shares.is_possible(*at)) {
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
        self.0.into_iter().map(pick).collect::<Result<_, _>>().map(Pool)
    }
}

impl<V: Clone + Eq + Hash> Pool<V> {
    /// Merges the rows that have one weight and one value and are each a group of their own, so
    /// that picks among hundreds of rows cost only as much as there are sorts of row.
    pub(crate) fn merged(self) -> Self {
        let mut sizes = HashMap::<_, usize>::new();
        self.0.iter().for_each(|pick| *sizes.entry(pick.group).or_default() += 1);
        let (mut picks, mut places) = (Vec::<Pick<V>>::new(), HashMap::new());
        for pick in self.0 {
            if let (Share::Weight(weight), Some(_), 1) =
                (pick.share, pick.group, sizes[&pick.group])
            {
                let place = *places.entry((weight, pick.value.clone())).or_insert(picks.len());
                if let Some(first) = picks.get_mut(place) {
                    first.count += 1;
                    continue;
                }
            }
            picks.push(pick);
        }
        Self(picks)
    }
}
