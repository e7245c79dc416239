//! Settings that look right and do nothing, or worse.

use super::{LOCAL_SETTINGS, Patient, SHARED_SETTINGS, elements, strings};
use crate::{
    base::paths,
    finding::{Code, Finding},
    host::{Event, Host},
    settings::json,
    text::secret,
};
use clap::ValueEnum;
use serde_json::Value;

const MODES: [&str; 7] =
    ["default", "manual", "acceptEdits", "auto", "plan", "dontAsk", "bypassPermissions"];
const SCRIPT_KINDS: [&str; 7] = ["sh", "bash", "py", "js", "mjs", "ts", "rb"];

struct File<'a> {
    patient: &'a Patient<'a>,
    path: &'static str,
    source: String,
    findings: Vec<Finding>,
}

pub fn examine(patient: &Patient) -> Vec<Finding> {
    let mut findings = Vec::new();
    for path in [
        SHARED_SETTINGS,
        LOCAL_SETTINGS,
        Host::Codex.hook_file(),
        Host::Copilot.hook_file(),
        ".mcp.json",
    ] {
        let text = patient.project.root.read(path).map(Option::unwrap_or_default);
        let mut file = File {
            patient,
            path,
            source: text.as_ref().map(|text| text.clean().into_owned()).unwrap_or_default(),
            findings: Vec::new(),
        };
        match text.and_then(|text| json::parse(&text)) {
            Ok(settings) if path.starts_with(".claude") => file.claude(&settings),
            Ok(settings) if path == Host::Codex.hook_file() => {
                for key in settings
                    .as_object()
                    .into_iter()
                    .flatten()
                    .map(|(key, _)| key)
                    .filter(|key| !["hooks", "description"].contains(&key.as_str()))
                {
                    file.error(
                        Code::FileDropped,
                        key,
                        format!("Codex drops the whole file for the key `{key}`"),
                        "remove the key",
                    );
                }
            }
            Ok(_) => {}
            Err(error) => file.error(
                Code::FileDropped,
                "",
                error.message,
                "remove comments and trailing commas",
            ),
        }
        let literal = secret::find(&file.source).filter(|_| path != LOCAL_SETTINGS);
        findings.extend(literal.map(|(line, kind)| {
            Finding::error(Code::LiteralSecret, path, format!("holds {kind}"))
                .at(line)
                .fix("use \"${NAME}\" from the environment, and rotate the value")
        }));
        findings.extend(file.findings);
    }
    let tracked =
        [LOCAL_SETTINGS, "CLAUDE.local.md"].into_iter().filter(|path| patient.is_tracked(path));
    findings.extend(tracked.map(|path| {
        Finding::error(Code::PersonalTracked, path, "one person's settings are committed")
            .fix(format!("git rm --cached {path}"))
    }));
    findings
}

