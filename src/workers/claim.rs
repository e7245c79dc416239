//! A worker takes an item from the box, gets its brief, and ends it.

use super::brief::{Brief, Reader};
use crate::base::Error;
use crate::checks::Supervisor;
use crate::flow::task::{self, Unchecked};
use crate::work::plan::Task;
use crate::workers::memory_box::{Ending, Tasks};
use crate::{
    base::Result,
    memory::Memory,
    messages as msg,
    project::Project,
    text::words,
    work::{Folder, Work, WorkName, active},
    workers::memory_box::{GENERAL_RUN, Item, ItemId, MemoryBox},
};
use std::collections::BTreeSet;

pub struct Request<'a> {
    pub id: Option<ItemId>,
    pub worker: &'a str,
    pub role: Option<&'a str>,
    pub run: &'a str,
    /// The worker chose the run, and it is not only the default.
    pub run_is_named: bool,
}

#[derive(serde::Serialize)]
pub struct Claimed {
    #[serde(flatten)]
    pub item: Item,
    pub brief: String,
}

/// The run that is named, else that of the work, else the general one.
pub fn run_name(project: &Project, run: Option<&str>, work: Option<&str>) -> Result<String> {
    Ok(match run {
        Some(run) => words::one_line(&words::nfc(run)),
        None => active::under_way(project, work)?
            .map_or(GENERAL_RUN.into(), |work| work.name().to_string()),
    })
}

pub fn claim(project: &Project, memory: &Memory, request: &Request) -> Result<Claimed> {
    let Request { id, worker, role, run, run_is_named } = *request;
    let mut memory_box = MemoryBox::lock(memory, project.env.clock)?;
    // A worker in a fresh worktree has no active work, and still belongs to the lead's run.
    let any_run = !run_is_named
        && memory_box.items.values().all(|item| item.run != run || item.state.is_finished());
    let is_wanted = |item: &Item| {
        (any_run || item.run == run) && role.is_none_or(|role| item.role == words::fold(role))
    };
    let planned = memory_box
        .items
        .values()
        .filter(|it| it.task.is_some() && !it.state.is_finished() && is_wanted(it));
    for run in BTreeSet::from_iter(planned.map(|item| item.run.clone())) {
        if let Some(work) = work_of(project, &run)?.filter(Work::gate_is_open) {
            memory_box.end_ticked(&work, &Tasks::of(&work))?;
        }
    }
    let item = memory_box.claimable(id, worker, is_wanted)?;
    let work = work_of(project, &item.run)?;
    let task = work.as_ref().map(|work| task_of(work, &item)).transpose()?.flatten();
    let item = memory_box.claim(item, worker)?;
    let reader = if item.is_review() { Reader::Reviewer } else { Reader::Worker };
    let mut brief =
        Brief::new(project, work.as_ref(), task, Some(&item), Some(&memory_box), reader);
    brief.answer.push(msg::brief_how_to_end(item.id, words::quote(worker)));
    Ok(Claimed { item, brief: brief.to_string() })
}

fn work_of(project: &Project, run: &str) -> Result<Option<Work>> {
    Folder::named(project, &WorkName::new(run))?
        .map(|folder| Work::load(project, folder))
        .transpose()
}

/// `None` for an item that is not from a plan. The item is not retired here, since it may be this
/// worktree's plan that is out of date.
fn task_of<'a>(work: &'a Work, item: &Item) -> Result<Option<&'a Task>> {
    if item.task.is_none() {
        return Ok(None);
    }
    work.require_open_gate()?;
    let gone =
        || Error::refused(msg::item_is_of_another_plan(item.id)).hint("loop box post --from-plan");
    Tasks::of(work).find(item).map(Some).ok_or_else(gone)
}

/// A plan's task is done only when its checks pass here, and is then ticked.
pub fn end(
    project: &Project,
    memory: &Memory,
    id: ItemId,
    worker: &str,
    ending: &Ending,
    supervisor: &dyn Supervisor,
) -> Result<Item> {
    // The board is not held while checks run.
    let item = MemoryBox::read(memory, project.env.clock)?.held(id, worker)?;
    if item.task.is_some() && !ending.failed && !item.is_review() {
        let work = work_of(project, &item.run)?
            .ok_or_else(|| Error::refused(msg::no_work_matches(&item.run)))?;
        if let Some(task) = task_of(&work, &item)? {
            if let Some(failure) = task::failing_check(project, &work, task, supervisor)? {
                return Err(Error::refused(failure.trim_end()).hint(msg::fix_or_end_as_failed()));
            }
            task::tick(project, &work, task, Unchecked::Claimed)?;
        }
    }
    MemoryBox::lock(memory, project.env.clock)?.end(id, worker, ending)
}
