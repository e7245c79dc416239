//! Collects what a text means, in a form that no formatter of prose changes.

use crate::base::Digest;

/// Structure is marked with a byte that no UTF-8 text has.
const MARK: u8 = 0xff;

#[derive(Default)]
pub struct Meaning {
    bytes: Vec<u8>,
    /// White space has come since the last word.
    spaced: bool,
    /// The last character of prose. `None` after a mark, beside which white space means nothing.
    last: Option<char>,
}

/// markdownlint takes the spaces out of `** bold **`, and puts one into `#Heading`.
fn is_sign(c: char) -> bool {
    matches!(c, '*' | '_' | '#')
}

/// Chinese and Japanese are wrapped between any two characters.
fn is_unspaced_script(c: char) -> bool {
    matches!(c, '\u{3001}'..='\u{30ff}' | '\u{3400}'..='\u{9fff}' | '\u{ff01}'..='\u{ff60}')
}

impl Meaning {
    pub fn prose(&mut self, text: &str) {
        // prettier doubles both signs in `1~2 and 3~4`.
        if memchr::memchr(b'~', text.as_bytes()).is_some() && text.contains("~~") {
            return self.prose(&text.replace("~~", "~"));
        }
        let mut start = 0;
        let spaces = text.bytes().enumerate().filter(|(_, byte)| byte.is_ascii_whitespace());
        for end in spaces.map(|(at, _)| at).chain([text.len()]) {
            match &text[start..end] {
                "" => {}
                // `_ slanted _`, which markdownlint makes emphasis of.
                "_" => self.word("*"),
                "__" => self.word("**"),
                word => self.word(word),
            }
            self.spaced |= end < text.len();
            start = end + 1;
        }
    }

    fn word(&mut self, word: &str) {
        if let (true, Some(last), Some(first)) = (self.spaced, self.last, word.chars().next()) {
            let joined = is_sign(last)
                || is_sign(first)
                || is_unspaced_script(last)
                || is_unspaced_script(first);
            if !joined {
                self.bytes.push(b' ');
            }
        }
        self.bytes.extend_from_slice(word.as_bytes());
        (self.spaced, self.last) = (false, word.chars().next_back());
    }

    pub fn space(&mut self) {
        self.spaced = true;
    }

    pub fn mark(&mut self, kind: u8, number: usize) {
        self.bytes.extend([MARK, kind, number.min(200) as u8]);
        self.last = None;
    }

    /// Text in which every character counts.
    pub fn exact(&mut self, kind: u8, text: &str) {
        self.mark(kind, 0);
        self.bytes.extend_from_slice(text.as_bytes());
        self.mark(kind, 1);
    }

    pub fn digest(&self) -> Digest {
        Digest::of(&self.bytes)
    }
}
