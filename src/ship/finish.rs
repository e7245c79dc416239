//! Ends a piece of work. Later changes to the source never reopen it.

use crate::{
    base::{Digest, Error, Result},
    evidence::{Evidence, Snapshot},
    memory::{Handoff, Memory},
    messages::{self as msg, Noun},
    project::Project,
    text::secret,
    work::{
        Stage, Work, WorkName, active,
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
}

pub fn finish(project: &Project, work: &Work, force: Option<&str>) -> Result<Finished> {
    // Before the lock, since git may run a hook.
    let content = Snapshot::take(project).map(|snapshot| snapshot.content());
    let person = force.map(|_| project.git().person()).unwrap_or_default();
    let _lock = work.folder.lock(project)?;
    let work = &work.reload(project)?;
    work.require_unfinished()?;
    let evidence = match force {
        None => require_proof(project, work, content)?,
        // A person's word needs no proof; here it only tells whether there was a review.
        Some(_) => {
            content.and_then(|it| Evidence::about(project, Some(work), it)).unwrap_or_default()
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
    let handoff_cleared = clear_handoff(project, work).unwrap_or(false);
    Ok(Finished {
        work: work.name().clone(),
        forced: force.is_some(),
        review: (!is_reviewed).then(review_problem),
        handoff_cleared,
    })
}

fn require_proof(project: &Project, work: &Work, content: Result<Digest>) -> Result<Evidence> {
    work.require_open_gate()?;
    if !work.plan.is_complete() {
        let message = msg::plan_not_complete(work.plan.progress());
        return Err(Error::refused(message).hint(msg::resume_or_skip()));
    }
    let evidence = Evidence::about(project, Some(work), content?)?;
    if evidence.proves_all() {
        return Ok(evidence);
    }
    Err(Error::refused(msg::no_passing_verify()).hint(msg::run_verify()))
}

fn clear_handoff(project: &Project, work: &Work) -> Result<bool> {
    let memory = Memory::locate(project)?;
    let own = Handoff::load(project, &memory)?
        .is_some_and(|handoff| handoff.folder_names().any(|name| name == work.name().as_str()));
    Ok(own && Handoff::clear(project, &memory)?)
}
