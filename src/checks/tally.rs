//! Reads what well-known test runners print, to tell "all passed" from "none ran".

use crate::base::{dir::read_file, paths};
use std::{collections::BTreeMap, path::Path};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Runner {
    Bun,
    /// With nextest, which is often followed by a `cargo test --doc` that finds nothing.
    Cargo,
    Go,
    /// With Vitest.
    Jest,
    Maven,
    Minitest,
    Mocha,
    /// With Deno and bats, which also speak TAP.
    Node,
    Phpunit,
    Pytest,
    Rspec,
    Unittest,
    /// Words that any program might print. They count only if no other runner ran a test.
    Unnamed,
}

const NONE_RAN: [(&str, Runner); 10] = [
    ("no tests ran", Runner::Pytest),
    ("collected 0 items", Runner::Pytest),
    ("No tests found", Runner::Unnamed),
    ("No test files found", Runner::Jest),
    ("No tests to run", Runner::Maven),
    ("Tests are skipped", Runner::Maven),
    ("No tests were found", Runner::Unnamed),
    ("No test is available", Runner::Unnamed),
    ("No tests executed", Runner::Unnamed),
    ("error: no tests to run", Runner::Cargo),
];
const PYTEST_RAN: [&str; 6] = ["passed", "failed", "xfailed", "xpassed", "error", "errors"];
const PYTEST_NOT_RUN: [&str; 4] = ["skipped", "deselected", "warning", "warnings"];
const SCRIPTS: [&str; 8] = ["js", "mjs", "cjs", "jsx", "ts", "mts", "cts", "tsx"];

/// How many tests each runner ran, in the output of one line of a check.
#[derive(Debug)]
pub struct Tally<'a> {
    /// Where the check runs.
    folder: &'a Path,
    ran: BTreeMap<Runner, i64>,
    /// Go prints `ok` for a package even when the lines above show that nothing ran in it.
    go_ran_nothing: bool,
    /// The Go test that passed last, and `/`. It is only as good as its subtests, if it has any.
    go_parent: Option<String>,
    /// pytest prints one summary each time that it is started, and one of them had no test.
    pytest_was_idle: bool,
    /// The suite that Node's runner opened last. Its closing line looks like a test's.
    node_suite: String,
    /// Files that Node's runner counts as a passed test, although none ran in them.
    node_idle_files: i64,
}

/// The sum of the numbers that stand before any of these words, as in `3 passed, 1 failed`.
fn before(line: &str, words: &[&str]) -> Option<i64> {
    let tokens: Vec<_> = line.split([' ', ',', ';', ':', '.']).take(64).collect();
    let pairs = tokens.windows(2).filter(|pair| words.contains(&pair[1]));
    pairs.filter_map(|pair| pair[0].parse::<u32>().ok()).map(i64::from).reduce(|a, b| a + b)
}

/// The number that follows `label`, as in `Skipped: 1` or `skipped=1`.
fn after(line: &str, label: &str) -> Option<i64> {
    let digits = line.split_once(label)?.1.split(|c: char| !c.is_ascii_digit()).next()?;
    digits.parse::<u32>().ok().map(i64::from)
}

/// A summary that starts with a word.
fn worded_summary(line: &str) -> Option<(Runner, i64)> {
    let ran = || before(line, &["passed", "failed"]);
    let skipped = |label| after(line, label).unwrap_or(0);
    let (first, rest) = line.split_once(' ')?;
    match first {
        "test" if rest.starts_with("result: ") => Some((Runner::Cargo, ran()?)),
        "Summary" if rest.starts_with('[') => {
            Some((Runner::Cargo, before(line, &["tests", "test"])?))
        }
        "Tests" if rest.starts_with("run: ") => {
            Some((Runner::Maven, after(line, "run: ")? - skipped("Skipped: ")))
        }
        "Tests:" if rest.contains("Assertions: ") => {
            let idle = skipped("Skipped: ") + skipped("Incomplete: ");
            Some((Runner::Phpunit, after(line, "Tests: ")? - idle))
        }
        "OK" if rest.contains(" assertion") => Some((Runner::Phpunit, after(line, "OK (")?)),
        "Tests" | "Tests:" => {
            let idle = before(line, &["skipped", "todo", "total"]).map(|_| 0);
            Some((Runner::Jest, ran().or(idle)?))
        }
        "Ran" if rest.contains(" in ") => {
            Some((Runner::Unittest, before(line, &["tests", "test"])?))
        }
        "OK" => Some((Runner::Unittest, -after(line, "(skipped=")?)),
        "pass" | "fail" => Some((Runner::Node, rest.parse::<u32>().ok()?.into())),
        "ok" if rest.starts_with("| ") => Some((Runner::Node, ran()?)),
        _ => None,
    }
}

