//! Makes the commands under a plan's verification heading the check of its last step.

use super::sections::{self, Role};
use crate::{
    base::{Env, Text},
    markdown::{Block, Outline, escape},
    messages::{self as msg, Lang},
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
        (Some(printed), _) => {
            msg::in_language(lang, || format!("{command}\n{expected}: {printed}"))
        }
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
        Some(script) => in_fence(&script, &is_command),
        None => in_sentence(block, &is_command),
    };
    blocks.flat_map(each).collect()
}

/// A line at a time, so that one which installs or serves does not take the others with it.
fn in_fence(script: &str, is_command: &dyn Fn(&str) -> bool) -> Vec<Check> {
    let joined = script.replace("\\\n", " ");
    let lines: Vec<_> = joined.lines().map(str::trim).filter(|it| !it.is_empty()).collect();
    if !lines.iter().all(|line| shell::is_readable(line)) || joined.contains("<<") {
        let is_script = lines.iter().any(|line| is_command(line));
        return Vec::from_iter(is_script.then(|| Check::passing(script.to_owned())));
    }
    let (mut set_up, mut above, mut checks) = (String::new(), "", Vec::new());
    for line in lines {
        if let Some(comment) = line.strip_prefix('#') {
            above = comment;
            continue;
        }
        let is_quoted = |code: &str| code.matches(['"', '\'']).count() % 2 == 1;
        let (line, comment) =
            line.split_once(" #").filter(|(code, _)| !is_quoted(code)).unwrap_or((line, above));
        let (line, first) = (line.trim(), line.split(' ').next().unwrap_or(""));
        if words::among("cd export source .", first) && !line.contains("&&") {
            set_up += &format!("{line} && ");
        } else if is_command(line) {
            checks.extend(check_of(format!("{set_up}{line}"), "", comment));
        }
        above = "";
    }
    checks
}

/// A command with the words before and after it. `None` if they say that it is not for a machine to run.
fn check_of(command: String, before: &str, after: &str) -> Option<Check> {
    let (said, around) = (Expectation::new(after), words::fold(&format!("{before} {after}")));
    let says = |signs: &[&str]| signs.iter().any(|sign| around.contains(sign));
    // Other code in the sentence is as often a file's name as it is output.
    let prints = said.printed(&command).filter(|it| !matches!(it, Printed::Texts(_)));
    // The last step comes after the fix.
    let is_past = says(&["before", "without", "currently", "first", "revert", "전에", "먼저"]);
    let fails = said.verdict() == Some(Expect::Fail) && said.is_a_result() && !is_past;
    let is_barred = says(&["not run", "don't run", "never run", "하지 마", "하지 않"]);
    // A program that is started to be looked at may never end.
    let starts_it =
        ["cargo run", "go run .", "dotnet run", "swift run"].contains(&command.as_str());
    let is_by_hand =
        starts_it || says(&["manual", "browser", "visit ", "by eye", "수동", "브라우저", "접속"]);
    let is_judged = said.verdict().is_some() || prints.is_some() || command.contains("test");
    let expect = if fails { Expect::Fail } else { Expect::Pass };
    (!is_barred && (is_judged || !is_by_hand)).then_some(Check { command, expect, prints })
}

fn in_sentence(block: &Block, is_command: &dyn Fn(&str) -> bool) -> Vec<Check> {
    let text = &block.text;
    let codes: Vec<_> = block.codes.iter().filter(|it| is_command(&text[(*it).clone()])).collect();
    let check = |(index, code): (usize, &&std::ops::Range<usize>)| {
        let end = codes.get(index + 1).map_or(text.len(), |next| next.start - 1);
        let start = index.checked_sub(1).map_or(0, |it| codes[it].end + 1);
        check_of(
            text[(*code).clone()].trim().to_owned(),
            &text[start..code.start - 1],
            &text[code.end + 1..end],
        )
    };
    codes.iter().enumerate().filter_map(check).collect()
}
