//! What a table means, as a roller that makes one choice at a time.

use std::collections::BTreeMap;

use num_traits::{One, Zero};

use super::game::{Amount, Args, Counters, Game, Gives, Kind, Row, Stacks, Table};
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
            stacks: Vec::new(),
            way,
            made: 0,
            pending: &mut pending,
        };
        roller.table(table, setup.args);
        *outcomes.entry((roller.stacks, roller.setup.counters)).or_default() += roller.way.chance;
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
    stacks: Stacks,
    /// The choices to repeat. Past them it takes the first, and leaves the others in `pending`.
    way: Way,
    made: usize,
    pending: &'a mut Vec<Way>,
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

    fn amount(&mut self, amount: Amount, args: Args) -> u32 {
        let Amount::Range { low, high } = amount;
        let low = low.clamped(args);
        let count = high.clamped(args).max(low) - low + 1;
        low + self.choose(vec![q(1, count); count as usize]).unwrap() as u32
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
        let shares = self.setup.shares(self.game, table, args);
        let mut hit = Vec::new();
        match table.kind {
            Kind::AllOf => {
                for (at, share) in shares.iter().enumerate() {
                    let Share::Chance(chance) = share else { continue };
                    let chance = self.with_pity(table, at, chance.clone());
                    hit.extend(self.choose(vec![chance]).map(|_| at));
                }
            }
            Kind::OneOf => hit.extend(self.pick(table, &shares, args)),
        }
        if let Some(counters) = &mut self.setup.counters {
            table.record(&shares, &hit, counters);
        }
        hit.into_iter().for_each(|at| self.row(&table.rows[at], args));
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
        for (at, row) in table.rows.iter().enumerate() {
            if others.is_zero() {
                chances[at] += &left * &written[at];
            } else if row.pity.is_none() {
                chances[at] = &left * &written[at] / &others;
            }
        }
        self.choose(chances)
    }

    fn row(&mut self, row: &Row, args: Args) {
        match &row.gives {
            Gives::Nothing => {}
            Gives::Item(item) => {
                let quantity = item.quantity.map_or(1, |quantity| self.amount(quantity, args));
                self.stacks.extend((quantity != 0).then(|| (row.item().unwrap(), quantity)));
            }
            Gives::Table(target, rolls) => {
                let count = rolls.map_or(1, |rolls| self.amount(rolls.count, args));
                let (table, args) = self.game.enter(target, args);
                if rolls.is_some_and(|rolls| rolls.unique) {
                    self.unique(table, count, args);
                } else {
                    (0..count).for_each(|_| self.table(table, args));
                }
            }
        }
    }

    fn unique(&mut self, table: &Table, count: u32, args: Args) {
        let (mut written, mut kept) =
            (table.shares(args), self.setup.shares(self.game, table, args));
        for _ in 0..count {
            let mut odds = chances(&kept);
            if !written.iter().any(Share::absorbs) && written != table.shares(args) {
                odds = chances(&written);
                let total: Q = odds.iter().sum();
                for (chance, share) in odds.iter_mut().zip(&kept) {
                    let is_lost = *share == Share::Out || total.is_zero();
                    *chance = if is_lost { Q::zero() } else { &*chance / &total };
                }
            }
            let Some(row) = self.choose(odds).map(|at| &table.rows[at]) else { continue };
            for (at, other) in table.rows.iter().enumerate() {
                if other.name == row.name && row.name != "Nothing" {
                    (written[at], kept[at]) = (Share::Out, Share::Out);
                }
            }
            self.row(row, args);
        }
    }
}

/// The chance, the mean quantity and the mean stacks of the items that are `wanted`.
pub fn figures(outcomes: &BTreeMap<Outcome, Q>, wanted: impl Fn(&str) -> bool) -> [Q; 3] {
    let mut figures = [Q::zero(), Q::zero(), Q::zero()];
    for ((stacks, _), chance) in outcomes {
        let own: Vec<_> =
            stacks.iter().filter(|(name, _)| wanted(name)).map(|stack| stack.1).collect();
        for (figure, count) in
            figures.iter_mut().zip([own.len().min(1) as u32, own.iter().sum(), own.len() as u32])
        {
            *figure += chance * q(count, 1);
        }
    }
    figures
}
