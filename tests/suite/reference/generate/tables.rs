//! Random tables. Most are legal.

use loot_table::LootRng;
use rand::RngExt;
use rand::seq::IndexedRandom;

use super::Size;
use crate::reference::formula::{Amount, Linear, Op, Term};
use crate::reference::game::{
    Game, Gives, Guard, Item, Kind, Modifier, Named, Odds, Params, Rolls, Row, Table, Target,
    Unique,
};
use crate::reference::sizes::most_stacks;

const ITEMS: [&str; 5] = ["A", "B", "C", "D", "E"];

pub struct Maker {
    pub rng: LootRng,
    pub size: Size,
    /// The game so far.
    pub game: Game,
    /// The invocation that new tables go into.
    pub invocation: usize,
    pub uses: Uses,
    /// Whether rows with a table get a quantity or braces.
    pub has_modifiers: bool,
    nests: u32,
}

/// The features of the invocation being made. With them all, few games could be enumerated.
#[derive(Clone, Copy, Default)]
pub struct Uses {
    pub pity: bool,
    pub formulas: bool,
    pub decimals: bool,
    pub first: bool,
    pub caps: bool,
    pub properties: bool,
    /// Inline tables, and braces that are more than one roll. A sheet has neither.
    nesting: bool,
}

/// Where a table is written.
#[derive(Clone, Copy)]
pub struct Place {
    pub params: Params,
    /// How many tables are around it.
    depth: u32,
    in_braces: bool,
}

impl Place {
    pub fn has_params(self) -> bool {
        self.params != Params::None
    }

    fn deeper(self) -> Self {
        Self { depth: self.depth + 1, ..self }
    }
}

impl Maker {
    pub fn new(seed: u64, size: Size) -> Self {
        let game = Game { tables: Vec::new(), has_item_type: false };
        Self {
            rng: LootRng::new(seed),
            size,
            game,
            invocation: 0,
            uses: Uses::default(),
            has_modifiers: false,
            nests: 0,
        }
    }

    pub fn one_in(&mut self, count: u32) -> bool {
        self.rng.random_ratio(1, count)
    }

    pub fn is_wide(&self) -> bool {
        self.size != Size::Small
    }

    pub fn choose_features(&mut self) {
        let [pity, formulas, decimals, first, caps, properties] = [(); 6].map(|()| self.one_in(2));
        self.uses =
            Uses { pity, formulas, decimals, first, caps, properties, nesting: !self.one_in(4) };
    }

    /// Adds the last invocation, and starts the next game.
    pub fn game(&mut self) -> Game {
        self.choose_features();
        let count = match self.size {
            Size::Deep | Size::Tangled => 3..=5,
            Size::Small | Size::Wide | Size::Long => 1..=3,
        };
        for later in (0..self.rng.random_range(count)).rev() {
            let params = match self.size == Size::Tangled || self.one_in(2) {
                true if later != 0 && self.size != Size::Tangled && self.one_in(4) => {
                    Params::Narrow
                }
                true => Params::All,
                false => Params::None,
            };
            self.add_table(params);
        }
        self.invocation = 0;
        std::mem::replace(&mut self.game, Game { tables: Vec::new(), has_item_type: false })
    }

    pub fn add_table(&mut self, params: Params) {
        let mut table = self.table(Place { params, depth: 0, in_braces: false });
        // A cap on one stack at most is legal, but shows little.
        let can_bite = most_stacks(&self.game, &table, false) > 1 || self.one_in(8);
        if self.uses.caps && can_bite && !self.game.reaches_pity(&table) && !self.one_in(4) {
            table.cap = Some(self.rng.random_range(1..=if self.is_wide() { 4 } else { 2 }));
        }
        self.game.tables.push(Named { invocation: self.invocation, params, table });
    }

