//! Odds under pity. The counters form a Markov chain, with one step for each roll.

mod long_run;
mod relevance;
mod step;
mod stepper;
#[cfg(feature = "odds")]
mod survival;

use std::collections::HashMap;

#[cfg(feature = "odds")]
pub(super) use survival::Survival;

use self::step::{End, Means};
use super::analysis::Analysis;
use super::error::{OddsError, OddsErrorKind, OddsResult};
use super::graph::{Key, NodeId};
use super::matcher::Matcher;
use crate::limits;
use crate::numbers::Fraction;
use crate::numbers::text::grouped;

/// The states that the counters can reach, from state 0, in which all are zero.
#[derive(Debug)]
pub(super) struct Chain {
    states: Vec<State>,
    exact: bool,
}

/// What one roll does from one state.
#[derive(Debug)]
struct State {
    moves: Vec<Move>,
    means: Means,
}

/// One way in which a roll can end.
#[derive(Debug)]
struct Move {
    /// The next state.
    to: usize,
    /// Whether the roll gave the target.
    hit: bool,
    chance: Fraction,
}

impl Chain {
    /// `None` if no counter bears on the figure `key` of `matcher`.
    pub(super) fn of(
        analysis: &mut Analysis,
        root: NodeId,
        matcher: &Matcher,
        key: Key,
    ) -> OddsResult<Option<Self>> {
        if !analysis.graph.nodes[root].reaches_pity {
            return Ok(None);
        }
        let relevance = relevance::Relevance::of(analysis, root, matcher, key)?;
        if relevance.slots.is_empty() {
            return Ok(None);
        }
        let mut stepper = stepper::Stepper::new(analysis, &relevance, key);
        let mut found = vec![vec![0; relevance.slots.len()]];
        let mut numbers = HashMap::from([(found[0].clone(), 0)]);
        let mut states = Vec::new();
        while let Some(counts) = found.get(states.len()) {
            let step = stepper.roll(root, Some(matcher), &counts.clone())?;
            let mut moves = Vec::new();
            for (End { counts, hit }, chance) in step.ends {
                let to = *numbers.entry(counts).or_insert_with_key(|counts| {
                    found.push(counts.clone());
                    found.len() - 1
                });
                moves.push(Move { to, hit, chance });
            }
            states.push(State { moves, means: step.means });
            if found.len() > limits::PITY_STATES {
                return Err(OddsError::new(
                    OddsErrorKind::WorkLimit,
                    format!(
                        "the pity counters behind these odds pass the work limit of {} combinations: \
                     ask about an entry that depends on fewer of them",
                        grouped(limits::PITY_STATES)
                    ),
                ));
            }
        }
        Ok(Some(Self { states, exact: stepper.exact }))
    }
}
