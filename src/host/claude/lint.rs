//! Settings of Claude Code that look right and do nothing, or worse.

use crate::{
    base::paths,
    finding::{Code, Finding},
    host::{CALL, Event},
    project::Project,
    settings::json::{self, elements, strings},
    text::secret,
};
use clap::ValueEnum;
use serde_json::Value;

const MODES: [&str; 7] =
    ["default", "manual", "acceptEdits", "auto", "plan", "dontAsk", "bypassPermissions"];
const SCRIPT_KINDS: [&str; 7] = ["sh", "bash", "py", "js", "mjs", "ts", "rb"];
const PROJECT_DIR: [&str; 2] = ["$CLAUDE_PROJECT_DIR", "${CLAUDE_PROJECT_DIR}"];

struct File<'a> {
    project: &'a Project,
    path: &'a str,
    source: String,
    findings: Vec<Finding>,
}

pub fn examine(project: &Project, path: &str) -> Vec<Finding> {
    let source = project.root.read_or_empty(path).clean().into_owned();
    let (mut file, settings) =
        (File { project, path, source, findings: Vec::new() }, json::read(&project.root, path));
    file.permissions(&settings["permissions"]);
    file.memory_folder(&settings["autoMemoryDirectory"]);
    for (event, groups) in settings["hooks"].as_object().into_iter().flatten() {
        file.event(event, groups);
        elements(groups).iter().for_each(|group| file.group(event, group));
    }
    file.findings
}

