//! `copilot` with a prompt on stdin. It allows a program or does not, whatever the arguments.

use crate::{
    host::{
        claude,
        headless::{Cause, Launch, Request, Role, Tokens, Told, named_call},
    },
    project::session_limits::Narrowing,
    shell::Invocations,
};
use serde_json::Value;
use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
};

pub fn launch(request: &Request) -> Launch {
    let launch = Launch::default()
        .with(["--output-format", "json", "--no-ask-user", "--usage-output-file"])
        .with([request.usage_file.display()]);
    if request.role == Role::Reviewer {
        return launch.with(["--deny-tool=write"]).with(request.extra);
    }
    let checks = Vec::from_iter(request.checks.iter().map(|check| Invocations::of(check)));
    // It has no tool that makes a folder or removes a file.
    let file_tools = if request.removes_files { &["mkdir", "rm", "mv"][..] } else { &["mkdir"] };
    let of_checks = checks.iter().flat_map(|check| &check.programs).map(String::as_str);
    let programs: BTreeSet<_> =
        of_checks.chain(file_tools.iter().copied()).chain(["loop"]).collect();
    let programs = Vec::from_iter(programs.into_iter().filter(|it| is_plain(it)).map(String::from));
    // It asks apart for an address, and for a path outside the project.
    let words = || checks.iter().flat_map(|check| check.calls.iter().flatten().flatten());
    let origins: BTreeSet<_> =
        words().filter_map(|word| origin(word)).filter(|it| is_plain(it)).collect();
    let lent: BTreeSet<_> = words().filter_map(|word| folder_of_file(word)).collect();
    let mut launch = launch
        .with(["--allow-tool=write"])
        .with(programs.iter().map(|program| format!("--allow-tool=shell({program}:*)")))
        .with(origins.iter().map(|origin| format!("--allow-url={origin}")))
        .with(lent.iter().map(|folder| format!("--add-dir={}", folder.display())))
        .with(request.extra);
    if !request.extra.iter().any(|word| word.starts_with("--allow") || word == "--yolo") {
        let reports = claude::ALLOWED.iter().map(|command| format!("loop {command}"));
        let starts = file_tools.iter().map(|it| it.to_string()).chain(reports).collect();
        let (checks, lent) = (request.checks.to_vec(), Vec::from_iter(lent));
        launch.narrowing = Some(Narrowing { programs, checks, starts, lent });
    }
    launch
}

/// The other signs mean something in a rule.
fn is_plain(word: &str) -> bool {
    !word.contains([',', '(', ')', '*', ' ', crate::shell::UNKNOWN])
}

fn origin(word: &str) -> Option<String> {
    let (scheme, rest) = word.split_once("://").filter(|(it, _)| ["http", "https"].contains(it))?;
    Some(format!("{scheme}://{}", rest.split(['/', '?', '#']).next()?))
}

/// Where a file with an absolute path really is, since Copilot follows links first.
fn folder_of_file(word: &str) -> Option<PathBuf> {
    let file = Some(Path::new(word)).filter(|it| it.is_absolute() && it.is_file())?;
    Some(crate::base::paths::resolve(file).parent().filter(|it| it.parent().is_some())?.to_owned())
}

pub fn read_event(event: &Value, told: &mut Told) {
    let data = &event["data"];
    let call = data["toolCallId"].to_string();
    match event["type"].as_str() {
        Some("assistant.message") => told.answer = data["content"].as_str().map(String::from),
        Some("tool.execution_start") => {
            told.open_calls.insert(call, named_call(&data["toolName"], &data["arguments"]));
        }
        Some("tool.execution_complete") => told
            .denied
            .extend(told.open_calls.remove(&call).filter(|_| data["error"]["code"] == "denied")),
        Some("session.error") => {
            let cause = match data["errorType"].as_str() {
                Some("rate_limit") => Cause::RateLimit,
                Some("authentication") => Cause::Login,
                _ => Cause::of_status(data["statusCode"].as_u64()),
            };
            told.fail(cause, &data["message"]);
        }
        Some("result") if event["exitCode"] == 0 => told.trouble = None,
        _ => {}
    }
    if let Some(models) = event["modelMetrics"].as_object() {
        let of_model = |it| Tokens::at(it, &["/usage/inputTokens"], &["/usage/outputTokens"]);
        told.tokens = Tokens::total(models.values().map(of_model));
    }
}
