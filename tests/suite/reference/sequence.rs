//! `docs/determinism.md` as code, step by step: which words give which drops.

use std::collections::HashSet;

use num_bigint::BigInt;
use num_traits::{One, ToPrimitive, Zero};
use rand::Rng;

use super::game::{Args, Counters, Game, Gives, Odds, Row, Share, Stacks, Table, Target, chances};
use super::{Q, q};

const CERTAIN: u128 = 1 << 64;

/// One roll of the game's last table. No counters means no pity.
pub fn roll(game: &Game, args: Args, counters: Option<&mut Counters>, rng: &mut dyn Rng) -> Stacks {
    let mut roller = Roller { game, counters, rng, stacks: Vec::new() };
    roller.table(game.root(), args);
    roller.stacks
}

fn units(chance: &Q, whole: u128) -> u128 {
    (chance * BigInt::from(whole)).ceil().to_integer().to_u128().unwrap()
}

fn chance_units(share: &Share, whole: u128) -> u128 {
    if let Share::Chance(chance) = share { units(chance, whole) } else { 0 }
}

/// Cuts each amount to what those before it leave of `room`.
fn cut(amounts: impl Iterator<Item = u128>, mut room: u128) -> Vec<u128> {
    let take = |amount: u128| {
        let taken = amount.min(room);
        room -= taken;
        taken
    };
    amounts.map(take).collect()
}

fn first_past(amounts: &[u128], point: u128) -> Option<usize> {
    (0..amounts.len()).find(|&at| amounts[..=at].iter().sum::<u128>() > point)
}

fn fixed_base(table: &Table, at: usize) -> Q {
    match table.rows[at].odds {
        Odds::Chance(part, whole) => q(part, whole),
        _ => chances(&table.shares(Args::default())).swap_remove(at),
    }
}

pub fn steady_constant(table: &Table, at: usize) -> u128 {
    let wait = |constant: u128| {
        let (mut sum, mut missed, mut roll) = (0, CERTAIN, 1);
        while missed != 0 {
            sum += missed;
            missed = (missed * CERTAIN.saturating_sub(roll * constant)) >> 64;
            roll += 1;
        }
        sum
    };
    let rate = units(&fixed_base(table, at), CERTAIN);
    let (mut low, mut high) = (0, rate);
    while high - low > 1 {
        let middle = (low + high) / 2;
        *if wait(middle) <= u128::MAX / rate { &mut high } else { &mut low } = middle;
    }
    high
}

fn flattened<'a>(table: &Table, row: &'a Row) -> Option<&'a Table> {
    let is_plain = |table: &Table| !table.all && table.has_fixed_odds() && !table.has_pity();
    match &row.gives {
        Gives::Table(Target::Inline(inner), None) if is_plain(table) && is_plain(inner) => {
            Some(inner)
        }
        _ => None,
    }
}

/// A pick's row, the row of a flattened table within it, and the quantity if that is settled too.
#[derive(Clone, Copy)]
struct Landing<'a> {
    at: usize,
    leaf: &'a Row,
    quantity: Option<u32>,
}

fn leaves(table: &Table) -> Vec<(Landing<'_>, Q)> {
    let rows = table.rows.iter().zip(chances(&table.shares(Args::default()))).enumerate();
    let mut found = Vec::new();
    for (at, (row, chance)) in rows.filter(|(_, (_, chance))| !chance.is_zero()) {
        match flattened(table, row) {
            Some(inner) => found.extend(
                leaves(inner)
                    .into_iter()
                    .map(|(landing, within)| (Landing { at, ..landing }, within * &chance)),
            ),
            None => found.push((Landing { at, leaf: row, quantity: None }, chance)),
        }
    }
    found
}

fn with_quantities(leaves: Vec<(Landing<'_>, Q)>) -> Vec<(Landing<'_>, Q)> {
    let constant = |row: &Row| match row.gives {
        Gives::Item(Some((low, high))) if low.1 == 0 && high.1 == 0 => Some(low.0..=high.0),
        _ => None,
    };
    let count = |row| constant(row).map_or(1, |range| range.end() - range.start() + 1);
    if leaves.iter().map(|(landing, _)| count(landing.leaf)).sum::<i64>() > 64 {
        return leaves;
    }
    let mut split = Vec::new();
    for (landing, chance) in leaves {
        let each = chance / q(count(landing.leaf), 1);
        match constant(landing.leaf) {
            Some(range) => split.extend(range.map(|quantity| {
                (Landing { quantity: Some(quantity as u32), ..landing }, each.clone())
            })),
            None => split.push((landing, each)),
        }
    }
    split
}

struct Roller<'a> {
    game: &'a Game,
    counters: Option<&'a mut Counters>,
    rng: &'a mut dyn Rng,
    stacks: Stacks,
}

