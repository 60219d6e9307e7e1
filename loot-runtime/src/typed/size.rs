//! How much a result can hold. Where tables of other invocations take part, only rustc can work
//! that out, from these constants.

/// The most that one roll of a table, or one row of it, can give.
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
}

const fn larger(one: u32, other: u32) -> u32 {
    if one > other { one } else { other }
}

const fn smaller(one: u32, other: u32) -> u32 {
    if one < other { one } else { other }
}

impl Size {
    /// The size of a result with no cap, no properties and no dice.
    pub const fn of(slots: u32, depth: u32) -> Self {
        Self { slots, stacks: slots, depth, properties: 0, parts: slots, dice: 0 }
    }

    /// The size of a table that gives one of these rows.
    pub const fn one_of(rows: &[Self]) -> Self {
        Self::table(rows, false)
    }

    /// The size of a table that can give all of these rows.
    pub const fn all_of(rows: &[Self]) -> Self {
        Self::table(rows, true)
    }

    const fn table(mut rows: &[Self], adds: bool) -> Self {
        const fn join(one: u32, other: u32, adds: bool) -> u32 {
            if adds { one.saturating_add(other) } else { larger(one, other) }
        }
        let mut size = Self::of(0, 1);
        while let [row, rest @ ..] = rows {
            size = Self {
                slots: join(size.slots, row.slots, adds),
                stacks: join(size.stacks, row.stacks, adds),
                depth: larger(size.depth, row.depth + 1),
                properties: larger(size.properties, row.properties),
                parts: join(size.parts, row.parts, adds),
                dice: join(size.dice, row.dice, adds),
            };
            rows = rest;
        }
        size
    }

    /// The size of this many rolls.
    pub const fn times(self, rolls: u32) -> Self {
        Self {
            slots: self.slots.saturating_mul(rolls),
            stacks: self.stacks.saturating_mul(rolls),
            parts: self.parts.saturating_mul(rolls),
            dice: self.dice.saturating_mul(rolls),
            ..self
        }
    }

    /// The size of an item whose braces have this size.
    pub const fn in_braces(self) -> Self {
        let parts = self.parts.saturating_add(1);
        Self { slots: 1, stacks: 1, properties: self.parts, parts, ..self }
    }

    /// The size under a cap.
    pub const fn capped(self, cap: u32) -> Self {
        let parts = smaller(self.parts, self.properties.saturating_add(1).saturating_mul(cap));
        Self { slots: smaller(self.slots, cap), parts, ..self }
    }

    /// Whether it keeps to these limits.
    pub const fn is_within(self, stacks: u32, depth: u32, properties: u32, dice: u32) -> bool {
        self.stacks <= stacks
            && self.depth <= depth
            && self.properties <= properties
            && self.dice <= dice
    }

    /// With at least the dice that the table's own invocation knows of.
    pub const fn with_dice(self, dice: u32) -> Self {
        Self { dice: larger(self.dice, dice), ..self }
    }
}
