//! The edit gate: while bound work waits for approval, source stays as it is.

use super::Guard;
use crate::{base::paths, config::Action, host::FileChange, memory::Memory, project::worktree_of};
use std::path::Path;

const RULE: &str = "gate";

impl Guard<'_> {
    /// Judges one change to one file, whichever tool or command makes it.
    pub(super) fn edit(&mut self, path: &Path, change: &FileChange, cwd: &Path) {
        if self.is_out_of_time() {
            return;
        }
        let real = if *change == FileChange::Delete {
            paths::resolve_parent(path)
        } else {
            paths::resolve(path)
        };
        // The file may be in another worktree than the session, which has a gate of its own.
        let worktree = worktree_of(&real).filter(|worktree| *worktree != self.project.root.path());
        if let Some(worktree) = worktree.filter(|worktree| {
            !self.project.root.path().starts_with(worktree)
                || !real.starts_with(self.project.root.path())
        }) {
            let other = self.project.at(worktree);
            let own_checkout = other.linked_name().is_some();
            if other.root.has(".loop") || other.root.has(crate::work::ROOT) {
                let mut guard = Guard::new(&other, self.agent);
                guard.line.clone_from(&self.line);
                guard.edit(&real, change, cwd);
                self.verdicts.extend(guard.verdicts);
            }
            if own_checkout {
                return;
            }
        }
        let Some(relative) = self.project.relative(&real) else { return };
        self.approval_edit(&relative, change, cwd);
        self.protected_edit(&relative, change);
        if self.project.is_source(&relative) {
            self.source_edit(&relative, &real);
        } else if *change == FileChange::Delete {
            self.work_removal(&relative);
        }
    }

    /// A choice of work lapses with its folder, and its gate with it.
    fn work_removal(&mut self, relative: &str) {
        let Ok(Some((work, _))) = self.bound() else { return };
        if !work.gate_is_open() && Path::new(&work.folder.path).starts_with(relative) {
            let reason = format!(
                "this is a person's decision. Allowing it will take away {} and open its gate.",
                work.folder.path
            );
            self.say(Action::Ask, super::human::RULE, reason, Some(relative.to_owned()));
        }
    }

    fn source_edit(&mut self, relative: &str, real: &Path) {
        let Some(shut) = self.shut_reason() else { return };
        let ignored = self.project.ignores(relative)
            || (!real.is_file()
                && self.project.ignores(&format!("{relative}/"))
                && !self.project.repo().is_ok_and(|repo| repo.is_committed(relative)));
        if !ignored
            && !Memory::locate(self.project)
                .is_ok_and(|memory| real.starts_with(paths::resolve(memory.dir.path())))
        {
            self.say(
                Action::Deny,
                RULE,
                format!(
                    "{} is source, and {shut}",
                    if relative.is_empty() { "." } else { relative }
                ),
                Some(relative.to_owned()),
            );
        }
    }

    /// State that cannot be read may have been a shut gate, so it counts as one.
    pub(super) fn shut_reason(&self) -> Option<String> {
        match self.bound() {
            Ok(bound) => {
                let (work, _) = bound.as_ref()?;
                let (reason, doc) = (work.shut_reason()?, work.waiting()?);
                Some(format!(
                    "the gate is shut: {reason}. Documents under docs/ can be edited. Ask the user to read it and run `loop approve {doc}`; if this edit is not part of that work, ask them to run `loop use --none`."
                ))
            }
            Err(error) => Some(format!(
                "the gate stays shut because the active work cannot be read: {error}. Tell the user; `loop use NAME` or `loop use --none` repairs it."
            )),
        }
    }

    pub(super) fn garbled(&mut self) {
        self.may_write = true;
        if let Some(shut) = self.shut_reason() {
            self.say(
                Action::Deny,
                RULE,
                format!("there is no telling which files this call changes, and {shut}"),
                None,
            );
        }
    }
}
