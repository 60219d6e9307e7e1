//! Which games are legal, by the manual in `docs` and not by the checker.

use std::collections::BTreeSet;

use num_traits::{One, Zero};

use super::formula::{Amount, Op, Term};
use super::game::{Args, Game, Gives, Kind, Odds, Params, Pity, Rolls, Row, Table, Target, Unique};
use super::shares::{Share, chances};
use super::sizes::{most, most_properties, most_stacks};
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
    RestBesideWeight,
    SecondRest,
    WeightBesideFullChances,
    ExactRepeat,
    PayloadsDiffer,
    UniqueOfStruct,
    UniqueOfOtherInvocation,
    UniqueOfPity,
    UniqueRunsOut,
    ItemsRunOut,
    ItemsRolledAgain,
    ItemsBeneathGroup,
    ItemInTwoGroups,
    PityWithoutConstantOdds,
    SteadyWeightAmongVaryingOdds,
    PityWeightBesidePityChance,
    SteadyTooRare,
    SteadyWithoutPlainRow,
    RampAfterCertain,
    UnknownReset,
    CounterTwiceInTable,
    FirstWithoutPlainEnd,
    FirstEndsEarly,
    UniqueOfFirst,
    UniqueOfCap,
    CapOutOfRange,
    PityBeneathCap,
    BetterInStruct,
    BetterWithSteady,
    BetterInCircle,
    BetterComesLater,
    BetterWithoutConstantOdds,
    TooManyStacks,
    TooManyDice,
    TooManyProperties,
    ZeroOverCap,
    PityAddedBeneathCapOrUnique,
}

/// No faults means that the game is legal in this form.
pub fn faults(game: &Game, form: Form) -> BTreeSet<Fault> {
    let mut judge =
        Judge { game, form, invocation: 0, params: Params::None, faults: BTreeSet::new() };
    for named in &game.tables {
        (judge.invocation, judge.params) = (named.invocation, named.params);
        judge.tables(&named.table, named.table.cap.is_none());
    }
    judge.faults
}

fn unguarded(table: &Table) -> impl Iterator<Item = &Row> {
    table.rows.iter().filter(|row| row.guard.is_none())
}

/// Arguments that stand for all that a table takes. The generator's guards and odds turn at small
/// amounts of luck, and only grow or shrink beyond those.
fn all_args(table: &Table, params: Params) -> impl Iterator<Item = Args> {
    let far: &[i32] = match params {
        Params::All => &[-1_000, 1_000, i32::MIN, i32::MAX],
        Params::None | Params::Narrow => &[],
    };
    let lucks = (0..=127).chain(-128..0).chain(far.iter().copied());
    let places = [(false, "Plains"), (true, "Plains"), (false, "Swamp"), (true, "Swamp")];
    let all = lucks.flat_map(move |luck| places.map(|(deep, biome)| Args { luck, deep, biome }));
    all.take(if table.has_fixed_odds() { 1 } else { usize::MAX })
}

/// Whether `holds` is true of the rows with odds above 0, whatever the arguments are. More rows
/// must not make it false.
fn always(table: &Table, params: Params, holds: impl Fn(Vec<&Row>, Args) -> bool) -> bool {
    let constant = unguarded(table)
        .filter(|row| matches!(row.odds, Odds::Weight(1..) | Odds::Chance(1.., _) | Odds::Rest));
    holds(constant.collect(), Args::default())
        || all_args(table, params).all(|args| {
            let is_there = |row: &&Row| match row.share(args) {
                Share::Out => false,
                Share::Weight(odds) | Share::Chance(odds) => !odds.is_zero(),
                Share::Rest => true,
            };
            holds(table.rows.iter().filter(is_there).collect(), args)
        })
}

/// Whether the rows that count always give an entry.
fn is_total(table: &Table, params: Params, counts: fn(&&Row) -> bool) -> bool {
    always(table, params, |rows, args| {
        let chance = |row: &Row| match row.share(args) {
            Share::Chance(chance) => Some(chance),
            Share::Out | Share::Weight(_) | Share::Rest => None,
        };
        let total = rows.into_iter().filter(counts).map(chance).sum::<Option<Q>>();
        total.is_none_or(|total| total >= Q::one())
    })
}

