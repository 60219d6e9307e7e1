//! Rows of a sequence that share no counter, and so need no chain in common.

use std::collections::{BTreeSet, HashSet};

use super::places::{Places, parts_of};
use super::relevance::{Relevance, reaching_pity};
use crate::analysis::Analysis;
use crate::error::OddsResult;
use crate::graph::{Form, NodeId, Part, Rolls};

/// Some places, with the parts of the sequence on whose drawing they depend.
#[derive(Default)]
struct Factor {
    places: Places,
    needed: BTreeSet<Part>,
    has_counter: bool,
}

impl Factor {
    fn join(&mut self, other: Self) {
        self.places.extend(other.places);
        self.needed.extend(other.needed);
        self.has_counter |= other.has_counter;
    }
}

/// The places in and beneath some rolls, in sets that are independent and each have a counter.
/// There are fewer than two if they do not come apart.
pub(super) fn split(
    analysis: &mut Analysis<'_>,
    rolls: &Rolls,
    places: &Places,
) -> OddsResult<Vec<Places>> {
    let node = analysis.node(rolls.node)?;
    // A random number of rolls is something that all the rows have in common.
    let is_fixed = rolls.times.constant().is_some();
    if node.form != Form::Sequence || !is_fixed || parts_of(places, node.id).nth(1).is_none() {
        return Ok(Vec::new());
    }
    let mut factors = Vec::<Factor>::new();
    for part in parts_of(places, node.id) {
        let mut beneath = HashSet::new();
        if let Some(inner) = part.row().and_then(|at| node.rows[at].inner()) {
            reaching_pity(&analysis.graph, inner, &mut beneath, &mut Vec::new());
        }
        let is_own =
            |place: &&(NodeId, Part)| **place == (node.id, part) || beneath.contains(&place.0);
        let places: Places = places.iter().filter(is_own).copied().collect();
        let relevance = Relevance::of(analysis, node.id, &places)?;
        let needed =
            parts_of(relevance.as_ref().map_or(&places, |it| &it.needed), node.id).collect();
        let mut factor = Factor { places, needed, has_counter: relevance.is_some() };
        for other in std::mem::take(&mut factors) {
            if other.needed.is_disjoint(&factor.needed) {
                factors.push(other);
            } else {
                factor.join(other);
            }
        }
        factors.push(factor);
    }
    let (mut counted, plain): (Vec<_>, Vec<_>) = factors.into_iter().partition(|it| it.has_counter);
    if let Some(first) = counted.first_mut() {
        plain.into_iter().for_each(|factor| first.join(factor));
    }
    Ok(counted.into_iter().map(|factor| factor.places).collect())
}
