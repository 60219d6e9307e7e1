//! How much one roll can give, and how the sizes of rows and tables combine.
//!
//! The rules are `const`, because only rustc knows the size of a table of another invocation.

use super::ResultShape;

/// Bounds on what one roll of a table, or one row of it, gives at any arguments.
#[derive(Clone, Copy, Debug)]
pub struct Size {
    /// The most stacks that a result holds, where `Nothing` takes a slot too.
    pub slots: u32,
    /// The same without caps, which bounds the time that a roll can take.
    pub stacks: u32,
    /// The most tables on one path of nesting.
    pub depth: u32,
    /// The most properties on any one stack, nested ones included.
    pub properties: u32,
    /// The most stacks and properties together: what a roll inside braces adds to a stack.
    pub parts: u32,
    /// The most dice and tries that are drawn.
    pub dice: u32,
    /// The most stacks and properties that are drawn for. Like `stacks`, it bounds time.
    pub work: u32,
    /// The fewest stacks that drop with no filter. `Nothing` and a quantity of 0 are no drop, and
    /// do not count against a cap.
    pub fewest_drops: u32,
    /// The most stacks that drop.
    pub most_drops: u32,
}

const fn larger(one: u32, other: u32) -> u32 {
    if one > other { one } else { other }
}

const fn smaller(one: u32, other: u32) -> u32 {
    if one < other { one } else { other }
}

impl Size {
    /// A table before its first row.
    pub const EMPTY: Self = Self::of(0, 0);
    /// One item.
    pub const ITEM: Self = Self { fewest_drops: 1, ..Self::of(1, 0) };
    /// `Nothing`, which takes a slot but is neither a drop nor a property.
    pub const NOTHING: Self = Self { parts: 0, most_drops: 0, ..Self::of(1, 0) };

    /// Up to this many stacks, with no cap, no properties and no dice.
    pub const fn of(slots: u32, depth: u32) -> Self {
        Self::from_array([slots, slots, depth, 0, slots, 0, slots, 0, slots])
    }

    /// Its fields in order, for generated code to store.
    pub const fn to_array(self) -> [u32; 9] {
        let Self { slots, stacks, depth, properties, parts, dice, work, .. } = self;
        [slots, stacks, depth, properties, parts, dice, work, self.fewest_drops, self.most_drops]
    }

    /// The reverse of [`to_array`](Self::to_array).
    pub const fn from_array(fields: [u32; 9]) -> Self {
        let [slots, stacks, depth, properties, parts, dice, work, fewest_drops, most_drops] =
            fields;
        Self { slots, stacks, depth, properties, parts, dice, work, fewest_drops, most_drops }
    }

    /// A table that gives one of these rows.
    pub const fn one_of(rows: &[Self]) -> Self {
        Self::table(ResultShape::Enum, rows)
    }

    /// A table that can give all of these rows.
    pub const fn all_of(rows: &[Self]) -> Self {
        Self::table(ResultShape::Struct, rows)
    }

    const fn table(shape: ResultShape, mut rows: &[Self]) -> Self {
        let mut size = Self::EMPTY;
        while let [row, rest @ ..] = rows {
            (size, rows) = (size.with_row(shape, *row), rest);
        }
        size.finished()
    }

    /// A table once it has one more row.
    pub const fn with_row(self, shape: ResultShape, row: Self) -> Self {
        const fn join(shape: ResultShape, one: u32, other: u32) -> u32 {
            match shape {
                ResultShape::Enum => larger(one, other),
                ResultShape::Struct => one.saturating_add(other),
            }
        }
        let is_first_row = self.depth == 0;
        Self {
            slots: join(shape, self.slots, row.slots),
            stacks: join(shape, self.stacks, row.stacks),
            depth: larger(self.depth, row.depth + 1),
            properties: larger(self.properties, row.properties),
            parts: join(shape, self.parts, row.parts),
            dice: join(shape, self.dice, row.dice),
            work: join(shape, self.work, row.work),
            fewest_drops: match shape {
                ResultShape::Enum if is_first_row => row.fewest_drops,
                ResultShape::Enum => smaller(self.fewest_drops, row.fewest_drops),
                ResultShape::Struct => self.fewest_drops.saturating_add(row.fewest_drops),
            },
            most_drops: join(shape, self.most_drops, row.most_drops),
        }
    }

