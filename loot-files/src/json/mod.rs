//! The JSON format. `schema/loot.schema.json` describes it for editors.

mod constants;
mod entry;
mod events;
mod patch;
mod pity;

use events::{Events, Start, is_note};

use loot_compiler::syntax::ast::{Body, Decoration, Health, Kind, Name, Source, Table};
use loot_compiler::syntax::parse::Parsed;
use loot_compiler::{Report, Reported, Span};

use super::values;
use crate::limits;

/// The keys that hold a table's entries.
const BODIES: [(&str, Kind); 3] =
    [("one_of", Kind::One), ("all_of", Kind::All), ("first_of", Kind::First)];

fn kind_of(key: &str) -> Option<Kind> {
    BODIES.iter().find(|(known, _)| *known == key).map(|&(_, kind)| kind)
}

pub(super) fn read(text: &str, file: u32, source: &mut Source, report: &mut Report) -> Parsed<()> {
    let events = &mut Events::new(text, file, report);
    let mut reader = Reader { source };
    let (start, errors) = (events.next()?, events.report.error_count());
    let mut has_tables = false;
    events.object(
        &start,
        "an object with `tables`",
        &["tables", "const", "assert", "allow", "patch"],
        |events, key, value| {
            has_tables |= key != "allow";
            match key {
                "tables" => reader.tables(events, &value),
                "patch" => reader.patches(events, &value),
                "const" => reader.constants(events, &value),
                "assert" => reader.assertions(events, &value),
                _ => {
                    reader.allowed(events, &value).map(|names| reader.source.allowed.extend(names))
                }
            }
        },
    )?;
    if !has_tables && events.report.error_count() == errors {
        events.report.error(start.1, "this file has no `tables`: write `{ \"tables\": { \"Chest\": { \"one_of\": [..] } } }`");
    }
    events.finish()?;
    if has_tables { Ok(()) } else { Err(Reported) }
}

struct Reader<'s> {
    source: &'s mut Source,
}

impl Reader<'_> {
    /// Counts something that takes memory although it is no entry.
    fn keep(&mut self, events: &mut Events<'_, '_>, span: Span, size: usize) -> Parsed<()> {
        self.source.values += size;
        super::within_limits(self.source.entries, self.source.values, span, events.report)
    }

    fn tables<'t>(&mut self, events: &mut Events<'t, '_>, start: &Start<'t>) -> Parsed<()> {
        let is_object =
            events.members(start, "an object of tables by name", |events, name, span, value| {
                if is_note(name) && !events.holds_entries() {
                    return events.skip(&value);
                }
                self.keep(events, span, 4)?;
                let mark = events.report.mark();
                let name = values::name(name, span, events.report);
                let read = self.table(events, name.clone(), &value);
                events.report.attribute(mark, &name.text, None);
                read
            })?;
        self.source.incomplete |= !is_object;
        Ok(())
    }

    fn table<'t>(
        &mut self,
        events: &mut Events<'t, '_>,
        name: Name,
        start: &Start<'t>,
    ) -> Parsed<()> {
        let (mut params, mut allowed, mut body) = (Vec::new(), Vec::new(), None);
        let mut cap = None;
        let errors = events.report.error_count();
        events.object(
            start,
            "a table, like `{ \"one_of\": [..] }`",
            &["one_of", "all_of", "first_of", "params", "cap", "allow"],
            |events, key, value| {
                if key == "allow" {
                    return self.allowed(events, &value).map(|names| allowed = names);
                }
                if key == "cap" {
                    let span = value.1;
                    let Some(text) = events.scalar(value)? else { return Ok(()) };
                    cap = Some(values::expression(&text, span, events.report));
                    return self.keep(events, span, super::operands(&text));
                }
                if let Some(kind) = kind_of(key) {
                    let read = self.body(events, kind, &value, &name.text, 1)?;
                    if body.replace(read).is_some() {
                        events.report.error(
                            value.1,
                            "a table is just one of `one_of`, `all_of` and `first_of`: nest one in the other",
                        );
                    }
                    return Ok(());
                }
                let before = events.report.error_count();
                events.list(&value, "a list, like `[\"luck: i32\"]`", |events, param| {
                    let span = param.1;
                    self.keep(events, span, 2)?;
                    if let Some(text) = events.string(param, "a parameter, like `\"luck: i32\"`")? {
                        params.extend(values::parse(&text, span, events.report, |parser| {
                            parser.param()
                        }));
                    }
                    Ok(())
                })?;
                self.source.incomplete |= events.report.error_count() != before;
                Ok(())
            },
        )?;
        if body.is_none() && events.report.error_count() == errors {
            events.report.error(
                name.span,
                "a table needs `one_of` to pick one entry, `all_of` to roll each, or `first_of` to take the first that passes",
            );
        }
        let body =
            body.unwrap_or(Body { kind: Kind::One, entries: Vec::new(), health: Health::Lost });
        self.source.tables.push(Table {
            cap,
            name,
            decoration: Decoration::default(),
            allowed,
            params,
            body,
        });
        Ok(())
    }

    fn body<'t>(
        &mut self,
        events: &mut Events<'t, '_>,
        kind: Kind,
        start: &Start<'t>,
        table: &str,
        depth: usize,
    ) -> Parsed<Body> {
        if depth > limits::DEPTH {
            return Err(events.report.error(start.1, limits::too_deep()));
        }
        let (mut entries, errors) = (Vec::new(), events.report.error_count());
        events.list(start, "a list of entries", |events, entry| {
            self.source.entries += 1;
            self.keep(events, entry.1, 0)?;
            entries.extend(self.entry(events, &entry, table, depth)?);
            Ok(())
        })?;
        entries.shrink_to_fit();
        let health =
            if events.report.error_count() == errors { Health::Whole } else { Health::Damaged };
        Ok(Body { kind, entries, health })
    }

    fn allowed<'t>(&mut self, events: &mut Events<'t, '_>, start: &Start<'t>) -> Parsed<Vec<Name>> {
        let mut names = Vec::new();
        events.list(start, "a list of warnings, like `[\"repeated_row\"]`", |events, name| {
            let (span, text) = (name.1, events.string(name, "a warning's name in quotes")?);
            names.extend(text.map(|text| values::warning_name(&text, span)));
            self.keep(events, span, 1)
        })?;
        Ok(names)
    }

    fn assertions<'t>(&mut self, events: &mut Events<'t, '_>, start: &Start<'t>) -> Parsed<()> {
        let read = events.list(start, "a list of assertions", |events, assertion| {
            let span = assertion.1;
            if let Some(text) = events
                .string(assertion, "an assertion, like `\"chance(Dragon, Pet) == 1/5000\"`")?
            {
                self.keep(events, span, 16 + text.len() / 2)?;
                self.source.assertions.extend(values::parse(
                    &text,
                    span,
                    events.report,
                    |parser| parser.assertion(),
                ));
            }
            Ok(())
        });
        read.map(|_| ())
    }
}
