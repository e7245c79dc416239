//! Fits sections into a budget, cutting at line ends and saying what was left out.

use crate::text::{secret, words};

/// A longer line is shortened, so that no single one can take a section's room.
const LINE_CHARS: usize = 400;
/// Kept free for the last line, which counts the omissions.
const NOTICE_UNITS: usize = 260;
/// Codex's limit is 10,000 bytes, which Hangul reaches before 4,000 units.
const BYTES: usize = 9600;

pub struct Section {
    lines: Vec<String>,
    /// The command that shows all of it.
    source: &'static str,
    share: usize,
    unlisted: usize,
}

impl Section {
    pub fn new(lines: impl IntoIterator<Item = String>, source: &'static str) -> Self {
        Self { lines: lines.into_iter().collect(), source, share: usize::MAX, unlisted: 0 }
    }

    /// Leaves room for the sections after it.
    pub fn at_most(self, share: usize) -> Self {
        Self { share, ..self }
    }

    /// Counts lines that the caller did not pass on.
    pub fn and_unlisted(self, unlisted: usize) -> Self {
        Self { unlisted, ..self }
    }
}

pub fn fit(sections: &[Section], budget: usize) -> String {
    let (mut text, mut room) = (String::new(), budget - NOTICE_UNITS);
    let mut omitted: Vec<(&str, usize, usize)> = Vec::new();
    for section in sections {
        let (mut share, mut taken, mut cut) = (section.share.min(room), 0, 0);
        for whole in &section.lines {
            let line = words::shorten(whole, LINE_CHARS);
            let shown = words::printable(&secret::hide(&line)).replace('\n', " ");
            let cost = words::units(&shown) + 1;
            if cost > share || text.len() + shown.len() > BYTES {
                break;
            }
            (share, room, taken) = (share - cost, room - cost, taken + 1);
            cut += whole.chars().count() - line.chars().count();
            text.extend([&shown, "\n"]);
        }
        let lines = section.lines.len() - taken + section.unlisted;
        match omitted.iter_mut().find(|(source, ..)| *source == section.source) {
            Some(same) => *same = (same.0, same.1 + lines, same.2 + cut),
            None if lines + cut > 0 => omitted.push((section.source, lines, cut)),
            None => {}
        }
    }
    if !omitted.is_empty() {
        let each = omitted.iter().map(|&(source, lines, cut)| {
            let amounts =
                [(lines, "line"), (cut, "character")].into_iter().filter(|(amount, _)| *amount > 0);
            format!(
                "{} (`{source}`)",
                words::join(amounts.map(|(amount, noun)| words::count(amount, noun)), " and ")
            )
        });
        text +=
            &words::shorten(&format!("Left out: {}", words::join(each, ", ")), NOTICE_UNITS - 1);
    }
    text.trim_end().to_owned()
}
