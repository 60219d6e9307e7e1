//! What `unique` picks add up to.
//!
//! Among weights, the picks are the first arrivals of the race that `unique` describes. At
//! any moment each variant has arrived or not, whatever the others did, so the sets need no
//! listing. What remains is an integral over the moment of the last pick.

use std::collections::BTreeMap;

use loot_runtime::pick::Share;
use num_bigint::BigUint;

use super::{ByStacks, Room, Summary, Walk, ratio, then};
use crate::budget::{Budget, Task};
use crate::distribution::Distribution;
use crate::error::OddsResult;
use crate::graph::{Graph, NodeId, Yields};
use crate::numbers::Shares;

/// What a variant gives once it is picked.
struct Runner<S> {
    weight: f64,
    /// When it leaves some room.
    whole: ByStacks<S>,
    /// When it fills the room, by how much there was.
    filling: ByStacks<S>,
}

/// Events by their number of picks.
type ByPicks<S> = Vec<ByStacks<S>>;

impl<S: Summary> Walk<'_, S> {
    pub(super) fn unique(
        &mut self,
        graph: &Graph,
        id: NodeId,
        picks: &Distribution,
        room: Room,
        budget: &mut Budget,
    ) -> OddsResult<ByStacks<S>> {
        let outer = budget.turn_to(Task::Unique);
        let mut shares = graph.nodes[id].edges.iter().map(|edge| edge.share);
        let mut sum = if shares.all(|share| matches!(share, Share::Weight(_) | Share::Out)) {
            self.race(graph, id, picks, room, budget)?
        } else {
            self.sets(graph, id, picks, room, budget)?
        };
        sum.add_rest(&picks.weight_above(0), &picks.whole(), budget)?;
        budget.turn_to(outer);
        Ok(sum)
    }

    /// One pick or more, through every set of variants that they can remove.
    fn sets(
        &mut self,
        graph: &Graph,
        id: NodeId,
        picks: &Distribution,
        room: Room,
        budget: &mut Budget,
    ) -> OddsResult<ByStacks<S>> {
        let (node, whole) = (&graph.nodes[id], picks.whole());
        let mut sum = ByStacks::default();
        let mut sets = BTreeMap::from([(Vec::<u16>::new(), ByStacks::<S>::idle())]);
        for count in 1..=picks.greatest() {
            let mut next = BTreeMap::<_, ByStacks<S>>::new();
            for (removed, so_far) in &sets {
                budget.spend(16 * Budget::OVERHEAD * node.edges.len() as u64)?;
                let left = (node.edges.iter()).map(|edge| {
                    if removed.contains(&edge.entry) { Share::Out } else { edge.share }
                });
                let shares = Shares::of(node.kind, &left.collect::<Vec<_>>());
                if shares.parts.iter().all(|part| part.bits() == 0) {
                    next.entry(removed.clone()).or_default().add(1.0, so_far, budget)?;
                }
                for at in (0..node.edges.len()).filter(|&at| shares.is_possible(at)) {
                    let (edge, mut removed) = (&node.edges[at], removed.clone());
                    if !matches!(edge.yields, Yields::Nothing) {
                        removed.insert(removed.partition_point(|&e| e < edge.entry), edge.entry);
                    }
                    let row = |room, budget: &mut _| self.row(graph, id, at, room, budget);
                    let both = then(so_far, room, budget, row)?;
                    let chance = ratio(&shares.parts[at], &shares.whole);
                    next.entry(removed).or_default().add(chance, &both, budget)?;
                }
            }
            let reached = ratio(&picks.weight_above(count - 1), &whole);
            for so_far in next.values_mut() {
                if let Some((room, full)) = room.zip(so_far.take(room)) {
                    sum.add_at(room, reached, &full, budget)?;
                }
                if let Some(weight) = picks.weight(count) {
                    sum.add(ratio(weight, &whole), so_far, budget)?;
                }
            }
            next.retain(|_, so_far| so_far.events().next().is_some());
            sets = next;
        }
        Ok(sum)
    }

    /// One pick or more, among weights.
    fn race(
        &mut self,
        graph: &Graph,
        id: NodeId,
        picks: &Distribution,
        room: Room,
        budget: &mut Budget,
    ) -> OddsResult<ByStacks<S>> {
        let (runners, nothing) = self.runners(graph, id, room, budget)?;
        let most = if nothing > 0.0 { u32::MAX } else { runners.len() as u32 };
        let (last, whole) = (picks.greatest().min(most), picks.whole());
        let mut sum = ByStacks::default();
        if last == 0 {
            sum.add_at(0, ratio(&picks.weight_above(0), &whole), &S::idle(), budget)?;
            return Ok(sum);
        }
        let fresh = || vec![ByStacks::<S>::default(); last as usize + 1];
        // By whether the last pick leaves some room or fills it.
        let (mut all_ended, mut all_filled) = (fresh(), fresh());
        let weights = runners.iter().map(|runner| runner.weight).chain([nothing]);
        let (step, moments) = moments(weights.filter(|&weight| weight > 0.0), last);
        for time in moments.take(if S::WEIGHS { usize::MAX } else { 1 }) {
            // In `earlier` the last pick is still to be chosen.
            let (mut earlier, mut ended, mut filled) = (fresh(), fresh(), fresh());
            let (mean, mut logarithm) = (nothing * time, -nothing * time);
            for wasted in 0..if nothing > 0.0 { last as usize } else { 1 } {
                earlier[wasted].add_at(0, logarithm.exp(), &S::idle(), budget)?;
                if nothing > 0.0 {
                    let chance = logarithm.exp() * mean * step;
                    ended[wasted + 1].add_at(0, chance, &S::idle(), budget)?;
                }
                logarithm += (mean / (wasted + 1) as f64).ln();
            }
            for Runner { weight, whole, filling } in &runners {
                let (waits, came) = ((-weight * time).exp(), -(-weight * time).exp_m1());
                let comes_now = waits * weight * time * step;
                let mut pass = |own: &ByPicks<S>, as_last: Option<&ByStacks<S>>| {
                    let mut next = fresh();
                    for (next, own) in next.iter_mut().zip(own) {
                        next.add(waits, own, budget)?;
                    }
                    add_pick(&mut next, came, own, whole, room, budget)?;
                    if let Some(pick) = as_last {
                        add_pick(&mut next, comes_now, &earlier, pick, room, budget)?;
                    }
                    OddsResult::Ok(next)
                };
                ended = pass(&ended, Some(whole))?;
                if room.is_some() {
                    filled = pass(&filled, Some(filling))?;
                }
                earlier = pass(&earlier, None)?;
            }
            let both = all_ended.iter_mut().zip(&ended).chain(all_filled.iter_mut().zip(&filled));
            for (all, now) in both {
                all.add(1.0, now, budget)?;
            }
        }
        for count in 1..=last {
            let (ended, reached) = (&mut all_ended[count as usize], picks.weight_above(count - 1));
            if let Some((room, full)) = room.zip(all_filled[count as usize].take(room)) {
                sum.add_at(room, ratio(&reached, &whole), &full, budget)?;
            }
            ended.take(room);
            // Picks after the last variant give nothing.
            if let Some(weight) = if count == most { Some(&reached) } else { picks.weight(count) } {
                sum.add(ratio(weight, &whole), ended, budget)?;
            }
        }
        Ok(sum)
    }

    /// The variants that a pick removes, and the weight of `Nothing`.
    fn runners(
        &mut self,
        graph: &Graph,
        id: NodeId,
        room: Room,
        budget: &mut Budget,
    ) -> OddsResult<(Vec<Runner<S>>, f64)> {
        let node = &graph.nodes[id];
        let (mut variants, mut nothing) = (BTreeMap::<u16, Vec<(usize, BigUint)>>::new(), 0.0);
        for (at, edge) in node.edges.iter().enumerate() {
            match (edge.share, &edge.yields) {
                (Share::Weight(weight), Yields::Nothing) => nothing += weight as f64,
                (Share::Weight(weight @ 1..), _) => {
                    variants.entry(edge.entry).or_default().push((at, weight.into()));
                }
                _ => {}
            }
        }
        let mut runners = Vec::new();
        for rows in variants.into_values() {
            let weight: BigUint = rows.iter().map(|(_, weight)| weight).sum();
            let mut whole = self.one_of(graph, id, rows.clone(), &weight, room, budget)?;
            whole.take(room);
            let mut filling = ByStacks::default();
            for left in 1..=room.unwrap_or(0).min(node.stacks) {
                let mut cut = self.one_of(graph, id, rows.clone(), &weight, Some(left), budget)?;
                if let Some(full) = cut.take(Some(left)) {
                    filling.add_at(left, 1.0, &full, budget)?;
                }
            }
            runners.push(Runner { weight: ratio(&weight, &1u8.into()), whole, filling });
        }
        Ok((runners, nothing))
    }
}

