//! Rows of cells, numbered as a spreadsheet shows them.

use csv_core::{ReadRecordResult, Reader, ReaderBuilder};

use super::grid::{Content, GridRecords};

/// As many as a spreadsheet has.
const MOST_COLUMNS: usize = 16_384;

pub(crate) enum Records<'t> {
    Text(Box<TextRecords<'t>>),
    Grid(GridRecords<'t>),
}

impl Records<'_> {
    /// The error is a row and a message.
    pub(crate) fn next(&mut self) -> Result<Option<Record<'_>>, (u32, &'static str)> {
        match self {
            Self::Text(records) => records.next(),
            Self::Grid(records) => Ok(records.next()),
        }
    }
}

pub(crate) struct TextRecords<'t> {
    reader: Reader,
    rest: &'t [u8],
    text: Vec<u8>,
    ends: Vec<usize>,
    row: u32,
}

pub(crate) struct Record<'a> {
    pub(crate) row: u32,
    /// Trimmed.
    pub(crate) cells: Vec<&'a str>,
    /// What each cell holds. It is empty if all are text.
    pub(crate) contents: Vec<Content>,
}

impl<'a> Record<'a> {
    /// The cell at `at`, which is empty past the end of the row.
    pub(crate) fn cell(&self, at: usize) -> &'a str {
        self.cells.get(at).copied().unwrap_or_default()
    }

    pub(crate) fn content(&self, at: usize) -> Content {
        self.contents.get(at).copied().unwrap_or(Content::Text)
    }

    /// Whether its first filled cell starts with `#`, and stands no further right than `margin`.
    ///
    /// `#REF!` is a broken value, and `#1 Fan` a name unless it is in the column of `tables`. To
    /// skip their rows would change the odds.
    pub(crate) fn is_comment(&self, margin: usize, tables: Option<usize>) -> bool {
        let first = self.cells.iter().take(margin + 1).position(|cell| !cell.is_empty());
        first.is_some_and(|at| {
            let Some(rest) = self.cells[at].strip_prefix('#') else { return false };
            let is_name = rest.starts_with(|c: char| c.is_ascii_digit()) && tables != Some(at);
            !is_name && !is_spreadsheet_error(self.cells[at]) && self.content(at) != Content::Error
        })
    }
}

/// Whether a cell is like `#N/A` or `#DIV/0!`.
pub(crate) fn is_spreadsheet_error(cell: &str) -> bool {
    let has_no_lower_case = || !cell.contains(|c: char| c.is_lowercase() || c == ' ');
    cell == "#N/A" || cell.starts_with('#') && cell.ends_with(['!', '?']) && has_no_lower_case()
}

impl<'t> TextRecords<'t> {
    pub(super) fn new(text: &'t str, delimiter: u8) -> Self {
        let reader = ReaderBuilder::new().delimiter(delimiter).build();
        Self {
            reader,
            rest: text.as_bytes(),
            text: vec![0; 1024],
            ends: vec![0; MOST_COLUMNS + 1],
            row: 0,
        }
    }

    fn next(&mut self) -> Result<Option<Record<'_>>, (u32, &'static str)> {
        self.row += 1 + self.rest.iter().take_while(|&&byte| byte == b'\n').count() as u32;
        let (raw, mut written, mut cells) = (self.rest, 0, 0);
        loop {
            let (result, read, wrote, ended) = self.reader.read_record(
                self.rest,
                &mut self.text[written..],
                &mut self.ends[cells..],
            );
            (self.rest, written, cells) = (&self.rest[read..], written + wrote, cells + ended);
            match result {
                ReadRecordResult::InputEmpty => {}
                ReadRecordResult::OutputFull => self.text.resize(2 * self.text.len(), 0),
                ReadRecordResult::OutputEndsFull => {
                    return Err((self.row, "this row passes the limit of 16,384 columns"));
                }
                ReadRecordResult::Record => break,
                ReadRecordResult::End => return Ok(None),
            }
        }
        let raw = std::str::from_utf8(&raw[..raw.len() - self.rest.len()]).unwrap_or_default();
        let starts = std::iter::once(&0).chain(&self.ends);
        let cells = starts
            .zip(&self.ends[..cells])
            .map(|(&start, &end)| std::str::from_utf8(&self.text[start..end]).unwrap_or_default());
        // A stray quote swallows the rows after it, which would change the odds without a word.
        if cells.clone().any(|cell| {
            cell.contains('\n') && !raw.contains(&format!("\"{}\"", cell.replace('"', "\"\"")))
        }) {
            return Err((
                self.row,
                "a `\"` in this row is never closed, and swallows the rows after it: remove it",
            ));
        }
        Ok(Some(Record { row: self.row, cells: cells.map(tidy).collect(), contents: Vec::new() }))
    }
}

/// Removes stray spaces, and the quotes that a space before them, or a text guard, left in.
pub(crate) fn tidy(cell: &str) -> &str {
    let is_blank = |c: char| c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}' | '\u{1a}');
    let cell = cell.trim_matches(is_blank);
    let quoted = cell
        .strip_prefix('=')
        .unwrap_or(cell)
        .strip_prefix('"')
        .and_then(|cell| cell.strip_suffix('"'));
    quoted
        .filter(|inside| !inside.contains('"'))
        .map_or(cell, |inside| inside.trim_matches(is_blank))
}
