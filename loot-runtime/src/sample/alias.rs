//! The alias method, exact for any denominator.
//!
//! The generator's words are the binary digits of a number in `[0, 1)`. A column owns an equal
//! slice of that range and splits it between two outcomes at an exact fraction. The first word
//! almost always tells which side of the split the number lies on.

use rand_core::Rng;

use super::wide;
use crate::plan::{AliasDef, ColumnDef, Columns, Plan, Record, Ref, Row, Step};

/// The most 32-bit limbs that a denominator may have. The tie-break keeps two such numbers on the stack.
pub const MAX_LIMBS: usize = 256;

/// One column, with outcomes numbered as the masses given to [`build`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Column {
    /// The leading 32 bits of the split.
    pub threshold: u32,
    /// The outcomes below the split and from it on.
    pub outcomes: [u32; 2],
}

/// The number of columns for this many possible outcomes.
pub fn column_count(outcomes: usize) -> usize {
    outcomes.next_power_of_two().max(2)
}

/// Fills in `columns`, of which there are a power of two.
///
/// `masses` holds a number as long as `total` for each column: the outcome's share of `total`
/// times the number of columns, or zero for padding. Afterwards it holds the numerator, over
/// `total`, of each column's split.
pub fn build(masses: &mut [u32], total: &[u32], columns: &mut [Column]) {
    let limbs = total.len();
    let span = |column: usize| column * limbs..(column + 1) * limbs;
    let is_short = |masses: &[u32], column: usize| wide::less(&masses[span(column)], total);
    let mut scratch = [0; MAX_LIMBS];
    let scratch = &mut scratch[..limbs];

    let mut donor = 0;
    for first in 0..columns.len() {
        // A donor that falls short behind the scan is topped up at once; one ahead waits its turn.
        let mut short = first;
        while short <= first && is_short(masses, short) {
            while is_short(masses, donor) {
                donor += 1;
            }
            columns[short].outcomes = [short as u32, donor as u32];
            scratch.copy_from_slice(&masses[span(short)]);
            wide::add(&mut masses[span(donor)], scratch);
            wide::subtract(&mut masses[span(donor)], total);
            short = donor;
        }
    }

    let split_bits = 32 - columns.len().ilog2();
    for (index, column) in columns.iter_mut().enumerate() {
        if !is_short(masses, index) {
            masses[span(index)].fill(0);
            column.outcomes = [index as u32; 2];
        } else if wide::is_zero(&masses[span(index)]) {
            column.outcomes[0] = column.outcomes[1];
        }
        scratch.copy_from_slice(&masses[span(index)]);
        let split = wide::next_bits(scratch, total, split_bits);
        column.threshold = (index as u32) << split_bits | split;
    }
}

/// The column that `word` falls into.
#[inline(always)]
pub(crate) fn column_of(word: u32, columns: usize) -> usize {
    ((u64::from(word) * columns as u64) >> 32) as usize
}

/// 0 if the number that starts with `word` lies below the split of its column, else 1.
///
/// `digit(n)` gives the split's `n`th word after the threshold, or `None` where it has ended.
/// The generator stays out of that cold call, so a caller's loop can keep it in registers.
#[inline(always)]
pub(crate) fn side<R: Rng + ?Sized>(
    rng: &mut R,
    word: u32,
    threshold: u32,
    digit: impl Fn(u32) -> Option<u32>,
) -> usize {
    // Both lie in one of at least two columns, so the sign of their difference compares them,
    // in fewer instructions than `>` takes.
    let difference = threshold.wrapping_sub(word);
    if difference != 0 {
        return (difference >> 31) as usize;
    }
    let mut depth = 0;
    while let Some(expected) = digit(depth) {
        let word = rng.next_u32();
        if word != expected {
            return usize::from(word > expected);
        }
        depth += 1;
    }
    1
}

/// The `depth`th word after a column's threshold, or `None` if only zeros are left.
///
/// `limb(i)` reads the denominator's `limbs` limbs followed by those of each column's numerator.
#[cold]
#[inline(never)]
pub(crate) fn tie_digit(
    limb: &dyn Fn(usize) -> u32,
    limbs: usize,
    columns: usize,
    column: usize,
    depth: u32,
) -> Option<u32> {
    let (mut total, mut mass) = ([0; MAX_LIMBS], [0; MAX_LIMBS]);
    let (total, mass) = (&mut total[..limbs], &mut mass[..limbs]);
    for at in 0..limbs {
        total[at] = limb(at);
        mass[at] = limb((column + 1) * limbs + at);
    }
    wide::next_bits(mass, total, 32 - columns.ilog2());
    for _ in 0..depth {
        wide::next_bits(mass, total, 32);
    }
    (!wide::is_zero(mass)).then(|| wide::next_bits(mass, total, 32))
}

