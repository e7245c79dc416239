//! One item of the board, as its file says it.

use crate::base::Digest;
use crate::{
    base::{Error, Expected, Result, Text},
    markdown::front_matter::{self, FrontMatter},
    messages as msg,
    text::{secret, words},
};
use jiff::Timestamp;
use serde::Serialize;
use std::{fmt, str::FromStr};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct ItemId(u32);

impl ItemId {
    pub(super) fn of_file(name: &str) -> Option<Self> {
        name.strip_suffix(".md")?.parse().ok().filter(|id: &Self| id.file() == name)
    }

    pub(super) fn file(self) -> String {
        format!("{self}.md")
    }

    pub(super) fn next(self) -> Self {
        Self(self.0.saturating_add(1))
    }
}

impl FromStr for ItemId {
    type Err = Expected;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.trim()
            .trim_start_matches('#')
            .parse()
            .map(Self)
            .map_err(|_| Expected(msg::expected_item_id))
    }
}

impl fmt::Display for ItemId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl Serialize for ItemId {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum State {
    Open,
    Claimed,
    Done,
    Failed,
    /// Its task is no longer in the plan.
    Retired,
}

impl State {
    pub const ALL: [Self; 5] = [Self::Open, Self::Claimed, Self::Done, Self::Failed, Self::Retired];

    /// In the reader's language.
    pub fn title(self) -> &'static str {
        match self {
            Self::Open => msg::item_open(),
            Self::Claimed => msg::item_claimed(),
            Self::Done => msg::item_done(),
            Self::Failed => msg::item_failed(),
            Self::Retired => msg::item_retired(),
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Open => "open",
            Self::Claimed => "claimed",
            Self::Done => "done",
            Self::Failed => "failed",
            Self::Retired => "retired",
        }
    }

    pub fn is_finished(self) -> bool {
        matches!(self, Self::Done | Self::Failed | Self::Retired)
    }
}

#[derive(Debug, Clone, Serialize)]
pub struct Item {
    pub id: ItemId,
    pub title: String,
    pub run: String,
    pub state: State,
    pub role: String,
    pub after: Vec<ItemId>,
    /// The first item of its thread.
    pub thread: Option<ItemId>,
    /// The number of its task in the run's plan.
    pub task: Option<usize>,
    /// What that task asked for when the item was posted.
    #[serde(skip)]
    pub version: Option<Digest>,
    pub worker: String,
    pub result: String,
    pub learned: String,
    #[serde(skip)]
    pub since: Option<Timestamp>,
    #[serde(skip)]
    pub(super) text: Text,
}

impl Item {
    pub(super) fn parse(id: ItemId, text: Text) -> Result<Self> {
        let clean = text.clean();
        let matter = FrontMatter::parse(&clean);
        let field = |key: &str| {
            matter
                .get(key)
                .map(|value| secret::hide(&words::one_line(&value)).into_owned())
                .unwrap_or_default()
        };
        let unclear = |key: &str| Error::refused(msg::item_damaged(id, key));
        let (after, state) = (field("after"), field("state").to_lowercase());
        let after = after
            .split([' ', ',', '[', ']'])
            .filter(|id| !id.is_empty())
            .map(|id| id.parse().map_err(|_| unclear("after")))
            .collect::<Result<_>>()?;
        Ok(Self {
            id,
            title: field("title"),
            run: field("run"),
            state: State::ALL
                .into_iter()
                .find(|known| known.name() == state)
                .ok_or_else(|| unclear("state"))?,
            role: field("role").to_lowercase(),
            after,
            thread: field("thread").parse().ok(),
            task: field("task").parse().ok(),
            version: field("version").parse().ok(),
            worker: field("worker"),
            result: field("result"),
            learned: field("learned"),
            since: field("since").parse().ok(),
            text: text.clone(),
        })
    }

    pub(super) fn blank(id: ItemId) -> Result<Self> {
        Self::parse(id, "---\nstate: open\n---\n".into())
    }

    /// The item with these keys changed in place. An empty value adds no key.
    pub(super) fn with(mut self, fields: &[(&str, &str)]) -> Result<Self> {
        for (key, value) in fields {
            crate::memory::refuse_secret(value, msg::an_item())?;
            if !value.is_empty() || FrontMatter::parse(&self.text.clean()).get(key).is_some() {
                front_matter::set(
                    &mut self.text,
                    key,
                    &front_matter::quoted(&words::one_line(&words::nfc(value))),
                );
            }
        }
        Self::parse(self.id, self.text)
    }

    pub fn is_review(&self) -> bool {
        ["review", "evaluat", "리뷰", "검토"].iter().any(|word| self.role.contains(word))
    }

    pub fn is_held_by(&self, worker: &str) -> bool {
        words::fold(&self.worker) == words::fold(worker)
    }
}
