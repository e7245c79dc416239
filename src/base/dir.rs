//! A folder inside a fence (the project, or the memory folder), and the only way to write a file.
//! Links are followed while they stay inside the fence. A write is a temporary file and a rename,
//! so a reader or a crash sees the old file or the new one.

use super::{Error, Result, Text, paths};
use crate::messages as msg;
use std::{
    fs,
    io::{self, Read, Write},
    path::{Path, PathBuf},
    sync::{Arc, mpsc},
    time::Duration,
};

pub const DOCUMENT_LIMIT: u64 = 4 << 20;
/// How temporary files begin. One that outlives its writer is garbage.
pub const TEMPORARY_PREFIX: &str = ".loop-tmp-";
/// A third of a hook's time-out, after which a host would let the call through.
const LOCK_WAIT: Duration = Duration::from_secs(10);

#[derive(Debug, Clone)]
pub struct Dir {
    path: PathBuf,
    fence: Arc<Path>,
}

pub struct Entry {
    pub name: String,
    pub kind: fs::FileType,
    inner: fs::DirEntry,
}

impl Entry {
    pub fn metadata(&self) -> io::Result<fs::Metadata> {
        if self.kind.is_symlink() { self.inner.path().metadata() } else { self.inner.metadata() }
    }
}

/// Held until dropped. The system releases it when a process dies.
#[must_use]
pub struct Lock(fs::File);

impl Lock {
    /// A child that has this as one of its streams holds the lock too, until it ends.
    pub fn share(&self) -> Result<std::process::Stdio> {
        Ok(self.0.try_clone()?.into())
    }
}

pub fn absent(error: &io::Error) -> bool {
    matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory)
}

#[derive(Clone, Copy)]
pub enum Access {
    Read,
    Write,
    List,
    Lock,
}

pub fn located(error: io::Error, access: Access, path: &Path) -> Error {
    let path = path.display();
    let cause = match (error.kind(), error.raw_os_error()) {
        (io::ErrorKind::NotFound, Some(code)) => msg::no_such_file(code),
        (io::ErrorKind::PermissionDenied, Some(code)) => msg::permission_denied(code),
        (io::ErrorKind::ReadOnlyFilesystem, Some(code)) => msg::read_only(code),
        _ => error.to_string(),
    };
    let message = match access {
        Access::Read => msg::cannot_read(path, cause),
        Access::Write => msg::cannot_write(path, cause),
        Access::List => msg::cannot_list(path, cause),
        Access::Lock => msg::cannot_lock(path, cause),
    };
    io::Error::new(error.kind(), message).into()
}

