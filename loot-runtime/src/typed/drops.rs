use core::cmp::Ordering;
use core::hash::{Hash, Hasher};
use core::iter::Take;
use core::ops::Deref;
use core::{array, fmt, slice};

use super::traits::{Contents, Outcome};
use super::{Items, Parts, Size, Slots, Visitor, items};

/// The results of up to `N` rolls of one table, stored inline. It derefs to a slice.
///
/// ```
/// use loot_table::{Drops, LootRng, loot_table};
///
/// loot_table! {
///     enum Gem { Ruby: 1, Opal: 3 }
///     struct Chest { Gems[1..=3] => Gem }
/// }
///
/// let gems: Drops<Gem, 3> = Chest::roll(&mut LootRng::new(7)).gems;
/// assert!((1..=3).contains(&gems.len()));
/// if gems.contains(&Gem::Ruby) {
///     println!("a ruby!");
/// }
/// ```
#[derive(Clone, Copy)]
pub struct Drops<T, const N: usize> {
    len: u16,
    results: [T; N],
}

impl<T: Slots, const N: usize> Drops<T, N> {
    #[inline(always)]
    pub(super) fn from_fn<R: ?Sized>(
        len: usize,
        rng: &mut R,
        mut roll: impl FnMut(&mut R) -> T,
    ) -> Self {
        let mut drops = Self::BLANK;
        drops.len = len as u16;
        // With no borrow of `drops`, rustc builds it in place. A copy stalls on the fresh stores.
        for at in 0..len {
            drops.results[at] = roll(rng);
        }
        drops
    }

    #[inline(always)]
    pub(super) fn push(&mut self, result: T) {
        self.results[usize::from(self.len)] = result;
        self.len += 1;
    }
}

impl<T: Outcome, const N: usize> Drops<T, N> {
    /// The `(item, quantity)` pairs of all the results, in order.
    pub fn items<I>(&self) -> Items<Self, I>
    where
        T: Contents<I>,
    {
        items(self)
    }
}

impl<T: Slots, const N: usize> Slots for Drops<T, N> {
    const BLANK: Self = Self { len: 0, results: [T::BLANK; N] };
    const SIZE: Size = T::SIZE.times(N as u32);
}

impl<I, T: Parts<I>, const N: usize> Parts<I> for Drops<T, N> {
    #[inline(always)]
    fn visit(&self, visitor: &mut impl Visitor<I>) {
        visitor.parts(self);
    }
}

/// No results.
impl<T: Outcome, const N: usize> Default for Drops<T, N> {
    fn default() -> Self {
        Self::BLANK
    }
}

impl<T, const N: usize> Deref for Drops<T, N> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        &self.results[..usize::from(self.len).min(N)]
    }
}

impl<T, const N: usize> AsRef<[T]> for Drops<T, N> {
    fn as_ref(&self) -> &[T] {
        self
    }
}

impl<T, const N: usize> IntoIterator for Drops<T, N> {
    type Item = T;
    type IntoIter = Take<array::IntoIter<T, N>>;

    fn into_iter(self) -> Self::IntoIter {
        self.results.into_iter().take(self.len.into())
    }
}

impl<'a, T, const N: usize> IntoIterator for &'a Drops<T, N> {
    type Item = &'a T;
    type IntoIter = slice::Iter<'a, T>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl<T: fmt::Debug, const N: usize> fmt::Debug for Drops<T, N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (**self).fmt(f)
    }
}

impl<T: PartialEq, const N: usize> PartialEq for Drops<T, N> {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}

impl<T: Eq, const N: usize> Eq for Drops<T, N> {}

impl<T: PartialOrd, const N: usize> PartialOrd for Drops<T, N> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        (**self).partial_cmp(other)
    }
}

impl<T: Ord, const N: usize> Ord for Drops<T, N> {
    fn cmp(&self, other: &Self) -> Ordering {
        (**self).cmp(other)
    }
}

impl<T: Hash, const N: usize> Hash for Drops<T, N> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (**self).hash(hasher);
    }
}
