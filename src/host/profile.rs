//! All that `loop` knows of one host. A method with a body does what most hosts want.

use super::{Event, Kit, Reply, tool::ToolKind};
use crate::host::headless::{Launch, Request, Told};
use crate::{
    base::{Env, Result},
    finding::Finding,
    host::{Acceptance, Ended, Input, Origin},
    markdown::front_matter::FrontMatter,
    project::{Project, agents_md, content::Content},
    settings::json::Addition,
};
use clap::ValueEnum;
use serde_json::{Map, Value};
use std::path::{Path, PathBuf};

#[derive(Debug, Clone, Copy)]
pub struct Abilities {
    /// It puts a hook's `ask` to the person. One that cannot gets a denial, with the line to type.
    pub can_ask: bool,
    /// It loads the memory index itself, so the session context leaves that out.
    pub loads_memory_index: bool,
    /// Its commands cannot write outside the project, so the memory folder moves into it.
    pub is_confined: bool,
    /// It reads `.agents/skills`, which `init` then writes.
    pub reads_shared_skills: bool,
    /// Cursor can be set to run its entries too.
    pub is_read_by_cursor: bool,
}

/// Paths from the project's root.
#[derive(Debug, Clone, Copy)]
pub struct Places {
    /// The file that holds the project's hooks.
    pub hook_file: &'static str,
    /// What shows that a project uses the host.
    pub signs: &'static [&'static str],
    /// Settings that can turn the hooks off. An agent's edit of one is put to the person.
    pub settings: &'static [&'static str],
    /// Where its skills are, unless it reads the shared ones.
    pub skills: Option<&'static str>,
    /// The manifest that it prefers in a plugin's folder, if it has a marketplace.
    pub plugin_manifest: Option<&'static str>,
    /// Where its subagents are defined.
    pub agents: &'static str,
    /// How the paths of its credentials end, which are under the home folder.
    pub credentials: &'static [&'static str],
}

/// Something that a host loads into every session, against what it can take.
pub struct Load {
    pub what: &'static str,
    pub used: usize,
    pub limit: usize,
}

pub trait Profile: Sync {
    /// What `--host` takes, and the program that `loop run` starts.
    fn name(&self) -> &'static str;
    fn abilities(&self) -> Abilities;
    fn places(&self) -> Places;

    // Hooks

