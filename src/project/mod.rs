//! The checkout that a command works in: its root, configuration, repository and local state.

pub mod accepted;
pub mod agents_md;
pub mod config;
pub mod content;
pub mod full_check;
pub mod notify;
pub mod session_limits;
mod source;
mod state;
pub mod usage;

pub use state::{PATH as STATE, State};

use crate::{
    base::{Dir, Env, Error, Result, paths},
    git::{Branch, Git, Head, Oid, Repo, USUAL_DEFAULTS},
    messages::{self as msg, Lang},
    project::config::Config,
};
use std::{
    cell::OnceCell,
    path::{Path, PathBuf},
    sync::Arc,
};

/// The memory folder when it is inside the project. Codex's sandbox can write there as it comes.
pub const LOCAL_MEMORY: &str = ".loop/memory";
/// Where format `loop:1` has it. It is used until `init` has copied it.
pub const LOOP1_MEMORY: &str = ".agents/memory";

pub fn is_local_memory(folder: &Path) -> bool {
    folder.ends_with(LOCAL_MEMORY) || folder.ends_with(LOOP1_MEMORY)
}

pub struct Project {
    pub env: Env,
    pub root: Dir,
    pub config: Arc<Config>,
    /// Why `config` holds the defaults. Commands stop on it; hooks report it and go on.
    pub config_error: Option<Error>,
    pub in_git: bool,
    repo: OnceCell<Result<Repo>>,
    branch: OnceCell<Result<Branch>>,
}

/// The top of the git worktree that holds `path`.
pub fn worktree_of(path: &Path) -> Option<&Path> {
    // The memory folder is a repository only so that `git clean` spares it.
    path.ancestors().find(|folder| folder.join(".git").exists() && !is_local_memory(folder))
}

impl Project {
    pub fn open(env: Env) -> Self {
        let worktree = worktree_of(&env.cwd);
        let marked = || {
            env.cwd
                .ancestors()
                .find(|folder| folder.join(".loop").is_dir() || folder.join("docs/work").is_dir())
        };
        let root = Dir::fenced(worktree.or_else(marked).unwrap_or(&env.cwd).to_owned());
        let in_git = worktree.is_some();
        let (config, config_error) = match Config::load(&root) {
            Ok(config) => (config, None),
            Err(error) => (Config::default(), Some(error)),
        };
        Self {
            env,
            root,
            config: config.into(),
            config_error,
            in_git,
            repo: OnceCell::new(),
            branch: OnceCell::new(),
        }
    }

    /// Another checkout, in the same environment.
    pub fn at(&self, folder: &Path) -> Self {
        Self::open(Env { cwd: folder.to_owned(), ..self.env.clone() })
    }

    /// The same checkout under another configuration.
    pub fn configured(&self, config: Config) -> Self {
        Self { config: config.into(), ..self.copier()() }
    }

    /// Makes copies for other threads, which cannot share an open repository.
    pub fn copier(&self) -> impl Fn() -> Self + Sync + use<> {
        let (env, root, config, in_git) =
            (self.env.clone(), self.root.clone(), self.config.clone(), self.in_git);
        move || Self {
            env: env.clone(),
            root: root.clone(),
            config: config.clone(),
            config_error: None,
            in_git,
            repo: OnceCell::new(),
            branch: OnceCell::new(),
        }
    }

    pub fn state(&self) -> State<'_> {
        State(&self.root)
    }

    pub fn git(&self) -> Git<'_> {
        Git(self.root.path())
    }

    /// Opened on first use, since most hook calls need no git.
    pub fn repo(&self) -> Result<&Repo> {
        let open = || {
            if self.in_git {
                Repo::open(self.root.path())
            } else {
                Err(Error::refused(msg::not_a_repository()).hint(msg::run_git_init()))
            }
        };
        self.repo.get_or_init(open).as_ref().map_err(Clone::clone)
    }

    pub fn head(&self) -> Option<Oid> {
        self.repo().ok()?.head()
    }

    /// The branch that is checked out, or that a rebase or a pipeline has left for now.
    pub fn branch(&self) -> Result<&Branch> {
        let read = || {
            if !self.in_git {
                return Err(Error::refused(msg::not_a_repository()));
            }
            let branch = match Head::read(self.root.path())?.branch {
                Some(branch) => branch,
                None => self.repo()?.branch().unwrap_or(Branch::detached()),
            };
            let of_pipeline = branch.is_detached().then(|| self.env.pipeline_branch()).flatten();
            Ok(of_pipeline.map_or(branch, |name| Branch::new(&name)))
        };
        self.branch.get_or_init(read).as_ref().map_err(Clone::clone)
    }

    pub fn default_branch(&self) -> Option<Branch> {
        self.config.default_branch.clone().or_else(|| self.unconfigured_default_branch())
    }

    /// The default branch by the word of the pipeline or of git, which no commit can change.
    pub fn unconfigured_default_branch(&self) -> Option<Branch> {
        let of_pipeline = self.env.pipeline_default_branch().map(|name| Branch::new(&name));
        of_pipeline.or_else(|| self.repo().ok()?.default_branch())
    }

    /// Where the default branch stands, at remotes and here.
    pub fn default_tips(&self) -> Vec<Oid> {
        let known = self.repo().ok().zip(self.default_branch());
        known.map_or(Vec::new(), |(repo, branch)| repo.tips(&branch))
    }

    /// Before the first commit, and in a clone of one branch, only its name can tell.
    pub fn is_default(&self, branch: &Branch) -> bool {
        let is_usual = USUAL_DEFAULTS.contains(&branch.as_str()) || branch.as_str() == "develop";
        self.default_branch().map_or(is_usual, |default| default == *branch)
    }

    /// The branch that is checked out, unless it is the default one or there is none.
    pub fn own_branch(&self) -> Option<&Branch> {
        self.branch().ok().filter(|branch| !branch.is_detached() && !self.is_default(branch))
    }

    fn linked_repo(&self) -> Option<&Repo> {
        self.root
            .join(".git")
            .is_file()
            .then(|| self.repo().ok())
            .flatten()
            .filter(|repo| repo.is_linked_worktree())
    }

    /// Git's name for this worktree, if it is a linked one.
    pub fn linked_name(&self) -> Option<String> {
        Some(self.linked_repo()?.git_dir().file_name()?.to_string_lossy().into_owned())
    }

    /// The checkout that all worktrees belong to, or the bare repository.
    pub fn main_checkout(&self) -> PathBuf {
        let Some(repo) = self.linked_repo() else { return self.root.path().to_owned() };
        let common = paths::resolve(repo.common_dir());
        common.parent().filter(|_| common.ends_with(".git")).unwrap_or(&common).to_owned()
    }

    pub fn relative(&self, path: &Path) -> Option<String> {
        paths::relative(self.root.path(), path)
    }

    /// From here on, messages are in the language of this project's reader.
    pub fn set_language(&self) {
        msg::set_language(Env::reader_lang(self.config.lang));
    }

    /// The language to write in, given text that the user typed.
    pub fn lang(&self, typed: &str) -> Lang {
        self.config.lang.unwrap_or_else(|| {
            if Env::locale() == Some(Lang::Ko) { Lang::Ko } else { Lang::of(typed) }
        })
    }

    pub fn is_committed(&self, path: &str) -> bool {
        self.repo().is_ok_and(|repo| repo.is_committed(path))
    }

    pub fn ignores(&self, path: &str) -> bool {
        self.repo().is_ok_and(|repo| repo.ignores(path))
    }
}
