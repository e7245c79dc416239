//! What has happened since the last tick: the signs that a session died in the middle of a step.

use super::{
    Doc, Document, Work,
    plan::{Plan, Task},
};
use crate::{
    base::{Result, clock::Moment},
    finding::{Code, Finding},
    git::{Commit, Oid, Repo},
    messages::{self as msg, Noun},
    project::Project,
    text::{secret, words},
};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

/// More commits than this are counted as "at least".
const COMMITS_SEARCHED: usize = 30;

#[derive(Serialize, Deserialize)]
struct Tick {
    done: usize,
    at: Moment,
    head: Option<String>,
}

impl Tick {
    fn was_made_at(&self, commit: Oid) -> bool {
        self.head == Some(commit.to_string())
    }
}

fn state_name(work: &Work) -> String {
    format!("ticks/{}", work.name().key())
}

/// Best effort: without the record, the plan's history and its file time say nearly the same.
pub(super) fn record_tick(project: &Project, work: &Work, done: usize) {
    let at =
        Moment::of_file(&project.root.join(&work.path_of(Doc::Plan))).unwrap_or_else(Moment::now);
    let _ = project.state().save(
        &state_name(work),
        &Tick { done, at, head: project.head().map(|head| head.to_string()) },
    );
}

/// The record holds only while nobody has ticked a box by hand.
fn last_tick(project: &Project, work: &Work) -> Option<Tick> {
    let done = work.plan.progress().done;
    let recorded = project.state().load::<Tick>(&state_name(work)).filter(|tick| tick.done == done);
    recorded.or_else(|| {
        Some(Tick {
            done,
            at: Moment::of_file(&project.root.join(&work.path_of(Doc::Plan)))?,
            head: None,
        })
    })
}

/// Whether `loop` has ticked a box of this work here since that moment.
pub fn ticked_after(project: &Project, work: &Work, moment: Moment) -> bool {
    project
        .state()
        .load::<Tick>(&state_name(work))
        .is_some_and(|tick| tick.done > 0 && tick.at > moment)
}

/// Why a handoff written at `written` may no longer be true.
pub fn outdates(project: &Project, work: Option<&Work>, written: Moment) -> Option<&'static str> {
    let ticked = work
        .and_then(|work| last_tick(project, work))
        .is_some_and(|tick| tick.done > 0 && tick.at > written);
    let committed = || {
        project
            .repo()
            .ok()
            .and_then(|repo| repo.commit(repo.head()?).ok())
            .is_some_and(|commit| commit.seconds > written.seconds())
    };
    if ticked { Some(msg::older_than_tick()) } else { committed().then(msg::older_than_commit) }
}

pub fn since_last_tick(project: &Project, work: &Work) -> Vec<Finding> {
    let (Some(step), Some(tick)) = (work.plan.next(), last_tick(project, work)) else {
        return Vec::new();
    };
    let since = if tick.done == 0 { msg::since_approval() } else { msg::since_tick() };
    let finding =
        |code, message| Finding::warning(code, work.path_of(Doc::Plan), message).at(step.line);
    let mut findings = Vec::new();
    // These are hints on where to go on, so history that cannot be read gives none.
    let commits = commits_since(project, work, &tick).unwrap_or_default();
    if !commits.is_empty() {
        let count = msg::count(commits.len(), Noun::Commit);
        let count = if commits.len() == COMMITS_SEARCHED { msg::at_least(&count) } else { count };
        let (number, subjects) = (step.number, words::join(commits.iter().take(5), "; "));
        let message = msg::commits_since(&count, since, number, &subjects);
        findings.push(finding(Code::CommitsSinceTick, message));
    }
    let files = uncommitted_since(project, &work.plan.tasks[step.task], tick.at);
    if !files.is_empty() {
        let message = msg::uncommitted_since(since, words::join(files, ", "));
        findings.push(finding(Code::ChangedSinceTick, message));
    }
    findings
}

