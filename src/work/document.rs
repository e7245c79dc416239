//! One of the documents that a person approves.

use super::{
    Folder,
    approval::{Approval, Format, Line, fingerprint},
};
use crate::{
    base::{Digest, Error, Expected, Result, Text},
    markdown::Outline,
    messages as msg,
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
    /// For prose. A command takes the name that `Display` gives.
    pub fn title(self) -> &'static str {
        super::Stage::from(self).title()
    }

    pub const ALL: [Self; 4] = [Self::Intent, Self::Spec, Self::Design, Self::Plan];

    pub fn file(self) -> &'static str {
        match self {
            Self::Intent => "intent.md",
            Self::Spec => "spec.md",
            Self::Design => "design.md",
            Self::Plan => "plan.md",
        }
    }

    pub fn name(self) -> &'static str {
        self.file().trim_end_matches(".md")
    }

    pub fn of_file(file: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|doc| doc.file().eq_ignore_ascii_case(file))
    }
}

impl std::str::FromStr for Doc {
    type Err = Expected;

    /// A name in either language, or a path to the file.
    fn from_str(typed: &str) -> Result<Self, Self::Err> {
        let name = crate::text::words::fold(crate::base::paths::file_name(typed));
        let mut names = Self::ALL.into_iter().zip(["의도", "설계", "디자인", "계획"]);
        names
            .find(|(doc, korean)| [doc.name(), doc.file(), korean].contains(&name.as_str()))
            .map(|(doc, _)| doc)
            .ok_or(Expected(msg::expected_a_document))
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
    loop1: OnceCell<Digest>,
    loop2: OnceCell<Digest>,
}

impl Document {
    pub fn new(doc: Doc, folder: &Folder, file: &str, read: Result<Text>) -> Self {
        let (text, unreadable) =
            read.map_or_else(|error| (Text::default(), Some(error)), |text| (text, None));
        Self { unreadable, ..Self::at(doc, &folder.path_of(file), text) }
    }

    /// A text as if it stood at `path`, which is where its links start from.
    pub fn at(doc: Doc, path: &str, text: Text) -> Self {
        let outline = Outline::parse(&text.clean());
        Self {
            doc,
            file: crate::base::paths::file_name(path).to_owned(),
            path: path.to_owned(),
            text,
            line: Line::find(&outline),
            outline,
            unreadable: None,
            approval: Approval::default(),
            loop1: OnceCell::new(),
            loop2: OnceCell::new(),
        }
    }

    /// A text that is in no folder.
    pub fn of_text(doc: Doc, text: Text) -> Self {
        Self::at(doc, doc.file(), text)
    }

    /// Another version of this document: an earlier one, or one that an edit would make.
    pub fn version(&self, text: Text) -> Self {
        Self::at(self.doc, &self.path, text)
    }

    pub fn fingerprint(&self, format: Format) -> Digest {
        *match format {
            Format::Loop1 => self
                .loop1
                .get_or_init(|| fingerprint::loop1::of_text(&self.outline, self.line.as_ref())),
            Format::Loop2 => self.loop2.get_or_init(|| fingerprint::of_text(self)),
        }
    }

    /// The format of the stamp on its approval line, if it has one that can be read.
    pub fn stamp_format(&self) -> Option<Format> {
        self.approval.basis.as_ref().filter(|_| !self.is_hand_typed()).map(|basis| basis.format)
    }

    pub fn dated_line(&self) -> Option<&Line> {
        self.line.as_ref().filter(|line| line.date.is_some())
    }

    pub fn is_hand_typed(&self) -> bool {
        self.dated_line().is_some_and(|line| line.stamp.is_none())
    }
}
