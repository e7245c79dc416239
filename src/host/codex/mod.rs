//! Codex CLI.

mod headless;

use super::{Abilities, Event, Kit, Load, Places, Profile, kit::Piece, tool::ToolKind};
use crate::host::headless::{Launch, Request, Told};
use crate::{
    base::{Env, Result, Text, dir::read_file},
    finding::{Code, Finding},
    host::{Acceptance, Ended, Input, Origin, entry::Entry, transcript},
    markdown::front_matter::FrontMatter,
    messages as msg,
    project::{LOOP1_MEMORY, Project, agents_md, content::Content},
    settings::{json, toml},
};
use serde_json::Value;
use std::path::PathBuf;

const HOOKS: &str = ".codex/hooks.json";
const CONFIG: &str = ".codex/config.toml";

const SANDBOX: &str = "sandbox_workspace_write";
const ROOTS: &str = "writable_roots";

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

/// Paths are from `.codex/`. Ours is missing in every other clone, even where this one has it.
fn harmful_roots(project: &Project) -> Vec<Finding> {
    let source = project.root.read_or_empty(CONFIG);
    let finding = |root: &String| {
        let is_ours = *root == format!("../{LOOP1_MEMORY}");
        let is_missing = !root.starts_with('~') && !project.root.join(".codex").join(root).exists();
        let finding =
            Finding::error(Code::WritableRootMissing, CONFIG, msg::writable_root_missing(root));
        let fix = if is_ours { msg::run_doctor_fix() } else { msg::correct_or_remove() };
        (is_ours || is_missing).then(|| finding.near(&source.clean(), root).fix(fix))
    };
    toml::strings(&source, SANDBOX, ROOTS).iter().filter_map(finding).collect()
}

/// The newest such item in the transcript.
fn last_item(input: &Input, needle: &str, is_it: impl Fn(&Value) -> bool) -> Result<Option<Value>> {
    let Some(path) = input.json().text(&["transcript_path"]) else { return Ok(None) };
    let rows = transcript::rows_with(path.as_ref(), needle)?;
    Ok(rows.iter().map(|row| &row["payload"]["item"]).find(|item| is_it(item)).cloned())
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
            is_read_by_cursor: false,
        }
    }

    fn places(&self) -> Places {
        Places {
            hook_file: HOOKS,
            signs: &[".codex"],
            settings: &[HOOKS, CONFIG],
            skills: None,
            plugin_manifest: Some(".codex-plugin/plugin.json"),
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

    /// It reports a command that failed as it does any other.
    fn unheard_events(&self) -> &'static [Event] {
        &[Event::PreCompact, Event::ToolFailed]
    }

    fn entry(&self, event: Event, origin: Origin) -> Option<Value> {
        Some(Entry { host: self, event, origin }.usual("apply_patch|Bash"))
    }

    fn ended(&self, _event: Event, input: &Input) -> Option<Ended> {
        let call = input.json().text(&["tool_use_id"])?;
        // A transcript that cannot be read shows no result.
        let item =
            last_item(input, &call, |it| it["type"] == "CommandExecution" && it["id"] == *call)
                .ok()??;
        let output = item["aggregated_output"].as_str().unwrap_or("").to_owned();
        Some(Ended { has_passed: item["exit_code"].as_i64()? == 0, output })
    }

    /// Accepting a plan only submits a prompt, which looks like any other.
    fn accepted_plan(&self, event: Event, input: &Input, env: &Env) -> Result<Option<Acceptance>> {
        let prompt = (event == Event::Prompt).then(|| input.json().text(&["prompt"])).flatten();
        let prompt = prompt.as_deref().unwrap_or("").trim();
        let attached = prompt
            .strip_prefix("Read the approved plan at ")
            .and_then(|it| it.strip_suffix(" and implement it."));
        let text = match attached.filter(|file| file.ends_with("approved-plan.md")) {
            Some(file) => Some(read_file(&env.cwd.join(file))?.raw().to_owned()),
            None if prompt == "Implement the plan." => {
                let item = last_item(input, "\"Plan\"", |item| item["type"] == "Plan")?;
                item.and_then(|item| Some(item["text"].as_str()?.to_owned()))
            }
            None => None,
        };
        Ok(text.map(Acceptance::Unshown))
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
        // Format `loop:1` has this root. Where the folder is missing, no command can run.
        let writable = Content::WithoutTomlElement(SANDBOX, ROOTS, format!("../{LOOP1_MEMORY}"));
        let mut files =
            vec![(HOOKS.into(), Content::Json(kit.hooks(self))), (CONFIG.into(), writable)];
        files.extend(kit.agents.map(agent_file));
        files
    }

    fn after_init(&self) -> Option<&'static str> {
        Some(msg::codex_needs_trust())
    }

    fn headless(&self, request: &Request) -> Launch {
        headless::launch(request)
    }

    fn read_event(&self, event: &Value, told: &mut Told) {
        headless::read_event(event, told);
    }

    fn how_to_log_in(&self) -> &'static str {
        msg::codex_log_in()
    }

    fn how_to_trust(&self) -> &'static str {
        msg::codex_enable_hooks()
    }

    /// It has no list of tools for an agent, so only the instructions of `init`'s own say so.
    fn keeps_agent_from_editing(&self, definition: &str) -> bool {
        let text = Text::from(definition);
        definition.contains("\"read-only\"") || crate::project::content::is_unedited(&text)
    }

    fn examine_installation(&self, project: &Project) -> Vec<Finding> {
        if trusted_entries(project)
            .is_some_and(|count| count >= self.entries(Origin::Project).len())
        {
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
        let unknown = keys.filter(|key| !["hooks", "description"].contains(&key.as_str()));
        unknown.map(finding).chain(harmful_roots(project)).collect()
    }

    fn other_loads(&self, project: &Project, _index: &Text) -> Vec<Load> {
        let used = project.root.read_or_empty(agents_md::PATH).raw().len();
        vec![Load { what: msg::bytes_of_agents_md(), used, limit: agents_md::BYTE_BUDGET }]
    }
}