/// Whether a pick always gives an entry only because of chances that vary. The manual lets the
/// checker refuse what it cannot prove, so such a table has no one right verdict.
pub fn is_hard_to_prove(table: &Table, params: Params) -> bool {
    let varies = |row: &&Row| matches!(row.odds, Odds::ChanceOf(..));
    table.kind == Kind::OneOf
        && table.rows.iter().any(|row| varies(&row))
        && !is_total(table, params, |row| !matches!(row.odds, Odds::ChanceOf(..)))
        && is_total(table, params, |_| true)
}

fn is_constant(row: &Row) -> bool {
    matches!(row.odds, Odds::Weight(_) | Odds::Chance(..))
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
    params: Params,
    faults: BTreeSet<Fault>,
}

impl Judge<'_> {
    fn refuse(&mut self, fault: Fault, is_broken: bool) {
        self.faults.extend(is_broken.then_some(fault));
    }

    /// A table and those written inside it. One whose stacks go into a list has no type.
    fn tables(&mut self, table: &Table, has_type: bool) {
        self.table(table, has_type);
        for row in &table.rows {
            for inner in row.inner().into_iter().chain(&row.modifier.properties) {
                self.tables(inner, has_type && !row.has_modifier());
            }
        }
    }

    fn table(&mut self, table: &Table, has_type: bool) {
        match table.kind {
            Kind::OneOf => {
                self.totals(table);
                self.shared_names(table, has_type);
            }
            Kind::First => {
                let (last, others) = table.rows.split_last().unwrap();
                let is_plain = |row: &Row| row.odds == Odds::Always && row.guard.is_none();
                self.refuse(Fault::FirstWithoutPlainEnd, !is_plain(last));
                self.refuse(Fault::FirstEndsEarly, others.iter().any(is_plain));
                self.shared_names(table, has_type);
            }
            Kind::AllOf => {}
        }
        if let Some(cap) = table.cap {
            self.refuse(Fault::CapOutOfRange, !(1..=4_096).contains(&cap));
            self.refuse(Fault::PityBeneathCap, self.game.reaches_pity(table));
        }
        self.refuse(Fault::TooManyStacks, most_stacks(self.game, table, false) > 4_096);
        self.or_better(table);
        for row in &table.rows {
            self.row(table, row);
        }
    }

    fn or_better(&mut self, table: &Table) {
        let rows = 0..table.rows.len();
        let pairs = rows.clone().flat_map(|at| rows.clone().map(move |better| (at, better)));
        for (at, better) in pairs.filter(|&(at, better)| table.lists(at, better)) {
            self.refuse(Fault::BetterWithSteady, table.rows[at].pity.as_ref().unwrap().steady);
            match table.kind {
                Kind::AllOf => self.refuse(Fault::BetterInStruct, true),
                Kind::First => self.refuse(Fault::BetterComesLater, better >= at),
                Kind::OneOf => {
                    self.refuse(
                        Fault::BetterInCircle,
                        !table.served(Args::default()).contains(&at),
                    );
                    self.refuse(
                        Fault::BetterWithoutConstantOdds,
                        !is_constant(&table.rows[better]),
                    );
                }
            }
        }
    }

    fn totals(&mut self, table: &Table) {
        let total = total_chance(table);
        let rests = unguarded(table).filter(|row| row.odds == Odds::Rest).count();
        let has_weight = unguarded(table).any(|row| matches!(row.odds, Odds::Weight(1..)));
        let any_rest = table.rows.iter().any(|row| row.odds == Odds::Rest);
        let any_weight =
            table.rows.iter().any(|row| matches!(row.odds, Odds::Weight(1..) | Odds::WeightOf(_)));
        self.refuse(Fault::NotTotal, !is_total(table, self.params, |_| true));
        self.refuse(Fault::RestBesideWeight, any_rest && has_weight);
        self.refuse(Fault::SecondRest, rests > 1);
        self.refuse(Fault::WeightBesideFullChances, any_weight && total >= Q::one());
    }

    /// In a file a repeat adds up, and a missing quantity is 1.
    fn shared_names(&mut self, table: &Table, has_type: bool) {
        if self.form == Form::File {
            return;
        }
        let has_quantity =
            |row: &Row| matches!(&row.gives, Gives::Item(item) if item.quantity.is_some());
        for (at, row) in table.rows.iter().enumerate() {
            for earlier in table.rows[..at].iter().filter(|earlier| earlier.name == row.name) {
                self.refuse(Fault::ExactRepeat, earlier == row && table.kind == Kind::OneOf);
                self.refuse(
                    Fault::PayloadsDiffer,
                    has_type && has_quantity(earlier) != has_quantity(row),
                );
            }
        }
    }

    fn row(&mut self, table: &Table, row: &Row) {
        let is_misplaced = match table.kind {
            Kind::OneOf => row.odds == Odds::Always,
            Kind::AllOf | Kind::First => {
                matches!(row.odds, Odds::Weight(_) | Odds::WeightOf(_) | Odds::Rest)
            }
        };
        self.refuse(Fault::OddsOfTheOtherKind, is_misplaced);
        self.refuse(Fault::ChanceOverCertain, constant_chance(row) > Some(Q::one()));
        match &row.gives {
            Gives::Item(item) => {
                let range = item.quantity.as_ref().and_then(Amount::constant_range);
                if let Some(Amount::Formula(Term::Pair(Op::Dice, dice))) = &item.quantity {
                    self.refuse(Fault::TooManyDice, dice[0].most(i32::MAX.into()) > 100_000);
                }
                self.refuse(Fault::TooManyProperties, most_properties(self.game, row) > 64);
                self.refuse(Fault::BackwardRange, range.is_some_and(|range| range.is_empty()));
            }
            Gives::Table(target, Some(rolls)) if rolls.unique == Some(Unique::Items) => {
                self.unique_items(target, most(&rolls.count));
            }
            Gives::Table(target, Some(rolls)) if rolls.unique.is_some() => {
                self.unique(target, most(&rolls.count));
            }
            Gives::Table(..) | Gives::Nothing => {}
        }
        if let Some(pity) = &row.pity {
            self.pity(table, row, pity);
        }
        if row.has_modifier() {
            self.modifier(row);
        }
    }

    fn modifier(&mut self, row: &Row) {
        let may_have_cap = self.any_beneath(row, &|target, _| {
            self.is_link(target) || self.game.target(target).cap.is_some()
        });
        let has_unique =
            self.any_beneath(row, &|_, rolls| rolls.is_some_and(|rolls| rolls.unique.is_some()));
        // The generator writes no formula here that is both random and can be 0.
        let range = row.modifier.quantity.as_ref().and_then(Amount::constant_range);
        let is_sometimes_zero = range.is_some_and(|range| range.contains(&0) && range.contains(&1));
        let has_pity = row.braces().is_some_and(|braces| self.game.reaches_pity(braces));
        self.refuse(Fault::ZeroOverCap, is_sometimes_zero && may_have_cap);
        self.refuse(Fault::PityAddedBeneathCapOrUnique, has_pity && (may_have_cap || has_unique));
    }

    /// Whether `holds` is true of any roll of a table between a row and its stacks.
    fn any_beneath(&self, row: &Row, holds: &dyn Fn(&Target, Option<&Rolls>) -> bool) -> bool {
        let Gives::Table(target, rolls) = &row.gives else { return false };
        holds(target, rolls.as_ref())
            || self.game.target(target).rows.iter().any(|row| self.any_beneath(row, holds))
    }

    fn is_link(&self, target: &Target) -> bool {
        self.form == Form::Inline
            && matches!(target, Target::Named { index, .. } if self.game.tables[*index].invocation != self.invocation)
    }

    fn unique(&mut self, target: &Target, picks: i64) {
        self.refuse(Fault::UniqueOfOtherInvocation, self.is_link(target));
        let table = self.game.target(target);
        self.refuse(Fault::UniqueOfPity, self.game.reaches_pity(table));
        self.refuse(Fault::UniqueOfCap, table.cap.is_some());
        match table.kind {
            Kind::AllOf => return self.refuse(Fault::UniqueOfStruct, true),
            Kind::First => return self.refuse(Fault::UniqueOfFirst, true),
            Kind::OneOf => {}
        }
        let params = match target {
            Target::Named { index, .. } => self.game.tables[*index].params,
            Target::Inline(_) => self.params,
        };
        let supplies = always(table, params, |rows, _| {
            let groups: BTreeSet<_> = rows.iter().map(|row| row.group()).collect();
            groups.contains(&None) || groups.len() as i64 >= picks
        });
        self.refuse(Fault::UniqueRunsOut, !supplies);
    }

    /// The generator puts only plain enums beneath `unique items`. It asks either for no more than
    /// they are sure to give, or for more than they have.
    fn unique_items(&mut self, target: &Target, picks: i64) {
        let rows = self.game.rows_beneath(self.game.target(target), &|_| true);
        for row in &rows {
            if let Gives::Table(_, rolls) = &row.gives {
                self.refuse(
                    Fault::ItemsRolledAgain,
                    rolls.as_ref().is_some_and(|it| most(&it.count) > 1),
                );
                self.refuse(Fault::ItemsBeneathGroup, row.group.is_some());
            }
            let differs = |other: &&Row| other.name == row.name && other.group != row.group;
            self.refuse(Fault::ItemInTwoGroups, row.item().is_some() && rows.iter().any(differs));
        }
        let groups = self.game.sure_groups(self.game.target(target));
        self.refuse(Fault::ItemsRunOut, !groups.contains(&None) && (groups.len() as i64) < picks);
    }

    fn pity(&mut self, table: &Table, row: &Row, pity: &Pity) {
        self.refuse(Fault::PityWithoutConstantOdds, !is_constant(row));
        let with_pity = || table.rows.iter().filter_map(|row| Some((row, row.pity.as_ref()?)));
        let served =
            || (0..table.rows.len()).filter(|&at| table.is_served(at)).map(|at| &table.rows[at]);
        if !table.has_fixed_odds() {
            let any_weight = served().any(|row| matches!(row.odds, Odds::Weight(_)));
            let any_chance = served().any(|row| matches!(row.odds, Odds::Chance(..)));
            self.refuse(Fault::PityWeightBesidePityChance, any_weight && any_chance);
        }
        if matches!(row.odds, Odds::Weight(_)) && !table.has_fixed_odds() {
            self.refuse(Fault::SteadyWeightAmongVaryingOdds, pity.steady);
        } else if pity.steady {
            self.refuse(Fault::SteadyTooRare, written_chance(table, row) < q(1, 100_000));
        }
        if pity.steady && table.kind == Kind::OneOf {
            // `steady` starts below the written chance, and another row has to take the difference.
            let leaves_rest = !table.has_fixed_odds() || !total_chance(table).is_one();
            let has_share = |row: &Row| row.odds != Odds::Rest || leaves_rest;
            let is_plain = |row: &Row| !served().any(|served| std::ptr::eq(served, row));
            let has_plain_row = always(table, self.params, |rows, _| {
                rows.into_iter().any(|row| is_plain(row) && has_share(row))
            });
            self.refuse(Fault::SteadyWithoutPlainRow, !has_plain_row);
        }
        let is_late = |from| pity.by.is_some_and(|by| from > by);
        self.refuse(Fault::RampAfterCertain, pity.ramps.iter().any(|ramp| is_late(ramp.from)));
        let is_unknown = |name: &String| table.rows.iter().all(|row| row.name != *name);
        self.refuse(
            Fault::UnknownReset,
            pity.reset_by.iter().chain(&pity.or_better).any(is_unknown),
        );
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
