//! What rustc checks of a path to another invocation's table, and the checks of one set cannot.

use std::collections::HashMap;

use loot_compiler::model::{Gives, LinkedArg, Model, Nest, Param, ParamKind, Target};
use loot_compiler::quoted;
use loot_runtime::plan::MAX_DEPTH;

use crate::library::Place;
use crate::output::counted;

/// Why some row of `model` cannot roll its link, which leads to a table with these parameters.
pub fn unfit_arguments(model: &Model, link: usize, params: &[Param]) -> Option<String> {
    model.tables.iter().flat_map(|table| &table.rows).find_map(|row| match &row.gives {
        Gives::Nested(Nest { target: Target::Linked(own, args), .. }) if *own == link => {
            unfit(args, params)
        }
        _ => None,
    })
}

fn unfit(args: &[LinkedArg], params: &[Param]) -> Option<String> {
    if let Some(param) = params.iter().find(|param| matches!(param.kind, ParamKind::Enum(_))) {
        return Some(format!(
            "has the enum parameter {}, so another `loot_table!` cannot roll it",
            quoted(&param.name.text)
        ));
    }
    if args.len() != params.len() {
        let wanted = counted(params.len(), "argument");
        return Some(format!("takes {wanted}, but is given {}", args.len()));
    }
    let mut pairs = args.iter().zip(params);
    let (arg, param) =
        pairs.find(|(arg, param)| arg.is_bool != matches!(param.kind, ParamKind::Bool))?;
    let wanted = if arg.is_bool { "an integer" } else { "a `bool`" };
    Some(format!("takes {wanted} for {}", quoted(&param.name.text)))
}

/// Adds the depth of each table of the set `index` to `known`, which has those of its `links`.
/// Fails for a table that is nested deeper than a roll can follow.
pub fn measure_depths(
    index: usize,
    model: &Model,
    links: &[Place],
    known: &mut HashMap<Place, usize>,
) -> Result<(), String> {
    for &id in &model.bottom_up {
        let table = &model.tables[id];
        let inner = table.rows.iter().filter_map(|row| match row.gives {
            Gives::Nested(Nest { target: Target::Linked(link, _), .. }) => Some(links[link]),
            _ => row.nested_table().or(row.properties).map(|inner| (index, inner)),
        });
        let depth = 1 + inner.map(|place| known[&place]).max().unwrap_or(0);
        if table.size.first_link.is_some() && depth > MAX_DEPTH {
            return Err(format!(
                "with the tables of other invocations, {} passes the limit of {MAX_DEPTH} tables deep",
                quoted(&table.path)
            ));
        }
        known.insert((index, id), depth);
    }
    Ok(())
}
