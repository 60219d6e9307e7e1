//! The two output streams, and the errors, warnings and notes that a caller can print or keep.

use std::fmt::Display;
use std::io::{self, BufWriter, Write};

use anstyle::AnsiColor;
use loot_compiler::quoted;

use crate::error::Result;

/// How many warnings a command shows beside its figures. `check` shows them all.
const MOST_WARNINGS: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    Error,
    Warning,
    /// Something that is no fault.
    Note,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Message {
    pub level: Level,
    /// It starts with its place, if it has one. Each further line is another end of a conflict.
    pub text: String,
}

/// Takes messages: an [`Output`] prints them, and a `Vec` keeps them.
pub trait Log {
    fn tell(&mut self, level: Level, text: &str);

    fn error(&mut self, text: &str) {
        self.tell(Level::Error, text);
    }

    fn warning(&mut self, text: &str) {
        self.tell(Level::Warning, text);
    }

    fn note(&mut self, text: &str) {
        self.tell(Level::Note, text);
    }

    fn messages(&mut self, messages: &[Message]) {
        messages.iter().for_each(|message| self.tell(message.level, &message.text));
    }

    /// Tells the first few warnings among `messages`, and how many more there are.
    fn first_warnings(&mut self, messages: &[Message]) {
        let mut warnings = messages.iter().filter(|message| message.level == Level::Warning);
        warnings.by_ref().take(MOST_WARNINGS).for_each(|warning| self.warning(&warning.text));
        if let more @ 1.. = warnings.count() {
            let more = counted(more, "more warning");
            self.warning(&format!("{more}: `cargo loot check` shows every one"));
        }
    }
}

impl Log for Vec<Message> {
    fn tell(&mut self, level: Level, text: &str) {
        self.push(Message { level, text: text.into() });
    }
}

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

    pub fn line(&mut self, text: impl Display) -> Result {
        Ok(writeln!(self.stdout, "{text}")?)
    }

    /// Prints data that must arrive byte for byte, whatever control characters its names hold.
    pub fn data(&mut self, bytes: &[u8]) -> Result {
        self.flush()?;
        Ok(io::stdout().write_all(bytes)?)
    }

    pub fn flush(&mut self) -> Result {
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
