//! Takes one task as far as it will go: sessions, checks, review and landing.

use super::{
    Run, TRIES, authorship,
    board::{Phase, Row, seconds_between},
    changed,
    outcome::{TaskReport, TaskState},
    place::{Landing, Place, Saved, Subject},
    review::{self, ROUNDS, Verdict},
    session::{self, Ended, Session},
};
use crate::{
    base::{
        Error, Result,
        clock::Moment,
        paths,
        process::{self, Ending},
    },
    checks::Supervisor,
    flow::task,
    host::headless::{Cause, Role, Told, Trouble},
    memory::{Handoff, Memory},
    messages as msg,
    project::Project,
    text::{Label, words},
    work::{Work, active, plan::Task},
};

/// What is known of a task from one job to the next.
pub struct Progress {
    pub report: TaskReport,
    pub saved: Option<Saved>,
    rounds: usize,
    /// Its work failed only for want of other tasks', and may pass as it is once they have landed.
    may_pass_as_it_is: bool,
}

impl Progress {
    pub fn new(task: &Task) -> Self {
        Self { report: TaskReport::new(task), saved: None, rounds: 0, may_pass_as_it_is: false }
    }
}

pub enum End {
    Landed,
    /// It goes on when every earlier task has landed.
    Waits,
    /// It needs a person. Other tasks may go on.
    Failed(Error),
}

pub enum News {
    Row(Row),
    Line(String),
    /// The cause of the interruptions that follow.
    Halt(Error),
}

pub struct Job<'a> {
    pub run: &'a Run<'a>,
    pub main: &'a Project,
    pub work: Work,
    pub number: usize,
    pub place: Box<dyn Place>,
    pub progress: &'a mut Progress,
    /// An earlier task had not landed when this job began.
    pub is_early: bool,
    /// The numbers of the tasks that had.
    pub done_before: Vec<usize>,
    pub tell: &'a dyn Fn(News),
    pub started: Moment,
}

/// Why one pass has not landed the task.
enum Setback {
    /// The host has failed.
    Crash(String),
    /// The files, the checks or the commit have.
    Failure(String),
    Rejected,
    Overtaken {
        why: String,
        is_conflict: bool,
    },
    Final(Error),
}

/// Runs a job's checks without a word.
struct Quiet<'a>(&'a Project);

impl Supervisor for Quiet<'_> {
    fn admit(&self, command: &str, folder: &std::path::Path) -> Result<()> {
        crate::guard::admit_check(self.0, command, folder)
    }

    fn started(&self, _command: &str) {}

    fn ended(&self) {}
}

fn first_line(text: &str) -> &str {
    text.lines().next().unwrap_or("")
}

/// Why the task is not done in this checkout. The checks of the `touched` tasks must still pass.
fn judge(
    project: &Project,
    Subject { run, work, task, .. }: Subject,
    touched: &[usize],
) -> Result<Option<String>> {
    let missing = work.plan.missing_files(&project.root, std::iter::once(task));
    if !missing.is_empty() {
        return Ok(Some(msg::files_missing(words::join(
            missing.iter().map(|(_, file)| &file.path),
            ", ",
        ))));
    }
    if let Some(base) = run.base
        && changed::is_untouched(project, task, base)?
    {
        return Ok(Some(msg::files_unchanged(words::join(
            task.files.iter().map(|file| &file.path),
            ", ",
        ))));
    }
    if let Some(failure) = task::failing_check(project, work, task, &Quiet(project))? {
        return Ok(Some(failure));
    }
    for other in touched.iter().filter_map(|number| work.plan.tasks.get(number - 1)) {
        if let Some(failure) = task::failing_check(project, work, other, &Quiet(project))? {
            return Ok(Some(msg::breaks_earlier_task(other.name(), failure)));
        }
    }
    Ok(None)
}

