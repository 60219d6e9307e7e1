//! Headings, sentences, lists and tables, for a terminal or as Markdown. Users' text stays text.

use loot_compiler::present::describe::{Style, markdown};
use loot_compiler::printable;

use crate::error::Result;
use crate::output::{BOLD, Output};

pub struct Document<'a> {
    pub out: &'a mut Output,
    pub as_markdown: bool,
}

/// What the last column of a table holds.
#[derive(Clone, Copy, PartialEq)]
pub enum LastColumn {
    Figures,
    Words,
}

impl Document<'_> {
    /// A user's text, as it must be printed.
    pub fn text(&self, text: &str) -> String {
        if self.as_markdown { markdown(text) } else { printable(text) }
    }

    pub fn style(&self) -> Style {
        if self.as_markdown { Style::Markdown } else { Style::Plain }
    }

    pub fn heading(&mut self, text: &str) -> Result {
        let text = self.text(text);
        match self.as_markdown {
            true => self.out.line(format_args!("## {text}")),
            false => self.out.line(format_args!("{BOLD}== {text} =={BOLD:#}")),
        }
    }

    /// Prints a gap, then words whose names are in this document's [`style`](Self::style) already.
    pub fn paragraph(&mut self, words: &str) -> Result {
        self.out.line(format_args!("\n{}", printable(words)))
    }

    /// Prints a list under its title. Each point has a depth, and words as a paragraph has.
    pub fn list(
        &mut self,
        title: &str,
        points: impl IntoIterator<Item = (usize, String)>,
    ) -> Result {
        let mut points = points.into_iter().peekable();
        if points.peek().is_some() {
            self.paragraph(title)?;
            if self.as_markdown {
                self.out.line("")?;
            }
        }
        points.try_for_each(|(depth, words)| {
            self.out.line(format_args!("{}- {}", "  ".repeat(depth), printable(&words)))
        })
    }

    /// Prints rows under their heading, without the columns that are empty all the way down.
    /// The heading and the first column may hold names.
    pub fn table(&mut self, mut rows: Vec<Vec<String>>, mut last: LastColumn) -> Result {
        for column in (1..rows[0].len()).rev() {
            if rows.len() > 1 && rows[1..].iter().all(|row| row[column].is_empty()) {
                last = if column + 1 == rows[0].len() { LastColumn::Figures } else { last };
                rows.iter_mut().for_each(|row| _ = row.remove(column));
            }
        }
        if !self.as_markdown {
            // The layout sets the last column to the left.
            if last == LastColumn::Figures {
                rows.iter_mut().for_each(|row| row.push(String::new()));
            }
            return self.out.table(&rows, false);
        }
        let width = rows[0].len();
        let has_words = |column| column == 0 || column + 1 == width && last == LastColumn::Words;
        for (at, row) in rows.iter().enumerate() {
            let cell = |(column, cell): (usize, &String)| match at == 0 || has_words(column) {
                true => markdown(cell),
                false => cell.replace('~', "\\~"),
            };
            let cells: Vec<_> = row.iter().enumerate().map(cell).collect();
            self.out.line(format_args!("| {} |", cells.join(" | ")))?;
            if at == 0 {
                let rule = |column| if has_words(column) { "---|" } else { "---:|" };
                self.out.line(format_args!("|{}", (0..width).map(rule).collect::<String>()))?;
            }
        }
        Ok(())
    }
}

/// A heading, and then the rows.
pub fn headed(heading: &[&str], rows: impl IntoIterator<Item = Vec<String>>) -> Vec<Vec<String>> {
    [heading.iter().map(|&cell| cell.into()).collect()].into_iter().chain(rows).collect()
}

/// A value, or an empty cell.
pub fn cell(value: Option<impl ToString>) -> String {
    value.map_or_else(String::new, |value| value.to_string())
}
