//! Recording a lesson, and counting it. One agent session counts once at most.

use super::{Memory, Note, NoteType, index, is_note_name, refuse_secret};
use crate::{
    base::{Error, Result, SessionId},
    markdown::{escape, front_matter},
    messages as msg,
    text::words,
};
use serde::Serialize;

/// Introduces the wording of a note that was merged into this one.
const ALSO: &str = "Also recorded as: ";
const NAME_BYTES: usize = 60;

#[derive(Default)]
pub struct Lesson<'a> {
    pub text: &'a str,
    pub body: &'a str,
    pub kind: NoteType,
    pub always: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Effect {
    Created,
    Counted,
    /// This session had counted it before.
    AlreadyCounted,
}

fn count(note: &mut Note, session: Option<SessionId>) -> Effect {
    if session.is_some_and(|session| note.sessions.contains(&session)) {
        return Effect::AlreadyCounted;
    }
    note.set("hits", &note.hits.saturating_add(1).to_string());
    note.remember(session);
    Effect::Counted
}

fn wording(text: &str) -> String {
    let line = words::one_line(&words::nfc(text));
    // `-v` and `-V` are different lessons.
    let each = |word: &str| {
        if word.starts_with(['-', '`']) { word.to_owned() } else { word.to_lowercase() }
    };
    words::join(line.trim_end_matches(['.', '。']).split(' ').map(each), " ")
}

/// The same words, with no body that tells the two apart.
fn is_identical(note: &Note, lesson: &Lesson, wanted: &str) -> bool {
    let merged = || {
        note.body
            .lines()
            .filter_map(|line| line.strip_prefix(ALSO))
            .any(|other| wording(other) == wording(&escape::inline(lesson.text)))
    };
    (wording(&note.description) == wanted || merged())
        && (lesson.body.trim().is_empty()
            || note.reason().is_none()
            || words::fold(&note.body).contains(&words::fold(lesson.body)))
}

impl Memory {
    pub fn add(&self, lesson: &Lesson, session: Option<SessionId>) -> Result<(Note, Effect)> {
        refuse_secret(&format!("{}\n{}", lesson.text, lesson.body), msg::a_note())?;
        let (description, wanted) =
            (words::one_line(&words::nfc(lesson.text)), wording(lesson.text));
        if description.is_empty() {
            return Err(Error::usage(msg::note_is_empty()));
        }
        let _lock = self.lock()?;
        let (same, _) =
            self.map_notes(|note| is_identical(&note, lesson, &wanted).then_some(note))?;
        let (mut note, effect) = match same.into_iter().flatten().next() {
            Some(mut note) => {
                let effect = count(&mut note, session);
                if !words::fold(&note.body).contains(&words::fold(lesson.body)) {
                    note.text.append_block(&words::printable(lesson.body.trim()));
                }
                (note, effect)
            }
            None => {
                let slug = words::slug(&description, NAME_BYTES);
                let stem = if is_note_name(&format!("{slug}.md")) {
                    slug
                } else {
                    format!("note-{slug}").trim_end_matches('-').to_owned()
                };
                let mut note = Note::compose(
                    &self.dir.free_name(&stem),
                    &description,
                    lesson.body,
                    lesson.kind,
                );
                note.remember(session);
                (note, Effect::Created)
            }
        };
        if lesson.always && !note.always {
            note.set("always", "true");
        }
        self.dir.write(&note.file, &note.text)?;
        index::add(self, std::slice::from_ref(&note))?;
        Ok((note, effect))
    }

    pub fn hit(&self, name: &str, session: Option<SessionId>) -> Result<(Note, Effect)> {
        let _lock = self.lock()?;
        let mut note = self.note(name)?;
        let effect = count(&mut note, session);
        self.dir.write(&note.file, &note.text)?;
        Ok((note, effect))
    }

    fn two_notes(&self, one: &str, other: &str) -> Result<(Note, Note)> {
        let (one, other) = (self.note(one)?, self.note(other)?);
        if one.file == other.file { Err(Error::usage(msg::same_note())) } else { Ok((one, other)) }
    }

    /// Folds `new` into `old`, which keeps both wordings.
    pub fn merge(&self, new: &str, old: &str, session: Option<SessionId>) -> Result<Note> {
        let _lock = self.lock()?;
        let (mut new, mut old) = self.two_notes(new, old)?;
        refuse_secret(new.text.raw(), msg::a_note())?;
        // A note that the agent wrote by hand does not say which session it is from.
        new.sessions.extend(session.filter(|_| new.sessions.is_empty()));
        let also = format!("{ALSO}{}", escape::inline(&new.description));
        // If this wording is there, a merge was cut short after the hits were summed.
        if !old.body.lines().any(|line| line == also) {
            let shared =
                new.sessions.iter().filter(|session| old.sessions.contains(session)).count() as u32;
            old.text.append_block(&if new.reason().is_some() {
                format!("{also}\n\n{}", new.body)
            } else {
                also
            });
            old.set("hits", &old.hits.saturating_add(new.hits.saturating_sub(shared)).to_string());
            old.remember(new.sessions.clone());
            if new.always {
                old.set("always", "true");
            }
            self.dir.write(&old.file, &old.text)?;
        }
        self.archive(&new)?;
        Ok(old)
    }

    /// `new` takes the place of `old`, which may be promoted already. It is a note, or the text of one.
    /// Returns the old note and the new one.
    pub fn replace(
        &self,
        old: &str,
        new: &str,
        session: Option<SessionId>,
    ) -> Result<(Note, Note)> {
        let live = self.note(old);
        let replaced = live.clone().or_else(|error| self.archived_note(old).ok_or(error))?;
        let new = match self.note(new) {
            Err(_) if new.contains(' ') => {
                self.add(&Lesson { text: new, kind: replaced.kind, ..Lesson::default() }, session)?
                    .0
            }
            found => found?,
        };
        let _lock = self.lock()?;
        let mut new =
            if live.is_ok() { self.two_notes(old, &new.file)?.1 } else { self.note(&new.file)? };
        new.set("hits", "1");
        new.set("replaces", &front_matter::quoted(&replaced.file));
        self.dir.write(&new.file, &new.text)?;
        if live.is_ok() {
            self.archive(&replaced)?;
        }
        Ok((replaced, new))
    }

    /// Returns where the note went.
    pub fn forget(&self, name: &str) -> Result<String> {
        let _lock = self.lock()?;
        self.archive(&self.note(name)?)
    }
}
