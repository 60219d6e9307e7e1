//! What the macro knows of a generated type, as one byte string.
//!
//! rustc checks every function and computed constant of a crate, whether it is used or not. Those
//! that read these bytes are generic, so it checks them once, and works them out only for the
//! tables that a program uses.

use super::{Size, Slots};
use crate::plan::Record;
use crate::plan::record::record;

record! {
    /// One variant of an enum, or one row of a struct.
    struct MemberDef {
        /// The id of its name as written.
        name: u32,
        /// Where its identifier starts among the type's.
        start: u32,
        /// Where its identifier ends. A row with no field has an empty one.
        end: u32,
        /// Whether it holds a quantity.
        has_quantity: bool,
        /// Whether it is an item that holds no quantity, and so gives one.
        gives_one: bool,
    }
}

/// The start of [`Slots::FACTS`]. A [`MemberDef`] for each member follows it, and then the
/// identifiers side by side, the type's own first.
#[derive(Clone, Copy, Debug)]
pub struct Facts {
    /// The table's index in its plan.
    pub table: u32,
    /// The offset there of its alias table, or 0 if it has none.
    pub alias: u32,
    /// How many columns that has.
    pub columns: u32,
    /// How many members its type has.
    pub members: u32,
    /// Its size, apart from the tables of other invocations.
    pub size: Size,
}

const WORDS: usize = 13;

impl Facts {
    /// Their encoding.
    pub fn bytes(self) -> [[u8; 4]; WORDS] {
        let mut words = [0; WORDS];
        words[..4].copy_from_slice(&[self.table, self.alias, self.columns, self.members]);
        words[4..].copy_from_slice(&self.size.to_array());
        words.map(u32::to_le_bytes)
    }

    /// Decodes the start of `bytes`.
    pub(super) const fn read(mut bytes: &[u8]) -> Self {
        let (mut words, mut at) = ([0; WORDS], 0);
        while at < WORDS {
            let (word, rest) = bytes.split_first_chunk().expect("the macro wrote every word");
            words[at] = u32::from_le_bytes(*word);
            (bytes, at) = (rest, at + 1);
        }
        let [table, alias, columns, members, size @ ..] = words;
        Self { table, alias, columns, members, size: Size::from_array(size) }
    }

    /// The members and the identifiers in `bytes`.
    const fn rest(bytes: &[u8]) -> (&[u8], &[u8]) {
        bytes.split_at(4 * WORDS).1.split_at(Self::read(bytes).members as usize * MemberDef::SIZE)
    }
}

/// The member of `T` at `position`.
#[inline(always)]
pub(super) fn member<T: Slots>(position: usize) -> MemberDef {
    let members = const { Facts::rest(T::FACTS).0 };
    // With no way to panic, the `visit` of a shared table is small enough to inline.
    let position = position.min(const { Facts::read(T::FACTS).members.saturating_sub(1) as usize });
    MemberDef::read(&members[position * MemberDef::SIZE..][..MemberDef::SIZE])
}

/// The identifier of that member.
pub(super) fn member_ident<T: Slots>(position: usize) -> &'static str {
    let MemberDef { start, end, .. } = member::<T>(position);
    ident(T::FACTS, start, end)
}

/// The identifier of `T`.
pub(super) fn type_ident<T: Slots>() -> &'static str {
    ident(T::FACTS, 0, member::<T>(0).start)
}

fn ident(facts: &[u8], start: u32, end: u32) -> &str {
    let bytes = &Facts::rest(facts).1[start as usize..end as usize];
    core::str::from_utf8(bytes).expect("the macro wrote whole identifiers")
}
