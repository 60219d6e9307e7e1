//! An entry's `pity`.

use json_event_parser::JsonEvent;
use loot_compiler::syntax::ast::{Entry, Pity};
use loot_compiler::syntax::parse::Parsed;

use super::Reader;
use super::events::{Events, Start};
use crate::operands;
use crate::values::{self, Scale};

impl Reader<'_> {
    pub(super) fn pities<'t>(
        &mut self,
        events: &mut Events<'t, '_>,
        start: Start<'t>,
        entry: &mut Entry,
    ) -> Parsed<()> {
        let mut read = |events: &mut Events<'t, '_>, start: Start<'t>| {
            let pity = self.pity(events, &start)?;
            entry.extras.get_or_insert_default().pity.push(pity);
            Ok(())
        };
        if start.0 == JsonEvent::StartObject {
            return read(events, start);
        }
        events.list(&start, "a list, like `[{ \"by\": 90 }]`", read).map(|_| ())
    }

    fn pity<'t>(&mut self, events: &mut Events<'t, '_>, start: &Start<'t>) -> Parsed<Pity> {
        self.keep(events, start.1, 8)?;
        let (mut pity, errors) = (Pity::at(start.1), events.report.error_count());
        events.object(
            start,
            "pity settings, like `{ \"by\": 90 }`",
            &Pity::SETTINGS,
            |events, key, value| {
                let span = value.1;
                match (key, &value.0) {
                    ("steady", JsonEvent::Boolean(steady)) => pity.steady = *steady,
                    ("steady", _) => events.mismatch(&value, "`true` or `false`")?,
                    ("counter", _) => {
                        pity.counter = events
                            .string(value, "a name in quotes")?
                            .map(|text| values::name(&text, span, events.report))
                    }
                    ("reset_by" | "or_better", _) => {
                        let siblings = if key == "reset_by" {
                            &mut pity.reset_by
                        } else {
                            &mut pity.or_better
                        };
                        events.list(&value, "a list of entries' names", |events, sibling| {
                            let (span, text) =
                                (sibling.1, events.string(sibling, "a name in quotes")?);
                            siblings
                                .extend(text.map(|text| values::name(&text, span, events.report)));
                            self.keep(events, span, 1)
                        })?;
                    }
                    _ => {
                        let Some(text) = events.scalar(value)? else { return Ok(()) };
                        self.keep(events, span, operands(&text))?;
                        match key {
                            "from" => {
                                pity.from = Some(values::expression(&text, span, events.report))
                            }
                            "by" => pity.by = Some(values::expression(&text, span, events.report)),
                            _ => {
                                pity.step = Some(values::chance(
                                    &text,
                                    span,
                                    Scale::Unstated,
                                    events.report,
                                ))
                            }
                        }
                    }
                }
                Ok(())
            },
        )?;
        pity.damaged = events.report.error_count() != errors;
        Ok(pity)
    }
}
