//! The JSON format. `schema/loot.schema.json` describes it for editors.

mod entry;
mod events;
mod foreign;
mod shapes;
mod walk;

use std::sync::LazyLock;

use json_event_parser::JsonEvent;
use loot_compiler::syntax::ast::{Body, Kind, Name, Patch, Table};
use loot_compiler::syntax::parse::Parsed;
use loot_compiler::syntax::{KINDS, Spelling};
use loot_compiler::{Reported, Span};

use crate::definition::Node;
use crate::tree::{Tree, operands};
use crate::values::{self, Value};
use events::{Events, Start};
pub(crate) use foreign::is_foreign;
pub(crate) use walk::Declarations;
use walk::Walk;

static TABLE_KEYS: LazyLock<Vec<&str>> =
    LazyLock::new(|| [&KINDS.map(|kind| kind.key)[..], &["params", "cap", "allow"]].concat());

pub(crate) fn read(text: &str, file: u32, tree: &mut Tree) -> Parsed<()> {
    Reader { events: Events::new(text, file), tree }.file()
}

/// Reads definitions, which have the shape of a JSON file.
pub(crate) fn read_values(values: &Node, file: u32, tree: &mut Tree) -> Parsed<()> {
    Reader { events: Events::of_values(Walk::new(values, file)), tree }.file()
}

/// An `Err` means that the rest of the file cannot be read. Lesser faults are only reported.
struct Reader<'t, 'r> {
    events: Events<'t>,
    tree: &'r mut Tree,
}

