//! The one thing to do next.

use crate::{
    evidence::{self, Verdict, verify::Verified},
    finding::Code,
    project::Project,
    work::{Doc, Work, spec::RequirementId},
};
use std::fmt;

/// What a document needs before a person can approve it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Preparation {
    Write,
    FillIn,
    Fix,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub enum Next {
    #[default]
    NewWork,
    ChooseWork,
    Approve {
        doc: Doc,
        path: String,
        first: Option<Preparation>,
    },
    /// A hand-typed date stands on a changed requirement, whose tasks are still ticked.
    SettleRequirement(RequirementId),
    Resume,
    Step,
    RepairPlan(String),
    Verify,
    WriteFullCheck,
    FixChecks,
    HoldStill,
    Attest(RequirementId),
    Review,
    Ship,
}

impl Next {
    pub(super) fn approval(project: &Project, work: &Work, doc: Doc) -> Self {
        let first = match work.document(doc) {
            None => Some(Preparation::Write),
            Some(document) => {
                let findings = work.content_findings(project, document);
                findings.iter().find(|finding| finding.is_error()).map(|error| {
                    if error.code == Code::Unfilled {
                        Preparation::FillIn
                    } else {
                        Preparation::Fix
                    }
                })
            }
        };
        Self::Approve { doc, path: work.path_of(doc), first }
    }

    /// For a view that does not show the step itself.
    pub fn in_short(self) -> Self {
        if self == Self::Step { Self::Resume } else { self }
    }

    /// A verify that has just run knows more than the files do: what failed, and why.
    pub fn after_verify(project: &Project, work: Option<&Work>, verified: &Verified) -> Self {
        let Some(run) = &verified.evidence.verification else { return Self::Verify };
        let open = run.requirements.iter().find(|(id, verdict)| {
            **verdict == Verdict::Unverified
                && work.is_some_and(|work| evidence::is_due(work, **id))
        });
        match (work, open) {
            _ if !verified.restless.is_empty() => Self::HoldStill,
            _ if run.checks.iter().any(|check| !check.passed()) => Self::FixChecks,
            (Some(work), _) if let Some(doc) = work.waiting() => Self::approval(project, work, doc),
            (Some(work), Some((id, _))) => Self::settle(project, work, *id),
            _ if !run.passed => Self::WriteFullCheck,
            _ if !run.complete => Self::Resume,
            _ if verified.evidence.review == Some(0) => Self::Ship,
            _ => Self::Review,
        }
    }

    /// What a requirement needs that is due, and that nothing has shown.
    pub(super) fn settle(project: &Project, work: &Work, id: RequirementId) -> Self {
        match crate::work::reopen::Reopening::pending(project, work) {
            Ok(changed) if changed.contains(&id) => Self::SettleRequirement(id),
            _ => Self::Attest(id),
        }
    }
}

impl fmt::Display for Next {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::NewWork => write!(f, "`loop new <topic>`"),
            Self::ChooseWork => write!(f, "`loop use NAME`"),
            Self::Approve { doc, path, first } => {
                match first {
                    Some(Preparation::Write) => write!(f, "write {path}, then ")?,
                    Some(Preparation::FillIn) => write!(f, "fill in {path}, then ")?,
                    Some(Preparation::Fix) => write!(f, "fix {path}, then ")?,
                    None => {}
                }
                write!(f, "a person runs `loop approve {doc}`")
            }
            Self::SettleRequirement(id) => {
                write!(
                    f,
                    "{id} changed after its tasks were ticked, so a person runs `loop approve`"
                )
            }
            Self::Resume => write!(f, "`loop resume`"),
            Self::Step => write!(f, "do the step, then run `loop done`"),
            Self::RepairPlan(path) => write!(f, "repair {path}: its steps cannot all be read"),
            Self::Verify => write!(f, "`loop verify`"),
            Self::WriteFullCheck => {
                write!(
                    f,
                    "nothing ran; add to AGENTS.md, under Commands: - Full check: `your command`"
                )
            }
            Self::FixChecks => write!(f, "fix what failed, then `loop verify`"),
            Self::HoldStill => {
                write!(
                    f,
                    "have git ignore what the checks write, or stop editing; then `loop verify`"
                )
            }
            Self::Attest(id) => write!(
                f,
                "give {id} a check, or a person runs `loop verify --attest {id} \"what was seen\"`"
            ),
            Self::Review => write!(f, "`loop review`"),
            Self::Ship => write!(f, "`loop pr`, then `loop finish`"),
        }
    }
}

impl serde::Serialize for Next {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