/// A summary that starts with a number.
fn counted_summary(line: &str) -> Option<(Runner, i64)> {
    let (count, rest) = line.split_once(' ')?;
    let count = i64::from(count.parse::<u32>().ok()?);
    let word = rest.split([' ', ',']).next()?;
    let is_timed = rest.contains(" in ")
        && rest
            .trim_end_matches([' ', '=', ')'])
            .ends_with(|c: char| c == 's' || c.is_ascii_digit());
    match word {
        _ if is_timed && (PYTEST_RAN.contains(&word) || PYTEST_NOT_RUN.contains(&word)) => {
            Some((Runner::Pytest, before(line, &PYTEST_RAN).unwrap_or(0)))
        }
        "test" | "tests" if is_timed && rest.contains(" collected") => Some((Runner::Pytest, 0)),
        "passing" | "failing" => Some((Runner::Mocha, count)),
        "pass" | "fail" if word == rest => Some((Runner::Bun, count)),
        "example" | "examples" if rest.contains(" failure") => {
            Some((Runner::Rspec, count - before(line, &["pending"]).unwrap_or(0)))
        }
        "runs" => Some((Runner::Minitest, count - before(line, &["skips"])?)),
        // Playwright gives each count a line.
        "passed" | "failed" if count > 0 => Some((Runner::Unnamed, count)),
        "skipped" if word == rest && count > 0 => Some((Runner::Unnamed, 0)),
        _ => None,
    }
}

/// `ss.. [100%]`, which is all that `pytest -qq` prints.
fn pytest_progress(line: &str) -> Option<(Runner, i64)> {
    let (marks, _) = line.strip_suffix("%]")?.rsplit_once(" [")?;
    let marks = marks.trim_end();
    let is_progress = !marks.is_empty() && marks.chars().all(|mark| ".sxXFE".contains(mark));
    is_progress.then(|| (Runner::Pytest, i64::from(marks.contains(|mark| mark != 's'))))
}

impl<'a> Tally<'a> {
    pub fn new(folder: &'a Path) -> Self {
        Self {
            folder,
            ran: BTreeMap::new(),
            go_ran_nothing: false,
            go_parent: None,
            pytest_was_idle: false,
            node_suite: String::new(),
            node_idle_files: 0,
        }
    }

    pub fn read(&mut self, line: &str) {
        let line = line.trim_start_matches([' ', '=', '#', 'ℹ']);
        let line = line.trim_start_matches("[INFO] ").trim_start_matches("[WARNING] ");
        let none = || NONE_RAN.iter().find(|(sign, _)| line.starts_with(sign));
        let counted = self
            .go(line)
            .or_else(|| self.single_test(line))
            .or_else(|| worded_summary(line))
            .or_else(|| counted_summary(line))
            .or_else(|| pytest_progress(line))
            .or_else(|| none().map(|(_, runner)| (*runner, 0)));
        if let Some((runner, count)) = counted {
            let idle = match runner {
                Runner::Node if line.starts_with("pass ") => {
                    std::mem::take(&mut self.node_idle_files)
                }
                _ => 0,
            };
            self.pytest_was_idle |= runner == Runner::Pytest && count == 0 && line.contains(" in ");
            *self.ran.entry(runner).or_default() += count - idle;
        }
    }

    fn go(&mut self, line: &str) -> Option<(Runner, i64)> {
        let name = line.strip_prefix("--- ").and_then(|rest| rest.split(' ').nth(1)).unwrap_or("");
        let parent = self.go_parent.take_if(|parent| name.starts_with(&*parent));
        let ran = if line.starts_with("--- PASS") || line.starts_with("--- FAIL") {
            self.go_parent = Some(format!("{name}/"));
            true
        } else if line.starts_with("--- SKIP") || line == "testing: warning: no tests to run" {
            self.go_ran_nothing = true;
            false
        } else if line.ends_with("[no tests to run]") || line.ends_with("[no test files]") {
            self.go_ran_nothing = false;
            false
        } else if line.starts_with("ok  \t") {
            !std::mem::take(&mut self.go_ran_nothing)
        } else {
            return None;
        };
        Some((Runner::Go, i64::from(ran) - i64::from(parent.is_some())))
    }

    /// The line of one test, from Node's own reporter or in TAP.
    fn single_test(&mut self, line: &str) -> Option<(Runner, i64)> {
        if let Some(suite) = line.strip_prefix("▶ ") {
            suite.clone_into(&mut self.node_suite);
        } else if let Some((name, _)) = line.strip_prefix("✔ ").and_then(|it| it.rsplit_once(" ("))
        {
            self.node_idle_files += i64::from(name != self.node_suite && self.is_idle_file(name));
        } else {
            let (number, rest) = line.strip_prefix("ok ")?.split_once(' ')?;
            number.parse::<u32>().ok()?;
            match rest.strip_prefix("- ") {
                Some(name) => self.node_idle_files += i64::from(self.is_idle_file(name)),
                // bats prints no summary.
                None => {
                    return Some((Runner::Node, (!rest.to_lowercase().contains(" # skip")).into()));
                }
            }
        }
        None
    }

    /// Node reports a file under its own name when it ran no test, or when it is a plain script.
    fn is_idle_file(&self, name: &str) -> bool {
        if !SCRIPTS.contains(&paths::extension(name)) {
            return false;
        }
        match read_file(&self.folder.join(name)) {
            Ok(file) => file.raw().contains("node:test") || !file.raw().contains("assert"),
            // The check has changed its folder, or this is the name of a test.
            Err(_) => !name.contains(' ') && name.contains("test"),
        }
    }