/// Where an alias pick landed.
#[derive(Clone, Copy, Debug)]
pub struct Landing {
    pub(crate) columns: Columns,
    /// Twice the column's number plus its side, or the place of a walk's outcome.
    pub(crate) place: usize,
}

impl Plan<'_> {
    /// Picks from an alias table, or makes the walk that stands in its place.
    #[inline(always)]
    pub(crate) fn land_or_walk<R: Rng + ?Sized>(
        &self,
        rng: &mut R,
        columns: Columns,
    ) -> (Step, Landing) {
        // Only a bound plan has such a walk.
        match columns.walk().filter(|_| cfg!(feature = "alloc")) {
            Some(walk) => {
                let (step, place) = self.guided_walk(rng, self.view(walk));
                (step, Landing { columns, place })
            }
            None => self.land(rng, columns),
        }
    }

    /// Picks from an alias table.
    #[inline(always)]
    pub(crate) fn land<R: Rng + ?Sized>(&self, rng: &mut R, columns: Columns) -> (Step, Landing) {
        let word = rng.next_u32();
        let number = columns.under(word);
        let start = columns.offset(number);
        let column = &self.bytes[start..start + ColumnDef::SIZE];
        let digit = |depth| self.tie_digit(columns.alias(), word, depth);
        let side = side(rng, word, u32::read(column), digit);
        // Indexing by the comparison, where a choice between two fields could become a branch.
        let step = Step::read(&column[u32::SIZE + Step::SIZE * side..]);
        (step, Landing { columns, place: 2 * number + side })
    }

    /// The row behind a landing's step.
    #[inline(always)]
    pub(crate) fn landed_on(&self, Landing { columns, place }: Landing) -> Ref<Row> {
        self.get(self.get(columns.alias()).rows.step_by(place))
    }

    /// Picks a row from an alias table.
    #[inline(always)]
    pub(crate) fn sample<R: Rng + ?Sized>(&self, rng: &mut R, alias: Ref<AliasDef>) -> Ref<Row> {
        self.landed_on(self.land(rng, Columns::of(alias, self.get(alias).columns)).1)
    }

    /// Each column of an alias table, with the rows behind its two steps.
    pub fn columns(&self, alias: Ref<AliasDef>) -> impl Iterator<Item = (ColumnDef, [Row; 2])> {
        let count = self.get(alias).columns;
        let columns = Columns::of(alias, count);
        (0..count as usize).map(move |number| {
            let row =
                |side| self.get(self.landed_on(Landing { columns, place: 2 * number + side }));
            (self.get(Ref::at(columns.offset(number) as u32)), [row(0), row(1)])
        })
    }

    #[cold]
    #[inline(never)]
    fn tie_digit(&self, alias: Ref<AliasDef>, word: u32, depth: u32) -> Option<u32> {
        let AliasDef { columns, total, .. } = self.get(alias);
        let column = column_of(word, columns as usize);
        tie_digit(&|at| self.get(total.at(at)), total.len(), columns as usize, column, depth)
    }
}

/// The columns of an [`AliasDef`] again, with a generated table's own values as outcomes. Each
/// is a threshold and the outcomes below and above it.
#[derive(Debug)]
pub struct Alias<T, const COLUMNS: usize>(pub [(u32, [T; 2]); COLUMNS]);

impl<T: Copy, const COLUMNS: usize> Alias<T, COLUMNS> {
    /// Picks an outcome. Only a tie reads `plan`, whose [`AliasDef`] lies at offset `alias`.
    #[inline(always)]
    pub fn sample<R: Rng + ?Sized>(&self, rng: &mut R, plan: &Plan<'_>, alias: u32) -> T {
        let word = rng.next_u32();
        let (threshold, outcomes) = &self.0[column_of(word, COLUMNS)];
        outcomes[side(rng, word, *threshold, |depth| plan.tie_digit(Ref::at(alias), word, depth))]
    }
}
