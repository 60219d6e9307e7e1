//! The two output streams, and the ways a command can end early.

use std::fmt::Display;
use std::io::{self, BufWriter, Write};

use anstyle::{AnsiColor, Style};
use loot_compiler::present::describe::markdown;
use loot_compiler::quoted;
use loot_odds::layout;

use crate::log::{Level, Log};

#[derive(Debug)]
pub enum Failure {
    /// Faults in the tables that are printed already.
    Reported,
    /// A fault in the tables.
    Fault(String),
    /// A fault in the command line.
    Misuse(String),
    /// The reader has seen enough, as `head` does.
    ClosedPipe,
}

pub type Done<T = ()> = Result<T, Failure>;

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => Self::Misuse(format!("cannot write the output: {error}")),
        }
    }
}

impl From<loot_table::odds::OddsError> for Failure {
    fn from(error: loot_table::odds::OddsError) -> Self {
        match error.kind() {
            loot_table::odds::OddsErrorKind::UnknownTarget => Self::Misuse(error.to_string()),
            _ => Self::Fault(error.to_string()),
        }
    }
}

pub const BOLD: Style = Style::new().bold();

/// Colour is stripped unless the stream is a terminal, or `--color` says otherwise.
pub struct Output {
    stdout: BufWriter<anstream::Stdout>,
    errors: usize,
    warnings: usize,
    is_quiet: bool,
}

impl Output {
    pub fn new(is_quiet: bool) -> Self {
        Self { stdout: BufWriter::new(anstream::stdout()), errors: 0, warnings: 0, is_quiet }
    }

    pub fn line(&mut self, text: impl Display) -> Done {
        Ok(writeln!(self.stdout, "{text}")?)
    }

    /// Prints data that must arrive byte for byte, whatever control characters its names hold.
    pub fn data(&mut self, bytes: &[u8]) -> Done {
        self.flush()?;
        Ok(io::stdout().write_all(bytes)?)
    }

    /// Prints rows under their heading, with the first column holding names.
    pub fn table(&mut self, rows: &[Vec<String>], as_markdown: bool) -> Done {
        if !as_markdown {
            let mut text = String::new();
            _ = layout::columns(&mut text, rows);
            return self.headed(&text);
        }
        for (at, row) in rows.iter().enumerate() {
            let cells: Vec<_> = row.iter().skip(1).map(|cell| cell.replace('~', "\\~")).collect();
            self.line(format_args!("| {} | {} |", markdown(&row[0]), cells.join(" | ")))?;
            if at == 0 {
                self.line(format_args!("|---|{}", "---:|".repeat(cells.len())))?;
            }
        }
        Ok(())
    }

    /// Prints text whose first line is a heading.
    pub fn headed(&mut self, text: &str) -> Done {
        let (heading, rest) = text.split_once('\n').unwrap_or((text, ""));
        Ok(write!(self.stdout, "{BOLD}{heading}{BOLD:#}\n{rest}")?)
    }

    pub fn flush(&mut self) -> Done {
        Ok(self.stdout.flush()?)
    }

    pub fn is_quiet(&self) -> bool {
        self.is_quiet
    }

    fn complain(colour: AnsiColor, label: &str, message: &str) {
        let style = colour.on_default().bold();
        // With standard error closed there is nowhere left to say so.
        _ = writeln!(anstream::stderr(), "{style}{label}{style:#}: {message}");
    }

    pub fn errors(&self) -> usize {
        self.errors
    }

    pub fn warnings(&self) -> usize {
        self.warnings
    }
}

impl Log for Output {
    fn tell(&mut self, level: Level, text: &str) {
        self.errors += usize::from(level == Level::Error);
        self.warnings += usize::from(level == Level::Warning);
        match level {
            Level::Error => Self::complain(AnsiColor::Red, "error", text),
            Level::Warning => Self::complain(AnsiColor::Yellow, "warning", text),
            Level::Note if self.is_quiet => {}
            Level::Note => Self::complain(AnsiColor::Cyan, "note", text),
        }
    }
}

/// Warns of the command line. It is not counted among the tables' warnings.
pub fn warn_of_usage(message: &str) {
    Output::complain(AnsiColor::Yellow, "warning", message);
}

/// A note that `-q` does not hold back, as the output cannot be had again without it.
pub fn tell_always(message: &str) {
    Output::complain(AnsiColor::Cyan, "note", message);
}

/// The first few of `names`, quoted.
pub fn some_of<'a>(mut names: impl Iterator<Item = &'a str>) -> String {
    let shown: Vec<_> = names.by_ref().take(12).map(quoted).collect();
    shown.join(", ") + if names.next().is_some() { " and more" } else { "" }
}

/// A count with its noun, like `1 table` or `1,200 tables`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{} {noun}{}", loot_compiler::grouped(count), if count == 1 { "" } else { "s" })
}
