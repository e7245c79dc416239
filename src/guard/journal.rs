//! What one agent session has made, so that it may remove it again. Hooks only append to this file,
//! and it is read only when something would be lost. What it does not show is the person's.

use crate::{
    base::{Digest, Result, clock::Moment},
    project::Project,
};
use serde::{Deserialize, Serialize};
use std::{
    collections::HashMap,
    io::Write,
    path::{Path, PathBuf},
};

/// A larger file's content is not noted, so changes to it are never the session's own.
pub const LARGEST_FILE: u64 = 1 << 20;

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Entry {
    /// A tool call starts, named by its command or its first file.
    Began(Digest, Moment),
    /// That call has ended. Without a name, all have.
    Ended(Option<Digest>, Moment),
    /// A call's target, which was not there.
    Made(PathBuf),
    /// A call's target, with the content that it had and the time of its last change.
    Edited(PathBuf, Digest, Moment),
    Copied {
        from: PathBuf,
        to: PathBuf,
    },
    Moved {
        from: PathBuf,
        to: PathBuf,
    },
    /// A stash, and the entry that was the newest until then.
    Stashed {
        on: Option<String>,
    },
}

impl Entry {
    /// The file that is about to be written.
    pub fn target(&self) -> Option<&PathBuf> {
        if let Self::Made(path) | Self::Edited(path, ..) = self { Some(path) } else { None }
    }

    /// From where to where, if it is a copy or a move.
    pub fn copy(&self) -> Option<(&PathBuf, &PathBuf)> {
        match self {
            Self::Copied { from, to } | Self::Moved { from, to } => Some((from, to)),
            _ => None,
        }
    }

    /// What there is to note about a path that is about to be written.
    pub fn before_writing(path: &Path) -> Option<Self> {
        match path.symlink_metadata() {
            Err(error) => crate::base::dir::absent(&error).then(|| Self::Made(path.into())),
            Ok(found) if found.is_file() && found.len() <= LARGEST_FILE => Some(Self::Edited(
                path.into(),
                content(&std::fs::read(path).ok()?),
                Moment::changed(&found),
            )),
            Ok(_) => None,
        }
    }
}

/// Line ends, which git may convert, do not count.
pub fn content(bytes: &[u8]) -> Digest {
    Digest::of(Vec::from_iter(bytes.iter().copied().filter(|byte| *byte != b'\r')))
}

fn name(project: &Project) -> Option<String> {
    Some(format!("sessions/{}.jsonl", project.env.session?.0))
}

/// Best effort: what is not noted is asked about.
pub fn append(project: &Project, entries: &[Entry]) {
    let Some(name) = name(project) else { return };
    let lines = entries.iter().filter_map(|entry| Some(serde_json::to_string(entry).ok()? + "\n"));
    let write = || -> Result<()> {
        Ok(project
            .state()
            .dir()?
            .appender(&name)?
            .write_all(lines.collect::<String>().as_bytes())?)
    };
    let _ = write();
}

#[derive(Default)]
pub struct Journal {
    entries: Vec<Entry>,
    /// The places in `entries` of what was written to each path.
    by_path: HashMap<PathBuf, Vec<usize>>,
    /// When some call was running, in order. The last may not have ended.
    spans: Vec<(Moment, Moment)>,
}

impl Journal {
    pub fn load(project: &Project) -> Self {
        let read = || project.state().existing().ok()?.read_lossy(&name(project)?).ok();
        let text = read().unwrap_or_default();
        let (mut journal, mut running) = (Self::default(), Vec::new());
        for entry in text.lines().filter_map(|line| serde_json::from_str(line).ok()) {
            match &entry {
                Entry::Began(call, at) => {
                    if running.is_empty() {
                        journal.spans.push((at.on_disk(), Moment(i64::MAX)));
                    }
                    running.push(*call);
                }
                Entry::Ended(call, at) if !running.is_empty() => {
                    running.retain(|other| call.is_some_and(|call| call != *other));
                    if let Some(span) = journal.spans.last_mut().filter(|_| running.is_empty()) {
                        span.1 = *at;
                    }
                }
                Entry::Made(path) | Entry::Edited(path, ..) | Entry::Moved { to: path, .. } => {
                    journal.by_path.entry(path.clone()).or_default().push(journal.entries.len());
                }
                _ => {}
            }
            journal.entries.push(entry);
        }
        journal
    }

    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// When this call last began.
    pub fn began(&self, call: Digest) -> Option<Moment> {
        self.entries.iter().rev().find_map(|entry| match entry {
            Entry::Began(other, at) if *other == call => Some(*at),
            _ => None,
        })
    }

    /// Whether a call that began after `since` had this file as its target.
    pub fn aimed_at(&self, file: &Path, since: Moment) -> bool {
        let began = |at: &usize| {
            self.entries[*at..]
                .iter()
                .find_map(|it| if let Entry::Began(_, at) = it { Some(*at) } else { None })
        };
        self.by_path
            .get(file)
            .and_then(|places| began(places.last()?))
            .is_some_and(|at| at >= since)
    }

    pub fn is_in_a_call(&self, moment: Moment) -> bool {
        let after = self.spans.partition_point(|(start, _)| *start <= moment);
        after.checked_sub(1).is_some_and(|last| moment <= self.spans[last].1)
    }

    /// Whether the session made this place, or a folder above it.
    pub fn made(&self, path: &Path) -> bool {
        self.owned(path, self.entries.len(), &|_| None)
    }

    /// Whether all that no commit holds of a file is the session's work. It is if the session made
    /// the file or found it as committed, and it has changed only during the session's calls.
    pub fn owns(&self, file: &Path, committed: &dyn Fn(&Path) -> Option<Digest>) -> bool {
        self.owned(file, self.entries.len(), committed)
            && file.symlink_metadata().is_ok_and(|it| self.is_in_a_call(Moment::changed(&it)))
    }

    fn owned(
        &self,
        file: &Path,
        before: usize,
        committed: &dyn Fn(&Path) -> Option<Digest>,
    ) -> bool {
        let (mut file, mut before) = (file.to_owned(), before);
        loop {
            let places = file.ancestors().filter_map(|it| self.by_path.get(it)).flatten();
            let mut places: Vec<_> = places.copied().filter(|at| *at < before).collect();
            places.sort_unstable();
            let (as_committed, mut origin) = (std::cell::LazyCell::new(|| committed(&file)), None);
            for at in places.into_iter().rev() {
                match &self.entries[at] {
                    Entry::Made(_) => return true,
                    Entry::Edited(_, content, _) if Some(*content) == *as_committed => return true,
                    Entry::Edited(_, _, changed) if !self.is_in_a_call(*changed) => return false,
                    // A file that was moved here is whose it was there.
                    Entry::Moved { from, to } => {
                        origin = file.strip_prefix(to).ok().map(|below| (from.join(below), at));
                        break;
                    }
                    _ => {}
                }
            }
            let Some(earlier) = origin else { return false };
            (file, before) = earlier;
        }
    }
}