impl<S: Summary> ByStacks<S> {
    /// Takes out the event that fills `room`.
    fn take(&mut self, room: Room) -> Option<S> {
        self.0.get_mut(room? as usize).map(std::mem::take).filter(S::is_possible)
    }
}

/// Adds to `sum` the case of `earlier` and one more pick, where they fit in `room`.
fn add_pick<S: Summary>(
    sum: &mut ByPicks<S>,
    chance: f64,
    earlier: &ByPicks<S>,
    pick: &ByStacks<S>,
    room: Room,
    budget: &mut Budget,
) -> OddsResult<()> {
    budget.spend(Budget::OVERHEAD * sum.len() as u64)?;
    for (sum, earlier) in sum[1..].iter_mut().zip(earlier) {
        for (before, first) in earlier.events() {
            for (after, second) in pick.events() {
                if room.is_none_or(|room| before + after <= room) {
                    sum.add_at(before + after, chance, &first.and(second), budget)?;
                }
            }
        }
    }
    Ok(())
}

/// The moments at which to look at a race, and the step between their logarithms.
///
/// On that scale the chance of a last pick is a smooth hump, no narrower than `1 / √picks`, whose
/// sum at even steps is its integral to a float's precision. Under e^-36 of it lies outside them.
fn moments(
    weights: impl Iterator<Item = f64> + Clone,
    picks: u32,
) -> (f64, impl Iterator<Item = f64>) {
    let (picks, lightest) = (f64::from(picks), weights.clone().fold(f64::MAX, f64::min));
    let (first, last) = (-36.0 - weights.sum::<f64>().ln(), (50.0 + 3.0 * picks) / lightest);
    let step = 0.3 / picks.max(2.0).sqrt();
    let times = (0u32..).map(move |at| (first + step * f64::from(at)).exp());
    (step, times.take_while(move |&time| time <= last))
}
