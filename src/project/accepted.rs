//! The commands that hooks may run. Hooks run outside the host's sandbox and any branch can change
//! the configuration, so a person accepts each through `init`, and that is kept outside the project.

use super::Project;
use crate::base::{Digest, Dir, Result};

pub struct Accepted(Vec<Vec<String>>);

fn place(project: &Project) -> Result<(Dir, String)> {
    Ok((
        Dir::fenced(project.env.personal_state()?),
        format!(
            "accepted/{}.json",
            Digest::of(project.main_checkout().as_os_str().as_encoded_bytes())
        ),
    ))
}

impl Accepted {
    pub fn load(project: &Project) -> Self {
        let read = || {
            place(project)
                .ok()
                .and_then(|(dir, name)| serde_json::from_str(dir.read(&name).ok()??.raw()).ok())
        };
        Self(read().unwrap_or_default())
    }

    pub fn has(&self, command: &[String]) -> bool {
        self.0.iter().any(|accepted| accepted == command)
    }

    pub fn save(project: &Project, commands: &[Vec<String>]) -> Result<()> {
        if Self::load(project).0 == commands {
            return Ok(());
        }
        let (dir, name) = place(project)?;
        if commands.is_empty() {
            dir.remove(&name)
        } else {
            dir.write(&name, &serde_json::to_string_pretty(commands)?.into())
        }
    }
}
