//! Makes the commands under a plan's verification heading the check of its last step.

use super::sections::{self, Role};
use crate::{
    base::{Env, Text},
    markdown::{Block, Outline, escape},
    messages::Lang,
    shell::{self, Effect},
    text::{Label, words},
    work::plan::{Check, Expect, Expectation, Plan, Printed, is_safe_to_repeat},
};

/// `env` tells a command of the project's own from other inline code.
pub fn with_checks(mut text: Text, lang: Lang, env: &Env) -> Text {
    let outline = Outline::parse(&text.clean());
    let plan = Plan::read(&outline);
    let Some(last) = plan.steps.last() else { return text };
    let mut checks = commands(&outline, env);
    // With the server not running, a request to it can only fail.
    let is_request =
        |it: &Check| ["localhost", "127.0.0.1"].iter().any(|host| it.command.contains(host));
    let has_server = checks.iter().any(|it| shell::effect(&it.command) == Some(Effect::Serves));
    let mut seen: std::collections::HashSet<_> =
        last.checks.iter().map(|it| it.command.clone()).collect();
    checks.retain(|it| {
        is_safe_to_repeat(&it.command)
            && !(has_server && is_request(it))
            && seen.insert(it.command.clone())
    });

    let step = outline.blocks.iter().find(|block| block.line == last.line && block.mark.is_some());
    if let Some(step) = step.filter(|_| !checks.is_empty()) {
        let marker = text.line(last.line).split('[').next().unwrap_or("");
        let indent = marker.replace(|c: char| !c.is_whitespace() && c != '>', " ");
        let written = words::join(checks.iter().map(|check| written(check, lang)), "\n");
        text.insert_after(
            step.last_line,
            &words::join(written.lines().map(|it| format!("{indent}{it}")), "\n"),
        );
    }
    text
}

fn written(check: &Check, lang: Lang) -> String {
    let (verify, expected) = (Label::VERIFY.text(lang), Label::EXPECTED.text(lang));
    let command = match check.command.contains('\n') {
        true => format!("{verify}:\n~~~~sh\n{}\n~~~~", check.command),
        false => format!("{verify}: {}", escape::code(&check.command)),
    };
    match (&check.prints, check.expect) {
        (Some(printed), _) => format!("{command}\n{expected}: {printed}"),
        (None, Expect::Fail) => format!("{command}\n{expected}: {}", Label::FAIL.text(lang)),
        (None, Expect::Pass) => command,
    }
}

fn commands(outline: &Outline, env: &Env) -> Vec<Check> {
    let is_command = |code: &str| {
        // `GET /users` is a request, though Perl installs a program of that name.
        let is_program = |(name, _): (&str, &str)| {
            !name.starts_with(char::is_uppercase) && env.program(name).is_some()
        };
        shell::looks_like_command(code) || code.split_once(' ').is_some_and(is_program)
    };
    let sections = sections::of(outline);
    let blocks = sections.iter().filter(|it| it.role == Role::Verification).flat_map(|it| it.body);
    let each = |block: &Block| match block.shell_text() {
        Some(script) => in_fence(&script, &is_command).into_iter().map(Check::passing).collect(),
        None => in_sentence(block, &is_command),
    };
    blocks.flat_map(each).collect()
}

/// A line at a time, so that one which installs or serves does not take the others with it.
fn in_fence(script: &str, is_command: &dyn Fn(&str) -> bool) -> Vec<String> {
    let joined = script.replace("\\\n", " ");
    let lines: Vec<_> =
        joined.lines().map(str::trim).filter(|it| !it.is_empty() && !it.starts_with('#')).collect();
    if !lines.iter().all(|line| shell::is_readable(line)) || joined.contains("<<") {
        return Vec::from_iter(
            lines.iter().any(|line| is_command(line)).then(|| script.to_owned()),
        );
    }
    let (mut set_up, mut commands) = (String::new(), Vec::new());
    for line in lines {
        let is_quoted = |code: &str| code.matches(['"', '\'']).count() % 2 == 1;
        let line = line
            .split_once(" #")
            .filter(|(code, _)| !is_quoted(code))
            .map_or(line, |it| it.0)
            .trim();
        let first = line.split(' ').next().unwrap_or("");
        if words::among("cd export source .", first) && !line.contains("&&") {
            set_up += &format!("{line} && ");
        } else if is_command(line) {
            commands.push(format!("{set_up}{line}"));
        }
    }
    commands
}

fn in_sentence(block: &Block, is_command: &dyn Fn(&str) -> bool) -> Vec<Check> {
    let text = &block.text;
    let codes: Vec<_> = block.codes.iter().filter(|it| is_command(&text[(*it).clone()])).collect();
    let check = |(index, code): (usize, &&std::ops::Range<usize>)| {
        let end = codes.get(index + 1).map_or(text.len(), |next| next.start - 1);
        let start = index.checked_sub(1).map_or(0, |it| codes[it].end + 1);
        let (before, after) = (words::fold(&text[start..code.start - 1]), &text[code.end + 1..end]);
        let (command, said) = (text[(*code).clone()].trim().to_owned(), Expectation::new(after));
        let says = |signs: &[&str]| {
            signs.iter().any(|it| before.contains(it) || words::fold(after).contains(it))
        };
        let prints = said.printed(&command).filter(|it| matches!(it, Printed::Number(_)));
        // The last step comes after the fix.
        let is_past = says(&["before", "without", "currently", "first", "revert", "전에", "먼저"]);
        let fails = said.verdict() == Some(Expect::Fail) && said.is_a_result() && !is_past;
        // A search that should find nothing ends with 1 when all is well.
        let finds_nothing = (command.contains("grep ") || command.starts_with("rg "))
            && !command.starts_with('!')
            && prints.is_none()
            && says(&["no ", "nothing", "zero", "empty", "gone", " 0", "없"]);
        let is_barred = says(&["not run", "don't run", "never run", "하지 마", "하지 않"]);
        let expect = if fails { Expect::Fail } else { Expect::Pass };
        (!finds_nothing && !is_barred).then_some(Check { command, expect, prints })
    };
    codes.iter().enumerate().filter_map(check).collect()
}
