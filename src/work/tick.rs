//! Ticks a step once its check has given the expected result.

use super::{
    Doc, Stage, Work,
    check::{self, Outcome, Supervisor},
    drift, log,
    plan::{Check, Expect, FileAction, Step},
};
use crate::{
    base::{Error, Result, Text, words},
    project::Project,
};

pub struct Attempt {
    pub step: Step,
    pub checks: Vec<Outcome>,
    pub ticked: bool,
    pub was_ticked: bool,
    /// The work as it now stands.
    pub work: Work,
}

/// `number` defaults to the next step. With `skip`, the check is not run and the reason is logged.
pub fn done(
    project: &Project,
    work: &Work,
    number: Option<usize>,
    skip: Option<&str>,
    supervisor: &dyn Supervisor,
) -> Result<Attempt> {
    // "The next step" must mean a different one to each of two callers.
    let _turn = number
        .is_none()
        .then(|| project.state().lock(&format!("{}-next", work.name().key())))
        .transpose()?;
    let work = work.reload(project)?;
    work.require_open_gate()?;
    let step = choose(&work, number)?.clone();
    if step.is_done() {
        return Ok(Attempt { step, checks: Vec::new(), ticked: true, was_ticked: true, work });
    }
    work.require_unfinished()?;
    let mut checks = Vec::new();
    for check in step.checks.iter().filter(|_| skip.is_none()) {
        let mut outcome = check::run(project, check, supervisor)?;
        outcome.problem = outcome.problem.or_else(|| unwritten_test(project, &work, &step, check));
        checks.push(outcome);
        if !checks.iter().all(Outcome::passed) {
            return Ok(Attempt { step, checks, ticked: false, was_ticked: false, work });
        }
    }

    let _lock = work.folder.lock(project)?;
    let work = work.reload(project)?;
    work.require_open_gate()?;
    if work
        .plan
        .steps
        .get(step.number - 1)
        .is_none_or(|now| now.text != step.text || now.checks != step.checks)
    {
        return Err(
            Error::refused("the plan changed while the check ran").hint("run `loop resume`")
        );
    }
    if let Some(reason) = skip {
        log_skip(project, &work, &step, reason)?;
    }
    let work = set_boxes(project, &work, &[step.number], true)?;
    Ok(Attempt { step, checks, ticked: true, was_ticked: false, work })
}

/// The caller holds the work's lock.
pub fn log_skip(project: &Project, work: &Work, step: &Step, reason: &str) -> Result<()> {
    let (text, reason) = (words::shorten(&step.text, 80), words::one_line(reason));
    let result = format!(
        "{} {} ({text}): {}",
        log::SKIPPED,
        step.number,
        crate::base::secret::hide(&reason)
    );
    log::Entry { stage: Stage::Implement, result: &result, next: Some(Stage::Implement) }
        .append(project, work)
}

/// A runner also fails when the test that it is given does not exist, which shows nothing.
fn unwritten_test(project: &Project, work: &Work, step: &Step, check: &Check) -> Option<String> {
    let asks_for_a_file =
        ["test ", "[ ", "ls "].iter().any(|start| check.command.starts_with(start));
    let task = Some(&work.plan.tasks[step.task])
        .filter(|_| check.expect == Expect::Fail && !asks_for_a_file);
    let missing = work.plan.missing_files(&project.root, task.into_iter());
    let (_, test) = missing
        .iter()
        .find(|(_, file)| file.action == FileAction::Test && check.command.contains(&file.path))?;
    Some(format!("failed only because {} is not written yet", test.path))
}

fn choose(work: &Work, number: Option<usize>) -> Result<&Step> {
    let steps = &work.plan.steps;
    match number {
        _ if steps.is_empty() => {
            Err(Error::refused(format!("{} has no steps", work.path_of(Doc::Plan))))
        }
        Some(number) => steps.get(number.wrapping_sub(1)).ok_or_else(|| {
            Error::refused(format!("there is no step {number}: the plan has {}", steps.len()))
        }),
        None => work
            .plan
            .next()
            .ok_or_else(|| Error::refused("no step is open").hint("see `loop status`")),
    }
}

/// Ticks or clears boxes, and returns the work as it then stands. The caller holds the work's lock.
pub fn set_boxes(project: &Project, work: &Work, numbers: &[usize], done: bool) -> Result<Work> {
    let document = work.document(Doc::Plan).ok_or_else(|| Error::refused("there is no plan"))?;
    let mut text = document.text.clone();
    let changing: Vec<_> = numbers
        .iter()
        .filter_map(|number| work.plan.steps.get(number - 1))
        .filter(|step| step.is_done() != done)
        .collect();
    changing.iter().for_each(|step| set_box(&mut text, step.line, done));
    let ticked = if done {
        work.plan.progress().done + changing.len()
    } else {
        work.plan.progress().done - changing.len()
    };
    // Logged first: without a log, a fully ticked plan would count as finished.
    if ticked == work.plan.steps.len() && !changing.is_empty() {
        log::Entry {
            stage: Stage::Implement,
            result: "every step ticked",
            next: Some(Stage::Verify),
        }
        .append(project, work)?;
    }
    work.folder.dir.write(&document.file, &text)?;
    drift::record_tick(project, work, ticked);
    work.reload(project)
}

/// Only list and quote markers stand before a step's box, so it is the line's first bracket.
pub fn set_box(text: &mut Text, line: usize, done: bool) {
    let old = text.line(line);
    if let Some((head, (_, tail))) =
        old.split_once('[').and_then(|(head, rest)| Some((head, rest.split_once(']')?)))
    {
        // `[x]: word` would define a link, and the step would be gone.
        let gap = if tail.starts_with(':') { " " } else { "" };
        let new = format!("{head}[{}]{gap}{tail}", if done { 'x' } else { ' ' });
        text.replace_line(line, &new);
    }
}
