//! Writes an approval into its documents and the log, and commits them.

use super::{Item, Proposal};
use crate::{
    base::{Error, Result},
    finding::Finding,
    git::{Person, Uncommitted},
    messages as msg,
    project::Project,
    text::words,
    work::{
        Doc, Document, Stage, Work,
        approval::{Format, Stamp, hand_typed, history, write},
        drift,
        log::{self, Entry},
        reopen,
        word::Said,
    },
};
use serde::Serialize;

const SUBJECT_UNITS: usize = 100;

#[derive(Debug, Default, Serialize)]
pub struct Outcome {
    /// Hand-typed lines that got their fingerprints.
    pub fingerprinted: Vec<Doc>,
    pub committed: bool,
    pub commit_error: Option<String>,
    #[serde(skip)]
    pub commit_advice: &'static str,
    /// What to run if the commit failed.
    pub commit_command: Option<String>,
}

impl Outcome {
    /// What the person must know although the approval is written.
    pub fn warnings(&self, project: &Project, proposal: &Proposal) -> Vec<String> {
        let uncommitted = self.commit_error.as_ref().zip(self.commit_command.as_ref());
        let uncommitted = uncommitted.map(|(error, command)| {
            msg::approval_not_committed(error, self.commit_advice, command)
        });
        let is_void =
            !proposal.items.is_empty() && !project.config.approval.allows(&proposal.person);
        uncommitted
            .into_iter()
            .chain(is_void.then(|| msg::you_are_not_an_approver(&proposal.person)))
            .collect()
    }
}

pub(super) fn lacks_fingerprints(document: &Document) -> bool {
    document.is_hand_typed() && document.approval.state.is_open()
}

/// Carries out what `propose` returned, unless a document has changed since.
pub fn apply(project: &Project, work: &Work, proposal: &Proposal, commit: bool) -> Result<Outcome> {
    let (mut outcome, paths) = {
        // Not held while git commits: its hooks may run `loop`.
        let _lock = work.folder.lock(project)?;
        write_all(project, work.reload(project)?, proposal, &proposal.person)?
    };
    if commit && project.in_git && !paths.is_empty() {
        let message = msg::in_language(work.team_lang(project), || {
            subject(work, &proposal.items, &outcome.fingerprinted)
        });
        match project.git().commit_only(&paths, &message) {
            Ok(()) => outcome.committed = true,
            Err(Uncommitted { error, advice, command }) => {
                outcome.commit_error = Some(error.message);
                (outcome.commit_advice, outcome.commit_command) = (advice, Some(command));
            }
        }
    }
    if proposal.items.iter().any(|item| item.doc == Doc::Plan && !item.also)
        && work.plan.progress().done == 0
    {
        drift::record_tick(project, work, 0);
    }
    if !proposal.changed_early.is_empty() && work.reload(project)?.gate_is_open() {
        project.state().remove(&crate::work::early::state_name(work.name()))?;
    }
    Ok(outcome)
}

fn subject(work: &Work, items: &[Item], fingerprinted: &[Doc]) -> String {
    let what = match items {
        [] => {
            msg::commit_fingerprint(words::join(fingerprinted.iter().map(|doc| doc.title()), ", "))
        }
        _ => msg::commit_approve(words::join(items.iter().map(|item| item.doc.title()), ", ")),
    };
    // commitlint allows a header 100 UTF-16 units, and no full stop at its end.
    let room = SUBJECT_UNITS - words::units(&msg::commit_subject(&what, ""));
    let slug = |bytes| words::slug(work.name().topic(), bytes);
    let topic = (1..=work.name().topic().len()).rev().map(slug).find(|it| words::units(it) <= room);
    msg::commit_subject(what, topic.unwrap_or_default())
}

/// Also returns the paths that it changed.
fn write_all(
    project: &Project,
    work: Work,
    proposal: &Proposal,
    person: &Person,
) -> Result<(Outcome, Vec<String>)> {
    let is_anew = proposal.items.iter().any(|item| item.doc == Doc::Plan && !item.also);
    let as_approved = |work: Work| if is_anew { work.read_anew() } else { work };
    let work = as_approved(work);
    require_unchanged(project, &work, proposal)?;
    // Tried first, so that a line that cannot be placed costs no tick.
    let mut sealed = seal_all(project, &work, &proposal.items, person)?;
    // Ticks go before the stamp comes, or a crash would leave them under the new requirement.
    let work = as_approved(proposal.reopening.apply(project, work.reload(project)?, person)?);
    let mut paths = Vec::new();
    if !proposal.reopening.reopened.is_empty() {
        sealed = seal_all(project, &work, &proposal.items, person)?;
        paths.push(work.path_of(Doc::Plan));
    }
    for document in &sealed {
        history::keep_copy(project, document)?;
        work.folder.dir.write(&document.file, &document.text)?;
        hand_typed::forget(project, document)?;
        paths.push(document.path.clone());
    }
    let is_item = |doc: &Doc| proposal.items.iter().any(|item| item.doc == *doc);
    let fingerprinted = sealed.iter().map(|it| it.doc).filter(|doc| !is_item(doc)).collect();
    let work = work.reload(project)?;
    log::append(
        project,
        &work,
        proposal.items.iter().map(|it| entry(&work, it, &proposal.items, person)),
    )?;
    if !proposal.items.is_empty() || !proposal.reopening.is_empty() {
        paths.push(work.folder.path_of(log::FILE));
    }
    paths.sort();
    paths.dedup();
    Ok((Outcome { fingerprinted, ..Outcome::default() }, paths))
}

