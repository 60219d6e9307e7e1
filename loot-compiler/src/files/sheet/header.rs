//! Finding the header row, and what each of its columns means.

use super::records::{Record, Records};
use crate::diagnostic::{Reported, quoted};
use crate::files::Sniff;
use crate::syntax::parse::Parsed;
use crate::{Report, Span};

/// How many rows of titles and notes may stand above the header.
const MOST_TITLES: usize = 100;

const COLUMNS: [&str; 20] = [
    "table",
    "name",
    "weight",
    "chance",
    "quantity",
    "min",
    "max",
    "rolls",
    "subtable",
    "args",
    "if",
    "params",
    "kind",
    "ident",
    "pity_from",
    "pity_step",
    "pity_by",
    "pity_steady",
    "pity_reset_by",
    "pity_counter",
];

/// Headings that would be silently ignored as notes although they plainly mean a known column.
const SYNONYMS: [(&str, &[&str]); 11] = [
    ("table", &["loottable", "droptable", "tablename"]),
    ("name", &["item", "entry", "itemname"]),
    ("chance", &["probability", "prob", "odds", "rate", "droprate", "dropchance", "percent"]),
    ("quantity", &["qty", "amount", "count", "quantities"]),
    (
        "min",
        &["minimum", "minqty", "qtymin", "minquantity", "quantitymin", "mincount", "minamount"],
    ),
    (
        "max",
        &["maximum", "maxqty", "qtymax", "maxquantity", "quantitymax", "maxcount", "maxamount"],
    ),
    ("rolls", &["picks"]),
    ("if", &["condition", "guard", "when"]),
    ("args", &["arguments", "arg"]),
    ("params", &["parameters"]),
    ("pity_by", &["pity"]),
];

pub(super) struct Header {
    pub(super) delimiter: u8,
    pub(super) row: u32,
    /// The heading of each column, as `key` spells it.
    pub(super) headings: Vec<String>,
    /// The same as they were typed.
    pub(super) typed: Vec<String>,
    places: [Option<usize>; COLUMNS.len()],
}

/// A heading without case, spaces or punctuation.
fn key(heading: &str) -> String {
    heading
        .chars()
        .take(64)
        .filter(|c| c.is_alphanumeric() || matches!(c, '%' | '#'))
        .flat_map(char::to_lowercase)
        .collect()
}

fn column_of(key: &str) -> Option<usize> {
    let key = match key {
        "chance%" | "%chance" => "chance",
        "pitystep%" => "pitystep",
        other => other,
    };
    COLUMNS.iter().position(|column| column.replace('_', "") == key)
}

impl Header {
    /// The first row with `table` and `name`, under the delimiter that shows the most known columns.
    pub(super) fn likeliest(text: &str) -> Option<Self> {
        let mut best: Option<(usize, Self)> = None;
        for delimiter in [b',', b';', b'\t', b'|'] {
            let mut records = Records::new(text, delimiter);
            for _ in 0..MOST_TITLES {
                let Ok(Some(record)) = records.next() else { break };
                let header = Self::of(&record, delimiter);
                let known = header.places.iter().flatten().count();
                let is_whole = header.is_whole();
                let score = known + if is_whole { COLUMNS.len() } else { 0 };
                if known > 0 && best.as_ref().is_none_or(|(best, _)| score > *best) {
                    best = Some((score, header));
                }
                if is_whole {
                    break;
                }
            }
        }
        best.map(|(_, header)| header)
    }

    pub(super) fn is_whole(&self) -> bool {
        self.place("table").is_some() && self.place("name").is_some()
    }

    pub(super) fn sniff(&self) -> Sniff {
        let mut meant: Vec<_> =
            self.headings.iter().filter_map(|heading| self.look_alike(heading)).collect();
        meant.extend(COLUMNS.into_iter().filter(|column| self.place(column).is_some()));
        if self.is_whole() && self.known_places().count() > 2 {
            Sniff::Tables
        } else if meant.len() > 2 && meant.contains(&"table") && meant.contains(&"name") {
            Sniff::NearlyTables
        } else {
            Sniff::Other
        }
    }

