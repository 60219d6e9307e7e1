//! The size of each table, from the leaves up.

use super::{Amount, Bounds, Gives, Model, Row, Size, TableId, Target};

/// A table of another invocation whose size is not known. Against the limits it counts as one
/// item, which leaves them to rustc, and against a cap as any number.
const UNKNOWN: Size = Size { most_drops: u32::MAX, ..Size::of(1, 0) };

impl Model {
    /// The size of each table, given that of each of [`links`](Self::links).
    pub fn sizes(&self, links: &[Size]) -> Vec<Size> {
        self.sizes_of_admitted(links, &mut |_, _, _| true)
    }

    /// The same for the rows that `admits` lets in. It is given a table, the position of a row,
    /// and the size that the table would grow to with that row.
    pub(crate) fn sizes_of_admitted(
        &self,
        links: &[Size],
        admits: &mut dyn FnMut(TableId, usize, Size) -> bool,
    ) -> Vec<Size> {
        let mut sizes = vec![Size::EMPTY; self.tables.len()];
        for &id in &self.bottom_up {
            let (table, mut size) = (&self.tables[id], Size::EMPTY);
            for (at, row) in table.rows.iter().enumerate() {
                let mut row_size = row.size(&sizes, links);
                if !table.kind.is_exclusive() && !row.always_passes() {
                    row_size.fewest_drops = 0;
                }
                let grown = size.with_row(table.kind.shape(), row_size);
                if admits(id, at, grown) {
                    size = grown;
                }
            }
            sizes[id] = size.finished().capped(table.cap.unwrap_or(u32::MAX));
        }
        sizes
    }
}

impl Row {
    /// Its size once it is selected, given the sizes of the model's tables and of its links.
    pub(crate) fn size(&self, tables: &[Size], links: &[Size]) -> Size {
        let one = Amount::ONE;
        let amount = self.amount().unwrap_or(&one);
        let Bounds { least, most } = amount.bounds();
        let size = match &self.gives {
            Gives::Nothing => Size::NOTHING,
            Gives::Item(_) | Gives::Broken => {
                let stack = self.properties.map_or(Size::ITEM, |braces| tables[braces].in_braces());
                stack.with_quantity(least, most)
            }
            Gives::Nested(nest) => {
                let once = match nest.target {
                    Target::Inline(inner) | Target::Named(inner, _) => tables[inner],
                    Target::Linked(link, _) => links.get(link).copied().unwrap_or(UNKNOWN),
                };
                // Unique picks can run out.
                let all =
                    once.repeated(if self.unique().is_some() { least.min(1) } else { least }, most);
                let quantity = nest.quantity.as_ref().unwrap_or(&one);
                let braces = self.properties.map_or(Size::EMPTY, |braces| tables[braces]);
                let Bounds { least, most } = quantity.bounds();
                all.modified(braces, quantity.most_dice()).with_quantity(least, most)
            }
        };
        Size { dice: size.dice.saturating_add(amount.most_dice()), ..size }
    }
}
