//! Approving: what a person would be agreeing to, and writing it down once they have.

use super::{
    Doc, Document, Stage, Work,
    approval::{Stamp, State, history, write},
    log,
    spec::{RequirementId, Spec},
};
use crate::{
    base::{Error, Finding, Result, words},
    project::Project,
};
use serde::Serialize;

#[derive(Default)]
pub struct Request {
    /// Empty means the next waiting document.
    pub docs: Vec<Doc>,
    pub all: bool,
    pub force: bool,
}

/// How a document differs from the version that was last approved.
#[derive(Debug, Default, Serialize)]
pub struct Change {
    pub diff: String,
    pub requirements: Vec<RequirementId>,
    /// The ticked tasks that cite those requirements.
    pub ticked_tasks: Vec<String>,
}

impl Change {
    pub fn of(project: &Project, work: &Work, document: &Document) -> Option<Self> {
        let old = history::approved_version(project, document)?;
        // Neither ticks nor the approval line are a change.
        let shown = |version: &Document| {
            write::blank(version, work.lang(project))
                .clean()
                .replace("[x] ", "[ ] ")
                .replace("[X] ", "[ ] ")
        };
        let mut change =
            Self { diff: words::diff(&shown(&old), &shown(document)), ..Self::default() };
        if document.doc == Doc::Spec {
            let then = Spec::read(&old.outline);
            let ids: std::collections::BTreeSet<_> =
                then.requirements.keys().chain(work.spec.requirements.keys()).copied().collect();
            change.requirements =
                ids.into_iter().filter(|id| then.text_of(*id) != work.spec.text_of(*id)).collect();
            let affected = work.plan.tasks.iter().filter(|task| {
                task.requirements.iter().any(|id| change.requirements.binary_search(id).is_ok())
            });
            change.ticked_tasks = affected
                .filter(|task| work.plan.steps_of(task).iter().any(|step| step.is_done()))
                .map(|task| task.name().to_owned())
                .collect();
        }
        Some(change)
    }

    /// The changed requirements and what they touch, in one line.
    pub fn summary(&self) -> String {
        let count = |sign: char| self.diff.lines().filter(|line| line.starts_with(sign)).count();
        let mut summary = format!("+{} -{} lines since the last approval", count('+'), count('-'));
        if !self.requirements.is_empty() {
            summary += &format!("; {} changed", words::join(&self.requirements, ", "));
        }
        if !self.ticked_tasks.is_empty() {
            summary += &format!("; {}: {}", log::ALREADY_TICKED, self.ticked_tasks.join(", "));
        }
        summary
    }
}

/// One document, as it is put to the person.
#[derive(Debug, Serialize)]
pub struct Item {
    pub doc: Doc,
    pub path: String,
    pub summary: String,
    pub change: Option<Change>,
    /// The findings that `--force` sets aside.
    pub overridden: Vec<Finding>,
    /// Commands of a plan that a reader may take for checks.
    pub unchecked: Vec<Finding>,
    #[serde(skip)]
    stamp: Stamp,
}

/// The documents that a request comes to, or why it is refused.
pub fn propose(project: &Project, work: &Work, request: &Request) -> Result<Vec<Item>> {
    let mut docs = match &request.docs[..] {
        [] if request.all => work
            .documents
            .iter()
            .filter(|document| document.approval.state != State::Approved)
            .map(|document| document.doc)
            .collect(),
        [] => Vec::from_iter(work.waiting()),
        named => named.iter().copied().filter(|doc| work.state(*doc) != State::Approved).collect(),
    };
    docs.sort();
    docs.dedup();
    let mut items = Vec::new();
    for &doc in &docs {
        let document = work
            .document(doc)
            .ok_or_else(|| Error::refused(format!("{} is not written yet", work.path_of(doc))))?;
        if let Some(earlier) = work.documents.iter().find(|other| {
            other.doc < doc && !other.approval.state.is_open() && !docs.contains(&other.doc)
        }) {
            let message = format!(
                "{} comes before {doc}, and {} {}",
                earlier.doc, earlier.path, earlier.approval.reason
            );
            return Err(
                Error::refused(message).hint(format!("run `loop approve {}` first", earlier.doc))
            );
        }
        let overridden: Vec<_> = work
            .content_findings(project, document)
            .into_iter()
            .filter(Finding::is_error)
            .collect();
        let unreadable = overridden
            .iter()
            .any(|finding| ["unreadable", "merge-conflict"].contains(&&*finding.code));
        if unreadable || !(overridden.is_empty() || request.force) {
            let refusal = Error::refused(format!(
                "{} cannot be approved\n  {}",
                document.file,
                words::join(overridden.iter().take(20), "\n  ")
            ));
            return Err(refusal.hint(if unreadable {
                "repair the file first"
            } else {
                "fix the document, or approve it as it is with `--force`"
            }));
        }
        let (summary, change) = (summary(work, doc), Change::of(project, work, document));
        items.push(Item {
            doc,
            path: document.path.clone(),
            summary,
            change,
            overridden,
            unchecked: if doc == Doc::Plan { work.unchecked_commands() } else { Vec::new() },
            stamp: Stamp::of(work, document),
        });
    }
    Ok(items)
}

