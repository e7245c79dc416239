//! The stages that work goes through, and their names in the log.

use super::Doc;
use crate::{messages::Lang, text::Label};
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

const NAMES: [(Stage, Label); 9] = [
    (Stage::Intent, Label(&["의도", "intent"])),
    (Stage::Spec, Label(&["설계", "spec"])),
    (Stage::Design, Label(&["설계", "design"])),
    (Stage::Plan, Label(&["계획", "plan"])),
    (Stage::Implement, Label(&["구현", "implement"])),
    (Stage::Verify, Label(&["검증", "verify"])),
    (Stage::Review, Label(&["리뷰", "review"])),
    (Stage::Ship, Label(&["출시", "ship"])),
    (Stage::Finished, Label(&["학습", "finished", "learn"])),
];

impl Stage {
    pub fn all() -> impl Iterator<Item = Self> {
        NAMES.iter().map(|(stage, _)| *stage)
    }

    pub fn name(self, lang: Lang) -> &'static str {
        NAMES[self as usize].1.text(lang)
    }

    pub fn named(name: &str) -> Option<Self> {
        NAMES.iter().find(|(_, label)| label.is(name)).map(|(stage, _)| *stage)
    }
}

impl From<Doc> for Stage {
    fn from(doc: Doc) -> Self {
        NAMES[doc as usize].0
    }
}

impl fmt::Display for Stage {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.name(Lang::En))
    }
}
