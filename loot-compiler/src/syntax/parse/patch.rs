//! `patch Fish { remove Cod; Eels: 5 => Eels }`.

use super::entry::Place;
use super::{Parsed, Parser};
use crate::diagnostic::quoted;
use crate::syntax::ast::{Body, Kind, Name, Patch, Source};
use crate::syntax::{KINDS, Spelling};

impl Parser<'_> {
    /// A patch, after the word `patch`.
    pub(super) fn patch(&mut self, source: &mut Source) -> Parsed<()> {
        if !self.in_file() {
            let message = "a patch changes tables that are loaded: put it in a `.loot` file for \
                           `Tables::builder().patch_path(..)`, or edit the table here";
            return Err(self.report.error(self.previous(), message));
        }
        let starts_keyword = |kind: &Spelling| kind.keyword.split(' ').next() == self.word_at(0);
        if KINDS.iter().any(starts_keyword) && self.is_name_at(1) {
            let message = "a patch names its table with no keyword, as in `patch Fish { .. }`";
            return Err(self.error_here(message));
        }
        let is_wildcard = self.word_at(0) == Some("_");
        let table = self.name("the name of the table to change, as in `patch Fish { .. }`")?;
        if !self.group_at(0, '{') {
            return Err(self.expected(&format!(
                "`{{` and the changes to {}; to change its parameters, its cap or a table inside \
                 it, declare it again",
                quoted(&table.text)
            )));
        }
        let mut remove = Vec::new();
        let mut added = Body::new(Kind::One);
        self.within_table(&table, |parser| {
            parser.group(|inside| {
                while !inside.done() && !inside.gives_up() {
                    inside.change(&mut remove, &mut added);
                }
            })
        });
        source.patches.push(Patch { table, is_wildcard, remove, add: added.entries });
        _ = self.eat(";") || self.eat(",");
        Ok(())
    }

    fn change(&mut self, remove: &mut Vec<Name>, added: &mut Body) {
        if self.starts_with_verb("remove") {
            if self.removal(remove).is_err() {
                self.skip_until(|next| next.eat(";") || next.eat(","));
            }
            return;
        }
        if self.starts_with_verb("add") {
            let message = "a patch adds every entry that it lists: leave out `add`";
            self.error_here(message);
            self.bump();
        }
        let extras = self.attributes();
        self.entry_and_comma(extras, added, Place::TABLE);
    }

    /// Whether `verb` and a name are next. With anything else after it, the word names an entry.
    fn starts_with_verb(&self, verb: &str) -> bool {
        let is_guard = self.word_at(1) == Some("if") && !self.punct_at(2, ";");
        self.word_at(0) == Some(verb) && self.is_name_at(1) && !is_guard
    }

    /// `remove Cod, "Sea Bass";`.
    fn removal(&mut self, remove: &mut Vec<Name>) -> Parsed<()> {
        self.bump();
        let mut count = 0;
        loop {
            remove.push(self.name("the name of a row to remove")?);
            count += 1;
            // Without its `;`, the second name of a list could be an entry to add.
            if self.eat(";") || count == 1 && self.done() {
                return Ok(());
            }
            if self.punct_at(0, ".") {
                let message = "`remove` takes the table's own rows: for a row further in, patch \
                               the table that holds it, declare this one again, or take the \
                               item out of every table with `patch _`";
                return Err(self.error_here(message));
            }
            if !self.eat(",") || self.done() {
                let message = "`remove` takes only names, and ends with `;`, as in \
                               `remove Cod, \"Sea Bass\"; Eel: 5`";
                return Err(self.report.error(self.previous(), message));
            }
        }
    }
}
