//! What a date typed by hand approves: the text that was first committed with it or, before that,
//! first seen with it. Once known, that is kept, so that an amended commit cannot change it.

use super::{Format, Line, Stamp, fingerprint, history};
use crate::{
    base::{Digest, Result},
    project::Project,
    work::{Doc, Document, Folder, Work, plan::Plan},
};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub struct Seen {
    /// When the line says that it was approved.
    moment: String,
    pub stamp: Stamp,
    /// The titles of the tasks that had ticks by then.
    pub started: Vec<String>,
}

impl Seen {
    fn new(line: &Line, stamp: Stamp, plan: &Plan) -> Self {
        let started = plan.tasks.iter().filter(|task| plan.is_started(task));
        let started = started.map(|task| task.title.clone()).collect();
        let stamp = Stamp { line: Some(fingerprint::of_line(line, None)), ..stamp };
        Self { moment: line.moment(), stamp, started }
    }
}

fn state_name(document: &Document) -> String {
    format!("seen/{}", Digest::of(Folder::unarchived(&document.path)))
}

pub fn first_seen(
    project: &Project,
    work: &Work,
    document: &Document,
    line: &Line,
) -> Result<Seen> {
    let name = state_name(document);
    if let Some(seen) =
        project.state().try_load::<Seen>(&name)?.filter(|it| it.moment == line.moment())
    {
        return Ok(seen);
    }
    if let Some(seen) = first_committed(project, work, document)? {
        // History can be read again, so a disk that cannot be written only costs time.
        let _ = project.state().save(&name, &seen);
        return Ok(seen);
    }
    let seen = Seen::new(line, work.stamp(Format::Loop2, document), &work.plan);
    project.state().save(&name, &seen)?;
    history::keep_copy(project, document)?;
    Ok(seen)
}

fn first_committed(project: &Project, work: &Work, document: &Document) -> Result<Option<Seen>> {
    let Some(commit) = history::first_with_this_line(project, document)? else { return Ok(None) };
    let repo = project.repo()?;
    let mut then = Vec::new();
    for doc in Doc::ALL {
        let path = work.path_of(doc);
        then.extend(repo.text_at(commit, &path)?.map(|text| Document::at(doc, &path, text)));
    }
    let version = |doc: Doc| then.iter().find(|version| version.doc == doc);
    let plan = version(Doc::Plan).map(|plan| Plan::read_as(&plan.outline, work.plan.reading));
    let plan = plan.unwrap_or_default();
    let Some(own) = version(document.doc) else { return Ok(None) };
    Ok(own
        .line
        .as_ref()
        .map(|line| Seen::new(line, Stamp::of(Format::Loop2, own, &then, &plan), &plan)))
}

/// A person who erases the date may type the same one again, for other text. A date that git has
/// taken away, as `git stash` does, may come back with the text changed.
pub(super) fn forget_if_erased(project: &Project, document: &Document) {
    if !project.state().has(&state_name(document)) {
        return;
    }
    let place = project.root.join(&document.path);
    if !project.in_git
        || project.repo().is_ok_and(|it| it.differs_from_head(&document.path, &place))
    {
        // What is not forgotten can only make a later approval stale.
        let _ = forget(project, document);
    }
}

pub fn forget(project: &Project, document: &Document) -> Result<()> {
    project.state().remove(&state_name(document))
}
