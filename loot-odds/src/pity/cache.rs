//! The chains that have been solved, kept from one question and one table to the next.

use std::collections::HashMap;
use std::sync::Arc;

use super::chain::{Average, Chain};
#[cfg(feature = "questions")]
use super::misses::Misses;
use super::number::Number;
use super::relevance::Relevance;
use super::stages::{BranchShape, Inner, Shape, Stages};
use super::stationary::Stationary;
use super::step::Watch;
use crate::budget::Budget;
use crate::distribution::Distribution;
use crate::error::OddsResult;
use crate::graph::{Key, Rolls};
use crate::{limits, memory};

#[derive(Debug, Default)]
pub(crate) struct Cache {
    /// By all that the states of a chain depend on.
    stationary: HashMap<(Rolls, Vec<Key>), Arc<Stationary>>,
    solved: HashMap<Subject, Vec<(Watch, Arc<Solved>)>>,
    /// By the target's chance in each reward.
    #[cfg(feature = "questions")]
    pub(super) misses:
        HashMap<Subject, std::collections::BTreeMap<Vec<crate::numbers::Fraction>, Arc<Misses>>>,
    bytes: usize,
}

/// All that a chain depends on, apart from what it watches.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Subject {
    /// The rolls that make one step.
    pub(super) top: Inner,
    counters: Vec<Key>,
    shapes: Vec<Shape>,
}

#[derive(Debug)]
pub(super) struct Solved {
    pub(super) chain: Chain,
    pub(super) stationary: Arc<Stationary>,
    pub(super) average: Average,
    /// The same in floats.
    pub(super) rounded: Average,
}

impl Subject {
    pub(super) fn of(relevance: &Relevance, stages: &Stages, top: &Inner) -> Self {
        // A stage comes after those that it rolls.
        let shapes = stages.stages[..=top.stage].iter().map(|stage| stage.shape.clone()).collect();
        Self { top: top.clone(), counters: relevance.counters(), shapes }
    }

    /// With one roll for each step.
    pub(super) fn singly(&self) -> Self {
        let top = Inner { stage: self.top.stage, times: Distribution::uniform(1, 1) };
        Self { top, ..self.clone() }
    }

    /// With the list or the tree that it is the key of.
    pub(super) fn bytes(&self) -> usize {
        let branches: usize = self.shapes.iter().map(|shape| shape.branches.len() + 2).sum();
        SUBJECT_BYTES + branches * size_of::<BranchShape>()
    }
}

impl Cache {
    /// About how much memory it takes.
    pub(crate) fn bytes(&self) -> usize {
        let maps = memory::of_map(&self.stationary) + memory::of_map(&self.solved);
        #[cfg(feature = "questions")]
        let maps = maps + memory::of_map(&self.misses);
        maps + self.bytes
    }

    /// Call before keeping something of about this size. One question can solve many chains, so
    /// they cannot wait to be forgotten between questions.
    pub(super) fn make_room(&mut self, bytes: usize) {
        if self.bytes + bytes > limits::CHAIN_BYTES {
            *self = Self::default();
        }
        self.bytes += bytes;
    }

    pub(super) fn known(&self, subject: &Subject, watch: &Watch) -> Option<&Arc<Solved>> {
        self.solved.get(subject)?.iter().find(|(other, _)| other == watch).map(|(_, solved)| solved)
    }

    /// The chain of a subject that was made of these counters and stages.
    pub(super) fn solved(
        &mut self,
        subject: &Subject,
        (relevance, stages): (&Relevance, &Stages),
        watch: Watch,
        budget: &mut Budget,
    ) -> OddsResult<Arc<Solved>> {
        if let Some(known) = self.known(subject, &watch) {
            return Ok(Arc::clone(known));
        }
        let Subject { top, counters, .. } = subject;
        let chain = Chain::of(relevance, (stages, top), &watch, budget)?;
        let rolls = Rolls { node: stages.stages[top.stage].node.id, times: top.times.clone() };
        let stationary = self.stationary((rolls, counters.clone()), &chain, budget)?;
        let average = chain.average(&stationary.shares, budget)?;
        self.make_room(subject.bytes() + chain.bytes());
        let solved = Arc::new(Solved { chain, stationary, rounded: average.rounded(), average });
        self.solved.entry(subject.clone()).or_default().push((watch, Arc::clone(&solved)));
        Ok(solved)
    }

    fn stationary(
        &mut self,
        key: (Rolls, Vec<Key>),
        chain: &Chain,
        budget: &mut Budget,
    ) -> OddsResult<Arc<Stationary>> {
        if let Some(known) = self.stationary.get(&key) {
            return Ok(Arc::clone(known));
        }
        let stationary = Arc::new(Stationary::of(chain, budget)?);
        let shares = stationary.shares.iter().map(|share| size_of::<Number>() + share.bytes());
        self.make_room(SUBJECT_BYTES + shares.sum::<usize>());
        Ok(Arc::clone(self.stationary.entry(key).or_insert(stationary)))
    }
}

const SUBJECT_BYTES: usize = 1_000;