fn require_unchanged(project: &Project, work: &Work, proposal: &Proposal) -> Result<()> {
    let changed =
        |path: &str| Error::refused(msg::changed_while_read(path)).hint(msg::approve_again());
    for item in &proposal.items {
        let now = work.document(item.doc).map(|document| work.stamp(Format::Loop2, document));
        if now.as_ref() != Some(&item.stamp) {
            return Err(changed(&item.path));
        }
        let is_known = |late: &Finding| item.overridden.contains(late);
        if let Some(late) = work.comments(project).holding(item.doc).find(|it| !is_known(it)) {
            return Err(Error::refused(late.to_string()).hint(msg::resolve_or_defer()));
        }
    }
    if super::reopening(project, work, &proposal.items, &proposal.keep)? != proposal.reopening {
        return Err(changed(&work.path_of(Doc::Plan)));
    }
    work.log.unreadable.clone().map_or(Ok(()), Err)
}

/// The documents that get a stamp, as they will then be.
fn seal_all(
    project: &Project,
    work: &Work,
    items: &[Item],
    person: &Person,
) -> Result<Vec<Document>> {
    let mut sealed: Vec<Document> = Vec::new();
    for document in &work.documents {
        let is_item = items.iter().any(|item| item.doc == document.doc && !item.also);
        if !is_item && !lacks_fingerprints(document) {
            continue;
        }
        let answered = write::without_withdrawal(document);
        let before = answered.as_ref().unwrap_or(document);
        let unsealed = match is_item {
            true => write::dated(
                before,
                work.lang(project),
                project.env.clock.today(),
                person.name.as_deref(),
            ),
            false => write::stamped(before),
        };
        let others = work
            .documents
            .iter()
            .map(|old| sealed.iter().find(|new| new.doc == old.doc).unwrap_or(old));
        let present = Stamp::of(Format::Loop2, &unsealed, others, &work.plan);
        let is_intact = present.text == before.fingerprint(Format::Loop2);
        let stamp = match document.approval.basis.clone().filter(|_| !is_item) {
            // An amendment since the date was typed stays one.
            Some(basis) => Stamp { earlier: present.earlier, ..basis },
            None => present,
        };
        let placed = write::seal(&unsealed, Stamp { by: person.email.clone(), ..stamp });
        sealed.push(placed.filter(|_| is_intact).ok_or_else(|| {
            Error::refused(msg::no_place_for_approval(&document.path))
                .hint(msg::put_approval_line())
        })?);
    }
    Ok(sealed)
}

fn log_text(item: &Item) -> String {
    let mut text = msg::log_approved(item.doc.file());
    if let Some(change) = item.change.as_ref().filter(|change| !change.ticked_tasks.is_empty()) {
        text += &format!(", {}", change.summary());
    }
    if !item.overridden.is_empty() {
        text += &msg::log_forced_despite(&item.despite);
    }
    text
}

fn entry(work: &Work, item: &Item, all: &[Item], person: &Person) -> Entry {
    let later = all.iter().find(|later| later.doc > item.doc);
    let next = later.map_or(work.written_stage().min(Stage::Verify), |later| later.doc.into());
    let document = work.document(item.doc);
    if let Some(stamp) = document.and_then(|it| it.approval.basis.as_ref()).filter(|_| item.also) {
        let said = Said::AlsoApproved { stamp: stamp.key(), name: person.name.clone() };
        let text = || msg::log_also_approved(item.doc.file(), person);
        return Entry::new(item.doc.into(), text, next).word(person, said);
    }
    let said = Said::Approved {
        text: document.map(|document| document.fingerprint(Format::Loop2)),
        requirements: document
            .filter(|it| it.doc == Doc::Spec)
            .map(reopen::fingerprints)
            .unwrap_or_default(),
        is_forced: !item.overridden.is_empty(),
    };
    Entry::new(item.doc.into(), || log_text(item), next).word(person, said)
}
