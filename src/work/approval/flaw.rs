//! Why a document is not simply approved.

use super::State;
use crate::{base::Error, messages as msg, work::Doc};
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
            Self::Unreadable(error) => msg::document_unreadable(name, error),
            Self::Conflict { line } => msg::document_in_conflict(name, line),
            Self::NotApproved => msg::not_approved(name),
            Self::DatedAhead { date, line } => msg::approved_in_future(name, date, line),
            Self::DamagedStamp { line } => msg::fingerprints_damaged(name, line),
            Self::NewerFormat { line } => msg::approved_by_newer_loop(name, line),
            Self::Untraceable(error) => msg::hand_typed_untraceable(name, error),
            Self::LineChanged { line } => msg::stale_approval_line(name, line),
            Self::EarlierIsGone(doc) => msg::stale_earlier_gone(name, doc.file()),
            Self::EarlierChanged(doc) => msg::stale_earlier_changed(name, doc.file()),
            Self::EarlierWasAdded(doc) => msg::stale_earlier_added(name, doc.file()),
            Self::ShapeChanged => msg::stale_shape(name),
            Self::StepLost => msg::stale_step_lost(name),
            Self::Changed => msg::stale_text(name),
            Self::Amended => msg::amended(name),
        }
    }
}
