//! One entry of a table.

use loot_compiler::syntax::ast::{Entry, Expr, Kind, Name, Nested, Odds, Properties};
use loot_compiler::syntax::parse::Parsed;

use super::events::{Events, Start};
use super::{Reader, kind_of};
use crate::operands;
use crate::values::{self, Scale};

pub(super) const ENTRY_KEYS: [&str; 15] = [
    "name", "weight", "chance", "quantity", "rolls", "if", "table", "args", "one_of", "all_of",
    "first_of", "with", "pity", "ident", "allow",
];

impl Reader<'_> {
    pub(super) fn entry<'t>(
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
                    "with" => {
                        let body = self.body(events, Kind::All, &value, table, depth + 1)?;
                        entry.properties = Some(Box::new(Properties { body, span }));
                        return Ok(());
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
                    _ => match kind_of(key) {
                        Some(kind) => {
                            Nested::Inline(self.body(events, kind, &value, table, depth + 1)?, span)
                        }
                        None => return self.number(events, key, value, &mut entry),
                    },
                };
                if entry.nested.replace(Box::new(nested)).is_some() {
                    events.report.error(
                        span,
                        "an entry has one of `table`, `one_of`, `all_of` and `first_of`: remove the others",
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
        self.keep(events, span, operands(&text))?;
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
            self.keep(events, span, 1 + text.as_deref().map_or(0, operands))?;
            args.push(text.map_or(Expr::invalid(span), |text| {
                values::expression(&text, span, events.report)
            }));
            Ok(())
        })?;
        Ok(if is_list { args } else { vec![Expr::invalid(start.1)] })
    }
}
