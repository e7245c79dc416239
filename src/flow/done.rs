//! Ticks a step once its check has given the expected result, or on a person's word, or unticks it.

use crate::{
    base::{Error, Result, dir::Lock},
    checks::{self, Problem, Proof, Supervisor},
    evidence::{self, Snapshot, packages, red_green},
    messages as msg,
    project::Project,
    text::words,
    work::{
        Doc, Stage, Work, boxes,
        claim::{CheckId, skip_title},
        log::{self, Entry, Event},
        plan::{Check, Expect, FileAction, Step},
        word::Said,
    },
};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Outcome {
    Ticked,
    /// Its check did not give the expected result.
    Refused,
    WasTicked,
    Skipped,
    Unticked,
    WasOpen,
}

pub struct Attempt {
    pub step: Step,
    pub checks: Vec<Proof>,
    pub outcome: Outcome,
    /// The work as it now stands.
    pub work: Work,
}

impl Attempt {
    fn without_checks(step: Step, outcome: Outcome, work: Work) -> Self {
        Self { step, checks: Vec::new(), outcome, work }
    }
}

/// `number` defaults to the next step.
pub fn done(
    project: &Project,
    work: &Work,
    number: Option<usize>,
    supervisor: &dyn Supervisor,
) -> Result<Attempt> {
    let _turn = number.is_none().then(|| take_turn(project, work)).transpose()?;
    let work = work.reload(project)?;
    work.require_open_gate()?;
    let step = choose(&work, number)?.clone();
    if step.is_done() {
        return Ok(Attempt::without_checks(step, Outcome::WasTicked, work));
    }
    work.require_unfinished()?;
    require_no_open_child(&work, &step)?;
    let mut attempt = check_and_tick(project, work, step, supervisor)?;
    // A parent with a check of its own goes with its last child too, if that check passes.
    while attempt.outcome == Outcome::Ticked
        && let Some(parent) = waiting_parent(&attempt.work, &attempt.step).cloned()
    {
        let outer = check_and_tick(project, attempt.work, parent, supervisor)?;
        attempt.checks.extend(outer.checks);
        attempt.work = outer.work;
        if outer.outcome == Outcome::Refused {
            return Ok(Attempt { step: outer.step, outcome: outer.outcome, ..attempt });
        }
    }
    Ok(attempt)
}

fn check_and_tick(
    project: &Project,
    work: Work,
    step: Step,
    supervisor: &dyn Supervisor,
) -> Result<Attempt> {
    let before = snapshot_for_checkpoint(project, &step);
    let mut checks = Vec::new();
    for check in &step.checks {
        let mut proof = checks::run(project, check, supervisor)?;
        if let Some(problem) = unwritten_test(project, &work, &step, check) {
            proof.discount(problem);
        }
        checks.push(proof);
        if !checks.iter().all(Proof::passed) {
            break;
        }
    }
    let still =
        before.filter(|it| Snapshot::take(project).is_ok_and(|now| now.content() == it.content()));
    still.iter().for_each(|snapshot| evidence::runs::note_proofs(project, snapshot, &checks));
    if !checks.iter().all(Proof::passed) {
        return Ok(Attempt { step, checks, outcome: Outcome::Refused, work });
    }
    let work = {
        let _lock = work.folder.lock(project)?;
        let work = reload_with(project, &work, &step)?;
        log::append(project, &work, red_green::step_passed(project, &work, &step)?)?;
        boxes::set(project, &work, &with_parents(&work, &step), true)?
    };
    if let Some(snapshot) = still.filter(|_| !work.plan.is_complete()) {
        evidence::mark_checkpoint(project, &work, &snapshot);
    }
    Ok(Attempt { step, checks, outcome: Outcome::Ticked, work })
}

fn require_no_open_child(work: &Work, step: &Step) -> Result<()> {
    let is_leaf = |inner: &&Step| work.plan.open_inside(inner).next().is_none();
    match work.plan.open_inside(step).find(is_leaf) {
        Some(child) => Err(Error::refused(msg::step_has_open_child(step.number, child.number))
            .hint(format!("loop done {}", child.number))),
        None => Ok(()),
    }
}

/// The innermost open step around this one, if nothing in it is open.
fn waiting_parent<'a>(work: &'a Work, step: &Step) -> Option<&'a Step> {
    let parent = work.plan.around(step).find(|outer| !outer.is_done())?;
    work.plan.open_inside(parent).next().is_none().then_some(parent)
}

/// The step, and those around it that it ends and that have no check of their own.
fn with_parents(work: &Work, step: &Step) -> Vec<usize> {
    let mut numbers = vec![step.number];
    for parent in work.plan.around(step).filter(|outer| !outer.is_done()) {
        let mut open = work.plan.open_inside(parent);
        if !parent.checks.is_empty() || open.any(|inner| !numbers.contains(&inner.number)) {
            break;
        }
        numbers.push(parent.number);
    }
    numbers
}

