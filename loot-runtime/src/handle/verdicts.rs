//! What a filter has found out about tables during one roll. The paths through shared tables can
//! be exponentially many, so it must remember.

use core::cell::{Cell, RefCell};

use crate::bits::{LazyBits, with_bits};
use crate::plan::{Frame, MAX_PARAMS, Plan, PlanId};

/// How many verdicts that depend on arguments or on another plan one roll may work out.
pub(super) const WORK_LIMIT: u32 = 1 << 20;

const RECENT: usize = 64;

/// A table with arguments, or of another plan.
#[derive(Clone, Copy, PartialEq)]
struct Call {
    plan: PlanId,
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

/// Whether each table has something left.
pub(super) struct Verdicts<'a> {
    home: PlanId,
    /// For each table of the home plan without parameters: "judged", then "has something left".
    of_home: &'a dyn LazyBits,
    recent: &'a RefCell<Option<Recent>>,
    work: Cell<u32>,
}

impl Verdicts<'_> {
    /// Lends `body` an empty memory. False if it passed the work limit.
    #[inline(always)]
    pub(super) fn lend(home: &Plan<'_>, mut body: impl FnMut(&Verdicts<'_>)) -> bool {
        let mut work = 0;
        let recent = &RefCell::new(None);
        with_bits(2 * home.header().tables as usize, &mut |of_home| {
            let verdicts = Verdicts { home: home.id(), of_home, recent, work: Cell::new(0) };
            body(&verdicts);
            work = verdicts.work.get();
        });
        work < WORK_LIMIT
    }

    /// The verdict on a table with these arguments, which `judge` works out if it is not known.
    pub(super) fn of(
        &self,
        plan: PlanId,
        table: u32,
        args: &[i64],
        judge: &dyn Fn() -> bool,
    ) -> bool {
        if plan == self.home && args.is_empty() {
            let (bits, judged, kept) =
                (self.of_home.bits(), 2 * table as usize, 2 * table as usize + 1);
            if !bits.contains(judged) && judge() {
                bits.insert(kept);
            }
            bits.insert(judged);
            return bits.contains(kept);
        }

        let mut call = Call { plan, table, args: [0; MAX_PARAMS] };
        call.args[..args.len()].copy_from_slice(args);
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
