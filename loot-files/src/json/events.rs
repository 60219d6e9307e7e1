//! A stream of located JSON events. No tree is built, so a refused file costs no memory.

use std::borrow::Cow;

use json_event_parser::{JsonEvent, LowLevelJsonParser};
use loot_compiler::syntax::parse::Parsed;
use loot_compiler::{Report, Reported, Span, quoted};

use crate::limits;

/// Two levels for each table, and room for the file's outer objects and an entry's pity.
const MOST_LEVELS: usize = 2 * limits::DEPTH + 8;

/// As many as any object has.
const MOST_KEYS: usize = super::entry::ENTRY_KEYS.len();

/// Whether a key is for people or editors.
pub(super) fn is_note(key: &str) -> bool {
    key == "$schema" || key == "comment"
}

/// An `Err` means that the rest of the file cannot be read. Lesser faults are only reported.
pub(super) struct Events<'t, 'r> {
    parser: LowLevelJsonParser,
    text: &'t str,
    consumed: usize,
    levels: usize,
    file: u32,
    /// The last place that a span was asked for.
    located: Position,
    pub(super) report: &'r mut Report,
}

/// A byte offset, with its line and column.
struct Position {
    at: usize,
    line: u32,
    column: u32,
}

/// The first event of a value.
pub(super) type Start<'t> = (JsonEvent<'t>, Span);

impl<'t, 'r> Events<'t, 'r> {
    pub(super) fn new(text: &'t str, file: u32, report: &'r mut Report) -> Self {
        Self {
            parser: LowLevelJsonParser::new(),
            text,
            consumed: 0,
            levels: 0,
            file,
            located: Position { at: 0, line: 1, column: 1 },
            report,
        }
    }

    fn span_at(&mut self, offset: usize) -> Span {
        let Position { at, line, column } = &mut self.located;
        for &byte in self.text.as_bytes().get(*at..offset).unwrap_or_default() {
            match byte {
                b'\n' => (*line, *column) = (*line + 1, 1),
                0x80..=0xbf => {}
                _ => *column += 1,
            }
        }
        *at = offset.max(*at);
        Span::File { file: self.file, line: *line, column: *column, is_loot: false }
    }

