//! The one owner of stdout, stderr, colour and prompts.

use crate::{
    base::{Env, Error, Result, error::Kind},
    finding::Finding,
    messages as msg,
    text::{secret, words},
};
use anstyle::{AnsiColor, Style};
use console::{Key, Term};
use serde::Serialize;
use std::{
    fmt::{Display, Write as _},
    io::{self, IsTerminal, Write},
};
use unicode_width::UnicodeWidthStr;

pub const STRONG: Style = Style::new().bold();
pub const GOOD: Style = AnsiColor::Green.on_default();
pub const WARN: Style = AnsiColor::Yellow.on_default();
pub const BAD: Style = AnsiColor::Red.on_default();
const FINDINGS_SHOWN: usize = 30;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Exit {
    Done = 0,
    Refused = 1,
    Usage = 2,
}

impl Exit {
    pub fn from_success(success: bool) -> Self {
        if success { Self::Done } else { Self::Refused }
    }
}

/// A command's result. Text and `--json` are two views of it.
pub trait Report: Serialize {
    /// It is written for an agent and quotes the project's files, so credentials are hidden.
    const IS_FOR_MODELS: bool = false;

    fn render(&self, page: &mut Page);
}

/// CI runners obey a line that starts with `::`, and these anywhere in a line.
const RUNNER_COMMANDS: [&str; 2] = ["##[", "##vso["];

/// The text with a backslash wherever it would start a CI runner's command.
fn inert(text: &str) -> String {
    let line = |line: &str| match line.trim_start().starts_with("::") {
        true => line.replacen("::", "\\::", 1),
        false => line.to_owned(),
    };
    let text: String = text.split_inclusive('\n').map(line).collect();
    RUNNER_COMMANDS.iter().fold(text, |text, sign| text.replace(sign, &sign.replace('[', "\\[")))
}

/// One line of JSON that reads the same to a parser, and means nothing to a CI runner.
fn json_line(value: &impl Serialize) -> Result<String> {
    let escape = |json: String, sign: &&str| json.replace(sign, &sign.replace('[', "\\u005b"));
    Ok(RUNNER_COMMANDS.iter().fold(serde_json::to_string(value)?, escape) + "\n")
}

/// Text for a terminal or a CI log. Whatever is put on it cannot carry a command for either.
#[derive(Default)]
pub struct Page {
    text: String,
    hides_secrets: bool,
}

impl Page {
    pub fn styled(&mut self, style: Style, text: impl Display) {
        let text = text.to_string();
        let text = if self.hides_secrets { secret::hide_text(&text) } else { text.into() };
        let _ = writeln!(self.text, "{style}{}{style:#}", inert(&words::printable(&text)));
    }

    pub fn rows(self) -> Vec<String> {
        self.text.lines().map(String::from).collect()
    }

    pub fn line(&mut self, text: impl Display) {
        self.styled(Style::new(), text);
    }

    pub fn lines(&mut self, lines: impl IntoIterator<Item = impl Display>) {
        lines.into_iter().for_each(|line| self.line(line));
    }

    pub fn next(&mut self, command: impl Display) {
        self.styled(STRONG, msg::next(&command));
    }

    pub fn findings(&mut self, findings: &[Finding]) {
        for finding in findings.iter().take(FINDINGS_SHOWN) {
            self.styled(if finding.is_error() { BAD } else { WARN }, format_args!("! {finding}"));
            self.lines(finding.fix.iter().map(|fix| format!("    {fix}")));
        }
        if findings.len() > FINDINGS_SHOWN {
            self.line(msg::more_findings(findings.len() - FINDINGS_SHOWN));
        }
    }

    pub fn diff(&mut self, diff: &str) {
        for line in diff.lines() {
            let style = [('+', GOOD), ('-', BAD)]
                .into_iter()
                .find(|(sign, _)| line.starts_with(*sign))
                .map(|(_, style)| style);
            self.styled(style.unwrap_or_default(), line);
        }
    }

    /// Columns line up by their width on screen, where a Hangul syllable takes two cells.
    pub fn table<const N: usize>(&mut self, rows: impl IntoIterator<Item = [String; N]>) {
        let rows: Vec<_> = rows.into_iter().collect();
        let widths: [usize; N] = std::array::from_fn(|column| {
            rows.iter().map(|row| row[column].width()).max().unwrap_or(0).min(100)
        });
        for row in &rows {
            let cells = row.iter().zip(widths).map(|(cell, width)| {
                format!("{cell}{}", " ".repeat(width.saturating_sub(cell.width())))
            });
            self.line(words::join(cells, "  ").trim_end());
        }
    }
}

pub struct Ui {
    pub json: bool,
}

impl Ui {
    /// A closed pipe is the reader's business, so failures to print are dropped.
    pub fn raw(&self, bytes: &[u8]) {
        let _ = io::stdout().lock().write_all(bytes);
    }

    fn styled(page: Page, colour: anstream::ColorChoice) -> String {
        if colour == anstream::ColorChoice::Never {
            anstream::adapter::strip_str(&page.text).to_string()
        } else {
            page.text
        }
    }

