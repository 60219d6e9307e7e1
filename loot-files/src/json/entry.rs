//! The entries of a table.

use std::sync::LazyLock;

use json_event_parser::JsonEvent;
use loot_compiler::syntax::ast::{
    Body, Entry, Expr, Health, Kind, Name, Nested, Odds, Pity, Properties,
};
use loot_compiler::syntax::parse::Parsed;
use loot_compiler::syntax::{KINDS, Spelling};
use loot_compiler::{Report, Span};

use super::{Reader, Start};
use crate::limits;
use crate::values::{self, Scale, Value};

static ENTRY_KEYS: LazyLock<Vec<&str>> = LazyLock::new(|| {
    let before = ["name", "weight", "chance", "quantity", "rolls", "if", "table", "args"];
    [&before[..], &KINDS.map(|kind| kind.key), &["with", "pity", "group", "ident", "allow"]]
        .concat()
});

/// JSON has no headings that could give a bare number its scale.
fn chance(value: Value<'_>, report: &mut Report) -> Odds {
    values::chance(value, Scale::Unstated, report)
}

impl<'t> Reader<'t, '_> {
    /// A list of entries, which lies `depth` levels deep in the named `table`.
    pub(super) fn body(
        &mut self,
        kind: Kind,
        start: &Start<'t>,
        table: &str,
        depth: usize,
    ) -> Parsed<Body> {
        if depth > limits::DEPTH {
            return Err(self.tree.report.error(start.span, limits::too_deep()));
        }
        let (mut body, errors) = (Body::new(kind), self.error_count());
        self.list(start, "a list of entries", |reader, entry| {
            reader.tree.size.entries += 1;
            reader.count(0, entry.span)?;
            body.entries.extend(reader.entry(&entry, table, depth)?);
            Ok(())
        })?;
        body.entries.shrink_to_fit();
        if self.error_count() != errors {
            body.health = Health::Damaged;
        }
        Ok(body)
    }

    fn entry(&mut self, start: &Start<'t>, table: &str, depth: usize) -> Parsed<Option<Entry>> {
        let (mark, errors) = (self.tree.report.mark(), self.error_count());
        let mut entry = Entry::named(Name { text: String::new(), span: start.span });
        let (mut name, mut args) = (None, None);
        let wanted = r#"an entry, like `{ "name": "Gold", "weight": 10 }`"#;
        self.object(start, wanted, &ENTRY_KEYS, |reader, key, value| {
            let span = value.span;
            match key {
                "name" => name = reader.name(value)?,
                "args" => args = Some((reader.args(&value)?, span)),
                "with" => {
                    let body = reader.body(Kind::All, &value, table, depth + 1)?;
                    entry.properties = Some(Box::new(Properties { body, span }));
                }
                _ => match Spelling::kind_with_key(key) {
                    Some(kind) => {
                        let body = reader.body(kind, &value, table, depth + 1)?;
                        reader.nest(Nested::Inline(body, span), span, &mut entry);
                    }
                    None => reader.setting(key, value, &mut entry)?,
                },
            }
            Ok(())
        })?;
        match (args, entry.nested.as_deref_mut()) {
            (Some((args, _)), Some(Nested::Named(_, passed))) => *passed = args,
            (Some((_, span)), _) if self.error_count() == errors => {
                self.error(
                    span,
                    "`args` go to a named `table`, and this entry has none: remove them",
                );
            }
            _ => {}
        }
        if self.error_count() != errors {
            // The odds may well be behind the key that was refused.
            entry.odds.get_or_insert(Odds::invalid(start.span));
        } else if name.is_none() {
            let message = r#"this entry has no `name`: give it one, or `"Nothing"` for no item"#;
            self.error(start.span, message);
        }
        self.tree.report.attribute(mark, table, name.as_ref().map(|name| name.text.as_str()));
        Ok(name.map(|name| Entry { name, ..entry }))
    }

    /// A key that holds no entries. It is apart from `entry`, to keep the frames of nested tables small.
    fn setting(&mut self, key: &str, value: Start<'t>, entry: &mut Entry) -> Parsed<()> {
        match key {
            "quantity" => entry.quantity = self.formula(value, values::quantity)?.map(Box::new),
            "rolls" => entry.rolls = self.formula(value, values::rolls)?.map(Box::new),
            "if" => entry.guard = self.formula(value, values::expression)?.map(Box::new),
            "pity" => entry.extras_mut().pity = self.pities(value)?,
            "group" => entry.extras_mut().group = self.name(value)?,
            "ident" => entry.extras_mut().ident = self.name(value)?,
            "allow" => entry.extras_mut().allowed = self.allowed(&value)?,
            "table" => {
                let (span, name) = (value.span, self.name(value)?);
                let nested = name.map_or(Nested::Invalid, |name| Nested::Named(name, Vec::new()));
                self.nest(nested, span, entry);
            }
            _ => self.odds(key, value, entry)?,
        }
        Ok(())
    }

    fn odds(&mut self, key: &str, value: Start<'t>, entry: &mut Entry) -> Parsed<()> {
        if entry.odds.is_some() {
            self.error(value.span, "an entry has a `weight` or a `chance`, not both: remove one");
            return self.skip(&value);
        }
        entry.odds = self.formula(value, if key == "weight" { values::weight } else { chance })?;
        Ok(())
    }

    fn nest(&mut self, nested: Nested, span: Span, entry: &mut Entry) {
        if entry.nested.replace(Box::new(nested)).is_some() {
            let keys = Spelling::keys(" and ");
            self.error(span, format!("an entry has one of `table`, {keys}: remove the others"));
        }
    }

    fn args(&mut self, start: &Start<'t>) -> Parsed<Vec<Expr>> {
        let mut args = Vec::new();
        let is_list = self.list(start, r#"a list, like `["luck"]`"#, |reader, arg| {
            let span = arg.span;
            args.push(reader.formula(arg, values::argument)?.unwrap_or(Expr::invalid(span)));
            reader.count(1, span)
        })?;
        Ok(if is_list { args } else { vec![Expr::invalid(start.span)] })
    }

    /// One object of settings, or a list of them.
    fn pities(&mut self, start: Start<'t>) -> Parsed<Vec<Pity>> {
        if start.event == JsonEvent::StartObject {
            return Ok(vec![self.pity(&start)?]);
        }
        let mut all = Vec::new();
        self.list(&start, r#"a list, like `[{ "by": 90 }]`"#, |reader, settings| {
            reader.pity(&settings).map(|pity| all.push(pity))
        })?;
        Ok(all)
    }

    fn pity(&mut self, start: &Start<'t>) -> Parsed<Pity> {
        self.count(8, start.span)?;
        let (mut pity, errors) = (Pity::at(start.span), self.error_count());
        let wanted = r#"pity settings, like `{ "by": 90 }`"#;
        let siblings = ["a list of entries' names", "a name in quotes"];
        self.object(start, wanted, &Pity::SETTINGS, |reader, key, value| {
            match (key, &value.event) {
                ("from", _) => pity.from = reader.formula(value, values::expression)?,
                ("step", _) => pity.step = reader.formula(value, chance)?,
                ("by", _) => pity.by = reader.formula(value, values::expression)?,
                ("steady", JsonEvent::Boolean(steady)) => pity.steady = *steady,
                ("steady", _) => reader.mismatch(&value, "`true` or `false`")?,
                ("reset_by", _) => pity.reset_by = reader.names(&value, siblings)?,
                ("or_better", _) => pity.or_better = reader.names(&value, siblings)?,
                _ => pity.counter = reader.name(value)?,
            }
            Ok(())
        })?;
        pity.damaged = self.error_count() != errors;
        Ok(pity)
    }
}
