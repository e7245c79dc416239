//! Whether a document is approved, and whether it is still what was approved.

mod approvers;
pub mod fingerprint;
mod flaw;
pub mod hand_typed;
pub mod history;
mod line;
mod stamp;
pub mod write;

pub use flaw::Flaw;
pub use line::Line;
pub use stamp::{Format, Stamp};

use super::{Doc, Document, Work};
use crate::{
    markdown::Damage,
    messages as msg,
    project::Project,
    work::{Kept, log::Log, plan::Reading},
};
use serde::Serialize;
use stamp::BadStamp;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum State {
    #[default]
    None,
    Approved,
    Amended,
    Stale,
}

impl State {
    pub fn is_open(self) -> bool {
        matches!(self, Self::Approved | Self::Amended)
    }

    /// In the reader's language.
    pub fn title(self) -> &'static str {
        match self {
            Self::None => msg::approval_none(),
            Self::Approved => msg::approval_approved(),
            Self::Amended => msg::approval_amended(),
            Self::Stale => msg::approval_stale(),
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::None => "none",
            Self::Approved => "approved",
            Self::Amended => "amended",
            Self::Stale => "stale",
        }
    }
}

#[derive(Debug, Default)]
pub struct Approval {
    pub state: State,
    /// `None` when it is approved as it stands.
    pub flaw: Option<Flaw>,
    /// What was approved: the line's stamp, or the one that a hand-typed line stands for.
    pub basis: Option<Stamp>,
}

impl Approval {
    /// What is wrong, in a sentence that calls the document `name`.
    pub fn explain(&self, name: &str) -> Option<String> {
        self.flaw.as_ref().map(|flaw| flaw.sentence(name))
    }
}

/// How a plan's checks were read when it was approved, so that no other command runs under that.
pub(super) fn reading(plan: &Document, log: &Log) -> Reading {
    match plan.dated_line().map(|line| &line.stamp) {
        None => Reading::Wide,
        // A stamp that cannot be read keeps the gate shut.
        Some(Some(stamp)) => stamp.parse().map_or(Reading::Wide, |stamp: Stamp| stamp.reading),
        Some(None) if log.predates_wide_reading() => Reading::Narrow,
        Some(None) => Reading::Wide,
    }
}

/// Judges document `index`. The ones before it are already judged.
pub(super) fn judge(project: &Project, work: &Work, index: usize, kept: Kept) -> Approval {
    let document = &work.documents[index];
    let (flaw, basis) = match basis(project, work, document, kept) {
        Ok((basis, line)) => {
            (compare(&basis, &work.stamp(basis.format, document), line), Some(basis))
        }
        Err(flaw) => (Some(flaw), None),
    };
    Approval { state: flaw.as_ref().map_or(State::Approved, Flaw::state), flaw, basis }
}

/// What the document's approval line approved.
fn basis<'a>(
    project: &Project,
    work: &Work,
    document: &'a Document,
    kept: Kept,
) -> Result<(Stamp, &'a Line), Flaw> {
    if let Some(error) = &document.unreadable {
        return Err(Flaw::Unreadable(error.clone()));
    }
    if let Some(Damage::Conflict(line)) = document.outline.damage.last() {
        return Err(Flaw::Conflict { line: *line });
    }
    let Some((line, date)) = document.line.as_ref().and_then(|line| Some((line, line.date?)))
    else {
        if kept == Kept::OnDisk {
            hand_typed::forget_if_erased(project, document);
        }
        return Err(Flaw::NotApproved);
    };
    if project.env.clock.is_future(date) {
        return Err(Flaw::DatedAhead { date, line: line.number });
    }
    let stamp = match line.stamp.as_ref().map(|stamp| stamp.parse()) {
        Some(Ok(stamp)) => stamp,
        Some(Err(BadStamp::Damaged)) => return Err(Flaw::DamagedStamp { line: line.number }),
        Some(Err(BadStamp::NewerFormat)) => return Err(Flaw::NewerFormat { line: line.number }),
        // Without its history, a typed date is taken for the text that it stands in.
        None if kept == Kept::InCommit => {
            let line = Some(fingerprint::of_line(line, None));
            Stamp { line, ..work.stamp(Format::Loop2, document) }
        }
        None => {
            hand_typed::first_seen(project, work, document, line).map_err(Flaw::Untraceable)?.stamp
        }
    };
    Ok((stamp, line))
}

fn compare(approved: &Stamp, present: &Stamp, line: &Line) -> Option<Flaw> {
    let (is_stamped, covers_line) = (line.stamp.is_some(), approved.format != Format::Loop1);
    let line_changed = Some(Flaw::LineChanged { line: line.number });
    if covers_line && approved.line != Some(fingerprint::of_line(line, approved.by.as_deref())) {
        return line_changed;
    }
    for doc in Doc::ALL {
        match (approved.earlier.get(&doc), present.earlier.get(&doc)) {
            (Some(_), None) => return Some(Flaw::EarlierIsGone(doc)),
            (Some(then), Some(now)) if then != now => return Some(Flaw::EarlierChanged(doc)),
            // Beside a hand-typed line, the other document may just have been committed later.
            (None, Some(_)) if is_stamped => return Some(Flaw::EarlierWasAdded(doc)),
            _ => {}
        }
    }
    let is_plan = present.shape.is_some();
    if approved.shape != present.shape {
        Some(Flaw::ShapeChanged)
    } else if approved.steps.iter().zip(&present.steps).any(|(then, now)| now < then) {
        Some(Flaw::StepLost)
    } else if approved.text == present.text {
        None
    } else if !is_plan {
        Some(Flaw::Changed)
    } else if is_stamped && covers_line && !line.beside.is_empty() {
        // The change may be the words beside the approval, which are no amendment.
        line_changed
    } else {
        Some(Flaw::Amended)
    }
}
