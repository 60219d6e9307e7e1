//! One figure for each of many items, over one denominator.
//!
//! Sharing the denominator makes the gcd a cost per table rather than per item.

use std::borrow::Cow;

use num_bigint::BigUint;

use crate::budget::Budget;
use crate::distribution::Distribution;
use crate::error::OddsResult;
use crate::graph::Key;
use crate::numbers::{Fraction, lcm};
use crate::{Figure, memory};

/// Past a denominator of this many bits, figures are rounded.
pub(crate) const EXACT_BITS: u64 = 1 << 15;
/// The binary places that rounded figures keep.
pub(crate) const ROUNDED_BITS: u64 = 384;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct ItemFigures {
    /// Sorted by key. A missing key is zero.
    pub(crate) parts: Vec<(Key, BigUint)>,
    pub(crate) whole: BigUint,
    pub(crate) exact: bool,
}

impl Default for ItemFigures {
    fn default() -> Self {
        Self { parts: Vec::new(), whole: BigUint::from(1u8), exact: true }
    }
}

impl ItemFigures {
    pub(crate) fn single(key: Key, figure: Fraction) -> Self {
        if figure.is_zero() {
            return Self::default();
        }
        Self { parts: vec![(key, figure.part)], whole: figure.whole, exact: true }
    }

    pub(crate) fn get(&self, key: Key) -> Fraction {
        match self.parts.binary_search_by_key(&key, |(key, _)| *key) {
            Ok(at) => Fraction::new(self.parts[at].1.clone(), self.whole.clone()),
            Err(_) => Fraction::zero(),
        }
    }

    /// From parts in any order, of which those with one key are added up.
    pub(crate) fn summed(mut parts: Vec<(Key, BigUint)>, whole: BigUint, exact: bool) -> Self {
        parts.sort_by_key(|(key, _)| *key);
        parts.dedup_by(|later, first| {
            let same = later.0 == first.0;
            if same {
                first.1 += &later.1;
            }
            same
        });
        Self { parts, whole, exact }
    }

    pub(crate) fn figure(&self, key: Key) -> Figure {
        Figure::new(self.get(key), self.exact)
    }

    /// About how much memory they take.
    pub(crate) fn bytes(&self) -> usize {
        size_of::<Self>()
            + self.parts.capacity() * size_of::<(Key, BigUint)>()
            + 2 * memory::ALLOCATION
            + (self.parts.len() + 1) * memory::of_number(&self.whole)
    }

    /// Rounding never makes a figure zero, so a missing one is exact.
    pub(crate) fn is_exact(&self, key: Key) -> bool {
        self.exact || self.parts.binary_search_by_key(&key, |(key, _)| *key).is_err()
    }

    /// Rounds up, so that nothing possible becomes impossible.
    fn rounded(&self, budget: &mut Budget) -> OddsResult<Self> {
        budget.products(self.parts.len(), self.whole.bits(), ROUNDED_BITS)?;
        let round = |(key, part): &(Key, BigUint)| {
            (*key, ((part << ROUNDED_BITS) + &self.whole - 1u8) / &self.whole)
        };
        Ok(Self {
            parts: self.parts.iter().map(round).collect(),
            whole: BigUint::from(1u8) << ROUNDED_BITS,
            exact: false,
        })
    }

