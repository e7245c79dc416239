//! One of the documents that a person approves.

use super::{
    Folder,
    approval::{Approval, Line, fingerprint},
};
use crate::{
    base::{Digest, Error, Result, Text},
    markdown::Outline,
};
use serde::{Deserialize, Serialize};
use std::{cell::OnceCell, fmt};

/// In the order of approval.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Doc {
    Intent,
    Spec,
    Design,
    Plan,
}

impl Doc {
    pub const ALL: [Self; 4] = [Self::Intent, Self::Spec, Self::Design, Self::Plan];

    pub fn file(self) -> &'static str {
        ["intent.md", "spec.md", "design.md", "plan.md"][self as usize]
    }

    pub fn name(self) -> &'static str {
        self.file().trim_end_matches(".md")
    }

    pub fn of_file(file: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|doc| doc.file().eq_ignore_ascii_case(file))
    }
}

impl std::str::FromStr for Doc {
    type Err = &'static str;

    /// A name in either language, or a path to the file.
    fn from_str(typed: &str) -> Result<Self, Self::Err> {
        let name = crate::base::words::fold(crate::base::paths::file_name(typed));
        let names = Self::ALL.into_iter().zip(["의도", "설계", "디자인", "계획"]);
        names
            .into_iter()
            .find(|(doc, korean)| [doc.name(), doc.file(), korean].contains(&name.as_str()))
            .map(|(doc, _)| doc)
            .ok_or("expected intent, spec, design or plan")
    }
}

impl fmt::Display for Doc {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.name())
    }
}

pub struct Document {
    pub doc: Doc,
    pub file: String,
    /// From the project's root.
    pub path: String,
    pub text: Text,
    pub outline: Outline,
    pub line: Option<Line>,
    pub unreadable: Option<Error>,
    pub approval: Approval,
    fingerprint: OnceCell<Digest>,
}

impl Document {
    pub fn new(doc: Doc, folder: &Folder, file: &str, read: Result<Text>) -> Self {
        let (text, unreadable) =
            read.map_or_else(|error| (Text::default(), Some(error)), |text| (text, None));
        Self {
            file: file.to_owned(),
            path: folder.path_of(file),
            unreadable,
            ..Self::of_text(doc, text)
        }
    }

    /// A version that is not in the folder: an earlier one, or one that an edit would make.
    pub fn of_text(doc: Doc, text: Text) -> Self {
        let outline = Outline::parse(&text.clean());
        let line = Line::find(&outline);
        Self {
            doc,
            file: doc.file().into(),
            path: doc.file().into(),
            text,
            outline,
            line,
            unreadable: None,
            approval: Approval::default(),
            fingerprint: OnceCell::new(),
        }
    }

    pub fn fingerprint(&self) -> Digest {
        *self.fingerprint.get_or_init(|| fingerprint::of_text(&self.outline, self.line.as_ref()))
    }

    pub fn dated_line(&self) -> Option<&Line> {
        self.line.as_ref().filter(|line| line.date.is_some())
    }

    pub fn is_hand_typed(&self) -> bool {
        self.dated_line().is_some_and(|line| line.stamp.is_none())
    }
}
