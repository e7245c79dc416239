//! Signs that a check failed before any test could start. A compile or import error is not one:
//! that is how a test for code that is not written yet fails.

/// A line that holds all the words of a row is such a sign.
const SIGNS: &[&[&str]] = &[
    // A folder
    &[": cd: "],
    &[": pushd: "],
    &["could not find `Cargo.toml`"],
    &["error: manifest path", "does not exist"],
    &["error: package ID specification", "did not match"],
    &["Could not read package.json"],
    &["No workspaces found"],
    &["ERR_PNPM_NO_IMPORTER_MANIFEST_FOUND"],
    &["Start directory is not importable"],
    &["make: *** ", "No such file or directory"],
    &["there is no POM in this directory"],
    &["go.mod file not found"],
    &["does not contain main module"],
    &["stat ", ": directory not found"],
    &["pattern ", ": no such file or directory"],
    &["no Go files in"],
    // A program or a runner
    &["sh: ", ": not found"],
    &["error: no such command"],
    &["Missing script"],
    &["pytest: error: unrecognized arguments"],
    &["could not determine executable to run"],
    &["npx canceled due to missing packages"],
    &["Command \"", "\" not found"],
    &["error: Script not found"],
    &["error: Failed to spawn"],
    &["No rule to make target", "'.  Stop."],
    &["make: *** No targets"],
    // A test file
    &["ERROR: file or directory not found"],
    &["ERROR: not found: "],
    &["no tests ran"],
    &["can't open file"],
    &["sh: ", "cannot open", "No such file"],
    &["Could not find '"],
    &["requireStack: []"],
    &["No tests found"],
    &["No test files found"],
    &["did not match any test files"],
    &["Test filter", "had no matches"],
    &["error: no test target named"],
    &["no required module provides package", "_test.go"],
    &["cannot load such file", "_spec.rb"],
    &["ruby: No such file or directory"],
    &["Test file", "does not exist"],
    &["Test file", "not found"],
    &["Cannot open file \""],
];

/// Whether the line shows that nothing started, unless the runner also counts a test.
pub fn is_sign(line: &str) -> bool {
    // The check's own shell speaks the user's language, so its name is all there is to go by.
    let from_shell = line.starts_with("bash: ") && !line.contains("warning");
    // Quotes around the name would make it an import error.
    let no_module = line.contains(": No module named ") && !line.contains('\'');
    let listed = SIGNS.iter().any(|words| words.iter().all(|word| line.contains(word)));
    (from_shell || no_module || listed) && !line.contains(", needed by ")
}

/// unittest reports a test module that is not there as one test that failed on an import.
pub fn is_missing_unittest_module(command: &str, line: &str) -> bool {
    let Some(module) = line.strip_prefix("ModuleNotFoundError: No module named ") else {
        return false;
    };
    let module = module.trim_matches('\'');
    let mut arguments = command.split_whitespace().skip_while(|word| *word != "unittest").skip(1);
    arguments.any(|argument| {
        let dotted = argument.replace('/', ".");
        dotted.strip_prefix(module).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
    })
}
