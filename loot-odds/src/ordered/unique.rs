//! `unique` picks in their order. Variants with one weight that do the same are not told apart,
//! so a pick among hundreds costs only as much as it has kinds of variants.

use std::collections::{BTreeMap, HashMap};

use loot_runtime::pick::Share;
use loot_runtime::plan::Kind;

use super::{Room, Run, Tracker, Walk};
use crate::budget::{Budget, Task};
use crate::distribution::Distribution;
use crate::error::OddsResult;
use crate::graph::{NodeId, Yields};
use crate::numbers::Shares;

/// The class of each variant that has been picked, in rising order.
type Removed = Vec<usize>;

/// A row, or several that are alike.
struct Choice {
    /// Of each of the rows.
    share: Share,
    rows: usize,
    /// What picking it removes one of. The rows of one variant have one class; `Nothing` has none.
    class: Option<usize>,
    run: Run,
}

impl Choice {
    fn share_after(&self, removed: &Removed) -> Share {
        let gone = removed.iter().filter(|&&class| Some(class) == self.class).count();
        match (self.share, self.rows - gone) {
            (_, 0) => Share::Out,
            (Share::Weight(weight), left) => Share::Weight(weight * left as u128),
            (share, _) => share,
        }
    }

    fn removing(&self, removed: &Removed) -> Removed {
        let mut removed = removed.clone();
        if let Some(class) = self.class {
            removed.insert(removed.partition_point(|&other| other < class), class);
        }
        removed
    }

    /// The most room that it can leave of `room`, unless it leaves none.
    fn room_after(&self, room: Room) -> Option<Room> {
        match room {
            Room::For(room) => {
                let left = room.saturating_sub(self.run.fewest_stacks()?);
                (left > 0).then_some(Room::For(left))
            }
            Room::Endless => Some(Room::Endless),
        }
    }
}

fn shares_after(choices: &[Choice], removed: &Removed) -> Shares {
    let shares: Vec<_> = choices.iter().map(|choice| choice.share_after(removed)).collect();
    Shares::of(Kind::One, &shares)
}

impl<T: Tracker> Walk<'_, T> {
    /// A random number of picks from `id`, which follow `reached` unless that number is 0.
    pub(super) fn unique(
        &mut self,
        reached: Run,
        id: NodeId,
        picks: &Distribution,
        view: &T::View,
        room: Room,
    ) -> OddsResult<Run> {
        let choices = self.choices(id, view, room)?;
        let (tracker, budget) = (&mut *self.tracker, &mut self.analysis.budget);
        let outer = budget.turn_to(Task::OrderedUnique);
        // From the last pick back: all that is still to come, by what has been removed.
        let mut later = BTreeMap::<Removed, Run>::new();
        let levels = levels(&choices, picks.greatest(), room, budget)?;
        for (made, level) in levels.into_iter().enumerate().rev() {
            let goes_on = picks.weight_above(made as u32);
            let got_here =
                picks.weight(made as u32).map_or(goes_on.clone(), |stop| stop + &goes_on);
            let mut runs = BTreeMap::new();
            for (removed, room) in level {
                let shares = shares_after(&choices, &removed);
                let mut cases = Vec::new();
                for (choice, part) in choices.iter().zip(&shares.parts) {
                    if part.bits() != 0 {
                        let rest = later.get(&choice.removing(&removed));
                        let both = rest.map(|rest| choice.run.then(rest, room, tracker, budget));
                        cases.push((part, both.transpose()?, &choice.run));
                    }
                }
                let cases =
                    cases.iter().map(|(part, both, alone)| (*part, both.as_ref().unwrap_or(alone)));
                let mut run = Run::one_of(cases, &shares.whole, budget)?;
                if made == 0 {
                    run = reached.then(&run, room, tracker, budget)?;
                }
                if goes_on != got_here {
                    run = Run::one_of([(&goes_on, &run)], &got_here, budget)?;
                }
                runs.insert(removed, run);
            }
            later = runs;
        }
        budget.turn_to(outer);
        Ok(later.into_values().next().unwrap_or_else(Run::idle))
    }

    fn choices(&mut self, id: NodeId, view: &T::View, room: Room) -> OddsResult<Vec<Choice>> {
        let mut rows_of_entry = HashMap::<u16, usize>::new();
        for edge in &self.analysis.graph.nodes[id].edges {
            *rows_of_entry.entry(edge.entry).or_default() += usize::from(edge.share != Share::Out);
        }
        let (mut choices, mut alike) = (Vec::<Choice>::new(), HashMap::new());
        for at in 0..self.analysis.graph.nodes[id].edges.len() {
            let edge = &self.analysis.graph.nodes[id].edges[at];
            let (share, entry) = (edge.share, edge.entry);
            if matches!(share, Share::Out | Share::Weight(0)) {
                continue;
            }
            let class = (!matches!(edge.yields, Yields::Nothing)).then_some(entry.into());
            let run = self.row(id, at, view, room)?;
            if let (Share::Weight(weight), Some(_), 1) = (share, class, rows_of_entry[&entry]) {
                let first = *alike.entry((weight, run.clone())).or_insert(choices.len());
                if let Some(choice) = choices.get_mut(first) {
                    choice.rows += 1;
                    continue;
                }
            }
            choices.push(Choice { share, rows: 1, class, run });
        }
        Ok(choices)
    }
}

/// For each pick, what can have been removed before it, and the most room that can then be left.
fn levels(
    choices: &[Choice],
    picks: u32,
    room: Room,
    budget: &mut Budget,
) -> OddsResult<Vec<BTreeMap<Removed, Room>>> {
    let mut levels = vec![BTreeMap::from([(Removed::new(), room)])];
    for made in 1..picks {
        let mut next = BTreeMap::new();
        for (removed, room) in &levels[levels.len() - 1] {
            let shares = shares_after(choices, removed);
            for (at, choice) in choices.iter().enumerate() {
                let Some(left) = choice.room_after(*room).filter(|_| shares.is_possible(at)) else {
                    continue;
                };
                let known = next.len();
                let most = next.entry(choice.removing(removed)).or_insert(left);
                *most = left.max(*most);
                // Paying here for part of the work on each refuses too many before any is done.
                let ahead = (next.len() - known) * choices.len() * 10;
                budget.spend((ahead as u64 + 4) * Budget::OVERHEAD + u64::from(made) * 8)?;
            }
        }
        levels.push(next);
    }
    Ok(levels)
}
