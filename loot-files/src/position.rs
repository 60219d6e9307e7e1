//! The lines and columns of a text.

use loot_compiler::{Notation, Span};

/// A place in a JSON or `.loot` file. It only moves forward, so a whole file costs one pass.
pub(crate) struct Position<'t> {
    text: &'t [u8],
    file: u32,
    notation: Notation,
    offset: usize,
    line: u32,
    column: u32,
}

impl<'t> Position<'t> {
    pub(crate) fn start(text: &'t str, file: u32, notation: Notation) -> Self {
        Self { text: text.as_bytes(), file, notation, offset: 0, line: 1, column: 1 }
    }

    /// The text from here on.
    pub(crate) fn rest(&self) -> &'t [u8] {
        &self.text[self.offset..]
    }

    /// Moves to the byte at `offset`, and gives its span.
    pub(crate) fn advance_to(&mut self, offset: usize) -> Span {
        for at in self.offset..offset {
            match self.text[at] {
                b'\r' if self.text.get(at + 1) == Some(&b'\n') => {}
                b'\r' | b'\n' => (self.line, self.column) = (self.line + 1, 1),
                // The later bytes of a character.
                0x80..=0xbf => {}
                _ => self.column += 1,
            }
        }
        self.offset = self.offset.max(offset);
        let Self { file, line, column, notation, .. } = *self;
        Span::File { file, line, column, notation }
    }
}
