//! How tables nest: cycles, depth and the size of a roll.

use crate::model::{Amount, AmountForm, Gives, Model, Row, Size, TableId};
use crate::numbers::text::grouped;
use crate::{Report, limits};

/// Orders the tables, and cuts any nesting that is a cycle or passes a limit.
pub(super) fn check(model: &mut Model, report: &mut Report) {
    order(model, report);
    super::properties::mark_name_tables(model);
    // Cutting a row hides how far past the limit the tables above it are, so they stay quiet.
    let (mut excused, mut cut) = (vec![false; model.tables.len()], Vec::new());
    let sizes = model.sizes_of_admitted(&[], &mut |id, at, grown| {
        let (table, row) = (&model.tables[id], &model.tables[id].rows[at]);
        excused[id] |= row.inner_tables().any(|inner| excused[inner]);
        let Some(message) = passed_limit(grown, row) else { return true };
        if !std::mem::replace(&mut excused[id], true) {
            table.error(report, Some(row), row.name.span, message);
        }
        cut.push((id, at));
        false
    });
    for (id, at) in cut {
        let row = &mut model.tables[id].rows[at];
        (row.gives, row.properties) = (Gives::Broken, None);
    }
    for &id in &model.bottom_up {
        let first_link = model.tables[id].rows.iter().find_map(|row| model.first_link(row));
        (model.tables[id].size, model.tables[id].first_link) = (sizes[id], first_link);
    }
}

/// The error for a table that has grown to `size` with `row`, if that is past a limit.
fn passed_limit(size: Size, row: &Row) -> Option<String> {
    let past = |count: u32, what: &str, limit: u32| {
        let at_least = if count == u32::MAX { "at least " } else { "" };
        format!("{at_least}{} {what}, past the limit of {}", grouped(count), grouped(limit))
    };
    let is_open = |amount: &Amount| !matches!(amount.form(), AmountForm::Range(_));
    let fewer = |advice: &str| match row.rolls() {
        Some(rolls) if is_open(&rolls.count) => {
            format!(
                "{advice}; its rolls count at their greatest, so bound them, as in `min(.., 8)`"
            )
        }
        _ => advice.into(),
    };
    Some(if size.depth as usize > limits::DEPTH {
        limits::too_deep()
    } else if size.stacks > limits::STACKS {
        let stacks = past(size.stacks, "stacks", limits::STACKS);
        let advice = fewer("roll fewer times, or use a quantity");
        format!("with this entry one roll can give {stacks}: {advice}")
    } else if size.properties > limits::PROPERTIES {
        let properties =
            past(size.properties, "properties, nested ones included", limits::PROPERTIES);
        format!(
            "one stack of this entry can have {properties}: use a quantity, or roll fewer, with a bound like `min(.., 8)` on rolls that vary"
        )
    } else if size.work > limits::WORK {
        let work = past(size.work, "stacks and properties", limits::WORK);
        format!("with this entry one roll can draw for {work}: {}", fewer("roll fewer times"))
    } else if size.dice > limits::DICE {
        let dice = past(size.dice, "dice and tries", limits::DICE);
        format!(
            "with this entry one roll can draw {dice}: use fewer, and bound a number that depends on parameters, as in `min(.., 8)`"
        )
    } else {
        return None;
    })
}

/// A depth-first walk with its own stack, since a chain of named tables can be any length.
fn order(model: &mut Model, report: &mut Report) {
    #[derive(Clone, Copy, PartialEq)]
    enum State {
        Unseen,
        Open(usize),
        Done,
    }
    let mut states = vec![State::Unseen; model.tables.len()];
    for root in 0..model.tables.len() {
        if states[root] != State::Unseen {
            continue;
        }
        states[root] = State::Open(0);
        let mut path = vec![(root, 0)];
        while let Some((id, next_visit)) = path.last_mut() {
            // Each row is visited twice: for its table, and for its braces.
            let (id, visit) = (*id, std::mem::replace(next_visit, *next_visit + 1));
            let at = visit / 2;
            let Some(row) = model.tables[id].rows.get(at) else {
                states[id] = State::Done;
                model.bottom_up.push(id);
                path.pop();
                continue;
            };
            let inner = [row.nested_table(), row.properties][visit % 2];
            match (inner.map(|inner| (inner, states[inner])), &row.gives) {
                (Some((inner, State::Unseen)), _) => {
                    states[inner] = State::Open(path.len());
                    path.push((inner, 0));
                }
                (Some((_, State::Open(start))), Gives::Nested(nest)) => {
                    let message = format!(
                        "these tables roll each other without end: {}; remove one of the links",
                        cycle(model, &path[start..])
                    );
                    model.tables[id].error(report, Some(row), nest.span, message);
                    model.tables[id].rows[at].gives = Gives::Broken;
                }
                _ => {}
            }
        }
    }
}

fn cycle(model: &Model, path: &[(TableId, usize)]) -> String {
    const MOST_SHOWN: usize = 12;
    let name = |&(id, _): &(TableId, usize)| crate::printable(&model.tables[id].path);
    let mut names: Vec<_> = path.iter().take(MOST_SHOWN).map(name).collect();
    if path.len() > MOST_SHOWN {
        names.push("..".into());
    }
    names.push(name(&path[0]));
    names.join(" -> ")
}
