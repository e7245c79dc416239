//! The items that stand for a plan's tasks.

use super::{Item, ItemId, MemoryBox, Post, State};
use crate::{
    base::{Digest, Result},
    messages as msg,
    text::words,
    work::{
        Work,
        plan::{Order, Task},
    },
};
use std::collections::{BTreeSet, HashMap};

/// Finds an item's task, whatever number that has by now.
pub struct Tasks<'a> {
    work: &'a Work,
    versions: Vec<Digest>,
    by_title: HashMap<&'a str, Vec<&'a Task>>,
}

impl<'a> Tasks<'a> {
    pub fn of(work: &'a Work) -> Self {
        let version = |task: &Task| {
            let files = words::join(task.files.iter().map(|file| &file.path), " ");
            let checks = work.plan.steps_of(task).iter().flat_map(|step| &step.checks);
            let checks = words::join(checks.map(|check| &check.command), "\n");
            let asked =
                words::join(task.requirements.iter().map(|id| work.spec.text_of(*id)), "\n");
            Digest::of(words::one_line(&format!("{} {files} {checks} {asked}", task.title)))
        };
        let mut by_title = HashMap::<_, Vec<_>>::new();
        work.plan
            .tasks
            .iter()
            .for_each(|task| by_title.entry(task.title.as_str()).or_default().push(task));
        Self { work, versions: work.plan.tasks.iter().map(version).collect(), by_title }
    }

    /// A worker keeps a task that has only changed. Any other item was for the task as it was then.
    pub fn find(&self, item: &Item) -> Option<&'a Task> {
        let number = item.task.filter(|_| item.run == self.work.name().as_str())?;
        let is_same = |task: &&&Task| {
            item.state == State::Claimed
                || item.version.is_none_or(|it| it == self.versions[task.number - 1])
        };
        // The item of a task without a title has one in its reader's language.
        let titled = self.by_title.get(item.title.as_str()).or(self.by_title.get(""))?;
        titled.iter().filter(is_same).min_by_key(|task| task.number.abs_diff(number)).copied()
    }
}

#[derive(Default)]
pub struct Posted {
    pub items: Vec<Item>,
    pub retired: Vec<Item>,
}

impl MemoryBox {
    fn live_of(&self, work: &Work) -> Vec<Item> {
        let is_of_plan = |item: &&Item| item.task.is_some() && item.run == work.name().as_str();
        let is_live = |item: &&Item| !matches!(item.state, State::Done | State::Retired);
        self.items.values().filter(is_of_plan).filter(is_live).cloned().collect()
    }

    fn retire(&mut self, item: Item) -> Result<Item> {
        self.save(item.with(&[("state", State::Retired.name())])?)
    }

    /// Ends the items whose tasks were done without the box, so that none waits for them.
    pub fn end_ticked(&mut self, work: &Work, tasks: &Tasks) -> Result<()> {
        for item in self
            .live_of(work)
            .into_iter()
            .filter(|it| it.state != State::Claimed && !it.is_review())
        {
            if tasks.find(&item).is_some_and(|task| work.plan.is_ticked(task)) {
                self.save(item.with(&[
                    ("state", State::Done.name()),
                    ("result", msg::ticked_in_the_plan()),
                ])?)?;
            }
        }
        Ok(())
    }

    /// Makes the board agree with the plan: an item for each open task, in the order of `loop run`.
    pub fn post_plan(&mut self, work: &Work, role: &str) -> Result<Posted> {
        work.require_open_gate()?;
        let (order, tasks, mut posted) =
            (Order::of(&work.plan)?, Tasks::of(work), Posted::default());
        self.end_ticked(work, &tasks)?;
        for item in self.live_of(work).into_iter().filter(|item| tasks.find(item).is_none()) {
            posted.retired.push(self.retire(item)?);
        }
        // A worker's tick may still be in the worker's worktree.
        let done = self.swept()?.into_values().filter(|item| item.state == State::Done);
        let standing =
            done.chain(self.items.values().filter(|item| item.state != State::Retired).cloned());
        let mut by_task: HashMap<_, _> =
            standing.filter_map(|item| Some((tasks.find(&item)?.number, item))).collect();
        let mut ids = HashMap::<usize, ItemId>::new();
        for placed in &order.0 {
            let (task, after) =
                (placed.task, BTreeSet::from_iter(placed.after.iter().map(|it| ids[it])));
            let is_retired =
                |id: &ItemId| self.items.get(id).is_some_and(|it| it.state == State::Retired);
            let is_out_of_order = |item: &Item| {
                item.state == State::Open
                    && (after.iter().any(|id| !item.after.contains(id))
                        || item.after.iter().any(is_retired))
            };
            match by_task.remove(&task.number) {
                Some(item) if !is_out_of_order(&item) => {
                    ids.insert(task.number, item.id);
                    continue;
                }
                Some(item) => posted.retired.push(self.retire(item)?),
                None => {}
            }
            let item = self.post(Post {
                title: task.name(),
                run: work.name().as_str(),
                role,
                after: after.into_iter().collect(),
                thread: None,
                task: Some((task.number, tasks.versions[task.number - 1])),
            })?;
            ids.insert(task.number, item.id);
            posted.items.push(item);
        }
        Ok(posted)
    }
}
