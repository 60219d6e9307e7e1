//! The review for a reader: every edit, then the effects, summed up if there are many.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use loot_compiler::grouped;
use loot_odds::text;

use crate::arguments;
use crate::cli::Diff;
use crate::diff::{
    Edit, Effect, ItemChange, PityChange, PropertyChange, Review, Shift, What, WorthChange, Worths,
};
use crate::error::Result;
use crate::output::{Output, counted};
use crate::render::document::{Document, LastColumn, headed};
use crate::render::worth as values;

/// Effects that take no more lines than this are printed in full.
const FULL_LINES: usize = 60;
/// Past that, how many rows a table of figures has.
const ROWS: usize = 8;
/// And how many effects are printed on tables that have no edit of their own.
const INDIRECT: usize = 3;

pub fn print(review: &Review<'_>, command: &Diff, out: &mut Output) -> Result {
    let lines = |effect: &Effect<'_>| 3 + effect.count();
    let is_short = review.effects.found.iter().map(lines).sum::<usize>() <= FULL_LINES;
    let is_full = is_short || command.full || command.table.is_some();
    let rows = if is_full { usize::MAX } else { ROWS };
    let document = Document { out, as_markdown: command.markdown };
    let mut printer = Printer { review, document, rows, is_cut: false };
    printer.edits()?;
    review.effects.worths.iter().try_for_each(|worths| printer.worths(worths))?;
    printer.effects(if is_full { usize::MAX } else { INDIRECT })?;
    printer.unknown()?;
    if printer.is_cut {
        out.line("`--full` prints every effect, and `--table` those on one table.\n")?;
    }
    out.line(format_args!(
        "{} of {} changed",
        grouped(review.changed),
        counted(review.compared, "table")
    ))
}

struct Printer<'a> {
    review: &'a Review<'a>,
    document: Document<'a>,
    /// The most rows in a table of figures.
    rows: usize,
    /// Whether anything was left out.
    is_cut: bool,
}

impl Printer<'_> {
    /// Prints the first rows of a table of figures, and counts the others.
    fn figures(
        &mut self,
        heading: &[&str],
        rows: impl ExactSizeIterator<Item = Vec<String>>,
        noun: &str,
    ) -> Result {
        if rows.len() == 0 {
            return Ok(());
        }
        let left_out = rows.len().saturating_sub(self.rows);
        self.document.columns(headed(heading, rows.take(self.rows)), LastColumn::Mixed)?;
        if left_out > 0 {
            self.is_cut = true;
            let gap = if self.document.as_markdown { "\n" } else { "" };
            self.document
                .out
                .line(format_args!("{gap}and {} that moved no more", counted(left_out, noun)))?;
        }
        self.document.out.line("")
    }

    fn edits(&mut self) -> Result {
        let Review { edits, versions, .. } = self.review;
        if !edits.is_empty() {
            self.document.section(&counted(edits.len(), "edit"))?;
        }
        let numbered: Vec<_> = edits.iter().enumerate().collect();
        for of_table in numbered.chunk_by(|(_, one), (_, next)| one.pair == next.pair) {
            let pair = of_table[0].1.pair;
            self.document.subheading(versions.label(pair), "")?;
            for &(number, edit) in of_table {
                self.document.point(0, &sentence(edit))?;
                edit.notes.iter().try_for_each(|note| self.document.point(1, note))?;
                if self.review.has_effect(number) == Some(false) {
                    let takes_arguments =
                        versions.pairs[pair].params.iter().any(|it| !it.is_empty());
                    let scope = if takes_arguments { " at the arguments tried" } else { "" };
                    self.document.point(
                        1,
                        &format!("no effect found on a chance, a mean or a wait{scope}"),
                    )?;
                }
            }
            self.document.out.line("")?;
        }
        Ok(())
    }

    fn worths(&mut self, Worths { changes, unpriced, .. }: &Worths) -> Result {
        if self.review.edits.is_empty() {
            return Ok(());
        }
        self.document.section("Worth of a roll, largest change first")?;
        let row = |WorthChange { pair, args, mean, deviation }: &WorthChange| {
            let mut row = vec![format!("{}{}", self.review.versions.label(*pair), with(args))];
            row.extend(mean.texts(text::number));
            row.push(mean.relative());
            let unknown = || [None; 2].map(values::deviation);
            row.extend(deviation.map_or_else(unknown, |shift| shift.texts(text::number)));
            row
        };
        let rows: Vec<_> = changes.iter().map(row).collect();
        let heading =
            ["Table", "Old worth", "New worth", "Change", "Old deviation", "New deviation"];
        self.figures(&heading, rows.into_iter(), "more table")?;
        if changes.is_empty() {
            self.document.out.line("No change was found.\n")?;
        }
        let names: Vec<_> = unpriced.iter().map(|name| self.document.text(name)).collect();
        values::unpriced(&names)
            .map_or(Ok(()), |words| self.document.out.line(format_args!("{words}\n")))
    }

    /// Prints the effects on edited tables, and the largest `indirect` of the others.
    fn effects(&mut self, mut indirect: usize) -> Result {
        let Review { edits, effects, .. } = self.review;
        if !effects.found.is_empty() {
            self.document.section("Effects, largest first")?;
        }
        let edited: BTreeSet<usize> = edits.iter().map(|edit| edit.pair).collect();
        let mut others = Vec::new();
        for effect in &effects.found {
            if edited.contains(&effect.pair) {
                self.effect(effect)?;
            } else if indirect > 0 {
                indirect -= 1;
                self.effect(effect)?;
            } else {
                others.push(effect);
            }
        }
        if others.is_empty() { Ok(()) } else { self.summary(&others) }
    }

    fn effect(&mut self, effect: &Effect<'_>) -> Result {
        self.document.subheading(self.review.versions.label(effect.pair), &with(&effect.args))?;
        let mut heading =
            ["Item", "Old chance", "New chance", "Change", "Old mean", "New mean", "Mean change"];
        self.figures(&heading, effect.items.iter().map(item_row), "more item")?;
        heading[0] = "Property of a stack";
        self.figures(&heading, effect.properties.iter().map(property_row), "more row")?;
        let heading =
            ["Pity", "Old worst case", "New worst case", "Old mean wait", "New mean wait"];
        self.figures(&heading, effect.pity.iter().map(pity_row), "more wait")
    }

    /// Sums up effects by item.
    fn summary(&mut self, effects: &[&Effect<'_>]) -> Result {
        self.is_cut = true;
        let mut by_item: BTreeMap<String, Spread> = BTreeMap::new();
        for effect in effects {
            let items = effect.items.iter().map(|change| (change.item.into(), change));
            let properties = effect.properties.iter().map(|PropertyChange { path, change }| {
                (braced(&path[path.len() - 1..], change), change)
            });
            for (name, change) in items.chain(properties) {
                let shift = change.largest();
                let first = Spread { tables: BTreeSet::new(), least: shift, most: shift };
                by_item.entry(name).or_insert(first).add(effect.pair, shift);
            }
        }
        let mut spreads: Vec<_> = by_item.into_iter().collect();
        spreads.sort_by_key(|(_, spread)| Reverse(spread.most.size()));

        let tables = |effects: &mut dyn Iterator<Item = &&Effect<'_>>| {
            effects.map(|effect| effect.pair).collect::<BTreeSet<_>>().len()
        };
        let note = match tables(&mut effects.iter().filter(|effect| !effect.pity.is_empty())) {
            0 => String::new(),
            count => format!(" (a wait for pity moves in {})", grouped(count)),
        };
        self.document.subheading(
            &format!("In {}", counted(tables(&mut effects.iter()), "more table")),
            &note,
        )?;
        let rows = spreads.iter().map(|(item, Spread { tables, least, most })| {
            vec![item.clone(), grouped(tables.len()), least.relative(), most.relative()]
        });
        self.figures(&["Item", "Tables", "Least change", "Greatest change"], rows, "more item")
    }

    fn unknown(&mut self) -> Result {
        let Review { versions, effects, .. } = self.review;
        if effects.unknown.is_empty() {
            return Ok(());
        }
        self.document.section(&format!(
            "Effects not worked out for {}",
            counted(effects.unknown.len(), "table")
        ))?;
        for table in effects.unknown.iter().take(self.rows) {
            self.document.point(0, &format!("{}: {}", versions.label(table.pair), table.reason))?;
        }
        self.is_cut |= effects.unknown.len() > self.rows;
        self.document.out.line("")
    }
}

