//! The first page: what waits for the reader, and where all other work stands.

use super::{
    action,
    address::Query,
    comments::{self, Setting},
    layout::{self, inline_code},
    readings::Readings,
};
use crate::{
    base::{Digest, Result},
    context::recall::Recall,
    flow::{
        branches,
        overview::{self, Standing},
    },
    memory::{Memory, Note},
    messages::{self as msg, Noun},
    project::Project,
    text::Label,
    work::{Stage, WorkName, active},
};
use maud::{Markup, html};
use serde_json::json;

const ROWS_SHOWN: usize = 12;

#[derive(Clone, Copy, PartialEq)]
enum Group {
    Waits,
    Blocked,
    UnderWay,
    Finished,
}

struct Overview {
    /// The newest first, and before it the one that is bound.
    standings: Vec<Standing>,
    bound: Option<WorkName>,
    /// What the handoff says blocks the bound work.
    blocker: Option<String>,
    may_approve: bool,
    shows_all: bool,
}

pub fn main(project: &Project, shows_all: bool, readings: &mut Readings) -> Result<Markup> {
    let (mut standings, mut findings) = overview::all(project)?;
    let (deferred, unreadable) = overview::deferred_comments(project, &standings)?;
    findings.extend(unreadable);
    // Work that cannot be read is among the findings.
    let bound = active::bound(project).ok().flatten().map(|work| work.folder.name);
    standings.reverse();
    standings.sort_by_key(|it| Some(&it.work) != bound.as_ref());
    let memory = Memory::locate(project);
    let handoff = |name| active::shelf::load(project, memory.as_ref().ok()?, Some(name)).ok()?;
    let blocker = bound.as_ref().and_then(handoff).filter(|it| it.is_blocked());
    let rules = &project.config.approval;
    let overview = Overview {
        blocker: blocker.and_then(|it| it.value(Label::BLOCKED).map(String::from)),
        may_approve: rules.by.is_empty() || rules.allows(readings.reader(project)),
        standings,
        bound,
        shows_all,
    };
    let elsewhere = if overview.may_approve {
        on_other_branches(project, &overview.standings)
    } else {
        Ok(Vec::new())
    };
    let elsewhere = elsewhere.unwrap_or_else(|error| vec![layout::trouble(&error)]);
    let notes = memory
        .and_then(|it| due_notes(project, &it))
        .unwrap_or_else(|error| vec![layout::trouble(&error)]);
    Ok(html! {
        h1 { (msg::overview_title()) }
        (layout::findings(&findings))
        (super::jobs::section(project, None))
        (overview.group(Group::Waits, msg::waits_for_you(), elsewhere))
        (overview.group(Group::Blocked, msg::blocked_work(), Vec::new()))
        (overview.group(Group::UnderWay, msg::work_under_way(), Vec::new()))
        (overview.section(msg::deferred_title(), deferred.len(), deferred.iter().map(|it| comments::card(it, Setting::AmongAllWork))))
        (overview.section(msg::notes_due_title(), notes.len(), notes.into_iter()))
        (overview.group(Group::Finished, msg::finished_title(), Vec::new()))
        @if overview.standings.is_empty() { p.faint { (msg::no_work_yet()) " " (inline_code(msg::new_work())) } }
    })
}

impl Overview {
    fn blocker_of(&self, standing: &Standing) -> Option<&String> {
        self.blocker.as_ref().filter(|_| self.bound.as_ref() == Some(&standing.work))
    }

    fn group_of(&self, standing: &Standing) -> Group {
        match standing.stage {
            Stage::Finished => Group::Finished,
            _ if standing.waits_for.is_some() && self.may_approve => Group::Waits,
            _ if standing.open_comments > 0 || self.blocker_of(standing).is_some() => {
                Group::Blocked
            }
            _ => Group::UnderWay,
        }
    }

