//! A table at a glance. This works out no odds.

use serde::Serialize;

use super::words;
use crate::game::{Game, NamedTable};
use crate::project::paths::shown;

#[derive(Serialize)]
pub struct TableSummary<'g> {
    pub name: &'g str,
    pub file: String,
    pub kind: &'static str,
    pub params: Vec<Parameter<'g>>,
    pub entries: usize,
    /// `None` for a table that is lost to an error.
    pub items: Option<usize>,
    pub has_pity: bool,
    pub cap: Option<u32>,
    pub rolled_by: Vec<&'g str>,
}

#[derive(Serialize)]
pub struct Parameter<'g> {
    pub name: &'g str,
    pub r#type: String,
}

impl<'g> TableSummary<'g> {
    pub fn of(game: &'g Game, table: &'g NamedTable) -> Self {
        let (model, handle) = (game.table(table.id), game.handle(table.id));
        let params = model
            .params
            .iter()
            .map(|param| Parameter { name: &param.name.text, r#type: param.type_text() });
        Self {
            name: &table.name,
            file: shown(&table.file),
            kind: words::kind(model),
            params: params.collect(),
            entries: model.rows.len(),
            items: handle.map(|_| game.items_of(table.id).count_ones(..)),
            has_pity: handle.map_or(model.has_pity, |handle| handle.has_pity()),
            cap: model.cap,
            rolled_by: table.rolled_by.iter().map(|&outer| game.name(outer)).collect(),
        }
    }
}
