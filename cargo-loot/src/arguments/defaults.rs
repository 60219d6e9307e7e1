//! Arguments at which a table's items can drop, for when the user gives none.

use std::collections::HashMap;

use loot_compiler::arguments::{Finder, combinations};
use loot_compiler::model::{Param, ParamKind};
use loot_odds::Support;

use super::{Nodes, Setting, Value, integers_to_try, usual_values, value_of};
use crate::game::{Game, TableRef};

/// How many combinations of arguments are tried in order, before one argument is varied at a time.
const TRIALS: usize = 2_000;

/// Chooses arguments for the tables of a game that have handles.
pub struct Defaults<'g> {
    pub(super) nodes: Nodes<'g>,
    pub(super) breakpoints: Finder<'g, Game>,
    /// For each table, the arguments that were last given, and all that were chosen from them.
    chosen: HashMap<TableRef, [Vec<Setting>; 2]>,
}

impl<'g> Defaults<'g> {
    pub fn new(game: &'g Game) -> Self {
        Self { nodes: Nodes::new(game), breakpoints: Finder::new(game), chosen: HashMap::new() }
    }

    /// A value for each parameter: the one that is `given`, or else the plainest at which the most
    /// items can drop.
    pub fn for_table(&mut self, id: TableRef, given: &[Setting]) -> Vec<Setting> {
        let params = self.nodes.game.params(id);
        let last = |param: &Param| given.iter().rfind(|arg| arg.name == param.name.text).cloned();
        let given: Vec<_> = params.iter().filter_map(last).collect();
        if given.len() == params.len() {
            return given;
        }
        if self.chosen.get(&id).is_none_or(|[known, _]| *known != given) {
            let all = self.nodes.game.items_of(id).count_ones(..);
            let (args, _) = self.best(id, &given, all, |support| support.count());
            self.chosen.insert(id, [given, args]);
        }
        self.chosen[&id][1].clone()
    }

    /// The arguments of [`for_table`](Self::for_table) if `item` can drop at those, or else the
    /// plainest at which it can. `None` if there seem to be none.
    pub fn for_item(
        &mut self,
        id: TableRef,
        item: &str,
        given: &[Setting],
    ) -> Option<Vec<Setting>> {
        let usual = self.for_table(id, given);
        [&usual[..], given].into_iter().find_map(|fixed| {
            let (settings, found) = self.best(id, fixed, 1, |items| items.contains(item).into());
            (found == 1).then_some(settings)
        })
    }

    /// The plainest arguments with the highest score, and that score. None can pass `goal`.
    fn best(
        &mut self,
        id: TableRef,
        given: &[Setting],
        goal: usize,
        score: impl Fn(Support<'_>) -> usize,
    ) -> (Vec<Setting>, usize) {
        self.nodes.start();
        let axes = self.axes(id, given);
        let settings = |trial: &[usize]| -> Vec<Setting> {
            axes.iter().zip(trial).map(|(values, &at)| values[at].clone()).collect()
        };
        let mut score = |trial: &[usize]| {
            let node = self.nodes.at(id, &settings(trial));
            node.and_then(|node| self.nodes.analysis.support(node).ok()).map_or(0, &score)
        };
        let lengths: Vec<_> = axes.iter().map(Vec::len).collect();
        let (mut best, mut highest) = (vec![0; axes.len()], 0);
        for trial in combinations(lengths.clone()).take(TRIALS) {
            let found = score(&trial);
            if found > highest {
                (best, highest) = (trial, found);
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
                let found = score(&trial);
                if found > highest {
                    (best, highest) = (trial, found);
                }
            }
        }
        (settings(&best), highest)
    }

    /// The values to try for each parameter, plainest first.
    fn axes(&mut self, id: TableRef, given: &[Setting]) -> Vec<Vec<Setting>> {
        let mut axes = Vec::new();
        for (at, param) in self.nodes.game.params(id).iter().enumerate() {
            let name = &param.name.text;
            let values = match (value_of(given, name), &param.kind) {
                (Some(value), _) => vec![value.clone()],
                (None, &ParamKind::Integer(min, max)) => {
                    let mut values = integers_to_try(&self.breakpoints.all(id)[at], min..=max);
                    if self.counts_from_one(id, at) {
                        values.retain(|value| *value != Value::Integer(0));
                    }
                    values
                }
                (None, _) => usual_values(param),
            };
            let setting = |value| Setting { name: name.clone(), value };
            axes.push(values.into_iter().map(setting).collect());
        }
        axes
    }
}
