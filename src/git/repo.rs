//! Reads refs, trees, blobs and history.

use super::trail::Trails;
use crate::{
    base::{Result, Text, dir::DOCUMENT_LIMIT},
    text::words,
};
use git2::{
    ErrorCode, ObjectType, Oid, Repository, RepositoryOpenFlags, TreeWalkMode, TreeWalkResult,
};
use std::{path::Path, sync::Once};

/// Large folders are kept parsed, or each of a thousand lookups in one would read all of it again.
const LARGEST_CACHED_TREE: usize = 16 << 20;
const CACHE_BYTES: isize = 2 << 20;

pub struct Repo(pub(super) Repository, pub(super) Trails);

pub struct Commit {
    pub id: Oid,
    pub parents: Vec<Oid>,
    pub seconds: i64,
    pub subject: String,
}

fn set_options() {
    static OPTIONS: Once = Once::new();
    // SAFETY: these must not race with other calls of libgit2, and all of those come after
    // a call of this, which waits here. If they fail, lookups are only slower.
    OPTIONS.call_once(|| unsafe {
        let _ = git2::opts::set_cache_object_limit(ObjectType::Tree, LARGEST_CACHED_TREE);
        let _ = git2::opts::set_cache_max_size(CACHE_BYTES);
    });
}

impl Repo {
    pub fn open(root: &Path) -> Result<Self> {
        set_options();
        let repository = Repository::open_ext(root, RepositoryOpenFlags::NO_SEARCH, [""; 0])?;
        Ok(Self(repository, Trails::default()))
    }

    /// Makes a folder an empty repository, with no hooks from any template.
    pub fn create(folder: &Path) -> Result<()> {
        set_options();
        let mut options = git2::RepositoryInitOptions::new();
        Ok(Repository::init_opts(folder, options.external_template(false)).map(drop)?)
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

    /// Whether a merge, a rebase or one of their kin waits to be finished.
    pub fn is_mid_operation(&self) -> bool {
        self.0.state() != git2::RepositoryState::Clean
    }

    pub fn is_shallow(&self) -> bool {
        self.0.is_shallow()
    }

    /// `None` before the first commit.
    pub fn try_head(&self) -> Result<Option<Oid>> {
        match self.0.refname_to_id("HEAD") {
            Ok(head) => Ok(Some(head)),
            Err(error) if matches!(error.code(), ErrorCode::NotFound | ErrorCode::UnbornBranch) => {
                Ok(None)
            }
            Err(error) => Err(error.into()),
        }
    }

    /// Like `try_head`, for callers to whom a HEAD that cannot be read decides nothing.
    pub fn head(&self) -> Option<Oid> {
        self.try_head().ok().flatten()
    }

    pub fn reference(&self, name: &str) -> Option<Oid> {
        self.0.refname_to_id(name).ok()
    }

    /// The commit that a revision, as a person types it, names.
    pub fn resolve(&self, revision: &str) -> Option<Oid> {
        Some(self.0.revparse_single(revision).ok()?.peel_to_commit().ok()?.id())
    }

    pub fn config(&self, key: &str) -> Option<String> {
        self.0.config().ok()?.get_string(key).ok()
    }

    /// Whether git notices a file's mode. It does unless it is told not to.
    pub fn watches_modes(&self) -> Result<bool> {
        match self.0.config()?.get_bool("core.fileMode") {
            Err(error) if error.code() == ErrorCode::NotFound => Ok(true),
            watches => Ok(watches?),
        }
    }

    pub fn merge_base(&self, one: Oid, other: Oid) -> Option<Oid> {
        self.0.merge_base(one, other).ok()
    }

    /// Whether `commit` is `tip` or one of its ancestors.
    pub fn reaches(&self, tip: Oid, commit: Oid) -> bool {
        tip == commit || self.0.graph_descendant_of(tip, commit).unwrap_or(false)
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

    /// `None` if the id is absent, or is not that of a folder.
    pub(super) fn tree(&self, id: Option<Oid>) -> Result<Option<git2::Tree<'_>>> {
        let object = id.map(|id| self.0.find_object(id, None)).transpose()?;
        Ok(object.and_then(|object| object.into_tree().ok()))
    }

    /// The names and ids in a folder of a commit.
    pub fn children(&self, commit: Oid, path: &str) -> Result<Vec<(String, Oid)>> {
        self.entry(commit, path)?.map_or(Ok(Vec::new()), |tree| self.entries(tree))
    }

    /// The names and ids in a tree. A file holds nothing.
    pub fn entries(&self, tree: Oid) -> Result<Vec<(String, Oid)>> {
        let Some(tree) = self.tree(Some(tree))? else { return Ok(Vec::new()) };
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

    /// `None` if the object is not text within the limit for documents.
    pub fn text(&self, blob: Oid) -> Result<Option<Text>> {
        let object = self.0.find_object(blob, None)?;
        let blob = object.as_blob().filter(|blob| blob.size() as u64 <= DOCUMENT_LIMIT);
        Ok(blob.and_then(|blob| Text::decode(blob.content(), "").ok()))
    }

    pub fn text_at(&self, commit: Oid, path: &str) -> Result<Option<Text>> {
        self.entry(commit, path)?.map_or(Ok(None), |blob| self.text(blob))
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

    /// Ignore rules do not apply to a file that is committed, nor where that cannot be told.
    pub fn ignores(&self, path: &str) -> bool {
        let committed = || match self.try_head()? {
            Some(head) => self.entry(head, path.trim_end_matches('/')),
            None => Ok(None),
        };
        self.0.is_path_ignored(path).unwrap_or(false) && matches!(committed(), Ok(None))
    }

    pub fn is_committed(&self, path: &str) -> bool {
        self.head().is_some_and(|head| matches!(self.entry(head, path), Ok(Some(_))))
    }
}
