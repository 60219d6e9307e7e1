//! The chains that have been solved, kept from one question and one table to the next.

use std::collections::HashMap;
use std::sync::Arc;

use super::chain::{Average, Chain};
#[cfg(feature = "questions")]
use super::misses::Misses;
use super::places::Places;
use super::relevance::Relevance;
use super::route::Core;
use super::stationary::Stationary;
use super::step::Watch;
use crate::budget::Budget;
use crate::error::OddsResult;
use crate::graph::{Key, NodeId, Part, Rolls};
use crate::numbers::Fraction;
use crate::{limits, memory};

#[derive(Debug, Default)]
pub(crate) struct Cache {
    /// By all that the states of a chain depend on.
    stationary: HashMap<(Rolls, Vec<Key>), Arc<Stationary>>,
    pub(super) solved: HashMap<Subject, Vec<(Watch, Arc<Solved>)>>,
    /// By the target's chance in each reward.
    #[cfg(feature = "questions")]
    pub(super) misses: HashMap<Subject, std::collections::BTreeMap<Vec<Fraction>, Arc<Misses>>>,
    bytes: usize,
}

/// All that the rewards of a chain depend on.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Subject {
    pub(super) core: Core,
    pub(super) places: Places,
}

#[derive(Debug)]
pub(super) struct Solved {
    #[cfg_attr(not(feature = "questions"), expect(dead_code, reason = "only a wait reads it"))]
    pub(super) chain: Chain,
    pub(super) exact: Option<Average<Fraction>>,
    pub(super) approximate: Average<f64>,
}

impl Subject {
    /// With the list or the tree that it is the key of.
    pub(super) fn bytes(&self) -> usize {
        SUBJECT_BYTES + self.places.len() * 2 * size_of::<(NodeId, Part)>()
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

    /// The long run of a chain in which each step makes these rolls.
    pub(super) fn stationary(
        &mut self,
        rolls: &Rolls,
        relevance: &Relevance,
        chain: &Chain,
        budget: &mut Budget,
    ) -> OddsResult<Arc<Stationary>> {
        let key = (rolls.clone(), relevance.counters());
        if let Some(known) = self.stationary.get(&key) {
            return Ok(Arc::clone(known));
        }
        let stationary = Arc::new(Stationary::of(chain, budget)?);
        let digits = match &*stationary {
            Stationary::Exact(shares) => shares.values().map(Fraction::bytes).sum(),
            Stationary::Approximate(_) => 0,
        };
        self.make_room((chain.states.len() + 1) * STATE_BYTES + digits);
        Ok(Arc::clone(self.stationary.entry(key).or_insert(stationary)))
    }
}

/// Roughly what the share of one state takes, apart from its digits.
const STATE_BYTES: usize = 200;
const SUBJECT_BYTES: usize = 1_000;
