//! Hands each file to the reader of its format.

use std::rc::Rc;

use loot_compiler::Span;
use loot_compiler::syntax::parse::Parsed;

use crate::cells::Sheet;
use crate::file::{File, Format, too_large};
use crate::sheet::{self, UnreadColumn};
use crate::tree::Tree;
use crate::{json, limits, loot, text, workbook};

impl File {
    /// The columns of a sheet that have a heading or a value, and are not read.
    pub fn unread_columns(&self) -> Vec<UnreadColumn> {
        Tree::default().read(self, 0)
    }
}

impl Tree {
    /// Adds `files`, numbered from `first`. Gives each one's unread columns.
    pub(crate) fn read_all(&mut self, files: &[File], first: u32) -> Vec<Vec<UnreadColumn>> {
        let read_each = |tree: &mut Self| {
            files.iter().zip(first..).map(|(file, number)| tree.read(file, number)).collect()
        };
        self.note_names_like_phrases();
        let before = self.clone();
        let unread = read_each(self);
        if !self.note_names_like_phrases() {
            return unread;
        }
        // A sheet may have met such a name before its table did, and the order must not matter.
        *self = Self { named_like_phrases: self.named_like_phrases.clone(), ..before };
        read_each(self)
    }

    /// Tells whether any of them is new.
    fn note_names_like_phrases(&mut self) -> bool {
        let known = Rc::make_mut(&mut self.named_like_phrases);
        let earlier = known.len();
        let names = self.source.tables.iter().map(|table| &table.name.text);
        known.extend(names.filter(|name| sheet::has_with(name)).cloned());
        known.len() > earlier
    }

    /// Adds `file`, whose spans get `number`. Gives its unread columns.
    pub(crate) fn read(&mut self, file: &File, number: u32) -> Vec<UnreadColumn> {
        let unread = if self.is_full() { None } else { self.read_format(file, number).ok() };
        self.source.incomplete |= unread.is_none();
        unread.unwrap_or_default()
    }

    fn read_format(&mut self, file: &File, number: u32) -> Parsed<Vec<UnreadColumn>> {
        if let Some(values) = &file.values {
            return json::read_values(values, number, self).map(|()| vec![]);
        }
        let whole_file = Span::whole_file(number);
        if file.bytes.len() > limits::FILE_BYTES {
            return Err(self.report.error(whole_file, too_large()));
        }
        if let Some(message) = text::missing_content(&file.bytes) {
            return Err(self.report.error(whole_file, message));
        }
        if file.format == Format::Workbook {
            let tabs = workbook::tabs(&file.bytes, number, &mut self.report)?;
            return sheet::read_tabs(&tabs, number, file.stem(), self);
        }
        let text =
            text::decode(&file.bytes).map_err(|message| self.report.error(whole_file, message))?;
        match file.format {
            Format::Loot => loot::read(&text, number, self).map(|()| vec![]),
            Format::Json => json::read(&text, number, self).map(|()| vec![]),
            _ => sheet::read(&Sheet::text(&text, number), file.stem(), self),
        }
    }
}
