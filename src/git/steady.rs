//! Git commands that change a checkout and must not be cut short. Each finishes even if `loop` is
//! killed, and holds a lock until then, so that whoever clears up can wait for it. None runs a hook.

use super::{Git, RawPath, program::output_of};
use crate::base::{Result, dir::Lock, process};
use std::{io::Write, thread, time::Duration};
use tempfile::NamedTempFile;

/// An editor's `git status` takes the index's lock now and then.
const TRIES_AT_LOCK: usize = 40;

#[derive(Clone, Copy)]
pub struct Steady<'a> {
    pub git: Git<'a>,
    pub lock: &'a Lock,
}

/// Paths for a git command, which may be too many for its arguments.
pub struct PathList(NamedTempFile);

impl PathList {
    pub fn new<'a>(paths: impl IntoIterator<Item = &'a RawPath>) -> Result<Self> {
        let mut file = NamedTempFile::new()?;
        let spec = |path: &RawPath| [b":(literal)", &path.0[..], b"\0"].concat();
        file.write_all(&paths.into_iter().flat_map(spec).collect::<Vec<_>>())?;
        Ok(Self(file))
    }

    pub fn options(&self) -> [String; 2] {
        [format!("--pathspec-from-file={}", self.0.path().display()), "--pathspec-file-nul".into()]
    }
}

impl Steady<'_> {
    pub fn run(self, args: &[&str]) -> Result<Vec<u8>> {
        let settings = [
            "core.hooksPath=/dev/null",
            "maintenance.auto=false",
            "rerere.enabled=false",
            "submodule.recurse=false",
        ];
        let settings = settings.map(|setting| ["-c", setting]).concat();
        let mut tries = 1..TRIES_AT_LOCK;
        loop {
            let mut command = self.git.command(&[&settings, args].concat());
            process::in_own_group(&mut command).stdin(self.lock.share()?);
            match output_of(&mut command, args[0], "") {
                Err(error) if error.message.contains("index.lock") && tries.next().is_some() => {
                    thread::sleep(Duration::from_millis(50))
                }
                ended => return ended,
            }
        }
    }

    /// Without paths it does nothing, where git would take all.
    pub fn on_paths(self, args: &[&str], paths: &[RawPath]) -> Result<()> {
        if paths.is_empty() {
            return Ok(());
        }
        let list = PathList::new(paths)?;
        let [file, nul] = list.options();
        self.run(&[args, &[&file, &nul]].concat()).map(drop)
    }
}
