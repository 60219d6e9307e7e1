//! What can be told of a table's pity with no analysis.

use std::collections::HashMap;

use crate::model::{Model, Pity, Row, ServedRow, Table, TableId};
use crate::numbers::Fraction;

/// A row that has pity.
#[derive(Clone)]
pub(crate) struct PityRow<'a> {
    pub(crate) table: TableId,
    pub(crate) at: usize,
    pub(crate) row: &'a Row,
    pub(crate) pity: &'a Pity,
    /// Its written chance. For a weight in a table that varies, it only sorts among other weights.
    pub(crate) rate: Fraction,
    /// Whether another row has its name.
    pub(crate) has_twin: bool,
}

/// A row with no pity that `or_better` serves its written chance.
pub(crate) struct ProtectedRow {
    pub(crate) at: usize,
    pub(crate) rate: Fraction,
    /// How many rows with pity are served before it.
    pub(crate) place: usize,
}

/// Why `steady` may miss its written rate.
pub(crate) enum Drift<'a> {
    /// A hit on another row ends the streak too.
    Reset,
    /// This row of another table moves the same counter by another rule.
    OtherRule(&'a PityRow<'a>),
    /// The rows with pity can take the whole table between them.
    NoRemainder,
    /// Other rows are served first, and can leave less than it is due.
    Behind,
}

/// The rows with pity of a whole model.
pub(crate) struct PityRows<'a> {
    model: &'a Model,
    /// For each table that has any.
    tables: HashMap<TableId, Served<'a>>,
    counters: HashMap<&'a str, Counter<'a>>,
}

struct Served<'a> {
    /// In the order in which a pick serves them.
    rows: Vec<PityRow<'a>>,
    protected: Vec<ProtectedRow>,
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
        self.resetting().any(|name| name != self.row.name.text || self.has_twin)
    }

    /// The entries that it lists as resetting its counter.
    pub(crate) fn resetting(&self) -> impl Iterator<Item = &str> {
        self.pity.reset_by.iter().chain(&self.pity.or_better).map(|name| name.text.as_str())
    }
}

impl<'a> PityRows<'a> {
    pub(crate) fn of(model: &'a Model) -> Self {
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

    /// The rows with pity of one table, in the order in which a pick serves them.
    pub(crate) fn served(&self, table: TableId) -> &[PityRow<'a>] {
        self.tables.get(&table).map_or(&[], |served| &served.rows)
    }

    /// The rows that take their chance before the one at this place in the order.
    pub(crate) fn ahead_of(&self, table: TableId, place: usize) -> &[PityRow<'a>] {
        if self.model.tables[table].kind.shares_odds() { &self.served(table)[..place] } else { &[] }
    }

    /// The rows of a pick that keep their odds with no pity of their own, in the order of serving.
    pub(crate) fn protected(&self, table: TableId) -> &[ProtectedRow] {
        self.tables.get(&table).map_or(&[], |served| &served.protected)
    }

    /// Those of them that take their chance before the row at this place in the order.
    pub(crate) fn protected_ahead_of(&self, table: TableId, place: usize) -> &[ProtectedRow] {
        let protected = self.protected(table);
        &protected[..protected.partition_point(|protected| protected.place <= place)]
    }

    /// Whether a row of another table moves its counter.
    pub(crate) fn shares_counter(&self, row: &PityRow<'_>) -> bool {
        self.counters[row.pity.counter.as_str()].is_shared
    }

    /// What can keep the `steady` row at this place in the order from its rate.
    pub(crate) fn drift(&self, table: TableId, place: usize) -> Option<Drift<'_>> {
        let (served, ahead) = (&self.tables[&table], self.ahead_of(table, place));
        let row = &served.rows[place];
        let Counter { first, unlike, .. } = &self.counters[row.pity.counter.as_str()];
        let other_rule = if row.is_as_steady_as(first) { unlike.as_ref() } else { Some(first) };
        if row.is_reset_by_others() {
            Some(Drift::Reset)
        } else if let Some(other) = other_rule {
            Some(Drift::OtherRule(other))
        } else if served.can_take_all {
            Some(Drift::NoRemainder)
        } else {
            let is_first = ahead.is_empty() && self.protected_ahead_of(table, place).is_empty();
            (!is_first).then_some(Drift::Behind)
        }
    }
}

impl<'a> Served<'a> {
    fn of(id: TableId, table: &'a Table) -> Self {
        let entries = table.entries();
        let (mut rows, mut protected, mut total) = (Vec::new(), Vec::new(), 0.0);
        for ServedRow { at, rate } in table.serving_order() {
            let row = &table.rows[at];
            total += rate.to_f64();
            match row.pity.as_deref() {
                Some(pity) => {
                    let has_twin = entries[row.entry].len() > 1;
                    rows.push(PityRow { table: id, at, row, pity, rate, has_twin });
                }
                None => protected.push(ProtectedRow { at, rate, place: rows.len() }),
            }
        }
        // The checks see to it that pity alone leaves some of a table with fixed odds.
        let is_checked = table.has_fixed_odds && protected.is_empty();
        let can_take_all =
            table.kind.shares_odds() && !is_checked && rows.len() > 1 && total > 1.0 - 1e-9;
        Self { rows, protected, can_take_all }
    }
}
