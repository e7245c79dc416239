//! Which work is active, and whether it is bound: only bound work shuts the edit gate.

use super::{Doc, Folder, ROOT, Work, WorkName, folder, survey};
use crate::{
    base::{Error, Result, SessionId, clock::Moment},
    memory::{Handoff, Memory},
    messages as msg,
    project::Project,
};
use serde::{Deserialize, Serialize};
use std::collections::HashSet;

const WORKTREE: &str = "active";

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
struct Choice {
    /// `None` is a choice too.
    work: Option<WorkName>,
    /// When a choice was last made outside any session. A session's choice holds only while this
    /// is what it was when that choice was made.
    epoch: Moment,
}

fn session_file(session: SessionId) -> String {
    format!("sessions/{}.work", session.0)
}

pub fn choose(project: &Project, work: Option<&WorkName>) -> Result<()> {
    let choice = project.state().update(WORKTREE, |choice: &mut Choice| {
        *choice = Choice {
            work: work.cloned(),
            epoch: if project.env.session.is_some() { choice.epoch } else { Moment::now() },
        };
        choice.clone()
    })?;
    project
        .env
        .session
        .map_or(Ok(()), |session| project.state().save(&session_file(session), &choice))
}

/// Makes the worktree's choice this session's own, so that another session's choice leaves it alone.
pub fn pin(project: &Project) -> Result<()> {
    let (Some(session), [None, Some(worktree)]) = (project.env.session, choices(project)?) else {
        return Ok(());
    };
    project.state().save(&session_file(session), &worktree)
}

/// Lets the worktree's choice lapse, if it is this work.
pub fn release(project: &Project, work: &WorkName) -> Result<()> {
    if choices(project).is_ok_and(|[_, worktree]| {
        worktree.is_some_and(|choice| choice.work.as_ref() == Some(work))
    }) {
        project.state().remove(WORKTREE)?;
    }
    Ok(())
}

/// The session's choice and the worktree's.
fn choices(project: &Project) -> Result<[Option<Choice>; 2]> {
    let load = |name: &str| {
        project
            .state()
            .try_load::<Choice>(name)
            .map_err(|error| error.hint(msg::choose_work_again()))
    };
    let worktree = load(WORKTREE)?;
    let session =
        project.env.session.map(|session| load(&session_file(session))).transpose()?.flatten();
    Ok([
        session.filter(|choice| {
            worktree.as_ref().is_none_or(|worktree| worktree.epoch == choice.epoch)
        }),
        worktree,
    ])
}

fn unfinished(project: &Project, folder: Folder) -> Result<Option<Work>> {
    Ok(Some(Work::load(project, folder)?).filter(|work| !work.is_finished()))
}

fn named(project: &Project, name: &WorkName) -> Result<Option<Work>> {
    Folder::named(project, name)?.map_or(Ok(None), |folder| unfinished(project, folder))
}

/// Why work is bound.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Tie {
    Choice,
    Handoff,
    Branch,
}

pub fn bound(project: &Project) -> Result<Option<Work>> {
    Ok(tied(project)?.map(|(work, _)| work))
}

pub fn tied(project: &Project) -> Result<Option<(Work, Tie)>> {
    for choice in choices(project)?.into_iter().flatten() {
        let Some(name) = choice.work else { return Ok(None) };
        if let Some(work) = named(project, &name)? {
            return Ok(Some((work, Tie::Choice)));
        }
    }
    // Without a home folder there is no memory, and so no handoff.
    let handoff = match Memory::locate(project) {
        Err(_) if project.env.home.is_none() => Ok(None),
        memory => memory.and_then(|memory| Handoff::load(project, &memory)),
    };
    let handoff = unless_it_hides_a_gate(project, handoff)?;
    for name in handoff.iter().flat_map(Handoff::folder_names) {
        if let Some(work) = named(project, &WorkName::new(name))? {
            return Ok(Some((work, Tie::Handoff)));
        }
    }
    let added = unless_it_hides_a_gate(project, added_on_this_branch(project))?;
    let mut own = added.iter().filter_map(|name| named(project, name).transpose());
    match (own.next().transpose()?, own.next()) {
        (Some(work), None) => Ok(Some((work, Tie::Branch))),
        _ => Ok(None),
    }
}

/// What cannot be read may have bound work whose gate is shut. Where no work has a shut gate,
/// it stops no one.
fn unless_it_hides_a_gate<T: Default>(project: &Project, read: Result<T>) -> Result<T> {
    read.or_else(|error| {
        let shut = |project: &Project, folder| {
            Ok(unfinished(project, folder)?.filter(|work| !work.gate_is_open()).map(drop))
        };
        let (shut, unreadable) = survey(project, shut)?;
        if shut.is_empty() && unreadable.is_empty() {
            return Ok(T::default());
        }
        Err(error.hint(msg::repair_or_choose_work()))
    })
}