/// Ticks a step without doing it. Where it has a check, that is a person's word, which retires the
/// check even if the step is ticked already.
pub fn skip(
    project: &Project,
    work: &Work,
    number: Option<usize>,
    reason: &str,
) -> Result<Attempt> {
    let person = project.git().person();
    let _turn = number.is_none().then(|| take_turn(project, work)).transpose()?;
    let _lock = work.folder.lock(project)?;
    let work = work.reload(project)?;
    work.require_open_gate()?;
    let step = choose(&work, number)?.clone();
    if step.is_done() && (step.checks.is_empty() || work.is_skipped(step.number)) {
        return Ok(Attempt::without_checks(step, Outcome::WasTicked, work));
    }
    work.require_unfinished()?;
    if !step.is_done() {
        require_no_open_child(&work, &step)?;
    }
    let check = (!step.checks.is_empty()).then(|| CheckId::all(&work.plan)[step.number - 1]);
    let entry = match check {
        Some(_) => passed_over(&step, || reason).word(&person, Said::Skipped { check }),
        None => passed_over(&step, || reason),
    };
    log::append(project, &work, [entry])?;
    let work = boxes::set(project, &work, &with_parents(&work, &step), true)?;
    Ok(Attempt::without_checks(step, Outcome::Skipped, work))
}

/// The log's record of a step that was ticked and not done.
pub fn passed_over<'a>(step: &Step, reason: impl Fn() -> &'a str) -> Entry {
    let reason = || crate::text::secret::hide(&words::one_line(reason())).into_owned();
    let text = || msg::log_skipped(step.number, skip_title(step), reason());
    Entry::new(Stage::Implement, text, Stage::Implement).of(Event::PassedOver)
}

/// Clears a step's box and those around it, and ends its skip. Taking back a claim needs no open gate.
pub fn undo(project: &Project, work: &Work, number: usize) -> Result<Attempt> {
    let _lock = work.folder.lock(project)?;
    let work = work.reload(project)?;
    work.require_unfinished()?;
    let step = choose(&work, Some(number))?.clone();
    if work.is_skipped(number) {
        let skips = vec![CheckId::all(&work.plan)[number - 1]];
        let text = || msg::log_skip_taken_back(number, skip_title(&step));
        log::append(
            project,
            &work,
            [Entry::new(Stage::Implement, text, Stage::Implement).of(Event::Undone { skips })],
        )?;
    }
    let outcome = if step.is_done() { Outcome::Unticked } else { Outcome::WasOpen };
    let numbers: Vec<_> = work.plan.around(&step).map(|it| it.number).chain([number]).collect();
    let work = if step.is_done() { boxes::set(project, &work, &numbers, false)? } else { work };
    Ok(Attempt::without_checks(step, outcome, work))
}

/// "The next step" must mean a different one to each of two callers. One waits for as long as the
/// others are getting on.
fn take_turn(project: &Project, work: &Work) -> Result<Lock> {
    let (name, mut seen) = (format!("locks/{}-next", work.name().key()), work.plan.progress());
    loop {
        if let Some(lock) = project.state().dir()?.wait_for_lock(&name)? {
            return Ok(lock);
        }
        let now = work.reload(project)?.plan.progress();
        if std::mem::replace(&mut seen, now) == now {
            return Err(Error::refused(msg::done_is_running()).hint(msg::wait_or_name_a_step()));
        }
    }
}

/// A passed check lets the agent stop mid-plan, if the source is the same before and after it.
/// Without a snapshot the stop hook only asks for `loop verify`.
fn snapshot_for_checkpoint(project: &Project, step: &Step) -> Option<Snapshot> {
    if step.checks.is_empty() {
        return None;
    }
    let snapshot = Snapshot::take(project).ok()?;
    packages::any_has_full_check(project, &snapshot).ok()?.then_some(snapshot)
}

/// The work as it stands after a step's check, if that step is still the one that was checked.
fn reload_with(project: &Project, work: &Work, step: &Step) -> Result<Work> {
    let work = work.reload(project)?;
    work.require_open_gate()?;
    match work.plan.steps.get(step.number - 1) {
        Some(now) if now.text == step.text && now.checks == step.checks => Ok(work),
        _ => Err(Error::refused(msg::plan_changed_while_checking()).hint(msg::run_resume())),
    }
}

/// A runner also fails when the test that it is given does not exist, which shows nothing.
fn unwritten_test(project: &Project, work: &Work, step: &Step, check: &Check) -> Option<Problem> {
    let asks_for_a_file =
        ["test ", "[ ", "ls "].iter().any(|start| check.command.starts_with(start));
    if check.expect != Expect::Fail || asks_for_a_file {
        return None;
    }
    let task = &work.plan.tasks[step.task];
    let missing = work.plan.missing_files(&project.root, std::iter::once(task));
    let (_, test) = missing
        .iter()
        .find(|(_, file)| file.action == FileAction::Test && check.command.contains(&file.path))?;
    Some(Problem::TestNotWritten { path: test.path.clone() })
}

fn choose(work: &Work, number: Option<usize>) -> Result<&Step> {
    let steps = &work.plan.steps;
    match number {
        _ if steps.is_empty() => {
            Err(Error::refused(msg::plan_has_no_steps(work.path_of(Doc::Plan))))
        }
        Some(number) => steps
            .get(number.wrapping_sub(1))
            .ok_or_else(|| Error::refused(msg::no_such_step(number, steps.len()))),
        None => work
            .plan
            .next()
            .ok_or_else(|| Error::refused(msg::no_open_step()).hint(msg::see_status())),
    }
}
