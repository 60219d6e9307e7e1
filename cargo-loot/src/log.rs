//! Errors, warnings and notes, which a caller can print or keep.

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

/// Takes messages: an [`Output`](crate::output::Output) prints them, and a `Vec` keeps them.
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

    fn pass_on(&mut self, messages: &[Message]) {
        messages.iter().for_each(|message| self.tell(message.level, &message.text));
    }
}

impl Log for Vec<Message> {
    fn tell(&mut self, level: Level, text: &str) {
        self.push(Message { level, text: text.into() });
    }
}
