//! A game's tables at given arguments, as nodes of the odds' graph.

use loot_compiler::model::{Param, ParamKind};
use loot_odds::{Analysis, NodeId, limits};
use loot_runtime::plan::UNTESTED_VARIANT;
use loot_table::Table;

use super::{OTHER_VARIANT, Setting, Value, frame};
use crate::game::{Game, TableRef};

/// Tells what can drop and what rolls alike, which is far cheaper than any odds.
pub struct Nodes<'g> {
    pub game: &'g Game,
    pub analysis: Analysis<'g>,
}

impl<'g> Nodes<'g> {
    pub fn new(game: &'g Game) -> Self {
        Self { game, analysis: Analysis::new() }
    }

    /// Starts on a question, with a work limit of its own. Tells whether the nodes of earlier
    /// questions were forgotten.
    pub fn start(&mut self) -> bool {
        let has_forgotten = self.analysis.trim();
        self.analysis.set_budget(limits::QUERY_STEPS);
        has_forgotten
    }

    /// `None` if the table is lost to a fault, or if an argument is missing or unfit.
    pub fn at(&mut self, id: TableRef, args: &[Setting]) -> Option<NodeId> {
        let handle = self.game.handle(id)?;
        Some(self.analysis.lower(handle, &frame(handle, args).ok()?))
    }

    pub fn table(&self, node: NodeId) -> TableRef {
        self.game.id_of(self.analysis.origin(node))
    }

    pub fn handle(&self, node: NodeId) -> Table<'g> {
        let origin = self.analysis.origin(node);
        origin.source.table(origin.table)
    }

    pub fn args(&self, node: NodeId) -> Vec<Setting> {
        let origin = self.analysis.origin(node);
        let setting = |(param, &arg): (&Param, &i64)| {
            let value = match param.kind {
                ParamKind::Integer(..) | ParamKind::Invalid => Value::Integer(arg),
                ParamKind::Bool => Value::Bool(arg != 0),
                ParamKind::Enum(_) if arg == UNTESTED_VARIANT => {
                    Value::Variant(OTHER_VARIANT.into())
                }
                ParamKind::Enum(_) => Value::Variant(origin.source.plan.name(arg as u32).into()),
            };
            Setting { name: param.name.text.clone(), value }
        };
        self.game.params(self.table(node)).iter().zip(&origin.args).map(setting).collect()
    }
}
