//! Where a piece of work stands: its stage, its gate and the command that comes next. Every view
//! shows what `position` returns, so that no two can disagree.

pub mod branches;
pub mod done;
mod next;
pub mod overview;
pub mod task;

pub use next::{Next, Preparation};

use crate::{
    base::Result,
    evidence::{self, Evidence, Snapshot, Verdict},
    finding::Finding,
    messages as msg,
    project::Project,
    work::{Doc, Stage, Work, drift},
};
use serde::Serialize;
use std::sync::OnceLock;

#[derive(Debug, Clone, Default, PartialEq)]
pub enum Gate {
    #[default]
    Open,
    /// `reason` is a sentence that names the document.
    Shut { waits_for: Doc, reason: String },
}

impl Gate {
    /// This part of the position needs no look at the tree, and is all that an edit is judged by.
    pub fn of(work: &Work) -> Self {
        match work.waiting().zip(work.shut_reason()) {
            Some((waits_for, reason)) => Self::Shut { waits_for, reason },
            None => Self::Open,
        }
    }

    /// In the reader's language.
    pub fn title(&self) -> &'static str {
        if *self == Self::Open { msg::gate_open() } else { msg::gate_shut() }
    }

    pub fn name(&self) -> &'static str {
        if *self == Self::Open { "open" } else { "shut" }
    }
}

impl Serialize for Gate {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

#[derive(Debug, Clone)]
pub struct Position {
    pub stage: Stage,
    pub gate: Gate,
    pub next: Next,
}

/// The source, looked at when it is first needed and then no more.
#[derive(Default)]
pub struct Tree(OnceLock<Result<Snapshot>>);

impl Tree {
    fn snapshot(&self, project: &Project) -> Result<&Snapshot> {
        self.0.get_or_init(|| Snapshot::take(project)).as_ref().map_err(Clone::clone)
    }
}

pub fn position(project: &Project, work: &Work) -> Position {
    position_in(project, work, &Tree::default())
}

/// The tree is looked at only when every step is ticked, and something was proved before.
pub fn position_in(project: &Project, work: &Work, tree: &Tree) -> Position {
    let (gate, written) = (Gate::of(work), work.written_stage());
    let (stage, next) = match (written, &gate) {
        (Stage::Finished, _) => (written, Next::after_finish(project, work)),
        (_, Gate::Shut { waits_for, .. }) => (written, Next::approval(project, work, *waits_for)),
        (Stage::Implement, _) if work.plan.next().is_some() => (written, Next::Step),
        (Stage::Implement, _) => (written, Next::RepairPlan(work.path_of(Doc::Plan))),
        _ if !project.in_git || !evidence::may_exist(project, work.name()) => {
            (written, Next::Verify)
        }
        // Proof that cannot be read is no proof, and `loop verify` will say what is wrong.
        _ => match tree
            .snapshot(project)
            .and_then(|snapshot| Evidence::about(project, Some(work), snapshot))
        {
            Ok(evidence) => after_the_last_step(project, work, &evidence),
            Err(_) => (written, Next::Verify),
        },
    };
    let is_held =
        (Stage::Verify..=Stage::Ship).contains(&stage) && work.comments(project).open_count() > 0;
    Position { stage, gate, next: if is_held { Next::SettleComments } else { next } }
}

/// What the documents and the ticks give cause to say, and what has happened since the last tick.
pub fn findings(project: &Project, work: &Work) -> Vec<Finding> {
    let mut findings = work.findings(project);
    if work.gate_is_open() && !work.is_finished() {
        findings.extend(drift::since_last_tick(project, work));
    }
    findings
}

fn after_the_last_step(project: &Project, work: &Work, evidence: &Evidence) -> (Stage, Next) {
    match &evidence.verification {
        _ if evidence.proves_all() && evidence.review == Some(0) => (Stage::Ship, Next::Finish),
        _ if evidence.proves_all() => (Stage::Review, Next::Review),
        Some(run) if run.complete && run.checks.iter().all(|check| check.passed()) => {
            let open =
                run.requirements.iter().find(|(_, verdict)| **verdict == Verdict::Unverified);
            (Stage::Verify, open.map_or(Next::Verify, |(id, _)| Next::settle(project, work, *id)))
        }
        _ => (Stage::Verify, Next::Verify),
    }
}
