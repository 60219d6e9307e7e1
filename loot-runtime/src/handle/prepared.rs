//! A filter that is asked once, for many rolls.

use alloc::vec;
use alloc::vec::Vec;
use core::fmt;

use super::filter::{Keep, ask_each};
use super::{Arg, Roll, RollError, Source, Stack, Table};
use crate::pity::PityState;
use crate::plan::{ALWAYS_KEPT, PlanId, Target};
use crate::typed::traits::Generator;

/// A [`Table`] with a filter that has been asked about every item already (feature `alloc`).
///
/// It gives the same drops as [`Table::filter`] in a fraction of the time, and a roll never
/// allocates. When the filter would answer differently, prepare it again.
///
/// ```
/// # mod loot_table { pub use loot_runtime::handle::{RollError, Table}; }
/// use loot_table::{RollError, Table};
/// # use rand_core::Rng;
///
/// fn farm(boss: Table<'_>, owned: &[&str], rng: &mut impl Rng) -> Result<(), RollError> {
///     let unowned = boss.prepare_filter(|item| !owned.contains(item));
///     for _ in 0..1000 {
///         unowned.roll(rng, |item, quantity| println!("{quantity} x {item}"))?;
///     }
///     Ok(())
/// }
/// ```
pub struct Filtered<'a, I = &'static str> {
    table: Table<'a, I>,
    answers: Answers,
}

/// What a filter said, for each plan that a table reaches.
#[derive(Clone, Default)]
pub(super) struct Answers(Vec<PlanAnswers>);

#[derive(Clone)]
struct PlanAnswers {
    plan: PlanId,
    /// By the id of an item's name.
    kept: Vec<Option<bool>>,
    /// By table: the first mask of [`Keep::unconfirmed`].
    unconfirmed: Vec<Option<u64>>,
}

impl Answers {
    #[inline(always)]
    fn of<I>(&self, source: &Source<'_, I>) -> Option<&PlanAnswers> {
        self.0.iter().find(|answers| answers.plan == source.plan.id())
    }

    /// Asks about every item beneath a table, once each.
    fn gather<I>(&mut self, source: &Source<'_, I>, table: u32, keep: &mut dyn FnMut(&I) -> bool) {
        let plan = &source.plan;
        let at = self.0.iter().position(|answers| answers.plan == plan.id()).unwrap_or_else(|| {
            let (kept, unconfirmed) =
                (vec![None; plan.names.len()], vec![None; plan.header().tables as usize]);
            self.0.push(PlanAnswers { plan: plan.id(), kept, unconfirmed });
            self.0.len() - 1
        });
        if self.0[at].unconfirmed[table as usize].is_some() {
            return;
        }
        for row in plan.views(plan.table_view(table).rows()) {
            match plan.rolled_by(row) {
                Some(Target::Sharing(inner) | Target::Passing(inner, _)) => {
                    self.gather(source, inner, keep);
                }
                Some(Target::Linked(link, _)) => {
                    let linked = &source.links[link as usize];
                    self.gather(&linked.source, linked.index, keep);
                }
                None if row.is_item() => {
                    let kept = &mut self.0[at].kept[row.name() as usize];
                    kept.get_or_insert_with(|| keep(&source.make(row.name())));
                }
                None => {}
            }
        }
        self.0[at].unconfirmed[table as usize] = Some(ask_each(self, source, table, 0));
    }
}

impl<I> Keep<I> for Answers {
    fn keeps_witness(&self, source: &Source<'_, I>, witness: u32) -> bool {
        let kept = self.of(source).and_then(|answers| *answers.kept.get(witness as usize)?);
        kept.unwrap_or(witness == ALWAYS_KEPT)
    }

    fn unconfirmed(&self, source: &Source<'_, I>, table: u32, first: usize) -> u64 {
        match self.of(source).and_then(|answers| answers.unconfirmed[table as usize]) {
            Some(unconfirmed) if first == 0 => unconfirmed,
            _ => ask_each(self, source, table, first),
        }
    }
}

impl<'a, I> Table<'a, I> {
    /// Asks `keep` about every item that the table names, once, for many filtered rolls
    /// (feature `alloc`). See [`Roll::filter`] for what a filter does.
    // The module is gated already, but docs.rs only marks what has a `cfg` of its own.
    #[cfg(feature = "alloc")]
    pub fn prepare_filter(self, mut keep: impl FnMut(&I) -> bool) -> Filtered<'a, I> {
        let mut answers = Answers::default();
        answers.gather(&self.source, self.index, &mut keep);
        Filtered { table: self, answers }
    }
}

impl<I> Filtered<'_, I> {
    /// Rolls the table, and calls `each` with every item and its quantity.
    ///
    /// # Errors
    ///
    /// As for [`Roll::roll`].
    pub fn roll<R: Generator + ?Sized>(
        &self,
        rng: &mut R,
        each: impl FnMut(I, u32),
    ) -> Result<(), RollError> {
        Roll::from(self).roll(rng, each)
    }

    /// Rolls the table, and adds every item and its quantity to `drops`.
    ///
    /// # Errors
    ///
    /// As for [`Roll::roll`].
    pub fn roll_into<R: Generator + ?Sized>(
        &self,
        rng: &mut R,
        drops: &mut impl Extend<(I, u32)>,
    ) -> Result<(), RollError> {
        Roll::from(self).roll_into(rng, drops)
    }

    /// Rolls the table, and gives every item and its quantity in a new list.
    ///
    /// # Errors
    ///
    /// As for [`Roll::roll`].
    pub fn drops<R: Generator + ?Sized>(&self, rng: &mut R) -> Result<Vec<(I, u32)>, RollError> {
        Roll::from(self).drops(rng)
    }

    /// Rolls the table, and calls `each` with every [`Stack`].
    ///
    /// # Errors
    ///
    /// As for [`Roll::roll`].
    pub fn roll_stacks<R: Generator + ?Sized>(
        &self,
        rng: &mut R,
        each: impl FnMut(Stack<'_, I>),
    ) -> Result<(), RollError> {
        Roll::from(self).roll_stacks(rng, each)
    }

    /// Starts a roll with an argument. See [`Roll::arg`].
    pub fn arg<'v>(&self, name: &str, value: impl Into<Arg<'v>>) -> Roll<'_, I> {
        Roll::from(self).arg(name, value)
    }

    /// Starts a roll with a pity state. See [`Roll::pity`].
    pub fn pity<'s>(&'s self, state: &'s mut dyn PityState) -> Roll<'s, I> {
        Roll::from(self).pity(state)
    }

    /// Starts a roll in which chances can grow. See [`Roll::rescale`].
    pub fn rescale(&self) -> Roll<'_, I> {
        Roll::from(self).rescale()
    }

    /// Starts a roll at the written odds. See [`Roll::without_pity`].
    pub fn without_pity(&self) -> Roll<'_, I> {
        Roll::from(self).without_pity()
    }
}

impl<'a, I> From<&'a Filtered<'_, I>> for Roll<'a, I> {
    #[inline]
    fn from(filtered: &'a Filtered<'_, I>) -> Self {
        Self { prepared: Some(&filtered.answers), ..Self::from(filtered.table) }
    }
}

impl<I> Clone for Filtered<'_, I> {
    fn clone(&self) -> Self {
        Self { table: self.table, answers: self.answers.clone() }
    }
}

impl<I> fmt::Debug for Filtered<'_, I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Filtered").field("table", &self.table).finish_non_exhaustive()
    }
}