fn added_on_this_branch(project: &Project) -> Result<Vec<WorkName>> {
    if !project.in_git || !project.root.has(ROOT) {
        return Ok(Vec::new());
    }
    let repo = project.repo()?;
    let (Some(head), Some(default)) = (repo.try_head()?, project.default_branch()) else {
        return Ok(Vec::new());
    };
    let tips = repo.tips(&default);
    if tips.is_empty() || tips.contains(&head) {
        return Ok(Vec::new());
    }
    project.state().cached("branch", format!("{head} {tips:?}"), || {
        let mut own: HashSet<_> =
            repo.children(head, ROOT)?.into_iter().map(|(name, _)| name).collect();
        // A folder that the default branch has archived since is still not this branch's own.
        for tip in tips.iter().flat_map(|tip| [Some(*tip), repo.merge_base(head, *tip)]).flatten() {
            for (name, _) in repo.children(tip, ROOT)? {
                own.remove(&name);
            }
        }
        Ok(own.iter().map(|name| WorkName::new(name)).collect())
    })
}

/// The names of all work that is not known to be finished, oldest first.
pub fn open_names(project: &Project) -> Result<Vec<WorkName>> {
    let open = |project: &Project, folder: Folder| {
        Ok((!folder.is_finished(project)?).then_some(folder.name))
    };
    let (mut names, unreadable) = survey(project, open)?;
    names
        .extend(unreadable.iter().map(|it| WorkName::new(crate::base::paths::file_name(&it.path))));
    names.sort();
    Ok(names)
}

pub enum Active {
    Work(Box<Work>),
    /// The unfinished folders that a person could choose from.
    Undecided(Vec<WorkName>),
}

impl Active {
    fn work(self) -> Option<Work> {
        match self {
            Self::Work(work) => Some(*work),
            Self::Undecided(_) => None,
        }
    }
}

fn named_or_bound(project: &Project, name: Option<&str>) -> Result<Option<Work>> {
    match name {
        Some(name) => Work::load(project, Folder::find(project, name)?).map(Some),
        None => bound(project),
    }
}

/// The work that a command acts on: the named one, the bound one, or the only unfinished one.
pub fn find(project: &Project, name: Option<&str>) -> Result<Active> {
    named_or_bound(project, name)?
        .map_or_else(|| unbound(project), |work| Ok(Active::Work(work.into())))
}

fn unbound(project: &Project) -> Result<Active> {
    let open = open_names(project)?;
    let declined = choices(project)?.into_iter().flatten().any(|choice| choice.work.is_none());
    match &open[..] {
        [only] if !declined => Ok(named(project, only)?
            .map_or(Active::Undecided(Vec::new()), |work| Active::Work(work.into()))),
        _ => Ok(Active::Undecided(open)),
    }
}

pub fn require(project: &Project, name: Option<&str>) -> Result<Work> {
    match find(project, name)? {
        Active::Work(work) => Ok(*work),
        Active::Undecided(open) if open.is_empty() => {
            Err(Error::refused(msg::no_unfinished_work()).hint(msg::start_some_work()))
        }
        Active::Undecided(open) => {
            Err(folder::ambiguous(msg::choose_among_unfinished(open.len()), open.iter()))
        }
    }
}

/// Like `require`. Unfinished work that is named becomes the choice.
pub fn take_up(project: &Project, name: Option<&str>) -> Result<Work> {
    let work = require(project, name)?;
    if name.is_some() && !work.is_finished() {
        choose(project, Some(work.name()))?;
    }
    Ok(work)
}

/// Chooses the work of this name, or none.
pub fn choose_by_name(project: &Project, name: Option<&str>) -> Result<Option<WorkName>> {
    let work = name.map(|name| require(project, Some(name))).transpose()?;
    work.as_ref().map(Work::require_unfinished).transpose()?;
    let name = work.map(|work| work.folder.name);
    choose(project, name.as_ref()).map(|()| name)
}

/// For commands that also serve a small change, which has no folder.
pub fn optional(project: &Project, name: Option<&str>) -> Result<Option<Work>> {
    Ok(find(project, name)?.work())
}

/// The work that a change is part of. Committed work that nothing binds is a colleague's if it is
/// a draft, or if this branch has left its plan alone.
pub fn for_change(project: &Project, name: Option<&str>) -> Result<Option<Work>> {
    if let Some(work) = named_or_bound(project, name)? {
        return Ok(Some(work));
    }
    let ours = |work: &Work| {
        let committed = project.repo().is_ok_and(|repo| repo.is_committed(&work.folder.path));
        !committed || (work.gate_is_open() && untouched_here(project, work) != Some(true))
    };
    Ok(unbound(project)?.work().filter(ours))
}

/// `None` where there is no branch of our own to tell by.
fn untouched_here(project: &Project, work: &Work) -> Option<bool> {
    let (repo, default, plan) =
        (project.repo().ok()?, project.default_branch()?, work.document(Doc::Plan)?);
    repo.branch().filter(|branch| *branch != default)?;
    let mut bases =
        repo.tips(&default).into_iter().filter_map(|tip| repo.merge_base(repo.head()?, tip));
    Some(bases.any(|base| {
        matches!(repo.text_at(base, &plan.path), Ok(Some(then)) if then.clean() == plan.text.clean())
    }))
}

/// Like `for_change`, and also the one work that this branch added and has finished already.
pub fn for_pull_request(project: &Project, name: Option<&str>) -> Result<Option<Work>> {
    let finished = || {
        let [name] = &added_on_this_branch(project).ok()?[..] else { return None };
        Work::load(project, Folder::named(project, name).ok()??).ok().filter(Work::is_finished)
    };
    Ok(for_change(project, name)?.or_else(finished))
}
