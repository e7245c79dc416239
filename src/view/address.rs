//! The page's addresses. All are relative, so each request carries the token that the path starts with.

use crate::work::{Doc, WorkName};
use percent_encoding::{NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Tab {
    Document(Doc),
    Research,
    Requirements,
    Comments,
    Log,
}

impl Tab {
    pub fn name(self) -> &'static str {
        match self {
            Self::Document(doc) => doc.name(),
            Self::Research => "research",
            Self::Requirements => "requirements",
            Self::Comments => "comments",
            Self::Log => "log",
        }
    }

    pub fn named(name: &str) -> Option<Self> {
        let others = [Self::Research, Self::Requirements, Self::Comments, Self::Log];
        Doc::ALL.map(Self::Document).into_iter().chain(others).find(|tab| tab.name() == name)
    }
}

/// What follows the `?`.
#[derive(Debug, Clone, Default)]
pub struct Query(Vec<(String, String)>);

impl Query {
    pub fn parse(text: &str) -> Self {
        let decoded = |text: &str| {
            percent_decode_str(&text.replace('+', " ")).decode_utf8_lossy().into_owned()
        };
        let pairs = text.split('&').filter_map(|pair| pair.split_once('='));
        Self(pairs.map(|(key, value)| (decoded(key), decoded(value))).collect())
    }

    pub fn of_work(work: &WorkName, tab: Option<Tab>) -> Self {
        let query = Self::default().with("work", work.as_str());
        tab.into_iter().fold(query, |query, tab| query.with("tab", tab.name()))
    }

    pub fn get(&self, key: &str) -> Option<&str> {
        self.0.iter().find(|(name, _)| name == key).map(|(_, value)| value.as_str())
    }

    pub fn with(mut self, key: &str, value: impl ToString) -> Self {
        self.0.retain(|(name, _)| name != key);
        self.0.push((key.to_owned(), value.to_string()));
        self
    }

    pub fn work(&self) -> Option<WorkName> {
        self.get("work").map(WorkName::new)
    }

    pub fn tab(&self) -> Option<Tab> {
        Tab::named(self.get("tab")?)
    }

    /// `route` is empty for the page itself.
    pub fn at(&self, route: &str) -> String {
        const KEPT: &percent_encoding::AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.');
        let pair = |(key, value): &(String, String)| {
            format!("{}={}", utf8_percent_encode(key, KEPT), utf8_percent_encode(value, KEPT))
        };
        format!("./{route}?{}", crate::text::words::join(self.0.iter().map(pair), "&"))
    }
}
