//! The JSON format. `schema/loot.schema.json` describes it for editors.

mod events;
mod pity;

use events::{Events, Start, is_note};

use super::values::{self, Scale};
use crate::diagnostic::Reported;
use crate::syntax::ast::{
    Body, Decoration, Entry, Expr, Health, Kind, Name, Nested, Odds, Source, Table,
};
use crate::syntax::parse::Parsed;
use crate::{Report, Span, limits};

const ENTRY_KEYS: [&str; 13] = [
    "name", "weight", "chance", "quantity", "rolls", "if", "table", "args", "one_of", "all_of",
    "pity", "ident", "allow",
];

pub(super) fn read(text: &str, file: u32, source: &mut Source, report: &mut Report) -> Parsed<()> {
    let events = &mut Events::new(text, file, report);
    let mut reader = Reader { source, values: 0 };
    let (start, errors) = (events.next()?, events.report.error_count());
    let mut has_tables = false;
    events.object(
        &start,
        "an object with `tables`",
        &["tables", "assert", "allow"],
        |events, key, value| {
            has_tables |= key == "tables";
            match key {
                "tables" => reader.tables(events, &value),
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
    /// How many elements of lists have been kept so far, entries apart.
    values: usize,
}

impl Reader<'_> {
    /// Counts something that takes memory although it is no entry.
    fn keep(&mut self, events: &mut Events<'_, '_>, span: Span, size: usize) -> Parsed<()> {
        self.values += size;
        super::within_limits(self.source.entries, self.values, span, events.report)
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
        let errors = events.report.error_count();
        events.object(
            start,
            "a table, like `{ \"one_of\": [..] }`",
            &["one_of", "all_of", "params", "allow"],
            |events, key, value| {
                if key == "allow" {
                    return self.allowed(events, &value).map(|names| allowed = names);
                }
                if key != "params" {
                    let read = self.body(events, key, &value, &name.text, 1)?;
                    if body.replace(read).is_some() {
                        events.report.error(
                            value.1,
                            "a table is either `one_of` or `all_of`: nest one in the other",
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
                "a table needs `one_of` to pick one entry, or `all_of` to roll each",
            );
        }
        let body =
            body.unwrap_or(Body { kind: Kind::One, entries: Vec::new(), health: Health::Lost });
        self.source.tables.push(Table {
            cap: None,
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
        key: &str,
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
        Ok(Body { kind: if key == "one_of" { Kind::One } else { Kind::All }, entries, health })
    }

    fn entry<'t>(
        &mut self,
        events: &mut Events<'t, '_>,
        start: &Start<'t>,
        table: &str,
        depth: usize,
    ) -> Parsed<Option<Entry>> {
        let (mark, errors) = (events.report.mark(), events.report.error_count());
        let mut entry = Entry::named(Name { text: String::new(), span: start.1 });
        let (mut is_named, mut args) = (false, None);
        events.object(
            start,
            "an entry, like `{ \"name\": \"Gold\", \"weight\": 10 }`",
            &ENTRY_KEYS,
            |events, key, value| {
                let span = value.1;
                let nested = match key {
                    "name" | "ident" | "table" => {
                        let text = events.string(value, "a name in quotes")?;
                        let name = text.map(|text| values::name(&text, span, events.report));
                        match (key, name) {
                            ("table", name) => {
                                name.map_or(Nested::Invalid, |name| Nested::Named(name, Vec::new()))
                            }
                            ("name", Some(name)) => {
                                (entry.name, is_named) = (name, true);
                                return Ok(());
                            }
                            (_, name) => {
                                entry.extras.get_or_insert_default().ident = name;
                                return Ok(());
                            }
                        }
                    }
                    "one_of" | "all_of" => {
                        Nested::Inline(self.body(events, key, &value, table, depth + 1)?, span)
                    }
                    "args" => {
                        return self.args(events, &value).map(|read| args = Some((read, span)));
                    }
                    "allow" => {
                        entry.extras.get_or_insert_default().allowed =
                            self.allowed(events, &value)?;
                        return Ok(());
                    }
                    "pity" => return self.pities(events, value, &mut entry),
                    _ => return self.number(events, key, value, &mut entry),
                };
                if entry.nested.replace(Box::new(nested)).is_some() {
                    events.report.error(
                        span,
                        "an entry has one of `table`, `one_of` and `all_of`: remove the others",
                    );
                }
                Ok(())
            },
        )?;
        match (args, entry.nested.as_deref_mut()) {
            (Some((args, _)), Some(Nested::Named(_, passed))) => *passed = args,
            (Some((_, span)), _) if events.report.error_count() == errors => {
                events.report.error(
                    span,
                    "`args` go to a named `table`, and this entry has none: remove them",
                );
            }
            _ => {}
        }
        if events.report.error_count() != errors {
            // The odds may well be behind the key that was refused.
            entry.odds.get_or_insert(Odds::invalid(start.1));
        } else if !is_named {
            events.report.error(
                start.1,
                "this entry has no `name`: give it one, or `\"Nothing\"` for no item",
            );
        }
        events.report.attribute(mark, table, is_named.then_some(&entry.name.text));
        Ok(is_named.then_some(entry))
    }

    /// Reads a key whose value is a number or an expression.
    fn number<'t>(
        &mut self,
        events: &mut Events<'t, '_>,
        key: &str,
        value: Start<'t>,
        entry: &mut Entry,
    ) -> Parsed<()> {
        let span = value.1;
        let Some(text) = events.scalar(value)? else { return Ok(()) };
        self.keep(events, span, super::operands(&text))?;
        let report = &mut *events.report;
        match key {
            "quantity" => entry.quantity = Some(Box::new(values::quantity(&text, span, report))),
            "rolls" => entry.rolls = Some(Box::new(values::rolls(&text, span, report))),
            "if" => entry.guard = Some(Box::new(values::expression(&text, span, report))),
            _ if entry.odds.is_some() => {
                _ = report
                    .error(span, "an entry has a `weight` or a `chance`, not both: remove one")
            }
            "weight" => entry.odds = Some(values::weight(&text, span, report)),
            _ => entry.odds = Some(values::chance(&text, span, Scale::Unstated, report)),
        }
        Ok(())
    }

    fn args<'t>(&mut self, events: &mut Events<'t, '_>, start: &Start<'t>) -> Parsed<Vec<Expr>> {
        let mut args = Vec::new();
        let is_list = events.list(start, "a list, like `[\"luck\"]`", |events, arg| {
            let (span, text) = (arg.1, events.scalar(arg)?);
            self.keep(events, span, 1 + text.as_deref().map_or(0, super::operands))?;
            args.push(text.map_or(Expr::invalid(span), |text| {
                values::expression(&text, span, events.report)
            }));
            Ok(())
        })?;
        Ok(if is_list { args } else { vec![Expr::invalid(start.1)] })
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
