//! A piece of work: its folder, its documents, their approvals, and where the plan stands.
//! All of it is derived from the files each time.

pub mod active;
pub mod adopt;
pub mod approval;
pub mod approve;
pub mod boxes;
pub mod change;
pub mod claim;
pub mod comment;
pub mod committed;
pub mod create;
mod document;
pub mod drift;
pub mod early;
pub mod elsewhere;
mod findings;
mod folder;
pub mod log;
pub mod plan;
pub mod reopen;
pub mod spec;
mod stage;
pub mod template;
pub mod unsettled;
pub mod word;

pub use document::{Doc, Document};
pub use folder::{ARCHIVE, Folder, ROOT, WorkName};
pub use stage::Stage;

use crate::{
    base::{Error, Result},
    finding::{Code, Finding},
    messages::{self as msg, Lang},
    project::Project,
    text::words,
    work::plan::Reading,
};
use approval::{Format, Stamp, State, fingerprint};
use log::Log;
use plan::Plan;
use spec::Spec;
use std::{collections::HashSet, sync::OnceLock};

/// Where a version of a work folder was read from.
#[derive(Clone, Copy, PartialEq)]
enum Kept {
    OnDisk,
    /// In a commit that need not be checked out, of which this worktree remembers nothing.
    InCommit,
}

pub struct Work {
    pub folder: Folder,
    /// The documents that exist, in the order of approval.
    pub documents: Vec<Document>,
    pub spec: Spec,
    pub plan: Plan,
    pub log: Log,
    /// The numbers of the skipped steps, which are asked for once a task.
    skipped: OnceLock<HashSet<usize>>,
    comments: OnceLock<comment::Comments>,
}

impl Work {
    /// A document that cannot be read shuts the gate. Only an unreadable folder is an error.
    pub fn load(project: &Project, folder: Folder) -> Result<Self> {
        let entries = folder.dir.entries()?;
        let entry = |name: &str| {
            entries
                .iter()
                .find(|entry| entry.name == name)
                .or_else(|| entries.iter().find(|entry| entry.name.eq_ignore_ascii_case(name)))
        };
        let read = |doc: Doc| {
            entry(doc.file())
                .map(|entry| Document::new(doc, &folder, &entry.name, folder.dir.read_entry(entry)))
        };
        let documents: Vec<_> = Doc::ALL.into_iter().filter_map(read).collect();
        let mut log = entry(log::FILE)
            .map(|entry| Log::parse(folder.dir.read_entry(entry)))
            .unwrap_or_default();
        if entry(log::branches::FOLDER).is_some()
            && let Err(error) = log::branches::read_into(&mut log, &folder)
        {
            log.unreadable = Some(error);
        }
        let mut work = Self::judged(project, folder, documents, log, Kept::OnDisk);
        if entry(comment::FOLDER).is_none() {
            work.comments = comment::Comments::default().into();
        }
        Ok(work)
    }

    fn judged(
        project: &Project,
        folder: Folder,
        documents: Vec<Document>,
        log: Log,
        kept: Kept,
    ) -> Self {
        let find = |doc: Doc| documents.iter().find(|document| document.doc == doc);
        let spec = find(Doc::Spec).map(|spec| Spec::read(&spec.outline)).unwrap_or_default();
        let plan =
            find(Doc::Plan).map(|it| Plan::read_as(&it.outline, approval::reading(it, &log)));
        let plan = plan.unwrap_or_default();
        let mut work = Self {
            folder,
            documents,
            spec,
            plan,
            log,
            skipped: OnceLock::new(),
            comments: OnceLock::new(),
        };
        if kept == Kept::InCommit {
            work.comments = comment::Comments::default().into();
        }
        for index in 0..work.documents.len() {
            work.documents[index].approval = approval::judge(project, &work, index, kept);
        }
        work
    }

    pub fn reload(&self, project: &Project) -> Result<Self> {
        Self::load(project, self.folder.clone())
    }

    /// Whether approving the plan again would make other commands its checks.
    pub fn gains_checks(&self) -> bool {
        let older = self.document(Doc::Plan).filter(|_| self.plan.reading != Reading::Wide);
        older.is_some_and(|it| {
            fingerprint::of_shape(&Plan::read(&it.outline)) != fingerprint::of_shape(&self.plan)
        })
    }

    /// The same work, with its checks as an approval given now would hold them.
    fn read_anew(mut self) -> Self {
        if let Some(plan) = self.document(Doc::Plan).filter(|_| self.plan.reading != Reading::Wide)
        {
            (self.plan, self.skipped) = (Plan::read(&plan.outline), OnceLock::new());
        }
        self
    }

    pub fn name(&self) -> &WorkName {
        &self.folder.name
    }

    pub fn document(&self, doc: Doc) -> Option<&Document> {
        self.documents.iter().find(|document| document.doc == doc)
    }

    pub fn path_of(&self, doc: Doc) -> String {
        self.document(doc)
            .map_or_else(|| self.folder.path_of(doc.file()), |document| document.path.clone())
    }

    pub fn state(&self, doc: Doc) -> State {
        self.document(doc).map_or(State::None, |document| document.approval.state)
    }

