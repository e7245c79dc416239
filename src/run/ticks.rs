//! Only the driver's ticks count. The boxes are noted before a session and put back after it,
//! or at the start of the next run if this one was killed.

use crate::{
    base::{Digest, Result},
    project::Project,
    work::{
        Work,
        plan::{Step, Task},
        tick,
    },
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
    let Some(before) = project.state().load::<HashSet<Digest>>(&name(&work)) else {
        return Ok(work);
    };
    let added: Vec<_> = work
        .plan
        .steps
        .iter()
        .filter(|step| step.is_done() && !before.contains(&key(&work, step)))
        .map(|step| step.number)
        .collect();
    let work =
        if added.is_empty() { work } else { tick::set_boxes(project, &work, &added, false)? };
    project.state().dir()?.remove(&format!("{}.json", name(&work))).map(|()| work)
}

pub fn complete(project: &Project, work: &Work, task: &Task) -> Result<Work> {
    let _lock = work.folder.lock(project)?;
    tick::set_boxes(
        project,
        &work.reload(project)?,
        &work.plan.steps_of(task).iter().map(|step| step.number).collect::<Vec<_>>(),
        true,
    )
}
