//! What a table means, as a roller that makes one choice at a time.

use std::collections::BTreeMap;

use num_traits::{One, Zero};

use super::formula::Draws;
use super::game::{Args, Counters, Game, Gives, Kind, Modifier, Odds, Row, Table, Unique};
use super::haul::{Haul, Stack, Stacks};
use super::setup::Setup;
use super::shares::{Share, chances};
use super::{Q, q, sequence};

pub type Outcome = (Stacks, Option<Counters>);

/// The exact chance of every outcome of one roll, unless there are over `most` ways to roll.
pub fn outcomes(
    game: &Game,
    table: &Table,
    setup: &Setup,
    most: usize,
) -> Option<BTreeMap<Outcome, Q>> {
    let mut outcomes = BTreeMap::<Outcome, Q>::new();
    let mut pending = vec![Way { choices: Vec::new(), chance: Q::one() }];
    for done in 0.. {
        if done + pending.len() > most {
            return None;
        }
        let Some(way) = pending.pop() else { break };
        let mut roller = Roller {
            game,
            setup: setup.clone(),
            haul: Haul::default(),
            modifiers: Vec::new(),
            way,
            made: 0,
            pending: &mut pending,
        };
        roller.table(table, setup.args);
        *outcomes.entry((roller.haul.stacks, roller.setup.counters)).or_default() +=
            roller.way.chance;
    }
    Some(outcomes)
}

/// The first choices of a roll, and the chance of making them.
struct Way {
    choices: Vec<usize>,
    chance: Q,
}

struct Roller<'a> {
    game: &'a Game,
    setup: Setup,
    haul: Haul,
    /// Those of the rows that the roll is inside, outermost first.
    modifiers: Vec<(Modifier, Args)>,
    /// The choices to repeat. Past them it takes the first, and leaves the others in `pending`.
    way: Way,
    made: usize,
    pending: &'a mut Vec<Way>,
}

impl Draws for Roller<'_> {
    fn uniform(&mut self, low: i64, high: i64) -> i64 {
        let count = high - low + 1;
        low + self.choose(vec![q(1, count); count as usize]).unwrap() as i64
    }

    fn dice(&mut self, count: i64, sides: i64) -> i64 {
        (0..count).map(|_| self.uniform(1, sides)).sum()
    }

    fn hit(&mut self, chance: Odds, args: Args) -> bool {
        self.choose(chances(&[chance.share(args)])).is_some()
    }
}

