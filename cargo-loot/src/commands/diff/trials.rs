//! The sets of arguments at which to compare the two versions of a table, plainest first.

use loot_compiler::model::{Param, ParamKind};

use super::matching::Version;
use super::versions::{Versions, are_alike};
use crate::arguments::defaults::{combinations, number};
use crate::arguments::{Setting, Value, integers_to_try, usual_values, value_of};
use crate::game::TableRef;
use crate::turns::Turns;

/// One parameter, of both versions or of one.
struct Axis {
    name: String,
    /// Its position in each version.
    at: [Option<usize>; 2],
    values: Vec<Value>,
}

pub struct Trials {
    params: [&'static [Param]; 2],
    axes: Vec<Axis>,
}

/// For each axis, the position of a value.
pub type Trial = Vec<usize>;

impl Trials {
    pub fn new(
        versions: &Versions,
        places: [TableRef; 2],
        turns: [Option<&Turns>; 2],
        given: &[Setting],
    ) -> Self {
        let params = [versions.old.models.params(places[0]), versions.new.models.params(places[1])];
        let mut axes = axes(&versions.aligned_params(places));
        for axis in &mut axes {
            let (mut integers, mut range) = (Vec::new(), i64::MIN..=i64::MAX);
            let mut fixed = None;
            for (side, at) in (0..2).filter_map(|side| Some((side, axis.at[side]?))) {
                let Param { name, kind, .. } = &params[side][at];
                fixed = value_of(given, &name.text).or(fixed);
                if let ParamKind::Integer(min, max) = *kind {
                    range = min.max(*range.start())..=max.min(*range.end());
                    integers.extend(turns[side].into_iter().flat_map(|turns| &turns[at]));
                    continue;
                }
                for value in usual_values(kind) {
                    if !axis.values.contains(&value) {
                        axis.values.push(value);
                    }
                }
            }
            if let Some(value) = fixed {
                axis.values = vec![value.clone()];
            } else if axis.values.is_empty() {
                axis.values = integers_to_try(integers, range);
            }
        }
        Self { params, axes }
    }

    /// Every combination, in order of how far its values are from the first of each.
    pub fn iter(&self) -> impl Iterator<Item = Trial> {
        combinations(self.axes.iter().map(|axis| axis.values.len()).collect())
    }

    /// The arguments as the output shows them.
    pub fn shown(&self, trial: &Trial) -> Vec<Setting> {
        let setting = |(axis, &at): (&Axis, &usize)| Setting {
            name: axis.name.clone(),
            value: axis.values[at].clone(),
        };
        self.axes.iter().zip(trial).map(setting).collect()
    }

    /// The arguments of one version, under its own names.
    pub fn settings(&self, trial: &Trial, version: Version) -> Vec<Setting> {
        let setting = |(at, value): (usize, &Value)| Setting {
            name: self.params[version as usize][at].name.text.clone(),
            value: value.clone(),
        };
        self.values(trial, version).map(setting).collect()
    }

    /// The arguments of one version, as its expressions see them.
    pub fn numbers(&self, trial: &Trial, version: Version) -> Vec<i64> {
        let mut numbers = vec![0; self.params[version as usize].len()];
        for (at, value) in self.values(trial, version) {
            numbers[at] = number(value);
        }
        numbers
    }

    fn values(&self, trial: &Trial, version: Version) -> impl Iterator<Item = (usize, &Value)> {
        let chosen = self.axes.iter().zip(trial);
        chosen.filter_map(move |(axis, &at)| Some((axis.at[version as usize]?, &axis.values[at])))
    }
}

/// The parameters of the new version, then those that only the old one has. They have no values yet.
fn axes([old, new]: &[Vec<Param>; 2]) -> Vec<Axis> {
    let axis = |name, at| Axis { name, at, values: Vec::new() };
    let of_new = |(at, param): (usize, &Param)| axis(param.name.text.clone(), [None, Some(at)]);
    let mut axes: Vec<Axis> = new.iter().enumerate().map(of_new).collect();
    for (at, param) in old.iter().enumerate() {
        let name = &param.name.text;
        match new.iter().position(|other| other.name.text == *name) {
            Some(same) if are_alike(&new[same].kind, &param.kind) => axes[same].at[0] = Some(at),
            Some(_) => axes.push(axis(format!("old {name}"), [Some(at), None])),
            None => axes.push(axis(name.clone(), [Some(at), None])),
        }
    }
    axes
}
