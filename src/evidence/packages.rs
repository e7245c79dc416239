//! Which full checks a change is held to: the project's, and that of each package that it touches.

use super::{Snapshot, base, source_filter};
use crate::{
    base::Result,
    checks::Proof,
    project::{
        Project,
        agents_md::{self, AgentsMd},
        full_check::FullCheck,
    },
    work::Work,
};
use std::collections::BTreeSet;

const STATE: &str = "proof/packages";

/// What stands in for the base where a change has none.
#[derive(Default, serde::Serialize, serde::Deserialize)]
struct LastRun {
    head: Option<String>,
    /// These stay due until they pass.
    failed: BTreeSet<String>,
}

/// A command, and the package that it runs in. The project's root is the empty path.
pub struct Command {
    pub folder: String,
    pub text: String,
}

fn file_of(folder: &str) -> String {
    if folder.is_empty() { agents_md::PATH.into() } else { format!("{folder}/{}", agents_md::PATH) }
}

pub fn full_check_of(project: &Project, folder: &str) -> Result<FullCheck> {
    Ok(AgentsMd::new(project.root.read(&file_of(folder))?.unwrap_or_default()).full_check())
}

pub fn commands_of(project: &Project, folder: &str) -> Result<Vec<String>> {
    full_check_of(project, folder)?.commands(&file_of(folder))
}

/// The folders below the root that have an AGENTS.md.
fn with_instructions(snapshot: &Snapshot) -> BTreeSet<String> {
    let suffix = format!("/{}", agents_md::PATH);
    let files = snapshot.paths().filter(|path| path.0.ends_with(suffix.as_bytes()));
    files.map(|path| path.text().trim_end_matches(&suffix).to_owned()).collect()
}

/// Whether the project or any package in it has a full check.
pub fn any_has_full_check(project: &Project, snapshot: &Snapshot) -> Result<bool> {
    for folder in std::iter::once(String::new()).chain(with_instructions(snapshot)) {
        if full_check_of(project, &folder)?.exists() {
            return Ok(true);
        }
    }
    Ok(false)
}

/// The project's commands first. Outside git there is no snapshot, and nothing tells what changed.
pub fn due(
    project: &Project,
    work: Option<&Work>,
    snapshot: Option<&Snapshot>,
    named_base: Option<&str>,
) -> Result<Vec<Command>> {
    let mut packages = snapshot.map(with_instructions).unwrap_or_default();
    if let Some(snapshot) = snapshot.filter(|_| !packages.is_empty())
        && let Some(changed) = changed_source(project, work, snapshot, named_base)?
    {
        let folders =
            changed.iter().flat_map(|path| path.match_indices('/').map(|(end, _)| &path[..end]));
        let touched: BTreeSet<_> = folders.chain(changed.iter().map(String::as_str)).collect();
        packages.retain(|package| touched.contains(package.as_str()));
    }
    let mut commands = Vec::new();
    for folder in std::iter::once(String::new()).chain(packages) {
        let own = commands_of(project, &folder)?.into_iter();
        commands.extend(own.map(|text| Command { folder: folder.clone(), text }));
    }
    Ok(commands)
}

/// `None` if there is no telling, so that every package is due.
fn changed_source(
    project: &Project,
    work: Option<&Work>,
    snapshot: &Snapshot,
    named_base: Option<&str>,
) -> Result<Option<Vec<String>>> {
    let base = base::find(project, work, named_base).ok();
    if base.is_none() && named_base.is_some() {
        return Ok(None);
    }
    let mut changed: Vec<_> =
        snapshot.uncommitted.iter().map(|path| path.text().into_owned()).collect();
    let last: LastRun = project.state().try_load(STATE)?.unwrap_or_default();
    if base.is_none() {
        changed.extend(last.failed);
    }
    let last_head = || project.repo().ok()?.resolve(last.head.as_ref()?);
    if let Some(start) = base.or_else(last_head) {
        let is_source = source_filter(project);
        changed
            .extend(project.git().changed_since(start)?.into_iter().filter(|path| is_source(path)));
    }
    Ok((base.is_some() || !changed.is_empty()).then_some(changed))
}

pub fn note_run(project: &Project, proofs: &[Proof]) -> Result<()> {
    let failed = proofs.iter().filter(|proof| !proof.passed() && !proof.folder.is_empty());
    let failed = failed.map(|proof| proof.folder.clone()).collect();
    project
        .state()
        .save(STATE, &LastRun { head: project.head().map(|head| head.to_string()), failed })
}
