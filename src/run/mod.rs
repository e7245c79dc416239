//! Works through an approved plan unattended: one fresh session a task. Whatever the agent says
//! or ticks, a task is judged by its files and its checks.

mod authorship;
pub mod board;
mod changed;
mod commit;
mod job;
mod limits;
mod outcome;
mod place;
mod preview;
pub mod recover;
mod review;
mod schedule;
mod session;
mod start;
mod ticks;

pub use outcome::{Outcome, TaskReport, TaskState};
pub use preview::Preview;

use crate::{
    base::{Error, Result, dir::Lock, keeper::Keeper},
    checks::Supervisor,
    context::handoff,
    evidence::{verify, weakened},
    git::{Branch, Oid, Steady},
    host::{Host, headless::Usd},
    memory::{HandoffUpdate, Memory},
    messages as msg,
    project::{Project, notify},
    text::{secret, words},
    work::{Work, active, plan::Order},
};
use board::{Board, Watcher};
use limits::Limits;
use std::{
    sync::{Mutex, PoisonError},
    time::Duration,
};

/// Sessions that may fail a task's checks.
pub const TRIES: usize = 3;

pub struct Options {
    pub host: Host,
    pub extra: Vec<String>,
    pub reviewer: Option<Reviewer>,
    pub mode: Mode,
    /// The number of the only task to do.
    pub task: Option<usize>,
    pub max_tasks: usize,
    pub max_turns: usize,
    pub max_cost: Option<Usd>,
    pub time_limit: Duration,
}

pub struct Reviewer {
    pub host: Host,
    pub extra: Vec<String>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Mode {
    /// In the person's checkout, where the change is left.
    Uncommitted,
    /// In the person's checkout, with a commit for each task.
    Commits,
    /// This many tasks at once, each in a worktree, with a commit for each.
    Jobs(usize),
}

impl Mode {
    fn jobs(self) -> usize {
        if let Self::Jobs(jobs) = self { jobs } else { 1 }
    }
}

/// What all jobs of a run share.
struct Run<'a> {
    options: &'a Options,
    /// Where the commits go. `None` if there are none.
    branch: Option<Branch>,
    /// What a task's files must differ from. `None` before the first commit, and outside git.
    base: Option<Oid>,
    limits: Limits,
    /// Also held by each process that may outlive this one.
    busy: &'a Lock,
    /// Held by the job that is putting its task on the branch.
    landing: Mutex<()>,
    /// Held while git rewrites the person's files. For a moment then, the plan is not there.
    rewriting: Mutex<()>,
}

impl Run<'_> {
    fn reload(&self, main: &Project, work: &Work) -> Result<Work> {
        let _whole = self.rewriting.lock().unwrap_or_else(PoisonError::into_inner);
        work.reload(main)
    }

    fn git<'a>(&'a self, project: &'a Project) -> Steady<'a> {
        Steady { git: project.git(), lock: self.busy }
    }
}

/// `keeper` is a command that leads to `recover::keep`.
pub fn run(
    project: &Project,
    work: Work,
    options: &Options,
    keeper: std::process::Command,
    supervisor: &dyn Supervisor,
    watcher: &dyn Watcher,
) -> Result<Outcome> {
    work.require_unfinished()?;
    start::require_hosts_fit(options)?;
    let _only = recover::take_over(project, &work)?;
    let busy = recover::wait_and_clear_up(project)?;
    place::worktrees::clear(project, &busy)?;
    let work = ticks::restore(project, &work)?;
    work.require_open_gate()?;
    let order = start::tasks(Order::of(&work.plan)?, &work, options)?;
    let branch = start::branch(project, &work, &order, options)?;
    active::choose(project, Some(&work))?;

    let mut board = Board::new(&work);
    board.save(project)?;
    let keeper = Keeper::start(keeper, &busy)?;
    let run = Run {
        options,
        branch,
        base: changed::base(project, &work)?,
        limits: Limits::new(options),
        busy: &busy,
        landing: Mutex::new(()),
        rewriting: Mutex::new(()),
    };
    let (tasks, mut ended) =
        schedule::work_through(&run, project, &work, &order, &mut board, watcher);
    let cleared = place::worktrees::clear(project, &busy);
    let work = recover::settle(project, &work, &busy)?;
    let mut outcome = Outcome::of(tasks, board.seconds());
    if ended.is_ok() && (options.task.is_none() || work.plan.is_complete()) {
        watcher.note(msg::verifying());
        ended = verify_all(project, &work, options.mode, supervisor, &mut outcome);
    }
    Board::remove(project)?;
    keeper.dismiss();
    outcome.stopped = ended.and(cleared).err().as_ref().map(in_one_line);
    outcome.passed = outcome.stopped.is_none();
    conclude(project, &work, outcome)
}

fn in_one_line(error: &Error) -> String {
    words::join(std::iter::once(&error.message).chain(&error.hints), "; ")
}

fn verify_all(
    project: &Project,
    work: &Work,
    mode: Mode,
    supervisor: &dyn Supervisor,
    outcome: &mut Outcome,
) -> Result<()> {
    let request = verify::Request { is_unlogged: mode != Mode::Uncommitted, ..Default::default() };
    let verified = verify::verify(project, Some(work), &request, supervisor)?;
    outcome.verify = verified.evidence.verification.clone();
    match verified.restless_reason() {
        Some(reason) => Err(Error::refused(reason)),
        None if verified.evidence.proves_all() => Ok(()),
        None => Err(Error::refused(msg::verify_did_not_pass())),
    }
}

/// Tells whoever comes next: the person who is away, and the next session.
fn conclude(project: &Project, work: &Work, mut outcome: Outcome) -> Result<Outcome> {
    let weakened = weakened::since_base(project, Some(work), None);
    outcome.weakened = weakened.findings;
    outcome.unsearched = weakened.unsearched.map(|error| error.message);
    let next = match work.plan.next() {
        Some(step) => msg::step_and_text(step.number, &step.text),
        None if outcome.passed && outcome.weakened.is_empty() => msg::review_the_work().into(),
        None => msg::see_what_failed().into(),
    };
    let short =
        |text: &str| secret::hide(&words::shorten(&words::one_line(text), 400)).into_owned();
    notify::send(project, &msg::run_notice(work.name().topic(), short(&outcome.summary())));
    let update = HandoffUpdate {
        now: Some(msg::run_stopped_here().into()),
        next: Some(next),
        blocked: Some(short(outcome.stopped.as_deref().unwrap_or(""))),
    };
    handoff::write(project, &Memory::locate(project)?, Some(work), update)?;
    Ok(outcome)
}
