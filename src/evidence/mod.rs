//! What has been proved or vouched for, and of which content. A source edit or a changed check ends it.

pub mod base;
mod own_change;
pub mod packages;
pub mod red_green;
pub mod runs;
mod snapshot;
mod touched;
mod verdict;
pub mod verify;
pub mod weakened;

pub use own_change::Present;
pub use snapshot::{Snapshot, source_filter};
pub use touched::{Since, changed_at};
pub use verdict::{Verdict, Verification, is_due};

use crate::{
    base::{Digest, Result},
    checks::Proof,
    project::Project,
    work::{
        Doc, Work, WorkName,
        approval::{Format, fingerprint},
        log::Record,
        reopen::Reopening,
        spec::RequirementId,
        word::{Said, Seen},
    },
};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// One content of the source, under one full check and, for a piece of work, one spec and plan.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Subject(pub Digest);

impl Subject {
    pub fn new(project: &Project, work: Option<&Work>, content: Digest) -> Result<Self> {
        let documents = work.map(Self::documents);
        let commands = packages::commands_of(project, "")?.join("\0");
        Ok(Self(Digest::of(format!("{content} {} {commands}", documents.unwrap_or_default()))))
    }

    fn documents(work: &Work) -> String {
        let spec = work.document(Doc::Spec).map(|spec| spec.fingerprint(Format::Loop2));
        format!("{} {}", fingerprint::of_shape(&work.plan), spec.unwrap_or_default())
    }
}

/// One run of `loop verify`.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Run {
    /// The full checks, which come first in `proofs`.
    full_checks: usize,
    proofs: Vec<Proof>,
    /// Every step was ticked when it ran.
    was_complete: bool,
}

/// What this worktree remembers of one subject. It is made again wherever it is needed.
#[derive(Debug, Default, Serialize, Deserialize)]
struct Kept {
    subject: Subject,
    run: Option<Run>,
    /// Mid-plan: a step's check gave its expected result, or a handoff says where the work stands.
    checkpoint: bool,
    /// The findings of the review of a small change, which has no log to hold them.
    review: Option<usize>,
}

fn state_name(work: Option<&WorkName>) -> String {
    work.map_or("proof/change".into(), |work| format!("proof/{}", work.key()))
}

impl Kept {
    /// Adds to what is kept of a subject, and drops what was about another.
    fn update(
        project: &Project,
        work: Option<&Work>,
        subject: Subject,
        add: impl FnOnce(&mut Self),
    ) -> Result<()> {
        project.state().update(&state_name(work.map(Work::name)), |kept: &mut Self| {
            if kept.subject != subject {
                *kept = Self { subject, ..Self::default() };
            }
            add(kept)
        })
    }
}

/// Whether anything was ever proved of this work here. If not, the tree need not be looked at.
pub fn may_exist(project: &Project, work: &WorkName) -> bool {
    project.state().has(&state_name(Some(work)))
}

/// A person's or the evaluator's word that a requirement holds.
#[derive(Debug, Clone)]
pub struct Attestation {
    pub seen: String,
    pub record: Record,
}

/// All the proof and every word that hold for one subject.
#[derive(Debug, Default)]
pub struct Evidence {
    /// `None` if `loop verify` has not run on it.
    pub verification: Option<Verification>,
    pub attested: BTreeMap<RequirementId, Attestation>,
    /// How many findings its review had.
    pub review: Option<usize>,
    pub reviewer: Option<String>,
    pub checkpoint: bool,
}

impl Evidence {
    pub fn current(project: &Project, work: Option<&Work>) -> Result<Self> {
        Self::about(project, work, &Snapshot::take(project)?)
    }

    pub fn about(project: &Project, work: Option<&Work>, snapshot: &Snapshot) -> Result<Self> {
        let subject = Subject::new(project, work, snapshot.content())?;
        let kept = project.state().load::<Kept>(&state_name(work.map(Work::name)));
        let kept = kept.filter(|kept| kept.subject == subject).unwrap_or_default();
        let present = work.map(|work| Present::new(project, work, snapshot, subject));
        Self::of(project, work, &|seen| present.as_ref().map_or(Ok(false), |it| it.is(seen)), kept)
    }

    /// `holds` says whether a word was given for the source as it stands.
    fn of(
        project: &Project,
        work: Option<&Work>,
        holds: &dyn Fn(&Seen) -> Result<bool>,
        kept: Kept,
    ) -> Result<Self> {
        // The words in it decide which checks are owed.
        if let Some(error) = work.and_then(|work| work.log.unreadable.clone()) {
            return Err(error);
        }
        let mut evidence =
            Self { review: kept.review, checkpoint: kept.checkpoint, ..Self::default() };
        for (said, record) in work.iter().flat_map(|work| work.log.words()) {
            match said {
                Said::Attested { id, seen: Some(seen) } if holds(seen)? => {
                    let seen = record.text.split_once(": ").map_or("", |(_, seen)| seen).to_owned();
                    evidence.attested.insert(*id, Attestation { seen, record: record.clone() });
                }
                Said::Reviewed { seen, findings } if holds(seen)? => {
                    evidence.review = Some(*findings);
                    evidence.reviewer = record.word().and_then(|word| word.by.clone());
                }
                _ => {}
            }
        }
        if let Some(run) = kept.run {
            let outdated =
                work.map(|work| Reopening::pending(project, work)).transpose()?.unwrap_or_default();
            evidence.verification =
                Some(Verification::new(work, run, &evidence.attested, &outdated));
        }
        Ok(evidence)
    }

    pub fn verdict_of(&self, id: RequirementId) -> Verdict {
        // A word needs no proof, which another clone has yet to make.
        let unproved =
            if self.attested.contains_key(&id) { Verdict::Attested } else { Verdict::Unverified };
        self.verification
            .as_ref()
            .and_then(|it| it.requirements.get(&id).copied())
            .unwrap_or(unproved)
    }

    pub fn passed(&self) -> bool {
        self.verification.as_ref().is_some_and(|verification| verification.passed)
    }

    /// Every step is ticked, and a verify since then has passed.
    pub fn proves_all(&self) -> bool {
        self.verification.as_ref().is_some_and(|it| it.passed && it.complete)
    }
}

/// Lets the agent stop mid-plan on this content. Without it the stop hook only asks once more,
/// so a failure is dropped.
pub fn mark_checkpoint(project: &Project, work: &Work, snapshot: &Snapshot) {
    let _ = Subject::new(project, Some(work), snapshot.content()).and_then(|subject| {
        Kept::update(project, Some(work), subject, |kept| kept.checkpoint = true)
    });
}

/// A handoff says where the work stands, so the agent may stop on the source as it is.
pub fn mark_stopping_place(project: &Project, work: &Work) {
    // As in `mark_checkpoint`.
    if let Ok(snapshot) = Snapshot::take(project) {
        mark_checkpoint(project, work, &snapshot);
    }
}

pub fn keep_review_of_small_change(
    project: &Project,
    subject: Subject,
    findings: usize,
) -> Result<()> {
    Kept::update(project, None, subject, |kept| kept.review = Some(findings))
}