impl Roller<'_> {
    /// `None` stands for what the chances leave.
    fn choose(&mut self, mut chances: Vec<Q>) -> Option<usize> {
        let count = chances.len();
        if self.made == self.way.choices.len() {
            chances.push(Q::one() - chances.iter().sum::<Q>());
            let possible = chances.iter().enumerate().filter(|(_, chance)| !chance.is_zero());
            let mut ways = possible.map(|(choice, chance)| Way {
                choices: [&self.way.choices[..], &[choice]].concat(),
                chance: chance * &self.way.chance,
            });
            let first = ways.next().unwrap();
            self.pending.extend(ways);
            self.way = first;
        }
        self.made += 1;
        Some(self.way.choices[self.made - 1]).filter(|&choice| choice < count)
    }

    fn with_pity(&self, table: &Table, at: usize, base: Q) -> Q {
        let (Some(pity), Some(counters)) = (&table.rows[at].pity, &self.setup.counters) else {
            return base;
        };
        let roll = pity.roll(counters);
        let chance = match pity.by {
            Some(by) if roll >= by => Q::one(),
            _ if pity.steady => {
                q(sequence::steady_constant(table, at) as i128, 1i128 << 64) * q(roll, 1)
            }
            _ => base + q(pity.steps(roll).sum::<u32>(), 100),
        };
        chance.min(Q::one())
    }

    fn table(&mut self, table: &Table, args: Args) {
        if self.haul.is_full() {
            return;
        }
        let shares = self.setup.shares(self.game, table, args);
        let mut hit = Vec::new();
        match table.kind {
            Kind::AllOf | Kind::First => {
                for (at, share) in shares.iter().enumerate() {
                    let Share::Chance(chance) = share else { continue };
                    let chance = self.with_pity(table, at, chance.clone());
                    hit.extend(self.choose(vec![chance]).map(|_| at));
                    if table.kind == Kind::First && !hit.is_empty() {
                        break;
                    }
                }
            }
            Kind::OneOf => hit.extend(self.pick(table, &shares, args)),
        }
        if let Some(counters) = &mut self.setup.counters {
            table.record(&shares, &hit, counters);
        }
        self.haul.enter(table.cap);
        hit.into_iter().for_each(|at| self.row(&table.rows[at], args));
        self.haul.leave();
    }

    fn pick(&mut self, table: &Table, shares: &[Share], args: Args) -> Option<usize> {
        let written = chances(shares);
        if self.setup.counters.is_none() {
            return self.choose(written);
        }
        let mut chances = vec![Q::zero(); written.len()];
        let (mut left, mut others) = (Q::one(), Q::one());
        for at in table.served(args).into_iter().filter(|&at| shares[at] != Share::Out) {
            chances[at] = self.with_pity(table, at, written[at].clone()).min(left.clone());
            left -= &chances[at];
            others -= &written[at];
        }
        for at in 0..table.rows.len() {
            if others.is_zero() {
                chances[at] += &left * &written[at];
            } else if !table.is_served(at) {
                chances[at] = &left * &written[at] / &others;
            }
        }
        self.choose(chances)
    }

    fn row(&mut self, row: &Row, args: Args) {
        match &row.gives {
            _ if self.haul.is_full() => {}
            Gives::Nothing => {}
            Gives::Item(item) => {
                let own = Modifier {
                    quantity: item.quantity.clone(),
                    properties: item.properties.clone(),
                };
                let layers = [&self.modifiers[..], &[(own, args)]].concat();
                let mut quantity = 1u32;
                for (layer, args) in &layers {
                    let factor = layer.quantity.as_ref().map_or(1, |it| it.draw(*args, self));
                    quantity = quantity.saturating_mul(factor);
                }
                if quantity != 0 {
                    let braces = layers
                        .iter()
                        .rev()
                        .filter_map(|(it, args)| Some((it.properties.as_ref()?, *args)));
                    let properties =
                        braces.flat_map(|(table, args)| self.properties(table, args)).collect();
                    self.haul.push(row, quantity, properties);
                }
            }
            Gives::Table(target, rolls) => {
                let count = rolls.as_ref().map_or(1, |rolls| rolls.count.draw(args, self));
                self.modifiers.push((row.modifier.clone(), args));
                let (table, args) = self.game.enter(target, args);
                let taken = &mut Vec::new();
                for _ in 0..count {
                    match rolls.as_ref().and_then(|rolls| rolls.unique) {
                        None => self.table(table, args),
                        Some(Unique::Entries) => self.new_entry(table, args, taken),
                        Some(Unique::Items) => self.new_item(table, args, taken),
                    }
                }
                self.modifiers.pop();
            }
        }
    }

    fn properties(&mut self, table: &Table, args: Args) -> Stacks {
        let outer = std::mem::replace(&mut self.haul, Haul::of_properties());
        let refused = std::mem::take(&mut self.setup.refused);
        let modifiers = std::mem::take(&mut self.modifiers);
        self.table(table, args);
        (self.setup.refused, self.modifiers) = (refused, modifiers);
        std::mem::replace(&mut self.haul, outer).stacks
    }

    fn pick_without<'t>(
        &mut self,
        table: &'t Table,
        args: Args,
        is_out: impl Fn(&Row) -> bool,
    ) -> Option<&'t Row> {
        let [written, kept] = self.setup.without(self.game, table, args, &is_out);
        let mut odds = chances(&kept);
        if !written.iter().any(Share::absorbs)
            && written != self.setup.claims(self.game, table, args)
        {
            odds = chances(&written);
            let total: Q = odds.iter().sum();
            for (chance, share) in odds.iter_mut().zip(&kept) {
                let is_lost = *share == Share::Out || total.is_zero();
                *chance = if is_lost { Q::zero() } else { &*chance / &total };
            }
        }
        self.choose(odds).map(|at| &table.rows[at])
    }

    fn new_entry(&mut self, table: &Table, args: Args, taken: &mut Vec<String>) {
        let is_taken = |row: &Row| row.group().is_some_and(|group| taken.contains(&group));
        let Some(row) = self.pick_without(table, args, is_taken) else { return };
        taken.extend(row.group());
        self.row(row, args);
    }

    fn new_item(&mut self, table: &Table, args: Args, taken: &mut Vec<String>) {
        let (game, setup) = (self.game, self.setup.clone());
        let is_spent = |row: &Row| setup.is_spent(game, row, args, taken);
        let Some(row) = self.pick_without(table, args, is_spent) else { return };
        if let Gives::Table(target, _) = &row.gives {
            let (table, args) = game.enter(target, args);
            return self.new_item(table, args, taken);
        }
        taken.extend(row.group());
        self.row(row, args);
    }
}

/// The chance, the mean quantity and the mean stacks of the stacks that are `wanted`.
pub fn figures(outcomes: &BTreeMap<Outcome, Q>, wanted: impl Fn(&Stack) -> bool) -> [Q; 3] {
    let mut figures = [Q::zero(), Q::zero(), Q::zero()];
    for ((stacks, _), chance) in outcomes {
        let own: Vec<_> =
            stacks.iter().filter(|stack| wanted(stack)).map(|stack| stack.quantity).collect();
        for (figure, count) in
            figures.iter_mut().zip([own.len().min(1) as u32, own.iter().sum(), own.len() as u32])
        {
            *figure += chance * q(count, 1);
        }
    }
    figures
}
