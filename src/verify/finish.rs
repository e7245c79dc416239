//! Ends a piece of work. Later changes never reopen it.

use super::evidence::Evidence;
use crate::{
    base::{Error, Result, words},
    memory::{Handoff, Memory},
    project::Project,
    work::{Stage, Work, WorkName, active, log},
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
    let _lock = work.folder.lock(project)?;
    let work = &work.reload(project)?;
    work.require_unfinished()?;
    let evidence = Evidence::current(project, Some(work))
        .or_else(|error| if force.is_some() { Ok(Evidence::default()) } else { Err(error) })?;
    if force.is_none() {
        work.require_open_gate()?;
        if !work.plan.is_complete() {
            return Err(Error::refused(format!("the plan is not complete: {} steps are ticked", work.plan.progress())).hint("run `loop resume`; a step that cannot be done yet takes `loop done --skip \"reason\"`"));
        }
        project.repo()?;
        if !evidence.proves_all() {
            return Err(Error::refused(
                "the source as it stands has no passing verify since the last step was ticked",
            )
            .hint("run `loop verify`"));
        }
    }
    let review = match evidence.review {
        Some(0) => None,
        Some(findings) => Some(format!("the review left {}", words::count(findings, "finding"))),
        None => Some("no review was done on this content".to_owned()),
    };
    let result = force.map_or("done".to_owned(), |reason| {
        format!(
            "{} at {} steps: {}",
            log::FORCED,
            work.plan.progress(),
            crate::base::secret::hide(reason)
        )
    });
    if let Some(review) = review.as_ref().filter(|_| force.is_none()) {
        log::Entry { stage: Stage::Ship, result: review, next: Some(Stage::Finished) }
            .append(project, work)?;
    }
    log::Entry { stage: Stage::Finished, result: &result, next: None }.append(project, work)?;
    active::release(project, work.name())?;
    // The work is finished even where a sandbox keeps us from the handoff.
    let clear = || -> Result<bool> {
        let memory = Memory::locate(project)?;
        let own = Handoff::load(project, &memory)?
            .is_some_and(|handoff| handoff.folder_names().any(|name| name == work.name().as_str()));
        Ok(own && Handoff::clear(project, &memory)?)
    };
    Ok(Finished {
        work: work.name().clone(),
        forced: force.is_some(),
        review,
        handoff_cleared: clear().unwrap_or(false),
    })
}
