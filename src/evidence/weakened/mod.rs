//! Changes that make the checks easier to pass. They are reported, and a person judges them.

mod full_check;
mod signs;

pub use signs::is_test_file;

use super::base::Diff;
use crate::{
    base::{Error, Result, paths},
    finding::{Code, Finding},
    git::{FileDiff, Hunk},
    project::Project,
    text::words,
    work::Work,
};
use signs::{
    ADDED, CODE, asserts, has_sign, is_comment, is_named_as_test, is_settings, largest_timeout,
    opens_test,
};
use std::collections::HashMap;

/// What was found, and why that may not be all.
#[derive(Debug, Default)]
pub struct Weakened {
    pub findings: Vec<Finding>,
    pub unsearched: Option<Error>,
}

pub fn since_base(project: &Project, work: Option<&Work>, named_base: Option<&str>) -> Weakened {
    in_change(project, work, &Diff::since_base(project, work, named_base))
}

pub fn in_change(project: &Project, work: Option<&Work>, diff: &Result<Diff>) -> Weakened {
    let in_diff = diff.as_ref().map_err(Clone::clone).and_then(|diff| {
        Ok([in_code(project, &diff.files), full_check::changes(project, diff)?].concat())
    });
    let in_tests = work.map_or(Ok(Vec::new()), |work| super::red_green::findings(project, work));
    let mut weakened = Weakened::default();
    for found in [in_diff, in_tests] {
        match found {
            Ok(findings) => weakened.findings.extend(findings),
            Err(error) => weakened.unsearched = Some(error),
        }
    }
    weakened
}

fn in_code(project: &Project, diffs: &[FileDiff]) -> Vec<Finding> {
    let mut findings = Vec::new();
    // A line that only moved, within a file or to another, weakens nothing.
    let (mut added, mut removed) = (HashMap::<&str, usize>::new(), HashMap::<&str, usize>::new());
    for diff in diffs {
        diff.added().for_each(|(_, text)| *added.entry(text.trim()).or_default() += 1);
        diff.removed().for_each(|(_, text)| *removed.entry(text.trim()).or_default() += 1);
    }
    let moved = |pool: &mut HashMap<&str, usize>, text: &str| {
        pool.get_mut(text.trim()).filter(|left| **left > 0).map(|left| *left -= 1).is_some()
    };
    for diff in diffs.iter().filter(|diff| project.is_source(&diff.path)) {
        let mut report = |code, line: usize, message: String| {
            findings.push(
                Finding::warning(code, &diff.path, crate::text::secret::hide(&message)).at(line),
            )
        };
        let quoted =
            |what: &str, text: &str| format!("{what}: {}", words::shorten(text.trim(), 90));
        if !diff.created
            && (["snap", "golden", "ambr"].contains(&paths::extension(&diff.path))
                || diff.path.contains("__snapshots__/")
                || diff.path.contains(".approved."))
        {
            report(
                Code::SnapshotUpdated,
                diff.hunks.first().map_or(1, |hunk| hunk.line),
                "a snapshot is updated".into(),
            );
        }
        if is_named_as_test(&diff.old_path)
            && !is_named_as_test(&diff.path)
            && paths::extension(&diff.path) != "rs"
        {
            report(
                Code::TestDeleted,
                1,
                format!("{} is renamed, so no runner finds it", diff.old_path),
            );
        }
        if !CODE.split(' ').any(|kind| kind == paths::extension(&diff.path)) {
            continue;
        }
        let testing = is_test_file(&diff.path) || paths::extension(&diff.path) == "rs";
        for (line, text) in diff.added() {
            let applies = |code: &Code| match code {
                Code::WarningSuppressed => true,
                Code::CheckRelaxed => !diff.created && is_settings(&diff.path),
                // Rust marks a test with an attribute; `it.skip(1)` is an iterator there.
                _ if paths::extension(&diff.path) == "rs" => text.trim_start().starts_with('#'),
                _ => testing && (!is_comment(text) || text.starts_with("//go:")),
            };
            if let Some((code, what, _)) = ADDED
                .iter()
                .find(|(code, _, signs)| {
                    applies(code) && signs.iter().any(|sign| has_sign(text, sign))
                })
                .filter(|_| !moved(&mut removed, text))
            {
                report(*code, *line, quoted(what, text));
            }
        }
        for hunk in &diff.hunks {
            let lost_tests = lost(hunk, opens_test)
                .filter(|(_, text)| {
                    testing
                        && (text.trim_start().starts_with(['#', '@']) || !moved(&mut added, text))
                })
                .collect::<Vec<_>>();
            let named = |line: usize| {
                hunk.removed
                    .iter()
                    .find(|(at, text)| *at >= line && !text.trim_start().starts_with(['#', '@']))
                    .map_or("", |(_, text)| text)
            };
            for (line, text) in lost_tests.iter().filter(|(line, text)| {
                !text.trim_start().starts_with(['#', '@']) || !moved(&mut added, named(*line))
            }) {
                report(
                    Code::TestDeleted,
                    if diff.deleted { *line } else { hunk.line },
                    quoted(
                        "a test is deleted",
                        Some(named(*line)).filter(|name| !name.is_empty()).unwrap_or(text),
                    ),
                );
            }
            for (_, text) in lost(hunk, asserts)
                .filter(|(_, text)| testing && lost_tests.is_empty() && !moved(&mut added, text))
            {
                report(Code::AssertionRemoved, hunk.line, quoted("an assertion is removed", text));
            }
            match (largest_timeout(hunk.removed.iter()), largest_timeout(hunk.added.iter())) {
                (Some((old, _)), Some((new, line)))
                    if new > old && (testing || is_settings(&diff.path)) =>
                {
                    report(
                        Code::TimeoutRaised,
                        line,
                        format!("a time-out is raised from {old} to {new}"),
                    )
                }
                _ => {}
            }
        }
        if paths::file_name(&diff.path) == "package.json" {
            let script = |text: &str| {
                ["\"test\":", "\"lint\":", "\"typecheck\":"]
                    .iter()
                    .any(|name| text.trim_start().starts_with(name))
            };
            let kept = |old: &str| {
                diff.added().any(|(_, new)| {
                    new.trim().trim_end_matches(',') == old.trim().trim_end_matches(',')
                })
            };
            diff.removed().filter(|(_, text)| script(text) && !kept(text)).for_each(
                |(line, text)| {
                    report(
                        Code::CheckChanged,
                        *line,
                        quoted("a script that checks run is changed; it was", text),
                    )
                },
            );
        }
    }
    findings
}

/// The removed lines of a kind that the hunk does not replace with one of the same kind.
fn lost(hunk: &Hunk, kind: fn(&str) -> bool) -> impl Iterator<Item = &(usize, String)> {
    let replaced = hunk.added.iter().filter(|(_, text)| kind(text)).count();
    hunk.removed.iter().filter(move |(_, text)| kind(text)).skip(replaced)
}
