//! The one source of the odds that are stated for a row, with no analysis and no arguments.
//!
//! A figure is the chance that the row drops in one roll of its own table. Whatever could make the
//! analysis say otherwise is one of its conditions.

use std::collections::HashSet;

use super::cap::{Cut, Cuts};
use super::pity::{PityRow, PityRows};
use crate::model::{Expr, Gives, Kind, Model, Nest, Odds, Pity, Row, Table, TableId, Target};
use crate::numbers::Fraction;

/// What can be said of one row's odds.
pub(crate) struct Stated<'a> {
    /// `None` where it depends on the arguments by more than a condition.
    pub(crate) chance: Option<Fraction>,
    /// Whether earlier rows of a `first` table can pass, so that `chance` is less than its own try.
    pub(crate) waits: bool,
    /// The cap that may stop the table that it rolls.
    pub(crate) stopped_by: Option<u32>,
    /// All that the odds depend on, in the order in which to say it.
    pub(crate) conditions: Vec<Condition<'a>>,
    /// In an inline table, the chance in one roll of the named table, if that has no conditions.
    pub(crate) overall: Option<Fraction>,
}

/// Something without which a stated figure would be wrong.
pub(crate) enum Condition<'a> {
    /// The row is in the table only while this holds.
    Guard(&'a Expr),
    /// `steady` keeps the rate, but no one roll has it.
    InTheLongRun,
    /// Its own pity changes the rate.
    BeforeOwnPity(&'a Pity),
    /// Even when it is due, it can lose to another row with pity.
    YieldsToRarer,
    /// The same, where `or_better` puts rows before it that are not rarer or have no pity.
    YieldsToOthers,
    /// The rolls that its pity counts include those of other tables.
    SharesCounter,
    /// Rows with pity are served before it.
    BeforeOthersPity,
    /// Later picks have fewer rows to choose from.
    FirstPick,
    /// For some arguments, the chances before it may leave less.
    UnlessCut,
    /// The stacks before it may reach this cap.
    UnlessCapped(u32),
    /// The stacks before it always reach this cap, so its chance is 0.
    AlwaysCapped(u32),
    /// Other rows give the same entry.
    ThisRowAlone,
    /// Its quantity may be 0, which is no drop.
    CountingEmptyStacks,
    /// Its number of rolls may be 0, which is no drop.
    CountingNoRolls,
}

/// How an inline table is rolled.
#[derive(Clone, Default)]
struct Reach {
    /// The chance that a roll of its named table rolls it, if that is once and unconditional.
    chance: Option<Fraction>,
    is_unique: bool,
}

/// The rows of every table of a model that has no errors.
pub(crate) fn of(model: &Model) -> Vec<Vec<Stated<'_>>> {
    let (pity, cuts) = (PityRows::of(model), Cuts::of(model));
    let mut reaches = vec![Reach::default(); model.tables.len()];
    let mut tables: Vec<_> = model.tables.iter().map(|_| Vec::new()).collect();
    for &id in model.bottom_up.iter().rev() {
        let (table, reach) = (&model.tables[id], std::mem::take(&mut reaches[id]));
        let mut rows = in_own_table(table, id, &pity, reach.is_unique);
        for (at, (row, stated)) in table.rows.iter().zip(&mut rows).enumerate() {
            stated.mind(cuts.get(id, at));
            let plain = stated.chance.as_ref().filter(|_| stated.conditions.is_empty());
            stated.overall = plain.zip(reach.chance.as_ref()).map(|(own, reach)| own * reach);
            if let Gives::Nested(Nest { target: Target::Inline(inner), rolls, .. }) = &row.gives {
                let chance = if table.owner == id { plain } else { stated.overall.as_ref() };
                reaches[*inner] = Reach {
                    chance: chance.filter(|_| rolls.is_none()).cloned(),
                    is_unique: rolls.as_ref().is_some_and(|rolls| rolls.unique),
                };
            }
        }
        tables[id] = rows;
    }
    tables
}