fn summary(work: &Work, doc: Doc) -> String {
    let plan = &work.plan;
    match doc {
        Doc::Spec => words::count(work.spec.requirements.len(), "requirement"),
        Doc::Plan => {
            let checks = plan.steps.iter().map(|step| step.checks.len()).sum();
            let unchecked = match plan.steps.iter().map(|step| step.shown.len()).sum() {
                0 => String::new(),
                shown => format!(", {} that loop will not run", words::count(shown, "command")),
            };
            format!(
                "{}, {}, {}{unchecked}",
                words::count(plan.tasks.len(), "task"),
                words::count(plan.steps.len(), "step"),
                words::count(checks, "check")
            )
        }
        Doc::Intent | Doc::Design => words::shorten(&work.title(), 80).into_owned(),
    }
}

#[derive(Debug, Default, Serialize)]
pub struct Outcome {
    /// Hand-typed lines that got their fingerprints.
    pub fingerprinted: Vec<Doc>,
    pub committed: bool,
    pub commit_error: Option<String>,
    /// What to run if the commit failed.
    pub commit_command: Option<String>,
}

/// Writes the approvals that `propose` returned, unless a document has changed since.
pub fn apply(project: &Project, work: &Work, items: &[Item], commit: bool) -> Result<Outcome> {
    let _lock = work.folder.lock(project)?;
    let work = work.reload(project)?;
    if let Some(item) = items.iter().find(|item| {
        work.document(item.doc).is_none_or(|document| Stamp::of(&work, document) != item.stamp)
    }) {
        return Err(Error::refused(format!("{} changed while it was being read", item.path))
            .hint("run `loop approve` again"));
    }
    if let Some(error) = &work.log.unreadable {
        return Err(error.clone());
    }
    let (mut outcome, mut paths) = (Outcome::default(), Vec::new());
    for document in &work.documents {
        let text =
            match (items.iter().find(|item| item.doc == document.doc), &document.approval.basis) {
                (Some(item), _) => write::dated(
                    document,
                    work.lang(project),
                    project.env.clock.today(),
                    &item.stamp,
                ),
                (None, Some(basis))
                    if document.is_hand_typed() && document.approval.state.is_open() =>
                {
                    outcome.fingerprinted.push(document.doc);
                    write::stamped(
                        document,
                        &Stamp { earlier: Stamp::of(&work, document).earlier, ..basis.clone() },
                    )
                }
                _ => continue,
            };
        let written = Document::of_text(document.doc, text);
        if written.fingerprint() != document.fingerprint()
            || written.dated_line().is_none_or(|line| line.stamp.is_none())
        {
            return Err(Error::refused(format!("cannot place the approval in {}", document.path))
                .hint("put `승인:` on a line of its own under the title"));
        }
        history::keep_copy(project, document)?;
        work.folder.dir.write(&document.file, &written.text)?;
        paths.push(document.path.clone());
    }
    let next = Some(work.reload(project)?.stage())
        .filter(|stage| *stage != Stage::Finished)
        .unwrap_or(Stage::Verify);
    for item in items {
        let forced = if item.overridden.is_empty() {
            String::new()
        } else {
            format!(
                ", {} despite: {}",
                log::FORCED,
                words::join(item.overridden.iter().map(|finding| &finding.message), "; ")
            )
        };
        let late = item.change.iter().filter(|change| !change.ticked_tasks.is_empty());
        let late: String = late.map(|change| format!(", {}", change.summary())).collect();
        let next =
            items.iter().find(|later| later.doc > item.doc).map_or(next, |later| later.doc.into());
        log::Entry {
            stage: item.doc.into(),
            result: &format!("approved {}{late}{forced}", item.doc.file()),
            next: Some(next),
        }
        .append(project, &work)?;
    }
    paths.extend((!items.is_empty()).then(|| work.folder.path_of(log::FILE)));
    if commit && project.in_git && !paths.is_empty() {
        let what = if items.is_empty() {
            format!("fingerprint {}", words::join(&outcome.fingerprinted, ", "))
        } else {
            format!("approve {}", words::join(items.iter().map(|item| item.doc), ", "))
        };
        let message = format!("docs: {what} for {}", work.name().topic());
        outcome.commit_error =
            project.git().commit_only(&paths, &message).err().map(|error| error.message);
        outcome.committed = outcome.commit_error.is_none();
        let quoted = words::join(paths.iter().map(|path| words::quote(path)), " ");
        outcome.commit_command = (!outcome.committed).then(|| {
            format!("git add -- {quoted} && git commit -m {} -- {quoted}", words::quote(&message))
        });
    }
    if items.iter().any(|item| item.doc == Doc::Plan) && work.plan.progress().done == 0 {
        super::drift::record_tick(project, &work, 0);
    }
    Ok(outcome)
}
