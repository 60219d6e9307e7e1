//! How much one roll can give.

use super::ResultShape;

/// The most that one roll of a table, or one row of it, can give.
#[derive(Clone, Copy, Debug)]
pub struct Size {
    /// The most stacks. Even `Nothing` counts as one, which bounds the time that a roll can take.
    pub stacks: u32,
    /// The most stacks that a result holds. Caps make it less than `stacks`.
    pub slots: u32,
    /// The most properties on any one stack, nested ones included.
    pub properties: u32,
    /// The most dice and tries that are drawn.
    pub dice: u32,
    /// The most tables on one path of nesting.
    pub depth: u32,
    /// The first table of another invocation that it reaches, as a position in
    /// [`Model::links`](super::Model::links). Such a table counts as one item here, so if there is
    /// one, only rustc knows the true size.
    pub first_link: Option<usize>,
}

impl Size {
    /// An item, or `Nothing`.
    pub(crate) const LEAF: Self =
        Self { stacks: 1, slots: 1, properties: 0, dice: 0, depth: 0, first_link: None };
    /// A table before its first row.
    pub(crate) const EMPTY: Self =
        Self { stacks: 0, slots: 0, properties: 0, dice: 0, depth: 1, first_link: None };

    /// The size of this many rolls.
    pub(crate) fn repeated(self, rolls: u32) -> Self {
        Self { stacks: self.stacks.saturating_mul(rolls), ..self }
    }

    /// The size of a table once it has one more row.
    pub(crate) fn with_row(self, shape: ResultShape, row: Self) -> Self {
        let stacks = match shape {
            ResultShape::Enum => self.stacks.max(row.stacks),
            ResultShape::Struct => self.stacks.saturating_add(row.stacks),
        };
        let depth = self.depth.max(row.depth + 1);
        Self {
            stacks,
            slots: stacks,
            properties: 0,
            dice: 0,
            depth,
            first_link: self.first_link.or(row.first_link),
        }
    }
}
