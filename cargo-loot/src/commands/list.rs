//! `cargo loot list`: the tables of a game. It works out no odds.

use loot_compiler::grouped;
use loot_compiler::model::Param;
use serde::Serialize;

use super::data::{as_text, cell, print_csv, print_json};
use super::page::{Last, Page, headed};
use crate::cli;
use crate::error::Result;
use crate::game::{Game, NamedTable};
use crate::output::{Output, counted};
use crate::project::paths::shown;
use crate::words::kind;

#[derive(Serialize)]
struct Document<'a> {
    tables: Vec<Summary<'a>>,
}

#[derive(Serialize)]
struct Summary<'a> {
    name: &'a str,
    file: String,
    kind: &'static str,
    params: Vec<Parameter<'a>>,
    entries: usize,
    /// `None` for a table that is lost to a fault.
    items: Option<usize>,
    has_pity: bool,
    cap: Option<u32>,
    rolled_by: Vec<&'a str>,
}

#[derive(Serialize)]
struct Parameter<'a> {
    name: &'a str,
    r#type: &'a str,
}

pub fn run(command: &cli::List, out: &mut Output) -> Result {
    let game = Game::open(&command.mods.over(&command.paths))?;
    game.report(out)?;
    let tables: Vec<_> = game.tables().iter().map(|table| Summary::of(table, &game)).collect();
    if command.format.json {
        return print_json(&Document { tables }, out);
    }
    if command.format.csv {
        let heading =
            ["name", "file", "kind", "params", "entries", "items", "has_pity", "cap", "rolled_by"];
        return print_csv(headed(&heading, tables.iter().map(Summary::cells)), out);
    }
    let has_many_files = tables.iter().any(|table| table.file != tables[0].file);
    let rows = tables.iter().map(|table| table.row(has_many_files));
    let mut page = Page { out, as_markdown: command.format.markdown };
    page.table(headed(&["Table", "Entries", "Items", "Rolled by", "Notes"], rows), Last::Words)?;
    let roots = tables.iter().filter(|table| table.rolled_by.is_empty()).count();
    let count = counted(tables.len(), "table");
    page.paragraph(&format!("{count}, {} rolled by no other", grouped(roots)))
}

impl<'a> Summary<'a> {
    fn of(listed: &'a NamedTable, game: &'a Game) -> Self {
        let (table, handle) = (game.table(listed.id), game.handle(listed.id));
        let parameter = |param: &'a Param| Parameter {
            name: &param.name.text,
            r#type: param.written_type.as_ref().map_or("", |written| &written.text),
        };
        Self {
            name: &listed.name,
            file: shown(&listed.file),
            kind: kind(table.kind),
            params: table.params.iter().map(parameter).collect(),
            entries: table.rows.len(),
            items: handle.map(|_| game.items_of(listed.id).count_ones(..)),
            has_pity: handle.map_or(table.has_pity, |handle| handle.has_pity()),
            cap: table.cap,
            rolled_by: listed.rolled_by.iter().map(|&id| game.name(id)).collect(),
        }
    }

    fn params(&self) -> String {
        let params = self.params.iter().map(|param| format!("{}: {}", param.name, param.r#type));
        params.collect::<Vec<_>>().join(", ")
    }

    fn cells(&self) -> Vec<String> {
        let mut cells = [self.name, &self.file, self.kind, &self.params()].map(as_text).to_vec();
        cells.extend([self.entries.to_string(), cell(self.items), self.has_pity.to_string()]);
        cells.extend([cell(self.cap), self.rolled_by.len().to_string()]);
        cells
    }

    fn row(&self, with_file: bool) -> Vec<String> {
        let notes = [
            self.items.is_none().then(|| "lost to an error".into()),
            (!self.params.is_empty()).then(|| format!("takes {}", self.params())),
            self.has_pity.then(|| "pity".into()),
            self.cap.map(|cap| format!("cap {cap}")),
            with_file.then(|| format!("in {}", self.file)),
        ];
        vec![
            self.name.into(),
            grouped(self.entries),
            cell(self.items.map(grouped)),
            cell(Some(self.rolled_by.len()).filter(|&count| count > 0).map(grouped)),
            notes.into_iter().flatten().collect::<Vec<_>>().join("; "),
        ]
    }
}
