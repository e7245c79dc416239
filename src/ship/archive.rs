//! Moves finished work to `docs/work/archive/YYYY/`, and keeps relative links working.

use crate::{
    base::{Error, Result, Text, paths},
    finding::{Code, Finding},
    flow::overview,
    markdown::links,
    messages as msg,
    project::Project,
    text::words,
    work::{ARCHIVE, Folder, ROOT, Stage},
};
use jiff::civil::Date;
use std::collections::{BTreeMap, HashMap};

/// Holds the moves until their links are rewritten.
const JOURNAL: &str = "archiving";

/// From where, to where, both from the root.
pub type Moves = BTreeMap<String, String>;

#[derive(Default, serde::Serialize)]
pub struct Archived {
    pub moved: Moves,
    /// Files that cannot be read, so that any link in them to a moved folder is now dead.
    pub findings: Vec<Finding>,
}

pub fn archive(project: &Project, before: Option<Date>) -> Result<Archived> {
    let _lock = project.state().lock("new")?;
    let mut resumed: Moves = project.state().try_load(JOURNAL)?.unwrap_or_default();
    resumed.retain(|from, to| project.root.has(to) && !project.root.has(from));
    let mut findings = Vec::new();
    if !resumed.is_empty() {
        findings = carry_out(project, &resumed, true)?;
    }
    let mut moves = Moves::new();
    for standing in
        overview::all(project)?.0.iter().filter(|standing| standing.stage == Stage::Finished)
    {
        let date = standing.work.date().unwrap_or_else(|| project.env.clock.today());
        if let Some(folder) = Folder::named(project, &standing.work)?
            .filter(|_| before.is_none_or(|limit| date < limit))
        {
            let target =
                format!("{ROOT}/{ARCHIVE}/{}/{}", date.year(), paths::file_name(&folder.path));
            moves.insert(folder.path, target);
        }
    }
    if let Some(taken) = moves
        .values()
        .find(|target| project.root.has(target) || project.root.has(&words::nfc(target)))
    {
        return Err(Error::refused(msg::archive_name_taken(taken)).hint(msg::rename_a_folder()));
    }
    if moves.is_empty() {
        return Ok(Archived { moved: resumed, findings });
    }
    project.state().save(JOURNAL, &moves)?;
    let findings = carry_out(project, &moves, false)?;
    Ok(Archived { moved: resumed.into_iter().chain(moves).collect(), findings })
}

/// `again` takes up a run that was cut short, in which some links are rewritten already.
fn carry_out(project: &Project, moves: &Moves, again: bool) -> Result<Vec<Finding>> {
    for (from, to) in moves.iter().filter(|(from, _)| project.root.has(from)) {
        project.root.rename(from, to)?;
    }
    let files = if project.in_git {
        project.git().files()?
    } else {
        project.root.sub("docs")?.files()?.iter().map(|file| format!("docs/{file}")).collect()
    };
    let origins: HashMap<_, _> = moves.iter().map(|(from, to)| (to.as_str(), from)).collect();
    let mut findings = Vec::new();
    for file in files
        .iter()
        .filter(|file| paths::extension(file) == "md" && !project.root.join(file).is_symlink())
    {
        let folder = Folder::holding(file).unwrap_or_default();
        let before = origins
            .get(folder)
            .map_or(file.clone(), |from| format!("{from}{}", &file[folder.len()..]));
        match project.root.read(file) {
            Ok(text) => {
                if let Some(text) =
                    text.and_then(|text| relinked(project, &text, &before, file, moves, again))
                {
                    project.root.write(file, &text)?;
                }
            }
            Err(error) => findings.push(Finding::warning(
                Code::Unreadable,
                file,
                msg::links_not_rewritten(&error),
            )),
        }
    }
    project.state().remove(JOURNAL).map(|()| findings)
}

fn moved(path: &str, moves: &Moves) -> String {
    let end = path.match_indices('/').nth(2).map_or(path.len(), |(at, _)| at);
    moves.get(&path[..end]).map_or(path.to_owned(), |to| format!("{to}{}", &path[end..]))
}

fn link_between(from: &str, to: &str) -> String {
    let (from, to): (Vec<_>, Vec<_>) = (from.split('/').collect(), to.split('/').collect());
    let shared =
        from[..from.len() - 1].iter().zip(&to).take_while(|(one, other)| one == other).count();
    "../".repeat(from.len() - 1 - shared)
        + &crate::markdown::escape::link_target(&to[shared..].join("/"))
}

/// The text of `file`, which was at `before`, if a link in it needs to change.
fn relinked(
    project: &Project,
    text: &Text,
    before: &str,
    file: &str,
    moves: &Moves,
    again: bool,
) -> Option<Text> {
    let (mut raw, mut copied) = (String::new(), 0);
    for link in links::relative(text.raw()) {
        let wanted = moved(&links::resolve(before, &link.path()), moves);
        let now = links::resolve(file, &link.path());
        let works = now == wanted || (again && project.root.has(&now));
        if !works && link.range.start >= copied {
            raw.extend([
                &text.raw()[copied..link.range.start],
                &link_between(file, &wanted),
                if link.written.ends_with('/') { "/" } else { "" },
            ]);
            copied = link.range.end;
        }
    }
    (copied > 0).then(|| text.with_raw(raw + &text.raw()[copied..]))
}
