//! Reads refs, trees, blobs and history.

use crate::base::{Result, Text, dir::DOCUMENT_LIMIT, words};
use git2::{
    ErrorCode, ObjectType, Oid, Repository, RepositoryOpenFlags, TreeWalkMode, TreeWalkResult,
};
use std::path::Path;

pub struct Repo(Repository);

pub struct Commit {
    pub id: Oid,
    pub parents: Vec<Oid>,
    pub seconds: i64,
    pub subject: String,
}

impl Repo {
    pub fn open(root: &Path) -> Result<Self> {
        Ok(Self(Repository::open_ext(root, RepositoryOpenFlags::NO_SEARCH, [""; 0])?))
    }

    pub fn git_dir(&self) -> &Path {
        self.0.path()
    }

    pub fn common_dir(&self) -> &Path {
        self.0.commondir()
    }

    pub fn is_linked_worktree(&self) -> bool {
        self.0.is_worktree()
    }

    pub fn is_shallow(&self) -> bool {
        self.0.is_shallow()
    }

    /// `None` before the first commit.
    pub fn head(&self) -> Option<Oid> {
        self.reference("HEAD")
    }

    pub fn reference(&self, name: &str) -> Option<Oid> {
        self.0.refname_to_id(name).ok()
    }

    /// The commit that a revision, as a person types it, names.
    pub fn resolve(&self, revision: &str) -> Option<Oid> {
        Some(self.0.revparse_single(revision).ok()?.peel_to_commit().ok()?.id())
    }

    fn points_to(&self, name: &str, prefix: &str) -> Option<String> {
        Some(
            self.0
                .find_reference(name)
                .ok()?
                .symbolic_target()
                .ok()??
                .strip_prefix(prefix)?
                .to_owned(),
        )
    }

    /// `None` when detached.
    pub fn branch(&self) -> Option<String> {
        self.points_to("HEAD", "refs/heads/")
    }

    pub fn default_branch(&self) -> Option<String> {
        let usual = || {
            ["main", "master", "trunk"]
                .into_iter()
                .find(|name| !self.tips(name).is_empty())
                .map(str::to_owned)
        };
        self.points_to("refs/remotes/origin/HEAD", "refs/remotes/origin/").or_else(usual)
    }

    /// Where a branch stands at `origin` and here.
    pub fn tips(&self, branch: &str) -> Vec<Oid> {
        let mut tips: Vec<_> = ["refs/remotes/origin", "refs/heads"]
            .iter()
            .filter_map(|space| self.reference(&format!("{space}/{branch}")))
            .collect();
        tips.dedup();
        tips
    }

    /// The full name of the ref that a branch tracks.
    pub fn upstream(&self, branch: &str) -> Option<String> {
        let name = self.0.branch_upstream_name(&format!("refs/heads/{branch}")).ok()?;
        Some(String::from_utf8_lossy(&name).into_owned())
    }

    pub fn config(&self, key: &str) -> Option<String> {
        self.0.config().ok()?.get_string(key).ok()
    }

    pub fn merge_base(&self, one: Oid, other: Oid) -> Option<Oid> {
        self.0.merge_base(one, other).ok()
    }

    /// Whether `commit` is `tip` or one of its ancestors.
    pub fn reaches(&self, tip: Oid, commit: Oid) -> bool {
        tip == commit || self.0.graph_descendant_of(tip, commit).unwrap_or(false)
    }

    /// The name and tip of every local and remote branch.
    pub fn branches(&self) -> Vec<(String, Oid)> {
        let branches = self.0.branches(None).into_iter().flatten().flatten();
        branches
            .filter_map(|(branch, _)| {
                Some((branch.get().name().ok()?.to_owned(), branch.get().target()?))
            })
            .collect()
    }

    pub fn commit(&self, id: Oid) -> Result<Commit> {
        let commit = self.0.find_commit(id)?;
        let subject =
            words::one_line(&String::from_utf8_lossy(commit.summary_bytes().unwrap_or_default()));
        Ok(Commit {
            id,
            parents: commit.parent_ids().collect(),
            seconds: commit.time().seconds(),
            subject,
        })
    }

    /// The id of the file or folder at `path` in a commit. The empty path is the root.
    pub fn entry(&self, commit: Oid, path: &str) -> Result<Option<Oid>> {
        let commit = self.0.find_commit(commit)?;
        if path.is_empty() {
            return Ok(Some(commit.tree_id()));
        }
        match commit.tree()?.get_path(Path::new(path)) {
            Ok(entry) => Ok(Some(entry.id())),
            Err(error) if error.code() == ErrorCode::NotFound => Ok(None),
            Err(error) => Err(error.into()),
        }
    }

