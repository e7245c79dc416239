//! A plan: tasks, their steps, files and checks. The position in it is the boxes, and nothing else.

mod after;
mod check;
mod commands;
mod expectation;
mod files;
mod guess;
mod named;
mod order;
mod read;

pub use check::{Check, Expect, Printed};
pub use commands::is_safe_to_repeat;
pub use expectation::Expectation;
pub use files::{FileAction, PlannedFile};
pub use named::Named;
pub use order::{Order, Placed};

use super::spec::RequirementId;
use crate::{
    markdown::Mark,
    messages::{self as msg, Noun},
};
use serde::{Deserialize, Serialize};
use std::{
    cell::OnceCell,
    collections::{BTreeMap, BTreeSet},
    ops::Range,
};

/// Which commands count as checks. An approval holds the checks as they were read when it was
/// given, so a reading never changes, and a better one is a new one.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Reading {
    #[default]
    Narrow = 1,
    Wide = 2,
}

#[derive(Debug, Clone)]
pub struct Step {
    /// From 1, in file order.
    pub number: usize,
    pub line: usize,
    pub text: String,
    pub mark: Mark,
    /// An index into the plan's tasks.
    pub task: usize,
    /// How many steps are nested in it, at any depth. They follow it.
    pub nested: usize,
    pub checks: Vec<Check>,
    /// Commands that are shown and never run, since they may not be safe to repeat.
    pub shown: Vec<String>,
}

impl Step {
    pub fn is_done(&self) -> bool {
        self.mark == Mark::Done
    }

    /// The checks that are meant to pass, which must go on passing.
    pub fn lasting_checks(&self) -> impl Iterator<Item = &Check> {
        self.checks.iter().filter(|check| check.expect == Expect::Pass)
    }
}

/// A heading with at least one step.
#[derive(Debug, Clone, Default)]
pub struct Task {
    /// From 1, in file order.
    pub number: usize,
    pub title: String,
    pub line: usize,
    pub requirements: BTreeSet<RequirementId>,
    /// Those that it states with a label.
    pub files: Vec<PlannedFile>,
    guessed: guess::Guessed,
    pub steps: Range<usize>,
}

impl Task {
    /// For whoever is told of the task. What holds it to its files takes the stated ones alone.
    pub fn all_files(&self) -> impl Iterator<Item = &PlannedFile> {
        self.files.iter().chain(self.guessed.beside(&self.files))
    }

    pub fn name(&self) -> &str {
        if self.title.is_empty() { msg::the_plan() } else { &self.title }
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Progress {
    pub total: usize,
    pub done: usize,
}

impl std::fmt::Display for Progress {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{}/{}", self.done, self.total)
    }
}

#[derive(Debug, Default)]
pub struct Plan {
    pub tasks: Vec<Task>,
    pub steps: Vec<Step>,
    /// Part of the file could not be read, so there may be steps that we do not see.
    pub damaged: bool,
    pub reading: Reading,
    /// The tasks that cite each requirement, as indexes.
    cited_by: OnceCell<BTreeMap<RequirementId, Vec<usize>>>,
}

impl Plan {
    pub fn progress(&self) -> Progress {
        Progress {
            total: self.steps.len(),
            done: self.steps.iter().filter(|step| step.is_done()).count(),
        }
    }

    pub fn summary(&self) -> String {
        let checks = self.steps.iter().map(|step| step.checks.len()).sum();
        let unchecked = match self.steps.iter().map(|step| step.shown.len()).sum() {
            0 => String::new(),
            shown => msg::commands_not_run(msg::count(shown, Noun::Command)),
        };
        format!(
            "{}, {}, {}{unchecked}",
            msg::count(self.tasks.len(), Noun::Task),
            msg::count(self.steps.len(), Noun::Step),
            msg::count(checks, Noun::Check)
        )
    }

    /// The first open step with no open step nested in it.
    pub fn next(&self) -> Option<&Step> {
        self.steps.iter().find(|step| !step.is_done() && self.open_inside(step).next().is_none())
    }

    pub fn open_inside(&self, step: &Step) -> impl Iterator<Item = &Step> {
        self.steps[step.number..step.number + step.nested].iter().filter(|inner| !inner.is_done())
    }

    /// The steps that this one is nested in, the innermost first.
    pub fn around(&self, step: &Step) -> impl Iterator<Item = &Step> {
        let (earlier, number) = (self.tasks[step.task].steps.start..step.number - 1, step.number);
        self.steps[earlier].iter().rev().filter(move |outer| outer.number + outer.nested >= number)
    }

    pub fn next_task(&self) -> Option<&Task> {
        self.next().map(|step| &self.tasks[step.task])
    }

    pub fn is_complete(&self) -> bool {
        !self.steps.is_empty() && !self.damaged && self.next().is_none()
    }

    pub fn steps_of(&self, task: &Task) -> &[Step] {
        &self.steps[task.steps.clone()]
    }

    pub fn is_ticked(&self, task: &Task) -> bool {
        self.steps_of(task).iter().all(Step::is_done)
    }

    pub fn tasks_for(&self, id: RequirementId) -> impl Iterator<Item = &Task> {
        let cited_by = self.cited_by.get_or_init(|| {
            let mut cited_by = BTreeMap::<_, Vec<_>>::new();
            for (index, task) in self.tasks.iter().enumerate() {
                task.requirements
                    .iter()
                    .for_each(|id| cited_by.entry(*id).or_default().push(index));
            }
            cited_by
        });
        cited_by.get(&id).into_iter().flatten().map(|index| &self.tasks[*index])
    }

    pub fn is_started(&self, task: &Task) -> bool {
        self.steps_of(task).iter().any(Step::is_done)
    }
}
