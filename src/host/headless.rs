//! A session without a person: what it is started with, and what its output tells.

use crate::{
    base::Expected,
    messages as msg,
    project::session_limits::Narrowing,
    text::{secret, words},
};
use jiff::Timestamp;
use serde::Serialize;
use serde_json::Value;
use std::{
    collections::{HashMap, HashSet},
    fmt,
    path::Path,
};

/// What a reviewer needs in order to see a change.
pub(super) const GIT_READERS: [&str; 4] = ["git diff", "git status", "git log", "git show"];

#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    /// It may edit files and run its checks, and no more.
    Coder,
    /// It may only read.
    Reviewer,
}

/// The prompt is not here: every host gets that on stdin.
pub struct Request<'a> {
    pub role: Role,
    pub checks: &'a [String],
    /// The task deletes or moves a file.
    pub removes_files: bool,
    /// The memory folder, if the session is to write there from another worktree.
    pub memory: Option<&'a Path>,
    pub budget: Option<Usd>,
    /// For a host that writes its usage apart. What it writes there is read as one more event.
    pub usage_file: &'a Path,
    /// The person's own arguments.
    pub extra: &'a [String],
}

impl Request<'_> {
    /// The hosts judge each part of a compound command by itself.
    pub(super) fn parts_of_checks(&self) -> Vec<String> {
        let mut parts = Vec::from_iter(self.checks.iter().flat_map(|it| crate::shell::parts(it)));
        parts.dedup();
        parts
    }
}

#[derive(Default)]
pub struct Launch {
    pub arguments: Vec<String>,
    pub variables: Vec<(&'static str, String)>,
    /// The arguments allow whole programs, which the pre-tool hook must narrow.
    pub narrowing: Option<Narrowing>,
}

impl Launch {
    pub(super) fn with(mut self, arguments: impl IntoIterator<Item = impl ToString>) -> Self {
        self.arguments.extend(arguments.into_iter().map(|it| it.to_string()));
        self
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, PartialOrd, serde::Deserialize)]
pub struct Usd(pub f64);

impl Usd {
    /// Sums of floats have a tail of noise.
    pub fn rounded(self) -> f64 {
        (self.0 * 1e9).round() / 1e9
    }

    /// `None` if no amount is known.
    pub fn total(amounts: impl Iterator<Item = Option<Self>>) -> Option<Self> {
        amounts.flatten().reduce(|sum, amount| Self(sum.0 + amount.0))
    }
}

impl std::str::FromStr for Usd {
    type Err = Expected;

    fn from_str(text: &str) -> Result<Self, Expected> {
        let amount = text.trim().trim_start_matches('$').parse::<f64>().ok();
        amount
            .filter(|it| it.is_finite() && *it > 0.0)
            .map(Self)
            .ok_or(Expected(msg::expected_amount))
    }
}

impl fmt::Display for Usd {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "${:.*}", if self.0 > 0.0 && self.0 < 0.01 { 4 } else { 2 }, self.0)
    }
}

impl Serialize for Usd {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_f64(self.rounded())
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize)]
pub struct Tokens {
    /// Those from a cache too.
    pub input: u64,
    pub output: u64,
}

impl Tokens {
    /// The sums of these JSON pointers. `None` if none of them leads to a count.
    pub(super) fn at(usage: &Value, input: &[&str], output: &[&str]) -> Option<Self> {
        let sum = |places: &[&str]| {
            places.iter().filter_map(|it| usage.pointer(it)?.as_u64()).reduce(u64::saturating_add)
        };
        let (input, output) = (sum(input), sum(output));
        input.or(output).map(|_| Self { input: input.unwrap_or(0), output: output.unwrap_or(0) })
    }

    pub fn total(counts: impl IntoIterator<Item = Option<Self>>) -> Option<Self> {
        counts.into_iter().flatten().reduce(|sum, more| Self {
            input: sum.input.saturating_add(more.input),
            output: sum.output.saturating_add(more.output),
        })
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Cause {
    RateLimit,
    Login,
    /// It has spent what it was given.
    Budget,
    Other,
}

impl Cause {
    pub(super) fn of_status(status: Option<u64>) -> Self {
        match status {
            Some(401) => Self::Login,
            // The second is Anthropic's "overloaded".
            Some(429 | 529) => Self::RateLimit,
            _ => Self::Other,
        }
    }

    /// For a host that has ended with an error and only a line of text.
    pub fn of_last_words(text: &str) -> Self {
        let signs = ["not logged in", "no authentication information", "401 unauthorized"];
        let text = text.to_lowercase();
        if signs.iter().any(|sign| text.contains(sign)) { Self::Login } else { Self::Other }
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct Trouble {
    pub cause: Cause,
    pub said: String,
}

#[derive(Debug, Default)]
pub struct Told {
    /// The last thing that the model said.
    pub answer: Option<String>,
    pub tokens: Option<Tokens>,
    pub cost: Option<Usd>,
    pub denied: Vec<String>,
    pub trouble: Option<Trouble>,
    /// When a rate limit ends.
    pub resets: Option<Timestamp>,
    /// The calls that have not ended, by the host's id.
    pub(super) open_calls: HashMap<String, String>,
    /// The commands that have run, from a host that is silent about those that it has stopped.
    pub(super) ran: Option<HashSet<String>>,
}

impl Told {
    /// Takes for denied those of the session's commands that such a host has said nothing of.
    pub fn note_unreported(&mut self, commands: Vec<String>) {
        let Some(ran) = self.ran.as_ref().filter(|_| self.trouble.is_none()) else { return };
        // Codex makes an edit of a patch that is given to the shell.
        let is_missing = |it: &String| !ran.contains(it) && !it.contains("apply_patch");
        self.denied.extend(commands.into_iter().filter(is_missing));
    }

    pub(super) fn fail(&mut self, cause: Cause, said: &Value) {
        self.trouble = Some(Trouble { cause, said: said.as_str().unwrap_or("").to_owned() });
    }
}

/// How a report names a call: by its command, or else by its tool and file.
pub fn denied_call(tool: &str, subject: Option<&str>) -> String {
    let is_shell = words::among("bash powershell", &tool.to_lowercase());
    let call = match subject {
        Some(command) if is_shell => command.to_owned(),
        Some(subject) => format!("{tool} {subject}"),
        None => tool.to_owned(),
    };
    words::shorten(&words::one_line(&secret::hide_text(&call)), 200).into_owned()
}

pub(super) fn named_call(tool: &Value, input: &Value) -> String {
    let keys = ["command", "file_path", "filePath", "path", "url"];
    denied_call(tool.as_str().unwrap_or(""), keys.iter().find_map(|key| input[key].as_str()))
}
