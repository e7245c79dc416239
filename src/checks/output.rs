//! What a check's output says about its tests.

use super::{Problem, script::LINE_MARK, tally::Tally, unstarted};
use crate::{base::process::Line, text::words};
use std::path::Path;

pub struct Output<'a> {
    command: &'a str,
    folder: &'a Path,
    /// One for each line of the check: a runner with tests must not cover for one without.
    tallies: Vec<Tally<'a>>,
    current: usize,
    /// The first line that is a sign of no test having started.
    sign: Option<String>,
    missing_module: Option<String>,
}

impl<'a> Output<'a> {
    pub fn new(command: &'a str, folder: &'a Path) -> Self {
        let tallies = vec![Tally::new(folder)];
        Self { command, folder, tallies, current: 0, sign: None, missing_module: None }
    }

    /// Goes back to the check's first line, to read the copy of what went into its pipes.
    pub fn rewind(&mut self) {
        self.current = 0;
    }

    pub fn read(&mut self, line: &str) -> Line {
        // The mark joins a last line that has no line end.
        let (line, is_last) = line.strip_suffix(LINE_MARK).map_or((line, false), |own| (own, true));
        self.tallies[self.current].read(line);
        let shown =
            || Some(words::shorten(&crate::text::secret::hide(line.trim()), 160).into_owned());
        if self.sign.is_none() && unstarted::is_sign(line) {
            self.sign = shown();
        }
        if unstarted::is_missing_unittest_module(self.command, line) {
            self.missing_module = shown();
        }
        if !is_last {
            return Line::Keep;
        }
        self.current += 1;
        if self.current == self.tallies.len() {
            self.tallies.push(Tally::new(self.folder));
        }
        Line::Drop
    }

    pub fn ran_tests(&self) -> bool {
        self.tallies.iter().any(Tally::ran_some)
    }

    pub fn has_idle_runner(&self) -> bool {
        self.tallies.iter().any(Tally::has_idle_runner)
    }

    /// What shows that no test could start in the line on which the check ended.
    pub fn unstarted(&self) -> Option<Problem> {
        let last = self.tallies.last()?;
        let sign = self.missing_module.as_ref().or(self.sign.as_ref().filter(|_| !last.ran_some()));
        let found_nothing = last.pytest_found_nothing() && !last.ran_some();
        (sign.is_some() || found_nothing).then(|| Problem::Unstarted { sign: sign.cloned() })
    }
}
