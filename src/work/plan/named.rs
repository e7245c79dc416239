//! Which changed files a plan accounts for.

use super::{Plan, PlannedFile};
use crate::{base::paths, text::words};
use std::collections::{BTreeSet, HashSet};

/// A package manager writes these, so no plan is expected to name them.
const LOCK_FILES: [&str; 6] = [
    "package-lock.json",
    "npm-shrinkwrap.json",
    "pnpm-lock.yaml",
    "bun.lockb",
    "go.sum",
    "packages.lock.json",
];

/// The files, folders and patterns that some tasks name.
#[derive(Default)]
pub struct Named {
    places: HashSet<String>,
    patterns: Vec<String>,
}

impl<'a> FromIterator<&'a PlannedFile> for Named {
    fn from_iter<T: IntoIterator<Item = &'a PlannedFile>>(files: T) -> Self {
        let mut named = Self::default();
        for file in files {
            // `app/[id]/page.tsx` is a name, so every entry is tried as one too.
            named.places.insert(file.path.trim_end_matches('/').to_owned());
            if !file.is_literal() {
                named.patterns.push(as_pattern(&file.path));
            }
        }
        named
    }
}

/// `migrations/<date>_add.sql` and `src/...` leave a part open, as `*` does.
fn as_pattern(path: &str) -> String {
    let mut pattern = path.replace("...", "**").replace('…', "**").replace('[', "\\[");
    while let Some((head, rest)) = pattern.split_once('<')
        && let Some((_, tail)) = rest.split_once('>')
    {
        pattern = format!("{head}*{tail}");
    }
    pattern
}

impl Named {
    pub fn by<'a>(plans: impl IntoIterator<Item = &'a Plan>) -> Self {
        plans.into_iter().flat_map(Plan::files).collect()
    }

    /// The changed files that no plan accounts for, by a label or in a sentence. None where no file is
    /// stated at all: such a plan says nothing sure of where the work is.
    pub fn unplanned<'a, 'p>(
        plans: impl IntoIterator<Item = &'p Plan>,
        changed: impl Iterator<Item = &'a str>,
    ) -> BTreeSet<&'a str> {
        let is_lock_file = |path: &str| {
            let extension = paths::extension(path);
            extension == "lock"
                || extension == "lockfile"
                || LOCK_FILES.contains(&paths::file_name(path))
        };
        let tasks: Vec<_> = plans.into_iter().flat_map(|plan| &plan.tasks).collect();
        let named: Self = tasks.iter().flat_map(|task| task.all_files()).collect();
        let states_some = tasks.iter().any(|task| !task.files.is_empty());
        changed.filter(|path| states_some && !named.covers(path) && !is_lock_file(path)).collect()
    }

    pub fn covers(&self, path: &str) -> bool {
        let path = words::nfc(path);
        let mut places = path.match_indices('/').map(|(end, _)| &path[..end]).chain([&*path]);
        places.any(|place| self.places.contains(place))
            || self.patterns.iter().any(|pattern| fast_glob::glob_match(pattern, &*path))
    }
}

impl Plan {
    pub fn files(&self) -> impl Iterator<Item = &PlannedFile> {
        self.tasks.iter().flat_map(|task| &task.files)
    }
}
