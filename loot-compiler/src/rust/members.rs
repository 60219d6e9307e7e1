//! The variants and fields of a table's type, and the types that they hold.

use std::collections::HashMap;

use super::ident::{legal, snake, upper_camel};
use super::naming::{Namer, joined};
use super::shape::{Member, Payload, StackList};
use crate::diagnostic::quoted;
use crate::model::{Gives, Health, Odds, Row, Size, Table, TableId, Target};

impl Namer<'_> {
    /// The rows of an opaque table have items but no variants or fields.
    pub(super) fn hidden_members(&mut self, id: TableId) {
        let table = &self.model.tables[id];
        let reason = match self.model.tables[table.owner].cap {
            Some(_) => "under a cap an entry has no field or variant",
            None => "inside an entry that holds a list of stacks, an entry has no field or variant",
        };
        for (at, row) in table.rows.iter().enumerate() {
            let (mark, given) = (self.report.mark(), row.ident.as_ref().map(|ident| &*ident.text));
            let item = self.item(table, row, given, false);
            self.refuse_attributes(row, reason);
            let (rows, payload) = (vec![at], Payload::Unit);
            let member = Member {
                ident: None,
                item,
                rows,
                payload,
                drops: None,
                optional: false,
                stacks: None,
            };
            self.shapes[id].members.push(member);
            self.report.attribute(mark, &table.path, Some(&row.name.text));
        }
    }

    pub(super) fn members(&mut self, id: TableId) {
        let table = &self.model.tables[id];
        if self.shapes[id].name.is_none() || table.health == Health::Lost {
            return;
        }
        // In an enum, the rows of one name share a variant. In a struct, they get numbered fields.
        let is_enum = table.kind.is_exclusive();
        let groups = match is_enum {
            true => table.entries(),
            false => (0..table.rows.len()).map(|at| vec![at]).collect(),
        };
        let mut taken: HashMap<String, &Row> = HashMap::new();
        let mut repeats: HashMap<(&str, Option<&str>), usize> = HashMap::new();
        for rows in groups {
            let (row, mark) = (&table.rows[rows[0]], self.report.mark());
            let (payload, capacity) = self.shared_payload(table, &rows);
            let optional = !is_enum && (row.odds != Odds::Always || row.guard.is_some());
            let has_member = is_enum || optional || payload != Payload::Unit;
            let given = rows.iter().find_map(|&at| Some(&*table.rows[at].ident.as_ref()?.text));
            let repeat = repeats.entry((&row.name.text, given)).or_default();
            *repeat += usize::from(has_member);
            let camel = camel_case(table, row, given);
            let field = || snake(given.unwrap_or(&row.name.text));
            let (spelling, suffix) = match *repeat {
                _ if is_enum => (camel.clone(), camel),
                0 | 1 => (field(), camel),
                number => (format!("{}_{number}", field()), format!("{camel}{number}")),
            };

            let item = self.item(table, row, given, has_member);
            let mut ident = legal(&spelling).filter(|_| has_member && item.is_some());
            ident.take_if(|ident| !self.claim_member(id, ident, row, &mut taken));
            if !has_member {
                self.refuse_attributes(row, "this entry always drops, so it has no field");
            }
            let mut member =
                Member { ident, item, rows, payload, drops: None, optional, stacks: None };
            if member.ident.is_some() {
                self.claim_held_types(id, &mut member, &suffix, capacity);
            } else if member.payload == Payload::Stacks {
                member.payload = Payload::Broken;
            }
            self.shapes[id].members.push(member);
            self.report.attribute(mark, &table.path, Some(&row.name.text));
        }
    }

    /// Names a member's inline table, its braces, and the list of its results if it is rolled up to
    /// `capacity` times. Each name is that of the table `id` with `suffix`.
    fn claim_held_types(
        &mut self,
        id: TableId,
        member: &mut Member,
        suffix: &str,
        capacity: Option<u32>,
    ) {
        let table = &self.model.tables[id];
        let row = &table.rows[member.rows[0]];
        let mut name = joined(self.shapes[id].name.as_deref().unwrap_or_default(), suffix);
        let what =
            |what: &str| format!("{what} {}", quoted(&format!("{}.{}", table.path, row.name.text)));
        if member.payload == Payload::Stacks {
            let rows = member.rows.iter().map(|&at| &table.rows[at]);
            let size = rows.clone().map(|row| row.size(&self.sizes, &[])).reduce(Size::or);
            let has_links = rows.clone().any(|row| self.model.first_link(row).is_some());
            match self.claim(&name, what("the stacks of"), row.name.span).zip(size) {
                Some((name, size)) => {
                    member.stacks = Some(Box::new(StackList { name, size, has_links }))
                }
                None => member.payload = Payload::Broken,
            }
        } else if let Some(inner) = row.inline_table().filter(|_| !row.modifies_stacks()) {
            self.shapes[inner].name = self.claim(&name, what("the inline table"), row.name.span);
            name += "Drops";
        } else if let Payload::Properties(braces) = member.payload {
            self.shapes[braces].name = self.claim(&name, what("the properties of"), row.name.span);
            self.shapes[braces].has_quantity =
                member.rows.iter().any(|&at| matches!(table.rows[at].gives, Gives::Item(Some(_))));
        }
        let Some(capacity) = capacity else { return };
        match self.claim(&name, what("the drops of"), row.name.span) {
            Some(alias) => member.drops = Some((alias, capacity)),
            None => member.payload = Payload::Broken,
        }
    }

    /// The variant of the user's item type that a row stands for by default.
    fn item(
        &mut self,
        table: &Table,
        row: &Row,
        given: Option<&str>,
        has_member: bool,
    ) -> Option<String> {
        let needs_item = self.model.item_type.is_some()
            && !table.yields_names
            && row.item.is_none()
            && matches!(row.gives, Gives::Item(_));
        let item = legal(&camel_case(table, row, given));
        if item.is_none() && (has_member || needs_item) && !row.name.text.trim().is_empty() {
            let shown = quoted(given.unwrap_or(&row.name.text));
            let message = format!("{shown} does not make an identifier: {}", ident_advice(row));
            self.report.error(row.name.span, message);
        }
        item
    }

    /// Reports an attribute for rustc on a row that has no member, for the `reason` given.
    fn refuse_attributes(&mut self, row: &Row, reason: &str) {
        if let Some(attribute) = row.attributes.iter().find(|found| found.name != "doc") {
            self.report
                .error(attribute.span, format!("{reason} to take this attribute: remove it"));
        }
    }

    /// Takes `ident` for `row`, unless that name means something else in the type.
    fn claim_member<'r>(
        &mut self,
        id: TableId,
        ident: &str,
        row: &'r Row,
        taken: &mut HashMap<String, &'r Row>,
    ) -> bool {
        let (shown, advice) = (|| quoted(&row.name.text), ident_advice(row));
        if let Some(first) = taken.get(ident) {
            let other = quoted(&first.name.text);
            let message =
                format!("{other} and {} would both be `{ident}`: rename one, or {advice}", shown());
            let label = format!("{other} takes `{ident}` here");
            self.report.conflict(row.name.span, message, first.name.span, label);
            return false;
        }
        let shape = &self.shapes[id];
        let clash = match ident {
            "ALL" if shape.companion.is_some() => "hide the list `ALL` of the table's entries",
            "quantity" if shape.has_quantity => "be the field `quantity`, which holds its item's",
            _ => return taken.insert(ident.into(), row).is_none(),
        };
        self.report.error(row.name.span, format!("{} would {clash}: {advice}", shown()));
        false
    }

    /// The payload of rows that share a variant, and the most rolls among them.
    fn shared_payload(&mut self, table: &Table, rows: &[usize]) -> (Payload, Option<u32>) {
        if let Some(clash) = table.payload_clash(rows) {
            let (name, first) = (&clash.row.name, clash.first);
            let message = format!(
                "the rows named {} share a variant, so they need the same payload: {}",
                quoted(&name.text),
                clash.advice
            );
            self.report.conflict(name.span, message, first.name.span, first.label_as_first());
            return (Payload::Broken, None);
        }
        let (mut shared, mut capacity) = payload(&table.rows[rows[0]]);
        for (next, rolls) in rows[1..].iter().map(|&at| payload(&table.rows[at])) {
            capacity = capacity.max(rolls);
            if (shared, next) == (Payload::Unit, Payload::Quantity) {
                shared = next;
            }
        }
        (shared, capacity)
    }
}

