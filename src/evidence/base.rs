//! Where a change starts, and its diff from there to the files on disk.

use crate::{
    base::{Error, Result},
    git::{FileDiff, Oid},
    messages as msg,
    project::Project,
    work::{Doc, Work, approval::history},
};

pub fn find(project: &Project, work: Option<&Work>, named: Option<&str>) -> Result<Oid> {
    let repo = project.repo()?;
    let none = |why: &str| Error::refused(msg::no_base(why));
    let fetch = |branch: &str| {
        msg::fetch_the_base(if repo.is_shallow() { "--unshallow " } else { "" }, branch)
    };
    let head = repo.try_head()?.ok_or_else(|| none(msg::no_commit_yet()))?;
    let default = project.default_branch();
    let branch = named.map(str::to_owned).or_else(|| default.clone()).ok_or_else(|| {
        none(msg::no_default_branch()).hint(fetch("main")).hint(msg::or_name_a_base())
    })?;
    if named.is_none() && repo.branch() == default {
        let approval = work
            .and_then(|work| work.document(Doc::Plan))
            .map(|plan| history::first_approval(repo, plan))
            .transpose()?
            .flatten();
        let upstream = || repo.merge_base(head, repo.reference(&repo.upstream(&branch)?)?);
        return approval
            .or_else(upstream)
            .ok_or_else(|| none(&msg::on_default_branch(&branch)).hint(msg::name_a_base()));
    }
    let tips = if named.is_some() {
        Vec::from_iter(repo.resolve(&branch).or_else(|| repo.resolve(&format!("origin/{branch}"))))
    } else {
        repo.tips(&branch)
    };
    let bases = tips.iter().filter_map(|tip| repo.merge_base(head, *tip));
    let why = if tips.is_empty() {
        msg::branch_not_here(&branch)
    } else {
        msg::history_not_here(&branch)
    };
    bases
        .reduce(|one, other| if repo.reaches(one, other) { one } else { other })
        .ok_or_else(|| none(&why).hint(fetch(branch.trim_start_matches("origin/"))))
}

/// Committed, staged, unstaged and untracked changes since the base.
pub struct Diff {
    pub base: Oid,
    pub files: Vec<FileDiff>,
}

impl Diff {
    pub fn since_base(project: &Project, work: Option<&Work>, named: Option<&str>) -> Result<Self> {
        let base = find(project, work, named)?;
        let mut files = project.git().diff(&[&base.to_string(), "--"])?;
        for path in project.git().untracked()? {
            files.push(FileDiff::of_new_file(&path, &project.root.read_lossy(&path)?));
        }
        Ok(Self { base, files })
    }
}
