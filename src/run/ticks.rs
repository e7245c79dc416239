//! Only the driver's ticks count. The boxes are noted before a session and put back after it,
//! or after a kill.

use crate::{
    base::{Digest, Result},
    project::Project,
    work::{Work, boxes, plan::Step},
};
use std::collections::HashSet;

fn name(work: &Work) -> String {
    format!("run/ticks-{}", work.name().key())
}

/// Names a step even after another task has gained one.
fn key(work: &Work, step: &Step) -> Digest {
    Digest::of(format!("{} {}", step.task, step.number - work.plan.tasks[step.task].steps.start))
}

pub fn remember(project: &Project, work: &Work) -> Result<()> {
    project.state().save(
        &name(work),
        &work
            .plan
            .steps
            .iter()
            .filter(|step| step.is_done())
            .map(|step| key(work, step))
            .collect::<Vec<_>>(),
    )
}

pub fn restore(project: &Project, work: &Work) -> Result<Work> {
    let _lock = work.folder.lock(project)?;
    let work = work.reload(project)?;
    let Some(before) = project.state().try_load::<HashSet<Digest>>(&name(&work))? else {
        return Ok(work);
    };
    let added: Vec<_> = work
        .plan
        .steps
        .iter()
        .filter(|step| step.is_done() && !before.contains(&key(&work, step)))
        .map(|step| step.number)
        .collect();
    let work = if added.is_empty() { work } else { boxes::set(project, &work, &added, false)? };
    forget(project, &work).map(|()| work)
}

/// The boxes stand as they are.
pub fn forget(project: &Project, work: &Work) -> Result<()> {
    project.state().remove(&name(work))
}
