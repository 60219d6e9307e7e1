//! What the examples share: a seed from the command line, and a full-screen terminal.
#![allow(dead_code, reason = "each example uses a part")]

use std::io::{self, IsTerminal, Write};
use std::time::{Duration, SystemTime};

use crossterm::event::{self, Event, KeyCode, KeyModifiers};
use crossterm::style::{Color, PrintStyledContent, Stylize};
use crossterm::{cursor, execute, queue, terminal};

/// The first argument, or else the clock. It is printed, so that a run can be repeated.
pub fn seed() -> Result<u64, &'static str> {
    let seed = match std::env::args().nth(1) {
        Some(text) => {
            text.parse().map_err(|_| "the argument is a seed: a whole number, like 42")?
        }
        None => {
            SystemTime::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_millis() as u64 % 100_000)
        }
    };
    println!("Seed {seed}");
    Ok(seed)
}

pub enum Input {
    Key(char),
    Idle,
    Quit,
}

/// The whole terminal, until it is dropped.
pub struct Screen {
    frame: Vec<u8>,
}

impl Screen {
    /// `None` if no one is at a terminal.
    pub fn open() -> io::Result<Option<Self>> {
        if !io::stdin().is_terminal() || !io::stdout().is_terminal() {
            return Ok(None);
        }
        terminal::enable_raw_mode()?;
        let screen = Self { frame: Vec::new() };
        execute!(
            io::stdout(),
            terminal::EnterAlternateScreen,
            terminal::DisableLineWrap,
            cursor::Hide
        )?;
        Ok(Some(screen))
    }

    /// Adds lines of text to the next frame.
    pub fn put(&mut self, (x, y): (u16, u16), colour: Color, text: &str) -> io::Result<()> {
        for (line, y) in text.lines().zip(y..terminal::size()?.1) {
            queue!(self.frame, cursor::MoveTo(x, y), PrintStyledContent(line.with(colour)))?;
        }
        Ok(())
    }

    /// Shows the frame, and waits for a key for at most `patience`.
    pub fn show(&mut self, patience: Duration) -> io::Result<Input> {
        let mut out = io::stdout().lock();
        queue!(out, terminal::BeginSynchronizedUpdate, terminal::Clear(terminal::ClearType::All))?;
        out.write_all(&std::mem::take(&mut self.frame))?;
        execute!(out, terminal::EndSynchronizedUpdate)?;
        if !event::poll(patience)? {
            return Ok(Input::Idle);
        }
        let Event::Key(key) = event::read()? else { return Ok(Input::Idle) };
        Ok(match key.code {
            _ if !key.is_press() => Input::Idle,
            KeyCode::Esc | KeyCode::Char('q') => Input::Quit,
            KeyCode::Char('c') if key.modifiers == KeyModifiers::CONTROL => Input::Quit,
            KeyCode::Char(key) => Input::Key(key),
            _ => Input::Idle,
        })
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        _ = execute!(
            io::stdout(),
            cursor::Show,
            terminal::EnableLineWrap,
            terminal::LeaveAlternateScreen
        );
        _ = terminal::disable_raw_mode();
    }
}