/// What one row holds, and the most times that it rolls its table if it has `[rolls]`.
fn payload(row: &Row) -> (Payload, Option<u32>) {
    if let (Some(braces), Gives::Item(_)) = (row.properties, &row.gives) {
        return (Payload::Properties(braces), None);
    }
    match &row.gives {
        Gives::Nothing | Gives::Item(None) => (Payload::Unit, None),
        Gives::Item(Some(_)) => (Payload::Quantity, None),
        Gives::Broken => (Payload::Broken, None),
        Gives::Nested(_) if row.modifies_stacks() => (Payload::Stacks, None),
        Gives::Nested(nest) => {
            let payload = match nest.target {
                Target::Inline(id) | Target::Named(id, _) => Payload::Table(id),
                Target::Linked(link, _) => Payload::Linked(link),
            };
            (payload, nest.rolls.as_ref().map(|rolls| rolls.count.bounds().most))
        }
    }
}

/// A row's name as a variant, where `given` is its `ident`.
fn camel_case(table: &Table, row: &Row, given: Option<&str>) -> String {
    match given {
        Some(given) if table.kind.is_exclusive() => given.into(),
        _ => upper_camel(given.unwrap_or(&row.name.text)),
    }
}

fn ident_advice(row: &Row) -> &'static str {
    match row.name.span.has_keys() {
        true => "give it an `ident`",
        false => "name its identifier with `#[ident(Name)]`",
    }
}
