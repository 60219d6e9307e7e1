//! The odds of one table at many sets of arguments.

use std::collections::HashMap;

use loot_table::odds::Rate;

use super::{Calculator, Call, TableOdds, TableQuestion};
use crate::arguments::{self, Setting};
use crate::error::{Error, Result};

pub struct Sweep<'g> {
    /// The parameters that vary.
    pub params: Vec<String>,
    pub points: Vec<TableOdds<'g>>,
}

impl<'g> Calculator<'g> {
    /// Asks the same question at each set of arguments, in which only `params` differ.
    pub fn sweep(
        &mut self,
        call: &Call<'g>,
        params: Vec<String>,
        arg_sets: impl IntoIterator<Item = Vec<Setting>>,
        question: TableQuestion<'_>,
    ) -> Result<Sweep<'g>> {
        let point = |args| {
            let call = Call { args, ..call.clone() };
            self.table_odds(&call, question).map_err(|error| match error.into() {
                Error::Fault(fault) => {
                    Error::Fault(format!("with {}: {fault}", arguments::listed(&call.args)))
                }
                error => error,
            })
        };
        Ok(Sweep { params, points: arg_sets.into_iter().map(point).collect::<Result<_>>()? })
    }
}

impl Sweep<'_> {
    /// Each item in the order of its first mention, with its figures at each point that lists it.
    pub fn by_item(&self) -> Vec<(&str, Vec<Option<&Rate>>)> {
        let (mut positions, mut series) = (HashMap::new(), Vec::new());
        for (at, point) in self.points.iter().enumerate() {
            for item in &point.items {
                let position = *positions.entry(&item.name).or_insert_with(|| {
                    series.push((item.name.as_str(), vec![None; self.points.len()]));
                    series.len() - 1
                });
                series[position].1[at] = Some(&item.rate);
            }
        }
        series
    }
}