    pub(super) fn find(text: &str, file: u32, report: &mut Report) -> Parsed<Self> {
        let Some(header) = Self::likeliest(text) else {
            let message =
                "this sheet has no header row: start it with one like `table,name,weight`";
            return Err(report.error(Span::File { file, line: 0, column: 0 }, message));
        };
        let errors = report.error_count();
        header.check(file, report);
        if report.error_count() == errors { Ok(header) } else { Err(Reported) }
    }

    fn of(record: &Record<'_>, delimiter: u8) -> Self {
        let headings: Vec<_> = record.cells.iter().map(|cell| key(cell)).collect();
        let mut places = [None; COLUMNS.len()];
        for (at, heading) in headings.iter().enumerate().filter(|(_, heading)| !heading.is_empty())
        {
            if let Some(column) = column_of(heading) {
                places[column].get_or_insert(at);
            }
        }
        let typed = record.cells.iter().map(|&cell| cell.into()).collect();
        Self { delimiter, row: record.row, headings, typed, places }
    }

    fn check(&self, file: u32, report: &mut Report) {
        let mut explained = Vec::new();
        for (at, heading) in self.headings.iter().enumerate() {
            let span = Span::File { file, line: self.row, column: at as u32 + 1 };
            if let Some(column) = column_of(heading) {
                if self.places[column] != Some(at) {
                    report.error(
                        span,
                        format!(
                            "there are two `{}` columns: rename or remove one",
                            COLUMNS[column]
                        ),
                    );
                }
            } else if let Some(meant) = self.look_alike(heading) {
                explained.push(meant);
                let message = format!(
                    "the column {} looks like `{meant}`: spell it that way, or start its heading with `#` if it holds notes",
                    quoted(heading)
                );
                report.error(span, message);
            }
        }
        for needed in ["table", "name"]
            .into_iter()
            .filter(|needed| self.place(needed).is_none() && !explained.contains(needed))
        {
            report.error(
                Span::File { file, line: self.row, column: 0 },
                format!("the header has no `{needed}` column: add one"),
            );
        }
    }

    /// The absent column that `heading` is probably meant to be.
    fn look_alike(&self, heading: &str) -> Option<&'static str> {
        let is_needed = |column: &&str| match *column {
            "quantity" => {
                ["quantity", "min", "max"].iter().all(|column| self.place(column).is_none())
            }
            column => self.place(column).is_none(),
        };
        let is_misspelt = |column: &&str| {
            let allowed = match column.len() {
                0..=3 => 0,
                4..=6 => 1,
                _ => 2,
            };
            let letters = heading.trim_matches(|c: char| c == '%' || c.is_ascii_digit());
            // `height` and `game` are words of their own, and typing slips seldom change the first letter.
            let starts_alike = letters.chars().take(2).any(|c| column.starts_with(c))
                || letters.len() < column.len();
            starts_alike && strsim::osa_distance(letters, &column.replace('_', "")) <= allowed
        };
        // Beside `weight`, a column of rates is most often worked out from it for the reader.
        let is_meant = |column: &&str| {
            is_needed(column) && (*column != "chance" || self.place("weight").is_none())
        };
        let synonyms =
            SYNONYMS.iter().filter(|(_, synonyms)| synonyms.contains(&heading.trim_matches('%')));
        let synonym = synonyms.map(|(column, _)| *column).find(is_meant);
        let pity = || {
            crate::nearest(heading, COLUMNS)
                .or(Some("pity_by"))
                .filter(|_| heading.starts_with("pity") && !heading.contains("note"))
        };
        if heading.starts_with('#') {
            None
        } else {
            synonym
                .or_else(|| COLUMNS.into_iter().filter(is_needed).find(is_misspelt))
                .or_else(pity)
        }
    }

    pub(super) fn place(&self, column: &str) -> Option<usize> {
        self.places[COLUMNS.iter().position(|known| *known == column)?]
    }

    /// The places of all the columns that are not notes.
    pub(super) fn known_places(&self) -> impl Iterator<Item = usize> {
        self.places.iter().flatten().copied()
    }

    /// Whether bare numbers in a column are percentages.
    pub(super) fn is_percent(&self, column: &str) -> bool {
        self.place(column).is_some_and(|at| self.headings[at].contains('%'))
    }

    /// Whether a row is the header again, as above each block of a long sheet.
    pub(super) fn is_repeated_by(&self, record: &Record<'_>) -> bool {
        self.known_places()
            .all(|at| record.cells.get(at).is_some_and(|cell| key(cell) == self.headings[at]))
    }
}