    /// These figures, rounded if their products with `other` would be too long.
    pub(crate) fn short_enough(
        &self,
        other: &Self,
        budget: &mut Budget,
    ) -> OddsResult<Cow<'_, Self>> {
        Ok(if self.whole.bits() + other.whole.bits() > EXACT_BITS {
            Cow::Owned(self.rounded(budget)?)
        } else {
            Cow::Borrowed(self)
        })
    }

    /// Takes back what rounding has added to chances past certainty.
    pub(crate) fn limit_to_one(&mut self) {
        for (_, part) in self.parts.iter_mut().filter(|(_, part)| *part > self.whole) {
            part.clone_from(&self.whole);
        }
    }

    /// The sum of each set of figures times its factor, over `divisor`.
    pub(crate) fn mix(
        terms: &[(&BigUint, &Self)],
        divisor: &BigUint,
        budget: &mut Budget,
    ) -> OddsResult<Self> {
        let terms: Vec<_> = terms
            .iter()
            .filter(|(factor, figures)| factor.bits() != 0 && !figures.parts.is_empty())
            .collect();
        if terms.is_empty() {
            return Ok(Self::default());
        }
        let mut whole = BigUint::from(1u8);
        for (_, figures) in terms.iter().filter(|(_, figures)| figures.whole.bits() > 1) {
            budget.products(4, whole.bits(), figures.whole.bits())?;
            whole = lcm(&whole, &figures.whole);
            if whole.bits() > EXACT_BITS {
                let rounded = terms
                    .iter()
                    .map(|(_, figures)| figures.rounded(budget))
                    .collect::<OddsResult<Vec<_>>>()?;
                let terms: Vec<_> = terms.iter().map(|(factor, _)| *factor).zip(&rounded).collect();
                return Self::mix(&terms, divisor, budget);
            }
        }

        let mut parts = Vec::new();
        for (factor, figures) in &terms {
            let factor = if figures.whole.bits() > 1 {
                &whole / &figures.whole * *factor
            } else {
                &whole * *factor
            };
            budget.products(figures.parts.len() + 1, figures.whole.bits(), factor.bits())?;
            parts.extend(figures.parts.iter().map(|(key, part)| (*key, part * &factor)));
        }
        Ok(Self::summed(parts, whole * divisor, terms.iter().all(|(_, figures)| figures.exact)))
    }

    pub(crate) fn times(&self, factor: &Fraction, budget: &mut Budget) -> OddsResult<Self> {
        Self::mix(&[(&factor.part, self)], &factor.whole, budget)
    }

    /// The chance of at least one hit from independent tries with these chances.
    pub(crate) fn any_of(mut tries: Vec<Self>, budget: &mut Budget) -> OddsResult<Self> {
        if tries.len() <= 1 {
            return Ok(tries.pop().unwrap_or_default());
        }
        let later = tries.split_off(tries.len() / 2);
        let (first, second) = (Self::any_of(tries, budget)?, Self::any_of(later, budget)?);
        let (first, second) =
            (first.short_enough(&second, budget)?, second.short_enough(&first, budget)?);
        first.with_independent(&second, [&first.whole, &second.whole], &|_| true, budget)
    }

    /// The figures of two independent events together. Each event's chance is its part in `chances`.
    /// The keys that `overlap` count once if both have them, and the others are added up.
    pub(crate) fn with_independent(
        &self,
        other: &Self,
        chances: [&BigUint; 2],
        overlap: &dyn Fn(Key) -> bool,
        budget: &mut Budget,
    ) -> OddsResult<Self> {
        let count = self.parts.len() + other.parts.len() + 1;
        budget.products(count, self.whole.bits(), other.whole.bits())?;
        let mut parts = Vec::with_capacity(self.parts.len().max(other.parts.len()));
        let mut seconds = other.parts.iter().peekable();
        let only_second = |(key, part): &(Key, BigUint)| (*key, part * chances[0]);
        for (key, first) in &self.parts {
            while let Some(second) = seconds.next_if(|(other, _)| other < key) {
                parts.push(only_second(second));
            }
            let mut part = first * chances[1];
            match seconds.next_if(|(other, _)| other == key) {
                // Rounding can put a part past the chance of its event.
                Some((_, second)) if overlap(*key) => {
                    part += (chances[0] - first.min(chances[0])) * second
                }
                Some((_, second)) => part += chances[0] * second,
                None => {}
            }
            parts.push((*key, part));
        }
        parts.extend(seconds.map(only_second));
        Ok(Self { parts, whole: &self.whole * &other.whole, exact: self.exact && other.exact })
    }

    /// The chance of at least one hit from a random number of tries with these chances.
    pub(crate) fn repeated(&self, tries: &Distribution, budget: &mut Budget) -> OddsResult<Self> {
        let most = tries.greatest();
        if self.parts.is_empty() || most == 0 {
            return Ok(Self::default());
        }
        let bits = self.whole.bits() * u64::from(most);
        if bits > EXACT_BITS {
            return self.rounded(budget)?.repeated_roughly(tries, budget);
        }
        let fewest = tries.least();
        let counts = (most - fewest) as usize + 1;
        budget.products(self.parts.len() * counts, bits, self.whole.bits())?;
        budget.products(self.parts.len(), bits / 2, bits)?;
        // That every try misses is a polynomial in the chance of one miss. Highest power first:
        let mut coefficients = Vec::with_capacity(counts);
        let mut scale = BigUint::from(1u8);
        for count in (fewest..=most).rev() {
            coefficients.push(tries.weight(count).map_or(BigUint::ZERO, |weight| weight * &scale));
            scale *= &self.whole;
        }
        let whole = self.whole.pow(most) * tries.whole();
        let hit = |(key, part): &(Key, BigUint)| {
            let miss = &self.whole - part;
            let further = coefficients.iter().fold(BigUint::ZERO, |sum, next| sum * &miss + next);
            (*key, &whole - miss.pow(fewest) * further)
        };
        Ok(Self { parts: self.parts.iter().map(hit).collect(), whole, exact: self.exact })
    }

    fn repeated_roughly(mut self, tries: &Distribution, budget: &mut Budget) -> OddsResult<Self> {
        budget.products(
            self.parts.len() * tries.greatest() as usize,
            ROUNDED_BITS,
            ROUNDED_BITS,
        )?;
        for (_, part) in &mut self.parts {
            let miss = &self.whole - std::mem::take(part);
            let mut all_missed = self.whole.clone();
            for count in 1..=tries.greatest() {
                all_missed = (all_missed * &miss) >> ROUNDED_BITS;
                if let Some(weight) = tries.weight(count) {
                    *part += (&self.whole - &all_missed) * weight;
                }
            }
        }
        self.whole *= tries.whole();
        Ok(self)
    }
}
