//! The arguments at which a report saves a table.

use loot_compiler::arguments::combinations;
use serde_json::{Value, json};

use super::compact::{list, text};

/// Of the arguments of one table.
const MOST_COMBINATIONS: usize = 256;

/// A table at one set of arguments.
#[derive(Clone)]
pub struct View {
    pub id: String,
    pub with_pity: bool,
    pub args: Vec<String>,
}

impl View {
    pub fn key(&self) -> Value {
        json!([self.id, self.with_pity, self.args])
    }
}

/// A table at its default arguments, and its parameters.
pub struct TablePage {
    pub view: View,
    pub params: Vec<Value>,
    pub has_pity: bool,
}

pub fn argument(param: &Value, value: &Value) -> String {
    let value = value.as_str().map_or_else(|| value.to_string(), String::from);
    format!("{}={value}", text(&param["name"]))
}

impl TablePage {
    /// With each choice of its `bool` and enum parameters, with pity and without.
    pub fn with_other_choices(&self) -> impl Iterator<Item = View> {
        let views = self.views(false).flat_map(|view| {
            let plain = self.has_pity.then(|| View { with_pity: false, ..view.clone() });
            [view].into_iter().chain(plain)
        });
        views.take(MOST_COMBINATIONS / 4)
    }

    /// With its integers too at other values.
    pub fn with_other_integers(&self) -> impl Iterator<Item = View> {
        self.views(true).take(MOST_COMBINATIONS)
    }

    /// Those that differ from the default in one argument come first.
    fn views(&self, with_integers: bool) -> impl Iterator<Item = View> {
        let values = |param: &Value| {
            let mut values = match (param["low"].as_i64(), param["high"].as_i64()) {
                (Some(low), Some(high)) if with_integers => {
                    (low..=high).take(101).map(Value::from).collect()
                }
                _ if param["type"] == "bool" => vec![false.into(), true.into()],
                _ => list(&param["variants"]).to_vec(),
            };
            values.retain(|value| *value != param["value"]);
            [&param["value"]]
                .into_iter()
                .chain(&values)
                .map(|value| argument(param, value))
                .collect()
        };
        let axes: Vec<Vec<_>> = self.params.iter().map(values).collect();
        let lengths: Vec<_> = axes.iter().map(Vec::len).collect();
        let alone = |(axis, &length): (usize, &usize)| {
            let count = lengths.len();
            (1..length)
                .map(move |at| (0..count).map(|other| if other == axis { at } else { 0 }).collect())
        };
        let singles: Vec<Vec<usize>> = lengths.iter().enumerate().flat_map(alone).collect();
        let others =
            combinations(lengths).filter(|trial| trial.iter().filter(|&&at| at > 0).count() != 1);
        singles.into_iter().chain(others).map(move |trial| View {
            args: axes.iter().zip(trial).map(|(values, at)| values[at].clone()).collect(),
            ..self.view.clone()
        })
    }
}
