//! The chains that have been solved, kept from one question and one table to the next.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use super::chain::{Average, Chain};
#[cfg(feature = "questions")]
use super::course::Course;
use super::places::Places;
use super::route::Core;
use super::stationary::Stationary;
use super::step::Watch;
use crate::distribution::Distribution;
use crate::graph::NodeId;
use crate::numbers::Fraction;

/// Past about this many bytes, everything is forgotten.
const BYTES: usize = 128 << 20;

#[derive(Debug, Default)]
pub(crate) struct Memory {
    pub(super) stationary: HashMap<Counters, Arc<Stationary>>,
    pub(super) solved: HashMap<Subject, BTreeMap<Watch, Arc<Solved>>>,
    /// By the target's chance in each lot.
    #[cfg(feature = "questions")]
    pub(super) courses: HashMap<Subject, BTreeMap<Vec<Fraction>, Arc<Course>>>,
    bytes: usize,
}

/// All that the states of a chain depend on.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Counters {
    pub(super) node: NodeId,
    pub(super) rolls: Distribution,
    pub(super) numbers: Vec<u32>,
}

/// All that the lots of a chain depend on.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Subject {
    pub(super) core: Core,
    pub(super) places: Places,
}

#[derive(Debug)]
pub(super) struct Solved {
    #[cfg_attr(
        not(feature = "questions"),
        expect(dead_code, reason = "no assertion asks for a wait")
    )]
    pub(super) chain: Chain,
    pub(super) exact: Option<Average<Fraction>>,
    pub(super) approximate: Average<f64>,
}

impl Memory {
    /// Call before keeping something of about this size.
    pub(super) fn make_room(&mut self, bytes: usize) {
        if self.bytes + bytes > BYTES {
            *self = Self::default();
        }
        self.bytes += bytes;
    }
}
