//! Notes how the full check ended when the agent ran it itself.

use super::Hook;
use crate::{
    base::Result,
    evidence::{
        Since, Snapshot, packages,
        runs::{self, Part, Ran},
    },
    guard::journal::Journal,
    host::Event,
    markdown::escape,
    text::{secret, words},
};
use std::collections::BTreeSet;

/// A command that ends with parts of a full check, or with a commit after them.
pub(super) struct OwnRun {
    parts: Vec<Part>,
    /// Other commands come before them.
    is_prepared: bool,
    commits: bool,
}

impl Hook {
    pub(super) fn note_own_run(&self, event: Event) -> Result<()> {
        let project = &self.project;
        let command =
            self.input.tool.command().filter(|_| project.in_git && !self.input.goes_to_background);
        let Some(command) = command else { return Ok(()) };
        let Some(OwnRun { parts, is_prepared, commits }) = self.parts_of_full_check(command) else {
            return Ok(());
        };
        let Some(ended) = self.host.ended(event, &self.input) else { return Ok(()) };
        // Another command may be what failed.
        if (is_prepared || commits) && !ended.has_passed {
            return Ok(());
        }
        let snapshot = Snapshot::take(project)?;
        // It says nothing of a file that changed while it ran.
        let began = self.input.tool.key().and_then(|call| Journal::load(project).began(call));
        if let Some(moment) = began.filter(|_| !is_prepared) {
            let since = Since { moment, head: project.head(), reflog: None };
            if snapshot.changed_since(project, since, &|_, _| true)? {
                return Ok(());
            }
        }
        let name = escape::code(&words::shorten(&secret::hide(command), 120));
        let signature = (!ended.has_passed).then(|| runs::signature(ended.output.lines()));
        runs::note(project, &snapshot, &[Ran { parts, name, signature }])
    }

    pub(super) fn parts_of_full_check(&self, command: &str) -> Option<OwnRun> {
        let project = &self.project;
        let mut parts = Part::of_call(project, &crate::base::paths::resolve(self.cwd()), command)?;
        let above = |folder: &str| {
            let ends = folder.match_indices('/').map(|(end, _)| end).chain([0, folder.len()]);
            ends.map(|end| folder[..end].to_owned()).collect::<Vec<_>>()
        };
        let mut wanted = BTreeSet::new();
        for folder in BTreeSet::from_iter(parts.iter().flat_map(|part| above(&part.folder))) {
            // A full check that cannot be read is the stop hook's to report.
            let commands = packages::commands_of(project, &folder).unwrap_or_default();
            wanted.extend(commands.iter().flat_map(|it| Part::of_check(project, &folder, it)));
        }
        let end = parts.iter().rposition(|part| !part.only_records).map_or(0, |at| at + 1);
        let commits = !parts.split_off(end).is_empty();
        let start = parts.iter().rposition(|part| !wanted.contains(part)).map_or(0, |at| at + 1);
        Some(OwnRun { parts: parts.split_off(start), is_prepared: start > 0, commits })
            .filter(|it| !it.parts.is_empty())
    }
}
