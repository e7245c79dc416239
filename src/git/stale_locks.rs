//! Git removes its lock files when it is asked to end, except one that it is creating at that moment.

use super::Repo;
use crate::base::{Result, clock::Moment, dir};
use std::{path::PathBuf, thread, time::Duration};

/// A living git has filled or dropped a new lock by then.
const PATIENCE: Duration = Duration::from_millis(300);
/// A file's time may lag the clock by this many nanoseconds.
const LAG: i64 = 20_000_000;

/// Removes the locks that a commit takes, if they were made since `since` and stay empty.
pub fn remove(repo: &Repo, since: Moment) -> Result<()> {
    let own = ["index", "HEAD", "AUTO_MERGE", "CHERRY_PICK_HEAD", "REVERT_HEAD"];
    let mut locks = Vec::from_iter(own.map(|name| repo.git_dir().join(format!("{name}.lock"))));
    locks.push(repo.common_dir().join("packed-refs.lock"));
    locks.extend(repo.branch().map(|it| repo.common_dir().join(format!("refs/heads/{it}.lock"))));
    let made = |lock: &PathBuf| {
        let empty = lock.metadata().ok().filter(|it| it.len() == 0)?;
        Some(Moment::changed(&empty)).filter(|made| made.0 >= since.0 - LAG)
    };
    let suspects = Vec::from_iter(locks.iter().filter_map(|lock| Some((lock, made(lock)?))));
    if !suspects.is_empty() {
        thread::sleep(PATIENCE);
    }
    for (lock, _) in suspects.into_iter().filter(|(lock, then)| made(lock) == Some(*then)) {
        match fs_err::remove_file(lock) {
            Err(error) if !dir::absent(&error) => return Err(error.into()),
            _ => {}
        }
    }
    Ok(())
}
