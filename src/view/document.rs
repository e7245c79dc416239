//! One document: what is unsettled, what has changed, its text with the comments on it, and the way to approve it.

use super::{
    changes::{self, Changes},
    comments::{self, Setting},
    layout::{self, inline_code},
    markdown::Writer,
    readings::{self, Readings},
};
use crate::{
    base::{Error, Result, Text},
    finding::Code,
    messages as msg,
    project::Project,
    text::{secret, words},
    work::{
        Doc, Document, Work,
        approval::{Format, history},
        approve::{self, Item, Proposal},
        change,
        comment::State,
        template::RESEARCH,
    },
};
use maud::{Markup, html};
use serde_json::json;
use std::collections::BTreeSet;

fn shown(text: &str) -> String {
    words::printable(&secret::hide_lines(text)).into_owned()
}

pub fn research(project: &Project, work: &Work, readings: &mut Readings) -> Result<Markup> {
    let text = work.folder.dir.read(RESEARCH)?.unwrap_or_default();
    Ok(article(project, work, RESEARCH, &text, &BTreeSet::new(), readings))
}

pub fn approvable(
    project: &Project,
    work: &Work,
    doc: Doc,
    readings: &mut Readings,
) -> Result<Markup> {
    let document = work
        .document(doc)
        .ok_or_else(|| Error::refused(msg::not_written_yet(work.path_of(doc))))?;
    document.unreadable.clone().map_or(Ok(()), Err)?;
    // Forced, so that what would refuse it is listed. The button's request is not.
    let request = approve::Request { docs: vec![doc], force: true, ..Default::default() };
    let proposal = approve::propose(project, work, &request);
    let item = proposal.as_ref().ok().and_then(|it| it.items.first());
    let unsettled =
        item.iter().flat_map(|it| it.overridden.iter().chain(&it.warnings).chain(&it.unchecked));
    // An open comment stands under its line.
    let unsettled: Vec<_> = unsettled.filter(|it| it.code != Code::OpenComment).collect();
    let changes = changes(project, work, document, readings);
    let changed = changes.as_ref().map(|(_, it)| it.lines.clone()).unwrap_or_default();
    Ok(html! {
        @if !unsettled.is_empty() {
            section.card.warning #unsettled { h2 { (msg::unsettled_title()) } (layout::findings(unsettled)) }
        }
        @if let Some((title, changes)) = changes { section.card #changes { h2 { (title) } (changes.markup) } }
        (article(project, work, &document.file, &document.text, &changed, readings))
        .verdict data-version=(work.version_of(document)) {
            span { (standing(work, document, &proposal)) }
            button #comment-on-all data-write=(json!({"action": "comment", "work": work.name(), "file": document.file})) { (msg::comment_button()) }
            @if let (Ok(proposal), Some(item)) = (&proposal, item.filter(|it| it.overridden.is_empty())) {
                (approval(work, document, proposal, item))
            }
        }
    })
}

fn standing(work: &Work, document: &Document, proposal: &Result<Proposal>) -> Markup {
    let approvers = words::join(
        work.approvers(document).iter().filter_map(|it| it.name.as_ref().or(it.email.as_ref())),
        ", ",
    );
    let date = document.dated_line().and_then(|line| line.date);
    let obstacles = proposal.iter().flat_map(|it| &it.items).flat_map(|item| &item.overridden);
    let (comments, errors): (Vec<_>, Vec<_>) =
        obstacles.partition(|it| it.code == Code::OpenComment);
    let state = document.approval.state;
    html! {
        span.badge.(state.name()) #state tabindex="-1" { (layout::state_title(state)) } " "
        @match (proposal, date) {
            (Err(refusal), _) => (inline_code(&refusal.message)),
            _ if !comments.is_empty() => (msg::comments_hold_it(comments.len())),
            _ if !errors.is_empty() => a href="#unsettled" { (msg::settle_it_first()) },
            (_, Some(date)) if state.is_open() => { (date) " " (approvers) },
            (_, Some(_)) => (document.approval.explain(&document.file).unwrap_or_default()),
            (_, None) => (msg::select_to_comment()),
        }
    }
}

fn approval(work: &Work, document: &Document, proposal: &Proposal, item: &Item) -> Markup {
    let action = json!({"action": "approve", "work": work.name(), "doc": item.doc, "seen": work.version_of(document)});
    let effects =
        proposal.reopening.effects().into_iter().map(msg::this_will).chain(proposal.early_notice());
    let question = html! {
        h2 { (msg::ask_approve(item.doc.title(), work.title())) }
        p { (inline_code(&item.summary)) }
        @for effect in effects { p.error { (inline_code(&effect)) } }
        (layout::findings(&item.warnings))
        p.faint { (msg::approval_is_committed()) }
    };
    layout::decision("approve", msg::approve_button(), &action, question)
}

/// Against the last approval; else the text of the latest comment; else what this page first showed.
fn changes(
    project: &Project,
    work: &Work,
    document: &Document,
    readings: &Readings,
) -> Option<(&'static str, Changes)> {
    let commented = || {
        let own = work.comments(project).all.iter().filter(|comment| comment.is_on(document.doc));
        let version = own.max_by_key(|comment| &comment.added.at)?.on.as_ref()?.version?;
        // It is only shown, so one that cannot be read is as good as lost.
        history::find(project, document, Format::Loop2, version).ok()?
    };
    let opened = || readings.first(&document.path).map(|text| document.version(text.clone()));
    let (title, old) = match history::approved_version(project, document) {
        Some(old) => (msg::since_the_approval(), old),
        None if document.approval.state.is_open() => return None,
        None => commented()
            .map(|old| (msg::since_the_comment(), old))
            .or_else(|| Some((msg::since_you_opened(), opened()?)))?,
    };
    let comparable = |version: &Document| shown(&change::comparable(version, work.lang(project)));
    Some((title, changes::between(&comparable(&old), &comparable(document))?))
}

fn article(
    project: &Project,
    work: &Work,
    file: &str,
    text: &Text,
    changed: &BTreeSet<usize>,
    readings: &mut Readings,
) -> Markup {
    let path = work.folder.path_of(file);
    readings.note(&path, text);
    let (mut notes, mut unplaced) = (Vec::new(), Vec::new());
    for comment in work.comments(project).all.iter().filter(|it| it.state != State::Resolved) {
        let Some(on) = comment.on.as_ref().filter(|on| on.path == path) else { continue };
        match on.line {
            Some(line) => notes.push((line, comments::card(comment, Setting::UnderItsLine))),
            None => unplaced.push(comments::card(comment, Setting::UnderItsLine)),
        }
    }
    notes.sort_by_key(|(line, _)| *line);
    notes.reverse();
    let action = json!({"action": "comment", "work": work.name(), "file": file, "edition": readings::edition(text)});
    html! {
        @for card in unplaced { (card) }
        article data-comment=(action) { (Writer { folder: &work.folder, readings, changed, notes }.write(&shown(&text.clean()))) }
    }
}