impl Job<'_> {
    fn task(&self) -> &Task {
        &self.work.plan.tasks[self.number - 1]
    }

    fn parts(&mut self) -> (&mut dyn Place, Subject<'_>) {
        let task = &self.work.plan.tasks[self.number - 1];
        (&mut *self.place, Subject { run: self.run, main: self.main, work: &self.work, task })
    }

    fn show(&self, phase: Phase) {
        let report = &self.progress.report;
        (self.tell)(News::Row(Row {
            title: report.title.clone(),
            attempt: report.tries.len() + 1,
            phase,
            since: Moment(self.started.0 - (report.seconds * 1e9) as i64),
            cost: report.cost_usd,
        }));
    }

    fn say(&self, what: impl std::fmt::Display) {
        (self.tell)(News::Line(format!("{}: {what}", self.progress.report.title)));
    }

    /// An error stops the whole run.
    pub fn run(mut self) -> Result<End> {
        let mut end = self.try_until_it_ends();
        if !matches!(end, Ok(End::Landed)) {
            let (place, subject) = self.parts();
            match place.leave(subject) {
                Ok(saved) => {
                    self.progress.saved =
                        saved.or(self.progress.saved.take().filter(|_| end.is_err()))
                }
                Err(error) => end = end.and(Err(error)),
            }
        }
        self.progress.report.seconds = seconds_between(
            Moment(self.started.0 - (self.progress.report.seconds * 1e9) as i64),
            Moment::now(),
        );
        end
    }

    fn try_until_it_ends(&mut self) -> Result<End> {
        if self.work.lasting_checks(self.task()).is_empty() {
            return Ok(End::Failed(Error::refused(msg::task_needs_a_person(self.task().name()))));
        }
        self.show(Phase::Preparing);
        let saved = self.progress.saved.clone();
        let (place, subject) = self.parts();
        if let Some(lost) = place.begin(subject, saved.as_ref())? {
            (self.progress.report.failure, self.progress.may_pass_as_it_is) = (Some(lost), false);
        }
        if let Err(refusal) = self.admit_checks() {
            return Ok(End::Failed(refusal));
        }
        loop {
            let (needs_session, blocked_before) =
                (!self.progress.may_pass_as_it_is, self.blocker());
            self.progress.may_pass_as_it_is = false;
            let Some(setback) = self.pass(needs_session)? else {
                let report = &mut self.progress.report;
                (report.state, report.failure, self.progress.saved) = (TaskState::Done, None, None);
                report.count_try(None);
                return Ok(End::Landed);
            };
            // If the session wrote that, another try would meet the same.
            let blocker = self.blocker().filter(|now| Some(now) != blocked_before.as_ref());
            let (why, has_crashed) = match setback {
                Setback::Final(error) => return Ok(End::Failed(error)),
                Setback::Rejected => {
                    self.progress.report.failure = None;
                    continue;
                }
                Setback::Overtaken { why, is_conflict } => return Ok(self.wait(why, !is_conflict)),
                Setback::Crash(why) => (why, true),
                Setback::Failure(why) => (why, false),
            };
            if self.is_early {
                return Ok(self.wait(why, !has_crashed && blocker.is_none()));
            }
            if !needs_session {
                self.progress.report.failure = Some(msg::fails_on_landed(why));
                continue;
            }
            self.progress.report.failure = Some(why.clone());
            self.progress.report.count_try(Some(why.clone()));
            if let Some(blocker) = blocker {
                return Ok(End::Failed(Error::refused(msg::agent_says(
                    self.task().name(),
                    blocker,
                ))));
            } else if self.progress.report.tries.len() == TRIES {
                return Ok(End::Failed(Error::refused(msg::task_failed_thrice(
                    self.task().name(),
                    first_line(&why),
                ))));
            }
            self.say(first_line(&why));
        }
    }

    /// No session is spent on a task that could not be proven.
    fn admit_checks(&self) -> Result<()> {
        let project = self.place.project();
        let checks = self.work.lasting_checks(self.task());
        checks.iter().try_for_each(|it| Quiet(project).admit(&it.command, project.root.path()))
    }

    /// The tasks that were done before this job, and whose files it has changed although the plan
    /// does not say that it would.
    fn touched_tasks(&self) -> Vec<usize> {
        let names = |task: &Task, path: &str| task.all_files().any(|it| changed::names(it, path));
        let mut strayed =
            Vec::from_iter(self.place.changed().iter().map(|it| it.text().into_owned()));
        strayed.retain(|path| !names(self.task(), path));
        let done =
            self.done_before.iter().filter_map(|number| self.work.plan.tasks.get(number - 1));
        done.filter(|task| strayed.iter().any(|path| names(task, path)))
            .map(|it| it.number)
            .collect()
    }

    fn wait(&mut self, why: String, may_pass_as_it_is: bool) -> End {
        self.say(msg::goes_on_later(first_line(&why)));
        (self.progress.report.failure, self.progress.may_pass_as_it_is) =
            (Some(why), may_pass_as_it_is);
        End::Waits
    }

    /// `None` if the task has landed.
    fn pass(&mut self, needs_session: bool) -> Result<Option<Setback>> {
        if needs_session && let Some(crash) = self.code()? {
            return Ok(Some(Setback::Crash(crash)));
        }
        let stamps = |job: &Self| authorship::stamps(job.place.project(), job.place.changed());
        let mut may_repeat = true;
        loop {
            self.show(Phase::Checking);
            let touched = &self.touched_tasks();
            let (place, subject) = self.parts();
            if let Some(failure) = judge(place.project(), subject, touched)? {
                return Ok(Some(Setback::Failure(failure)));
            } else if may_repeat && let Some(setback) = self.review()? {
                return Ok(Some(setback));
            }
            self.show(Phase::Landing);
            let before = stamps(self);
            let (place, subject) = self.parts();
            match place.land(subject, &|project| judge(project, subject, touched))? {
                Landing::Landed(commit) => {
                    self.progress.report.commit = commit.map(|it| it.to_string());
                    return Ok(None);
                }
                Landing::Overtaken { why, is_conflict } => {
                    return Ok(Some(Setback::Overtaken { why, is_conflict }));
                }
                // A hook that formats files refuses once, and then takes them.
                Landing::Refused(_)
                    if std::mem::take(&mut may_repeat) && stamps(self) != before => {}
                Landing::Refused(why) => return Ok(Some(Setback::Failure(why))),
            }
        }
    }

    /// One session of the coder. Returns how the host has failed, if it has.
    fn code(&mut self) -> Result<Option<String>> {
        let (main, work, task) = (self.main, &self.work, self.task());
        let failed =
            self.progress.report.failure.as_ref().map(msg::last_try_failed).unwrap_or_default();
        let more = failed + &review::open_findings(main, work, task);
        let prompt =
            session::coder_prompt(main, work, task, session::memory_box(main).as_ref(), &more);
        self.say(msg::try_of(self.progress.report.tries.len() + 1, TRIES));
        let told = self.session(Role::Coder, Phase::Coding, &prompt)?;
        Ok(told.trouble.map(|trouble| msg::host_failed(self.run.options.host.name(), trouble.said)))
    }

    /// `None` if the task has passed, or there is no reviewer.
    fn review(&mut self) -> Result<Option<Setback>> {
        let Some(reviewer) = &self.run.options.reviewer else { return Ok(None) };
        let changed = self.place.changed();
        let is_code = |path: &String| !paths::is_within(path, &self.work.folder.path);
        let names = Vec::from_iter(changed.iter().map(|it| it.text().into_owned()).filter(is_code));
        let prompt = review::prompt(self.main, &self.work, self.task(), &names);
        loop {
            let before = authorship::stamps(self.place.project(), changed.clone());
            let told = self.session(
                Role::Reviewer,
                Phase::Reviewing { round: self.progress.rounds + 1 },
                &prompt,
            )?;
            let (main, project, work, task) =
                (self.main, self.place.project(), &self.work, self.task());
            if authorship::stamps(project, changed.clone()) != before {
                return Ok(Some(Setback::Final(Error::refused(msg::changed_during_review(
                    task.name(),
                )))));
            }
            let verdict = told
                .answer
                .filter(|_| told.trouble.is_none())
                .map_or(Verdict::Missing, |it| Verdict::of(&it));
            let why = match &verdict {
                Verdict::Passed => {
                    return review::resolve_all(main, work, task, reviewer.host.name())
                        .map(|()| None);
                }
                Verdict::Rejected(findings) => {
                    review::record(main, project, work, task, findings)?;
                    let count = msg::count(findings.len(), msg::Noun::Finding);
                    format!(
                        "{}: {}",
                        msg::reviewer_has_findings(count),
                        words::shorten(first_line(&findings[0]), 120)
                    )
                }
                Verdict::Missing => match told.trouble {
                    Some(trouble) => msg::host_failed(reviewer.host.name(), trouble.said),
                    None => msg::reviewer_gave_no_verdict().into(),
                },
            };
            self.progress.rounds += 1;
            if self.progress.rounds == ROUNDS {
                let error = Error::refused(msg::review_rounds_used_up(self.task().name(), why));
                return Ok(Some(Setback::Final(error)));
            }
            self.say(why);
            if verdict != Verdict::Missing {
                return Ok(Some(Setback::Rejected));
            }
        }
    }

    /// A session that was not cut short by a rate limit or by its share of the budget.
    fn session(&mut self, role: Role, phase: Phase, prompt: &str) -> Result<Told> {
        loop {
            let Ended { report, told, ending, hooks_fired } =
                self.one_session(role, &phase, prompt)?;
            let (output, host) = (report.output.clone(), self.session_of(role).host());
            self.progress.report.add(report);
            self.show(phase.clone());
            if role == Role::Coder {
                let (place, subject) = self.parts();
                let left_out = place.after_session(subject)?;
                self.progress
                    .report
                    .left_out
                    .extend(left_out.iter().map(|it| it.text().into_owned()));
            }
            match (ending, &told.trouble) {
                (Ending::Interrupted, _) => return Err(Error::refused(msg::interrupted())),
                (Ending::TimedOut, _) => return Err(Error::refused(msg::time_limit_reached())),
                (_, Some(Trouble { cause: Cause::RateLimit, .. })) => continue,
                (_, Some(Trouble { cause: Cause::Budget, .. }))
                    if self.run.options.max_cost.is_some() =>
                {
                    continue;
                }
                (_, Some(Trouble { cause: Cause::Login, said })) => {
                    return Err(self.halt(
                        Error::refused(msg::login_failed(host.name(), said))
                            .hint(host.how_to_log_in()),
                    ));
                }
                _ if role == Role::Coder && !hooks_fired => {
                    let file = host.places().hook_file;
                    let is_missing =
                        self.main.root.has(file) && !self.place.project().root.has(file);
                    let error = Error::refused(msg::hooks_did_not_fire())
                        .hints(told.trouble.map(|it| msg::host_failed(host.name(), it.said)))
                        .hint(if is_missing {
                            msg::commit_the_hooks(file)
                        } else {
                            host.how_to_trust().into()
                        });
                    return Err(self.halt(error.hint(msg::output_is_in(&output))));
                }
                _ => {}
            }
            // A person may have approved another plan meanwhile.
            let now = self.run.reload(self.main, &self.work)?;
            task::find_again(&now, &self.work, self.task())?;
            self.work = now;
            return Ok(told);
        }
    }

    fn session_of(&self, role: Role) -> Session<'_> {
        let (project, options) = (self.place.project(), self.run.options);
        Session { project, main: self.main, work: &self.work, task: self.task(), role, options }
    }

    fn one_session(&mut self, role: Role, phase: &Phase, prompt: &str) -> Result<Ended> {
        let (limits, host) = (&self.run.limits, self.session_of(role).host());
        let budget = limits.admit(host, |until| {
            let phase = Phase::RateLimited { until };
            self.say(&phase);
            self.show(phase);
        })?;
        self.show(phase.clone());
        let (place, subject) = self.parts();
        let ready = if role == Role::Coder { place.before_session(subject) } else { Ok(()) };
        let ended =
            ready.and_then(|()| self.session_of(role).run(prompt, budget, limits.time_left()?));
        limits.account(host, budget, ended.as_ref().map_or(&Told::default(), |ended| &ended.told));
        ended
    }

    /// Every other session would meet the same, so none is left to run on.
    fn halt(&self, error: Error) -> Error {
        (self.tell)(News::Halt(error.clone()));
        process::interrupt();
        error
    }

    /// What the handoff says blocks the work.
    fn blocker(&self) -> Option<String> {
        let project = self.place.project();
        let handoff =
            active::shelf::load(project, &Memory::locate(project).ok()?, Some(self.work.name()))
                .ok()?;
        handoff.filter(Handoff::is_blocked)?.value(Label::BLOCKED).map(str::to_owned)
    }
}
