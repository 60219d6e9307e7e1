//! The values of definitions, as the events that their JSON would give.

use std::borrow::Cow;
use std::slice;

use json_event_parser::JsonEvent;
use loot_compiler::{Notation, Span, quoted};

use super::events::Start;
use crate::definition::Node;

/// A span's line is the position of an entry in its list, and its column keeps spans apart.
pub(super) struct Walk<'t> {
    file: u32,
    /// The value to begin next, after its key.
    value: Option<&'t Node>,
    is_pity: bool,
    /// The lists and objects that are open, each with the position of the entry that it lies in.
    open: Vec<(Open<'t>, u32)>,
    events: u32,
}

enum Open<'t> {
    /// With how many elements have begun, if they are counted.
    List(slice::Iter<'t, Node>, Option<u32>),
    Object(slice::Iter<'t, (Cow<'static, str>, Node)>),
}

/// The column at which each declaration begins, and what to call it if it is a constant, an enum
/// type or an assertion.
#[derive(Clone, Debug)]
pub(crate) struct Declarations(Vec<(u32, Option<String>)>);

impl Declarations {
    pub(crate) fn of(values: &Node) -> Self {
        let (mut walk, mut section, mut starts) = (Walk::new(values, 0), Cow::from(""), Vec::new());
        while let Some(Start { event, .. }) = walk.next() {
            let called = match (event, walk.open.len(), &*section) {
                (JsonEvent::ObjectKey(key), 1, _) => {
                    section = key;
                    None
                }
                (JsonEvent::ObjectKey(name), 2, "const") => Some(("constant", name)),
                (JsonEvent::ObjectKey(name), 2, "types") => Some(("enum type", name)),
                (JsonEvent::String(text), 2, "assert") => Some(("assertion", text)),
                _ => continue,
            };
            let called = called.map(|(kind, name)| format!("{kind} {}", quoted(&name)));
            starts.push((walk.events, called));
        }
        Self(starts)
    }

    /// The one that the span with this `column` lies in.
    pub(crate) fn at(&self, column: u32) -> Option<String> {
        let begun = self.0.partition_point(|&(start, _)| start <= column);
        self.0[..begun].last()?.1.clone()
    }
}

impl<'t> Walk<'t> {
    pub(super) fn new(values: &'t Node, file: u32) -> Self {
        Self { file, value: Some(values), is_pity: false, open: Vec::new(), events: 0 }
    }

    pub(super) fn next(&mut self) -> Option<Start<'t>> {
        let position = self.open.last().map_or(0, |&(_, position)| position);
        if let Some(value) = self.value.take() {
            return Some(self.begin(value, position));
        }
        let event = match &mut self.open.last_mut()?.0 {
            Open::List(elements, count) => match (elements.next(), count) {
                (Some(entry @ Node::Object(_)), Some(count)) => {
                    *count += 1;
                    let position = *count;
                    return Some(self.begin(entry, position));
                }
                (Some(element), _) => return Some(self.begin(element, position)),
                (None, _) => JsonEvent::EndArray,
            },
            Open::Object(members) => match members.next() {
                Some((key, value)) => {
                    (self.value, self.is_pity) = (Some(value), key == "pity");
                    return Some(self.start(JsonEvent::ObjectKey(Cow::Borrowed(key)), position));
                }
                None => JsonEvent::EndObject,
            },
        };
        self.open.pop();
        Some(self.start(event, position))
    }

    fn begin(&mut self, value: &'t Node, position: u32) -> Start<'t> {
        let event = match value {
            Node::Bool(value) => JsonEvent::Boolean(*value),
            Node::Number(digits) => JsonEvent::Number(digits.into()),
            Node::Text(text) => JsonEvent::String(text.into()),
            Node::List(elements) => {
                let count = (!self.is_pity).then_some(0);
                self.open.push((Open::List(elements.iter(), count), position));
                JsonEvent::StartArray
            }
            Node::Object(members) => {
                self.open.push((Open::Object(members.0.iter()), position));
                JsonEvent::StartObject
            }
            Node::Fault(message) => {
                return Start { fault: Some(message), ..self.start(JsonEvent::Null, position) };
            }
        };
        self.start(event, position)
    }

    fn start(&mut self, event: JsonEvent<'t>, line: u32) -> Start<'t> {
        self.events = self.events.saturating_add(1);
        let (file, column, notation) = (self.file, self.events, Notation::Definition);
        Start { event, span: Span::File { file, line, column, notation }, fault: None }
    }
}
