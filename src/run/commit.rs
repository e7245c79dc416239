//! Ticks a proven task and commits it with its ticks, through git's own hooks.

use super::{Run, authorship::Authorship, review, ticks};
use crate::{
    base::{
        Error, Result, Text,
        clock::Moment,
        paths,
        process::{self, Ending, Line},
    },
    flow::task::{self, Unchecked},
    git::{Changed, PathList, RawPath, Steady, stale_locks},
    guard::{self, Rule, RuleId},
    messages as msg,
    project::{Project, config::Action},
    text::{secret, words},
    work::{Doc, Work, log, plan::Task},
};
use serde::{Deserialize, Serialize};
use std::{collections::BTreeMap, process::Stdio};

const UNDER_WAY: &str = "run/commit";
/// commitlint allows a header this many UTF-16 units.
const SUBJECT_UNITS: usize = 100;

pub struct Commit<'a> {
    pub run: &'a Run<'a>,
    pub main: &'a Project,
    /// The checkout that the commit is made in, and the work's folder there.
    pub project: &'a Project,
    pub work: &'a Work,
    pub task: &'a Task,
    pub authorship: &'a Authorship,
}

/// A commit that has been started, for whoever clears up after a kill.
#[derive(Serialize, Deserialize)]
struct UnderWay {
    started: Moment,
    head: Option<String>,
    task: usize,
    paths: Vec<RawPath>,
}

/// Clears up after a commit in this checkout that was cut short.
pub fn unlock(project: &Project) -> Result<()> {
    let stored = project.state().try_load::<UnderWay>(UNDER_WAY)?;
    stored.map_or(Ok(()), |it| stale_locks::remove(project.repo()?, it.started))
}

/// Whether this is one of the files that a tick writes.
pub fn is_record(work: &Work, path: &RawPath) -> bool {
    let path = path.text();
    path == work.path_of(Doc::Plan)
        || path == work.folder.path_of(log::FILE)
        || paths::is_within(&path, &work.folder.path_of(log::branches::FOLDER))
}

pub fn unchecked_steps(run: &Run) -> Unchecked {
    if run.options.task.is_some() { Unchecked::SkippedApart } else { Unchecked::Skipped }
}

/// What those files say, by their names in the work's folder.
fn records(work: &Work) -> Result<BTreeMap<String, Text>> {
    let mut names = work.folder.dir.files()?;
    names.retain(|name| is_record(work, &RawPath(work.folder.path_of(name).into_bytes())));
    let read = |name: String| Ok((name.clone(), work.folder.dir.read(&name)?.unwrap_or_default()));
    names.into_iter().map(read).collect()
}

fn put_back(work: &Work, before: &BTreeMap<String, Text>) -> Result<()> {
    records(work)?.iter().try_for_each(|(name, now)| match before.get(name) {
        Some(text) if text.raw() == now.raw() => Ok(()),
        Some(text) => work.folder.dir.write(name, text),
        None => work.folder.dir.remove(name),
    })
}

/// Returns the paths that it has staged.
pub fn stage(git: Steady, files: &[Changed]) -> Result<Vec<RawPath>> {
    let unstaged = Vec::from_iter(files.iter().filter(|it| it.unstaged).map(|it| it.path.clone()));
    git.on_paths(&["add", "--all", "--force"], &unstaged)?;
    Ok(files.iter().map(|file| file.path.clone()).collect())
}

