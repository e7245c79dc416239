//! What a diff does to tests, their assertions and their settings.

use super::signs::{
    self, ADDED, asserts, has_sign, is_comment, is_named_as_test, is_settings, is_test_file,
};
use crate::{
    base::paths,
    finding::{Code, Finding},
    git::{FileDiff, Hunk},
    messages as msg,
    project::Project,
    text::{secret, words},
};
use std::collections::HashMap;

type Line = (usize, String);

/// The lines that a diff adds, or those that it removes. One that is in both has only moved,
/// within a file or to another, and weakens nothing.
#[derive(Default)]
struct Pool<'a>(HashMap<&'a str, usize>);

impl<'a> Pool<'a> {
    fn of(lines: impl Iterator<Item = &'a Line>) -> Self {
        let mut pool = Self::default();
        lines.for_each(|(_, text)| *pool.0.entry(text.trim()).or_default() += 1);
        pool
    }

    /// Each line accounts for one move.
    fn take(&mut self, text: &str) -> bool {
        let left = self.0.get_mut(text.trim()).filter(|left| **left > 0);
        left.map(|left| *left -= 1).is_some()
    }
}

struct Search<'a> {
    added: Pool<'a>,
    removed: Pool<'a>,
    findings: Vec<Finding>,
}

pub fn findings(project: &Project, files: &[FileDiff]) -> Vec<Finding> {
    let mut search = Search {
        added: Pool::of(files.iter().flat_map(FileDiff::added)),
        removed: Pool::of(files.iter().flat_map(FileDiff::removed)),
        findings: Vec::new(),
    };
    for file in files.iter().filter(|file| project.is_source(&file.path)) {
        search.whole_file(file);
        if signs::CODE.contains(&paths::extension(&file.path)) {
            search.added_lines(file);
            file.hunks.iter().for_each(|hunk| search.hunk(file, hunk));
            search.package_scripts(file);
        }
    }
    search.findings
}

/// Rust keeps its tests beside the code.
fn is_rust(file: &FileDiff) -> bool {
    paths::extension(&file.path) == "rs"
}

fn may_hold_tests(file: &FileDiff) -> bool {
    is_test_file(&file.path) || is_rust(file)
}

fn is_annotation(text: &str) -> bool {
    text.trim_start().starts_with(['#', '@'])
}

/// Whether a sign of this kind means anything on this added line.
fn can_apply(code: Code, file: &FileDiff, text: &str) -> bool {
    match code {
        Code::WarningSuppressed => true,
        Code::CheckRelaxed => !file.created && is_settings(&file.path),
        // Rust marks a test with an attribute; `it.skip(1)` is an iterator there.
        _ if is_rust(file) => text.trim_start().starts_with('#'),
        _ => may_hold_tests(file) && (!is_comment(text) || text.starts_with("//go:")),
    }
}

/// The removed lines of a kind that the hunk does not replace with one of the same kind.
fn lost(hunk: &Hunk, kind: fn(&str) -> bool) -> impl Iterator<Item = &Line> {
    let replaced = hunk.added.iter().filter(|(_, text)| kind(text)).count();
    hunk.removed.iter().filter(move |(_, text)| kind(text)).skip(replaced)
}

/// The line that names a removed test, which follows any annotations.
fn name_of(hunk: &Hunk, line: usize) -> Option<&str> {
    let from = &hunk.removed[hunk.removed.partition_point(|(at, _)| *at < line)..];
    from.iter().map(|(_, text)| text.as_str()).find(|text| !is_annotation(text))
}

impl Search<'_> {
    fn report(&mut self, code: Code, file: &FileDiff, line: usize, message: impl AsRef<str>) {
        self.findings
            .push(Finding::warning(code, &file.path, secret::hide(message.as_ref())).at(line));
    }

    fn quote(&mut self, code: Code, file: &FileDiff, line: usize, what: &str, text: &str) {
        self.report(code, file, line, format!("{what}: {}", words::shorten(text.trim(), 90)));
    }

    fn whole_file(&mut self, file: &FileDiff) {
        if !file.created && signs::is_snapshot(&file.path) {
            let line = file.hunks.first().map_or(1, |hunk| hunk.line);
            self.report(Code::SnapshotUpdated, file, line, msg::snapshot_updated());
        }
        if is_named_as_test(&file.old_path) && !is_named_as_test(&file.path) && !is_rust(file) {
            self.report(Code::TestDeleted, file, 1, msg::test_file_renamed(&file.old_path));
        }
    }

    fn added_lines(&mut self, file: &FileDiff) {
        for (line, text) in file.added() {
            let found = ADDED.iter().find(|(code, _, signs)| {
                can_apply(*code, file, text) && signs.iter().any(|sign| has_sign(text, sign))
            });
            if let Some((code, what, _)) = found
                && !self.removed.take(text)
            {
                self.quote(*code, file, *line, what(), text);
            }
        }
    }

    fn hunk(&mut self, file: &FileDiff, hunk: &Hunk) {
        // A deleted test takes its assertions with it, and one finding is enough.
        if may_hold_tests(file) && !self.lost_tests(file, hunk) {
            for (_, text) in lost(hunk, asserts) {
                if !self.added.take(text) {
                    self.quote(
                        Code::AssertionRemoved,
                        file,
                        hunk.line,
                        msg::assertion_removed(),
                        text,
                    );
                }
            }
        }
        if let Some((old, _)) = signs::largest_timeout(hunk.removed.iter())
            && let Some((new, line)) = signs::largest_timeout(hunk.added.iter())
            && new > old
            && (may_hold_tests(file) || is_settings(&file.path))
        {
            self.report(Code::TimeoutRaised, file, line, msg::timeout_raised(old, new));
        }
    }

    /// Returns whether the hunk may have lost one.
    fn lost_tests(&mut self, file: &FileDiff, hunk: &Hunk) -> bool {
        let mut is_lost = false;
        for (line, text) in lost(hunk, signs::opens_test) {
            let name = name_of(hunk, *line).filter(|name| !name.is_empty());
            let has_moved = self.added.take(name.unwrap_or(""));
            is_lost |= is_annotation(text) || !has_moved;
            if !has_moved {
                let line = if file.deleted { *line } else { hunk.line };
                self.quote(
                    Code::TestDeleted,
                    file,
                    line,
                    msg::test_deleted(),
                    name.unwrap_or(text),
                );
            }
        }
        is_lost
    }

    fn package_scripts(&mut self, file: &FileDiff) {
        fn entry(text: &str) -> &str {
            text.trim().trim_end_matches(',')
        }
        if paths::file_name(&file.path) != "package.json" {
            return;
        }
        for (line, text) in file.removed() {
            let is_check = ["\"test\":", "\"lint\":", "\"typecheck\":"]
                .iter()
                .any(|name| entry(text).starts_with(name));
            if is_check && file.added().all(|(_, new)| entry(new) != entry(text)) {
                self.quote(Code::CheckChanged, file, *line, msg::check_script_changed(), text);
            }
        }
    }
}
