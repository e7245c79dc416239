//! What has been shown, and of which content. A source edit or a changed check ends it.

use super::content;
use crate::{
    base::{Digest, Result},
    project::{Project, agents_md::AgentsMd},
    work::{Stage, Work, approval::fingerprint, check::Outcome, spec::RequirementId},
};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Met,
    Unmet,
    Unverified,
    Attested,
}

impl Verdict {
    pub fn name(self) -> &'static str {
        ["met", "unmet", "unverified", "attested"][self as usize]
    }
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Verification {
    pub passed: bool,
    pub requirements: BTreeMap<RequirementId, Verdict>,
    pub checks: Vec<Outcome>,
    /// Every step was ticked when it ran.
    pub complete: bool,
}

/// All that is known of one content under one set of checks.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Evidence {
    subject: Digest,
    pub verification: Option<Verification>,
    /// What a person or the evaluator saw.
    pub attested: BTreeMap<RequirementId, String>,
    /// How many findings the review had.
    pub review: Option<usize>,
    /// Mid-plan: a step's check gave its expected result, or the handoff says what blocks the work.
    pub checkpoint: bool,
}

fn name(work: Option<&Work>) -> String {
    work.map_or("evidence/change".into(), |work| format!("evidence/{}", work.name().key()))
}

fn subject(project: &Project, work: Option<&Work>, content: Digest) -> Result<Digest> {
    let documents = work.map(|work| {
        (
            fingerprint::of_shape(&work.plan),
            work.document(crate::work::Doc::Spec).map(|spec| spec.fingerprint()),
        )
    });
    Ok(Digest::of(format!(
        "{content} {:?} {documents:?}",
        AgentsMd::load(&project.root)?.full_check()
    )))
}

impl Evidence {
    pub fn about(project: &Project, work: Option<&Work>, content: Digest) -> Result<Self> {
        let subject = subject(project, work, content)?;
        Ok(project
            .state()
            .load::<Self>(&name(work))
            .filter(|evidence| evidence.subject == subject)
            .unwrap_or_default())
    }

    /// The evidence for the source as it stands. With none recorded, the tree is not scanned.
    pub fn current(project: &Project, work: Option<&Work>) -> Result<Self> {
        if project.state().load::<Self>(&name(work)).is_none() {
            Ok(Self::default())
        } else {
            Self::about(project, work, content::now(project)?)
        }
    }

    /// Adds to the evidence for the source as it stands, and drops what was about other content.
    pub fn record<T>(
        project: &Project,
        work: Option<&Work>,
        add: impl FnOnce(&mut Self) -> T,
    ) -> Result<T> {
        Self::record_about(project, work, content::now(project)?, add)
    }

    pub fn record_about<T>(
        project: &Project,
        work: Option<&Work>,
        content: Digest,
        add: impl FnOnce(&mut Self) -> T,
    ) -> Result<T> {
        let subject = subject(project, work, content)?;
        project.state().update(&name(work), |evidence: &mut Self| {
            if evidence.subject != subject {
                *evidence = Self { subject, ..Self::default() };
            }
            add(evidence)
        })
    }

    /// Best effort: without it the stop hook only asks once more.
    pub fn mark_checkpoint(project: &Project, work: Option<&Work>) {
        if AgentsMd::load(&project.root).is_ok_and(|agents| !agents.full_check().is_empty()) {
            let _ = Self::record(project, work, |evidence| evidence.checkpoint = true);
        }
    }

    pub fn passed(&self) -> bool {
        self.verification.as_ref().is_some_and(|verification| verification.passed)
    }

    pub fn proves_all(&self) -> bool {
        self.verification
            .as_ref()
            .is_some_and(|verification| verification.passed && verification.complete)
    }
}

/// The stage, given whether the evidence still holds.
pub fn stage(project: &Project, work: &Work) -> Stage {
    if !(Stage::Verify..=Stage::Ship).contains(&work.stage()) {
        return work.stage();
    }
    match Evidence::current(project, Some(work)) {
        Ok(evidence) if evidence.proves_all() && evidence.review == Some(0) => Stage::Ship,
        Ok(evidence) if evidence.proves_all() => Stage::Review,
        _ => Stage::Verify,
    }
}
