//! Reads the summaries of well-known test runners, to tell "all passed" from "none ran".

/// A line that starts with the first string says how many tests ran, before any of these words.
const COUNTED: &[(&str, &[&str])] = &[
    ("test result: ", &["passed", "failed"]),           // cargo
    ("Summary [", &["tests run", "test run"]),          // nextest
    ("Tests ", &["passed", "failed"]),                  // vitest
    ("Tests: ", &["passed", "failed"]),                 // jest
    ("Ran ", &["tests in", "test in", "tests across"]), // unittest, bun
];
/// Lines that are a count and these words: pytest, mocha, rspec.
const BARE: [&str; 8] =
    ["passed", "failed", "passing", "failing", "examples,", "example,", "error", "errors"];
const NONE_RAN: [&str; 9] = [
    "no tests ran",
    "collected 0 items",
    "No tests found",
    "No test files found",
    "No tests to run",
    "No tests were found",
    "No test is available",
    "No tests executed",
    "error: no tests to run",
];

#[derive(Debug, Default)]
pub struct TestCount {
    none: bool,
    some: bool,
}

fn number_before(line: &str, word: &str) -> Option<u64> {
    line[..line.find(&format!(" {word}"))?].rsplit(' ').next()?.parse().ok()
}

impl TestCount {
    pub fn read(&mut self, line: &str) {
        let line = line.trim_start_matches([' ', '=', '#', 'ℹ']).trim_start_matches("[INFO] ");
        if let Some(ran) = Self::ran(line) {
            self.some |= ran > 0;
            self.none |= ran == 0;
        }
    }

    fn ran(line: &str) -> Option<u64> {
        if let Some((_, words)) = COUNTED.iter().find(|(start, _)| line.starts_with(start)) {
            let skipped_all = line.contains(" skipped").then_some(0);
            if let Some(ran) = words
                .iter()
                .filter_map(|word| number_before(line, word))
                .reduce(u64::saturating_add)
                .or(skipped_all)
            {
                return Some(ran);
            }
        }
        if NONE_RAN.iter().any(|sign| line.starts_with(sign))
            || line.ends_with("[no tests to run]")
            || line.ends_with("[no test files]")
        {
            return Some(0);
        }
        if ["ok  \t", "--- PASS", "--- FAIL"].iter().any(|go| line.starts_with(go)) {
            return Some(1);
        }
        match line.split_once(' ')? {
            // node --test, and Maven.
            ("pass" | "fail", count) => count.parse().ok(),
            ("Tests", rest) => rest.strip_prefix("run: ")?.split(',').next()?.parse().ok(),
            (count, rest)
                if rest.starts_with("skipped in ") || rest.starts_with("deselected in ") =>
            {
                count.parse::<u64>().ok().map(|_| 0)
            }
            (count, rest) => count.parse().ok().filter(|ran| {
                BARE.iter().any(|word| rest.starts_with(word))
                    && (*ran > 0 || rest.starts_with("passing") || rest.starts_with("example"))
            }),
        }
    }

    pub fn ran_none(&self) -> bool {
        self.none && !self.some
    }
}
