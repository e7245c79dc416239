//! Copilot CLI.

mod headless;

use super::{Abilities, Event, Kit, Places, Profile, Reply, claude, kit::Piece, tool::ToolKind};
use crate::host::headless::{Launch, Request, Told};
use crate::{
    base::{Dir, Env, Result},
    host::{Acceptance, Ended, Input, Origin, entry::Entry},
    messages as msg,
    project::{Project, agents_md, content::Content},
    settings::json::{Addition, Kind},
};
use serde_json::{Map, Value, json};
use std::path::PathBuf;

const HOOKS: &str = ".github/hooks/loop.json";
const INSTRUCTIONS: &str = ".github/copilot-instructions.md";

const SESSIONS: &str = "session-state";

fn home(env: &Env) -> Result<PathBuf> {
    env.folder("COPILOT_HOME", ".copilot")
}

fn result_text(input: &Input) -> Option<String> {
    input
        .json()
        .inner(&["toolResult", "tool_result"])
        .text(&["textResultForLlm", "text_result_for_llm"])
}

fn agent_file(agent: Piece) -> (String, Content) {
    let text = agent
        .text
        .replace("tools: Read, Grep, Glob, Bash", "tools: [\"read\", \"search\", \"execute\"]");
    (format!(".github/agents/{}.agent.md", agent.name), Content::markdown(&text))
}

pub struct Copilot;

impl Profile for Copilot {
    fn name(&self) -> &'static str {
        "copilot"
    }

    fn abilities(&self) -> Abilities {
        Abilities {
            can_ask: true,
            loads_memory_index: false,
            is_confined: false,
            reads_shared_skills: true,
            is_read_by_cursor: false,
        }
    }

    fn places(&self) -> Places {
        Places {
            hook_file: HOOKS,
            signs: &[INSTRUCTIONS, ".github/hooks", ".github/copilot"],
            settings: &[".github/hooks", ".github/copilot/settings.json"],
            skills: None,
            plugin_manifest: Some(".github/plugin/plugin.json"),
            agents: ".github/agents",
            credentials: &[],
        }
    }

    fn tools(&self) -> &'static [(&'static str, ToolKind)] {
        &[
            ("bash", ToolKind::Shell),
            ("powershell", ToolKind::PowerShell),
            ("view", ToolKind::Read),
            ("grep", ToolKind::Search),
            ("rg", ToolKind::Search),
            ("write_bash", ToolKind::Keys),
            ("exit_plan_mode", ToolKind::Harmless),
            ("create", ToolKind::Write),
            ("edit", ToolKind::Replace),
            ("apply_patch", ToolKind::Patch),
            ("web_fetch", ToolKind::Harmless),
            ("report_intent", ToolKind::Harmless),
        ]
    }

    fn event_name(&self, event: Event) -> &'static str {
        match event {
            Event::SessionStart => "sessionStart",
            Event::SubagentStart => "subagentStart",
            Event::Prompt => "userPromptSubmitted",
            Event::PreTool => "preToolUse",
            Event::PostTool => "postToolUse",
            Event::ToolFailed => "postToolUseFailure",
            Event::PreCompact => "preCompact",
            Event::Stop => "agentStop",
            Event::SessionEnd => "sessionEnd",
        }
    }

    /// It starts no session after compacting.
    fn unheard_events(&self) -> &'static [Event] {
        &[]
    }

    fn entry(&self, event: Event, origin: Origin) -> Option<Value> {
        let entry = Entry { host: self, event, origin };
        let (bash, powershell) = (entry.sh(), entry.powershell());
        Some(
            json!({"type": "command", "bash": bash, "powershell": powershell, "timeoutSec": entry.seconds()}),
        )
    }

    fn hook_file_version(&self) -> Option<u32> {
        Some(1)
    }

    /// Its answer is flat, and it has no channel to the person but the model.
    fn answer(&self, reply: &Reply, event: Event) -> Map<String, Value> {
        let relayed = reply.notice.iter().filter(|notice| !reply.context.contains(notice));
        let context: Vec<_> = reply.context.iter().chain(relayed).cloned().collect();
        let mut answer = reply.stop_keys(event);
        answer.extend(reply.event_keys(event, self.abilities().can_ask, &context));
        answer
    }

    fn borrows_entries(&self) -> Option<(&'static str, &'static str)> {
        Some((claude::Claude.name(), "timestamp"))
    }

    fn ended(&self, _event: Event, input: &Input) -> Option<Ended> {
        let result = result_text(input)?;
        let (output, last) = result.trim_end().rsplit_once("<shellId: ")?;
        let code = last.strip_suffix('>')?.split_once(" completed with exit code ")?.1;
        Some(Ended { has_passed: code == "0", output: output.to_owned() })
    }

    /// Autopilot approves a plan with no one there, in the same words as a person who chooses it.
    fn accepted_plan(&self, event: Event, input: &Input, env: &Env) -> Result<Option<Acceptance>> {
        let is_exit = event == Event::PostTool && input.tool_name == "exit_plan_mode";
        let result = is_exit
            .then(|| result_text(input))
            .flatten()
            .filter(|it| it.starts_with("Plan approved!"));
        let Some(result) = result else { return Ok(None) };
        let Some(session) = input.json().text(&["sessionId", "session_id"]) else {
            return Ok(None);
        };
        let sessions = Dir::fenced(home(env)?.join(SESSIONS));
        let is_persons = result.contains("now in interactive mode")
            && !result.contains("without automatic execution");
        let acceptance = if is_persons { Acceptance::ByPerson } else { Acceptance::Unshown };
        Ok(sessions
            .read(&format!("{session}/plan.md"))?
            .map(|text| acceptance(text.raw().to_owned())))
    }

    fn is_plan_file(&self, _input: &Input, file: &std::path::Path) -> bool {
        file.ends_with("plan.md")
            && file.ancestors().nth(2).is_some_and(|it| it.ends_with(SESSIONS))
    }

    fn session_variables(&self) -> &'static [&'static str] {
        &["COPILOT_AGENT_SESSION_ID"]
    }

    fn sign_variable(&self) -> Option<&'static str> {
        Some("COPILOT_CLI")
    }

    fn personal_instructions(&self, env: &Env) -> Result<PathBuf> {
        Ok(home(env)?.join("copilot-instructions.md"))
    }

    fn files(&self, kit: &Kit) -> Vec<(String, Content)> {
        let version = vec![Addition::new(&["version"], self.hook_file_version(), Kind::Default)];
        let mut files = vec![(HOOKS.into(), Content::Json([version, kit.hooks(self)].concat()))];
        files.extend(kit.agents.map(agent_file));
        files
    }

    fn after_init(&self) -> Option<&'static str> {
        Some(msg::copilot_needs_trust())
    }

    fn headless(&self, request: &Request) -> Launch {
        headless::launch(request)
    }

    fn read_event(&self, event: &Value, told: &mut Told) {
        headless::read_event(event, told);
    }

    fn how_to_log_in(&self) -> &'static str {
        msg::copilot_log_in()
    }

    fn how_to_trust(&self) -> &'static str {
        msg::copilot_enable_hooks()
    }

    /// It loads AGENTS.md by itself, and once more through an import in CLAUDE.md.
    fn instruction_lines(&self, project: &Project) -> usize {
        let own = [agents_md::PATH, INSTRUCTIONS]
            .map(|file| project.root.read_or_empty(file).line_count());
        claude::loads::Instructions::of(project).lines + own.iter().sum::<usize>()
    }
}
