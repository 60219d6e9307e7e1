//! The columns that are not read.

use std::fmt;

use loot_compiler::{Lint, Report, quoted};

use super::header::Header;
use super::looks::Look;
use crate::cells::{Origin, Record, letters};
use crate::values::Scale;

/// With one of these in its heading, a column's bare numbers may well be odds.
const WORDS_FOR_ODDS: [&str; 7] =
    ["%", "percent", "chance", "probab", "odds", "droprate", "rarity"];

/// A column of a sheet that is taken for notes. It prints like ``E (`notes`)``.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnreadColumn {
    /// Its place, from 1.
    pub column: u32,
    /// Its heading as typed, which may be empty.
    pub heading: String,
    /// The tab that it is on, in a workbook.
    pub tab: Option<String>,
}

impl fmt::Display for UnreadColumn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.heading.as_str() {
            "" => write!(f, "{} (no heading)", letters(self.column)),
            heading => write!(f, "{} ({})", letters(self.column), quoted(heading)),
        }?;
        self.tab.iter().try_for_each(|tab| write!(f, " of the tab {}", quoted(tab)))
    }
}

/// A cell outside the columns of odds that holds the odds of its row.
pub(super) enum StrayOdds {
    /// Under another word for `chance`, so it is read.
    Plain(usize),
    /// Under any other heading, so the author must say.
    Unclear(usize),
}

/// The columns with no known heading, and what has been seen in them.
pub(super) struct Unread<'h> {
    header: &'h Header,
    /// In the order of the sheet.
    columns: Vec<Column>,
}

#[derive(Default)]
struct Column {
    at: usize,
    /// Whether its heading starts with `#`.
    is_notes: bool,
    means_chance: bool,
    hints_at_odds: bool,
    /// How many of its cells were taken as odds.
    taken: usize,
    /// How many others are filled, and how many of those look like data.
    filled: usize,
    data: usize,
    /// Whether a row with no odds has something here that may be its odds.
    may_hold_odds: bool,
    /// The last number, while they have all counted up by one.
    running_number: Option<f64>,
    example: Option<Example>,
}

struct Example {
    row: u32,
    quoted: String,
}

impl Column {
    /// Whether, in a row with no odds, such a cell shows that the entry should not always drop.
    fn holds_odds(&self, look: Look, scale: Scale) -> bool {
        match look {
            _ if self.is_notes => false,
            Look::Chance => true,
            Look::ChanceInWords | Look::Date => self.hints_at_odds,
            Look::OtherData => self.means_chance,
            Look::Number(number) if self.hints_at_odds => match scale {
                Scale::Percent => number < 100.0,
                Scale::ZeroToOne => number < 1.0,
                // Either of these may mean always.
                _ if self.means_chance => number != 1.0 && number != 100.0,
                // A whole number may be a tier.
                _ => 0.0 < number && number < 1.0,
            },
            _ => false,
        }
    }

    fn seems_meant(&self, header: &Header) -> bool {
        let numbers_the_rows = self.running_number.is_some() && self.filled > 2;
        let holds_data = self.data > 0 && 2 * self.data >= self.filled && !numbers_the_rows;
        !self.is_notes
            && (holds_data || self.may_hold_odds || self.filled > 0 && header.is_numbered(self.at))
    }
}

impl<'h> Unread<'h> {
    /// `allow` is the place of the column of that name, if it is read.
    pub(super) fn new(header: &'h Header, allow: Option<usize>) -> Self {
        let is_unread = |&at: &usize| header.known_places().chain(allow).all(|known| known != at);
        let columns = (0..header.headings.len()).filter(is_unread).map(|at| {
            let (key, means_chance) = (&header.headings[at], header.means_chance(at));
            Column {
                at,
                is_notes: key.starts_with('#'),
                means_chance,
                hints_at_odds: means_chance || WORDS_FOR_ODDS.iter().any(|word| key.contains(word)),
                ..Column::default()
            }
        });
        Self { header, columns: columns.collect() }
    }

    /// Takes note of a row's cells, and finds its odds among them if it `lacks_odds`.
    /// `read` is the place of a cell that is read although its column may not be.
    pub(super) fn observe(
        &mut self,
        record: &Record<'_>,
        lacks_odds: bool,
        read: Option<usize>,
        is_other_table: impl Fn(&str) -> bool,
    ) -> Option<StrayOdds> {
        let mut found = Vec::new();
        for column in self.columns.iter_mut().take_while(|column| column.at < record.cells.len()) {
            let cell = record.cells[column.at];
            let look = Look::of(cell);
            if look == Look::Empty {
                continue;
            }
            if read == Some(column.at) {
                column.taken += 1;
                continue;
            }
            if lacks_odds && column.holds_odds(look, self.header.scale(column.at)) {
                found.push((column.at, column.means_chance));
                column.taken += 1;
                continue;
            }
            if lacks_odds && look == Look::Certain {
                continue;
            }
            column.running_number = match look {
                Look::Number(number) if column.filled == 0 => Some(number),
                Look::Number(number) if column.running_number == Some(number - 1.0) => Some(number),
                _ => None,
            };
            let is_data = look.is_data() || is_other_table(cell);
            let may_be_odds = lacks_odds && (column.means_chance || look == Look::ChanceInWords);
            if column.example.is_none() || is_data && column.data == 0 {
                column.example = Some(Example { row: record.row, quoted: quoted(cell) });
            }
            column.filled += 1;
            column.data += usize::from(is_data);
            column.may_hold_odds |= may_be_odds;
        }
        match found[..] {
            [] => None,
            [(at, true)] => Some(StrayOdds::Plain(at)),
            [(first, _), ..] => {
                let unclear = found.iter().find(|(_, means_chance)| !means_chance);
                Some(StrayOdds::Unclear(unclear.map_or(first, |&(at, _)| at)))
            }
        }
    }

    /// Warns of the columns that seem meant to be read, and lists all that were not.
    pub(super) fn finish(self, origin: Origin, report: &mut Report) -> Vec<UnreadColumn> {
        let mut listed = Vec::new();
        for column in self.columns {
            let unread = UnreadColumn::at(column.at, self.header);
            if let Some(Example { row, quoted }) =
                column.example.as_ref().filter(|_| column.seems_meant(self.header))
            {
                let span = origin.cell(self.header.row, column.at);
                let message = format!(
                    "column {unread} is not read, but row {row} has {quoted} in it: move its values \
                     to a column that is read, or start its heading with `#` if it holds notes"
                );
                report.warning(Lint::UnreadColumn, span, message);
            }
            if column.filled > 0 || column.taken == 0 && !unread.heading.is_empty() {
                listed.push(unread);
            }
        }
        listed
    }
}

impl UnreadColumn {
    pub(super) fn at(at: usize, header: &Header) -> Self {
        Self { column: at as u32 + 1, heading: header.typed[at].clone(), tab: None }
    }
}
