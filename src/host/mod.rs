//! The agent hosts. Each is one `Profile`, and nothing outside this module asks which host it has.

pub mod claude;
mod codex;
mod copilot;
mod cursor;
mod entry;
mod event;
pub mod headless;
mod input;
mod kit;
mod opencode;
mod patch;
mod plan_mode;
pub mod plugin;
mod profile;
mod reply;
pub mod scripts;
mod tool;
mod transcript;
mod vscode;

pub use entry::{CALL, Origin, PLUGIN_FLAG};
pub use event::Event;
pub use input::{Background, Dialect, Input};
pub use kit::Kit;
pub use patch::parse as parse_patch;
pub use plan_mode::Acceptance;
pub use profile::{Abilities, Load, Places, Profile};
pub use reply::Reply;
pub use tool::{Edit, Ended, FileChange, Replacement, Tool};

use crate::base::Env;

#[derive(Clone, Copy)]
pub struct Host(&'static dyn Profile);

impl Host {
    /// The first is the one that is taken where nothing says which.
    pub const ALL: &[Self] = &[
        Self(&claude::Claude),
        Self(&codex::Codex),
        Self(&copilot::Copilot),
        Self(&opencode::OpenCode),
    ];

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|host| host.name().eq_ignore_ascii_case(name))
    }

    /// The host whose session this command runs in, as far as the environment tells.
    pub fn running(env: &Env) -> Self {
        let is_running =
            |host: &Self| host.sign_variable().is_some_and(|it| env.variable(it).is_some());
        Self::ALL.iter().copied().find(is_running).unwrap_or_default()
    }

    /// The variables in which the hosts name their sessions.
    pub fn all_session_variables() -> impl Iterator<Item = &'static str> {
        Self::ALL.iter().flat_map(|host| host.session_variables()).copied()
    }
}

impl Default for Host {
    fn default() -> Self {
        Self::ALL[0]
    }
}

impl std::ops::Deref for Host {
    type Target = dyn Profile;

    fn deref(&self) -> &Self::Target {
        self.0
    }
}

impl PartialEq for Host {
    fn eq(&self, other: &Self) -> bool {
        self.name() == other.name()
    }
}

impl std::fmt::Debug for Host {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(self.name())
    }
}

impl serde::Serialize for Host {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

impl clap::ValueEnum for Host {
    fn value_variants<'a>() -> &'a [Self] {
        Self::ALL
    }

    fn to_possible_value(&self) -> Option<clap::builder::PossibleValue> {
        Some(self.name().into())
    }
}
