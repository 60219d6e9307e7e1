//! From syntax to the model, with every check that does not need the plan.

mod amount;
mod assertion;
mod caps;
mod choice;
mod constants;
mod coverage;
mod decimals;
mod enum_types;
mod expr;
mod first;
mod graph;
mod groups;
mod modifiers;
mod numbers;
mod or_better;
mod params;
mod pick;
mod pity;
mod properties;
mod repeats;
mod rows;
mod totals;
mod unique;
mod warnings;

use std::collections::HashMap;
use std::sync::Arc;

pub use enum_types::require_alike;
pub(crate) use unique::can_pick_items;
pub(crate) use warnings::doubtful_names;

use crate::diagnostic::quoted;
use crate::model::{Allowed, Decoration, Health, Model, Name, Odds, Search, Size, Table, TableId};
use crate::numbers::text::grouped;
use crate::syntax::ast::{self, Source};
use crate::{Notation, Report, Span, limits};

/// Resolves and checks `source`.
pub fn check(source: Source, report: &mut Report) -> Model {
    refuse_patches(&source.patches, report);
    let Source {
        tables,
        consts,
        types,
        assertions,
        item_type,
        pity_state,
        allowed,
        bare,
        has_types,
        incomplete,
        ..
    } = source;
    let mut checker = Checker {
        model: Model { item_type, pity_state, allowed, bare, ..Model::default() },
        types: enum_types::declare(types, report),
        report,
        named: HashMap::new(),
        consts: HashMap::new(),
        const_spans: HashMap::new(),
        terms: amount::Terms::Refused,
        incomplete,
        rows: 0,
        caps: Vec::new(),
    };
    checker.constants(consts);
    let bodies: Vec<_> = tables.into_iter().filter_map(|table| checker.declare(table)).collect();
    for (id, body) in bodies {
        checker.fill(id, body);
    }
    for assertion in assertions {
        checker.assertion(assertion);
    }

    let Checker { mut model, report, caps, incomplete, .. } = checker;
    // Where tables become types, rustc checks the variants.
    if !has_types && !incomplete {
        enum_types::require_declared(&model, report);
    }
    graph::check(&mut model, report);
    params::gather_variants(&mut model);
    let search = &mut Search::default();
    for id in 0..model.tables.len() {
        totals::check(&mut model, id, search, report);
    }
    pity::check(&mut model, search, report);
    caps::check_pity(&model, &caps, report);
    properties::check(&model, report);
    modifiers::check(&model, report);
    groups::number(&mut model);
    unique::check(&model, search, report);
    warnings::unknown_names(&model, report);
    model
}

/// Gives a row of a sound model other constant odds, and makes again the checks that odds bear on.
pub fn replace_odds(model: &mut Model, id: TableId, row: usize, odds: Odds, report: &mut Report) {
    let (table, search) = (&mut model.tables[id], &mut Search::default());
    (table.rows[row].odds, table.health) = (odds, Health::Whole);
    totals::check(model, id, search, report);
    pity::check(model, search, report);
    unique::check(model, search, report);
    let allowed = Allowed::of(model);
    report.settle(|diagnostic| allowed.covers(diagnostic));
}

struct Checker<'a> {
    model: Model,
    report: &'a mut Report,
    named: HashMap<String, TableId>,
    consts: HashMap<String, expr::Value>,
    /// Where each constant is declared.
    const_spans: HashMap<String, Span>,
    types: HashMap<String, ast::EnumType>,
    terms: amount::Terms,
    /// Whether declarations may be missing after an error.
    incomplete: bool,
    rows: usize,
    /// Each table that has a cap, and where that is written.
    caps: Vec<(TableId, Span)>,
}

