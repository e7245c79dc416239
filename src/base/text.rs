//! A file's text as its author saved it. Readers take `clean()`; writers splice whole lines of the
//! original, which has the same line numbers, so BOM, line ends and Unicode form survive.

use super::{Error, Result};
use crate::{messages as msg, text::words};
use std::{borrow::Cow, ops::Range};

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Text {
    raw: String,
    bom: bool,
}

impl From<String> for Text {
    fn from(raw: String) -> Self {
        Self { raw, bom: false }
    }
}

impl From<&str> for Text {
    fn from(raw: &str) -> Self {
        Self {
            raw: raw.trim_start_matches('\u{feff}').to_owned(),
            bom: raw.starts_with('\u{feff}'),
        }
    }
}

impl Text {
    /// `name` is for the error message.
    pub fn decode(bytes: &[u8], name: impl std::fmt::Display) -> Result<Self> {
        let (raw, encoding, malformed) = encoding_rs::UTF_8.decode(bytes);
        if malformed || memchr::memchr(0, raw.as_bytes()).is_some() {
            return Err(Error::refused(msg::not_utf8(&name)).hint(msg::save_as_utf8()));
        }
        let bom = encoding == encoding_rs::UTF_8 && raw.len() < bytes.len();
        Ok(Self { raw: raw.into_owned(), bom })
    }

    pub fn raw(&self) -> &str {
        &self.raw
    }

    /// The text to save, BOM included.
    pub fn saved(&self) -> Cow<'_, str> {
        if self.bom { format!("\u{feff}{}", self.raw).into() } else { self.raw.as_str().into() }
    }

    /// Composed, with `\n` line ends and plain spaces.
    pub fn clean(&self) -> Cow<'_, str> {
        const SPACES: [char; 4] = ['\u{a0}', '\u{3000}', '\u{202f}', '\u{2007}'];
        let mut text = words::nfc(&self.raw);
        if memchr::memchr(b'\r', text.as_bytes()).is_some() {
            text = text.replace("\r\n", "\n").replace('\r', "\n").into();
        }
        // These are the first bytes of the four spaces in UTF-8.
        let mut suspects = memchr::memchr3_iter(0xc2, 0xe2, 0xe3, text.as_bytes());
        if suspects.any(|at| text[at..].starts_with(SPACES)) {
            text = text.replace(SPACES, " ").into();
        }
        text
    }

    /// Other content, in this file's line ends and with its BOM.
    pub fn restyled(&self, content: &str) -> Self {
        Self { raw: content.replace("\r\n", "\n").replace('\n', self.line_end()), bom: self.bom }
    }

    /// Other content, exactly as given, with this file's BOM.
    pub fn with_raw(&self, raw: String) -> Self {
        Self { raw, bom: self.bom }
    }

    fn line_end(&self) -> &'static str {
        match self.raw.find(['\r', '\n']).map(|at| &self.raw[at..]) {
            Some(end) if end.starts_with("\r\n") => "\r\n",
            Some(end) if end.starts_with('\r') => "\r",
            _ => "\n",
        }
    }

    /// Each line's content, and where the next line starts.
    fn spans(&self) -> impl Iterator<Item = (Range<usize>, usize)> {
        let mut start = 0;
        std::iter::from_fn(move || {
            let rest = self.raw.get(start..).filter(|rest| !rest.is_empty())?;
            let length = memchr::memchr2(b'\r', b'\n', rest.as_bytes()).unwrap_or(rest.len());
            let content = start..start + length;
            start = (content.end + if rest[length..].starts_with("\r\n") { 2 } else { 1 })
                .min(self.raw.len());
            Some((content, start))
        })
    }

    fn span(&self, number: usize) -> Option<(Range<usize>, usize)> {
        self.spans().nth(number.checked_sub(1)?)
    }

    pub fn lines(&self) -> impl Iterator<Item = &str> {
        self.spans().map(|(content, _)| &self.raw[content])
    }

    pub fn line_count(&self) -> usize {
        self.spans().count()
    }

    /// Lines are numbered from 1. One that does not exist is empty.
    pub fn line(&self, number: usize) -> &str {
        self.span(number).map_or("", |(content, _)| &self.raw[content])
    }

    pub fn replace_line(&mut self, number: usize, content: &str) {
        if let Some((old, _)) = self.span(number) {
            self.raw.replace_range(old, content);
        }
    }

    /// The text with each line for which `change` has a replacement replaced, in one pass.
    pub fn with_lines(&self, change: impl Fn(usize, &str) -> Option<String>) -> Self {
        let mut raw = String::with_capacity(self.raw.len());
        for ((content, next), number) in self.spans().zip(1..) {
            let line = &self.raw[content.clone()];
            raw.extend([
                change(number, line).as_deref().unwrap_or(line),
                &self.raw[content.end..next],
            ]);
        }
        self.with_raw(raw)
    }

    pub fn remove_lines(&mut self, unwanted: impl Fn(usize) -> bool) {
        let kept = self.spans().zip(1..).filter(|(_, number)| !unwanted(*number));
        self.raw = kept.map(|((content, next), _)| &self.raw[content.start..next]).collect();
    }

    /// Puts `lines` after line `number`; 0 is the top.
    pub fn insert_after(&mut self, number: usize, lines: &str) {
        let end = self.line_end();
        let at = self.spans().take(number).last().map_or(0, |(_, next)| next);
        let open_line = at > 0 && !self.raw[..at].ends_with(['\n', '\r']);
        let lines = lines.replace('\n', end);
        self.raw
            .insert_str(at, &if open_line { format!("{end}{lines}{end}") } else { lines + end });
    }

    pub fn append(&mut self, lines: &str) {
        self.insert_after(usize::MAX, lines);
    }

    /// Puts `lines` after line `number` as a block of their own, with blank lines where needed.
    pub fn insert_block(&mut self, number: usize, lines: &str) {
        let gap = |line: &str| if line.trim().is_empty() { "" } else { "\n" };
        let block = format!("{}{lines}{}", gap(self.line(number)), gap(self.line(number + 1)));
        self.insert_after(number, &block);
    }

    pub fn append_block(&mut self, lines: &str) {
        self.insert_block(self.line_count(), lines);
    }
}