    fn table(&mut self, place: Place) -> Table {
        let kind = match self.rng.random_range(0..6) {
            0 | 1 => Kind::AllOf,
            2 | 3 if self.uses.first => Kind::First,
            _ => Kind::OneOf,
        };
        let varies = place.has_params() && self.one_in(2);
        let count = self.rng.random_range(match self.size {
            Size::Small | Size::Deep | Size::Tangled => 1..=4,
            Size::Wide | Size::Long => 1..=7,
        });
        let rows = (0..count).map(|_| self.row(kind, varies, place)).collect();
        let mut table = Table::new(kind, rows);
        if self.size == Size::Tangled && place.depth == 0 {
            self.tangle(&mut table);
        }
        if self.one_in(6) {
            self.repeat_a_name(&mut table, varies);
        }
        if self.size == Size::Long && place.depth == 0 && self.one_in(2) {
            self.lengthen(&mut table, place);
        } else if kind == Kind::OneOf && self.one_in(2) {
            self.use_only_chances(&mut table.rows);
        }
        if kind == Kind::First {
            end_in_a_plain_row(&mut table.rows);
        }
        self.decorate(&mut table, place);
        table
    }

    fn decorate(&mut self, table: &mut Table, place: Place) {
        if self.uses.properties && place.depth < 2 && (!place.in_braces || self.one_in(3)) {
            self.add_properties(table, place);
        }
        if self.has_modifiers {
            self.add_modifier(table, place);
        }
        if self.uses.pity {
            self.add_pity(table);
        }
        if self.game.has_item_type && !place.in_braces {
            self.add_special_items(&mut table.rows);
        }
    }

    /// Gives an item braces, unless it shares a variant, which cannot hold a second type.
    fn add_properties(&mut self, table: &mut Table, place: Place) {
        let at = self.rng.random_range(0..table.rows.len());
        let namesakes = table.rows.iter().filter(|row| row.name == table.rows[at].name).count();
        let Gives::Item(item) = &mut table.rows[at].gives else { return };
        if namesakes > 1 && table.kind != Kind::AllOf {
            return;
        }
        item.properties = self.braces(place);
    }

    /// Gives a row with a table a quantity, braces or both, unless it shares a variant.
    fn add_modifier(&mut self, table: &mut Table, place: Place) {
        let is_alone = |row: &Row| table.rows.iter().filter(|it| it.name == row.name).count() == 1;
        let fits = |row: &Row| matches!(row.gives, Gives::Table(..)) && is_alone(row);
        let Some(at) = table.rows.iter().position(fits) else { return };
        let luck = Term::Linear(Linear { base: 1, per_luck: 1 });
        let quantity = match self.rng.random_range(0..8) {
            0 => Some(Amount::between(3, 3)),
            1 => Some(Amount::between(0, 1)),
            2 => Some(Amount::between(1, 2)),
            3 => Some(Amount::Formula(Op::Dice.of(Term::constant(1), Term::constant(2)))),
            4 if place.has_params() => Some(Amount::Formula(luck)),
            _ => None,
        };
        let quantity = quantity.filter(|_| !self.has_huge_range(&table.rows[at]));
        let has_braces = place.depth < 2 && (quantity.is_none() || self.one_in(2));
        let mut properties = has_braces.then(|| self.braces(place)).flatten();
        if self.uses.pity && self.one_in(3) {
            let row = Row::new("A", Odds::Chance(1, 4), Gives::Item(Item::default()));
            let row = Row { pity: Some(self.pity(5, &[])), ..row };
            properties = Some(Table::new(Kind::AllOf, vec![row]));
        }
        table.rows[at].modifier = Modifier { quantity, properties };
    }

    /// Whether a row can give a stack whose multiples would be too many for exact odds.
    fn has_huge_range(&self, row: &Row) -> bool {
        match &row.gives {
            Gives::Table(target, _) => {
                self.game.target(target).rows.iter().any(|row| self.has_huge_range(row))
            }
            Gives::Item(item) => item
                .quantity
                .as_ref()
                .and_then(Amount::constant_range)
                .is_some_and(|it| *it.end() > 10_000),
            Gives::Nothing => false,
        }
    }

