//! The report of a run.

use crate::{
    evidence::Verification,
    finding::Finding,
    host::headless::{Role, Tokens, Usd},
    messages as msg,
    work::plan::Task,
};
use serde::Serialize;

#[derive(Debug, Clone, Serialize)]
pub struct SessionReport {
    pub role: Role,
    pub host: &'static str,
    /// Where its output is kept, from the root.
    pub output: String,
    pub seconds: f64,
    pub tokens: Option<Tokens>,
    pub cost_usd: Option<Usd>,
    pub denied: Vec<String>,
    /// What the host said when it failed.
    pub error: Option<String>,
}

/// A session that has counted against its task's tries, or has done the task.
#[derive(Debug, Clone, Serialize)]
pub struct Try {
    pub task: String,
    /// Why the task is not done.
    pub failure: Option<String>,
    pub output: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum TaskState {
    Done,
    Failed,
    /// It was begun, and the run stopped or an earlier task never landed.
    Unfinished,
}

#[derive(Debug, Serialize)]
pub struct TaskReport {
    pub task: usize,
    pub title: String,
    pub state: TaskState,
    /// What last kept it from landing.
    pub failure: Option<String>,
    pub commit: Option<String>,
    /// The branch that keeps its work, if that has not landed.
    pub branch: Option<String>,
    /// Files that changed beside its work, and were taken for a person's or a check's.
    pub left_out: Vec<String>,
    pub seconds: f64,
    pub tokens: Option<Tokens>,
    pub cost_usd: Option<Usd>,
    pub denied: Vec<String>,
    pub sessions: Vec<SessionReport>,
    #[serde(skip)]
    pub tries: Vec<Try>,
}

impl TaskReport {
    pub(super) fn new(task: &Task) -> Self {
        Self {
            task: task.number,
            title: task.name().to_owned(),
            state: TaskState::Unfinished,
            failure: None,
            commit: None,
            branch: None,
            left_out: Vec::new(),
            seconds: 0.0,
            tokens: None,
            cost_usd: None,
            denied: Vec::new(),
            sessions: Vec::new(),
            tries: Vec::new(),
        }
    }

    pub(super) fn add(&mut self, session: SessionReport) {
        self.tokens = Tokens::total([self.tokens, session.tokens]);
        self.cost_usd = Usd::total([self.cost_usd, session.cost_usd].into_iter());
        let new = session.denied.iter().filter(|call| !self.denied.contains(call));
        self.denied.extend(Vec::from_iter(new.cloned()));
        self.sessions.push(session);
    }

    /// The output of the last session that wrote code.
    pub fn output(&self) -> Option<&str> {
        self.sessions.iter().rfind(|it| it.role == Role::Coder).map(|it| it.output.as_str())
    }

    pub(super) fn count_try(&mut self, failure: Option<String>) {
        let (task, output) = (self.title.clone(), self.output().unwrap_or("").to_owned());
        self.tries.push(Try { task, failure, output });
    }
}

#[derive(Debug, Default, Serialize)]
pub struct Outcome {
    pub passed: bool,
    /// Why it stopped short.
    pub stopped: Option<String>,
    pub seconds: f64,
    pub tokens: Option<Tokens>,
    /// `None` if no session has said what it cost.
    pub cost_usd: Option<Usd>,
    /// How many sessions are not in `cost_usd`.
    pub sessions_without_cost: usize,
    pub tasks: Vec<TaskReport>,
    pub tries: Vec<Try>,
    pub verify: Option<Verification>,
    /// What has made the checks easier to pass, since the base.
    pub weakened: Vec<Finding>,
    /// Why there may be more of that.
    pub unsearched: Option<String>,
}

impl Outcome {
    pub(super) fn of(tasks: Vec<TaskReport>, seconds: f64) -> Self {
        let sessions = tasks.iter().flat_map(|task| &task.sessions);
        Self {
            seconds,
            tokens: Tokens::total(tasks.iter().map(|task| task.tokens)),
            cost_usd: Usd::total(tasks.iter().map(|task| task.cost_usd)),
            sessions_without_cost: sessions.filter(|session| session.cost_usd.is_none()).count(),
            tries: tasks.iter().flat_map(|task| task.tries.clone()).collect(),
            tasks,
            ..Self::default()
        }
    }

    pub fn summary(&self) -> String {
        match (&self.stopped, &self.verify) {
            (Some(why), _) => msg::run_stopped(why),
            (None, Some(_)) => msg::run_complete().into(),
            (None, None) => msg::the_task_is_done().into(),
        }
    }
}
