//! The alias table of a pick with fixed odds.

use loot_runtime::plan::{self, AliasDef, ColumnDef, List, Record, Ref};
use loot_runtime::sample::alias::{self, Column};
use num_bigint::BigUint;
use num_integer::Integer;

use super::Emitter;
use crate::check::{Shares, denominator_limit};
use crate::limits;
use crate::model::{Row, TableId};

/// The rows that a pick can give, flattened ones included, with masses in proportion to their odds.
struct Leaves {
    masses: Vec<(Ref<plan::Row>, BigUint)>,
    total: BigUint,
}

impl Emitter<'_> {
    /// Writes the sampler of the rows that are `wanted`, unless none of them can be drawn.
    pub(super) fn alias(
        &mut self,
        id: TableId,
        wanted: fn(&Row) -> bool,
    ) -> Result<Option<Ref<AliasDef>>, String> {
        let Leaves { masses, total } = self.leaves(id, wanted)?;
        if masses.is_empty() {
            return Ok(None);
        }
        let count = alias::column_count(masses.len());
        let column_bits = count.ilog2();
        let limbs = (total.bits() + u64::from(column_bits)).div_ceil(32) as usize;
        self.has_room(count * (ColumnDef::SIZE + 4 * limbs))?;

        let mut numbers = vec![0; (count + 1) * limbs];
        let scaled = masses.iter().map(|(_, mass)| mass << column_bits);
        for (number, slot) in
            std::iter::once(total).chain(scaled).zip(numbers.chunks_exact_mut(limbs))
        {
            slot.iter_mut().zip(number.iter_u32_digits()).for_each(|(limb, digit)| *limb = digit);
        }
        let (total, numerators) = numbers.split_at_mut(limbs);
        let mut columns = vec![Column::default(); count];
        alias::build(numerators, total, &mut columns);

        let record = |column: &Column| {
            let [below, above] = column.outcomes.map(|outcome| masses[outcome as usize].0);
            ColumnDef { threshold: column.threshold, below, above }
        };
        let columns = self.writer.list(&columns.iter().map(record).collect::<Vec<_>>());
        let total = List::new(self.writer.list(&numbers).at(0), limbs as u32);
        Ok(Some(self.writer.push(AliasDef { columns, total })))
    }

    fn leaves(&self, id: TableId, wanted: fn(&Row) -> bool) -> Result<Leaves, String> {
        let table = &self.model.tables[id];
        let shares = table.rows.iter().zip(Shares::of(table).of_rows).enumerate();
        let possible = shares.filter(|(_, (row, share))| wanted(row) && share.bits() != 0);

        let mut parts = Vec::new();
        let mut multiple = BigUint::from(1u8);
        let mut count = 0;
        for (at, (row, share)) in possible {
            let inner = self
                .model
                .flattened(id, row)
                .map(|inner| self.leaves(inner, wanted))
                .transpose()?;
            if let Some(inner) = &inner {
                // Reducing first keeps the gcd on numbers the size of one table's total.
                let common = inner.total.gcd(&(&multiple % &inner.total));
                multiple *= &inner.total / common;
                count += inner.masses.len();
            }
            if multiple.bits() > limits::DENOMINATOR_BITS {
                return Err(denominator_limit());
            }
            parts.push((at, share, inner));
        }
        let total = parts.iter().map(|(_, share, _)| share).sum::<BigUint>() * &multiple;
        if total.bits() > limits::DENOMINATOR_BITS {
            return Err(denominator_limit());
        }
        self.has_room(count * total.bits() as usize / 8)?;

        let mut masses = Vec::with_capacity(parts.len() + count);
        for (at, share, inner) in parts {
            match inner {
                None => masses.push((self.rows[id].at(at), share * &multiple)),
                Some(inner) => {
                    let factor = share * (&multiple / inner.total);
                    masses
                        .extend(inner.masses.into_iter().map(|(row, mass)| (row, mass * &factor)));
                }
            }
        }
        Ok(Leaves { masses, total })
    }
}
