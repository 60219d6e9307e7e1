//! Works out which rows a filter leaves with something to give.
//!
//! It looks ahead without drawing, so no branch is ever begun and abandoned. Verdicts on tables
//! are remembered, since the paths through shared tables can be exponentially many.

use core::cell::{Cell, RefCell};

use super::Source;
use crate::bits::{Bits, with_bits};
use crate::pick::{Pick, Share};
use crate::plan::{Frame, Gives, MAX_PARAMS, Plan, Row};

/// How many verdicts that depend on arguments or on another plan one roll may work out.
pub(super) const WORK_LIMIT: u32 = 1 << 20;

const RECENT: usize = 64;

/// A table with arguments, or of another plan.
#[derive(Clone, Copy, PartialEq)]
struct Call {
    plan: *const u8,
    table: u32,
    args: Frame,
}

impl Call {
    fn slot(&self) -> usize {
        let mix = |hash: u64, &arg: &i64| (hash ^ arg as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        (self.args.iter().fold(self.table.into(), mix) >> 32) as usize % RECENT
    }
}

type Recent = [Option<(Call, bool)>; RECENT];

pub(super) struct Filter<'a, I> {
    keep: &'a dyn Fn(&I) -> bool,
    with_pity: bool,
    home: *const u8,
    /// For each table of the home plan without parameters: "judged", then "has something left".
    verdicts: Bits<'a>,
    recent: &'a RefCell<Option<Recent>>,
    work: Cell<u32>,
}

impl<I> Filter<'_, I> {
    /// Lends `body` a filter for one roll. False if it passed the work limit.
    #[inline(never)]
    pub(super) fn run(
        home: &Plan<'_>,
        keep: &dyn Fn(&I) -> bool,
        with_pity: bool,
        body: &mut dyn FnMut(&Filter<'_, I>),
    ) -> bool {
        let mut work = 0;
        let recent = &RefCell::new(None);
        with_bits(2 * home.header().tables as usize, &mut |verdicts| {
            let home = home.bytes.as_ptr();
            let filter = Filter { keep, with_pity, home, verdicts, recent, work: Cell::new(0) };
            body(&filter);
            work = filter.work.get();
        });
        work < WORK_LIMIT
    }

    /// The row's share, or `Out` if the filter leaves it nothing to give.
    pub(super) fn amend(
        &self,
        source: &Source<'_, I>,
        row: &Row,
        share: Share,
        args: &[i64],
    ) -> Share {
        if self.in_play(row, share) && !self.keeps(source, row, args) { Share::Out } else { share }
    }

    /// Whether a pick keeps all its rows, flattened ones included.
    pub(super) fn leaves_whole(&self, source: &Source<'_, I>, pick: &Pick<'_>) -> bool {
        self.rows_in_play(pick).all(|row| match row.gives {
            Gives::Flattened(table) => {
                self.leaves_whole(source, &Pick::new(pick.plan, table, pick.args))
            }
            _ => self.keeps(source, &row, pick.args),
        })
    }

    fn in_play(&self, row: &Row, share: Share) -> bool {
        share.is_possible() || self.with_pity && row.pity && share != Share::Out
    }

    fn rows_in_play(&self, pick: &Pick<'_>) -> impl Iterator<Item = Row> {
        pick.rows().filter(|row| self.in_play(row, pick.written(row)))
    }

    fn keeps(&self, source: &Source<'_, I>, row: &Row, args: &[i64]) -> bool {
        match row.gives {
            Gives::Nothing => true,
            Gives::Item(..) | Gives::ItemOf(..) => (self.keep)(&source.make(row.name)),
            Gives::Flattened(table) => self.keeps_table(source, table, args),
            Gives::Nested(nest) => {
                let target = source.plan.get(nest).target;
                source.enter(target, args, |source, table, args| {
                    self.keeps_table(source, table, args)
                })
            }
        }
    }

    fn keeps_table(&self, source: &Source<'_, I>, table: u32, args: &[i64]) -> bool {
        let pick = Pick::new(&source.plan, table, args);
        let judge = || {
            // A roll-all table that its own guards emptied was not emptied by the filter.
            let mut rows = self.rows_in_play(&pick).peekable();
            rows.peek().is_none() || rows.any(|row| self.keeps(source, &row, args))
        };
        let plan = source.plan.bytes.as_ptr();
        let params = pick.table.params.len();
        if plan == self.home && params == 0 {
            let (judged, kept) = (2 * table as usize, 2 * table as usize + 1);
            if !self.verdicts.contains(judged) && judge() {
                self.verdicts.insert(kept);
            }
            self.verdicts.insert(judged);
            return self.verdicts.contains(kept);
        }

        let mut call = Call { plan, table, args: [0; MAX_PARAMS] };
        call.args[..params].copy_from_slice(&args[..params]);
        let known = self.recent.borrow().as_ref().and_then(|recent| recent[call.slot()]);
        match known {
            Some((known, kept)) if known == call => kept,
            _ if self.work.get() == WORK_LIMIT => false,
            _ => {
                self.work.set(self.work.get() + 1);
                let kept = judge();
                self.remember(call, kept);
                kept
            }
        }
    }

    /// Out of line, to keep the array out of every frame of the recursion.
    #[inline(never)]
    fn remember(&self, call: Call, kept: bool) {
        let mut recent = self.recent.borrow_mut();
        recent.get_or_insert([None; RECENT])[call.slot()] = Some((call, kept));
    }
}
