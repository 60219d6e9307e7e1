//! The limits that only generated types have.

use super::shape::{Payload, Shape};
use crate::model::{Health, Model, ResultShape, Size};
use crate::numbers::text::grouped;
use crate::{Report, limits};

/// rustc gives up on types nested deeper than this, counting an `Option` as one more level and
/// a `Drops` as two.
const TYPE_DEPTH: usize = 127;

pub(super) fn check_count(model: &mut Model, report: &mut Report) {
    let mut count = 0;
    let Some(table) = model.tables.iter().find(|table| {
        count += table.rows.len();
        count > limits::TYPED_ENTRIES
    }) else {
        return;
    };
    let message = format!(
        "here the tables pass the limit of {} entries with types: split the `loot_table!`, or use `include_tables!`, which makes none",
        grouped(limits::TYPED_ENTRIES)
    );
    table.error(report, None, table.name.span, message);
    model.tables.iter_mut().for_each(|table| table.health = Health::Lost);
}

/// An upper bound on a type's layout.
#[derive(Clone, Copy)]
struct Layout {
    size: usize,
    align: usize,
    depth: usize,
}

impl Layout {
    const fn flat(size: usize) -> Self {
        Self { size, align: if size == 0 { 1 } else { size }, depth: 0 }
    }

    /// With `bytes` of tag or length beside it, `levels` further down.
    fn behind(self, bytes: usize, levels: usize) -> Self {
        let align = self.align.max(bytes);
        Self {
            size: (self.size + bytes).next_multiple_of(align),
            align,
            depth: self.depth + levels,
        }
    }
}

/// A list of stacks. Each has a name and a quantity, perhaps a link, and room for its properties.
fn list(Size { slots, properties, .. }: Size, has_links: bool) -> Layout {
    let stack = 8 + 8 * usize::from(has_links) + 24 * properties as usize;
    Layout { size: stack * slots as usize, align: 8, depth: 3 }.behind(2, 3)
}

/// Refuses a result that is too large or too deep before rustc does, and cuts it off.
pub(super) fn check_layouts(model: &Model, shapes: &mut [Shape], report: &mut Report) {
    let mut layouts = vec![Layout::flat(1); shapes.len()];
    let mut is_reported = vec![false; shapes.len()];
    for &id in &model.bottom_up {
        let table = &model.tables[id];
        if table.cap.is_some() {
            layouts[id] = list(table.size, table.first_link.is_some());
            if layouts[id].size > limits::RESULT_BYTES {
                let message = format!(
                    "with this cap a result takes {} bytes, past the limit of 16 KiB: lower the cap, or use `include_tables!`, which makes no types",
                    grouped(layouts[id].size)
                );
                table.error(report, None, table.name.span, message);
                is_reported[id] = true;
            }
            continue;
        }
        let tag = match (table.kind.shape(), shapes[id].members.len()) {
            (ResultShape::Struct, _) => 0,
            (ResultShape::Enum, ..=256) => 1,
            (ResultShape::Enum, _) => 2,
        };
        let mut whole = Layout::flat(if shapes[id].has_quantity { 4 } else { 0 });
        for member in &mut shapes[id].members {
            let mut held = match (member.payload, &member.stacks) {
                (_, Some(stacks)) => list(stacks.size, stacks.has_links),
                (Payload::Quantity, _) => Layout::flat(4),
                (Payload::Table(inner) | Payload::Properties(inner), _) => layouts[inner],
                _ => Layout::flat(0),
            };
            is_reported[id] |= matches!(member.payload, Payload::Table(inner) | Payload::Properties(inner) if is_reported[inner]);
            if let Some((_, capacity)) = member.drops {
                held = Layout { size: held.size * capacity as usize, ..held }.behind(2, 2);
            }
            if member.optional {
                held = held.behind(1, usize::from(held.depth > 0));
            }
            let size = match table.kind.shape() {
                ResultShape::Enum => whole.size.max(held.size),
                ResultShape::Struct => whole.size + held.size,
            };
            let with_member = Layout {
                size,
                align: whole.align.max(held.align),
                depth: whole.depth.max(held.depth),
            };
            let grown = with_member.behind(tag, 1);
            let message = if grown.size > limits::RESULT_BYTES {
                format!(
                    "with this entry a result takes up to {} bytes, past the limit of 16 KiB: roll fewer times, with a bound like `min(.., 8)` on rolls that vary",
                    grouped(grown.size)
                )
            } else if grown.depth > TYPE_DEPTH {
                format!(
                    "here the types nest past rustc's limit of {TYPE_DEPTH} levels, where a table counts 1, a chance in a struct 1 more \
                     and `[rolls]` 2 more: flatten some, or use `include_tables!`, which makes no types"
                )
            } else {
                whole = with_member;
                continue;
            };
            let row = &table.rows[member.rows[0]];
            if !std::mem::replace(&mut is_reported[id], true) {
                table.error(report, Some(row), row.name.span, message);
            }
            (member.payload, member.drops, member.stacks) = (Payload::Broken, None, None);
        }
        layouts[id] = whole.behind(tag, 1);
    }
}
