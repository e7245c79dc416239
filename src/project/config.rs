//! `.loop/config.toml`. Every key is optional, and an unknown one is an error.

use crate::{
    base::{Dir, Error, Result},
    git::{Branch, Oid, Person, Repo},
    messages::{self as msg, Lang},
    text::{Patterns, words},
};
use serde::{Deserialize, Serialize};
use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
    time::Duration,
};

pub const PATH: &str = ".loop/config.toml";

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Config {
    pub lang: Option<Lang>,
    pub default_branch: Option<Branch>,
    pub approval: Approval,
    pub plans: Plans,
    pub source: Source,
    pub checks: Checks,
    pub review: Review,
    pub run: Run,
    pub guard: Guard,
    pub after_edit: Vec<AfterEdit>,
    pub notify: Notify,
}

/// The team's rules. All are off until they are set.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Approval {
    /// Addresses or names, in which `*` stands for anything.
    pub by: Vec<String>,
    pub independent: bool,
    pub required_for: Patterns,
}

impl Approval {
    pub fn allows(&self, person: &Person) -> bool {
        let is_named = |entry: &String| {
            // As git writes it, `Name <address>` is known by its address.
            let entry =
                entry.split_once('<').map_or(&entry[..], |(_, it)| it.trim_end_matches(['>', ' ']));
            let own = if entry.contains('@') { &person.email } else { &person.name };
            let (entry, own) = (words::fold(entry), own.as_deref().map(words::fold));
            own.is_some_and(|own| own == entry || fast_glob::glob_match(&entry, &own))
        };
        self.by.is_empty() || self.by.iter().any(is_named)
    }

    /// The work folders are where plans come from, so no pattern covers them.
    pub fn needs_plan(&self, path: &str) -> bool {
        self.required_for.matches(path) && !crate::base::paths::is_within(path, "docs/work")
    }
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Plans {
    pub adopt: Adopt,
}

/// Which of the plans that are accepted in a host's plan mode become work.
#[derive(Debug, Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Adopt {
    #[serde(alias = "Never", alias = "NEVER")]
    Never,
    #[default]
    #[serde(alias = "Large", alias = "LARGE")]
    Large,
    #[serde(alias = "Always", alias = "ALWAYS")]
    Always,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Source {
    pub include: Patterns,
    pub exclude: Patterns,
}

#[derive(Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Checks {
    timeout_seconds: u64,
    pub require_fingerprints: bool,
}

impl Default for Checks {
    fn default() -> Self {
        Self { timeout_seconds: 600, require_fingerprints: true }
    }
}

impl Checks {
    pub fn time_limit(&self) -> Duration {
        Duration::from_secs(self.timeout_seconds)
    }
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Review {
    pub high: Patterns,
    pub low: Patterns,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Run {
    /// A shell command that prepares a worktree for a task.
    pub setup: Option<String>,
    /// Of a task's commit. `{task}`, `{number}` and `{topic}` are filled in.
    pub subject: Option<String>,
}

/// What the guard does when a rule matches, from mildest to strictest.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Action {
    #[serde(alias = "Off", alias = "OFF")]
    Off,
    #[serde(alias = "Note", alias = "NOTE")]
    Note,
    #[serde(alias = "Ask", alias = "ASK")]
    Ask,
    #[serde(alias = "Deny", alias = "DENY")]
    Deny,
}

impl Action {
    pub fn name(self) -> &'static str {
        match self {
            Self::Off => "off",
            Self::Note => "note",
            Self::Ask => "ask",
            Self::Deny => "deny",
        }
    }
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Guard {
    pub rules: BTreeMap<String, Action>,
    pub custom: Vec<CustomRule>,
    pub protected: Patterns,
    pub secrets: Patterns,
    pub not_secrets: Patterns,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CustomRule {
    pub id: String,
    /// The program, then words that must follow it in this order. Each may be a glob.
    pub command: Option<String>,
    /// A glob for the name of a tool, such as an MCP server's.
    pub tool: Option<String>,
    pub action: Action,
    pub reason: String,
    pub instead: Option<String>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AfterEdit {
    pub files: Patterns,
    /// A program and its arguments; `{file}` stands for the edited file.
    pub run: Vec<String>,
}

impl AfterEdit {
    /// Where its program is: with a package in one of `folders`, in the project, or on PATH.
    pub fn program(&self, project: &super::Project, folders: &[&Path]) -> Option<PathBuf> {
        let program = self.run.first()?;
        let of_package = |folder: &&Path| {
            ["node_modules/.bin", ".venv/bin"].map(|bin| folder.join(bin).join(program))
        };
        let own = program.contains('/').then(|| project.root.join(program));
        let mut local = folders.iter().flat_map(of_package).chain(own);
        local.find(|path| path.is_file()).or_else(|| project.env.program(program))
    }
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Notify {
    pub desktop: bool,
    /// A program and its arguments; the message is added as the last one.
    pub run: Vec<String>,
}

impl Config {
    pub fn load(root: &Dir) -> Result<Self> {
        root.read(PATH)?.map_or_else(|| Ok(Self::default()), |text| Self::parse(&text.clean()))
    }

    pub fn at_commit(repo: &Repo, commit: Oid) -> Result<Self> {
        let Some(blob) = repo.entry(commit, PATH)? else { return Ok(Self::default()) };
        Self::parse(&repo.text(blob)?.ok_or_else(|| Error::refused(msg::not_utf8(PATH)))?.clean())
    }

    /// The programs that hooks are asked to run, each with its arguments.
    pub fn hook_commands(&self) -> impl Iterator<Item = &Vec<String>> {
        let formatters = self.after_edit.iter().map(|tool| &tool.run);
        formatters.chain([&self.notify.run]).filter(|command| !command.is_empty())
    }

    pub fn parse(text: &str) -> Result<Self> {
        toml_edit::de::from_str(text).map_err(|error| {
            let line = error
                .span()
                .and_then(|span| text.get(..span.start))
                .map_or(1, |before| before.matches('\n').count() + 1);
            let (message, meant) = reworded(error.message().trim());
            Error::refused(format!("{PATH}:{line}: {message}")).hints(meant.map(msg::did_you_mean))
        })
    }
}

/// The parser's complaint, and the name that was probably meant. Of a mistyped name, serde says
/// "unknown field `x`, expected one of `a`, `b`". Its other complaints are passed on as they are.
fn reworded(complaint: &str) -> (String, Option<&str>) {
    let names: Vec<_> = complaint.split('`').skip(1).step_by(2).collect();
    let Some((typed, known)) = names.split_first().filter(|_| complaint.starts_with("unknown"))
    else {
        return (complaint.to_owned(), None);
    };
    let listed = words::join(known.iter().map(|name| format!("`{name}`")), ", ");
    let message = if complaint.starts_with("unknown field") {
        msg::unknown_setting(typed, listed)
    } else {
        msg::unknown_value(typed, listed)
    };
    (message, words::closest(&typed.to_lowercase(), known.iter().copied()))
}
