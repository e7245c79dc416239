//! Changes that make the checks easier to pass. They are reported, and a person judges them.

use crate::{
    base::{Finding, paths, words},
    git::{FileDiff, Hunk, Oid},
    project::{
        Project,
        agents_md::{self, AgentsMd},
    },
};
use std::collections::HashMap;

const CODE: &str = "rs js jsx ts tsx mjs cjs mts vue svelte py go java kt kts scala groovy gradle toml xml json ini cfg yml yaml";
/// An added line that holds one of these signs gets the code.
const ADDED: &[(&str, &str, &[&str])] = &[
    (
        "test-skipped",
        "a test is skipped",
        &[
            "#[ignore",
            "it.skip",
            "test.skip",
            "describe.skip",
            "suite.skip",
            "t.skip(",
            "this.skip(",
            "xit(",
            "xtest(",
            "xdescribe(",
            "it.todo(",
            "test.todo(",
            "test.fixme",
            "test.failing",
            "skip: true",
            "skip: '",
            "skip: \"",
            "pytest.mark.skip",
            "pytest.mark.xfail",
            "pytest.skip(",
            "pytest.xfail(",
            "unittest.skip",
            "unittest.expectedFailure",
            "@skip",
            "self.skipTest(",
            "t.Skip(",
            "t.Skipf(",
            "t.SkipNow(",
            "@Disabled",
            "@Ignore",
            "assumeTrue(false",
            "enabled = false",
        ],
    ),
    (
        "test-focused",
        "a test is focused, so the others do not run",
        &[
            "it.only",
            "test.only",
            "describe.only",
            "fit(",
            "fdescribe(",
            "only: true",
            "FIt(",
            "FDescribe(",
        ],
    ),
    (
        "warning-suppressed",
        "a warning is suppressed",
        &[
            "#[allow(",
            "#![allow(",
            "#[expect(",
            "eslint-disable",
            "@ts-ignore",
            "@ts-nocheck",
            "@ts-expect-error",
            "biome-ignore",
            "istanbul ignore",
            "# noqa",
            "# ruff: noqa",
            "# type: ignore",
            "# pyright: ignore",
            "# pylint: disable",
            "pragma: no cover",
            "filterwarnings(",
            "//nolint",
            "// nolint",
            "//lint:ignore",
            "@SuppressWarnings",
            "@Suppress(",
            "NOSONAR",
        ],
    ),
];
const TEST_OPENINGS: &[&str] = &[
    "#[test]",
    "#[tokio::test",
    "#[rstest",
    "it(",
    "test(",
    "it.",
    "test.each",
    "test.skip",
    "test.only",
    "test.todo",
    "xit(",
    "xtest(",
    "fit(",
    "def test",
    "async def test",
    "func Test",
    "@Test",
    "@ParameterizedTest",
];
const ASSERTIONS: &[&str] = &[
    "assert",
    "debug_assert",
    "prop_assert",
    "expect(",
    "self.assert",
    "t.Error",
    "t.Fatal",
    "require.",
    "verify(",
    "pytest.raises",
    ".should",
];

pub fn is_test_file(path: &str) -> bool {
    let name = paths::file_name(path);
    let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
    path.split('/').any(|part| {
        ["test", "tests", "__tests__", "spec", "e2e", "testdata", "__snapshots__"].contains(&part)
    }) || stem.starts_with("test_")
        || ["_test", ".test", ".spec", "_spec", "Test", "Tests"]
            .iter()
            .any(|ending| stem.ends_with(ending))
}

/// A sign counts where it starts a word, and not inside a string.
fn has_sign(line: &str, sign: &str) -> bool {
    line.match_indices(sign).any(|(at, _)| {
        let joined = sign.starts_with(char::is_alphabetic)
            && line[..at].ends_with(|c: char| {
                c.is_alphanumeric() || c == '_' || (c == '.' && sign.ends_with("it("))
            });
        !joined && line[..at].matches('"').count().is_multiple_of(2)
    })
}

fn is_comment(line: &str) -> bool {
    ["//", "# ", "/*", "* "].iter().any(|opening| line.trim_start().starts_with(opening))
}

fn opens_test(line: &str) -> bool {
    TEST_OPENINGS.iter().any(|opening| line.trim_start().starts_with(opening))
}