    /// A table that has all its rows. A roll that can give nothing still takes time.
    pub const fn finished(self) -> Self {
        Self {
            slots: larger(self.slots, 1),
            stacks: larger(self.stacks, 1),
            depth: larger(self.depth, 1),
            work: larger(self.work, 1),
            ..self
        }
    }

    /// From `fewest` to `most` rolls.
    pub const fn repeated(self, fewest: u32, most: u32) -> Self {
        Self {
            slots: self.slots.saturating_mul(most),
            stacks: self.stacks.saturating_mul(most),
            parts: self.parts.saturating_mul(most),
            dice: self.dice.saturating_mul(most),
            work: self.work.saturating_mul(most),
            fewest_drops: self.fewest_drops.saturating_mul(fewest),
            most_drops: self.most_drops.saturating_mul(most),
            ..self
        }
    }

    /// Up to this many rolls.
    pub const fn times(self, rolls: u32) -> Self {
        self.repeated(0, rolls)
    }

    /// With a quantity from `least` to `most` on each stack.
    pub const fn with_quantity(self, least: u32, most: u32) -> Self {
        let fewest_drops = if least == 0 { 0 } else { self.fewest_drops };
        Self { fewest_drops, most_drops: if most == 0 { 0 } else { self.most_drops }, ..self }
    }

    /// An item whose braces have this size.
    pub const fn in_braces(self) -> Self {
        Self {
            depth: self.depth,
            properties: self.parts,
            parts: self.parts.saturating_add(1),
            dice: self.dice,
            work: self.work.saturating_add(1),
            ..Self::ITEM
        }
    }

    /// With a roll of `braces` for each stack, and the `dice` of a quantity that multiplies it.
    pub const fn modified(self, braces: Self, dice: u32) -> Self {
        let drops = smaller(self.slots, self.most_drops);
        let dice = braces.dice.saturating_add(dice);
        Self {
            // The braces are rolled from beneath the deepest table.
            depth: self.depth + braces.depth,
            properties: self.properties.saturating_add(braces.parts),
            parts: self.parts.saturating_add(braces.parts.saturating_mul(drops)),
            dice: self.dice.saturating_add(dice.saturating_mul(self.stacks)),
            work: self.work.saturating_add(braces.work.saturating_mul(self.stacks)),
            ..self
        }
    }

    /// One of two rows.
    pub const fn or(self, other: Self) -> Self {
        let fewest_drops = smaller(self.fewest_drops, other.fewest_drops);
        let depth = larger(self.depth, other.depth);
        Self { fewest_drops, depth, ..self.with_row(ResultShape::Enum, other) }
    }

    /// A table that stops after `cap` drops.
    pub const fn capped(self, cap: u32) -> Self {
        Self {
            slots: smaller(self.slots, cap),
            parts: smaller(self.parts, self.properties.saturating_add(1).saturating_mul(cap)),
            fewest_drops: smaller(self.fewest_drops, cap),
            most_drops: smaller(self.most_drops, cap),
            ..self
        }
    }

    /// With at least the dice that the table's own invocation knows of.
    pub const fn with_dice(self, dice: u32) -> Self {
        Self { dice: larger(self.dice, dice), ..self }
    }

    /// Whether it keeps to these limits.
    pub const fn is_within(self, stacks: u32, depth: u32, properties: u32, dice: u32) -> bool {
        self.stacks <= stacks
            && self.depth <= depth
            && self.properties <= properties
            && self.dice <= dice
    }
}
