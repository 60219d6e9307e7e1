//! Gives each table its shape, and each type a name that nothing else has.

use std::collections::HashMap;

use super::ident::{legal, upper_camel};
use super::shape::Shape;
use super::type_limits::{check_count, check_layouts};
use crate::diagnostic::quoted;
use crate::model::{Decoration, Model, Name, Size};
use crate::{Report, Span};

pub(super) fn shapes(model: &mut Model, report: &mut Report) -> Vec<Shape> {
    check_count(model, report);
    declare_pity(model, report);
    let mut namer = Namer {
        model,
        report,
        types: HashMap::new(),
        sizes: model.tables.iter().map(|table| table.size).collect(),
        shapes: model.tables.iter().map(|_| Shape::default()).collect(),
    };
    if let Some((name, _)) = &model.pity_state {
        namer.claim(&name.text, "the pity state".into(), name.span);
    }
    // Names that the user wrote come first, so that a clash is blamed on a generated one.

    for (id, table) in model.named() {
        let name = if table.name.span.has_keys()
            || table.name.span.in_file() && legal(&table.name.text).is_none()
        {
            upper_camel(&table.name.text)
        } else {
            table.name.text.clone()
        };
        namer.shapes[id].name =
            namer.claim(&name, format!("the table {}", quoted(&table.name.text)), table.name.span);
    }
    for (id, table) in model.named().filter(|(_, table)| table.cap.is_none()) {
        let Some(name) = namer.shapes[id].name.as_ref().filter(|_| table.kind.is_exclusive())
        else {
            continue;
        };
        let what = format!("the list of the entries of {}", quoted(&table.path));
        namer.shapes[id].companion = namer.claim(&joined(name, "Entry"), what, table.name.span);
    }
    // An inline table comes after its parent, which names it.
    for id in 0..model.tables.len() {
        let is_opaque = namer.shapes[id].is_opaque || model.tables[id].cap.is_some();
        namer.shapes[id].is_opaque = is_opaque;
        for row in model.tables[id].rows.iter().filter(|row| is_opaque || row.modifies_stacks()) {
            row.written_tables().for_each(|inner| namer.shapes[inner].is_opaque = true);
        }
        if is_opaque { namer.hidden_members(id) } else { namer.members(id) }
    }
    let mut shapes = namer.shapes;
    check_layouts(model, &mut shapes, report);
    shapes
}

/// The name of a type that belongs to `parent`.
pub(super) fn joined(parent: &str, part: &str) -> String {
    let part = part.trim_start_matches("r#").trim_start_matches('_');
    [parent.trim_start_matches("r#"), part].concat()
}

fn declare_pity(model: &mut Model, report: &mut Report) {
    let Some(pity) =
        model.rows().find_map(|row| row.pity.as_ref()).filter(|_| model.pity_state.is_none())
    else {
        return;
    };
    if !model.bare {
        report.error(
            pity.span,
            "pity needs a type to keep its counters in: add `pub pity Luck;` to this `loot_table!`",
        );
    }
    model.pity_state =
        Some((Name { text: "LootPity".into(), span: pity.span }, Decoration::default()));
}

/// What a type name stands for, and where that is written.
struct Claim {
    what: String,
    span: Span,
}

/// Builds the shapes, and keeps the names of their types apart.
pub(super) struct Namer<'a> {
    pub(super) model: &'a Model,
    pub(super) report: &'a mut Report,
    types: HashMap<String, Claim>,
    pub(super) sizes: Vec<Size>,
    pub(super) shapes: Vec<Shape>,
}

impl Namer<'_> {
    /// Takes a type name for `what`. `None` if it is illegal or taken, which is then reported.
    pub(super) fn claim(&mut self, name: &str, what: String, span: Span) -> Option<String> {
        let Some(name) = legal(name) else {
            let message = format!("{what} needs a letter or a digit in its name to become a type");
            self.report.error(span, message);
            return None;
        };
        let Some(first) = self.types.get(&name) else {
            self.types.insert(name.clone(), Claim { what, span });
            return Some(name);
        };
        let ident = if span.has_keys() { "an `ident`" } else { "an `#[ident(..)]`" };
        let message = format!(
            "{} and {what} would both be the type `{name}`: rename one, or give the entry {ident}",
            first.what
        );
        let label = format!("{} takes `{name}` here", first.what);
        self.report.conflict(span, message, first.span, label);
        None
    }
}
