//! Where a change starts, and its diff from there to the files on disk.

use crate::{
    base::{Error, Result},
    git::{Branch, FileDiff, Oid, Repo},
    messages as msg,
    project::Project,
    work::{Doc, Work, approval::history},
};

/// Where a change starts, and where the branch stands that it will be merged into.
#[derive(Debug, Clone, Copy)]
pub struct Base {
    pub start: Oid,
    pub target: Oid,
}

pub fn find(project: &Project, work: Option<&Work>, named: Option<&str>) -> Result<Oid> {
    Ok(Base::find(project, work, named, project.default_branch())?.start)
}

fn none(why: &str) -> Error {
    Error::refused(msg::no_base(why))
}

fn fetch_hint(repo: &Repo, branch: &str) -> String {
    let depth = if repo.is_shallow() { "--unshallow " } else { "" };
    msg::fetch_the_base(depth, branch.trim_start_matches("origin/"))
}

impl Base {
    /// By what the caller names, else by what the pipeline says, else by the default branch.
    pub fn find(
        project: &Project,
        work: Option<&Work>,
        named: Option<&str>,
        default: Option<Branch>,
    ) -> Result<Self> {
        let repo = project.repo()?;
        let head = repo.try_head()?.ok_or_else(|| none(msg::no_commit_yet()))?;
        if let Some(named) = named {
            let tip = repo.resolve(named).or_else(|| repo.resolve(&format!("origin/{named}")));
            return Self::nearest(repo, head, named, Vec::from_iter(tip));
        }
        if let Some(target) = project.env.pipeline_target().map(|name| Branch::new(&name)) {
            return Self::of_pipeline(project, head, &target);
        }
        let default = default.ok_or_else(|| {
            none(msg::no_default_branch())
                .hint(fetch_hint(repo, "main"))
                .hint(msg::or_name_a_base())
        })?;
        if *project.branch()? != default {
            return Self::nearest(repo, head, default.as_str(), repo.tips(&default));
        }
        let plan = work.and_then(|work| work.document(Doc::Plan));
        let approval = plan.map(|plan| history::first_approval(repo, plan)).transpose()?.flatten();
        let upstream = repo.upstream(&default).or_else(|| repo.origin_tip(&default));
        let adopted_on =
            work.and_then(|it| repo.parse_id(it.log.base()?)).filter(|it| repo.reaches(head, *it));
        match adopted_on.or(approval).or_else(|| repo.merge_base(head, upstream?)) {
            Some(start) => Ok(Self { start, target: upstream.unwrap_or(head) }),
            None => Err(none(&msg::on_default_branch(&default)).hint(msg::name_a_base())),
        }
    }

    fn of_pipeline(project: &Project, head: Oid, target: &Branch) -> Result<Self> {
        let repo = project.repo()?;
        // A fork's own branch may have its target's name.
        let local = || repo.local_tip(target).filter(|_| repo.branch().as_ref() != Some(target));
        let tip = Vec::from_iter(repo.origin_tip(target).or_else(local));
        let by_name = Self::nearest(repo, head, target.as_str(), tip);
        let commits = project.env.pipeline_target_commits();
        let commits = commits.iter().filter_map(|it| repo.resolve(it)).collect();
        match (Self::nearest(repo, head, target.as_str(), commits), by_name) {
            // The forge's commits say where the change starts, and the branch has the newest rules.
            (Ok(told), Ok(by_name))
                if told.start == by_name.start && !project.env.pipeline_runs_in_fork() =>
            {
                Ok(by_name)
            }
            (Ok(told), _) => Ok(told),
            (Err(_), by_name) => by_name,
        }
    }

    /// Of the places where one branch is said to stand, the first that shares the most with `head`.
    pub(super) fn nearest(repo: &Repo, head: Oid, branch: &str, tips: Vec<Oid>) -> Result<Self> {
        let base = |tip: &Oid| Some(Self { start: repo.merge_base(head, *tip)?, target: *tip });
        let nearer =
            |one: Self, other: Self| if repo.reaches(one.start, other.start) { one } else { other };
        tips.iter().filter_map(base).reduce(nearer).ok_or_else(|| {
            let why = match tips.is_empty() {
                true => msg::branch_not_here(branch),
                false => msg::history_not_here(branch),
            };
            none(&why).hint(fetch_hint(repo, branch))
        })
    }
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
