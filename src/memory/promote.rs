//! A repeated lesson becomes one line in an instruction file, and its note is archived.

use super::{ARCHIVE, Memory, Note, NoteType, refuse_secret};
use crate::{
    base::{Dir, Error, Result, Text, paths},
    markdown::{Outline, escape, front_matter},
    messages::{self as msg, Noun},
    project::{
        Project,
        agents_md::{self, AgentsMd, Section},
    },
    text::words,
};

/// In an archived note: the line that it became, and the file that got it.
pub const PROMOTED_AS: &str = "promoted_as";
pub const PROMOTED_TO: &str = "promoted_to";

pub struct Request<'a> {
    pub wording: Option<&'a str>,
    pub section: Section,
    pub personal: bool,
}

/// A change to an instruction file that a person has yet to agree to.
pub struct Edit {
    dir: Dir,
    name: String,
    /// As the person knows the file.
    pub path: String,
    old: Text,
    new: Text,
}

impl Edit {
    fn of(project: &Project, personal: bool) -> Result<Self> {
        let (dir, name, path) = if personal {
            let file =
                crate::host::Host::running(&project.env).personal_instructions(&project.env)?;
            // People keep this file among their dotfiles, behind a link.
            let real = paths::resolve(&file);
            let name = real.file_name().unwrap_or_default().to_string_lossy().into_owned();
            (
                Dir::fenced(real.parent().unwrap_or(&real).to_owned()),
                name,
                file.display().to_string(),
            )
        } else {
            (project.root.clone(), agents_md::PATH.to_owned(), agents_md::PATH.to_owned())
        };
        let old = dir.read(&name)?.unwrap_or_default();
        Ok(Self { dir, name, path, new: old.clone(), old })
    }

    pub fn diff(&self) -> String {
        words::diff(&self.old.clean(), &self.new.clean())
    }

    pub fn warning(&self) -> Option<String> {
        let (lines, bytes) = (self.new.line_count(), self.new.raw().len());
        if bytes * 10 >= agents_md::BYTE_BUDGET * 9 {
            Some(msg::too_many_bytes(&self.path, bytes))
        } else {
            (lines * 10 >= agents_md::LINE_BUDGET * 9)
                .then(|| msg::too_many_lines(&self.path, lines))
        }
    }

    fn save(&self) -> Result<()> {
        if self.old == self.new { Ok(()) } else { self.dir.write(&self.name, &self.new) }
    }
}

/// The source lines of the list item or table row that says `rule`.
pub fn find_rule(file: &AgentsMd, rule: &str) -> Option<std::ops::RangeInclusive<usize>> {
    let said = |text: &str| words::fold(text.trim_end_matches([' ', '|']));
    let wanted = said(&Outline::parse(&format!("- {}", escape::inline(rule))).blocks.first()?.text);
    file.rules().find(|block| said(&block.text) == wanted).map(|block| block.line..=block.last_line)
}

/// A note, or an archived one that was promoted before and whose line may be missing.
pub fn find(memory: &Memory, name: &str) -> Result<Note> {
    let promoted_before =
        || memory.archived_note(name).filter(|note| note.property(PROMOTED_AS).is_some());
    memory.note(name).or_else(|error| promoted_before().ok_or(error))
}

fn wording(note: &Note, request: &Request) -> String {
    let earlier = || note.property(PROMOTED_AS);
    request.wording.map(str::to_owned).or_else(earlier).unwrap_or_else(|| note.description.clone())
}

/// The comment after a promoted line, which the team reads.
fn justification(note: &Note) -> String {
    match note.reason() {
        Some(reason) => reason,
        None if note.always => msg::user_said_always().into(),
        None => msg::recorded_times(msg::count(note.hits as usize, Noun::Time)),
    }
}

pub fn propose(project: &Project, note: &Note, request: &Request) -> Result<Edit> {
    let rule = &wording(note, request);
    refuse_secret(&format!("{rule}\n{}", note.text.raw()), msg::a_note())?;
    if rule.trim().is_empty() {
        return Err(Error::usage(msg::wording_is_empty()));
    }
    if note.kind == NoteType::User && !request.personal {
        return Err(Error::refused(msg::note_is_personal(&note.file))
            .hint(msg::promote_personally(words::quote(note.name()))));
    }
    let mut edit = Edit::of(project, request.personal)?;
    let file = AgentsMd::new(edit.old.clone());
    if find_rule(&file, rule).is_none() {
        let lang = project.lang(rule);
        let reason = crate::messages::in_language(lang, || justification(note));
        let comment = format!("{reason} ({})", project.env.clock.today());
        edit.new = file.with_rule(request.section, lang, &escape::inline(rule), Some(&comment));
        if find_rule(&AgentsMd::new(edit.new.clone()), rule).is_none() {
            return Err(Error::refused(msg::rule_would_be_hidden(&edit.path))
                .hint(msg::look_for_open_fence()));
        }
    }
    Ok(edit)
}

/// The rule comes first, so that a crash leaves a note that can be promoted again.
pub fn apply(project: &Project, memory: &Memory, name: &str, request: &Request) -> Result<Edit> {
    let _lock = memory.lock()?;
    let (mut note, is_archived) = (find(memory, name)?, memory.note(name).is_err());
    let edit = propose(project, &note, request)?;
    edit.save()?;
    if is_archived {
        return Ok(edit);
    }
    note.set(PROMOTED_AS, &front_matter::quoted(&words::one_line(&wording(&note, request))));
    note.set(PROMOTED_TO, &front_matter::quoted(&edit.path));
    memory.dir.write(&note.file, &note.text)?;
    memory.archive(&note)?;
    Ok(edit)
}

/// The change that takes a promoted note's line out again, if the line is there.
pub fn withdrawal(project: &Project, note: &Note) -> Result<Option<Edit>> {
    let Some(rule) = note.property(PROMOTED_AS) else { return Ok(None) };
    let mut edit =
        Edit::of(project, note.property(PROMOTED_TO).is_some_and(|file| file != agents_md::PATH))?;
    Ok(find_rule(&AgentsMd::new(edit.old.clone()), &rule).map(|lines| {
        edit.new.remove_lines(|line| lines.contains(&line));
        edit
    }))
}

/// Takes the line out, and marks the archived note so that `review` does not miss the line.
pub fn withdraw(project: &Project, memory: &Memory, note: &Note) -> Result<Option<Edit>> {
    let _lock = memory.lock()?;
    let edit = withdrawal(project, note)?;
    edit.as_ref().map(Edit::save).transpose()?;
    let mut note = note.clone();
    note.set("withdrawn", "true");
    memory.dir.write(&format!("{ARCHIVE}/{}", note.file), &note.text).map(|()| edit)
}
