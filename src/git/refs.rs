//! Branches, here and at remotes.

use super::{Branch, Oid, Repo};
use crate::base::Result;

/// What a default branch is usually called, in the order in which they are tried.
pub const USUAL_DEFAULTS: [&str; 3] = ["main", "master", "trunk"];

/// Where a local or a remote-tracking branch stands.
#[derive(Debug, Clone)]
pub struct Tip {
    pub branch: Branch,
    pub remote: Option<String>,
    pub commit: Oid,
}

impl Tip {
    fn of(reference: &git2::Reference) -> Option<Self> {
        let name = reference.name().ok()?;
        let (remote, branch) = match name.strip_prefix("refs/heads/") {
            Some(branch) => (None, branch),
            None => {
                let (remote, branch) = name.strip_prefix("refs/remotes/")?.split_once('/')?;
                (Some(remote.to_owned()), branch)
            }
        };
        // `origin/HEAD` has no target of its own.
        Some(Self { branch: Branch::new(branch), remote, commit: reference.target()? })
    }

    pub fn full_name(&self) -> String {
        format!("refs/{}/{self}", if self.remote.is_some() { "remotes" } else { "heads" })
    }
}

impl std::fmt::Display for Tip {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match &self.remote {
            Some(remote) => write!(f, "{remote}/{}", self.branch),
            None => self.branch.fmt(f),
        }
    }
}

impl Repo {
    fn points_to(&self, name: &str, prefix: &str) -> Option<Branch> {
        let reference = self.0.find_reference(name).ok()?;
        Some(Branch::new(reference.symbolic_target().ok()??.strip_prefix(prefix)?))
    }

    /// `None` when detached.
    pub fn branch(&self) -> Option<Branch> {
        self.points_to("HEAD", "refs/heads/")
    }

    pub fn default_branch(&self) -> Option<Branch> {
        let usual = || USUAL_DEFAULTS.map(Branch::new).into_iter().find(|it| self.has_branch(it));
        self.points_to("refs/remotes/origin/HEAD", "refs/remotes/origin/").or_else(usual)
    }

    fn has_branch(&self, branch: &Branch) -> bool {
        !self.tips(branch).is_empty()
    }

    pub fn local_tip(&self, branch: &Branch) -> Option<Oid> {
        self.reference(&format!("refs/heads/{branch}"))
    }

    pub fn origin_tip(&self, branch: &Branch) -> Option<Oid> {
        self.reference(&format!("refs/remotes/origin/{branch}"))
    }

    /// Where a branch stands at a fork's `upstream`, at `origin`, and here.
    pub fn tips(&self, branch: &Branch) -> Vec<Oid> {
        let mut tips = Vec::from_iter(self.reference(&format!("refs/remotes/upstream/{branch}")));
        tips.extend(self.origin_tip(branch));
        tips.extend(self.local_tip(branch));
        tips.dedup();
        tips
    }

    /// Where the branch that this one tracks stands.
    pub fn upstream(&self, branch: &Branch) -> Option<Oid> {
        let name = self.0.branch_upstream_name(&format!("refs/heads/{branch}")).ok()?;
        self.reference(&String::from_utf8_lossy(&name))
    }

    /// The stash's entries, the newest first.
    pub fn stashes(&self) -> Result<Vec<Oid>> {
        if self.reference("refs/stash").is_none() {
            return Ok(Vec::new());
        }
        Ok(self.0.reflog("refs/stash")?.iter().map(|entry| entry.id_new()).collect())
    }

    pub fn head_log(&self) -> std::path::PathBuf {
        self.git_dir().join("logs").join("HEAD")
    }

    /// The commits that were written in this worktree since HEAD's reflog had this many bytes. Its
    /// times are whole seconds, which cannot tell two quick commands apart.
    pub fn commits_made_after(&self, length: u64) -> Result<Vec<Oid>> {
        let log = fs_err::read(self.head_log())?;
        // A log that has been pruned is shorter, and then all of it counts.
        let later = String::from_utf8_lossy(log.get(length as usize..).unwrap_or(&log));
        let made = |line: &str| {
            let (ids, message) = line.split_once('\t')?;
            let is_written =
                ["commit", "cherry-pick", "revert", "am:"].iter().any(|it| message.starts_with(it));
            self.parse_id(ids.split(' ').nth(1).filter(|_| is_written)?)
        };
        Ok(later.lines().filter_map(made).collect())
    }

    /// Every local and remote-tracking branch.
    pub fn branches(&self) -> Result<Vec<Tip>> {
        let mut tips = Vec::new();
        for found in self.0.branches(None)? {
            tips.extend(Tip::of(found?.0.get()));
        }
        tips.sort_by(|one, other| (&one.remote, &one.branch).cmp(&(&other.remote, &other.branch)));
        Ok(tips)
    }

    /// What a branch was called before `git branch -m`, newest first. Only its reflog knows.
    pub fn former_names(&self, branch: &Branch) -> Vec<Branch> {
        let Ok(reflog) = self.0.reflog(&format!("refs/heads/{branch}")) else { return Vec::new() };
        let renamed = |entry: git2::ReflogEntry| {
            let message = String::from_utf8_lossy(entry.message_bytes()?);
            let names = message.strip_prefix("Branch: renamed refs/heads/")?;
            Some(Branch::new(names.split_once(' ')?.0))
        };
        reflog.iter().filter_map(renamed).collect()
    }

    /// The branches that stand at a commit, also by the word of the last `git fetch`.
    pub fn branches_at(&self, commit: Oid) -> Result<Vec<Branch>> {
        let tips = self.branches()?.into_iter().filter(|tip| tip.commit == commit);
        let mut names: Vec<_> = tips.map(|tip| tip.branch).collect();
        // This fails where nothing was ever fetched.
        let _ = self.0.fetchhead_foreach(|name, _, id, _| {
            names.extend(
                name.strip_prefix("refs/heads/").filter(|_| *id == commit).map(Branch::new),
            );
            true
        });
        Ok(names)
    }
}
