//! The file's `const`.

use json_event_parser::JsonEvent;
use loot_compiler::syntax::parse::Parsed;

use super::Reader;
use super::events::{Events, Start, is_note};
use crate::{operands, values};

impl Reader<'_> {
    pub(super) fn constants<'t>(
        &mut self,
        events: &mut Events<'t, '_>,
        start: &Start<'t>,
    ) -> Parsed<()> {
        let errors = events.report.error_count();
        let wanted = "constants by name, like `{ \"FLINT\": [10, 7, 4, 1] }`";
        events.members(start, wanted, |events, name, name_span, value| {
            if is_note(name) {
                return events.skip(&value);
            }
            let span = value.1;
            let Some(text) = self.constant_text(events, value)? else { return Ok(()) };
            self.keep(events, span, 4 + operands(&text))?;
            let constant = values::constant((name, name_span), (&text, span), events.report);
            self.source.consts.extend(constant);
            Ok(())
        })?;
        self.source.incomplete |= events.report.error_count() != errors;
        Ok(())
    }

    /// A number, or a list of them, as the grammar spells it.
    fn constant_text<'t>(
        &mut self,
        events: &mut Events<'t, '_>,
        value: Start<'t>,
    ) -> Parsed<Option<String>> {
        if value.0 != JsonEvent::StartArray {
            return Ok(events.scalar(value)?.map(Into::into));
        }
        let (mut numbers, errors) = (Vec::new(), events.report.error_count());
        events.list(&value, "a list", |events, element| {
            self.keep(events, element.1, 1)?;
            match element.0 {
                JsonEvent::Number(number) => numbers.push(number),
                _ => events.mismatch(&element, "a number")?,
            }
            Ok(())
        })?;
        Ok((events.report.error_count() == errors).then(|| format!("[{}]", numbers.join(", "))))
    }
}
