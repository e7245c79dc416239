//! A small change that grows is noticed once.

use super::Hook;
use crate::{evidence::source_filter, messages as msg, work::active};
use std::{collections::BTreeSet, path::PathBuf};

const FILES: usize = 8;

impl Hook {
    pub(super) fn count_edits(&mut self, files: &[PathBuf]) {
        let project = &self.project;
        if self.session.is_sized || project.env.session.is_none() {
            return;
        }
        let is_new = |path: &String| project.is_source(path) && !self.session.edited.contains(path);
        let mut new: BTreeSet<_> =
            files.iter().filter_map(|it| project.relative(it)).filter(is_new).collect();
        if new.is_empty() {
            return;
        }
        new.extend(self.session.edited.iter().cloned());
        // Asking git what it ignores waits until the answer matters.
        if new.len() >= FILES {
            let is_source = source_filter(project);
            new.retain(|path| {
                is_source(path) && !project.ignores(path) && !project.root.join(path).is_dir()
            });
        }
        let has_grown = new.len() >= FILES;
        // Work that cannot be read is the gate's to report.
        if has_grown
            && matches!(active::bound(project), Ok(None))
            && self.session.pending_plan.is_none()
        {
            let advice = msg::change_has_grown(new.len());
            self.session.change(move |state| state.owed = Some(advice.clone()));
        }
        let edited = self.session.edited.clone();
        self.session.change(move |state| {
            state.edited.retain(|path| !edited.contains(path));
            state.edited.extend(new.iter().cloned());
            state.is_sized |= has_grown;
        });
    }
}