    fn advance(&mut self) -> Parsed<Option<Start<'t>>> {
        let rest = &self.text.as_bytes()[self.consumed..];
        let gap = rest.iter().take_while(|byte| b" \t\r\n,:".contains(byte)).count();
        let (start, result) = (self.consumed + gap, self.parser.parse_next(rest, true));
        self.consumed += result.consumed_bytes;
        let span = self.span_at(start);
        let event = match result.event {
            None => return Ok(None),
            Some(Ok(event)) => event,
            Some(Err(error)) => {
                let cause = match (rest.get(gap), rest[..gap].contains(&b',')) {
                    (None, _) => "the file ends too soon".into(),
                    (Some(b'/' | b'#'), _) => {
                        "it has no comments, so use a `\"comment\"` key".into()
                    }
                    (Some(b']' | b'}'), true) => "remove the `,` before this".into(),
                    _ => loot_compiler::printable(
                        &error.message().chars().take(120).collect::<String>(),
                    ),
                };
                return Err(self.report.error(span, format!("this is not valid JSON: {cause}")));
            }
        };
        match event {
            JsonEvent::StartArray | JsonEvent::StartObject => self.levels += 1,
            JsonEvent::EndArray | JsonEvent::EndObject => {
                self.levels = self.levels.saturating_sub(1)
            }
            _ => {}
        }
        if self.levels > MOST_LEVELS {
            return Err(self.report.error(span, limits::too_deep()));
        }
        if self.report.is_full() {
            return Err(Reported);
        }
        Ok(Some((event, span)))
    }

    pub(super) fn next(&mut self) -> Parsed<Start<'t>> {
        self.advance()?.ok_or_else(|| {
            let span = self.span_at(self.text.len());
            self.report.error(span, "this is not valid JSON: the file ends too soon")
        })
    }

    /// Requires the end of the file.
    pub(super) fn finish(&mut self) -> Parsed<()> {
        self.advance().map(|_| ())
    }

    pub(super) fn skip(&mut self, (event, _): &Start<'t>) -> Parsed<()> {
        if matches!(event, JsonEvent::StartArray | JsonEvent::StartObject) {
            let outside = self.levels - 1;
            while self.levels > outside {
                self.next()?;
            }
        }
        Ok(())
    }

    /// Reports a value of the wrong kind, and moves past it.
    pub(super) fn mismatch(&mut self, start: &Start<'t>, wanted: &str) -> Parsed<()> {
        let found = match start.0 {
            JsonEvent::String(_) => "a string",
            JsonEvent::Number(_) => "a number",
            JsonEvent::Boolean(_) => "`true` or `false`",
            JsonEvent::StartArray => "a list",
            JsonEvent::StartObject => "an object",
            _ => "`null`",
        };
        self.report.error(start.1, format!("expected {wanted}, found {found}"));
        self.skip(start)
    }

    pub(super) fn string(
        &mut self,
        start: Start<'t>,
        wanted: &str,
    ) -> Parsed<Option<Cow<'t, str>>> {
        match start.0 {
            JsonEvent::String(text) => Ok(Some(text)),
            _ => self.mismatch(&start, wanted).map(|()| None),
        }
    }

    /// The text of a string, a number or a boolean.
    pub(super) fn scalar(&mut self, start: Start<'t>) -> Parsed<Option<Cow<'t, str>>> {
        match start.0 {
            JsonEvent::Number(text) => Ok(Some(text)),
            JsonEvent::Boolean(value) => Ok(Some(value.to_string().into())),
            _ => self.string(start, "a number or a string"),
        }
    }

    /// Calls `each` with every element of a list. False if the value is no list.
    pub(super) fn list(
        &mut self,
        start: &Start<'t>,
        wanted: &str,
        mut each: impl FnMut(&mut Self, Start<'t>) -> Parsed<()>,
    ) -> Parsed<bool> {
        if start.0 != JsonEvent::StartArray {
            return self.mismatch(start, wanted).map(|()| false);
        }
        loop {
            match self.next()? {
                (JsonEvent::EndArray, _) => return Ok(true),
                element => each(self, element)?,
            }
        }
    }

    /// Whether the value that has just begun is an object with a list of entries.
    pub(super) fn holds_entries(&self) -> bool {
        let (mut parser, mut levels) = (LowLevelJsonParser::new(), 0);
        let mut rest = &self.text.as_bytes()[self.located.at..];
        let mut is_body = false;
        loop {
            let result = parser.parse_next(rest, true);
            rest = &rest[result.consumed_bytes..];
            match result.event {
                Some(Ok(JsonEvent::StartObject)) if is_body && levels == 2 => return true,
                Some(Ok(JsonEvent::StartObject | JsonEvent::StartArray)) => levels += 1,
                Some(Ok(JsonEvent::EndObject | JsonEvent::EndArray)) => levels -= 1,
                Some(Ok(JsonEvent::ObjectKey(key))) => {
                    is_body = levels == 1 && super::kind_of(&key).is_some();
                }
                Some(Ok(_)) => {}
                _ => return false,
            }
            if levels == 0 {
                return false;
            }
        }
    }

    /// Calls `each` with every key of an object and its value. False if the value is no object.
    pub(super) fn members(
        &mut self,
        start: &Start<'t>,
        wanted: &str,
        mut each: impl FnMut(&mut Self, &str, Span, Start<'t>) -> Parsed<()>,
    ) -> Parsed<bool> {
        if start.0 != JsonEvent::StartObject {
            return self.mismatch(start, wanted).map(|()| false);
        }
        while let (JsonEvent::ObjectKey(key), span) = self.next()? {
            let value = self.next()?;
            each(self, &key, span, value)?;
        }
        Ok(true)
    }

    /// The same for an object whose keys are among `keys`, each at most once, or notes.
    pub(super) fn object(
        &mut self,
        start: &Start<'t>,
        wanted: &str,
        keys: &[&'static str],
        mut each: impl FnMut(&mut Self, &'static str, Start<'t>) -> Parsed<()>,
    ) -> Parsed<bool> {
        let mut seen = [None; MOST_KEYS];
        self.members(start, wanted, |events, key, span, value| {
            match keys.iter().position(|known| *known == key) {
                Some(at) => {
                    let Some(first) = seen[at] else {
                        seen[at] = Some(span);
                        return each(events, keys[at], value);
                    };
                    events
                        .report
                        .error(span, format!("the key `{key}` is given twice: remove one"));
                    events.report.other_end(first, "the first is here");
                }
                None if is_note(key) => {}
                None => {
                    let advice = events.report.suggest(key, keys.iter().copied());
                    let advice = advice.unwrap_or_else(|| {
                        format!("the keys here are `{}` and `comment`", keys.join("`, `"))
                    });
                    events.report.error(span, format!("unknown key {}: {advice}", quoted(key)));
                }
            }
            events.skip(&value)
        })
    }
}
