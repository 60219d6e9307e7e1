//! "An alias pick".

use num_traits::{One, Zero};
use rand::Rng;

use super::{Landing, flattened};
use crate::reference::game::{Args, Gives, Row, Table};
use crate::reference::shares::chances;
use crate::reference::{Q, q};

/// The rows that a pick is among.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Among {
    AllRows,
    RowsWithoutPity,
}

pub struct Columns<'a> {
    outcomes: Vec<Landing<'a>>,
    masses: Vec<Q>,
    donors: Vec<usize>,
}

impl<'a> Columns<'a> {
    /// `None` if no row has a share.
    pub fn new(table: &'a Table, among: Among) -> Option<Self> {
        let mut outcomes = leaves(table);
        if among == Among::RowsWithoutPity {
            outcomes.retain(|(landing, _)| !table.is_served(landing.at));
        }
        if outcomes.is_empty() {
            return None;
        }
        let outcomes = if table.has_pity() { outcomes } else { with_quantities(outcomes) };
        let (outcomes, chances): (Vec<_>, Vec<_>) = outcomes.into_iter().unzip();
        let count = outcomes.len().next_power_of_two().max(2);
        let scale = q(count as u32, 1) / chances.iter().sum::<Q>();
        let mut masses: Vec<_> = chances.iter().map(|chance| chance * &scale).collect();
        masses.resize(count, Q::zero());
        let is_full = |mass: &Q| mass.numer() >= mass.denom();
        let mut donors: Vec<_> = (0..count).collect();
        for first in 0..count {
            let mut short = first;
            while short <= first && !is_full(&masses[short]) {
                let donor = masses.iter().position(is_full).unwrap();
                masses[donor] = &masses[donor] + &masses[short] - Q::one();
                (donors[short], short) = (donor, donor);
            }
        }
        Some(Self { outcomes, masses, donors })
    }

    pub fn pick(&self, rng: &mut dyn Rng) -> Landing<'a> {
        let (mut word, count) = (rng.next_u32(), self.masses.len() as u64);
        let column = ((u64::from(word) * count) >> 32) as usize;
        // The split is `part / whole`, and its digits come by long division.
        let mass = &self.masses[column];
        let mut part = mass.numer() % mass.denom() + mass.denom() * column;
        let whole = mass.denom() * count;
        loop {
            part <<= 32;
            let digit = u32::try_from(&part / &whole).unwrap();
            part %= &whole;
            if word != digit || part.is_zero() {
                return self.outcomes[if word < digit { column } else { self.donors[column] }];
            }
            word = rng.next_u32();
        }
    }
}

fn leaves(table: &Table) -> Vec<(Landing<'_>, Q)> {
    let rows = table.rows.iter().zip(chances(&table.shares(Args::default()))).enumerate();
    let mut found = Vec::new();
    for (at, (row, chance)) in rows.filter(|(_, (_, chance))| !chance.is_zero()) {
        match flattened(table, row) {
            Some(inner) => found.extend(
                leaves(inner)
                    .into_iter()
                    .map(|(landing, within)| (Landing { at, ..landing }, within * &chance)),
            ),
            None => found.push((Landing { at, leaf: Some(row), quantity: None }, chance)),
        }
    }
    found
}

fn with_quantities(leaves: Vec<(Landing<'_>, Q)>) -> Vec<(Landing<'_>, Q)> {
    let constant = |row: Option<&Row>| match &row?.gives {
        Gives::Item(item) => item.quantity.as_ref()?.constant_range(),
        _ => None,
    };
    let count = |row| constant(row).map_or(1, |range| range.end() - range.start() + 1);
    if leaves.iter().map(|(landing, _)| count(landing.leaf)).sum::<i64>() > 64 {
        return leaves;
    }
    let mut split = Vec::new();
    for (landing, chance) in leaves {
        let each = chance / q(count(landing.leaf), 1);
        match constant(landing.leaf) {
            Some(range) => split.extend(range.map(|quantity| {
                (Landing { quantity: Some(quantity as u32), ..landing }, each.clone())
            })),
            None => split.push((landing, each)),
        }
    }
    split
}
