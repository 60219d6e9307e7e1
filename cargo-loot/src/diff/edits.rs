//! The edits between two versions, from their models.

use std::collections::BTreeSet;
use std::ops::Range;

use loot_compiler::model::Row;
use loot_compiler::quoted;

use super::matching::{Matching, Version};
use super::parts::{Part, Reader, What};
use super::versions::Versions;
use crate::answers::words;
use crate::game::TableRef;
use crate::output::counted;

/// A named or inline table, or one of its rows.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Site {
    pub table: TableRef,
    pub row: Option<usize>,
}

pub struct Edit<'a> {
    /// The named table that it is in.
    pub pair: usize,
    /// The entries from that table down to the one that is edited. Empty for the table itself.
    pub path: Vec<&'a str>,
    /// The entry's guard, where that tells it from other rows of its name.
    pub guard: Option<String>,
    pub what: What,
    pub old: Option<String>,
    pub new: Option<String>,
    /// What it does that no figure shows.
    pub notes: Vec<String>,
    /// Where it is in each version.
    pub sites: [Option<Site>; 2],
}

/// The edits to the tables of these pairs, in the order of the new version.
pub fn of<'a>(versions: &'a Versions<'a>, pairs: &BTreeSet<usize>) -> Vec<Edit<'a>> {
    let mut comparison = Comparison { versions, pair: 0, path: Vec::new(), edits: Vec::new() };
    for &pair in pairs {
        comparison.pair = pair;
        comparison.named_tables();
    }
    comparison.edits
}

struct Comparison<'a> {
    versions: &'a Versions<'a>,
    pair: usize,
    path: Vec<&'a str>,
    edits: Vec<Edit<'a>>,
}

impl<'a> Comparison<'a> {
    fn named_tables(&mut self) {
        let Some([old, new]) = self.versions.both(self.pair) else { return self.lone_table() };
        if old.name != new.name {
            let sites = [old, new].map(|named| Some(Site { table: named.id, row: None }));
            self.add(What::Name, [old, new].map(|named| Some(named.name.clone())), sites);
        }
        self.tables([
            Reader::new(self.versions, Version::Old, old.id),
            Reader::new(self.versions, Version::New, new.id),
        ]);
    }

    fn lone_table(&mut self) {
        for version in Version::BOTH {
            // The other version may well have a table that it merely does not roll.
            let named = self.versions.pairs[self.pair].tables[version as usize];
            if let Some(named) = named.filter(|named| named.is_asked_for) {
                let table = Reader::new(self.versions, version, named.id);
                let counters = counters_in(table, table.rows());
                self.add_lone(
                    version,
                    outline(table),
                    Site { table: named.id, row: None },
                    &counters,
                );
            }
        }
    }