impl Stated<'_> {
    fn mind(&mut self, cut: Cut) {
        match cut {
            Cut::Never => {}
            Cut::Within(cap) => self.stopped_by = Some(cap),
            Cut::Sometimes(cap) => {
                self.stopped_by = Some(cap);
                self.conditions.push(Condition::UnlessCapped(cap));
            }
            Cut::Always(cap) => {
                self.chance = Some(Fraction::zero());
                self.conditions = vec![Condition::AlwaysCapped(cap)];
            }
        }
    }
}

fn in_own_table<'a>(
    table: &'a Table,
    id: TableId,
    pity: &PityRows<'a>,
    is_unique: bool,
) -> Vec<Stated<'a>> {
    let mut written = before_pity(table);
    let first_pity = table.rows.iter().position(|row| row.pity.is_some());
    let served_first: HashSet<_> = pity.kept_ahead_of(id, 0).iter().map(|kept| kept.at).collect();
    let mut rows: Vec<_> = (table.rows.iter().enumerate())
        .map(|(at, row)| {
            let mut conditions = Vec::from_iter(row.guard.as_ref().map(Condition::Guard));
            let (waits, meets_pity) = match table.kind {
                Kind::One => {
                    (false, table.has_pity && row.pity.is_none() && !served_first.contains(&at))
                }
                Kind::All => (false, false),
                // The pity of earlier rows changes its share, but not its own try.
                Kind::First => {
                    (at > 0, written[at].chance.is_some() && first_pity.is_some_and(|own| own < at))
                }
            };
            conditions.extend(meets_pity.then_some(Condition::BeforeOthersPity));
            Stated { chance: None, waits, stopped_by: None, conditions, overall: None }
        })
        .collect();

    for (place, own) in pity.served(id).iter().enumerate() {
        let (conditions, is_shared) = (&mut rows[own.at].conditions, pity.shares_counter(own));
        if own.pity.steady && !is_shared && pity.upset(id, place).is_none() {
            // It is served first, at a chance that comes from its counter alone, so nothing cuts it.
            if table.kind != Kind::First {
                written[own.at] = Written { chance: Some(own.rate.clone()), may_be_cut: false };
            }
            conditions.push(Condition::InTheLongRun);
            continue;
        }
        conditions.push(Condition::BeforeOwnPity(own.pity));
        conditions.extend(is_shared.then_some(Condition::SharesCounter));
        conditions.extend(yielding(table, own, place, pity));
    }

    let mut rows_of_entry = vec![0u32; table.rows.len()];
    table.rows.iter().for_each(|row| rows_of_entry[row.entry] += 1);
    for ((row, stated), written) in table.rows.iter().zip(&mut rows).zip(written) {
        stated.chance = written.chance;
        let conditions = &mut stated.conditions;
        conditions.extend(is_unique.then_some(Condition::FirstPick));
        conditions.extend(written.may_be_cut.then_some(Condition::UnlessCut));
        conditions.extend((rows_of_entry[row.entry] > 1).then_some(Condition::ThisRowAlone));
        let is_rate =
            stated.chance.is_some() || stated.waits || matches!(row.odds, Odds::ChanceOf(..));
        conditions.extend((is_rate && may_give_none(row)).then_some(match row.rolls() {
            Some(_) => Condition::CountingNoRolls,
            None => Condition::CountingEmptyStacks,
        }));
    }
    rows
}

/// What to say of the rows that are served before this one, besides those of its own `or_better`.
fn yielding<'a>(
    table: &Table,
    own: &PityRow<'_>,
    place: usize,
    pity: &PityRows<'_>,
) -> Option<Condition<'a>> {
    let is_unlisted =
        |at: usize| own.pity.or_better.iter().all(|name| name.text != table.rows[at].name.text);
    let mut ahead = pity.ahead_of(own.table, place).iter().rev().filter(|row| is_unlisted(row.at));
    if pity.kept_ahead_of(own.table, place).iter().any(|kept| is_unlisted(kept.at)) {
        return Some(Condition::YieldsToOthers);
    }
    let has_waited = !own.pity.or_better.is_empty();
    if has_waited && ahead.clone().any(|row| row.rate > own.rate) {
        return Some(Condition::YieldsToOthers);
    }
    ahead.next().map(|_| Condition::YieldsToRarer)
}

