//! The files that git tracks, and the ids that files on disk would get, whatever their names.

use super::Git;
use crate::{
    base::{Error, Result},
    messages as msg,
};
use std::{borrow::Cow, path::PathBuf};

/// A path from the root as git has it, which need not be UTF-8.
#[derive(
    Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize,
)]
pub struct RawPath(pub Vec<u8>);

impl RawPath {
    /// For patterns and for people. Two paths may look the same here.
    pub fn text(&self) -> Cow<'_, str> {
        String::from_utf8_lossy(&self.0)
    }

    pub fn to_path(&self) -> PathBuf {
        #[cfg(unix)]
        return <std::ffi::OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(&self.0).into();
        #[cfg(not(unix))]
        self.text().as_ref().into()
    }

    pub fn below(&self, folder: &Self) -> Self {
        if folder.0.is_empty() {
            self.clone()
        } else {
            Self([&folder.0[..], b"/", &self.0].concat())
        }
    }

    /// In git's own quoting, which lets any byte through a list of lines.
    fn quoted(&self) -> String {
        let escape = |byte: &u8| match byte {
            b'"' | b'\\' | ..b' ' | 0x7f.. => format!("\\{byte:03o}"),
            _ => char::from(*byte).to_string(),
        };
        format!("\"{}\"\n", self.0.iter().map(escape).collect::<String>())
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Mode {
    File = 0,
    Executable = 1,
    Link = 2,
    Submodule = 3,
}

#[derive(Debug)]
pub struct Tracked {
    pub path: RawPath,
    pub mode: Mode,
    /// In hexadecimal.
    pub id: String,
    /// Marked assume-unchanged or skip-worktree, or not merged: the id may not be the file's.
    pub is_unwatched: bool,
}

impl Tracked {
    /// Reads `H 100644 ID 0<tab>PATH`.
    fn parse(entry: &[u8]) -> Option<Self> {
        let tab = memchr::memchr(b'\t', entry)?;
        let mut fields = std::str::from_utf8(&entry[..tab]).ok()?.split(' ');
        let is_unwatched = fields.next()? != "H";
        let mode = match fields.next()? {
            "100755" => Mode::Executable,
            "120000" => Mode::Link,
            "160000" => Mode::Submodule,
            _ => Mode::File,
        };
        let (id, path) = (fields.next()?.to_owned(), RawPath(entry[tab + 1..].to_vec()));
        Some(Self { path, mode, id, is_unwatched })
    }
}

impl Git<'_> {
    pub fn tracked(self) -> Result<Vec<Tracked>> {
        let listed = self.bytes(&["ls-files", "-z", "-v", "--stage"], "")?;
        let entries = listed.split(|byte| *byte == 0).filter(|entry| !entry.is_empty());
        let unknown = || Error::failed(msg::git_listing_unknown());
        entries.map(|entry| Tracked::parse(entry).ok_or_else(unknown)).collect()
    }

    /// The id of each file, in order. Only git knows the filters that turn a file into a blob.
    pub fn hash_files(self, paths: &[&RawPath]) -> Result<Vec<String>> {
        if paths.is_empty() {
            return Ok(Vec::new());
        }
        let list: String = paths.iter().map(|path| path.quoted()).collect();
        let ids = self.bytes(&["hash-object", "--stdin-paths"], &list)?;
        let ids: Vec<_> = String::from_utf8_lossy(&ids).lines().map(str::to_owned).collect();
        if ids.len() == paths.len() {
            Ok(ids)
        } else {
            Err(Error::failed(msg::git_hashes_missing()))
        }
    }
}
