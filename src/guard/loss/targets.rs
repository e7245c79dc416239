//! From the target of a delete or an overwrite to what is at stake. Some targets are refused by
//! where they are, whatever is there.

use super::{Reach, worth};
use crate::{
    base::paths,
    guard::{Guard, Rule, journal::Entry},
    memory::Memory,
    project::worktree_of,
    shell::{Call, UNKNOWN, Word},
};
use std::path::{Path, PathBuf};

/// The folder of which a pattern such as `dir/*` takes everything.
fn whole_of<'a>(path: &'a Path, target: &Word) -> &'a Path {
    let takes_all = |it: &&Path| {
        it.file_name().is_some_and(|name| ["*", "**", ".*"].iter().any(|all| name == *all))
    };
    path.ancestors().find(|it| !target.glob || !takes_all(it)).unwrap_or(path)
}

/// Whether a path, which may be a pattern, takes `inner` with it.
fn may_hold(path: &Path, target: &Word, inner: &Path) -> bool {
    let fits = |folder: &Path| {
        fast_glob::glob_match(
            path.as_os_str().as_encoded_bytes(),
            folder.as_os_str().as_encoded_bytes(),
        )
    };
    inner.starts_with(whole_of(path, target)) || (target.glob && inner.ancestors().any(fits))
}

/// With a slash at its end, a link is followed.
fn real(path: &Path, target: &Word) -> PathBuf {
    if target.text.ends_with('/') { paths::resolve(path) } else { paths::resolve_parent(path) }
}

/// With nothing in the variable, `"$DIR"/*` is the root of the disk, and `cd "$DIR"` stays where it is.
fn is_blind(call: &Call, target: &Word) -> bool {
    match target.text.strip_prefix(UNKNOWN) {
        Some(rest) => {
            let is_of_environment = target.variables.first().is_some_and(|name| name != "_unknown");
            !target.is_required && (is_of_environment || rest.starts_with('/'))
        }
        None => call.folder().is_none() && ["*", "./*", "."].contains(&target.text.as_str()),
    }
}

