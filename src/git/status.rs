//! What differs from a commit: the output of `git status` and `git diff`, as values.

use super::{Git, RawPath};
use crate::base::Result;

/// A path whose working file or index entry is not what HEAD has.
#[derive(Debug)]
pub struct Changed {
    pub path: RawPath,
    pub untracked: bool,
    pub ignored: bool,
    /// The working file differs from the index.
    pub unstaged: bool,
    /// The index differs from HEAD.
    pub staged: bool,
    pub conflicted: bool,
}

#[derive(Debug, Default)]
pub struct Hunk {
    /// Line numbers are those of the old file for `removed`, and of the new one for `added`.
    pub removed: Vec<(usize, String)>,
    pub added: Vec<(usize, String)>,
    /// Where the hunk is in the new file.
    pub line: usize,
}

#[derive(Debug, Default)]
pub struct FileDiff {
    pub path: String,
    pub old_path: String,
    pub created: bool,
    pub deleted: bool,
    pub hunks: Vec<Hunk>,
}

impl FileDiff {
    /// The diff of a file that git does not know yet.
    pub fn of_new_file(path: &str, text: &str) -> Self {
        let added = (1..).zip(text.lines().map(str::to_owned)).collect();
        Self {
            path: path.into(),
            old_path: path.into(),
            created: true,
            deleted: false,
            hunks: vec![Hunk { added, line: 1, removed: Vec::new() }],
        }
    }

    pub fn added(&self) -> impl Iterator<Item = &(usize, String)> {
        self.hunks.iter().flat_map(|hunk| &hunk.added)
    }

    pub fn removed(&self) -> impl Iterator<Item = &(usize, String)> {
        self.hunks.iter().flat_map(|hunk| &hunk.removed)
    }
}

impl Git<'_> {
    /// A submodule is listed when it stands at another commit, whatever the configuration says.
    pub fn status(self, pathspecs: &[&str]) -> Result<Vec<Changed>> {
        self.status_with(&["--ignore-submodules=dirty"], pathspecs)
    }

    /// All that no commit holds. An ignored folder stands for what is in it.
    pub fn uncommitted(self, pathspecs: &[&str], with_ignored: bool) -> Result<Vec<Changed>> {
        let ignored = if with_ignored { "--ignored=matching" } else { "--ignored=no" };
        self.status_with(&["--ignore-submodules=none", ignored], pathspecs)
    }

    fn status_with(self, options: &[&str], pathspecs: &[&str]) -> Result<Vec<Changed>> {
        let form = ["status", "--porcelain", "-z", "--untracked-files=all", "--no-renames"];
        let changed = |entry: &[u8]| {
            let (code, path) = entry.split_at_checked(3)?;
            Some(Changed {
                path: RawPath(path.strip_suffix(b"/").unwrap_or(path).to_vec()),
                untracked: code == b"?? ",
                ignored: code == b"!! ",
                unstaged: !code.ends_with(b"  "),
                staged: !b" ?!".contains(&code[0]),
                conflicted: code.contains(&b'U') || code == b"AA " || code == b"DD ",
            })
        };
        let listed = self.bytes(&[&form, options, &["--"], pathspecs].concat(), "")?;
        Ok(listed.split(|byte| *byte == 0).filter_map(changed).collect())
    }

    /// The tracked paths that differ from a commit.
    pub fn changed_since(self, commit: super::Oid) -> Result<Vec<String>> {
        let form = ["diff", "--name-only", "-z", "--no-renames", "--ignore-submodules=none"];
        self.paths(&[&form[..], &[&commit.to_string(), "--"]].concat())
    }

    /// `git diff` with these arguments, whatever the user's configuration says about its form.
    pub fn diff(self, args: &[&str]) -> Result<Vec<FileDiff>> {
        let form = [
            "diff",
            "--unified=0",
            "--inter-hunk-context=0",
            "--find-renames",
            "--no-color",
            "--no-ext-diff",
            "--no-textconv",
            "--no-relative",
            "--submodule=short",
            "--no-prefix",
        ];
        Ok(parse_diff(&self.run(&[&form, args].concat())?))
    }
}

fn parse_diff(text: &str) -> Vec<FileDiff> {
    let mut files: Vec<FileDiff> = Vec::new();
    let (mut old_line, mut new_line) = (0, 0);
    let unquoted = |path: &str| path.trim_matches('"').replace("\\\"", "\"").replace("\\\\", "\\");
    for line in text.lines() {
        if let Some(both) = line.strip_prefix("diff --git ") {
            // The path stands twice, unless a `rename` line follows to correct it.
            let path = unquoted(&both[..both.floor_char_boundary(both.len() / 2)]);
            files.push(FileDiff { old_path: path.clone(), path, ..FileDiff::default() });
        }
        let Some(file) = files.last_mut() else { continue };
        if let Some(ranges) = line.strip_prefix("@@ ") {
            let mut starts = ranges.split(' ').map(|range| {
                range
                    .trim_start_matches(['-', '+'])
                    .split(',')
                    .next()
                    .and_then(|start| start.parse().ok())
            });
            (old_line, new_line) =
                (starts.next().flatten().unwrap_or(1), starts.next().flatten().unwrap_or(1));
            file.hunks.push(Hunk { line: new_line.max(1), ..Hunk::default() });
        } else if let Some(hunk) = file.hunks.last_mut() {
            if let Some(added) = line.strip_prefix('+') {
                hunk.added.push((new_line, added.to_owned()));
                new_line += 1;
            } else if let Some(removed) = line.strip_prefix('-') {
                hunk.removed.push((old_line, removed.to_owned()));
                old_line += 1;
            }
        } else if let Some(path) = line.strip_prefix("rename from ") {
            file.old_path = unquoted(path);
        } else if let Some(path) = line.strip_prefix("rename to ") {
            file.path = unquoted(path);
        } else {
            file.created |= line.starts_with("new file");
            file.deleted |= line.starts_with("deleted file");
        }
    }
    files
}
