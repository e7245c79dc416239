//! Hands the tasks to the jobs as they become ready, and gathers what comes of them.

use super::{
    Mode, Run,
    board::{Board, Watcher, on_the_clock},
    job::{End, Job, News, Progress},
    outcome::{TaskReport, TaskState},
    place::{Checkout, Place, Worktree, worktrees},
};
use crate::{
    base::{Error, Result, clock::Moment},
    host::headless::Usd,
    messages as msg,
    project::{Project, notify},
    text::{secret, words},
    work::{Work, plan::Order},
};
use std::{
    collections::{BTreeMap, HashSet},
    panic::{AssertUnwindSafe, catch_unwind},
    path::PathBuf,
    sync::mpsc,
    thread,
    time::Duration,
};

const TICK: Duration = Duration::from_millis(250);

enum Standing {
    Unstarted,
    Running,
    /// Until every earlier task has landed.
    Waiting(Progress),
    Ended(Progress),
}

enum Event {
    News(News),
    Ended(Box<Progress>, Result<End>),
}

struct Schedule<'a> {
    run: &'a Run<'a>,
    main: &'a Project,
    order: &'a Order<'a>,
    /// One for each task of `order`.
    standings: Vec<Standing>,
    /// Task numbers.
    landed: HashSet<usize>,
    /// The place in `order` of the task that each job has.
    jobs: BTreeMap<usize, usize>,
    /// What each task has cost so far, by its place in `order`.
    costs: BTreeMap<usize, Option<Usd>>,
    /// Why no more is started.
    stop: Option<Error>,
    failures: Vec<Error>,
    board: &'a mut Board,
    watcher: &'a dyn Watcher,
}

/// Returns a report for each task that was begun, and why not all have landed.
pub fn work_through(
    run: &Run,
    main: &Project,
    work: &Work,
    order: &Order,
    board: &mut Board,
    watcher: &dyn Watcher,
) -> (Vec<TaskReport>, Result<()>) {
    board.total = order.0.len().min(run.options.max_tasks);
    let places = match run.options.mode {
        Mode::Jobs(jobs) if board.total > 0 => {
            worktrees::create(main, run.git(main), jobs.min(board.total))
        }
        _ => Ok(vec![main.root.path().to_owned()]),
    };
    let mut schedule = Schedule {
        run,
        main,
        order,
        standings: order.0.iter().map(|_| Standing::Unstarted).collect(),
        landed: HashSet::new(),
        jobs: BTreeMap::new(),
        costs: BTreeMap::new(),
        stop: None,
        failures: Vec::new(),
        board,
        watcher,
    };
    match places {
        Ok(places) => schedule.drive(work, &places),
        Err(error) => schedule.stop = Some(error),
    }
    schedule.conclude()
}

