//! A stream of located JSON events. No tree is built, so a refused file costs no memory.

use json_event_parser::{JsonEvent, LowLevelJsonParser};
use loot_compiler::syntax::Spelling;
use loot_compiler::syntax::parse::Parsed;
use loot_compiler::{Notation, Report, Reported, Span, printable};

use super::walk::Walk;
use crate::limits;
use crate::position::Position;

pub(super) struct Events<'t> {
    /// If there is one, the events come from it, and there is no text.
    walk: Option<Walk<'t>>,
    parser: LowLevelJsonParser,
    text: &'t str,
    consumed: usize,
    /// How many lists and objects are open.
    levels: usize,
    /// Where the last event starts.
    position: Position<'t>,
}

/// The first event of a value.
pub(super) struct Start<'t> {
    pub(super) event: JsonEvent<'t>,
    pub(super) span: Span,
    /// Why a definition has `null` here, which fits nowhere.
    pub(super) fault: Option<&'t str>,
}

impl<'t> Events<'t> {
    pub(super) fn new(text: &'t str, file: u32) -> Self {
        let position = Position::start(text, file, Notation::Json);
        let parser = LowLevelJsonParser::new();
        Self { walk: None, parser, text, consumed: 0, levels: 0, position }
    }

    pub(super) fn of_values(walk: Walk<'t>) -> Self {
        Self { walk: Some(walk), ..Self::new("", 0) }
    }

    /// Whether a key among names may be a note. Definitions have none there.
    pub(super) fn has_notes(&self) -> bool {
        self.walk.is_none()
    }

    /// The next event, if there is one.
    pub(super) fn advance(&mut self, report: &mut Report) -> Parsed<Option<Start<'t>>> {
        let start = match &mut self.walk {
            Some(walk) => walk.next(),
            None => self.parse(report)?,
        };
        let Some(start) = start else { return Ok(None) };
        self.levels = self.levels.saturating_add_signed(nesting(&start.event));
        if self.levels > limits::JSON_LEVELS {
            return Err(report.error(start.span, limits::too_deep()));
        }
        if report.is_full() { Err(Reported) } else { Ok(Some(start)) }
    }

    fn parse(&mut self, report: &mut Report) -> Parsed<Option<Start<'t>>> {
        let rest = &self.text.as_bytes()[self.consumed..];
        let gap = rest.iter().take_while(|byte| b" \t\r\n,:".contains(byte)).count();
        let span = self.position.advance_to(self.consumed + gap);
        let result = self.parser.parse_next(rest, true);
        self.consumed += result.consumed_bytes;
        let Some(event) = result.event else { return Ok(None) };
        let event = event.map_err(|error| {
            let cause = match (rest.get(gap), rest[..gap].contains(&b',')) {
                (None, _) => "the file ends too soon".into(),
                (Some(b'/' | b'#'), _) => "it has no comments, so use a `\"comment\"` key".into(),
                (Some(b']' | b'}'), true) => "remove the `,` before this".into(),
                _ => printable(&error.message().chars().take(120).collect::<String>()),
            };
            report.error(span, format!("this is not valid JSON: {cause}"))
        })?;
        Ok(Some(Start { event, span, fault: None }))
    }

    /// The next event, which must be there.
    pub(super) fn next(&mut self, report: &mut Report) -> Parsed<Start<'t>> {
        self.advance(report)?.ok_or_else(|| {
            let span = self.position.advance_to(self.text.len());
            report.error(span, "this is not valid JSON: the file ends too soon")
        })
    }

    /// Moves past the value that has just begun.
    pub(super) fn skip(&mut self, start: &Start<'t>, report: &mut Report) -> Parsed<()> {
        let outside = self.levels - usize::from(nesting(&start.event) > 0);
        while self.levels > outside {
            self.next(report)?;
        }
        Ok(())
    }

    /// Whether the value that has just begun is an object with a list of entries.
    pub(super) fn holds_entries(&self) -> bool {
        let (mut parser, mut rest) = (LowLevelJsonParser::new(), self.position.rest());
        let (mut levels, mut is_body) = (0, false);
        loop {
            let result = parser.parse_next(rest, true);
            rest = &rest[result.consumed_bytes..];
            match &result.event {
                Some(Ok(JsonEvent::StartObject)) if is_body && levels == 2 => return true,
                Some(Ok(JsonEvent::ObjectKey(key))) => {
                    is_body = levels == 1 && Spelling::kind_with_key(key).is_some();
                }
                Some(Ok(event)) => levels += nesting(event),
                _ => return false,
            }
            if levels == 0 {
                return false;
            }
        }
    }
}

/// How an event changes the number of open lists and objects.
fn nesting(event: &JsonEvent<'_>) -> isize {
    match event {
        JsonEvent::StartArray | JsonEvent::StartObject => 1,
        JsonEvent::EndArray | JsonEvent::EndObject => -1,
        _ => 0,
    }
}