impl<'a> Roller<'a> {
    fn below(&mut self, count: u128) -> u128 {
        let words = if count <= 1 << 32 {
            1
        } else if count <= 1 << 64 {
            2
        } else {
            4
        };
        let (mut drawn, mut bits) = (BigInt::zero(), 0);
        loop {
            for _ in 0..words {
                (drawn, bits) = (drawn << 32 | BigInt::from(self.rng.next_u32()), bits + 32);
            }
            let least: BigInt = (&drawn * count) >> bits;
            if least == ((&drawn + 1) * count - 1) >> bits {
                return least.to_u128().unwrap();
            }
        }
    }

    fn between(&mut self, (low, high): (u32, u32)) -> u32 {
        if low < high { low + self.below(u128::from(high - low) + 1) as u32 } else { low }
    }

    fn alias(&mut self, outcomes: &[(Landing<'a>, Q)]) -> Landing<'a> {
        let count = outcomes.len().next_power_of_two().max(2);
        let scale = q(count as u32, 1) / outcomes.iter().map(|(_, chance)| chance).sum::<Q>();
        let mut masses: Vec<_> = outcomes.iter().map(|(_, chance)| chance * &scale).collect();
        masses.resize(count, Q::zero());
        let mut donors: Vec<_> = (0..count).collect();
        for first in 0..count {
            let mut short = first;
            while short <= first && masses[short] < Q::one() {
                let donor = masses.iter().position(|mass| *mass >= Q::one()).unwrap();
                masses[donor] = &masses[donor] + &masses[short] - Q::one();
                (donors[short], short) = (donor, donor);
            }
        }
        let word = self.rng.next_u32();
        let column = ((u64::from(word) * count as u64) >> 32) as usize;
        let mut split = (masses[column].fract() + q(column as u32, 1)) / q(count as u32, 1);
        let mut word = q(word, 1);
        loop {
            split *= q(1u64 << 32, 1);
            if word != split.floor() || split.is_integer() {
                return outcomes[if word < split.floor() { column } else { donors[column] }].0;
            }
            (split, word) = (split.fract(), q(self.rng.next_u32(), 1));
        }
    }

    fn by_weight(&mut self, weights: &[u128]) -> Option<usize> {
        let total: u128 = weights.iter().sum();
        (total != 0).then(|| first_past(weights, self.below(total)).unwrap())
    }

    fn weights(table: &Table, shares: &[Share]) -> Vec<u128> {
        let has_tenths = |row: &Row| matches!(row.odds, Odds::Weight(tenths) if tenths % 10 != 0);
        let scale = if table.rows.iter().any(has_tenths) { 10 } else { 1 };
        let weight = |share: &Share| {
            if let Share::Weight(weight) = share { units(weight, scale) } else { 0 }
        };
        shares.iter().map(weight).collect()
    }

    fn weight_or_rest(&mut self, table: &Table, shares: &[Share]) -> usize {
        let weighted = self.by_weight(&Self::weights(table, shares));
        weighted.or_else(|| shares.iter().position(|share| *share == Share::Rest)).unwrap()
    }

    fn walk(&mut self, table: &'a Table, shares: &[Share]) -> Landing<'a> {
        let chances: Vec<_> = shares.iter().map(|share| chance_units(share, CERTAIN)).collect();
        let has_any = chances.iter().any(|&chance| chance != 0);
        let by_chance = has_any.then(|| first_past(&chances, self.below(CERTAIN))).flatten();
        let at = by_chance.unwrap_or_else(|| self.weight_or_rest(table, shares));
        self.finish_walk(table, at)
    }

    fn finish_walk(&mut self, table: &'a Table, at: usize) -> Landing<'a> {
        match flattened(table, &table.rows[at]) {
            Some(inner) => Landing { at, ..self.walk(inner, &inner.shares(Args::default())) },
            None => Landing { at, leaf: &table.rows[at], quantity: None },
        }
    }

    fn plain_pick(&mut self, table: &'a Table, args: Args) -> Landing<'a> {
        match (table.has_fixed_odds(), table.has_pity()) {
            (true, false) => self.alias(&with_quantities(leaves(table))),
            (true, true) => self.alias(&leaves(table)),
            (false, _) => self.walk(table, &table.shares(args)),
        }
    }

    fn pity_units(&self, table: &Table, at: usize, base: u128) -> u128 {
        let pity = table.rows[at].pity.as_ref().unwrap();
        let roll = pity.roll(self.counters.as_ref().unwrap());
        let chance = match pity.by {
            Some(by) if roll >= by => CERTAIN,
            _ if pity.steady => steady_constant(table, at) * u128::from(roll),
            _ => base + pity.steps(roll).map(|step| units(&q(step, 100), CERTAIN)).sum::<u128>(),
        };
        chance.min(CERTAIN)
    }

    fn pity_pick(&mut self, table: &'a Table, args: Args) -> Landing<'a> {
        let (shares, has_pity) = (table.shares(args), |at: usize| table.rows[at].pity.is_some());
        let taken = cut(shares.iter().map(|share| chance_units(share, CERTAIN)), CERTAIN);
        let (weights, left) = (Self::weights(table, &shares), CERTAIN - taken.iter().sum::<u128>());
        let total: u128 = weights.iter().sum();
        let of_left = |weight: u128| units(&Q::new(weight.into(), total.max(1).into()), left);
        let base = |at: usize| match shares[at] {
            _ if table.has_fixed_odds() => units(&fixed_base(table, at), CERTAIN),
            Share::Weight(_) => of_left(weights[at]),
            _ => taken[at],
        };
        let mut served = table.served(args);
        served.retain(|&at| shares[at] != Share::Out);
        let due: Vec<_> = served.iter().map(|&at| self.pity_units(table, at, base(at))).collect();
        if let Some(place) = first_past(&due, self.below(CERTAIN)) {
            return self.finish_walk(table, served[place]);
        }
        if table.has_fixed_odds() {
            let mut others = leaves(table);
            others.retain(|(landing, _)| !has_pity(landing.at));
            return if others.is_empty() {
                self.plain_pick(table, args)
            } else {
                self.alias(&others)
            };
        }
        let others = |amounts: &[u128]| -> Vec<_> {
            (0..amounts.len()).map(|at| if has_pity(at) { 0 } else { amounts[at] }).collect()
        };
        let mut amounts = others(&taken);
        amounts.push(if total == 0 { left } else { of_left(others(&weights).iter().sum()) });
        let at = match self.by_weight(&amounts) {
            None => return self.plain_pick(table, args),
            Some(at) if at < table.rows.len() => at,
            Some(_) => {
                let share = |at| if has_pity(at) { Share::Out } else { shares[at].clone() };
                self.weight_or_rest(table, &(0..shares.len()).map(share).collect::<Vec<_>>())
            }
        };
        self.finish_walk(table, at)
    }

    fn table(&mut self, table: &'a Table, args: Args) {
        if table.all {
            return self.every_row(table, args);
        }
        let with_pity = table.has_pity() && self.counters.is_some();
        let landing =
            if with_pity { self.pity_pick(table, args) } else { self.plain_pick(table, args) };
        if let Some(counters) = &mut self.counters {
            table.record(&table.shares(args), &[landing.at], counters);
        }
        self.give(landing.leaf, landing.quantity, args);
    }

    fn happens(&mut self, row: &Row, args: Args) -> bool {
        let Share::Chance(chance) = row.share(args) else { return false };
        let (part, whole) = match row.odds {
            _ if chance.is_integer() => return chance.is_one(),
            Odds::ChanceOf(part, whole) if part.1 != 0 || whole.1 != 0 => {
                (part.at(args) as u128, whole.at(args) as u128)
            }
            _ => (chance.numer().to_u128().unwrap(), chance.denom().to_u128().unwrap()),
        };
        self.below(whole) < part
    }

    fn every_row(&mut self, table: &'a Table, args: Args) {
        let shares = table.shares(args);
        let resetting: HashSet<_> =
            table.rows.iter().filter_map(|row| row.pity.as_ref()?.reset_by.as_ref()).collect();
        let goes_first = |row: &Row| row.pity.is_some() || resetting.contains(&row.name);
        let mut hit = Vec::new();
        for (at, row) in table.rows.iter().enumerate().filter(|(_, row)| goes_first(row)) {
            let drops = if row.pity.is_some() && self.counters.is_some() && shares[at] != Share::Out
            {
                self.below(CERTAIN) < self.pity_units(table, at, chance_units(&shares[at], CERTAIN))
            } else {
                self.happens(row, args)
            };
            hit.extend(drops.then_some(at));
        }
        if let Some(counters) = &mut self.counters {
            table.record(&shares, &hit, counters);
        }
        for (at, row) in table.rows.iter().enumerate() {
            if if goes_first(row) { hit.contains(&at) } else { self.happens(row, args) } {
                self.give(row, None, args);
            }
        }
    }

    fn give(&mut self, row: &'a Row, quantity: Option<u32>, args: Args) {
        match &row.gives {
            Gives::Nothing => {}
            Gives::Item(_) => {
                let quantity = quantity.unwrap_or_else(|| self.between(row.bounds(args)));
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

    fn unique(&mut self, table: &'a Table, count: u32, args: Args) {
        let (mut shares, mut any_removed) = (table.shares(args), false);
        for _ in 0..count {
            let landing = if !any_removed {
                self.plain_pick(table, args)
            } else if shares.iter().any(Share::absorbs) {
                self.walk(table, &shares)
            } else {
                let chances = shares.iter().map(|share| chance_units(share, 1 << 126));
                let at = self.by_weight(&cut(chances, 1 << 126)).unwrap();
                self.finish_walk(table, at)
            };
            for (share, row) in shares.iter_mut().zip(&table.rows) {
                if row.name == table.rows[landing.at].name && row.name != "Nothing" {
                    (*share, any_removed) = (Share::Out, true);
                }
            }
            self.give(landing.leaf, landing.quantity, args);
        }
    }
}