    fn braces(&mut self, place: Place) -> Option<Table> {
        let place = Place { in_braces: true, ..place.deeper() };
        // All that a sheet can say is one roll of a named table.
        let target = self.named_target(place).filter(|_| !self.uses.nesting || self.one_in(2));
        let only = target.map(|target| Row::new("With", Odds::Always, Gives::Table(target, None)));
        Some(match only {
            Some(row) => Table::new(Kind::AllOf, vec![row]),
            None if !self.uses.nesting => return None,
            None => {
                let count = self.rng.random_range(1..=if self.is_wide() { 3 } else { 2 });
                let rows = (0..count).map(|_| self.row(Kind::AllOf, place.has_params(), place));
                let mut braces = Table::new(Kind::AllOf, rows.collect());
                self.decorate(&mut braces, place);
                braces
            }
        })
    }

    fn row(&mut self, kind: Kind, varies: bool, place: Place) -> Row {
        let guard = (varies && self.one_in(3)).then(|| self.guard(place));
        let odds = self.odds(kind, varies);
        let row = match self.rng.random_range(0..10) {
            0 => Some(Row::new("Nothing", odds, Gives::Nothing)),
            1..=4 => self.nest(odds, place),
            _ => None,
        };
        Row { guard, ..row.unwrap_or_else(|| self.leaf(odds, place)) }
    }

    fn odds(&mut self, kind: Kind, varies: bool) -> Odds {
        match (self.rng.random_range(0..8), kind) {
            (0, _) if varies => self.varying_chance(),
            (1, Kind::OneOf) if varies => Odds::WeightOf(self.number(0..5)),
            (2, _) if self.is_wide() && self.one_in(4) => {
                let whole = self.number_of_any_size().max(3);
                Odds::Chance(self.rng.random_range(0..whole / 3), whole)
            }
            (2, _) => Odds::Chance(self.rng.random_range(0..40), 100),
            (3 | 4, Kind::AllOf | Kind::First) => Odds::Always,
            (_, Kind::AllOf | Kind::First) => {
                Odds::Chance(self.rng.random_range(1..4), self.rng.random_range(3..8))
            }
            (3, Kind::OneOf) => Odds::Weight(self.rng.random_range(0..40)),
            (4, Kind::OneOf) if self.is_wide() => Odds::Weight(self.number_of_any_size()),
            (_, Kind::OneOf) => Odds::Weight(10 * self.rng.random_range(0..6)),
        }
    }

    fn number_of_any_size(&mut self) -> u64 {
        self.rng.random::<u64>() >> self.rng.random_range(0..64)
    }

    /// The first two items never have a quantity, so rows that share a name share a payload.
    fn leaf(&mut self, odds: Odds, place: Place) -> Row {
        let number = self.rng.random_range(0..ITEMS.len());
        let quantity = (number >= 2).then(|| self.quantity(place));
        Row::new(ITEMS[number], odds, Gives::Item(Item { quantity, ..Item::default() }))
    }

    /// An earlier table that can be rolled from here.
    fn named_target(&mut self, place: Place) -> Option<Target> {
        let index = self.rng.random_range(0..=self.game.tables.len());
        let Named { invocation, params, .. } = *self.game.tables.get(index)?;
        let has_other_items = invocation != self.invocation && self.game.yields_names(index);
        let more_luck = if params == Params::None { 0 } else { self.rng.random_range(0..2) };
        (params <= place.params && !has_other_items).then_some(Target::Named { index, more_luck })
    }

    fn nest(&mut self, odds: Odds, place: Place) -> Option<Row> {
        let most_depth = if self.size == Size::Deep { 3 } else { 2 };
        let target = match self.named_target(place) {
            Some(target) => target,
            None if self.uses.nesting && place.depth < most_depth && !self.one_in(3) => {
                Target::Inline(self.table(place.deeper()))
            }
            None => return None,
        };
        let is_linked = matches!(target, Target::Named { index, .. }
            if self.game.tables[index].invocation != self.invocation);
        let inner = self.game.target(&target);
        let is_plain = inner.kind == Kind::OneOf && !inner.has_pity() && inner.cap.is_none();
        let unique = is_plain && inner.rows.len() > 1 && !is_linked && !self.one_in(3);
        let rolls =
            Rolls { count: self.rolls(place, unique), unique: unique.then_some(Unique::Entries) };
        self.nests += 1;
        let gives = Gives::Table(target, self.one_in(2).then_some(rolls));
        Some(Row::new(format!("N{}", self.nests), odds, gives))
    }

