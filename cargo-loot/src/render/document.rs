//! Headings, sentences, lists and tables, for a terminal or as Markdown. Users' text stays text.

use loot_compiler::present::describe::{Style, markdown};
use loot_compiler::printable;
use loot_odds::layout;

use crate::error::Result;
use crate::output::Output;

const BOLD: anstyle::Style = anstyle::Style::new().bold();

pub struct Document<'a> {
    pub out: &'a mut Output,
    pub as_markdown: bool,
}

/// What the last column of a table holds.
#[derive(Clone, Copy, PartialEq)]
pub enum LastColumn {
    Figures,
    /// Figures, with words like `never` among them. Only a terminal sets them to the left.
    Mixed,
    Words,
}

impl<'a> Document<'a> {
    pub fn for_terminal(out: &'a mut Output) -> Self {
        Self { out, as_markdown: false }
    }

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

    /// Prints the title of a part, and a gap.
    pub fn section(&mut self, title: &str) -> Result {
        match self.as_markdown {
            true => self.out.line(format_args!("## {title}\n")),
            false => self.out.line(format_args!("{BOLD}{title}{BOLD:#}\n")),
        }
    }

    /// Prints a name within a section, with a note that a terminal does not stress.
    pub fn subheading(&mut self, name: &str, note: &str) -> Result {
        let (name, note) = (self.text(name), self.text(note));
        match self.as_markdown {
            true => self.out.line(format_args!("### {name}{note}\n")),
            false => self.out.line(format_args!("{BOLD}{name}{BOLD:#}{note}")),
        }
    }

    /// Prints a user's text as a line beneath a subheading.
    pub fn point(&mut self, depth: usize, text: &str) -> Result {
        let (indent, text) = ("  ".repeat(depth), self.text(text));
        self.out.line(format_args!("{indent}{} {text}", if self.as_markdown { '-' } else { ' ' }))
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

    /// Prints [`columns`](Self::columns), without those that are empty all the way down.
    pub fn table(&mut self, mut rows: Vec<Vec<String>>, mut last: LastColumn) -> Result {
        for column in (1..rows[0].len()).rev() {
            if rows.len() > 1 && rows[1..].iter().all(|row| row[column].is_empty()) {
                last = if column + 1 == rows[0].len() { LastColumn::Figures } else { last };
                rows.iter_mut().for_each(|row| _ = row.remove(column));
            }
        }
        self.columns(rows, last)
    }

    /// Prints a gap and a [`table`](Self::table), unless it has only its heading.
    pub fn further_table(&mut self, rows: Vec<Vec<String>>, last: LastColumn) -> Result {
        if rows.len() == 1 {
            return Ok(());
        }
        self.out.line("")?;
        self.table(rows, last)
    }

    /// Prints rows under their heading. The heading and the first column may hold names.
    pub fn columns(&mut self, mut rows: Vec<Vec<String>>, last: LastColumn) -> Result {
        if !self.as_markdown {
            // The layout sets the last column to the left.
            if last == LastColumn::Figures {
                rows.iter_mut().for_each(|row| row.push(String::new()));
            }
            let mut text = String::new();
            _ = layout::columns(&mut text, &rows);
            return self.laid_out(&text);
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

    /// Prints a table that is laid out for a terminal already.
    pub fn laid_out(&mut self, table: &str) -> Result {
        let mut lines = table.lines();
        self.out.line(format_args!("{BOLD}{}{BOLD:#}", lines.next().unwrap_or_default()))?;
        lines.try_for_each(|line| self.out.line(line))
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
