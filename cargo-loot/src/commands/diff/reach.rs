//! Which edits a roll meets at given arguments. This is far cheaper to tell than any odds.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::rc::Rc;

use loot_compiler::model::{Amount, Gives, Kind, Odds, Row, Target};

use super::edits::{Edit, Site};
use super::matching::Version;
use super::parts::What;
use super::versions::Versions;
use crate::formula::{
    Drawn, can_drop, digest, digest_at, is_certain, passed, rolled_target, value,
};
use crate::game::TableRef;

/// How many answers are remembered from one table to the next.
const REMEMBERED: usize = 200_000;

/// For each edit that a roll meets, a digest of how it stands there.
type Met = Rc<BTreeMap<usize, u64>>;

pub struct Reach<'a> {
    versions: &'a Versions,
    edits: &'a [Edit],
    at_site: HashMap<(Version, Site), Vec<usize>>,
    /// Whether each pair has an edit, or rolls one that has.
    pub leads_to_edit: Vec<bool>,
    known: HashMap<(Version, TableRef, Vec<i64>), Met>,
    steps_left: usize,
}

impl<'a> Reach<'a> {
    pub fn new(versions: &'a Versions, edits: &'a [Edit]) -> Self {
        let mut at_site: HashMap<_, Vec<usize>> = HashMap::new();
        for (number, edit) in edits.iter().enumerate() {
            for (version, site) in Version::BOTH.into_iter().zip(edit.sites) {
                site.into_iter()
                    .for_each(|site| at_site.entry((version, site)).or_default().push(number));
            }
        }
        let mut rolled_by = vec![Vec::new(); versions.pairs.len()];
        for (outer, pair) in versions.pairs.iter().enumerate() {
            pair.rolls.iter().for_each(|&inner| rolled_by[inner].push(outer));
        }
        let mut leads_to_edit = vec![false; versions.pairs.len()];
        let mut waiting: Vec<usize> = edits.iter().map(|edit| edit.pair).collect();
        while let Some(pair) = waiting.pop() {
            if !std::mem::replace(&mut leads_to_edit[pair], true) {
                waiting.extend(&rolled_by[pair]);
            }
        }
        Self { versions, edits, at_site, leads_to_edit, known: HashMap::new(), steps_left: 0 }
    }

    pub fn is_edited(&self, version: Version, site: Site) -> bool {
        self.at_site.contains_key(&(version, site))
    }

    /// The edits to a table, and to those that it rolls at any depth.
    pub fn edits_beneath(&self, pair: usize) -> BTreeSet<usize> {
        let pairs = self.versions.rolled_by(&[pair]);
        (0..self.edits.len()).filter(|&edit| pairs.contains(&self.edits[edit].pair)).collect()
    }

    /// Starts on a table, which may take this many steps.
    pub fn allow(&mut self, steps: usize) {
        self.steps_left = steps;
        if self.known.len() > REMEMBERED {
            self.known.clear();
        }
    }

    /// The edits that stand differently in the two versions of a table at these arguments. No
    /// other can move its figures. `None` once the steps have run out.
    pub fn live(&mut self, places: [TableRef; 2], args: [Vec<i64>; 2]) -> Option<BTreeSet<usize>> {
        let [old_args, new_args] = args;
        let old = self.met(Version::Old, places[0], old_args)?;
        let new = self.met(Version::New, places[1], new_args)?;
        let edits = old.keys().chain(new.keys()).copied();
        Some(edits.filter(|edit| old.get(edit) != new.get(edit)).collect())
    }

    fn met(&mut self, version: Version, place: TableRef, args: Vec<i64>) -> Option<Met> {
        let side = self.versions.side(version);
        if side.pair_of.get(&place).is_some_and(|&pair| !self.leads_to_edit[pair]) {
            return Some(Met::default());
        }
        let key = (version, place, args);
        if let Some(met) = self.known.get(&key) {
            return Some(Rc::clone(met));
        }
        let (args, rows) = (&key.2, &side.models.table(place).rows);
        self.steps_left = self.steps_left.checked_sub(1 + rows.len())?;
        let mut met = BTreeMap::new();
        self.meet(version, Site { table: place, row: None }, args, &mut met);
        let tried = match side.models.table(place).kind {
            Kind::One | Kind::All => None,
            Kind::First => rows.iter().position(|row| is_certain(row, args)),
        };
        let tried = rows.iter().enumerate().take(tried.map_or(rows.len(), |last| last + 1));
        for (at, row) in tried.filter(|(_, row)| can_drop(row, args)) {
            self.meet(version, Site { table: place, row: Some(at) }, args, &mut met);
            let Some(target) = rolled_target(row) else { continue };
            let Some(inner) = side.models.target(place, &target) else { continue };
            let below =
                self.met(version, inner, passed(&target, args, side.models.params(inner)))?;
            self.steps_left = self.steps_left.checked_sub(below.len() / 8)?;
            below.iter().for_each(|(&edit, &state)| add(&mut met, edit, state));
        }
        Some(Rc::clone(self.known.entry(key).or_insert(Rc::new(met))))
    }

    fn meet(&self, version: Version, site: Site, args: &[i64], met: &mut BTreeMap<usize, u64>) {
        let row = site.row.map(|at| &self.versions.side(version).models.table(site.table).rows[at]);
        for &edit in self.at_site.get(&(version, site)).into_iter().flatten() {
            // An edit that is not to an expression tells the versions apart wherever it is met.
            let state = row.and_then(|row| evaluated(self.edits[edit].what, row, args));
            add(met, edit, digest((args, state.ok_or(version))));
        }
    }
}

fn add(met: &mut BTreeMap<usize, u64>, edit: usize, state: u64) {
    let total = met.entry(edit).or_default();
    *total = total.wrapping_add(state);
}

/// A digest of one part of a row at these arguments, if it is a part that depends on them.
fn evaluated(what: What, row: &Row, args: &[i64]) -> Option<u64> {
    let amount = |amount: Option<&Amount>| match Drawn::of(amount) {
        Drawn::Between(ends) => digest(ends.map(|end| value(&end, args))),
        Drawn::Formula(formula) => digest_at(formula, args),
    };
    Some(match (what, &row.odds, &row.gives) {
        // The row is only met where its guard holds.
        (What::Guard, ..) => 0,
        (What::Odds, Odds::WeightOf(weight, places), _) => digest((value(weight, args), places)),
        (What::Odds, Odds::ChanceOf(top, bottom, _), _) => {
            digest([top, bottom].map(|end| value(end, args)))
        }
        (What::Quantity, _, Gives::Item(quantity)) => amount(quantity.as_ref()),
        (What::Rolls, ..) => amount(row.rolls().map(|rolls| &rolls.count)),
        (What::Arguments, _, Gives::Nested(nest)) => match &nest.target {
            Target::Linked(_, given) => {
                digest(given.iter().map(|arg| value(&arg.value, args)).collect::<Vec<_>>())
            }
            target => digest(passed(target, args, &[])),
        },
        _ => return None,
    })
}
