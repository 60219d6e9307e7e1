//! Warnings that need only the names in a model.

use std::collections::{HashMap, HashSet};

use loot_odds::target::spelled;

use crate::diagnostic::{printable, quoted};
use crate::model::{Gives, Model, Name, ParamKind, Row, Table, TableId};
use crate::{Lint, Report, sort};

/// Finds each `allow` that names no warning.
pub(super) fn unknown_names(model: &Model, report: &mut Report) {
    let check = |names: &[Name], report: &mut Report| {
        let is_known = |name| Lint::named(name).is_some() || Lint::RETIRED.contains(&name);
        for name in names.iter().filter(|name| !is_known(&name.text)) {
            let known = || Lint::ALL.iter().map(|lint| lint.name());
            let advice = report
                .suggest(name.text.trim_start_matches("loot::"), known())
                .unwrap_or_else(|| format!("there are `{}`", Vec::from_iter(known()).join("`, `")));
            let message = format!("there is no warning {}: {advice}", quoted(&name.text));
            report.warning(Lint::UnknownWarning, name.span, message);
        }
    };
    check(&model.allowed, report);
    for table in &model.tables {
        let mark = report.mark();
        check(&table.allowed, report);
        report.attribute(mark, &table.path, None);
        for row in &table.rows {
            let mark = report.mark();
            check(&row.allowed, report);
            report.attribute(mark, &table.path, Some(&row.name.text));
        }
    }
}

/// Finds the names that may not be meant, in a model that has no errors.
pub(crate) fn doubtful_names(model: &Model, report: &mut Report) {
    let rows =
        || model.tables.iter().flat_map(|table| table.rows.iter().map(move |row| (table, row)));
    let items = rows().filter(|(_, row)| matches!(row.gives, Gives::Item(_)));
    let items = spellings(items.map(|(table, row)| Use::in_row(table, row, &row.name)));

    let tables =
        spellings(model.named().map(|(_, table)| Use { table, row: None, name: &table.name }));
    similar(&items, "items", report);
    similar(&tables, "tables", report);
    nearly_nothing(&items, report);
    words_for_nothing(model, report);

    let counters: Vec<_> = rows()
        .filter_map(|(table, row)| {
            let pity = row.pity.as_ref().filter(|pity| pity.shared)?;
            Some((table, row, Name { text: pity.counter.clone(), span: pity.span }))
        })
        .collect();
    let counters = counters.iter().map(|(table, row, name)| Use::in_row(table, row, name));
    similar(&spellings(counters), "counters", report);

    // Where there are types, rustc checks variants. A variant is blamed once, however far it is passed.
    let mut seen = HashSet::new();
    for table in model.tables.iter().filter(|table| table.name.span.in_file()) {
        for param in &table.params {
            let ParamKind::Enum(variants) = &param.kind else { continue };
            let mut variants =
                spellings(variants.iter().map(|name| Use { table, row: None, name }));
            variants.retain(|_, uses| uses.len() > 1 && seen.insert(uses[1].name.span));
            similar(&variants, "variants", report);
        }
    }

    if model.tables.iter().any(|table| gives_names(model, table)) {
        items_named_like_tables(model, &items, &tables, report);
    }
}

/// A name, and where it stands.
#[derive(Clone, Copy)]
struct Use<'a> {
    table: &'a Table,
    row: Option<&'a Row>,
    name: &'a Name,
}

impl<'a> Use<'a> {
    fn in_row(table: &'a Table, row: &'a Row, name: &'a Name) -> Self {
        Self { table, row: Some(row), name }
    }

    fn warn(&self, report: &mut Report, lint: Lint, message: String) {
        self.table.warning(report, self.row, lint, self.name.span, message);
    }
}

/// For each [`likeness`], the first use of each spelling, in source order.
type Spellings<'a> = HashMap<String, Vec<Use<'a>>>;

fn spellings<'a>(uses: impl Iterator<Item = Use<'a>>) -> Spellings<'a> {
    let mut firsts: HashMap<&str, Use<'a>> = HashMap::new();
    for used in uses {
        let first = firsts.entry(&used.name.text).or_insert(used);
        if used.name.span < first.name.span {
            *first = used;
        }
    }
    let mut spellings = Spellings::with_capacity(firsts.len());
    for (text, used) in firsts {
        spellings.entry(likeness(text)).or_default().push(used);
    }
    for uses in spellings.values_mut() {
        sort::by(uses, |one, other| {
            (one.name.span, &one.name.text).cmp(&(other.name.span, &other.name.text))
        });
    }
    spellings
}

/// Spaces, and the characters that take no room at all.
fn is_blank(character: char) -> bool {
    character.is_whitespace()
        || matches!(character, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}')
}

/// What is left of a name without its case, its spaces and its Unicode form.
fn likeness(name: &str) -> String {
    // The tables of Unicode forms are too much to build for users who have no data files.
    #[cfg(feature = "unicode-forms")]
    let characters = unicode_normalization::UnicodeNormalization::nfkc(name);
    #[cfg(not(feature = "unicode-forms"))]
    let characters = name.chars();
    characters.filter(|&c| !is_blank(c)).flat_map(char::to_lowercase).collect()
}

