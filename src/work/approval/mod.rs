//! Whether a document is approved, and whether it is still what was approved.

pub mod fingerprint;
pub mod history;
mod line;
mod stamp;
pub mod write;

pub use line::Line;
pub use stamp::Stamp;

use super::{Doc, Work};
use crate::{markdown::Damage, project::Project};
use serde::Serialize;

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
        return shut(State::None, "is not approved".into());
    };
    if project.env.clock.is_future(date) {
        return shut(
            State::None,
            format!("is not approved: {date}, on line {}, is in the future", line.number),
        );
    }
    let present = Stamp::of(work, document);
    let basis = match &line.stamp {
        Some(stamp) => {
            stamp.parse().map_err(|()| format!("has damaged fingerprints on line {}", line.number))
        }
        None => history::hand_typed(project, work, document)
            .map(|basis| basis.unwrap_or_else(|| present.clone()))
            .map_err(|error| format!("has an approval whose history cannot be read: {error}")),
    };
    match basis {
        Ok(basis) => {
            let (state, reason) = compare(&basis, &present, line.stamp.is_some());
            Approval { state, reason, basis: Some(basis) }
        }
        Err(reason) => shut(State::Stale, reason),
    }
}

fn compare(approved: &Stamp, present: &Stamp, stamped: bool) -> (State, String) {
    let stale = |reason: String| (State::Stale, format!("is stale: {reason}"));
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
    } else if present.shape.is_some() {
        (
            State::Amended,
            "was amended after it was approved; its tasks and checks are the same".into(),
        )
    } else {
        stale("it changed after it was approved".into())
    }
}
