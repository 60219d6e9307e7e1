//! Rows of cells, numbered as a spreadsheet shows them.

use csv_core::{ReadRecordResult, Reader, ReaderBuilder};

use super::grid::{Content, Grid, GridRecords};

/// As many as a spreadsheet has.
const MOST_COLUMNS: usize = 16_384;

/// Where a sheet's cells come from.
#[derive(Clone, Copy)]
pub(super) enum Cells<'t> {
    /// Text whose lines end with `\n` alone.
    Text(&'t str),
    Grid(&'t Grid),
}

impl<'t> Cells<'t> {
    /// What may stand between the cells. A grid has no need of anything.
    pub(super) fn delimiters(self) -> &'static [u8] {
        match self {
            Self::Text(_) => b",;\t|",
            Self::Grid(_) => b"\0",
        }
    }

    pub(super) fn records(self, delimiter: u8) -> Records<'t> {
        match self {
            Self::Text(text) => Records::Text(Box::new(TextRecords::new(text, delimiter))),
            Self::Grid(grid) => Records::Grid(grid.records()),
        }
    }
}

pub(super) enum Records<'t> {
    Text(Box<TextRecords<'t>>),
    Grid(GridRecords<'t>),
}

impl Records<'_> {
    /// The error is a row and a message.
    pub(super) fn next(&mut self) -> Result<Option<Record<'_>>, (u32, &'static str)> {
        match self {
            Self::Text(records) => records.next(),
            Self::Grid(records) => Ok(records.next()),
        }
    }
}

pub(super) struct TextRecords<'t> {
    reader: Reader,
    rest: &'t [u8],
    text: Vec<u8>,
    ends: Vec<usize>,
    row: u32,
}

pub(super) struct Record<'a> {
    pub(super) row: u32,
    /// Trimmed.
    pub(super) cells: Vec<&'a str>,
    /// What each cell holds. It is empty if all are text.
    pub(super) contents: Vec<Content>,
}

impl Record<'_> {
    pub(super) fn content(&self, at: usize) -> Content {
        self.contents.get(at).copied().unwrap_or(Content::Text)
    }
}

impl<'t> TextRecords<'t> {
    fn new(text: &'t str, delimiter: u8) -> Self {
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
pub(super) fn tidy(cell: &str) -> &str {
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