/// One byte more than the limit, if the file has that many.
fn read_start(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(8192);
    fs::File::open(path)?.take(DOCUMENT_LIMIT + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Reads a file that the user named, wherever it is.
pub fn read_file(path: &Path) -> Result<Text> {
    let bytes = read_start(path).map_err(|error| located(error, Access::Read, path))?;
    if bytes.len() as u64 > DOCUMENT_LIMIT {
        return Err(Error::refused(msg::file_too_large(path.display())));
    }
    Text::decode(&bytes, path.display())
}

impl Dir {
    pub fn fenced(root: PathBuf) -> Self {
        Self { fence: root.as_path().into(), path: root }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn join(&self, name: &str) -> PathBuf {
        self.path.join(name)
    }

    /// The real place of `name`, and what is there.
    fn locate(&self, name: &str) -> Result<(PathBuf, Option<fs::Metadata>)> {
        let mut path = self.path.clone();
        let mut found = None;
        for part in name.split('/') {
            path.push(part);
            found = match path.symlink_metadata() {
                Ok(metadata) => Some(metadata),
                Err(error) if absent(&error) => None,
                Err(error) => return Err(located(error, Access::Read, &path)),
            };
            if !paths::stays_inside(part) || found.as_ref().is_some_and(fs::Metadata::is_symlink) {
                let real = paths::resolve(&path);
                let fence = paths::resolve(&self.fence);
                if !real.starts_with(&fence) || real.starts_with(fence.join(".git")) {
                    return Err(Error::refused(msg::leads_outside(
                        path.display(),
                        self.fence.display(),
                    )));
                }
                found = real.metadata().ok();
                path = real;
            }
        }
        Ok((path, found))
    }

    pub fn sub(&self, name: &str) -> Result<Self> {
        Ok(Self { path: self.locate(name)?.0, fence: self.fence.clone() })
    }

    /// Like `sub`, without asking the system again what the listing already said.
    pub fn enter(&self, entry: &Entry) -> Result<Self> {
        if entry.kind.is_dir() {
            Ok(Self { path: self.join(&entry.name), fence: self.fence.clone() })
        } else {
            self.sub(&entry.name)
        }
    }

    pub fn has(&self, name: &str) -> bool {
        self.join(name).symlink_metadata().is_ok()
    }

    /// What the folder holds, by name. An absent folder holds nothing.
    pub fn entries(&self) -> Result<Vec<Entry>> {
        let list = || -> io::Result<Vec<Entry>> {
            let entry = |inner: fs::DirEntry| {
                Ok(Entry {
                    name: inner.file_name().to_string_lossy().into_owned(),
                    kind: inner.file_type()?,
                    inner,
                })
            };
            fs::read_dir(&self.path)?.map(|item| entry(item?)).collect()
        };
        match list() {
            Ok(mut entries) => {
                entries.sort_unstable_by(|a, b| a.name.cmp(&b.name));
                Ok(entries)
            }
            Err(error) if absent(&error) => Ok(Vec::new()),
            Err(error) => Err(located(error, Access::List, &self.path)),
        }
    }

    /// The files at any depth, relative to this folder. Links to folders are not followed.
    pub fn files(&self) -> Result<Vec<String>> {
        let mut files = Vec::new();
        for entry in self.entries()? {
            if entry.kind.is_dir() {
                files.extend(
                    self.enter(&entry)?
                        .files()?
                        .iter()
                        .map(|below| format!("{}/{below}", entry.name)),
                );
            } else {
                files.push(entry.name);
            }
        }
        Ok(files)
    }

    /// The files under a folder, by their paths from here. Only for advice, like `read_or_empty`.
    pub fn files_in(&self, folder: &str) -> Vec<String> {
        let files = self.sub(folder).and_then(|dir| dir.files()).unwrap_or_default();
        files.iter().map(|file| format!("{folder}/{file}")).collect()
    }

    pub fn read(&self, name: &str) -> Result<Option<Text>> {
        match self.locate(name)? {
            (_, None) => Ok(None),
            (path, Some(metadata)) if metadata.is_file() => read_file(&path).map(Some),
            (path, _) => Err(Error::refused(msg::not_a_regular_file(path.display()))),
        }
    }

    /// Only for advice. What feeds a gate, a verdict or a write must tell unreadable from absent.
    pub fn read_or_empty(&self, name: &str) -> Text {
        self.read(name).ok().flatten().unwrap_or_default()
    }

    /// The start of a file in any encoding, to be searched line by line. A link, a folder or a
    /// binary file has no lines.
    pub fn read_lossy(&self, name: &str) -> Result<String> {
        let path = self.join(name);
        let read = || -> io::Result<Vec<u8>> {
            if path.symlink_metadata()?.is_file() { read_start(&path) } else { Ok(Vec::new()) }
        };
        let bytes = match read() {
            Ok(bytes) => bytes,
            Err(error) if absent(&error) => Vec::new(),
            Err(error) => return Err(located(error, Access::Read, &path)),
        };
        let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
        Ok(if text.contains('\0') { String::new() } else { text.into_owned() })
    }

    pub fn read_entry(&self, entry: &Entry) -> Result<Text> {
        if entry.kind.is_file() {
            return read_file(&self.join(&entry.name));
        }
        self.read(&entry.name)?
            .ok_or_else(|| Error::refused(msg::dead_link(self.join(&entry.name).display())))
    }

    /// Replaces a file that people care about: its content is on disk before its name is.
    pub fn write(&self, name: &str, text: &Text) -> Result<()> {
        if text.raw().len() as u64 > DOCUMENT_LIMIT {
            return Err(Error::refused(msg::would_be_too_large(name)));
        }
        self.replace(name, text.saved().as_bytes(), true)
    }

    /// Replaces a file that can be worked out again, without waiting for the disk.
    pub fn write_state(&self, name: &str, bytes: &[u8]) -> Result<()> {
        self.replace(name, bytes, false)
    }

    fn replace(&self, name: &str, bytes: &[u8], durable: bool) -> Result<()> {
        let (path, old) = self.locate(name)?;
        let write = || -> io::Result<()> {
            if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
                return Err(io::ErrorKind::PermissionDenied.into());
            }
            let folder = path.parent().unwrap_or(&self.path);
            if old.is_none() {
                fs::create_dir_all(folder)?;
            }
            // Opened by hand, so that a new file gets the usual mode and not 600.
            let mut file = tempfile::Builder::new()
                .prefix(TEMPORARY_PREFIX)
                .make_in(folder, |path| fs::File::create_new(path))?;
            file.as_file_mut().write_all(bytes)?;
            if let Some(old) = &old {
                file.as_file().set_permissions(old.permissions())?;
            }
            if durable {
                file.as_file().sync_data()?;
            }
            file.persist(&path).map(drop).map_err(|failure| failure.error)
        };
        write().map_err(|error| located(error, Access::Write, &path))
    }

    /// Opens a file for appending, creating it and its folder when needed.
    pub fn appender(&self, name: &str) -> Result<fs::File> {
        let (path, old) = self.locate(name)?;
        if let (None, Some(folder)) = (old, path.parent()) {
            fs_err::create_dir_all(folder)?;
        }
        fs::OpenOptions::new()
            .create(true)
            .read(true)
            .append(true)
            .open(&path)
            .map_err(|error| located(error, Access::Write, &path))
    }

    /// Waits for the side file `name`. Read what you will change only after this returns.
    pub fn lock(&self, name: &str) -> Result<Lock> {
        self.wait_for_lock(name)?.ok_or_else(|| {
            let (seconds, path) = (LOCK_WAIT.as_secs(), self.join(name));
            Error::failed(msg::lock_timed_out(seconds, path.display())).hint(msg::lock_is_held())
        })
    }

    /// `None` if another process holds the lock for longer than anyone should wait.
    pub fn wait_for_lock(&self, name: &str) -> Result<Option<Lock>> {
        if let Some(lock) = self.try_lock(name)? {
            return Ok(Some(lock));
        }
        // The system's wait has no time limit. A lock that comes too late is dropped unsent.
        let (file, (sender, receiver)) = (self.appender(name)?, mpsc::channel());
        std::thread::spawn(move || drop(sender.send(file.lock().map(|()| Lock(file)))));
        match receiver.recv_timeout(LOCK_WAIT) {
            Ok(locked) => Ok(Some(locked?)),
            Err(_) => Ok(None),
        }
    }

    /// `None` if another process holds the lock.
    pub fn try_lock(&self, name: &str) -> Result<Option<Lock>> {
        let file = self.appender(name)?;
        match file.try_lock() {
            Ok(()) => Ok(Some(Lock(file))),
            Err(fs::TryLockError::WouldBlock) => Ok(None),
            Err(fs::TryLockError::Error(error)) => {
                Err(located(error, Access::Lock, &self.join(name)))
            }
        }
    }

    /// The place of the name itself, even if it is a link.
    fn slot(&self, name: &str) -> Result<PathBuf> {
        match name.rsplit_once('/') {
            Some((folder, last)) => Ok(self.locate(folder)?.0.join(last)),
            None => Ok(self.join(name)),
        }
    }

    /// Moves a file or folder, never onto an existing one.
    pub fn rename(&self, from: &str, to: &str) -> Result<()> {
        let target = self.slot(to)?;
        if target.symlink_metadata().is_ok() {
            return Err(Error::refused(msg::already_exists(target.display())));
        }
        fs_err::create_dir_all(target.parent().unwrap_or(&self.path))?;
        Ok(fs_err::rename(self.slot(from)?, target)?)
    }

    pub fn remove(&self, name: &str) -> Result<()> {
        match fs_err::remove_file(self.slot(name)?) {
            Err(error) if !absent(&error) => Err(error.into()),
            _ => Ok(()),
        }
    }

    /// The first of `stem.md`, `stem-2.md`… that is not taken.
    pub fn free_name(&self, stem: &str) -> String {
        let numbered = (2..).map(|number| format!("{stem}-{number}.md"));
        std::iter::once(format!("{stem}.md"))
            .chain(numbered)
            .find(|name| !self.has(name))
            .unwrap_or_default()
    }
}
