//! Proves and ticks a whole task at once, as `loop run` and the box do.

use super::done::passed_over;
use crate::{
    base::{Error, Result},
    checks::{self, Supervisor},
    messages as msg,
    project::Project,
    work::{Work, boxes, log, plan::Task},
};

/// What a tick says of the steps after the task's last check.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Unchecked {
    /// A worker says that they are done.
    Claimed,
    /// Nothing shows that they were done, so the log, and with it the pull request, has them as skipped.
    Skipped,
    /// The same, in a file of the task's own, since other clones are doing other tasks.
    SkippedApart,
}

/// The first check that is meant to pass and does not, with the end of its output.
pub fn failing_check(
    project: &Project,
    work: &Work,
    task: &Task,
    supervisor: &dyn Supervisor,
) -> Result<Option<String>> {
    for check in work.lasting_checks(task) {
        let proof = checks::run(project, check, supervisor)?;
        if let Some(problem) = proof.problem() {
            return Ok(Some(format!("{check} {problem}\n{}", proof.tail.join("\n"))));
        }
    }
    Ok(None)
}

/// The task as `now` has it, if a person has not approved something else in its place.
pub fn find_again<'a>(now: &'a Work, then: &Work, task: &Task) -> Result<&'a Task> {
    now.require_open_gate()?;
    let is_same =
        |it: &&Task| it.title == task.title && now.lasting_checks(it) == then.lasting_checks(task);
    now.plan
        .tasks
        .get(task.number - 1)
        .filter(is_same)
        .ok_or_else(|| Error::refused(msg::tasks_changed()))
}

/// Ticks a task whose checks, as `work` has them, have passed.
pub fn tick(project: &Project, work: &Work, task: &Task, unchecked: Unchecked) -> Result<Work> {
    let _lock = work.folder.lock(project)?;
    let now = work.reload(project)?;
    let steps = now.plan.steps_of(find_again(&now, work, task)?);
    let after_last =
        steps.iter().rposition(|step| !step.checks.is_empty()).map_or(0, |last| last + 1);
    let open = steps[after_last..].iter().filter(|step| !step.is_done());
    let skipped = open.map(|step| passed_over(step, msg::run_cannot_check));
    match unchecked {
        Unchecked::Claimed => {}
        Unchecked::Skipped => log::append(project, &now, skipped)?,
        Unchecked::SkippedApart => {
            log::branches::note_task(project, &now, task.number, skipped.collect())?
        }
    }
    let numbers: Vec<_> = steps.iter().map(|step| step.number).collect();
    boxes::set(project, &now.reload(project)?, &numbers, true)
}
