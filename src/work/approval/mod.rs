//! Whether a document is approved, and whether it is still what was approved.

pub mod fingerprint;
pub mod hand_typed;
pub mod history;
mod line;
mod stamp;
pub mod write;

pub use line::Line;
pub use stamp::{Format, Stamp};

use super::{Doc, Work};
use crate::{markdown::Damage, project::Project};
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

    pub fn name(self) -> &'static str {
        ["none", "approved", "amended", "stale"][self as usize]
    }
}

#[derive(Debug, Default)]
pub struct Approval {
    pub state: State,
    /// Finishes a sentence that starts with the document's name. Empty when approved.
    pub reason: String,
    /// What was approved: the line's stamp, or the one that a hand-typed line stands for.
    pub basis: Option<Stamp>,
}

/// Judges document `index`. The ones before it are already judged.
pub(super) fn judge(project: &Project, work: &Work, index: usize) -> Approval {
    let document = &work.documents[index];
    let shut = |state, reason: String| Approval { state, reason, basis: None };
    if let Some(error) = &document.unreadable {
        return shut(State::None, format!("cannot be read: {error}"));
    }
    if let Some(Damage::Conflict(line)) = document.outline.damage.last() {
        return shut(State::None, format!("has a merge conflict at line {line}"));
    }
    let Some((line, date)) = document.line.as_ref().and_then(|line| Some((line, line.date?)))
    else {
        hand_typed::forget_if_erased(project, document);
        return shut(State::None, "is not approved".into());
    };
    if project.env.clock.is_future(date) {
        return shut(
            State::None,
            format!("is not approved: {date}, on line {}, is in the future", line.number),
        );
    }
    let number = line.number;
    let basis = match &line.stamp {
        Some(stamp) => stamp.parse().map_err(|fault| match fault {
            BadStamp::Damaged => format!("has damaged fingerprints on line {number}"),
            BadStamp::NewerFormat => format!("was approved with a newer `loop` (line {number})"),
        }),
        None => hand_typed::first_seen(project, work, document, line)
            .map(|seen| seen.stamp)
            .map_err(|error| format!("has a hand-typed approval that cannot be traced: {error}")),
    };
    match basis {
        Ok(basis) => {
            let (state, reason) = compare(&basis, &work.stamp(basis.format, document), line);
            Approval { state, reason, basis: Some(basis) }
        }
        Err(reason) => shut(State::Stale, reason),
    }
}

fn compare(approved: &Stamp, present: &Stamp, line: &Line) -> (State, String) {
    let stale = |reason: String| (State::Stale, format!("is stale: {reason}"));
    let stamped = line.stamp.is_some();
    let covers_line = approved.format != Format::Loop1;
    let reworded = || stale(format!("its approval line (line {}) was changed", line.number));
    if covers_line && approved.line != Some(fingerprint::of_line(line, approved.by.as_deref())) {
        return reworded();
    }
    for doc in Doc::ALL {
        match (approved.earlier.get(&doc), present.earlier.get(&doc)) {
            (Some(_), None) => {
                return stale(format!("{} is gone since it was approved", doc.file()));
            }
            (Some(then), Some(now)) if then != now => {
                return stale(format!("{} changed after it was approved", doc.file()));
            }
            // Beside a hand-typed line, the other document may just have been committed later.
            (None, Some(_)) if stamped => {
                return stale(format!("{} was added after it was approved", doc.file()));
            }
            _ => {}
        }
    }
    if approved.shape != present.shape {
        stale("its tasks, requirements or checks changed after it was approved".into())
    } else if approved.steps.iter().zip(&present.steps).any(|(then, now)| now < then) {
        stale("a task lost a step after it was approved".into())
    } else if approved.text == present.text {
        (State::Approved, String::new())
    } else if stamped && covers_line && !line.beside.is_empty() && present.shape.is_some() {
        // The change may be the words beside the approval, which are no amendment.
        reworded()
    } else if present.shape.is_some() {
        (
            State::Amended,
            "was amended after it was approved; its tasks and checks are the same".into(),
        )
    } else {
        stale("it changed after it was approved".into())
    }
}