impl Guard<'_> {
    pub(in crate::guard) fn home(&self) -> Option<PathBuf> {
        self.project.env.home.as_deref().map(paths::resolve)
    }

    /// Whether a path is in the temp folder. A project or a home that lies there, as in a sandbox,
    /// is still what it is.
    pub(in crate::guard) fn is_scratch(&self, path: &Path) -> bool {
        let temps = [self.project.env.temp(), "/tmp".into(), "/var/tmp".into()];
        let is_in = |temp: PathBuf| {
            let is_in_home = |home: PathBuf| !temp.starts_with(&home) && path.starts_with(&home);
            path.starts_with(&temp) && path != temp && !self.home().is_some_and(is_in_home)
        };
        !path.starts_with(self.project.root.path())
            && temps.iter().map(|it| paths::resolve(it)).any(is_in)
    }

    pub(in crate::guard) fn deletes(&mut self, call: &Call, target: &Word, is_recursive: bool) {
        if call.elsewhere {
            return self.deletes_elsewhere(call, target, is_recursive);
        } else if is_recursive && (is_blind(call, target) || self.may_be_root(call, target)) {
            let name = target.variables.first().map_or("…".to_owned(), |name| format!("${name}"));
            return self.flag(Rule::RmUnknown, &target.text.replacen(UNKNOWN, &name, 1));
        }
        let Some(path) = target.path(call.folder()).map(|path| real(&path, target)) else { return };
        if let Some(rule) = is_recursive.then(|| self.forbidden(&path, target)).flatten() {
            return self.flag_path(rule, &path);
        }
        if target.glob {
            // The pattern also takes what the line is yet to make, such as a backup.
            self.stake(path, Reach::NONE);
        }
        for path in call.paths(target).iter().map(|path| real(path, target)) {
            if is_recursive || !path.is_dir() {
                self.loses(path);
            }
        }
    }

    /// `"$PWD/$NAME"` is the whole project, if the name is empty.
    fn may_be_root(&self, call: &Call, target: &Word) -> bool {
        let start = target
            .text
            .strip_suffix(UNKNOWN)
            .filter(|it| it.ends_with('/') && !target.variables.is_empty());
        let folder = start.and_then(|it| target.with_text(it).path(call.folder()));
        folder.is_some_and(|it| paths::resolve(&it) == self.project.root.path())
    }

    /// `path` is absolute and has no links before its last part.
    pub(in crate::guard) fn loses(&mut self, path: PathBuf) {
        // What the line has moved there is still at its old place now.
        let moved_here = self.effects.entries.iter().filter_map(|entry| match entry {
            Entry::Moved { from, to } if to.starts_with(&path) => Some((from.clone(), to.clone())),
            _ => None,
        });
        for (from, to) in moved_here.collect::<Vec<_>>() {
            self.stake(from, Reach::ALL);
            self.stake(to, Reach::NONE);
        }
        let is_worktree = || worktree_of(&path).is_some_and(|root| root.join(".git").is_file());
        if worth::is_disk(&path) {
            self.flag_path(Rule::Disk, &path);
        } else if !path.is_symlink() && (!self.is_scratch(&path) || is_worktree()) {
            self.stake(path, Reach::ALL);
        }
    }

    /// The file loses its content. `source` is the file that it gets, where it is a copy.
    pub(in crate::guard) fn overwrites(&mut self, path: &Path, source: Option<&Path>) {
        let path = paths::resolve(path);
        if worth::is_disk(&path) {
            return self.flag_path(Rule::Disk, &path);
        }
        if let Some(folder) = source.filter(|it| it.is_dir() && path.is_dir()) {
            for file in worth::files_at(folder, worth::is_output) {
                self.overwrites(
                    &path.join(file.strip_prefix(folder).unwrap_or(&file)),
                    Some(&file),
                );
            }
        }
        let has_content = path.metadata().is_ok_and(|it| it.is_file() && it.len() > 0);
        let is_harmless = !has_content
            || self.effects.tested.contains(&path)
            || self.is_agents_to_write(&path)
            || source.is_some_and(|source| self.is_backup_of(&path, source));
        if is_harmless {
            return;
        }
        if self.is_check && source.is_none() && self.project.relative(&path).is_some() {
            // Each time but the first, a check writes over its own output.
            self.stake(path, Reach { ignored: true, ..Reach::NONE });
        } else {
            self.loses(path);
        }
    }

    /// Whether the session copied or moved `original`, or a folder above it, to make `backup`.
    fn is_backup_of(&self, original: &Path, backup: &Path) -> bool {
        let mut copies = self.journal().entries().iter().filter_map(Entry::copy);
        copies.any(|(from, to)| {
            original.strip_prefix(from).is_ok_and(|below| backup == to.join(below))
        })
    }

    /// The work's documents and the notes are there to be rewritten, and a program to be installed again.
    fn is_agents_to_write(&self, path: &Path) -> bool {
        let is_note = || {
            Memory::locate(self.project)
                .is_ok_and(|it| path.starts_with(paths::resolve(it.dir.path())))
        };
        match self.project.relative(path) {
            Some(name) => {
                paths::is_within(&name, crate::work::ROOT) || (name.ends_with(".md") && is_note())
            }
            None => path.parent().is_some_and(|it| it.ends_with("bin")) || is_note(),
        }
    }

    /// The rule that a recursive delete meets by its place alone.
    fn forbidden(&self, path: &Path, target: &Word) -> Option<Rule> {
        let (root, whole) = (self.project.root.path(), whole_of(path, target));
        if whole == root
            || [".git", ".git/objects", ".git/refs"].iter().any(|it| whole == root.join(it))
        {
            return Some(Rule::RmProject);
        } else if path.starts_with(root) {
            return None;
        }
        let holds = |inner: &Path| may_hold(path, target, inner);
        // A linked worktree's history is kept in another place.
        let is_in_checkout = || {
            self.checkout_of(whole).is_some_and(|other| {
                !whole.starts_with(other.join(".git"))
                    && (other != whole || other.join(".git").is_file())
            })
        };
        let is_made = |entry: &Entry| matches!(entry, Entry::Made(made) if whole.starts_with(made));
        let is_judged_by_content = !holds(root)
            && !self.home().is_some_and(|home| holds(&home))
            && (self.is_scratch(path)
                || is_in_checkout()
                || self.effects.entries.iter().any(is_made)
                || self.journal().made(whole));
        (!is_judged_by_content).then_some(Rule::RmOutside)
    }

    /// Nothing is known of the files there, so their place decides.
    fn deletes_elsewhere(&mut self, call: &Call, target: &Word, is_recursive: bool) {
        // `~` was read as the home folder here.
        let home = self.project.env.home.as_ref().map(|it| it.to_string_lossy());
        let text = home.map_or(target.text.clone(), |home| target.text.replacen(&*home, "~", 1));
        let is_in_temp = call.folder().is_some_and(|it| self.is_scratch(&it.join("x")));
        let is_scratch =
            worth::is_likely_output(&text) || (is_in_temp && !text.starts_with(['/', '~']));
        if !is_scratch && (is_recursive || worth::is_data(&text)) {
            self.flag(Rule::RmRemote, &text);
        }
    }
}
