//! Rows of cells, numbered as a spreadsheet shows them.

use csv_core::{ReadRecordResult, Reader, ReaderBuilder};

use super::grid::{Content, GridRecords};

/// As many as a spreadsheet has.
const MOST_COLUMNS: usize = 16_384;

/// What spreadsheets call a missing value, by language. Their other errors end in `!` or `?`.
const NOT_AVAILABLE: [&str; 12] = [
    "N/A",
    "NV",
    "N/D",
    "N/B",
    "I/T",
    "Н/Д",
    "Δ/Υ",
    "YOK",
    "HIÁNYZIK",
    "NENÍ_K_DISPOZICI",
    "NEDOSTUPNÝ",
    "GETTING_DATA",
];

pub(crate) const CUT_OFF: &str = "the file ends in the middle of this row, as if it was cut off: save it again, or if the row is whole, put a line end after it";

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
    /// False for a last row with no line end.
    pub(crate) is_ended: bool,
}

impl<'a> Record<'a> {
    /// The cell at `at`, which is empty past the end of the row.
    pub(crate) fn cell(&self, at: usize) -> &'a str {
        self.cells.get(at).copied().unwrap_or_default()
    }

    pub(crate) fn content(&self, at: usize) -> Content {
        self.contents.get(at).copied().unwrap_or(Content::Text)
    }

    /// The place of its first filled cell, if that starts with `#` and is no further right than `margin`.
    ///
    /// `#REF!` is a broken value, and `#1 Fan` a name unless it is in the column of `tables`. To
    /// skip their rows would change the odds.
    pub(crate) fn comment(&self, margin: usize, tables: Option<usize>) -> Option<usize> {
        let first = self.cells.iter().take(margin + 1).position(|cell| !cell.is_empty());
        first.filter(|&at| {
            let Some(rest) = self.cells[at].strip_prefix('#') else { return false };
            let is_name = rest.starts_with(|c: char| c.is_ascii_digit()) && tables != Some(at);
            !is_name && !is_spreadsheet_error(self.cells[at]) && self.content(at) != Content::Error
        })
    }

    /// Whether the file ends in the middle of this row, whose header has `width` cells.
    pub(crate) fn is_cut_off(&self, width: usize) -> bool {
        !self.is_ended && self.cells.len() < width && self.cells.iter().any(|cell| !cell.is_empty())
    }
}

/// Whether a cell is like `#N/A`, `#DIV/0!` or LibreOffice's `Err:502`.
pub(crate) fn is_spreadsheet_error(cell: &str) -> bool {
    if let Some(name) = cell.strip_prefix('#') {
        let is_capitals = || !name.contains(|c: char| c.is_lowercase() || c == ' ');
        return NOT_AVAILABLE.contains(&name) || name.ends_with(['!', '?']) && is_capitals();
    }
    cell.split_once(':').is_some_and(|(word, code)| {
        ["Err", "Erro", "Errore", "Fehler", "Fout", "Ошибка"].contains(&word.trim_end())
            && matches!(code.parse(), Ok(500..600_u16))
    })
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
        // A line end after the text shows a quote that is still open there.
        let mut line_end = &b"\n"[..];
        loop {
            let input = if self.rest.is_empty() { &mut line_end } else { &mut self.rest };
            let (result, read, wrote, ended) =
                self.reader.read_record(input, &mut self.text[written..], &mut self.ends[cells..]);
            (*input, written, cells) = (&input[read..], written + wrote, cells + ended);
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
                "a `\"` in this row is never closed: close or remove it, or if the file was cut off, save it again",
            ));
        }
        let (cells, is_ended) = (cells.map(tidy).collect(), raw.ends_with('\n'));
        Ok(Some(Record { row: self.row, cells, contents: Vec::new(), is_ended }))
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
