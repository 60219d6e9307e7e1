//! What the runtime knows of a type, as data.

use loot_compiler::model::{Gives, TableId};
use loot_compiler::rust::{Member, Payload};
use loot_runtime::plan::Record;
use loot_runtime::typed::{Facts, MemberDef};
use proc_macro2::Literal;

use super::Expander;

/// An identifier as `Debug` prints it.
fn printed(ident: Option<&str>) -> &str {
    ident.map_or("", |ident| ident.strip_prefix("r#").unwrap_or(ident))
}

impl Expander<'_> {
    /// The bytes of `Slots::FACTS`.
    pub(super) fn facts(&self, id: TableId) -> Literal {
        let size = self.model.tables[id].size;
        let alias = self.plan.and_then(|plan| {
            plan.table(id as u32).alias.map(|alias| (alias.offset(), plan.get(alias).columns))
        });
        let (alias, columns) = alias.unwrap_or_default();
        let shape = &self.shapes[id];
        let members = if self.is_opaque(id) { &[][..] } else { &shape.members };
        let facts = Facts { table: id as u32, alias, columns, members: members.len() as u32, size };
        let (mut bytes, mut idents) =
            (facts.bytes().concat(), printed(shape.name.as_deref()).to_owned());
        for member in members {
            let start = idents.len() as u32;
            idents += printed(member.ident.as_deref());
            let end = idents.len() as u32;
            let (name, has_quantity) =
                (self.name_id(id, member), member.payload == Payload::Quantity);
            let gives_one = member.payload == Payload::Unit && !self.is_nothing(id, member);
            let mut record = [0; MemberDef::SIZE];
            MemberDef { name, start, end, has_quantity, gives_one }.write(&mut record);
            bytes.extend_from_slice(&record);
        }
        bytes.extend_from_slice(idents.as_bytes());
        Literal::byte_string(&bytes)
    }

    pub(super) fn is_nothing(&self, id: TableId, member: &Member) -> bool {
        matches!(self.first_row(id, member).gives, Gives::Nothing)
    }
}
