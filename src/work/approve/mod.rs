//! Approving: what a person would be agreeing to, and writing it down once they have.

mod apply;

pub use apply::{Outcome, apply};

use super::{
    Doc, Document, Work,
    approval::{Format, Stamp, State},
    change::Change,
    reopen::Reopening,
    spec::RequirementId,
};
use crate::{
    base::{Digest, Error, Result},
    finding::{Code, Finding},
    git::Person,
    messages::{self as msg, Noun},
    project::Project,
    text::words,
    work::plan::Reading,
};
use serde::Serialize;

#[derive(Default, Clone)]
pub struct Request {
    /// Empty means the next waiting document.
    pub docs: Vec<Doc>,
    pub all: bool,
    pub force: bool,
    /// Changed requirements whose tasks stay ticked.
    pub keep: Vec<RequirementId>,
    /// What the person was shown of some documents. Approving any other text is refused.
    pub seen: Vec<(Doc, Digest)>,
}

impl Work {
    /// Names the text of a document, and of those before it, for `Request::seen`.
    pub fn version_of(&self, document: &Document) -> Digest {
        let stamp = self.stamp(Format::Loop2, document);
        Digest::of(format!("{} {:?}", stamp.text, stamp.earlier))
    }
}

/// One document, as it is put to the person.
#[derive(Debug, Serialize)]
pub struct Item {
    pub doc: Doc,
    pub path: String,
    pub summary: String,
    pub change: Option<Change>,
    /// It is approved already, and this person adds their name.
    pub also: bool,
    /// The findings that `--force` sets aside.
    pub overridden: Vec<Finding>,
    /// What `overridden` says, in the team's language.
    #[serde(skip)]
    despite: String,
    /// Commands of a plan that a reader may take for checks.
    pub unchecked: Vec<Finding>,
    /// What is unsettled, and does not stand in the way.
    pub warnings: Vec<Finding>,
    #[serde(skip)]
    stamp: Stamp,
}

/// All that a person would be agreeing to.
#[derive(Debug, Serialize)]
pub struct Proposal {
    #[serde(rename = "approved")]
    pub items: Vec<Item>,
    #[serde(flatten)]
    pub reopening: Reopening,
    /// Source that an agent changed behind the shut gate.
    pub changed_early: Vec<String>,
    #[serde(skip)]
    keep: Vec<RequirementId>,
    #[serde(skip)]
    pub person: Person,
}

impl Proposal {
    pub fn early_notice(&self) -> Option<String> {
        let files = words::some_of(&self.changed_early, 20);
        (!files.is_empty()).then(|| msg::changed_before_approval(files))
    }
}

/// What a request comes to, or why it is refused.
pub fn propose(project: &Project, work: &Work, request: &Request) -> Result<Proposal> {
    if let Some((doc, _)) = request
        .seen
        .iter()
        .find(|(doc, seen)| work.document(*doc).map(|it| work.version_of(it)) != Some(*seen))
    {
        return Err(
            Error::refused(msg::changed_while_read(work.path_of(*doc))).hint(msg::approve_again())
        );
    }
    let person = project.git().person();
    let (mut docs, seconded) = (chosen(work, request), seconded(project, work, request, &person));
    docs.extend(&seconded);
    docs.sort();
    docs.dedup();
    let anew = (docs.contains(&Doc::Plan)
        && !seconded.contains(&Doc::Plan)
        && work.plan.reading != Reading::Wide)
        .then(|| work.reload(project).map(Work::read_anew))
        .transpose()?;
    let mut gained = anew.as_ref().map_or(Vec::new(), |anew| gained_checks(work, anew));
    let work = anew.as_ref().unwrap_or(work);
    let mut items = Vec::new();
    for &doc in &docs {
        let document = work
            .document(doc)
            .ok_or_else(|| Error::refused(msg::not_written_yet(work.path_of(doc))))?;
        require_earlier(work, doc, &docs)?;
        let also = seconded.contains(&doc);
        let find = || overridden(project, work, document, also, request.force);
        let overridden = find()?;
        // A finding is worded when it is made, so the team's language takes a second look.
        let for_log = match overridden.is_empty() {
            true => Vec::new(),
            false => msg::in_language(work.team_lang(project), find)?,
        };
        let despite = words::join(for_log.iter().map(|finding| &finding.message), "; ");
        let mut warnings = work.unsettled(document);
        warnings.retain(|finding| !finding.is_error());
        if doc == Doc::Plan {
            warnings.splice(0..0, std::mem::take(&mut gained));
        }
        items.push(Item {
            doc,
            path: document.path.clone(),
            also,
            overridden,
            despite,
            warnings,
            summary: summary(work, doc),
            change: Change::of(project, work, document),
            unchecked: if doc == Doc::Plan { work.unchecked_commands() } else { Vec::new() },
            stamp: work.stamp(Format::Loop2, document),
        });
    }
    let is_known =
        |id| work.spec.requirements.contains_key(id) || work.plan.tasks_for(*id).next().is_some();
    if let Some(id) = request.keep.iter().find(|id| !is_known(id)) {
        return Err(Error::refused(msg::no_such_requirement(work.name(), id)));
    }
    let reopening = reopening(project, work, &items, &request.keep)?;
    let changed_early = super::early::files(project, work.name())?;
    Ok(Proposal { items, reopening, changed_early, keep: request.keep.clone(), person })
}