/// How one item moved over many tables.
struct Spread {
    tables: BTreeSet<usize>,
    least: Shift,
    most: Shift,
}

impl Spread {
    fn add(&mut self, pair: usize, shift: Shift) {
        self.tables.insert(pair);
        self.least = std::cmp::min_by_key(self.least, shift, |shift| shift.size());
        self.most = std::cmp::max_by_key(self.most, shift, |shift| shift.size());
    }
}

/// What follows a table's name to tell its arguments.
fn with(settings: &[arguments::Setting]) -> String {
    if settings.is_empty() {
        String::new()
    } else {
        format!(" with {}", arguments::listed(settings))
    }
}

/// Like `Rare.Sword: odds 3 -> 5`.
fn sentence(Edit { path, guard, what, old, new, .. }: &Edit<'_>) -> String {
    let subject = match (&path[..], guard) {
        ([], _) => "the table".into(),
        (_, None) => path.join("."),
        (_, Some(guard)) => format!("{} if {guard}", path.join(".")),
    };
    let [old, new] = [old, new].map(|text| text.as_deref().unwrap_or("none"));
    match what {
        What::Added => format!("{subject}: added: {new}"),
        What::Removed => format!("{subject}: removed: {old}"),
        _ => format!("{subject}: {} {old} -> {new}", what.name()),
    }
}

fn item_row(ItemChange { item, chance, mean }: &ItemChange) -> Vec<String> {
    let mut row = vec![(*item).into()];
    row.extend(chance.texts(text::percent));
    row.push(chance.relative());
    row.extend(mean.texts(text::number));
    row.push(mean.relative());
    row
}

fn property_row(PropertyChange { path, change }: &PropertyChange<'_>) -> Vec<String> {
    let mut row = item_row(change);
    row[0] = braced(path, change);
    row
}

/// Like `Rare.Sword { Damage }`.
fn braced(path: &[&str], property: &ItemChange) -> String {
    format!("{} {{ {} }}", path.join("."), property.item)
}

fn pity_row(PityChange { entry, worst_case, mean_wait }: &PityChange) -> Vec<String> {
    let mut row = vec![entry.clone()];
    row.extend(worst_case.map(|rolls| rolls.map_or("no limit".into(), grouped)));
    row.extend(
        mean_wait.texts(|mean| if mean > 0.0 { text::number(mean) } else { "never".into() }),
    );
    row
}
