//! The lines in which a project may be saying how it is checked, each set with its file.

use super::place::Place;
use crate::{markdown::Outline, text::words};
use serde_json::Value;

pub type Source = (String, Vec<String>);

const AGENT_GUIDES: [&str; 4] =
    ["AGENTS.md", "CLAUDE.md", ".claude/CLAUDE.md", ".github/copilot-instructions.md"];
const CONTRIBUTOR_GUIDES: [&str; 5] = [
    "CONTRIBUTING.md",
    ".github/CONTRIBUTING.md",
    "docs/CONTRIBUTING.md",
    "docs/contributing.md",
    "DEVELOPMENT.md",
];
const OTHER_PIPELINES: [&str; 4] =
    [".gitlab-ci.yml", ".circleci/config.yml", "azure-pipelines.yml", ".travis.yml"];
/// A command that stands after one of these, or before one in Korean, is one not to run.
const WARNINGS: [&str; 8] =
    ["never", "not ", "n't", "avoid", "instead of", "rather than", "no ", "deprecated"];
const KOREAN_WARNINGS: [&str; 4] = ["금지", "마세요", "말 것", "말고"];
/// Workflows and jobs that run something other than the everyday checks.
const SIDE_JOBS: [&str; 14] = [
    "release",
    "publish",
    "deploy",
    "nightly",
    "bench",
    "docs",
    "e2e",
    "fuzz",
    "example",
    "downstream",
    "windows",
    "miri",
    "mutation",
    "codeql",
];
const SCRIPTS: [&str; 12] = [
    "scripts/verify.sh",
    "scripts/check.sh",
    "scripts/ci.sh",
    "scripts/test.sh",
    "scripts/check",
    "scripts/test",
    "script/cibuild",
    "script/test",
    "bin/ci",
    "bin/test",
    ".ci/run",
    "test.sh",
];

pub fn agent_guides(place: &Place) -> Vec<Source> {
    AGENT_GUIDES.map(|file| guide(place, file)).into()
}

pub fn contributor_guides(place: &Place) -> Vec<Source> {
    CONTRIBUTOR_GUIDES.map(|file| guide(place, file)).into()
}

fn guide(place: &Place, file: &str) -> Source {
    let mut lines = Vec::new();
    for block in Outline::parse(&place.text(file)).blocks.iter() {
        if block.is_code() {
            lines.extend(script_lines(&block.text).into_iter().filter(|it| !it.contains('❌')));
            continue;
        }
        let parts: Vec<_> = block.text.split('`').collect();
        for (index, code) in parts.iter().enumerate().skip(1).step_by(2) {
            let before =
                parts[index - 1].rsplit(['.', ';', '\n']).next().unwrap_or("").to_lowercase();
            let after =
                parts.get(index + 1).and_then(|it| it.split(['.', '\n']).next()).unwrap_or("");
            let is_warned = WARNINGS.iter().any(|it| before.contains(it))
                || KOREAN_WARNINGS.iter().any(|it| after.contains(it));
            lines.extend((!is_warned).then(|| (*code).to_owned()));
        }
    }
    (file.to_owned(), lines)
}

/// The lines of a script, up to where it goes into another folder for good.
fn script_lines(script: &str) -> Vec<String> {
    let joined = script.replace("\\\n", " ");
    let lines = joined.lines().map(|line| line.trim().trim_start_matches("$ "));
    let leaves = |line: &&str| {
        (line.starts_with("cd ") || line.starts_with("pushd ")) && !line.contains("&&")
    };
    lines.take_while(|line| !leaves(line)).map(str::to_owned).collect()
}

fn is_side_job(name: &str) -> bool {
    SIDE_JOBS.iter().any(|word| name.to_lowercase().contains(word))
}

/// The workflows that a change has to pass, those named for it first.
pub fn pipelines(place: &Place) -> Vec<Source> {
    const FOLDER: &str = ".github/workflows";
    let mut names = place.names_in(FOLDER);
    names.retain(|name| fast_glob::glob_match("*.{yml,yaml}", name) && !is_side_job(name));
    names.sort_by_key(|name| {
        let stem = name.split('.').next().unwrap_or("").to_lowercase();
        let is_main = ["ci", "test", "tests", "main", "build"].contains(&stem.as_str());
        (!is_main, !stem.contains("test") && !words::has_word(&stem, "ci"), stem.len())
    });
    let of_github = names.iter().map(|name| format!("{FOLDER}/{name}")).filter_map(|file| {
        let workflow = place.yaml(&file);
        let triggers = workflow["on"].to_string();
        let guards_changes = ["pull_request", "push", "merge_group", "workflow_call"]
            .iter()
            .any(|it| triggers.contains(it));
        guards_changes.then(|| (file, lines_of(&workflow, &workflow["env"])))
    });
    let others =
        OTHER_PIPELINES.map(|file| (file.to_owned(), lines_of(&place.yaml(file), &Value::Null)));
    of_github.chain(others).collect()
}

/// Every line that a part of a pipeline runs from the root.
fn lines_of(part: &Value, variables: &Value) -> Vec<String> {
    let folders = [&part["working-directory"], &part["defaults"]["run"]["working-directory"]];
    let is_elsewhere =
        folders.iter().any(|it| it.as_str().is_some_and(|it| ![".", "./"].contains(&it)));
    let is_windows = part["runs-on"].as_str().is_some_and(|it| it.starts_with("windows"));
    let mut lines = Vec::new();
    match part {
        _ if is_elsewhere || is_windows || part["continue-on-error"] == true => {}
        Value::Array(parts) => lines.extend(parts.iter().flat_map(|it| lines_of(it, variables))),
        Value::Object(parts) => {
            for (key, part) in parts.iter().filter(|(key, _)| !is_side_job(key)) {
                let script = match part {
                    Value::String(script) => script.clone(),
                    _ => words::join(crate::settings::json::strings(part), "\n"),
                };
                if ["run", "script", "command"].contains(&key.as_str()) {
                    lines.extend(script_lines(&filled_in(&script, variables)));
                }
                lines.extend(lines_of(part, variables));
            }
        }
        _ => {}
    }
    lines
}

/// Puts in the workflow's own variables. Any other expression becomes a variable that is unknown.
fn filled_in(script: &str, variables: &Value) -> String {
    let mut parts = script.split("${{");
    let head = parts.next().unwrap_or("").to_owned();
    parts.fold(head, |text, part| {
        let (expression, rest) = part.split_once("}}").unwrap_or(("", part));
        let known =
            expression.trim().strip_prefix("env.").and_then(|name| variables[name].as_str());
        text + known.filter(|it| !it.contains('$')).unwrap_or("$UNKNOWN") + rest
    })
}

/// What its scripts and its task runners offer.
pub fn offered(place: &Place) -> Vec<Source> {
    let script = |file: &str| {
        let line = if place.can_run(file) && !file.ends_with(".sh") {
            format!("./{file}")
        } else {
            format!("bash {file}")
        };
        (place.can_run(file) || file.ends_with(".sh")).then(|| (file.to_owned(), vec![line]))
    };
    let (verify, others) = SCRIPTS.split_at(1);
    let scripts = |files: &[&str]| Vec::from_iter(files.iter().filter_map(|file| script(file)));
    [scripts(verify), place.tasks().general_lines(), scripts(others)].concat()
}
