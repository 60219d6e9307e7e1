//! The one source of the odds that are stated for a row, with no analysis and no arguments.
//!
//! A figure is the chance that the row drops in one roll of its own table. Whatever could make the
//! analysis say otherwise is one of its conditions.

use std::collections::HashSet;

use loot_runtime::pick::Share;
use loot_runtime::sample::Ratio;

use super::cap::{Cut, Cuts};
use super::pity::{PityRow, PityRows};
use crate::model::{Expr, Model, Odds, Pity, Row, Table, TableId, Unique};
use crate::numbers::{Fraction, Shares};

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
    unique: Option<Unique>,
}

/// The rows of every table of a model that has no errors.
pub(crate) fn of(model: &Model) -> Vec<Vec<Stated<'_>>> {
    let (pity, cuts) = (PityRows::of(model), Cuts::of(model));
    let mut reaches = vec![Reach::default(); model.tables.len()];
    let mut tables: Vec<_> = model.tables.iter().map(|_| Vec::new()).collect();
    for &id in model.bottom_up.iter().rev() {
        let (table, reach) = (&model.tables[id], std::mem::take(&mut reaches[id]));
        let mut rows = in_own_table(table, id, &pity, reach.unique.is_some());
        for (at, (row, stated)) in table.rows.iter().zip(&mut rows).enumerate() {
            stated.add_cut(cuts.get(id, at));
            let plain = stated.chance.as_ref().filter(|_| stated.conditions.is_empty());
            stated.overall = plain.zip(reach.chance.as_ref()).map(|(chance, reach)| chance * reach);
            if let Some(inner) = row.inline_table() {
                let chance = if table.owner == id { plain } else { stated.overall.as_ref() };
                reaches[inner] = Reach {
                    chance: chance
                        .filter(|_| row.rolls().is_none() && !row.may_empty_stacks())
                        .cloned(),
                    unique: row.unique().or(reach.unique.filter(|&it| it == Unique::Items)),
                };
            }
        }
        tables[id] = rows;
    }
    tables
}

impl Stated<'_> {
    fn add_cut(&mut self, cut: Cut) {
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
    let served_first: HashSet<_> =
        pity.protected_ahead_of(id, 0).iter().map(|protected| protected.at).collect();
    let mut rows: Vec<_> = (table.rows.iter().enumerate())
        .map(|(at, row)| {
            let mut conditions = Vec::from_iter(row.guard.as_ref().map(Condition::Guard));
            let waits = table.kind.is_ordered() && at > 0;
            let meets_pity = if table.kind.shares_odds() {
                table.has_pity && row.pity.is_none() && !served_first.contains(&at)
            } else {
                // The pity of earlier rows changes its share, but not its own try.
                waits && written[at].chance.is_some() && first_pity.is_some_and(|first| first < at)
            };
            conditions.extend(meets_pity.then_some(Condition::BeforeOthersPity));
            Stated { chance: None, waits, stopped_by: None, conditions, overall: None }
        })
        .collect();

    for (place, served) in pity.served(id).iter().enumerate() {
        let (conditions, is_shared) =
            (&mut rows[served.at].conditions, pity.shares_counter(served));
        if served.pity.steady && !is_shared && pity.drift(id, place).is_none() {
            // It is served first, at a chance that comes from its counter alone, so nothing cuts it.
            if !table.kind.is_ordered() {
                written[served.at] =
                    Written { chance: Some(served.rate.clone()), may_be_cut: false };
            }
            conditions.push(Condition::InTheLongRun);
            continue;
        }
        conditions.push(Condition::BeforeOwnPity(served.pity));
        conditions.extend(is_shared.then_some(Condition::SharesCounter));
        conditions.extend(yielding(table, served, place, pity));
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
    served: &PityRow<'_>,
    place: usize,
    pity: &PityRows<'_>,
) -> Option<Condition<'a>> {
    let is_unlisted =
        |at: usize| served.pity.or_better.iter().all(|name| name.text != table.rows[at].name.text);
    let mut ahead =
        pity.ahead_of(served.table, place).iter().rev().filter(|row| is_unlisted(row.at));
    if pity
        .protected_ahead_of(served.table, place)
        .iter()
        .any(|protected| is_unlisted(protected.at))
    {
        return Some(Condition::YieldsToOthers);
    }
    let has_waited = !served.pity.or_better.is_empty();
    if has_waited && ahead.clone().any(|row| row.rate > served.rate) {
        return Some(Condition::YieldsToOthers);
    }
    ahead.next().map(|_| Condition::YieldsToRarer)
}

/// Whether a row's quantity or number of rolls may be 0.
pub(crate) fn may_give_none(row: &Row) -> bool {
    row.amount().is_some_and(|amount| amount.bounds().least == 0)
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
        (0..table.rows.len()).map(|at| uncut(Some(shares.chance(at)))).collect()
    } else if table.kind.shares_odds() {
        in_varying_pick(table)
    } else if table.kind.is_ordered() {
        in_turn(table).into_iter().map(uncut).collect()
    } else {
        table.rows.iter().map(|row| uncut(row.constant_chance().map(Fraction::from))).collect()
    }
}

/// Thousands of chances, each over a denominator of its own, must not be multiplied out.
const MOST_BITS: u32 = 1_024;

/// The chance that each row of a `first` table wins, as far as no argument changes who is tried.
fn in_turn(table: &Table) -> Vec<Option<Fraction>> {
    let (mut tries, mut bits, mut is_closed) = (Vec::new(), 0, false);
    for (row, chance) in table.rows.iter().map_while(|row| Some((row, row.constant_chance()?))) {
        tries.push(Share::Chance(chance));
        bits += (2 * chance.denominator - 1).ilog2();
        is_closed = row.always_passes();
        if is_closed || row.guard.is_some() || bits > MOST_BITS {
            break;
        }
    }
    let shares = Shares::of(table.kind, &tries);
    let mut chances: Vec<_> = (0..tries.len()).map(|at| Some(shares.chance(at))).collect();
    chances.resize(table.rows.len(), is_closed.then(Fraction::zero));
    chances
}

/// A chance is at its most when the varying chances before it take nothing, and at its least when
/// they take all that they can.
fn in_varying_pick(table: &Table) -> Vec<Written> {
    let left_before = |chance_of: fn(&Row) -> Option<Ratio>| {
        let shares: Vec<_> =
            table.rows.iter().map(|row| chance_of(row).map_or(Share::Out, Share::Chance)).collect();
        let Shares { parts, whole } = Shares::written_chances(&shares)?;
        let mut left = whole.clone();
        let lefts = parts.into_iter().map(|part| {
            let before = Fraction::new(left.clone(), whole.clone());
            left -= part.min(left.clone());
            before
        });
        Some(lefts.collect::<Vec<_>>())
    };
    let most = left_before(Row::fixed_chance);
    let most = most.expect("the checks have summed these chances");
    let least =
        left_before(|row| row.constant_chance().or(row.odds.is_chance().then_some(Ratio::ALWAYS)));
    let written = |(at, (row, most)): (usize, (&Row, Fraction))| {
        let chance = match row.constant_chance() {
            Some(chance) => Some(most.min(chance.into())),
            None => (row.odds.is_chance() && most.is_zero()).then(Fraction::zero),
        };
        let least = least.as_ref().map_or_else(Fraction::zero, |least| least[at].clone());
        let may_be_cut =
            row.odds.is_chance() && least < chance.clone().unwrap_or_else(Fraction::one);
        Written { chance, may_be_cut }
    };
    table.rows.iter().zip(most).enumerate().map(written).collect()
}
