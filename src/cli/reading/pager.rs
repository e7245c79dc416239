//! Shows some rows a screen at a time, and waits for one of the person's keys.

use crate::{base::Env, cli::ui::Answer, messages as msg};
use console::{Key, Term};
use std::{
    io::Write,
    process::{Command, Stdio},
};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Choice {
    Approve,
    Comment,
    /// Between the changes and the whole text.
    Switch,
    Leave,
}

impl Choice {
    /// With a Korean input method on, the keys y, c, d, n and q send ㅛ, ㅊ, ㅇ, ㅜ and ㅂ.
    fn of(key: &Key) -> Option<Self> {
        match key {
            Key::Char('a' | 'A' | 'ㅁ') => Some(Self::Approve),
            Key::Char('c' | 'C' | 'ㅊ') => Some(Self::Comment),
            Key::Char('d' | 'D' | 'ㅇ') => Some(Self::Switch),
            Key::Char('l' | 'L' | 'ㅣ') => Some(Self::Leave),
            _ => match Answer::to(key.clone())? {
                Answer::Yes => Some(Self::Approve),
                Answer::No | Answer::Quit => Some(Self::Leave),
            },
        }
    }
}

pub struct Pager<'a> {
    rows: &'a [String],
    shown: usize,
    terminal: Term,
}

impl<'a> Pager<'a> {
    /// Shows the first screen or, if the person has a pager of their own, all of it in that.
    pub fn start(rows: &'a [String], env: &Env) -> Self {
        let mut pager = Self { rows, shown: 0, terminal: Term::stderr() };
        match env.variable("PAGER").filter(|_| rows.len() > pager.height()) {
            Some(own) if page_in(&own, &rows.join("\n"), env).is_some() => pager.shown = rows.len(),
            _ => pager.advance(pager.height()),
        }
        pager
    }

    fn height(&self) -> usize {
        usize::from(self.terminal.size().0).saturating_sub(2).max(5)
    }

    /// A row that is wider than the screen takes several of its lines.
    fn advance(&mut self, mut room: usize) {
        let columns = usize::from(self.terminal.size().1).max(1);
        while let Some(row) = self.rows.get(self.shown).filter(|_| room > 0) {
            // A terminal that is gone gives no key either, which is the answer no.
            let _ = writeln!(anstream::stderr(), "{row}");
            let cells = unicode_width::UnicodeWidthStr::width(
                anstream::adapter::strip_str(row).to_string().as_str(),
            );
            room = room.saturating_sub(cells.div_ceil(columns).max(1));
            self.shown += 1;
        }
    }

    /// `question` names the keys of `offered`. Only what has been shown whole can be approved.
    pub fn ask(&mut self, question: &str, offered: &[Choice]) -> Choice {
        loop {
            let is_at_end = self.shown == self.rows.len();
            let prompt = if is_at_end {
                format!("{question} ")
            } else {
                msg::more_to_read(self.shown * 100 / self.rows.len())
            };
            let _ = self.terminal.write_str(&prompt);
            let (key, choice) = loop {
                let key = self.terminal.read_key().unwrap_or(Key::Escape);
                let turns = !is_at_end
                    && matches!(
                        key,
                        Key::Char(' ' | 'j')
                            | Key::Enter
                            | Key::ArrowDown
                            | Key::PageDown
                            | Key::End
                    );
                let choice = Choice::of(&key).filter(|it| {
                    !turns && offered.contains(it) && (is_at_end || *it != Choice::Approve)
                });
                if turns || choice.is_some() {
                    break (key, choice);
                }
            };
            let _ =
                if is_at_end { self.terminal.write_line("") } else { self.terminal.clear_line() };
            match (choice, key) {
                (Some(choice), _) => return choice,
                (None, Key::Char(' ') | Key::PageDown) => self.advance(self.height()),
                (None, Key::End) => self.advance(usize::MAX),
                (None, _) => self.advance(1),
            }
        }
    }
}

/// `None` if the pager cannot be started.
fn page_in(pager: &str, text: &str, env: &Env) -> Option<()> {
    let words = shlex::split(pager)?;
    let mut command = Command::new(words.first()?);
    // As git does, so that `less` shows colours and leaves the text on the screen.
    command.args(&words[1..]).env("LESS", env.variable("LESS").unwrap_or("FRX".into()));
    let mut child = command.stdin(Stdio::piped()).spawn().ok()?;
    let colour = anstream::AutoStream::choice(&std::io::stderr());
    // A person who quits early closes the pipe.
    let _ = writeln!(
        anstream::AutoStream::new(Box::new(child.stdin.take()?) as Box<dyn Write>, colour),
        "{text}"
    );
    child.wait().ok().map(drop)
}
