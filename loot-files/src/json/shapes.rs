//! Reading a value of the shape that is expected: a list, an object, a name or a formula.
//!
//! A value of another shape is reported and skipped. `wanted` names the shape in that message.

use std::borrow::Cow;

use json_event_parser::JsonEvent;
use loot_compiler::syntax::ast::Name;
use loot_compiler::syntax::parse::Parsed;
use loot_compiler::{Report, quoted};

use super::{Reader, Start};
use crate::tree::operands;
use crate::values::{self, Value};

/// More than any object has.
const MOST_KEYS: usize = 20;

/// Whether a key is for people or editors.
pub(super) fn is_note(key: &str) -> bool {
    key == "$schema" || key == "comment"
}

impl<'t> Reader<'t, '_> {
    /// Whether a key that stands among the names of tables, constants or types is a note.
    pub(super) fn is_note(&self, name: Value<'_>) -> bool {
        self.events.has_notes() && is_note(name.text)
    }

    pub(super) fn next(&mut self) -> Parsed<Start<'t>> {
        self.events.next(&mut self.tree.report)
    }

    pub(super) fn skip(&mut self, start: &Start<'t>) -> Parsed<()> {
        self.events.skip(start, &mut self.tree.report)
    }

    pub(super) fn mismatch(&mut self, start: &Start<'t>, wanted: &str) -> Parsed<()> {
        let found = match start.event {
            JsonEvent::String(_) => "a string",
            JsonEvent::Number(_) => "a number",
            JsonEvent::Boolean(_) => "`true` or `false`",
            JsonEvent::StartArray => "a list",
            JsonEvent::StartObject => "an object",
            _ => "`null`",
        };
        let message =
            start.fault.map_or_else(|| format!("expected {wanted}, found {found}"), Into::into);
        self.error(start.span, message);
        self.skip(start)
    }

    fn string(&mut self, start: Start<'t>, wanted: &str) -> Parsed<Option<Cow<'t, str>>> {
        match start.event {
            JsonEvent::String(text) => Ok(Some(text)),
            _ => self.mismatch(&start, wanted).map(|()| None),
        }
    }

    /// The text of a string, a number or a boolean.
    pub(super) fn scalar(&mut self, start: Start<'t>) -> Parsed<Option<Cow<'t, str>>> {
        match start.event {
            JsonEvent::Number(text) => Ok(Some(text)),
            JsonEvent::Boolean(value) => Ok(Some(value.to_string().into())),
            _ => self.string(start, "a number or a string"),
        }
    }

    /// A scalar in the inline grammar, as `read` takes it.
    pub(super) fn formula<T>(
        &mut self,
        start: Start<'t>,
        read: fn(Value<'_>, &mut Report) -> T,
    ) -> Parsed<Option<T>> {
        let span = start.span;
        let Some(text) = self.scalar(start)? else { return Ok(None) };
        self.count(operands(&text), span)?;
        Ok(Some(read(Value::new(&text, span), &mut self.tree.report)))
    }

    pub(super) fn name(&mut self, start: Start<'t>) -> Parsed<Option<Name>> {
        let (span, text) = (start.span, self.string(start, "a name in quotes")?);
        Ok(text.map(|text| values::name(Value::new(&text, span), &mut self.tree.report)))
    }

    /// Calls `each` with every element of a list. False if the value is no list.
    pub(super) fn list(
        &mut self,
        start: &Start<'t>,
        wanted: &str,
        mut each: impl FnMut(&mut Self, Start<'t>) -> Parsed<()>,
    ) -> Parsed<bool> {
        if start.event != JsonEvent::StartArray {
            return self.mismatch(start, wanted).map(|()| false);
        }
        loop {
            match self.next()? {
                Start { event: JsonEvent::EndArray, .. } => return Ok(true),
                element => each(self, element)?,
            }
        }
    }

    /// Calls `each` with every string of a list.
    pub(super) fn strings(
        &mut self,
        start: &Start<'t>,
        [wanted_list, wanted_element]: [&str; 2],
        mut each: impl FnMut(&mut Self, Value<'_>) -> Parsed<()>,
    ) -> Parsed<()> {
        self.list(start, wanted_list, |reader, element| {
            let (span, text) = (element.span, reader.string(element, wanted_element)?);
            text.map_or(Ok(()), |text| each(reader, Value::new(&text, span)))
        })?;
        Ok(())
    }

    pub(super) fn names(&mut self, start: &Start<'t>, wanted: [&str; 2]) -> Parsed<Vec<Name>> {
        let mut names = Vec::new();
        self.strings(start, wanted, |reader, text| {
            names.push(values::name(text, &mut reader.tree.report));
            reader.count(1, text.span)
        })?;
        Ok(names)
    }

    /// Calls `each` with every key of an object and its value. False if the value is no object.
    pub(super) fn members(
        &mut self,
        start: &Start<'t>,
        wanted: &str,
        mut each: impl FnMut(&mut Self, Value<'_>, Start<'t>) -> Parsed<()>,
    ) -> Parsed<bool> {
        if start.event != JsonEvent::StartObject {
            return self.mismatch(start, wanted).map(|()| false);
        }
        while let Start { event: JsonEvent::ObjectKey(key), span, .. } = self.next()? {
            let value = self.next()?;
            each(self, Value::new(&key, span), value)?;
        }
        Ok(true)
    }

    /// Calls `each` with every member of an object, whose keys must be notes or among `keys`, each once.
    pub(super) fn object(
        &mut self,
        start: &Start<'t>,
        wanted: &str,
        keys: &[&'static str],
        mut each: impl FnMut(&mut Self, &'static str, Start<'t>) -> Parsed<()>,
    ) -> Parsed<bool> {
        let mut seen = [None; MOST_KEYS];
        self.members(start, wanted, |reader, Value { text: key, span, .. }, value| {
            let report = &mut reader.tree.report;
            match keys.iter().position(|known| *known == key) {
                Some(at) => {
                    let Some(first) = seen[at] else {
                        seen[at] = Some(span);
                        return each(reader, keys[at], value);
                    };
                    let message = format!("the key `{key}` is given twice: remove one");
                    report.conflict(span, message, first, "the first is here");
                }
                None if is_note(key) => {}
                None if matches!(key, "cap" | "params") => {
                    let advice = "declare the table by name, and have an entry roll that `table`";
                    report.error(span, format!("only a named table can have `{key}`: {advice}"));
                }
                None => {
                    let advice = report.suggest(key, keys.iter().copied()).unwrap_or_else(|| {
                        format!("the keys here are `{}` and `comment`", keys.join("`, `"))
                    });
                    report.error(span, format!("unknown key {}: {advice}", quoted(key)));
                }
            }
            reader.skip(&value)
        })
    }
}
