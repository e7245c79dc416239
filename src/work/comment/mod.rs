//! Comments on a work's documents and on its code. Each is a file of its own, so that branches merge.

mod anchor;
mod change;
mod file;

pub use anchor::{Anchor, Target};
pub use change::{New, add, defer, find, resolve};

use super::{ARCHIVE, Doc, Folder, ROOT, Work, WorkName};
use crate::{
    base::{Dir, Error, Result, paths},
    finding::{Code, Finding},
    messages as msg,
    project::Project,
    text::{secret, words},
};
use serde::Serialize;
use std::fmt;

pub const FOLDER: &str = "comments";

/// Random, so that no two branches choose the same.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct CommentId(String);

impl CommentId {
    fn random() -> Result<Self> {
        // No vowels, so no words, and no letter that looks like a digit.
        const SIGNS: &[u8] = b"bcdfghjkmnpqrstvwxz23456789";
        const LETTERS: usize = 19;
        let bytes: [u8; 6] = crate::base::hash::random()?;
        let sign = |(at, byte): (usize, &u8)| {
            char::from(SIGNS[usize::from(*byte) % if at == 0 { LETTERS } else { SIGNS.len() }])
        };
        Ok(Self(bytes.iter().enumerate().map(sign).collect()))
    }

    pub fn typed(text: &str) -> Self {
        Self(words::slug(paths::file_name(text).trim_end_matches(".md"), 200))
    }

    /// From the work's folder.
    pub fn file(&self) -> String {
        format!("{FOLDER}/{}.md", self.0)
    }
}

impl fmt::Display for CommentId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum State {
    Open,
    /// A person has said that it can wait.
    Deferred,
    Resolved,
}

impl State {
    const ALL: [Self; 3] = [Self::Open, Self::Deferred, Self::Resolved];

    pub fn name(self) -> &'static str {
        match self {
            Self::Open => "open",
            Self::Deferred => "deferred",
            Self::Resolved => "resolved",
        }
    }

    /// In the reader's language.
    pub fn title(self) -> &'static str {
        match self {
            Self::Open => msg::comment_open(),
            Self::Deferred => msg::comment_deferred(),
            Self::Resolved => msg::comment_resolved(),
        }
    }
}

/// Who did something to a comment, and when.
#[derive(Debug, Clone, Default, Serialize)]
pub struct Signed {
    pub by: String,
    /// Local time, as it was written.
    pub at: String,
}

impl Signed {
    pub fn day(&self) -> &str {
        self.at.split(' ').next().unwrap_or("")
    }
}

#[derive(Debug, Clone, Serialize)]
pub struct Comment {
    pub id: CommentId,
    pub work: WorkName,
    pub text: String,
    pub state: State,
    #[serde(flatten)]
    pub added: Signed,
    /// The reviewer's angle, if it is a finding.
    #[serde(rename = "as")]
    pub role: Option<String>,
    #[serde(flatten)]
    pub on: Option<Anchor>,
    pub deferred: Option<Signed>,
    pub resolved: Option<Signed>,
    /// How it was settled.
    pub resolution: Option<String>,
}

impl Comment {
    pub fn is_open(&self) -> bool {
        self.state == State::Open
    }

    /// An open one of archived work, which `finish --force` has left, is as good as deferred.
    pub fn is_left_for_later(&self, folder: &Folder) -> bool {
        let is_archived = paths::is_within(&folder.path, &format!("{ROOT}/{ARCHIVE}"));
        self.state == State::Deferred || (self.is_open() && is_archived)
    }

    pub fn is_on(&self, doc: Doc) -> bool {
        self.on.as_ref().is_some_and(|on| on.doc == Some(doc))
    }

    pub fn author(&self) -> String {
        let name = self.added.by.split(" (").next().unwrap_or("");
        self.role.as_ref().map_or_else(|| name.to_owned(), |role| format!("{name}/{role}"))
    }

    /// Who has deferred it and resolved it, a line each.
    pub fn history(&self) -> Vec<String> {
        let how = self.resolution.as_deref().unwrap_or("");
        let deferred = self.deferred.iter().map(|it| msg::deferred_by(&it.by, it.day()));
        deferred
            .chain(self.resolved.iter().map(|it| msg::resolved_by(&it.by, it.day(), how)))
            .collect()
    }

