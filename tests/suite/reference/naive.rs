//! What a table means, as a roller that makes one choice at a time.

use std::collections::BTreeMap;

use num_traits::{One, Zero};

use super::game::{Args, Counters, Game, Gives, Row, Share, Stacks, Table, chances};
use super::setup::Setup;
use super::{Q, q, sequence};

pub type Outcome = (Stacks, Option<Counters>);

/// The exact chance of every outcome of one roll, unless there are more than `most` ways to roll.
pub fn outcomes(game: &Game, setup: &Setup, most: usize) -> Option<BTreeMap<Outcome, Q>> {
    let mut outcomes = BTreeMap::<Outcome, Q>::new();
    let mut pending = vec![Vec::new()];
    for _ in 0..=most {
        let Some(choices) = pending.pop() else { return Some(outcomes) };
        let mut roller = Roller {
            game,
            setup: setup.clone(),
            stacks: Vec::new(),
            choices,
            made: 0,
            chance: Q::one(),
            pending: &mut pending,
        };
        roller.table(game.root(), setup.args);
        *outcomes.entry((roller.stacks, roller.setup.counters)).or_default() += roller.chance;
    }
    None
}

struct Roller<'a> {
    game: &'a Game,
    setup: Setup,
    stacks: Stacks,
    /// The choices to repeat. Past them it takes the first, and leaves the others in `pending`.
    choices: Vec<usize>,
    made: usize,
    chance: Q,
    pending: &'a mut Vec<Vec<usize>>,
}

impl Roller<'_> {
    /// `None` stands for what the chances leave.
    fn choose(&mut self, mut chances: Vec<Q>) -> Option<usize> {
        chances.push(Q::one() - chances.iter().sum::<Q>());
        if self.made == self.choices.len() {
            let mut possible = (0..chances.len()).filter(|&at| !chances[at].is_zero());
            let first = possible.next().unwrap();
            self.pending.extend(possible.map(|other| [&self.choices[..], &[other]].concat()));
            self.choices.push(first);
        }
        let choice = self.choices[self.made];
        self.made += 1;
        self.chance *= &chances[choice];
        (choice + 1 < chances.len()).then_some(choice)
    }

    fn between(&mut self, (low, high): (u32, u32)) -> u32 {
        let count = high - low + 1;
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
        if table.all {
            for (at, share) in shares.iter().enumerate() {
                let Share::Chance(chance) = share else { continue };
                let chance = self.with_pity(table, at, chance.clone());
                hit.extend(self.choose(vec![chance]).map(|_| at));
            }
        } else {
            hit.extend(self.pick(table, &shares, args));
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
            Gives::Item(_) => {
                let quantity = self.between(row.bounds(args));
                self.stacks.extend((quantity != 0).then(|| (row.name.clone(), quantity)));
            }
            Gives::Table(target, rolls) => {
                let (table, args) = self.game.enter(target, args);
                let count = rolls.map_or(1, |rolls| self.between((rolls.low, rolls.high)));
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
