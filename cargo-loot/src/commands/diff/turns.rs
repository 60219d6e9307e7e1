//! The values of parameters at which the expressions that bear on an edit turn.

use std::collections::HashMap;
use std::rc::Rc;

use super::edits::Site;
use super::matching::Version;
use super::reach::Reach;
use super::versions::Versions;
use crate::formula::rolled_target;
use crate::game::TableRef;
use crate::turns::{Solver, Turns};

/// Which rows to take the values from.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Focus {
    /// The edited rows, and those that lead to them.
    Edits,
    Everything,
}

pub struct Finder<'a> {
    versions: &'a Versions,
    known: HashMap<(Version, TableRef, Focus), Option<Rc<Turns>>>,
}

impl<'a> Finder<'a> {
    pub fn new(versions: &'a Versions) -> Self {
        Self { versions, known: HashMap::new() }
    }

    /// The values from a table's own rows, and those that give the tables beneath it theirs.
    /// `None` if no row is in focus.
    pub fn turns(
        &mut self,
        reach: &Reach<'_>,
        version: Version,
        place: TableRef,
        focus: Focus,
    ) -> Option<Rc<Turns>> {
        if let Some(turns) = self.known.get(&(version, place, focus)) {
            return turns.clone();
        }
        let side = self.versions.side(version);
        let params = side.models.params(place);
        let mut solver = Solver::new(params);
        let is_edited = |row| reach.is_edited(version, Site { table: place, row });
        let mut is_in_focus = is_edited(None);
        for (at, row) in side.models.table(place).rows.iter().enumerate() {
            let target = rolled_target(row);
            let target = target.as_deref();
            let inner = target.and_then(|target| side.models.target(place, target));
            // New arguments or a new target can matter to any row beneath.
            let focus = if is_edited(Some(at)) { Focus::Everything } else { focus };
            let below = inner.and_then(|inner| self.turns(reach, version, inner, focus));
            if below.is_none() && focus == Focus::Edits {
                continue;
            }
            is_in_focus = true;
            solver.row(row);
            if let (Some(target), Some(inner), Some(below)) = (target, inner, below) {
                solver.carry_up(target, side.models.params(inner), &below);
            }
        }
        let turns = is_in_focus.then(|| Rc::new(solver.finish()));
        self.known.insert((version, place, focus), turns.clone());
        turns
    }
}
