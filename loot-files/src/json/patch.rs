//! The file's `patch`.

use json_event_parser::JsonEvent;
use loot_compiler::syntax::ast::{Kind, Name, Patch};
use loot_compiler::syntax::parse::Parsed;

use super::Reader;
use super::events::{Events, Start, is_note};
use crate::values;

impl Reader<'_> {
    pub(super) fn patches<'t>(
        &mut self,
        events: &mut Events<'t, '_>,
        start: &Start<'t>,
    ) -> Parsed<()> {
        let wanted = "changes by table, like `{ \"Fish\": { \"remove\": [\"Cod\"] } }`";
        let read = events.members(start, wanted, |events, name, span, value| {
            // A table may have the name of a note.
            if is_note(name) && value.0 != JsonEvent::StartObject {
                return events.skip(&value);
            }
            self.keep(events, span, 4)?;
            let mark = events.report.mark();
            let table = values::name(name, span, events.report);
            let read = self.patch(events, table.clone(), &value);
            events.report.attribute(mark, &table.text, None);
            read
        });
        read.map(|_| ())
    }

    fn patch<'t>(
        &mut self,
        events: &mut Events<'t, '_>,
        table: Name,
        start: &Start<'t>,
    ) -> Parsed<()> {
        let mut patch = Patch { table, remove: Vec::new(), add: Vec::new() };
        let wanted = "a change, like `{ \"remove\": [..], \"add\": [..] }`";
        events.object(start, wanted, &["remove", "add"], |events, key, value| {
            if key == "add" {
                // Entries are read alike in every kind of table.
                patch.add = self.body(events, Kind::One, &value, &patch.table.text, 1)?.entries;
                return Ok(());
            }
            let read = events.list(&value, "a list of names, like `[\"Cod\"]`", |events, name| {
                let (span, text) = (name.1, events.string(name, "an entry's name in quotes")?);
                patch.remove.extend(text.map(|text| values::name(&text, span, events.report)));
                self.keep(events, span, 1)
            });
            read.map(|_| ())
        })?;
        self.source.patches.push(patch);
        Ok(())
    }
}
