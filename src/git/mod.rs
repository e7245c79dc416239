//! Git. Refs, trees and history are read in process; status, diffs and commits go through the
//! `git` program, which alone handles every kind of index, filter, hook and signature.

mod commit;
mod head;
mod history;
mod index;
mod person;
mod program;
mod refs;
mod repo;
pub mod stale_locks;
mod status;
mod steady;
mod trail;

pub use commit::Uncommitted;
pub use git2::Oid;
pub use head::{Branch, Head};
pub use index::{Mode, RawPath, Tracked};
pub use person::Person;
pub use program::Git;
pub use refs::{Tip, USUAL_DEFAULTS};
pub use repo::{Commit, Repo};
pub use status::{Changed, FileDiff, Hunk};
pub use steady::{PathList, Steady};
