//! OpenCode. It has no command hooks, so `init` writes a plugin that passes its events on.

mod headless;

use super::{Abilities, Event, Kit, Origin, Places, Profile, kit::Piece, tool::ToolKind};
use crate::host::headless::{Launch, Request, Told};
use crate::{
    base::{Env, Result},
    host::{Ended, Input},
    markdown::front_matter::{self, FrontMatter},
    messages as msg,
    project::{agents_md, content::Content},
};
use serde_json::Value;
use std::path::PathBuf;

const PLUGIN: &str = ".opencode/plugins/loop.js";
const NO_EDITS: &str = "permission:\n  edit: deny";

/// Claude Code's `tools:` line would stop the client.
fn agent_file(agent: Piece) -> (String, Content) {
    let matter = FrontMatter::parse(agent.text);
    let description = front_matter::quoted(&matter.get("description").unwrap_or_default());
    let text = format!(
        "---\ndescription: {description}\nmode: subagent\n{NO_EDITS}\n---\n\n{}\n",
        matter.body.trim()
    );
    (format!(".opencode/agents/{}.md", agent.name), Content::markdown(&text))
}

pub struct OpenCode;

impl Profile for OpenCode {
    fn name(&self) -> &'static str {
        "opencode"
    }

    fn abilities(&self) -> Abilities {
        Abilities {
            // Only its permission rules ask, and they know nothing of the gate or the reason.
            can_ask: false,
            loads_memory_index: false,
            is_confined: false,
            reads_shared_skills: true,
            is_read_by_cursor: false,
        }
    }

    fn places(&self) -> Places {
        Places {
            hook_file: PLUGIN,
            signs: &[".opencode", "opencode.json", "opencode.jsonc"],
            settings: &[PLUGIN, "opencode.json", "opencode.jsonc"],
            skills: None,
            plugin_manifest: None,
            agents: ".opencode/agents",
            credentials: &["/opencode/auth.json"],
        }
    }

    fn tools(&self) -> &'static [(&'static str, ToolKind)] {
        &[
            ("list", ToolKind::Harmless),
            ("question", ToolKind::Harmless),
            ("todoread", ToolKind::Harmless),
        ]
    }

    fn entry(&self, _event: Event, _origin: Origin) -> Option<Value> {
        None
    }

    fn ended(&self, _event: Event, input: &Input) -> Option<Ended> {
        let json = input.json();
        let code: i32 = json.raw(&["exit_code"]).parse().ok()?;
        Some(Ended {
            has_passed: code == 0,
            output: json.text(&["tool_response"]).unwrap_or_default(),
        })
    }

    /// The plugin sets it.
    fn session_variables(&self) -> &'static [&'static str] {
        &["LOOP_OPENCODE_SESSION"]
    }

    fn sign_variable(&self) -> Option<&'static str> {
        Some("OPENCODE")
    }

    fn personal_instructions(&self, env: &Env) -> Result<PathBuf> {
        Ok(env.folder("XDG_CONFIG_HOME", ".config")?.join("opencode").join(agents_md::PATH))
    }

    fn files(&self, kit: &Kit) -> Vec<(String, Content)> {
        let plugin =
            Content::own(include_str!("../../../templates/opencode.js"), |it| format!("// {it}"));
        [(PLUGIN.into(), plugin)].into_iter().chain(kit.agents.map(agent_file)).collect()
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
        msg::opencode_log_in()
    }

    fn how_to_trust(&self) -> &'static str {
        msg::opencode_enable_hooks()
    }

    fn keeps_agent_from_editing(&self, definition: &str) -> bool {
        front_matter::split(definition).is_some_and(|(matter, _)| matter.contains("edit: deny"))
    }
}
