//! The pictures in a work's folder. No other file is ever served.

use super::{address::Query, work};
use crate::{
    base::{Error, Result, paths},
    messages as msg,
    project::Project,
    work::Folder,
};
use std::path::PathBuf;

const LARGEST: u64 = 8 << 20;
const KINDS: [(&str, &str); 7] = [
    ("png", "image/png"),
    ("jpg", "image/jpeg"),
    ("jpeg", "image/jpeg"),
    ("gif", "image/gif"),
    ("webp", "image/webp"),
    ("avif", "image/avif"),
    ("svg", "image/svg+xml"),
];

/// Its media type and its place, once every link is followed.
pub fn find(folder: &Folder, path: &str) -> Option<(&'static str, PathBuf)> {
    let place =
        dunce::canonicalize(folder.dir.join(Some(path).filter(|it| paths::stays_inside(it))?))
            .ok()?;
    let extension = place.extension()?;
    let (_, kind) = KINDS.iter().find(|(known, _)| extension.eq_ignore_ascii_case(known))?;
    let is_small_file = place.metadata().is_ok_and(|it| it.is_file() && it.len() <= LARGEST);
    (is_small_file && place.starts_with(paths::resolve(folder.dir.path())))
        .then_some((*kind, place))
}

pub fn read(project: &Project, query: &Query) -> Result<(&'static str, Vec<u8>)> {
    let absent = || Error::refused(msg::picture_not_shown());
    let folder = work::folder(project, &query.work().ok_or_else(absent)?)?;
    let (kind, place) =
        query.get("path").and_then(|path| find(&folder, path)).ok_or_else(absent)?;
    Ok((kind, fs_err::read(place)?))
}
