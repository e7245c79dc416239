//! Ends a piece of work. Later changes to the source never reopen it.

use crate::{
    base::{Error, Result},
    evidence::{Evidence, Snapshot},
    flow::Next,
    memory::Memory,
    messages::{self as msg, Noun},
    project::Project,
    text::secret,
    work::{
        Stage, Work, WorkName,
        active::{self, shelf},
        approval::fingerprint,
        log::{self, Entry, Event},
        word::Said,
    },
};

#[derive(serde::Serialize)]
pub struct Finished {
    pub work: WorkName,
    pub forced: bool,
    /// What is wrong with the review, unless it passed on this content.
    pub review: Option<String>,
    pub handoff_cleared: bool,
    pub next_command: Next,
}

pub fn finish(project: &Project, work: &Work, force: Option<&str>) -> Result<Finished> {
    // Before the lock, since git may run a hook.
    let snapshot = Snapshot::take(project);
    let person = force.map(|_| project.git().person()).unwrap_or_default();
    let _lock = work.folder.lock(project)?;
    let work = &work.reload(project)?;
    work.require_unfinished()?;
    let evidence = match force {
        None => require_proof(project, work, snapshot)?,
        // A person's word needs no proof; here it only tells whether there was a review.
        Some(_) => {
            snapshot.and_then(|it| Evidence::about(project, Some(work), &it)).unwrap_or_default()
        }
    };
    let is_reviewed = evidence.review == Some(0);
    let review_problem = || match evidence.review {
        Some(findings) => msg::review_left(msg::count(findings, Noun::Finding)),
        None => msg::no_review_done().to_owned(),
    };
    let mut entries = Vec::new();
    if let Some(reason) = force {
        let text = || msg::log_forced_finish(work.plan.progress(), secret::hide(reason));
        entries.push(Entry::new(Stage::Finished, text, None).word(&person, Said::ForcedFinish));
    } else {
        if !is_reviewed {
            entries.push(Entry::new(Stage::Ship, review_problem, Stage::Finished));
        }
        let shape = Some(fingerprint::of_shape(&work.plan));
        entries.push(
            Entry::new(Stage::Finished, msg::log_finished, None).of(Event::Finished { shape }),
        );
    }
    log::append(project, work, entries)?;
    active::release(project, work.name())?;
    // The work is finished even where a sandbox keeps us from the handoff.
    let cleared =
        Memory::locate(project).and_then(|it| shelf::clear_work(project, &it, work.name()));
    let handoff_cleared = cleared.unwrap_or(false);
    Ok(Finished {
        work: work.name().clone(),
        forced: force.is_some(),
        review: (!is_reviewed).then(review_problem),
        handoff_cleared,
        next_command: Next::after_finish(project, &work.reload(project)?),
    })
}

fn require_proof(project: &Project, work: &Work, snapshot: Result<Snapshot>) -> Result<Evidence> {
    work.require_open_gate()?;
    work.comments(project).require_none_open()?;
    if !work.plan.is_complete() {
        let message = msg::plan_not_complete(work.plan.progress());
        return Err(Error::refused(message).hint(msg::resume_or_skip()));
    }
    let evidence = Evidence::about(project, Some(work), &snapshot?)?;
    if evidence.proves_all() {
        return Ok(evidence);
    }
    Err(Error::refused(msg::no_passing_verify()).hint(msg::run_verify()))
}