impl Schedule<'_> {
    fn drive(&mut self, work: &Work, places: &[PathBuf]) {
        let (run, copy, lang) = (self.run, &self.main.copier(), msg::language());
        let (sender, events) = mpsc::channel();
        thread::scope(|scope| {
            loop {
                let mut starts = Vec::new();
                while let Some(job) = (0..places.len()).find(|job| !self.jobs.contains_key(job))
                    && let Some((at, is_early)) = self.next()
                {
                    match self.start(job, at, work) {
                        Ok((work, progress)) => starts.push((
                            job,
                            self.order.0[at].task.number,
                            is_early,
                            work,
                            progress,
                        )),
                        Err(error) => self.stop = Some(error),
                    }
                }
                // Before any of them takes its share of the budget.
                run.limits.set_jobs_at_work(self.jobs.len());
                for (job, number, is_early, work, mut progress) in starts {
                    let sender = sender.clone();
                    scope.spawn(move || {
                        msg::set_language(lang);
                        let main = &copy();
                        let place: Box<dyn Place> = match run.options.mode {
                            Mode::Jobs(_) => Box::new(Worktree::new(main.at(&places[job]))),
                            _ => Box::new(Checkout::new(copy())),
                        };
                        // The schedule listens until every job has ended.
                        let tell = &|news| drop(sender.send((job, Event::News(news))));
                        let started = Moment::now();
                        let done = work.plan.tasks.iter().filter(|it| work.plan.is_ticked(it));
                        let at_work = Job {
                            done_before: done.map(|task| task.number).collect(),
                            run,
                            main,
                            work,
                            number,
                            place,
                            progress: &mut progress,
                            is_early,
                            tell,
                            started,
                        };
                        let end = catch_unwind(AssertUnwindSafe(|| at_work.run()));
                        let end = end.unwrap_or_else(|_| Err(Error::failed(msg::internal_error())));
                        drop(sender.send((job, Event::Ended(progress.into(), end))));
                    });
                }
                self.show();
                if self.jobs.is_empty() {
                    break;
                }
                let first = events.recv_timeout(TICK).ok();
                first
                    .into_iter()
                    .chain(events.try_iter())
                    .for_each(|(job, event)| self.hear(job, event));
            }
        })
    }

    /// The place in the order of the first task that may start, and whether one before it has yet to land.
    fn next(&self) -> Option<(usize, bool)> {
        // In the person's checkout, a failed task's work is in the way of the next.
        let is_in_the_way =
            !self.failures.is_empty() && !matches!(self.run.options.mode, Mode::Jobs(_));
        if self.stop.is_some() || is_in_the_way {
            return None;
        }
        let mut is_early = false;
        for (at, placed) in self.order.0.iter().enumerate().take(self.run.options.max_tasks) {
            match self.standings[at] {
                Standing::Unstarted if placed.after.iter().all(|it| self.landed.contains(it)) => {
                    return Some((at, is_early));
                }
                Standing::Waiting(_) if !is_early => return Some((at, false)),
                _ => is_early |= !self.landed.contains(&placed.task.number),
            }
        }
        None
    }

    fn start(&mut self, job: usize, at: usize, work: &Work) -> Result<(Work, Progress)> {
        self.run.limits.time_left()?;
        let task = self.order.0[at].task;
        let now = self.run.reload(self.main, work)?;
        now.require_open_gate()?;
        if now.plan.tasks.get(task.number - 1).is_none_or(|it| it.title != task.title) {
            return Err(Error::refused(msg::tasks_changed()));
        }
        self.jobs.insert(job, at);
        Ok(match std::mem::replace(&mut self.standings[at], Standing::Running) {
            Standing::Waiting(progress) => (now, progress),
            _ => (now, Progress::new(task)),
        })
    }

    fn hear(&mut self, job: usize, event: Event) {
        match event {
            Event::News(News::Row(row)) => {
                self.costs.insert(self.jobs[&job], row.cost);
                self.board.rows.insert(job, row);
            }
            Event::News(News::Line(line)) => self.watcher.note(&line),
            Event::News(News::Halt(error)) => _ = self.stop.get_or_insert(error),
            Event::Ended(progress, end) => self.end(job, *progress, end),
        }
    }

    fn end(&mut self, job: usize, mut progress: Progress, end: Result<End>) {
        let Some(at) = self.jobs.remove(&job) else { return };
        self.board.rows.remove(&job);
        let report = &mut progress.report;
        match end {
            Ok(End::Waits) => return self.standings[at] = Standing::Waiting(progress),
            Ok(End::Landed) => {
                self.landed.insert(report.task);
                self.watcher.note(&format!(
                    "{}: {}",
                    report.title,
                    msg::landed_in(on_the_clock(report.seconds))
                ));
            }
            Ok(End::Failed(error)) => {
                report.state = TaskState::Failed;
                report.failure.get_or_insert_with(|| error.message.clone());
                self.failures.push(error.clone());
                // Otherwise the run ends now, and says so.
                if !self.jobs.is_empty() || self.next().is_some() {
                    self.watcher.note(&error.message);
                    let why =
                        words::shorten(&words::one_line(&secret::hide_text(&error.message)), 400)
                            .into_owned();
                    notify::send(self.main, &msg::run_notice(self.board.work.topic(), why));
                }
            }
            Err(error) => _ = self.stop.get_or_insert(error),
        }
        self.standings[at] = Standing::Ended(progress);
    }

    fn show(&mut self) {
        self.board.done = self.landed.len();
        self.board.cost = Usd::total(self.costs.values().copied());
        self.board.seen = Moment::now();
        // Its first version is all that a kill needs. Without a later one, the page lags.
        let _ = self.board.save(self.main);
        self.watcher.show(self.board);
    }

    fn conclude(mut self) -> (Vec<TaskReport>, Result<()>) {
        let mut reports = Vec::new();
        for standing in self.standings {
            let (Standing::Waiting(progress) | Standing::Ended(progress)) = standing else {
                continue;
            };
            let branch = progress.saved.map(|saved| saved.branch);
            self.failures
                .extend(branch.iter().filter_map(|it| worktrees::keep_branch(self.main, it).err()));
            reports.push(TaskReport { branch, ..progress.report });
        }
        let is_short = self.landed.len() < self.order.0.len();
        let mut causes = self.stop.into_iter().chain(self.failures);
        let ended = match causes.next() {
            Some(first) => Err(first.hints(causes.map(|error| error.message))),
            None if is_short => Err(Error::refused(msg::task_limit_reached())),
            None => Ok(()),
        };
        (reports, ended)
    }
}
