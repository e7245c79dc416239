//! What must hold before a run spends anything.

use super::{Mode, Options, authorship::Authorship, changed};
use crate::{
    base::{Error, Result},
    git::{Branch, RawPath},
    messages as msg,
    project::Project,
    text::words,
    work::{
        Work, log,
        plan::{Order, Task},
    },
};

pub fn require_hosts_fit(options: &Options) -> Result<()> {
    let mut hosts =
        std::iter::once(options.host).chain(options.reviewer.as_ref().map(|it| it.host));
    match hosts.find(|host| options.max_cost.is_some() && !host.reports_cost()) {
        Some(host) => {
            Err(Error::refused(msg::host_reports_no_cost(host.name())).hint(msg::limit_otherwise()))
        }
        None => Ok(()),
    }
}

/// The tasks of this run.
pub fn tasks<'a>(mut order: Order<'a>, work: &Work, options: &Options) -> Result<Order<'a>> {
    let Some(number) = options.task else { return Ok(order) };
    let tasks = &work.plan.tasks;
    if number > tasks.len() {
        return Err(
            Error::refused(msg::no_such_task(number, tasks.len())).hint("loop run --dry-run")
        );
    }
    order.0.retain(|placed| placed.task.number == number);
    match order.0.first().filter(|placed| !placed.after.is_empty()) {
        Some(placed) => {
            let others = words::join(placed.after.iter().map(|it| tasks[it - 1].name()), ", ");
            Err(Error::refused(msg::task_is_not_ready(placed.task.name(), others))
                .hint("loop run --dry-run"))
        }
        None => Ok(order),
    }
}

/// The branch that the commits go to, if the run makes any.
pub fn branch(
    project: &Project,
    work: &Work,
    order: &Order,
    options: &Options,
) -> Result<Option<Branch>> {
    if options.mode == Mode::Uncommitted {
        return Ok(None);
    }
    let repo = project.repo()?;
    if repo.is_mid_operation() {
        return Err(Error::refused(msg::git_is_mid_operation()).hint("git status"));
    }
    let switch = format!("git switch -c {}", words::quote(&words::slug(work.name().topic(), 60)));
    let branch = match repo.branch() {
        Some(branch) if !project.is_default(&branch) => branch,
        Some(branch) => return Err(Error::refused(msg::no_commits_on_default(branch)).hint(switch)),
        None => return Err(Error::refused(msg::no_commits_without_branch()).hint(switch)),
    };
    project.git().run(&["var", "GIT_COMMITTER_IDENT"])?;
    let first = order.0.first().map(|placed| placed.task).filter(|_| options.mode == Mode::Commits);
    let theirs = Authorship::begin(project, work, first)?.theirs();
    require_clear_of(
        &theirs,
        work,
        order.0.iter().take(options.max_tasks).map(|placed| placed.task),
    )?;
    Ok(Some(branch))
}

/// A commit has whole files, so it cannot leave out a person's change to one that it needs.
pub fn require_clear_of<'a>(
    theirs: &[RawPath],
    work: &Work,
    tasks: impl Iterator<Item = &'a Task>,
) -> Result<()> {
    let named: Vec<_> = tasks.flat_map(|task| &task.files).collect();
    let is_needed = |path: &String| {
        work.documents.iter().any(|document| document.path == *path)
            || *path == work.folder.path_of(log::FILE)
            || named.iter().any(|file| changed::names(file, path))
    };
    let needed = Vec::from_iter(theirs.iter().map(|it| it.text().into_owned()).filter(is_needed));
    require_none_needed(&needed)
}

pub fn require_none_needed(needed: &[String]) -> Result<()> {
    match needed.is_empty() {
        true => Ok(()),
        false => Err(Error::refused(msg::your_changes_are_in_the_way(words::some_of(needed, 8)))
            .hint(msg::commit_or_stash())),
    }
}
