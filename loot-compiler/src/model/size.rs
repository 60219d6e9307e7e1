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
    /// The most stacks and properties together, which is what a roll adds to a stack in braces.
    pub parts: u32,
    /// The most stacks and properties that are drawn for. Like `stacks`, it bounds time.
    pub work: u32,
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
    /// A table before its first row.
    pub(crate) const EMPTY: Self = Self {
        stacks: 0,
        slots: 0,
        properties: 0,
        parts: 0,
        work: 0,
        dice: 0,
        depth: 1,
        first_link: None,
    };
    /// An item.
    pub(crate) const LEAF: Self =
        Self { stacks: 1, slots: 1, parts: 1, work: 1, depth: 0, ..Self::EMPTY };
    /// `Nothing`, which is no property.
    pub(crate) const NOTHING: Self = Self { parts: 0, ..Self::LEAF };

    /// The size of an item whose braces have this size.
    pub(crate) fn as_properties(self) -> Self {
        Self {
            stacks: 1,
            slots: 1,
            properties: self.parts,
            parts: self.parts.saturating_add(1),
            work: self.work.saturating_add(1),
            ..self
        }
    }

    /// The size of this many rolls.
    pub(crate) fn repeated(self, rolls: u32) -> Self {
        Self {
            stacks: self.stacks.saturating_mul(rolls),
            slots: self.slots.saturating_mul(rolls),
            parts: self.parts.saturating_mul(rolls),
            work: self.work.saturating_mul(rolls),
            dice: self.dice.saturating_mul(rolls),
            ..self
        }
    }

    /// The size of a table that stops after `cap` stacks.
    pub(crate) fn capped(self, cap: u32) -> Self {
        let parts = self.parts.min(cap.saturating_mul(self.properties.saturating_add(1)));
        Self { slots: self.slots.min(cap), parts, ..self }
    }

    /// The size of a table once it has one more row.
    pub(crate) fn with_row(self, shape: ResultShape, row: Self) -> Self {
        let join = match shape {
            ResultShape::Enum => u32::max,
            ResultShape::Struct => u32::saturating_add,
        };
        Self {
            stacks: join(self.stacks, row.stacks),
            slots: join(self.slots, row.slots),
            properties: self.properties.max(row.properties),
            parts: join(self.parts, row.parts),
            work: join(self.work, row.work),
            dice: join(self.dice, row.dice),
            depth: self.depth.max(row.depth + 1),
            first_link: self.first_link.or(row.first_link),
        }
    }
}
