//! The stages that work goes through, and their names in the log.

use super::Doc;
use crate::{
    messages::{self as msg, Lang},
    text::Label,
};
use serde::Serialize;
use std::fmt;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Stage {
    Intent,
    Spec,
    Design,
    Plan,
    Implement,
    Verify,
    Review,
    Ship,
    Finished,
}

impl Stage {
    pub const ALL: [Self; 9] = [
        Self::Intent,
        Self::Spec,
        Self::Design,
        Self::Plan,
        Self::Implement,
        Self::Verify,
        Self::Review,
        Self::Ship,
        Self::Finished,
    ];

    fn label(self) -> Label {
        Label(match self {
            Self::Intent => &["의도", "intent"],
            Self::Spec => &["설계", "spec"],
            Self::Design => &["설계", "design"],
            Self::Plan => &["계획", "plan"],
            Self::Implement => &["구현", "implement"],
            Self::Verify => &["검증", "verify"],
            Self::Review => &["리뷰", "review"],
            Self::Ship => &["출시", "ship"],
            Self::Finished => &["학습", "finished", "learn"],
        })
    }

    /// In the reader's language.
    pub fn title(self) -> &'static str {
        match self {
            Self::Intent => msg::stage_intent(),
            Self::Spec => msg::stage_spec(),
            Self::Design => msg::stage_design(),
            Self::Plan => msg::stage_plan(),
            Self::Implement => msg::stage_implement(),
            Self::Verify => msg::stage_verify(),
            Self::Review => msg::stage_review(),
            Self::Ship => msg::stage_ship(),
            Self::Finished => msg::stage_finished(),
        }
    }

    /// As the log has it.
    pub fn name(self, lang: Lang) -> &'static str {
        self.label().text(lang)
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|stage| stage.label().is(name))
    }
}

impl From<Doc> for Stage {
    fn from(doc: Doc) -> Self {
        match doc {
            Doc::Intent => Self::Intent,
            Doc::Spec => Self::Spec,
            Doc::Design => Self::Design,
            Doc::Plan => Self::Plan,
        }
    }
}

impl fmt::Display for Stage {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.title())
    }
}