fn difference(one: &str, other: &str) -> &'static str {
    let unspaced = |name: &str| name.replace(is_blank, "");
    if one.to_lowercase() == other.to_lowercase() {
        "case"
    } else if unspaced(one) == unspaced(other) {
        "spaces"
    } else if unspaced(one).to_lowercase() == unspaced(other).to_lowercase() {
        "case and spaces"
    } else {
        "Unicode form"
    }
}

fn similar(spellings: &Spellings<'_>, things: &str, report: &mut Report) {
    for (_, uses) in spellings.iter().filter(|(key, _)| things != "items" || *key != "nothing") {
        let first = uses[0].name;
        for later in &uses[1..] {
            let message = format!(
                "{} and {} differ only in {}, and are two {things}: if they are one, spell them the same way",
                quoted(&later.name.text),
                quoted(&first.text),
                difference(&later.name.text, &first.text),
            );
            later.warn(report, Lint::SimilarNames, message);
            report.other_end(first.span, format!("{} is first written here", quoted(&first.text)));
        }
    }
}

fn nearly_nothing(items: &Spellings<'_>, report: &mut Report) {
    for item in items.get("nothing").into_iter().flatten() {
        let message = format!(
            "{} differs from `Nothing` in {}, so it drops as an item: for no item, write `Nothing`",
            quoted(&item.name.text),
            difference(&item.name.text.to_lowercase(), "nothing"),
        );
        item.warn(report, Lint::SimilarNames, message);
    }
}

/// What other games' files call an empty result, as [`likeness`] leaves it.
const WORDS_FOR_NOTHING: [&str; 7] =
    ["none", "empty", "nodrop", "no_drop", "no-drop", "null", "nil"];

/// In Rust such an item is a variant that the author has to match, so only files are searched.
fn words_for_nothing(model: &Model, report: &mut Report) {
    let mut seen = HashSet::new();
    for table in model.tables.iter().filter(|table| !table.yields_names) {
        let is_item = |row: &&Row| matches!(row.gives, Gives::Item(_)) && row.name.span.in_file();
        for row in table.rows.iter().filter(is_item) {
            let name = &row.name.text;
            if seen.insert(name) && WORDS_FOR_NOTHING.contains(&&*likeness(name)) {
                let message = format!(
                    "this drops an item called {}: for no item, write `Nothing`",
                    quoted(name)
                );
                table.warning(report, Some(row), Lint::SimilarNames, row.name.span, message);
            }
        }
    }
}

/// Whether any name will do for an item of `table`. One that the user's own type has, rustc will
/// find there.
fn gives_names(model: &Model, table: &Table) -> bool {
    model.item_type.is_none() || table.yields_names
}

/// An item rightly has a table's name if that table drops it, as a block drops itself. Numbers are
/// no evidence, since a game numbers its items and its tables apart.
fn items_named_like_tables(
    model: &Model,
    items: &Spellings<'_>,
    tables: &Spellings<'_>,
    report: &mut Report,
) {
    let worded = tables.iter().filter(|(key, _)| !key.chars().all(|c| c.is_ascii_digit()));
    let mut namesakes: Vec<_> =
        worded.filter_map(|(key, table)| Some((table[0].table, items.get(key)?))).collect();
    sort::by(&mut namesakes, |(one, _), (other, _)| one.owner.cmp(&other.owner));
    let mut rows_left = MOST_ROWS_SEARCHED;
    let mut suspects = HashMap::new();
    for (table, items) in namesakes {
        let names = items.iter().map(|item| item.name.text.as_str()).collect();
        if !drops_any(model, table.owner, &names, &mut rows_left) {
            suspects.extend(names.into_iter().map(|name| (name, table)));
        }
    }
    for table in model.tables.iter().filter(|table| gives_names(model, table)) {
        let gives = if table.yields_names { "gives a property" } else { "drops an item" };
        for row in table.rows.iter().filter(|row| matches!(row.gives, Gives::Item(_))) {
            let Some(namesake) = suspects.get(row.name.text.as_str()) else { continue };
            // A property is an ordinary word, which a table's name easily resembles.
            if table.yields_names && namesake.name.text != row.name.text {
                continue;
            }
            let shown = quoted(&namesake.name.text);
            let advice = if row.name.span.has_keys() {
                "name it as this entry's `table`, or in a sheet as its `subtable`".into()
            } else {
                format!("add `=> {}`", printable(&spelled(&namesake.name.text)))
            };
            let message = format!(
                "this {gives} called {}, and does not roll the table {shown}: to roll it, {advice}",
                quoted(&row.name.text)
            );
            table.warning(report, Some(row), Lint::ItemNamedLikeTable, row.name.span, message);
            report.other_end(namesake.name.span, format!("the table {shown} is declared here"));
        }
    }
}

/// Many namesakes over one large shared table must not take quadratic time. Past this, a search
/// no longer follows links to named tables.
const MOST_ROWS_SEARCHED: usize = 2_000_000;

fn drops_any(model: &Model, root: TableId, names: &HashSet<&str>, rows_left: &mut usize) -> bool {
    let (mut waiting, mut seen) = (vec![root], HashSet::new());
    while let Some(id) = waiting.pop() {
        for row in &model.tables[id].rows {
            if matches!(row.gives, Gives::Item(_)) && names.contains(row.name.text.as_str()) {
                return true;
            }
            *rows_left = rows_left.saturating_sub(1);
            waiting.extend(row.nested_table().filter(|&inner| {
                (*rows_left > 0 || model.tables[inner].owner == root) && seen.insert(inner)
            }));
        }
    }
    false
}
