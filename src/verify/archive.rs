//! Moves finished work to `docs/work/archive/YYYY/`, and keeps relative links working.

use crate::{
    base::{Error, Result, paths, words},
    markdown::links,
    project::Project,
    work::{ARCHIVE, Folder, ROOT, Stage, overview},
};
use jiff::civil::Date;
use std::collections::BTreeMap;

/// From where, to where, both from the root.
pub type Moves = BTreeMap<String, String>;

pub fn archive(project: &Project, before: Option<Date>) -> Result<Moves> {
    let _lock = project.state().lock("new")?;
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
        return Ok(moves);
    }
    let files = if project.in_git {
        project.git().files()?
    } else {
        project.root.sub("docs")?.files()?.iter().map(|file| format!("docs/{file}")).collect()
    };
    // Every new text is worked out before anything moves.
    let rewrites: Vec<_> = files
        .iter()
        .filter(|file| paths::extension(file) == "md" && !project.root.join(file).is_symlink())
        .filter_map(|file| relinked(project, file, &moves))
        .collect();
    for (from, to) in &moves {
        project.root.rename(from, to)?;
    }
    rewrites.iter().try_for_each(|(file, text)| project.root.write(file, text))?;
    Ok(moves)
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

/// The file's new place and text, if a link in it needs to change.
fn relinked(project: &Project, file: &str, moves: &Moves) -> Option<(String, crate::base::Text)> {
    let (text, new_file) = (project.root.read(file).ok()??, moved(file, moves));
    let (mut raw, mut copied) = (String::new(), 0);
    for link in links::relative(text.raw()) {
        let Some(new_target) = target(file, &link.path()).map(|old| moved(&old, moves)) else {
            continue;
        };
        if target(&new_file, &link.path()).as_ref() != Some(&new_target)
            && link.range.start >= copied
        {
            raw.extend([
                &text.raw()[copied..link.range.start],
                &link_between(&new_file, &new_target),
                if link.written.ends_with('/') { "/" } else { "" },
            ]);
            copied = link.range.end;
        }
    }
    (copied > 0).then(|| (new_file, text.with_raw(raw + &text.raw()[copied..])))
}
