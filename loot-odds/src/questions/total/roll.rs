//! What one roll gives of a target, from each state of the pity counters.

use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use num_bigint::BigUint;

use super::terms::{Chance, Term, TermId, TermSummary, Terms, ZERO};
use crate::analysis::Analysis;
use crate::budget::Budget;
use crate::distribution::Distribution;
use crate::error::{OddsError, OddsErrorKind, OddsResult};

use crate::graph::{NodeId, Row, Stack};
use crate::matcher::{Matcher, Targets};
use crate::measures::ordered::{ByStacks, Capacity, Event, Ordered, Tracker};
use crate::measures::totals::Totals;
use crate::measures::{figures, subsets};
use crate::numbers::ratio;
use crate::pity::{self, Start};
use crate::pool::Pool;
use crate::statistic::Statistic;

/// Up to this many moves in all the rolls, the least and the most of a total are found exactly.
const FEW_MOVES: u64 = 2_000_000;

pub(super) struct Roll {
    pub(super) terms: Terms,
    /// Of each term.
    pub(super) summaries: Vec<TermSummary>,
    /// What a value of 1 in a term stands for.
    pub(super) unit: u64,
    /// The first is the start. With no pity it is the only one.
    pub(super) states: Vec<State>,
}

pub(super) struct State {
    /// Its share of the long run.
    pub(super) share: f64,
    /// One for each next state.
    pub(super) moves: Vec<Move>,
}

pub(super) struct Move {
    pub(super) to: usize,
    pub(super) chance: f64,
    pub(super) gives: TermId,
}

impl Roll {
    fn new(mut terms: Terms, states: Vec<State>) -> Self {
        let unit = terms.take_unit();
        Self { summaries: terms.summaries(), terms, unit, states }
    }

    pub(super) fn without_pity(
        analysis: &mut Analysis<'_>,
        root: NodeId,
        matcher: &Matcher,
    ) -> OddsResult<Self> {
        let mut terms = Terms::new();
        let cases = Ordered::new(&mut terms).event(analysis, root, None, &Some(matcher.clone()))?;
        let (_, gives) = terms.mix(&cases.0, &mut analysis.budget)?;
        Ok(Self::new(
            terms,
            vec![State { share: 1.0, moves: vec![Move { to: 0, chance: 1.0, gives }] }],
        ))
    }

    /// `None` if no counter bears on the target.
    pub(super) fn with_pity(
        analysis: &mut Analysis<'_>,
        root: NodeId,
        matcher: &Matcher,
        start: Option<&Start>,
    ) -> OddsResult<Option<Self>> {
        let targets = Targets(Arc::new([Some(matcher.clone())]));
        let totals = Totals { targets, spans: Arc::new([0..=u32::MAX]) };
        let Some(gains) = pity::gains(analysis, root, &totals, start)? else { return Ok(None) };
        let (mut terms, mut states) = (Terms::new(), Vec::new());
        for state in gains {
            let mut by_next = BTreeMap::<_, BTreeMap<_, f64>>::new();
            for (to, gains, chance) in state.moves {
                *by_next.entry(to).or_default().entry(gains[0]).or_default() += chance;
            }
            let mut moves = Vec::new();
            for (to, chances) in by_next {
                let (chance, gives) = listed(chances, &mut terms, &mut analysis.budget)?;
                moves.push(Move { to, chance, gives });
            }
            states.push(State { share: state.share, moves });
        }
        Ok(Some(Self::new(terms, states)))
    }

    pub(super) fn moves(&self) -> impl Iterator<Item = &Move> {
        self.states.iter().flat_map(|state| &state.moves)
    }

    /// Whether [`extremes`](Self::extremes) can follow the counters through this many rolls.
    pub(super) fn has_few_moves(&self, rolls: u64) -> bool {
        rolls * self.moves().count() as u64 <= FEW_MOVES
    }

    /// A least and a most that the total of this many rolls cannot pass.
    pub(super) fn extremes(&self, rolls: u64) -> (u64, u64) {
        let widest = |moves: &mut dyn Iterator<Item = &Move>, later: &[(u64, u64)]| {
            moves.fold((u64::MAX, 0), |(least, most), next| {
                let (gives, later) = (&self.summaries[next.gives], later[next.to]);
                (least.min(gives.least + later.0), most.max(gives.most + later.1))
            })
        };
        let mut later = vec![(0, 0); self.states.len()];
        if self.states.len() == 1 || !self.has_few_moves(rolls) {
            let (least, most) = widest(&mut self.moves(), &later);
            return (least.saturating_mul(rolls), most.saturating_mul(rolls));
        }
        for _ in 0..rolls {
            later = self.states.iter().map(|it| widest(&mut it.moves.iter(), &later)).collect();
        }
        later[0]
    }
}

