//! What `loop run` and the hooks of the session that it started tell each other.

use super::Project;
use crate::{
    base::{Digest, Result, SessionId},
    messages as msg,
    shell::Invocations,
    text::words::among,
};
use serde::{Deserialize, Serialize};
use std::path::PathBuf;

const NAME: &str = "run/session";
/// These may stand beside a check: they look, or make the folder that a new file needs.
const ALWAYS_FREE: &str = "cd echo ls cat head tail grep wc test true mkdir";
const MOST_DENIALS: usize = 50;
const MOST_COMMANDS: usize = 200;

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct SessionLimits {
    pub token: Digest,
    pub tool_calls_left: usize,
    pub is_read_only: bool,
    /// Where the host allows whole programs, what of them may run.
    pub narrowing: Option<Narrowing>,
    pub hooks_fired: bool,
    /// The session, if its journal has the times of all its calls.
    pub timed: Option<SessionId>,
    /// The calls that a hook has denied.
    pub denied: Vec<String>,
    /// The shell commands that the hooks have let through, named in the same way.
    pub passed: Vec<String>,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Narrowing {
    pub programs: Vec<String>,
    pub checks: Vec<String>,
    /// Commands that may have any more arguments.
    pub starts: Vec<String>,
    /// Folders outside the project that the host was opened to, so that a check can read there.
    pub lent: Vec<PathBuf>,
}

impl Narrowing {
    /// Whether the command starts one of the programs, and does more than a check does.
    fn forbids(&self, command: &str) -> bool {
        let asked = Invocations::of(command);
        let of_checks = self.checks.iter().filter_map(|check| Invocations::of(check).calls);
        let of_checks: Vec<_> = of_checks.flatten().collect();
        let is_allowed = |call: &Vec<String>| {
            let starts_so =
                |start: &String| (call.join(" ") + " ").starts_with(&format!("{start} "));
            among(ALWAYS_FREE, &call[0])
                || of_checks.contains(call)
                || self.starts.iter().any(starts_so)
        };
        asked.calls.is_none_or(|calls| {
            asked.programs.iter().any(|it| self.programs.contains(it))
                && !calls.iter().all(is_allowed)
        })
    }
}

impl SessionLimits {
    /// What cannot be read shows no hook, which stops the run.
    pub fn load(project: &Project) -> Self {
        project.state().load(NAME).unwrap_or_default()
    }

    pub fn save(&self, project: &Project) -> Result<()> {
        project.state().save(NAME, self)
    }

    /// Changes the limits, if this is the session that they are for.
    pub fn update<R>(project: &Project, change: impl FnOnce(&mut Self) -> R) -> Result<Option<R>> {
        let Some(token) = project.env.run_token() else { return Ok(None) };
        let spent = || Self { token, ..Self::default() };
        project.state().update_or(NAME, spent, |limits: &mut Self| {
            (limits.token == token).then(|| {
                limits.hooks_fired = true;
                change(limits)
            })
        })
    }

    /// Counts a tool call that runs a command or edits files. Returns why it may not go on.
    pub fn count_call(
        &mut self,
        project: &Project,
        command: Option<&str>,
        edited: &[PathBuf],
    ) -> Option<String> {
        let Some(left) = self.tool_calls_left.checked_sub(1) else {
            return Some(msg::tool_calls_used_up().into());
        };
        self.tool_calls_left = left;
        if self.is_read_only && !edited.is_empty() {
            return Some(msg::brief_change_nothing().into());
        }
        let narrowing = self.narrowing.as_ref()?;
        let is_lent =
            |file: &&PathBuf| narrowing.lent.iter().any(|folder| file.starts_with(folder));
        if edited.iter().filter(is_lent).any(|file| project.relative(file).is_none()) {
            return Some(msg::only_in_the_project().into());
        }
        narrowing.forbids(command?).then(|| msg::only_its_checks(narrowing.checks.join("; ")))
    }

    pub fn note_command(&mut self, call: String) {
        if self.passed.len() < MOST_COMMANDS && !self.passed.contains(&call) {
            self.passed.push(call);
        }
    }

    pub fn note_denial(&mut self, call: String) {
        if self.denied.len() < MOST_DENIALS {
            self.denied.push(call);
        }
    }
}
