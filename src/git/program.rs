//! Runs the `git` program.

use crate::{
    base::{Error, Result},
    messages as msg,
    text::words,
};
use std::{
    io::Write,
    path::Path,
    process::{Command, Stdio},
};

/// A git hook that calls `loop` exports these for its own repository and index.
const INHERITED: [&str; 5] =
    ["GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_PREFIX"];

#[derive(Clone, Copy)]
pub struct Git<'a>(pub &'a Path);

impl Git<'_> {
    pub fn run(self, args: &[&str]) -> Result<String> {
        Ok(String::from_utf8_lossy(&self.bytes(args, "")?).into_owned())
    }

    pub fn command(self, args: &[&str]) -> Command {
        let mut command = Command::new("git");
        // Without optional locks, reading never writes to `.git`, which a sandbox may forbid.
        command
            .arg("-C")
            .arg(self.0)
            .args(["--no-optional-locks", "-c", "core.quotePath=false"])
            .args(args);
        for name in INHERITED {
            command.env_remove(name);
        }
        command
    }

    pub(super) fn bytes(self, args: &[&str], input: &str) -> Result<Vec<u8>> {
        let mut command = self.command(args);
        command.stdin(if input.is_empty() { Stdio::null() } else { Stdio::piped() });
        output_of(&mut command, args[0], input)
    }

    /// The output of a command that ends each path with NUL.
    pub fn paths(self, args: &[&str]) -> Result<Vec<String>> {
        Ok(self.run(args)?.split_terminator('\0').map(str::to_owned).collect())
    }

    /// The folder in which a branch is checked out.
    pub fn worktree_on(self, branch: &super::Branch) -> Option<String> {
        let listed = self.run(&["worktree", "list", "--porcelain"]).ok()?;
        let wanted = format!("branch refs/heads/{branch}");
        let entry = listed.split("\n\n").find(|entry| entry.lines().any(|line| line == wanted))?;
        Some(entry.lines().next()?.strip_prefix("worktree ")?.to_owned())
    }

    /// Every file that git tracks or would track.
    pub fn files(self) -> Result<Vec<String>> {
        self.paths(&["ls-files", "-z", "--cached", "--others", "--exclude-standard"])
    }

    /// The files that git would track and does not yet.
    pub fn untracked(self) -> Result<Vec<String>> {
        self.paths(&["ls-files", "-z", "--others", "--exclude-standard"])
    }
}

/// `input` is written if the command's stdin is a pipe.
pub(super) fn output_of(command: &mut Command, name: &str, input: &str) -> Result<Vec<u8>> {
    command.stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child =
        command.spawn().map_err(|error| Error::failed(msg::cannot_start_git(&error)))?;
    let output = std::thread::scope(|scope| {
        if let Some(mut stdin) = child.stdin.take() {
            scope.spawn(move || stdin.write_all(input.as_bytes()));
        }
        child.wait_with_output()
    })?;
    if !output.status.success() {
        let said = String::from_utf8_lossy(if output.stderr.is_empty() {
            &output.stdout
        } else {
            &output.stderr
        });
        return Err(Error::failed(msg::git_failed(
            name,
            words::shorten(&words::one_line(&said), 400),
        )));
    }
    Ok(output.stdout)
}
