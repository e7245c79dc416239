//! One fact in one file.

use crate::{
    base::{SessionId, Text},
    markdown::front_matter::{self, FrontMatter},
    text::{Label, secret, words},
};
use serde::{Deserialize, Serialize};

/// How many of the sessions that counted are remembered.
const SESSIONS_KEPT: usize = 20;
const WHY: Label = Label(&["이유", "Why"]);

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum NoteType {
    User,
    Feedback,
    #[default]
    Project,
    Reference,
}

impl NoteType {
    pub fn name(self) -> &'static str {
        match self {
            Self::User => "user",
            Self::Feedback => "feedback",
            Self::Project => "project",
            Self::Reference => "reference",
        }
    }
}

#[derive(Debug, Clone, Serialize)]
pub struct Note {
    pub file: String,
    pub description: String,
    #[serde(rename = "type")]
    pub kind: NoteType,
    pub hits: u32,
    /// The user said always or never.
    pub always: bool,
    #[serde(skip)]
    pub body: String,
    /// The sessions that have counted towards `hits`.
    #[serde(skip)]
    pub sessions: Vec<SessionId>,
    #[serde(skip)]
    pub text: Text,
}

impl Note {
    pub fn parse(file: &str, text: Text) -> Self {
        let clean = text.clean();
        let matter = FrontMatter::parse(&clean);
        let body = matter.body.trim().to_owned();
        let first_line = || {
            body.lines().next().map(|line| line.trim_start_matches(['#', ' ']).to_owned().into())
        };
        let description = words::one_line(
            &matter
                .get("description")
                .or_else(first_line)
                .or_else(|| matter.get("name"))
                .unwrap_or(file.into()),
        );
        let word = |key: &str| {
            matter
                .get(key)
                .map(|value| value.split(['#', ' ']).next().unwrap_or("").to_ascii_lowercase())
        };
        let kind = word("type")
            .and_then(|name| clap::ValueEnum::from_str(&name, true).ok())
            .unwrap_or_default();
        let hits = word("hits").and_then(|hits| hits.parse().ok()).unwrap_or(1).max(1);
        let always = word("always").is_some_and(|flag| flag == "true");
        let mut sessions =
            Vec::from_iter(matter.get("originSessionId").map(|id| SessionId::new(&id)));
        let counted = matter.get("sessions").unwrap_or_default();
        let origin = sessions.first().copied();
        sessions.extend(
            counted
                .split(' ')
                .filter_map(|id| id.trim_start_matches('s').parse().ok().map(SessionId))
                .filter(|id| Some(*id) != origin),
        );
        Self {
            file: file.to_owned(),
            description,
            kind,
            hits,
            always,
            body,
            sessions,
            text: text.clone(),
        }
    }

    pub(super) fn compose(file: &str, description: &str, body: &str, kind: NoteType) -> Self {
        let (name, quoted) =
            (front_matter::quoted(file.trim_end_matches(".md")), front_matter::quoted(description));
        let body = if body.trim().is_empty() {
            crate::markdown::escape::inline(description)
        } else {
            words::printable(&body.trim().replace("\r\n", "\n")).into_owned()
        };
        let metadata = format!("metadata:\n  type: {}\n  hits: 1", kind.name());
        let text = format!("---\nname: {name}\ndescription: {quoted}\n{metadata}\n---\n\n{body}\n");
        Self::parse(file, text.into())
    }

    /// The file's name without `.md`.
    pub fn name(&self) -> &str {
        self.file.trim_end_matches(".md")
    }

    pub fn is_due(&self) -> bool {
        self.hits >= 2 || self.always
    }

    pub fn holds_secret(&self) -> bool {
        secret::find(self.text.raw()).is_some()
    }

    /// The note as it may be listed: a credential in its description is not repeated.
    pub fn for_display(mut self) -> Self {
        self.description = secret::hide(&self.description).into_owned();
        self
    }

    /// Why the note holds, in one line.
    pub fn reason(&self) -> Option<String> {
        let stated = self
            .body
            .lines()
            .find_map(|line| WHY.value(line))
            .or_else(|| self.body.split("\n\n").next());
        let restates = |reason: &str| {
            reason == self.description
                || reason == crate::markdown::escape::inline(&self.description)
        };
        stated
            .map(words::one_line)
            .filter(|reason| !reason.is_empty() && !restates(reason))
            .map(|reason| words::shorten(&reason, 200).into_owned())
    }

    pub fn property(&self, key: &str) -> Option<String> {
        FrontMatter::parse(&self.text.clean()).get(key).map(Into::into)
    }

    /// Changes one key in place. `value` is YAML.
    pub(super) fn set(&mut self, key: &str, value: &str) {
        front_matter::set(&mut self.text, key, value);
        *self = Self::parse(&self.file, std::mem::take(&mut self.text));
    }

    pub(super) fn remember(&mut self, sessions: impl IntoIterator<Item = SessionId>) {
        let mut all = self.sessions.clone();
        all.extend(sessions.into_iter().filter(|session| !self.sessions.contains(session)));
        if all.len() > self.sessions.len() {
            // The `s` keeps a host that rewrites the YAML from taking a digest for a number.
            let kept = all[all.len().saturating_sub(SESSIONS_KEPT)..]
                .iter()
                .map(|session| format!("s{}", session.0));
            self.set("sessions", &front_matter::quoted(&words::join(kept, " ")));
        }
    }
}