/// Whether a row's quantity or number of rolls may be 0.
pub(crate) fn may_give_none(row: &Row) -> bool {
    let amount = match &row.gives {
        Gives::Item(quantity) => quantity.as_ref(),
        _ => row.rolls().map(|rolls| &rolls.count),
    };
    amount.is_some_and(|amount| amount.bounds().least == 0)
}

/// The chance that a row is selected with no pity, given that its guard holds.
pub(crate) struct Written {
    /// The most that it can be, if it has constant odds.
    pub(crate) chance: Option<Fraction>,
    /// Whether some arguments may make it less.
    pub(crate) may_be_cut: bool,
}

pub(crate) fn before_pity(table: &Table) -> Vec<Written> {
    let uncut = |chance| Written { chance, may_be_cut: false };
    if let Some(shares) = table.fixed_shares() {
        return (0..table.rows.len()).map(|at| uncut(Some(shares.chance(at)))).collect();
    }
    let mut room = Room { most: Fraction::one(), least: Fraction::one() };
    let mut reach = Some(Fraction::one());
    let rows = table.rows.iter().map(|row| match (&row.odds, table.kind) {
        (_, Kind::First) => uncut(try_in_turn(row, &mut reach)),
        (Odds::Always, _) => uncut(Some(Fraction::one())),
        (Odds::Chance(chance), Kind::All) => uncut(Some(chance.ratio.into())),
        (Odds::Chance(chance), Kind::One) => room.take(chance.ratio.into(), row.guard.is_some()),
        (Odds::ChanceOf(..), Kind::One) => room.take_unknown(),
        (Odds::ChanceOf(..), Kind::All)
        | (Odds::Weight(_) | Odds::WeightOf(..) | Odds::Rest, _) => uncut(None),
    });
    rows.collect()
}

/// The chance that a row with a try of its own passes it, if that is constant.
fn own_try(row: &Row) -> Option<Fraction> {
    match row.odds {
        Odds::Always => Some(Fraction::one()),
        Odds::Chance(chance) => Some(chance.ratio.into()),
        Odds::ChanceOf(..) | Odds::Weight(_) | Odds::WeightOf(..) | Odds::Rest => None,
    }
}

/// The chance that a row of a `first` table wins. Moves `reach`, the chance that it is tried, on to
/// the next row.
fn try_in_turn(row: &Row, reach: &mut Option<Fraction>) -> Option<Fraction> {
    let reached = reach.take().filter(|reach| reach.whole.bits() <= Room::MOST_BITS)?;
    if reached.is_zero() {
        *reach = Some(Fraction::zero());
        return Some(reached);
    }
    let passes = own_try(row)?;
    if row.guard.is_none() {
        *reach = Some(&reached * &Fraction::one().saturating_sub(&passes));
    }
    Some(&reached * &passes)
}

/// Bounds on what the chances so far leave of a pick, whatever the arguments.
struct Room {
    most: Fraction,
    least: Fraction,
}

impl Room {
    /// Thousands of guarded chances, each over a denominator of its own, must not be summed.
    const MOST_BITS: u64 = 1_024;

    fn take(&mut self, wanted: Fraction, is_guarded: bool) -> Written {
        let chance = wanted.clone().min(self.most.clone());
        let may_be_cut = chance > self.least;
        self.least = self.least.saturating_sub(&wanted);
        if !is_guarded {
            self.most = self.most.saturating_sub(&wanted);
        } else if self.least.whole.bits() > Self::MOST_BITS {
            self.least = Fraction::zero();
        }
        Written { chance: Some(chance), may_be_cut }
    }

    fn take_unknown(&mut self) -> Written {
        if self.most.is_zero() {
            return Written { chance: Some(Fraction::zero()), may_be_cut: false };
        }
        let left = std::mem::take(&mut self.least);
        Written { chance: None, may_be_cut: left < Fraction::one() }
    }
}