impl<'t> Reader<'t, '_> {
    fn error(&mut self, span: Span, message: impl Into<String>) {
        self.tree.report.error(span, message);
    }

    fn error_count(&self) -> usize {
        self.tree.report.error_count()
    }

    /// Counts something towards the limit on memory, as that many `values`.
    fn count(&mut self, values: usize, span: Span) -> Parsed<()> {
        self.tree.size.values += values;
        self.tree.size.check(span, &mut self.tree.report)
    }

    fn file(&mut self) -> Parsed<()> {
        let (start, errors) = (self.next()?, self.error_count());
        let mut has_tables = false;
        let keys = ["tables", "const", "types", "assert", "allow", "patch"];
        self.object(&start, "an object with `tables`", &keys, |reader, key, value| {
            has_tables |= key != "allow";
            match key {
                "tables" => reader.tables(&value),
                "patch" => reader.patches(&value),
                "const" => reader.constants(&value),
                "types" => reader.enum_types(&value),
                "assert" => reader.assertions(&value),
                _ => reader.allowed(&value).map(|names| reader.tree.source.allowed.extend(names)),
            }
        })?;
        if !has_tables && self.error_count() == errors {
            let message = r#"this file has no `tables`: write `{ "tables": { "Chest": { "one_of": [..] } } }`"#;
            self.error(start.span, message);
        }
        self.events.advance(&mut self.tree.report)?;
        if has_tables { Ok(()) } else { Err(Reported) }
    }

    fn tables(&mut self, start: &Start<'t>) -> Parsed<()> {
        let is_object =
            self.members(start, "an object of tables by name", |reader, key, value| {
                // A table may have the name of a note.
                if reader.is_note(key) && !reader.events.holds_entries() {
                    return reader.skip(&value);
                }
                reader.within_table(key, &value, Self::table)
            })?;
        self.tree.source.incomplete |= !is_object;
        Ok(())
    }

    fn patches(&mut self, start: &Start<'t>) -> Parsed<()> {
        let wanted = r#"changes by table, like `{ "Fish": { "remove": ["Cod"] } }`"#;
        self.members(start, wanted, |reader, key, value| {
            if reader.is_note(key) && value.event != JsonEvent::StartObject {
                return reader.skip(&value);
            }
            reader.within_table(key, &value, Self::patch)
        })?;
        Ok(())
    }

    /// Reads the value under a table's name, so that its faults name that table.
    fn within_table(
        &mut self,
        key: Value<'_>,
        value: &Start<'t>,
        read: fn(&mut Self, Name, &Start<'t>) -> Parsed<()>,
    ) -> Parsed<()> {
        self.count(4, key.span)?;
        let mark = self.tree.report.mark();
        let name = values::name(key, &mut self.tree.report);
        let outcome = read(self, name.clone(), value);
        self.tree.report.attribute(mark, &name.text, None);
        outcome
    }

    fn table(&mut self, name: Name, start: &Start<'t>) -> Parsed<()> {
        let mut table = Table::new(name, Body::lost(Kind::One));
        let (mut has_body, errors) = (false, self.error_count());
        let wanted = r#"a table, like `{ "one_of": [..] }`"#;
        self.object(start, wanted, &TABLE_KEYS, |reader, key, value| {
            match (key, Spelling::kind_with_key(key)) {
                (_, Some(kind)) => {
                    table.body = reader.body(kind, &value, &table.name.text, 1)?;
                    if std::mem::replace(&mut has_body, true) {
                        let keys = Spelling::keys(" and ");
                        let message =
                            format!("a table is just one of {keys}: nest one in the other");
                        reader.error(value.span, message);
                    }
                }
                ("allow", _) => table.allowed = reader.allowed(&value)?,
                ("cap", _) => table.cap = reader.formula(value, values::expression)?,
                _ => reader.params(&value, &mut table)?,
            }
            Ok(())
        })?;
        if !has_body && self.error_count() == errors {
            let kinds =
                Spelling::list(|kind| format!("`{}` to {}", kind.key, kind.purpose), ", or ");
            self.error(table.name.span, format!("a table needs {kinds}"));
        }
        self.tree.source.tables.push(table);
        Ok(())
    }

    fn params(&mut self, start: &Start<'t>, table: &mut Table) -> Parsed<()> {
        let errors = self.error_count();
        let wanted = [r#"a list, like `["luck: i32"]`"#, r#"a parameter, like `"luck: i32"`"#];
        self.strings(start, wanted, |reader, text| {
            let param = values::parse(text, &mut reader.tree.report, |parser| parser.param());
            table.params.extend(param);
            reader.count(2, text.span)
        })?;
        self.tree.source.incomplete |= self.error_count() != errors;
        Ok(())
    }

    fn patch(&mut self, table: Name, start: &Start<'t>) -> Parsed<()> {
        let is_wildcard = table.text == "*";
        let mut patch = Patch { table, is_wildcard, remove: Vec::new(), add: Vec::new() };
        let wanted = r#"a change, like `{ "remove": [..], "add": [..] }`"#;
        self.object(start, wanted, &["remove", "add"], |reader, key, value| {
            if key == "add" {
                // Entries are read alike in every kind of table.
                patch.add = reader.body(Kind::One, &value, &patch.table.text, 1)?.entries;
            } else {
                let wanted = [r#"a list of names, like `["Cod"]`"#, "an entry's name in quotes"];
                patch.remove = reader.names(&value, wanted)?;
            }
            Ok(())
        })?;
        self.tree.source.patches.push(patch);
        Ok(())
    }

    fn allowed(&mut self, start: &Start<'t>) -> Parsed<Vec<Name>> {
        let mut names = Vec::new();
        let wanted =
            [r#"a list of warnings, like `["repeated_row"]`"#, "a warning's name in quotes"];
        self.strings(start, wanted, |reader, text| {
            names.push(values::warning_name(text));
            reader.count(1, text.span)
        })?;
        Ok(names)
    }

    fn assertions(&mut self, start: &Start<'t>) -> Parsed<()> {
        let example = r#"an assertion, like `"chance(Dragon, Pet) == 1/5000"`"#;
        self.strings(start, ["a list of assertions", example], |reader, text| {
            reader.count(16 + text.text.len() / 2, text.span)?;
            let read = values::parse(text, &mut reader.tree.report, |parser| parser.assertion());
            reader.tree.source.assertions.extend(read);
            Ok(())
        })
    }

    fn constants(&mut self, start: &Start<'t>) -> Parsed<()> {
        let errors = self.error_count();
        let wanted = r#"constants by name, like `{ "FLINT": [10, 7, 4, 1] }`"#;
        self.members(start, wanted, |reader, name, value| {
            if reader.is_note(name) {
                return reader.skip(&value);
            }
            let span = value.span;
            let Some(text) = reader.constant_text(value)? else { return Ok(()) };
            reader.count(4 + operands(&text), span)?;
            let constant = values::constant(name, Value::new(&text, span), &mut reader.tree.report);
            reader.tree.source.consts.extend(constant);
            Ok(())
        })?;
        self.tree.source.incomplete |= self.error_count() != errors;
        Ok(())
    }

    fn enum_types(&mut self, start: &Start<'t>) -> Parsed<()> {
        let errors = self.error_count();
        let wanted = r#"enum types by name, like `{ "Biome": ["Ocean", "Jungle"] }`"#;
        self.members(start, wanted, |reader, name, value| {
            if reader.is_note(name) {
                return reader.skip(&value);
            }
            let wanted =
                [r#"a list of variants, like `["Ocean", "Jungle"]`"#, "a variant in quotes"];
            let before = reader.error_count();
            let variants = reader.names(&value, wanted)?;
            if reader.error_count() == before {
                let declared = values::enum_type(name, variants, &mut reader.tree.report);
                reader.tree.source.types.extend(declared);
            }
            reader.count(2, name.span)
        })?;
        self.tree.source.incomplete |= self.error_count() != errors;
        Ok(())
    }

    /// A number, or a list of them, as the grammar spells it.
    fn constant_text(&mut self, value: Start<'t>) -> Parsed<Option<String>> {
        if value.event != JsonEvent::StartArray {
            return Ok(self.scalar(value)?.map(Into::into));
        }
        let (mut numbers, errors) = (Vec::new(), self.error_count());
        self.list(&value, "a list", |reader, element| {
            reader.count(1, element.span)?;
            match element.event {
                JsonEvent::Number(number) => numbers.push(number),
                _ => reader.mismatch(&element, "a number")?,
            }
            Ok(())
        })?;
        Ok((self.error_count() == errors).then(|| format!("[{}]", numbers.join(", "))))
    }
}
