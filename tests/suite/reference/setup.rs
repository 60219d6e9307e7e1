//! The conditions of one roll, and what its filter leaves of a table.

use num_traits::Zero;

use super::game::{Args, Counters, Game, Gives, Kind, Row, Table};
use super::q;
use super::sequence::numbers::{CERTAIN, chance_units};
use super::shares::Share;

#[derive(Clone, Debug, Default)]
pub struct Setup {
    pub args: Args,
    /// `None` rolls without pity.
    pub counters: Option<Counters>,
    /// The items that a filter refuses.
    pub refused: Vec<String>,
    /// Whether chances may grow into what the filter takes out.
    pub rescales: bool,
}

impl Setup {
    /// Each row's share, where a row that the filter takes out is not in its table.
    pub fn shares(&self, game: &Game, table: &Table, args: Args) -> Vec<Share> {
        let share =
            |row| if self.takes_out(game, row, args) { Share::Out } else { row.share(args) };
        let shares: Vec<_> = table.rows.iter().map(share).collect();
        let can_miss = || {
            let units = shares.iter().map(|share| chance_units(share, CERTAIN));
            !shares.iter().any(Share::absorbs) && units.sum::<u128>() < CERTAIN
        };
        if !(self.rescales && table.kind == Kind::OneOf && can_miss()) {
            return shares;
        }
        let as_weight = |share| match share {
            Share::Chance(chance) => Share::Weight(chance * q(1i128 << 126, table.weight_scale())),
            share => share,
        };
        shares.into_iter().map(as_weight).collect()
    }

    /// The shares that `unique` goes by to tell whether chances grow.
    pub fn claims(&self, game: &Game, table: &Table, args: Args) -> Vec<Share> {
        if self.rescales { self.shares(game, table, args) } else { table.shares(args) }
    }

    /// Whether the row could have been drawn, and the filter leaves it nothing to give.
    pub fn takes_out(&self, game: &Game, row: &Row, args: Args) -> bool {
        !self.refused.is_empty() && !self.keeps(game, row, args) && self.can_draw(row, args)
    }

    /// Whether the row could be drawn, but `unique items` has `taken` the groups of all that it gives.
    pub fn is_spent(&self, game: &Game, row: &Row, args: Args, taken: &[String]) -> bool {
        let is_in_play = |row, args| self.can_draw(row, args) && !self.takes_out(game, row, args);
        is_in_play(row, args)
            && match &row.gives {
                Gives::Table(target, _) => {
                    let (table, args) = game.enter(target, args);
                    let mut rows = table.rows.iter().filter(|row| is_in_play(row, args));
                    rows.all(|row| self.is_spent(game, row, args, taken))
                }
                Gives::Nothing | Gives::Item(_) => {
                    row.group().is_some_and(|it| taken.contains(&it))
                }
            }
    }

    /// The [claims](Self::claims) and the shares of a table without the rows that `is_out`.
    pub fn without(
        &self,
        game: &Game,
        table: &Table,
        args: Args,
        is_out: impl Fn(&Row) -> bool,
    ) -> [Vec<Share>; 2] {
        [self.claims(game, table, args), self.shares(game, table, args)].map(|shares| {
            let left = |(row, share)| if is_out(row) { Share::Out } else { share };
            table.rows.iter().zip(shares).map(left).collect()
        })
    }

    pub fn can_draw(&self, row: &Row, args: Args) -> bool {
        match row.share(args) {
            Share::Out => false,
            Share::Weight(odds) | Share::Chance(odds) => {
                !odds.is_zero() || row.pity.is_some() && self.counters.is_some()
            }
            Share::Rest => true,
        }
    }

    fn keeps(&self, game: &Game, row: &Row, args: Args) -> bool {
        match &row.gives {
            Gives::Nothing => true,
            Gives::Item(_) => !self.refused.contains(&row.item().unwrap()),
            Gives::Table(target, _) => {
                let (table, args) = game.enter(target, args);
                let mut rows = table.rows.iter().filter(|row| self.can_draw(row, args)).peekable();
                rows.peek().is_none() || rows.any(|row| self.keeps(game, row, args))
            }
        }
    }
}