fn asserts(line: &str) -> bool {
    let vacuous =
        ["assert!(true)", "assert True", "expect(true)", "assertTrue(true)", "assert.ok(true)"]
            .iter()
            .any(|vacuous| line.contains(vacuous));
    let import =
        ["import ", "use ", "from "].iter().any(|start| line.trim_start().starts_with(start))
            || line.contains("require(");
    !is_comment(line)
        && !vacuous
        && !import
        && !line.contains(".expect(\"")
        && ASSERTIONS.iter().any(|sign| has_sign(line, sign))
}

fn largest_timeout<'a>(lines: impl Iterator<Item = &'a (usize, String)>) -> Option<(u64, usize)> {
    let timed =
        lines.filter(|(_, text)| text.to_lowercase().replace(['_', '-'], "").contains("timeout"));
    timed
        .filter_map(|(line, text)| {
            Some((
                text.replace('_', "")
                    .split(|c: char| !c.is_ascii_digit())
                    .filter_map(|number| number.parse().ok())
                    .max()?,
                *line,
            ))
        })
        .max()
}

pub fn find(project: &Project, base: Oid, diffs: &[FileDiff]) -> Vec<Finding> {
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
                Finding::warning(code, &diff.path, crate::base::secret::hide(&message)).at(line),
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
                "snapshot-updated",
                diff.hunks.first().map_or(1, |hunk| hunk.line),
                "a snapshot is updated".into(),
            );
        }
        if !CODE.split(' ').any(|kind| kind == paths::extension(&diff.path)) {
            continue;
        }
        let testing = is_test_file(&diff.path) || paths::extension(&diff.path) == "rs";
        for (line, text) in diff.added() {
            let applies =
                |code: &str| code == "warning-suppressed" || (testing && !is_comment(text));
            if let Some((code, what, _)) = ADDED
                .iter()
                .find(|(code, _, signs)| {
                    applies(code) && signs.iter().any(|sign| has_sign(text, sign))
                })
                .filter(|_| !moved(&mut removed, text))
            {
                report(code, *line, quoted(what, text));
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
                    "test-deleted",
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
                report("assertion-removed", hunk.line, quoted("an assertion is removed", text));
            }
            let configures = [
                "config",
                "nextest",
                "pytest",
                "pyproject",
                "package.json",
                "mocharc",
                "pom.xml",
                "gradle",
            ]
            .iter()
            .any(|name| diff.path.contains(name));
            match (largest_timeout(hunk.removed.iter()), largest_timeout(hunk.added.iter())) {
                (Some((old, _)), Some((new, line))) if new > old && (testing || configures) => {
                    report(
                        "timeout-raised",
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
                        "check-changed",
                        *line,
                        quoted("a script that checks run is changed; it was", text),
                    )
                },
            );
        }
    }
    findings.extend(full_check_change(project, base, diffs));
    findings
}

/// The removed lines of a kind that the hunk does not replace with one of the same kind.
fn lost(hunk: &Hunk, kind: fn(&str) -> bool) -> impl Iterator<Item = &(usize, String)> {
    let replaced = hunk.added.iter().filter(|(_, text)| kind(text)).count();
    hunk.removed.iter().filter(move |(_, text)| kind(text)).skip(replaced)
}

fn full_check_change(project: &Project, base: Oid, diffs: &[FileDiff]) -> Vec<Finding> {
    let then = project
        .repo()
        .ok()
        .and_then(|repo| repo.text_at(base, agents_md::PATH))
        .map(|text| AgentsMd::new(text).full_check())
        .unwrap_or_default();
    let Ok(now) = AgentsMd::load(&project.root) else { return Vec::new() };
    let (commands, line) = (now.full_check(), now.full_check_line().unwrap_or(1));
    let dropped = then.iter().filter(|command| !commands.contains(command)).map(|command| {
        Finding::warning(
            "check-changed",
            agents_md::PATH,
            format!("the full check no longer runs `{command}`"),
        )
        .at(line)
    });
    let scripts = diffs.iter().filter(|diff| {
        !diff.created
            && commands
                .iter()
                .flat_map(|command| command.split(' '))
                .any(|word| word.trim_start_matches("./") == diff.path)
    });
    dropped
        .chain(scripts.map(|diff| {
            Finding::warning("check-changed", &diff.path, "the script of the full check is changed")
                .at(diff.hunks.first().map_or(1, |hunk| hunk.line))
        }))
        .collect()
}