impl Commit<'_> {
    /// `Some` says why git or the guard has refused, and then nothing is ticked.
    pub fn make(&self) -> Result<Option<String>> {
        let (before, git) = (records(self.work)?, self.run.git(self.project));
        let mut paths = Vec::new();
        let refusal = self.tick_and_commit(&mut paths);
        if process::interrupted() {
            unlock(self.project)?;
        }
        if !matches!(refusal, Ok(None))
            && !is_committed(self.main, self.project, self.work, self.task.number)?
        {
            git.on_paths(&["reset", "--quiet"], &paths)?;
            put_back(self.work, &before)?;
            return self.project.state().remove(UNDER_WAY).and(refusal);
        }
        // A hook that runs after the commit may have been cut short.
        ticks::forget(self.project, self.work)?;
        self.project.state().remove(UNDER_WAY).map(|()| None)
    }

    fn tick_and_commit(&self, paths: &mut Vec<RawPath>) -> Result<Option<String>> {
        let Self { run, main, project, work, task, .. } = *self;
        task::tick(main, work, task, unchecked_steps(run))?;
        let findings = review::files(main, work, task);
        let is_wanted = |file: &Changed| {
            self.authorship.has(file)
                || is_record(work, &file.path)
                || findings.contains(&file.path)
        };
        let (wanted, others): (Vec<_>, Vec<_>) =
            project.git().status(&[])?.into_iter().partition(is_wanted);
        *paths = wanted.iter().map(|file| file.path.clone()).collect();
        let head = project.head().map(|it| it.to_string());
        project.state().save(
            UNDER_WAY,
            &UnderWay { started: Moment::now(), head, task: task.number, paths: paths.clone() },
        )?;
        stage(run.git(project), &wanted)?;
        if let Some(refusal) = self.guard_objects(&others) {
            return Ok(Some(refusal));
        }
        let only =
            others.iter().any(|file| file.staged).then(|| PathList::new(&*paths)).transpose()?;
        self.commit(only.as_ref())
    }

    /// An agent's own commit would have been held to these rules.
    fn guard_objects(&self, others: &[Changed]) -> Option<String> {
        let rules = [Rule::SecretCommit, Rule::DebugCommit, Rule::Unreadable].map(RuleId::BuiltIn);
        let is_of_others = |path: &String| others.iter().any(|file| file.path.text() == *path);
        let verdicts = guard::judge(self.project, "git commit -m task", self.project.root.path());
        let mut verdicts =
            verdicts.into_iter().filter(|it| it.action >= Action::Ask && rules.contains(&it.rule));
        verdicts
            .find(|it| !it.path.as_ref().is_some_and(is_of_others))
            .map(|verdict| verdict.reason)
    }

    fn commit(&self, only: Option<&PathList>) -> Result<Option<String>> {
        // Husky's hooks are in a folder that git ignores, which a new worktree lacks.
        let hooks = self.main.git().run(&["rev-parse", "--git-path", "hooks"])?;
        let hooks = format!(
            "core.hooksPath={}",
            self.main.root.join(hooks.trim_end_matches(['\r', '\n'])).display()
        );
        let settings = ["-c", &hooks, "-c", "maintenance.auto=false"];
        let mut command = self.project.git().command(&settings);
        command.args(["commit", "--quiet", "--message", &self.message()]);
        command.args(only.iter().flat_map(|list| list.options()));
        let limit = self.main.config.checks.time_limit();
        // Git writes the message once the pre-commit hook has taken the files.
        let message = self.project.repo()?.git_dir().join("COMMIT_EDITMSG");
        let written = || message.metadata().ok().map(|it| Moment::changed(&it));
        let before = written();
        let finished = process::run(command, Stdio::null(), limit, |_| Line::Keep)?;
        match finished.ending {
            Ending::Exit(0) => Ok(None),
            Ending::Interrupted => Err(Error::refused(msg::interrupted())),
            _ => {
                let said = Some(finished.tail.join("\n")).filter(|it| !it.trim().is_empty());
                let refusal =
                    msg::commit_was_refused(said.as_deref().map_or(msg::no_output(), str::trim));
                match written() == before {
                    true => Ok(Some(refusal)),
                    // No coder can mend the message or the signature, and every task would meet the same.
                    false => Err(Error::refused(refusal).hint(msg::set_the_subject())),
                }
            }
        }
    }

    fn message(&self) -> String {
        let Self { main, work, task, .. } = *self;
        msg::in_language(work.team_lang(main), || {
            let form =
                main.config.run.subject.clone().unwrap_or_else(|| msg::task_subject("{task}"));
            let form = form
                .replace("{topic}", work.name().topic())
                .replace("{number}", &task.number.to_string());
            let room = SUBJECT_UNITS.saturating_sub(words::units(&form)).max(20);
            let title = secret::hide(task.name());
            let subject =
                form.replace("{task}", words::shorten(&title, room).trim_end_matches('.'));
            format!("{}\n\nWork: {}\nTask: {}", words::one_line(&subject), work.name(), task.number)
        })
    }
}

/// Whether the last commit has the task ticked.
fn is_committed(main: &Project, project: &Project, work: &Work, number: usize) -> Result<bool> {
    let Some(stored) = project.state().try_load::<UnderWay>(UNDER_WAY)? else { return Ok(false) };
    let head = project.repo()?.try_head()?.filter(|head| Some(head.to_string()) != stored.head);
    let committed =
        head.map(|head| Work::at_commit(main, head, &work.folder.path)).transpose()?.flatten();
    Ok(committed.is_some_and(|it| {
        it.plan.tasks.get(number - 1).is_some_and(|task| it.plan.is_ticked(task))
    }))
}

/// After a kill in the middle of a commit, its ticks stand if it was made.
pub fn settle(project: &Project, work: &Work, git: Steady) -> Result<()> {
    let Some(stored) = project.state().try_load::<UnderWay>(UNDER_WAY)? else { return Ok(()) };
    unlock(project)?;
    if is_committed(project, project, work, stored.task)? {
        ticks::forget(project, work)?;
    }
    git.on_paths(&["reset", "--quiet"], &stored.paths)?;
    project.state().remove(UNDER_WAY)
}
