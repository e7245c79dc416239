//! What a person can do on the page. Each is the call that its command makes.

use super::{readings::Readings, work};
use crate::{
    base::{Digest, Error, Result},
    memory::{Memory, Note, NoteType, promote},
    messages as msg,
    project::{Project, agents_md::Section},
    text::words,
    work::{
        Doc, Work, WorkName, approve,
        comment::{self, New, Target},
        template::RESEARCH,
    },
};
use serde::Deserialize;

#[derive(Deserialize)]
#[serde(tag = "action", rename_all = "lowercase")]
pub enum Action {
    Comment(Remark),
    Resolve {
        id: String,
        text: String,
    },
    Defer {
        id: String,
    },
    /// `seen` names the text that the page showed.
    Approve {
        work: WorkName,
        doc: Doc,
        seen: Digest,
    },
    /// `seen` names the change of the instructions that the page showed.
    Promote {
        note: String,
        seen: Digest,
    },
}

#[derive(Deserialize)]
pub struct Remark {
    work: WorkName,
    text: String,
    file: Option<String>,
    /// The version of that file which `line` counts in.
    edition: Option<Digest>,
    line: Option<usize>,
    selected: Option<String>,
}

/// Returns what the person is told.
pub fn carry_out(project: &Project, readings: &mut Readings, action: Action) -> Result<String> {
    crate::guard::rules::config_error(project).map_or(Ok(()), Err)?;
    let load = |name| Work::load(project, work::folder(project, name)?);
    let now = |it: comment::Comment| msg::comment_is_now(it.id, it.state.title());
    match &action {
        Action::Comment(remark) => add_comment(project, &load(&remark.work)?, remark, readings),
        Action::Resolve { id, text } => comment::resolve(project, id, text).map(now),
        Action::Defer { id } => comment::defer(project, id).map(now),
        Action::Approve { work, doc, seen } => {
            let work = load(work)?;
            let request = approve::Request {
                docs: vec![*doc],
                seen: vec![(*doc, *seen)],
                ..Default::default()
            };
            let proposal = approve::propose(project, &work, &request)?;
            let outcome = approve::apply(project, &work, &proposal, true)?;
            readings.forget(&work.path_of(*doc));
            let approved =
                proposal.items.iter().map(|item| msg::approved_document(doc.file(), &item.summary));
            let said =
                approved.chain(proposal.items.is_empty().then(|| msg::nothing_waits().into()));
            Ok(words::join(said.chain(outcome.warnings(project, &proposal)), "\n"))
        }
        Action::Promote { note, seen } => {
            let memory = Memory::locate(project)?;
            let found = memory.note(note)?;
            if Digest::of(promotion(project, &found)?.diff()) != *seen {
                return Err(Error::refused(msg::changed_while_read(note)));
            }
            let edit = promote::apply(project, &memory, note, &request_for(&found))?;
            Ok(msg::note_promoted(msg::rule_added(&edit.path), note))
        }
    }
}

fn request_for(note: &Note) -> promote::Request<'static> {
    promote::Request {
        wording: None,
        section: Section::Mistakes,
        personal: note.kind == NoteType::User,
    }
}

pub fn promotion(project: &Project, note: &Note) -> Result<promote::Edit> {
    promote::propose(project, note, &request_for(note))
}

fn add_comment(
    project: &Project,
    work: &Work,
    remark: &Remark,
    readings: &Readings,
) -> Result<String> {
    let is_shown = |file: &&str| Doc::of_file(file).is_some() || *file == RESEARCH;
    let file = remark.file.as_deref().filter(is_shown);
    let path = file.map(|file| work.folder.path_of(file));
    let read =
        path.as_ref().zip(remark.edition).and_then(|(path, edition)| readings.find(path, edition));
    // A draft may be older than this server, and then only its words can place it.
    let by_its_words = || {
        let opening = words::join(remark.selected.as_ref()?.split_whitespace().take(3), " ");
        let text = work.folder.dir.read_or_empty(file?);
        Some(text.clean().lines().position(|line| line.contains(&opening))? + 1)
    };
    let line = if read.is_some() { remark.line } else { by_its_words() };
    let on = path.map(|path| Target { path, line });
    let new =
        New { text: &remark.text, on, selected: remark.selected.as_deref(), role: None, read };
    comment::add(project, work, new).map(|it| msg::comment_saved(it.id))
}