impl File<'_> {
    /// `near` is text on the line.
    fn error(&mut self, code: Code, near: &str, message: impl AsRef<str>, fix: impl Into<String>) {
        let finding = Finding::error(code, self.path, secret::hide(message.as_ref()));
        self.findings.push(finding.near(&self.source, near).fix(fix));
    }

    fn warning(
        &mut self,
        code: Code,
        near: &str,
        message: impl AsRef<str>,
        fix: impl Into<String>,
    ) {
        let finding = Finding::warning(code, self.path, secret::hide(message.as_ref()));
        self.findings.push(finding.near(&self.source, near).fix(fix));
    }

    fn permissions(&mut self, permissions: &Value) {
        if let Some(mode) = permissions["defaultMode"].as_str().filter(|mode| !MODES.contains(mode))
        {
            let message = format!(
                "`{mode}` is not a mode, so the whole file is dropped, deny rules included"
            );
            self.error(
                Code::FileDropped,
                "defaultMode",
                message,
                format!("use one of {}", MODES.join(", ")),
            );
        }
        for rule in ["allow", "ask", "deny"].iter().flat_map(|list| strings(&permissions[list])) {
            let fix = match rule.split_once('(') {
                Some(("MCP", _)) => "write it as mcp__server",
                Some(("Write", _)) => "write it as Edit(path), which covers Write",
                _ => continue,
            };
            self.error(Code::RuleMatchesNothing, rule, format!("`{rule}` matches nothing"), fix);
        }
    }

    fn memory_folder(&mut self, setting: &Value) {
        if setting
            .as_str()
            .is_some_and(|it| !it.starts_with("~/") && std::path::Path::new(it).is_relative())
        {
            let message = "a relative memory folder is ignored";
            self.error(
                Code::MemoryPathRelative,
                "autoMemoryDirectory",
                message,
                "use an absolute or ~/ path",
            );
        }
    }

    fn event(&mut self, event: &str, groups: &Value) {
        let mut known = Event::value_variants().iter().map(|known| known.usual_name());
        if let Some(meant) =
            known.find(|known| known.eq_ignore_ascii_case(event) && *known != event)
        {
            self.error(
                Code::EventMisspelt,
                event,
                format!("there is no event {event}"),
                format!("write {meant}"),
            );
        }
        if !groups.is_array() {
            let message = match event {
                "PreToolUse" => format!("{event} is not an array, so the whole file is dropped"),
                _ => format!("{event} is not an array, so it is skipped"),
            };
            self.error(Code::EventNotArray, event, message, "put the entry in [ ]");
        }
    }

    fn group(&mut self, event: &str, group: &Value) {
        let matcher = group["matcher"].as_str().unwrap_or("");
        if matcher.contains("MultiEdit") && !matcher.contains("Notebook") {
            let message = "MultiEdit is gone, and NotebookEdit is not matched";
            self.warning(
                Code::MatcherMissesNotebook,
                matcher,
                message,
                "match Write|Edit|NotebookEdit",
            );
        }
        for handler in elements(&group["hooks"]) {
            if let Some(command) =
                handler["command"].as_str().filter(|command| !command.contains(CALL))
            {
                self.handler(event, command, &handler["args"]);
            }
        }
    }

    /// Without `args`, the command runs in a shell.
    fn handler(&mut self, event: &str, command: &str, args: &Value) {
        let words: Vec<_> = match args {
            Value::Null => shlex::split(command).unwrap_or_default(),
            _ => std::iter::once(command).chain(strings(args)).map(str::to_owned).collect(),
        };
        if args.is_null() {
            self.shell_command(command, words.first().map_or("", String::as_str));
        }
        // The script is the program, its first argument, or what follows `uv run`.
        let candidates = if words.get(1).is_some_and(|word| word == "run") { 3 } else { 2 };
        let mut code = command.to_owned();
        for (index, word) in words.iter().enumerate().take(candidates) {
            let is_program = index == 0;
            if SCRIPT_KINDS.contains(&paths::extension(word)) || (is_program && word.contains('/'))
            {
                code += &self.script(word, is_program);
            }
        }
        self.code(event, &code, words.last().map_or("", |word| paths::file_name(word)));
    }

    fn shell_command(&mut self, command: &str, program: &str) {
        if command.contains("<<<") && !program.ends_with("bash") {
            let message =
                "hooks run in /bin/sh, where `<<<` is a syntax error that blocks the tool";
            self.error(
                Code::HookNeedsBash,
                "<<<",
                message,
                "use a pipe, or a script with a bash line",
            );
        }
        let mut uses = PROJECT_DIR.iter().flat_map(|name| command.match_indices(name));
        if uses.any(|(at, _)| command[..at].matches('"').count().is_multiple_of(2)) {
            let message = "with a space in the project's path, this hook never runs";
            self.warning(
                Code::HookPathUnquoted,
                "CLAUDE_PROJECT_DIR",
                message,
                "put the path in double quotes",
            );
        }
    }

    /// Returns the script's text, if it is one of the project's.
    fn script(&mut self, word: &str, is_program: bool) -> String {
        let rooted = PROJECT_DIR.iter().find_map(|name| word.strip_prefix(name)?.strip_prefix('/'));
        let script = rooted.unwrap_or(word);
        if rooted.is_none() {
            if !paths::stays_inside(script) || script.contains(['$', ' ']) {
                return String::new();
            }
            let message = format!("{script} is not found once the agent changes folder");
            self.warning(
                Code::HookPathRelative,
                script,
                message,
                "start it with \"$CLAUDE_PROJECT_DIR\"/",
            );
        }
        let root = &self.project.root;
        if !root.has(script) {
            let message = format!("{script} does not exist, so the hook lets everything through");
            self.error(Code::HookScriptMissing, script, message, "restore it, or remove the entry");
        } else if is_program && which::which(root.join(script)).is_err() {
            self.error(
                Code::HookScriptNotExecutable,
                script,
                format!("{script} is not executable"),
                format!("chmod +x {script}"),
            );
        }
        root.read_or_empty(script).raw().to_owned()
    }

    fn code(&mut self, event: &str, code: &str, near: &str) {
        if code.contains("CLAUDE_HOOK_INPUT") || code.contains("CLAUDE_TOOL_INPUT") {
            let message = "the hook reads a variable that is always empty";
            self.error(Code::HookReadsEmptyVariable, near, message, "read the JSON on stdin");
        }
        let can_block = ["exit 2", "exit(2)", "block"].iter().any(|sign| code.contains(sign));
        if event.ends_with("Stop") && can_block && !code.contains("stop_hook_active") {
            let message = "the stop hook ignores `stop_hook_active`, and the host's cap starts again after any tool call";
            self.warning(Code::StopHookLoops, near, message, "let the agent stop when it is true");
        }
    }
}
