//! The record of a branch on which steps were ticked and nothing else was logged. It has a file
//! of its own, since two branches that both added to `loop.md` would conflict on a forge.

use super::{Entry, Event, Log};
use crate::{
    base::Result,
    git::Branch,
    messages as msg,
    project::Project,
    work::{Folder, Stage, Work, active},
};

pub const FOLDER: &str = "branches";

fn file_of(branch: &Branch) -> String {
    format!("{FOLDER}/{}.md", branch.file_stem())
}

/// Adds what these files say to the log.
pub fn read_into(log: &mut Log, folder: &Folder) -> Result<()> {
    let dir = folder.dir.sub(FOLDER)?;
    for entry in dir.entries()?.iter().filter(|entry| entry.name.ends_with(".md")) {
        let own = Log::parse(Ok(dir.read_entry(entry)?));
        log.ticked_on.extend(own.branches().cloned());
        log.records.extend(own.records.into_iter().filter(|it| it.event == Event::PassedOver));
    }
    log.records.sort_by(|one, other| super::sort_key(one).cmp(&super::sort_key(other)));
    Ok(())
}

/// Whether a folder's log names one of these branches, without reading its documents.
pub fn names_any(folder: &Folder, branches: &[Branch]) -> Result<bool> {
    let files = folder.dir.sub(FOLDER)?.entries()?;
    let is_of =
        |branch: &Branch| files.iter().any(|it| it.name.starts_with(&(branch.file_stem() + ".")));
    if branches.iter().any(is_of) {
        return Ok(true);
    }
    let text = folder.dir.read(super::FILE)?.filter(|text| text.raw().contains("branch="));
    Ok(text.is_some_and(|it| Log::parse(Ok(it)).branches().any(|own| branches.contains(own))))
}

/// The branch that is checked out, if it is not the default one and the log does not name it yet.
pub(super) fn unrecorded<'a>(project: &'a Project, work: &Work) -> Option<&'a Branch> {
    project.own_branch().filter(|own| work.log.branches().all(|branch| branch != *own))
}

/// The caller holds the work's lock.
pub fn note_tick(project: &Project, work: &Work) -> Result<()> {
    let Some(branch) = unrecorded(project, work) else { return Ok(()) };
    // The caller may have added to the log since `work` was read.
    if names_any(&work.folder, std::slice::from_ref(branch))? {
        return Ok(());
    }
    let entry = Entry::new(Stage::Implement, || msg::log_ticked_on(branch), Stage::Implement);
    let line = entry.line(project.env.clock, work.team_lang(project), 0, Some(branch.clone()));
    active::settle_here(project, work)?;
    work.folder.dir.write(&file_of(branch), &format!("{line}\n").into())
}

/// Records a task that is done while other clones do others, perhaps on a branch of the same name.
/// The caller holds the work's lock.
pub fn note_task(project: &Project, work: &Work, task: usize, entries: Vec<Entry>) -> Result<()> {
    let Some(branch) = project.own_branch() else { return super::append(project, work, entries) };
    let ticked = Entry::new(Stage::Implement, || msg::log_ticked_on(branch), Stage::Implement);
    let order = work.log.records.last().map_or(0, |record| record.order);
    let line = |entry: Entry| {
        entry.line(project.env.clock, work.team_lang(project), order, Some(branch.clone())) + "\n"
    };
    let text: String = std::iter::once(ticked).chain(entries).map(line).collect();
    if unrecorded(project, work).is_some() {
        active::settle_here(project, work)?;
    }
    work.folder.dir.write(&format!("{FOLDER}/{}.task-{task}.md", branch.file_stem()), &text.into())
}
