//! The one thing to do next.

use crate::{
    evidence::{self, Verdict, verify::Verified},
    finding::Code,
    messages as msg,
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
    SettleComments,
    Resume,
    Step,
    RepairPlan(String),
    Verify,
    WriteFullCheck,
    FixChecks,
    HoldStill,
    Attest(RequirementId),
    Review,
    Finish,
    /// Finishing comes first, so that the merge leaves no commit over.
    PullRequest,
}

impl Next {
    pub(super) fn approval(project: &Project, work: &Work, doc: Doc) -> Self {
        if work.comments(project).holding(doc).next().is_some() {
            return Self::SettleComments;
        }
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

    pub fn after_finish(project: &Project, work: &Work) -> Self {
        let is_own = project.branch().is_ok_and(|own| work.log.branches().any(|it| it == own));
        // A hint, so history that cannot be read only costs a better one.
        if is_own && !work.is_abandoned() && !work.is_merged(project).unwrap_or(true) {
            Self::PullRequest
        } else {
            Self::NewWork
        }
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
            (Some(work), _) if work.comments(project).open_count() > 0 => Self::SettleComments,
            (Some(work), _) if work.is_finished() && verified.evidence.review == Some(0) => {
                Self::after_finish(project, work)
            }
            (Some(_), _) if verified.evidence.review == Some(0) => Self::Finish,
            (None, _) if verified.evidence.review == Some(0) => Self::PullRequest,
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
            Self::NewWork => f.write_str(msg::new_work()),
            Self::ChooseWork => write!(f, "`loop use NAME`"),
            Self::Approve { doc, path, first } => {
                match first {
                    Some(Preparation::Write) => write!(f, "{}", msg::write_then(path))?,
                    Some(Preparation::FillIn) => write!(f, "{}", msg::fill_in_then(path))?,
                    Some(Preparation::Fix) => write!(f, "{}", msg::fix_then(path))?,
                    None => {}
                }
                write!(f, "{}", msg::person_approves(doc))
            }
            Self::SettleRequirement(id) => {
                write!(f, "{}", msg::person_approves_change(id))
            }
            Self::SettleComments => f.write_str(msg::settle_comments()),
            Self::Resume => write!(f, "`loop resume`"),
            Self::Step => write!(f, "{}", msg::do_the_step()),
            Self::RepairPlan(path) => write!(f, "{}", msg::repair_the_plan(path)),
            Self::Verify => write!(f, "`loop verify`"),
            Self::WriteFullCheck => {
                write!(f, "{}", msg::add_a_full_check())
            }
            Self::FixChecks => write!(f, "{}", msg::fix_then_verify()),
            Self::HoldStill => {
                write!(f, "{}", msg::settle_then_verify())
            }
            Self::Attest(id) => write!(f, "{}", msg::check_or_attest(id)),
            Self::Review => write!(f, "`loop review`"),
            Self::Finish => f.write_str(msg::finish_then_pr()),
            Self::PullRequest => f.write_str(msg::commit_then_pr()),
        }
    }
}

impl serde::Serialize for Next {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