    pub fn show<R: Report>(&self, report: &R) -> Result<Exit> {
        if self.json && R::IS_FOR_MODELS {
            let mut value = serde_json::to_value(report)?;
            secret::hide_in_json(&mut value);
            self.raw(json_line(&value)?.as_bytes());
        } else if self.json {
            self.raw(json_line(report)?.as_bytes());
        } else {
            let mut page = Page { hides_secrets: R::IS_FOR_MODELS, ..Page::default() };
            report.render(&mut page);
            // One write, and not one a line.
            let text = Self::styled(page, anstream::AutoStream::choice(&io::stdout()));
            if io::stdout().is_terminal() {
                drop(anstream::stdout().write_all(text.as_bytes()))
            } else {
                self.raw(text.as_bytes())
            }
        }
        Ok(Exit::Done)
    }

    /// Shows a report whose content decides the exit code.
    pub fn verdict(&self, report: &impl Report, success: bool) -> Result<Exit> {
        self.show(report).map(|_| Exit::from_success(success))
    }

    pub fn aside(&self, write: impl FnOnce(&mut Page)) {
        let mut page = Page::default();
        write(&mut page);
        let _ = anstream::stderr().write_all(page.text.as_bytes());
    }

    /// Explains a refusal whose JSON, if asked for, is printed already.
    pub fn explain(&self, error: &Error) -> Exit {
        self.aside(|page| {
            page.styled(BAD, msg::error(error));
            page.lines(error.hints.iter().map(msg::hint));
        });
        if error.kind == Kind::Usage { Exit::Usage } else { Exit::Refused }
    }

    pub fn fail(&self, error: &Error) -> Exit {
        let refusal = serde_json::json!({"error": error.message, "hints": error.hints});
        if let (true, Ok(line)) = (self.json, json_line(&refusal)) {
            self.raw(line.as_bytes());
        }
        self.explain(error)
    }

    /// Adds Markdown to the page of a GitHub Actions run. The result stands without it.
    pub fn step_summary(&self, env: &Env, markdown: &str) {
        let Some(file) = env.step_summary() else { return };
        let opened = fs_err::OpenOptions::new().create(true).append(true).open(file);
        if let Err(error) = opened.and_then(|mut file| writeln!(file, "{markdown}")) {
            self.aside(|page| page.styled(WARN, msg::summary_not_written(error)));
        }
    }

    pub fn is_interactive(&self) -> bool {
        !self.json && io::stdin().is_terminal() && io::stderr().is_terminal()
    }

    /// One key. `None` is Escape, `q` or a terminal that is gone.
    pub fn ask(&self, question: &str) -> Option<bool> {
        let terminal = Term::stderr();
        terminal.write_str(&format!("{} [y/N] ", words::one_line(question))).ok()?;
        let answer = loop {
            if let Some(answer) = Answer::to(terminal.read_key().ok()?) {
                break answer;
            }
        };
        let (echo, answer) = match answer {
            Answer::Yes => (msg::answer_yes(), Some(true)),
            Answer::No => (msg::answer_no(), Some(false)),
            Answer::Quit => ("", None),
        };
        terminal.write_line(echo).ok()?;
        answer
    }

    /// On a terminal, shows something and asks. Anywhere else, running the command was the answer.
    pub fn confirm(&self, question: &str, show: impl FnOnce(&mut Page)) -> Result<()> {
        if !self.is_interactive() {
            return Ok(());
        }
        self.aside(show);
        if self.ask(question) == Some(true) {
            Ok(())
        } else {
            Err(Error::refused(msg::nothing_changed()))
        }
    }
}

#[derive(Debug, PartialEq)]
pub(super) enum Answer {
    Yes,
    No,
    Quit,
}

impl Answer {
    /// With a Korean input method on, the keys y, n and q send ㅛ, ㅜ and ㅂ (ㅃ with Shift).
    pub(super) fn to(key: Key) -> Option<Self> {
        match key {
            Key::Char('y' | 'Y' | 'ㅛ' | '예' | '네') => Some(Self::Yes),
            Key::Char('n' | 'N' | 'ㅜ' | '아') | Key::Enter => Some(Self::No),
            Key::Char('q' | 'Q' | 'ㅂ' | 'ㅃ') | Key::Escape | Key::CtrlC => Some(Self::Quit),
            _ => None,
        }
    }
}

/// A result that is one sentence.
#[derive(Serialize)]
pub struct Said {
    pub message: String,
    #[serde(flatten)]
    pub facts: serde_json::Value,
}

impl Said {
    pub fn new(message: impl Into<String>, facts: serde_json::Value) -> Self {
        Self { message: message.into(), facts }
    }
}

impl Report for Said {
    fn render(&self, page: &mut Page) {
        page.line(&self.message);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_answers_the_same_with_a_korean_input_method_on() {
        for (keys, answer) in [
            ("yYㅛ예네", Some(Answer::Yes)),
            ("nNㅜ아", Some(Answer::No)),
            ("qQㅂㅃ", Some(Answer::Quit)),
            ("xㅌ", None),
        ] {
            for key in keys.chars() {
                assert_eq!(Answer::to(Key::Char(key)), answer, "{key}");
            }
        }
    }

    #[test]
    fn columns_line_up_with_hangul_in_them() {
        let mut page = Page::default();
        page.table(
            [["디자인", "a"], ["plan", "b"], ["\u{1100}\u{1161}", "c"]]
                .into_iter()
                .map(|row| row.map(String::from)),
        );
        assert_eq!(page.text, "디자인  a\nplan    b\n\u{1100}\u{1161}      c\n");
    }
}
