//! What each job of a run is doing. The terminal and the page show it. Its file is there for as long
//! as the run has anything to clear up.

use super::TRIES;
use crate::{
    base::{Result, clock::Moment},
    host::headless::Usd,
    messages as msg,
    project::Project,
    work::{Work, WorkName},
};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

const NAME: &str = "run/board";

/// Shows a run while it goes on.
pub trait Watcher {
    /// Called several times a second.
    fn show(&self, board: &Board);
    /// Something has happened that is worth a line.
    fn note(&self, line: &str);
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Phase {
    Preparing,
    Coding,
    Checking,
    Reviewing {
        round: usize,
    },
    Landing,
    /// Until this local time.
    RateLimited {
        until: String,
    },
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Row {
    pub title: String,
    pub attempt: usize,
    pub phase: Phase,
    /// When the task would have started, had it never waited for another.
    pub since: Moment,
    pub cost: Option<Usd>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Board {
    pub work: WorkName,
    /// By the job's place.
    pub rows: BTreeMap<usize, Row>,
    pub done: usize,
    pub total: usize,
    pub cost: Option<Usd>,
    pub started: Moment,
    /// When the run was last known to be alive.
    pub seen: Moment,
}

pub fn seconds_between(start: Moment, end: Moment) -> f64 {
    ((end.0 - start.0).max(0) / 1_000_000) as f64 / 1000.0
}

/// As `4:07` or `1:04:07`.
pub fn on_the_clock(seconds: f64) -> String {
    match seconds as u64 {
        seconds @ ..3600 => format!("{}:{:02}", seconds / 60, seconds % 60),
        seconds => format!("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60),
    }
}

impl std::fmt::Display for Phase {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Preparing => f.write_str(msg::phase_preparing()),
            Self::Coding => f.write_str(msg::phase_coding()),
            Self::Checking => f.write_str(msg::phase_checking()),
            Self::Reviewing { round } => f.write_str(&msg::phase_reviewing(round)),
            Self::Landing => f.write_str(msg::phase_landing()),
            Self::RateLimited { until } => f.write_str(&msg::phase_rate_limited(until)),
        }
    }
}

impl Board {
    pub(super) fn new(work: &Work) -> Self {
        let (work, now) = (work.name().clone(), Moment::now());
        Self { work, rows: BTreeMap::new(), done: 0, total: 0, cost: None, started: now, seen: now }
    }

    pub fn exists(project: &Project) -> bool {
        project.state().has(NAME)
    }

    pub fn load(project: &Project) -> Result<Option<Self>> {
        project.state().try_load(NAME)
    }

    pub(super) fn save(&self, project: &Project) -> Result<()> {
        project.state().save(NAME, self)
    }

    pub(super) fn remove(project: &Project) -> Result<()> {
        project.state().remove(NAME)
    }

    pub fn seconds(&self) -> f64 {
        seconds_between(self.started, self.seen)
    }

    /// For each job: its task, try, time, cost, and what it is doing.
    pub fn cells(&self) -> impl Iterator<Item = [String; 5]> {
        self.rows.values().map(|row| {
            [
                row.title.clone(),
                msg::try_of(row.attempt, TRIES),
                on_the_clock(seconds_between(row.since, self.seen)),
                row.cost.map_or(String::new(), |cost| cost.to_string()),
                row.phase.to_string(),
            ]
        })
    }

    pub fn summary(&self) -> String {
        let cost = self.cost.map_or(String::new(), |cost| format!(" · {cost}"));
        format!(
            "{} · {}{cost}",
            msg::tasks_done_of(self.done, self.total),
            on_the_clock(self.seconds())
        )
    }
}
