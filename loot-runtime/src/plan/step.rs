//! What the walker does next, packed into one word so that a column holds two.

use super::{
    AliasDef, Amount, ColumnDef, Gives, Nest, Plan, Record, Ref, Removes, Row, Target, WalkDef,
};

/// What follows once a row is drawn or a table is entered. It is a shortcut: the [`Row`] or the
/// table says the same at length.
///
/// | Top bits | Holds |
/// |---|---|
/// | `00` | A stack: 20 bits of name and 10 of quantity, which is 0 for no item |
/// | `010` | The index of a table to roll once |
/// | `011` | The offset of a row to read in full |
/// | `1` | An alias pick: 26 bits of the columns' offset in words, and 5 of their shift |
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Step(u32);

const TABLE: u32 = 0b010 << 29;
const ROW: u32 = 0b011 << 29;
const PICK: u32 = 1 << 31;
const QUANTITY_BITS: u32 = 10;
const SHIFT_BITS: u32 = 5;

impl Step {
    /// Gives no item.
    pub const NOTHING: Self = Self(0);

    /// Gives a stack, if its name and its quantity are small enough to pack.
    pub fn of_stack(name: u32, quantity: u32) -> Option<Self> {
        (name < TABLE >> QUANTITY_BITS && quantity < 1 << QUANTITY_BITS)
            .then_some(Self(name << QUANTITY_BITS | quantity))
    }

    /// Rolls a table of this plan once, with the same arguments.
    pub fn of_table(index: u32) -> Self {
        Self(TABLE | index)
    }

    /// Does what the row says.
    pub fn of_row(row: Ref<Row>) -> Self {
        Self(ROW | row.offset())
    }

    /// Picks from these columns, with the same arguments.
    pub fn of_pick(Columns { start, shift }: Columns) -> Self {
        Self(PICK | (start / Columns::ALIGNMENT) << SHIFT_BITS | shift)
    }

    pub(super) const fn from_bits(bits: u32) -> Self {
        Self(bits)
    }

    /// The columns, if this is an alias pick.
    #[inline(always)]
    pub fn pick(self) -> Option<Columns> {
        let start = ((self.0 & !PICK) >> SHIFT_BITS) * Columns::ALIGNMENT;
        (self.0 >= PICK).then_some(Columns { start, shift: self.0 % (1 << SHIFT_BITS) })
    }

    /// The name and the quantity, if this gives a stack or nothing.
    #[inline(always)]
    pub fn stack(self) -> Option<(u32, u32)> {
        (self.0 < TABLE).then_some((self.0 >> QUANTITY_BITS, self.0 % (1 << QUANTITY_BITS)))
    }

    /// The row, if this has to read one.
    #[inline(always)]
    pub(crate) fn row(self) -> Option<Ref<Row>> {
        (ROW..PICK).contains(&self.0).then(|| Ref::at(self.0 - ROW))
    }

    /// The index of the table, where this is none of the other kinds.
    #[inline(always)]
    pub(crate) fn table(self) -> u32 {
        self.0 - TABLE
    }
}

impl Plan<'_> {
    /// The step of a row that lies at `place`. The tables beneath it have their steps already.
    #[inline]
    pub fn step_of(&self, row: Row, place: Ref<Row>) -> Step {
        let shortcut = match row.gives {
            Gives::Nothing => Some(Step::NOTHING),
            Gives::Item(_) if row.properties.is_some() => None,
            Gives::Item(amount) => {
                amount.constant().and_then(|quantity| Step::of_stack(row.name, quantity))
            }
            Gives::Flattened(table) => Some(self.table_view(table).step()),
            Gives::Nested(nest) => match self.get(nest) {
                Nest {
                    target: Target::Sharing(table),
                    rolls: Amount::ONE,
                    removes: Removes::Nothing,
                    multiplier: None,
                } => Some(self.table_view(table).step()),
                _ => None,
            },
        };
        shortcut.unwrap_or(Step::of_row(place))
    }
}

impl Record for Step {
    const SIZE: usize = 4;

    #[inline(always)]
    fn read(bytes: &[u8]) -> Self {
        Self(u32::read(bytes))
    }

    #[inline]
    fn write(self, bytes: &mut [u8]) {
        self.0.write(bytes);
    }
}

/// Where the columns of an alias table lie. Its [`AliasDef`] is just before them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Columns {
    start: u32,
    /// A word shifted right by this is the number of its column.
    shift: u32,
}

impl Columns {
    /// The columns' offset is a multiple of this.
    pub const ALIGNMENT: u32 = 4;

    /// The `count` columns of `alias`.
    #[inline(always)]
    pub const fn of(alias: Ref<AliasDef>, count: u32) -> Self {
        Self { start: alias.offset() + AliasDef::SIZE as u32, shift: 32 - count.trailing_zeros() }
    }

    /// The [`WalkDef`] that follows `alias` in place of columns.
    pub const fn of_walk(alias: Ref<AliasDef>) -> Self {
        Self { shift: 0, ..Self::of(alias, 2) }
    }

    /// That record, if they are no columns. True columns are at least two, and so have a shift.
    #[inline(always)]
    pub fn walk(self) -> Option<Ref<WalkDef>> {
        (self.shift == 0).then_some(Ref::at(self.start))
    }

    /// The record that describes them.
    #[inline(always)]
    pub fn alias(self) -> Ref<AliasDef> {
        Ref::at(self.start - AliasDef::SIZE as u32)
    }

    /// The number of the column that `word` falls into.
    #[inline(always)]
    pub(crate) fn under(self, word: u32) -> usize {
        (word >> self.shift) as usize
    }

    /// The offset of one column.
    #[inline(always)]
    pub fn offset(self, column: usize) -> usize {
        self.start as usize + column * ColumnDef::SIZE
    }
}
