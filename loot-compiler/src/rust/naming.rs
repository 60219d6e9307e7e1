//! Gives each table its shape, and each type, variant and field a name that nothing else has.

use std::collections::HashMap;

use super::ident::{legal, snake, upper_camel};
use super::shape::{Member, Payload, Shape};
use super::type_limits::{check_count, check_layouts};
use crate::diagnostic::quoted;
use crate::model::{
    Decoration, Gives, Health, Model, Name, Odds, ResultShape, Row, Table, TableId, Target,
};
use crate::{Report, Span};

fn payload(row: &Row) -> (Payload, Option<u32>) {
    if let (Some(braces), Gives::Item(_)) = (row.properties, &row.gives) {
        return (Payload::Properties(braces), None);
    }
    match &row.gives {
        Gives::Nothing | Gives::Item(None) => (Payload::Unit, None),
        Gives::Item(Some(_)) => (Payload::Quantity, None),
        Gives::Broken => (Payload::Broken, None),
        Gives::Nested(nest) => {
            let payload = match nest.target {
                Target::Inline(id) | Target::Named(id, _) => Payload::Table(id),
                Target::Linked(link, _) => Payload::Linked(link),
            };
            (payload, nest.rolls.as_ref().map(|rolls| rolls.count.bounds().most))
        }
    }
}

