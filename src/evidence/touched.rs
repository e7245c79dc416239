//! Which source was written after some moment. A switch of branch, a pull and a merge bring what
//! was written before.

use super::{Snapshot, source_filter};
use crate::{
    base::{Result, clock::Moment},
    git::{Oid, RawPath},
    project::Project,
};
use std::{collections::HashSet, path::Path};

/// A moment, and where the repository stood then.
#[derive(Clone, Copy)]
pub struct Since {
    pub moment: Moment,
    pub head: Option<Oid>,
    /// The length of HEAD's reflog, if there is one.
    pub reflog: Option<u64>,
}

/// A deleted file leaves its time on the nearest folder that is still there.
pub fn changed_at(place: &Path) -> Moment {
    let found = place.ancestors().find_map(|it| it.symlink_metadata().ok());
    found.map_or_else(Moment::now, |it| Moment::changed(&it))
}

impl Snapshot {
    /// `counts` is asked of each file that changed after that moment, with its time.
    pub fn changed_since(
        &self,
        project: &Project,
        since: Since,
        counts: &dyn Fn(&Path, Moment) -> bool,
    ) -> Result<bool> {
        let touched = |path: &RawPath| {
            let place = project.root.path().join(path.to_path());
            let changed = changed_at(&place);
            changed > since.moment && counts(&place, changed)
        };
        if self.uncommitted.iter().any(touched) {
            return Ok(true);
        }
        let is_source = source_filter(project);
        Ok(committed(project, since)?.iter().any(|path| is_source(&path.text()) && touched(path)))
    }

    /// A moment after which the source has not changed.
    pub fn last_change(&self, project: &Project) -> Moment {
        let head_moved = project.repo().ok().and_then(|it| Moment::of_file(&it.head_log()));
        let files =
            self.uncommitted.iter().map(|it| changed_at(&project.root.path().join(it.to_path())));
        files.fold(head_moved.unwrap_or_else(Moment::now), Moment::max)
    }
}

/// What HEAD has gained from commits that were made here.
fn committed(project: &Project, since: Since) -> Result<Vec<RawPath>> {
    let repo = project.repo()?;
    let Some(head) = repo.try_head()?.filter(|head| Some(*head) != since.head) else {
        return Ok(Vec::new());
    };
    let mut changed = repo.changed_between(since.head, head)?;
    match since.reflog {
        Some(length) => {
            let mut own = HashSet::new();
            for commit in repo.commits_made_after(length)? {
                own.extend(
                    repo.changed_between(repo.commit(commit)?.parents.first().copied(), commit)?,
                );
            }
            changed.retain(|path| own.contains(path));
        }
        None if repo.commit(head)?.seconds < since.moment.seconds() => changed.clear(),
        None => {}
    }
    Ok(changed)
}
