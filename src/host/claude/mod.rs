//! Claude Code. `lint` and `loads` hold what `doctor` knows of its settings and instructions.

mod headless;
mod lint;
pub mod loads;
mod plan_mode;
mod settings;

pub use settings::Settings;

use super::{Abilities, CALL, Event, Host, Kit, Load, Places, Profile, tool::ToolKind};
use crate::host::headless::{Launch, Request, Told};
use crate::{
    base::{Env, Result, Text, dir::read_file},
    finding::{Code, Finding},
    host::{Acceptance, Dialect, Ended, Input, Origin, entry::Entry},
    messages as msg,
    project::{Project, agents_md, content::Content},
    settings::json::{self, Addition, Kind},
};
use serde_json::{Value, json};
use std::path::PathBuf;

pub const SETTINGS: &str = ".claude/settings.json";
/// Not committed. It also names the memory folder, for every host.
pub const LOCAL_SETTINGS: &str = ".claude/settings.local.json";
pub const INSTRUCTIONS: &str = "CLAUDE.md";
pub const RULES: &str = ".claude/rules";
pub const SKILLS: &str = ".claude/skills";
/// Commands that only report or take notes. Those that run a project's code are not here.
pub(super) const ALLOWED: [&str; 15] = [
    "status",
    "list",
    "resume",
    "context",
    "guide",
    "handoff",
    "comment add",
    "comment list",
    "comment resolve",
    "memory add",
    "memory find",
    "memory list",
    "memory hit",
    "memory merge",
    "memory path",
];
/// A push is left to the guard, which knows the branch and remembers a yes.
const ASKED: [&str; 1] = ["Bash(gh pr merge *)"];
const DENIED: [&str; 6] = [
    "Read(.env)",
    "Read(.env.local)",
    "Read(.env.*.local)",
    "Read(.env.production)",
    "Read(~/.ssh/id_rsa)",
    "Read(~/.aws/credentials)",
];

pub fn home(env: &Env) -> Result<PathBuf> {
    env.folder("CLAUDE_CONFIG_DIR", ".claude")
}

/// The person's own settings, which apply in every project.
pub fn personal_settings(env: &Env) -> Result<PathBuf> {
    Ok(home(env)?.join("settings.json"))
}

fn permissions() -> Vec<Addition> {
    let rule = |list, rule: &str| Addition::new(&["permissions", list], rule, Kind::Element);
    let allowed = ALLOWED.map(|command| rule("allow", &format!("Bash(loop {command} *)")));
    [&allowed[..], &ASKED.map(|it| rule("ask", it)), &DENIED.map(|it| rule("deny", it))].concat()
}

fn has_status_line(project: &Project) -> bool {
    let personal =
        personal_settings(&project.env).and_then(|file| read_file(&file)).unwrap_or_default();
    [personal, project.root.read_or_empty(SETTINGS)]
        .iter()
        .any(|it| it.raw().contains("\"statusLine\""))
}

fn loads_agents_md(project: &Project) -> bool {
    let imports = |file: &str| project.root.read_or_empty(file).raw().contains(agents_md::PATH);
    !project.root.has(INSTRUCTIONS)
        || agents_md::is_same_file(&project.root, INSTRUCTIONS)
        || imports(INSTRUCTIONS)
        || imports(".claude/CLAUDE.md")
}

/// The settings files that set `disableAllHooks`.
pub fn hooks_disabled_in(project: &Project) -> Vec<String> {
    let mut files = [SETTINGS, LOCAL_SETTINGS]
        .map(|path| (path.to_owned(), json::read(&project.root, path)))
        .to_vec();
    if let Ok(path) = personal_settings(&project.env) {
        let settings = read_file(&path).and_then(|text| json::parse(&text)).unwrap_or_default();
        files.push((path.display().to_string(), settings));
    }
    files
        .into_iter()
        .filter(|(_, settings)| settings["disableAllHooks"] == true)
        .map(|(path, _)| path)
        .collect()
}

pub(super) struct Claude;

