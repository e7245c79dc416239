//! Work folders and their names.

use crate::{
    base::{Digest, Dir, Error, Result, dir::Lock},
    finding::{Code, Finding},
    messages as msg,
    project::Project,
    text::words,
};
use jiff::civil::Date;
use serde::{Deserialize, Serialize};
use std::fmt;

pub const ROOT: &str = "docs/work";
pub const ARCHIVE: &str = "archive";

/// A folder's name, composed whatever form the disk has it in.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct WorkName(String);

impl WorkName {
    pub fn new(name: &str) -> Self {
        Self(words::nfc(name).into_owned())
    }

    /// That of the folder at this path.
    pub fn of_path(path: &str) -> Self {
        Self::new(crate::base::paths::file_name(path))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn date(&self) -> Option<Date> {
        self.0.get(..10)?.parse().ok()
    }

    pub fn topic(&self) -> &str {
        self.date().and_then(|_| self.0.get(11..)).unwrap_or(&self.0)
    }

    /// Names this work's files among the local state.
    pub fn key(&self) -> Digest {
        Digest::of(&self.0)
    }

    /// The work that a path from the root is in, and the path below its folder.
    pub fn in_path(path: &str) -> Option<(Self, &str)> {
        let (name, below) = path.strip_prefix(ROOT)?.strip_prefix('/')?.split_once('/')?;
        (name != ARCHIVE).then(|| (Self::new(name), below))
    }
}

impl fmt::Display for WorkName {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

#[derive(Debug, Clone)]
pub struct Folder {
    pub name: WorkName,
    /// From the project's root, as the disk spells it.
    pub path: String,
    pub dir: Dir,
}

impl Folder {
    fn new(name: &str, dir: Dir) -> Self {
        Self { name: WorkName::new(name), path: format!("{ROOT}/{name}"), dir }
    }

    /// Every folder that is not archived, and a finding for each that cannot be entered.
    pub fn all(project: &Project) -> Result<(Vec<Self>, Vec<Finding>)> {
        let root = project.root.sub(ROOT)?;
        let (mut folders, mut findings) = (Vec::new(), Vec::new());
        for entry in root
            .entries()?
            .iter()
            .filter(|entry| !entry.kind.is_file() && super::committed::is_work(&entry.name))
        {
            let unreadable = |message| {
                Finding::error(Code::Unreadable, format!("{ROOT}/{}", entry.name), message)
            };
            match root.enter(entry) {
                Ok(dir) if entry.kind.is_dir() || dir.path().is_dir() => {
                    folders.push(Self::new(&entry.name, dir))
                }
                Ok(dir) if dir.path().exists() => {}
                Ok(_) => findings.push(unreadable(msg::a_dead_link().to_owned())),
                Err(error) => findings.push(unreadable(error.message)),
            }
        }
        Ok((folders, findings))
    }

    /// The folder of exactly this name, without listing the others.
    pub fn named(project: &Project, name: &WorkName) -> Result<Option<Self>> {
        use unicode_normalization::UnicodeNormalization;
        if name.0.contains(['/', '\\'])
            || name.0.starts_with('.')
            || name.0.is_empty()
            || name.0 == ARCHIVE
            || name.0.len() > 255
        {
            return Ok(None);
        }
        let decomposed = (!name.0.is_ascii())
            .then(|| name.0.nfd().collect::<String>())
            .filter(|name| name.len() <= 255);
        for spelling in std::iter::once(&name.0).chain(&decomposed) {
            let path = format!("{ROOT}/{spelling}");
            let dir = project.root.sub(&path)?;
            if dir.path().is_dir() {
                return Ok(Some(Self::new(spelling, dir)));
            } else if project.root.join(&path).is_symlink() {
                return Err(Error::refused(msg::dead_link(&path)));
            }
        }
        Ok(None)
    }

    /// The path of the work folder, archived or not, that a path from the root is in.
    pub fn holding(path: &str) -> Option<&str> {
        let below = path.strip_prefix(ROOT)?.strip_prefix('/')?;
        let depth = if below.split('/').next() == Some(ARCHIVE) { 2 } else { 0 };
        let (end, _) = below.match_indices('/').nth(depth)?;
        Some(&path[..ROOT.len() + 1 + end])
    }

    /// The path as it was before `archive` moved its folder.
    pub fn unarchived(path: &str) -> String {
        let below = path.strip_prefix(ROOT).and_then(|below| below.strip_prefix('/'));
        match below.map(|below| below.splitn(3, '/').collect::<Vec<_>>()).as_deref() {
            Some([ARCHIVE, _year, rest]) => format!("{ROOT}/{rest}"),
            _ => path.to_owned(),
        }
    }

    /// The folder at a path from the root, if it is there.
    pub fn at(project: &Project, path: &str) -> Result<Option<Self>> {
        let (name, dir) = (WorkName::of_path(path), project.root.sub(path)?);
        Ok(dir.path().is_dir().then(|| Self { name, path: path.to_owned(), dir }))
    }

    /// A folder that some commit has, and the disk need not.
    pub(super) fn anywhere(project: &Project, path: &str) -> Self {
        let name = WorkName::of_path(path);
        Self { name, path: path.to_owned(), dir: Dir::fenced(project.root.join(path)) }
    }

    /// The one folder whose name holds `part`.
    pub fn find(project: &Project, part: &str) -> Result<Self> {
        let part = crate::base::paths::file_name(part.trim_end_matches(['/', '\\']));
        if let Some(folder) = Self::named(project, &WorkName::new(part))? {
            return Ok(folder);
        }
        Self::among(&Self::all(project)?.0, part)
    }

    /// The one of these whose name has `part` in it.
    pub fn among(all: &[Self], part: &str) -> Result<Self> {
        let wanted = words::slug(part, usize::MAX);
        let mut found: Vec<_> = all
            .iter()
            .filter(|folder| {
                !wanted.is_empty() && words::slug(&folder.name.0, usize::MAX).contains(&wanted)
            })
            .collect();
        if found.iter().any(|folder| words::fold(folder.name.topic()) == wanted) {
            found.retain(|folder| words::fold(folder.name.topic()) == wanted);
        }
        match found[..] {
            [folder] => Ok(folder.clone()),
            [] => {
                let meant = words::closest(&wanted, all.iter().map(|folder| folder.name.topic()));
                Err(Error::refused(msg::no_work_matches(part))
                    .hint(meant.map_or(msg::see_list().into(), msg::did_you_mean)))
            }
            _ => Err(ambiguous(
                msg::many_works_match(part, found.len()),
                found.iter().map(|folder| &folder.name),
            )),
        }
    }

    /// Most logs settle this without the documents.
    pub fn is_finished(&self, project: &Project) -> Result<bool> {
        let log = super::log::Log::of(self);
        Ok(log.forced_finish().is_some()
            || (log.may_be_finished() && super::Work::load(project, self.clone())?.is_finished()))
    }

    pub fn path_of(&self, file: &str) -> String {
        format!("{}/{file}", self.path)
    }

    /// Held while this work's documents or log change.
    pub fn lock(&self, project: &Project) -> Result<Lock> {
        project.state().lock(&self.name.key().to_string())
    }
}

/// A refusal to guess, with the newest choices.
pub fn ambiguous<'a>(
    message: String,
    choices: impl DoubleEndedIterator<Item = &'a WorkName>,
) -> Error {
    Error::refused(message).hints(
        choices.rev().take(10).map(|name| format!("loop use {}", words::quote(name.as_str()))),
    )
}