    /// Adds an item that needs luck, or rolls an earlier table at two amounts of luck.
    fn tangle(&mut self, table: &mut Table) {
        if self.game.tables.is_empty() || self.one_in(4) {
            let row = Row::new("Lucky", self.odds(table.kind, false), Gives::Item(Item::default()));
            let guard = Some(Guard::LuckAbove(self.rng.random_range(0..4)));
            return table.rows.push(Row { guard, ..row });
        }
        let index = self.rng.random_range(0..self.game.tables.len());
        for (name, more_luck) in [("Near", 0), ("Far", self.rng.random_range(1..5))] {
            let gives = Gives::Table(Target::Named { index, more_luck }, None);
            table.rows.push(Row::new(name, self.odds(table.kind, false), gives));
        }
    }

    /// Repeats a row with other odds, unless it holds a table, which would be a second type.
    fn repeat_a_name(&mut self, table: &mut Table, varies: bool) {
        let row = table.rows.choose(&mut self.rng).unwrap().clone();
        if !matches!(row.gives, Gives::Table(Target::Inline(_), _)) {
            table.rows.push(Row { odds: self.odds(table.kind, varies), ..row });
        }
    }

    /// Adds items with names of their own, whose weights are of one size or of many.
    fn lengthen(&mut self, table: &mut Table, place: Place) {
        let (least_shift, has_quantities) = (self.rng.random_range(0..60), self.one_in(2));
        let most_shift = if self.one_in(2) { least_shift } else { 63 };
        for number in 0..self.rng.random_range(10..=140) {
            let odds = if table.kind != Kind::OneOf || self.one_in(30) {
                Odds::Chance(1, self.rng.random_range(20..200))
            } else {
                let shift = self.rng.random_range(least_shift..=most_shift);
                Odds::Weight(self.rng.random::<u64>() >> shift)
            };
            let quantity = has_quantities.then(|| self.quantity(place));
            let gives = Gives::Item(Item { quantity, ..Item::default() });
            let at = self.rng.random_range(0..=table.rows.len());
            table.rows.insert(at, Row::new(format!("Item{number}"), odds, gives));
        }
    }

    /// Leaves no constant weight, and makes the table total with `rest` or with chances of 100%.
    fn use_only_chances(&mut self, rows: &mut [Row]) {
        let (last, others) = rows.split_last_mut().unwrap();
        let mut left = 60;
        for row in others.iter_mut().filter(|row| !row.odds.varies()) {
            let slots = self.rng.random_range(0..=left / 2);
            row.odds = Odds::Chance(slots, 60);
            left -= if row.guard.is_none() { slots } else { 0 };
        }
        last.odds = if self.one_in(2) { Odds::Rest } else { Odds::Chance(left, 60) };
        last.guard = None;
    }

    /// Gives one name an `#[item]`. In another table that name can stand for another item.
    fn add_special_items(&mut self, rows: &mut [Row]) {
        let name = rows.choose(&mut self.rng).unwrap().name.clone();
        let special = self.rng.random_range(0..3);
        for row in rows.iter_mut().filter(|row| row.name == name) {
            if let Gives::Item(item) = &mut row.gives {
                item.special = Some(special);
            }
        }
    }
}

/// Makes the last row of a first match, and no other, certain.
fn end_in_a_plain_row(rows: &mut [Row]) {
    let (last, others) = rows.split_last_mut().unwrap();
    for row in others.iter_mut().filter(|row| row.is_certain()) {
        row.odds = Odds::Chance(1, 2);
    }
    (last.odds, last.guard) = (Odds::Always, None);
}
