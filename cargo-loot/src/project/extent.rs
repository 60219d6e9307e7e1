//! The size of a table with those that it links to.

use std::collections::HashMap;

use loot_compiler::model::{Gives, Kind, Model, Nest, Target};
use loot_compiler::quoted;
use loot_runtime::plan::{MAX_DEPTH, MAX_PROPERTIES};

use super::unit::TableRef;

/// The most that one roll of a table gives, with the tables that it links to.
#[derive(Clone, Copy, Default)]
pub struct Extent {
    depth: usize,
    /// Stacks and their properties together, which is what it adds to a stack from inside braces.
    names: usize,
    /// Properties on any one stack.
    properties: usize,
}

impl Extent {
    /// Adds the extent of each table of the unit `index` to `known`, which has those of its `links`.
    /// Fails for a table that passes a limit, which a roll could not hold.
    pub fn measure(
        index: usize,
        model: &Model,
        links: &[TableRef],
        known: &mut HashMap<TableRef, Self>,
    ) -> Result<(), String> {
        for &id in &model.bottom_up {
            let (table, mut extent) = (&model.tables[id], Self::default());
            for row in &table.rows {
                let own = match &row.gives {
                    Gives::Nothing | Gives::Broken => continue,
                    Gives::Item(_) => {
                        let inner = row.properties.map_or(Self::default(), |id| {
                            known[&TableRef { unit: index, index: id }]
                        });
                        Self { names: 1 + inner.names, properties: inner.names, ..inner }
                    }
                    Gives::Nested(Nest { target, rolls, .. }) => {
                        let inner = known[&match *target {
                            Target::Inline(id) | Target::Named(id, _) => {
                                TableRef { unit: index, index: id }
                            }
                            Target::Linked(link, _) => links[link],
                        }];
                        let rolls = rolls.as_ref().map_or(1, |rolls| rolls.count.bounds().most);
                        Self { names: inner.names.saturating_mul(rolls as usize), ..inner }
                    }
                };
                extent.depth = extent.depth.max(own.depth);
                extent.properties = extent.properties.max(own.properties);
                extent.names = match table.kind {
                    Kind::All => extent.names.saturating_add(own.names),
                    Kind::One | Kind::First => extent.names.max(own.names),
                };
            }
            extent.depth += 1;
            let fault = match table.first_link {
                Some(_) if extent.depth > MAX_DEPTH => format!("{MAX_DEPTH} tables deep"),
                Some(_) if extent.properties > MAX_PROPERTIES => {
                    format!("{MAX_PROPERTIES} properties on a stack")
                }
                _ => {
                    let most = table.cap.map(|cap| cap as usize * (1 + extent.properties));
                    extent.names = extent.names.min(most.unwrap_or(u32::MAX as usize));
                    known.insert(TableRef { unit: index, index: id }, extent);
                    continue;
                }
            };
            return Err(format!(
                "with the tables of other invocations, {} passes the limit of {fault}",
                quoted(&table.path)
            ));
        }
        Ok(())
    }
}
