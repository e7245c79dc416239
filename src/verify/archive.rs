//! Moves finished work to `docs/work/archive/YYYY/`, and keeps relative links working.

use crate::{
    base::{Error, Result, Text, paths, words},
    markdown::links,
    project::Project,
    work::{ARCHIVE, Folder, ROOT, Stage, overview},
};
use jiff::civil::Date;
use std::collections::{BTreeMap, HashMap};

/// Holds the moves until their links are rewritten.
const JOURNAL: &str = "archiving";

/// From where, to where, both from the root.
pub type Moves = BTreeMap<String, String>;

pub fn archive(project: &Project, before: Option<Date>) -> Result<Moves> {
    let _lock = project.state().lock("new")?;
    let mut resumed: Moves = project.state().load(JOURNAL).unwrap_or_default();
    resumed.retain(|from, to| project.root.has(to) && !project.root.has(from));
    if !resumed.is_empty() {
        carry_out(project, &resumed, true)?;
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
        return Err(Error::refused(format!("{taken} already exists; nothing was moved"))
            .hint("rename one of the two folders"));
    }
    if moves.is_empty() {
        return Ok(resumed);
    }
    project.state().save(JOURNAL, &moves)?;
    carry_out(project, &moves, false)?;
    Ok(resumed.into_iter().chain(moves).collect())
}

/// `again` takes up a run that was cut short, in which some links are rewritten already.
fn carry_out(project: &Project, moves: &Moves, again: bool) -> Result<()> {
    for (from, to) in moves.iter().filter(|(from, _)| project.root.has(from)) {
        project.root.rename(from, to)?;
    }
    let files = if project.in_git {
        project.git().files()?
    } else {
        project.root.sub("docs")?.files()?.iter().map(|file| format!("docs/{file}")).collect()
    };
    let origins: HashMap<_, _> = moves.iter().map(|(from, to)| (to.as_str(), from)).collect();
    for file in files
        .iter()
        .filter(|file| paths::extension(file) == "md" && !project.root.join(file).is_symlink())
    {
        let folder = Folder::holding(file).unwrap_or_default();
        let before = origins
            .get(folder)
            .map_or(file.clone(), |from| format!("{from}{}", &file[folder.len()..]));
        if let Some(text) = relinked(project, &before, file, moves, again) {
            project.root.write(file, &text)?;
        }
    }
    project.state().remove(JOURNAL)
}

fn moved(path: &str, moves: &Moves) -> String {
    let end = path.match_indices('/').nth(2).map_or(path.len(), |(at, _)| at);
    moves.get(&path[..end]).map_or(path.to_owned(), |to| format!("{to}{}", &path[end..]))
}

/// Where `link` leads from the file `from`, as a path from the root.
fn target(from: &str, link: &str) -> Option<String> {
    let mut parts: Vec<_> = from.split('/').collect();
    parts.pop();
    for part in link.split('/').filter(|part| !part.is_empty() && *part != ".") {
        if part == ".." { parts.pop().map(drop)? } else { parts.push(part) }
    }
    Some(parts.join("/"))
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
    before: &str,
    file: &str,
    moves: &Moves,
    again: bool,
) -> Option<Text> {
    let text = project.root.read(file).ok()??;
    let (mut raw, mut copied) = (String::new(), 0);
    for link in links::relative(text.raw()) {
        let Some(wanted) = target(before, &link.path()).map(|old| moved(&old, moves)) else {
            continue;
        };
        let works = target(file, &link.path())
            .is_some_and(|now| now == wanted || (again && project.root.has(&now)));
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
