//! How the properties of a table's stacks moved. They are in no list of odds, so each pair of
//! braces that a roll can reach is analysed as a table of its own.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use loot_compiler::model::{Gives, ParamKind, Row};
use loot_runtime::handle::Source;
use loot_table::odds::{OddsError, Rate};

use super::change::ItemChange;
use super::edits::match_rows;
use super::matching::{Matching, Version};
use super::parts::Reader;
use crate::formula::{can_drop, passed, rolled_target, variant_code};

use super::side::Side;
use super::versions::Versions;
use crate::arguments::{Analyst, OTHER_VARIANT, Setting, Value};
use crate::game::TableRef;

/// How one property moved, for each stack of the entry that has it.
pub struct PropertyChange {
    /// The entries from the table down to the one with the braces.
    pub path: Vec<&'static str>,
    pub change: ItemChange,
}

/// A table at some arguments.
type Call = (TableRef, Vec<i64>);

pub struct Comparer<'a> {
    versions: &'a Versions,
    leads_to_edit: Vec<bool>,
    has_properties: bool,
    matchings: HashMap<[TableRef; 2], Rc<Matching>>,
    analysts: [Analyst<'static>; 2],
}

/// One walk down both versions of a table, row beside row.
#[derive(Default)]
struct Walk {
    path: Vec<&'static str>,
    /// What many paths lead to is listed under the first.
    seen: HashSet<[Call; 2]>,
    changes: Vec<PropertyChange>,
}

impl<'a> Comparer<'a> {
    pub fn new(versions: &'a Versions, leads_to_edit: Vec<bool>) -> Self {
        let has_properties = versions.old.has_properties() || versions.new.has_properties();
        let (matchings, analysts) = Default::default();
        Self { versions, leads_to_edit, has_properties, matchings, analysts }
    }

    /// The changes beneath the two versions of a table, largest first.
    pub fn changes(&mut self, calls: [Call; 2]) -> Result<Vec<PropertyChange>, OddsError> {
        let mut walk = Walk::default();
        if self.has_properties {
            self.tables(calls, &mut walk)?;
        }
        walk.changes.sort_by_key(|found| std::cmp::Reverse(found.change.largest().size()));
        Ok(walk.changes)
    }

    fn tables(&mut self, calls: [Call; 2], walk: &mut Walk) -> Result<(), OddsError> {
        let sides = Version::BOTH.map(|version| self.versions.side(version));
        let places = [calls[0].0, calls[1].0];
        let pairs = [0, 1].map(|at| sides[at].pair_of.get(&places[at]));
        let is_untouched = pairs[0] == pairs[1]
            && pairs[0].is_some_and(|&pair| !self.leads_to_edit[pair])
            && calls[0].1 == calls[1].1;
        if is_untouched || !walk.seen.insert(calls.clone()) {
            return Ok(());
        }
        let readers = [0, 1].map(|at| Reader {
            side: sides[at],
            place: places[at],
            params: sides[at].models.params(places[at]),
        });
        let matching = self.matchings.entry(places).or_insert_with(|| match_rows(readers).into());
        for (new, old) in Rc::clone(matching).old_of.iter().enumerate() {
            let Some(old) = *old else { continue };
            let rows = [&readers[0].rows()[old], &readers[1].rows()[new]];
            if [0, 1].into_iter().all(|at| can_drop(rows[at], &calls[at].1)) {
                walk.path.push(&rows[1].name.text);
                self.rows(rows, [0, 1].map(|at| inner(sides[at], &calls[at], rows[at])), walk)?;
                walk.path.pop();
            }
        }
        Ok(())
    }

    fn rows(
        &mut self,
        rows: [&Row; 2],
        inner: [Option<Call>; 2],
        walk: &mut Walk,
    ) -> Result<(), OddsError> {
        if rows.iter().all(|row| matches!(row.gives, Gives::Item(_))) {
            let old = self.rates(Version::Old, inner[0].as_ref())?;
            let new = self.rates(Version::New, inner[1].as_ref())?;
            let changes = ItemChange::between([&old, &new]).into_iter();
            let path = &walk.path;
            walk.changes
                .extend(changes.map(|change| PropertyChange { path: path.clone(), change }));
        }
        match inner {
            [Some(old), Some(new)] => self.tables([old, new], walk),
            _ => Ok(()),
        }
    }

    /// The figures of what one pair of braces gives.
    fn rates(&mut self, version: Version, braces: Option<&Call>) -> Result<Vec<Rate>, OddsError> {
        let side = self.versions.side(version);
        let Some(&(place, ref args)) = braces else { return Ok(Vec::new()) };
        let owner = side.pair_of[&place.sibling(side.models.table(place).owner)];
        let handle = self.versions.named(owner, version).and_then(|named| named.handle);
        let Some(handle) = handle else { return Ok(Vec::new()) };
        let settings = side.models.params(place).iter().zip(args).map(|(param, &arg)| {
            let value = match &param.kind {
                ParamKind::Integer(..) | ParamKind::Invalid => Value::Integer(arg),
                ParamKind::Bool => Value::Bool(arg != 0),
                ParamKind::Enum(tested) => {
                    let mut names = tested.iter().map(|variant| variant.text.as_str());
                    let name = names.find(|name| variant_code(name) == arg);
                    Value::Variant(name.unwrap_or(OTHER_VARIANT).into())
                }
            };
            Setting { name: param.name.text.clone(), value }
        });
        let table = Source::of(handle).0.table(place.index as u32);
        let odds = self.analysts[version as usize].odds(table, &settings.collect::<Vec<_>>(), true);
        Ok(odds.items()?.into_iter().collect())
    }
}

/// The table that a row of `call` rolls, for its drops or for its properties.
fn inner(side: &Side, (place, args): &Call, row: &Row) -> Option<Call> {
    let target = rolled_target(row)?;
    let inner = side.models.target(*place, &target)?;
    Some((inner, passed(&target, args, side.models.params(inner))))
}