impl Profile for Claude {
    fn name(&self) -> &'static str {
        "claude"
    }

    fn abilities(&self) -> Abilities {
        Abilities {
            can_ask: true,
            loads_memory_index: true,
            is_confined: false,
            reads_shared_skills: false,
            is_read_by_cursor: true,
        }
    }

    fn places(&self) -> Places {
        Places {
            hook_file: SETTINGS,
            signs: &[SETTINGS, INSTRUCTIONS],
            settings: &[SETTINGS, LOCAL_SETTINGS],
            skills: Some(SKILLS),
            plugin_manifest: Some(".claude-plugin/plugin.json"),
            agents: ".claude/agents",
            credentials: &["/.claude/.credentials.json"],
        }
    }

    fn tools(&self) -> &'static [(&'static str, ToolKind)] {
        &[
            ("bash", ToolKind::Shell),
            ("monitor", ToolKind::MaybeShell),
            ("powershell", ToolKind::PowerShell),
            ("read", ToolKind::Read),
            ("grep", ToolKind::Search),
            ("write", ToolKind::Write),
            ("edit", ToolKind::Replace),
            ("notebookedit", ToolKind::Rewrite),
            ("glob", ToolKind::Harmless),
            ("webfetch", ToolKind::Harmless),
            ("websearch", ToolKind::Harmless),
            ("todowrite", ToolKind::Harmless),
            ("askuserquestion", ToolKind::Harmless),
            ("skill", ToolKind::Harmless),
            ("toolsearch", ToolKind::Harmless),
            ("taskcreate", ToolKind::Harmless),
            ("taskupdate", ToolKind::Harmless),
            ("tasklist", ToolKind::Harmless),
            ("taskget", ToolKind::Harmless),
            // A subagent's own calls have their hooks.
            ("agent", ToolKind::Harmless),
            ("enterplanmode", ToolKind::Harmless),
            ("exitplanmode", ToolKind::Harmless),
        ]
    }

    fn entry(&self, event: Event, origin: Origin) -> Option<Value> {
        Some(
            Entry { host: self, event, origin }
                .usual("Write|Edit|NotebookEdit|Bash|PowerShell|ExitPlanMode"),
        )
    }

    /// It also reports a success for a command that is still running, and for a search that ends with 1.
    /// An editor that runs its entries shows no status at all.
    fn ended(&self, event: Event, input: &Input) -> Option<Ended> {
        let json = input.json();
        if event == Event::ToolFailed {
            let output = json.text(&["error"]).filter(|it| it.starts_with("Exit code "))?;
            return Some(Ended { has_passed: false, output });
        }
        let response = json.inner(&["tool_response"]);
        let is_plain = input.dialect == Dialect::Hosts
            && response.raw(&["interrupted"]) != "true"
            && response
                .text(&["backgroundTaskId", "exitMeaning", "returnCodeInterpretation"])
                .is_none();
        is_plain.then(|| Ended { has_passed: true, output: String::new() })
    }

    fn accepted_plan(&self, event: Event, input: &Input, _env: &Env) -> Result<Option<Acceptance>> {
        Ok(plan_mode::accepted(event, input))
    }

    fn settle(&self, pending: Acceptance) -> Result<Option<Acceptance>> {
        plan_mode::settle(pending)
    }

    /// In plan mode it lets the agent write no other file.
    fn is_plan_file(&self, input: &Input, file: &std::path::Path) -> bool {
        file.extension().is_some_and(|it| it == "md")
            && input.json().raw(&["permission_mode"]) == "\"plan\""
    }

    fn session_variables(&self) -> &'static [&'static str] {
        &["CLAUDE_CODE_SESSION_ID"]
    }

    fn nesting_variables(&self) -> &'static [&'static str] {
        &["CLAUDECODE"]
    }

    fn personal_instructions(&self, env: &Env) -> Result<PathBuf> {
        Ok(home(env)?.join(INSTRUCTIONS))
    }

    fn is_used_in(&self, project: &Project) -> bool {
        // Beside a confined host, `.claude/` may hold only the settings that name the memory folder.
        let is_confined_here =
            |host: &Host| host.abilities().is_confined && project.root.has(host.places().hook_file);
        self.places().signs.iter().any(|sign| project.root.has(sign))
            || (project.root.has(".claude") && !Host::ALL.iter().any(is_confined_here))
    }

    fn files(&self, kit: &Kit) -> Vec<(String, Content)> {
        let mut files =
            vec![(SETTINGS.into(), Content::Json([kit.hooks(self), permissions()].concat()))];
        if !agents_md::is_same_file(&kit.project.root, INSTRUCTIONS) {
            files
                .push((INSTRUCTIONS.into(), Content::Lines(vec![format!("@{}", agents_md::PATH)])));
        }
        files.extend(kit.skills_in(SKILLS));
        files.extend(kit.agents.map(|agent| {
            (format!(".claude/agents/{}.md", agent.name), Content::markdown(agent.text))
        }));
        files
    }

    /// Started in a subfolder, it reads only the local file. A command in both runs once.
    fn local_settings(&self, kit: &Kit) -> Vec<Addition> {
        let mut settings = kit.hooks(self);
        if kit.is_removal || !has_status_line(kit.project) {
            let command = json!({"type": "command", "command": "loop statusline"});
            settings.push(Addition::new(&["statusLine"], command, Kind::Default));
        }
        settings
    }

    fn headless(&self, request: &Request) -> Launch {
        headless::launch(request)
    }

    fn read_event(&self, event: &Value, told: &mut Told) {
        headless::read_event(event, told);
    }

    fn reports_cost(&self) -> bool {
        true
    }

    fn how_to_log_in(&self) -> &'static str {
        msg::claude_log_in()
    }

    fn how_to_trust(&self) -> &'static str {
        msg::claude_enable_hooks()
    }

    fn examine_installation(&self, project: &Project) -> Vec<Finding> {
        let mut findings = Vec::new();
        if project.linked_name().is_none()
            && !project.root.read_or_empty(LOCAL_SETTINGS).raw().contains(CALL)
        {
            let message = msg::claude_in_subfolder();
            findings.push(
                Finding::warning(Code::NoLocalHooks, LOCAL_SETTINGS, message).fix(msg::run_init()),
            );
        }
        if !loads_agents_md(project) {
            let message = msg::claude_lacks_import();
            findings.push(
                Finding::warning(Code::AgentsMdNotLoaded, INSTRUCTIONS, message)
                    .fix(msg::run_doctor_fix()),
            );
        }
        findings
    }

    fn examine_settings(&self, project: &Project) -> Vec<Finding> {
        [SETTINGS, LOCAL_SETTINGS].iter().flat_map(|path| lint::examine(project, path)).collect()
    }

    fn instruction_lines(&self, project: &Project) -> usize {
        let own = loads::Instructions::of(project);
        // It falls back on AGENTS.md only where it has no file of its own.
        own.lines
            + if own.has_file {
                0
            } else {
                project.root.read_or_empty(agents_md::PATH).line_count()
            }
    }

    fn other_loads(&self, project: &Project, index: &Text) -> Vec<Load> {
        vec![
            // Of 8,000 on a 200k model, the bundled skills take about 6,400.
            Load { what: msg::units_of_skills(), used: loads::skill_units(project), limit: 1600 },
            Load { what: msg::lines_of_index(), used: index.line_count(), limit: 200 },
            Load {
                what: msg::units_of_index(),
                used: crate::text::words::units(index.raw()),
                limit: 25_000,
            },
        ]
    }
}
