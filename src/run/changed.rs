//! A task that names files is not done while all of them are as they were, whatever its checks say.

use crate::{
    base::{Result, paths},
    evidence::{self, Snapshot},
    git::Oid,
    project::Project,
    text::{Patterns, words},
    work::{
        Work,
        plan::{PlannedFile, Task},
    },
};

/// The change's base or, where it has none, the commit that the run starts from.
pub fn base(project: &Project, work: &Work) -> Result<Option<Oid>> {
    match evidence::base::find(project, Some(work), None) {
        Ok(base) => Ok(Some(base)),
        Err(_) if project.in_git => project.repo()?.try_head(),
        Err(_) => Ok(None),
    }
}

pub fn is_untouched(project: &Project, task: &Task, base: Oid) -> Result<bool> {
    // Git cannot tell of a placeholder, or of a file that it ignores.
    let can_tell = |file: &PlannedFile| file.is_literal() || is_pattern(file);
    let is_ignored = |file: &PlannedFile| file.is_literal() && project.ignores(&file.path);
    if task.files.is_empty()
        || !task.files.iter().all(can_tell)
        || task.files.iter().any(is_ignored)
    {
        return Ok(false);
    }
    let is_among = |changed: &[String]| {
        task.files.iter().any(|file| changed.iter().any(|path| names(file, path)))
    };
    // The cheapest look comes first. The last also sees what git has been told to overlook.
    Ok(!is_among(&project.git().changed_since(base)?)
        && !is_among(&project.git().untracked()?)
        && !is_among(&Vec::from_iter(
            Snapshot::take(project)?.uncommitted.iter().map(|it| it.text().into_owned()),
        )))
}

pub fn names(file: &PlannedFile, path: &str) -> bool {
    let (path, named) = (words::nfc(path), file.path.trim_end_matches('/'));
    match is_pattern(file) {
        true => Patterns::new(&[&file.path]).matches(&path),
        // A changed submodule is listed in place of the files in it.
        false => paths::is_within(&path, named) || paths::is_within(named, &path),
    }
}

fn is_pattern(file: &PlannedFile) -> bool {
    file.path.contains('*') && !file.path.contains(['<', '$', '…'])
}
