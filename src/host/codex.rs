//! Codex CLI.

use super::{Abilities, Event, Kit, Load, Places, Profile, entry, kit::Piece, tool::ToolKind};
use crate::{
    base::{Env, Result, Text, dir::read_file},
    finding::{Code, Finding},
    markdown::front_matter::FrontMatter,
    messages as msg,
    project::{LOCAL_MEMORY, Project, agents_md, content::Content},
    settings::json,
};
use serde_json::Value;
use std::path::PathBuf;

const HOOKS: &str = ".codex/hooks.json";
const CONFIG: &str = ".codex/config.toml";

fn home(env: &Env) -> Result<PathBuf> {
    env.folder("CODEX_HOME", ".codex")
}

fn agent_file(agent: Piece) -> (String, Content) {
    let (name, matter) = (agent.name, FrontMatter::parse(agent.text));
    let (description, body) = (Value::from(matter.get("description")), matter.body.trim());
    let toml = format!(
        "name = \"{name}\"\ndescription = {description}\ndeveloper_instructions = '''\n{body}\n'''\n"
    );
    (format!(".codex/agents/{name}.toml"), Content::own(&toml, |text| format!("# {text}")))
}

/// It keeps a hash for each hook that a person trusted. We can see that there is one, not that it is current.
fn trusted_entries(project: &Project) -> Option<usize> {
    let config = read_file(&home(&project.env).ok()?.join("config.toml")).ok()?;
    let config: toml_edit::DocumentMut = config.raw().parse().ok()?;
    let file = project.main_checkout().join(HOOKS);
    let states = config.get("hooks")?.get("state")?.as_table_like()?.iter();
    let ours = states.filter(|(key, _)| key.starts_with(&*file.to_string_lossy()));
    Some(ours.filter(|(_, state)| state.get("trusted_hash").is_some()).count())
}

pub struct Codex;

impl Profile for Codex {
    fn name(&self) -> &'static str {
        "codex"
    }

    fn abilities(&self) -> Abilities {
        Abilities {
            // It runs the tool when a hook answers `ask`.
            can_ask: false,
            loads_memory_index: false,
            is_confined: true,
            reads_shared_skills: true,
            restarts_after_compacting: true,
        }
    }

    fn places(&self) -> Places {
        Places {
            hook_file: HOOKS,
            signs: &[".codex"],
            settings: &[HOOKS, CONFIG],
            skills: None,
            agents: ".codex/agents",
            credentials: &["/.codex/auth.json"],
        }
    }

    fn tools(&self) -> &'static [(&'static str, ToolKind)] {
        &[
            ("bash", ToolKind::Shell),
            ("apply_patch", ToolKind::Patch),
            ("update_plan", ToolKind::Harmless),
        ]
    }

    fn entry(&self, event: Event) -> Value {
        entry::usual(self, event, Some("apply_patch"))
    }

    fn session_variables(&self) -> &'static [&'static str] {
        &["CODEX_SESSION_ID", "CODEX_THREAD_ID"]
    }

    fn sign_variable(&self) -> Option<&'static str> {
        Some("CODEX_THREAD_ID")
    }

    fn personal_instructions(&self, env: &Env) -> Result<PathBuf> {
        Ok(home(env)?.join(agents_md::PATH))
    }

    fn files(&self, kit: &Kit) -> Vec<(String, Content)> {
        let writable = Content::TomlElement(
            "sandbox_workspace_write",
            "writable_roots",
            format!("../{LOCAL_MEMORY}"),
        );
        let mut files =
            vec![(HOOKS.into(), Content::Json(kit.hooks(self))), (CONFIG.into(), writable)];
        files.extend(kit.agents.map(agent_file));
        files
    }

    fn after_init(&self) -> Option<&'static str> {
        Some(msg::codex_needs_trust())
    }

    /// It has no list of commands; its sandbox keeps them in the project and off the network.
    fn headless(&self, prompt: &str, _commands: &[String], extra: &[String]) -> Vec<String> {
        let own = ["exec", "--sandbox", "workspace-write"].map(str::to_owned);
        [&own, extra, &["--".into(), prompt.into()]].concat()
    }

    fn how_to_trust(&self) -> &'static str {
        msg::codex_enable_hooks()
    }

    fn examine_installation(&self, project: &Project) -> Vec<Finding> {
        if trusted_entries(project).is_some_and(|count| count >= self.entries().len()) {
            return Vec::new();
        }
        let message = msg::codex_untrusted();
        vec![Finding::warning(Code::CodexUntrusted, HOOKS, message).fix(self.how_to_trust())]
    }

    fn examine_settings(&self, project: &Project) -> Vec<Finding> {
        let (source, settings) =
            (project.root.read_or_empty(HOOKS), json::read(&project.root, HOOKS));
        let keys = settings.as_object().into_iter().flat_map(|object| object.keys());
        let finding = |key: &String| {
            let message = msg::codex_unknown_key(key);
            Finding::error(Code::FileDropped, HOOKS, crate::text::secret::hide(&message))
                .near(&source.clean(), key)
                .fix(msg::remove_the_key())
        };
        keys.filter(|key| !["hooks", "description"].contains(&key.as_str())).map(finding).collect()
    }

    fn other_loads(&self, project: &Project, _index: &Text) -> Vec<Load> {
        let used = project.root.read_or_empty(agents_md::PATH).raw().len();
        vec![Load { what: msg::bytes_of_agents_md(), used, limit: agents_md::BYTE_BUDGET }]
    }
}
