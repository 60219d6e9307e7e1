//! The sets of arguments at which to compare the two versions of a table, plainest first.

use loot_compiler::arguments::{Breakpoints, combinations};
use loot_compiler::model::{Param, ParamKind};

use super::matching::Version;
use super::versions::{Versions, are_alike};
use crate::arguments::{Setting, Value, integers_to_try, usual_values, value_of};
use crate::game::TableRef;

/// One parameter, of both versions or of one.
struct Axis {
    name: String,
    /// Its position in each version.
    at: [Option<usize>; 2],
    values: Vec<Value>,
}

pub struct Trials<'a> {
    params: [&'a [Param]; 2],
    axes: Vec<Axis>,
}

/// For each axis, the position of a value.
pub type Trial = Vec<usize>;

impl<'a> Trials<'a> {
    pub fn new(
        versions: &Versions<'a>,
        pair: usize,
        ids: [TableRef; 2],
        breakpoints: &[Option<Breakpoints>; 2],
        given: &[Setting],
    ) -> Self {
        let params = [0, 1].map(|side| versions.games[side].params(ids[side]));
        let mut axes = axes(&versions.pairs[pair].params);
        for axis in &mut axes {
            let (mut integers, mut range) = (Vec::new(), i64::MIN..=i64::MAX);
            let mut fixed = None;
            for (side, at) in (0..2).filter_map(|side| Some((side, axis.at[side]?))) {
                let param @ Param { name, kind, .. } = &params[side][at];
                fixed = value_of(given, &name.text).or(fixed);
                if let ParamKind::Integer(min, max) = *kind {
                    range = min.max(*range.start())..=max.min(*range.end());
                    integers.extend(breakpoints[side].iter().flat_map(|all| &all[at]));
                    continue;
                }
                for value in usual_values(param) {
                    if !axis.values.contains(&value) {
                        axis.values.push(value);
                    }
                }
            }
            if let Some(value) = fixed {
                axis.values = vec![value.clone()];
            } else if axis.values.is_empty() {
                axis.values = integers_to_try(&integers, range);
            }
        }
        Self { params, axes }
    }

    /// Every combination, in order of how far its values are from the first of each.
    pub fn iter(&self) -> impl Iterator<Item = Trial> + use<> {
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
        let setting = |(axis, &at): (&Axis, &usize)| {
            let param = &self.params[version as usize][axis.at[version as usize]?];
            Some(Setting { name: param.name.text.clone(), value: axis.values[at].clone() })
        };
        self.axes.iter().zip(trial).filter_map(setting).collect()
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
