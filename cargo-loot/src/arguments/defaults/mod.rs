//! Arguments at which a table's items can drop, for when the user gives none.

mod reach;
mod span;

use std::collections::{HashMap, HashSet, VecDeque};
use std::sync::Arc;

use fixedbitset::FixedBitSet;
use loot_compiler::model::ParamKind;

use self::reach::Reach;
use crate::arguments::{Setting, Value, integers_to_try, usual_values, value_of};
use crate::formula::{rolled_target, variant_code};
use crate::game::{Game, TableRef};
use crate::turns::{Solver, Turns};

/// How many combinations of arguments are tried in order, before one argument is varied at a time.
const TRIALS: usize = 2_000;

/// Chooses arguments for the tables of a game that have handles.
pub struct Defaults<'a> {
    reach: Reach<'a>,
    turns: HashMap<TableRef, Arc<Turns>>,
}

impl<'a> Defaults<'a> {
    pub fn new(game: &'a Game) -> Self {
        Self { reach: Reach::new(game), turns: HashMap::new() }
    }

    /// A value for each parameter: the one that is `given`, or else the plainest at which the most
    /// items can drop.
    pub fn for_table(&mut self, place: TableRef, given: &[Setting]) -> Vec<Setting> {
        let all = self.reach.models.items_of(place).count_ones(..);
        self.best(place, given, all, |items| items.count_ones(..)).0
    }

    /// The arguments of [`for_table`](Self::for_table) if `item` can drop at those, or else the plainest at
    /// which it can. `None` if there seem to be none.
    pub fn for_item(
        &mut self,
        place: TableRef,
        item: &str,
        given: &[Setting],
    ) -> Option<Vec<Setting>> {
        let usual = self.for_table(place, given);
        let number = self.reach.models.item_number(item)?;
        [&usual[..], given].into_iter().find_map(|fixed| {
            let (settings, found) =
                self.best(place, fixed, 1, |items| items.contains(number).into());
            (found == 1).then_some(settings)
        })
    }

    /// The plainest arguments with the highest score, and that score. None can pass `goal`.
    fn best(
        &mut self,
        place: TableRef,
        given: &[Setting],
        goal: usize,
        score: impl Fn(&FixedBitSet) -> usize,
    ) -> (Vec<Setting>, usize) {
        self.reach.refill();
        let axes = self.axes(place, given);
        let mut score = |trial: &[usize]| {
            let args = axes.iter().zip(trial).map(|(values, &at)| number(&values[at]));
            self.reach.at(place, args.collect()).map_or(0, |reached| score(&reached.items))
        };
        let lengths: Vec<_> = axes.iter().map(Vec::len).collect();
        let (mut best, mut highest) = (vec![0; axes.len()], 0);
        for trial in combinations(lengths.clone()).take(TRIALS) {
            let own = score(&trial);
            if own > highest {
                (best, highest) = (trial, own);
            }
            if highest == goal {
                break;
            }
        }
        // Twice over, since a later argument can open the way for an earlier one.
        for axis in (0..axes.len()).chain(0..axes.len()) {
            for at in 0..if highest < goal { lengths[axis] } else { 0 } {
                let mut trial = best.clone();
                trial[axis] = at;
                let own = score(&trial);
                if own > highest {
                    (best, highest) = (trial, own);
                }
            }
        }
        let params = self.reach.models.params(place).iter().zip(axes).zip(best);
        let settings = params.map(|((param, mut values), at)| Setting {
            name: param.name.text.clone(),
            value: values.swap_remove(at),
        });
        (settings.collect(), highest)
    }

    /// The values to try for each parameter, plainest first.
    fn axes(&mut self, place: TableRef, given: &[Setting]) -> Vec<Vec<Value>> {
        let params = self.reach.models.params(place).iter().enumerate();
        let values = params.map(|(at, param)| {
            if let Some(value) = value_of(given, &param.name.text) {
                return vec![value.clone()];
            }
            let ParamKind::Integer(min, max) = param.kind else { return usual_values(&param.kind) };
            let mut values = integers_to_try(self.turns(place)[at].iter().copied(), min..=max);
            if self.counts_from_one(place, at) {
                values.retain(|value| *value != Value::Integer(0));
            }
            values
        });
        values.collect()
    }

    fn turns(&mut self, place: TableRef) -> Arc<Turns> {
        if let Some(turns) = self.turns.get(&place) {
            return Arc::clone(turns);
        }
        let models = self.reach.models;
        let mut solver = Solver::new(models.params(place));
        for row in models.table(place).rows.iter().filter(|_| !models.params(place).is_empty()) {
            solver.row(row);
            if let Some((target, inner)) = rolled_target(row).zip(models.beneath(place, row)) {
                solver.carry_up(&target, models.params(inner), &self.turns(inner));
            }
        }
        Arc::clone(self.turns.entry(place).or_insert(Arc::new(solver.finish())))
    }
}

/// An argument as expressions see it.
pub fn number(value: &Value) -> i64 {
    match value {
        Value::Integer(integer) => *integer,
        Value::Bool(truth) => (*truth).into(),
        Value::Variant(name) => variant_code(name),
    }
}

/// Every choice of a position in each of some lists, in order of how far it is from their starts.
pub fn combinations(lengths: Vec<usize>) -> impl Iterator<Item = Vec<usize>> {
    let (mut seen, mut waiting) = (HashSet::new(), VecDeque::from([vec![0; lengths.len()]]));
    std::iter::from_fn(move || {
        let trial = waiting.pop_front()?;
        for (at, &length) in lengths.iter().enumerate() {
            let mut next = trial.clone();
            next[at] += 1;
            if next[at] < length && seen.insert(next.clone()) {
                waiting.push_back(next);
            }
        }
        Some(trial)
    })
}
