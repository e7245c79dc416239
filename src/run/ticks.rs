//! Only the driver's ticks count. The boxes are noted before a session and put back after it,
//! or at the start of the next run if this one was killed.

use crate::{
    base::{Digest, Result},
    flow::done::passed_over,
    messages as msg,
    project::Project,
    work::{
        Work, boxes, log,
        plan::{Step, Task},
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
    project.state().remove(&name(&work)).map(|()| work)
}

/// Ticks a task that has passed. Nothing shows that the steps after its last check were done, so
/// the log, and with it the pull request, has them as skipped.
pub fn complete(project: &Project, work: &Work, task: &Task) -> Result<Work> {
    let _lock = work.folder.lock(project)?;
    let steps = work.plan.steps_of(task);
    let unproven =
        steps.iter().rposition(|step| !step.checks.is_empty()).map_or(0, |last| last + 1);
    let unchecked = steps[unproven..].iter().filter(|step| !step.is_done());
    log::append(project, work, unchecked.map(|step| passed_over(step, msg::run_cannot_check)))?;
    let numbers: Vec<_> = steps.iter().map(|step| step.number).collect();
    boxes::set(project, &work.reload(project)?, &numbers, true)
}
