//! What has happened since the last tick: the signs that a session died in the middle of a step.

use super::{Doc, Document, Work, plan::Plan};
use crate::{
    base::{Result, clock::Moment},
    finding::{Code, Finding},
    git::{Oid, Repo},
    project::Project,
    text::words,
};
use serde::{Deserialize, Serialize};

/// More commits than this are counted as "at least".
const COMMITS_SEARCHED: usize = 30;

#[derive(Serialize, Deserialize)]
struct Tick {
    done: usize,
    at: Moment,
    head: Option<String>,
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
    if ticked {
        Some("older than the last tick")
    } else {
        committed().then_some("older than the last commit")
    }
}

pub fn since_last_tick(project: &Project, work: &Work) -> Vec<Finding> {
    let (Some(step), Some(tick)) = (work.plan.next(), last_tick(project, work)) else {
        return Vec::new();
    };
    let (path, repo) = (work.path_of(Doc::Plan), project.repo().ok());
    let since = if tick.done == 0 { "since the plan was approved" } else { "since the last tick" };
    let mut findings = Vec::new();

    let head = repo
        .and_then(|repo| Some((repo, repo.head()?)))
        .filter(|(_, head)| tick.head != Some(head.to_string()));
    let commits = head.and_then(|(repo, head)| {
        let inputs = format!("{head} {} {:?} {:?}", tick.done, tick.at, tick.head);
        project
            .state()
            .cached(&format!("commits-{}", work.name().key()), inputs, || {
                commits_since(repo, head, work, &tick)
            })
            .ok()
    });
    if let Some(commits) = commits.filter(|commits| !commits.is_empty()) {
        let count = format!(
            "{}{}",
            if commits.len() == COMMITS_SEARCHED { "at least " } else { "" },
            words::count(commits.len(), "commit")
        );
        let message = format!(
            "{count} {since}, so step {} may be done already: {}",
            step.number,
            words::join(commits.iter().take(5), "; ")
        );
        findings.push(Finding::warning(Code::CommitsSinceTick, &path, message).at(step.line));
    }

    let touched = work.plan.tasks[step.task]
        .files
        .iter()
        .filter(|file| file.is_literal())
        .map(|file| file.path.as_str())
        .filter(|file| {
            let place = project.root.join(file);
            place
                .metadata()
                .is_ok_and(|metadata| metadata.is_file() && Moment::modified(&metadata) > tick.at)
                && repo.is_none_or(|repo| repo.differs_from_head(file, &place))
        });
    let touched: std::collections::BTreeSet<_> = touched.collect();
    if !touched.is_empty() {
        findings.push(
            Finding::warning(
                Code::ChangedSinceTick,
                &path,
                format!("changed {since} and not committed: {}", words::join(touched, ", ")),
            )
            .at(step.line),
        );
    }
    findings
}

/// The commits after the last tick that touch more than `docs/`, newest first.
fn commits_since(repo: &Repo, head: Oid, work: &Work, tick: &Tick) -> Result<Vec<String>> {
    let path = work.path_of(Doc::Plan);
    let position = |blob: Option<Oid>| {
        let document = Document::of_text(Doc::Plan, repo.text(blob?).ok()??);
        Some((Plan::read(&document.outline).progress().done, document.dated_line().is_some()))
    };
    let outside_docs = |commit| {
        repo.children(commit, "").map(|children| {
            children.into_iter().filter(|(name, _)| name != "docs").collect::<Vec<_>>()
        })
    };
    let mut blob = repo.entry(head, &path)?;
    // While the last tick is not committed, only its time can place it.
    let by_time = tick.head.is_none() && position(blob) != Some((tick.done, true));
    let (mut commits, mut next) = (Vec::new(), Some(head));
    for _ in 0..COMMITS_SEARCHED {
        let Some(id) = next.filter(|id| tick.head != Some(id.to_string())) else { break };
        let commit = repo.commit(id)?;
        next = commit.parents.first().copied();
        let earlier = next.map(|parent| repo.entry(parent, &path)).transpose()?.flatten();
        let too_old = (by_time || tick.head.is_some())
            && commit.seconds < tick.at.seconds() + i64::from(by_time && blob.is_none());
        let holds_the_tick = earlier != blob && position(earlier) != position(blob);
        if too_old || holds_the_tick {
            break;
        }
        if Some(outside_docs(id)?) != next.map(outside_docs).transpose()? {
            commits.push(format!(
                "{:.7} {}",
                id.to_string(),
                words::shorten(&crate::text::secret::hide(&commit.subject), 72)
            ));
        }
        blob = earlier;
    }
    Ok(commits)
}