    fn group(&self, group: Group, title: &str, others: Vec<Markup>) -> Markup {
        let own: Vec<_> = self.standings.iter().filter(|it| self.group_of(it) == group).collect();
        match own.len() + others.len() {
            0 if group == Group::Waits => {
                html! { section { h2 { (title) } p.faint { (msg::nothing_waits_for_you()) } } }
            }
            count => self.section(title, count, own.iter().map(|it| self.row(it)).chain(others)),
        }
    }

    fn section(&self, title: &str, count: usize, rows: impl Iterator<Item = Markup>) -> Markup {
        let shown = if self.shows_all { count } else { ROWS_SHOWN };
        html! {
            @if count > 0 {
                section {
                    h2 { (title) span.count { (count) } }
                    .rows { @for row in rows.take(shown) { (row) } }
                    @if count > shown { p { a href=(Query::default().with("all", 1).at("")) { (msg::show_all(count)) } } }
                }
            }
        }
    }

    fn row(&self, standing: &Standing) -> Markup {
        let Standing { work, stage, steps, waits_for, open_comments, .. } = standing;
        html! {
            a.row id={ "work-" (work.key()) } href=(Query::of_work(work, None).at("")) {
                span.what {
                    b { (work.topic().replace('-', " ")) }
                    span.faint { @if let Some(date) = work.date() { (date) } @if self.bound.as_ref() == Some(work) { " · " (msg::active_here()) } }
                    @if let Some(blocker) = self.blocker_of(standing) { span.why { (inline_code(blocker)) } }
                }
                @if *open_comments > 0 { span.badge.open { (msg::open_count(open_comments)) } }
                (layout::progress(*steps))
                @match waits_for {
                    Some(doc) => span.badge.waits { (msg::waits_for_approval(doc.title())) },
                    None => span.badge { (stage) },
                }
            }
        }
    }
}

/// Work that waits on a branch which is not checked out, with the commands that reach it.
fn on_other_branches(project: &Project, here: &[Standing]) -> Result<Vec<Markup>> {
    if !project.in_git {
        return Ok(Vec::new());
    }
    let row = |row: &branches::Row| {
        let doc = row.waits_for.filter(|_| here.iter().all(|it| it.work != row.work))?;
        Some(html! {
            .row {
                span.what {
                    b { (row.work.topic().replace('-', " ")) }
                    span.faint { (row.place()) }
                    @if let Some(way) = row.way_to_approve(project) { span.why { (inline_code(&way)) } }
                }
                span.badge.waits { (msg::waits_for_approval(doc.title())) }
            }
        })
    };
    Ok(branches::all(project)?.iter().filter_map(row).collect())
}

fn due_notes(project: &Project, memory: &Memory) -> Result<Vec<Markup>> {
    // That count is kept until a note changes.
    if Recall::of(project, memory, None)?.due == 0 {
        return Ok(Vec::new());
    }
    let (notes, _) = memory.map_notes(|note| Some(note).filter(Note::is_due))?;
    let row = |note: Note| {
        let offer = action::promotion(project, &note).map(|edit| {
            let (diff, id) = (edit.diff(), format!("promote-{}", Digest::of(&note.file)));
            let action = json!({"action": "promote", "note": note.file, "seen": Digest::of(&diff)});
            let added =
                diff.lines().filter_map(|line| line.strip_prefix('+')).filter(|it| !it.is_empty());
            let question = html! {
                h2 { (msg::ask_add_rule(&edit.path)) }
                @for line in added { p { ins { (line) } } }
                @if let Some(warning) = edit.warning() { p.error { (inline_code(&warning)) } }
            };
            layout::decision(&id, msg::promote_button(), &action, question)
        });
        html! {
            .row {
                span.what { b { (inline_code(&note.description)) } span.faint { (note.file) " · " (msg::count(note.hits as usize, Noun::Hit)) } }
                (offer.unwrap_or_else(|error| html! { span.error { (inline_code(&error.message)) } }))
            }
        }
    };
    Ok(notes.into_iter().flatten().map(row).collect())
}
