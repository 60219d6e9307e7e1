//! Which games are legal, by `docs/language.md` and `docs/data-files.md` and not by the checker.

use std::collections::BTreeSet;

use num_traits::{One, Zero};

use super::game::{Args, Game, Gives, Kind, Odds, Pity, Rolls, Row, Table, Target};
use super::shares::chances;
use super::{Q, q};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Form {
    Inline,
    /// One file with the tables of every invocation.
    File,
}

macro_rules! faults {
    ($($rule:ident,)*) => {
        /// A rule that a game breaks.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum Fault { $($rule),* }

        impl Fault {
            pub const ALL: &[Fault] = &[$(Fault::$rule),*];
        }
    };
}

faults! {
    OddsOfTheOtherKind,
    ChanceOverCertain,
    BackwardRange,
    NotTotal,
    ChancesOverCertain,
    RestBesideWeight,
    SecondRest,
    WeightBesideFullChances,
    ExactRepeat,
    PayloadsDiffer,
    UniqueOfStruct,
    UniqueOfOtherInvocation,
    UniqueOfPity,
    UniqueRunsOut,
    PityWithoutConstantOdds,
    SteadyWeightAmongVaryingOdds,
    PityWeightBesidePityChance,
    SteadyTooRare,
    SteadyWithoutPlainRow,
    RampAfterCertain,
    UnknownReset,
    CounterTwiceInTable,
}

/// No faults means that the game is legal in this form.
pub fn faults(game: &Game, form: Form) -> BTreeSet<Fault> {
    let mut judge = Judge { game, form, invocation: 0, faults: BTreeSet::new() };
    for named in &game.tables {
        judge.invocation = named.invocation;
        named.table.with_inline_tables().into_iter().for_each(|table| judge.table(table));
    }
    judge.faults
}

/// The most stacks from one roll, `Nothing` included.
pub fn most_stacks(game: &Game, table: &Table) -> i64 {
    let rows = table.rows.iter().map(|row| match &row.gives {
        Gives::Nothing | Gives::Item(_) => 1,
        Gives::Table(target, rolls) => {
            rolls.map_or(1, most_rolls) * most_stacks(game, game.target(target))
        }
    });
    match table.kind {
        Kind::OneOf => rows.max().unwrap_or(0),
        Kind::AllOf => rows.sum(),
    }
}

fn most_rolls(rolls: Rolls) -> i64 {
    *rolls.count.constant_range().expect("rolls are constant").end()
}

fn unguarded(table: &Table) -> impl Iterator<Item = &Row> {
    table.rows.iter().filter(|row| row.guard.is_none())
}

/// The rows that can be drawn whatever the arguments are.
fn always_there(table: &Table) -> impl Iterator<Item = &Row> {
    unguarded(table)
        .filter(|row| matches!(row.odds, Odds::Weight(1..) | Odds::Chance(1.., _) | Odds::Rest))
}

fn constant_chance(row: &Row) -> Option<Q> {
    if let Odds::Chance(part, whole) = row.odds { Some(q(part, whole)) } else { None }
}

/// The total of the constant chances that have no guard.
fn total_chance(table: &Table) -> Q {
    unguarded(table).filter_map(constant_chance).sum()
}

struct Judge<'a> {
    game: &'a Game,
    form: Form,
    invocation: usize,
    faults: BTreeSet<Fault>,
}

