//! Carries breakpoints up from the tables that a table rolls.

use std::collections::HashMap;
use std::hash::Hash;

use super::{Breakpoints, Detail, Solver};
use crate::model::{Expr, Gives, Nest, Param, Row, Table, Target};

/// The tables of one model, or of several that link to each other.
pub trait Tables {
    /// Names one table, which may be inline.
    type Id: Copy + Eq + Hash;

    /// The table itself.
    fn table(&self, id: Self::Id) -> &Table;

    /// The parameters that its expressions see.
    fn params(&self, id: Self::Id) -> &[Param];

    /// The table that one of its rows rolls, and that row's braces.
    fn beneath(&self, id: Self::Id, row: &Row) -> [Option<Self::Id>; 2];
}

/// Tells whether a table, or with a position one of its rows, is of interest.
type Marks<'a, Id> = &'a dyn Fn(Id, Option<usize>) -> bool;

/// Finds the breakpoints of tables, and remembers them.
pub struct Finder<'a, T: Tables> {
    tables: &'a T,
    /// By the table, and whether only marked rows count.
    known: HashMap<(T::Id, bool), Option<Breakpoints>>,
}

impl<'a, T: Tables> Finder<'a, T> {
    /// The tables that are asked about must not lead back to themselves.
    pub fn new(tables: &'a T) -> Self {
        Self { tables, known: HashMap::new() }
    }

    /// The breakpoints of a table's own rows, and of all that it rolls.
    pub fn all(&mut self, id: T::Id) -> Breakpoints {
        self.find(id, None).unwrap_or_default()
    }

    /// Only those of the marked rows, of the rows that lead to a mark, and of all that lies beneath
    /// a marked row. `None` if the table leads to no mark. The marks must be the same each time.
    pub fn marked(&mut self, id: T::Id, marks: Marks<'_, T::Id>) -> Option<Breakpoints> {
        self.find(id, Some(marks))
    }

    fn find(&mut self, id: T::Id, marks: Option<Marks<'_, T::Id>>) -> Option<Breakpoints> {
        let (tables, key) = (self.tables, (id, marks.is_some()));
        if marks.is_none() && tables.params(id).is_empty() {
            return Some(Vec::new());
        } else if let Some(known) = self.known.get(&key) {
            return known.clone();
        }
        let mut solver = Solver::new(tables.params(id), Detail::Everything);
        let mut has_mark = marks.is_none_or(|is_marked| is_marked(id, None));
        for (at, row) in tables.table(id).rows.iter().enumerate() {
            let marks = marks.filter(|is_marked| !is_marked(id, Some(at)));
            let [rolled, braces] =
                tables.beneath(id, row).map(|inner| Some((inner?, self.find(inner?, marks)?)));
            if marks.is_some() && rolled.is_none() && braces.is_none() {
                continue;
            }
            has_mark = true;
            solver.add_row(row);
            for (beneath, gives) in [(rolled, Some(&row.gives)), (braces, None)] {
                if let Some((inner, breakpoints)) = beneath {
                    carry_up(&mut solver, gives, tables.params(inner), &breakpoints);
                }
            }
        }
        self.known.entry(key).or_insert(has_mark.then(|| solver.finish())).clone()
    }
}

/// Adds the values at which a row passes their `breakpoints` to the `params` of the table that it
/// `gives`, or else of its braces.
fn carry_up(
    solver: &mut Solver<'_>,
    gives: Option<&Gives>,
    params: &[Param],
    breakpoints: &Breakpoints,
) {
    for (at, (param, breakpoints)) in params.iter().zip(breakpoints).enumerate() {
        let arg = match gives {
            Some(Gives::Nested(Nest { target: Target::Named(_, args), .. })) => {
                args[at].unclamped(param)
            }
            Some(Gives::Nested(Nest { target: Target::Linked(_, args), .. })) => &args[at].value,
            // Inline tables and braces see the parameters around them.
            _ => &Expr::Param(at),
        };
        solver.add_argument(arg, breakpoints);
    }
}
