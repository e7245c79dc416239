//! Looks for what a check must print, a line at a time.

use super::{Problem, script::LINE_MARK};
use crate::{text::words, work::plan::Printed};

pub struct Search<'a> {
    wanted: &'a Printed,
    /// The texts that are yet to be seen.
    unseen: Vec<&'a String>,
    /// The first two lines that are not blank, which tell whether a number stands alone.
    opening: Vec<String>,
}

impl<'a> Search<'a> {
    pub fn new(wanted: &'a Printed) -> Self {
        let unseen =
            if let Printed::Texts(texts) = wanted { texts.iter().collect() } else { Vec::new() };
        Self { wanted, unseen, opening: Vec::new() }
    }

    pub fn read(&mut self, line: &str) {
        let line = words::one_line(&words::nfc(line.trim_end_matches(LINE_MARK)));
        self.unseen.retain(|text| !holds(&line, text));
        if self.opening.len() < 2 && !line.is_empty() {
            self.opening.push(line);
        }
    }

    pub fn problem(&self) -> Option<Problem> {
        let is_there = match self.wanted {
            Printed::Nothing => self.opening.is_empty(),
            Printed::Number(number) => self.opening == [number.as_str()],
            Printed::Texts(_) => self.unseen.is_empty(),
        };
        (!is_there).then(|| Problem::NotPrinted { wanted: self.wanted.clone() })
    }
}

/// `0 errors` is not in `10 errors`.
fn holds(line: &str, text: &str) -> bool {
    let is_digit = |c: char| c.is_ascii_digit();
    line.match_indices(text).any(|(at, _)| {
        let goes_on = text.ends_with(is_digit) && line[at + text.len()..].starts_with(is_digit);
        !(goes_on || text.starts_with(is_digit) && line[..at].ends_with(is_digit))
    })
}
