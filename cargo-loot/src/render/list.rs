//! The list of a game's tables.

use std::collections::BTreeMap;

use loot_odds::text::grouped;

use super::csv::{as_text, print_csv};
use super::document::{Document, LastColumn, cell, headed};
use super::json::print_json;
use crate::answers::TableSummary;
use crate::cli::Format;
use crate::error::Result;
use crate::output::{Output, counted};

pub fn print(tables: &[TableSummary<'_>], format: Format, out: &mut Output) -> Result {
    if format.json {
        return print_json(&BTreeMap::from([("tables", tables)]), out);
    }
    if format.csv {
        let heading =
            ["name", "file", "kind", "params", "entries", "items", "has_pity", "cap", "rolled_by"];
        return print_csv(headed(&heading, tables.iter().map(csv_row)), out);
    }
    let has_many_files = tables.iter().any(|table| table.file != tables[0].file);
    let rows = tables.iter().map(|table| text_row(table, has_many_files));
    let heading = ["Table", "Entries", "Items", "Rolled by", "Notes"];
    let mut document = Document { out, as_markdown: format.markdown };
    document.table(headed(&heading, rows), LastColumn::Words)?;
    let roots = tables.iter().filter(|table| table.rolled_by.is_empty()).count();
    let count = counted(tables.len(), "table");
    document.paragraph(&format!("{count}, {} rolled by no other", grouped(roots)))
}

fn params(table: &TableSummary<'_>) -> String {
    let params = table.params.iter().map(|param| format!("{}: {}", param.name, param.r#type));
    params.collect::<Vec<_>>().join(", ")
}

fn csv_row(table: &TableSummary<'_>) -> Vec<String> {
    let mut cells = [table.name, &table.file, table.kind, &params(table)].map(as_text).to_vec();
    cells.extend([table.entries.to_string(), cell(table.items), table.has_pity.to_string()]);
    cells.extend([cell(table.cap), table.rolled_by.len().to_string()]);
    cells
}

fn text_row(table: &TableSummary<'_>, with_file: bool) -> Vec<String> {
    let notes = [
        table.items.is_none().then(|| "lost to an error".into()),
        (!table.params.is_empty()).then(|| format!("takes {}", params(table))),
        table.has_pity.then(|| "pity".into()),
        table.cap.map(|cap| format!("cap {cap}")),
        with_file.then(|| format!("in {}", table.file)),
    ];
    vec![
        table.name.into(),
        grouped(table.entries),
        cell(table.items.map(grouped)),
        cell(Some(table.rolled_by.len()).filter(|&count| count > 0).map(grouped)),
        notes.into_iter().flatten().collect::<Vec<_>>().join("; "),
    ]
}