/// The chance of any of these values, and their term. Neighbours of one chance become a range.
fn listed(
    chances: BTreeMap<u32, f64>,
    terms: &mut Terms,
    budget: &mut Budget,
) -> OddsResult<(f64, TermId)> {
    if chances.contains_key(&u32::MAX) {
        let message = "under pity, a total is limited to rolls that give less than 4,294,967,295: \
                       count in larger units";
        return Err(OddsError::new(OddsErrorKind::WorkLimit, message.into()));
    }
    let (chances, mut cases) = (Vec::from_iter(chances), Vec::new());
    for run in chances.chunk_by(|a, b| a.0 + 1 == b.0 && a.1 == b.1) {
        let range = Term::Range(run[0].0.into(), run[run.len() - 1].0.into());
        cases.push((terms.add(range, budget)?, Chance(run[0].1 * run.len() as f64)));
    }
    terms.mix(&cases, budget)
}

/// An event, as the chance that it happens with each term for its total.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Cases(Vec<(TermId, Chance)>);

impl Cases {
    fn one(term: TermId, chance: f64) -> Self {
        Self(vec![(term, Chance(chance))])
    }
}

impl Event for Cases {
    fn blank() -> Self {
        Self::one(ZERO, 1.0)
    }

    fn is_blank(&self) -> bool {
        self.0[..] == [(ZERO, Chance(1.0))]
    }

    fn is_possible(&self) -> bool {
        !self.0.is_empty()
    }

    fn mix(terms: &[(&BigUint, &Self)], whole: &BigUint, budget: &mut Budget) -> OddsResult<Self> {
        let mut sums = BTreeMap::<_, f64>::new();
        for &(part, cases) in terms.iter().filter(|(part, _)| part.bits() != 0) {
            budget.spend(Budget::OVERHEAD * (4 + cases.0.len() as u64))?;
            let share = ratio(part, whole);
            for &(term, chance) in &cases.0 {
                *sums.entry(term).or_default() += share * chance.0;
            }
        }
        // A row in which nothing counts must stay blank, however its chances are rounded.
        if sums.len() == 1 && sums.get(&ZERO).is_some_and(|sum| (sum - 1.0).abs() < 1e-15) {
            return Ok(Self::blank());
        }
        Ok(Self(sums.into_iter().map(|(term, sum)| (term, Chance(sum))).collect()))
    }
}

impl Tracker for &mut Terms {
    /// With none, the stacks only count against a cap.
    type View = Option<Matcher>;
    type Event = Cases;

    fn stack(
        &mut self,
        analysis: &mut Analysis<'_>,
        row: &Row,
        stack: &Stack,
        view: &Self::View,
    ) -> OddsResult<Cases> {
        let hit = figures::of_row(analysis, row, view.as_ref(), Statistic::Chance)?.get(0);
        let miss = analysis.outline(row.name, stack)?.chance_positive().saturating_sub(&hit);
        let mut cases = Vec::from_iter((!miss.is_zero()).then(|| (ZERO, Chance(miss.to_f64()))));
        if !hit.is_zero() {
            let quantity = analysis.quantity(row.name, stack)?;
            // Braces are rolled apart from the quantity, so a hit has any quantity above 0.
            let (budget, whole, mut ranges) =
                (&mut analysis.budget, quantity.weight_above(0), Vec::new());
            for run in quantity.runs().iter().filter(|run| run.high > 0) {
                let (low, high) = (u64::from(run.low.max(1)), u64::from(run.high));
                let chance = ratio(&(&run.weight * (high - low + 1)), &whole);
                ranges.push((self.add(Term::Range(low, high), budget)?, Chance(chance)));
            }
            cases.push((self.mix(&ranges, budget)?.1, Chance(hit.to_f64())));
        }
        Ok(Cases(cases))
    }

    fn reach(&mut self, row: &Row, view: &Self::View, budget: &mut Budget) -> OddsResult<Cases> {
        Ok(match view {
            Some(matcher) if matcher.hits(row) => {
                Cases::one(self.add(Term::Range(1, 1), budget)?, 1.0)
            }
            _ => Cases::blank(),
        })
    }

    fn inside(&self, row: &Row, view: &Self::View) -> Self::View {
        view.as_ref()?.inside(row)
    }

    fn both(&mut self, first: &Cases, second: &Cases, budget: &mut Budget) -> OddsResult<Cases> {
        let (first, second) = (self.mix(&first.0, budget)?, self.mix(&second.0, budget)?);
        let term = match (first.1.min(second.1), first.1.max(second.1)) {
            (ZERO, other) => other,
            (one, other) => self.add(Term::Sum(one, other), budget)?,
        };
        Ok(Cases::one(term, first.0 * second.0))
    }

    fn race(
        &mut self,
        pool: &Pool<Rc<ByStacks<Cases>>>,
        picks: &Distribution,
        capacity: Capacity,
        budget: &mut Budget,
    ) -> OddsResult<Option<ByStacks<Cases>>> {
        let event = subsets::event(pool, picks, capacity, self, budget)?;
        Ok(event.map(|(event, _)| ByStacks::without_stacks(event)))
    }
}