impl Checker<'_> {
    fn declare(&mut self, table: ast::Table) -> Option<(TableId, ast::Body)> {
        let ast::Table { name, decoration, allowed, params, body, cap } = table;
        let mark = self.report.mark();
        let id = self.model.tables.len();
        let text = name.text.clone();
        if let Some(&first) = self.named.get(&text) {
            two_tables(&name, self.model.tables[first].name.span, self.report);
            return None;
        }
        if text.trim().is_empty() {
            self.report.error(name.span, "a table needs a name");
        }
        let params = self.params(params);
        self.add_table(name, text.clone(), id, &body);
        self.model.tables[id].decoration = decoration;
        self.model.tables[id].allowed = allowed;
        self.model.tables[id].params = params;
        self.model.tables[id].cap = cap.map(|cap| self.cap(id, &cap));
        self.report.attribute(mark, &text, None);
        self.named.insert(text, id);
        Some((id, body))
    }

    fn add_table(&mut self, name: Name, path: String, owner: TableId, body: &ast::Body) -> TableId {
        self.model.tables.push(Table {
            cap: None,
            yields_names: false,
            name,
            path,
            owner,
            kind: body.kind,
            decoration: Decoration::default(),
            allowed: Vec::new(),
            params: Vec::new(),
            rows: Vec::new(),
            health: body.health,
            has_fixed_odds: true,
            has_pity: false,
            places: 0,
            size: Size::EMPTY,
            first_link: None,
            counters: Arc::default(),
        });
        self.model.tables.len() - 1
    }

    /// Adds a table that is written at `span`, in the entry `name` of the table `parent`.
    fn inline(&mut self, parent: TableId, name: &Name, body: ast::Body, span: Span) -> TableId {
        let Table { path, owner, .. } = &self.model.tables[parent];
        // A path that is too long to name a counter only serves messages, so it stops growing.
        let is_long = path.len() > limits::COUNTER_NAME;
        let path = if is_long { path.clone() } else { format!("{path}.{}", name.text) };
        let id = self.add_table(Name { text: name.text.clone(), span }, path, *owner, &body);
        self.fill(id, body);
        id
    }

    /// Whether a table of `count` rows is within the limits on entries.
    fn is_within_limits(&mut self, id: TableId, count: usize) -> bool {
        let table = &mut self.model.tables[id];
        let before = self.rows;
        self.rows += count;
        if count > limits::TABLE_ENTRIES {
            let message = format!(
                "this table has {} entries, past the limit of {}: split it into nested tables",
                grouped(count),
                grouped(limits::TABLE_ENTRIES)
            );
            table.error(self.report, None, table.name.span, message);
        } else if self.rows <= limits::ALL_ENTRIES {
            return true;
        } else if before <= limits::ALL_ENTRIES {
            table.error(self.report, None, table.name.span, too_many_entries());
        }
        table.health = Health::Lost;
        false
    }

    fn find_table(&mut self, name: &Name) -> Option<TableId> {
        let found = self.named.get(&name.text).copied();
        if found.is_none() && !self.incomplete {
            let names =
                self.model.tables[..self.named.len()].iter().map(|table| table.name.text.as_str());
            let advice = self.report.suggest(&name.text, names).unwrap_or_else(|| match name.span {
                Span::File { .. } => "add it, or correct the name".into(),
                Span::Tokens { .. } => format!(
                    "declare it here, or give a path like `self::{}` for a table of another `loot_table!`",
                    name.text
                ),
            });
            self.report
                .error(name.span, format!("there is no table {}: {advice}", quoted(&name.text)));
        }
        found
    }
}

/// Reports the patches of files that were given as the game itself.
pub fn refuse_patches(patches: &[ast::Patch], report: &mut Report) {
    for ast::Patch { table, .. } in patches {
        let advice = match table.span.notation() {
            Notation::Definition => {
                "its builder is the game's own: make the change in a builder of its own, and give that to `patch`"
            }
            _ => {
                "the file was given as part of the game: load it as a patch, with `patch_path`, `patch_text` or the tool's `--patch`"
            }
        };
        let message =
            format!("this patches {}, and {advice}, or edit the table itself", quoted(&table.text));
        report.error(table.span, message);
    }
}

/// Reports a table whose name was first declared at `first`.
pub fn two_tables(name: &Name, first: Span, report: &mut Report) {
    let shown = quoted(&name.text);
    let message = format!("there are two tables named {shown}: rename one");
    report.conflict(name.span, message, first, format!("the first table {shown} is here"));
}

/// Reports a constant whose name is also declared at `other`.
pub fn two_constants(name: &Name, other: Span, report: &mut Report) {
    let shown = quoted(&name.text);
    let message = format!("there are two constants named {shown}: rename one");
    report.conflict(name.span, message, other, format!("the other constant {shown} is here"));
}

/// What a table that rolls every entry is called where `table` is written.
fn roll_all(table: &Table) -> &'static str {
    match (table.name.span.has_keys(), table.path == table.name.text) {
        (true, _) => "an `all_of`",
        (false, true) => "a `struct`",
        (false, false) => "an `all!<..>`",
    }
}

/// The message for tables past [`limits::ALL_ENTRIES`].
pub fn too_many_entries() -> String {
    let limit = grouped(limits::ALL_ENTRIES);
    format!("the tables pass the limit of {limit} entries in all: split them into separate sets")
}
