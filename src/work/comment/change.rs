//! Adds, resolves and defers comments. The commands, the terminal's prompt and the page all come here.

use super::{Anchor, Comment, CommentId, Comments, Signed, State, Target, archived_folders, file};
use crate::{
    base::{Error, Result, Text},
    memory::refuse_secret,
    messages as msg,
    project::Project,
    text::{secret, words},
    work::{Folder, Work},
};

const LONGEST: usize = 20_000;

#[derive(Default)]
pub struct New<'a> {
    pub text: &'a str,
    pub on: Option<Target>,
    pub selected: Option<&'a str>,
    pub role: Option<&'a str>,
    /// The version of the file that the author read, if it may have changed since.
    pub read: Option<&'a Text>,
}

fn tidy(text: &str) -> Result<String> {
    let text = words::printable(Text::from(text).clean().trim()).into_owned();
    refuse_secret(&text, msg::a_comment())?;
    match text.chars().count() {
        0 => Err(Error::usage(msg::comment_is_empty())),
        1..=LONGEST => Ok(text),
        _ => Err(Error::refused(msg::comment_too_long(LONGEST))),
    }
}

fn signed(project: &Project) -> Signed {
    let at = project.env.clock.local().strftime("%Y-%m-%d %H:%M:%S").to_string();
    Signed { by: project.git().person().to_string(), at }
}

pub fn add(project: &Project, work: &Work, new: New) -> Result<Comment> {
    let text = tidy(new.text)?;
    let short = |text: &str, limit| {
        words::shorten(&words::one_line(&secret::hide(&words::nfc(text))), limit).into_owned()
    };
    let mut on = new.on.map(|target| Anchor::new(project, work, target, new.read)).transpose()?;
    if let Some(on) = &mut on {
        on.selected = new.selected.map(|it| short(it, 400)).filter(|it| !it.is_empty());
    }
    let mut comment = Comment {
        id: CommentId::random()?,
        work: work.name().clone(),
        text,
        state: State::Open,
        added: signed(project),
        role: new.role.map(|it| short(it, 40)).filter(|it| !it.is_empty()),
        on,
        deferred: None,
        resolved: None,
        resolution: None,
    };
    // Under the lock, an approval either sees the comment or is over before it.
    let _lock = work.folder.lock(project)?;
    while work.folder.dir.has(&comment.id.file()) {
        comment.id = CommentId::random()?;
    }
    work.folder.dir.write(&comment.id.file(), &file::text(&comment, &work.folder))?;
    Ok(comment)
}

/// A comment of any work, archived or not, and its folder.
pub fn find(project: &Project, typed: &str) -> Result<(Folder, Comment)> {
    let id = CommentId::typed(typed);
    let has_it = |folder: &Folder| folder.dir.has(&id.file());
    let folder = match Folder::all(project)?.0.into_iter().find(has_it) {
        Some(folder) => folder,
        None => archived_folders(project)?.into_iter().find(has_it).ok_or_else(|| missing(&id))?,
    };
    read(project, &folder, &id).map(|comment| (folder, comment))
}

fn missing(id: &CommentId) -> Error {
    Error::refused(msg::no_such_comment(id)).hint("loop comment list")
}

fn read(project: &Project, folder: &Folder, id: &CommentId) -> Result<Comment> {
    let Comments { all, unreadable } = Comments::of(project, folder);
    let why = unreadable
        .iter()
        .find(|it| it.path.ends_with(&id.file()))
        .map(|it| Error::refused(it.to_string()));
    all.into_iter()
        .find(|comment| comment.id == *id)
        .ok_or_else(|| why.unwrap_or_else(|| missing(id)))
}

pub fn resolve(project: &Project, typed: &str, how: &str) -> Result<Comment> {
    settle(project, typed, State::Resolved, Some(&tidy(how)?))
}

pub fn defer(project: &Project, typed: &str) -> Result<Comment> {
    settle(project, typed, State::Deferred, None)
}

fn settle(project: &Project, typed: &str, state: State, how: Option<&str>) -> Result<Comment> {
    let ((folder, Comment { id, .. }), signed) = (find(project, typed)?, signed(project));
    let _lock = folder.lock(project)?;
    let comment = read(project, &folder, &id)?;
    match comment.state {
        State::Resolved => return Err(Error::refused(msg::comment_was_resolved(&id))),
        before if before == state => return Ok(comment),
        _ => {}
    }
    let mut text = folder.dir.read(&id.file())?.ok_or_else(|| missing(&id))?;
    file::settle(&mut text, state, &signed, how);
    folder.dir.write(&id.file(), &text)?;
    read(project, &folder, &id)
}