impl File<'_> {
    /// `near` is text on the line.
    fn report(&mut self, finding: Finding, near: &str, fix: &str) {
        let line = self
            .source
            .lines()
            .position(|line| !near.is_empty() && line.contains(near))
            .map(|index| index + 1);
        self.findings.push(finding.at(line).fix(fix));
    }

    fn error(&mut self, code: Code, near: &str, message: impl Into<String>, fix: &str) {
        self.report(Finding::error(code, self.path, secret::hide(&message.into())), near, fix);
    }

    fn warning(&mut self, code: Code, near: &str, message: impl Into<String>, fix: &str) {
        self.report(Finding::warning(code, self.path, secret::hide(&message.into())), near, fix);
    }

    fn claude(&mut self, settings: &Value) {
        if let Some(mode) =
            settings["permissions"]["defaultMode"].as_str().filter(|mode| !MODES.contains(mode))
        {
            self.error(
                Code::FileDropped,
                "defaultMode",
                format!(
                    "`{mode}` is not a mode, so the whole file is dropped, deny rules included"
                ),
                &format!("use one of {}", MODES.join(", ")),
            );
        }
        for rule in
            ["allow", "ask", "deny"].iter().flat_map(|list| strings(&settings["permissions"][list]))
        {
            if let Some((_, fix)) = [
                ("MCP(", "write it as mcp__server"),
                ("Write(", "write it as Edit(path), which covers Write"),
            ]
            .into_iter()
            .find(|(start, _)| rule.starts_with(start))
            {
                self.error(
                    Code::RuleMatchesNothing,
                    rule,
                    format!("`{rule}` matches nothing"),
                    fix,
                );
            }
        }
        if settings["autoMemoryDirectory"]
            .as_str()
            .is_some_and(|path| !path.starts_with("~/") && std::path::Path::new(path).is_relative())
        {
            self.error(
                Code::MemoryPathRelative,
                "autoMemoryDirectory",
                "a relative memory folder is ignored",
                "use an absolute or ~/ path",
            );
        }
        for (event, groups) in settings["hooks"].as_object().into_iter().flatten() {
            let events = Event::value_variants().iter().map(|known| known.name_in(Host::Claude));
            if let Some(meant) =
                events.into_iter().find(|known| known.eq_ignore_ascii_case(event) && known != event)
            {
                self.error(
                    Code::EventMisspelt,
                    event,
                    format!("there is no event {event}"),
                    &format!("write {meant}"),
                );
            }
            if !groups.is_array() {
                let effect = if event == "PreToolUse" {
                    "the whole file is dropped"
                } else {
                    "it is skipped"
                };
                self.error(
                    Code::EventNotArray,
                    event,
                    format!("{event} is not an array, so {effect}"),
                    "put the entry in [ ]",
                );
            }
            for group in elements(groups) {
                if let Some(matcher) = group["matcher"].as_str().filter(|matcher| {
                    matcher.contains("MultiEdit") && !matcher.contains("Notebook")
                }) {
                    self.warning(
                        Code::MatcherMissesNotebook,
                        matcher,
                        "MultiEdit is gone, and NotebookEdit is not matched",
                        "match Write|Edit|NotebookEdit",
                    );
                }
                elements(&group["hooks"])
                    .iter()
                    .filter(|handler| {
                        !handler["command"]
                            .as_str()
                            .is_none_or(|command| command.contains(crate::host::CALL))
                    })
                    .for_each(|handler| self.handler(event, handler));
            }
        }
    }

    fn handler(&mut self, event: &str, handler: &Value) {
        let (command, in_shell) =
            (handler["command"].as_str().unwrap_or(""), handler["args"].is_null());
        let words: Vec<_> = if in_shell {
            shlex::split(command).unwrap_or_default()
        } else {
            std::iter::once(command).chain(strings(&handler["args"])).map(str::to_owned).collect()
        };
        if in_shell
            && command.contains("<<<")
            && words.first().is_none_or(|program| !program.ends_with("bash"))
        {
            self.error(
                Code::HookNeedsBash,
                "<<<",
                "hooks run in /bin/sh, where `<<<` is a syntax error that blocks the tool",
                "use a pipe, or a script with a bash line",
            );
        }
        if in_shell
            && ["$CLAUDE_PROJECT_DIR", "${CLAUDE_PROJECT_DIR}"]
                .iter()
                .flat_map(|name| command.match_indices(name))
                .any(|(at, _)| command[..at].matches('"').count().is_multiple_of(2))
        {
            self.warning(
                Code::HookPathUnquoted,
                "CLAUDE_PROJECT_DIR",
                "with a space in the project's path, this hook never runs",
                "put the path in double quotes",
            );
        }
        let mut code = command.to_owned();
        for (index, word) in words
            .iter()
            .enumerate()
            .take(if words.get(1).is_some_and(|word| word == "run") { 3 } else { 2 })
            .filter(|(index, word)| {
                SCRIPT_KINDS.contains(&paths::extension(word))
                    || (*index == 0 && word.contains('/'))
            })
        {
            let rooted = word
                .strip_prefix("$CLAUDE_PROJECT_DIR/")
                .or_else(|| word.strip_prefix("${CLAUDE_PROJECT_DIR}/"));
            let Some(script) = Some(rooted.unwrap_or(word)).filter(|script| {
                paths::stays_inside(script) && !script.contains(['$', ' ']) || rooted.is_some()
            }) else {
                continue;
            };
            if rooted.is_none() {
                self.warning(
                    Code::HookPathRelative,
                    script,
                    format!("{script} is not found once the agent changes folder"),
                    "start it with \"$CLAUDE_PROJECT_DIR\"/",
                );
            }
            if !self.patient.project.root.has(script) {
                self.error(
                    Code::HookScriptMissing,
                    script,
                    format!("{script} does not exist, so the hook lets everything through"),
                    "restore it, or remove the entry",
                );
            } else if index == 0 && which::which(self.patient.project.root.join(script)).is_err() {
                self.error(
                    Code::HookScriptNotExecutable,
                    script,
                    format!("{script} is not executable"),
                    &format!("chmod +x {script}"),
                );
            }
            code += self.patient.text(script).raw();
        }
        let near = words.last().map_or("", |word| paths::file_name(word));
        if code.contains("CLAUDE_HOOK_INPUT") || code.contains("CLAUDE_TOOL_INPUT") {
            self.error(
                Code::HookReadsEmptyVariable,
                near,
                "the hook reads a variable that is always empty",
                "read the JSON on stdin",
            );
        }
        if event.ends_with("Stop")
            && (code.contains("exit 2") || code.contains("exit(2)") || code.contains("block"))
            && !code.contains("stop_hook_active")
        {
            self.warning(Code::StopHookLoops, near, "the stop hook ignores `stop_hook_active`, and the host's cap starts again after any tool call", "let the agent stop when it is true");
        }
    }
}
