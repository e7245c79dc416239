//! Why a document is not simply approved.

use super::State;
use crate::{base::Error, work::Doc};
use jiff::civil::Date;

#[derive(Debug, Clone)]
pub enum Flaw {
    Unreadable(Error),
    Conflict {
        line: usize,
    },
    NotApproved,
    DatedAhead {
        date: Date,
        line: usize,
    },
    DamagedStamp {
        line: usize,
    },
    NewerFormat {
        line: usize,
    },
    /// What a hand-typed date was typed for cannot be found out.
    Untraceable(Error),
    LineChanged {
        line: usize,
    },
    EarlierIsGone(Doc),
    EarlierChanged(Doc),
    EarlierWasAdded(Doc),
    ShapeChanged,
    StepLost,
    Changed,
    Amended,
}

impl Flaw {
    pub fn state(&self) -> State {
        match self {
            Self::Unreadable(_)
            | Self::Conflict { .. }
            | Self::NotApproved
            | Self::DatedAhead { .. } => State::None,
            Self::Amended => State::Amended,
            _ => State::Stale,
        }
    }

    /// `name` is what the sentence calls the document.
    pub fn sentence(&self, name: &str) -> String {
        match self {
            Self::Unreadable(error) => format!("{name} cannot be read: {error}"),
            Self::Conflict { line } => format!("{name} has a merge conflict at line {line}"),
            Self::NotApproved => format!("{name} is not approved"),
            Self::DatedAhead { date, line } => {
                format!("{name} is not approved: {date}, on line {line}, is in the future")
            }
            Self::DamagedStamp { line } => {
                format!("{name} has damaged fingerprints on line {line}")
            }
            Self::NewerFormat { line } => {
                format!("{name} was approved with a newer `loop` (line {line})")
            }
            Self::Untraceable(error) => {
                format!("{name} has a hand-typed approval that cannot be traced: {error}")
            }
            Self::LineChanged { line } => {
                format!("{name} is stale: its approval line (line {line}) was changed")
            }
            Self::EarlierIsGone(doc) => {
                format!("{name} is stale: {} is gone since it was approved", doc.file())
            }
            Self::EarlierChanged(doc) => {
                format!("{name} is stale: {} changed after it was approved", doc.file())
            }
            Self::EarlierWasAdded(doc) => {
                format!("{name} is stale: {} was added after it was approved", doc.file())
            }
            Self::ShapeChanged => format!(
                "{name} is stale: its tasks, requirements or checks changed after it was approved"
            ),
            Self::StepLost => format!("{name} is stale: a task lost a step after it was approved"),
            Self::Changed => format!("{name} is stale: it changed after it was approved"),
            Self::Amended => format!(
                "{name} was amended after it was approved; its tasks and checks are the same"
            ),
        }
    }
}