    pub fn ran_some(&self) -> bool {
        self.ran.values().any(|count| *count > 0)
    }

    /// Whether a runner has reported, and all its tests were skipped or absent.
    pub fn has_idle_runner(&self) -> bool {
        let is_idle = |(runner, count): (&Runner, &i64)| {
            *count <= 0 && (*runner != Runner::Unnamed || !self.ran_some())
        };
        self.pytest_was_idle || self.ran.iter().any(is_idle)
    }

    /// pytest counts an import error, so with no count at all it found nothing to start.
    pub fn pytest_found_nothing(&self) -> bool {
        self.ran.get(&Runner::Pytest) == Some(&0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_idle(output: &str) -> bool {
        let mut tally = Tally::new(Path::new("/absent"));
        output.lines().for_each(|line| tally.read(line));
        tally.has_idle_runner()
    }

    #[test]
    fn a_runner_that_skipped_or_lacked_every_test_is_idle() {
        for output in [
            "test result: ok. 0 passed; 0 failed; 1 ignored; 0 measured",
            "     Summary [   0.000s] 0 tests run: 0 passed, 1 skipped",
            "﹣ a (1.0ms) # SKIP\nℹ tests 1\nℹ pass 0\nℹ fail 0\nℹ skipped 1",
            "✔ ok.test.js (106.4ms)\nℹ tests 1\nℹ pass 1\nℹ fail 0",
            "ok 1 - /app/empty.test.js\n1..1\n# tests 1\n# pass 1\n# fail 0",
            "1 skipped, 1 deselected, 1 warning in 0.01s",
            "======== 2 skipped in 75.01s (0:01:15) ========",
            "s                                  [100%]",
            "Ran 2 tests in 0.000s\n\nOK (skipped=2)",
            "Tests:       1 todo, 1 total",
            "Tests:       0 total",
            " Test Files  1 skipped (1)\n      Tests  1 skipped (1)",
            "No tests found, exiting with code 0",
            "  0 passing (1ms)\n  1 pending",
            " 0 pass\n 1 skip\n 0 fail\nRan 1 test across 1 file. [18.00ms]",
            "1 example, 0 failures, 1 pending",
            "1 runs, 0 assertions, 0 failures, 0 errors, 1 skips",
            "1..1\nok 1 a # skip",
            "ok 1 a # SKIP -\n# tests 0\n# pass 0\n# fail 0",
            "--- PASS: TestA (0.00s)\n    --- SKIP: TestA/b (0.00s)\nPASS\nok  \tm\t0.002s",
            "1 passed in 0.01s\n1 skipped in 0.00s",
            "3 tests collected in 0.01s",
            "Tests: 1, Assertions: 0, Skipped: 1.",
            "[WARNING] Tests run: 2, Failures: 0, Errors: 0, Skipped: 2",
            "--- SKIP: TestA (0.00s)\nPASS\nok  \tm\t0.002s",
            "testing: warning: no tests to run\nPASS\nok  \tm\t0.002s",
            "?   \tm\t[no test files]",
            "test result: ok. 3 passed; 0 failed\n1 skipped in 0.00s",
        ] {
            assert!(is_idle(output), "{output}");
        }
    }

    #[test]
    fn one_test_that_ran_is_enough() {
        for output in [
            "",
            "3 warnings\n2 errors found earlier\n0 skipped",
            "test result: ok. 2 passed; 0 failed\ntest result: ok. 0 passed; 0 failed",
            "     Summary [   0.1s] 1 test run: 1 passed\ntest result: ok. 0 passed; 0 failed",
            "✔ ok.test.js (1ms)\n✔ adds (1ms)\nℹ tests 2\nℹ pass 2\nℹ fail 0",
            "▶ a.test.js\n  ✔ adds (1ms)\n✔ a.test.js (2ms)\nℹ pass 1\nℹ fail 0",
            "✔ loads index.js (1ms)\nℹ pass 1\nℹ fail 0",
            "s.   [100%]\n1 passed, 1 skipped in 0.01s",
            "1 xfailed in 0.01s",
            "Ran 2 tests in 0.000s\n\nOK (skipped=1)",
            "Tests:       1 skipped, 2 passed, 3 total",
            "      Tests  1 passed | 1 skipped (2)",
            " 1 pass\n 0 fail\nRan 1 test across 1 file. [18.00ms]",
            "2 examples, 0 failures, 1 pending",
            "  1 skipped\n  3 passed (2.1s)",
            "[INFO] No tests to run.\n[INFO] Tests run: 2, Failures: 0, Errors: 0, Skipped: 1",
            "--- PASS: TestB (0.00s)\n--- SKIP: TestA (0.00s)\nok  \tm\t0.002s",
            "?   \tm/cmd\t[no test files]\nok  \tm\t0.002s",
        ] {
            assert!(!is_idle(output), "{output}");
        }
    }
}
