//! Where a task is done: in the person's own checkout, or in a worktree.

mod checkout;
mod worktree;
pub mod worktrees;

pub use checkout::Checkout;
pub use worktree::Worktree;

use super::Run;
use crate::{
    base::{Error, Result},
    git::{Head, Oid, RawPath},
    messages as msg,
    project::Project,
    work::{Work, plan::Task},
};

/// The task at hand, with the work as the person's checkout has it.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    pub run: &'a Run<'a>,
    pub main: &'a Project,
    pub work: &'a Work,
    pub task: &'a Task,
}

/// What a task that has not landed leaves in a worktree's place.
#[derive(Debug, Clone)]
pub struct Saved {
    pub branch: String,
    pub commit: Oid,
}

pub enum Landing {
    /// With its commit, if the run makes them.
    Landed(Option<Oid>),
    /// By a hook of git's or by the guard, in these words.
    Refused(String),
    /// Tasks that have landed meanwhile changed the same lines, or make its checks fail.
    Overtaken { why: String, is_conflict: bool },
}

pub trait Place {
    fn project(&self) -> &Project;

    /// Makes it ready for a task. Returns what of the saved work had to be dropped.
    fn begin(&mut self, subject: Subject, saved: Option<&Saved>) -> Result<Option<String>>;

    fn before_session(&mut self, subject: Subject) -> Result<()>;

    /// Takes back what a session may not do. Returns the changed files that are not the task's.
    fn after_session(&mut self, subject: Subject) -> Result<Vec<RawPath>>;

    /// The files that the task has changed.
    fn changed(&self) -> Vec<RawPath>;

    /// Puts a proven task where it belongs. `judge` says why it is no longer proven, if the ground has moved.
    fn land(
        &mut self,
        subject: Subject,
        judge: &dyn Fn(&Project) -> Result<Option<String>>,
    ) -> Result<Landing>;

    /// Ends a task that has not landed, for now or for good.
    fn leave(&mut self, subject: Subject) -> Result<Option<Saved>>;
}

impl Subject<'_> {
    /// A person may have switched branches, or begun a merge, while a session was at work.
    fn require_same_branch(&self) -> Result<()> {
        let (Some(branch), main) = (&self.run.branch, self.main) else { return Ok(()) };
        let now = Head::read(main.root.path())?.branch.or_else(|| main.repo().ok()?.branch());
        match now.as_ref() == Some(branch) {
            true if main.repo()?.is_mid_operation() => {
                Err(Error::refused(msg::git_is_mid_operation()))
            }
            true => Ok(()),
            false => Err(Error::refused(msg::branch_was_left(branch))),
        }
    }
}
