//! The calls that generated code makes for `unique items`.

use rand_core::Rng;

use super::glue::{Picked, settle};
use super::{Drops, Slots};
use crate::handle::{Remaining, Scope, Source};
use crate::plan::{Columns, Plan, Ref, Row};

/// The groups of up to `N` items that have been picked.
#[derive(Debug)]
pub struct Taken<const N: usize> {
    /// Past `len`, they are no group's number.
    groups: [u32; N],
    len: usize,
}

/// Makes `count` picks, which is at most `N`.
#[inline(always)]
pub fn unique_items<R: Rng + ?Sized, T: Slots, const N: usize>(
    count: u32,
    rng: &mut R,
    pick: impl Fn(&mut R, &mut Taken<N>) -> T,
) -> Drops<T, N> {
    let mut taken = Taken { groups: [u32::MAX; N], len: 0 };
    Drops::from_fn(count as usize, rng, |rng| pick(rng, &mut taken))
}

/// What generated code knows of a table whose picks start with an alias pick.
#[derive(Clone, Copy, Debug)]
pub struct QuickStart {
    /// The offset of its alias table.
    pub alias: u32,
    /// How many columns that has.
    pub columns: u32,
    /// With fewer groups taken than this, every table that it rolls has something left.
    pub spare: u32,
}

impl<const N: usize> Taken<N> {
    /// Picks among what is left of a table, and takes the group if the row is an item.
    #[inline(always)]
    pub fn pick<R: Rng + ?Sized>(
        &mut self,
        rng: &mut R,
        plan: &Plan<'_>,
        table: u32,
        args: &[i64],
        start: Option<QuickStart>,
    ) -> Picked {
        let place = match start {
            Some(QuickStart { alias, columns, spare }) => {
                let drawn = plan.landed_on(plan.land(rng, Columns::of(Ref::at(alias), columns)).1);
                let is_taken = plan.view(drawn).group().is_some_and(|group| self.has(group));
                match is_taken || self.len >= spare as usize {
                    true => search(rng, plan, table, args, &self.groups[..self.len], Some(drawn)),
                    false => drawn,
                }
            }
            None => search(rng, plan, table, args, &self.groups[..self.len], None),
        };
        let row = plan.view(place);
        if let Some(group) = row.group().filter(|_| row.is_item()) {
            self.groups[self.len] = group;
            self.len += 1;
        }
        settle(rng, plan, place)
    }

    #[inline(always)]
    fn has(&self, group: u32) -> bool {
        // A few are compared at once, with no branch on their number.
        let groups = if N <= 8 { &self.groups[..] } else { &self.groups[..self.len] };
        groups.iter().fold(false, |has, &taken| has | (taken == group))
    }
}

#[inline(never)]
fn search<R: Rng + ?Sized>(
    rng: &mut R,
    plan: &Plan<'_>,
    table: u32,
    args: &[i64],
    taken: &[u32],
    drawn: Option<Ref<Row>>,
) -> Ref<Row> {
    let (scope, is_taken) =
        (&Scope { source: &Source::of_names(*plan), args }, |group| taken.contains(&group));
    let remaining = Remaining::unfiltered(taken, &is_taken);
    let row = match drawn {
        Some(drawn) => remaining.keep_or_replace(rng, scope, table, drawn),
        None => remaining.pick(rng, scope, table),
    };
    row.expect("checked picks never run out")
}