fn uncommitted_since<'a>(project: &Project, task: &'a Task, since: Moment) -> BTreeSet<&'a str> {
    let is_changed = |path: &&str| {
        let place = project.root.join(path);
        place.metadata().is_ok_and(|found| found.is_file() && Moment::modified(&found) > since)
            && project.repo().map_or(true, |repo| repo.differs_from_head(path, &place))
    };
    let named = task.files.iter().filter(|file| file.is_literal());
    named.map(|file| file.path.as_str()).filter(is_changed).collect()
}

/// The commits after the last tick that touch more than `docs/`, newest first.
fn commits_since(project: &Project, work: &Work, tick: &Tick) -> Result<Vec<String>> {
    let repo = project.repo()?;
    let Some(head) = repo.head().filter(|head| !tick.was_made_at(*head)) else {
        return Ok(Vec::new());
    };
    let inputs = format!("{head} {} {:?} {:?}", tick.done, tick.at, tick.head);
    let walk = Walk { repo, plan: work.path_of(Doc::Plan), tick };
    project
        .state()
        .cached(&format!("commits-{}", work.name().key()), inputs, || walk.back_from(head))
}

/// How far a committed plan had got.
#[derive(PartialEq)]
struct Place {
    done: usize,
    is_approved: bool,
}

/// Goes back along first parents until it meets the last tick.
struct Walk<'a> {
    repo: &'a Repo,
    plan: String,
    tick: &'a Tick,
}

impl Walk<'_> {
    fn back_from(&self, head: Oid) -> Result<Vec<String>> {
        // While the last tick is not committed, only its time can place it.
        let is_committed =
            self.place_at(Some(head))? == Some(Place { done: self.tick.done, is_approved: true });
        let goes_by_time = self.tick.head.is_some() || !is_committed;
        let (mut subjects, mut next) = (Vec::new(), Some(head));
        for _ in 0..COMMITS_SEARCHED {
            let Some(id) = next.filter(|id| !self.tick.was_made_at(*id)) else { break };
            let commit = self.repo.commit(id)?;
            next = commit.parents.first().copied();
            if (goes_by_time && self.is_before_tick(&commit)?) || self.holds_a_tick(id, next)? {
                break;
            }
            if self.outside_docs(Some(id))? != self.outside_docs(next)? {
                let subject = secret::hide(&commit.subject);
                subjects.push(format!("{:.7} {}", id.to_string(), words::shorten(&subject, 72)));
            }
        }
        Ok(subjects)
    }

    /// Commits have whole seconds. One from the tick's own second came before it if it has no plan.
    fn is_before_tick(&self, commit: &Commit) -> Result<bool> {
        let lacks_plan = self.tick.head.is_none() && self.plan_at(Some(commit.id))?.is_none();
        Ok(commit.seconds < self.tick.at.seconds() + i64::from(lacks_plan))
    }

    fn holds_a_tick(&self, commit: Oid, parent: Option<Oid>) -> Result<bool> {
        Ok(self.plan_at(Some(commit))? != self.plan_at(parent)?
            && self.place_at(Some(commit))? != self.place_at(parent)?)
    }

    fn plan_at(&self, commit: Option<Oid>) -> Result<Option<Oid>> {
        commit.map_or(Ok(None), |commit| self.repo.entry(commit, &self.plan))
    }

    fn place_at(&self, commit: Option<Oid>) -> Result<Option<Place>> {
        let Some(blob) = self.plan_at(commit)? else { return Ok(None) };
        Ok(self.repo.text(blob)?.map(|text| {
            let plan = Document::of_text(Doc::Plan, text);
            Place {
                done: Plan::read(&plan.outline).progress().done,
                is_approved: plan.dated_line().is_some(),
            }
        }))
    }

    fn outside_docs(&self, commit: Option<Oid>) -> Result<Option<Vec<(String, Oid)>>> {
        let Some(commit) = commit else { return Ok(None) };
        Ok(Some(
            self.repo
                .children(commit, "")?
                .into_iter()
                .filter(|(name, _)| name != "docs")
                .collect(),
        ))
    }
}
