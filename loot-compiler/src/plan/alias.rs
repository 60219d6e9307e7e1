//! The alias table of a pick with fixed odds.

use loot_runtime::plan::{self, AliasDef, Amount, ColumnDef, Columns, List, Record, Ref, Step};
use loot_runtime::sample::alias::{self, Column};
use num_bigint::BigUint;
use num_integer::Integer;

use super::Planner;
use crate::limits;
use crate::model::TableId;
use crate::numbers::denominator_limit;

/// Part of the frozen sequence.
const MOST_SPLIT_OUTCOMES: u64 = 64;

/// The rows that a pick can give, flattened ones included, with masses in proportion to their odds.
struct Leaves {
    masses: Vec<(Ref<plan::Row>, BigUint)>,
    total: BigUint,
}

impl Planner<'_> {
    /// Writes the sampler of the rows that are not `left_out`, unless none of them can be drawn.
    pub(super) fn alias(
        &mut self,
        id: TableId,
        left_out: &[bool],
    ) -> Result<Option<Ref<AliasDef>>, String> {
        let mut leaves = self.leaves(id, left_out)?;
        if !self.model.tables[id].has_pity {
            self.split_quantities(&mut leaves);
        }
        let Leaves { masses, total } = leaves;
        if masses.is_empty() {
            return Ok(None);
        }
        let count = alias::column_count(masses.len());
        let column_bits = count.ilog2();
        let limbs = (total.bits() + u64::from(column_bits)).div_ceil(32) as usize;
        self.has_room(count * (ColumnDef::SIZE + 2 * u32::SIZE + 4 * limbs))?;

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

        let outcomes = columns.iter().flat_map(|column| column.outcomes);
        let rows: Vec<_> = outcomes.map(|outcome| masses[outcome as usize].0).collect();
        let rows = self.seldom_read.list(&rows).at(0);
        let total = List::new(self.seldom_read.list(&numbers).at(0), limbs as u32);
        self.writer.align(Columns::ALIGNMENT);
        let alias =
            self.writer.list(&[AliasDef { table: id as u32, columns: count as u32, rows, total }]);
        for Column { threshold, .. } in columns {
            self.writer.list(&[ColumnDef {
                threshold,
                below: Step::NOTHING,
                above: Step::NOTHING,
            }]);
        }
        self.aliases.push(alias.at(0));
        Ok(Some(alias.at(0)))
    }

    /// Puts what only ties and slow paths read after all the columns, so that those lie close
    /// together and a game's tables stay in the cache.
    pub(super) fn append_seldom_read(&mut self) {
        let start = self.writer.bytes.len() as u32;
        self.writer.bytes.append(&mut self.seldom_read.bytes);
        for &place in &self.aliases {
            let alias = self.writer.plan().get(place);
            let rows = Ref::at(start + alias.rows.offset());
            let total =
                List::new(Ref::at(start + alias.total.at(0).offset()), alias.total.len() as u32);
            self.writer.set(place, AliasDef { rows, total, ..alias });
        }
    }

    /// Gives each quantity an outcome of its own if there are few, which saves drawing it.
    fn split_quantities(&mut self, Leaves { masses, total }: &mut Leaves) {
        let plan = self.writer.plan();
        let count = |row: Ref<plan::Row>| match plan.get(row).gives {
            plan::Gives::Item(Amount::Range(low, high)) => u64::from(high - low) + 1,
            _ => 1,
        };
        let counts: Vec<_> = masses.iter().map(|(row, _)| count(*row)).collect();
        let outcomes: u64 = counts.iter().sum();
        if outcomes > MOST_SPLIT_OUTCOMES || outcomes == counts.len() as u64 {
            return;
        }
        let multiple = counts.iter().fold(1, |multiple: u64, count| multiple.lcm(count));
        *total *= multiple;
        for ((place, mass), count) in std::mem::take(masses).into_iter().zip(counts) {
            let (row, mass) = (self.writer.plan().get(place), mass * (multiple / count));
            match row.gives {
                plan::Gives::Item(Amount::Range(low, high)) if low < high => {
                    masses.extend((low..=high).map(|quantity| {
                        let gives = plan::Gives::Item(Amount::exactly(quantity));
                        (self.writer.push(plan::Row { gives, ..row }), mass.clone())
                    }))
                }
                _ => masses.push((place, mass)),
            }
        }
    }

    fn leaves(&self, id: TableId, left_out: &[bool]) -> Result<Leaves, String> {
        let table = &self.model.tables[id];
        let shares = table.fixed_shares().expect("only a fixed pick has an alias table");
        let shares = table.rows.iter().zip(shares.parts).enumerate();
        let possible =
            shares.filter(|(at, (_, share))| left_out.get(*at) != Some(&true) && share.bits() != 0);

        let mut parts = Vec::new();
        let mut multiple = BigUint::from(1u8);
        let mut count = 0;
        for (at, (row, share)) in possible {
            let inner =
                self.model.flattened(id, row).map(|inner| self.leaves(inner, &[])).transpose()?;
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