    /// Like `entry`, for anything but a folder.
    pub fn file_id(&self, commit: Oid, path: &str) -> Result<Option<Oid>> {
        let entry = self.0.find_commit(commit)?.tree()?.get_path(Path::new(path)).ok();
        Ok(entry.filter(|entry| entry.kind() != Some(ObjectType::Tree)).map(|entry| entry.id()))
    }

    /// The names and ids in a folder of a commit.
    pub fn children(&self, commit: Oid, path: &str) -> Result<Vec<(String, Oid)>> {
        let Some(tree) = self.entry(commit, path)?.and_then(|id| self.0.find_tree(id).ok()) else {
            return Ok(Vec::new());
        };
        Ok(tree
            .iter()
            .map(|entry| (String::from_utf8_lossy(entry.name_bytes()).into_owned(), entry.id()))
            .collect())
    }

    /// Visits the path and id of every file at or below `path` in a commit.
    pub fn each_file(
        &self,
        commit: Oid,
        path: &str,
        mut visit: impl FnMut(&str, Oid),
    ) -> Result<()> {
        let Some(id) = self.entry(commit, path)? else { return Ok(()) };
        let Ok(tree) = self.0.find_tree(id) else {
            visit(path, id);
            return Ok(());
        };
        let mut file = String::new();
        tree.walk(TreeWalkMode::PreOrder, |folder, entry| {
            if entry.kind() != Some(ObjectType::Tree) {
                file.clear();
                file.extend([
                    path,
                    if path.is_empty() { "" } else { "/" },
                    folder,
                    &String::from_utf8_lossy(entry.name_bytes()),
                ]);
                visit(&file, entry.id());
            }
            TreeWalkResult::Ok
        })?;
        Ok(())
    }

    /// The paths that differ between two commits.
    pub fn changed_between(&self, old: Option<Oid>, new: Oid) -> Result<Vec<String>> {
        let tree = |commit| self.0.find_commit(commit)?.tree();
        let diff = self.0.diff_tree_to_tree(
            old.map(tree).transpose()?.as_ref(),
            Some(&tree(new)?),
            None,
        )?;
        Ok(diff
            .deltas()
            .filter_map(|delta| {
                Some(String::from_utf8_lossy(delta.new_file().path_bytes()?).into_owned())
            })
            .collect())
    }

    /// A blob, if it is text within the limit for documents.
    pub fn text(&self, blob: Oid) -> Option<Text> {
        let blob =
            self.0.find_blob(blob).ok().filter(|blob| blob.size() as u64 <= DOCUMENT_LIMIT)?;
        Text::decode(blob.content(), "").ok()
    }

    pub fn text_at(&self, commit: Oid, path: &str) -> Option<Text> {
        self.text(self.entry(commit, path).ok()??)
    }

    pub fn blob_id(&self, bytes: &[u8]) -> Result<Oid> {
        Ok(Oid::hash_object_ext(ObjectType::Blob, bytes, self.0.object_format())?)
    }

    pub fn parse_id(&self, hex: &str) -> Option<Oid> {
        Oid::from_str_ext(hex, self.0.object_format()).ok().filter(|id| !id.is_zero())
    }

    /// Whether a working file differs from HEAD's. Line ends, which git may convert, do not count.
    pub fn differs_from_head(&self, path: &str, file: &Path) -> bool {
        let committed =
            self.head().and_then(|head| self.0.find_blob(self.entry(head, path).ok()??).ok());
        let without_cr =
            |bytes: &[u8]| bytes.iter().copied().filter(|byte| *byte != b'\r').collect::<Vec<_>>();
        committed.zip(std::fs::read(file).ok()).is_none_or(|(blob, bytes)| {
            blob.content() != bytes && without_cr(blob.content()) != without_cr(&bytes)
        })
    }

    /// Ignore rules do not apply to a file that is committed.
    pub fn ignores(&self, path: &str) -> bool {
        self.0.is_path_ignored(path).unwrap_or(false) && !self.is_committed(path)
    }

    pub fn is_committed(&self, path: &str) -> bool {
        self.head().is_some_and(|head| matches!(self.entry(head, path), Ok(Some(_))))
    }
}