pub(super) fn shapes(model: &mut Model, report: &mut Report) -> Vec<Shape> {
    check_count(model, report);
    declare_pity(model, report);
    let mut namer = Namer {
        model,
        report,
        types: HashMap::new(),
        shapes: model.tables.iter().map(|_| Shape::default()).collect(),
    };
    if let Some((name, _)) = &model.pity_state {
        namer.claim(&name.text, "the pity state".into(), name.span);
    }
    // Names that the user wrote come first, so that a clash is blamed on a generated one.
    let named = || model.tables.iter().enumerate().filter(|(id, table)| table.owner == *id);
    for (id, table) in named() {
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
    for (id, table) in named().filter(|(_, table)| table.cap.is_none()) {
        let name = match (table.kind.shape(), &namer.shapes[id].name) {
            (ResultShape::Enum, Some(name)) => joined(name, "Entry"),
            (ResultShape::Enum, None) | (ResultShape::Struct, _) => continue,
        };
        namer.shapes[id].companion = namer.claim(
            &name,
            format!("the list of the entries of {}", quoted(&table.path)),
            table.name.span,
        );
    }
    // An inline table comes after its parent, which names it.
    for id in 0..model.tables.len() {
        match model.tables[model.tables[id].owner].cap {
            Some(_) => namer.hidden_members(id),
            None => namer.members(id),
        }
    }
    let mut shapes = namer.shapes;
    check_layouts(model, &mut shapes, report);
    shapes
}

fn joined(parent: &str, part: &str) -> String {
    format!(
        "{}{}",
        parent.trim_start_matches("r#"),
        part.trim_start_matches("r#").trim_start_matches('_')
    )
}

fn declare_pity(model: &mut Model, report: &mut Report) {
    let mut rows = model.tables.iter().flat_map(|table| &table.rows);
    let Some(pity) = rows.find_map(|row| row.pity.as_ref()).filter(|_| model.pity_state.is_none())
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

struct Namer<'a> {
    model: &'a Model,
    report: &'a mut Report,
    types: HashMap<String, Claim>,
    shapes: Vec<Shape>,
}

impl Namer<'_> {
    fn claim(&mut self, name: &str, what: String, span: Span) -> Option<String> {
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
        self.report.conflict(
            span,
            message,
            first.span,
            format!("{} takes `{name}` here", first.what),
        );
        None
    }

    /// The variant of the user's item type that a row stands for by default.
    fn item(
        &mut self,
        table: &Table,
        row: &Row,
        given: Option<&str>,
        camel: &str,
        has_member: bool,
    ) -> Option<String> {
        let needs_item = self.model.item_type.is_some()
            && !table.yields_names
            && row.item.is_none()
            && matches!(row.gives, Gives::Item(_));
        let item = legal(camel);
        if item.is_none() && (has_member || needs_item) && !row.name.text.trim().is_empty() {
            let message = format!(
                "{} does not make an identifier: {}",
                quoted(given.unwrap_or(&row.name.text)),
                ident_advice(row)
            );
            self.report.error(row.name.span, message);
        }
        item
    }

    /// Under a cap, rows have items but no variants or fields.
    fn hidden_members(&mut self, id: TableId) {
        let table = &self.model.tables[id];
        for (at, row) in table.rows.iter().enumerate() {
            let (mark, given) = (self.report.mark(), row.ident.as_ref().map(|ident| &*ident.text));
            let item = self.item(table, row, given, &camel_case(table, row, given), false);
            if let Some(attribute) = row.attributes.iter().find(|found| found.name != "doc") {
                let message = "under a cap an entry has no field or variant to take this attribute: remove it";
                self.report.error(attribute.span, message);
            }
            let (rows, payload) = (vec![at], Payload::Unit);
            let member = Member { ident: None, item, rows, payload, drops: None, optional: false };
            self.shapes[id].members.push(member);
            self.report.attribute(mark, &table.path, Some(&row.name.text));
        }
    }

    fn members(&mut self, id: TableId) {
        let table = &self.model.tables[id];
        let Some(type_name) = self.shapes[id].name.clone().filter(|_| table.health != Health::Lost)
        else {
            return;
        };
        let shape = table.kind.shape();
        let groups = match shape {
            ResultShape::Enum => table.entries(),
            ResultShape::Struct => (0..table.rows.len()).map(|at| vec![at]).collect(),
        };
        let mut taken: HashMap<String, &Row> = HashMap::new();
        let mut repeats: HashMap<(&str, Option<&str>), usize> = HashMap::new();
        for rows in groups {
            let row = &table.rows[rows[0]];
            let mark = self.report.mark();
            let (payload, capacity) = self.shared_payload(table, &rows);
            let optional = match shape {
                ResultShape::Enum => false,
                ResultShape::Struct => row.odds != Odds::Always || row.guard.is_some(),
            };
            let given = rows
                .iter()
                .find_map(|&at| table.rows[at].ident.as_ref())
                .map(|ident| ident.text.as_str());
            let camel = camel_case(table, row, given);
            let has_member = match shape {
                ResultShape::Enum => true,
                ResultShape::Struct => optional || payload != Payload::Unit,
            };
            let repeat = repeats.entry((&row.name.text, given)).or_default();
            *repeat += usize::from(has_member);
            let (spelling, part) = match (shape, *repeat) {
                (ResultShape::Enum, _) => (camel.clone(), camel.clone()),
                (ResultShape::Struct, 0 | 1) => {
                    (snake(given.unwrap_or(&row.name.text)), camel.clone())
                }
                (ResultShape::Struct, number) => (
                    format!("{}_{number}", snake(given.unwrap_or(&row.name.text))),
                    format!("{camel}{number}"),
                ),
            };

            let item = self.item(table, row, given, &camel, has_member);
            let mut ident = legal(&spelling).filter(|_| has_member && item.is_some());
            ident.take_if(|ident| !self.claim_member(id, ident, row, &mut taken));
            if let Some(attribute) =
                row.attributes.iter().find(|attribute| !has_member && attribute.name != "doc")
            {
                self.report.error(
                    attribute.span,
                    "this entry always drops, so it has no field to take this attribute: remove it",
                );
            }

            let (name, path) =
                (joined(&type_name, &part), format!("{}.{}", table.path, row.name.text));
            let inline = row
                .nested_table()
                .filter(|&inner| self.model.tables[inner].owner != inner && ident.is_some());
            if let Some(inner) = inline {
                self.shapes[inner].name =
                    self.claim(&name, format!("the inline table {}", quoted(&path)), row.name.span);
            }
            if let (Payload::Properties(braces), Some(_)) = (payload, &ident) {
                let what = format!("the properties of {}", quoted(&path));
                self.shapes[braces].name = self.claim(&name, what, row.name.span);
                self.shapes[braces].has_quantity =
                    rows.iter().any(|&at| matches!(table.rows[at].gives, Gives::Item(Some(_))));
            }
            let alias = if inline.is_some() { name + "Drops" } else { name };
            let drops = capacity.filter(|_| ident.is_some()).map(|capacity| {
                Some((
                    self.claim(&alias, format!("the drops of {}", quoted(&path)), row.name.span)?,
                    capacity,
                ))
            });
            let payload = if matches!(drops, Some(None)) { Payload::Broken } else { payload };
            self.shapes[id].members.push(Member {
                ident,
                item,
                rows,
                payload,
                drops: drops.flatten(),
                optional,
            });
            self.report.attribute(mark, &table.path, Some(&row.name.text));
        }
    }

    fn claim_member<'r>(
        &mut self,
        id: TableId,
        ident: &str,
        row: &'r Row,
        taken: &mut HashMap<String, &'r Row>,
    ) -> bool {
        let shown = || quoted(&row.name.text);
        let message = match taken.get(ident) {
            Some(first) => format!(
                "{} and {} would both be `{ident}`: rename one, or {}",
                quoted(&first.name.text),
                shown(),
                ident_advice(row)
            ),
            None if ident == "ALL" && self.shapes[id].companion.is_some() => {
                format!(
                    "{} would hide the list `ALL` of the table's entries: {}",
                    shown(),
                    ident_advice(row)
                )
            }
            None if ident == "quantity" && self.shapes[id].has_quantity => {
                format!(
                    "{} would be the field `quantity`, which holds its item's: {}",
                    shown(),
                    ident_advice(row)
                )
            }
            None => return taken.insert(ident.into(), row).is_none(),
        };
        self.report.error(row.name.span, message);
        if let Some(first) = taken.get(ident) {
            let label = format!("{} takes `{ident}` here", quoted(&first.name.text));
            self.report.other_end(first.name.span, label);
        }
        false
    }

    /// The payload of rows that share a variant, and the most rolls among them.
    fn shared_payload(&mut self, table: &Table, rows: &[usize]) -> (Payload, Option<u32>) {
        if let Some(clash) = table.payload_clash(rows) {
            let message = format!(
                "the rows named {} share a variant, so they need the same payload: {}",
                quoted(&clash.row.name.text),
                clash.advice
            );
            let first = clash.first;
            self.report.conflict(
                clash.row.name.span,
                message,
                first.name.span,
                first.label_as_first(),
            );
            return (Payload::Broken, None);
        }
        let (mut shared, mut capacity) = payload(&table.rows[rows[0]]);
        for (own, rolls) in rows[1..].iter().map(|&at| payload(&table.rows[at])) {
            capacity = capacity.max(rolls);
            if (shared, own) == (Payload::Unit, Payload::Quantity) {
                shared = own;
            }
        }
        (shared, capacity)
    }
}

/// A row's name as a variant, where `given` is its `ident`.
fn camel_case(table: &Table, row: &Row, given: Option<&str>) -> String {
    match (table.kind.shape(), given) {
        (ResultShape::Enum, Some(given)) => given.into(),
        (ResultShape::Enum, None) | (ResultShape::Struct, _) => {
            upper_camel(given.unwrap_or(&row.name.text))
        }
    }
}

fn ident_advice(row: &Row) -> &'static str {
    if row.name.span.has_keys() {
        "give it an `ident`"
    } else {
        "name its identifier with `#[ident(Name)]`"
    }
}