    fn tables(&mut self, tables: [Reader<'a>; 2]) {
        let sites = tables.map(|table| Some(Site { table: table.id, row: None }));
        self.parts(tables.map(Reader::table_parts), sites);
        let matching = match_rows(tables);
        for old in (0..matching.new_of.len()).filter(|&old| matching.new_of[old].is_none()) {
            self.lone_row(Version::Old, tables[0], old);
        }
        for (new, is_moved) in matching.moved().into_iter().enumerate() {
            match matching.old_of[new] {
                Some(old) => self.rows(tables, [old, new], is_moved),
                None => self.lone_row(Version::New, tables[1], new),
            }
        }
    }

    fn lone_row(&mut self, version: Version, table: Reader<'a>, at: usize) {
        let row = &table.rows()[at];
        self.path.push(&row.name.text);
        let site = Site { table: table.id, row: Some(at) };
        let counters = counters_in(table, std::slice::from_ref(row));
        self.add_lone(version, described(table, row), site, &counters);
        self.path.pop();
    }

    fn rows(&mut self, tables: [Reader<'a>; 2], at: [usize; 2], is_moved: bool) {
        let [old, new] = [0, 1].map(|side| &tables[side].rows()[at[side]]);
        let sites = [0, 1].map(|side| Some(Site { table: tables[side].id, row: Some(at[side]) }));
        let first = self.edits.len();
        self.path.push(&new.name.text);
        if old.name.text != new.name.text {
            self.add(What::Name, [old, new].map(|row| Some(row.name.text.clone())), sites);
        }
        if is_moved {
            let note = words::effect_of_order(tables[1].table());
            let positions = at.map(|at| Some(format!("row {}", at + 1)));
            self.add(What::Position, positions, sites).notes.push(note.into());
        }
        self.parts([tables[0].row_parts(old), tables[1].row_parts(new)], sites);

        let has_twin = || tables[1].rows().iter().filter(|row| row.entry == new.entry).count() > 1;
        if self.edits.len() > first && has_twin() {
            let guard = tables[1].row_parts(new).into_iter().find(|part| part.what == What::Guard);
            for edit in self.edits[first..].iter_mut().filter(|edit| edit.what != What::Guard) {
                edit.guard = guard.as_ref().map(|guard| guard.shown.clone());
            }
        }
        let own_edits = first..self.edits.len();
        for what in [What::Target, What::Properties] {
            match [tables[0].inline(old, what), tables[1].inline(new, what)] {
                [Some(old), Some(new)] => self.tables([old, new]),
                [None, None] => {}
                [old, new] => self.describe_lone_inline(own_edits.clone(), what, old, new),
            }
        }
        self.path.pop();
    }

    /// Fills out the one among a row's `edits` that gave it an inline table or braces, or took them
    /// away.
    fn describe_lone_inline(
        &mut self,
        edits: Range<usize>,
        what: What,
        old: Option<Reader>,
        new: Option<Reader>,
    ) {
        let lost = old.map(|table| self.lost_counters(&counters_in(table, table.rows())));
        for edit in self.edits[edits].iter_mut().filter(|edit| edit.what == what) {
            edit.old = old.map(outline).or(edit.old.take());
            edit.new = new.map(outline).or(edit.new.take());
            edit.notes.extend(lost.iter().flatten().cloned());
        }
    }

    fn parts(&mut self, parts: [Vec<Part>; 2], sites: [Option<Site>; 2]) {
        let kinds: BTreeSet<What> = parts.iter().flatten().map(|part| part.what).collect();
        for what in kinds {
            let found = parts.each_ref().map(|parts| parts.iter().find(|part| part.what == what));
            let is_same = match found {
                [Some(old), Some(new)] => old.meaning == new.meaning,
                [Some(only), None] | [None, Some(only)] => only.is_implied,
                [None, None] => true,
            };
            if is_same {
                continue;
            }
            let note = match (what, found) {
                (What::PityCounter, [Some(old), Some(new)]) => {
                    Some(self.counter_note(&old.shown, &new.shown))
                }
                _ => None,
            };
            let shown = found.map(|part| Some(part?.shown.clone()));
            self.add(what, shown, sites).notes.extend(note);
        }
    }

    fn has_counter(&self, version: Version, counter: &str) -> bool {
        let mut models = self.versions.game(version).used_models();
        models.any(|model| model.counters.binary_search_by(|it| (**it).cmp(counter)).is_ok())
    }

    fn counter_note(&self, old: &str, new: &str) -> String {
        let fate = if self.has_counter(Version::Old, new) {
            format!("this entry will take over the saved counters of {}", quoted(new))
        } else {
            "saved counters will reset".into()
        };
        format!("{fate}: to keep its own, give its pity `counter = {old:?}`")
    }

    fn lost_counters(&self, counters: &BTreeSet<&str>) -> Vec<String> {
        let lost = counters.iter().filter(|counter| !self.has_counter(Version::New, counter));
        let note = |counter| {
            format!(
                "saved counters will reset: if the entry lives on elsewhere, give its pity `counter = {counter:?}`"
            )
        };
        lost.map(note).collect()
    }

    /// Notes a table or a row that only `version` has.
    fn add_lone(&mut self, version: Version, text: String, site: Site, counters: &BTreeSet<&str>) {
        match version {
            Version::Old => {
                let notes = self.lost_counters(counters);
                self.add(What::Removed, [Some(text), None], [Some(site), None]).notes = notes;
            }
            Version::New => _ = self.add(What::Added, [None, Some(text)], [None, Some(site)]),
        }
    }

    fn add(
        &mut self,
        what: What,
        text: [Option<String>; 2],
        sites: [Option<Site>; 2],
    ) -> &mut Edit<'a> {
        let ([old, new], at) = (text, self.edits.len());
        let (pair, path) = (self.pair, self.path.clone());
        self.edits.push(Edit { pair, path, guard: None, what, old, new, notes: Vec::new(), sites });
        &mut self.edits[at]
    }
}

/// Matches the surest rows first. A poor match makes the list of edits longer, never shorter.
pub fn match_rows(tables: [Reader<'_>; 2]) -> Matching {
    let rows = tables.map(Reader::rows);
    let digests: [Vec<u64>; 2] =
        tables.map(|table| table.rows().iter().map(|row| table.row_digest(row)).collect());
    let row = |version: Version, at: usize| &rows[version as usize][at];
    let name = |version, at| &row(version, at).name.text;
    let content = |version: Version, at: usize| digests[version as usize][at];

    let mut matching = Matching::new(rows[0].len(), rows[1].len());
    if rows[0].len() == rows[1].len() {
        matching.by(|version, at| Some((at, name(version, at), content(version, at))));
    }
    matching.by(|version, at| Some((name(version, at), content(version, at))));
    matching.by(|version, at| Some((name(version, at), &row(version, at).guard)));
    matching.by(|version, at| Some(name(version, at)));

    // The rest were renamed if they stand in the same place, or hold more than an item.
    let gaps = matching.gaps();
    let gap = |version: Version, at: usize| gaps[version as usize][at];
    let is_elaborate = |version: Version, at| {
        let row = row(version, at);
        row.pity.is_some() || row.written_tables().next().is_some()
    };
    matching.by(|version, at| Some((gap(version, at), content(version, at))));
    matching.by(|version, at| is_elaborate(version, at).then(|| content(version, at)));
    matching.by(|version, at| {
        is_elaborate(version, at).then(|| (gap(version, at), row(version, at).pity.is_some()))
    });
    matching
}

/// The counters of these rows, and of the tables written inside them.
fn counters_in<'a>(table: Reader<'a>, rows: &'a [Row]) -> BTreeSet<&'a str> {
    let mut counters = BTreeSet::new();
    for row in rows {
        counters.extend(row.pity.as_ref().map(|pity| pity.counter.as_str()));
        for inner in table.written_tables(row) {
            counters.extend(counters_in(inner, inner.rows()));
        }
    }
    counters
}

/// Like `odds 5, quantity 1..=3`.
fn described(table: Reader<'_>, row: &Row) -> String {
    let describe = |part: Part| match (part.what, table.inline(row, part.what)) {
        (What::Target, Some(inner)) => outline(inner),
        (What::Properties, Some(inner)) => format!("properties {}", outline(inner)),
        (what, _) => format!("{} {}", what.name(), part.shown),
    };
    let stated = table.row_parts(row).into_iter().filter(|part| !part.is_implied);
    stated.map(describe).collect::<Vec<_>>().join(", ")
}

/// Like `one_of with 2 rows (Sword, Shield)`.
fn outline(table: Reader<'_>) -> String {
    const NAMES: usize = 6;
    let (rows, parts) = (table.rows(), table.table_parts());
    let mut names: Vec<_> = rows.iter().take(NAMES).map(|row| row.name.text.as_str()).collect();
    names.extend((rows.len() > NAMES).then_some(".."));
    format!("{} with {} ({})", parts[0].shown, counted(rows.len(), "row"), names.join(", "))
}
