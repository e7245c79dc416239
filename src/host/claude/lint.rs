//! Settings of Claude Code that look right and do nothing, or worse.

use crate::{
    base::paths,
    finding::{Code, Finding},
    host::{CALL, Event},
    messages as msg,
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
            let message = msg::unknown_mode(mode);
            self.error(
                Code::FileDropped,
                "defaultMode",
                message,
                msg::use_one_of(MODES.join(", ")),
            );
        }
        for rule in ["allow", "ask", "deny"].iter().flat_map(|list| strings(&permissions[list])) {
            let fix = match rule.split_once('(') {
                Some(("MCP", _)) => msg::write_as_mcp_server(),
                Some(("Write", _)) => msg::write_as_edit(),
                _ => continue,
            };
            self.error(Code::RuleMatchesNothing, rule, msg::permission_matches_nothing(rule), fix);
        }
    }

    fn memory_folder(&mut self, setting: &Value) {
        if setting
            .as_str()
            .is_some_and(|it| !it.starts_with("~/") && std::path::Path::new(it).is_relative())
        {
            let message = msg::relative_memory_folder();
            self.error(
                Code::MemoryPathRelative,
                "autoMemoryDirectory",
                message,
                msg::use_absolute_path(),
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
                msg::no_such_event(event),
                msg::write_instead(meant),
            );
        }
        if !groups.is_array() {
            let message = match event {
                "PreToolUse" => msg::event_drops_file(event),
                _ => msg::event_is_skipped(event),
            };
            self.error(Code::EventNotArray, event, message, msg::put_in_brackets());
        }
    }

    fn group(&mut self, event: &str, group: &Value) {
        let matcher = group["matcher"].as_str().unwrap_or("");
        if matcher.contains("MultiEdit") && !matcher.contains("Notebook") {
            let message = msg::matcher_outdated();
            self.warning(Code::MatcherMissesNotebook, matcher, message, msg::match_edit_tools());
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
            let message = msg::here_string_in_sh();
            self.error(Code::HookNeedsBash, "<<<", message, msg::use_a_pipe());
        }
        let mut uses = PROJECT_DIR.iter().flat_map(|name| command.match_indices(name));
        if uses.any(|(at, _)| command[..at].matches('"').count().is_multiple_of(2)) {
            let message = msg::hook_path_unquoted();
            self.warning(
                Code::HookPathUnquoted,
                "CLAUDE_PROJECT_DIR",
                message,
                msg::quote_the_path(),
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
            let message = msg::hook_path_relative(script);
            self.warning(Code::HookPathRelative, script, message, msg::start_with_project_dir());
        }
        let root = &self.project.root;
        if !root.has(script) {
            let message = msg::hook_script_missing(script);
            self.error(Code::HookScriptMissing, script, message, msg::restore_or_remove());
        } else if is_program && which::which(root.join(script)).is_err() {
            self.error(
                Code::HookScriptNotExecutable,
                script,
                msg::not_executable(script),
                format!("chmod +x {script}"),
            );
        }
        root.read_or_empty(script).raw().to_owned()
    }

    fn code(&mut self, event: &str, code: &str, near: &str) {
        if code.contains("CLAUDE_HOOK_INPUT") || code.contains("CLAUDE_TOOL_INPUT") {
            let message = msg::hook_reads_empty_variable();
            self.error(Code::HookReadsEmptyVariable, near, message, msg::read_stdin());
        }
        let can_block = ["exit 2", "exit(2)", "block"].iter().any(|sign| code.contains(sign));
        if event.ends_with("Stop") && can_block && !code.contains("stop_hook_active") {
            let message = msg::stop_hook_loops();
            self.warning(Code::StopHookLoops, near, message, msg::let_the_agent_stop());
        }
    }
}
