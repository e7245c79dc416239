//! Which of a checkout's uncommitted changes are a task's, and may go into its commit.
//!
//! A file is the task's if one of its sessions changed it. A person's checkout has a second author, so
//! there the record outlives the run, and a file is the person's if they had changed it before, or if
//! it changed between two tool calls.

use super::changed;
use crate::{
    base::{Digest, Env, Result, clock::Moment, paths},
    git::{Changed, RawPath},
    guard::journal::Journal,
    project::{Project, session_limits::SessionLimits},
    text::words::among,
    work::{Work, plan::Task},
};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

const NAME: &str = "run/authorship";
const LOCK_FILES: &str = "package-lock.json pnpm-lock.yaml go.sum";

/// Each file with the time of its last change. `None` is a file that is gone.
pub type Stamps = BTreeMap<RawPath, Option<Moment>>;

#[derive(Default)]
pub struct Authorship {
    own: BTreeSet<RawPath>,
    /// As they were when the task or its last session began.
    theirs: Stamps,
    /// Those of them that a session has changed too, so that no commit can be both whole and the task's alone.
    pub shared: Vec<String>,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    task: Digest,
    /// The changes that were not the task's.
    theirs: Vec<RawPath>,
    /// The task's, as they were left. `None` while it is being worked on.
    own: Option<Vec<(RawPath, Option<Moment>)>>,
}

fn key(work: &Work, task: &Task) -> Digest {
    Digest::of(format!("{} {} {}", work.name(), task.number, task.title))
}

fn stamp(project: &Project, path: &RawPath) -> Option<Moment> {
    project.root.path().join(path.to_path()).symlink_metadata().ok().map(|it| Moment::changed(&it))
}

pub fn stamps(project: &Project, paths: impl IntoIterator<Item = RawPath>) -> Stamps {
    paths.into_iter().map(|path| (path.clone(), stamp(project, &path))).collect()
}

pub fn uncommitted(project: &Project) -> Result<Stamps> {
    Ok(stamps(project, project.git().status(&[])?.into_iter().map(|file| file.path)))
}

/// A check that builds may write one, and the change is not whole without it.
fn is_lock_file(path: &RawPath) -> bool {
    paths::extension(&path.text()) == "lock" || among(LOCK_FILES, paths::file_name(&path.text()))
}

impl Authorship {
    /// In a person's checkout. What an earlier run left of this task is the task's, if no one has touched it.
    pub fn begin(project: &Project, work: &Work, task: Option<&Task>) -> Result<Self> {
        // Without the record, all is taken for the person's.
        let stored = project
            .state()
            .load::<Stored>(NAME)
            .filter(|it| Some(it.task) == task.map(|it| key(work, it)));
        let left = Stamps::from_iter(stored.and_then(|it| it.own).unwrap_or_default());
        let (own, theirs): (Stamps, Stamps) = uncommitted(project)?
            .into_iter()
            .partition(|(path, stamp)| left.get(path) == Some(stamp));
        Ok(Self { own: own.into_keys().collect(), theirs, shared: Vec::new() })
    }

    /// In a worktree, where only these are the task's.
    pub fn of(own: impl IntoIterator<Item = RawPath>) -> Self {
        Self { own: own.into_iter().collect(), ..Self::default() }
    }

    pub fn theirs(&self) -> Vec<RawPath> {
        self.theirs.keys().cloned().collect()
    }

    pub fn own(&self) -> impl Iterator<Item = &RawPath> {
        self.own.iter()
    }

    pub fn before_session(&mut self, project: &Project) -> Result<()> {
        self.theirs = uncommitted(project)?;
        self.theirs.retain(|path, _| !self.own.contains(path));
        Ok(())
    }

    /// Where no one else writes.
    pub fn after_session_alone(&mut self, project: &Project) -> Result<()> {
        let changed = uncommitted(project)?
            .into_iter()
            .filter(|(path, now)| self.theirs.get(path) != Some(now));
        self.own = changed.map(|(path, _)| path).collect();
        Ok(())
    }

    /// In a person's checkout. Returns the files that have changed and are not the task's.
    pub fn after_session(&mut self, project: &Project, task: &Task) -> Result<Vec<RawPath>> {
        let of_session =
            |session| Project::open(Env { session: Some(session), ..project.env.clone() });
        let journal = SessionLimits::load(project).timed.map(|it| Journal::load(&of_session(it)));
        let journal = journal.filter(|journal| !journal.entries().is_empty());
        let mut left_out = Vec::new();
        for (path, now) in uncommitted(project)? {
            let is_aimed_at = |journal: &Journal| {
                journal.aimed_at(&project.root.join(&path.text()), Moment::default())
            };
            let is_between_calls = journal.as_ref().zip(now).is_some_and(|(journal, changed)| {
                !journal.is_in_a_call(changed) && !is_aimed_at(journal)
            });
            let is_named = || task.all_files().any(|file| changed::names(file, &path.text()));
            match self.theirs.get(&path) {
                Some(then) if *then == now => {}
                None if self.own.contains(&path) || !is_between_calls || is_named() => {
                    _ = self.own.insert(path)
                }
                _ => {
                    // An untracked one may be what a check has left, unless a tool was aimed at it.
                    let is_aimed_at = journal.as_ref().is_some_and(is_aimed_at);
                    if is_aimed_at || (!is_between_calls && project.is_committed(&path.text())) {
                        self.shared.push(path.text().into_owned());
                    }
                    self.theirs.insert(path.clone(), now);
                    left_out.push(path);
                }
            }
        }
        Ok(left_out)
    }

    /// Whether a change is the task's.
    pub fn has(&self, file: &Changed) -> bool {
        self.own.contains(&file.path)
            || (is_lock_file(&file.path) && !self.theirs.contains_key(&file.path))
    }

    /// Notes that whatever else changes from now on is the task's, should the run be killed.
    pub fn open(&self, project: &Project, work: &Work, task: &Task) -> Result<()> {
        project
            .state()
            .save(NAME, &Stored { task: key(work, task), theirs: self.theirs(), own: None })
    }

    /// Notes what is left of a task that has not landed.
    pub fn close(&self, project: &Project, work: &Work, task: &Task) -> Result<()> {
        let mut own = uncommitted(project)?;
        // Putting the boxes back has changed the plan.
        let is_record = |path: &RawPath| {
            super::commit::is_record(work, path) && !self.theirs.contains_key(path)
        };
        own.retain(|path, _| self.own.contains(path) || is_record(path));
        let own = Some(own.into_iter().collect());
        project.state().save(NAME, &Stored { task: key(work, task), theirs: Vec::new(), own })
    }

    pub fn forget(project: &Project) -> Result<()> {
        project.state().remove(NAME)
    }

    /// After a kill. `until` is when the run's processes were last known to be alive.
    pub fn close_after_kill(project: &Project, work: &Work, until: Moment) -> Result<()> {
        let Some(stored) = project.state().load::<Stored>(NAME).filter(|it| it.own.is_none())
        else {
            return Ok(());
        };
        let mut own = uncommitted(project)?;
        stored.theirs.iter().for_each(|path| _ = own.remove(path));
        own.retain(|path, changed| {
            changed.is_none_or(|it| it <= until) || super::commit::is_record(work, path)
        });
        project.state().save(NAME, &Stored { own: Some(own.into_iter().collect()), ..stored })
    }
}