    /// The document that keeps the gate shut. It may not be written yet.
    pub fn waiting(&self) -> Option<Doc> {
        let unwritten = || match self.documents.last().map(|document| document.doc) {
            None => Some(Doc::Intent),
            Some(Doc::Intent) => Some(Doc::Spec),
            Some(Doc::Spec | Doc::Design) => Some(Doc::Plan),
            Some(Doc::Plan) => None,
        };
        self.documents
            .iter()
            .find(|document| !document.approval.state.is_open())
            .map(|document| document.doc)
            .or_else(unwritten)
    }

    pub fn gate_is_open(&self) -> bool {
        self.waiting().is_none()
    }

    /// Why the gate is shut, naming the document.
    pub fn shut_reason(&self) -> Option<String> {
        let doc = self.waiting()?;
        let path = self.path_of(doc);
        match self.document(doc) {
            Some(document) => document.approval.explain(&path),
            None => Some(msg::not_written_yet(&path)),
        }
    }

    pub fn require_open_gate(&self) -> Result<()> {
        match (self.waiting(), self.shut_reason()) {
            (Some(doc), Some(reason)) => Err(Error::refused(msg::gate_is_shut(&reason))
                .hint(msg::person_reads_and_approves(doc))),
            _ => Ok(()),
        }
    }

    pub fn require_unfinished(&self) -> Result<()> {
        if self.is_finished() {
            Err(Error::refused(msg::work_is_finished(self.name())).hint(msg::start_other_work()))
        } else {
            Ok(())
        }
    }

    pub fn is_finished(&self) -> bool {
        if !self.log.exists {
            // Only work that was kept by hand, before or without `loop`, has no log.
            let by_hand = self.documents.iter().all(Document::is_hand_typed);
            return by_hand && self.gate_is_open() && self.plan.is_complete();
        }
        self.is_finished_by(&self.log)
    }

    /// It was written down for later: nothing is approved, and it has no plan of its own yet.
    pub fn is_only_an_idea(&self, project: &Project) -> bool {
        let is_template = |plan| template::is_unfilled(project, plan).unwrap_or(false);
        self.documents.iter().all(|document| document.dated_line().is_none())
            && self.document(Doc::Plan).is_none_or(is_template)
    }

    /// A person ended it before its first tick.
    pub fn is_abandoned(&self) -> bool {
        self.log.forced_finish().is_some() && self.plan.progress().done == 0
    }

    /// Whether a log has a finish that holds for the plan as it stands.
    pub fn is_finished_by(&self, log: &Log) -> bool {
        let nothing_is_open = || {
            let is_readable = self.document(Doc::Plan).is_none_or(|it| it.unreadable.is_none());
            is_readable && !self.plan.damaged && self.plan.next().is_none()
        };
        let holds = |shape: Option<_>| {
            nothing_is_open() && shape.is_none_or(|saw| saw == fingerprint::of_shape(&self.plan))
        };
        log.forced_finish().is_some() || log.finishes().any(holds)
    }

    /// The fingerprints that one of its documents has now.
    pub fn stamp(&self, format: Format, document: &Document) -> Stamp {
        Stamp::of(format, document, &self.documents, &self.plan)
    }

    /// The stage as far as the files tell it, for a log or a cache. What people are shown is
    /// `flow::position`, which also knows what is proved.
    pub fn written_stage(&self) -> Stage {
        match self.waiting() {
            _ if self.is_finished() => Stage::Finished,
            Some(doc) => doc.into(),
            None if self.plan.is_complete() => Stage::Verify,
            None => Stage::Implement,
        }
    }

    pub fn title(&self) -> String {
        let heading = self.documents.iter().find_map(|document| document.outline.title());
        heading.map_or_else(
            || self.name().topic().replace('-', " "),
            |title| {
                words::one_line(title.text.split_once(": ").map_or(&title.text, |(_, topic)| topic))
            },
        )
    }

    /// The language of what goes to the team: the log, commit subjects and the pull request. It
    /// does not depend on who runs the command.
    pub fn team_lang(&self, project: &Project) -> Lang {
        let of_headings = || {
            let mut blocks =
                self.documents.iter().flat_map(|document| document.outline.blocks.iter());
            let is_korean =
                blocks.any(|it| it.heading_level().is_some() && Lang::of(&it.text) == Lang::Ko);
            if is_korean { Lang::Ko } else { Lang::En }
        };
        project.config.lang.or_else(|| self.log.lang()).unwrap_or_else(of_headings)
    }

    /// The language of the labels that are written into its documents.
    pub fn lang(&self, project: &Project) -> Lang {
        self.log.lang().unwrap_or_else(|| project.lang(&self.title()))
    }
}

/// Applies `view` to every folder that is not archived, oldest first. One that cannot be read is a finding.
pub fn survey<T: Send>(
    project: &Project,
    view: impl Fn(&Project, Folder) -> Result<Option<T>> + Sync,
) -> Result<(Vec<T>, Vec<Finding>)> {
    let (folders, mut findings) = Folder::all(project)?;
    let copy = project.copier();
    let seen = crate::base::parallel::chunks(&folders, |chunk| {
        let project = copy();
        chunk.iter().map(|folder| view(&project, folder.clone())).collect()
    });
    let mut views = Vec::new();
    for (folder, result) in folders.iter().zip(seen) {
        match result {
            Ok(view) => views.extend(view),
            Err(error) => {
                findings.push(Finding::error(Code::Unreadable, &folder.path, error.message))
            }
        }
    }
    Ok((views, findings))
}
