//! Makes a run's worktrees and their branches, and clears them away. They are inside the project, where
//! the hosts' trust holds and Node finds the installed packages.

use crate::{
    base::{
        Result,
        dir::{self, Lock},
    },
    git::{Branch, Steady},
    memory::{Memory, handoff},
    project::Project,
    run::commit,
    work::plan::Task,
};
use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
};

const FOLDER: &str = ".loop/worktrees";
/// The branches that are to go when the run ends.
const BRANCHES: &str = "run/branches";

/// Without their files. Git cannot add a worktree while another of its commands lists them.
pub fn create(main: &Project, git: Steady, count: usize) -> Result<Vec<PathBuf>> {
    let folder = main.root.sub(FOLDER)?;
    folder.write_state(".gitignore", b"*\n")?;
    let add = |number| {
        let name = format!("loop-job-{number}");
        git.run(&[
            "worktree",
            "add",
            "--quiet",
            "--force",
            "--detach",
            "--no-checkout",
            &format!("{FOLDER}/{name}"),
        ])?;
        Ok(folder.join(&name))
    };
    (1..=count).map(add).collect()
}

/// A name that is free. A hook that wants a ticket's number in the branch's name still finds it.
pub fn new_branch(main: &Project, branch: &Branch, task: &Task) -> Result<String> {
    let (repo, stem) = (main.repo()?, format!("{branch}-task-{}", task.number));
    let mut names =
        std::iter::once(stem.clone()).chain((2..).map(|count| format!("{stem}-{count}")));
    let name = names.find(|name| repo.local_tip(&Branch::new(name)).is_none()).unwrap_or_default();
    main.state().update(BRANCHES, |names: &mut BTreeSet<String>| names.insert(name.clone()))?;
    Ok(name)
}

pub fn keep_branch(main: &Project, name: &str) -> Result<()> {
    main.state().update(BRANCHES, |names: &mut BTreeSet<String>| _ = names.remove(name))
}

pub fn remove_folder(path: &Path) -> Result<()> {
    match fs_err::remove_dir_all(path) {
        Err(error) if !dir::absent(&error) => Err(error.into()),
        _ => Ok(()),
    }
}

/// What one task's sessions have left for the next session there, which is another task's.
pub fn forget_handoff(worktree: &Project) -> Result<()> {
    match (Memory::locate(worktree), worktree.linked_name()) {
        (Ok(memory), Some(_)) => memory.dir.remove(&handoff::file(worktree)),
        _ => Ok(()),
    }
}

/// Those of this run, or of one that was killed.
pub fn clear(main: &Project, lock: &Lock) -> Result<()> {
    if !main.in_git || !(main.root.has(FOLDER) || main.state().has(BRANCHES)) {
        return Ok(());
    }
    let (git, folder) = (Steady { git: main.git(), lock }, main.root.sub(FOLDER)?);
    let places = Vec::from_iter(
        folder.entries()?.iter().filter(|it| it.kind.is_dir()).map(|it| folder.join(&it.name)),
    );
    places
        .iter()
        .filter(|it| it.join(".git").exists())
        .map(|it| main.at(it))
        .try_for_each(|it| commit::unlock(&it).and_then(|()| forget_handoff(&it)))?;
    // Git refuses one that has a submodule or is half made, and takes any whose folder is gone.
    std::thread::scope(|scope| {
        let removals =
            Vec::from_iter(places.iter().map(|place| scope.spawn(|| remove_folder(place))));
        removals
            .into_iter()
            .try_for_each(|it| it.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    })?;
    let listed = main.git().run(&["worktree", "list", "--porcelain"])?;
    let registered = listed.lines().filter_map(|line| line.strip_prefix("worktree "));
    for place in registered.filter(|place| Path::new(place).parent() == Some(folder.path())) {
        git.run(&["worktree", "remove", "--force", "--force", place])?;
    }
    let repo = main.repo()?;
    let names: BTreeSet<String> = main.state().load(BRANCHES).unwrap_or_default();
    let names =
        names.iter().map(String::as_str).filter(|it| repo.local_tip(&Branch::new(it)).is_some());
    let names = Vec::from_iter(names);
    for some in names.chunks(100) {
        git.run(&[&["branch", "--quiet", "--delete", "--force"], some].concat())?;
    }
    main.state().remove(BRANCHES)?;
    remove_folder(folder.path())
}