impl Judge<'_> {
    fn refuse(&mut self, fault: Fault, is_broken: bool) {
        self.faults.extend(is_broken.then_some(fault));
    }

    fn table(&mut self, table: &Table) {
        match table.kind {
            Kind::OneOf => {
                self.totals(table);
                self.shared_names(table);
            }
            Kind::AllOf => {}
        }
        for row in &table.rows {
            self.row(table, row);
        }
    }

    fn totals(&mut self, table: &Table) {
        let total = total_chance(table);
        let rests = unguarded(table).filter(|row| row.odds == Odds::Rest).count();
        let has_weight = unguarded(table).any(|row| matches!(row.odds, Odds::Weight(1..)));
        let any_rest = table.rows.iter().any(|row| row.odds == Odds::Rest);
        let any_weight =
            table.rows.iter().any(|row| matches!(row.odds, Odds::Weight(1..) | Odds::WeightOf(_)));
        self.refuse(Fault::NotTotal, rests == 0 && !has_weight && total < Q::one());
        self.refuse(Fault::ChancesOverCertain, total > Q::one());
        self.refuse(Fault::RestBesideWeight, any_rest && has_weight);
        self.refuse(Fault::SecondRest, rests > 1);
        self.refuse(Fault::WeightBesideFullChances, any_weight && total.is_one());
    }

    /// In a file a repeat adds up, and a missing quantity is 1.
    fn shared_names(&mut self, table: &Table) {
        if self.form == Form::File {
            return;
        }
        let has_quantity =
            |row: &Row| matches!(row.gives, Gives::Item(item) if item.quantity.is_some());
        for (at, row) in table.rows.iter().enumerate() {
            for earlier in table.rows[..at].iter().filter(|earlier| earlier.name == row.name) {
                self.refuse(Fault::ExactRepeat, earlier == row);
                self.refuse(Fault::PayloadsDiffer, has_quantity(earlier) != has_quantity(row));
            }
        }
    }

    fn row(&mut self, table: &Table, row: &Row) {
        let is_misplaced = match table.kind {
            Kind::OneOf => row.odds == Odds::Always,
            Kind::AllOf => matches!(row.odds, Odds::Weight(_) | Odds::WeightOf(_) | Odds::Rest),
        };
        self.refuse(Fault::OddsOfTheOtherKind, is_misplaced);
        self.refuse(Fault::ChanceOverCertain, constant_chance(row) > Some(Q::one()));
        match &row.gives {
            Gives::Item(item) => {
                let range = item.quantity.and_then(|quantity| quantity.constant_range());
                self.refuse(Fault::BackwardRange, range.is_some_and(|range| range.is_empty()));
            }
            Gives::Table(target, Some(rolls)) if rolls.unique => {
                self.unique(target, most_rolls(*rolls));
            }
            Gives::Table(..) | Gives::Nothing => {}
        }
        if let Some(pity) = &row.pity {
            self.pity(table, row, pity);
        }
    }

    fn unique(&mut self, target: &Target, picks: i64) {
        let is_linked = matches!(target, Target::Named { index, .. }
            if self.game.tables[*index].invocation != self.invocation);
        self.refuse(Fault::UniqueOfOtherInvocation, is_linked && self.form == Form::Inline);
        let table = self.game.target(target);
        self.refuse(Fault::UniqueOfPity, self.game.reaches_pity(table));
        if table.kind != Kind::OneOf {
            return self.refuse(Fault::UniqueOfStruct, true);
        }
        let variants: BTreeSet<_> = always_there(table).map(|row| &*row.name).collect();
        let runs_out = !variants.contains("Nothing") && (variants.len() as i64) < picks;
        self.refuse(Fault::UniqueRunsOut, runs_out);
    }

    fn pity(&mut self, table: &Table, row: &Row, pity: &Pity) {
        let is_constant = matches!(row.odds, Odds::Weight(_) | Odds::Chance(..));
        self.refuse(Fault::PityWithoutConstantOdds, !is_constant);
        let with_pity = || table.rows.iter().filter_map(|row| Some((row, row.pity.as_ref()?)));
        let weight_varies = matches!(row.odds, Odds::Weight(_)) && !table.has_fixed_odds();
        if weight_varies {
            self.refuse(Fault::SteadyWeightAmongVaryingOdds, pity.steady);
            let beside_chance = with_pity().any(|(row, _)| matches!(row.odds, Odds::Chance(..)));
            self.refuse(Fault::PityWeightBesidePityChance, beside_chance);
        } else if pity.steady {
            self.refuse(Fault::SteadyTooRare, written_chance(table, row) < q(1, 100_000));
        }
        if pity.steady && table.kind == Kind::OneOf {
            // `steady` starts below the written chance, and another row has to take the difference.
            let leaves_rest = !table.has_fixed_odds() || !total_chance(table).is_one();
            let has_share = |row: &Row| row.odds != Odds::Rest || leaves_rest;
            let has_taker = always_there(table).any(|row| row.pity.is_none() && has_share(row));
            self.refuse(Fault::SteadyWithoutPlainRow, !has_taker);
        }
        let is_late = |from| pity.by.is_some_and(|by| from > by);
        self.refuse(Fault::RampAfterCertain, pity.ramps.iter().any(|ramp| is_late(ramp.from)));
        let is_unknown = |name: &String| table.rows.iter().all(|row| row.name != *name);
        self.refuse(Fault::UnknownReset, pity.reset_by.iter().any(is_unknown));
        let sharing = with_pity().filter(|(_, other)| other.counter == pity.counter);
        self.refuse(Fault::CounterTwiceInTable, sharing.count() > 1);
    }
}

fn written_chance(table: &Table, row: &Row) -> Q {
    match row.odds {
        Odds::Always => Q::one(),
        Odds::Chance(part, whole) => q(part, whole),
        Odds::Weight(_) => {
            let at = table.rows.iter().position(|other| other == row).unwrap();
            chances(&table.shares(Args::default())).swap_remove(at)
        }
        Odds::Rest | Odds::WeightOf(_) | Odds::ChanceOf(..) => Q::zero(),
    }
}
