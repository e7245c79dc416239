//! What `loop run` and the hooks of the session that it started tell each other.

use super::Project;
use crate::{
    base::{Digest, Result},
    messages as msg,
};
use serde::{Deserialize, Serialize};

const NAME: &str = "run/session";

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct SessionLimits {
    pub token: Digest,
    pub hooks_fired: bool,
    pub tool_calls_left: usize,
    /// Where the host allows a whole program, the only commands of it that may run.
    pub commands: Vec<String>,
}

impl SessionLimits {
    pub fn load(project: &Project) -> Self {
        project.state().load(NAME).unwrap_or_default()
    }

    pub fn save(&self, project: &Project) -> Result<()> {
        project.state().save(NAME, self)
    }

    /// Changes the limits, if this is the session that they are for.
    fn update<R>(
        project: &Project,
        change: impl FnOnce(&mut Self) -> Option<R>,
    ) -> Result<Option<R>> {
        let Some(token) = project.env.run_token() else { return Ok(None) };
        let spent = || Self { token, ..Self::default() };
        project.state().update_or(NAME, spent, |limits: &mut Self| {
            if limits.token != token {
                return None;
            }
            limits.hooks_fired = true;
            change(limits)
        })
    }

    pub fn note_hook(project: &Project) -> Result<()> {
        Self::update(project, |_| Some(())).map(drop)
    }

    /// Counts a tool call with these shell commands. Returns why it may not go on.
    pub fn count_call(project: &Project, commands: &[String]) -> Result<Option<String>> {
        Self::update(project, |limits| {
            if limits.tool_calls_left == 0 {
                return Some(msg::tool_calls_used_up().into());
            }
            limits.tool_calls_left -= 1;
            let is_other = commands.iter().any(|command| limits.forbids(command));
            is_other.then(|| msg::only_its_checks(limits.commands.join("; ")))
        })
    }

    /// Whether the command starts a check's program in another way than a check does.
    fn forbids(&self, command: &String) -> bool {
        let program = command.split(' ').next();
        self.commands.iter().any(|check| check.split(' ').next() == program)
            && !self.commands.contains(command)
    }
}
