//! What can be told of a table's pity with no analysis.

use std::collections::HashMap;

use crate::model::{Kind, Model, Odds, Pity, Row, Table, TableId};
use crate::numbers::Fraction;

/// A row that has pity.
#[derive(Clone)]
pub(super) struct PityRow<'a> {
    pub(super) table: TableId,
    pub(super) at: usize,
    pub(super) row: &'a Row,
    pub(super) pity: &'a Pity,
    /// Its written chance. For a weight in a table that varies, it only sorts among other weights.
    pub(super) rate: Fraction,
    /// Whether another row has its name.
    pub(super) has_twin: bool,
}

/// Why `steady` may miss its written rate.
pub(super) enum Upset<'a> {
    /// A hit on another row ends the streak too.
    Reset,
    /// This row of another table moves the same counter by another rule.
    OtherRule(&'a PityRow<'a>),
    /// The rows with pity can take the whole table between them.
    NoTaker,
    /// These rows are served first, and can leave less than it is due.
    Behind(&'a [PityRow<'a>]),
}

/// The rows with pity of a whole model.
pub(super) struct PityRows<'a> {
    model: &'a Model,
    /// For each table that has any.
    tables: HashMap<TableId, Served<'a>>,
    counters: HashMap<&'a str, Counter<'a>>,
}

struct Served<'a> {
    /// Rarest first, as a pick serves them.
    rows: Vec<PityRow<'a>>,
    can_take_all: bool,
}

/// The rows that move one counter.
struct Counter<'a> {
    first: PityRow<'a>,
    is_shared: bool,
    /// The first that is not `steady` at the same rate as `first`.
    unlike: Option<PityRow<'a>>,
}

impl PityRow<'_> {
    fn is_as_steady_as(&self, other: &Self) -> bool {
        self.pity.steady && other.pity.steady && self.rate == other.rate
    }

    /// Whether a hit on a row other than itself resets its counter.
    fn is_reset_by_others(&self) -> bool {
        self.pity.reset_by.iter().any(|name| name.text != self.row.name.text || self.has_twin)
    }
}

impl<'a> PityRows<'a> {
    pub(super) fn of(model: &'a Model) -> Self {
        let (mut tables, mut counters) = (HashMap::new(), HashMap::<_, Counter<'_>>::new());
        for (id, table) in model.tables.iter().enumerate().filter(|(_, table)| table.has_pity) {
            let served = Served::of(id, table);
            for row in &served.rows {
                let share = |counter: &mut Counter<'a>| {
                    counter.is_shared = true;
                    if !counter.first.is_as_steady_as(row) {
                        counter.unlike.get_or_insert_with(|| row.clone());
                    }
                };
                let start = || Counter { first: row.clone(), is_shared: false, unlike: None };
                counters.entry(row.pity.counter.as_str()).and_modify(share).or_insert_with(start);
            }
            tables.insert(id, served);
        }
        Self { model, tables, counters }
    }

    /// Those of one table, rarest first.
    pub(super) fn served(&self, table: TableId) -> &[PityRow<'a>] {
        self.tables.get(&table).map_or(&[], |served| &served.rows)
    }

    /// The rows that take their chance before the one at this place in the order.
    pub(super) fn ahead_of(&self, table: TableId, place: usize) -> &[PityRow<'a>] {
        match self.model.tables[table].kind {
            Kind::One => &self.served(table)[..place],
            Kind::All => &[],
            Kind::First => todo!(),
        }
    }

    /// Whether a row of another table moves its counter.
    pub(super) fn shares_counter(&self, row: &PityRow<'_>) -> bool {
        self.counters[row.pity.counter.as_str()].is_shared
    }

    /// What can keep the `steady` row at this place in the order from its rate.
    pub(super) fn upset(&self, table: TableId, place: usize) -> Option<Upset<'_>> {
        let (served, ahead) = (&self.tables[&table], self.ahead_of(table, place));
        let row = &served.rows[place];
        let Counter { first, unlike, .. } = &self.counters[row.pity.counter.as_str()];
        let other_rule = if row.is_as_steady_as(first) { unlike.as_ref() } else { Some(first) };
        if row.is_reset_by_others() {
            Some(Upset::Reset)
        } else if let Some(other) = other_rule {
            Some(Upset::OtherRule(other))
        } else if served.can_take_all {
            Some(Upset::NoTaker)
        } else {
            (!ahead.is_empty()).then_some(Upset::Behind(ahead))
        }
    }
}

impl<'a> Served<'a> {
    fn of(id: TableId, table: &'a Table) -> Self {
        let (shares, entries) = (table.fixed_shares(), table.entries());
        let rows = table.rows.iter().enumerate().filter_map(|(at, row)| {
            let pity = row.pity.as_deref()?;
            let rate = match (&row.odds, &shares) {
                (Odds::Chance(chance), _) => chance.ratio.into(),
                (_, Some(shares)) => shares.chance(at),
                (Odds::Weight(weight), None) => {
                    Fraction::new(weight.scaled(table.places).unwrap_or(0), u128::MAX)
                }
                _ => Fraction::zero(),
            };
            Some(PityRow { table: id, at, row, pity, rate, has_twin: entries[row.entry].len() > 1 })
        });
        let mut rows: Vec<_> = rows.collect();
        rows.sort_by(|left, right| left.rate.cmp(&right.rate));
        // The checks see to it that a table with fixed odds leaves some.
        let can_take_all = match table.kind {
            Kind::One if !table.has_fixed_odds && rows.len() > 1 => {
                rows.iter().map(|row| row.rate.to_f64()).sum::<f64>() > 1.0 - 1e-9
            }
            Kind::One | Kind::All => false,
            Kind::First => todo!(),
        };
        Self { rows, can_take_all }
    }
}
