//! What `loop run` and the hooks of the session that it started tell each other.

use super::Project;
use crate::base::{Digest, Result};
use serde::{Deserialize, Serialize};

const NAME: &str = "run/session";

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Leash {
    pub token: Digest,
    pub hooks_fired: bool,
    pub tool_calls_left: usize,
    /// Where the host allows a whole program, the only commands of it that may run.
    pub commands: Vec<String>,
}

impl Leash {
    pub fn load(project: &Project) -> Self {
        project.state().load(NAME).unwrap_or_default()
    }

    pub fn save(&self, project: &Project) -> Result<()> {
        project.state().save(NAME, self)
    }

    /// Notes that a hook ran, if this is such a session. `call` holds a tool call's shell commands.
    /// Returns why the call may not go on.
    pub fn tug(project: &Project, call: Option<&[String]>) -> Result<Option<String>> {
        let Some(token) = project.env.run_token() else { return Ok(None) };
        let spent = || Self { token, ..Self::default() };
        project.state().update_or(NAME, spent, |leash: &mut Self| {
            leash.hooks_fired |= leash.token == token;
            let commands = call.filter(|_| leash.token == token)?;
            let Some(left) = leash.tool_calls_left.checked_sub(1) else {
                return Some(
                    "this session has used all its tool calls. Stop, and say what is left.".into(),
                );
            };
            leash.tool_calls_left = left;
            let same_program = |command: &str| {
                leash
                    .commands
                    .iter()
                    .any(|check| check.split(' ').next() == command.split(' ').next())
            };
            commands
                .iter()
                .any(|command| same_program(command) && !leash.commands.contains(command))
                .then(|| {
                    format!("this session may run only its checks: {}", leash.commands.join("; "))
                })
        })
    }
}
