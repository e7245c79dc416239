//! Makes any end of a run safe. Its keeper clears up at once after a kill; if that was killed too,
//! the next command does.
//!
//! Two locks tell how things stand. A run alone holds `ALIVE`. `BUSY` is also held by its keeper and by
//! each git command that may outlive it.

use super::{authorship::Authorship, board::Board, commit, ticks};
use crate::{
    base::{
        Digest, Dir, Error, Result,
        clock::Moment,
        dir::{Lock, TEMPORARY_PREFIX},
        keeper, paths,
    },
    git::Steady,
    messages as msg,
    project::Project,
    work::{Folder, Work},
};
use std::{io::BufRead, thread, time::Duration};

const ALIVE: &str = "locks/run";
const BUSY: &str = "locks/run-busy";
/// Stands in for `BUSY` in the keeper, which has that as its stdout.
const KEEPING: &str = "locks/run-keeper";

/// Another command may hold the lock for a moment, to see whether a run is alive.
fn patiently(state: &Dir, name: &str) -> Result<Option<Lock>> {
    for _ in 0..10 {
        if let Some(lock) = state.try_lock(name)? {
            return Ok(Some(lock));
        }
        thread::sleep(Duration::from_millis(10));
    }
    Ok(None)
}

/// Keeps other runs from this worktree, and from this work in any worktree.
pub(super) fn take_over(project: &Project, work: &Work) -> Result<[Lock; 2]> {
    let here = patiently(&project.state().dir()?, ALIVE)?
        .ok_or_else(|| Error::refused(msg::run_is_running()))?;
    let shared = match project.in_git {
        true => Dir::fenced(project.repo()?.common_dir().to_owned()),
        false => project.state().dir()?,
    };
    let anywhere = patiently(&shared, &format!("loop/run-{}", work.name().key()))?;
    Ok([here, anywhere.ok_or_else(|| Error::refused(msg::run_is_running_elsewhere()))?])
}

pub(super) fn wait_and_clear_up(project: &Project) -> Result<Lock> {
    let busy = project.state().dir()?.lock(BUSY)?;
    clear_up(project, &busy, None)?;
    Ok(busy)
}

/// Costs one look at a file, unless a run is alive or was killed.
pub fn after_a_kill(project: &Project) -> Result<()> {
    if Board::exists(project) && project.env.run_token().is_none() && !is_alive(project)? {
        drop(wait_and_clear_up(project)?);
    }
    Ok(())
}

pub fn is_alive(project: &Project) -> Result<bool> {
    Ok(project.state().dir()?.try_lock(ALIVE)?.is_none())
}

/// What the keeper does.
pub fn keep(project: &Project, told: impl BufRead, mark: Digest) -> Result<()> {
    keeper::keep(told, mark);
    clear_up(project, &project.state().dir()?.lock(KEEPING)?, Some(Moment::now()))
}

/// `ended` is when the run's last process did, if that is known.
fn clear_up(project: &Project, lock: &Lock, ended: Option<Moment>) -> Result<()> {
    let Some(board) = Board::load(project)? else { return Ok(()) };
    if let Some(folder) = Folder::named(project, &board.work)? {
        remove_half_written(project, &folder)?;
        let work = settle(project, &Work::load(project, folder)?, lock)?;
        Authorship::close_after_kill(project, &work, ended.unwrap_or(board.seen))?;
    }
    Board::remove(project)
}

/// Whoever writes in the folder holds its lock, so these are of a writer that is dead.
fn remove_half_written(project: &Project, folder: &Folder) -> Result<()> {
    let _lock = folder.lock(project)?;
    let mut files = folder.dir.files()?;
    files.retain(|file| paths::file_name(file).starts_with(TEMPORARY_PREFIX));
    files.iter().try_for_each(|file| folder.dir.remove(file))
}

/// Takes back every tick that the run has not judged.
pub(super) fn settle(project: &Project, work: &Work, lock: &Lock) -> Result<Work> {
    commit::settle(project, work, Steady { git: project.git(), lock })?;
    ticks::restore(project, work)
}
