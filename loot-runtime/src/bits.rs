//! Bit sets on the stack.

use core::cell::{Cell, OnceCell};

/// The most bits that [`with_bits`] lends: two for each table of the largest plan.
const MOST_BITS: usize = 1 << 19;

/// Whether [`with_bits`] has room for `len`.
pub(crate) const fn fits(len: usize) -> bool {
    len <= MOST_BITS
}

#[derive(Clone, Copy)]
pub(crate) struct Bits<'a>(&'a [Cell<u64>]);

impl Bits<'_> {
    /// The first 64 bits.
    #[inline]
    pub(crate) fn first_word(self) -> u64 {
        self.0[0].get()
    }

    #[inline]
    pub(crate) fn contains(self, index: usize) -> bool {
        self.0[index / 64].get() >> (index % 64) & 1 == 1
    }

    /// Whether it is new.
    #[inline]
    pub(crate) fn insert(self, index: usize) -> bool {
        let (word, bit) = (&self.0[index / 64], 1 << (index % 64));
        word.replace(word.get() | bit) & bit == 0
    }
}

/// Room for a set, which is cleared only if it is ever used.
pub(crate) trait LazyBits {
    fn bits(&self) -> Bits<'_>;
}

impl<const WORDS: usize> LazyBits for OnceCell<[Cell<u64>; WORDS]> {
    #[inline]
    fn bits(&self) -> Bits<'_> {
        Bits(self.get_or_init(|| [const { Cell::new(0) }; WORDS]))
    }
}

/// Lends an empty set of at least `len` bits. Small sets do not pay for the stack of large ones.
#[inline(always)]
pub(crate) fn with_bits(len: usize, body: &mut dyn FnMut(&dyn LazyBits)) {
    #[inline(never)]
    fn lend<const WORDS: usize>(body: &mut dyn FnMut(&dyn LazyBits)) {
        body(&OnceCell::<[Cell<u64>; WORDS]>::new());
    }
    match len {
        0..=256 => body(&OnceCell::<[Cell<u64>; 4]>::new()),
        257..=16_384 => lend::<256>(body),
        _ => lend::<{ MOST_BITS / 64 }>(body),
    }
}
