//! What a run would do, if each task passed at its first try and all took equally long.

use super::{Options, session, start};
use crate::{
    base::Result,
    host::headless::Role,
    project::Project,
    work::{Work, plan::Order},
};
use serde::Serialize;
use std::collections::{BTreeSet, HashMap};

#[derive(Serialize)]
pub struct Planned {
    pub task: usize,
    pub title: String,
    pub files: Vec<String>,
    pub after: BTreeSet<usize>,
    pub ready: bool,
    pub alone: bool,
    pub has_check: bool,
    /// The tasks of one round run at once.
    pub round: usize,
    pub prompt: String,
}

#[derive(Serialize)]
pub struct Preview {
    /// The numbers of the tasks that wait for none and have a check.
    pub ready: Vec<usize>,
    pub tasks: Vec<Planned>,
    /// One for each of `tasks`.
    pub commands: Vec<Vec<String>>,
    pub reviewer: Option<Vec<String>>,
    /// Why the run would not start.
    pub refused: Option<String>,
}

impl Preview {
    pub fn of(project: &Project, work: &Work, options: &Options) -> Result<Self> {
        start::require_hosts_fit(options)?;
        work.require_open_gate()?;
        let order = start::tasks(Order::of(&work.plan)?, work, options)?;
        let refused =
            start::branch(project, work, &order, options).err().as_ref().map(super::in_one_line);
        let line = |role, task| session::command_line(project, work, task, role, options);
        let reviewer = options
            .reviewer
            .as_ref()
            .zip(order.0.first())
            .map(|(_, it)| line(Role::Reviewer, it.task));
        let mut preview =
            Self { ready: Vec::new(), tasks: Vec::new(), commands: Vec::new(), reviewer, refused };
        let (mut round_of, mut sizes) = (HashMap::new(), vec![0; order.0.len() + 1]);
        let (mut first_free, memory_box) = (1, session::memory_box(project));
        for placed in order.0.iter().take(options.max_tasks) {
            let task = placed.task;
            let mut round =
                placed.after.iter().map(|it| round_of[it] + 1).fold(first_free, usize::max);
            while sizes[round] == options.mode.jobs() {
                first_free += usize::from(round == first_free);
                round += 1;
            }
            sizes[round] += 1;
            round_of.insert(task.number, round);
            let has_check = !work.lasting_checks(task).is_empty();
            let ready = placed.after.is_empty() && has_check;
            preview.ready.extend(ready.then_some(task.number));
            preview.commands.push(line(Role::Coder, task));
            preview.tasks.push(Planned {
                task: task.number,
                title: task.name().to_owned(),
                files: task.all_files().map(|file| file.path.clone()).collect(),
                after: placed.after.clone(),
                ready,
                alone: placed.is_alone,
                has_check,
                round,
                prompt: session::coder_prompt(project, work, task, memory_box.as_ref(), ""),
            });
        }
        Ok(preview)
    }
}