/// The commands that did not run under the last approval, though the text may be the same.
fn gained_checks(before: &Work, now: &Work) -> Vec<Finding> {
    let mut findings = Vec::new();
    for (old, step) in before.plan.steps.iter().zip(&now.plan.steps) {
        findings.extend(step.checks.iter().filter(|it| !old.checks.contains(it)).map(|check| {
            let message = msg::becomes_a_check(check);
            Finding::warning(Code::NewCheck, now.path_of(Doc::Plan), message).at(step.line)
        }));
    }
    findings
}

fn chosen(work: &Work, request: &Request) -> Vec<Doc> {
    let is_due = |doc: &Doc| work.state(*doc) != State::Approved;
    let is_old = |doc: &Doc| {
        work.document(*doc).and_then(Document::stamp_format) == Some(Format::Loop1)
            || (*doc == Doc::Plan && work.gains_checks())
    };
    let mut docs = match &request.docs[..] {
        [] if request.all => work.documents.iter().map(|it| it.doc).filter(is_due).collect(),
        [] => Vec::from_iter(work.waiting()),
        named => named.iter().copied().filter(|doc| is_due(doc) || is_old(doc)).collect(),
    };
    docs.sort();
    docs.dedup();
    docs
}

/// The approved documents that this person would add their name to: those that they name or, of
/// the others, those that `approval.by` still wants someone like them for.
fn seconded(project: &Project, work: &Work, request: &Request, person: &Person) -> Vec<Doc> {
    let rules = &project.config.approval;
    let is_seconded = |document: &&Document| {
        let approvers = work.approvers(document);
        let is_wanted = match &request.docs[..] {
            [] => rules.allows(person) && !approvers.iter().any(|it| rules.allows(it)),
            named => named.contains(&document.doc),
        };
        is_wanted
            && document.approval.state == State::Approved
            && document.stamp_format() == Some(Format::Loop2)
            && person.is_known()
            && !approvers.iter().any(|approver| approver.is(person))
    };
    work.documents.iter().filter(is_seconded).map(|document| document.doc).collect()
}

fn require_earlier(work: &Work, doc: Doc, along: &[Doc]) -> Result<()> {
    let waits = |other: &&Document| {
        other.doc < doc && !other.approval.state.is_open() && !along.contains(&other.doc)
    };
    let Some(Document { doc: earlier, path, approval, .. }) = work.documents.iter().find(waits)
    else {
        return Ok(());
    };
    Err(Error::refused(msg::earlier_comes_first(
        earlier.title(),
        doc.title(),
        approval.explain(path).unwrap_or_default(),
    ))
    .hint(msg::approve_earlier_first(earlier)))
}

/// The errors in a document, if they may be set aside.
fn overridden(
    project: &Project,
    work: &Work,
    document: &Document,
    also: bool,
    force: bool,
) -> Result<Vec<Finding>> {
    let mut errors = work.content_findings(project, document);
    errors.retain(Finding::is_error);
    if document.approval.state.is_open() {
        errors.extend(work.unsettled(document).into_iter().filter(Finding::is_error));
    }
    // The first approver has answered for the text.
    errors.retain(|_| !also);
    errors.extend(work.comments(project).holding(document.doc));
    let unreadable =
        errors.iter().any(|it| [Code::Unreadable, Code::MergeConflict].contains(&it.code));
    if errors.is_empty() || (force && !unreadable) {
        return Ok(errors);
    }
    let listed = words::join(errors.iter().take(20), "\n  ");
    let refusal = Error::refused(msg::cannot_be_approved(&document.file, &listed));
    Err(refusal.hint(match unreadable {
        true => msg::repair_file_first(),
        false if errors.iter().all(|it| it.code == Code::OpenComment) => msg::resolve_or_defer(),
        false => msg::fix_or_force(),
    }))
}

/// A spec that `loop` did not stamp as it is has cleared no ticks yet. That is made up for when
/// it gets its fingerprints, or when the plan is approved on top of it.
fn reopening(
    project: &Project,
    work: &Work,
    items: &[Item],
    keep: &[RequirementId],
) -> Result<Reopening> {
    let has = |doc: Doc| items.iter().any(|item| item.doc == doc && !item.also);
    let gets_fingerprints = work.document(Doc::Spec).is_some_and(apply::lacks_fingerprints);
    if has(Doc::Spec) || gets_fingerprints || (has(Doc::Plan) && !work.state(Doc::Plan).is_open()) {
        Reopening::of(project, work, keep)
    } else {
        Ok(Reopening::default())
    }
}

fn summary(work: &Work, doc: Doc) -> String {
    match doc {
        Doc::Spec => msg::count(work.spec.requirements.len(), Noun::Requirement),
        Doc::Plan => work.plan.summary(),
        Doc::Intent | Doc::Design => words::shorten(&work.title(), 80).into_owned(),
    }
}
