//! A table's rules in words.

use std::collections::BTreeSet;
use std::sync::OnceLock;

use loot_compiler::model::Row;
use loot_compiler::present::describe::{self, RowText, Style};
use loot_odds::PityEntry;

use super::words;
use crate::game::{Game, RowRef, TableRef};

/// The rules of a named table, an inline table or an entry's braces.
pub struct Rules<'a> {
    /// As JSON and CSV spell it.
    pub kind: &'static str,
    /// What a roll does.
    pub action: String,
    pub is_plain_pick: bool,
    pub rows: Vec<RowRule<'a>>,
}

pub struct RowRule<'a> {
    pub at: RowRef,
    pub name: &'a str,
    pub text: &'a RowText,
    /// The named table that it rolls.
    pub link: Option<TableRef>,
    /// The inline table that it rolls.
    pub inner: Option<Rules<'a>>,
    /// Its braces.
    pub properties: Option<Rules<'a>>,
}

/// Puts the tables of a game into words. Users' names in them are escaped for one style.
pub struct Rulebook<'g> {
    game: &'g Game,
    style: Style,
    /// By unit, table and row. A unit is described when it is first asked about.
    texts: Vec<OnceLock<Vec<Vec<RowText>>>>,
}

impl<'g> Rulebook<'g> {
    pub fn new(game: &'g Game, style: Style) -> Self {
        Self { game, style, texts: game.models().map(|_| OnceLock::new()).collect() }
    }

    /// The rules of a table that has a handle, with the tables written inside it.
    pub fn rules(&self, id: TableRef) -> Rules<'_> {
        let rows = self.rows(id).enumerate().map(|(position, (row, text))| {
            let beneath = self.game.sub_table(id, row);
            let link = beneath.filter(|&inner| self.game.is_named(inner));
            RowRule {
                at: RowRef { table: id, position },
                name: &row.name.text,
                text,
                link,
                inner: beneath.filter(|_| link.is_none()).map(|inner| self.rules(inner)),
                properties: row.properties.map(|braces| self.rules(id.sibling(braces))),
            }
        });
        let table = self.game.table(id);
        Rules {
            kind: words::kind(table),
            action: words::action(table),
            is_plain_pick: words::is_plain_pick(table),
            rows: rows.collect(),
        }
    }

    /// The rule of the rows with pity that an entry's path leads to from `top`.
    pub fn pity_rule(&self, top: TableRef, entry: &PityEntry) -> String {
        let rows = self.rows_beside(top, entry).into_iter();
        let rows = rows.filter(|(row, _)| row.name.text == entry.name() && row.pity.is_some());
        rows.map(|(_, text)| text.odds.as_str()).collect::<Vec<_>>().join("; ")
    }

    /// The rows that an entry's `or_better` lists.
    pub fn better_rows(&self, top: TableRef, entry: &PityEntry) -> Vec<&'g Row> {
        let rows: Vec<_> = self.rows_beside(top, entry).into_iter().map(|(row, _)| row).collect();
        let of_entry = rows.iter().filter(|row| row.name.text == entry.name());
        let listed = of_entry.filter_map(|row| row.pity.as_ref()).flat_map(|pity| &pity.or_better);
        let named = listed.flat_map(|name| rows.iter().filter(|row| row.name.text == name.text));
        named.copied().collect()
    }

    /// All the rows of the tables that an entry is in.
    fn rows_beside(&self, top: TableRef, entry: &PityEntry) -> Vec<(&'g Row, &RowText)> {
        let rows_named = |tables: BTreeSet<TableRef>, name: &'static str| {
            let rows = tables.into_iter().flat_map(|id| self.rows(id));
            rows.filter(move |(row, _)| row.name.text == name)
        };
        let mut tables = BTreeSet::from([top]);
        for name in &entry.path()[..entry.path().len() - 1] {
            let inner = rows_named(tables, name).filter_map(|(row, _)| row.nested_table());
            tables = inner.map(|index| top.sibling(index)).collect();
        }
        tables.into_iter().flat_map(|id| self.rows(id)).collect()
    }

    fn rows(&self, id: TableRef) -> impl Iterator<Item = (&'g Row, &RowText)> {
        let unit =
            self.texts[id.unit].get_or_init(|| describe::rows(self.game.model(id), self.style));
        self.game.table(id).rows.iter().zip(&unit[id.index])
    }
}
