//! A test that was seen to fail proves something only if it is the same test that then passes.

use super::weakened::is_test_file;
use crate::{
    base::{Digest, Result},
    finding::{Code, Finding},
    messages as msg,
    project::Project,
    work::{
        Stage, Work,
        claim::CheckId,
        log::{Entry, Event},
        plan::{Expect, FileAction, Plan, Step, Task},
    },
};
use std::collections::BTreeMap;

/// The content of each test file, by its path.
type Tests = BTreeMap<String, Digest>;
/// What each red step saw, until its green one has compared it.
type Reds = BTreeMap<String, Tests>;

fn state_name(work: &Work) -> String {
    format!("red/{}", work.name().key())
}

fn is_red(step: &Step) -> bool {
    step.checks.iter().any(|check| check.expect == Expect::Fail)
}

/// The step that first runs the same command and expects a pass or, failing that, any command.
fn green_of<'a>(plan: &'a Plan, red: &Step) -> Option<&'a Step> {
    let later = || plan.steps[red.number..].iter().take_while(|step| step.task == red.task);
    let repeats = |step: &&Step| {
        step.lasting_checks().any(|check| red.checks.iter().any(|it| it.command == check.command))
    };
    later().find(repeats).or_else(|| later().find(|step| step.lasting_checks().next().is_some()))
}

fn tests_of(project: &Project, task: &Task) -> Result<Tests> {
    // Code that has its tests in the same file has to change.
    let is_code_too = |path: &str| {
        !is_test_file(path)
            && task.files.iter().any(|it| it.path == path && it.action != FileAction::Test)
    };
    let mut tests = Tests::new();
    for file in
        task.files.iter().filter(|file| file.action == FileAction::Test && file.is_literal())
    {
        let paths = match project.in_git && project.root.join(&file.path).is_dir() {
            true => project.git().paths(&[
                "ls-files",
                "-zco",
                "--exclude-standard",
                "--",
                &file.path,
            ])?,
            false => vec![file.path.clone()],
        };
        for path in paths.into_iter().filter(|path| !is_code_too(path) && project.root.has(path)) {
            let content = Digest::of(project.root.read_lossy(&path)?.replace("\r\n", "\n"));
            tests.insert(path, content);
        }
    }
    Ok(tests)
}

fn changed<'a>(then: &'a Tests, now: &Tests) -> impl Iterator<Item = &'a String> {
    then.iter().filter(|(path, content)| now.get(*path) != Some(content)).map(|(path, _)| path)
}

fn message(path: &str, task: &Task) -> String {
    msg::test_changed_after_red(path, task.name())
}

/// Called when a step's checks have given their results. Returns what the log must hold.
pub fn step_passed(project: &Project, work: &Work, step: &Step) -> Result<Vec<Entry>> {
    let (plan, task) = (&work.plan, &work.plan.tasks[step.task]);
    let is_its_red =
        |red: &&Step| is_red(red) && green_of(plan, red).is_some_and(|it| it.number == step.number);
    let reds: Vec<_> = plan.steps_of(task).iter().filter(is_its_red).collect();
    if !task.files.iter().any(|file| file.action == FileAction::Test)
        || (reds.is_empty() && !is_red(step))
    {
        return Ok(Vec::new());
    }
    let (now, ids) = (tests_of(project, task)?, CheckId::all(plan));
    let key = |step: &Step| ids[step.number - 1].0.to_string();
    let mut seen: Reds = project.state().try_load(&state_name(work))?.unwrap_or_default();
    // Of several red steps before one green, each may add a test to the same file.
    let then =
        reds.iter().filter_map(|red| seen.remove(&key(red))).fold(Tests::new(), |_, last| last);
    if is_red(step) {
        seen.insert(key(step), now.clone());
    }
    project.state().save(&state_name(work), &seen)?;
    let entry = |path: &String| {
        Entry::new(Stage::Implement, || message(path, task), Stage::Implement)
            .of(Event::TestChanged { path: path.clone() })
    };
    Ok(changed(&then, &now).map(entry).collect())
}

pub fn findings(project: &Project, work: &Work) -> Result<Vec<Finding>> {
    let finding =
        |path: &str, message: String| Finding::warning(Code::TestChanged, path, message).at(1);
    let mut findings = Vec::new();
    for record in &work.log.records {
        if let Event::TestChanged { path } = &record.event {
            findings.push(finding(path, record.text.clone()));
        }
    }
    // A green step that was ticked without `loop done` has compared nothing.
    let seen: Reds = project.state().try_load(&state_name(work))?.unwrap_or_default();
    let ids = if seen.is_empty() { Vec::new() } else { CheckId::all(&work.plan) };
    for (red, id) in work.plan.steps.iter().zip(ids) {
        if let Some(then) = seen.get(&id.0.to_string())
            && red.is_done()
            && green_of(&work.plan, red).is_some_and(Step::is_done)
        {
            let task = &work.plan.tasks[red.task];
            findings.extend(
                changed(then, &tests_of(project, task)?)
                    .map(|path| finding(path, message(path, task))),
            );
        }
    }
    findings.dedup();
    Ok(findings)
}