    /// The names of its tools in lower case. All hosts' lists are pooled, so it may leave out a name that
    /// another has. A tool that no host lists may change anything.
    fn tools(&self) -> &'static [(&'static str, ToolKind)];

    fn event_name(&self, event: Event) -> &'static str {
        event.usual_name()
    }

    /// The events that `loop` has no entry for. One that starts the session again after compacting
    /// needs no `pre-compact`.
    fn unheard_events(&self) -> &'static [Event] {
        &[Event::PreCompact]
    }

    /// The element for the event's array in the hook file. Once released, it must never change.
    /// `None` if that file is a program, and not JSON.
    fn entry(&self, event: Event, origin: Origin) -> Option<Value>;

    /// The `version` that its hook file must state.
    fn hook_file_version(&self) -> Option<u32> {
        None
    }

    /// Each event that `loop` listens to, with its entry.
    fn entries(&self, origin: Origin) -> Vec<(Event, Value)> {
        let events =
            Event::value_variants().iter().filter(|it| !self.unheard_events().contains(it));
        events.filter_map(|event| Some((*event, self.entry(*event, origin)?))).collect()
    }

    /// The JSON object that it wants as a hook's answer. It is empty when there is nothing to say.
    fn answer(&self, reply: &Reply, event: Event) -> Map<String, Value> {
        reply.usual_answer(event, self.abilities().can_ask)
    }

    /// If it also runs another host's entries: that host, and a key that only its own input has.
    fn borrows_entries(&self) -> Option<(&'static str, &'static str)> {
        None
    }

    /// How the shell command of a `post-tool` or `tool-failed` event ended. `None` if it has not, or if
    /// the host does not say.
    fn ended(&self, _event: Event, _input: &Input) -> Option<Ended> {
        None
    }

    // Its plan mode

    /// The plan that this event shows to have been accepted, or may yet.
    fn accepted_plan(
        &self,
        _event: Event,
        _input: &Input,
        _env: &Env,
    ) -> Result<Option<Acceptance>> {
        Ok(None)
    }

    /// A pending acceptance, by what the transcript says now. `None` if there turns out to be no plan.
    fn settle(&self, pending: Acceptance) -> Result<Option<Acceptance>> {
        Ok(pending.given_up())
    }

    /// Whether an edit is of the plan that the person is about to be shown.
    fn is_plan_file(&self, _input: &Input, _file: &Path) -> bool {
        false
    }

    // The commands that it runs

    /// The variables in which it tells a command which session that belongs to.
    fn session_variables(&self) -> &'static [&'static str];

    /// A variable that is set only in commands that it runs. It chooses whose personal instructions
    /// a note is promoted to, and opens or shuts nothing.
    fn sign_variable(&self) -> Option<&'static str> {
        None
    }

    /// What must be unset besides the session, for it to start from inside one of its own.
    fn nesting_variables(&self) -> &'static [&'static str] {
        &[]
    }

    /// The person's own instructions, which `memory promote --personal` adds to.
    fn personal_instructions(&self, env: &Env) -> Result<PathBuf>;

    // `loop init`

    fn is_used_in(&self, project: &Project) -> bool {
        self.places().signs.iter().any(|sign| project.root.has(sign))
    }

    fn is_installed_in(&self, project: &Project) -> bool {
        project.root.read_or_empty(self.places().hook_file).raw().contains(super::CALL)
    }

    /// What goes into the files that the team shares. `kit.hooks(self)` gives the hook entries, and each
    /// of `kit.agents` belongs in `Places::agents`, in the form that the host reads.
    fn files(&self, kit: &Kit) -> Vec<(String, Content)>;

    /// What goes into the one settings file that is not committed.
    fn local_settings(&self, _kit: &Kit) -> Vec<Addition> {
        Vec::new()
    }

    /// What the person must still do once its hooks are written.
    fn after_init(&self) -> Option<&'static str> {
        None
    }

    // `loop run`

    /// How to start one session without a person, which prints JSON.
    fn headless(&self, request: &Request) -> Launch;

    /// Takes in one value of that output.
    fn read_event(&self, event: &Value, told: &mut Told);

    /// Whether that output says what a session has cost, in dollars.
    fn reports_cost(&self) -> bool {
        false
    }

    fn how_to_log_in(&self) -> &'static str;

    /// What to do when its hooks do not fire.
    fn how_to_trust(&self) -> &'static str;

    // `loop doctor`

    /// Whether the subagent that this file defines has no tool to edit with.
    fn keeps_agent_from_editing(&self, definition: &str) -> bool {
        let tools = FrontMatter::parse(definition).list("tools");
        let edits = |tool: &String| {
            ["edit", "write", "*"].iter().any(|it| tool.to_lowercase().contains(it))
        };
        !tools.is_empty() && !tools.iter().any(edits)
    }

    /// What keeps its hooks from running. This is asked only where they are installed.
    fn examine_installation(&self, _project: &Project) -> Vec<Finding> {
        Vec::new()
    }

    /// What is wrong in its settings, whoever wrote them. That they are JSON is checked already.
    fn examine_settings(&self, _project: &Project) -> Vec<Finding> {
        Vec::new()
    }

    /// How many lines of instructions it loads.
    fn instruction_lines(&self, project: &Project) -> usize {
        project.root.read_or_empty(agents_md::PATH).line_count()
    }

    /// What else it loads. `index` is the memory index.
    fn other_loads(&self, _project: &Project, _index: &crate::base::Text) -> Vec<Load> {
        Vec::new()
    }
}