    /// All of it that fits on a line.
    pub fn headline(&self) -> String {
        let place = self.on.as_ref().map_or(String::new(), |on| format!(" {on}"));
        let text = words::one_line(&secret::hide_text(&self.text));
        format!("[{}]{place} ({}): {}", self.id, self.author(), words::shorten(&text, 300))
    }
}

/// The comments of one work, the open ones first and then by age.
#[derive(Debug, Default)]
pub struct Comments {
    pub all: Vec<Comment>,
    /// Each of these may be an open comment on anything.
    pub unreadable: Vec<Finding>,
}

impl Comments {
    pub fn of(project: &Project, folder: &Folder) -> Self {
        let mut comments = Self::default();
        // A link could lead to any file of the project.
        let dir = Dir::fenced(folder.dir.path().to_owned()).sub(FOLDER);
        let unreadable = |path: &str, error: Error| {
            Finding::error(Code::Unreadable, folder.path_of(path), error.message)
        };
        let (dir, entries) = match dir.and_then(|dir| dir.entries().map(|entries| (dir, entries))) {
            Ok(listed) => listed,
            Err(error) => return Self { unreadable: vec![unreadable(FOLDER, error)], ..comments },
        };
        for entry in
            entries.iter().filter(|it| it.name.ends_with(".md") && !it.name.starts_with('.'))
        {
            let id = CommentId(entry.name.trim_end_matches(".md").to_owned());
            match dir.read_entry(entry).and_then(|text| file::parse(id.clone(), folder, &text)) {
                Ok(comment) => comments.all.push(comment),
                Err(error) => comments.unreadable.push(unreadable(&id.file(), error)),
            }
        }
        anchor::follow(project, comments.all.iter_mut().filter_map(|it| it.on.as_mut()));
        comments
            .all
            .sort_by(|one, other| (one.state, &one.added.at).cmp(&(other.state, &other.added.at)));
        comments
    }

    pub fn in_state(&self, state: State) -> impl Iterator<Item = &Comment> {
        self.all.iter().filter(move |comment| comment.state == state)
    }

    /// How many may be open.
    pub fn open_count(&self) -> usize {
        self.in_state(State::Open).count() + self.unreadable.len()
    }

    /// For whoever takes the work up. Empty when none is open.
    pub fn open_lines(&self) -> Vec<String> {
        let heading = (self.open_count() > 0).then(|| msg::open_comments_first(self.open_count()));
        let open = self.in_state(State::Open).map(|comment| format!("- {}", comment.headline()));
        heading
            .into_iter()
            .chain(open)
            .chain(self.unreadable.iter().map(|it| format!("! {it}")))
            .collect()
    }

    pub fn require_none_open(&self) -> Result<()> {
        let listed = words::join(self.open_lines().iter().skip(1).take(10), "\n  ");
        match self.open_count() {
            0 => Ok(()),
            count => {
                Err(Error::refused(msg::comments_are_open(count, listed))
                    .hint(msg::resolve_or_defer()))
            }
        }
    }

    /// What holds the approval of a document.
    pub fn holding(&self, doc: Doc) -> impl Iterator<Item = Finding> {
        let own = self.in_state(State::Open).filter(move |comment| comment.is_on(doc));
        let finding = |comment: &Comment| {
            let on = comment.on.as_ref()?;
            let text = words::one_line(&secret::hide_text(&comment.text));
            let message = msg::comment_is_open(&comment.id, words::shorten(&text, 200));
            Some(Finding::error(Code::OpenComment, &on.path, message).at(on.line))
        };
        let unreadable =
            self.unreadable.iter().map(|it| Finding { code: Code::OpenComment, ..it.clone() });
        own.filter_map(finding).chain(unreadable)
    }
}

impl Work {
    /// They are read when they are first wanted. The gate never wants them.
    pub fn comments(&self, project: &Project) -> &Comments {
        self.comments.get_or_init(|| Comments::of(project, &self.folder))
    }
}

/// The archived folders that have comments.
pub fn archived_folders(project: &Project) -> Result<Vec<Folder>> {
    let (archive, mut folders) = (project.root.sub(&format!("{ROOT}/{ARCHIVE}"))?, Vec::new());
    for year in archive.entries()?.iter().filter(|it| it.kind.is_dir()) {
        let dir = archive.enter(year)?;
        for work in dir.entries()?.iter().filter(|it| dir.has(&format!("{}/{FOLDER}", it.name))) {
            folders.extend(Folder::at(
                project,
                &format!("{ROOT}/{ARCHIVE}/{}/{}", year.name, work.name),
            )?);
        }
    }
    Ok(folders)
}
