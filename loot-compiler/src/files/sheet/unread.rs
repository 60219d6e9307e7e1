//! The columns that are not read.

use std::fmt;

use super::header::Header;
use crate::files::problem::letters;
use crate::{Report, quoted};

/// A column of a sheet that is taken for notes. It prints like ``E (`notes`)``.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnreadColumn {
    /// Its place, from 1.
    pub column: u32,
    /// Its heading as typed, which may be empty.
    pub heading: String,
}

impl fmt::Display for UnreadColumn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.heading.as_str() {
            "" => write!(f, "{} (no heading)", letters(self.column)),
            heading => write!(f, "{} ({})", letters(self.column), quoted(heading)),
        }
    }
}

pub(in crate::files) fn unread_columns(text: &str) -> Vec<UnreadColumn> {
    let (text, report) = (super::with_plain_newlines(text), &mut Report::default());
    let Ok(header) = Header::find(&text, 0, report) else { return Vec::new() };
    let mut is_listed: Vec<_> = header.typed.iter().map(|heading| !heading.is_empty()).collect();
    _ = super::each_row(&text, &header, 0, report, |record, _| {
        for (is_listed, cell) in is_listed.iter_mut().zip(&record.cells) {
            *is_listed |= !cell.is_empty();
        }
        Ok(())
    });
    header.known_places().for_each(|at| is_listed[at] = false);
    (0..is_listed.len())
        .filter(|&at| is_listed[at])
        .map(|at| UnreadColumn { column: at as u32 + 1, heading: header.typed[at].clone() })
        .collect()
}
